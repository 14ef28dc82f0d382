//! What stands on each point of any board, in an array that is quick to change and to compare.

use crate::game::{Piece, Point, Seat};
use crate::junqi::Kind;

/// The letters and the numbers of all boards' points are below this.
const SPAN: usize = 18;
pub const POINTS: usize = SPAN * SPAN;

/// A point's place in an array of [`POINTS`]. The point must be on some board.
pub fn index(point: Point) -> usize {
    point.letter_index() * SPAN + point.number()
}

/// What stands on a point: the kind's code in the low four bits, then the army in three, then the face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant(u8);

impl Occupant {
    pub const NONE: Self = Self(0);
    /// The codes below this one, from 1, are Junqi's kinds.
    pub const UNKNOWN: u8 = Kind::COUNT as u8 + 1;
    pub const PEG: u8 = Self::UNKNOWN + 1;

    pub fn new(army: u8, letter: Option<char>, face_down: bool) -> Self {
        let code =
            letter.map_or(Self::PEG, |letter| Kind::from_letter(letter).map_or(Self::UNKNOWN, code_of));
        Self(code | army << 4 | u8::from(face_down) << 7)
    }

    pub fn code(self) -> u8 {
        self.0 & 15
    }

    /// Its digit in a FEN.
    pub fn army(self) -> u8 {
        self.0 >> 4 & 7
    }

    pub fn is_face_down(self) -> bool {
        self.0 >> 7 == 1
    }

    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.get(usize::from(self.code()).wrapping_sub(1)).copied()
    }

    pub fn in_army(self, army: u8) -> Self {
        Self(self.0 & !(7 << 4) | army << 4)
    }

    pub fn byte(self) -> u8 {
        self.0
    }
}

pub fn code_of(kind: Kind) -> u8 {
    kind.index() as u8 + 1
}

/// The pieces of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mailbox {
    /// Bytes, so that two are compared with one `memcmp`.
    occupants: [u8; POINTS],
    /// How many pieces there are of each army and code, face up or down. Code 0 counts nothing.
    counts: [u8; 128],
    /// Whether p1 plays army 2, as it may in flip play. `None` until the armies are assigned.
    pub is_swapped: Option<bool>,
}

impl Mailbox {
    pub fn new(pieces: &[Piece]) -> Self {
        let swapped = |piece: &Piece| Some(piece.owner?.number() != usize::from(piece.army));
        let is_swapped = pieces.iter().find_map(swapped);
        let mut mailbox = Self { occupants: [0; POINTS], counts: [0; 128], is_swapped };
        for piece in pieces {
            mailbox.put(piece.point, Occupant::new(piece.army, piece.letter, piece.face_down));
        }
        mailbox
    }

    pub fn at(&self, point: Point) -> Occupant {
        Occupant(self.occupants[index(point)])
    }

    pub fn put(&mut self, point: Point, occupant: Occupant) {
        let old = std::mem::replace(&mut self.occupants[index(point)], occupant.0);
        self.counts[usize::from(old & 127)] -= u8::from(old != 0);
        self.counts[usize::from(occupant.0 & 127)] += u8::from(occupant.0 != 0);
    }

    pub fn exchange(&mut self, one: Point, other: Point) {
        self.occupants.swap(index(one), index(other));
    }

    pub fn count(&self, army: u8, code: u8) -> u32 {
        self.counts[usize::from(army << 4 | code)].into()
    }

    /// The number of pieces.
    pub fn total(&self) -> u32 {
        self.counts.iter().copied().map(u32::from).sum()
    }

    /// The seat that plays a piece.
    pub fn owner(&self, occupant: Occupant) -> Option<Seat> {
        let army = usize::from(occupant.army());
        Seat::from_number(if self.is_swapped? && army > 0 { 3 - army } else { army })
    }

    /// The occupied points.
    pub fn pieces(&self) -> impl Iterator<Item = (Point, Occupant)> {
        let point = |index: usize| Point::new((index / SPAN) as u8, (index % SPAN) as u8);
        let occupied = self.occupants.iter().enumerate().filter(|&(_, &byte)| byte != 0);
        occupied.map(move |(index, &byte)| (point(index), Occupant(byte)))
    }
}
