//! A fully known position, made for search: small, `Copy`, and free of allocation.

mod claim;
mod end;
mod key;
mod moves;
mod perft;
mod play;

pub(super) use claim::Colors;
pub(super) use end::{Aftermath, Judge, Truth};
pub use moves::Action;
pub(super) use moves::Forbidden;

use super::{Bitboard, Board, Kind, Piece, Rules, Square};
use crate::game::zobrist::scramble;
use crate::game::{Seat, Seats, Status};

/// Where every piece stands and what it is. Make moves on a copy: see [`after`](Self::after).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Position<B: Board> {
    cells: B::Cells,
    /// Each seat's face-up pieces.
    armies: [B::Bits; 4],
    occupied: B::Bits,
    face_down: B::Bits,
    /// Face up, and neither a mine, a flag, nor locked in a headquarters. Empty until the armies are claimed.
    mobile: B::Bits,
    engineers: B::Bits,
    key: u64,
    quiet: u32,
    rules: Rules,
    turn: Seat,
    playing: Seats,
    /// Set once the game is over.
    result: Option<Status>,
    colors: Colors,
    /// How many turns each seat has skipped.
    skips: [u8; 4],
}

impl<B: Board> Position<B> {
    pub(super) fn empty(rules: Rules, turn: Seat, quiet: u32, colors: Colors) -> Self {
        Self {
            cells: B::EMPTY_CELLS,
            armies: [B::Bits::EMPTY; 4],
            occupied: B::Bits::EMPTY,
            face_down: B::Bits::EMPTY,
            mobile: B::Bits::EMPTY,
            engineers: B::Bits::EMPTY,
            key: 0,
            quiet,
            rules,
            turn,
            playing: B::seats(),
            result: None,
            colors,
            skips: [0; 4],
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seat to move. In a finished game, the one that was next.
    #[inline(always)]
    pub fn turn(&self) -> Seat {
        self.turn
    }

    #[inline(always)]
    pub fn status(&self) -> Status {
        self.result.unwrap_or(Status::Turn(self.turn))
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// The seats that are not out.
    #[inline(always)]
    pub fn playing(&self) -> Seats {
        self.playing
    }

    /// Moves in a row with no fight or flip.
    #[inline(always)]
    pub fn quiet(&self) -> u32 {
        self.quiet
    }

    /// How many turns a seat has skipped.
    pub fn skips(&self, seat: Seat) -> u8 {
        self.skips[seat.index()]
    }

    pub(super) fn add_skips(&mut self, seat: Seat, count: u8) {
        self.skips[seat.index()] += count;
        self.key = self.key.wrapping_add(key::skip(seat).wrapping_mul(count.into()));
    }

    /// A hash of what every seat can see: the turn, whose piece stands where, and the kinds that are face up
    /// in open and flip play. It is computed from scratch.
    pub fn public_key(&self) -> u64 {
        let seen = |piece: Piece| match self.rules.mode.is_secret() {
            true => Piece::new(piece.seat(), Kind::Flag),
            false => piece,
        };
        let rest = key::turn(self.turn).wrapping_add(scramble(self.face_down.count().into()));
        self.pieces(self.occupied - self.face_down).fold(rest, |sum, (square, piece)| {
            sum.wrapping_add(key::face_up(Self::cell(square), seen(piece)))
        })
    }

    /// Whether two positions with no fight or flip between them have the same [`public_key`](Self::public_key).
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        (self.turn, self.armies) == (other.turn, other.armies)
            && (self.rules.mode.is_secret() || self.cells == other.cells)
    }

    /// A hash of the pieces, the skips and the turn. It leaves out [`quiet`](Self::quiet), and which face-down
    /// piece lies where.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key.wrapping_add(key::turn(self.turn))
    }

    /// The piece on a square, even one that lies face down.
    #[inline(always)]
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.cells.as_ref()[Self::cell(square)]
    }

    /// The pieces on some squares.
    #[inline(always)]
    pub fn pieces(&self, squares: B::Bits) -> impl Iterator<Item = (Square, Piece)> {
        squares.squares().filter_map(|square| Some((square, self.piece(square)?)))
    }

