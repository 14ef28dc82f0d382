//! `qiju check`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anstyle::AnsiColor;
use serde::Serialize;

use super::flags::RuleFlags;
use super::language;
use super::pipe::{Filter, InputItem, Pace, Place, painted};
use crate::game::{ErrorCode, Facts};
use crate::record::json::{self, Text};
use crate::record::{Checked, Conclusion, Record, Tags};
use crate::variants::Variant;

/// Referee recorded games: say whether each is legal, and how it ended
///
/// A game is a record, such as `cc2 id=7 startpos moves d1e5 n1m5`, typed moves, JSON or a QQ replay.
/// The exit status is 0 if all games are
/// good, 1 if some are bad, and 2 if the input cannot be read.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print only the bad games
    #[arg(short, long)]
    quiet: bool,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { mut filter, rules, quiet, json } = args;
    filter.inputs.assumed = rules.assumed()?;
    let has_color = filter.output.has_color();
    let check = move |entry: &InputItem| {
        let (record, mut checked) = match entry.record() {
            Ok(record) => {
                let checked = Checked::new(&record);
                (Some(record), checked)
            }
            Err(error) => (None, Checked::unreadable(error)),
        };
        if let Some(fault) = &mut checked.fault {
            fault.error = fault.error.clone().in_language(language());
        }
        let is_ok = checked.fault.is_none();
        let text = match (is_ok && quiet, json) {
            (true, _) => String::new(),
            (false, true) => json::line(&Object::new(entry, record.as_ref(), &checked)) + "\n",
            (false, false) => line(&entry.place, &checked, has_color),
        };
        Ok((text, is_ok))
    };
    let mut games = 0_u64;
    let mut console = filter.each(Pace::Quick, check, |(text, is_ok), console| {
        games += 1;
        if !is_ok {
            console.note_bad_game();
        }
        console.write(&text)
    })?;
    if io::stderr().is_terminal() && !quiet {
        console.remark(&format!("{games} checked, {} bad", console.bad_games()))?;
    }
    console.finish()
}

fn line(place: &Place, checked: &Checked, has_color: bool) -> String {
    let word = |word, color: AnsiColor| painted(word, color.on_default(), has_color);
    match (&checked.fault, &checked.game) {
        (Some(fault), _) => {
            format!(
                "{place}: {} {} {}\n",
                word("error", AnsiColor::Red),
                fault.error.code(),
                fault.error.in_full()
            )
        }
        (None, Some(game)) => {
            format!("{place}: {} plies {} {}\n", word("ok", AnsiColor::Green), game.plies(), game.status())
        }
        (None, None) => String::new(),
    }
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    place: &'a Place,
    ok: bool,
    variant: Option<Text<Variant>>,
    #[serde(flatten)]
    conclusion: Conclusion,
    #[serde(flatten)]
    fault: Option<FaultFields<'a>>,
    tags: Tags,
    /// Text that is no record is given as it is, and anything else as `""`.
    record: String,
}

#[derive(Serialize)]
struct FaultFields<'a> {
    error: &'a str,
    code: Text<ErrorCode>,
    ply: Option<usize>,
    #[serde(flatten)]
    facts: Facts<'a>,
}

impl<'a> Object<'a> {
    fn new(entry: &'a InputItem, record: Option<&Record>, checked: &'a Checked) -> Self {
        Self {
            place: &entry.place,
            ok: checked.fault.is_none(),
            variant: record.map(|record| Text(record.config().variant())),
            conclusion: checked.game.as_ref().map(Conclusion::of).unwrap_or_default(),
            fault: checked.fault.as_ref().map(|fault| FaultFields {
                error: fault.error.text(),
                code: Text(fault.error.code()),
                ply: fault.ply,
                facts: fault.error.facts(),
            }),
            tags: record.map(|record| record.tags().clone()).unwrap_or_default(),
            record: record.map_or_else(|| entry.text().to_owned(), Record::to_string),
        }
    }
}
