//! The pegs on the star, and making and unmaking moves.

use arrayvec::ArrayVec;

use super::reach::{PegList, SLOTS};
use super::rules::Blocking;
use super::{Bitboard, Hole, Rules};
use crate::game::{Move, Seat, Seats, zobrist};

static PEG_KEYS: [[u64; 256]; 8] = zobrist::keys(1);
static TURN_KEYS: [[u64; 8]; 1] = zobrist::keys(2);

/// A step, a chain of hops or a swap: in each the two holes exchange their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PegMove {
    pub from: Hole,
    pub to: Hole,
}

impl PegMove {
    pub const PASS: Self = Self { from: Hole::NOWHERE, to: Hole::NOWHERE };

    /// The mover's pegs after this move.
    #[inline(always)]
    pub fn applied_to(self, army: Bitboard) -> Bitboard {
        army ^ Bitboard::only(self.from) ^ Bitboard::only(self.to)
    }
}

impl From<PegMove> for Move {
    #[inline]
    fn from(mv: PegMove) -> Self {
        if mv == PegMove::PASS { Self::Pass } else { Self::Play(mv.from.point(), mv.to.point()) }
    }
}

/// Whose turn it is and who is still playing: the state that unmaking a move must restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnState {
    pub turn: Seat,
    pub playing: Seats,
    /// The first seat that filled its goal, or in teams the seat that completed the first team.
    pub first_home: Option<Seat>,
    /// Whether filled goals have ended the game.
    pub decided: bool,
}

/// The occupant of an empty hole. A peg is its seat's index times [`SLOTS`], plus its slot.
const EMPTY: u8 = u8::MAX;

/// A position without its history. Per-seat arrays are padded to eight, to avoid bounds checks.
#[derive(Clone, Debug)]
pub struct Position {
    occupied: Bitboard,
    pegs: [Bitboard; 8],
    lists: [PegList; 8],
    occupants: [u8; 256],
    peg_key: u64,
    pub progress: TurnState,
}

impl Position {
    /// Each seat, from p1, has at most 15 pegs, and no two share a hole. Seats with none are not playing.
    pub fn new(armies: &[Bitboard], turn: Seat) -> Self {
        let mut position = Self {
            occupied: Bitboard::EMPTY,
            pegs: [Bitboard::EMPTY; 8],
            lists: [[Hole::NOWHERE; SLOTS]; 8],
            occupants: [EMPTY; 256],
            peg_key: 0,
            progress: TurnState { turn, playing: Seats::NONE, first_home: None, decided: false },
        };
        for (seat, &army) in armies.iter().enumerate().filter(|(_, army)| !army.is_empty()) {
            position.pegs[seat] = army;
            position.occupied ^= army;
            position.progress.playing = position.progress.playing.with(Seat::at(seat));
            for (slot, hole) in army.iter().enumerate() {
                position.lists[seat][slot] = hole;
                position.occupants[hole.index()] = (seat * SLOTS + slot) as u8;
                position.peg_key ^= PEG_KEYS[seat][hole.index()];
            }
        }
        position
    }

    /// A position with only this seat's pegs.
    pub fn alone(seat: Seat, army: Bitboard) -> Self {
        let mut armies = [Bitboard::EMPTY; Seat::MAX];
        armies[seat.index()] = army;
        Self::new(&armies, seat)
    }

    pub fn start(rules: &Rules) -> Self {
        let armies: ArrayVec<_, { Seat::MAX }> =
            rules.seats().iter().map(|seat| rules.course(seat).start).collect();
        Self::new(&armies, rules.first)
    }

    #[inline(always)]
    pub fn turn(&self) -> Seat {
        self.progress.turn
    }

    #[inline(always)]
    pub fn occupied(&self) -> &Bitboard {
        &self.occupied
    }

    #[inline(always)]
    pub fn pegs(&self, seat: Seat) -> &Bitboard {
        &self.pegs[seat.index() % 8]
    }

    /// The seat's pegs, padded with [`Hole::NOWHERE`]. A peg keeps its place in the list as it moves.
    #[inline(always)]
    pub fn peg_list(&self, seat: Seat) -> &PegList {
        &self.lists[seat.index() % 8]
    }

