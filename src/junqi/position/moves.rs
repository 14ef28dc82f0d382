//! The move generator: a set of targets for each piece.

use super::Position;
use crate::game::cpu::Cpu;
use crate::game::{Move, Outcome, Seat};
use crate::junqi::{Bitboard, Board, Kind, Piece, Square};

/// A move on the board. A flip has the same square twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action {
    pub from: Square,
    pub to: Square,
}

impl Action {
    #[inline(always)]
    pub fn is_flip(self) -> bool {
        self.from == self.to
    }

    /// The move by the names of its points.
    pub fn named<B: Board>(self) -> Move {
        Move::Play(B::point(self.from), B::point(self.to))
    }
}

/// A house rule that stops one piece from attacking another.
#[derive(Clone, Copy)]
pub enum Forbidden {
    FlagBehindMines,
    FlagWithoutEngineer,
    NotLowestRank,
    Suicide,
}

impl<B: Board> Position<B> {
    /// Every square that a piece on `from` could get to, whoever stands there.
    #[inline(always)]
    pub fn reach(&self, from: Square, as_engineer: bool) -> B::Bits {
        let further = match as_engineer {
            false => B::runs(from, self.occupied),
            true if self.rules.alters_engineers => self.roams_by_house_rules(from),
            true => B::roams(from, self.occupied),
        };
        B::neighbours(from) | further
    }

    #[inline(never)]
    fn roams_by_house_rules(&self, from: Square) -> B::Bits {
        // The railway is connected, even without the middle crossing.
        let flies = self.rules.engineers_fly && B::MAP.railway.contains(from);
        let by_rail = if flies { B::MAP.railway } else { self.along_free_rail(from) };
        (by_rail | self.climbs(from)) - B::Bits::only(from)
    }

    /// As [`Board::roams`], but slower, since it heeds `MiddleCrossing`. It includes `from`.
    pub(in crate::junqi) fn along_free_rail(&self, from: Square) -> B::Bits {
        let (mut reach, mut edge) = (B::Bits::only(from), B::Bits::only(from));
        while let Some(square) = edge.pop() {
            let next = self.rules.rail_neighbours::<B>(square) - reach;
            reach |= next;
            edge |= next - self.occupied;
        }
        reach
    }

    /// Where an engineer gets to by stepping over a mountain.
    pub(in crate::junqi) fn climbs(&self, from: Square) -> B::Bits {
        if self.rules.engineers_climb { B::over_mountain(from) } else { B::Bits::EMPTY }
    }

    /// The lowest rank that a seat has left, face-down pieces included.
    pub fn lowest_rank(&self, seat: Seat) -> Option<Kind> {
        let own = self.pieces(self.army(seat) | self.face_down).filter(|(_, piece)| piece.seat() == seat);
        own.map(|(_, piece)| piece.kind()).filter(|&kind| kind <= Kind::Engineer).max()
    }

    /// Where a seat's move may end: on an empty point, or on a face-up enemy outside the camps.
    #[inline(always)]
    pub fn open_to(&self, seat: Seat) -> B::Bits {
        (B::MAP.all - self.occupied) | (self.enemies(seat) - B::MAP.camps)
    }

    /// Where the piece on `from` may go, as if it were its turn. Empty if nothing there can move.
    #[inline(always)]
    pub fn targets(&self, from: Square) -> B::Bits {
        match self.piece(from) {
            Some(piece) if self.mobile.contains(from) => {
                self.targets_within(from, self.open_to(piece.seat()))
            }
            _ => B::Bits::EMPTY,
        }
    }

    #[inline(always)]
    fn targets_within(&self, from: Square, open: B::Bits) -> B::Bits {
        self.allowed(from, self.reach(from, self.engineers.contains(from)) & open)
    }

    /// These targets of the piece on `from`, less the attacks that a house rule forbids.
    #[inline(always)]
    pub fn allowed(&self, from: Square, targets: B::Bits) -> B::Bits {
        if self.rules.forbids_some_attacks { self.less_forbidden(from, targets) } else { targets }
    }

