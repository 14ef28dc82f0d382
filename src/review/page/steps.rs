//! What the page's script reads: for each move, how the board changes and what there is to say.

use crate::game::{Language, Move, Piece, Result, Seat, Seats, refusal, say};
use crate::record::json::{Object, object};
use crate::render::{Paint, Stage};
use crate::review::odds::piece_on;
use crate::review::report::{MoveReview, Review};
use crate::review::words::{self, percent};
use crate::variants::Game;

/// The most moves of a line that are shown, unless they are the reason.
const SHOWN_PLIES: usize = 8;

pub struct Steps<'a, 'b> {
    stage: &'a mut Stage<'b>,
    review: &'a Review,
    /// The seats whose pooled knowledge the page shows. `None` shows all that the game was given.
    viewers: Option<Seats>,
    language: Language,
}

impl<'a, 'b> Steps<'a, 'b> {
    pub fn new(
        stage: &'a mut Stage<'b>,
        review: &'a Review,
        viewers: Option<Seats>,
        language: Language,
    ) -> Self {
        Self { stage, review, viewers, language }
    }

    /// A step for each move, which shows the position before it, and one for the last position.
    pub fn of(mut self, game: &Game) -> Result<Vec<Object>> {
        let (mut now, mut board, mut steps) = (game.restarted(), Vec::new(), Vec::new());
        let mut analysis = self.review.analysis.iter().peekable();
        self.review.summary.iter().try_for_each(|it| game.seat_view(it.seat).map(drop))?;
        for written in game.moves() {
            let (seat, ply, shown) = (now.mover()?, now.plies() + 1, self.shown(&now)?);
            let changes = self.stage.changes(&std::mem::replace(&mut board, shown), &board);
            let judged = analysis.next_if(|it| (it.ply, it.seat, it.played) == (ply, seat, written.mv));
            let judgement = judged.map(|judged| self.judgement(judged, &now, &board)).transpose()?;
            let verdict = now.play(&written)?;
            let (piece, mover) = match written.mv {
                Move::Play(from, to) => (piece_on(&board, from).filter(|_| from != to), seat),
                Move::GiveUp(leaver, _) => (None, leaver),
                _ => (None, seat),
            };
            let name = piece.filter(|it| it.letter.is_some()).map(|it| words::noun(&it, self.language));
            let step = object! {
                "changes": changes,
                "seat": mover,
                "color": Paint::of_seat(self.stage.geometry, mover).to_string(),
                "name": format!("{} {}", written.mv, name.unwrap_or_default()).trim_end(),
                "text": words::verdict(&verdict, self.language),
                "trail": self.stage.trail(&verdict),
            };
            steps.push(step.and(judgement.unwrap_or_default()));
        }
        if analysis.next().is_some() {
            return Err(refusal!(reviews::OTHER_GAME));
        }
        let changes = self.stage.changes(&board, &self.shown(&now)?);
        steps.push(object! { "changes": changes, "name": words::status(now.status(), self.language) });
        Ok(steps)
    }

    fn shown(&self, game: &Game) -> Result<Vec<Piece>> {
        let Some(viewers) = self.viewers else { return Ok(game.pieces()) };
        let mut pooled: Vec<Piece> = Vec::new();
        for seat in viewers.iter() {
            let seen = game.position_seen_by(seat)?.pieces();
            if pooled.is_empty() {
                pooled.clone_from(&seen);
            }
            pooled
                .iter_mut()
                .zip(seen)
                .filter(|(old, _)| old.letter == Some('U'))
                .for_each(|(old, new)| *old = new);
        }
        Ok(pooled)
    }

    fn judgement(&mut self, judged: &MoveReview, game: &Game, board: &[Piece]) -> Result<Object> {
        let (language, MoveReview { seat, best, .. }) = (self.language, judged);
        let seen = game.position_seen_by(*seat)?.pieces();
        let (chance, best_chance) = (percent(judged.chance), percent(judged.best_chance));
        let figures = if *best == judged.played {
            say!(language, "The best move. Winning chance {chance}.", "最佳着法。胜率 {chance}。")
        } else {
            say!(
                language,
                "Winning chance {chance}; after {best} it is {best_chance}.",
                "胜率 {chance}；走 {best} 则为 {best_chance}。"
            )
        };
        let mut lines = Vec::new();
        if let Some(reason) = &judged.reason {
            for (kind, label, pv) in [
                ("played", language.pick("What follows", "后续"), &judged.pv),
                ("best", language.pick("Better", "更好"), &judged.best_pv),
            ] {
                let line = if reason.line.first() == pv.first() {
                    &reason.line
                } else {
                    &pv[..pv.len().min(SHOWN_PLIES)]
                };
                if line.len() > 1 {
                    lines.push(object! { "label": label, "kind": kind, "frames": self.frames(game, *seat, board, line)? });
                }
            }
        }
        let missed = judged.hindsight.as_ref().filter(|truth| truth.luck.is_some() && truth.mark.is_some());
        let is_solo = game.variant().seats() == 1;
        Ok(object! {
            "veil": self.stage.changes(board, &seen),
            "figures": (judged.reason.is_none() && !is_solo).then_some(figures),
            "mark": judged.mark,
            "sign": judged.mark.map(|mark| mark.sign()),
            "verdict": judged.mark.map(|mark| words::mark_name(mark, language)),
            "comment": judged.comment.as_ref().map(|comment| comment.get(language)),
            "best": (*best != judged.played).then(|| self.trail(game, *best)),
            "truth": missed.map(|truth| self.trail(game, truth.best)),
            "lines": lines,
        })
    }

    fn trail(&self, game: &Game, mv: Move) -> Vec<usize> {
        let verdict = game.clone().play(&mv.into());
        verdict.map_or_else(|_| self.stage.ends(mv), |verdict| self.stage.trail(&verdict))
    }

    /// The moves of a line as the seat sees them, each with the position before it.
    fn frames(&mut self, game: &Game, seat: Seat, board: &[Piece], line: &[Move]) -> Result<Vec<Object>> {
        let (mut seen, mut board, mut frames) = (game.seen_by(seat)?, board.to_vec(), Vec::new());
        for &mv in line {
            let changes = self.stage.changes(&std::mem::replace(&mut board, seen.pieces()), &board);
            frames.push(object! { "name": mv, "changes": changes, "trail": self.trail(&seen, mv) });
            if seen.play(&mv.into()).is_err() {
                break;
            }
        }
        Ok(frames)
    }
}