    #[inline(always)]
    pub fn owner(&self, hole: Hole) -> Option<Seat> {
        let occupant = self.occupants[hole.index()];
        (occupant != EMPTY).then(|| Seat::at(usize::from(occupant) / SLOTS))
    }

    /// A hash of the pegs and the seat to move.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.peg_key ^ TURN_KEYS[0][self.turn().index() % 8]
    }

    /// Makes a legal move of the seat to move, and returns what [`Position::unmake`] needs.
    #[inline(always)]
    pub fn make(&mut self, mv: PegMove, rules: &Rules) -> TurnState {
        let before = self.progress;
        let swapped = self.exchange(mv.from, mv.to);
        let may_end = swapped || rules.blocking == Blocking::Fill || self.is_all_home(before.turn, rules);
        if may_end {
            self.retire_finishers(before.turn, rules);
        }
        self.progress.turn = self.progress.playing.after(before.turn);
        before
    }

    #[inline(always)]
    pub fn unmake(&mut self, mv: PegMove, before: TurnState) {
        self.exchange(mv.to, mv.from);
        self.progress = before;
    }

    /// Exchanges the contents of `from` and `to`, and returns whether `to` held a peg.
    #[inline(always)]
    fn exchange(&mut self, from: Hole, to: Hole) -> bool {
        let (mover, other) = (self.occupants[from.index()], self.occupants[to.index()]);
        if mover == EMPTY {
            return false;
        }
        (self.occupants[from.index()], self.occupants[to.index()]) = (other, mover);
        self.relocate(mover, from, to);
        if other != EMPTY {
            self.relocate(other, to, from);
        }
        other != EMPTY
    }

    #[inline(always)]
    fn relocate(&mut self, peg: u8, from: Hole, to: Hole) {
        let (seat, slot) = (usize::from(peg) / SLOTS % 8, usize::from(peg) % SLOTS);
        let both = Bitboard::only(from) ^ Bitboard::only(to);
        self.pegs[seat] ^= both;
        self.occupied ^= both;
        self.lists[seat][slot] = to;
        self.peg_key ^= PEG_KEYS[seat][from.index()] ^ PEG_KEYS[seat][to.index()];
    }

    #[inline(always)]
    pub fn is_all_home(&self, seat: Seat, rules: &Rules) -> bool {
        (*self.pegs(seat) & !rules.course(seat).goal).is_empty()
    }

    /// Whether the seat has finished: all its pegs are home, or under `Blocking=fill` its goal is full.
    #[inline(always)]
    pub fn has_finished(&self, seat: Seat, rules: &Rules) -> bool {
        let goal = rules.course(seat).goal;
        let full = || (goal & !self.occupied).is_empty() && !(goal & *self.pegs(seat)).is_empty();
        self.is_all_home(seat, rules) || rules.blocking == Blocking::Fill && full()
    }

    /// Takes the seats that have finished out of play, checking `mover` first and the others in turn order.
    #[inline(never)]
    pub(super) fn retire_finishers(&mut self, mover: Seat, rules: &Rules) {
        for seat in self.progress.playing.round_from(mover) {
            if !self.progress.decided && self.has_finished(seat, rules) {
                self.retire(seat, rules);
            }
        }
    }

    pub(super) fn retire(&mut self, finisher: Seat, rules: &Rules) {
        let progress = &mut self.progress;
        progress.playing = progress.playing.without(finisher);
        // A team gives up as a whole, so partners that are not playing are home.
        if rules.teams.have_left(finisher, progress.playing) {
            progress.first_home.get_or_insert(finisher);
            progress.decided = !rules.play_out || !rules.teams.compete(progress.playing);
        }
    }

    /// Takes a seat's pegs off the board.
    pub(super) fn remove(&mut self, seat: Seat) {
        let (mut armies, progress) = (self.pegs, self.progress);
        armies[seat.index()] = Bitboard::EMPTY;
        *self = Self::new(&armies[..Seat::MAX], progress.turn);
        self.progress = progress;
    }
}
