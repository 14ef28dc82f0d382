//! Moves, bare and as they are written.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Outcome, Point, Reason, Seat, TurnedPiece};

/// Anything that stands in a game's list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// From one point to another. A flip has the same point twice.
    Play(Point, Point),
    /// The move of a seat that has no other.
    Pass,
    /// A seat leaves the game: the reason is `Resign`, `Timeout` or `Forfeit`. Any other is refused.
    GiveUp(Seat, Reason),
    /// An agreed draw.
    Draw,
    /// Junqi under `SkipLimit`: the seat to move loses its turn.
    Skip(Seat),
}

pub fn in_text_order(moves: Vec<Move>) -> Vec<Move> {
    // Sorting plain numbers is several times faster. Each has the move's place in its lowest bits.
    let key = |(place, &mv): (u64, &Move)| match mv {
        Move::Play(from, to) => {
            u64::from(from.text_rank(true)) << 48 | u64::from(to.text_rank(false)) << 32 | place
        }
        _ => place,
    };
    let mut keys: Vec<u64> = (0..).zip(&moves).map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| moves[key as u32 as usize]).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(from, to) => from.fmt(f).and_then(|()| to.fmt(f)),
            Self::Pass => f.write_str("pass"),
            Self::GiveUp(seat, reason) => write!(f, "{reason}@{seat}"),
            Self::Draw => f.write_str("draw"),
            Self::Skip(seat) => write!(f, "skip@{seat}"),
        }
    }
}

/// What a move brings along for a process that cannot work out the verdict: `:trades:flag@d12`.
///
/// The protocol calls it the move's "ending".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// `Flip` whenever `piece` is given.
    pub outcome: Option<Outcome>,
    pub piece: Option<TurnedPiece>,
    pub flags: ArrayVec<Point, 4>,
    pub outs: ArrayVec<Seat, 4>,
    pub reason: Option<Reason>,
}

impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.piece, self.outcome) {
            (Some(piece), _) => write!(f, ":{piece}")?,
            (None, Some(outcome)) => write!(f, ":{outcome}")?,
            (None, None) => {}
        }
        self.flags.iter().try_for_each(|point| write!(f, ":flag@{point}"))?;
        self.outs.iter().try_for_each(|seat| write!(f, ":out@{seat}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, ":reason@{reason}"))
    }
}

/// A move as it is typed, with its chain and its annotation if it has them: `c1-e5-g5`, `a6a7:loses`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub(crate) mv: Move,
    /// Every point of a chain of three or more; otherwise empty.
    pub(crate) chain: Vec<Point>,
    pub(crate) annotation: Option<Annotation>,
}

impl WrittenMove {
    /// The move without its chain and annotation.
    pub fn bare(&self) -> Move {
        self.mv
    }
}

impl From<Move> for WrittenMove {
    fn from(mv: Move) -> Self {
        Self { mv, chain: Vec::new(), annotation: None }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.chain.is_empty() {
            self.mv.fmt(f)?;
        } else {
            f.write_str(&super::join(&self.chain, "-"))?;
        }
        self.annotation.iter().try_for_each(|annotation| annotation.fmt(f))
    }
}
