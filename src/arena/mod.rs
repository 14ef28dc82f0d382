//! Matches between processes, and their statistics.

mod driver;
mod entrant;
mod exit;
mod fault;
mod journal;
mod limit;
mod openings;
mod pool;
mod process;
mod process_group;
mod referee;
mod runner;
mod schedule;
mod statistics;
mod tags;
mod tournament;

pub use entrant::Entrant;
pub use fault::Halt;
pub use journal::Journal;
pub use limit::{Limit, TimeControl};
pub use openings::{Book, LayoutMaker, Openings};
pub use process_group::ProcessGroup;
pub use runner::run;
pub use schedule::{Pairing, Part, Schedule, TournamentType};
pub use statistics::{MatchReport, Scoreboard, Sprt};
pub use tournament::Tournament;
