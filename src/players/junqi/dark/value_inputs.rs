//! The value network's inputs: some for the position, for each seat, for each piece, and for each piece under
//! attack.

use arrayvec::ArrayVec;

use super::board_info::{MIDDLE, SQUARES, VALUES, reach};
use super::inputs::{Category, bit, bucket, cross, one_each};
use super::world::World;
use crate::game::{Outcome, Seat, Seats};
use crate::junqi::{Bitboard, Board, Kind, Kinds, Mode, Piece, Square};

/// Where the inputs for seats, for pieces and for contacts begin, and where they end.
const SEATS: usize = 340;
const PIECES: usize = 940;
const CONTACTS: usize = 3310;
pub const INPUTS: usize = 3700;
/// The most inputs that are on, for each seat. Contacts come last, and are left out if there is no room.
pub const SLOTS_PER_SEAT: usize = 64;

pub type ValueInputs = ArrayVec<u16, { 4 * SLOTS_PER_SEAT }>;

/// The rival whose beliefs about an army stand for its side's: the one that moves next.
fn next_rival<B: Board>(army: Seat) -> Seat {
    Seat::at((army.index() + 1) % B::SEATS)
}

pub fn list_inputs<B: Board>(world: &mut World<B>, inputs: &mut ValueInputs) {
    world.position.playing().iter().for_each(|army| world.refresh_army(next_rival::<B>(army), army));
    let overview = Overview::new(world);
    inputs.clear();
    inputs.extend(overview.position_inputs());
    for army in world.position.playing().iter() {
        inputs.extend(overview.seat_inputs(army));
        for (square, piece) in world.position.pieces(world.position.army(army)) {
            inputs.extend(overview.piece_inputs(army, square, piece.kind()));
        }
    }
    for army in world.position.playing().iter() {
        for (square, piece) in world.position.pieces(world.position.army(army) - B::MAP.camps) {
            if inputs.len() < B::SEATS * SLOTS_PER_SEAT {
                inputs.extend(overview.contact_input(army, square, piece.kind()));
            }
        }
    }
}

/// Counts over a whole world. Side 0 is the mover's.
struct Overview<'a, B: Board> {
    world: &'a World<'a, B>,
    /// By side and kind, the pieces that are not shut in a headquarters.
    counts: [[u8; Kind::COUNT]; 2],
    /// By side and kind, a class for how many rivals outrank it.
    stoppers: [[usize; Kind::COUNT]; 2],
    /// By side and square, the kinds that can go there.
    reached: [[Kinds; SQUARES]; 2],
    flags: [Option<Square>; 4],
}

impl<'a, B: Board> Overview<'a, B> {
    fn new(world: &'a World<'a, B>) -> Self {
        let (position, (counts, stoppers, flags)) = (&world.position, Default::default());
        let mut overview = Self { world, counts, stoppers, reached: [[Kinds::NONE; SQUARES]; 2], flags };
        for army in position.playing().iter() {
            let side = overview.side(army);
            overview.flags[army.index()] = world.flag(army);
            for (square, piece) in position.pieces(position.army(army) - position.locked()) {
                overview.counts[side][piece.kind().index()] += 1;
                let contacts = match piece.kind() {
                    Kind::Mine | Kind::Flag => continue,
                    Kind::Engineer => position.reach(square, true),
                    _ => reach::<B>(square, position.occupied()),
                };
                for contact in (contacts & position.occupied()).squares() {
                    overview.reached[side][contact.index()] |= Kinds::only(piece.kind());
                }
            }
        }
        for side in 0..2 {
            // Counted in halves, since an equal stops a piece only by dying too.
            let mut halves = 0;
            for (rank, &rivals) in overview.counts[1 - side][..=Kind::Platoon.index()].iter().enumerate() {
                overview.stoppers[side][rank] =
                    bucket((halves + usize::from(rivals)) * 2 / B::SEATS, [1, 2, 4, 8, 15]).0;
                halves += 2 * usize::from(rivals);
            }
        }
        overview
    }

    fn side(&self, army: Seat) -> usize {
        (army.index() + self.world.position.turn().index()) % 2
    }

    /// How many turns after the mover's the seat's comes.
    fn order(&self, army: Seat) -> Category {
        ((army.index() + B::SEATS - self.world.position.turn().index()) % B::SEATS, 4)
    }

    fn role(&self, side: usize, kind: Kind) -> Category {
        (
            if kind >= Kind::Engineer {
                kind.index() - 4
            } else {
                [0, 0, 1, 1, 2, 3][self.stoppers[side][kind.index()]]
            },
            8,
        )
    }

    fn position_inputs(&self) -> [u16; 4] {
        let (position, rules) = (&self.world.position, self.world.position.rules());
        let left = rules.quiet_limit.saturating_sub(position.quiet());
        let deadline = if rules.quiet_loses { 1 + left as usize % 2 } else { 0 };
        let material = |side: usize| {
            Kinds::MOVING
                .iter()
                .map(|kind| VALUES[kind] * f32::from(self.counts[side][kind.index()]))
                .sum::<f32>()
        };
        let lead = (material(0) + 30.0) / (material(0) + material(1) + 60.0);
        let best = |side: usize| (self.counts[side].iter().take_while(|&&count| count == 0).count(), 9);
        let is_in = |later: usize| {
            bit(position.playing().contains(Seat::at((position.turn().index() + later) % B::SEATS)))
        };
        one_each(
            1..SEATS,
            [
                cross([bucket(left, [2, 3, 5, 7, 11, 17, 25, 35, 47, 59, 66, 80]), (deadline, 3)]),
                cross([((lead * 32.0) as usize, 32), bucket(left, [10, 25, 50])]),
                cross([best(0), best(1)]),
                cross([
                    is_in(1),
                    is_in(2),
                    is_in(3),
                    bit(rules.mode == Mode::Team4),
                    bit(rules.against_mine != Outcome::Loses),
                    bit(rules.hq_lock),
                ]),
            ],
        )
    }

