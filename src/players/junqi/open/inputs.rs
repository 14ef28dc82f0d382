//! The network's inputs. Each belongs to a seat and is as that seat sees it, so another perspective only
//! renumbers the seats.

use std::marker::PhantomData;

use super::super::flag_proximity::SQUARES;
use super::attacks::Attacks;
use super::material::{Material, RANKS, Role};
use crate::game::{Outcome, Point, Seat};
use crate::junqi::{Bitboard, Board, Kind, Mode, Piece, Position, Square};
use crate::search::value::Value;

/// The role of a face-down piece, which belongs to the seat in whose zone it lies.
const FACE_DOWN: usize = 14;
/// The roles that can move.
const MOVERS: usize = Kind::Bomb.index() + 1;
/// A piece is near a flag within this many steps.
const NEAR: u8 = 5;
/// The handcrafted bonus for a piece by its nearness to a rival's flag, and for one in a camp in flip play.
const APPROACH: [Value; NEAR as usize + 1] = [0, 3, 7, 12, 18, 25];
const FLIP_CAMP: Value = 30;

/// A seat in the top two bits and one of its inputs, plus 1, in the rest. 0 is no input.
pub type Input = u16;
const SEAT_SHIFT: u32 = 14;

/// The active inputs: three for each square, and then those of the house rules.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Inputs(pub [[Input; 4]; SQUARES]);

impl Inputs {
    pub const NONE: Self = Self([[0; 4]; SQUARES]);
}

/// Where each group starts among one seat's inputs.
pub struct Groups<B>(PhantomData<B>);

impl<B: Board> Groups<B> {
    const POINTS: usize = if B::ZONES == 2 { 60 } else { 129 };
    /// Only two seats play flip Junqi, which has the further roles.
    const ROLES: usize = if B::SEATS == 2 { FACE_DOWN + 1 } else { Kind::COUNT };
    /// Four degrees of threat, and with four seats whether it comes from the next seat.
    const THREATS: usize = 2 * B::SEATS;

    /// By role and point.
    const PLACEMENT: usize = 0;
    /// By role, threat, and four classes of the number of safe moves.
    const SAFETY: usize = Self::PLACEMENT + Self::ROLES * Self::POINTS;
    /// By role, nearness to a rival's flag, and four classes of nearness to its own side's.
    const NEARNESS: usize = Self::SAFETY + Self::ROLES * Self::THREATS * 4;
    /// A face-down piece, by the strongest role that bears on it, whether a rival's does too, and whether an
    /// empty camp is beside it.
    const WATCH: usize = Self::NEARNESS + MOVERS * APPROACH.len() * 4;
    /// A piece that is still face down, by role.
    const POOL: usize = Self::WATCH + RANKS * 4;
    const RULES: usize = Self::POOL + FACE_DOWN;
    pub const PER_SEAT: usize = Self::RULES + 4;

    /// The network's row for an input, from one seat's perspective.
    #[inline(always)]
    pub fn row(input: Input, perspective: usize) -> usize {
        let owner = (usize::from(input >> SEAT_SHIFT) + B::SEATS - perspective) % B::SEATS;
        owner * Self::PER_SEAT + usize::from(input & ((1 << SEAT_SHIFT) - 1)) - 1
    }
}

#[inline(always)]
fn input(seat: Seat, number: usize) -> Input {
    (seat.index() << SEAT_SHIFT | (number + 1)) as Input
}

/// What the inputs need to know of the board, worked out once for a search.
#[derive(Clone)]
pub struct Encoder<B: Board> {
    /// By seat and square, the point's number when the board is read row by row from that seat's far side.
    points: [[u8; SQUARES]; 4],
    /// For each square where a flag stands or may turn up, every square's nearness to it.
    nearness: Box<[[u8; SQUARES]]>,
    board: PhantomData<B>,
}

impl<B: Board> Encoder<B> {
    pub fn new(position: &Position<B>) -> Self {
        let mut nearness = vec![[0; SQUARES]; B::SQUARES].into_boxed_slice();
        let flags = position.pieces(position.occupied()).filter(|(_, piece)| piece.kind() == Kind::Flag);
        for flag in (position.face_down() | flags.map(|(square, _)| square).collect()).squares() {
            let (mut seen, mut ring) = (B::Bits::only(flag), B::neighbours(flag));
            for near in (1..=NEAR).rev() {
                ring.squares().for_each(|square| nearness[flag.index()][square.index()] = near);
                seen |= ring;
                ring =
                    ring.squares().fold(B::Bits::EMPTY, |next, square| next | B::neighbours(square)) - seen;
            }
        }
        Self { points: std::array::from_fn(points_seen_by::<B>), nearness, board: PhantomData }
    }

