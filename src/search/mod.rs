//! The clock, the threads, the transposition table and the search algorithms, written once for all games.

mod alpha_beta;
mod budget;
mod iterative_deepening;
mod job;
mod limits;
mod movepick;
mod report;
#[cfg(feature = "cli")]
mod self_play;
mod signals;
mod skill;
mod threads;
mod transposition;
mod tree;
pub mod value;

pub use alpha_beta::Searcher;
pub use budget::{Budget, Meter};
pub use iterative_deepening::deepen;
pub use job::Job;
pub use limits::{Clock, Limits};
pub use report::{Info, Line, Score};
pub use signals::Signals;
pub use skill::{Ladder, Skill};
pub use transposition::{Bound, TranspositionTable, TtEntry};
pub use tree::{MoveCode, ProbCut, ScoredMove, Selectivity, Tree};
