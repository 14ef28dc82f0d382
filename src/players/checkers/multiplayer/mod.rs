//! Three seats or more: expectimax against a model of the rivals, which is max-n with each rival looking one
//! move ahead.
//!
//! Rivals race for themselves and seldom block, so paranoid search would give up depth for little. Here a ply
//! is a whole round: the rivals' predicted moves, and then each of the searching seat's. A root move is worth
//! its mean over several scenarios, in which the rivals choose differently among their best moves.
//! What the others lose by being blocked counts too, for each by its chance of coming first.

mod distance_eval;
mod rivals;
mod standings;

use arrayvec::ArrayVec;

pub use self::distance_eval::DistanceEval;
use self::rivals::Rivals;
use self::standings::Standings;
use super::hce::Hce;
use super::race::MOVE;
use super::repetition::seen_twice;
use super::tree::{Evaluator, Undo, decode, encode};
use crate::checkers::{GameState, PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::zobrist::{KeyMap, scramble};
use crate::game::{Move, Seat, View};
use crate::players::net::Network;
use crate::search::value::{self, MAX_PLY, Value};
use crate::search::{MoveCode, ScoredMove, Selectivity, Tree};

/// Gains are exact here, so the margins can be narrow at every depth.
const SELECTIVITY: Selectivity = Selectivity {
    aspiration_window: 30,
    pruning_depth: MAX_PLY as i32,
    reverse_futility_margin: (1000, 0),
    futility_margin: (-25, 25),
    delta_margin: 0,
    late_move_pruning: (3, 1),
    late_move_reduction: 30,
    history_weight: 0,
    killer_bonus: 0,
    gain_learning: None,
    iir_depth: None,
};

/// How many scenarios each root move is averaged over.
const SCENARIOS: MoveCode = 5;
/// For this many rounds the rivals choose as the searching seat would, and after that by the HCE.
const CAREFUL_ROUNDS: usize = 4;
/// What a round's gain counts for, relative to the round before.
const DISCOUNT: f32 = 0.83;
/// A root move that looks this much worse than the best is not searched.
const HOPELESS: Value = 80;
/// The share of a rival's delay that it does not make up for later: by its distance to go, and by the HCE.
const LASTING: (f32, f32) = (0.8, 0.25);
/// What a move usually gains by the HCE.
const USUAL_GAIN: Value = 90;
/// What it costs if a rival comes home first.
const BEATEN: f32 = 400.0;
/// What a draw by repetition costs.
const DRAWN: Value = -10_000;
/// Keeps values below what a won game counts for at a chance node.
const MAX_LEAD: f32 = 3500.0;

/// The state after one of the searching seat's moves, or after a scenario has been chosen.
#[derive(Clone, Copy)]
struct Round {
    /// How many moves, the rivals' included, were made before it.
    made: usize,
    /// The sum of the rounds' discounted gains so far.
    value: f32,
    /// The weight of the next round's gain. Later rounds count for less, since the rivals may move otherwise.
    weight: f32,
    /// By seat, the distance to go. The rivals' are kept up only in the [`CAREFUL_ROUNDS`].
    to_go: [Value; 8],
    /// What the others' moves since have been worth to the searching seat.
    setback: f32,
    /// The seed of the noise in the rivals' choices.
    scenario: u64,
}

#[derive(Clone)]
pub struct Multiplayer<'a> {
    position: Position,
    rules: &'a Rules,
    seat: Seat,
    hce: Hce,
    distance_eval: DistanceEval<'a>,
    rivals: Rivals<'a>,
    standings: Standings,
    /// Whether a network estimates the distances. Only then are the chances calibrated.
    has_network: bool,
    /// The distance to go beyond which a root move is [`HOPELESS`].
    hopeless: Value,
    /// How many more moves the seat can expect to make.
    moves_left: Value,
    seen_twice: KeyMap<()>,
    made: Vec<Undo>,
    /// Never empty.
    rounds: ArrayVec<Round, { MAX_PLY + 1 }>,
    cpu: Cpu,
}

