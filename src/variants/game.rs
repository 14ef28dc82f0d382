//! A game of any variant.

mod correction;
mod explanation;

use std::fmt;

pub use self::correction::Correction;
use self::correction::TakenBack;
use super::history::{AnyHistory, AnyView};
use super::{Config, Variant, list};
use crate::game::encoding::Encode;
use crate::game::perft::Brake;
use crate::game::sort::CompactSort;
use crate::game::{
    AnnotationMode, Belief, ErrorCode, Geometry, Move, Piece, Result, Seat, Seats, Status, Verdict,
    WrittenMove, refusal,
};
use crate::search::Signals;

/// A game with its history. Given every piece it is a referee; given `U`s it follows moves by their annotations (the protocol's "endings").
///
/// A call that fails changes nothing.
///
/// ```
/// use qiju::{Config, Game, Variant};
///
/// let mut game = Game::new(&Config::new(Variant::Cc2))?;
/// assert_eq!(game.legal_moves().len(), 14);
/// let verdict = game.play(&"c1e5".parse()?)?;
/// assert_eq!(verdict.to_string(), "c1e5 hop path c1-e5 turn p2");
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct Game {
    config: Config,
    from_fen: bool,
    history: Box<dyn AnyHistory>,
    /// The moves that `redo` can make, the next one last.
    taken_back: Vec<TakenBack>,
}

impl Game {
    /// The most moves that a game may have.
    pub const MAX_PLIES: usize = 250_000;
    /// The deepest perft.
    pub const MAX_PERFT_DEPTH: u32 = 64;

    /// The game at its start position.
    pub fn new(config: &Config) -> Result<Self> {
        Self::open(config, None)
    }

    /// The game at the position that `fen` describes.
    pub fn from_fen(config: &Config, fen: &str) -> Result<Self> {
        Self::open(config, Some(fen))
    }

    fn open(config: &Config, fen: Option<&str>) -> Result<Self> {
        let history = list::open(config, fen)?;
        Ok(Self { history, config: config.public(), from_fen: fen.is_some(), taken_back: Vec::new() })
    }

    /// The game at its start position, for following one that is played elsewhere: nothing is dealt from the seed.
    ///
    /// The armies that `config` has no layout for are unknown, and in flip play every piece is. Open Junqi needs
    /// every layout.
    ///
    /// ```
    /// use qiju::{Cause, Config, Game, Variant};
    ///
    /// let mut game = Game::without_deal(&Config::new(Variant::JunqiFlip))?;
    /// assert_eq!(game.play(&"c3".parse()?).unwrap_err().cause(), Some(Cause::PieceNeeded));
    /// assert_eq!(game.play(&"c3:2M".parse()?)?.to_string(), "c3c3 flip piece 2M turn p2");
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn without_deal(config: &Config) -> Result<Self> {
        let (variant, setups) = (config.variant(), config.setups());
        let game = Self::new(config)?;
        if !variant.is_junqi()
            || variant.has_secrets() && variant.has_layouts() && setups.iter().any(Option::is_some)
        {
            return Ok(game);
        } else if variant.has_secrets() {
            // What neither of two rivals knows of the other is everything.
            return game.start_seen_by(Seat::P1)?.start_seen_by(Seat::P2);
        }
        let lacking = Seats::first(variant.seats()).iter().find(|seat| setups[seat.index()].is_none());
        lacking.map_or(Ok(game), |seat| Err(refusal!(layouts::LAYOUT_NEEDED, variant, seat)))
    }

    /// The same moves from the same first position, under other house rules.
    pub(crate) fn under(&self, config: &Config) -> Result<Self> {
        let mut again = Self::open(config, self.start_fen().as_deref())?;
        self.moves().try_for_each(|written| again.replay(&written))?;
        Ok(Self { taken_back: self.taken_back.clone(), ..again })
    }

    /// The variant and house rules. The seed and setups are not kept.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The variant being played.
    pub fn variant(&self) -> Variant {
        self.config.variant()
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.history.status()
    }

    /// The seats that are neither out nor finished.
    pub fn playing(&self) -> Seats {
        self.history.playing()
    }

    /// The position, with all that the game was given.
    pub fn fen(&self) -> String {
        self.history.fen()
    }

