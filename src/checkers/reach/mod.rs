//! Where every peg of a seat can go: a bitboard flood fill, with a kernel for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod long;
mod portable;
mod scalar;

use super::course::Course;
use super::hole::{DIRECTIONS, ROW_STRIDE};
use super::{Bitboard, Hole};
use crate::game::cpu::Cpu;
use crate::game::cpu::Level;

pub use long::long_hops;
pub use scalar::{influence, landings};

/// Room for a seat's pegs: 15 at most, rounded up to whole vectors.
pub const SLOTS: usize = 16;

/// Rounds of hops that run unconditionally.
/// They nearly always reach every hole, and cost less than a mispredicted branch.
const SURE_ROUNDS: u32 = 3;

/// A seat's pegs as a list, padded with [`Hole::NOWHERE`].
pub type PegList = [Hole; SLOTS];

/// The steps and the chains of short hops that a seat has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    /// By direction, the pegs that can step that way.
    pub steps: [Bitboard; 6],
    /// For each slot in the list of pegs, where that peg's chains can end, as a word of its class.
    pub hops: [u64; SLOTS],
    /// The number of moves. Kernels count them in registers, which costs nothing if the count is unused.
    pub count: u64,
    /// Whether a step ends nearer the far tip, which rules out swaps in nearly every position.
    pub has_advancing_step: bool,
}

impl Reach {
    #[inline(always)]
    pub fn of(pegs: &PegList, own: &Bitboard, occupied: &Bitboard, course: &Course, cpu: Cpu) -> Self {
        match cpu.level() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Cpu` holds only a level that this machine runs.
            Level::Avx512 => unsafe { avx512::reach(pegs, own, occupied, course) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Level::Avx2 => unsafe { avx2::reach(pegs, own, occupied, course) },
            _ => scalar::reach(pegs, own, occupied, course),
        }
    }

    /// Only [`Reach::hops`].
    #[inline(always)]
    pub fn hops_of(pegs: &PegList, occupied: &Bitboard, course: &Course, cpu: Cpu) -> [u64; SLOTS] {
        match cpu.level() {
            Level::Scalar => portable::hops(pegs, occupied, course),
            _ => Self::of(pegs, &Bitboard::EMPTY, occupied, course, cpu).hops,
        }
    }

    /// A copy with the hops replaced and the count of moves adjusted.
    pub fn with_hops(self, hops: [u64; SLOTS]) -> Self {
        let count = |hops: [u64; SLOTS]| hops.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        Self { hops, count: self.count - count(self.hops) + count(hops), ..self }
    }
}

/// The class that a step leads to.
const fn stepped_class(class: usize, direction: usize) -> usize {
    let (dx, dy) = DIRECTIONS[direction];
    class ^ (dx & 1 | (dy & 1) << 1) as usize
}

/// How far a step moves a hole's bit, as a rotation to the left.
const fn step_rotation(class: usize, direction: usize) -> u32 {
    let (dx, dy) = DIRECTIONS[direction];
    let (x, y) = (class as i32 & 1, class as i32 >> 1);
    (((x + dx) >> 1) + ROW_STRIDE * ((y + dy) >> 1)) as u32 % 64
}

/// How far a hop moves a hole's bit, as a rotation to the left.
const fn hop_rotation(direction: usize) -> u32 {
    let (dx, dy) = DIRECTIONS[direction];
    (dx + ROW_STRIDE * dy) as u32 % 64
}

/// The holes from which going `length` holes (1 or 2) in `direction` ends on one of `targets`.
pub fn can_go(direction: usize, length: usize, targets: Bitboard) -> Bitboard {
    // A rotation alone would also wrap from the end of one row to the start of the next.
    static HAS_NEIGHBOUR: [Bitboard; 6] = {
        let (mut sets, mut direction) = ([Bitboard::EMPTY; 6], 0);
        while direction < 6 {
            sets[direction] = super::bitboard::holes_where!(
                |hole| hole.towards(direction).index() != Hole::NOWHERE.index()
            );
            direction += 1;
        }
        sets
    };
    (0..length).fold(targets, |targets, _| {
        HAS_NEIGHBOUR[direction]
            & Bitboard(std::array::from_fn(|class| scalar::beside(&targets, class, direction)))
    })
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::checkers::Rules;
    use crate::game::{HouseRules, Seat, Seed};

    #[test]
    fn every_kernel_agrees_with_the_scalar_one() {
        let rules = Rules::new(6, &HouseRules::default()).unwrap();
        let (mut rng, mut holes) = (Seed::from(1).rng(0), Hole::ALL);
        for round in 0..3000 {
            holes.shuffle(&mut rng);
            let (count, course) = (1 + round % 15, rules.course(Seat::at(round % 6)));
            let pegs: PegList =
                std::array::from_fn(|slot| if slot < count { holes[slot] } else { Hole::NOWHERE });
            let own = holes[..count].iter().copied().collect();
            let occupied = holes[..count + round % 53].iter().copied().collect();
            let expected = scalar::reach(&pegs, &own, &occupied, course);
            let one_by_one = |peg| if peg == Hole::NOWHERE { 0 } else { landings(peg, &occupied, course) };
            assert_eq!(expected.hops, pegs.map(one_by_one));
            for cpu in Cpu::all() {
                assert_eq!(Reach::of(&pegs, &own, &occupied, course, cpu), expected, "{cpu:?}");
            }
        }
    }
}
