//! Refereeing a record.

use super::{Record, claim};
use crate::game::{Error, Result};
use crate::variants::Game;

/// How far a record holds, and what is wrong with it.
pub struct Checked {
    /// After the last legal move; `None` if there is no first position.
    pub game: Option<Game>,
    pub fault: Option<Defect>,
}

/// The first thing wrong with a record.
pub struct Defect {
    pub error: Error,
    /// The number of the move that was refused, counted from 1, if it was one.
    pub ply: Option<usize>,
}

impl Checked {
    /// Plays the moves, and holds the `result` tag against where they lead.
    pub fn new(record: &Record) -> Self {
        if let Some(game) = &record.played {
            return Self { game: Some(game.clone()), fault: None };
        }
        let start = record.position().and_then(|position| Ok((position.start(record.config())?, position)));
        let (mut game, position) = match start {
            Ok(start) => start,
            Err(error) => return Self::unreadable(error),
        };
        let fault = match position.replay(&mut game) {
            Ok(()) => {
                claim::confirm(record.tags(), game.status()).err().map(|error| Defect { error, ply: None })
            }
            Err(error) => Some(Defect { error, ply: Some(game.plies() + 1) }),
        };
        Self { game: Some(game), fault }
    }

    pub fn unreadable(error: Error) -> Self {
        Self { game: None, fault: Some(Defect { error, ply: None }) }
    }
}

impl Record {
    /// The game after its moves, if the `result` tag agrees with them.
    ///
    /// ```
    /// let record: qiju::Record = "cc2 startpos moves d1e5 resign@p2 0-1".parse()?;
    /// assert!(record.game().is_ok() && record.confirmed_game().is_err());
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn confirmed_game(&self) -> Result<Game> {
        let game = self.game()?;
        claim::confirm(self.tags(), game.status()).map(|()| game)
    }
}
