//! The legal moves of the seat to move.

use super::bitboard::holes_in;
use super::hops::Hopper;
use super::reach::{self, Reach};
use super::rules::Blocking;
use super::{Bitboard, Hole, PegMove, Position, Rules};
use crate::game::Seat;
use crate::game::cpu::Cpu;

/// Each peg of `given` may change places with each of `taken`.
#[derive(Clone, Copy, Default)]
pub struct Swaps {
    pub given: Bitboard,
    pub taken: Bitboard,
}

impl Position {
    #[inline(always)]
    pub(super) fn reach(&self, rules: &Rules, cpu: Cpu) -> Reach {
        let seat = self.turn();
        let reach = Reach::of(self.peg_list(seat), self.pegs(seat), self.occupied(), rules.course(seat), cpu);
        if rules.long_jumps { reach.with_hops(self.long_hops(seat, rules, cpu)) } else { reach }
    }

    /// For callers outside [`Cpu::accelerate`], where an inlined vector kernel would be large and slow.
    #[inline(never)]
    fn dispatched_reach(&self, rules: &Rules) -> Reach {
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| self.reach(rules, cpu),
        )
    }

    #[inline(always)]
    fn long_hops(&self, seat: Seat, rules: &Rules, cpu: Cpu) -> [u64; reach::SLOTS] {
        reach::long_hops(self.peg_list(seat), self.occupied(), rules.course(seat), cpu)
    }

    /// Where the chains of the mover's peg on `from` can end, as a word of its class.
    #[inline]
    pub(super) fn landings(&self, from: Hole, rules: &Rules) -> u64 {
        if rules.long_jumps {
            Hopper::new(self, rules, from).landings()
        } else {
            reach::landings(from, self.occupied(), rules.course(self.turn()))
        }
    }

    /// Each of the seat's pegs with where its chains can end, as a word of its class.
    ///
    /// Call it only inside [`Cpu::accelerate`].
    #[inline(always)]
    pub fn hops(&self, seat: Seat, rules: &Rules, cpu: Cpu) -> (&[Hole], [u64; reach::SLOTS]) {
        let pegs = self.peg_list(seat);
        let hops = if rules.long_jumps {
            self.long_hops(seat, rules, cpu)
        } else {
            Reach::hops_of(pegs, self.occupied(), rules.course(seat), cpu)
        };
        (&pegs[..rules.pegs], hops)
    }

    /// A step or chain that ends nearer the far tip of the goal, if there is one.
    pub(super) fn advancing_move(&self, rules: &Rules) -> Option<PegMove> {
        let (tip, mut found) = (rules.course(self.turn()).tip, None);
        self.for_each_ordinary_move(&self.dispatched_reach(rules), |mv| {
            if mv.to.distance(tip) < mv.from.distance(tip) {
                found.get_or_insert(mv);
            }
        });
        found
    }

    /// The pegs that the mover would swap, if it had no advancing move.
    pub(super) fn swaps_when_blocked(&self, rules: &Rules) -> Swaps {
        let (course, own) = (rules.course(self.turn()), *self.pegs(self.turn()));
        let outside = own & !course.goal;
        let nearest = outside.iter().map(|peg| peg.distance(course.tip)).min();
        let given = outside.iter().filter(|peg| Some(peg.distance(course.tip)) == nearest).collect();
        Swaps { given, taken: course.goal & *self.occupied() & !own }
    }

    #[cold]
    fn swaps(&self, rules: &Rules) -> Swaps {
        let rivals_in_goal = rules.course(self.turn()).goal & *self.occupied() & !*self.pegs(self.turn());
        let allowed = rules.blocking == Blocking::Swap && !rivals_in_goal.is_empty();
        if allowed && self.advancing_move(rules).is_none() {
            self.swaps_when_blocked(rules)
        } else {
            Swaps::default()
        }
    }

    #[inline(always)]
    fn for_each_ordinary_move(&self, reach: &Reach, mut visit: impl FnMut(PegMove)) {
        for (&from, &hops) in self.peg_list(self.turn()).iter().zip(&reach.hops) {
            for to in holes_in(from.class(), hops) {
                visit(PegMove { from, to });
            }
        }
        for (direction, steps) in reach.steps.iter().enumerate() {
            for (class, &word) in steps.0.iter().enumerate() {
                for from in holes_in(class, word) {
                    visit(PegMove { from, to: from.towards(direction) });
                }
            }
        }
    }

    /// Writes every legal move through `visit`, which is [`PegMove::PASS`] alone if there is no other.
    ///
    /// Call it only inside [`Cpu::accelerate`].
    #[inline(always)]
    pub fn for_each_move(&self, rules: &Rules, cpu: Cpu, visit: impl FnMut(PegMove)) {
        self.for_each_move_in(&self.reach(rules, cpu), rules, visit);
    }

    /// Visits every legal move, for callers outside [`Cpu::accelerate`].
    pub(super) fn for_each_dispatched_move(&self, rules: &Rules, visit: impl FnMut(PegMove)) {
        self.for_each_move_in(&self.dispatched_reach(rules), rules, visit);
    }

    #[inline(always)]
    pub(super) fn for_each_move_in(&self, reach: &Reach, rules: &Rules, mut visit: impl FnMut(PegMove)) {
        // A plain `&mut visit` would be called through a function that need not be inlined.
        #[allow(clippy::redundant_closure)]
        self.for_each_ordinary_move(
            reach,
            #[inline(always)]
            |mv| visit(mv),
        );
        if !reach.has_advancing_step {
            self.for_each_last_resort(reach.count == 0, rules, &mut visit);
        }
    }

    #[cold]
    fn for_each_last_resort(&self, stuck: bool, rules: &Rules, visit: &mut dyn FnMut(PegMove)) {
        let Swaps { given, taken } = self.swaps(rules);
        given.iter().for_each(|from| taken.iter().for_each(|to| visit(PegMove { from, to })));
        if stuck && (given.is_empty() || taken.is_empty()) {
            visit(PegMove::PASS);
        }
    }

    /// Appends every legal move.
    pub fn list_moves(&self, rules: &Rules, moves: &mut Vec<PegMove>) {
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| self.for_each_move(rules, cpu, |mv| moves.push(mv)),
        );
    }

    pub fn legal_moves(&self, rules: &Rules) -> Vec<PegMove> {
        const USUAL_MOVES: usize = 128;
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.list_moves(rules, &mut moves);
        moves
    }

    /// The legal move at the place in [`legal_moves`](Self::legal_moves) that `choose` gives for their number.
    pub fn nth_move(&self, rules: &Rules, choose: &mut dyn FnMut(usize) -> usize) -> PegMove {
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| {
                let reach = self.reach(rules, cpu);
                if !reach.has_advancing_step {
                    let moves = self.legal_moves(rules);
                    return moves[choose(moves.len())];
                }
                // The words in the order of the list. Without branches, since the choice cannot be predicted.
                let steps: [u64; 24] = bytemuck::cast(reach.steps);
                let (hop_words, step_words) = (reach.hops.as_chunks::<4>().0, steps.as_chunks::<4>().0);
                let mut groups = [[0; 4]; 10];
                groups[..4].copy_from_slice(hop_words);
                groups[4..].copy_from_slice(step_words);
                let (group, place) = locate(
                    &groups,
                    #[inline(always)]
                    |&[a, b, c, d]| a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones(),
                    choose(reach.count as usize) as u32,
                );
                let words = groups[group % 10];
                let (lane, place) = locate(
                    &words,
                    #[inline(always)]
                    |word| word.count_ones(),
                    place,
                );
                let bit = nth_bit(words[lane % 4], place);
                let (hopper, stepper) = (
                    self.peg_list(self.turn())[(4 * group + lane) % reach::SLOTS],
                    Hole::in_class(lane % 4, bit),
                );
                let hop = PegMove { from: hopper, to: Hole::in_class(hopper.class(), bit) };
                let step = PegMove { from: stepper, to: stepper.towards((group + 2) % 6) };
                std::hint::select_unpredictable(group < 4, hop, step)
            },
        )
    }

    /// Whether `NoMove=loss` is in force and the seat to move has no move.
    #[inline(always)]
    pub fn is_lost_by_no_move(&self, rules: &Rules) -> bool {
        rules.no_move_loses && self.must_pass(rules)
    }

    #[inline(never)]
    fn must_pass(&self, rules: &Rules) -> bool {
        let steps = &rules.course(self.turn()).steps;
        let can_step = |peg: Hole| {
            (0..6).any(|direction| {
                steps[direction].contains(peg) && self.owner(peg.towards(direction)).is_none()
            })
        };
        // One of the first pegs can nearly always step, so there is rarely a need to generate the moves.
        let mut has_move = self.pegs(self.turn()).iter().any(can_step);
        if !has_move {
            self.for_each_dispatched_move(rules, |mv| has_move |= mv != PegMove::PASS);
        }
        !has_move
    }

    /// Whether `LastReply` turns the win that has just decided the game into a draw.
    pub fn is_drawn_by_last_reply(&self, rules: &Rules) -> bool {
        let first_is_home =
            self.progress.first_home == Some(rules.first) && self.is_all_home(rules.first, rules);
        if !(rules.last_reply && first_is_home) {
            return false;
        }
        let (other, mut comes_home) = (self.turn(), self.is_all_home(self.turn(), rules));
        self.for_each_dispatched_move(rules, |mv| {
            comes_home |= (mv.applied_to(*self.pegs(other)) & !rules.course(other).goal).is_empty();
        });
        comes_home
    }
}

