//! `review` and `puzzles`, which search each move of the present game.

use super::interpreter::{Interpreter, ReplySink};
use crate::game::Result;
use crate::protocol::Reply;
use crate::protocol::review::ReviewRequest;
use crate::render::Names;
use crate::review::{PuzzleMiner, PuzzleOptions, ReviewOptions, Reviewer};
use crate::search::Signals;

impl Interpreter {
    pub(super) fn review(
        &mut self,
        request: ReviewRequest,
        signals: &Signals,
        answer: ReplySink,
    ) -> Result<Reply> {
        self.warn_of_invented_pieces(answer);
        let ReviewRequest { limits, seats, hindsight, page, .. } = request;
        let (record, language) = (self.position.record(&self.settings.config)?, self.settings.language);
        let options =
            ReviewOptions { limits, seats, multi_pv: self.settings.engine.multi_pv, hindsight, language };
        let mut reviewer = Reviewer::of_game(self.game()?.clone(), &options, &self.engine)?;
        let review = reviewer.run(signals, |done, total| answer(Reply::Progress { done, total }, None))?;
        if page {
            answer(Reply::Page(review.html(&record, language, Names::Chinese)?), None);
        }
        Ok(Reply::Review(Box::new(review), language))
    }

    pub(super) fn puzzles(
        &mut self,
        request: ReviewRequest,
        signals: &Signals,
        answer: ReplySink,
    ) -> Result<Reply> {
        self.warn_of_invented_pieces(answer);
        let ReviewRequest { limits, seats, margin, .. } = request;
        let margin = margin.map(|percent| f64::from(percent) / 100.0);
        let record = self.position.record(&self.settings.config)?;
        let mut miner =
            PuzzleMiner::with_engine(&record, &PuzzleOptions { limits, seats, margin }, &self.engine)?;
        let puzzles = miner.run(signals, |done, total| answer(Reply::Progress { done, total }, None))?;
        let (done, total) = miner.progress();
        Ok(Reply::Puzzles { puzzles, complete: done == total })
    }
}
