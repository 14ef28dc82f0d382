//! `qiju render`: positions and games as pictures.

mod artist;

use std::process::ExitCode;

use anyhow::bail;
use clap::ValueEnum;

use self::artist::{Artist, PictureFormat};
use super::flags::{Flags, NamesFlag};
use super::pipe::{Console, Filter, Pace, Progress};
use crate::game::{Result, Seat};
use crate::record::{Assumed, Source, Unparsed};
use crate::render::Look;

/// Draw games or positions: in the terminal, as SVG, or as a web page that steps through a game
///
/// The input is games in any form, or on each line a position of the game that --variant names.
#[derive(clap::Args)]
pub struct Args {
    /// Draw this and read nothing: a FEN or startpos, with any moves after the word moves
    #[arg(long, visible_alias = "fen", conflicts_with_all = ["files", "line"])]
    position: Option<String>,
    /// The kind of picture [default: svg or html if the output's name ends so, else text]
    #[arg(long, visible_alias = "to", ignore_case = true)]
    format: Option<PictureFormat>,
    /// Show the position after this many moves [default: all; a page opens at 0]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Draw only the game that begins on this line of the input
    #[arg(long, value_name = "N")]
    line: Option<u64>,
    /// Show only what this seat knew, from its side of the board, and leave out all tags
    #[arg(long)]
    seat: Option<Seat>,
    /// Turn the board so that this seat is at the bottom, and hide nothing
    #[arg(long, value_name = "SEAT")]
    bottom: Option<Seat>,
    #[command(flatten)]
    names: NamesFlag,
    /// Leave out the lines between the rows of a Junqi diagram
    #[arg(long)]
    compact: bool,
    /// Write a JSON object for each game, with its picture as a string
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    filter: Filter,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let config = Some(args.flags.settings()?.config);
    args.filter.inputs.assumed = Assumed { config, has_variant: true, ..args.flags.assumed()? };
    let output = &args.filter.output;
    let extension = output.path().and_then(|path| path.extension()?.to_str());
    let format =
        args.format.or_else(|| PictureFormat::from_str(extension?, true).ok()).unwrap_or(PictureFormat::Text);
    let artist = Artist {
        format,
        ply: args.ply,
        seat: args.seat,
        bottom: args.bottom.or(args.seat),
        look: Look {
            color: output.has_color() && !args.json,
            names: args.names.names,
            compact: args.compact,
        },
        json: args.json,
    };
    if let Some(position) = &args.position {
        let record = Unparsed::new(1, Source::Text(position.clone())).parse(&args.filter.inputs.assumed);
        return deliver(
            Console::new(output.open(&args.flags.files())?, Progress::Hidden),
            record.and_then(|record| artist.draw(&record, 1)),
        );
    }
    let (is_one_document, line) = (format != PictureFormat::Text && !args.json, args.line);
    let (mut games, mut document) = (0, None);
    let console = args.filter.each(
        Pace::Slow,
        move |entry| {
            let draw = || artist.draw(&entry.record()?, entry.place.line);
            let is_wanted = line.is_none_or(|line| line == entry.place.line);
            Ok(is_wanted.then(|| draw().map_err(|error| error.under(&entry.place))))
        },
        |drawn, console| {
            let Some(drawn) = drawn else { return Ok(()) };
            games += 1;
            match drawn {
                _ if is_one_document && games > 1 => {
                    bail!("an SVG or a page shows one game, and there are more: choose one with --line")
                }
                _ if is_one_document => document = Some(drawn),
                Ok(text) if games > 1 && !args.json => console.write(&format!("\n{text}"))?,
                Ok(text) => console.write(&text)?,
                Err(refusal) => console.refuse(&refusal)?,
            }
            Ok(())
        },
    )?;
    match (document, line) {
        (Some(drawn), _) => deliver(console, drawn),
        (None, Some(line)) if games == 0 => bail!("there is no game on line {line}"),
        (None, _) if is_one_document => bail!("the input holds no game"),
        (None, _) => console.finish(),
    }
}

/// Writes the only picture. If there is none, an output file stays as it was.
fn deliver(mut console: Console, drawn: Result<String>) -> anyhow::Result<ExitCode> {
    match drawn {
        Ok(picture) => console.write(&picture).and_then(|()| console.finish()),
        Err(refusal) => console.refuse(&refusal).map(|()| ExitCode::FAILURE),
    }
}