    #[inline(always)]
    pub fn occupied(&self) -> B::Bits {
        self.occupied
    }

    #[inline(always)]
    pub fn face_down(&self) -> B::Bits {
        self.face_down
    }

    /// A seat's face-up pieces.
    #[inline(always)]
    pub fn army(&self, seat: Seat) -> B::Bits {
        self.armies[seat.index() % B::SEATS]
    }

    /// The face-up pieces of the other side.
    #[inline(always)]
    pub fn enemies(&self, seat: Seat) -> B::Bits {
        let first = self.armies[(seat.index() + 1) % B::SEATS];
        if B::SEATS == 2 { first } else { first | self.armies[(seat.index() + 3) % B::SEATS] }
    }

    /// A seat's face-up pieces, less mines, flags and those locked in a headquarters.
    #[inline(always)]
    pub fn movers(&self, seat: Seat) -> B::Bits {
        self.army(seat) & self.mobile
    }

    /// The [`movers`](Self::movers) of all seats.
    #[inline(always)]
    pub fn mobile(&self) -> B::Bits {
        self.mobile
    }

    /// The face-up engineers of all seats.
    #[inline(always)]
    pub fn engineers(&self) -> B::Bits {
        self.engineers
    }

    /// Where no piece can move from.
    #[inline(always)]
    pub fn locked(&self) -> B::Bits {
        if self.rules.hq_lock { B::MAP.headquarters } else { B::Bits::EMPTY }
    }

    /// Where a mask does the job of a bounds check, it is cheaper.
    #[inline(always)]
    fn cell(square: Square) -> usize {
        if B::SQUARES.is_power_of_two() { square.index() % B::SQUARES } else { square.index() }
    }

    /// Stands a piece face up on an empty square.
    #[inline(always)]
    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        let here = B::Bits::only(square);
        let when = |wanted| if wanted { here } else { B::Bits::EMPTY };
        self.cells.as_mut()[Self::cell(square)] = Some(piece);
        self.armies[piece.seat().index() % B::SEATS] |= here;
        self.occupied |= here;
        self.mobile |= when(piece.kind().can_move()) - self.locked();
        self.engineers |= when(piece.kind() == Kind::Engineer);
        self.key = self.key.wrapping_add(key::face_up(Self::cell(square), piece));
    }

    /// Takes away the face-up `piece` that stands on `square`.
    #[inline(always)]
    fn lift(&mut self, square: Square, piece: Piece) {
        let here = B::Bits::only(square);
        self.cells.as_mut()[Self::cell(square)] = None;
        self.armies[piece.seat().index() % B::SEATS] -= here;
        self.occupied -= here;
        self.mobile -= here;
        self.engineers -= here;
        self.key = self.key.wrapping_sub(key::face_up(Self::cell(square), piece));
    }

    /// Lays a piece face down, in place of any that lies there.
    pub(super) fn lay(&mut self, square: Square, piece: Piece) {
        self.take_face_down(square);
        self.cells.as_mut()[Self::cell(square)] = Some(piece);
        self.occupied |= B::Bits::only(square);
        self.face_down |= B::Bits::only(square);
        self.key = self.key.wrapping_add(key::face_down(square, piece));
    }

    fn take_face_down(&mut self, square: Square) -> Option<Piece> {
        let piece = self.cells.as_mut()[Self::cell(square)].take()?;
        self.occupied -= B::Bits::only(square);
        self.face_down -= B::Bits::only(square);
        self.key = self.key.wrapping_sub(key::face_down(square, piece));
        Some(piece)
    }

    /// Makes the face-up piece on a square another kind.
    #[inline]
    pub fn set_kind(&mut self, square: Square, kind: Kind) {
        if let Some(piece) = self.piece(square) {
            self.lift(square, piece);
            self.put(square, Piece::new(piece.seat(), kind));
        }
    }

    /// Exchanges two face-down pieces, so that a chance node can choose what a flip shows.
    #[inline]
    pub fn swap_face_down(&mut self, a: Square, b: Square) {
        debug_assert!(self.face_down.contains(a) && self.face_down.contains(b));
        self.cells.as_mut().swap(Self::cell(a), Self::cell(b));
    }
}