    /// Sets `inputs`, and returns the handcrafted evaluation for the side to move, which the network corrects.
    #[inline(always)]
    pub fn encode(
        &self,
        position: &Position<B>,
        material: &Material,
        attacks: &Attacks<B>,
        inputs: &mut Inputs,
    ) -> Value {
        inputs.0[..B::SQUARES].fill([0; 4]);
        let (mut flags, mut value) = ([None; 4], material.lead(position.turn()));
        for seat in B::seats().iter() {
            for (square, piece) in position.pieces(position.army(seat) - position.movers(seat)) {
                if piece.kind() == Kind::Flag && material.is_flag_exposed(seat) {
                    flags[seat.index()] = Some(&self.nearness[square.index()]);
                }
                let role = material.role(piece);
                let safety =
                    fixed_safety(square, piece, position, attacks).map(|class| safety::<B>(role, class));
                let safety = safety.map_or(0, |number| input(seat, number));
                inputs.0[square.index()] = [self.placement(seat, role.into(), square), safety, 0, 0];
            }
        }
        for seat in B::seats().iter() {
            let bonus = self.encode_movers(seat, position, material, attacks, &flags, inputs);
            value += if seat.index() % 2 == position.turn().index() % 2 { bonus } else { -bonus };
        }
        if B::SEATS == 2 {
            self.encode_face_down(position, material, attacks, inputs);
        }
        encode_rules(position, inputs);
        value
    }

    #[inline(always)]
    fn placement(&self, seat: Seat, role: usize, square: Square) -> Input {
        let point = usize::from(self.points[seat.index()][square.index()]);
        input(seat, Groups::<B>::PLACEMENT + role * Groups::<B>::POINTS + point)
    }

    /// Returns the seat's handcrafted bonuses. `flags` has the nearness to each flag that may be attacked.
    #[inline(always)]
    fn encode_movers(
        &self,
        seat: Seat,
        position: &Position<B>,
        material: &Material,
        attacks: &Attacks<B>,
        flags: &[Option<&[u8; SQUARES]>; 4],
        inputs: &mut Inputs,
    ) -> Value {
        let (rival, free) = (attacks.of_sides(seat).1, B::MAP.all - position.occupied() - position.locked());
        let camps = (position.movers(seat) & B::MAP.camps).count() as Value;
        let mut bonus = if position.rules().mode == Mode::Flip { FLIP_CAMP * camps } else { 0 };
        for (square, piece) in position.pieces(position.movers(seat)) {
            let role = material.role(piece);
            let safe_moves = ((attacks.reach(square) & free) - rival.beats(piece.kind())).count() as usize;
            let class = threat(square, piece, attacks) * 4 + [0, 1, 2, 2, 3][safe_moves.min(4)];
            let near = |first: usize| {
                let to_flag = |later: usize| {
                    flags[(seat.index() + later) % B::SEATS].map_or(0, |it| it[square.index()])
                };
                usize::from(if B::SEATS == 2 {
                    to_flag(first)
                } else {
                    to_flag(first).max(to_flag(first + 2))
                })
            };
            let (attacking, defending) = (near(1), near(0).saturating_sub(2));
            let nearness =
                Groups::<B>::NEARNESS + (usize::from(role) * APPROACH.len() + attacking) * 4 + defending;
            inputs.0[square.index()] = [
                self.placement(seat, role.into(), square),
                input(seat, safety::<B>(role, class)),
                if attacking + defending == 0 { 0 } else { input(seat, nearness) },
                0,
            ];
            bonus += APPROACH[attacking];
        }
        bonus
    }

    /// The sum of these inputs does not depend on which face-down piece lies where.
    #[inline(always)]
    fn encode_face_down(
        &self,
        position: &Position<B>,
        material: &Material,
        attacks: &Attacks<B>,
        inputs: &mut Inputs,
    ) {
        let (first, second) = attacks.of_sides(Seat::P1);
        let watched = first.all() | second.all();
        for (square, piece) in position.pieces(position.face_down()) {
            let zone = Seat::at(usize::from(B::zone(Seat::P2).contains(square)));
            inputs.0[square.index()] = [
                self.placement(zone, FACE_DOWN, square),
                if watched.contains(square) { watch(square, position, material, attacks) } else { 0 },
                input(piece.seat(), Groups::<B>::POOL + usize::from(material.role(piece))),
                0,
            ];
        }
    }
}

