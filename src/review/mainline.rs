//! The moves of a game as a minimax tree: a main line, with the best other move branching off at each turn.
//!
//! Between two sides with nothing hidden, a move is worth what the position after it is. So values are backed up
//! from the end of the game, and neighbouring plies cannot disagree. Other moves are each judged on their own.

use std::sync::Arc;

use super::analyst::{Analyst, LONGEST_LINE};
use super::chance::{self, Comparison, MOVE, Scale};
use super::task::{Found, Pass, Task};
use crate::game::{Move, Outcome, Result, Seat, Seats};
use crate::render::chart::Mark;
use crate::search::{Line, Score};
use crate::variants::Game;

/// How a move's value follows from that of the position after it.
#[derive(Clone, Copy)]
pub struct Backup {
    /// Whether the same side is to move there.
    keeps_side: bool,
    /// How many seats take turns.
    seats: usize,
    is_solo: bool,
}

impl Backup {
    pub const TO_RIVAL: Self = Self { keeps_side: false, seats: 2, is_solo: false };

    /// For the move of `mover` that leads from one game to the other.
    pub fn after(mover: Seat, before: &Game, after: &Game) -> Option<Self> {
        Self::between(mover, before.playing(), after, &chance::teams(before))
    }

    /// `None` unless there are just two sides, or one seat alone.
    fn between(mover: Seat, before: Seats, after: &Game, teams: &[Seats]) -> Option<Self> {
        let variant = after.variant();
        let (keeps_side, is_solo) =
            (teams[mover.index()].contains(after.status().turn()?), variant.seats() == 1);
        let has_two_sides = variant.is_junqi() || before.len() == 2 && !keeps_side;
        (!variant.has_secrets() && (has_two_sides || is_solo)).then_some(Self {
            keeps_side,
            seats: after.playing().len(),
            is_solo,
        })
    }

    /// The line of `mv`, given the best line after it.
    pub fn line(self, mv: Move, next: &Line) -> Line {
        let sign = if self.keeps_side { 1 } else { -1 };
        let score = match next.score {
            Score::Cp(hundredths) if self.is_solo => Score::Cp(hundredths - MOVE),
            Score::Cp(hundredths) => Score::Cp(sign * hundredths),
            Score::Mate(moves) => {
                // The end takes one more of the mover's moves if the last round was a whole one.
                let takes_more = match self.seats {
                    1 => true,
                    2 => moves <= 0,
                    seats => next.pv.len() == seats * moves.unsigned_abs() as usize,
                };
                Score::Mate(sign * if moves > 0 { 1 } else { -1 } * (moves.abs() + i32::from(takes_more)))
            }
        };
        let wdl = next.wdl.map(
            |[wins, draws, losses]| {
                if self.keeps_side { [wins, draws, losses] } else { [losses, draws, wins] }
            },
        );
        let pv = std::iter::once(mv).chain(next.pv.iter().copied()).take(LONGEST_LINE).collect();
        Line { wdl, ..Line::new(score, pv) }
    }
}

/// A move that can be judged.
#[derive(Clone, Copy)]
pub struct Turn {
    /// How many moves came before it.
    pub plies: usize,
    pub seat: Seat,
    pub played: Move,
    pub outcome: Outcome,
    pub scale: Scale,
    /// How the position after the move gives its value.
    pub backup: Option<Backup>,
    /// Whether that position is the next turn's.
    pub is_linked: bool,
}

/// What the tasks on one board share.
pub struct Subject {
    pub game: Game,
    pub analyst: Analyst,
    pub multi_pv: usize,
    pub is_hindsight: bool,
}

impl Subject {
    /// The game after so many of its moves.
    pub fn after(&self, plies: usize) -> Result<Game> {
        let mut game = self.game.restarted();
        self.game.moves().take(plies).try_for_each(|written| game.replay(&written))?;
        Ok(game)
    }
}

/// The moves of `seats`, other than giving up, agreeing a draw and skipping. `needs_all` adds the other seats' moves.
pub fn turns(game: &Game, seats: Seats, needs_all: bool) -> Result<Vec<Turn>> {
    let (mut now, teams, mut turns) = (game.restarted(), chance::teams(game), Vec::<Turn>::new());
    for (written, verdict) in game.moves().zip(game.verdicts()) {
        let (plies, seat, playing) = (now.plies(), now.mover()?, now.playing());
        now.replay(&written)?;
        let backup = Backup::between(seat, playing, &now, &teams);
        let previous = turns.last_mut().filter(|last| last.plies + 1 == plies && last.backup.is_some());
        let is_wanted = seats.contains(seat) || needs_all && previous.is_some();
        if is_wanted && matches!(written.mv, Move::Play(..) | Move::Pass) {
            previous.into_iter().for_each(|previous| previous.is_linked = true);
            let (played, outcome, scale) =
                (written.mv, verdict.outcome(), Scale::new(game.variant(), playing, &teams));
            turns.push(Turn { plies, seat, played, outcome, scale, backup, is_linked: false });
        }
    }
    Ok(turns)
}

