//! The flood fill for long jumps, in portable SIMD, with one peg in each lane.

use arrayvec::ArrayVec;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::scalar::beside;
use super::{PegList, SLOTS, hop_rotation};
use crate::checkers::bitboard::holes_where;
use crate::checkers::course::Course;
use crate::checkers::{Bitboard, Hole};
use crate::game::cpu::Cpu;

/// Along each of the three lines, the direction in which a hole's bit rises.
const AXES: [usize; 3] = [0, 2, 5];
/// The furthest that a peg can be from the one that it jumps: half of the longest line.
const LONGEST: usize = 6;

/// For each axis, the holes that have two more beyond them.
const HAS_ROOM: [Bitboard; 3] = {
    let (mut sets, mut axis) = ([Bitboard::EMPTY; 3], 0);
    while axis < 3 {
        sets[axis] = holes_where!(|hole| {
            let next = hole.towards(AXES[axis]);
            next.index() != Hole::NOWHERE.index() && next.towards(AXES[axis]).index() != Hole::NOWHERE.index()
        });
        axis += 1;
    }
    sets
};

/// As many pegs as fill a vector.
struct Group<S: Simd> {
    reached: S::u64s,
    locked: S::u64s,
    /// By axis and by the gap before the peg that is jumped, the lower ends of the open jumps. Each goes both ways.
    jumps: [[S::u64s; LONGEST]; 3],
}

/// As [`Reach::hops`](super::Reach::hops), with long jumps.
#[inline(never)]
pub fn long_hops(pegs: &PegList, occupied: &Bitboard, course: &Course, cpu: Cpu) -> [u64; SLOTS] {
    dispatch!(cpu.simd(), simd => kernel(simd, pegs, occupied, course))
}

#[inline(always)]
fn kernel<S: Simd>(simd: S, pegs: &PegList, occupied: &Bitboard, course: &Course) -> [u64; SLOTS] {
    let mut hurdles = [Bitboard::EMPTY; 3];
    for axis in 0..3 {
        for class in 0..4 {
            hurdles[axis].0[class] = beside(occupied, class, AXES[axis]);
        }
    }
    let (lanes, mut groups) = (S::u64s::LEN, ArrayVec::<Group<S>, { SLOTS / 2 }>::new());
    for pegs in pegs.chunks_exact(lanes).take_while(|pegs| pegs[0] != Hole::NOWHERE) {
        let from = S::u64s::from_fn(
            simd,
            #[inline(always)]
            |lane| pegs[lane].bit(),
        );
        // The peg is lifted, so it is no longer in its own way.
        let others = by_class(simd, pegs, occupied) & !from;
        let jumps = [
            open_jumps::<S, 0>(by_class(simd, pegs, &HAS_ROOM[0]), by_class(simd, pegs, &hurdles[0]), others),
            open_jumps::<S, 1>(by_class(simd, pegs, &HAS_ROOM[1]), by_class(simd, pegs, &hurdles[1]), others),
            open_jumps::<S, 2>(by_class(simd, pegs, &HAS_ROOM[2]), by_class(simd, pegs, &hurdles[2]), others),
        ];
        groups.push(Group { reached: from, locked: by_class(simd, pegs, &course.locked), jumps });
    }
    flood::<S, false>(simd, &mut groups);
    if !course.locked.is_empty() {
        flood::<S, true>(simd, &mut groups);
    }
    let mut hops = [0; SLOTS];
    for (group, hops) in groups.iter().zip(hops.chunks_exact_mut(lanes)) {
        group.reached.store_slice(hops);
    }
    for (hops, peg) in hops.iter_mut().zip(pegs) {
        *hops &= !peg.bit() & course.may_stop.0[peg.class()];
    }
    hops
}

/// For each peg, the set's word for its class.
#[inline(always)]
fn by_class<S: Simd>(simd: S, pegs: &[Hole], set: &Bitboard) -> S::u64s {
    S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| set.0[pegs[lane].class()],
    )
}

