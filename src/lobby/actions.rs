//! What a person may do. The lobby keeps the table only if the action succeeds.

use super::fields::Fields;
use super::table::Table;
use super::{CONFLICT, LobbyHost, Refusal, Result, new_secret, refuse};
use crate::game::{Move, Reason, Seat, Seats, Seed, word_enum};
use crate::junqi::Layout;
use crate::record::layout_file;

/// How many replaced keys are still told why they open nothing.
const MOST_RETIRED: usize = 50;

word_enum! {
    /// The requests that change a game.
    pub enum Action {
        Move = "move",
        Resign = "resign",
        Arrange = "arrange",
        Ready = "ready",
        Unready = "unready",
        Undo = "undo",
        Redo = "redo",
        Consent = "consent",
        Hurry = "hurry",
        Reinvite = "reinvite",
    }
}

pub fn stale() -> Refusal {
    refuse!(CONFLICT, "stale", "the game has moved on", "棋局已经有了变化")
}

fn has_begun() -> Refusal {
    refuse!(CONFLICT, "has-begun", "play has begun", "对局已经开始")
}

impl Table {
    pub(super) fn act(
        &mut self,
        action: Action,
        person: usize,
        fields: Fields,
        host: &dyn LobbyHost,
    ) -> Result<()> {
        match action {
            Action::Move => self.take_move(person, fields),
            Action::Resign => self.resign(person, fields),
            Action::Arrange => self.arrange(person, fields, host),
            Action::Ready => {
                // It names the seat, or a double click would ready the next one at this screen as well.
                let seat = fields.seat("seat", Seats::only(self.acting_seat(person)?))?;
                self.arranging = self.arranging.without(seat);
                Ok(())
            }
            Action::Unready => self.unready(person, fields),
            Action::Undo => self.propose(person, fields, false),
            Action::Redo => self.propose(person, fields, true),
            Action::Consent => self.consent(person, fields),
            Action::Hurry => self.hurry(),
            Action::Reinvite => self.reinvite(person, fields, host),
        }
    }

    fn acting_seat(&self, person: usize) -> Result<Seat> {
        let refusal =
            || refuse!(CONFLICT, "no-seat", "you are only watching this game", "你只是在观看这局棋");
        self.seat_of(person).ok_or_else(refusal)
    }

    /// Makes a move. A wish to undo was about the game as it stood.
    pub(super) fn make(&mut self, mv: Move) -> Result<()> {
        self.play.make(mv.into())?;
        self.moved = self.play.steps.last().map_or(self.moved, |step| self.moved.with(step.seat));
        (self.proposal, self.trouble) = (None, None);
        self.undone.clear();
        Ok(())
    }

    /// The engine's move leaves a wish to undo standing, or people could not answer it in time.
    pub(super) fn make_for_engine(&mut self, mv: Move) -> Result<()> {
        let asked = self.proposal.take();
        self.make(mv)?;
        self.proposal = asked.filter(|asked| !asked.redo && !self.is_over());
        self.settle()
    }

    fn take_move(&mut self, person: usize, fields: Fields) -> Result<()> {
        let mv = fields.one_move("move")?;
        // The referee's reason for refusing a move is for the mover alone, so this comes first.
        if self.turn() != Some(self.acting_seat(person)?) {
            return Err(refuse!(CONFLICT, "not-your-turn", "it is not your turn", "还没有轮到你"));
        }
        // A request that was sent twice, or from a tab that fell behind, must not act on a later position.
        if fields.ply(i32::MAX as usize)? != self.play.plies() {
            return Err(stale());
        }
        self.make(mv)
    }

    fn resign(&mut self, person: usize, fields: Fields) -> Result<()> {
        if self.turn().is_none() {
            return Err(refuse!(CONFLICT, "not-playing", "the game is not being played", "对局不在进行中"));
        }
        let (own, acting) = (self.people[person].seats, self.acting_seat(person)?);
        let usual = (own & self.play.game.playing()).round_from(acting).next().unwrap_or(acting);
        let seat = if fields.has("seat") { fields.seat("seat", own)? } else { usual };
        self.make(Move::GiveUp(seat, Reason::Resign))
    }

    fn arrange(&mut self, person: usize, fields: Fields, host: &dyn LobbyHost) -> Result<()> {
        let seat = self.acting_seat(person)?;
        if !self.arranging.contains(seat) {
            return Err(refuse!(
                CONFLICT,
                "not-arranging",
                "your layout can no longer be changed",
                "布阵已经不能再改"
            ));
        }
        let seed = Seed::from_bytes(host.entropy());
        let layout = match fields.one_of("how", &["swap", "bytes", "best", "random"])? {
            "swap" => self.swapped(seat, fields)?.parse(),
            "bytes" => layout_file::parse(&fields.bytes("bytes")?),
            "best" => Ok(Layout::best(self.play.variant(), &seed, seat)),
            _ => Ok(Layout::drawn(&seed, seat)),
        };
        let layout = layout.map_err(|refusal| self.play.game.config().locate(refusal, seat))?;
        self.play.set_layout(seat, layout)
    }