    /// The legal moves in text order; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.status().turn().is_some() { self.history.moves_in_text_order() } else { Vec::new() }
    }

    /// Makes one of the legal moves, and returns it. That is much faster than to list them and play one.
    ///
    /// `choose` is told their number, and gives one below it. The moves are numbered in no particular order.
    /// It fails if the game is over, or if the move's outcome turns on a piece that the game was not given.
    ///
    /// ```
    /// use qiju::{Config, Game, Variant};
    ///
    /// let mut game = Game::new(&Config::new(Variant::Cc2))?;
    /// let moves = game.legal_moves();
    /// assert!(moves.contains(&game.play_chosen(|count| count / 2)?));
    /// # Ok::<(), qiju::Error>(())
    /// ```
    #[inline]
    pub fn play_chosen(&mut self, mut choose: impl FnMut(usize) -> usize) -> Result<Move> {
        self.admit()?;
        let mv = self.history.play_nth(&mut |count| choose(count).min(count - 1))?;
        self.note_move();
        Ok(mv)
    }

    /// Judges and makes a move, as the protocol's `move` does: a referee ignores its annotation.
    pub fn play(&mut self, written: &WrittenMove) -> Result<Verdict> {
        let judged = self.admit().and_then(|()| self.history.announce(written, AnnotationMode::Ignore));
        judged.inspect(|_| self.note_move()).map_err(|error| self.explain(error, written))
    }

    /// Makes a move of a recorded game, as `position` does: its annotation, if it has one, must be true.
    ///
    /// It is faster than [`Game::play`], since it finds no path.
    #[inline]
    pub fn replay(&mut self, written: &WrittenMove) -> Result<()> {
        let judged = self.admit().and_then(|()| self.history.play(written, AnnotationMode::Check));
        judged.map(|()| self.note_move()).map_err(|error| self.explain(error, written))
    }

    #[inline]
    fn admit(&self) -> Result<()> {
        self.mover()?;
        if self.plies() >= Self::MAX_PLIES {
            return Err(refusal!(commands::TOO_MANY_MOVES, Self::MAX_PLIES));
        }
        Ok(())
    }

    /// The seat to move, or the refusal that a finished game gives.
    #[inline]
    pub(crate) fn mover(&self) -> Result<Seat> {
        let status = self.status();
        status.turn().ok_or_else(|| refusal!(moves::GAME_OVER, status))
    }

    /// How many moves have been made, resignations and agreed draws included.
    pub fn plies(&self) -> usize {
        self.history.verdicts().len()
    }

    /// The verdict on each move so far. It has a path only if the move was typed as a chain.
    pub(crate) fn verdicts(&self) -> &[Verdict] {
        self.history.verdicts()
    }

    /// The moves so far, with annotations if they cannot be replayed without.
    pub fn moves(&self) -> impl Iterator<Item = WrittenMove> {
        let write = if self.history.needs_annotations() { Verdict::annotated } else { Verdict::written };
        self.verdicts().iter().map(write)
    }

    /// The game before its first move.
    pub fn restarted(&self) -> Self {
        self.with_history(self.history.restarted(None))
    }

    /// The FEN of the first position, unless the variant and house rules alone give it.
    pub fn start_fen(&self) -> Option<String> {
        (self.from_fen || self.variant().is_junqi()).then(|| self.restarted().fen())
    }

    /// The same game with only what `seat` knows, as that seat's own process would hold it.
    pub fn seen_by(&self, seat: Seat) -> Result<Self> {
        let mut seen = self.start_seen_by(seat)?;
        self.verdicts().iter().try_for_each(|verdict| seen.replay(&verdict.annotated()))?;
        Ok(seen)
    }

    /// The first position as `seat` knew it.
    pub(crate) fn start_seen_by(&self, seat: Seat) -> Result<Self> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        Ok(self.with_history(self.history.restarted(Some(seat))))
    }

    /// The present position as `seat` knows it, without the moves. It costs the same however long the game.
    pub(crate) fn position_seen_by(&self, seat: Seat) -> Result<Self> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        Ok(Self { from_fen: true, ..self.with_history(self.history.snapshot(seat)) })
    }

    fn with_history(&self, history: Box<dyn AnyHistory>) -> Self {
        Self { config: self.config.clone(), from_fen: self.from_fen, history, taken_back: Vec::new() }
    }

    /// Whether the game was given this seat's own pieces, so that it can play for it.
    pub fn knows_pieces_of(&self, seat: Seat) -> bool {
        seat.index() < self.variant().seats() && self.history.knows_pieces_of(seat)
    }

    fn check_known(&self, seat: Seat) -> Result<()> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        if self.knows_pieces_of(seat) {
            return Ok(());
        }
        Err(refusal!(moves::OWN_PIECES_UNKNOWN, seat))
    }

    /// Whose beliefs are meant if no seat is named: the mover's, or in a player's copy of the game that player's.
    pub fn believer(&self) -> Result<Seat> {
        let mover = self.mover()?;
        let mut seats = Seats::first(self.variant().seats()).round_from(mover);
        Ok(seats.find(|&seat| self.knows_pieces_of(seat)).unwrap_or(mover))
    }

    /// The chances for each piece that is hidden from `seat`.
    pub fn beliefs(&self, seat: Seat) -> Result<Vec<Belief>> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        Ok(self.history.beliefs(seat))
    }

    /// The pieces on the board, in the order of a FEN, with all that the game was given.
    pub fn pieces(&self) -> Vec<Piece> {
        self.history.pieces()
    }

    /// The board, for drawing it.
    pub fn geometry(&self) -> Geometry {
        self.history.geometry()
    }

    /// The number of positions `depth` moves ahead, for each legal move in text order.
    ///
    /// `depth` is at least 1. It is `None` if `signals` stopped the count.
    pub fn perft(&self, depth: u32, signals: &Signals) -> Result<Option<Vec<(Move, u64)>>> {
        if !(1..=Self::MAX_PERFT_DEPTH).contains(&depth) {
            return Err(refusal!(commands::PERFT_DEPTH, Self::MAX_PERFT_DEPTH));
        }
        if self.status().turn().is_none() {
            return Ok(Some(Vec::new()));
        }
        let brake = Brake::new(signals.stop_flag());
        let mut counts = self.history.perft(depth, &brake)?;
        counts.order_by_key(|(mv, _)| mv.to_string());
        Ok((!brake.was_applied()).then_some(counts))
    }

    /// The present position, for writing it as numbers.
    pub(crate) fn encoder(&self) -> &dyn Encode {
        self.history.encoder()
    }

    /// What the seat to move knows.
    pub(super) fn view(&self) -> Result<(Seat, Box<dyn AnyView>)> {
        let seat = self.mover()?;
        self.check_known(seat)?;
        Ok((seat, self.history.view(seat)))
    }

    /// What any seat knows, which is what an onlooker does if its pieces were not given.
    pub(super) fn view_of(&self, seat: Seat) -> Result<Box<dyn AnyView>> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        Ok(self.history.view(seat))
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { taken_back: self.taken_back.clone(), ..self.with_history(self.history.duplicate()) }
    }
}

/// Shows nothing that is hidden from any seat.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("variant", &self.variant())
            .field("plies", &self.plies())
            .finish_non_exhaustive()
    }
}
