//! `qiju datagen`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;

use super::pipe::Output;
use crate::game::Seed;
use crate::junqi::{FourSeats, Layout, TwoSeats};
use crate::players::junqi::dark::samples::SampleTable;
use crate::players::net::{NetworkSource, Networks};
use crate::record::games_in;
use crate::training::dark::{League, Supervision, layouts_in, supervise};
use crate::training::layouts::fit_custom;
use crate::variants::Game;

/// Write training data for the networks of dark and team Junqi, as binary on stdout
#[derive(clap::Args)]
pub struct Args {
    /// What to write
    what: Data,
    /// Records or QQ replays. Self-play takes only their layouts
    games: Vec<PathBuf>,
    /// The networks that are being trained, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    networks: Option<PathBuf>,
    /// Self-play: a file with an earlier policy to play against now and then. May be repeated
    #[arg(long = "rival", value_name = "FILE")]
    rivals: Vec<PathBuf>,
    /// Self-play: stop after the game in which the learner makes this many moves
    #[arg(long, default_value_t = 100_000)]
    moves: usize,
    /// Self-play: the λ of TD(λ) for a round of moves, of the advantages and of the value's targets
    #[arg(long, num_args = 2, default_values_t = [0.7, 0.9])]
    lambdas: Vec<f32>,
    /// Pieces: take about one ply in this many
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    stride: u32,
    /// Where the samples get their variety
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Data {
    /// The moves of recorded games, to imitate
    Moves,
    /// The hidden pieces of recorded games, to guess
    Pieces,
    /// The layouts of recorded games
    Layouts,
    /// The weights of `setup best` that fit those layouts, as text
    Custom,
    /// Self-play between two seats
    Dark,
    /// Self-play between four seats
    Dark4,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(!io::stdout().is_terminal(), "the data is binary: send it to a file");
    let networks = args.networks.as_deref().map(library).transpose()?.unwrap_or_default();
    let (rng, mut output) = (&mut Seed::from(args.seed).rng(0), Output::stdout());
    let tables = match args.what {
        Data::Moves | Data::Pieces => {
            let wanted = if matches!(args.what, Data::Moves) {
                Supervision::Moves
            } else {
                Supervision::Pieces(args.stride)
            };
            let mut table = SampleTable::default();
            for_each_game(&args.games, |game| Ok(supervise(game, wanted, &networks, &mut table, rng)?))?;
            vec![table]
        }
        Data::Layouts => {
            let mut table = SampleTable::default();
            layouts(&args.games)?.iter().for_each(|it| table.push(it.kinds().map(|kind| kind as i16)));
            vec![table]
        }
        Data::Custom => {
            output.write(fit_custom(&layouts(&args.games)?, rng).to_string())?;
            Vec::new()
        }
        Data::Dark | Data::Dark4 => {
            let rivals = args.rivals.iter().map(|path| library(path)).collect::<anyhow::Result<_>>()?;
            let league = League {
                learner: networks,
                rivals,
                layouts: layouts(&args.games)?,
                lambdas: (args.lambdas[0], args.lambdas[1]),
            };
            let play = if matches!(args.what, Data::Dark) {
                League::play::<TwoSeats>
            } else {
                League::play::<FourSeats>
            };
            let (tables, progress) = play(&league, args.moves, rng)?;
            output.write(format!("{}\n", serde_json::to_string(&progress)?))?;
            tables.into()
        }
    };
    tables.iter().try_for_each(|table| output.write(table.to_bytes()))?;
    output.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// A game that several of its players saved counts once.
fn layouts(paths: &[PathBuf]) -> anyhow::Result<Vec<Layout>> {
    let (mut layouts, mut seen) = (Vec::new(), BTreeSet::new());
    for_each_game(paths, |game| {
        let found = layouts_in(game);
        if seen.insert(found.iter().map(Layout::kinds).collect::<BTreeSet<_>>()) {
            layouts.extend(found);
        }
        Ok(())
    })?;
    Ok(layouts)
}

fn library(path: &Path) -> anyhow::Result<NetworkSource> {
    let read = || anyhow::Ok(Networks::from_bytes(&std::fs::read(path)?)?);
    Ok(NetworkSource(Some(Arc::new(read().with_context(|| path.display().to_string())?))))
}

/// A game that cannot be replayed is left out, with a warning in the log.
fn for_each_game(
    paths: &[PathBuf],
    mut visit: impl FnMut(&Game) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for path in paths {
        let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
        for (line, record) in games_in(&bytes, None) {
            match record.and_then(|record| record.game()) {
                Ok(game) => visit(&game)?,
                Err(error) => log::warn!("{}:{line}: {error}", path.display()),
            }
        }
    }
    Ok(())
}
