//! FENs: `ROWS p1`, then as needed `played:12,11`, `done:p2`, `out:p3` and `result:p1:goal`.

use std::fmt::Write;

use nom::character::complete::{char, u32};
use nom::multi::separated_list1;

use super::geometry::reading_order;
use super::hole::ROW_LENGTHS;
use super::{Bitboard, GameState, Position, Rules};
use crate::game::fen::{Fen, ResultField};
use crate::game::notation::seat_list;
use crate::game::{HouseRules, Reason, Referee, Result, Seat, Seats, Status, join, quote, refusal};

pub fn write(state: &GameState) -> String {
    let mut fen = String::with_capacity(160);
    for hole in reading_order() {
        if hole.point().number() == 1 && !fen.is_empty() {
            fen.push('/');
        }
        fen.push(state.position.owner(hole).map_or('.', |seat| char::from(b'0' + seat.number() as u8)));
    }
    let seats = state.rules.seats();
    let played = &state.played[..seats.len()];
    let is_out = |&seat: &Seat| {
        !state.playing().contains(seat)
            && !state.places.contains(&seat)
            && state.position.progress.first_home != Some(seat)
    };
    let out: Seats = seats.iter().filter(is_out).collect();
    let _ = write!(fen, " {}", state.position.turn());
    for (name, needed, value) in [
        ("played", played.iter().any(|&count| count > 0), join(played, ",")),
        ("done", !state.places.is_empty(), join(&state.places, ",")),
        ("out", !out.is_empty(), out.to_string()),
    ] {
        if needed {
            let _ = write!(fen, " {name}:{value}");
        }
    }
    fen + &ResultField(state.status()).to_string()
}

impl GameState {
    pub fn from_fen(seats: usize, house: &HouseRules, text: &str) -> Result<Self> {
        let rules = Rules::new(seats, house)?;
        let fen = Fen::parse(text, ROW_LENGTHS.len(), seats, &["played", "done", "out", "result"])?;
        let mut state = Self::new(Position::new(&armies(&fen.rows, &rules)?[..seats], fen.turn), rules);
        let result = fen.result(seats)?;
        if let Some(played) = fen.field("played", &"12,11", separated_list1(char(','), u32))? {
            if played.len() != seats {
                return Err(refusal!(positions::PLAYED_COUNTS, seats, played.len()));
            }
            state.played[..seats].copy_from_slice(&played);
        }
        state.take_out(&fen.field("out", &"p2,p3", seat_list)?.unwrap_or_default(), result.is_some())?;
        state.take_home(&fen.field("done", &"p2,p3", seat_list)?.unwrap_or_default())?;
        state.find_result(result)?;
        Ok(state)
    }

    /// A seat without pegs is out even if no field says so.
    fn take_out(&mut self, out: &[Seat], over: bool) -> Result<()> {
        for &seat in out {
            if !self.rules.seats().contains(seat) {
                return Err(refusal!(moves::OUT_NOT_IN_GAME, seat));
            }
            if !over && !self.position.pegs(seat).is_empty() {
                return Err(refusal!(positions::OUT_WITH_PEGS, seat));
            }
            self.position.progress.playing = self.playing().without(seat);
        }
        let teams = self.rules.teams;
        let is_alone_out =
            |&seat: &Seat| !self.playing().contains(seat) && !teams.have_left(seat, self.playing());
        if let Some(seat) = self.rules.seats().iter().find(is_alone_out) {
            return Err(refusal!(positions::OUT_WITHOUT_TEAM, seat));
        }
        let too_few = if self.rules.seats().len() == 1 {
            self.playing().is_empty()
        } else {
            !teams.compete(self.playing())
        };
        let needed =
            |&seat: &Seat| !self.playing().contains(seat) && (too_few || seat == self.position.turn());
        match self.rules.seats().iter().find(needed) {
            Some(seat) if !over => Err(refusal!(positions::SEAT_WITHOUT_PEGS, seat)),
            _ => Ok(()),
        }
    }

