//! Chinese Checkers as alpha-beta sees it: the searching seat's team against all the others together (paranoid search).

use arrayvec::ArrayVec;

use super::hce::Costs;
use super::repetition::Repetitions;
use crate::checkers::{GameState, Hole, PegMove, Position, Rules, TurnState};
use crate::game::cpu::Cpu;
use crate::game::zobrist::scramble;
use crate::game::{Move, Seat, Seats, View};
use crate::players::{PlayerConfig, Style};
use crate::search::value::{self, DRAW, MAX_PLY, Value};
use crate::search::{MoveCode, ScoredMove, Selectivity, Tree};

/// An evaluation that is updated incrementally, move by move.
pub trait Evaluator: Clone + Send {
    /// The piece-square costs, for move ordering.
    fn costs(&self) -> &Costs;

    /// `swapped` is the owner of the peg that went the other way, if any did.
    fn make(&mut self, mover: Seat, swapped: Option<Seat>, mv: PegMove);

    fn unmake(&mut self, mover: Seat, swapped: Option<Seat>, mv: PegMove);

    /// For `seat`, whoever is to move.
    fn evaluate(&mut self, position: &Position, seat: Seat) -> Value;

    /// The scale of the WDL model's logistic curve, if it has been fitted.
    fn wdl_scale(&self) -> Option<Value> {
        None
    }

    /// Whether it sees the next moves' chains of hops, and so can be trusted to prune more.
    fn sees_chains(&self) -> bool {
        false
    }
}

const SELECTIVITY: Selectivity = Selectivity {
    aspiration_window: 20,
    pruning_depth: 6,
    reverse_futility_margin: (10, 20),
    futility_margin: (-110, 35),
    delta_margin: 0,
    late_move_pruning: (3, 20),
    late_move_reduction: 45,
    history_weight: 60,
    killer_bonus: 60,
    gain_learning: None,
    iir_depth: None,
};

const SELECTIVITY_WITH_CHAINS: Selectivity = Selectivity {
    aspiration_window: 20,
    pruning_depth: 6,
    reverse_futility_margin: (-10, 12),
    futility_margin: (-90, 28),
    delta_margin: 0,
    late_move_pruning: (4, 10),
    late_move_reduction: 65,
    history_weight: 35,
    killer_bonus: 35,
    gain_learning: Some(80),
    iir_depth: Some(4),
};

/// A move, with what it takes to unmake it.
#[derive(Clone, Copy)]
pub struct Undo {
    pub mv: PegMove,
    pub swapped: Option<Seat>,
    pub before: TurnState,
}

#[derive(Clone)]
pub struct SearchState<'a, E> {
    position: Position,
    rules: &'a Rules,
    evaluator: E,
    seat: Seat,
    team: Seats,
    /// With more than two seats a value holds for one searching seat only.
    seat_key: u64,
    plies_left: u32,
    selectivity: Option<Selectivity>,
    made: ArrayVec<Undo, MAX_PLY>,
    repetitions: Repetitions,
    cpu: Cpu,
}

impl<'a, E: Evaluator> SearchState<'a, E> {
    pub fn new(view: &'a View<GameState>, evaluator: E, player_config: &PlayerConfig) -> Self {
        let (state, seat) = (view.position(), view.seat());
        let mut position = state.position().clone();
        let selectivity = if evaluator.sees_chains() { SELECTIVITY_WITH_CHAINS } else { SELECTIVITY };
        // Once a seat is home the others play for the next place, which is a game like the first.
        position.progress.first_home = None;
        Self {
            repetitions: Repetitions::new(view.earlier(), position.key()),
            position,
            rules: state.rules(),
            evaluator,
            seat,
            team: state.rules().teams.of(seat),
            seat_key: if state.rules().seats().len() > 2 { scramble(seat.index() as u64) } else { 0 },
            plies_left: state.plies_left().unwrap_or(u32::MAX),
            selectivity: (player_config.style != Style::Plain).then_some(selectivity),
            made: ArrayVec::new(),
            cpu: Cpu::chosen(),
        }
    }

    /// Only between two seats is a draw half a win. Otherwise it is worse than playing on from behind.
    fn draw(&self) -> Value {
        if self.position.progress.playing.len() == 2 { DRAW } else { self.for_side_to_move(-10_000) }
    }

    /// Turns a value for the searching seat into one for the side to move.
    #[inline(always)]
    fn for_side_to_move(&self, value: Value) -> Value {
        if self.team.contains(self.position.turn()) { value } else { -value }
    }
}

#[inline(always)]
pub fn encode(mv: PegMove) -> MoveCode {
    (mv.from.index() << 8 | mv.to.index()) as MoveCode
}

#[inline(always)]
pub fn decode(code: MoveCode) -> PegMove {
    let [from, to] = code.to_be_bytes().map(Hole::from_index);
    PegMove { from, to }
}

impl<E: Evaluator> Tree for SearchState<'_, E> {
    fn selectivity(&self) -> Option<Selectivity> {
        self.selectivity
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.position.key() ^ self.seat_key
    }

    #[inline(always)]
    fn side(&self) -> usize {
        usize::from(!self.team.contains(self.position.turn()))
    }

    #[inline(always)]
    fn terminal_value(&mut self, ply: usize) -> Option<Value> {
        match self.position.progress.first_home {
            Some(_) if self.position.is_drawn_by_last_reply(self.rules) => Some(DRAW),
            Some(winner) if self.team.contains(winner) => Some(self.for_side_to_move(value::win_at(ply))),
            Some(_) => Some(self.for_side_to_move(-value::win_at(ply))),
            None if self.plies_left() == 0 || self.repetitions.is_draw() => Some(self.draw()),
            None => self.position.is_lost_by_no_move(self.rules).then(|| -value::win_at(ply)),
        }
    }

    #[inline(always)]
    fn plies_left(&self) -> u32 {
        self.plies_left.saturating_sub(self.made.len() as u32)
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        let value = self.evaluator.evaluate(&self.position, self.seat);
        self.for_side_to_move(value)
    }

    fn generate(&mut self, moves: &mut Vec<ScoredMove>) {
        let (mover, costs) = (self.position.turn(), self.evaluator.costs());
        self.cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.position.for_each_move(
                    self.rules,
                    cpu,
                    #[inline(always)]
                    |mv| {
                        let gain = costs.gain(mover, mv) as i16;
                        moves.push(ScoredMove { code: encode(mv), order: gain, gain, forcing: false });
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn make(&mut self, code: MoveCode) {
        let mv = decode(code);
        let swapped = self.position.owner(mv.to);
        let before = self.position.make(mv, self.rules);
        self.evaluator.make(before.turn, swapped, mv);
        self.made.push(Undo { mv, swapped, before });
        self.repetitions.push(self.position.key());
    }

    #[inline(always)]
    fn unmake(&mut self) {
        if let Some(Undo { mv, swapped, before }) = self.made.pop() {
            self.repetitions.pop();
            self.evaluator.unmake(before.turn, swapped, mv);
            self.position.unmake(mv, before);
        }
    }

    fn decode(&self, code: MoveCode) -> Option<Move> {
        Some(decode(code).into())
    }

    fn wdl(&self, value: Value) -> Option<[u16; 3]> {
        Some(value::wdl(value, self.evaluator.wdl_scale()?, 0))
    }

    fn proved_moves(&self, plies: u32) -> Option<u32> {
        let seats = self.position.progress.playing.len() as u32;
        (seats <= 2).then(|| plies.div_ceil(seats))
    }
}
