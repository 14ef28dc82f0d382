//! What is asked of a position or a fight.

use std::ops::RangeInclusive;

use super::mailbox::{Mailbox, Occupant};
use super::symmetry::Symmetry;
use super::worded;
use crate::game::{Error, Outcome, Point, Result, Seat, refusal};

/// A set of occupants: a bit for each code, army and face that a member may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupants {
    pub codes: u16,
    pub armies: u8,
    pub faces: u8,
}

impl Occupants {
    pub const FACE_UP: u8 = 1;
    pub const FACE_DOWN: u8 = 2;
    pub const EMPTY: Self = Self { codes: 1, armies: 1, faces: Self::FACE_UP };
    /// Any peg, and any piece that is face up.
    pub const ANY: Self = Self { codes: !1, armies: 127, faces: Self::FACE_UP };

    #[inline]
    pub fn contains(self, occupant: Occupant) -> bool {
        let (army, face) = (self.armies >> occupant.army(), self.faces >> u8::from(occupant.is_face_down()));
        (self.codes >> occupant.code()) as u8 & army & face & 1 == 1
    }

    fn armies(self) -> impl Iterator<Item = u8> {
        (0..7).filter(move |army| self.armies >> army & 1 == 1)
    }

    /// A set that names no army stays as it is.
    fn image(self, symmetry: &Symmetry) -> Result<Self> {
        if self.armies == Self::ANY.armies {
            return Ok(self);
        }
        let add =
            |armies: u8, army| Ok(armies | 1 << symmetry.army(army).ok_or_else(|| no_seat(army.into()))?);
        Ok(Self { armies: self.armies().try_fold(0, add)?, ..self })
    }
}

fn no_seat(number: usize) -> Error {
    worded!(Syntax, "there is no seat p{0}", "没有 p{0} 这个座位", number)
}

pub fn off_board(point: Point) -> Error {
    refusal!(moves::NOT_ON_BOARD, point)
}

/// How many of some pieces are on the board, face up or down.
#[derive(Clone, Debug)]
pub struct Count {
    pub of: Occupants,
    pub range: RangeInclusive<u32>,
}

impl Count {
    /// Whether it holds whatever the unknown pieces are.
    fn holds(&self, mailbox: &Mailbox) -> bool {
        let has_code = |code: &u8| self.of.codes >> code & 1 == 1;
        let in_army = |army| (1..=Occupant::PEG).filter(has_code).map(move |code| mailbox.count(army, code));
        let least: u32 = self.of.armies().flat_map(in_army).sum();
        let unknown = |army| mailbox.count(army, Occupant::UNKNOWN);
        let of_no_army = if self.of.armies & 1 == 0 { unknown(0) } else { 0 };
        let of_no_kind = if has_code(&Occupant::UNKNOWN) { 0 } else { self.of.armies().map(unknown).sum() };
        self.range.contains(&least) && self.range.contains(&(least + of_no_army + of_no_kind))
    }
}

/// A position or a part of one.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub points: Vec<(Point, Occupants)>,
    pub material: Vec<Count>,
    /// The seat to move, and whether p1 plays army 2.
    pub turn: Option<(Seat, bool)>,
    /// How many points its board has, if it comes from a FEN.
    pub board_size: Option<usize>,
}

impl Pattern {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.material.is_empty() && self.board_size.is_none()
    }

    #[inline]
    pub fn has_points(&self, mailbox: &Mailbox, turn: Option<Seat>) -> bool {
        let is_turn =
            |(seat, is_swapped): (Seat, bool)| turn == Some(seat) && mailbox.is_swapped != Some(!is_swapped);
        self.turn.is_none_or(is_turn)
            && self.points.iter().all(|&(point, set)| set.contains(mailbox.at(point)))
    }

    pub fn has_material(&self, mailbox: &Mailbox) -> bool {
        self.material.iter().all(|count| count.holds(mailbox))
    }

    /// The pattern on a board of this many points, or why no position there can fit it.
    pub fn image(&self, symmetry: &Symmetry, board_size: usize) -> Result<Self> {
        if self.board_size.is_some_and(|size| size != board_size) {
            return Err(worded!(BadPosition, "the FEN is of another board", "这个 FEN 属于另一种棋盘"));
        }
        let point = |&(point, set): &(Point, Occupants)| {
            Ok((symmetry.point(point).ok_or_else(|| off_board(point))?, set.image(symmetry)?))
        };
        let count = |count: &Count| Ok(Count { of: count.of.image(symmetry)?, ..count.clone() });
        let turn = |(seat, is_swapped): (Seat, bool)| {
            Ok((symmetry.seat(seat).ok_or_else(|| no_seat(seat.number()))?, is_swapped))
        };
        Ok(Self {
            points: self.points.iter().map(point).collect::<Result<_>>()?,
            material: self.material.iter().map(count).collect::<Result<_>>()?,
            turn: self.turn.map(turn).transpose()?,
            board_size: self.board_size,
        })
    }
}

/// A fight between two pieces.
#[derive(Clone, Copy, Debug)]
pub struct FightPattern {
    pub pieces: [Occupants; 2],
    /// How it ends for the first piece.
    pub outcome: Option<Outcome>,
    /// Whether the first piece must be the attacker.
    pub is_attack: bool,
}

impl FightPattern {
    pub fn fits(&self, attacker: Occupant, defender: Occupant, outcome: Outcome) -> bool {
        let fits = |first, second, outcome| {
            self.pieces[0].contains(first)
                && self.pieces[1].contains(second)
                && self.outcome.is_none_or(|wanted| wanted == outcome)
        };
        let for_defender = match outcome {
            Outcome::Wins => Outcome::Loses,
            Outcome::Loses => Outcome::Wins,
            other => other,
        };
        fits(attacker, defender, outcome) || !self.is_attack && fits(defender, attacker, for_defender)
    }

    pub fn image(&self, symmetry: &Symmetry) -> Result<Self> {
        Ok(Self { pieces: [self.pieces[0].image(symmetry)?, self.pieces[1].image(symmetry)?], ..*self })
    }
}
