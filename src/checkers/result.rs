//! How a game ends: full goals, the move limit, a seat with no move, and giving up.

use super::GameState;
use crate::game::{Reason, Result, Seat, Seats, Status, refusal};

impl GameState {
    /// Updates the places and the result after `mover`'s move. `before` is who was playing before it.
    #[inline]
    pub(super) fn settle(&mut self, mover: Seat, before: Seats) {
        let progress = self.position.progress;
        if progress.playing != before && self.rules.plays_on() {
            self.places.extend(before.round_from(mover).filter(|&seat| !progress.playing.contains(seat)));
        }
        if progress.decided && self.position.is_drawn_by_last_reply(&self.rules) {
            self.result = Some(Status::drawn(Reason::Goal));
        } else if progress.decided {
            self.end(Status::drawn(Reason::Goal));
        } else if self.plies_left() == Some(0) {
            self.end(Status::drawn(Reason::Limit));
        } else if let Some(result) = self.immobile_result() {
            self.end(result);
        }
    }

    /// Under `NoMove=loss`, the win of all other teams that are still in, if the seat to move has no move.
    #[inline]
    pub(super) fn immobile_result(&self) -> Option<Status> {
        self.position.is_lost_by_no_move(&self.rules).then(|| {
            let still_in = self.places.iter().copied().fold(self.position.progress.playing, Seats::with);
            let winners = self.rules.teams.rivals_of(self.position.turn(), still_in);
            Status::Over { winners, reason: Reason::Immobile }
        })
    }

    /// Ends the game with this result, unless a team is already home: nothing later can undo its win.
    pub(super) fn end(&mut self, otherwise: Status) {
        let won = |seat| Status::Over { winners: self.rules.teams.of(seat), reason: Reason::Goal };
        self.result = Some(self.position.progress.first_home.map_or(otherwise, won));
    }

    /// The seat's whole team goes out, since it can no longer bring all its pegs home.
    pub(super) fn give_up(&mut self, seat: Seat, reason: Reason) -> Result<()> {
        let (teams, progress) = (self.rules.teams, &mut self.position.progress);
        if teams.have_left(seat, progress.playing) {
            return Err(match self.rules.seats().contains(seat) {
                false => refusal!(moves::SEAT_NOT_IN_GAME, seat),
                true if self.places.contains(&seat) => refusal!(moves::FINISHED, seat),
                true => refusal!(moves::OUT_ALREADY, seat),
            });
        }
        let left = teams.rivals_of(seat, progress.playing);
        progress.playing = left;
        if !left.contains(progress.turn) {
            progress.turn = left.after(progress.turn);
        }
        self.places.retain(|home| !teams.of(seat).contains(*home));
        if teams.compete(left) {
            teams.of(seat).iter().for_each(|member| self.position.remove(member));
            self.settle(seat, left);
        } else {
            let winners = left.iter().next().map_or(Seats::NONE, |last| teams.of(last));
            self.end(Status::Over { winners, reason });
        }
        Ok(())
    }
}
