//! The board as the seat to move sees it: who reaches each square, and where the flags are.
//!
//! This is the policy's only window on a [`World`]. It reads the kinds of the seat's own pieces and of no
//! other.

use arrayvec::ArrayVec;

use super::board_info::{MIDDLE, SQUARES, TERRAINS, reach};
use super::inputs::Category;
use super::marginals::Threat;
use super::world::World;
use crate::game::Seat;
use crate::junqi::{ARMY_SIZE, Bitboard, Board, Kind, Kinds, Square};

/// How many values [`Survey::location`] and [`Survey::area`] have.
pub const LOCATIONS: usize = 5 * 30 + 4;
pub const AREAS: usize = 3 * TERRAINS + 1;

/// A rival's piece. It is no danger from a headquarters that holds it, and no prey in a camp.
#[derive(Clone, Copy)]
pub struct Rival {
    pub threat: Threat,
    pub square: Square,
}

/// The kinds of the seat's own pieces that reach a square.
#[derive(Clone, Copy, Default)]
struct Support {
    once: Kinds,
    twice: Kinds,
}

/// How a zone's points are numbered: mirrored so that a known flag is on the left, and otherwise folded in
/// half.
#[derive(Clone, Copy, Default)]
struct ZoneFrame {
    first_location: usize,
    numbering: usize,
    first_area: usize,
    is_empty: bool,
}

pub struct Survey<B: Board> {
    pub rivals: ArrayVec<Rival, { 2 * ARMY_SIZE }>,
    /// By square, the worst danger and the best prey among the rivals that it is in contact with.
    pub threats: [Threat; SQUARES],
    supports: [Support; SQUARES],
    /// The squares that two rivals reach, and those that the ally does.
    pub attacked_twice: B::Bits,
    pub ally_reach: B::Bits,
    /// The flags whose places the seat knows.
    pub flags: [Option<Square>; 4],
    frames: [ZoneFrame; MIDDLE + 1],
}

impl<B: Board> Survey<B> {
    pub fn empty() -> Self {
        Self {
            rivals: ArrayVec::new(),
            threats: [Threat::default(); SQUARES],
            supports: [Support::default(); SQUARES],
            attacked_twice: B::Bits::EMPTY,
            ally_reach: B::Bits::EMPTY,
            flags: [None; 4],
            frames: Default::default(),
        }
    }

    /// The seat's estimates must be fresh.
    pub fn update(&mut self, world: &World<B>, seat: Seat) {
        self.survey_rivals(world, seat);
        self.survey_friends(world, seat);
        self.frames[MIDDLE] =
            ZoneFrame { first_location: 150, numbering: 0, first_area: AREAS - 1, is_empty: false };
        for army in B::seats().iter() {
            let flag =
                if world.sees(seat, army) { world.flag(army) } else { world.public.flags[army.index()] };
            let relation = usize::from(army != seat) + usize::from(B::rivals(seat).contains(army));
            let board = if relation == 0 { 0 } else { 2 * relation - usize::from(flag.is_some()) };
            self.flags[army.index()] = flag;
            self.frames[army.index()] = ZoneFrame {
                first_location: 30 * board,
                numbering: flag.map_or(2, |flag| world.board.place(flag).is_on_right().into()),
                first_area: relation * TERRAINS,
                is_empty: !world.position.playing().contains(army),
            };
        }
    }

    fn survey_rivals(&mut self, world: &World<B>, seat: Seat) {
        let (position, mut attacked) = (&world.position, B::Bits::EMPTY);
        self.rivals.clear();
        self.threats[..B::SQUARES].fill(Threat::default());
        self.attacked_twice = B::Bits::EMPTY;
        for (square, piece) in world.public.pieces(position.enemies(seat)) {
            let mut threat = *world.threat(seat, piece);
            let contacts = reach::<B>(square, position.occupied());
            if position.locked().contains(square) {
                threat.danger = [0; 16];
            } else {
                self.attacked_twice |= attacked & contacts;
                attacked |= contacts;
            }
            if B::MAP.camps.contains(square) {
                threat.prey = [0; 16];
            }
            contacts.squares().for_each(|contact| self.threats[contact.index()].merge(&threat));
            self.rivals.push(Rival { threat, square });
        }
    }

    fn survey_friends(&mut self, world: &World<B>, seat: Seat) {
        let position = &world.position;
        self.supports[..B::SQUARES].fill(Support::default());
        for (square, piece) in position.pieces(position.movers(seat)) {
            for contact in reach::<B>(square, position.occupied()).squares() {
                let (support, kind) = (&mut self.supports[contact.index()], Kinds::only(piece.kind()));
                support.twice |= support.once & kind;
                support.once |= kind;
            }
        }
        let allies = world.public.held_by(B::team(seat).without(seat)) - position.locked();
        self.ally_reach =
            allies.squares().fold(B::Bits::EMPTY, |all, it| all | reach::<B>(it, position.occupied()));
    }

    /// The kinds that reach a square, less one piece of the kind `mover`.
    #[inline(always)]
    pub fn support(&self, square: Square, mover: Option<Kind>) -> Kinds {
        let Support { once, twice } = self.supports[square.index()];
        mover.map_or(once, |kind| once.without(kind) | twice)
    }

    /// The point, by whose zone it is in and where it lies from that zone's flag.
    #[inline(always)]
    pub fn location(&self, world: &World<B>, square: Square) -> Category {
        let place = world.board.place(square);
        let frame = &self.frames[usize::from(place.zone)];
        let point = usize::from(place.point[frame.numbering]);
        (if frame.is_empty { LOCATIONS - 1 } else { frame.first_location + point }, LOCATIONS)
    }

    /// A coarser form of [`location`](Self::location).
    #[inline(always)]
    pub fn area(&self, world: &World<B>, square: Square) -> Category {
        let place = world.board.place(square);
        (self.frames[usize::from(place.zone)].first_area + usize::from(place.terrain), AREAS)
    }
}
