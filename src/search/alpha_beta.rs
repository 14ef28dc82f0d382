//! Fail-soft principal variation search (PVS) below the root.

mod expectimax;
mod probcut;
mod pruning;
mod quiescence;

use super::movepick::{MoveOrdering, pick_best};
use super::transposition::{Bound, TtEntry};
use super::value::{self, INFINITE, MAX_PLY, Value};
use super::{Meter, MoveCode, ScoredMove, Selectivity, TranspositionTable, Tree};

/// A principal variation.
pub type Pv = arrayvec::ArrayVec<MoveCode, MAX_PLY>;

/// What the search knows of one node on its path.
#[derive(Clone, Copy, Default)]
struct Step {
    static_eval: Value,
    /// The move that is being tried here, and the side that makes it. Null moves and chance outcomes are none.
    tried: Option<(ScoredMove, usize)>,
}

/// One thread's search.
pub struct Searcher<'a, T> {
    pub tree: T,
    pub meter: Meter<'a>,
    /// False until every root move has a value, so that even a spent budget gives a move.
    pub may_abort: bool,
    pub seldepth: usize,
    table: &'a TranspositionTable,
    selectivity: Option<Selectivity>,
    ordering: MoveOrdering,
    path: [Step; MAX_PLY + 1],
    /// The move lists of all the nodes on the current path, end to end.
    moves: Vec<ScoredMove>,
    /// The triangular PV table: the best line from each ply.
    pv_table: Vec<Pv>,
}

impl<'a, T: Tree> Searcher<'a, T> {
    pub fn new(tree: T, table: &'a TranspositionTable, meter: Meter<'a>) -> Self {
        let selectivity = tree.selectivity();
        Self {
            tree,
            meter,
            may_abort: false,
            seldepth: 0,
            table,
            selectivity,
            ordering: MoveOrdering::new(selectivity),
            path: [Step::default(); MAX_PLY + 1],
            moves: Vec::with_capacity(MAX_PLY * 128),
            pv_table: vec![Pv::new(); MAX_PLY + 1],
        }
    }

    #[inline(always)]
    pub fn is_aborted(&self) -> bool {
        self.meter.is_spent() && self.may_abort
    }

    /// The best line from the node last searched at this ply with an open window.
    pub fn pv(&self, ply: usize) -> &Pv {
        &self.pv_table[ply]
    }

    /// The value that the tree's current node would have at the horizon, after quiescence search.
    pub fn horizon_value(&mut self) -> Value {
        self.search::<false>(-INFINITE, INFINITE, 0, 0)
    }

    /// The value of a move for its mover, after `tried` other moves.
    ///
    /// This is the PVS step. A later move is expected to be worse, so it gets a null window, at reduced depth
    /// first. It is searched again with the open window only if it beats alpha.
    #[inline(always)]
    pub fn try_move<const PV: bool>(
        &mut self,
        scored: ScoredMove,
        tried: usize,
        (alpha, beta): (Value, Value),
        depth: i32,
        ply: usize,
    ) -> Value {
        let side = self.tree.side();
        self.path[ply].tried = Some((scored, side));
        self.tree.make(scored.code);
        self.meter.tick(1);
        if depth > 1 {
            self.table.prefetch(self.tree.key());
        }
        let reduction = if scored.forcing { 0 } else { self.late_move_reduction(depth, tried, PV) };
        let mut value = alpha + 1;
        if reduction > 0 {
            value = self.descend::<false>(side, alpha, alpha + 1, depth - 1 - reduction, ply + 1);
        }
        if value > alpha && (tried > 0 || !PV) {
            value = self.descend::<false>(side, alpha, alpha + 1, depth - 1, ply + 1);
        }
        if PV && value > alpha {
            value = self.descend::<true>(side, alpha, beta, depth - 1, ply + 1);
        }
        self.tree.unmake();
        self.path[ply].tried = None;
        value
    }

    /// Evaluates the node, and learns from that what the move into it gained.
    #[inline(always)]
    fn static_eval(&mut self, ply: usize) -> Value {
        let static_eval = self.tree.evaluate();
        self.path[ply].static_eval = static_eval;
        // The root is not evaluated.
        if ply > 1
            && let Some((scored, side)) = self.path[ply - 1].tried
            && !scored.forcing
            && side != self.tree.side()
        {
            self.ordering.learn_gain(side, scored, -static_eval - self.path[ply - 1].static_eval);
        }
        static_eval
    }

    /// Searches the node just reached, and returns its value for `side`, which moved into it.
    #[inline(always)]
    fn descend<const PV: bool>(
        &mut self,
        side: usize,
        alpha: Value,
        beta: Value,
        depth: i32,
        ply: usize,
    ) -> Value {
        if self.tree.side() == side {
            self.search::<PV>(alpha, beta, depth, ply)
        } else {
            -self.search::<PV>(-beta, -alpha, depth, ply)
        }
    }

