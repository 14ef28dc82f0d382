//! Networks that are run afresh on a list of inputs, and whose output rows each give a logit.

use super::{Accumulator, Network, UNIT_MAX, screlu};
use crate::game::cpu::Cpu;

/// A unit at its maximum adds 1/32 of its output weight to a logit.
const LOGIT_STEP: f32 = 1.0 / (32.0 * UNIT_MAX as f32 * UNIT_MAX as f32);

impl Network {
    /// The accumulator while no input is on.
    #[inline(always)]
    pub fn biases(&self) -> &Accumulator {
        self.row(self.inputs)
    }

    /// An input's weight in each unit. After the last input come the biases.
    pub fn weights(&self, input: usize) -> &[i16] {
        bytemuck::cast_slice(self.row(input))
    }

    /// Sets `extended` to `base` with these inputs turned on.
    #[inline(always)]
    pub fn extend(&self, base: &Accumulator, inputs: &[u16], extended: &mut Accumulator, cpu: Cpu) {
        for (column, (extended, base)) in extended.iter_mut().zip(base).enumerate() {
            let mut block = *base;
            for &input in inputs {
                block.apply::<true>(&self.rows[usize::from(input) * self.width + column], cpu);
            }
            *extended = block;
        }
    }

    #[inline(always)]
    pub fn logit(&self, accumulator: &Accumulator, head: usize, cpu: Cpu) -> f32 {
        screlu::dot(accumulator, self.row(self.inputs + 1 + head), cpu) as f32 * LOGIT_STEP
    }

    /// Fills `logits`, one for each head, from the inputs that are on. `accumulator` is scratch space.
    pub fn logits(&self, inputs: &[u16], accumulator: &mut Accumulator, logits: &mut [f32], cpu: Cpu) {
        cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.extend(self.biases(), inputs, accumulator, cpu);
                for (head, logit) in logits.iter_mut().enumerate() {
                    *logit = self.logit(accumulator, head, cpu);
                }
            },
        );
    }
}
