//! The accumulators of the last position evaluated. The next is usually near it in the tree, so only the inputs
//! that differ are updated.

use std::marker::PhantomData;

use bytemuck::Zeroable;

use super::inputs::{Groups, Input, Inputs};
use crate::game::Seat;
use crate::game::cpu::Cpu;
use crate::junqi::Board;
use crate::players::net::{Block, Network};
use crate::search::value::Value;

#[derive(Clone)]
pub struct Nnue<'a, B> {
    pub network: &'a Network,
    inputs: Inputs,
    /// Each seat's accumulator.
    accumulators: Vec<Block>,
    /// Scratch space for the inputs that have gone and come, and then for their rows.
    changes: [Vec<Input>; 2],
    board: PhantomData<B>,
}

impl<'a, B: Board> Nnue<'a, B> {
    pub fn new(network: &'a Network) -> Self {
        let mut accumulators = vec![Block::zeroed(); B::SEATS * network.width()];
        for accumulator in accumulators.chunks_exact_mut(network.width()) {
            accumulator.copy_from_slice(network.biases());
        }
        let changes = [(); 2].map(|()| vec![0; 4 * B::SQUARES + 1]);
        Self { network, inputs: Inputs::NONE, accumulators, changes, board: PhantomData }
    }

    /// The network's output for the seat to move.
    #[inline(always)]
    pub fn output(&mut self, inputs: &Inputs, mover: Seat, cpu: Cpu) -> Value {
        self.update(inputs, cpu);
        let width = self.network.width();
        let accumulator =
            |later: usize| &self.accumulators[(mover.index() + later) % B::SEATS * width..][..width];
        match B::SEATS {
            2 => self.network.output([accumulator(0), accumulator(1)], cpu),
            _ => self.network.output([accumulator(0), accumulator(1), accumulator(2), accumulator(3)], cpu),
        }
    }

    #[inline(always)]
    fn update(&mut self, inputs: &Inputs, cpu: Cpu) {
        let ([gone, come], mut counts) = (&mut self.changes, [0; 2]);
        for first in (0..B::SQUARES).step_by(64) {
            let squares = first..B::SQUARES.min(first + 64);
            let pairs = self.inputs.0[squares.clone()].iter().zip(&inputs.0[squares]).enumerate();
            let mut changed = 0_u64;
            for (bit, (&before, &now)) in pairs {
                changed |=
                    u64::from(bytemuck::cast::<_, u64>(before) != bytemuck::cast::<_, u64>(now)) << bit;
            }
            while changed != 0 {
                let square = first + changed.trailing_zeros() as usize;
                changed &= changed - 1;
                // Without branches, since which inputs have changed cannot be predicted.
                for (before, now) in self.inputs.0[square].into_iter().zip(inputs.0[square]) {
                    (gone[counts[0]], come[counts[1]]) = (before, now);
                    counts[0] += usize::from((before != now) & (before != 0));
                    counts[1] += usize::from((before != now) & (now != 0));
                }
                self.inputs.0[square] = inputs.0[square];
            }
        }
        for (seat, accumulator) in self.accumulators.chunks_exact_mut(self.network.width()).enumerate() {
            let row = |input| Groups::<B>::row(input, seat);
            let changes = [&gone[..counts[0]], &come[..counts[1]]];
            match B::SEATS {
                2 => self.network.exchange::<2>(accumulator, changes, row, cpu),
                _ => self.network.exchange::<1>(accumulator, changes, row, cpu),
            }
        }
    }
}