/// The holes of a line are by turns of the peg's class, where `others` stand, and of another, where `hurdles` do.
/// A hurdle has the bit of the hole before it.
#[inline(always)]
fn open_jumps<S: Simd, const AXIS: usize>(
    has_room: S::u64s,
    hurdles: S::u64s,
    others: S::u64s,
) -> [S::u64s; LONGEST] {
    let stride = const { hop_rotation(AXES[AXIS]) };
    let (gaps, empty) = (has_room & !hurdles, !others);
    // Where two holes in a row are empty: those after this one, or this one and the next.
    let (clear_after, clear_from) = (gaps & (empty >> stride), gaps & empty);
    let mut jumps = [has_room & hurdles; LONGEST];
    jumps[1] = gaps & ((others & gaps) >> stride);
    // Each longer jump is a shorter one with two more empty holes at either end.
    for gap in 2..LONGEST {
        jumps[gap] = clear_after & (jumps[gap - 2] >> stride) & (clear_from >> (stride * gap as u32));
    }
    for (gap, open) in jumps.iter_mut().enumerate() {
        *open &= empty & (empty >> (stride * (gap as u32 + 1)));
    }
    jumps
}

/// Adds all that chains reach from outside the locked holes, or else within them. The groups take turns, so that
/// none waits for its own last result.
#[inline(always)]
fn flood<S: Simd, const IS_LOCKED: bool>(simd: S, groups: &mut [Group<S>]) {
    let zero = S::u64s::splat(simd, 0);
    loop {
        let mut grown = zero;
        for group in &mut *groups {
            grown |= group.jump::<0, IS_LOCKED>(simd);
        }
        for group in &mut *groups {
            grown |= group.jump::<1, IS_LOCKED>(simd);
        }
        for group in &mut *groups {
            grown |= group.jump::<2, IS_LOCKED>(simd);
        }
        if grown.simd_eq(zero).all_true() {
            return;
        }
    }
}

impl<S: Simd> Group<S> {
    /// Makes every jump along one axis, and gives the holes that are new.
    #[inline(always)]
    fn jump<const AXIS: usize, const IS_LOCKED: bool>(&mut self, simd: S) -> S::u64s {
        let mut landings = S::u64s::splat(simd, 0);
        let from = if IS_LOCKED { self.reached } else { self.reached & !self.locked };
        for gap in 0..LONGEST {
            let (open, by) = (self.jumps[AXIS][gap], const { hop_rotation(AXES[AXIS]) } * (gap as u32 + 1));
            landings |= (from & open) << by | (from >> by) & open;
        }
        let fresh = (if IS_LOCKED { landings & self.locked } else { landings }) & !self.reached;
        self.reached |= fresh;
        fresh
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::{IndexedRandom, SliceRandom};

    use super::*;
    use crate::checkers::hops::Hopper;
    use crate::checkers::{PegMove, Position, Rules};
    use crate::game::Seed;
    use crate::variants::{Config, Variant};

    #[test]
    fn every_level_agrees_with_jumps_taken_one_by_one() {
        let mut rng = Seed::from(1).rng(0);
        for round in 0..48 {
            let mut config = Config::new([Variant::Cc1, Variant::Cc2, Variant::Cc6][round % 3]);
            let others = [("GoalLock", "true"), ("Triangles", "open")];
            for (name, value) in others.sample(&mut rng, round / 3 % 3).chain(&[("LongJumps", "true")]) {
                config.set_rule(name, value).unwrap();
            }
            if round % 6 < 2 {
                config.set_rule("Pegs", "15").unwrap();
            }
            let rules = Rules::new(config.variant().seats(), config.house_rules()).unwrap();
            let (mut position, mut holes) = (Position::start(&rules), Hole::ALL);
            for _ in 0..100 {
                let (seat, occupied) = (position.turn(), *position.occupied());
                let pegs = *position.peg_list(seat);
                let one_by_one = |peg| Hopper::new(&position, &rules, peg).landings();
                let expected = pegs.map(|peg| if peg == Hole::NOWHERE { 0 } else { one_by_one(peg) });
                for cpu in Cpu::all() {
                    assert_eq!(long_hops(&pegs, &occupied, rules.course(seat), cpu), expected, "{cpu:?}");
                }
                // Any peg goes to any hole, so that the longest lines come to be used.
                holes.shuffle(&mut rng);
                let from = *pegs[..rules.pegs].choose(&mut rng).unwrap();
                let to = holes.into_iter().find(|&hole| !occupied.contains(hole)).unwrap();
                position.make(PegMove { from, to }, &rules);
            }
        }
    }
}
