//! Counts the leaves of the move tree, to check and time move generators.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cpu::Cpu;

/// A position that can be walked with the generator and make-move that search uses.
///
/// Mark the methods that take a [`Cpu`] `#[inline(always)]`, so that they are compiled for each instruction set.
pub trait Perft {
    /// The number of legal moves; 0 once the game is won.
    fn count_moves(&self, cpu: Cpu) -> u64;

    /// Calls `visit` on the position after each legal move, and leaves `self` as it was.
    fn for_each_child(&mut self, visit: impl FnMut(&mut Self));

    /// The sum of `count_moves` over the children. Most of them need not be made in full for that.
    fn count_grandchildren(&mut self, cpu: Cpu) -> u64;
}

/// Ends a count that has been told to stop, unless it is so small that it may as well finish.
///
/// So a script that has `go perft 4` before some `go infinite` and its `stop` always gets the count.
pub struct Brake<'a> {
    stop: &'a AtomicBool,
    subtrees: Cell<u32>,
    applied: Cell<bool>,
}

impl<'a> Brake<'a> {
    /// Subtrees of three plies or more, some milliseconds' worth.
    const GRACE: u32 = 256;

    pub fn new(stop: &'a AtomicBool) -> Self {
        Self { stop, subtrees: Cell::new(0), applied: Cell::new(false) }
    }

    /// Whether a subtree was left out, which makes the counts void.
    pub fn was_applied(&self) -> bool {
        self.applied.get()
    }

    fn skips_subtree(&self) -> bool {
        self.subtrees.set(self.subtrees.get().saturating_add(1));
        self.applied.set(self.subtrees.get() > Self::GRACE && self.stop.load(Ordering::Relaxed));
        self.was_applied()
    }
}

/// [`Perft::count_moves`], for callers outside [`Cpu::accelerate`].
#[inline(never)]
pub fn count_moves(position: &impl Perft, cpu: Cpu) -> u64 {
    cpu.accelerate(
        #[inline(always)]
        |cpu| position.count_moves(cpu),
    )
}

/// The number of positions `depth` moves ahead, unless `brake` is applied.
pub fn perft<P: Perft>(position: &mut P, depth: u32, cpu: Cpu, brake: &Brake) -> u64 {
    let mut leaves = 0;
    match depth {
        0 => leaves = 1,
        1 => leaves = count_moves(position, cpu),
        // Nearly all the time goes here, so the plies above are not compiled for each instruction set.
        2 => cpu.accelerate(
            #[inline(always)]
            |cpu| leaves = position.count_grandchildren(cpu),
        ),
        _ if brake.skips_subtree() => {}
        _ => position.for_each_child(|child| leaves += perft(child, depth - 1, cpu, brake)),
    }
    leaves
}
