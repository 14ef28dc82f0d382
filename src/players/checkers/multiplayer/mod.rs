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
mod tree;

use arrayvec::ArrayVec;

pub use self::distance_eval::DistanceEval;
use self::rivals::Rivals;
use self::standings::Standings;
use super::hce::Hce;
use super::race::MOVE;
use super::repetition::seen_twice;
use super::tree::{Evaluator, Undo};
use crate::checkers::{ForwardMoves, GameState, PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::zobrist::{KeyMap, scramble};
use crate::game::{Seat, View};
use crate::players::net::Network;
use crate::search::value::{MAX_PLY, Value};

/// For this many rounds the rivals choose as the searching seat would, and after that by the HCE.
const CAREFUL_ROUNDS: usize = 4;
/// A root move that looks this much worse than the best is not searched.
const HOPELESS: Value = 80;
/// The share of a rival's delay that it does not make up for later: by its distance to go, and by the HCE.
const LASTING: (f32, f32) = (0.8, 0.25);
/// What a move usually gains by the HCE.
const USUAL_GAIN: Value = 90;
/// What it costs if a rival comes home first.
const BEATEN: f32 = 400.0;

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
    /// By seat.
    distance_evals: Vec<DistanceEval<'a>>,
    forward: ForwardMoves,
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
        let legal = position.legal_moves(rules);
        let (cpu, own, mut least) = (Cpu::chosen(), &mut evals[seat.index()], Value::MAX);
        cpu.accelerate(
            #[inline(always)]
            |cpu| own.score_moves((position, &legal), &hce, cpu, |_, to_go| least = least.min(to_go)),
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
            distance_evals: evals,
            forward: ForwardMoves::new(rules),
            rivals: Rivals::new(rules),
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
        let evals = (&self.hce, &mut self.distance_evals[mover.index()]);
        // The root and the choice of a scenario are no rounds of the rivals'.
        if number < 2 + CAREFUL_ROUNDS {
            let (mv, to_go) = self.rivals.careful_move(position, &mut self.forward, evals, salt, cpu);
            let before = std::mem::replace(&mut round.to_go[mover.index()], to_go);
            return (mv, LASTING.0 * (to_go + MOVE - before) as f32);
        }
        let mv = self.rivals.quick_move(position, &mut self.forward, &self.hce, salt, cpu);
        (mv, LASTING.1 * (USUAL_GAIN - self.hce.costs().gain(mover, mv)) as f32)
    }

    #[inline(always)]
    fn is_home(&self) -> bool {
        !self.position.progress.playing.contains(self.seat)
    }
}
