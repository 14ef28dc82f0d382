//! Forward pruning and reductions. Each game sets their margins in its [`Selectivity`].

use super::Searcher;
use crate::search::value::{self, Value};
use crate::search::{Selectivity, Tree};

impl Selectivity {
    /// Late move pruning (LMP): how many moves a node tries before it skips the other quiet ones.
    #[inline(always)]
    pub(super) fn late_move_limit(&self, depth: i32) -> usize {
        let (base, rate) = self.late_move_pruning;
        base + rate * (depth * depth) as usize / 10
    }

    /// The largest gain that is futile where the static evaluation is `deficit` below alpha.
    #[inline(always)]
    pub(super) fn futile_gain(&self, deficit: Value, depth: i32) -> Value {
        let (base, per_ply) = self.futility_margin;
        deficit - base - per_ply * depth
    }
}

impl<T: Tree> Searcher<'_, T> {
    /// Reverse futility pruning (RFP): fails high if the static evaluation beats beta by a margin.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, static_eval: Value, beta: Value, depth: i32) -> Option<Value> {
        let selectivity = self.selectivity.as_ref().filter(|_| !value::is_decisive(beta))?;
        let (base, per_ply) = selectivity.reverse_futility_margin;
        let assured = static_eval - base - per_ply * depth;
        (depth <= selectivity.pruning_depth && assured >= beta).then_some(assured)
    }

    /// Null move pruning (NMP): fails high if a reduced search reaches beta even after a pass.
    #[inline(always)]
    pub(super) fn null_move(
        &mut self,
        static_eval: Value,
        beta: Value,
        depth: i32,
        ply: usize,
    ) -> Option<Value> {
        let side = self.tree.side();
        let may_prune = self.selectivity.is_some() && !value::is_decisive(beta);
        if !may_prune || depth < 3 || static_eval < beta || !self.tree.make_null() {
            return None;
        }
        let value = self.descend::<false>(side, beta - 1, beta, depth - 3 - depth / 4, ply + 1);
        self.tree.unmake();
        // Passing is not a legal move, so a win found that way is not proved.
        (value >= beta).then_some(if value::is_decisive(value) { beta } else { value })
    }

    /// Futility pruning: removes the quiet moves from `first` on that gain `futile_gain` or less.
    #[inline(always)]
    pub(super) fn futility_pruning(&mut self, first: usize, futile_gain: Value) {
        let (moves, mut kept) = (&mut self.moves[first..], 0);
        for index in 0..moves.len() {
            let scored = moves[index];
            moves[kept] = scored;
            kept += usize::from(scored.forcing || Value::from(scored.gain) > futile_gain);
        }
        self.moves.truncate(first + kept);
    }

    /// Late move reductions (LMR): the plies by which a quiet move's first search is shortened.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, tried: usize, is_pv: bool) -> i32 {
        let Some(selectivity) = self.selectivity.as_ref().filter(|_| depth >= 3 && tried >= 2) else {
            return 0;
        };
        let plies =
            selectivity.late_move_reduction * ln_sixteenths(depth as usize) * ln_sixteenths(tried + 1)
                / (100 * 16 * 16);
        (plies + 1 - i32::from(is_pv)).min(depth - 2)
    }
}

/// About 16 ln(n), in whole numbers so that every CPU searches the same tree.
#[inline(always)]
fn ln_sixteenths(n: usize) -> i32 {
    let whole = n.ilog2();
    let fraction = (n << 4 >> whole) as i32 - 16;
    (16 * whole as i32 + fraction) * 7 / 10
}
