//! Clocks for people. The engine has none.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Result;
use super::fields::Fields;
use super::play::Play;
use super::table::Table;
use crate::game::{Move, Reason, Seat};
use crate::record::json::{Object, object};

/// A day.
const MOST_SECONDS: u64 = 24 * 3600;
/// An undo leaves at least this much of a bank, or a loss on time would come back at once.
const GRACE_MS: u64 = 10_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeControl {
    /// For each move, or with `total` for the whole game.
    pub seconds: u64,
    pub total: bool,
    pub increment: u64,
}

impl TimeControl {
    pub fn read(fields: Fields) -> Result<Self> {
        let total = fields.flag("total")?;
        let has_increment = total && fields.has("increment");
        let increment = if has_increment { fields.number("increment", 0, MOST_SECONDS)? } else { 0 };
        Ok(Self { seconds: fields.number("seconds", 1, MOST_SECONDS)?, total, increment })
    }

    pub fn is_valid(self) -> bool {
        (1..=MOST_SECONDS).contains(&self.seconds) && self.increment <= MOST_SECONDS
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GameClock {
    pub control: TimeControl,
    /// By seat, the milliseconds that were left when the running clock started.
    left: [u64; Seat::MAX],
    /// Whose clock runs, and since when. It is not saved, so a turn's time begins again after a restart.
    #[serde(skip)]
    running: Option<(Seat, Duration)>,
}

impl GameClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: [control.seconds * 1000; Seat::MAX], running: None }
    }

    fn left(&self, seat: Seat, now: Duration) -> u64 {
        let since = self.running.filter(|(runner, _)| *runner == seat).map_or(now, |(_, since)| since);
        self.left[seat.index()].saturating_sub(now.saturating_sub(since).as_millis() as u64)
    }

    /// The time until the running clock is out.
    pub fn remaining(&self, now: Duration) -> Option<Duration> {
        self.running.map(|(seat, _)| Duration::from_millis(self.left(seat, now)))
    }

    /// The move that is made for a seat whose time is out. As in QQ Games, it only loses its turn if the rules allow.
    pub fn penalty(&self, play: &Play, now: Duration) -> Option<Move> {
        let (seat, _) = self.running.filter(|&(seat, _)| self.left(seat, now) == 0)?;
        let skips = !self.control.total && play.skip_limit() > 0;
        Some(if skips { Move::Skip(seat) } else { Move::GiveUp(seat, Reason::Timeout) })
    }

    pub fn describe(&self, play: &Play, now: Duration) -> Object {
        let each = |value: &dyn Fn(Seat) -> u64| -> Object {
            play.seats().iter().map(|seat| (seat.to_string(), value(seat))).collect()
        };
        let skips =
            |seat| play.steps.iter().filter(|step| step.written.mv == Move::Skip(seat)).count() as u64;
        Object::of(&self.control).and(object! {
            "running": self.running.map(|(seat, _)| seat),
            "left": each(&|seat| self.left(seat, now)),
            "skips": each(&skips),
            "skip_limit": play.skip_limit(),
        })
    }
}

impl Table {
    /// Stops and starts the clocks after a change to a game that had `plies_before` moves.
    pub(super) fn press_clock(&mut self, plies_before: usize, now: Duration) {
        let have_joined = self.people.iter().all(|person| person.joined);
        let runner = self.turn().filter(|&seat| have_joined && self.skill(seat).is_none());
        let Some(clock) = &mut self.clock else { return };
        let (TimeControl { seconds, total, increment }, steps) = (clock.control, &self.play.steps);
        let went_back = steps.len() < plies_before;
        if let Some((seat, _)) = clock.running {
            let has_moved = steps.get(plies_before).is_some_and(|step| step.seat == seat);
            if runner == Some(seat) && !has_moved && !went_back {
                return;
            }
            let bonus = if has_moved { increment * 1000 } else { 0 };
            clock.left[seat.index()] = clock.left(seat, now).saturating_add(bonus);
        }
        for left in &mut clock.left {
            if !total {
                *left = seconds * 1000;
            } else if went_back {
                *left = (*left).max(GRACE_MS.min(seconds * 1000));
            }
        }
        clock.running = runner.map(|seat| (seat, now));
    }
}
