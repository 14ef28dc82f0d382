//! Makes a replay's moves, and checks each verdict against QQ's.

use super::entry::{Entry, QqResult};
use crate::game::{Error, Move, Outcome, Point, Reason, Result, Seat, Seats, Status, join};
use crate::variants::Game;

pub struct Replayer {
    game: Game,
    /// The seats that the last move put out, and whose events are still to come.
    awaited: Seats,
    has_ended: bool,
}

#[cold]
fn differs(by_qq: impl std::fmt::Display, by_rules: impl std::fmt::Display) -> Error {
    Error::illegal_move(format!("the file says that {by_qq}, but by QQ's rules {by_rules}"))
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
            _ if self.has_ended => Err(Error::syntax("it comes after the entry that ends the game")),
            Entry::Out(seat, _) if self.awaited.contains(seat) => {
                self.awaited = self.awaited.without(seat);
                Ok(())
            }
            Entry::Out(seat, Reason::Flag) => Err(differs(format!("{seat} loses its flag"), "it does not")),
            Entry::Out(seat, Reason::Immobile) => {
                Err(differs(format!("{seat} is out with no move"), "it does not go out here"))
            }
            // Giving up too late changes nothing.
            Entry::Out(..) if self.game.status().turn().is_none() => Ok(()),
            _ if !self.awaited.is_empty() => {
                Err(differs("no more seats are out", format!("the last move puts out {}", self.awaited)))
            }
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
            return Err(differs(format!("{mv} is '{outcome}'"), format!("it is '{}'", verdict.outcome())));
        } else if shown.len() != flags.len() || shown.iter().any(|flag| !flags.contains(flag)) {
            let shows = |flags: &[Point]| match flags {
                [] => "shows no flag".to_owned(),
                _ => format!("shows the flag on {}", join(flags, " and on ")),
            };
            return Err(differs(format!("{mv} {}", shows(flags)), format!("it {}", shows(shown))));
        }
        self.awaited = verdict.outs().iter().copied().collect();
        Ok(())
    }

    fn skip(&mut self, seat: Seat) -> Result<()> {
        self.game.replay(&Move::Skip(seat).into())?;
        if !self.game.playing().contains(seat) {
            return Err(differs(format!("{seat} runs out of time and stays in"), "this time puts it out"));
        }
        Ok(())
    }

    fn end(&mut self, end: QqResult) -> Result<()> {
        self.has_ended = true;
        match (end, self.game.status()) {
            (QqResult::Draw, Status::Turn(_)) => self.game.replay(&Move::Draw.into()),
            (QqResult::Draw, Status::Over { winners, .. }) if !winners.is_empty() => {
                Err(differs("the game is drawn", format!("{winners} has won")))
            }
            (QqResult::SideLost, Status::Turn(_) | Status::Over { winners: Seats::NONE, .. }) => {
                Err(differs("a side has lost", "both are still in"))
            }
            _ => Ok(()),
        }
    }
}
