//! What a search says about its work.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Move;

/// How good a line is for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate, in hundredths of about one move in Chinese Checkers or of a small piece in Junqi.
    Cp(i32),
    /// A proved win in this many of the mover's own moves, or a proved loss if negative.
    Mate(i32),
}

impl Score {
    /// One number that orders all scores, with mates beyond every estimate.
    pub fn rank(self) -> i32 {
        match self {
            Self::Cp(hundredths) => hundredths,
            Self::Mate(moves) if moves > 0 => 1_000_000 - 1000 * moves,
            Self::Mate(moves) => -1_000_000 - 1000 * moves,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cp(hundredths) => write!(f, "cp {hundredths}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// From the mover's side.
    pub score: Score,
    /// Legal moves from the position searched; never empty.
    pub pv: Vec<Move>,
    /// The mover's chances of a win, a draw and a loss in thousandths, where scores are calibrated.
    pub wdl: Option<[u16; 3]>,
}

impl Line {
    pub(crate) fn new(score: Score, pv: Vec<Move>) -> Self {
        Self { score, pv, wdl: None }
    }
}

/// The state of a search: one protocol `info` line for each of its `lines`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// In plies.
    pub depth: u32,
    /// The deepest ply reached.
    pub seldepth: u32,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// Since the search began.
    pub time: Duration,
    /// How full the hash table is, in thousandths.
    pub hashfull: u16,
    /// The best first, and at most `MultiPV`. Empty only if the game is over.
    pub lines: Vec<Line>,
}

impl Info {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.pv.first().copied()
    }

    /// The reply expected.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.pv.get(1).copied()
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}
