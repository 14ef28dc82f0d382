//! `qiju convert`.

use std::process::ExitCode;

use anyhow::bail;
use serde::Serialize;

use super::flags::RuleFlags;
use super::pipe::{Content, Filter, InputItem, LooseComments, Pace, Place};
use crate::collection::{Columns, Criteria, GameLayouts, Provenance};
use crate::game::{Move, Result, Seat};
use crate::junqi::Layout;
use crate::record::json::{self, Object, Text, object};
use crate::record::{GameObject, Record};
use crate::variants::Game;

/// Turn games into clean records, JSON Lines, FENs, protocol commands, a row for each move or one seat's view
///
/// The input is records, typed games, JSON or QQ replays. Comments and marks are kept. Illegal games are reported and left out.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    wanted: Wanted,
}

#[derive(clap::Args)]
struct Wanted {
    /// The form to write
    #[arg(long, value_name = "FORM", value_enum, ignore_case = true, default_value_t = Form::Record)]
    to: Form,
    /// Keep only what this seat knew, and no tags or comments
    #[arg(long, required_if_eq("to", "view"))]
    seat: Option<Seat>,
    /// With --to commands: a command to add after each game, such as 'go nodes 5000'. May be repeated
    #[arg(long, value_name = "COMMAND")]
    then: Vec<String>,
    /// With --to moves: a tag to add as a column. May be repeated
    #[arg(long, value_name = "KEY", value_delimiter = ',', alias = "tags")]
    tag: Vec<String>,
    /// With --to moves: begin with a byte order mark, which Excel needs to read Chinese
    #[arg(long, conflicts_with = "json")]
    bom: bool,
    /// Write records, views, FENs and moves as JSON objects
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// A record as qiju writes it
    #[value(alias = "records")]
    Record,
    /// A JSON object with the record's parts
    #[value(alias = "jsonl")]
    Json,
    /// The first position and the one after each move, a line each
    #[value(alias = "fens")]
    Fen,
    /// A load command for the start, and a move command for each move
    #[value(alias = "protocol")]
    Commands,
    /// A record of what --seat knew
    View,
    /// A CSV row for each move, under one header
    #[value(alias = "csv")]
    Moves,
    /// Each Junqi layout that the game gives, a line each
    Layouts,
}

pub fn run(Args { mut filter, rules, wanted }: Args) -> anyhow::Result<ExitCode> {
    if wanted.to == Form::Commands && wanted.json {
        bail!("commands have no JSON form: for replies in JSON, pipe them into qiju --json");
    }
    if wanted.to != Form::Commands && !wanted.then.is_empty() {
        bail!("--then needs --to commands");
    }
    if wanted.to != Form::Moves && (wanted.bom || !wanted.tag.is_empty()) {
        bail!("--tag and --bom need --to moves");
    }
    if wanted.seat.is_none() && matches!(wanted.to, Form::Record | Form::Json) {
        filter.output.content = Content::Games;
        let is_json = wanted.json || wanted.to == Form::Json;
        filter.loose_comments = if is_json { LooseComments::Report } else { LooseComments::Copy };
    }
    filter.inputs.assumed = rules.assumed()?;
    let (columns, criteria) = (Columns::with_tags(&wanted.tag)?, Criteria::default());
    let mark = if wanted.bom { "\u{feff}" } else { "" };
    let mut header =
        (wanted.to == Form::Moves && !wanted.json).then(|| format!("{mark}{}", columns.header()));
    let convert = move |entry: &InputItem| wanted.convert(entry, &columns, &criteria);
    let mut console = filter.each(Pace::Quick, convert, |text, console| {
        header.take().iter().chain([&text]).try_for_each(|text| console.write(text))
    })?;
    // A file of no games is a table too, but a header alone must not replace a file after bad games.
    if let Some(header) = header.filter(|_| console.bad_games() == 0) {
        console.write(&header)?;
    }
    console.finish()
}

impl Wanted {
    fn convert(&self, entry: &InputItem, columns: &Columns, criteria: &Criteria) -> Result<String> {
        let given = entry.record()?;
        let game = given.game()?;
        entry.warn(given.deal_warning().filter(|_| game.plies() > 0));
        let (record, game) = match self.seat {
            Some(seat) => (Record::seen_by(&game, seat)?, game.seen_by(seat)?),
            None if matches!(self.to, Form::Moves | Form::Layouts) => (given, game),
            None => (given.with_game(&game), game),
        };
        match self.to {
            Form::Record | Form::View if !self.json => Ok(format!("{record:#}\n")),
            Form::Record | Form::View | Form::Json => {
                Ok(json::line(&GameObject::new(&record, &game)?) + "\n")
            }
            Form::Fen => self.fens(&entry.place, &game),
            Form::Moves => {
                let Place { file, line } = &entry.place;
                let from = Provenance { number: entry.number, file: file.as_deref(), line: *line };
                Ok(if self.json {
                    columns.json(from, &record, &game)
                } else {
                    columns.csv(from, &record, &game)
                })
            }
            Form::Layouts => Ok(self.layouts(&entry.place, GameLayouts::of(criteria, &record, &game))),
            Form::Commands => {
                let mut text = format!("load {}\n", Record::of(&game.restarted(), record.tags().clone()));
                text.extend(game.moves().map(|written| format!("move {written}\n")));
                text.extend(self.then.iter().map(|command| format!("{command}\n")));
                Ok(text)
            }
        }
    }

    fn layouts(&self, place: &Place, game: Option<GameLayouts>) -> String {
        let line = |(seat, layout): (Seat, Layout)| match self.json {
            true => {
                json::line(&Object::of(place).and(object! { "seat": seat, "layout": Text(layout) })) + "\n"
            }
            false => format!("{layout}\n"),
        };
        game.into_iter().flat_map(|game| game.layouts).map(line).collect()
    }

    fn fens(&self, place: &Place, game: &Game) -> Result<String> {
        let line = |now: &Game| {
            let (ply, fen) = (now.plies(), now.fen());
            let r#move = now.verdicts().last().map(|verdict| Text(verdict.played()));
            (if self.json { json::line(&FenObject { place, ply, r#move, fen }) } else { fen }) + "\n"
        };
        let mut now = game.restarted();
        let mut text = line(&now);
        for written in game.moves() {
            now.replay(&written)?;
            text += &line(&now);
        }
        Ok(text)
    }
}

#[derive(Serialize)]
struct FenObject<'a> {
    #[serde(flatten)]
    place: &'a Place,
    ply: usize,
    /// The move that led here.
    r#move: Option<Text<Move>>,
    fen: String,
}
