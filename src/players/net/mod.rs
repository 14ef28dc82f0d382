//! NNUE: small quantised networks whose first layer is updated incrementally, move by move.

mod file;
mod heads;
mod sample;
mod screlu;
mod task;

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
pub use file::Networks;
pub use sample::Sample;
pub use task::Task;

use crate::game::cpu::{Cpu, Level};
use crate::search::value::Value;

/// SCReLU: a hidden unit's output is its accumulator value, clipped to between 0 and this, and squared.
const UNIT_MAX: i16 = 255;
/// Dequantises the output: a unit at its maximum adds twice its output weight, in hundredths.
const OUTPUT_DIVISOR: i32 = UNIT_MAX as i32 * UNIT_MAX as i32 / 2;
/// The number of hidden units is a multiple of this.
const BLOCK: usize = 64;

/// 16-bit values for [`BLOCK`] hidden units: whole cache lines, and whole vectors on every CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block([i16; BLOCK]);

impl Block {
    /// Adds `weights`, or else subtracts them.
    #[inline(always)]
    fn apply<const ADDS: bool>(&mut self, weights: &Self, cpu: Cpu) {
        #[inline(always)]
        fn kernel<S: Simd, const ADDS: bool>(simd: S, sums: &mut Block, weights: &Block) {
            for vector in 0..BLOCK / S::i16s::LEN {
                let lanes = vector * S::i16s::LEN..(vector + 1) * S::i16s::LEN;
                let sum = S::i16s::from_slice(simd, &sums.0[lanes.clone()]);
                let weight = S::i16s::from_slice(simd, &weights.0[lanes.clone()]);
                let result = if ADDS { sum + weight } else { sum - weight };
                result.store_slice(&mut sums.0[lanes]);
            }
        }
        dispatch!(cpu.simd(), simd => kernel::<_, ADDS>(simd, self, weights));
    }
}

/// Sparse binary inputs (features), one SCReLU hidden layer seen from one or two perspectives, and one
/// output.
///
/// All arithmetic is in integers, so every instruction set gives the same values. Call it inside
/// [`Cpu::accelerate`].
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    /// The size of the hidden layer, in blocks.
    width: usize,
    /// A row for each input, then the biases, then the output weights for each perspective.
    rows: Vec<Block>,
    inputs: usize,
    output_bias: Value,
    /// The two parameters of the WDL model. docs/training.md gives their meaning in each game.
    pub calibration: [Value; 2],
}

/// The hidden layer before its activation, from one perspective: the biases plus the active inputs' rows.
pub type Accumulator = [Block];

