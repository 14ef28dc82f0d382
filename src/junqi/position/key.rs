//! Zobrist keys. They are added, not XORed, so that two like pieces face down do not cancel.

use crate::game::Seat;
use crate::game::zobrist::{key, keys, scramble};
use crate::junqi::{Board, FourSeats, Piece, Square};

static FACE_UP: [[u64; Piece::INDICES]; FourSeats::SQUARES] = keys(1);

#[inline(always)]
pub fn face_up(cell: usize, piece: Piece) -> u64 {
    // The table does not compress, and a web page would have to download it.
    if cfg!(target_family = "wasm") {
        key(1, cell * Piece::INDICES + piece.index())
    } else {
        FACE_UP[cell][piece.index()]
    }
}

/// The square and the piece count apart, so the sum does not depend on which piece lies where.
pub fn face_down(square: Square, piece: Piece) -> u64 {
    scramble(square.index() as u64).wrapping_add(scramble(1 << 8 | piece.index() as u64))
}

#[inline(always)]
pub fn turn(seat: Seat) -> u64 {
    (seat.index() as u64).wrapping_mul(const { scramble(2 << 8) })
}

pub fn skip(seat: Seat) -> u64 {
    scramble(3 << 8 | seat.index() as u64)
}
