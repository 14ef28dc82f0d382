//! A position as numbers. A cell is a hole's index.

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
        let number = |mv: PegMove| {
            if mv == PegMove::PASS { numbers.pass } else { numbers.of(mv.from.index(), mv.to.index()) }
        };
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| self.position.for_each_move(&self.rules, cpu, |mv| actions.push(number(mv))),
        );
    }

    fn draw(&self, planes: &mut Planes, _: &mut Memo) {
        for seat in self.rules.seats().iter() {
            let pegs = &self.position.peg_list(seat)[..self.position.pegs(seat).len()];
            pegs.iter().for_each(|hole| planes.put(hole.index(), seat, 0, 1.0));
        }
        if let Some(limit) = self.rules.move_limit {
            let played = self.played[planes.viewer.index()].min(limit);
            planes.plane(Mark::Progress).fill(played as f32 / limit as f32);
        }
    }
}
