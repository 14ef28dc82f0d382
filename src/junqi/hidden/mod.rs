//! What a seat does not know: what has been seen, and the arrangements that it leaves open.
//!
//! [`InfoSet`] serves dark and team play, and [`Pool`] flip play.

mod army_chances;
mod arrangement;
mod branch;
mod census;
mod chances;
mod condition;
mod constraints;
mod counting;
mod info_set;
mod matching;
mod mcmc;
mod pool;
mod sampler;
mod solver;
mod support;
mod weighted;

pub(super) use army_chances::ArmyChances;
pub use arrangement::{Arrangement, PieceId};
use branch::Branch;
pub(super) use branch::Event;
pub(super) use info_set::{Evidence, STAND_IN, StartingPiece};
pub use info_set::{Fight, InfoSet, PieceHistory};
pub(super) use pool::Pool;
pub use sampler::Sampler;
pub use weighted::ArrangementSampler;
