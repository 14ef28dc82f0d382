//! The policy: a network's logit for each legal move, from the mover's view alone.

use bytemuck::Zeroable;

use super::policy_inputs::PolicyInputs;
use super::survey::Survey;
use super::world::World;
use crate::game::cpu::Cpu;
use crate::game::zobrist::scramble;
use crate::junqi::{Action, Board};
use crate::players::net::{Block, Network};

/// A position's moves with their logits.
#[derive(Default)]
pub struct MoveLogits {
    pub inputs: PolicyInputs,
    /// One for each of `inputs.moves`.
    pub logits: Vec<f32>,
}

/// Scratch space for asking policy networks about positions.
pub struct Policy<B: Board> {
    /// Of the last position.
    pub rating: MoveLogits,
    survey: Survey<B>,
    /// The accumulators for the position, a piece and a move.
    accumulators: Vec<Block>,
}

impl<B: Board> Default for Policy<B> {
    fn default() -> Self {
        Self { rating: MoveLogits::default(), survey: Survey::empty(), accumulators: Vec::new() }
    }
}

impl<B: Board> Policy<B> {
    /// Rates every move of a game that is not over.
    pub fn rate(&mut self, world: &mut World<B>, network: &Network) -> &MoveLogits {
        let Self { rating: MoveLogits { inputs, logits }, survey, accumulators } = self;
        inputs.update(world, survey);
        accumulators.resize(3 * network.width(), Block::zeroed());
        logits.clear();
        let (position, rest) = accumulators.split_at_mut(network.width());
        let (piece, single) = rest.split_at_mut(network.width());
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| {
                network.extend(network.biases(), &inputs.position, position, cpu);
                for moves in inputs.moves.chunk_by(|a, b| a.piece == b.piece) {
                    network.extend(position, &inputs.pieces[usize::from(moves[0].piece)], piece, cpu);
                    for mv in moves {
                        network.extend(piece, &mv.inputs, single, cpu);
                        logits.push(network.logit(single, 0, cpu));
                    }
                }
            },
        );
        &self.rating
    }
}

impl MoveLogits {
    pub fn actions(&self) -> impl Iterator<Item = (Action, f32)> {
        self.inputs.moves.iter().map(|mv| mv.action).zip(self.logits.iter().copied())
    }

    pub fn action(&self, index: usize) -> Action {
        self.inputs.moves[index].action
    }

    /// The index of a move drawn from the softmax at this temperature, by the Gumbel-max trick.
    ///
    /// The same `salt` gives a move the same noise in any position, so that like rollouts stay alike.
    pub fn sample(&self, temperature: f32, salt: u64) -> Option<usize> {
        let mut best = (f32::NEG_INFINITY, None);
        for (index, (action, logit)) in self.actions().enumerate() {
            let score = logit + temperature * gumbel(salt, action);
            best = if score > best.0 { (score, Some(index)) } else { best };
        }
        best.1
    }
}

/// Standard Gumbel noise for a move.
#[inline(always)]
pub fn gumbel(salt: u64, action: Action) -> f32 {
    const QUANTILES: usize = 1024;
    static NOISE: std::sync::LazyLock<[f32; QUANTILES]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|index| -libm::logf(-libm::logf((index as f32 + 0.5) / QUANTILES as f32)))
    });
    NOISE[scramble(salt ^ (action.from.index() << 8 | action.to.index()) as u64) as usize % QUANTILES]
}
