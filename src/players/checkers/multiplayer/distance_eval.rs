//! How many moves one seat can expect to need, among the other seats' pegs.

use bytemuck::{Zeroable, cast};

use crate::checkers::{Bitboard, Hole, PegList, PegMove, Position, Rules};
use crate::game::Seat;
use crate::game::cpu::Cpu;
use crate::players::checkers::hce::{Hce, ROW};
use crate::players::checkers::nnue::{MAX_CORRECTION, Numbering};
use crate::players::checkers::race::MOVE;
use crate::players::checkers::tree::Evaluator;
use crate::players::net::{Block, Network};
use crate::search::value::Value;

/// A move that loses more than this by the HCE is not worth evaluating with the network.
const RETREAT: Value = 3 * ROW / 2;

/// Estimates a seat's distance to go by the HCE, plus a network's correction if there is one. The estimate is
/// for a position in which the seat has just moved.
#[derive(Clone)]
pub struct DistanceEval<'a> {
    seat: Seat,
    goal: Bitboard,
    network: Option<&'a Network>,
    numbering: Numbering,
    /// By seat, the offset of its inputs. There is one plane of inputs for each corner, counted round from
    /// this seat's.
    planes: [usize; 8],
    accumulator: Vec<Block>,
    /// By seat, the pegs that the accumulator is for.
    pegs: Vec<PegList>,
}

impl<'a> DistanceEval<'a> {
    pub fn new(position: &Position, rules: &Rules, seat: Seat, network: Option<&'a Network>) -> Self {
        let (mut planes, corner) = ([0; 8], |seat| rules.course(seat).corner as usize);
        for other in rules.seats().iter() {
            planes[other.index()] = (6 + corner(other) - corner(seat)) % 6 * Hole::ALL.len();
        }
        let (goal, numbering) = (rules.course(seat).goal, Numbering::new(rules, seat));
        let accumulator = vec![Block::zeroed(); network.map_or(0, Network::width)];
        let pegs = rules.seats().iter().map(|seat| *position.peg_list(seat)).collect();
        let mut distance_eval = Self { seat, goal, network, numbering, planes, accumulator, pegs };
        if let Some(network) = network {
            let inputs = distance_eval.inputs(position);
            network.refresh(&mut distance_eval.accumulator, inputs.into_iter(), Cpu::chosen());
        }
        distance_eval
    }

    #[inline(always)]
    fn input(&self, owner: Seat, hole: Hole) -> usize {
        self.planes[owner.index() % 8] + self.numbering.of(hole)
    }

    /// The network's active inputs.
    pub fn inputs(&self, position: &Position) -> Vec<usize> {
        position.occupied().iter().filter_map(|hole| Some(self.input(position.owner(hole)?, hole))).collect()
    }

    /// Brings the accumulator to another position of the same pegs. That costs little if few have moved.
    #[inline(always)]
    fn follow(&mut self, position: &Position, network: &Network, cpu: Cpu) {
        for index in 0..self.pegs.len() {
            let (owner, now) = (Seat::at(index), *position.peg_list(Seat::at(index)));
            let before = std::mem::replace(&mut self.pegs[index], now);
            let mut moved = u128::from_le_bytes(cast(before)) ^ u128::from_le_bytes(cast(now));
            while moved != 0 {
                let slot = moved.trailing_zeros() as usize / 8;
                moved &= !(0xff << (8 * slot));
                let (off, on) = (self.input(owner, before[slot]), self.input(owner, now[slot]));
                network.exchange::<2>(&mut self.accumulator, [&[off as u16], &[on as u16]], usize::from, cpu);
            }
        }
    }

    /// The distance to go, in hundredths of a move.
    #[inline(always)]
    pub fn estimate(&mut self, position: &Position, hce: &Hce, cpu: Cpu) -> Value {
        let mut correction = None;
        if let Some(network) = self.network {
            self.follow(position, network, cpu);
            correction = Some(network.output([&self.accumulator], cpu));
        }
        corrected(hce.to_go(self.seat), correction, self.pegs_outside(position))
    }

    /// Visits each of these moves with the distance to go after it. It must be the seat's turn.
    #[inline(always)]
    pub fn score_moves(
        &mut self,
        (position, moves): (&Position, &[PegMove]),
        hce: &Hce,
        cpu: Cpu,
        mut visit: impl FnMut(PegMove, Value),
    ) {
        let (unmoved, outside) = (self.estimate(position, hce, cpu), self.pegs_outside(position));
        for &mv in moves {
            let gain = hce.costs().gain(self.seat, mv);
            if gain < -RETREAT || mv == PegMove::PASS {
                visit(mv, unmoved - 2 * gain);
                continue;
            }
            let mut correction = None;
            if let Some(network) = self.network {
                let (off, on) = (self.numbering.of(mv.from), self.numbering.of(mv.to));
                correction = Some(network.output_after(&self.accumulator, off, on, cpu));
            }
            let entered = Value::from(self.goal.contains(mv.to)) - Value::from(self.goal.contains(mv.from));
            visit(mv, corrected(hce.to_go(self.seat) - gain, correction, outside - entered));
        }
    }

    #[inline(always)]
    fn pegs_outside(&self, position: &Position) -> Value {
        (*position.pegs(self.seat) & !self.goal).len() as Value
    }
}

#[inline(always)]
fn corrected(by_hce: Value, correction: Option<Value>, pegs_outside: Value) -> Value {
    match correction {
        _ if pegs_outside == 0 => 0,
        None => by_hce + MOVE,
        Some(correction) => {
            (by_hce + correction.clamp(-MAX_CORRECTION, MAX_CORRECTION)).max(MOVE * pegs_outside)
        }
    }
}
