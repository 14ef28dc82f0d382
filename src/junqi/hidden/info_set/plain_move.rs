//! A referee's short cut for the moves that show no flag and put nobody out, which are nearly all.
//!
//! Such a move has one branch with its verdict, so what it shows can be recorded without listing the others.

use super::{Fight, InfoSet, Tie};
use crate::game::{Outcome, Seat, Seats};
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, Position};

/// The mines and the flag. Among more pieces than this, one can move.
pub(in crate::junqi::hidden) const FIXED_PIECES: u32 = (Kind::Mine.count() + Kind::Flag.count()) as u32;

impl InfoSet {
    /// Whether everybody knows that a piece on one of `squares`, all of one army, can step onto `open`.
    #[inline]
    pub(in crate::junqi) fn surely_has_step<B: Board>(&self, squares: B::Bits, open: B::Bits) -> bool {
        let is_mobile = |square| self.on(square).is_some_and(|it| !self.public[it.id].meets(Kinds::FIXED));
        let steppers = squares.squares().filter(|&square| B::neighbours(square).meets(open));
        steppers.zip(1..).any(|(square, count)| count > FIXED_PIECES || is_mobile(square))
    }

    /// The outcome of a legal move, if it is a plain one and every piece was given.
    #[inline]
    pub(in crate::junqi) fn plain_outcome<B: Board>(
        &self,
        position: &Position<B>,
        action: Action,
    ) -> Option<Outcome> {
        let (rules, mover, outcome) = (position.rules(), position.turn(), position.outcome(action));
        let mut may_be_stuck = Seats::only(position.playing().after(mover));
        if let Some(defender) = position.piece(action.to) {
            let deaths = [(position.piece(action.from)?, Outcome::Wins), (defender, Outcome::Loses)];
            let loses_commander = deaths
                .iter()
                .any(|&(piece, survives)| outcome != survives && piece.kind() == Kind::Commander);
            if loses_commander || defender.kind() == Kind::Flag {
                return None;
            } else if rules.checks_fighters {
                may_be_stuck = may_be_stuck.with(mover).with(defender.seat());
            }
        } else if position.quiet().saturating_add(1) >= rules.quiet_limit {
            return None;
        }
        let involved = B::Bits::only(action.from) | B::Bits::only(action.to);
        let bystanders = |seat| position.army(seat) - position.locked() - involved;
        let has_mobile = |seat| bystanders(seat).count() > FIXED_PIECES;
        let has_step =
            |seat: Seat| self.surely_has_step::<B>(bystanders(seat), position.open_to(seat) - involved);
        (self.is_complete && position.playing().iter().all(has_mobile) && may_be_stuck.iter().all(has_step))
            .then_some(outcome)
    }

    /// Records a plain move with this outcome, which only these kinds can make.
    #[inline]
    pub(in crate::junqi) fn record_plain(&mut self, action: Action, outcome: Outcome, kinds: Kinds) {
        let Some(attacker) = self.occupants[action.from.index()] else { return };
        self.public[attacker] &= kinds;
        if let Some(defender) = self.occupants[action.to.index()] {
            let fight = Fight { attacker, defender, outcome };
            Tie::new(&fight, &self.rules).narrow(&mut self.public);
            self.public[defender] = self.public[defender].without(Kind::Flag);
            for (piece, survives) in [(attacker, Outcome::Wins), (defender, Outcome::Loses)] {
                if self.rules.reveal_flag && outcome != survives && !self.shown.contains(piece.seat()) {
                    self.public[piece] = self.public[piece].without(Kind::Commander);
                }
            }
            self.fights.push(fight);
        }
        self.conditions.retain(|condition| !condition.is_certain(&self.public));
        self.note_move(action, outcome);
    }
}
