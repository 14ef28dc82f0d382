//! What a person may be told. Every answer that depends on the pieces is made here.

use std::time::Duration;

use serde::Serialize;

use super::table::{Purpose, Table};
use super::{Result, places, refuse, seating};
use crate::game::{Language, Move, Outcome, Piece, Point, Seat, TurnedPiece};
use crate::protocol::json;
use crate::record::Record;
use crate::record::json::{Object, object};
use crate::variants::{Game, Variant};

/// A verdict with the seat that moved, and without the status.
#[derive(Serialize)]
struct PublicStep<'a> {
    seat: Seat,
    #[serde(rename = "move")]
    mv: Move,
    outcome: Outcome,
    path: &'a [Point],
    piece: Option<TurnedPiece>,
    flag: &'a [Point],
    out: &'a [Seat],
    done: &'a [Seat],
}

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub table: &'a Table,
    pub person: usize,
}

impl Sight<'_> {
    fn seat(self) -> Option<Seat> {
        self.table.seat_of(self.person)
    }

    /// The seat whose view is all that may be sent. Somebody without a seat is watching engines alone.
    fn limited_to(self) -> Option<Seat> {
        let table = self.table;
        let is_hidden =
            table.play.variant().has_secrets() && table.purpose == Purpose::Play && !table.is_over();
        self.seat().filter(|_| is_hidden)
    }

    pub fn state(self, language: Language, now: Duration) -> Result<Object> {
        let (table, play, seat) = (self.table, &self.table.play, self.seat());
        let phase = if table.is_over() { "over" } else { table.turn().map_or("arrange", |_| "play") };
        let is_mover = seat.is_some() && seat == table.turn();
        let proposal = |asked| Object::of(asked).with("waiting", &table.awaited(asked));
        Ok(object! {
            "version": table.version,
            "variant": json::variant(&play.variant()),
            "players": self.players(),
            "seat": seat,
            "shared": table.is_shared(),
            "phase": phase,
            "partial": play.is_partial,
            "status": play.game.status(),
            "verdicts": self.verdicts(),
            "pieces": self.pieces_of(&play.game)?,
            "moves": if is_mover { play.game.legal_moves() } else { Vec::new() },
            "jql": seat.and_then(|seat| play.layouts.get(seat.index())).map(json::jql),
            "undo": table.proposal.as_ref().map(proposal),
            "trouble": table.trouble.as_ref().map(|trouble| trouble.text(language)),
            "lost": self.lost(),
            "can_undo": table.proposal_of(self.person, false).is_ok(),
            "can_redo": table.proposal_of(self.person, true).is_ok(),
            "can_hurry": table.can_hurry() && !table.is_hurried,
            "hurried": table.is_hurried,
            "study": table.purpose == Purpose::Study,
            "clock": table.clock.as_ref().map(|clock| clock.describe(play, now)),
        })
    }

    fn verdicts(self) -> Box<serde_json::value::RawValue> {
        let steps = self.table.play.steps.iter().map(|step| {
            let verdict = &step.verdict;
            PublicStep {
                seat: step.seat,
                mv: verdict.played(),
                outcome: verdict.outcome(),
                path: verdict.path(),
                piece: verdict.piece(),
                flag: verdict.flags(),
                out: verdict.outs(),
                done: verdict.done(),
            }
        });
        serde_json::value::to_raw_value(&steps.collect::<Vec<_>>()).unwrap_or_default()
    }

    fn players(self) -> Vec<Object> {
        let (table, play) = (self.table, &self.table.play);
        let (places, first_army) = (places::of(play), self.first_army());
        let player = |seat: Seat| {
            let invited =
                table.holder(seat).map(|holder| &table.people[holder]).filter(|person| !person.joined);
            let invitation =
                invited.filter(|guest| self.person == 0 && guest.seats.iter().next() == Some(seat));
            object! {
                "seat": seat,
                "kind": table.kind(seat, self.person).word(),
                "skill": table.skill(seat),
                "color": table.colors[seat.index()],
                "arranging": table.arranging.contains(seat),
                "joined": invited.is_none(),
                "invitation": invitation.map(|guest| &guest.key),
                "playing": play.game.playing().contains(seat),
                "place": places.iter().position(|team| team.contains(seat)).map(|index| index + 1),
                "army": first_army.map(|army| if seat == Seat::P1 { army } else { 3 - army }),
                "can_unready": table.can_unready(self.person, seat),
                "can_reinvite": table.can_reinvite(self.person, seat),
            }
        };
        play.seats().iter().map(player).collect()
    }

    /// In flip play, p1's army once that is decided.
    fn first_army(self) -> Option<u8> {
        let play = Some(&self.table.play).filter(|play| play.variant() == Variant::JunqiFlip)?;
        let shown = play.game.pieces().into_iter().filter(|piece| !piece.face_down);
        let fallen = play.steps.iter().flat_map(|step| step.fallen.iter().cloned());
        let (owner, army) = shown.chain(fallen).find_map(|piece| Some((piece.owner?, piece.army)))?;
        Some(if owner == Seat::P1 { army } else { 3 - army })
    }

    /// The letters of the seat's own pieces that have fallen, in order.
    fn lost(self) -> Vec<char> {
        let Some(seat) = self.seat() else { return Vec::new() };
        let fallen = self.table.play.steps.iter().flat_map(|step| &step.fallen);
        let own = fallen.filter(|piece| piece.owner == Some(seat));
        own.filter_map(|piece| piece.letter).filter(|&letter| letter != 'U').collect()
    }

    fn pieces_of(self, game: &Game) -> Result<Vec<Piece>> {
        let Some(seat) = self.limited_to() else { return Ok(game.pieces()) };
        Ok(game.position_seen_by(seat)?.pieces())
    }

    pub fn pieces(self, ply: usize) -> Result<Vec<Piece>> {
        self.pieces_of(&self.table.play.game_at(ply)?)
    }

    /// The seat to move after `ply` moves, and the view that a search for it is given.
    pub fn view_for_search(self, ply: usize) -> Result<Option<(Seat, Record)>> {
        let game = self.table.play.game_at(ply)?;
        let Some(mover) = game.status().turn() else { return Ok(None) };
        Ok(Some((mover, Record::seen_by(&game, self.limited_to().unwrap_or(mover))?)))
    }

    /// The seat whose beliefs the person gets, and its view after `ply` moves.
    pub fn view_for_beliefs(self, ply: usize) -> Result<(Seat, Record)> {
        let seat = self.seat().unwrap_or(Seat::P1);
        Ok((seat, Record::seen_by(&self.table.play.game_at(ply)?, seat)?))
    }

    /// The whole record, which a review needs.
    pub fn finished_record(self) -> Result<String> {
        if !self.table.is_over() {
            return Err(refuse!(403, "not-over", "the game is not over yet", "这局棋还没有结束"));
        }
        Ok(self.table.play.record())
    }

    /// Somebody who plays only the engine may ask for the `whole` game, to take it up again later.
    pub fn record(self, whole: bool, with_players: bool) -> Result<String> {
        let text = match self.limited_to() {
            Some(_) if whole && self.table.is_shared() => {
                return Err(refuse!(
                    403,
                    "hidden",
                    "the whole record is kept until the game is over",
                    "完整的棋谱要到对局结束后才能保存"
                ));
            }
            Some(seat) if !whole => Record::seen_by(&self.table.play.game, seat)?.to_string(),
            _ => self.table.play.record(),
        };
        if !with_players {
            return Ok(text);
        }
        let mut record: Record = text.parse()?;
        record.set_tag(seating::TAG, &seating::write(self.table, self.person))?;
        Ok(record.to_string())
    }
}
