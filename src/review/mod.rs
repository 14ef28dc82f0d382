//! Reviews of games, which say what each move cost and why, and the puzzles that games hold.

mod analyst;
mod briefing;
mod chance;
mod findings;
mod mainline;
mod miner;
mod motifs;
mod odds;
pub mod page;
mod puzzle;
mod report;
mod reviewer;
mod seats;
mod summary;
mod task;
mod trace;
pub mod words;

pub use briefing::briefing;
pub use miner::{PuzzleMiner, PuzzleOptions};
pub use puzzle::{Puzzle, Theme};
pub use report::{
    Attack, Explanation, Hindsight, Luck, Motif, MoveReview, Odds, Review, SeatReview, Sentences,
    TurningPoint,
};
pub use reviewer::{ReviewOptions, Reviewer};

#[cfg(test)]
mod tests;
