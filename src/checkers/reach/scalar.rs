//! Steps and hops in plain words.

use super::{PegList, Reach, hop_rotation, portable, step_rotation, stepped_class};
use crate::checkers::course::Course;
use crate::checkers::{Bitboard, Hole};

/// The holes of `class` whose neighbour in `direction` is in `set`, with stray bits at the edges.
#[inline(always)]
pub fn beside(set: &Bitboard, class: usize, direction: usize) -> u64 {
    set.0[stepped_class(class, direction)].rotate_right(step_rotation(class, direction))
}

/// For each direction, the holes of `class` from which a peg can hop that way.
#[inline(always)]
pub fn open_hops(class: usize, occupied: &Bitboard, course: &Course) -> [u64; 6] {
    let mut open = [0; 6];
    for (direction, open) in open.iter_mut().enumerate() {
        let behind = occupied.0[class].rotate_right(hop_rotation(direction));
        *open = course.hops[direction].0[class] & beside(occupied, class, direction) & !behind;
    }
    open
}

/// These holes of one class, and all that chains from them pass through.
#[inline(always)]
fn passable(mut reached: u64, open: &[u64; 6]) -> u64 {
    loop {
        let before = reached;
        for (direction, open) in open.iter().enumerate() {
            reached |= (before & open).rotate_left(hop_rotation(direction));
        }
        if reached == before {
            return reached;
        }
    }
}

/// At least the holes whose filling or emptying could change the steps and short hops of these pegs.
#[inline(always)]
pub fn influence(own: &Bitboard, occupied: &Bitboard, course: &Course) -> Bitboard {
    let (mut reached, mut influence) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for class in 0..4 {
        reached.0[class] = passable(own.0[class], &open_hops(class, occupied, course));
    }
    for direction in 0..6 {
        let mut next = Bitboard::EMPTY;
        for class in 0..4 {
            next.0[class] = beside(&reached, class, direction);
        }
        let hurdles = next & *occupied;
        for class in 0..4 {
            influence.0[class] |= next.0[class] | beside(&hurdles, class, direction);
        }
    }
    influence
}

/// Flood-fills the holes where one peg's chains of short hops can end, as a word of its class.
#[inline]
pub fn landings(from: Hole, occupied: &Bitboard, course: &Course) -> u64 {
    let open = open_hops(from.class(), occupied, course);
    (passable(from.bit(), &open) ^ from.bit()) & course.may_stop.0[from.class()]
}

#[inline]
pub fn reach(pegs: &PegList, own: &Bitboard, occupied: &Bitboard, course: &Course) -> Reach {
    let (mut steps, mut advancing) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
    for class in 0..4 {
        for (direction, steps) in steps.iter_mut().enumerate() {
            steps.0[class] =
                own.0[class] & course.steps[direction].0[class] & !beside(occupied, class, direction);
            advancing.0[class] |= steps.0[class] & course.advances[direction].0[class];
        }
    }
    let hops = portable::hops(pegs, occupied, course);
    let words = bytemuck::cast_slice::<_, u64>(&steps).iter().chain(&hops);
    let count = words.map(|word| u64::from(word.count_ones())).sum();
    Reach { steps, hops, count, has_advancing_step: !advancing.is_empty() }
}