/// Which of some lists has the item at `place` of them all, and its place there.
#[inline(always)]
fn locate<T, const N: usize>(lists: &[T; N], length: impl Fn(&T) -> u32, place: u32) -> (usize, u32) {
    let (mut counted, mut rest, mut list) = (0, place, 0);
    for each in lists {
        counted += length(each);
        // The difference wraps round for the lists from the wanted one on.
        rest = rest.min(place.wrapping_sub(counted));
        list += usize::from(counted <= place);
    }
    (list, rest)
}

/// The number of the set bit that has `lower` set bits below it.
#[inline(always)]
fn nth_bit(mut word: u64, lower: u32) -> u32 {
    /// So many are passed without a branch, which is nearly always enough.
    const USUAL: u32 = 3;
    for passed in 0..USUAL.max(lower) {
        word &= word.wrapping_sub(u64::from(passed < lower));
    }
    word.trailing_zeros() % 64
}

#[cfg(test)]
pub(super) mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::game::{HouseRules, Seed};

    /// Visits each position of two random games, with its legal moves.
    pub fn in_random_games(visit: impl Fn(&Position, &Rules, &[PegMove])) {
        let mut rng = Seed::from(1).rng(0);
        for seats in [2, 6] {
            let rules = Rules::new(seats, &HouseRules::default()).unwrap();
            let mut position = Position::start(&rules);
            for _ in 0..600 {
                let moves = position.legal_moves(&rules);
                visit(&position, &rules, &moves);
                position.make(*moves.choose(&mut rng).unwrap(), &rules);
            }
        }
    }

    #[test]
    fn the_nth_move_is_the_lists() {
        in_random_games(|position, rules, moves| {
            let by_place = (0..moves.len()).map(|place| {
                position.nth_move(rules, &mut |count| {
                    assert_eq!(count, moves.len());
                    place
                })
            });
            assert_eq!(by_place.collect::<Vec<_>>(), moves);
        });
    }
}
