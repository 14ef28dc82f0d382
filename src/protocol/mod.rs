//! The line protocol: its grammar, `Command`, `Reply`, the session and the dialects.

mod command;
pub mod dialects;
mod files;
mod go;
mod help;
pub mod json;
mod options;
mod parse;
mod reply;
mod review;
#[cfg(feature = "threads")]
pub mod server;
mod session;
mod text;

pub use command::{Command, Handshake};
pub use dialects::Format;
pub use options::{OptionInfo, OptionKind, SeedChoice, Settings};
pub use reply::Reply;
pub use session::{Handled, Session};
