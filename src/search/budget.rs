//! Time management, and counting nodes against the limits.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::value::MAX_PLY;
use super::{Clock, Limits, Signals};
use crate::game::{Result, Seat, refusal};
use crate::host::Host;

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Allowance {
    /// The time that a move of ordinary difficulty gets; `None` if all of `most` is to be used.
    usual: Option<Duration>,
    most: Duration,
}

impl Allowance {
    fn new(limits: &Limits, seat: Seat, overhead: Duration, moves_ahead: u32) -> Option<Self> {
        let fixed = |time: Duration| Self { usual: None, most: time - overhead.min(time / 20) };
        let clock = limits.clocks[seat.index()];
        let by_clock =
            clock.time.map(|time| Self::by_clock(time, clock, limits.moves_to_go, overhead, moves_ahead));
        match (limits.movetime.map(fixed), by_clock) {
            (Some(fixed), Some(by_clock)) => Some(Self { most: fixed.most.min(by_clock.most), ..by_clock }),
            (None, None) if limits.depth.is_none() && limits.nodes.is_none() => {
                Some(fixed(Duration::from_secs(1)))
            }
            (fixed, by_clock) => fixed.or(by_clock),
        }
    }

    fn by_clock(
        time: Duration,
        clock: Clock,
        moves_to_go: Option<u32>,
        overhead: Duration,
        moves_ahead: u32,
    ) -> Self {
        let moves =
            moves_to_go.filter(|&moves| moves > 0).map_or(moves_ahead, |moves| moves.min(moves_ahead));
        // The reserve pays for the delays of later moves that the increment does not cover.
        let reserve =
            overhead.saturating_add(overhead.saturating_sub(clock.increment).saturating_mul(moves.min(10)));
        let spare = time.saturating_sub(reserve);
        let share = (spare / moves.max(1)).saturating_add(clock.increment / 4 * 3);
        let most = share.saturating_mul(3).min(spare / 4 * if moves == 1 { 3 } else { 2 });
        Self { usual: Some(share.min(most)), most }
    }
}

/// What one search may spend. All its threads share it.
pub struct Budget<'a> {
    signals: &'a Signals,
    host: &'a dyn Host,
    /// On the host's clock, if it has one.
    started: Option<Duration>,
    /// How long after the start the `ponderhit` was first seen.
    ponderhit: OnceLock<Duration>,
    allowance: Option<Allowance>,
    infinite: bool,
    ponder: bool,
    max_depth: u32,
    max_nodes: u64,
    nodes: AtomicU64,
    halted: AtomicBool,
}

impl<'a> Budget<'a> {
    /// Starts the stopwatch. Time is unlimited until [`Budget::allow`] is called.
    pub fn new(limits: &Limits, signals: &'a Signals, host: &'a dyn Host) -> Self {
        let deepest = MAX_PLY as u32 - 8;
        Self {
            signals,
            host,
            started: host.now(),
            ponderhit: OnceLock::new(),
            allowance: None,
            infinite: limits.infinite,
            ponder: limits.ponder,
            max_depth: limits.depth.map_or(deepest, |depth| depth.clamp(1, deepest)),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            halted: AtomicBool::new(false),
        }
    }

    /// Sets the time for a move of `seat`, whose clock must last for `moves_ahead` moves.
    pub fn allow(&mut self, limits: &Limits, seat: Seat, overhead: Duration, moves_ahead: u32) -> Result<()> {
        self.allowance = Allowance::new(limits, seat, overhead, moves_ahead).filter(|_| !limits.infinite);
        if self.allowance.is_some() && self.started.is_none() {
            return Err(refusal!(commands::NO_CLOCK));
        }
        Ok(())
    }

    /// Lowers the limit on nodes.
    pub fn cap_nodes(&mut self, nodes: u64) {
        self.max_nodes = self.max_nodes.min(nodes);
    }

    pub fn max_depth(&self) -> u32 {
        self.max_depth
    }

    /// The nodes that threads have handed in; a [`Meter`] hands in the rest when flushed or dropped.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// The time since the search began, which stays zero without a clock.
    pub fn elapsed(&self) -> Duration {
        self.host.now().zip(self.started).map_or(Duration::ZERO, |(now, started)| now.saturating_sub(started))
    }

