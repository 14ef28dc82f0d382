//! Each game's evaluation and move ordering, and which search plays it.

pub mod checkers;
pub mod junqi;
pub mod net;

use rand::seq::SliceRandom;

use self::net::{Network, NetworkSource, Task};
use crate::game::sort::CompactSort;
use crate::game::{Belief, Move, Referee, Result, View, word_enum};
use crate::search::{Info, Job, Line, Score};

word_enum! {
    /// Who chooses the moves: the engine, or one of the yardsticks that it is measured against.
    #[non_exhaustive]
    pub enum Style {
        /// The engine at its best.
        Engine = "engine",
        /// Any legal move.
        Random = "random",
        /// The move that gains the most distance or material now.
        Greedy = "greedy",
        /// Full-width alpha-beta on distance or material alone.
        Plain = "plain",
        /// The moves that people tend to make.
        Human = "human",
    }
}

word_enum! {
    /// Which evaluation the search uses.
    #[non_exhaustive]
    pub enum Eval {
        /// An NNUE network where the game has one, and the handcrafted evaluation elsewhere.
        Net = "net",
        /// The handcrafted evaluation.
        Hand = "hand",
    }
}

/// The options that decide how a player chooses its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerConfig {
    pub style: Style,
    pub eval: Eval,
    pub networks: NetworkSource,
}

impl PlayerConfig {
    /// The network to use for this task, if any.
    pub fn network(&self, task: Task) -> Option<&Network> {
        (self.style == Style::Engine && self.eval == Eval::Net).then(|| self.networks.get(task)).flatten()
    }
}

/// A game that the engine can play. It is shown a seat's view, and never the referee's position.
pub trait Player: Referee {
    /// About how many more moves the seat's clock must last for.
    fn moves_ahead(view: &View<Self>) -> u32;

    /// The static evaluation in hundredths, for the view's seat, which is to move.
    fn evaluate(view: &View<Self>, player_config: &PlayerConfig) -> i32;

    /// As [`Referee::beliefs`], but learnt from play where the game has a network for that.
    fn guesses(view: &View<Self>, _player_config: &PlayerConfig) -> Vec<Belief> {
        view.position().beliefs()
    }

    /// The distance or material that each of `moves` gains at once, as far as the seat can tell.
    fn gains(view: &View<Self>, moves: &[Move]) -> Vec<i32>;

    /// The legal moves to choose among, where a seat has stopped getting on with a game that it should finish.
    fn progress_moves(_view: &View<Self>) -> Option<Vec<Move>> {
        None
    }

    /// How many hops a player must follow to find this move. Weak players overlook long chains.
    fn hops_to_see(_view: &View<Self>, _mv: Move) -> usize {
        0
    }

    /// Searches in the style `Engine` or `Plain`. `report` gets each iteration but the last, which is
    /// returned.
    ///
    /// The result has at least one line, however small the budget.
    fn search(
        view: &View<Self>,
        job: &Job,
        player_config: &PlayerConfig,
        report: &mut dyn FnMut(&Info),
    ) -> Result<Info>;
}

/// Chooses a move for the view's seat, in any style.
pub fn think<P: Player>(
    view: &View<P>,
    job: &Job,
    player_config: &PlayerConfig,
    report: &mut dyn FnMut(&Info),
) -> Result<Info> {
    let gains = match player_config.style {
        Style::Engine | Style::Plain | Style::Human => return P::search(view, job, player_config, report),
        Style::Random => vec![0; job.root_moves.len()],
        Style::Greedy => P::gains(view, job.root_moves),
    };
    Ok(best_by_gain(gains, job))
}

/// The root moves with the greatest gains. Ties are broken at random.
fn best_by_gain(gains: Vec<i32>, job: &Job) -> Info {
    let mut moves: Vec<_> = gains.into_iter().zip(job.root_moves).collect();
    moves.shuffle(&mut job.seed.rng(0));
    moves.order_by_key(|&(gain, _)| std::cmp::Reverse(gain));
    job.budget.meter().tick(moves.len() as u64);
    let lines = moves.into_iter().take(job.multi_pv).map(|(gain, &mv)| Line::new(Score::Cp(gain), vec![mv]));
    job.info(1, 1, lines.collect())
}
