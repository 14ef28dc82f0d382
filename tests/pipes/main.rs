//! The subcommands that read and write files, and `qiju play`, tested on the binary.

mod analyze;
mod check;
mod collections;
mod convert;
mod entering;
mod finding;
mod layouts;
mod manners;
#[cfg(unix)]
mod overwriting;
mod play;
mod puzzles;
#[cfg(unix)]
mod recipes;
mod render;
mod replays;
mod saved_files;
mod support;
#[cfg(unix)]
mod terminal;
mod typed_games;
mod typed_layouts;
mod warnings;
