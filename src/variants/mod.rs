//! The list of variants, and a game with its history behind one interface.

mod bench;
mod config;
mod engine;
mod game;
mod history;
mod layouts;
mod list;
mod networks;
mod picture;
mod position;
mod preset;
mod seat_view;

pub use bench::{Bench, bench};
pub use config::Config;
pub use engine::{Engine, Options};
pub use game::{Correction, Game};
pub use list::Variant;
pub use picture::Picture;
pub use position::PositionArguments;
pub use preset::Preset;
pub use seat_view::SeatView;
