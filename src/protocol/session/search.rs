//! The commands that take time, and that `stop` can end.

use super::interpreter::{Interpreter, ReplySink};
use super::warnings;
use crate::game::Result;
use crate::protocol::Reply;
use crate::search::{Limits, Signals};
use crate::variants::bench;

impl Interpreter {
    pub(super) fn go(&mut self, limits: &Limits, signals: &Signals, answer: ReplySink) -> Result<Reply> {
        if let Some(mover) = self.game()?.status().turn() {
            self.warn(answer, || warnings::missing_clock(limits, mover));
        }
        let game = &*self.position.game(&self.settings.config)?;
        let found = self
            .engine
            .search(game, limits, signals, |info| answer(Reply::Info(info.clone()), Some(game)))?;
        Ok(Reply::BestMove {
            best: found.best_move(),
            ponder: found.ponder_move().filter(|_| self.settings.ponder),
        })
    }

    pub(super) fn perft(&mut self, depth: u32, signals: &Signals, answer: ReplySink) -> Result<Reply> {
        let game = self.game()?;
        if depth == 0 {
            return Ok(Reply::Perft { counts: Vec::new(), total: 1 });
        }
        let Some(counts) = game.perft(depth, signals)? else {
            answer(Reply::Remark("perft was stopped, so there is no count"), Some(game));
            return Ok(Reply::NO_MOVE);
        };
        Ok(Reply::Perft { total: counts.iter().map(|(_, count)| count).sum(), counts })
    }

    pub(super) fn bench(&self, signals: &Signals) -> Result<Reply> {
        let measured = bench(self.settings.engine.threads, signals, self.host())?;
        Ok(if signals.is_stopped() {
            Reply::Remark("bench was stopped, so there are no figures")
        } else {
            Reply::Bench(measured)
        })
    }
}
