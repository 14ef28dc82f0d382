//! All that the referee knows of a game. `sight` picks who is told what.

use super::{CONFLICT, Result, refuse};
use crate::game::{Move, Outcome, Piece, Seat, Seats, Verdict, WrittenMove};
use crate::junqi::Layout;
use crate::record::{Record, Tags};
use crate::variants::{Config, Game, Variant};

/// The most moves of a record that the board takes.
pub const MOST_MOVES: usize = 5000;

/// A move that has been made.
#[derive(Clone)]
pub struct Step {
    pub written: WrittenMove,
    pub seat: Seat,
    pub verdict: Verdict,
    /// The seats that were playing before it.
    pub playing: Seats,
    /// The pieces that came off in its fight.
    pub fallen: Vec<Piece>,
}

#[derive(Clone)]
pub struct Play {
    /// The record before the first move, with every piece.
    pub start: String,
    pub game: Game,
    pub steps: Vec<Step>,
    /// One for each seat, or none if the pieces were not arranged here.
    pub layouts: Vec<Layout>,
    /// The record lacks some pieces, so it can be looked through but not refereed.
    pub is_partial: bool,
}

impl Play {
    pub fn starting(game: Game, start: String, layouts: Vec<Layout>) -> Self {
        let is_partial = game.pieces().iter().any(|piece| piece.letter == Some('U'));
        Self { start, game, steps: Vec::new(), layouts, is_partial }
    }

    pub fn dealt(mut config: Config, layouts: Vec<Layout>) -> Result<Self> {
        for (index, layout) in layouts.iter().enumerate() {
            config.set_up(Seat::at(index), *layout)?;
        }
        let game = Game::new(&config)?;
        let start = Record::of(&game, Tags::default()).to_string();
        Ok(Self::starting(game, start, layouts))
    }

    /// Plays a record again from its start, for the verdicts.
    pub fn loaded(record: &Record) -> Result<Self> {
        let whole = record.game()?;
        if whole.plies() > MOST_MOVES {
            return Err(refuse!(
                CONFLICT,
                "too-long",
                "the game has {0} moves, and the board takes {1}",
                "这局棋有 {0} 手，而棋盘最多载入 {1} 手",
                whole.plies(),
                MOST_MOVES
            ));
        }
        let game = whole.restarted();
        let start = Record::of(&game, record.tags().clone()).to_string();
        let mut play = Self::starting(game, start, Vec::new());
        whole.moves().try_for_each(|written| play.make(written))?;
        Ok(play)
    }

    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    pub fn seats(&self) -> Seats {
        Seats::first(self.variant().seats())
    }

    pub fn plies(&self) -> usize {
        self.steps.len()
    }

    pub fn record(&self) -> String {
        let mut text = self.start.clone();
        for (index, step) in self.steps.iter().enumerate() {
            text += if index == 0 { " moves " } else { " " };
            text += &step.written.to_string();
        }
        text
    }

    pub fn make(&mut self, written: WrittenMove) -> Result<()> {
        let (mover, playing) = (self.game.mover()?, self.game.playing());
        let mut fallen = if self.variant().is_junqi() { self.game.pieces() } else { Vec::new() };
        let verdict = self.game.play(&written)?;
        fallen.retain(|piece| match (verdict.played(), verdict.outcome()) {
            (Move::Play(_, to), Outcome::Wins) => piece.point == to,
            (Move::Play(from, _), Outcome::Loses) => piece.point == from,
            (Move::Play(from, to), Outcome::Trades) => piece.point == from || piece.point == to,
            _ => false,
        });
        fallen.shrink_to_fit();
        let seat = if let Move::GiveUp(seat, _) = verdict.played() { seat } else { mover };
        self.steps.push(Step { written, seat, verdict, playing, fallen });
        Ok(())
    }

    /// The game after its first `ply` moves.
    pub fn game_at(&self, ply: usize) -> Result<Game> {
        if ply == self.plies() {
            return Ok(self.game.clone());
        }
        let mut game = self.game.restarted();
        self.steps[..ply].iter().try_for_each(|step| game.replay(&step.verdict.annotated()))?;
        Ok(game)
    }

    /// Takes back all moves after the first `ply`, and gives them.
    pub fn go_back(&mut self, ply: usize) -> Result<Vec<Step>> {
        let ply = ply.min(self.plies());
        self.game = self.game_at(ply)?;
        Ok(self.steps.split_off(ply))
    }

    pub fn set_layout(&mut self, seat: Seat, layout: Layout) -> Result<()> {
        let mut layouts = self.layouts.clone();
        layouts[seat.index()] = layout;
        *self = Self::dealt(self.game.config().clone(), layouts)?;
        Ok(())
    }

    /// Each seat's team.
    pub fn teams(&self) -> Vec<Seats> {
        self.game.geometry().seats.iter().map(|seat| seat.team).collect()
    }

    /// The value of `SkipLimit`, which is 0 in a game that lacks the rule.
    pub fn skip_limit(&self) -> u32 {
        let value = self.game.config().rules().find(|(name, _)| *name == "SkipLimit");
        value.and_then(|(_, value)| value.parse().ok()).unwrap_or(0)
    }
}