    fn swapped(&self, seat: Seat, fields: Fields) -> Result<String> {
        let geometry = self.play.game.geometry();
        let points: Vec<_> = geometry.seats[seat.index()].layout.iter().map(ToString::to_string).collect();
        let points: Vec<_> = points.iter().map(String::as_str).collect();
        let mut letters: Vec<_> = self.play.layouts[seat.index()].to_string().chars().collect();
        letters.swap(fields.choice("from", &points)?, fields.choice("to", &points)?);
        Ok(letters.into_iter().collect())
    }

    /// Among several people, play begins with the last Ready. Otherwise it begins with the first move.
    pub(super) fn can_unready(&self, person: usize, seat: Seat) -> bool {
        let is_ready = self.people[person].seats.contains(seat) && !self.arranging.contains(seat);
        let is_early = self.play.plies() == 0 && !(self.is_shared() && self.arranging.is_empty());
        is_ready && is_early && !self.play.layouts.is_empty()
    }

    fn unready(&mut self, person: usize, fields: Fields) -> Result<()> {
        let seat = fields.seat("seat", self.people[person].seats)?;
        if !self.arranging.contains(seat) && !self.can_unready(person, seat) {
            return Err(has_begun());
        }
        self.arranging = self.arranging.with(seat);
        self.undone.clear();
        Ok(())
    }

    pub(super) fn can_hurry(&self) -> bool {
        self.turn().is_some() && self.play.game.playing().iter().all(|seat| self.skill(seat).is_some())
    }

    fn hurry(&mut self) -> Result<()> {
        if !self.can_hurry() && !self.is_over() {
            return Err(refuse!(CONFLICT, "still-playing", "a person is still playing", "还有人在下棋"));
        }
        self.is_hurried = true;
        Ok(())
    }

    /// Whether the host may give a friend's seat a new invitation. Hidden layouts must still be replaceable.
    pub(super) fn can_reinvite(&self, person: usize, seat: Seat) -> bool {
        let Some(guest) = self.holder(seat).filter(|&holder| person == 0 && holder != 0) else {
            return false;
        };
        let guest = &self.people[guest];
        let has_hidden_layout = self.play.variant().has_secrets() && self.play.variant().has_layouts();
        let witnesses = if has_hidden_layout { self.play.seats() } else { guest.seats };
        !self.is_over() && (!guest.joined || (self.moved & witnesses).is_empty())
    }

    fn reinvite(&mut self, person: usize, fields: Fields, host: &dyn LobbyHost) -> Result<()> {
        let seat = fields.seat("seat", self.play.seats())?;
        let Some(guest) = self.holder(seat).filter(|&holder| person == 0 && holder != 0) else {
            return Err(refuse!(
                403,
                "not-host",
                "only the host can invite a friend again",
                "只有房主能重新邀请朋友"
            ));
        };
        if !self.can_reinvite(person, seat) {
            return Err(has_begun());
        }
        let had_joined = std::mem::replace(&mut self.people[guest].joined, false);
        self.retired.insert(0, std::mem::replace(&mut self.people[guest].key, new_secret(host)));
        self.retired.truncate(MOST_RETIRED);
        if had_joined && self.play.plies() == 0 && !self.play.layouts.is_empty() {
            self.discard_layouts(guest, host)?;
        }
        Ok(())
    }

    /// Replaces each layout that the guest has seen, since the host may have been the guest, or may be the next.
    fn discard_layouts(&mut self, guest: usize, host: &dyn LobbyHost) -> Result<()> {
        let (own, variant) = (self.people[guest].seats, self.play.variant());
        let mut seen = own;
        for seat in own.iter().filter(|_| variant.has_secrets()) {
            let view = self.play.game.position_seen_by(seat)?;
            seen =
                self.play.seats().iter().filter(|&other| view.knows_pieces_of(other)).fold(seen, Seats::with);
        }
        for seat in (seen - self.people[0].seats).iter() {
            self.play.set_layout(seat, Layout::best(variant, &Seed::from_bytes(host.entropy()), seat))?;
            if self.skill(seat).is_none() {
                self.arranging = self.arranging.with(seat);
            }
        }
        self.proposal = None;
        self.undone.clear();
        Ok(())
    }
}