/// A game's turns, with what the searches have found so far.
pub struct Mainline {
    pub subject: Arc<Subject>,
    pub turns: Vec<Turn>,
    pub found: Vec<Option<Found>>,
    seats: Seats,
}

impl Mainline {
    pub fn new(subject: Subject, seats: Seats) -> Result<Self> {
        let turns = turns(&subject.game, seats, true)?;
        Ok(Self { subject: Arc::new(subject), found: vec![None; turns.len()], turns, seats })
    }

    /// Each turn's move against the best, as far as the searches have come.
    pub fn comparisons(&self) -> Vec<Option<Comparison>> {
        let mut all: Vec<Option<Comparison>> = vec![None; self.turns.len() + 1];
        for (index, (turn, found)) in self.turns.iter().zip(&self.found).enumerate().rev() {
            let Some(found) = found else { continue };
            let backed_up = || Some(turn.backup?.line(turn.played, &all[index + 1].as_ref()?.best));
            let played = found.played.clone().or_else(backed_up);
            all[index] = played.map(|played| turn.scale.compare(played, found.other.as_ref()));
        }
        all.pop();
        all
    }

    /// The searches to do next, from the end of the game. They do not depend on one another.
    pub fn tasks(&self) -> Vec<Task> {
        let is_new = self.found.iter().all(Option::is_none);
        let (pass, wanted) = if is_new {
            (Pass::First, vec![true; self.turns.len()])
        } else {
            (Pass::Second, self.doubtful())
        };
        let is_due =
            |&index: &usize| wanted[index] && self.found[index].as_ref().is_none_or(|it| it.pass < pass);
        let task = |index: usize| {
            let (subject, earlier) = (Arc::clone(&self.subject), self.found[index].clone());
            Task { subject, index, turn: self.turns[index], pass, earlier }
        };
        (0..self.turns.len()).rev().filter(is_due).map(task).collect()
    }

    /// The turns that a mark rests on, and those between which a seat's chance jumps.
    fn doubtful(&self) -> Vec<bool> {
        let comparisons: Vec<_> = self.comparisons().into_iter().flatten().collect();
        let (mut doubtful, mut last_turns) = (vec![false; self.turns.len()], [None::<usize>; Seat::MAX]);
        let mut is_value_doubtful = false;
        for (index, (turn, compared)) in self.turns.iter().zip(&comparisons).enumerate() {
            let is_marked = self.seats.contains(turn.seat) && compared.mark().is_some();
            // A backed-up value comes from the first turn after it whose move was not the best.
            let passes_value_on = turn.is_linked && compared.best.pv[0] == turn.played;
            doubtful[index] = is_marked || is_value_doubtful && !passes_value_on;
            is_value_doubtful = turn.is_linked && (is_marked || is_value_doubtful && passes_value_on);
            if let Some(last) = last_turns[turn.seat.index()].replace(index)
                && !self.subject.game.variant().has_secrets()
                && self.turns[last].backup.is_none()
                && (comparisons[last].chance - compared.best_chance).abs()
                    >= turn.scale.least_loss(Mark::Inaccuracy)
            {
                (doubtful[last], doubtful[index]) = (true, true);
            }
        }
        doubtful
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Score::{Cp, Mate};

    #[test]
    fn a_value_is_backed_up_in_the_movers_own_moves() {
        let backup = |keeps_side, seats| Backup { keeps_side, seats, is_solo: seats == 1 };
        for (backup, next, plies, score) in [
            (backup(false, 2), Cp(30), 1, Cp(-30)),
            (backup(false, 2), Mate(4), 7, Mate(-4)),
            (backup(false, 2), Mate(-4), 8, Mate(5)),
            (backup(false, 4), Mate(-1), 2, Mate(1)),
            (backup(false, 4), Mate(-1), 4, Mate(2)),
            (backup(true, 3), Mate(1), 1, Mate(1)),
            (backup(true, 1), Mate(3), 3, Mate(4)),
            (backup(true, 1), Cp(-900), 9, Cp(-1000)),
        ] {
            assert_eq!(backup.line(Move::Pass, &Line::new(next, vec![Move::Pass; plies])).score, score);
        }
    }
}
