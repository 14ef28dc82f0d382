//! Attack maps: where each piece can get to, and the strongest piece that bears on each square.

use super::super::flag_proximity::SQUARES;
use super::material::{Material, RANKS, Role};
use crate::game::Seat;
use crate::junqi::{Bitboard, Board, Kind, Piece, Position, Square};

/// From this role on, a piece is worth less than a bomb.
const FIRST_MINOR_ROLE: Role = 4;

/// The groups of attackers. Up to [`RANKS`], each is the pieces that are higher than that rank.
const MINORS: usize = RANKS + 1;
const MINE_CLEARERS: usize = RANKS + 2;
const ALL: usize = RANKS + 3;
/// By kind, the group that beats it, and the group that beats or trades it without a bomb.
const BEATEN_BY: [usize; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, MINORS, MINE_CLEARERS, ALL];
const REMOVED_BY: [usize; Kind::COUNT] = [1, 2, 3, 4, 5, 6, 7, 8, RANKS, RANKS, MINE_CLEARERS, RANKS];

/// The squares that one seat or side bears on, whoever stands there.
#[derive(Clone, Copy)]
pub struct AttackMap<B: Board> {
    groups: [B::Bits; ALL + 1],
    bombs: B::Bits,
}

impl<B: Board> AttackMap<B> {
    const EMPTY: Self = Self { groups: [B::Bits::EMPTY; ALL + 1], bombs: B::Bits::EMPTY };

    #[inline(always)]
    fn join(&mut self, first: &Self, second: &Self) {
        for group in 0..=ALL {
            self.groups[group] = first.groups[group] | second.groups[group];
        }
        self.bombs = first.bombs | second.bombs;
    }

    #[inline(always)]
    pub fn all(&self) -> B::Bits {
        self.groups[ALL]
    }

    /// Where a piece of this kind would be beaten. A bomb is, where a minor piece can set it off.
    #[inline(always)]
    pub fn beats(&self, kind: Kind) -> B::Bits {
        self.groups[BEATEN_BY[kind.index()]] - B::MAP.camps
    }

    /// Whether it would be beaten or traded on this square.
    #[inline(always)]
    pub fn removes(&self, kind: Kind, square: Square) -> bool {
        (self.groups[REMOVED_BY[kind.index()]].contains(square) | self.bombs.contains(square))
            & !B::MAP.camps.contains(square)
    }

    /// The highest rank that bears on a square, or [`RANKS`] if none does.
    #[inline(always)]
    pub fn top_rank(&self, square: Square) -> usize {
        let mut rank = 0;
        for squares in &self.groups[1..=RANKS] {
            rank += usize::from(!squares.contains(square));
        }
        rank
    }

    /// Whether the strongest of `rival`'s pieces could be taken back on this square.
    #[inline(always)]
    pub fn avenges(&self, square: Square, rival: &Self) -> bool {
        self.groups[RANKS.min(rival.top_rank(square) + 1)].contains(square) | self.bombs.contains(square)
    }
}

#[derive(Clone)]
pub struct Attacks<B: Board> {
    /// For the squares of the pieces that can move.
    reaches: [B::Bits; SQUARES],
    /// What those were found for: the pieces that could move, the engineers among them, and all the pieces.
    movers: B::Bits,
    engineers: B::Bits,
    occupied: B::Bits,
    seats: [AttackMap<B>; 4],
    /// Used with four seats.
    sides: [AttackMap<B>; 2],
}

impl<B: Board> Attacks<B> {
    pub const EMPTY: Self = Self {
        reaches: [B::Bits::EMPTY; SQUARES],
        movers: B::Bits::EMPTY,
        engineers: B::Bits::EMPTY,
        occupied: B::Bits::EMPTY,
        seats: [AttackMap::EMPTY; 4],
        sides: [AttackMap::EMPTY; 2],
    };

    #[inline(always)]
    pub fn survey(&mut self, position: &Position<B>, material: &Material) {
        // On the large board a reach is slow to find, and most are as they were in the last position.
        if B::ZONES == 4 {
            self.renew_reaches(position);
        }
        for seat in B::seats().iter() {
            let mut by_kind = [B::Bits::EMPTY; Kind::COUNT];
            for (from, piece) in position.pieces(position.movers(seat)) {
                let reach = || position.reach(from, piece.kind() == Kind::Engineer);
                if B::ZONES == 2 {
                    self.reaches[from.index()] = reach();
                }
                debug_assert_eq!(self.reaches[from.index()], reach());
                by_kind[piece.kind().index()] |= self.reaches[from.index()];
            }
            let AttackMap { groups, bombs } = &mut self.seats[seat.index()];
            let [mut higher, mut minors, mut mine_clearers] = [B::Bits::EMPTY; 3];
            for (rank, &kind) in Kind::ALL[..RANKS].iter().enumerate() {
                let role = material.role(Piece::new(seat, kind));
                let when = |is_so| if is_so { by_kind[rank] } else { B::Bits::EMPTY };
                higher |= by_kind[rank];
                groups[rank + 1] = higher;
                minors |= when(role >= FIRST_MINOR_ROLE);
                mine_clearers |= when(role == Kind::Engineer as Role);
            }
            *bombs = by_kind[Kind::Bomb.index()];
            (groups[MINORS], groups[MINE_CLEARERS], groups[ALL]) = (minors, mine_clearers, higher | *bombs);
        }
        if B::SEATS == 4 {
            for side in 0..2 {
                self.sides[side].join(&self.seats[side], &self.seats[side + 2]);
            }
        }
    }

    /// A reach stays the same until a square in it is filled or emptied.
    #[inline(always)]
    fn renew_reaches(&mut self, position: &Position<B>) {
        let either = |a: B::Bits, b: B::Bits| (a | b) - (a & b);
        let (movers, engineers) = (position.mobile(), position.engineers());
        let changed = either(self.occupied, position.occupied());
        let kept = self.movers - either(self.engineers, engineers);
        for from in movers.squares() {
            let reach = &mut self.reaches[from.index()];
            if reach.meets(changed) | !kept.contains(from) {
                *reach = position.reach(from, engineers.contains(from));
            }
        }
        (self.movers, self.engineers, self.occupied) = (movers, engineers, position.occupied());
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
