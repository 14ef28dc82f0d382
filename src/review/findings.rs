//! From what the searches found to the report.

use std::cmp::Reverse;

use super::analyst::Analyst;
use super::chance::{Comparison, Scale};
use super::mainline::{Mainline, Turn};
use super::odds::piece_on;
use super::report::{Explanation, Hindsight, Luck, MoveReview, Review, Sentences};
use super::task::Found;
use super::{motifs, summary, words};
use crate::game::sort::CompactSort;
use crate::game::{Language, Move, Piece, Result, Seats};
use crate::render::chart::Mark;
use crate::search::Line;
use crate::variants::Game;

pub struct Findings<'a> {
    pub seats: Seats,
    pub language: Language,
    pub known: &'a Mainline,
    pub truth: Option<&'a Mainline>,
}

impl Findings<'_> {
    pub fn review(&self, complete: bool) -> Result<Review> {
        let (game, mut analysis) = (&self.known.subject.game, Vec::new());
        let mut truths = self.truth.iter().flat_map(|truth| truth.turns.iter().zip(truth.comparisons()));
        let (mut now, mut moves) = (game.restarted(), game.moves());
        for ((turn, found), compared) in
            self.known.turns.iter().zip(&self.known.found).zip(self.known.comparisons())
        {
            let (Some(found), Some(compared), true) = (found, compared, self.seats.contains(turn.seat))
            else {
                continue;
            };
            moves.by_ref().take(turn.plies - now.plies()).try_for_each(|written| now.replay(&written))?;
            let truth =
                truths.find(|(other, _)| other.plies == turn.plies).and_then(|(_, compared)| compared);
            analysis.push(self.move_review(&now, turn, found, compared, truth)?);
        }
        let scale = Scale::of(game);
        Ok(Review {
            summary: self.seats.iter().map(|seat| summary::seat_review(seat, scale, &analysis)).collect(),
            turning_points: summary::turning_points(game, scale, &analysis),
            analysis,
            complete,
        })
    }

    fn move_review(
        &self,
        before: &Game,
        turn: &Turn,
        found: &Found,
        compared: Comparison,
        truth: Option<Comparison>,
    ) -> Result<MoveReview> {
        let Turn { seat, played, .. } = *turn;
        let (board, true_board) = (before.position_seen_by(seat)?.pieces(), before.pieces());
        let reason = self.reason(turn, &compared, &board, |analyst| {
            found
                .reason
                .clone()
                .map_or_else(|| motifs::explain(analyst, &before.seen_by(seat)?, &compared), Ok)
        })?;
        let hindsight =
            truth.map(|truth| self.hindsight(turn, &truth, compared.mark(), &true_board)).transpose()?;
        let piece = match played {
            Move::Play(from, to) if from != to => piece_on(&board, from),
            _ => None,
        };
        let mut judged = MoveReview {
            ply: turn.plies + 1,
            seat,
            played,
            score: compared.played.score,
            best: compared.best.pv[0],
            best_score: compared.best.score,
            loss: compared.loss,
            mark: compared.mark(),
            lines: self.lines(turn, found, &compared),
            piece,
            chance: compared.chance,
            best_chance: compared.best_chance,
            chance_lost: compared.chance_lost(),
            pv: compared.played.pv,
            best_pv: compared.best.pv,
            reason,
            attack: found.attack,
            hindsight,
            comment: None,
        };
        let comment =
            |language| words::comment(&judged, [&board, &true_board], turn.scale.is_solo(), language);
        judged.comment = Some(Sentences::of(comment)).filter(|comment| !comment.en.is_empty());
        Ok(judged)
    }

    fn lines(&self, turn: &Turn, found: &Found, compared: &Comparison) -> Vec<Line> {
        let mut lines = found.lines.clone();
        if turn.is_linked {
            lines.insert(0, compared.played.clone());
            lines.order_by_key(|line| Reverse(turn.scale.rank(line)));
            lines.truncate(self.known.subject.multi_pv);
        }
        lines
    }

    /// The reason for a marked move, with its text. `board` is the position as `find` sees it.
    fn reason(
        &self,
        turn: &Turn,
        compared: &Comparison,
        board: &[Piece],
        find: impl FnOnce(&Analyst) -> Result<Explanation>,
    ) -> Result<Option<Explanation>> {
        if compared.mark().is_none() {
            return Ok(None);
        }
        let reason = find(&self.known.subject.analyst)?;
        let text = words::reason(&reason, turn.seat, compared.best.pv[0], board, self.language);
        Ok(Some(Explanation { text, ..reason }))
    }

    fn hindsight(
        &self,
        turn: &Turn,
        truth: &Comparison,
        decision: Option<Mark>,
        board: &[Piece],
    ) -> Result<Hindsight> {
        let subject = &self.truth.unwrap_or(self.known).subject;
        let luck = match (decision, truth.mark()) {
            (Some(_), None) => Some(Luck::Lucky),
            (None, Some(Mark::Mistake | Mark::Blunder)) => Some(Luck::Unlucky),
            _ => None,
        };
        Ok(Hindsight {
            score: truth.played.score,
            best: truth.best.pv[0],
            best_score: truth.best.score,
            chance: truth.chance,
            best_chance: truth.best_chance,
            chance_lost: truth.chance_lost(),
            mark: truth.mark(),
            reason: self.reason(turn, truth, board, |analyst| {
                motifs::explain(analyst, &subject.after(turn.plies)?, truth)
            })?,
            luck,
        })
    }
}
