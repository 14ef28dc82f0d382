//! The public API, as a program that embeds qiju uses it.

mod entering;
mod session;
mod values;
