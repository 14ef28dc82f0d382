//! Counting the move tree.

use super::{Action, Position};
use crate::game::Move;
use crate::game::cpu::Cpu;
use crate::game::perft::{Brake, Perft, count_moves, perft};
use crate::junqi::{Bitboard, Board};

impl<B: Board> Perft for Position<B> {
    #[inline(always)]
    fn count_moves(&self, cpu: Cpu) -> u64 {
        // In a game that goes on, a seat with no move skips.
        if self.is_over() {
            0
        } else {
            (self.mobility(self.turn, cpu) + self.face_down.count()).max(1).into()
        }
    }

    fn for_each_child(&mut self, mut visit: impl FnMut(&mut Self)) {
        if self.is_over() {
            return;
        }
        if self.must_skip() {
            visit(&mut self.after_skip());
        } else {
            self.for_each_action(|action| visit(&mut self.after(action)));
        }
    }

    /// After a quiet move the next seat's moves follow from the occupied squares alone.
    #[inline(always)]
    fn count_grandchildren(&mut self, cpu: Cpu) -> u64 {
        let (rules, mover, mut sum) = (&self.rules, self.turn, 0);
        let is_special = rules.forbids_some_attacks || rules.alters_engineers || rules.stuck_seats_skip();
        if self.is_over() || is_special || !self.is_claimed() || !self.plainly_goes_on_after_a_quiet_move() {
            self.for_each_child(|child| sum += count_moves(child, cpu));
            return sum;
        }
        let next = self.playing.after(mover);
        let (movers, targets, flips) = (self.movers(next), self.enemies(next), self.face_down.count());
        self.for_each_mover(
            mover,
            #[inline(always)]
            |from, reach| {
                let mut in_full = reach & (self.occupied | self.locked());
                for to in (reach - in_full).squares() {
                    let moved = |squares| (squares - B::Bits::only(from)) | B::Bits::only(to);
                    let occupied = moved(self.occupied);
                    let enemies = if targets.contains(from) { moved(targets) } else { targets };
                    let open = (B::MAP.all - occupied) | (enemies - B::MAP.camps);
                    match Self::count_by_default_rules(movers, self.engineers, occupied, open, cpu) + flips {
                        0 => in_full |= B::Bits::only(to),
                        count => sum += u64::from(count),
                    }
                }
                for to in in_full.squares() {
                    // In place: moving a position that was just written to stalls the processor.
                    let mut child = *self;
                    child.play(Action { from, to });
                    sum += count_moves(&child, cpu);
                }
            },
        );
        for square in self.face_down.squares() {
            sum += count_moves(&self.after(Action { from: square, to: square }), cpu);
        }
        sum
    }
}

impl<B: Board> Position<B> {
    /// Whether a quiet move ends nothing, provided that its piece is not locked in and the next seat can move.
    #[inline(always)]
    fn plainly_goes_on_after_a_quiet_move(&self) -> bool {
        self.playing.iter().all(|seat| !self.movers(seat).is_empty())
            && self.quiet.saturating_add(1) < self.rules.quiet_limit
    }

    #[cold]
    fn after_skip(mut self) -> Self {
        self.skip();
        self
    }

    /// The leaves below each move, with no `QuietLimit`.
    pub(in crate::junqi) fn divide(mut self, depth: u32, brake: &Brake) -> Vec<(Move, u64)> {
        self.rules.quiet_limit = u32::MAX;
        let leaves = |mut child: Self| perft(&mut child, depth - 1, Cpu::chosen(), brake);
        if self.must_skip() {
            return vec![(Move::Skip(self.turn), leaves(self.after_skip()))];
        }
        let mut counts = Vec::new();
        self.for_each_action(|action| counts.push((action.named::<B>(), leaves(self.after(action)))));
        counts
    }
}