impl<'a> Multiplayer<'a> {
    pub fn new(view: &'a View<GameState>, hce: Hce, network: Option<&'a Network>) -> Self {
        let (rules, position, seat) = (view.position().rules(), view.position().position(), view.seat());
        let mut evals: Vec<_> =
            rules.seats().iter().map(|seat| DistanceEval::new(position, rules, seat, network)).collect();
        let (cpu, mut own, mut least) = (Cpu::chosen(), evals[seat.index()].clone(), Value::MAX);
        cpu.accelerate(
            #[inline(always)]
            |cpu| own.score_moves((position, rules), &hce, cpu, |_, to_go| least = least.min(to_go)),
        );
        let (others, mut to_go) = (position.progress.playing.without(seat), [least; 8]);
        for other in others.iter() {
            to_go[other.index()] = evals[other.index()].estimate(position, &hce, cpu);
        }
        let nearest = others.iter().map(|other| to_go[other.index()]).min().unwrap_or(0);
        let standings = Standings::new(position, rules, seat, |it| to_go[it.index()]);
        to_go[seat.index()] += MOVE;
        let root =
            Round { made: 0, value: (nearest - least) as f32, weight: 1.0, to_go, setback: 0.0, scenario: 0 };
        Self {
            position: position.clone(),
            rules,
            seat,
            hce,
            distance_eval: own,
            rivals: Rivals::new(rules, evals),
            standings,
            has_network: network.is_some(),
            // Any move may be worth making if it stops a rival who is nearly home.
            hopeless: least + HOPELESS + if nearest < least.min(3 * MOVE) { 2 * MOVE } else { 0 },
            moves_left: 1 + if rules.plays_on() { least } else { least.min(nearest) } / MOVE,
            seen_twice: seen_twice(view.earlier(), position.key()),
            made: Vec::with_capacity(Seat::MAX * (MAX_PLY + 1)),
            rounds: [root].into_iter().collect(),
            cpu,
        }
    }

    #[inline(always)]
    fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    /// The searching seat's distance to go after its last move.
    #[inline(always)]
    fn to_go(&self) -> Value {
        self.round().to_go[self.seat.index()]
    }

    #[inline(always)]
    fn play(&mut self, mv: PegMove) {
        let swapped = self.position.owner(mv.to);
        let before = self.position.make(mv, self.rules);
        // Keep racing even if a rival is predicted to finish first.
        self.position.progress.decided = false;
        self.hce.make(before.turn, swapped, mv);
        self.made.push(Undo { mv, swapped, before });
    }

    #[inline(always)]
    fn let_rivals_move(&mut self, cpu: Cpu) {
        while self.position.turn() != self.seat && !self.is_home() {
            let (mover, (mv, delay)) = (self.position.turn(), self.predicted_move(cpu));
            self.play(mv);
            let (stake, round) = (self.standings.stakes[mover.index()], self.rounds.len() - 1);
            let has_won = stake > 0.0 && self.rules.teams.have_left(mover, self.position.progress.playing);
            self.rounds[round].setback += stake * if has_won { -BEATEN } else { delay };
        }
    }

    /// A rival's move, and by how much it falls behind the usual pace for good.
    #[inline(always)]
    fn predicted_move(&mut self, cpu: Cpu) -> (PegMove, f32) {
        let (position, number) = (&self.position, self.rounds.len() - 1);
        let (mover, round) = (position.turn(), &mut self.rounds[number]);
        let salt = scramble(round.scenario ^ number as u64) as u32;
        // The root and the choice of a scenario are no rounds of the rivals'.
        if number < 2 + CAREFUL_ROUNDS
            && let Some((mv, to_go)) = self.rivals.careful_move(position, &self.hce, salt, cpu)
        {
            let before = std::mem::replace(&mut round.to_go[mover.index()], to_go);
            return (mv, LASTING.0 * (to_go + MOVE - before) as f32);
        }
        let mv = self.rivals.quick_move(position, &self.hce, salt, cpu);
        (mv, LASTING.1 * (USUAL_GAIN - self.hce.costs().gain(mover, mv)) as f32)
    }

    #[inline(always)]
    fn is_home(&self) -> bool {
        !self.position.progress.playing.contains(self.seat)
    }
}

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
            return moves.extend((1..=SCENARIOS).map(|code| ScoredMove {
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
                self.distance_eval.score_moves(
                    (&self.position, self.rules),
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
                if self.is_home() { 0 } else { self.distance_eval.estimate(&self.position, &self.hce, cpu) }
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
        self.cpu.accelerate(
            #[inline(always)]
            |_| {
                for Undo { mv, swapped, before } in self.made.drain(round.made..).rev() {
                    self.hce.unmake(before.turn, swapped, mv);
                    self.position.unmake(mv, before);
                }
            },
        );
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