impl Network {
    /// A network of the task's shape with small random weights.
    #[cfg(test)]
    pub fn random(task: Task, rng: &mut crate::game::Rng) -> Self {
        use rand::RngExt;
        let (inputs, perspectives) = task.shape();
        let rows =
            (0..=inputs + perspectives).map(|_| Block(std::array::from_fn(|_| rng.random_range(-20..=20))));
        Self { width: 1, rows: rows.collect(), inputs, output_bias: 0, calibration: [900, 300] }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// How many blocks make one [`Accumulator`].
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &Accumulator {
        &self.rows[index * self.width..][..self.width]
    }

    /// Computes an accumulator from scratch, given the active inputs.
    #[inline(always)]
    pub fn refresh(&self, accumulator: &mut Accumulator, inputs: impl Iterator<Item = usize>, cpu: Cpu) {
        accumulator.copy_from_slice(self.biases());
        for input in inputs {
            self.add_input(accumulator, input, cpu);
        }
    }

    #[inline(always)]
    pub fn add_input(&self, accumulator: &mut Accumulator, input: usize, cpu: Cpu) {
        self.apply::<true>(accumulator, input, cpu);
    }

    #[inline(always)]
    pub fn remove_input(&self, accumulator: &mut Accumulator, input: usize, cpu: Cpu) {
        self.apply::<false>(accumulator, input, cpu);
    }

    #[inline(always)]
    fn apply<const ADDS: bool>(&self, accumulator: &mut Accumulator, input: usize, cpu: Cpu) {
        for (sum, weights) in accumulator.iter_mut().zip(self.row(input)) {
            sum.apply::<ADDS>(weights, cpu);
        }
    }

    /// The incremental update: sets `after` to `before` with the input `off` removed and `on` added.
    #[inline(always)]
    pub fn update(&self, before: &Accumulator, after: &mut Accumulator, off: usize, on: usize, cpu: Cpu) {
        let (before, after) = (&before[..self.width], &mut after[..self.width]);
        let (off, on) = (self.row(off), self.row(on));
        for block in 0..self.width {
            let mut accumulator = before[block];
            accumulator.apply::<false>(&off[block], cpu);
            accumulator.apply::<true>(&on[block], cpu);
            after[block] = accumulator;
        }
    }

    /// Removes the inputs that have `gone` and adds those that have `come`. `row` gives each one's row.
    ///
    /// It keeps `BLOCKS` blocks in registers, so the network that it is meant for takes one pass over the lists.
    #[inline(always)]
    pub fn exchange<const BLOCKS: usize>(
        &self,
        accumulator: &mut Accumulator,
        changes: [&[u16]; 2],
        row: impl Fn(u16) -> usize + Copy,
        cpu: Cpu,
    ) {
        // One block takes half of the registers that 128-bit vectors have.
        let grouped = if cpu.level() == Level::Scalar { 0 } else { accumulator.len() / BLOCKS * BLOCKS };
        let (groups, rest) = accumulator.split_at_mut(grouped);
        let groups = groups.as_chunks_mut::<BLOCKS>().0;
        for (index, group) in groups.iter_mut().enumerate() {
            self.exchange_in(index * BLOCKS, group, changes, row, cpu);
        }
        for (column, block) in (self.width - rest.len()..).zip(rest) {
            self.exchange_in(column, std::array::from_mut(block), changes, row, cpu);
        }
    }

    #[inline(always)]
    fn exchange_in<const BLOCKS: usize>(
        &self,
        column: usize,
        sums: &mut [Block; BLOCKS],
        [gone, come]: [&[u16]; 2],
        row: impl Fn(u16) -> usize,
        cpu: Cpu,
    ) {
        let mut blocks = *sums;
        for &input in gone {
            let weights = &self.rows[row(input) * self.width + column..][..BLOCKS];
            for index in 0..BLOCKS {
                blocks[index].apply::<false>(&weights[index], cpu);
            }
        }
        for &input in come {
            let weights = &self.rows[row(input) * self.width + column..][..BLOCKS];
            for index in 0..BLOCKS {
                blocks[index].apply::<true>(&weights[index], cpu);
            }
        }
        *sums = blocks;
    }

    /// As [`extend`](Self::extend), for a network that is `BLOCKS` blocks wide and a long list of inputs.
    #[inline(always)]
    pub fn extend_wide<const BLOCKS: usize>(
        &self,
        base: &Accumulator,
        inputs: &[u16],
        extended: &mut Accumulator,
        cpu: Cpu,
    ) {
        // Wide vectors can hold the whole accumulator. With narrow ones the copy would show.
        if cpu.level() == Level::Scalar {
            return self.extend(base, inputs, extended, cpu);
        }
        extended.iter_mut().zip(base).for_each(|(copy, block)| *copy = *block);
        self.exchange::<BLOCKS>(extended, [&[], inputs], usize::from, cpu);
    }

    /// The output in hundredths, from each perspective's accumulator, the mover's first.
    #[inline(always)]
    pub fn output<const PERSPECTIVES: usize>(
        &self,
        perspectives: [&Accumulator; PERSPECTIVES],
        cpu: Cpu,
    ) -> Value {
        let mut total = 0i32;
        for (perspective, accumulator) in perspectives.into_iter().enumerate() {
            total =
                total.wrapping_add(screlu::dot(accumulator, self.row(self.inputs + 1 + perspective), cpu));
        }
        self.output_bias + total / OUTPUT_DIVISOR
    }

    /// The output that one perspective would give after an [`update`](Self::update), without storing that.
    #[inline(always)]
    pub fn output_after(&self, before: &Accumulator, off: usize, on: usize, cpu: Cpu) -> Value {
        let rows = [self.row(off), self.row(on), self.row(self.inputs + 1)];
        self.output_bias + screlu::dot_after(before, rows, cpu) / OUTPUT_DIVISOR
    }
}

/// The networks that a search may use: those of `EvalFile`, and the built-in ones where it has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetworkSource(pub Option<Arc<Networks>>);

impl NetworkSource {
    pub fn get(&self, task: Task) -> Option<&Network> {
        self.given(task).or_else(|| Networks::built_in(task))
    }

    pub fn given(&self, task: Task) -> Option<&Network> {
        self.0.as_ref()?.get(task)
    }
}
