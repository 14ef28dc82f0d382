//! The flood fill for SSE2, NEON and WebAssembly's simd128: two pegs in each vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2};

use super::scalar::open_hops;
use super::{PegList, SLOTS, SURE_ROUNDS, hop_rotation};
use crate::checkers::course::Course;
use crate::checkers::{Bitboard, Hole};

/// An army has ten pegs unless a house rule gives it more.
const USUAL_PAIRS: usize = 5;

/// As [`Reach::hops`](super::Reach::hops).
#[inline(never)]
pub fn hops(pegs: &PegList, occupied: &Bitboard, course: &Course) -> [u64; SLOTS] {
    dispatch!(Level::baseline(), simd => kernel(simd, pegs, occupied, course))
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, pegs: &PegList, occupied: &Bitboard, course: &Course) -> [u64; SLOTS] {
    let open = [
        open_hops(0, occupied, course),
        open_hops(1, occupied, course),
        open_hops(2, occupied, course),
        open_hops(3, occupied, course),
    ];
    let (mut hops, pairs) = ([0; SLOTS], pegs.as_chunks().0);
    let (first, rest) = hops.as_chunks_mut().0.split_at_mut(USUAL_PAIRS);
    flood::<S, USUAL_PAIRS>(simd, pairs, &open, course, first);
    if pegs[2 * USUAL_PAIRS] != Hole::NOWHERE {
        flood::<S, { SLOTS / 2 - USUAL_PAIRS }>(simd, &pairs[USUAL_PAIRS..], &open, course, rest);
    }
    hops
}

/// Flood-fills from the first `N` pairs together, so that none waits for its own last round.
#[inline(always)]
fn flood<S: Simd, const N: usize>(
    simd: S,
    pairs: &[[Hole; 2]],
    open: &[[u64; 6]; 4],
    course: &Course,
    hops: &mut [[u64; 2]],
) {
    let zero = u64x2::splat(simd, 0);
    let (mut from, mut starts) = ([zero; N], [[zero; 6]; N]);
    for pair in 0..N {
        let [one, other] = pairs[pair];
        from[pair] = u64x2::from_slice(simd, &[one.bit(), other.bit()]);
        for direction in [0, 2, 4] {
            let first = u64x2::from_slice(simd, &open[one.class()][direction..][..2]);
            let second = u64x2::from_slice(simd, &open[other.class()][direction..][..2]);
            (starts[pair][direction], starts[pair][direction + 1]) =
                (first.zip_low(second), first.zip_high(second));
        }
    }
    let (mut reached, mut rounds) = (from, 0);
    loop {
        let mut grown = zero;
        for (reached, starts) in reached.iter_mut().zip(&starts) {
            let before = *reached;
            *reached = round(before, starts);
            grown |= before ^ *reached;
        }
        rounds += 1;
        if rounds >= SURE_ROUNDS && grown.simd_eq(zero).all_true() {
            break;
        }
    }
    for pair in 0..N {
        let [one, other] = pairs[pair];
        let may_stop = [course.may_stop.0[one.class()], course.may_stop.0[other.class()]];
        hops[pair] = ((reached[pair] ^ from[pair]) & u64x2::from_slice(simd, &may_stop)).into();
    }
}

/// Hops along each of the three lines in turn. Opposite hops never follow each other.
#[inline(always)]
fn round<S: Simd>(mut reached: u64x2<S>, starts: &[u64x2<S>; 6]) -> u64x2<S> {
    reached |= hop::<S, 0>(reached, starts) | hop::<S, 1>(reached, starts);
    reached |= hop::<S, 2>(reached, starts) | hop::<S, 3>(reached, starts);
    reached | hop::<S, 4>(reached, starts) | hop::<S, 5>(reached, starts)
}

/// No hole's bit wraps round, so one shift does for the rotation.
#[inline(always)]
fn hop<S: Simd, const DIRECTION: usize>(reached: u64x2<S>, starts: &[u64x2<S>; 6]) -> u64x2<S> {
    let (leaving, by) = (reached & starts[DIRECTION], const { hop_rotation(DIRECTION) });
    if by < 32 { leaving << by } else { leaving >> (64 - by) }
}
