//! The holes of the star, their coordinates and their names.

use std::fmt;

use crate::game::{Detail, Phrase, Point, word_enum};

/// The six directions in axial coordinates: `x` runs along a row and `y` counts rows upwards.
pub const DIRECTIONS: [(i32, i32); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
/// Holes in each row, from `a` to `q`.
pub const ROW_LENGTHS: [usize; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
/// Bits from one row of a class to the next.
pub const ROW_STRIDE: i32 = 7;

word_enum! {
    /// A point of the star, clockwise from the bottom.
    pub enum Corner {
        South = "S",
        SouthWest = "SW",
        NorthWest = "NW",
        North = "N",
        NorthEast = "NE",
        SouthEast = "SE",
    }
}

impl Corner {
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    pub const fn tip(self) -> Hole {
        let (x, y) = [(4, -8), (-4, -4), (-8, 4), (-4, 8), (4, 4), (8, -4)][self as usize];
        Hole::at(x, y).expect("a tip is on the star")
    }
}

/// A hole, numbered by its place in a [`Bitboard`](super::Bitboard): 64 times its class, plus its bit.
///
/// The class is the parity of both coordinates. A hop never changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Hole(u8);

impl Hole {
    /// A number that no hole has, with no neighbours. It pads lists.
    pub const NOWHERE: Self = Self(0);

    /// All 121, row by row from `a1`.
    pub const ALL: [Self; 121] = {
        let (mut all, mut count, mut cell) = ([Self::NOWHERE; 121], 0, 0);
        while cell < 17 * 17 {
            if let Some(hole) = Self::at(cell % 17 - 8, cell / 17 - 8) {
                all[count] = hole;
                count += 1;
            }
            cell += 1;
        }
        all
    };

    /// The hole at these coordinates; the centre is (0, 0).
    pub const fn at(x: i32, y: i32) -> Option<Self> {
        let z = -x - y;
        if !(x <= 4 && y <= 4 && z <= 4 || x >= -4 && y >= -4 && z >= -4) {
            return None;
        }
        let class = (x & 1) | (y & 1) << 1;
        Some(Self((64 * class + (x >> 1) + ROW_STRIDE * (y >> 1) + 31) as u8))
    }

    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub const fn in_class(class: usize, bit: u32) -> Self {
        Self((64 * class as u32 + bit) as u8)
    }

    #[inline]
    pub fn from_point(point: Point) -> Option<Self> {
        let row = point.letter_index();
        let place = point
            .number()
            .checked_sub(1)
            .filter(|&place| ROW_LENGTHS.get(row).is_some_and(|&n| place < n))?;
        Some(Self::ALL[ROW_STARTS[row] + place])
    }

    #[inline]
    pub const fn point(self) -> Point {
        FACTS[self.index()].point
    }

    /// An index below 256, for lookup tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The hole's index in [`Hole::ALL`].
    #[inline]
    pub const fn ordinal(self) -> usize {
        FACTS[self.index()].ordinal as usize
    }

    #[inline(always)]
    pub const fn class(self) -> usize {
        self.index() / 64
    }

    /// Its bit within the word of its class.
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    #[inline]
    pub const fn coordinates(self) -> (i32, i32) {
        let facts = &FACTS[self.index()];
        (facts.x as i32, facts.y as i32)
    }

    #[inline]
    pub fn neighbour(self, direction: usize) -> Option<Self> {
        Some(self.towards(direction)).filter(|&next| next != Self::NOWHERE)
    }

    /// The neighbour, or [`Hole::NOWHERE`] off the edge.
    #[inline(always)]
    pub const fn towards(self, direction: usize) -> Self {
        FACTS[self.index()].neighbours[direction]
    }

    /// The distance in steps.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        let ((x, y), (other_x, other_y)) = (self.coordinates(), other.coordinates());
        let (dx, dy) = (x - other_x, y - other_y);
        (dx.unsigned_abs() + dy.unsigned_abs() + (dx + dy).unsigned_abs()) / 2
    }

    /// Where this hole lies once the board is turned so that `corner` is at the bottom.
    pub const fn seen_from(self, corner: Corner) -> Self {
        let ((mut x, mut y), mut turns) = (self.coordinates(), corner as usize);
        while turns > 0 {
            (x, y) = (-y, x + y);
            turns -= 1;
        }
        Self::at(x, y).expect("the star has six-fold symmetry")
    }
}

impl Detail for Hole {
    fn phrase(&self) -> Phrase {
        self.point().phrase()
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

const ROW_STARTS: [usize; 17] = {
    let (mut starts, mut row) = ([0; 17], 1);
    while row < 17 {
        starts[row] = starts[row - 1] + ROW_LENGTHS[row - 1];
        row += 1;
    }
    starts
};

#[derive(Clone, Copy)]
struct Facts {
    x: i8,
    y: i8,
    ordinal: u8,
    point: Point,
    neighbours: [Hole; 6],
}

static FACTS: [Facts; 256] = {
    let mut all =
        [Facts { x: 0, y: 0, ordinal: 0, point: Point::new(8, 1), neighbours: [Hole::NOWHERE; 6] }; 256];
    let (mut cell, mut ordinal) = (0, 0);
    while cell < 17 * 17 {
        let (x, y) = (cell % 17 - 8, cell / 17 - 8);
        if let Some(hole) = Hole::at(x, y) {
            let facts = &mut all[hole.index()];
            (facts.x, facts.y, facts.ordinal) = (x as i8, y as i8, ordinal);
            facts.point = Point::new((y + 8) as u8, ordinal - ROW_STARTS[(y + 8) as usize] as u8 + 1);
            let mut direction = 0;
            while direction < 6 {
                if let Some(next) = Hole::at(x + DIRECTIONS[direction].0, y + DIRECTIONS[direction].1) {
                    facts.neighbours[direction] = next;
                }
                direction += 1;
            }
            ordinal += 1;
        }
        cell += 1;
    }
    all
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hole_has_its_own_name() {
        for hole in Hole::ALL {
            assert_eq!(Hole::from_point(hole.point()), Some(hole));
        }
        let tips = Corner::ALL.iter().map(|corner| corner.tip().to_string());
        assert!(tips.eq(["a1", "e1", "m1", "q1", "m13", "e13"]));
    }

    #[test]
    fn a_corner_sees_its_tip_at_the_bottom() {
        for &corner in Corner::ALL {
            assert_eq!(corner.tip().seen_from(corner), Corner::South.tip());
        }
    }
}
