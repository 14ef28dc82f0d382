//! A seat's zone of six rows of five, as its owner sees it.

use super::{ARMY_SIZE, Board, Kind, Kinds, TwoSeats};
use crate::game::{Error, Phrase, Point, Seat, refusal};

/// One of a zone's 30 points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZonePoint {
    /// 0 is the front row and 5 the back row.
    pub row: usize,
    /// 0 is on the owner's left.
    pub column: usize,
}

impl ZonePoint {
    pub const ROWS: usize = 6;
    pub const COLUMNS: usize = 5;
    pub const COUNT: usize = Self::ROWS * Self::COLUMNS;

    /// Where each letter of a layout goes.
    pub const LAYOUT: [Self; ARMY_SIZE] = {
        let mut points = [Self::at(0); ARMY_SIZE];
        let (mut index, mut found) = (0, 0);
        while index < Self::COUNT {
            if !Self::at(index).is_camp() {
                points[found] = Self::at(index);
                found += 1;
            }
            index += 1;
        }
        points
    };

    /// The point with this [`index`](Self::index).
    pub const fn at(index: usize) -> Self {
        Self { row: index / Self::COLUMNS, column: index % Self::COLUMNS }
    }

    /// Its place among the 30: the front row first, each row from the left, camps included.
    pub const fn index(self) -> usize {
        self.row * Self::COLUMNS + self.column
    }

    /// Its name for p1 on the board for two, by which refusals name the points of a layout that has no seat.
    pub fn first_seats_point(self) -> Point {
        TwoSeats::point(TwoSeats::zone_square(Seat::P1, self))
    }

    pub const fn is_camp(self) -> bool {
        matches!((self.row, self.column), (1 | 3, 1 | 3) | (2, 2))
    }

    pub const fn is_headquarters(self) -> bool {
        matches!((self.row, self.column), (5, 1 | 3))
    }

    /// The kinds that a layout may put here.
    pub const fn allows(self) -> Kinds {
        match self.row {
            _ if self.is_headquarters() => Kinds::ALL,
            0 => Kinds::MOVING.without(Kind::Bomb),
            1..=3 => Kinds::MOVING,
            _ => Kinds::ALL.without(Kind::Flag),
        }
    }
}

/// The refusal of a piece that the layout rules keep off its point. `found` says where it stands.
pub(super) fn misplaced(kind: Kind, found: Phrase) -> Error {
    match kind {
        Kind::Flag => refusal!(layouts::FLAG_OUTSIDE_HEADQUARTERS, found),
        Kind::Mine => refusal!(layouts::MINE_TOO_FAR_FORWARD, found),
        _ => refusal!(layouts::BOMB_IN_FRONT_ROW, found),
    }
}
