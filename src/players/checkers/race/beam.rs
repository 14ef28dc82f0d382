//! Beam search: after each move, only the armies with the best estimates are kept.

use std::ops::ControlFlow;

use super::RaceModel;
use crate::checkers::{Bitboard, PegMove};
use crate::players::checkers::tree::encode;
use crate::search::value::Value;

/// About the memory for each unit of width, over a whole route across the board.
pub const BYTES_PER_WIDTH: usize = 256;
/// No army needs this many moves, so the search gives up there.
const MAX_ROUTE: usize = 120;

/// The army in the previous level that this one came from, and the move between them.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct BackPointer {
    parent: u32,
    mv: PegMove,
}

/// The best children seen so far.
struct Shortlist {
    children: Vec<(Value, BackPointer)>,
    width: usize,
    /// A child's estimate must be below this for it to stay in the beam.
    threshold: Value,
}

impl Shortlist {
    fn trim(&mut self) {
        if self.children.len() > self.width {
            self.threshold = self.children.select_nth_unstable_by_key(self.width, rank).1.0;
            self.children.truncate(self.width);
        }
    }
}

/// The best armies after some number of moves, and how each came about.
pub struct Beam {
    /// The best first.
    pub armies: Vec<Bitboard>,
    levels: Vec<Vec<BackPointer>>,
    /// Always-replace hashing: a lost entry costs only a duplicate in the beam.
    seen: Vec<u32>,
    shortlist: Shortlist,
    moves: Vec<PegMove>,
    estimates: Vec<Value>,
}

impl Beam {
    /// Its routes begin with one of `firsts`.
    pub fn new(start: Bitboard, firsts: &[PegMove], width: usize) -> Self {
        Self {
            armies: vec![start],
            levels: Vec::new(),
            seen: vec![0; (width * 8).next_power_of_two().max(1024)],
            shortlist: Shortlist {
                children: Vec::with_capacity(2 * width + 1),
                width,
                threshold: Value::MAX,
            },
            moves: firsts.to_vec(),
            estimates: Vec::new(),
        }
    }

    /// The moves that the armies have made.
    pub fn length(&self) -> usize {
        self.levels.len()
    }

    /// Makes one more move. It breaks with a route if that brings an army home, and with none if `spend`, which
    /// is told the nodes searched, returns true.
    pub fn advance(
        &mut self,
        model: &mut RaceModel,
        shorter_than: usize,
        spend: &mut dyn FnMut(u64) -> bool,
    ) -> ControlFlow<Option<Vec<PegMove>>> {
        let length = self.length() + 1;
        let Self { shortlist, moves, estimates, .. } = self;
        shortlist.threshold = Value::MAX;
        for (parent, &army) in (0..).zip(&self.armies) {
            if length > 1 {
                model.list_onward_moves(army, moves);
            }
            if spend(moves.len() as u64) {
                return ControlFlow::Break(None);
            }
            let pegs_outside = model.pegs_outside(army);
            if pegs_outside == 1
                && let Some(&mv) = moves.iter().find(|mv| model.pegs_outside(mv.applied_to(army)) == 0)
            {
                return ControlFlow::Break(Some([self.route_to(length - 1, parent), vec![mv]].concat()));
            }
            if length + pegs_outside > shorter_than {
                continue;
            }
            model.estimate(army, moves, estimates);
            let keys = model.keys(army);
            for (&mv, &estimate) in moves.iter().zip(&*estimates) {
                if estimate < shortlist.threshold
                    && is_new(&mut self.seen, model.keys_after(keys, mv).canonical(), length)
                {
                    shortlist.children.push((estimate, BackPointer { parent, mv }));
                    if shortlist.children.len() > 2 * shortlist.width {
                        shortlist.trim();
                    }
                }
            }
        }
        shortlist.trim();
        // The best parents go first, so that the threshold falls early.
        shortlist.children.sort_unstable_by_key(rank);
        let pointers: Vec<BackPointer> = shortlist.children.drain(..).map(|(_, pointer)| pointer).collect();
        self.armies = pointers.iter().map(|it| it.mv.applied_to(self.armies[it.parent as usize])).collect();
        self.levels.push(pointers);
        ControlFlow::Continue(())
    }

    /// The route to the army that had this place in the beam after `length` moves.
    pub fn route_to(&self, length: usize, mut place: u32) -> Vec<PegMove> {
        let mut route = Vec::new();
        for level in self.levels[..length].iter().rev() {
            let BackPointer { parent, mv } = level[place as usize];
            route.push(mv);
            place = parent;
        }
        route.reverse();
        route
    }
}

/// A route home of fewer than `shorter_than` moves that begins with one of `firsts`, if a beam this wide
/// finds one.
///
/// `spend` is told the nodes searched, and ends the search by returning true.
pub fn beam_search(
    model: &mut RaceModel,
    start: Bitboard,
    firsts: &[PegMove],
    (width, shorter_than): (usize, usize),
    mut spend: impl FnMut(u64) -> bool,
) -> Option<Vec<PegMove>> {
    let mut beam = Beam::new(start, firsts, width);
    (1..shorter_than.min(MAX_ROUTE))
        .find_map(|_| beam.advance(model, shorter_than, &mut spend).break_value())?
}

/// A total order, so that every machine keeps the same children.
#[inline(always)]
fn rank(&(estimate, BackPointer { parent, mv }): &(Value, BackPointer)) -> (Value, u64) {
    (estimate, u64::from(parent) << 16 | u64::from(encode(mv)))
}

/// Whether the key is new at this length. A key from an earlier length may have been trimmed, so it may
/// return.
#[inline(always)]
fn is_new(seen: &mut [u32], key: u64, length: usize) -> bool {
    let (place, mark) = (key as usize & (seen.len() - 1), (key >> 32) as u32 ^ length as u32);
    std::mem::replace(&mut seen[place], mark) != mark
}
