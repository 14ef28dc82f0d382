//! `qiju play --enter`: a game that is played elsewhere, and typed in with its outcomes.

use super::layouts::SeatChoice;
use crate::game::notation::list_items;
use crate::game::{Error, ErrorCode, Move, Result, Seat, Seats, WrittenMove};
use crate::record::{Record, Tags};
use crate::variants::{Config, Correction, Game, Variant};

/// The tag in which a saved game remembers that it is being entered, and for which seats.
const TAG: &str = "entered";

#[derive(clap::Args)]
#[group(multiple = true, conflicts_with_all = ["players", "skill", "puzzles"])]
pub struct EnterFlags {
    /// Enter a game from a real board or a scoresheet: you type every seat's moves, with their outcomes
    #[arg(long)]
    enter: bool,
    /// Enter a game in which this seat is yours; or several, or none [default: that of the first --layout, or p1]
    #[arg(long, value_name = "SEAT", value_parser = seats)]
    seat: Option<Seats>,
    /// Enter a game, and get a hint on each of your turns
    #[arg(long)]
    advise: bool,
}

fn seats(text: &str) -> Result<Seats> {
    match &list_items(text)[..] {
        [] => text.parse().map(Seats::only),
        [word] if word.eq_ignore_ascii_case("none") => Ok(Seats::NONE),
        words => words.iter().map(|word| word.parse::<Seat>()).collect(),
    }
}

impl EnterFlags {
    pub fn are_given(&self) -> bool {
        self.enter || self.seat.is_some() || self.advise
    }

    /// For a new game.
    pub fn start(&self, config: &Config, layouts: &[SeatChoice]) -> Result<Entering> {
        self.with_usual_seats(config, Seats::only(layouts.first().map_or(Seat::P1, SeatChoice::seat)))
    }

    /// For a game that was read from a file.
    pub fn resume(&self, game: &Game, tags: &Tags) -> Result<Entering> {
        let start = game.restarted();
        let known = Seats::first(game.variant().seats()).iter().find(|&seat| start.knows_pieces_of(seat));
        self.with_usual_seats(game.config(), Entering::seats_in(tags).unwrap_or(known.into_iter().collect()))
    }

    fn with_usual_seats(&self, config: &Config, usual: Seats) -> Result<Entering> {
        let own = self.seat.unwrap_or(usual);
        own.iter().try_for_each(|seat| config.check_seat(seat, ErrorCode::Syntax))?;
        Ok(Entering { own, advises: self.advise })
    }
}

/// For whom a game is entered.
#[derive(Clone, Copy)]
pub struct Entering {
    pub own: Seats,
    /// Whether each turn of those seats brings a hint.
    pub advises: bool,
}

impl Entering {
    /// The seats of a saved game that was being entered. Another program's tag of the same name is passed over.
    pub fn seats_in(tags: &Tags) -> Option<Seats> {
        seats(tags.get(TAG)?).ok()
    }

    pub fn write_to(&self, tags: &mut Tags) -> Result<()> {
        let is_free = tags.get(TAG).is_none() || Self::seats_in(tags).is_some();
        if is_free { tags.set(TAG, &self.own.to_string()) } else { Ok(()) }
    }

    /// The seats whose layouts the person can see.
    pub fn visible(&self, config: &Config) -> Result<Seats> {
        let seats = Game::new(config)?.geometry().seats;
        Ok(match config.variant() {
            Variant::Junqi4Team => self.own.iter().flat_map(|seat| seats[seat.index()].team.iter()).collect(),
            variant if variant.has_secrets() => self.own,
            variant => Seats::first(variant.seats()),
        })
    }
}

/// A scoresheet's game as far as it is legal. The other moves wait for a correction.
pub fn as_far_as_legal(record: &Record) -> Result<(Game, Correction)> {
    let (position, config) = (record.position()?, record.config());
    let start = position.fen.map_or_else(|| Game::without_deal(config), |fen| Game::from_fen(config, fen))?;
    let mut moves = Vec::new();
    for word in position.moves() {
        moves.push(word.parse().map_err(|error: Error| error.at_ply(moves.len() + 1))?);
    }
    let mut game = allowing_skips(&start, &moves)?;
    let correction = game.go_on_with(moves);
    Ok((game, correction))
}

/// A copy of the game. If a turn is skipped where `SkipLimit` is not set, it is set as high as it goes.
pub fn allowing_skips(game: &Game, moves: &[WrittenMove]) -> Result<Game> {
    const RULE: &str = "SkipLimit";
    let mut config = game.config().clone();
    let has_skip = moves.iter().any(|written| matches!(written.mv, Move::Skip(_)));
    if !has_skip || !config.variant().is_junqi() || config.rules().any(|(name, _)| name == RULE) {
        return Ok(game.clone());
    }
    config.set_rule(RULE, "250")?;
    game.under(&config)
}
