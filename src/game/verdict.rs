//! What the referee says after a move.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Annotation, Move, Point, Result, Seat, Seats, WrittenMove, join, refusal, word_enum};

word_enum! {
    /// What a move did.
    #[non_exhaustive]
    pub enum Outcome {
        /// A peg went to a neighbouring hole.
        Step = "step",
        /// A peg made one or more hops.
        Hop = "hop",
        /// A blocked peg changed places with a rival's.
        Swap = "swap",
        /// The seat had no move.
        Pass = "pass",
        /// A piece went to an empty point.
        Quiet = "quiet",
        /// The attacker took the point.
        Wins = "wins",
        /// The attacker died.
        Loses = "loses",
        /// Both pieces died.
        Trades = "trades",
        /// A piece was turned up.
        Flip = "flip",
        /// A seat resigned.
        Resign = "resign",
        /// A seat ran out of time.
        Timeout = "timeout",
        /// A seat was disqualified.
        Forfeit = "forfeit",
        /// The seats agreed to a draw.
        Draw = "draw",
        /// A seat lost its turn.
        Skip = "skip",
    }
}

word_enum! {
    /// Why a game ended.
    #[non_exhaustive]
    pub enum Reason {
        /// A seat filled its goal.
        Goal = "goal",
        /// A position occurred for the third time.
        Repetition = "repetition",
        /// `MoveLimit` was reached.
        Limit = "limit",
        /// A flag was taken.
        Flag = "flag",
        /// A seat could not move.
        Immobile = "immobile",
        /// `QuietLimit` was reached.
        Quiet = "quiet",
        /// A seat resigned.
        Resign = "resign",
        /// A seat ran out of time.
        Timeout = "timeout",
        /// A seat was disqualified.
        Forfeit = "forfeit",
        /// The seats agreed to a draw.
        Agreed = "agreed",
    }
}

impl Reason {
    /// Whether a seat can give up for this reason.
    pub(crate) fn is_for_giving_up(self) -> bool {
        matches!(self, Self::Resign | Self::Timeout | Self::Forfeit)
    }

    /// The outcome of giving up for this reason.
    pub(crate) fn giving_up(self) -> Outcome {
        match self {
            Self::Timeout => Outcome::Timeout,
            Self::Forfeit => Outcome::Forfeit,
            _ => Outcome::Resign,
        }
    }
}

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The game goes on, with this seat to move.
    Turn(Seat),
    /// The game has ended.
    Over {
        /// Empty for a draw.
        winners: Seats,
        /// Why it ended.
        reason: Reason,
    },
}

impl Status {
    pub(crate) const fn drawn(reason: Reason) -> Self {
        Self::Over { winners: Seats::NONE, reason }
    }

    /// The seat to move, while the game goes on.
    pub const fn turn(self) -> Option<Seat> {
        match self {
            Self::Turn(seat) => Some(seat),
            Self::Over { .. } => None,
        }
    }

    /// The reason, once the game has ended.
    pub const fn reason(self) -> Option<Reason> {
        match self {
            Self::Turn(_) => None,
            Self::Over { reason, .. } => Some(reason),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(seat) => write!(f, "turn {seat}"),
            Self::Over { winners, reason } => write!(f, "winner {winners} reason {reason}"),
        }
    }
}

/// The piece that a flip shows, written `2M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnedPiece {
    /// 1 or 2.
    pub army: u8,
    /// The capital letter of its kind.
    pub letter: char,
}

impl fmt::Display for TurnedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.army, self.letter)
    }
}

/// What every seat may know about a move. It prints as the protocol's `verdict` line, less that word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) mv: Move,
    pub(crate) outcome: Outcome,
    pub(crate) piece: Option<TurnedPiece>,
    pub(crate) status: Status,
    /// `None` if all its lists are empty. Few moves have any, and a small verdict is quicker to make and to keep.
    details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    /// As a [`Referee`](super::Referee) gives it, only a typed chain: finding a path costs more than the move.
    path: Vec<Point>,
    flags: ArrayVec<Point, 4>,
    outs: ArrayVec<Seat, 4>,
    done: ArrayVec<Seat, { Seat::MAX }>,
}

impl Verdict {
    /// A verdict with nothing to add to the outcome.
    #[inline(always)]
    pub(crate) fn new(mv: Move, outcome: Outcome, status: Status) -> Self {
        Self { mv, outcome, piece: None, status, details: None }
    }

