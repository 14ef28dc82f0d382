//! `qiju selfplay`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::value_parser;

use super::flags::{Flags, name_and_value};
use super::language;
use super::layout::Sources;
use super::pipe::{Console, Jobs, LimitFlags, OutputFlag, Progress};
use crate::collection::Tally;
use crate::game::{Result, Seat, Status};
use crate::junqi::Layout;
use crate::record::selfplay::{Series, Trial};
use crate::record::{GameObject, RESULT_TAG, Record, Tags, json, result_word};
use crate::variants::{Config, Variant};

const USUAL_NODES: u64 = 5000;
const USUAL_TRIAL_GAMES: u32 = 100;
/// The most layouts in a file.
const MAX_FIELD: usize = 10_000_000;
/// The name that a record gives the seat with the layout that is tried.
const TRIED_PLAYER: &str = "layout";

/// Let the engine play itself, and write the games as records
///
/// Without a limit it searches 5000 nodes for each move. The same arguments give the same games.
#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("The game [default: cc2, or junqi-dark with --layout]")))]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
    /// How many games to play [default: 1, or 100 with --layout]
    #[arg(short = 'n', long, value_name = "N")]
    games: Option<u32>,
    /// Where deals, layouts and openings come from: a number, or random [default: 0]
    #[arg(long)]
    seed: Option<String>,
    /// The number of the first game, so that several machines can share one series
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_id: u32,
    /// How many of each seat's first moves are left to chance
    #[arg(long, value_name = "N", default_value_t = 3)]
    opening_moves: usize,
    /// Leave a game unfinished after this many plies
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(..=100_000))]
    max_plies: u32,
    /// Try a Junqi layout, given as its 25 pieces or a file, and report its score. It takes each seat in turn,
    /// unless one is named, as in p2=mine.jql
    #[arg(long, value_name = "[SEAT=]LAYOUT")]
    layout: Option<String>,
    /// A file of layouts that the other seats draw from [default: new strong ones]. May be repeated
    #[arg(long, value_name = "FILE", requires = "layout")]
    field: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    jobs: Jobs,
    /// Write each game as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    if args.layout.is_some() {
        args.flags.variant.get_or_insert_with(|| Variant::JunqiDark.to_string());
    }
    let mut settings = args.flags.settings()?;
    args.flags.check_preset(settings.config.variant())?;
    args.seed.iter().try_for_each(|seed| settings.set("Seed", seed))?;
    let mut inputs = [args.flags.files(), args.field.clone()].concat();
    let trial = args.layout.as_deref().map(|text| trial(text, &args.field, &settings.config, &mut inputs));
    let series = Series {
        trial: trial.transpose()?,
        config: settings.config,
        options: settings.engine,
        limits: args.limits.or_nodes(USUAL_NODES),
        opening_moves: args.opening_moves,
        max_plies: args.max_plies as usize,
    };
    let games = u64::from(args.games.unwrap_or(if args.layout.is_some() { USUAL_TRIAL_GAMES } else { 1 }));
    let (first, json, mut tally) = (u64::from(args.first_id), args.json, Tally::default());
    let mut console = Console::new(args.output.open(&inputs)?, Progress::OutOf(games));
    args.jobs.in_order(
        (first..first + games).map(Ok),
        move |id| play(&series, id, json),
        |played| {
            let (line, status, tried) = played?;
            tried.inspect(|&seat| tally.add(status, seat));
            console.write(&line).and_then(|()| console.advance(1))
        },
    )?;
    if args.layout.is_some() {
        console.remark(&if json { json::line(&tally) } else { report(&tally) })?;
    }
    console.finish()
}

/// Reads `--layout` and `--field`, and adds the layout's file to `inputs`.
fn trial(text: &str, field: &[PathBuf], config: &Config, inputs: &mut Vec<PathBuf>) -> anyhow::Result<Trial> {
    let named =
        name_and_value(text).ok().and_then(|(seat, rest)| Some((Some(seat.parse::<Seat>().ok()?), rest)));
    let (seat, source) = named.unwrap_or((None, text));
    inputs.push(source.into());
    let [layout] = layouts(source.as_ref())?[..] else { bail!("{source} holds several layouts: give one") };
    config.clone().set_up(seat.unwrap_or(Seat::P1), layout)?;
    let field = field.iter().map(|path| layouts(path)).collect::<anyhow::Result<Vec<_>>>()?.concat();
    Ok(Trial { layout, seat, field })
}

fn layouts(source: &Path) -> anyhow::Result<Vec<Layout>> {
    let sources = Sources::new(vec![source.into()]);
    let judged = sources.read().map(|found| found.and_then(|(place, layout)| layout.context(place)));
    let layouts: Vec<_> = judged.take(MAX_FIELD + 1).collect::<anyhow::Result<_>>()?;
    ensure!(layouts.len() <= MAX_FIELD, "{} holds over {MAX_FIELD} layouts", source.display());
    Ok(layouts)
}

/// A game's line, how far it got, and the seat of the layout that is tried.
fn play(series: &Series, id: u64, json: bool) -> Result<(String, Status, Option<Seat>)> {
    let game = series.play(id)?;
    let tried = series.trial.as_ref().map(|trial| trial.seat(game.variant(), id));
    let mut tags = Tags::default();
    tags.set("id", &id.to_string())?;
    tried.iter().try_for_each(|seat| tags.set(&seat.to_string(), TRIED_PLAYER))?;
    tags.set(RESULT_TAG, &result_word(game.status()))?;
    let record = Record::of(&game, tags);
    let line = if json { json::line(&GameObject::new(&record, &game)?) } else { record.to_string() };
    Ok((line + "\n", game.status(), tried))
}

fn report(tally: &Tally) -> String {
    let Tally { wins, draws, losses, unfinished } = *tally;
    let rest = language().pick(format!(", {unfinished} unfinished"), format!("，{unfinished} 局未完"));
    let (score, rest) = (tally.score_text(), if unfinished > 0 { &rest } else { "" });
    language().pick(
        format!("the layout's score is {score}: {wins} won, {draws} drawn, {losses} lost{rest}"),
        format!("该布局的得分为 {score}：{wins} 胜 {draws} 和 {losses} 负{rest}"),
    )
}
