//! The NNUE evaluation of `cc2`. The network's output corrects the handcrafted evaluation.

use bytemuck::Zeroable;

use super::chains::{Chains, PEG_INPUTS};
use super::hce::{Costs, Hce};
use super::tree::Evaluator;
use crate::checkers::{Hole, PegMove, Position, Rules};
use crate::game::Seat;
use crate::game::cpu::Cpu;
use crate::players::net::{Block, Network};
use crate::search::value::{MAX_PLY, Value};

/// By hole, its number as a seat counts them: row by row from its own starting tip.
#[derive(Clone)]
pub struct Numbering([u8; 256]);

impl Numbering {
    pub fn new(rules: &Rules, seat: Seat) -> Self {
        let (mut numbers, corner) = ([0; 256], rules.course(seat).corner);
        for hole in Hole::ALL {
            numbers[hole.index()] = hole.seen_from(corner).ordinal() as u8;
        }
        Self(numbers)
    }

    #[inline(always)]
    pub fn of(&self, hole: Hole) -> usize {
        self.0[hole.index()].into()
    }

    /// The input for a peg on `hole`. A rival's pegs follow the seat's own.
    #[inline(always)]
    fn input(&self, hole: Hole, is_rival: bool) -> usize {
        self.of(hole) + if is_rival { Hole::ALL.len() } else { 0 }
    }

    /// The active inputs from the perspective of `seat`, to which this numbering must belong.
    pub fn inputs(&self, position: &Position, seat: Seat) -> impl Iterator<Item = usize> {
        position.occupied().iter().map(move |hole| self.input(hole, position.owner(hole) != Some(seat)))
    }
}

#[derive(Clone)]
pub struct Nnue<'a> {
    hce: Hce,
    network: &'a Network,
    numberings: [Numbering; 2],
    /// Unless the network is shown only the pegs.
    chains: Option<Chains<'a>>,
    /// The accumulator stack: for each ply, p1's perspective and then p2's. It holds only the pegs' inputs. The
    /// last accumulator is scratch space for adding those of the chains.
    accumulator: Vec<Block>,
    /// The moves from the root, with their movers; `None` for a swap.
    path: arrayvec::ArrayVec<Option<(Seat, PegMove)>, MAX_PLY>,
    /// Updates are lazy: they wait until a position is evaluated. The accumulators are valid up to this ply.
    valid: usize,
    cpu: Cpu,
}

impl<'a> Nnue<'a> {
    pub fn new(hce: Hce, network: &'a Network, position: &Position, rules: &'a Rules) -> Self {
        let mut nnue = Self {
            hce,
            network,
            numberings: [Seat::P1, Seat::P2].map(|seat| Numbering::new(rules, seat)),
            chains: (network.inputs() > PEG_INPUTS).then(|| Chains::new(rules)),
            accumulator: vec![Block::zeroed(); ((MAX_PLY + 1) * 2 + 1) * network.width()],
            path: arrayvec::ArrayVec::new(),
            valid: 0,
            cpu: Cpu::chosen(),
        };
        nnue.refresh(position);
        nnue
    }

    #[inline(never)]
    fn refresh(&mut self, position: &Position) {
        let width = self.network.width();
        let sides = self.accumulator[self.path.len() * 2 * width..].chunks_exact_mut(width);
        for ((accumulator, numbering), seat) in sides.zip(&self.numberings).zip([Seat::P1, Seat::P2]) {
            self.network.refresh(accumulator, numbering.inputs(position, seat), self.cpu);
        }
    }

    #[inline(always)]
    fn apply_pending_updates(&mut self, position: &Position, cpu: Cpu) {
        let width = self.network.width();
        while self.valid < self.path.len() {
            // Swaps are rare, so they get a full refresh.
            let Some((mover, mv)) = self.path[self.valid] else { return self.refresh(position) };
            let (before, after) = self.accumulator[self.valid * 2 * width..].split_at_mut(2 * width);
            for (side, numbering) in self.numberings.iter().enumerate() {
                let is_rival = side != mover.index();
                let (off, on) = (numbering.input(mv.from, is_rival), numbering.input(mv.to, is_rival));
                self.network.update(&before[side * width..], &mut after[side * width..], off, on, cpu);
            }
            self.valid += 1;
        }
    }
}

impl Evaluator for Nnue<'_> {
    #[inline(always)]
    fn costs(&self) -> &Costs {
        self.hce.costs()
    }

    #[inline(always)]
    fn make(&mut self, mover: Seat, swapped: Option<Seat>, mv: PegMove) {
        self.hce.make(mover, swapped, mv);
        self.path.push(swapped.is_none().then_some((mover, mv)));
    }

    #[inline(always)]
    fn unmake(&mut self, mover: Seat, swapped: Option<Seat>, mv: PegMove) {
        self.hce.unmake(mover, swapped, mv);
        self.path.pop();
        self.valid = self.valid.min(self.path.len());
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &Position, seat: Seat) -> Value {
        let correction = self.cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.apply_pending_updates(position, cpu);
                let (width, mover) = (self.network.width(), position.turn().index());
                let (stack, scratch) = self.accumulator.split_at_mut((MAX_PLY + 1) * 2 * width);
                let accumulator = |side: usize| &stack[(2 * self.path.len() + side) * width..][..width];
                let mut movers = accumulator(mover);
                if let Some(chains) = &mut self.chains {
                    self.network.extend_wide::<4>(movers, chains.inputs(position, cpu), scratch, cpu);
                    movers = scratch;
                }
                self.network.output([movers, accumulator(1 - mover)], cpu)
            },
        );
        let correction = correction.clamp(-MAX_CORRECTION, MAX_CORRECTION);
        self.hce.evaluate(position, seat) + if position.turn() == seat { correction } else { -correction }
    }

    fn sees_chains(&self) -> bool {
        self.chains.is_some()
    }

    fn wdl_scale(&self) -> Option<Value> {
        let [at_end, at_start] = self.network.calibration;
        Some(at_end + (at_start - at_end) * self.hce.thousandths_to_go().clamp(0, 1000) / 1000)
    }
}

/// Keeps any network's evaluation out of the range of decisive values.
pub const MAX_CORRECTION: Value = 5000;
