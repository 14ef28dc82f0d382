//! Finds what was wrong with a move: something that its line shows and the best move's does not, or the reverse.

mod checkers;
mod junqi;

use super::analyst::Analyst;
use super::chance::{self, Comparison};
use super::report::{Explanation, Motif};
use super::trace::Trace;
use crate::game::{Move, Piece, Point, Result, Seat, Seats};
use crate::variants::Game;

/// The two lines from one position.
pub struct Contrast<'a> {
    /// The game as the mover knows it.
    seen: &'a Game,
    seat: Seat,
    team: Seats,
    played: Trace,
    best: Trace,
    misses_win: bool,
}

impl Explanation {
    /// The text is added once the language is known.
    fn new(code: Motif, line: Vec<Move>, points: Vec<Point>, pieces: Vec<Piece>) -> Self {
        Self { code, points, pieces, count: None, chance: None, line, text: String::new() }
    }

    fn counting(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    fn with_chance(self, chance: f64) -> Self {
        Self { chance: (chance < 1.0).then_some(chance), ..self }
    }
}

/// Why one line is worse than the other. `seen` is the game before them, as their mover knows it.
pub fn explain(analyst: &Analyst, seen: &Game, compared: &Comparison) -> Result<Explanation> {
    let seat = seen.mover()?;
    let team = chance::teams(seen)[seat.index()];
    let played = Trace::new(analyst, seen, team, &compared.played.pv)?;
    let best = Trace::new(analyst, seen, team, &compared.best.pv)?;
    let contrast = Contrast { seen, seat, team, played, best, misses_win: compared.misses_win() };
    let found = if seen.variant().is_junqi() { junqi::find(&contrast) } else { checkers::find(&contrast) };
    Ok(found.unwrap_or_else(|| contrast.better()))
}

impl Contrast<'_> {
    /// How many plies make a round.
    fn round(&self) -> usize {
        self.seen.playing().len()
    }

    fn own_moves(&self, trace: &Trace) -> usize {
        trace.steps.iter().filter(|step| step.seat == self.seat).count()
    }

    /// The end of a line that ends the game, with the piece that made the last move.
    fn ending(&self, code: Motif, trace: &Trace) -> Explanation {
        let last = trace.steps.last().filter(|step| step.plies == trace.moves.len());
        let (points, pieces) = last.iter().map(|step| (step.to, step.piece)).unzip();
        Explanation::new(code, trace.moves.clone(), points, pieces).counting(self.own_moves(trace))
    }

    fn is_won(&self, trace: &Trace) -> bool {
        trace.winners().is_some_and(|winners| winners.contains(self.seat))
    }

    fn is_lost(&self, trace: &Trace) -> bool {
        trace.winners().is_some_and(|winners| !winners.is_empty() && !winners.contains(self.seat))
    }

    fn missed_win(&self) -> Option<Explanation> {
        (self.misses_win && self.is_won(&self.best)).then(|| self.ending(Motif::MissesWin, &self.best))
    }

    fn allowed_end(&self) -> Option<Explanation> {
        let is_drawn = |trace: &Trace| trace.winners() == Some(Seats::NONE);
        if self.is_lost(&self.played) && !self.is_lost(&self.best) {
            return Some(self.ending(Motif::AllowsWin, &self.played));
        }
        (is_drawn(&self.played) && !is_drawn(&self.best))
            .then(|| self.ending(Motif::AllowsDraw, &self.played))
    }

    fn better(&self) -> Explanation {
        let line: Vec<_> = self.best.moves.iter().copied().take(2 * self.round() + 1).collect();
        let mut points =
            if let Some(&Move::Play(from, to)) = line.first() { vec![from, to] } else { Vec::new() };
        points.dedup();
        let pieces = self.best.steps.iter().filter(|step| step.plies == 1).map(|step| step.piece).collect();
        Explanation::new(Motif::Better, line, points, pieces)
    }
}
