//! The protocol, tried on the real binary.

mod client;
mod commands;
mod compatibility;
mod errors;
mod floods;
mod hidden;
mod input;
mod json;
mod leaks;
#[cfg(target_os = "linux")]
mod limits;
mod loading;
mod manual;
mod options;
mod order;
mod refusals;
mod reviews;
mod searching;
mod warnings;
