//! The tables that describe a board, worked out at compile time.

use super::{Bitboard, Bits, Square};
use crate::game::Point;
use crate::junqi::ZonePoint;

/// Room for any [`Square`], so that looking one up needs no check.
const SLOTS: usize = 256;
/// The files, and the ranks, of the larger board.
const WIDEST: usize = 17;
const LONGEST_LINE: usize = 13;
const MOST_LINES: usize = 18;
const MOST_LINES_AT_A_POINT: usize = 3;
/// Squares are numbered so that the next row of a zone is this far on.
pub(super) const ROW: u32 = ZonePoint::COLUMNS as u32;

/// A file's letter and a rank's number.
pub(super) type Coordinates = (u8, u8);

/// A railway line, along which any piece may run.
#[derive(Clone, Copy)]
pub(super) struct RailLine {
    squares: [Square; LONGEST_LINE],
    len: usize,
}

impl RailLine {
    #[inline(always)]
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares[..self.len]
    }
}

/// Links as masks, to follow many at once.
#[derive(Clone, Copy)]
pub(super) struct Shifts<T> {
    /// The squares that are linked to the next number.
    pub across: T,
    /// The squares that are linked to the number one [`ROW`] on.
    pub along: T,
    /// The squares with links that neither shift follows.
    pub others: T,
}

impl<T: Bitboard> Shifts<T> {
    /// One link on from any of the squares, by the shifts alone.
    #[inline(always)]
    pub(super) fn follow(&self, from: T) -> T {
        (from & self.across).raised(1)
            | (from.lowered(1) & self.across)
            | (from & self.along).raised(ROW)
            | (from.lowered(ROW) & self.along)
    }
}

impl<const W: usize> Shifts<Bits<W>> {
    const NONE: Self = Self { across: Bits::EMPTY, along: Bits::EMPTY, others: Bits::EMPTY };

    const fn add(&mut self, a: Square, b: Square) {
        let (low, high) = if a.index() < b.index() { (a, b) } else { (b, a) };
        let same_word = low.index() / 64 == high.index() / 64;
        match (high.index() - low.index()) as u32 {
            1 if same_word => self.across.insert(low),
            ROW if same_word => self.along.insert(low),
            _ => {
                self.others.insert(low);
                self.others.insert(high);
            }
        }
    }
}

/// A board's size and its sets of squares. It is small enough to be a constant that the compiler folds.
#[derive(Clone, Copy)]
pub struct Map<T> {
    pub files: usize,
    pub ranks: usize,
    /// Every point.
    pub all: T,
    pub camps: T,
    pub headquarters: T,
    /// The points on a railway.
    pub railway: T,
    /// Each zone's 30 points, anticlockwise from the bottom.
    pub(super) zones: [T; 4],
    pub(super) links: Shifts<T>,
    pub(super) rails: Shifts<T>,
}

/// A board's lookup tables. They are kept in a `static`, since a constant is copied into each place of use.
pub struct Tables<T> {
    pub(super) map: Map<T>,
    pub(super) zone_squares: [[Square; ZonePoint::COUNT]; 4],
    pub(super) points: [Point; SLOTS],
    pub(super) squares: [[Option<Square>; WIDEST]; WIDEST],
    pub(super) neighbours: [T; SLOTS],
    pub(super) rail_neighbours: [T; SLOTS],
    pub(super) over_mountain: [T; SLOTS],
    pub(super) lines: [RailLine; MOST_LINES],
    /// The lines through each square: which line, and how far along it.
    pub(super) stops: [[Option<(u8, u8)>; MOST_LINES_AT_A_POINT]; SLOTS],
    /// The other squares of each of those lines.
    pub(super) line_masks: [[T; MOST_LINES_AT_A_POINT]; SLOTS],
}

