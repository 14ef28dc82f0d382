//! The moves that lead towards the goal, listed with few branches, for searches that can do without the rest.

use super::reach::Reach;
use super::{Bitboard, Hole, PegMove, Position, Rules};
use crate::game::cpu::Cpu;

/// More than fifteen pegs can have.
const MOST_MOVES: usize = 1024;
/// So many of a peg's chains are listed without a branch, which is nearly always enough.
const USUAL_CHAINS: u32 = 2;

/// Which moves to list, by their distance from the goal's tip. A seat with no step forward gets them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Forward,
    NotBack,
    Any,
}

/// Where a peg on one hole may go under one [`Heading`].
#[derive(Clone, Copy)]
struct Ways {
    /// Each step's direction and end, padded with [`Hole::NOWHERE`].
    steps: [(u8, Hole); 4],
    /// A word of the hole's class.
    landings: u64,
}

impl Ways {
    const NONE: Self = Self { steps: [(0, Hole::NOWHERE); 4], landings: 0 };

    fn new(from: Hole, ends: Bitboard) -> Self {
        let mut ways = Self { landings: ends.0[from.class()], ..Self::NONE };
        let steps = (0..6).map(|direction| (direction, from.towards(direction.into())));
        ways.steps
            .iter_mut()
            .zip(steps.filter(|&(_, to)| ends.contains(to)))
            .for_each(|(slot, it)| *slot = it);
        ways
    }
}

#[derive(Clone)]
pub struct ForwardMoves {
    /// By seat and hole, for `Forward` and for `NotBack`.
    ways: Vec<[[Ways; 2]; 256]>,
    list: Box<[PegMove; MOST_MOVES]>,
}

impl ForwardMoves {
    pub fn new(rules: &Rules) -> Self {
        let ways_to = |tip: Hole| {
            let mut nearer_than = [Bitboard::EMPTY; 18];
            for hole in Hole::ALL {
                nearer_than[hole.distance(tip) as usize + 1..]
                    .iter_mut()
                    .for_each(|it| *it ^= Bitboard::only(hole));
            }
            let mut ways = [[Ways::NONE; 2]; 256];
            for hole in Hole::ALL {
                let distance = hole.distance(tip) as usize;
                ways[hole.index()] = [distance, distance + 1].map(|it| Ways::new(hole, nearer_than[it]));
            }
            ways
        };
        Self {
            ways: rules.seats().iter().map(|seat| ways_to(rules.course(seat).tip)).collect(),
            list: Box::new([PegMove::PASS; MOST_MOVES]),
        }
    }

    /// At least one legal move of the seat to move. Call it only inside [`Cpu::accelerate`].
    #[inline(always)]
    pub fn list(&mut self, position: &Position, rules: &Rules, heading: Heading, cpu: Cpu) -> &[PegMove] {
        let reach = position.reach(rules, cpu);
        let count = match heading {
            Heading::Forward if reach.has_advancing_step => self.write::<0, 2>(position, rules, &reach),
            Heading::NotBack if reach.has_advancing_step => self.write::<1, 4>(position, rules, &reach),
            _ => self.write_all(position, rules, &reach),
        };
        &self.list[..count]
    }

    /// Each move is written whether it is legal or not, and only a legal one is counted.
    #[inline(always)]
    fn write<const HEADING: usize, const STEPS: usize>(
        &mut self,
        position: &Position,
        rules: &Rules,
        reach: &Reach,
    ) -> usize {
        let (ways, mut count) = (&self.ways[position.turn().index()], 0);
        for (&from, hops) in position.peg_list(position.turn()).iter().zip(reach.hops).take(rules.pegs) {
            let Ways { steps, landings } = &ways[from.index()][HEADING];
            for &(direction, to) in &steps[..STEPS] {
                self.list[count % MOST_MOVES] = PegMove { from, to };
                count +=
                    usize::from(reach.steps[usize::from(direction)].contains(from) & (to != Hole::NOWHERE));
            }
            let mut left = hops & landings;
            loop {
                for _ in 0..USUAL_CHAINS {
                    let to = Hole::in_class(from.class(), left.trailing_zeros() % 64);
                    self.list[count % MOST_MOVES] = PegMove { from, to };
                    count += usize::from(left != 0);
                    left &= left.wrapping_sub(1);
                }
                if left == 0 {
                    break;
                }
            }
        }
        count
    }

    #[inline(never)]
    fn write_all(&mut self, position: &Position, rules: &Rules, reach: &Reach) -> usize {
        let mut count = 0;
        position.for_each_move_in(reach, rules, |mv| {
            self.list[count] = mv;
            count += 1;
        });
        count
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use super::*;
    use crate::checkers::movegen::tests::in_random_games;

    #[test]
    fn each_heading_lists_just_its_share_of_the_legal_moves() {
        in_random_games(|position, rules, moves| {
            let (mut forward, tip) = (ForwardMoves::new(rules), rules.course(position.turn()).tip);
            let way = |mv: &PegMove| mv.to.distance(tip).cmp(&mv.from.distance(tip));
            let steps_on = |mv: &PegMove| {
                way(mv).is_lt() && mv.from.distance(mv.to) == 1 && position.owner(mv.to).is_none()
            };
            let is_free = moves.iter().any(steps_on);
            for (heading, most) in [
                (Heading::Forward, Ordering::Less),
                (Heading::NotBack, Ordering::Equal),
                (Heading::Any, Ordering::Greater),
            ] {
                let mut expected: Vec<_> =
                    moves.iter().copied().filter(|mv| !is_free || way(mv) <= most).collect();
                let mut listed =
                    Cpu::chosen().accelerate(|cpu| forward.list(position, rules, heading, cpu).to_vec());
                expected.sort_by_key(|mv| (mv.from, mv.to));
                listed.sort_by_key(|mv| (mv.from, mv.to));
                assert_eq!(listed, expected, "{heading:?}");
            }
        });
    }
}
