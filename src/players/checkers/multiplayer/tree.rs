//! The rounds as a tree for the shared search: the root move, a chance node for the scenario, then a ply a round.

use super::{Multiplayer, Round};
use crate::checkers::Heading;
use crate::game::Move;
use crate::game::zobrist::scramble;
use crate::players::checkers::race::MOVE;
use crate::players::checkers::tree::{Evaluator, Undo, decode, encode};
use crate::search::value::{self, MAX_PLY, Value};
use crate::search::{MoveCode, ScoredMove, Selectivity, Tree};

/// Gains are exact here, so the margins can be narrow at every depth.
const SELECTIVITY: Selectivity = Selectivity {
    aspiration_window: 30,
    pruning_depth: MAX_PLY as i32,
    reverse_futility_margin: (1000, 0),
    futility_margin: (-25, 25),
    delta_margin: 0,
    late_move_pruning: (3, 10),
    late_move_reduction: 30,
    history_weight: 0,
    killer_bonus: 0,
    gain_learning: None,
    iir_depth: None,
};

/// What a round's gain counts for, relative to the round before.
const DISCOUNT: f32 = 0.83;
/// What a draw by repetition costs.
const DRAWN: Value = -10_000;
/// Keeps values below what a won game counts for at a chance node.
const MAX_LEAD: f32 = 3500.0;

impl Tree for Multiplayer<'_> {
    fn selectivity(&self) -> Option<Selectivity> {
        Some(SELECTIVITY)
    }

    /// A value depends on the path to a position, and on how many rounds that took.
    #[inline(always)]
    fn key(&self) -> u64 {
        let path = u64::from(self.round().value.to_bits()) << 16 | (self.rounds.len() << 8) as u64;
        self.position.key() ^ scramble(path | self.seat.index() as u64) ^ self.round().scenario
    }

    fn side(&self) -> usize {
        0
    }

    /// Only the root move can be decisive, since the rivals' moves are predictions.
    #[inline(always)]
    fn terminal_value(&mut self, ply: usize) -> Option<Value> {
        if ply == 1
            && self.position.progress.first_home.is_none()
            && self.position.is_lost_by_no_move(self.rules)
        {
            let is_partner = self.rules.teams.of(self.seat).contains(self.position.turn());
            return Some(if is_partner { -value::win_at(ply) } else { value::win_at(ply) });
        }
        if self.is_home() {
            let has_won = ply == 1 && self.rules.teams.have_left(self.seat, self.position.progress.playing);
            return Some(if has_won { value::win_at(ply) } else { self.evaluate() });
        }
        if ply == 1 && self.seen_twice.contains_key(&self.position.key()) {
            return Some(DRAWN);
        }
        (ply == 1 && self.to_go() > self.hopeless).then(|| self.evaluate() - 3 * MOVE)
    }

    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        self.round().value.clamp(-MAX_LEAD, MAX_LEAD) as Value
    }

    #[inline(always)]
    fn is_chance_node(&self) -> bool {
        self.rounds.len() == 2
    }

    /// The rivals' moves stay on the board until the seat's move before them is taken back.
    fn generate(&mut self, moves: &mut Vec<ScoredMove>) {
        if self.is_chance_node() {
            return moves.extend((1..=self.rivals.scenarios).map(|code| ScoredMove {
                code,
                order: 1,
                gain: 0,
                forcing: false,
            }));
        }
        self.cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.let_rivals_move(cpu);
                self.position.progress.turn = self.seat;
                let (weight, needed) =
                    (self.round().weight, self.to_go() - MOVE + self.round().setback as Value);
                let heading = if self.made.is_empty() { Heading::Any } else { Heading::NotBack };
                self.distance_evals[self.seat.index()].score_moves(
                    (&self.position, self.forward.list(&self.position, self.rules, heading, cpu)),
                    &self.hce,
                    cpu,
                    #[inline(always)]
                    |mv, to_go| {
                        let (order, gain) =
                            ((needed - to_go) as i16, (weight * (needed - to_go) as f32) as i16);
                        moves.push(ScoredMove { code: encode(mv), order, gain, forcing: false });
                    },
                );
            },
        );
    }

    fn make(&mut self, code: MoveCode) {
        let (made, last) = (self.made.len(), *self.round());
        if self.is_chance_node() {
            return self.rounds.push(Round { made, scenario: scramble(code.into()), ..last });
        }
        let to_go = self.cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.play(decode(code));
                if self.is_home() {
                    return 0;
                }
                self.distance_evals[self.seat.index()].estimate(&self.position, &self.hce, cpu)
            },
        );
        let gain = (self.to_go() - MOVE - to_go) as f32 + last.setback;
        let (value, weight) = (last.value + last.weight * gain, last.weight * DISCOUNT);
        let mut next = Round { made, value, weight, setback: 0.0, ..last };
        next.to_go[self.seat.index()] = to_go;
        self.rounds.push(next);
    }

    fn unmake(&mut self) {
        let Some(round) = self.rounds.pop() else { return };
        for Undo { mv, swapped, before } in self.made.drain(round.made..).rev() {
            self.hce.unmake(before.turn, swapped, mv);
            self.position.unmake(mv, before);
        }
    }

    /// Only the root move: the later ones rest on predictions.
    fn decode(&self, code: MoveCode) -> Option<Move> {
        self.made.is_empty().then(|| decode(code).into())
    }

    fn max_depth(&self) -> u32 {
        /// Averaging over the scenarios costs two plies, and the estimate may be short.
        const SPARE: u32 = 4;
        SPARE + self.moves_left as u32
    }

    fn wdl(&self, value: Value) -> Option<[u16; 3]> {
        /// The search finds gains that the rivals' searches find too, so only this share of them counts.
        const OWN_SHARE: f32 = 0.5;
        let share = if value.abs() as f32 > MAX_LEAD { 1.0 } else { OWN_SHARE };
        let wins =
            (1000.0 * self.standings.chance(share * (value as f32 - self.rounds[0].value))).round() as u16;
        self.has_network.then_some(if value <= DRAWN && !value::is_loss(value) {
            [0, 1000, 0]
        } else {
            [wins, 0, 1000 - wins]
        })
    }

    fn proved_moves(&self, plies: u32) -> Option<u32> {
        (plies == 1).then_some(1)
    }
}