    #[inline(never)]
    fn less_forbidden(&self, from: Square, targets: B::Bits) -> B::Bits {
        let Some(attacker) = self.piece(from) else { return targets };
        let defenders = self.pieces(targets & self.occupied);
        let barred = defenders.filter(|&(_, defender)| self.forbidden(attacker, defender).is_some());
        targets - barred.map(|(square, _)| square).collect()
    }

    pub(in crate::junqi) fn forbidden(&self, attacker: Piece, defender: Piece) -> Option<Forbidden> {
        let (owner, attacker) = (attacker.seat(), attacker.kind());
        let mine = Piece::new(defender.seat(), Kind::Mine);
        let mined = || self.pieces(self.occupied - self.mobile).any(|(_, piece)| piece == mine);
        match defender.kind() {
            Kind::Flag if self.rules.flag_needs_mines && mined() => Some(Forbidden::FlagBehindMines),
            Kind::Flag if self.rules.flag_needs_engineer && attacker != Kind::Engineer => {
                Some(Forbidden::FlagWithoutEngineer)
            }
            Kind::Mine | Kind::Flag
                if self.rules.lowest_rank_clears && self.lowest_rank(owner) != Some(attacker) =>
            {
                Some(Forbidden::NotLowestRank)
            }
            kind if !self.rules.suicide && self.rules.fight(attacker, kind) == Outcome::Loses => {
                Some(Forbidden::Suicide)
            }
            _ => None,
        }
    }

    /// Calls `visit` with each of the seat's [`movers`](Self::movers) and its targets. Flips are not included.
    #[inline(always)]
    pub fn for_each_mover(&self, seat: Seat, mut visit: impl FnMut(Square, B::Bits)) {
        let open = self.open_to(seat);
        for from in self.movers(seat).squares() {
            visit(from, self.targets_within(from, open));
        }
    }

    /// Calls `visit` with every legal move on the board of a game that is not over, flips last.
    #[inline(always)]
    pub fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        self.for_each_mover(
            self.turn,
            #[inline(always)]
            |from, targets| {
                for to in targets.squares() {
                    visit(Action { from, to });
                }
            },
        );
        for square in self.face_down.squares() {
            visit(Action { from: square, to: square });
        }
    }

    /// How many moves a seat would have if it were its turn, flips not included.
    #[inline(always)]
    pub fn mobility(&self, seat: Seat, cpu: Cpu) -> u32 {
        let (movers, open) = (self.movers(seat), self.open_to(seat));
        if self.rules.forbids_some_attacks | self.rules.alters_engineers {
            return movers.squares().map(|from| self.targets_within(from, open).count()).sum();
        }
        Self::count_by_default_rules(movers, self.engineers, self.occupied, open, cpu)
    }

    /// How many moves these pieces have to `open` squares, where no house rule bears on that.
    #[inline(always)]
    pub(super) fn count_by_default_rules(
        movers: B::Bits,
        engineers: B::Bits,
        occupied: B::Bits,
        open: B::Bits,
        cpu: Cpu,
    ) -> u32 {
        let roamers = B::beside_free_rail(movers & engineers, occupied);
        let mut count = B::count_straight_moves(movers - roamers, occupied, open, cpu);
        for from in roamers.squares() {
            count += ((B::neighbours(from) | B::roams(from, occupied)) & open).count();
        }
        count
    }

    /// Whether the seat to move may make this move, in a game that is not over.
    #[inline(always)]
    pub fn is_legal(&self, action: Action) -> bool {
        if action.is_flip() {
            return self.face_down.contains(action.from);
        }
        let (Action { from, to }, here) = (action, B::Bits::only(action.to));
        // On the large board it takes long to find all of a piece's targets.
        let is_plain =
            || B::ZONES == 4 && (B::neighbours(from).contains(to) || B::has_run(from, to, self.occupied));
        self.movers(self.turn).contains(from)
            && self.allowed(from, here & self.open_to(self.turn)).contains(to)
            && (is_plain() || self.reach(from, self.engineers.contains(from)).contains(to))
    }
}
