//! The searches that a review is made of.

use std::time::Duration;

use crate::game::{Belief, Move, Result, Seat};
use crate::host::SharedHost;
use crate::players::Style;
use crate::search::{Info, Limits, Line, Score, Signals};
use crate::variants::{Config, Engine, Game, Options};

const USUAL_NODES: u64 = 50_000;
/// A node of a rollout costs many of alpha-beta's, and more of them add little.
const USUAL_ROLLOUT_NODES: u64 = 2_000;
/// Hindsight is for seeing what was hidden, and mostly needs no deep search.
const USUAL_HINDSIGHT_NODES: u64 = 10_000;
/// No line is kept longer than this.
pub const LONGEST_LINE: usize = 64;

/// How a search compares with the limits that the user gave.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A sixteenth of them.
    Glance,
    Times(u32),
}

/// What every search of a review shares. Each task makes an engine of its own from it, so their order does not matter.
#[derive(Clone)]
pub struct Analyst {
    host: SharedHost,
    options: Options,
    limits: Limits,
}

impl Analyst {
    /// Takes the host, threads and networks of `engine`, at full strength.
    pub fn new(engine: &Engine, given: &Limits, config: &Config) -> Self {
        let has_rollouts = config.variant().is_played_by_rollouts(config.house_rules());
        let limits = limits_or(given, if has_rollouts { USUAL_ROLLOUT_NODES } else { USUAL_NODES });
        let options = Options { skill: Options::MAX_SKILL, style: Style::Engine, ..engine.options().clone() };
        Self { host: engine.host().clone(), options, limits }
    }

    pub fn for_hindsight(&self, given: &Limits) -> Self {
        Self { limits: limits_or(given, USUAL_HINDSIGHT_NODES), ..self.clone() }
    }

    /// An engine with an empty table, for searches of at most this many times the limits.
    pub fn probe<'a>(&'a self, most: u32, signals: &'a Signals) -> Probe<'a> {
        // Clearing a large table would take longer than a short search.
        let needed =
            self.limits.nodes.map_or(u64::MAX, |nodes| 1 + nodes.saturating_mul(most.into()) / 16_384);
        let hash = needed.min(self.options.hash as u64) as usize;
        let engine = Engine::with_options(self.host.clone(), Options { hash, ..self.options.clone() });
        Probe { engine, limits: &self.limits, signals }
    }

    pub fn guess(&self, game: &Game, seat: Seat) -> Result<Vec<Belief>> {
        Engine::with_options(self.host.clone(), self.options.clone()).guess(game, seat)
    }
}

/// One task's engine.
pub struct Probe<'a> {
    pub engine: Engine,
    limits: &'a Limits,
    signals: &'a Signals,
}

impl Probe<'_> {
    /// The best `count` lines `among` these moves, or among all if there are none. The game is not over.
    pub fn search(&mut self, game: &Game, among: &[Move], count: usize, effort: Effort) -> Result<Vec<Line>> {
        self.search_reporting(game, among, count, effort, &mut |_| {})
    }

    pub fn search_reporting(
        &mut self,
        game: &Game,
        among: &[Move],
        multi_pv: usize,
        effort: Effort,
        report: &mut dyn FnMut(&Info),
    ) -> Result<Vec<Line>> {
        self.engine.set_options(Options { multi_pv, ..self.engine.options().clone() })?;
        let limits = Limits { search_moves: among.to_vec(), ..scaled(self.limits, effort) };
        Ok(self.engine.search(game, &limits, self.signals, report)?.lines)
    }

    pub fn best(&mut self, game: &Game, among: &[Move], effort: Effort) -> Result<Line> {
        Ok(self.search(game, among, 1, effort)?.swap_remove(0))
    }

    /// Carries a line on for two rounds, or a proof to its end, so that it shows what it leads to.
    ///
    /// Where pieces are hidden it stays as it is, since the other seats' searches know what the mover does not.
    pub fn extend(&mut self, game: &Game, line: &mut Line) -> Result<()> {
        if game.variant().has_secrets() {
            return Ok(());
        }
        let is_proof = matches!(line.score, Score::Mate(_));
        let wanted = if is_proof { LONGEST_LINE } else { 2 * game.playing().len() + 2 };
        let (mut game, mut more) = (game.clone(), std::mem::take(&mut line.pv));
        loop {
            for mv in more {
                if game.replay(&mv.into()).is_err() {
                    return Ok(());
                }
                line.pv.push(mv);
            }
            if line.pv.len() >= wanted || game.status().turn().is_none() {
                return Ok(());
            }
            more = self.best(&game, &[], if is_proof { Effort::Times(1) } else { Effort::Glance })?.pv;
        }
    }
}

/// The nodes, depth and time that are given, or else so many nodes.
fn limits_or(given: &Limits, nodes: u64) -> Limits {
    let limits =
        Limits { nodes: given.nodes, depth: given.depth, movetime: given.movetime, ..Limits::default() };
    if limits == Limits::default() { Limits::nodes(nodes) } else { limits }
}

fn scaled(limits: &Limits, effort: Effort) -> Limits {
    let (times, parts) = match effort {
        Effort::Glance => (1, 16),
        Effort::Times(times) => (times, 1),
    };
    // A ply takes about twice the nodes of the one before.
    let deeper = |depth: u32| depth.saturating_add(times.ilog2()).saturating_sub(u32::ilog2(parts)).max(1);
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(times.into()).div_ceil(parts.into())),
        depth: limits.depth.map(deeper),
        movetime: limits
            .movetime
            .map(|time| (time.saturating_mul(times) / parts).max(Duration::from_millis(1))),
        ..Limits::default()
    }
}
