//! A position in the search, with the incrementally updated terms of its evaluation.

use super::context::{SearchContext, UnitId, side};
use super::evaluation::placement_bonus;
use super::flag_proximity::{BySeat, SQUARES};
use super::material::MaterialCount;
use super::nnue::Marks;
use super::per_kind::PerKind;
use super::unit::Unit;
use crate::game::Seat;
use crate::game::zobrist::scramble;
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, Position, Square};

#[derive(Clone, Copy)]
pub struct Node<B: Board> {
    /// Each hidden piece is replaced here by a stand-in: the highest kind that it may be.
    pub position: Position<B>,
    pub ids: [UnitId; SQUARES],
    /// The network's view of the board. It is kept only on the board of two zones.
    pub marks: Marks,
    pub material_count: MaterialCount,
    /// For side 0: the material balance, and the bonuses for placement and for what has been revealed.
    pub material: f32,
    pub positional: f32,
    /// By side: its weight near each seat's flag, in attack or defence as the case may be.
    pub presence: [BySeat; 2],
    /// The flags whose places are certain.
    pub flags: [Option<Square>; 4],
    /// A hash of the beliefs, which the position's own key leaves out.
    pub belief_key: u64,
}

impl<B: Board> Node<B> {
    pub fn new(position: Position<B>, ids: [UnitId; SQUARES], context: &SearchContext) -> Self {
        let (material_count, presence, flags) = Default::default();
        let mut node = Self {
            position,
            ids,
            marks: [0; 64],
            material_count,
            material: 0.0,
            positional: 0.0,
            presence,
            flags,
            belief_key: 0,
        };
        node.material_count = Self::count_material(&position, |square| match position.piece(square) {
            Some(piece) if position.face_down().contains(square) => PerKind::certain(piece.kind()),
            _ => node.unit(square, context).belief,
        });
        node.material = node.material_count.balance(position.rules());
        for (square, piece) in position.pieces(position.occupied() - position.face_down()) {
            node.arrive(square, piece.seat(), ids[square.index()], context);
        }
        node
    }

    pub fn count_material(position: &Position<B>, belief: impl Fn(Square) -> PerKind) -> MaterialCount {
        let mut material_count = MaterialCount::default();
        for (square, piece) in
            position.pieces((position.occupied() - position.locked()) | position.face_down())
        {
            material_count.add(side(piece.seat()), belief(square), 1.0);
        }
        material_count
    }

    /// The face-up piece on a square.
    #[inline(always)]
    pub fn unit<'a>(&self, square: Square, context: &'a SearchContext) -> &'a Unit {
        &context.units[usize::from(self.ids[square.index()])]
    }

    /// Makes a move to an empty point.
    #[inline]
    pub fn walk(&mut self, action: Action, context: &SearchContext) {
        let mover = self.position.turn();
        self.leave(action.from, mover, context);
        self.enter(action.to, mover, self.ids[action.from.index()], context);
        self.play(action, context);
    }

    /// Turns up the piece on `square`, after changing it for the one that lies on `source`.
    pub fn flip(&mut self, square: Square, source: Square, context: &SearchContext) {
        let was_unclaimed =
            !self.position.is_claimed() || self.position.occupied() == self.position.face_down();
        self.position.swap_face_down(square, source);
        self.position.play(Action { from: square, to: square });
        if let Some(piece) = self.position.piece(square) {
            self.enter(square, piece.seat(), SearchContext::in_the_open(piece), context);
        }
        if was_unclaimed {
            // The armies may have changed seats.
            for (square, piece) in self.position.pieces(self.position.occupied()) {
                self.ids[square.index()] = SearchContext::in_the_open(piece);
            }
            *self = Self::new(self.position, self.ids, context);
        }
    }

    /// Makes the move on the board. The evaluation's terms must already have been updated.
    #[inline(always)]
    pub fn play(&mut self, action: Action, context: &SearchContext) {
        self.change(context, |position| _ = position.play(action));
    }

    /// Skips the turn of a seat that has no move.
    pub fn skip(&mut self, context: &SearchContext) {
        self.change(context, Position::skip);
    }

    /// Changes the position, and counts afresh if a seat's pieces have come off.
    #[inline(always)]
    fn change(&mut self, context: &SearchContext, change: impl FnOnce(&mut Position<B>)) {
        let playing = self.position.playing();
        change(&mut self.position);
        if B::SEATS > 2 && self.position.playing() != playing {
            *self = Self::new(self.position, self.ids, context);
        }
    }

    /// Counts a piece on its new square. One that is locked in there is as good as lost.
    #[inline(always)]
    pub fn enter(&mut self, square: Square, owner: Seat, id: UnitId, context: &SearchContext) {
        self.arrive(square, owner, id, context);
        if self.position.locked().contains(square) {
            self.lose(owner, self.unit(square, context).belief);
        }
    }

    pub fn lose(&mut self, owner: Seat, belief: PerKind) {
        self.material_count.add(side(owner), belief, -1.0);
        self.material = self.material_count.balance(self.position.rules());
    }

    #[inline(always)]
    pub fn leave(&mut self, square: Square, owner: Seat, context: &SearchContext) {
        self.count(square, owner, -1.0, context);
    }

    #[inline(always)]
    pub fn arrive(&mut self, square: Square, owner: Seat, id: UnitId, context: &SearchContext) {
        self.ids[square.index()] = id;
        self.count(square, owner, 1.0, context);
        if self.unit(square, context).kinds == Kinds::only(Kind::Flag) {
            self.flags[owner.index()] = Some(square);
        }
    }

    #[inline(always)]
    fn count(&mut self, square: Square, owner: Seat, sign: f32, context: &SearchContext) {
        let (unit, own) = (self.unit(square, context), side(owner));
        if B::ZONES == 2 {
            self.marks[square.index() % 64] = if sign > 0.0 { unit.role.mark(own) } else { 0 };
        }
        if unit.key != 0 {
            self.belief_key ^= scramble(unit.key ^ square.index() as u64);
        }
        if !self.position.locked().contains(square) {
            let weights = presence(unit, square, own, context);
            self.presence[own] = std::array::from_fn(|seat| self.presence[own][seat] + sign * weights[seat]);
            self.credit(owner, sign * placement_bonus(&self.position, unit, square, owner));
        }
    }

    #[inline(always)]
    pub fn credit(&mut self, seat: Seat, amount: f32) {
        self.positional += if side(seat) == 0 { amount } else { -amount };
    }
}

/// The weight that a piece of this side would have near each seat's flag.
#[inline(always)]
pub fn presence(unit: &Unit, square: Square, own: usize, context: &SearchContext) -> BySeat {
    let direct = &context.flag_proximity.direct[square.index()];
    let attack =
        if unit.clears_mines() { direct } else { &context.flag_proximity.round_mines[square.index()] };
    std::array::from_fn(|seat| {
        if seat % 2 == own { unit.guard * direct[seat] } else { unit.attack_weight * attack[seat] }
    })
}
