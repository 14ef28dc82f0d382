//! Junqi with no secrets, which is open and flip play: alpha-beta on an NNUE that is shown threats as well as
//! pieces.

mod attacks;
mod eval_cache;
mod flips;
mod frame;
mod inputs;
mod material;
mod movegen;
mod nnue;
#[cfg(feature = "cli")]
pub mod samples;
mod take_back;
#[cfg(test)]
mod tests;
mod tree;

use self::inputs::Groups;
use self::take_back::TakeBack;
use self::tree::SearchState;
use super::repetition::Repetitions;
use crate::game::View;
use crate::junqi::{Board, GameState, Mode};
use crate::players::PlayerConfig;
use crate::players::net::Task;

/// How many inputs the networks for this board have.
pub const fn inputs<B: Board>() -> usize {
    B::SEATS * Groups::<B>::PER_SEAT
}

/// The tree to search, or `None` where the handcrafted evaluation plays instead.
#[inline(always)]
pub fn tree<'a, B: Board>(view: &View<GameState<B>>, config: &'a PlayerConfig) -> Option<SearchState<'a, B>> {
    let position = view.position().stand_ins();
    let task = match position.rules().mode {
        // Two seats on the board for four have had no training.
        _ if B::SEATS != B::ZONES => return None,
        Mode::Flip => Task::Flip,
        // A `junqi-open` network can only be the user's, and corrects the handcrafted evaluation.
        Mode::Open if config.network(Task::JunqiOpen).is_none() => Task::Open,
        Mode::Open4 => Task::Open4,
        _ => return None,
    };
    let mut tree = SearchState::new(*position, config.network(task)?, Repetitions::of(view));
    tree.take_back = TakeBack::of(view);
    Some(tree)
}
