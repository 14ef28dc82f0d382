//! Makes a replay's moves, and checks each verdict against QQ's.

use super::entry::{Entry, QqResult};
use crate::game::{
    Error, Move, Outcome, Phrase, Point, Reason, Result, Seat, Seats, Status, phrase, refusal,
};
use crate::variants::Game;

pub struct Replayer {
    game: Game,
    /// The seats that the last move put out, and whose events are still to come.
    awaited: Seats,
    has_ended: bool,
}

#[cold]
fn differs(by_qq: Phrase, by_rules: Phrase) -> Error {
    refusal!(records::JGS_DIFFERS, by_qq, by_rules)
}

impl Replayer {
    pub fn new(game: Game) -> Self {
        Self { game, awaited: Seats::NONE, has_ended: false }
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    #[inline]
    pub fn follow(&mut self, entry: &Entry) -> Result<()> {
        match *entry {
            Entry::Left => Ok(()),
            _ if self.has_ended => Err(refusal!(records::JGS_AFTER_END)),
            Entry::Out(seat, _) if self.awaited.contains(seat) => {
                self.awaited = self.awaited.without(seat);
                Ok(())
            }
            Entry::Out(seat, Reason::Flag) => Err(differs(
                phrase!("{0} loses its flag", "{0} 的军旗被夺", seat),
                phrase!("it does not", "军旗还在"),
            )),
            Entry::Out(seat, Reason::Immobile) => Err(differs(
                phrase!("{0} is out with no move", "{0} 无棋可走而出局", seat),
                phrase!("it does not go out here", "此时不出局"),
            )),
            // Giving up too late changes nothing.
            Entry::Out(..) if self.game.status().turn().is_none() => Ok(()),
            _ if !self.awaited.is_empty() => Err(differs(
                phrase!("no more seats are out", "没有别的座位出局"),
                phrase!("the last move puts out {0}", "上一手使 {0} 出局", self.awaited),
            )),
            Entry::Out(seat, reason) => self.game.replay(&Move::GiveUp(seat, reason).into()),
            Entry::Move { mv, outcome, ref flags } => self.play(mv, outcome, flags),
            Entry::Skip(seat) => self.skip(seat),
            Entry::QqResult(end) => self.end(end),
        }
    }

    #[inline]
    fn play(&mut self, mv: Move, outcome: Outcome, flags: &[Point]) -> Result<()> {
        self.game.replay(&mv.into())?;
        let verdict = &self.game.verdicts()[self.game.plies() - 1];
        let shown = verdict.flags();
        if verdict.outcome() != outcome {
            return Err(differs(
                phrase!("{0} is '{1}'", "{0} 的结果是 {1}", mv, outcome),
                phrase!("it is '{0}'", "结果是 {0}", verdict.outcome()),
            ));
        } else if shown.len() != flags.len() || shown.iter().any(|flag| !flags.contains(flag)) {
            let shows = |flags: &[Point]| match flags {
                [] => phrase!("shows no flag", "不亮旗"),
                _ => phrase!(
                    "shows the flag on {0}",
                    "亮出 {0} 的军旗",
                    Phrase::list(flags, [" and on ", " 和 "])
                ),
            };
            return Err(differs(
                phrase!("{0} {1}", "{0} {1}", mv, shows(flags)),
                phrase!("it {0}", "{0}", shows(shown)),
            ));
        }
        self.awaited = verdict.outs().iter().copied().collect();
        Ok(())
    }

    fn skip(&mut self, seat: Seat) -> Result<()> {
        self.game.replay(&Move::Skip(seat).into())?;
        if !self.game.playing().contains(seat) {
            return Err(differs(
                phrase!("{0} runs out of time and stays in", "{0} 超时但不出局", seat),
                phrase!("this time puts it out", "这次超时即出局"),
            ));
        }
        Ok(())
    }

    fn end(&mut self, end: QqResult) -> Result<()> {
        self.has_ended = true;
        match (end, self.game.status()) {
            (QqResult::Draw, Status::Turn(_)) => self.game.replay(&Move::Draw.into()),
            (QqResult::Draw, Status::Over { winners, .. }) if !winners.is_empty() => Err(differs(
                phrase!("the game is drawn", "和棋"),
                phrase!("{0} has won", "{0} 获胜", winners),
            )),
            (QqResult::SideLost, Status::Turn(_) | Status::Over { winners: Seats::NONE, .. }) => {
                Err(differs(
                    phrase!("a side has lost", "一方已经输了"),
                    phrase!("both are still in", "双方都还在局中"),
                ))
            }
            _ => Ok(()),
        }
    }
}
