//! `qiju evolve`: trains the placement weights.

use std::process::ExitCode;

use super::pipe::Output;
use crate::game::Seed;
use crate::players::junqi::layouts::EVOLVED;
use crate::training::Datagen;
use crate::training::layouts::Trials;
use crate::variants::Options;

/// Evolve the layouts of `setup best` by self-play, and print the table that the engine is built with
#[derive(clap::Args)]
pub struct Args {
    /// Rounds of play and selection
    #[arg(long, default_value_t = 5)]
    generations: u32,
    /// Games of self-play in each generation. A third as many more are against alpha-beta
    #[arg(long, default_value_t = 18_000)]
    games: usize,
    /// Nodes for each search. With 0 the policy plays without search, which is far faster
    #[arg(long, default_value_t = 0)]
    nodes: u64,
    /// The seed of the random layouts
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut datagen = Datagen::new(Options::default(), args.nodes)?;
    let (mut rng, mut weights) = (Seed::from(args.seed).rng(0), EVOLVED);
    let trials = Trials { self_play: args.games, against_alpha_beta: args.games / 3 };
    for generation in 1..=args.generations {
        weights = datagen.evolve(&weights, trials, &mut rng)?;
        log::info!("generation {generation}: {weights}");
    }
    let mut output = Output::stdout();
    output.write(weights.to_string())?;
    output.finish()?;
    Ok(ExitCode::SUCCESS)
}
