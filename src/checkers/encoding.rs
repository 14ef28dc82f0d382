//! A position as numbers. A cell is a hole's index.

use super::reach::Reach;
use super::{GameState, Hole, PegMove};
use crate::game::cpu::Cpu;
use crate::game::encoding::{Encode, Mark, Memo, Numbers, Planes};
use crate::game::{Point, Seat};

impl Encode for GameState {
    fn cell(&self, point: Point) -> usize {
        Hole::from_point(point).unwrap_or(Hole::NOWHERE).index()
    }

    /// A step, a chain of hops, or a swap with a peg in the goal.
    fn may_connect(&self, from: Point, to: Point) -> bool {
        let goal = self.rules.course(Seat::P1).goal;
        Hole::from_point(from).zip(Hole::from_point(to)).is_some_and(|(from, to)| {
            let is_swap = goal.contains(to) && !goal.contains(from);
            from != to && (from.distance(to) == 1 || from.class() == to.class() || is_swap)
        })
    }

    fn list_actions(&self, numbers: Numbers, actions: &mut Vec<u16>) {
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| match self.position.reach(&self.rules, cpu) {
                reach if reach.has_advancing_step => self.list_ordinary_actions(&reach, numbers, actions),
                _ => self.list_any_actions(numbers, actions),
            },
        );
    }

    fn draw(&self, planes: &mut Planes, _: &mut Memo) {
        for seat in self.rules.seats().iter() {
            self.pegs_of(seat).for_each(|hole| planes.put(hole.index(), seat, 0, 1.0));
        }
        if let Some(limit) = self.rules.move_limit {
            let played = self.played[planes.viewer.index()].min(limit);
            planes.plane(Mark::Progress).fill(played as f32 / limit as f32);
        }
    }
}

impl GameState {
    #[inline(always)]
    fn pegs_of(&self, seat: Seat) -> impl Iterator<Item = Hole> {
        self.position.peg_list(seat).iter().copied().take_while(|&hole| hole != Hole::NOWHERE)
    }

    /// Mispredicted branches would be most of the cost. So each candidate is written, and kept by moving on.
    #[inline(always)]
    fn list_ordinary_actions(&self, reach: &Reach, numbers: Numbers, actions: &mut Vec<u16>) {
        const HOPS_AT_ONCE: usize = 4;
        let mut end = actions.len();
        actions.resize(end + reach.count as usize + 1, 0);
        let list = &mut actions[..];
        let mut offer = |from: Hole, to: Hole, is_legal: bool| {
            list[end] = numbers.of(from.index(), to.index());
            end += usize::from(is_legal);
        };
        for (from, mut hops) in self.pegs_of(self.position.turn()).zip(reach.hops) {
            for (direction, steps) in reach.steps.iter().enumerate() {
                offer(from, from.towards(direction), steps.contains(from));
            }
            loop {
                for _ in 0..HOPS_AT_ONCE {
                    offer(from, Hole::in_class(from.class(), hops.trailing_zeros()), hops != 0);
                    hops &= hops.wrapping_sub(1);
                }
                if hops == 0 {
                    break;
                }
            }
        }
        actions.truncate(end);
    }

    /// With swaps and passes too.
    #[cold]
    fn list_any_actions(&self, numbers: Numbers, actions: &mut Vec<u16>) {
        actions.extend(self.position.legal_moves(&self.rules).into_iter().map(|mv| match mv {
            PegMove::PASS => numbers.pass,
            PegMove { from, to } => numbers.of(from.index(), to.index()),
        }));
    }
}