    fn take_home(&mut self, done: &[Seat]) -> Result<()> {
        for &seat in done {
            // Under `Blocking=fill` a goal that was once full may have opened again, if play went on.
            let has_arrived = || !(*self.position.pegs(seat) & self.rules.course(seat).goal).is_empty();
            let could_reopen = self.rules.plays_on() && self.rules.blocking == super::rules::Blocking::Fill;
            if !self.playing().contains(seat) {
                return Err(refusal!(positions::DONE_TWICE, seat));
            }
            if !(self.position.has_finished(seat, &self.rules) || could_reopen && has_arrived()) {
                return Err(refusal!(positions::DONE_TOO_SOON, seat));
            }
            self.position.retire(seat, &self.rules);
            self.places.extend(self.rules.plays_on().then_some(seat));
        }
        Ok(())
    }

    /// Judges the position as after a move by the seat before the one to move.
    fn find_result(&mut self, stated: Option<Status>) -> Result<()> {
        let (before, turn) = (self.playing(), self.position.turn());
        let mover = before.round_from(turn).last().unwrap_or(turn);
        // With several goals full only the stated result can say who came first.
        let stated_winner = match stated {
            Some(Status::Over { winners, reason: Reason::Goal }) => winners.iter().next(),
            _ => None,
        };
        let first_checked = stated_winner.filter(|&seat| before.contains(seat)).unwrap_or(mover);
        self.position.retire_finishers(first_checked, &self.rules);
        if !self.playing().contains(turn) {
            self.position.progress.turn = self.playing().after(turn);
        }
        if stated.is_none() || self.position.progress.decided || self.rules.plays_on() {
            self.settle(first_checked, before);
        }
        let Some(stated @ Status::Over { winners, reason }) = stated else { return Ok(()) };
        let first_home = self.position.progress.first_home;
        let possible = match reason {
            _ if self.position.progress.decided => self.result == Some(stated),
            Reason::Goal => first_home.is_some_and(|seat| winners == self.rules.teams.of(seat)),
            Reason::Repetition | Reason::Limit | Reason::Agreed => first_home.is_none() && winners.is_empty(),
            Reason::Resign | Reason::Timeout | Reason::Forfeit => {
                let is_one_team =
                    winners.iter().next().is_some_and(|seat| winners == self.rules.teams.of(seat));
                first_home.is_none()
                    && if self.rules.seats().len() == 1 { winners.is_empty() } else { is_one_team }
            }
            Reason::Immobile => first_home.is_none() && self.immobile_result() == Some(stated),
            Reason::Flag | Reason::Quiet => false,
        };
        if !possible {
            return Err(refusal!(positions::RESULT_AGAINST_PEGS, stated));
        }
        self.result = Some(stated);
        Ok(())
    }
}

fn armies(rows: &[&str], rules: &Rules) -> Result<[Bitboard; Seat::MAX]> {
    let mut armies = [Bitboard::EMPTY; Seat::MAX];
    let mut holes = reading_order();
    for (row, (length, name)) in rows.iter().zip(ROW_LENGTHS.into_iter().zip(('a'..='q').rev())) {
        let found = row.chars().count();
        if found != length {
            return Err(refusal!(positions::ROW_LENGTH, name, length, found, quote(row)));
        }
        for (mark, hole) in row.chars().zip(&mut holes).filter(|&(mark, _)| mark != '.') {
            let seat = mark.to_digit(10).and_then(|number| Seat::from_number(number as usize));
            let Some(seat) = seat.filter(|&seat| rules.seats().contains(seat)) else {
                let last = rules.seats().len();
                return Err(refusal!(layouts::NOT_A_PEG, hole, mark, last));
            };
            armies[seat.index()] ^= Bitboard::only(hole);
        }
    }
    match rules.seats().iter().find(|seat| armies[seat.index()].len() > rules.pegs) {
        Some(seat) => Err(refusal!(layouts::TOO_MANY_PEGS, seat, armies[seat.index()].len(), rules.pegs)),
        None => Ok(armies),
    }
}
