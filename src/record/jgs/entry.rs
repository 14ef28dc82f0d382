//! The ten bytes of a move or an event.

use arrayvec::ArrayVec;

use super::header::Seating;
use crate::game::{Move, Outcome, Point, Reason, Result, Seat, refusal};

pub const ENTRY_BYTES: usize = 10;
/// An entry's first byte.
const MOVE: u8 = 0x5f;
const EVENT: u8 = 0xf5;
/// By the two lowest bits of a move's second byte.
const OUTCOMES: [Outcome; 4] = [Outcome::Quiet, Outcome::Wins, Outcome::Loses, Outcome::Trades];

/// What QQ says has happened.
pub enum Entry {
    Move {
        mv: Move,
        outcome: Outcome,
        flags: ArrayVec<Point, 2>,
    },
    /// The seat ran out of time, and stays in.
    Skip(Seat),
    Out(Seat, Reason),
    /// A player left the table, which changes nothing.
    Left,
    QqResult(QqResult),
}

/// How QQ says that the game ended.
#[derive(Clone, Copy)]
pub enum QqResult {
    Draw,
    SideLost,
    /// A player fled, or the cause is not understood. The moves alone say whether there is a result.
    Other,
}

impl Entry {
    #[inline]
    pub fn parse(bytes: &[u8; ENTRY_BYTES], seating: &Seating) -> Result<Self> {
        let point = |at: usize| seating.point([bytes[at], bytes[at + 1]]);
        Ok(match *bytes {
            [MOVE, bits, ..] => {
                let shown = [6, 8].into_iter().filter(|&at| bytes[at..at + 2] != [0, 0]);
                Self::Move {
                    mv: Move::Play(point(2)?, point(4)?),
                    outcome: OUTCOMES[usize::from(bits & 3)],
                    flags: shown.map(point).collect::<Result<_>>()?,
                }
            }
            [EVENT, 2, color, ..] => Self::Skip(seating.seat(color)?),
            [EVENT, 3, color, detail, ..] => {
                let reason = match detail {
                    1 => Reason::Flag,
                    2 => Reason::Immobile,
                    3 => Reason::Timeout,
                    4 => Reason::Resign,
                    _ => Reason::Forfeit,
                };
                Self::Out(seating.seat(color)?, reason)
            }
            [EVENT, 4, ..] => Self::Left,
            [EVENT, 5, _, 2, ..] => Self::QqResult(QqResult::Draw),
            [EVENT, 5, _, 4, ..] => Self::QqResult(QqResult::SideLost),
            [EVENT, 5, ..] => Self::QqResult(QqResult::Other),
            [EVENT, event, ..] => {
                return Err(refusal!(records::JGS_EVENT, event));
            }
            [first, ..] => {
                return Err(refusal!(records::JGS_ENTRY, format!("{first:02X}")));
            }
        })
    }
}
