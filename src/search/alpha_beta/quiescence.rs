//! Quiescence search: at the horizon, forcing moves are played out before the evaluation is believed.

use super::Searcher;
use crate::search::Tree;
use crate::search::movepick::pick_best;
use crate::search::value::{self, MAX_EVAL, MAX_PLY, Value};

impl<T: Tree> Searcher<'_, T> {
    /// The side to move may always stand pat on the static evaluation.
    pub(super) fn quiescence(&mut self, mut alpha: Value, beta: Value, ply: usize) -> Value {
        let static_eval = self.static_eval(ply).clamp(-MAX_EVAL, MAX_EVAL);
        let Some(selectivity) = self.selectivity.as_ref().filter(|_| static_eval < beta && ply + 1 < MAX_PLY)
        else {
            return static_eval;
        };
        let (margin, side, start) = (selectivity.delta_margin, self.tree.side(), self.moves.len());
        self.tree.generate_forcing(&mut self.moves);
        let mut best_value = static_eval;
        for next in start..self.moves.len() {
            alpha = alpha.max(best_value);
            if alpha >= beta || self.is_aborted() {
                break;
            }
            let scored = pick_best(&mut self.moves[next..]);
            // Delta pruning: skip a move whose gain cannot reach alpha.
            if static_eval + Value::from(scored.gain) + margin > alpha || value::is_decisive(alpha) {
                self.tree.make(scored.code);
                self.meter.tick(1);
                best_value = best_value.max(self.descend::<false>(side, alpha, beta, 0, ply + 1));
                self.tree.unmake();
            }
        }
        self.moves.truncate(start);
        best_value
    }
}