    /// Whether time saved now can be used on a later move.
    pub fn is_on_clock(&self) -> bool {
        self.allowance.is_some_and(|allowance| allowance.usual.is_some())
    }

    /// The time taken from the mover's clock; `None` while it ponders.
    fn charged(&self) -> Option<Duration> {
        if !self.ponder {
            return Some(self.elapsed());
        }
        let elapsed = self.signals.has_ponderhit().then(|| self.elapsed())?;
        Some(elapsed.saturating_sub(*self.ponderhit.get_or_init(|| elapsed)))
    }

    /// Whether a search on the clock has used `percent` of the time that an ordinary move gets.
    pub fn has_used(&self, percent: u32) -> bool {
        let usual = self.allowance.and_then(|allowance| allowance.usual);
        usual
            .zip(self.charged())
            .is_some_and(|(usual, charged)| charged >= (usual / 100).saturating_mul(percent))
    }

    /// Whether every thread must stop now.
    pub fn is_spent(&self) -> bool {
        self.halted.load(Ordering::Relaxed)
            || self.signals.is_stopped()
            || self.nodes() >= self.max_nodes
            || self
                .allowance
                .is_some_and(|allowance| self.charged().is_some_and(|charged| charged >= allowance.most))
    }

    /// Stops the other threads, once the main one has its answer.
    pub fn halt(&self) {
        self.halted.store(true, Ordering::Relaxed);
    }

    /// Sleeps for as long as an unbounded search must keep its answer to itself.
    pub fn wait_for_release(&self) {
        let is_held = || self.infinite || self.ponder && !self.signals.has_ponderhit();
        self.signals.wait_until(|| self.signals.is_stopped() || !is_held());
    }

    /// A counter for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, counted: 0, batch: 1, spent: false }
    }
}

/// One thread's count of nodes. It looks at the shared budget only now and then.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    counted: u64,
    batch: u64,
    spent: bool,
}

impl Meter<'_> {
    /// Counts nodes, and says whether the budget is spent.
    #[inline(always)]
    pub fn tick(&mut self, nodes: u64) -> bool {
        self.counted += nodes;
        if self.counted >= self.batch {
            self.flush();
        }
        self.spent
    }

    /// The nodes of all threads, with those not yet handed in by this one.
    pub fn total(&self) -> u64 {
        self.budget.nodes() + self.counted
    }

    /// What the last look at the budget showed.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Hands in the nodes counted, and looks at the budget.
    #[inline(never)]
    pub fn flush(&mut self) {
        const BATCH: u64 = 512;
        let counted = std::mem::take(&mut self.counted);
        let total = self.budget.nodes.fetch_add(counted, Ordering::Relaxed) + counted;
        self.spent = self.spent || self.budget.is_spent();
        self.batch = self.budget.max_nodes.saturating_sub(total).clamp(1, BATCH);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn on_clock(time: Duration, increment: Duration, moves_to_go: Option<u32>) -> Allowance {
        let mut limits = Limits { moves_to_go, ..Limits::default() };
        limits.clocks[1] = Clock { time: Some(time), increment };
        Allowance::new(&limits, Seat::P2, OVERHEAD, 25).unwrap()
    }

    #[test]
    fn a_move_never_gets_more_than_the_clock_holds() {
        for time in [0, 1, 9, 11, 50, 1000, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 5000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let allowance = on_clock(time, increment, moves_to_go);
                    assert!(allowance.most <= time.saturating_sub(OVERHEAD), "{time:?} {increment:?}");
                    assert!(allowance.usual.unwrap() <= allowance.most);
                }
            }
        }
    }

    #[test]
    fn one_second_lasts_a_long_game_at_worst() {
        let (mut time, delay) = (Duration::from_secs(1), Duration::from_micros(300));
        for _ in 0..200 {
            time = time.checked_sub(on_clock(time, Duration::ZERO, None).most + delay).expect("lost on time");
        }
    }

    #[test]
    fn movetime_keeps_a_margin_and_bare_go_takes_a_second() {
        let most =
            |limits: Limits| Allowance::new(&limits, Seat::P1, OVERHEAD, 25).map(|allowance| allowance.most);
        assert_eq!(most(Limits::movetime(Duration::from_millis(100))), Some(Duration::from_millis(95)));
        assert_eq!(most(Limits::default()), Some(Duration::from_millis(990)));
        assert_eq!(most(Limits::nodes(5)), None);
    }
}
