//! The legal moves in text order, without sorting: a set of holes is a number with a bit for each place in that
//! order.

use super::bitboard::holes_in;
use super::{Hole, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::{Move, in_text_order};

/// The order of the holes' names.
struct Order {
    /// By [`Hole::index`], the bit for its place.
    bits: [u128; 256],
    holes: [Hole; 128],
}

static ORIGINS: Order = Order::new(true);
static TARGETS: Order = Order::new(false);

impl Order {
    const fn new(is_followed: bool) -> Self {
        let (mut order, mut index) = (Self { bits: [0; 256], holes: [Hole::NOWHERE; 128] }, 0);
        while index < Hole::ALL.len() {
            let (hole, mut place, mut other) = (Hole::ALL[index], 0, 0);
            while other < Hole::ALL.len() {
                let rank = Hole::ALL[other].point().text_rank(is_followed);
                place += (rank < hole.point().text_rank(is_followed)) as usize;
                other += 1;
            }
            (order.bits[hole.index()], order.holes[place]) = (1 << place, hole);
            index += 1;
        }
        order
    }

    /// The holes of a set, in order. The iterator knows its length, so a list grows once for all of them.
    #[inline(always)]
    fn holes_of(&self, mut set: u128) -> impl Iterator<Item = Hole> {
        (0..set.count_ones()).map(move |_| {
            let place = set.trailing_zeros() as usize;
            set &= set - 1;
            self.holes[place % 128]
        })
    }
}

impl Position {
    pub(super) fn moves_in_text_order(&self, rules: &Rules) -> Vec<Move> {
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| {
                let reach = self.reach(rules, cpu);
                if !reach.has_advancing_step {
                    return in_text_order(self.legal_moves(rules).into_iter().map(Move::from).collect());
                }
                let (mut origins, mut slots) = (0, [0; 256]);
                for (slot, peg) in (0_u8..).zip(self.peg_list(self.turn())) {
                    origins |= ORIGINS.bits[peg.index()];
                    slots[peg.index()] = slot;
                }
                let mut moves = Vec::with_capacity(reach.count as usize);
                for from in ORIGINS.holes_of(origins) {
                    let mut targets = 0;
                    for (direction, steppers) in reach.steps.iter().enumerate() {
                        let to = from.towards(direction).index() * usize::from(steppers.contains(from));
                        targets |= TARGETS.bits[to];
                    }
                    for to in holes_in(from.class(), reach.hops[usize::from(slots[from.index()])]) {
                        targets |= TARGETS.bits[to.index()];
                    }
                    moves.extend(TARGETS.holes_of(targets).map(|to| Move::Play(from.point(), to.point())));
                }
                moves
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkers::movegen::tests::in_random_games;

    #[test]
    fn the_moves_are_in_the_order_of_their_texts() {
        in_random_games(|position, rules, moves| {
            let mut expected: Vec<_> = moves.iter().copied().map(Move::from).collect();
            expected.sort_by_key(Move::to_string);
            assert_eq!(position.moves_in_text_order(rules), expected);
        });
    }
}
