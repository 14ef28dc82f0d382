//! Attack maps: where each piece can get to, and the strongest piece that bears on each square.

use super::super::flag_proximity::SQUARES;
use super::material::{Material, RANKS, Role};
use crate::game::Seat;
use crate::junqi::{Bitboard, Board, Kind, Piece, Position, Square};

/// From this role on, a piece is worth less than a bomb.
const FIRST_MINOR_ROLE: Role = 4;

/// The squares that one seat or side bears on, whoever stands there.
#[derive(Clone, Copy)]
pub struct AttackMap<B: Board> {
    /// By rank, what the pieces of a higher rank reach. The last is what all ranks reach.
    above: [B::Bits; RANKS + 1],
    bombs: B::Bits,
    minors: B::Bits,
    mine_clearers: B::Bits,
}

impl<B: Board> AttackMap<B> {
    const EMPTY: Self = {
        let none = B::Bits::EMPTY;
        Self { above: [none; RANKS + 1], bombs: none, minors: none, mine_clearers: none }
    };

    #[inline(always)]
    fn joined(&self, other: &Self) -> Self {
        Self {
            above: std::array::from_fn(|rank| self.above[rank] | other.above[rank]),
            bombs: self.bombs | other.bombs,
            minors: self.minors | other.minors,
            mine_clearers: self.mine_clearers | other.mine_clearers,
        }
    }

    #[inline(always)]
    pub fn all(&self) -> B::Bits {
        self.above[RANKS] | self.bombs
    }

    /// Where a piece of this kind would be beaten. A bomb is, where a minor piece can set it off.
    #[inline(always)]
    pub fn beats(&self, kind: Kind) -> B::Bits {
        let squares = match kind {
            Kind::Bomb => self.minors,
            Kind::Mine => self.mine_clearers,
            Kind::Flag => self.all(),
            rank => self.above[rank.index()],
        };
        squares - B::MAP.camps
    }

    /// Where it would be beaten or traded.
    #[inline(always)]
    pub fn removes(&self, kind: Kind) -> B::Bits {
        let ranks =
            if kind == Kind::Mine { self.mine_clearers } else { self.above[RANKS.min(kind.index() + 1)] };
        (ranks | self.bombs) - B::MAP.camps
    }

    /// The highest rank that bears on a square, or [`RANKS`] if none does.
    #[inline(always)]
    pub fn top_rank(&self, square: Square) -> usize {
        let mut rank = 0;
        for squares in &self.above[1..] {
            rank += usize::from(!squares.contains(square));
        }
        rank
    }

    /// Whether the strongest of `rival`'s pieces could be taken back on this square.
    #[inline(always)]
    pub fn avenges(&self, square: Square, rival: &Self) -> bool {
        (self.above[RANKS.min(rival.top_rank(square) + 1)] | self.bombs).contains(square)
    }
}

#[derive(Clone)]
pub struct Attacks<B: Board> {
    /// For the squares of the pieces that can move.
    reaches: [B::Bits; SQUARES],
    seats: [AttackMap<B>; 4],
    /// Used with four seats.
    sides: [AttackMap<B>; 2],
}

impl<B: Board> Attacks<B> {
    pub const EMPTY: Self = Self {
        reaches: [B::Bits::EMPTY; SQUARES],
        seats: [AttackMap::EMPTY; 4],
        sides: [AttackMap::EMPTY; 2],
    };

    #[inline(always)]
    pub fn survey(&mut self, position: &Position<B>, material: &Material) {
        for seat in B::seats().iter() {
            let (mut by_kind, mut map) = ([B::Bits::EMPTY; Kind::COUNT], AttackMap::<B>::EMPTY);
            for (from, piece) in position.pieces(position.movers(seat)) {
                let reach = position.reach(from, piece.kind() == Kind::Engineer);
                self.reaches[from.index()] = reach;
                by_kind[piece.kind().index()] |= reach;
            }
            for (rank, &kind) in Kind::ALL[..RANKS].iter().enumerate() {
                let role = material.role(Piece::new(seat, kind));
                let when = |is_so| if is_so { by_kind[rank] } else { B::Bits::EMPTY };
                map.above[rank + 1] = map.above[rank] | by_kind[rank];
                map.minors |= when(role >= FIRST_MINOR_ROLE);
                map.mine_clearers |= when(role == Kind::Engineer as Role);
            }
            map.bombs = by_kind[Kind::Bomb.index()];
            self.seats[seat.index()] = map;
        }
        if B::SEATS == 4 {
            self.sides = [0, 1].map(|side| self.seats[side].joined(&self.seats[side + 2]));
        }
    }

    /// Every square that the piece on `from` could get to, whoever stands there.
    #[inline(always)]
    pub fn reach(&self, from: Square) -> B::Bits {
        self.reaches[from.index()]
    }

    /// The map of a seat and its ally, and that of their rivals.
    #[inline(always)]
    pub fn of_sides(&self, seat: Seat) -> (&AttackMap<B>, &AttackMap<B>) {
        let maps: &[AttackMap<B>] = if B::SEATS == 4 { &self.sides } else { &self.seats };
        (&maps[seat.index() % 2], &maps[(seat.index() + 1) % 2])
    }

    /// The map of the seat that moves after this one.
    #[inline(always)]
    pub fn of_next(&self, seat: Seat) -> &AttackMap<B> {
        &self.seats[(seat.index() + 1) % B::SEATS]
    }
}