    #[inline(always)]
    pub(crate) fn with_piece(mut self, piece: Option<TurnedPiece>) -> Self {
        self.piece = piece;
        self
    }

    #[inline(always)]
    pub(crate) fn with_path(self, path: &[Point]) -> Self {
        self.with(path, |details| &mut details.path)
    }

    #[inline(always)]
    pub(crate) fn with_flags(self, flags: &[Point]) -> Self {
        self.with(flags, |details| &mut details.flags)
    }

    #[inline(always)]
    pub(crate) fn with_outs(self, outs: &[Seat]) -> Self {
        self.with(outs, |details| &mut details.outs)
    }

    #[inline(always)]
    pub(crate) fn with_done(self, done: &[Seat]) -> Self {
        self.with(done, |details| &mut details.done)
    }

    #[inline(always)]
    fn with<T: Copy, L: Extend<T>>(mut self, items: &[T], list: fn(&mut Details) -> &mut L) -> Self {
        #[cold]
        fn extended<T: Copy, L: Extend<T>>(
            details: Option<Box<Details>>,
            items: &[T],
            list: fn(&mut Details) -> &mut L,
        ) -> Box<Details> {
            let mut details = details.unwrap_or_default();
            list(&mut details).extend(items.iter().copied());
            details
        }
        if !items.is_empty() {
            self.details = Some(extended(self.details.take(), items, list));
        }
        self
    }

    /// The move that was judged.
    pub fn played(&self) -> Move {
        self.mv
    }

    /// What the move did.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The points along a hop, or along a Junqi move of more than one link; otherwise empty.
    pub fn path(&self) -> &[Point] {
        self.details.as_ref().map_or(&[], |details| &details.path)
    }

    /// The piece that was turned up.
    pub fn piece(&self) -> Option<TurnedPiece> {
        self.piece
    }

    /// The flags that the move showed, by seat.
    pub fn flags(&self) -> &[Point] {
        self.details.as_ref().map_or(&[], |details| &details.flags)
    }

    /// The seats that the move put out, in the order that it happened.
    pub fn outs(&self) -> &[Seat] {
        self.details.as_ref().map_or(&[], |details| &details.outs)
    }

    /// The seats that the move brought home, under `PlayOut`.
    pub fn done(&self) -> &[Seat] {
        self.details.as_ref().map_or(&[], |details| &details.done)
    }

    /// The game after the move.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The move as it was typed, without an annotation.
    pub(crate) fn written(&self) -> WrittenMove {
        WrittenMove { mv: self.mv, chain: self.path().to_vec(), annotation: None }
    }

    /// The move with all that a player's process needs to follow it.
    pub(crate) fn annotated(&self) -> WrittenMove {
        let says_it_all = match self.mv {
            Move::GiveUp(..) => self.outs().len() == 1 && self.flags().is_empty(),
            Move::Skip(_) => self.outs().is_empty(),
            Move::Pass | Move::Draw => true,
            Move::Play(..) => false,
        };
        let annotation = (!says_it_all).then(|| Annotation {
            outcome: Some(self.outcome),
            piece: self.piece,
            flags: self.flags().iter().copied().collect(),
            outs: self.outs().iter().copied().collect(),
            reason: self.status.reason(),
        });
        WrittenMove { annotation, ..self.written() }
    }

    /// Refuses an annotation that says something other than this verdict. It may leave things out.
    pub(crate) fn confirm(&self, annotation: &Annotation) -> Result<()> {
        let agrees = annotation.outcome.is_none_or(|outcome| outcome == self.outcome)
            && annotation.piece.is_none_or(|piece| Some(piece) == self.piece)
            && annotation.flags.iter().all(|flag| self.flags().contains(flag))
            && annotation.outs.iter().all(|seat| self.outs().contains(seat))
            && annotation.reason.is_none_or(|reason| Some(reason) == self.status.reason());
        if agrees {
            return Ok(());
        }
        Err(refusal!(moves::WRONG_ENDING, annotation, self.annotated()))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.mv, self.outcome)?;
        if !self.path().is_empty() {
            write!(f, " path {}", join(self.path(), "-"))?;
        }
        self.piece.iter().try_for_each(|piece| write!(f, " piece {piece}"))?;
        self.flags().iter().try_for_each(|point| write!(f, " flag {point}"))?;
        self.outs().iter().try_for_each(|seat| write!(f, " out {seat}"))?;
        self.done().iter().try_for_each(|seat| write!(f, " done {seat}"))?;
        write!(f, " {}", self.status)
    }
}
