//! The root of alpha-beta: iterative deepening, aspiration windows, MultiPV and lazy SMP.

use std::cmp::Reverse;

use super::alpha_beta::{Pv, Searcher};
use super::value::{self, INFINITE, MAX_MEAN, Value};
use super::{Info, Job, Line, ScoredMove, Tree};

/// Searches ever deeper until the budget is spent, reporting each iteration, and returns the last result.
///
/// Lazy SMP: helper threads search the same tree, and share nothing but the transposition table.
pub fn deepen<T: Tree>(tree: &T, job: &Job, report: &mut dyn FnMut(&Info)) -> Info {
    let helper = |number: usize| {
        let tree = tree.clone();
        move || Root::new(tree, job).helper_thread(number)
    };
    let last = job.on_all_threads(helper, || Root::new(tree.clone(), job).main_thread(report));
    job.info(last.depth, last.seldepth, last.lines)
}

#[derive(Clone)]
struct RootMove {
    scored: ScoredMove,
    value: Value,
    pv: Pv,
}

struct Root<'a, T> {
    searcher: Searcher<'a, T>,
    job: &'a Job<'a>,
    /// The best first.
    moves: Vec<RootMove>,
}

impl<'a, T: Tree> Root<'a, T> {
    fn new(mut tree: T, job: &'a Job<'a>) -> Self {
        let mut scored_moves = Vec::new();
        tree.generate(&mut scored_moves);
        scored_moves.retain(|scored| tree.decode(scored.code).is_some_and(|mv| job.root_moves.contains(&mv)));
        let static_eval = tree.has_costly_root().then(|| tree.evaluate());
        let mut searcher = Searcher::new(tree, job.table, job.budget.meter());
        searcher.may_abort = static_eval.is_some();
        Self { searcher, job, moves: root_moves(scored_moves, static_eval) }
    }

    fn lines_wanted(&self) -> usize {
        self.job.multi_pv.min(self.moves.len())
    }

    fn main_thread(mut self, report: &mut dyn FnMut(&Info)) -> Info {
        let (budget, mut last) = (self.job.budget, Info::default());
        let (mut same_move, mut same_value) = (0, 0);
        let max_depth = budget.max_depth().min(self.searcher.tree.max_depth());
        for depth in 1..=max_depth {
            let Some(before) = self.moves.first().map(|best| (best.scored.code, best.value)) else {
                break;
            };
            let finished = self.iterate(depth);
            self.searcher.may_abort = true;
            self.searcher.meter.flush();
            if !finished && depth == 1 {
                let wanted = self.lines_wanted();
                sort_by_value(&mut self.moves[..wanted]);
            }
            let best = &self.moves[0];
            same_move = if best.scored.code == before.0 { same_move + 1 } else { 0 };
            same_value = if best.value == before.1 { same_value + 1 } else { 0 };
            // An unfinished iteration counts only if it is the first, or has found a better move.
            if finished || depth == 1 || same_move == 0 && self.lines_wanted() == 1 {
                last = self.info(depth);
            }
            let is_obvious = budget.is_on_clock() && self.moves.len() == 1;
            // Time management: the longer the best move has been stable, the sooner the search stops.
            let is_time_up = budget.has_used(if is_obvious { 0 } else { 100 - 12 * same_move.min(5) });
            let is_last = self.searcher.is_aborted() || depth == max_depth;
            if is_last || is_time_up || is_solved(self.moves[0].value, depth, same_value) {
                break;
            }
            report(&last);
        }
        last
    }

    fn helper_thread(mut self, number: usize) {
        self.searcher.may_abort = true;
        // Every other helper starts a ply deeper, so that the threads do not search in step.
        for depth in 1 + number as u32 % 2..=self.job.budget.max_depth() {
            if !self.iterate(depth) {
                break;
            }
        }
    }

    /// Finds the best lines at this depth, and says whether it got to the end.
    fn iterate(&mut self, depth: u32) -> bool {
        for line in 0..self.lines_wanted() {
            self.aspiration_search(line, depth as i32);
            if self.searcher.is_aborted() {
                return false;
            }
            sort_by_value(&mut self.moves[..=line]);
        }
        true
    }

