//! A game at the board: its moves, and who plays each seat.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::GameClock;
use super::play::Play;
use super::undo::{Proposal, Undone};
use crate::game::{Phrase, Seat, Seats, word_enum};

pub const FULL_SKILL: u8 = 20;

/// One screen, which may serve several seats, or none to watch engines.
#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub seats: Seats,
    /// Until the person has joined, the key is an invitation and opens nothing else.
    pub joined: bool,
    pub key: String,
}

word_enum! {
    /// Who plays a seat, as one person sees it.
    pub enum PlayerKind {
        Here = "here",
        Link = "link",
        Engine = "engine",
        /// Whoever has the first seat of the team.
        Partner = "partner",
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// It is only looked through, so it counts as over.
    Study,
    /// It lasts for one request, in which one person tries moves with every piece shown.
    Trial,
}

#[derive(Clone)]
pub struct Table {
    pub play: Play,
    pub purpose: Purpose,
    /// The first is the host.
    pub people: Vec<Person>,
    /// By seat, the skill of the engine that plays it.
    pub skills: Vec<Option<u8>>,
    pub colors: Vec<String>,
    /// The seats that are still arranging their pieces.
    pub arranging: Seats,
    pub proposal: Option<Proposal>,
    /// What each undo took back, the latest last.
    pub undone: Vec<Undone>,
    pub clock: Option<GameClock>,
    /// The seats that have moved here, even if the moves were taken back.
    pub moved: Seats,
    /// Keys and invitations that the host has replaced.
    pub retired: Vec<String>,
    /// No person is playing any more, and the engine is to finish at once.
    pub is_hurried: bool,
    /// Why the engine has not moved, if it has failed to.
    pub trouble: Option<Phrase>,
    pub version: u64,
    pub changed_at: Duration,
}

impl Table {
    /// A table at which one person has every seat.
    pub fn new(play: Play, purpose: Purpose, key: String) -> Self {
        Self {
            people: vec![Person { seats: play.seats(), joined: true, key }],
            skills: vec![None; play.seats().len()],
            colors: play.game.geometry().seats.into_iter().map(|seat| seat.color).collect(),
            play,
            purpose,
            arranging: Seats::NONE,
            proposal: None,
            undone: Vec::new(),
            clock: None,
            moved: Seats::NONE,
            retired: Vec::new(),
            is_hurried: false,
            trouble: None,
            version: 0,
            changed_at: Duration::ZERO,
        }
    }

    pub fn is_over(&self) -> bool {
        let has_ended = self.play.game.status().turn().is_none();
        match self.purpose {
            Purpose::Play => self.arranging.is_empty() && (has_ended || self.play.is_partial),
            Purpose::Study => true,
            Purpose::Trial => has_ended,
        }
    }

    pub fn turn(&self) -> Option<Seat> {
        self.play.game.status().turn().filter(|_| self.arranging.is_empty() && !self.is_over())
    }

    pub fn is_shared(&self) -> bool {
        self.people.len() > 1
    }

    pub fn skill(&self, seat: Seat) -> Option<u8> {
        self.skills[seat.index()]
    }

    /// The place among the people of the one who has this seat.
    pub fn holder(&self, seat: Seat) -> Option<usize> {
        self.people.iter().position(|person| person.seats.contains(seat))
    }

    pub fn kind(&self, seat: Seat, person: usize) -> PlayerKind {
        match self.holder(seat) {
            None => PlayerKind::Engine,
            Some(holder) if holder == person => PlayerKind::Here,
            Some(_) => PlayerKind::Link,
        }
    }

    /// The one seat that a person acts for and sees as, just now.
    pub fn seat_of(&self, person: usize) -> Option<Seat> {
        let own = self.people[person].seats;
        let movers = self.play.steps.iter().rev().map(|step| step.seat);
        self.arranging
            .iter()
            .chain(self.turn())
            .chain(movers)
            .chain(own.iter())
            .find(|&seat| own.contains(seat))
    }
}
