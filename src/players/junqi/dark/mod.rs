//! Dark and team Junqi: a policy, a value and a belief network, and a search by rollouts.
//!
//! The search draws arrangements of the hidden pieces from the belief network. In each it tries the policy's
//! best moves, lets every seat play on for a few moves from its own view, and asks the value network how that
//! went.

mod bandit;
mod board_info;
mod book;
mod conduct;
mod guess;
mod guess_inputs;
mod inputs;
mod marginals;
mod observer;
mod policy;
mod policy_inputs;
mod public;
mod rollout;
mod root;
#[cfg(feature = "cli")]
pub mod samples;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod value;
mod value_inputs;
mod wdl;
mod world;

pub use book::INPUTS as BOOK_INPUTS;
pub use guess::guesses;
pub use guess_inputs::INPUTS as GUESS_INPUTS;
pub use policy_inputs::INPUTS as POLICY_INPUTS;
pub use search::{evaluate, search};
pub use value_inputs::INPUTS as VALUE_INPUTS;

use crate::junqi::{Board, Rules};
use crate::players::net::{Network, NetworkSource, Task};
use crate::players::{Eval, PlayerConfig, Style};

/// The networks that play one game.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub policy: &'a Network,
    /// People's policy, by which the rivals play in some of the rollouts.
    pub human: &'a Network,
    pub value: &'a Network,
    pub guess: &'a Network,
    pub book: &'a Network,
    /// Whether `policy` is people's, and is to be followed unless the rollouts show a gross blunder.
    pub imitates: bool,
}

impl<'a> Agent<'a> {
    pub fn of<B: Board>(library: &'a NetworkSource) -> Option<Self> {
        let [policy, value] = match B::SEATS {
            2 => [Task::DarkPolicy, Task::DarkValue],
            _ => [Task::Dark4Policy, Task::Dark4Value],
        };
        Some(Self {
            policy: library.get(policy)?,
            human: library.get(Task::Human)?,
            value: library.get(value)?,
            guess: library.get(Task::Guess)?,
            book: library.get(Task::Book)?,
            imitates: false,
        })
    }

    /// `None` where alpha-beta plays instead.
    #[inline(always)]
    pub fn chosen<B: Board>(rules: &Rules, config: &'a PlayerConfig) -> Option<Self> {
        // Two seats on the board for four have had no training.
        if B::SEATS != B::ZONES || !rules.mode.is_secret() {
            return None;
        }
        let agent = Self::of::<B>(&config.networks)?;
        match config.style {
            Style::Human => Some(Self { policy: agent.human, imitates: true, ..agent }),
            Style::Engine if config.eval == Eval::Net => Some(agent),
            _ => None,
        }
    }
}
