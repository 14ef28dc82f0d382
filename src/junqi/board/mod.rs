//! The boards and their seats, behind one trait.

mod bits;
mod fan;
mod geometry;
mod map;
mod shapes;

use std::fmt::Debug;

pub use bits::{Bitboard, Bits, Square};
pub(super) use geometry::geometry;
pub use map::{Map, Tables};
pub use shapes::{FourSeats, TwoOnCross, TwoSeats};

use super::{Piece, ZonePoint};
use crate::game::cpu::Cpu;
use crate::game::{Point, Seat, Seats};

/// A board's points and links. All other rules are the same for two seats and for four.
pub trait Board: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Bitboard;
    /// What stands on each square.
    type Cells: Copy + Debug + Eq + Send + Sync + AsRef<[Option<Piece>]> + AsMut<[Option<Piece>]>;

    const SEATS: usize;
    /// Every square's number is below this.
    const SQUARES: usize;
    const EMPTY_CELLS: Self::Cells;
    /// How many zones the board has. Two seats may play on the board for four.
    const ZONES: usize;
    const MAP: Map<Self::Bits>;
    const TABLES: &'static Tables<Self::Bits>;

    /// Along the railway lines through `from`, up to and including the first piece each way.
    ///
    /// This form serves the large board, where it is too long to be worth inlining.
    #[inline(never)]
    fn runs(from: Square, occupied: Self::Bits) -> Self::Bits {
        let mut reach = Self::Bits::EMPTY;
        let mut passes = |&square: &Square| {
            reach |= Self::Bits::only(square);
            !occupied.contains(square)
        };
        for (line, place) in Self::lines(from) {
            line[place + 1..].iter().all(&mut passes);
            line[..place].iter().rev().all(&mut passes);
        }
        reach
    }

    /// Whether [`runs`](Self::runs) has `to`.
    #[inline]
    fn has_run(from: Square, to: Square, occupied: Self::Bits) -> bool {
        let ends = Self::TABLES.stops[to.index()];
        Self::TABLES.stops[from.index()].iter().map_while(|&stop| stop).any(|(line, start)| {
            ends.iter().flatten().find(|end| end.0 == line).is_some_and(|&(_, end)| {
                let between = usize::from(start.min(end)) + 1..usize::from(start.max(end));
                let way = Self::TABLES.lines[usize::from(line)].squares().get(between);
                way.is_some_and(|way| way.iter().all(|&square| !occupied.contains(square)))
            })
        })
    }

    /// Wherever empty railway leads from `from`, up to and including the first piece each way.
    #[inline(always)]
    fn roams(from: Square, occupied: Self::Bits) -> Self::Bits {
        #[inline(never)]
        fn out_of_line<B: Board>(from: Square, occupied: B::Bits) -> B::Bits {
            flood_fill::<B>(from, occupied)
        }
        if Self::ZONES == 2 {
            flood_fill::<Self>(from, occupied)
        } else {
            out_of_line::<Self>(from, occupied)
        }
    }

    /// How many moves these pieces have to `open` squares, by steps and straight runs.
    #[inline(always)]
    fn count_straight_moves(movers: Self::Bits, occupied: Self::Bits, open: Self::Bits, _cpu: Cpu) -> u32 {
        let mut count = 0;
        for from in movers.squares() {
            count += ((Self::neighbours(from) | Self::runs(from, occupied)) & open).count();
        }
        count
    }

    /// Those of the squares that may have an empty railway point beside them. The rest have none.
    #[inline(always)]
    fn beside_free_rail(squares: Self::Bits, occupied: Self::Bits) -> Self::Bits {
        squares & (Self::MAP.rails.follow(!occupied) | Self::MAP.rails.others)
    }

    /// Most of the neighbours of many squares at once: a quick way to find that something can move.
    #[inline(always)]
    fn some_neighbours(squares: Self::Bits) -> Self::Bits {
        Self::MAP.links.follow(squares)
    }

    /// One step away, by road or railway.
    #[inline(always)]
    fn neighbours(square: Square) -> Self::Bits {
        Self::TABLES.neighbours[square.index()]
    }

    #[inline(always)]
    fn rail_neighbours(square: Square) -> Self::Bits {
        Self::TABLES.rail_neighbours[square.index()]
    }

    /// The point that a mountain parts from this one, if any.
    #[inline(always)]
    fn over_mountain(square: Square) -> Self::Bits {
        Self::TABLES.over_mountain[square.index()]
    }

    /// The railway lines through a square, each with the square's place on it.
    #[inline(always)]
    fn lines(square: Square) -> impl Iterator<Item = (&'static [Square], usize)> {
        let stops = Self::TABLES.stops[square.index()].iter().map_while(|&stop| stop);
        stops.map(|(line, place)| (Self::TABLES.lines[usize::from(line)].squares(), place.into()))
    }

    #[inline(always)]
    fn point(square: Square) -> Point {
        Self::TABLES.points[square.index()]
    }

    /// `None` if this board has no such point.
    #[inline(always)]
    fn square(point: Point) -> Option<Square> {
        *Self::TABLES.squares.get(point.letter_index())?.get(point.number().wrapping_sub(1))?
    }

    /// The 30 points where a seat starts.
    #[inline(always)]
    fn zone(seat: Seat) -> Self::Bits {
        Self::MAP.zones[zone_index::<Self>(seat)]
    }

    #[inline]
    fn zone_square(seat: Seat, point: ZonePoint) -> Square {
        Self::TABLES.zone_squares[zone_index::<Self>(seat)][point.index()]
    }

    /// Whose zone a square is in, and where. `None` in the middle of the cross, and in a zone with no seat.
    fn zone_point(square: Square) -> Option<(Seat, ZonePoint)> {
        let seat = Self::seats().iter().find(|&seat| Self::zone(seat).contains(square))?;
        let squares = &Self::TABLES.zone_squares[zone_index::<Self>(seat)];
        Some((seat, ZonePoint::at(squares.iter().position(|&other| other == square)?)))
    }

    /// The two ends of the link between the mountains, `c6` and `c7`. The cross has none.
    #[inline(always)]
    fn middle_crossing() -> Self::Bits {
        let front = ZonePoint { row: 0, column: ZonePoint::COLUMNS / 2 };
        Self::seats().iter().filter(|_| Self::ZONES == 2).map(|seat| Self::zone_square(seat, front)).collect()
    }

    /// The rows of a FEN: from the top, each from the left.
    fn rows() -> impl Iterator<Item = impl Iterator<Item = Square> + Clone> {
        let row = |rank: usize| (0..Self::MAP.files).filter_map(move |file| Self::TABLES.squares[file][rank]);
        (0..Self::MAP.ranks).rev().map(row)
    }

    #[inline(always)]
    fn seats() -> Seats {
        Seats::first(Self::SEATS)
    }

    /// The seat and its ally, if it has one.
    #[inline(always)]
    fn team(seat: Seat) -> Seats {
        Seats::only(seat).with(Seat::at((seat.index() + 2) % Self::SEATS))
    }

    /// The other side.
    #[inline(always)]
    fn rivals(seat: Seat) -> Seats {
        Self::team(Seat::at(seat.index() ^ 1))
    }
}

/// Seats are spread evenly over the zones.
#[inline(always)]
fn zone_index<B: Board>(seat: Seat) -> usize {
    seat.index() * (B::ZONES / B::SEATS)
}

#[inline(always)]
fn flood_fill<B: Board>(from: Square, occupied: B::Bits) -> B::Bits {
    let mut reach = B::rail_neighbours(from);
    let mut edge = reach - occupied;
    while !edge.is_empty() {
        let mut next = B::MAP.rails.follow(edge);
        for square in (edge & B::MAP.rails.others).squares() {
            next |= B::rail_neighbours(square);
        }
        edge = next - reach - occupied;
        reach |= next;
    }
    reach - B::Bits::only(from)
}