    /// Searches with an aspiration window, which widens until the value fits. The best of the moves from
    /// `first` on ends up at `first`.
    fn aspiration_search(&mut self, first: usize, depth: i32) {
        let expected = self.moves[first].value;
        let narrow = self.searcher.tree.selectivity().filter(|_| depth >= 4 && !value::is_decisive(expected));
        let mut width = narrow.map_or(2 * INFINITE, |selectivity| selectivity.aspiration_window);
        let (mut alpha, mut beta) = ((expected - width).max(-INFINITE), (expected + width).min(INFINITE));
        loop {
            let value = self.search_moves(first, (alpha, beta), depth);
            width = (2 * width).min(2 * INFINITE);
            if self.searcher.is_aborted() {
                return;
            } else if value <= alpha {
                alpha = (value - width).max(-INFINITE);
            } else if value >= beta {
                beta = (value + width).min(INFINITE);
            } else {
                return;
            }
        }
    }

    fn search_moves(&mut self, first: usize, (mut alpha, beta): (Value, Value), depth: i32) -> Value {
        let mut best = -INFINITE;
        for index in first..self.moves.len() {
            let scored = self.moves[index].scored;
            let charge = self.searcher.tree.root_charge(scored.code);
            let low = value::shifted(alpha, charge);
            let window = (low, value::shifted(beta, charge).max(low + 1));
            let value = self.searcher.try_move::<true>(scored, index - first, window, depth, 0);
            let value = value::shifted(value, -charge);
            if self.searcher.is_aborted() {
                break;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                self.moves[index].value = value;
                self.moves[index].pv.clone_from(self.searcher.pv(1));
                self.moves[first..=index].rotate_right(1);
            }
            if value >= beta {
                break;
            }
        }
        best
    }

    fn info(&mut self, depth: u32) -> Info {
        let (wanted, tree) = (self.lines_wanted(), &mut self.searcher.tree);
        let lines = self.moves[..wanted].iter().map(|root_move| line(tree, root_move)).collect();
        self.job.info(depth, self.searcher.seldepth as u32, lines)
    }
}

/// Sorts by a total order, so that the search does not depend on how the position was reached.
///
/// This and [`sort_by_value`] stand outside [`Root`], so that each game does not get its own copy of the sort.
fn root_moves(mut moves: Vec<ScoredMove>, static_eval: Option<Value>) -> Vec<RootMove> {
    moves.sort_by_key(|scored| (Reverse((scored.forcing, scored.order)), scored.code));
    let estimate =
        |gain: Value| static_eval.map_or(-INFINITE, |eval| (eval + gain).clamp(-MAX_MEAN, MAX_MEAN));
    let root_move =
        |scored: ScoredMove| RootMove { scored, value: estimate(scored.gain.into()), pv: Pv::new() };
    moves.into_iter().map(root_move).collect()
}

fn sort_by_value(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.value));
}

/// Whether a decisive value has stood for so many iterations that a shorter win is unlikely.
fn is_solved(value: Value, depth: u32, same_value: u32) -> bool {
    value::is_decisive(value) && same_value >= if depth >= value::plies_to_end(value) { 2 } else { 6 }
}

fn line<T: Tree>(tree: &mut T, root_move: &RootMove) -> Line {
    let mut pv = Vec::new();
    for &code in [root_move.scored.code].iter().chain(&root_move.pv) {
        let Some(mv) = tree.decode(code) else { break };
        pv.push(mv);
        tree.make(code);
    }
    let ends_drawn = tree.terminal_value(pv.len()).is_some_and(|value| !value::is_decisive(value));
    pv.iter().for_each(|_| tree.unmake());
    let proved =
        value::is_decisive(root_move.value).then(|| tree.proved_moves(value::plies_to_end(root_move.value)));
    let wdl = tree.wdl(root_move.value).map(|wdl| if ends_drawn { [0, 1000, 0] } else { wdl });
    Line { score: value::to_score(root_move.value, proved.flatten(), T::UNPROVED_WIN), pv, wdl }
}
