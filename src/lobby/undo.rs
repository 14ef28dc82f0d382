//! Taking moves back and making them again, once the other people have agreed.

use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::table::{Purpose, Table};
use super::{CONFLICT, Result, refuse};
use crate::game::{Move, Seats, WrittenMove};

/// A wish to go back to `ply`, or to make the moves again that were taken back there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    pub ply: usize,
    /// The seats that have agreed, those that asked first.
    pub agreed: Vec<crate::game::Seat>,
    #[serde(default)]
    pub redo: bool,
}

/// The moves that followed the first `ply`, until an undo took them back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Undone {
    pub ply: usize,
    pub moves: Vec<WrittenMove>,
}

impl Table {
    /// The proposal that the person may make, or why there is none.
    pub(super) fn proposal_of(&self, person: usize, redo: bool) -> Result<Proposal> {
        let own = self.people[person].seats;
        let ply = if redo {
            let refusal =
                || refuse!(CONFLICT, "nothing-to-redo", "no move has been taken back", "没有可以恢复的着法");
            self.undone.last().ok_or_else(refusal)?.ply
        } else {
            let refusal =
                || refuse!(CONFLICT, "nothing-to-undo", "you have no move to take back", "你没有可以悔的棋");
            let last = self.play.steps.iter().rposition(|step| own.contains(step.seat));
            last.filter(|_| self.purpose == Purpose::Play && !self.play.is_partial).ok_or_else(refusal)?
        };
        if self.is_over() && self.is_shared() && self.play.variant().has_secrets() {
            return Err(refuse!(
                CONFLICT,
                "all-shown",
                "the game cannot go on, since all the pieces have been shown",
                "所有棋子都已亮出，这局棋不能再继续"
            ));
        } else if self.proposal.is_some() {
            return Err(refuse!(
                CONFLICT,
                "already-asked",
                "somebody has already asked to undo",
                "已经有人请求悔棋"
            ));
        }
        Ok(Proposal { ply, agreed: own.iter().collect(), redo })
    }

    /// Asks to take back the person's last move and all after it, or with `redo` to reverse the last undo.
    pub(super) fn propose(&mut self, person: usize, fields: Fields, redo: bool) -> Result<()> {
        // The page may still be showing the engine's replies.
        let unseen = self.play.steps.get(fields.ply(i32::MAX as usize)?..);
        if !unseen.is_some_and(|steps| steps.iter().all(|step| !redo && self.skill(step.seat).is_some())) {
            return Err(super::actions::stale());
        }
        self.proposal = Some(self.proposal_of(person, redo)?);
        self.settle()
    }

    pub(super) fn consent(&mut self, person: usize, fields: Fields) -> Result<()> {
        let stale =
            || refuse!(CONFLICT, "stale", "that request to undo no longer stands", "这个悔棋请求已经失效");
        let asked = self.proposal.as_mut().ok_or_else(stale)?;
        if fields.ply(self.play.plies())? != asked.ply {
            return Err(stale());
        } else if fields.flag("agree")? {
            let agreed: Seats = asked.agreed.iter().copied().collect();
            asked.agreed.extend((self.people[person].seats - agreed).iter());
        } else {
            self.proposal = None;
        }
        self.settle()
    }

    /// The seats whose people have yet to answer. Somebody who is out, or has not joined, is not asked.
    pub(super) fn awaited(&self, asked: &Proposal) -> Seats {
        let playing = match self.play.steps.last() {
            Some(last) if self.is_over() => last.playing,
            _ => self.play.game.playing(),
        };
        let present =
            self.people.iter().filter(|person| person.joined && !(person.seats & playing).is_empty());
        present.flat_map(|person| person.seats.iter()).filter(|seat| !asked.agreed.contains(seat)).collect()
    }

    /// Carries out the proposal, if nobody is awaited.
    pub(super) fn settle(&mut self) -> Result<()> {
        let Some(asked) = self.proposal.clone().filter(|asked| self.awaited(asked).is_empty()) else {
            return Ok(());
        };
        (self.proposal, self.trouble, self.is_hurried) = (None, None, false);
        let steps = self.play.go_back(asked.ply)?;
        if asked.redo {
            let moves = self.undone.pop().map(|undone| undone.moves).unwrap_or_default();
            return moves.into_iter().try_for_each(|written| self.play.make(written));
        }
        // Somebody who has given up may be gone, and the game would wait for ever.
        for step in steps.iter().filter(|step| !asked.agreed.contains(&step.seat)) {
            if matches!(step.written.mv, Move::GiveUp(..)) && self.skill(step.seat).is_none() {
                self.play.make(step.written.clone())?;
            }
        }
        self.undone
            .push(Undone { ply: asked.ply, moves: steps.into_iter().map(|step| step.written).collect() });
        Ok(())
    }
}
