//! Making a move.

use super::{Action, Aftermath, Position, Truth};
use crate::game::{Outcome, Seat, Seats};
use crate::junqi::{Bitboard, Board, Kind};

impl<B: Board> Position<B> {
    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, action: Action) -> Self {
        let mut next = *self;
        next.play(action);
        next
    }

    /// How a legal move would end: `Quiet`, `Flip`, or the fight's outcome.
    #[inline(always)]
    pub fn outcome(&self, action: Action) -> Outcome {
        match (self.piece(action.from), self.piece(action.to)) {
            _ if action.is_flip() => Outcome::Flip,
            (Some(attacker), Some(defender)) => self.rules.fight(attacker.kind(), defender.kind()),
            _ => Outcome::Quiet,
        }
    }

    /// The seats whose flags a legal attack would show, because their commanders fall in it.
    #[inline]
    pub fn flags_shown_by(&self, action: Action) -> Seats {
        let outcome = self.outcome(action);
        [(action.from, Outcome::Wins), (action.to, Outcome::Loses)]
            .into_iter()
            .filter(|&(_, survives)| self.rules.reveal_flag && outcome != survives)
            .filter_map(|(square, _)| self.piece(square))
            .filter_map(|piece| (piece.kind() == Kind::Commander).then_some(piece.seat()))
            .collect()
    }

    /// Makes a legal move, with all that follows: seats that go out, the next turn, the end of the game.
    #[inline(always)]
    pub fn play(&mut self, action: Action) -> Outcome {
        self.play_noting_outs(action, &mut Truth::default())
    }

    #[inline(always)]
    pub(in crate::junqi) fn play_noting_outs(&mut self, action: Action, truth: &mut Truth) -> Outcome {
        // Most moves are quiet. On the small board those are so cheap that a call would show.
        if B::ZONES == 2 && !self.occupied.contains(action.to) {
            return self.play_quiet(action, truth);
        }
        self.play_any(action, truth)
    }

    #[inline(always)]
    fn play_quiet(&mut self, action: Action, truth: &mut Truth) -> Outcome {
        self.move_pieces(action, Outcome::Quiet);
        if !self.plainly_goes_on() {
            self.settle(Aftermath::NONE, truth);
        }
        Outcome::Quiet
    }

    #[inline(never)]
    fn play_any(&mut self, action: Action, truth: &mut Truth) -> Outcome {
        if !self.occupied.contains(action.to) {
            return self.play_quiet(action, truth);
        }
        let outcome = self.outcome(action);
        let aftermath = match self.piece(action.to) {
            Some(piece) if !action.is_flip() => {
                Aftermath::of_fight(self.turn, piece.seat(), piece.kind() == Kind::Flag)
            }
            _ => Aftermath::NONE,
        };
        self.move_pieces(action, outcome);
        if !aftermath.flagless.is_empty() || self.rules.checks_fighters || !self.plainly_goes_on() {
            self.settle(aftermath, truth);
        }
        outcome
    }

    /// Whether the seat to move has no move, in a game that goes on, so that it can only skip its turn.
    #[inline(always)]
    pub fn must_skip(&self) -> bool {
        self.rules.stuck_seats_skip() && !self.has_move(self.turn, B::Bits::EMPTY)
    }

    /// Skips the turn, under a `SkipLimit`.
    pub fn skip(&mut self) {
        self.skip_turn(&mut Truth::default());
    }

    /// Moves and removes pieces as the outcome says, and passes the turn. [`settle`](Self::settle) comes next.
    #[inline(always)]
    pub(in crate::junqi) fn move_pieces(&mut self, Action { from, to }: Action, outcome: Outcome) {
        let mover = self.turn;
        self.pass(outcome != Outcome::Quiet);
        if outcome == Outcome::Flip {
            return self.turn_up(from, mover);
        }
        let Some(attacker) = self.piece(from) else { return };
        self.lift(from, attacker);
        if let (Some(defender), Outcome::Wins | Outcome::Trades) = (self.piece(to), outcome) {
            self.lift(to, defender);
        }
        if matches!(outcome, Outcome::Quiet | Outcome::Wins) {
            self.put(to, attacker);
        }
    }

    /// Gives the turn to the next seat and counts the move, with no checks for the end.
    #[inline(always)]
    pub fn pass(&mut self, resets_quiet: bool) {
        self.turn =
            if B::SEATS == 2 { Seat::at(self.turn.index() ^ 1) } else { self.playing.after(self.turn) };
        self.quiet = if resets_quiet { 0 } else { self.quiet.saturating_add(1) };
    }
}