    /// How safe the seat's flag is, and how many of its pieces can move.
    fn seat_inputs(&self, army: Seat) -> [u16; 3] {
        let (position, board, side) = (&self.world.position, self.world.board, self.side(army));
        let flag = self.flags[army.index()].unwrap_or_default();
        let movers = |seats: Seats| seats.iter().flat_map(|seat| position.pieces(position.movers(seat)));
        let near = |(square, piece): (Square, Piece)| (board.distance(flag, square), piece.kind());
        let (distance, raider) = movers(B::rivals(army)).map(near).min().unwrap_or((9, Kind::Engineer));
        let stoppers =
            movers(B::team(army)).map(near).filter(|&(_, kind)| kind <= raider || kind == Kind::Bomb);
        let head_start = stoppers.min().map_or(4, |(guard, _)| (guard + 1).saturating_sub(distance).min(3));
        let mines =
            position.pieces(B::neighbours(flag)).filter(|(_, piece)| piece.kind() == Kind::Mine).count();
        let rivals = |kind: Kind| usize::from(self.counts[1 - side][kind.index()]);
        let is_known = bit(self.world.public.flags[army.index()].is_some());
        one_each(
            SEATS..PIECES,
            [
                cross([self.order(army), (distance.saturating_sub(1), 6), (head_start, 5), is_known]),
                cross([
                    (side, 2),
                    (mines, 4),
                    (rivals(Kind::Engineer), 4),
                    (rivals(Kind::Bomb), 3),
                    is_known,
                ]),
                cross([self.order(army), (position.movers(army).count() as usize, 22)]),
            ],
        )
    }

    /// Where a piece stands, and how well its rivals know it.
    #[inline]
    fn piece_inputs(&self, army: Seat, square: Square, kind: Kind) -> [u16; 2] {
        let (world, side) = (self.world, self.side(army));
        let place = world.board.place(square);
        let zone = usize::from(place.zone);
        let location = match self.flags.get(zone).copied().flatten() {
            Some(flag) => {
                let relation =
                    usize::from(zone != army.index()) + usize::from((zone + army.index()) % 2 == 1);
                30 * relation + usize::from(place.point[usize::from(world.board.place(flag).is_on_right())])
            }
            None if zone == MIDDLE => 90 + usize::from(place.point[0]),
            None => 93,
        };
        let exposure = world.public.on(square).map_or(0, |piece| {
            let believed = world.chances(next_rival::<B>(army), piece)[kind];
            let has_won = usize::from(world.public.track(piece).wins > 0);
            match kind {
                Kind::Mine | Kind::Flag | Kind::Bomb | Kind::Engineer => {
                    bucket(believed, [0.1, 0.2, 0.4, 0.7, 0.97]).0
                }
                _ if has_won == 0 => usize::from(world.public.track(piece).kinds.contains(Kind::Mine)),
                _ => 2 + bucket(believed, [0.22, 0.4, 0.8]).0,
            }
        });
        let is_shut_in = kind.can_move() && world.position.locked().contains(square);
        let (role, kind) = if is_shut_in { ((7, 8), Kind::Flag) } else { (self.role(side, kind), kind) };
        let stoppers = if is_shut_in { 1 } else { self.stoppers[side][kind.index()] };
        one_each(
            PIECES..CONTACTS,
            [
                cross([(side, 2), if is_shut_in { (3, 8) } else { role }, (location, 94)]),
                cross([(side, 2), (kind.index(), 12), (stoppers, 6), (exposure, 6)]),
            ],
        )
    }

    /// What the strongest rival in reach would do to a piece, and whether it would be avenged.
    #[inline]
    fn contact_input(&self, army: Seat, square: Square, kind: Kind) -> Option<u16> {
        let side = self.side(army);
        let attackers = self.reached[1 - side][square.index()];
        let strongest = attackers.iter().next()?;
        let is_beaten =
            if kind == Kind::Mine { attackers.contains(Kind::Engineer) } else { strongest < kind };
        let danger = match kind {
            Kind::Bomb => usize::from(strongest <= Kind::Division),
            _ if is_beaten => 2,
            _ => usize::from(strongest == kind || attackers.contains(Kind::Bomb)),
        };
        let backers = self.reached[side][square.index()];
        let is_avenged =
            backers.contains(Kind::Bomb) || backers.iter().next().is_some_and(|it| it <= strongest);
        let has_won =
            self.world.public.on(square).is_some_and(|piece| self.world.public.track(piece).wins > 0);
        let feature =
            cross([self.order(army), self.role(side, kind), (danger, 3), bit(is_avenged), bit(has_won)]);
        Some(one_each(CONTACTS..INPUTS, [feature])[0])
    }
}