impl<const W: usize> Tables<Bits<W>> {
    /// `lines` gives each railway line by its ends and corners, and `mountains` the points that they part.
    pub(super) const fn new(zones: usize, lines: &[&[Coordinates]], mountains: &[[Coordinates; 2]]) -> Self {
        let map = Map {
            files: if zones == 2 { ZonePoint::COLUMNS } else { WIDEST },
            ranks: if zones == 2 { 2 * ZonePoint::ROWS } else { WIDEST },
            all: Bits::EMPTY,
            camps: Bits::EMPTY,
            headquarters: Bits::EMPTY,
            railway: Bits::EMPTY,
            zones: [Bits::EMPTY; 4],
            links: Shifts::NONE,
            rails: Shifts::NONE,
        };
        let mut tables = Self {
            map,
            zone_squares: [[Square::at(0); ZonePoint::COUNT]; 4],
            points: [Point::new(0, 0); SLOTS],
            squares: [[None; WIDEST]; WIDEST],
            neighbours: [Bits::EMPTY; SLOTS],
            rail_neighbours: [Bits::EMPTY; SLOTS],
            over_mountain: [Bits::EMPTY; SLOTS],
            lines: [RailLine { squares: [Square::at(0); LONGEST_LINE], len: 0 }; MOST_LINES],
            stops: [[None; MOST_LINES_AT_A_POINT]; SLOTS],
            line_masks: [[Bits::EMPTY; MOST_LINES_AT_A_POINT]; SLOTS],
        };
        let mut index = 0;
        while index < zones * ZonePoint::COUNT {
            tables.add_zone_point(zones, index / ZonePoint::COUNT, ZonePoint::at(index % ZonePoint::COUNT));
            index += 1;
        }
        index = 0;
        while zones == 4 && index < 9 {
            let (row, column) = (index / 3, index % 3);
            tables.add_point(Square::at(128 + ROW as usize * row + column), 6 + 2 * column, 6 + 2 * row);
            index += 1;
        }
        index = 0;
        while index < lines.len() {
            tables.add_line(index, lines[index]);
            index += 1;
        }
        index = 0;
        while index < mountains.len() {
            let (a, b) = (tables.square_at(mountains[index][0]), tables.square_at(mountains[index][1]));
            tables.over_mountain[a.unwrap().index()].insert(b.unwrap());
            tables.over_mountain[b.unwrap().index()].insert(a.unwrap());
            index += 1;
        }
        tables
    }

    const fn square_at(&self, (letter, number): Coordinates) -> Option<Square> {
        self.squares[(letter - b'a') as usize][number as usize - 1]
    }

    const fn add_point(&mut self, square: Square, file: usize, rank: usize) {
        self.map.all.insert(square);
        self.points[square.index()] = Point::new(file as u8, rank as u8 + 1);
        self.squares[file][rank] = Some(square);
    }

    /// Adds the point, and its roads to the points of the zone that came before it.
    const fn add_zone_point(&mut self, zones: usize, zone: usize, point: ZonePoint) {
        let ZonePoint { row, column } = point;
        let (file, rank) = match (zones, zone) {
            (2, 0) => (column, 5 - row),
            (2, _) => (4 - column, 6 + row),
            (_, 0) => (6 + column, 5 - row),
            (_, 1) => (11 + row, 6 + column),
            (_, 2) => (10 - column, 11 + row),
            _ => (5 - row, 10 - column),
        };
        let square =
            Square::at(if zones == 2 { ROW as usize * rank + file } else { 32 * zone + point.index() });
        self.add_point(square, file, rank);
        self.map.zones[zone].insert(square);
        self.zone_squares[zone][point.index()] = square;
        if point.is_camp() {
            self.map.camps.insert(square);
        }
        if point.is_headquarters() {
            self.map.headquarters.insert(square);
        }
        let mut index = 0;
        while index < point.index() {
            let other = ZonePoint::at(index);
            let apart = (other.row.abs_diff(row), other.column.abs_diff(column));
            if matches!((apart, point.is_camp() || other.is_camp()), ((0, 1) | (1, 0), _) | ((1, 1), true)) {
                self.add_link(square, self.zone_squares[zone][index]);
            }
            index += 1;
        }
    }

    const fn add_link(&mut self, a: Square, b: Square) {
        self.neighbours[a.index()].insert(b);
        self.neighbours[b.index()].insert(a);
        self.map.links.add(a, b);
    }

    const fn add_line(&mut self, line: usize, corners: &[Coordinates]) {
        const fn toward(here: u8, there: u8) -> u8 {
            here + (here < there) as u8 - (here > there) as u8
        }
        let (mut place, mut corner) = (corners[0], 0);
        loop {
            if let Some(square) = self.square_at(place) {
                self.add_stop(line, square);
            }
            if place.0 == corners[corner].0 && place.1 == corners[corner].1 {
                corner += 1;
            }
            if corner == corners.len() {
                break;
            }
            place = (toward(place.0, corners[corner].0), toward(place.1, corners[corner].1));
        }
    }

    /// Makes `square` the next on the line.
    const fn add_stop(&mut self, line: usize, square: Square) {
        let RailLine { squares, len } = self.lines[line];
        self.lines[line].squares[len] = square;
        self.lines[line].len += 1;
        self.map.railway.insert(square);
        let slot = self.lines_through(square);
        self.stops[square.index()][slot] = Some((line as u8, len as u8));
        let mut index = 0;
        while index < len {
            let earlier = squares[index];
            self.line_masks[square.index()][slot].insert(earlier);
            self.line_masks[earlier.index()][self.lines_through(earlier) - 1].insert(square);
            index += 1;
        }
        if len > 0 {
            let last = squares[len - 1];
            self.add_link(last, square);
            self.rail_neighbours[last.index()].insert(square);
            self.rail_neighbours[square.index()].insert(last);
            self.map.rails.add(last, square);
        }
    }

    const fn lines_through(&self, square: Square) -> usize {
        let mut count = 0;
        while count < MOST_LINES_AT_A_POINT && self.stops[square.index()][count].is_some() {
            count += 1;
        }
        count
    }
}
