//! Chinese Checkers for one to six players.

mod bitboard;
mod course;
mod encoding;
mod fen;
mod forward;
mod geometry;
mod hole;
mod hops;
mod move_checker;
mod movegen;
mod perft;
mod position;
mod reach;
mod result;
mod rules;
mod state;
mod teams;
mod text_order;

pub use bitboard::Bitboard;
pub use forward::{ForwardMoves, Heading};
pub use geometry::reading_order;
pub use hole::{Corner, Hole, ROW_LENGTHS};
pub use position::{PegMove, Position, TurnState};
pub use reach::PegList;
pub use rules::{Rules, house_rules};
pub use state::GameState;
pub use teams::Teams;
