//! ChanceProbCut: a chance node is deepened only while its mean is near the window.
//!
//! With twenty outcomes, Star1 and Star2 must search nearly all of them before their bounds say anything. A
//! shallow mean says much more, since the errors of its outcomes cancel.

use super::Searcher;
use crate::search::transposition::{Bound, TtEntry};
use crate::search::value::{self, INFINITE, Value};
use crate::search::{ProbCut, Tree};

impl<T: Tree> Searcher<'_, T> {
    /// The value of a chance node. It is decisive only if every outcome is, and for the same side.
    pub(super) fn chance_probcut(
        &mut self,
        ProbCut { reduction, margin }: ProbCut,
        (alpha, beta): (Value, Value),
        depth: i32,
        ply: usize,
    ) -> Value {
        let (key, wanted) = (self.tree.key(), depth - reduction);
        let stored = self
            .table
            .probe(key)
            .map(|entry| (value::relative_to(entry.value, -(ply as i32)), i32::from(entry.depth)));
        let (mut mean, mut reached) = stored.unwrap_or_else(|| (self.mean(key, 0, ply), 0));
        while reached < wanted && !value::is_decisive(mean) && !self.is_aborted() {
            let margin = margin.0 + margin.1 * (wanted - reached);
            if mean + margin <= alpha || mean - margin >= beta {
                break;
            }
            reached += 1;
            mean = self.mean(key, reached, ply);
        }
        mean
    }

    /// Searches every outcome to this depth, and stores their mean. It is the expected results that are
    /// averaged, since a lead that doubles does not double the chance to win.
    fn mean(&mut self, key: u64, depth: i32, ply: usize) -> Value {
        let (side, start) = (self.tree.side(), self.moves.len());
        self.tree.generate(&mut self.moves);
        let (mut sum, mut total, mut worst, mut best) = (0.0, 0.0, INFINITE, -INFINITE);
        for index in start..self.moves.len() {
            if self.is_aborted() {
                break;
            }
            let outcome = self.moves[index];
            self.tree.make(outcome.code);
            self.meter.tick(1);
            let value = self.descend::<true>(side, -INFINITE, INFINITE, depth, ply + 1);
            self.tree.unmake();
            sum += f32::from(outcome.order) * value::expected_result(value);
            total += f32::from(outcome.order);
            (worst, best) = (worst.min(value), best.max(value));
        }
        self.moves.truncate(start);
        if self.is_aborted() {
            return value::DRAW;
        }
        // The step to an outcome is no move, so it does not make a forced line longer.
        let mean = if value::is_loss(best) {
            best - 1
        } else if value::is_loss(-worst) {
            worst + 1
        } else {
            value::from_expected_result(sum / total)
        };
        let value = value::relative_to(mean, ply as i32);
        self.table.store(key, TtEntry { best: None, value, depth: depth as u8, bound: Bound::Exact });
        mean
    }
}
