//! Flip play: turning pieces up, and how the seats come by their armies.

use super::Position;
use crate::game::Seat;
use crate::junqi::{Bitboard, Board, Piece, Square};

/// How the armies of a FEN map to seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// Nobody has an army yet. It holds the army that each seat turned up last: 1, 2, or 0 for none.
    Unclaimed([u8; 2]),
    /// Army 1 is p1's, as in every other mode.
    Straight,
    Swapped,
}

impl Colors {
    /// Before the first flip.
    pub const FRESH: Self = Self::Unclaimed([0; 2]);
}

impl<B: Board> Position<B> {
    /// False in flip play while nobody has an army. Until then army 1's pieces count as p1's, and none moves.
    #[inline(always)]
    pub fn is_claimed(&self) -> bool {
        !matches!(self.colors, Colors::Unclaimed(_))
    }

    pub(in crate::junqi) fn colors(&self) -> Colors {
        self.colors
    }

    /// Turns a piece into the one whose seat is its army in a FEN, or back.
    pub(in crate::junqi) fn recolored(&self, piece: Piece) -> Piece {
        if self.colors == Colors::Swapped { piece.in_other_army() } else { piece }
    }

    /// Keeps the face-up pieces from moving while nobody has an army.
    pub(in crate::junqi) fn hold_if_unclaimed(&mut self) {
        if !self.is_claimed() {
            self.mobile = B::Bits::EMPTY;
        }
    }

    pub(super) fn turn_up(&mut self, square: Square, mover: Seat) {
        let Some(piece) = self.take_face_down(square) else { return };
        self.put(square, piece);
        let Colors::Unclaimed(mut last_flips) = self.colors else { return };
        let army = piece.seat().number() as u8;
        let is_pair = std::mem::replace(&mut last_flips[mover.index() % 2], army) == army;
        // If no pair comes, the last piece decides.
        if is_pair || !self.rules.claims_by_pair || self.face_down.is_empty() {
            self.claim(if piece.seat() == mover { Colors::Straight } else { Colors::Swapped });
        } else {
            self.colors = Colors::Unclaimed(last_flips);
            self.hold_if_unclaimed();
        }
    }

    #[cold]
    fn claim(&mut self, colors: Colors) {
        let before = *self;
        self.colors = colors;
        let unchanged = if colors == Colors::Straight { before.face_down } else { B::Bits::EMPTY };
        for (square, piece) in before.pieces(before.occupied - unchanged) {
            if before.face_down.contains(square) {
                self.lay(square, self.recolored(piece));
            } else {
                self.lift(square, piece);
                self.put(square, self.recolored(piece));
            }
        }
    }
}
