//! The commands of a game that is being entered.

use super::GameLoop;
use crate::cli::language;
use crate::cli::play::entering::allowing_skips;
use crate::cli::play::prompt::mistyped;
use crate::cli::play::view;
use crate::game::{Move, Result, WrittenMove, phrase, quote, refusal, say};
use crate::record::entered_moves;
use crate::variants::{Correction, Game};

impl GameLoop {
    /// Makes all of the moves or none. An outcome that is typed must be true.
    pub(super) fn enter(&mut self, moves: &[WrittenMove]) -> anyhow::Result<()> {
        if let [only @ WrittenMove { mv: Move::Play(..) | Move::Pass | Move::Skip(_), .. }] = moves
            && self.game.has_dropped_moves()
        {
            return self.correct_to(self.game.plies() + 1, only);
        }
        let (mut game, first) = (allowing_skips(&self.game, moves)?, self.game.plies());
        for written in moves {
            let ply = game.plies() + 1;
            game.replay(written).map_err(|error| if moves.len() > 1 { error.at_ply(ply) } else { error })?;
        }
        self.replace(game)?;
        self.tell_news(first)
    }

    /// `text` is the right move, or only the right outcome.
    pub(super) fn correct(&mut self, ply: usize, text: &str) -> anyhow::Result<()> {
        let at = |place| self.game.moves().chain(self.game.redoable().take(1).cloned()).nth(place);
        let wrong = ply.checked_sub(1).and_then(at);
        let wrong = wrong.ok_or_else(|| refusal!(moves::NO_SUCH_PLY, ply, self.game.plies()))?;
        let with_ending = only_move(&format!("{} {text}", WrittenMove { annotation: None, ..wrong }));
        self.correct_to(ply, &with_ending.or_else(|_| only_move(text))?)
    }

    fn correct_to(&mut self, ply: usize, right: &WrittenMove) -> anyhow::Result<()> {
        let mut game = allowing_skips(&self.game, std::slice::from_ref(right))?;
        let correction = game.correct(ply, right)?;
        // A game that knows every piece takes no notice of the outcome.
        let confirmed = right.annotation.iter().try_for_each(|it| game.verdicts()[ply - 1].confirm(it));
        confirmed.map_err(|error| error.of_move(right).at_ply(ply))?;
        self.replace(game)?;
        let (now, kept) = (&view::news(&self.game, &self.geometry, ply - 1)[0], correction.kept);
        self.add_answer(&say!(
            language(),
            "Corrected: {now}. Later moves kept: {kept}.",
            "已更正：{now}。其后保留了 {kept} 手。"
        ));
        self.tell_dropped(&correction);
        Ok(())
    }

    /// Says why moves were dropped, if any were, and how to get them back.
    pub fn tell_dropped(&mut self, correction: &Correction) {
        let Some(refusal) = &correction.refusal else { return };
        let ply = self.game.plies() + 1;
        let moves = self
            .screen
            .packed((ply..).zip(&correction.dropped).map(|(ply, it)| format!("{ply}. {it}")), "  ");
        self.add_answer(&view::refusal(refusal));
        self.add_answer(&say!(
            language(),
            "These moves are set aside until you type the right move {ply}, or correct an earlier one:\n{moves}",
            "以下着法暂时搁置，输入正确的第 {ply} 手或更正更早的着法后会重新尝试：\n{moves}"
        ));
    }

    fn replace(&mut self, game: Game) -> anyhow::Result<()> {
        if game.config() != self.game.config() {
            self.add_answer(language().pick(
                "SkipLimit is now 250, so that turns can be skipped.",
                "SkipLimit 已设为 250，以便跳过。",
            ));
        }
        self.autosave.replace(&game);
        self.game = game;
        self.changed()
    }

    /// Adds a hint to the answer, once for each turn of the person's own.
    pub(super) fn advise(&mut self) {
        let own = self.entering.filter(|entering| entering.advises).map(|entering| entering.own);
        let turn = self.game.status().turn().filter(|&seat| own.is_some_and(|own| own.contains(seat)));
        if let Some(seat) = turn.filter(|_| !std::mem::replace(&mut self.has_advised, true)) {
            let advice =
                self.think(seat).map_or_else(|error| view::refusal(&error), |best| view::hint(&best));
            self.add_answer(&advice);
        }
    }
}

fn only_move(text: &str) -> Result<WrittenMove> {
    let refusal =
        |_| mistyped(phrase!("{0} is not one move or outcome", "{0} 不是一步着法或一个结果", quote(text)));
    entered_moves(text)?.try_into().map(|[only]: [_; 1]| only).map_err(refusal)
}
