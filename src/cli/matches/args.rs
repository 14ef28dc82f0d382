//! From the command line to a tournament.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::arena::{
    Book, Entrant, LayoutMaker, Limit, Openings, Part, Schedule, Sprt, TimeControl, Tournament,
    TournamentType,
};
use crate::cli::flags::{Flags, name_and_value};
use crate::cli::pipe::Inputs;
use crate::variants::{Config, Variant};

const USUAL_GAMES: u32 = 200;
const MOST_SPRT_GAMES: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  qiju match qiju plain:4 --movetime 100 -o games.txt
  qiju match 'qiju movetime=100' 'qiju movetime=10' --variant junqi-dark
  qiju match './new name=new' './old name=old' --nodes 5000 --sprt 0,10 --jobs 4
  qiju match qiju 'python3 bot.py dialect=ccp' --clock 10+0.1";

/// Play engines against each other, and measure their strength
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two or more. Each is qiju, random, greedy, plain:DEPTH or a command, and then any of name=, cmd=,
    /// dir=, dialect=qiju|ugi|ccp|ccgc, nodes=, depth=, movetime=, clock=, layout= and OPTION=VALUE
    #[arg(value_name = "ENGINE", required = true, num_args = 1..)]
    engines: Vec<Entrant>,
    #[command(flatten)]
    flags: Flags,
    /// Games for each pair of engines, rounded up to whole rounds [default: 200, or 100000 with --sprt]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only the first engine against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Seat all engines at one table, one to a seat
    #[arg(long, conflicts_with = "gauntlet")]
    mixed: bool,
    /// Games to play at once; 0 for one on each core
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    pub jobs: u16,
    /// Play only every Nth round, beginning with round K
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    shard: Part,
    /// Append each game to this file as it ends; with - they go to stdout and the report to stderr
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Count the games of this match that are in the output file, and play the rest
    #[arg(long, requires = "output")]
    pub resume: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Nodes for each move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    nodes: Option<NonZeroU64>,
    /// Plies for each move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    depth: Option<NonZeroU64>,
    /// Milliseconds for each move [default: 100, if there is no other limit]
    #[arg(long, value_name = "MS", help_heading = "Limits")]
    movetime: Option<NonZeroU64>,
    /// Seconds for the game and for each move, as in 10+0.1
    #[arg(long, value_name = "BASE[+INC]", help_heading = "Limits")]
    clock: Option<TimeControl>,
    /// Milliseconds that an engine may go past its time
    #[arg(long, value_name = "MS", default_value_t = 250, help_heading = "Limits")]
    margin: u32,
    /// Milliseconds to wait for an answer that has no limit on time
    #[arg(long, value_name = "MS", default_value_t = 60_000, help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,

    /// Where openings, deals and layouts come from [default: a new one, which the records give]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    pub seed: Option<u64>,
    /// Take the openings from this file of records, positions or FENs
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub openings: Option<PathBuf>,
    /// Random moves before the engines take over, or how many moves of the file's games to play
    #[arg(long, value_name = "N", help_heading = "Openings")]
    opening_plies: Option<u16>,
    /// Where Junqi layouts come from: engine, seed, or a file of them [default: engine in hidden games, else seed]
    #[arg(long, value_name = "SOURCE", help_heading = "Openings", conflicts_with = "openings")]
    pub layouts: Option<PathBuf>,
}

impl Args {
    pub fn tournament(&self) -> anyhow::Result<Tournament> {
        ensure!(self.engines.len() >= 2, "a match needs two engines, as in: qiju match qiju greedy");
        let (mut config, mut shared) = (self.dialects_game()?, Vec::new());
        self.flags.check_preset(config.variant())?;
        self.flags.preset.iter().for_each(|&preset| config.set_preset(preset));
        for option in &self.flags.options {
            match name_and_value(option)? {
                (name, value) if Variant::house_rule(name).is_some() => config.set_rule(name, value)?,
                (name, _) if name.eq_ignore_ascii_case("Seed") => bail!("a match takes its seed from --seed"),
                (name, value) => shared.push(Entrant::option(name, value)?),
            }
        }
        let limit =
            Limit { nodes: self.nodes, depth: self.depth, movetime: self.movetime, clock: self.clock };
        let mut entrants = self.engines.clone();
        for entrant in &mut entrants {
            entrant.limit = entrant.limit.or(limit).or(Limit::USUAL);
            // The engine's own options come later, and so override these. A foreign engine gets only its own.
            if entrant.dialect.game().is_none() {
                entrant.options.splice(..0, shared.iter().cloned());
            }
        }
        let format = match (self.mixed, self.gauntlet) {
            (true, _) => TournamentType::Mixed,
            (_, true) => TournamentType::Gauntlet,
            _ => TournamentType::RoundRobin,
        };
        let games = self.games.unwrap_or(if self.sprt.is_some() { MOST_SPRT_GAMES } else { USUAL_GAMES });
        let tournament = Tournament {
            schedule: Schedule::new(&config, entrants.len(), format, games, self.shard)?,
            openings: self.openings(&config)?,
            config,
            entrants,
            own_program: std::env::current_exe().context("cannot find this program's own path")?,
            seed: self.seed.unwrap_or_else(rand::random),
            sprt: self.sprt,
            margin: Duration::from_millis(self.margin.into()),
            timeout: Duration::from_millis(self.timeout.into()),
        };
        Ok(tournament.checked()?)
    }

    /// The variant asked for, with the house rules that a foreign engine takes for granted.
    fn dialects_game(&self) -> anyhow::Result<Config> {
        let (usual, rules) =
            self.engines.iter().find_map(|entrant| entrant.dialect.game()).unwrap_or((Variant::Cc2, &[]));
        let mut config = Config::new(self.flags.variant.as_deref().map_or(Ok(usual), str::parse)?);
        rules.iter().try_for_each(|(name, value)| config.set_rule(name, value))?;
        Ok(config)
    }

    fn openings(&self, config: &Config) -> anyhow::Result<Openings> {
        let (variant, plies) = (config.variant(), self.opening_plies.map(usize::from));
        let has_own_layout = self.engines.iter().any(|entrant| entrant.layout.is_some());
        let openings = match &self.openings {
            Some(path) => Openings::Book(
                Book::read(Inputs::open(path)?, config, plies).with_context(|| path.display().to_string())?,
            ),
            None => Openings::Random {
                plies: plies.unwrap_or(Openings::usual_plies(variant)),
                layouts: self.layouts(variant, has_own_layout)?,
            },
        };
        ensure!(
            !has_own_layout || openings.asks_for_layouts(variant),
            "an engine has layout=, but in this match none is asked for one"
        );
        Ok(openings)
    }

    fn layouts(&self, variant: Variant, has_own_layout: bool) -> anyhow::Result<LayoutMaker> {
        let Some(path) = &self.layouts else {
            let is_asked = variant.has_secrets() || has_own_layout;
            return Ok(if is_asked { LayoutMaker::Engine } else { LayoutMaker::Seed });
        };
        ensure!(variant.has_layouts(), "{variant} has no layouts");
        let is_named = |source: &LayoutMaker| path.as_os_str().eq_ignore_ascii_case(source.to_string());
        match [LayoutMaker::Engine, LayoutMaker::Seed].into_iter().find(is_named) {
            Some(source) => Ok(source),
            None => LayoutMaker::read(Inputs::open(path)?).with_context(|| path.display().to_string()),
        }
    }
}
