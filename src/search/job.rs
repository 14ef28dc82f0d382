//! Everything that one search is given, beside the seat's view.

use super::{Budget, Info, Line, TranspositionTable, threads};
use crate::game::{Move, Seed};

pub struct Job<'a> {
    pub budget: &'a Budget<'a>,
    /// The moves to choose from: legal, distinct, in text order, and at least one.
    pub root_moves: &'a [Move],
    pub threads: usize,
    /// How many of the best moves need a line of their own.
    pub multi_pv: usize,
    /// What is added to a policy's temperature at the root, to play worse.
    pub temperature: f32,
    /// The only source of randomness that a search may use.
    pub seed: Seed,
    /// In games with hidden pieces it is empty: nothing is kept from earlier searches.
    pub table: &'a TranspositionTable,
    /// What a search that builds a tree of its own, and leaves `table` untouched, may take.
    pub memory_bytes: usize,
}

impl Job<'_> {
    /// The state of the search, with these lines.
    pub fn info(&self, depth: u32, seldepth: u32, lines: Vec<Line>) -> Info {
        let (nodes, time) = (self.budget.nodes(), self.budget.elapsed());
        Info { depth, seldepth: seldepth.max(depth), nodes, time, hashfull: self.table.hashfull(), lines }
    }

    /// Runs `lead` on this thread, and beside it what `helper` makes for each further thread, numbered from 1.
    ///
    /// Helpers must end once the budget is spent, which it is when `lead` returns.
    pub fn on_all_threads<R, H: FnOnce() + Send>(
        &self,
        helper: impl Fn(usize) -> H,
        lead: impl FnOnce() -> R,
    ) -> R {
        threads::with_helpers(self.threads, helper, || {
            let answer = lead();
            self.budget.halt();
            answer
        })
    }
}
