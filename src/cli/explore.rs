//! `qiju explore`.

use std::process::ExitCode;

use anyhow::ensure;
use serde::Serialize;

use super::criteria::{Games, Selection};
use super::language;
use super::pipe::{Console, has_extension};
use crate::collection::{Continuation, Criteria, GameLayouts, LayoutExplorer, MoveExplorer};
use crate::game::join;

const USUAL_POINTS: usize = 5;

/// List the moves played from a position, or where Junqi layouts put each kind, with counts and scores
///
/// The position is the start, unless --position, --pieces or --material gives another. Bad games are reported and left out.
#[derive(clap::Args)]
pub struct Args {
    /// Explore the layouts of Junqi games in place of the moves
    #[arg(long, alias = "layout")]
    layouts: bool,
    /// Draw the layouts as a heat map, as an output whose name ends in .svg does
    #[arg(long, requires = "layouts", conflicts_with = "json")]
    svg: bool,
    /// How many moves to list [default: all], or points for each kind [default: 5]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print a JSON object for each variant
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(Args { layouts, svg, top, json, selection }: Args) -> anyhow::Result<ExitCode> {
    let ((criteria, games), language) = (selection.open()?, language());
    let is_named_svg = games.filter.output.path().is_some_and(|path| has_extension(path, "svg"));
    ensure!(!is_named_svg || layouts && !json, "only --layouts has a picture, and not with --json");
    if !layouts {
        let (explorer, console) = moves(criteria, &games)?;
        let mut tables = explorer.tables();
        tables.iter_mut().for_each(|table| table.moves.truncate(top.unwrap_or(usize::MAX)));
        let none = language.pick("no game comes to this position", "没有对局走到这个局面");
        return write(console, &tables, json, |table| table.text(language), none);
    }
    let mut explorer = LayoutExplorer::new(criteria);
    let mut console = games.each(
        explorer.criteria(),
        |criteria, _, record, game| GameLayouts::of(criteria, record, game),
        |layouts, _| {
            explorer.count(&layouts);
            Ok(())
        },
    )?;
    let (tables, none) = (explorer.tables(), language.pick("no game has a layout", "没有带布局的对局"));
    if svg || is_named_svg {
        ensure!(!tables.is_empty(), "there is nothing to draw, since no game that matches has a layout");
        return console.write(&explorer.svg(language)).and_then(|()| console.finish());
    }
    write(console, &tables, json, |table| table.text(top.unwrap_or(USUAL_POINTS), language), none)
}

fn moves(criteria: Criteria, games: &Games) -> anyhow::Result<(MoveExplorer, Console)> {
    let mut explorer = MoveExplorer::new(criteria);
    let console = games.each(
        explorer.criteria(),
        |criteria, _, record, game| Continuation::of(criteria, record.tags(), game),
        |continuation, _| {
            explorer.count(&continuation);
            Ok(())
        },
    )?;
    Ok((explorer, console))
}

fn write<T: Serialize>(
    mut console: Console,
    tables: &[T],
    json: bool,
    text: impl Fn(&T) -> String,
    none: &str,
) -> anyhow::Result<ExitCode> {
    match (json, tables) {
        (true, _) => tables.iter().try_for_each(|table| console.write_json(table)),
        (false, []) => console.write(&format!("{none}\n")),
        (false, _) => console.write(&join(tables.iter().map(text), "\n")),
    }?;
    console.finish()
}