    #[inline(always)]
    fn search<const PV: bool>(&mut self, alpha: Value, beta: Value, depth: i32, ply: usize) -> Value {
        if PV {
            self.pv_table[ply].clear();
            self.seldepth = self.seldepth.max(ply);
        }
        match self.tree.terminal_value(ply) {
            Some(value) => value,
            None if self.tree.is_chance_node() && ply + 1 < MAX_PLY => match T::PROBCUT {
                Some(probcut) => self.chance_probcut(probcut, (alpha, beta), depth, ply),
                None => self.expectimax(alpha, beta, depth, ply),
            },
            None if depth <= 0 || ply + 1 >= MAX_PLY => self.quiescence(alpha, beta, ply),
            None => self.expand::<PV>(alpha, beta, depth, ply),
        }
    }

    /// Searches an interior node where a side chooses a move.
    fn expand<const PV: bool>(&mut self, alpha: Value, beta: Value, depth: i32, ply: usize) -> Value {
        // Mate distance pruning: no line from here ends sooner than the next move.
        let (alpha, beta) = (alpha.max(-value::win_at(ply + 1) - 1), beta.min(value::win_at(ply + 1) + 1));
        if alpha >= beta || self.is_aborted() {
            return alpha;
        }
        // The table's entry is still on its way from memory, and most nodes end before they need it.
        let static_eval = self.static_eval(ply);
        if !PV && let Some(value) = self.reverse_futility(static_eval, beta, depth) {
            return value;
        }
        let key = self.tree.key();
        let tt_entry = self.probe(key, ply);
        if let Some(entry) = tt_entry
            .filter(|entry| !PV && i32::from(entry.depth) >= depth && entry.allows_cutoff(alpha, beta))
        {
            return entry.value;
        }
        if !PV && let Some(value) = self.null_move(static_eval, beta, depth, ply) {
            return value;
        }
        let tt_move = tt_entry.and_then(|entry| entry.best);
        let is_reduced = tt_move.is_none()
            && self.selectivity.and_then(|it| it.iir_depth).is_some_and(|least| depth >= least);
        let depth = depth - i32::from(is_reduced);
        let (value, best) = self.try_moves::<PV>((alpha, beta), static_eval, tt_move, depth, ply);
        if !self.is_aborted() {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if value >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            self.table.store(
                key,
                TtEntry { best, value: value::relative_to(value, ply as i32), depth: depth as u8, bound },
            );
        }
        value
    }

    /// The table's entry, with its value made relative to the root. It is ignored if it holds a win that a
    /// move limit would cut short.
    #[inline(always)]
    fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let entry = self.table.probe(key)?;
        let in_time =
            !value::is_decisive(entry.value) || value::plies_to_end(entry.value) <= self.tree.plies_left();
        in_time.then(|| TtEntry { value: value::relative_to(entry.value, -(ply as i32)), ..entry })
    }

    /// The move loop. Returns the best value, and the move that gave it if it is above alpha.
    #[inline(always)]
    fn try_moves<const PV: bool>(
        &mut self,
        (mut alpha, beta): (Value, Value),
        static_eval: Value,
        tt_move: Option<MoveCode>,
        depth: i32,
        ply: usize,
    ) -> (Value, Option<MoveCode>) {
        let (side, start) = (self.tree.side(), self.moves.len());
        self.tree.generate_at(depth, &mut self.moves);
        self.ordering.score(&mut self.moves[start..], tt_move, side, ply);
        let pruning = self.selectivity.filter(|selectivity| depth <= selectivity.pruning_depth);
        let (mut best_value, mut best_move, mut next) = (-INFINITE, None, start);
        let mut has_pruned_futile = false;
        while next < self.moves.len() {
            let (scored, tried) = (pick_best(&mut self.moves[next..]), next - start);
            // A loss is proved only by trying every move.
            let may_prune = pruning.filter(|_| !value::is_loss(best_value) && !scored.forcing);
            if may_prune.is_some_and(|selectivity| tried >= selectivity.late_move_limit(depth)) {
                break;
            }
            let value = self.try_move::<PV>(scored, tried, (alpha, beta), depth, ply);
            if self.is_aborted() {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(scored.code));
                if PV {
                    self.update_pv(scored.code, ply);
                }
                if value >= beta {
                    if !scored.forcing {
                        self.ordering.record_cutoff(scored.code, &self.moves[start..next], side, ply, depth);
                    }
                    break;
                }
            }
            next += 1;
            if let Some(selectivity) = pruning
                && !has_pruned_futile
                && !value::is_loss(best_value)
                && !value::is_decisive(alpha)
            {
                has_pruned_futile = true;
                self.futility_pruning(next, selectivity.futile_gain(alpha - static_eval, depth));
            }
        }
        self.moves.truncate(start);
        (best_value, best_move)
    }

    fn update_pv(&mut self, code: MoveCode, ply: usize) {
        let (above, below) = self.pv_table.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(code);
        above[ply].extend(below[0].iter().copied());
    }
}
