//! The root of the very short searches that make training data.
//!
//! Setting up a [`Searcher`] would take longer than such a search, so one serves a whole game. It also keeps
//! what it has learnt about moves.

use std::cmp::Reverse;

use super::value::{self, INFINITE, Value};
use super::{MoveCode, Searcher, Tree};

/// Where every line ends in a draw, deeper iterations cost hardly a node.
const DEEPEST: i32 = 16;

impl<T: Tree> Searcher<'_, T> {
    /// The best move and its value. `nodes` is a soft limit: no iteration starts after half of it, and no move
    /// after twice as many.
    pub fn quick_search(&mut self, nodes: u64) -> (MoveCode, Value) {
        let (start, mut moves, mut alpha) = (self.meter.total(), Vec::new(), -INFINITE);
        self.tree.generate(&mut moves);
        moves.sort_by_key(|scored| Reverse((scored.forcing, scored.order)));
        for depth in 1..=DEEPEST {
            alpha = -INFINITE;
            for index in 0..moves.len() {
                let value = self.try_move::<true>(moves[index], index, (alpha, INFINITE), depth, 0);
                if value > alpha {
                    alpha = value;
                    moves[..=index].rotate_right(1);
                }
                if self.meter.total() - start >= 2 * nodes {
                    break;
                }
            }
            if self.meter.total() - start >= nodes / 2 || value::is_decisive(alpha) {
                break;
            }
        }
        (moves[0].code, alpha)
    }
}
