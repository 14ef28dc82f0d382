//! `qiju find`.

use std::process::ExitCode;

use serde::Serialize;

use super::criteria::Selection;
use super::pipe::{InputItem, Place};
use crate::collection::Criteria;
use crate::record::json::{self, Text, object};
use crate::record::{Conclusion, Record, Tags};
use crate::variants::{Game, Variant};

/// Print the games that match: by position, material, fights, tags, result, ending or length
///
/// A game must meet every criterion. It is written as a record, with its comments. Bad games are reported and left out.
#[derive(clap::Args)]
pub struct Args {
    /// Print the games that do not match
    #[arg(short = 'v', long)]
    invert: bool,
    /// Print only how many games there are
    #[arg(short, long)]
    count: bool,
    /// Print a JSON object for each game, with the ply at which it matches
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    place: &'a Place,
    ply: Option<usize>,
    variant: Variant,
    #[serde(flatten)]
    conclusion: Conclusion,
    tags: &'a Tags,
    record: Text<&'a Record>,
}

pub fn run(Args { selection, invert, count, json }: Args) -> anyhow::Result<ExitCode> {
    let (criteria, games) = selection.open()?;
    let take = move |criteria: &Criteria, entry: &InputItem, record: &Record, game: &Game| {
        let found = criteria.find_in(record.tags(), game);
        (found.is_some() != invert).then(|| match (count, json) {
            (true, _) => String::new(),
            (false, false) => format!("{record:#}\n"),
            (false, true) => {
                let (place, ply, tags) = (&entry.place, found.and_then(|found| found.ply), record.tags());
                let (variant, conclusion) = (game.variant(), Conclusion::of(game));
                json::line(&Object { place, ply, variant, conclusion, tags, record: Text(record) }) + "\n"
            }
        })
    };
    let mut found = 0_u64;
    let mut console = games.each(criteria.into(), take, |text, console| {
        found += 1;
        console.write(&text)
    })?;
    match (count, json) {
        (true, true) => console.write_json(&object! { "games": found })?,
        (true, false) => console.write(&format!("{found}\n"))?,
        (false, _) => {}
    }
    console.finish()
}