/// The input of the seat that has the higher rank bearing on a face-down piece, if one has.
#[inline(always)]
fn watch<B: Board>(
    square: Square,
    position: &Position<B>,
    material: &Material,
    attacks: &Attacks<B>,
) -> Input {
    let (first, second) = attacks.of_sides(Seat::P1);
    let ranks = [first.top_rank(square), second.top_rank(square)];
    let seat = Seat::at(usize::from(ranks[1] < ranks[0]));
    let role = usize::from(material.role(Piece::new(seat, Kind::ALL[ranks[0].min(ranks[1])])));
    let is_contested = usize::from(ranks[0].max(ranks[1]) < RANKS);
    let has_camp = usize::from(B::neighbours(square).meets(B::MAP.camps - position.occupied()));
    let number = Groups::<B>::WATCH + role * 4 + is_contested * 2 + has_camp;
    if ranks[0] == ranks[1] { 0 } else { input(seat, number) }
}

/// The house rules that change what a position is worth go in the spare fourth inputs of the first squares.
#[inline(always)]
fn encode_rules<B: Board>(position: &Position<B>, inputs: &mut Inputs) {
    let rules = position.rules();
    let are_on = [
        rules.against_mine == Outcome::Trades,
        rules.hq_lock == (rules.mode == Mode::Flip),
        rules.flag_needs_engineer,
        rules.lowest_rank_clears,
    ];
    for (rule, _) in are_on.into_iter().enumerate().filter(|&(_, is_on)| is_on) {
        for seat in B::seats().iter() {
            inputs.0[rule * B::SEATS + seat.index()][3] = input(seat, Groups::<B>::RULES + rule);
        }
    }
}

#[inline(always)]
fn safety<B: Board>(role: Role, class: usize) -> usize {
    Groups::<B>::SAFETY + usize::from(role) * Groups::<B>::THREATS * 4 + class
}

/// 0 if the piece is safe, 1 if it can be traded, 2 if it can be beaten and avenged, and 3 if it hangs. With
/// four seats, 4 more if the next seat can do it.
#[inline(always)]
fn threat<B: Board>(square: Square, piece: Piece, attacks: &Attacks<B>) -> usize {
    let ((own, rival), next) = (attacks.of_sides(piece.seat()), attacks.of_next(piece.seat()));
    if !rival.removes(piece.kind(), square) {
        return 0;
    }
    let (degree, by_next) = match rival.beats(piece.kind()).contains(square) {
        true => (3 - usize::from(own.avenges(square, rival)), next.beats(piece.kind()).contains(square)),
        false => (1, next.removes(piece.kind(), square)),
    };
    degree + 4 * usize::from(B::SEATS == 4 && by_next)
}

/// The class of a piece that cannot move, unless it is safe. In place of its moves, a flag counts its gates:
/// the points from which it could be attacked, and where a rival could go.
#[inline(always)]
fn fixed_safety<B: Board>(
    square: Square,
    piece: Piece,
    position: &Position<B>,
    attacks: &Attacks<B>,
) -> Option<usize> {
    let mut class = threat(square, piece, attacks) * 4;
    if piece.kind() == Kind::Flag {
        let (own, rival) = attacks.of_sides(piece.seat());
        let gates = (position.reach(square, false) & rival.all()) - position.occupied();
        let is_open = |gate| B::MAP.camps.contains(gate) || !own.avenges(gate, rival);
        class +=
            if gates.is_empty() { 0 } else { 1 + gates.squares().filter(|&it| is_open(it)).count().min(2) };
    }
    (class > 0).then_some(class)
}

/// Each square's number when the board is turned so that the seat is at the bottom, and read from the top.
fn points_seen_by<B: Board>(seat: usize) -> [u8; SQUARES] {
    let mut points = [0; SQUARES];
    let (files, ranks) = (B::MAP.files, B::MAP.ranks);
    for (number, square) in B::rows().flatten().enumerate() {
        let (file, rank) = (B::point(square).letter_index(), B::point(square).number() - 1);
        let (file, rank) = match seat % B::SEATS * 4 / B::SEATS {
            0 => (file, rank),
            1 => (ranks - 1 - rank, file),
            2 => (files - 1 - file, ranks - 1 - rank),
            _ => (rank, files - 1 - file),
        };
        if let Some(turned) = B::square(Point::new(file as u8, rank as u8 + 1)) {
            points[turned.index()] = number as u8;
        }
    }
    points
}
