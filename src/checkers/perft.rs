//! Perft: counting the leaves of the move tree.

use arrayvec::ArrayVec;

use super::reach::{self, Reach};
use super::rules::Blocking;
use super::{PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::perft::{Perft, count_moves};

/// A position with its rules, for perft to make and unmake moves in.
pub struct Walker<'a> {
    pub position: Position,
    pub rules: &'a Rules,
}

/// No peg has more moves than the 37 holes of the largest class and its six steps; swaps take fewer.
const MOST_MOVES: usize = 15 * (37 + 6) + 15 * 15;

impl Perft for Walker<'_> {
    #[inline(always)]
    fn count_moves(&self, cpu: Cpu) -> u64 {
        let (position, rules, seat) = (&self.position, self.rules, self.position.turn());
        if position.progress.decided {
            return 0;
        }
        let reach = Reach::of(
            position.peg_list(seat),
            position.pegs(seat),
            position.occupied(),
            rules.course(seat),
            cpu,
        );
        if reach.has_advancing_step && !rules.long_jumps {
            reach.count
        } else {
            position.count_one_by_one(rules)
        }
    }

    fn for_each_child(&mut self, mut visit: impl FnMut(&mut Self)) {
        if self.position.progress.decided || self.position.is_lost_by_no_move(self.rules) {
            return;
        }
        for mv in self.position.legal_moves(self.rules) {
            let before = self.position.make(mv, self.rules);
            visit(self);
            self.position.unmake(mv, before);
        }
    }

    /// A move that stays clear of the next seat's steps and hops leaves their number as it is.
    #[inline(always)]
    fn count_grandchildren(&mut self, cpu: Cpu) -> u64 {
        let (position, rules, mover) = (&self.position, self.rules, self.position.turn());
        let next = position.progress.playing.after(mover);
        let may_finish = (*position.pegs(mover) & !rules.course(mover).goal).len() < 2;
        let is_special = rules.long_jumps || rules.blocking == Blocking::Fill || next == mover;
        if position.progress.decided || may_finish || is_special || position.is_lost_by_no_move(rules) {
            return self.count_after_each(None, cpu);
        }
        let (pegs, occupied, course) = (position.pegs(next), position.occupied(), rules.course(next));
        let (mut moves, mut sum) = (ArrayVec::<PegMove, MOST_MOVES>::new(), 0);
        let (influence, mut clear) = (reach::influence(pegs, occupied, course), None);
        position.for_each_move(
            rules,
            cpu,
            #[inline(always)]
            |mv| moves.push(mv),
        );
        for &mv in &moves {
            let is_clear = !influence.contains(mv.from) && !influence.contains(mv.to);
            let is_plain = mv != PegMove::PASS && !self.position.occupied().contains(mv.to);
            if let Some(count) = clear.filter(|_| is_clear && is_plain) {
                sum += count;
                continue;
            }
            let (position, occupied) = (&self.position, mv.applied_to(*self.position.occupied()));
            let reach = Reach::of(position.peg_list(next), position.pegs(next), &occupied, course, cpu);
            if is_plain && reach.has_advancing_step {
                sum += reach.count;
                clear = if is_clear { Some(reach.count) } else { clear };
            } else {
                sum += self.count_after_each(Some(mv), cpu);
            }
        }
        sum
    }
}

impl Walker<'_> {
    /// Makes this move, or else every move, and counts the replies.
    #[inline(never)]
    fn count_after_each(&mut self, only: Option<PegMove>, cpu: Cpu) -> u64 {
        let mut sum = 0;
        let mut count = |child: &mut Self| sum += count_moves(child, cpu);
        match only {
            Some(mv) => {
                let before = self.position.make(mv, self.rules);
                count(self);
                self.position.unmake(mv, before);
            }
            None => self.for_each_child(count),
        }
        sum
    }
}

impl Position {
    #[cold]
    fn count_one_by_one(&self, rules: &Rules) -> u64 {
        if self.is_lost_by_no_move(rules) {
            return 0;
        }
        let mut count = 0;
        self.for_each_dispatched_move(rules, |_| count += 1);
        count
    }
}
