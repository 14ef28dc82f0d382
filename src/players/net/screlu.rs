//! The output layer: SCReLU (squared clipped ReLU) and a dot product, in portable SIMD.
//!
//! Each kernel compiles to SSE2, AVX2, AVX-512, NEON and WebAssembly's simd128. All give the same number.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{Accumulator, BLOCK, UNIT_MAX};
use crate::game::cpu::Cpu;

/// The sum over the hidden units of weight × clamp(unit, 0, [`UNIT_MAX`])².
#[inline(always)]
pub fn dot(accumulator: &Accumulator, weights: &Accumulator, cpu: Cpu) -> i32 {
    dispatch!(cpu.simd(), simd => kernel(simd, accumulator, weights))
}

/// The same for the accumulator less the row `off`, plus the row `on`.
#[inline(always)]
pub fn dot_after(accumulator: &Accumulator, [off, on, weights]: [&Accumulator; 3], cpu: Cpu) -> i32 {
    dispatch!(cpu.simd(), simd => kernel_after(simd, accumulator, [off, on, weights]))
}

/// Weights fit a byte, so unit × weight fits 16 bits, and only the second multiplication has to widen.
#[inline(always)]
fn terms<S: Simd>(simd: S, units: S::i16s, weights: &[i16]) -> S::i32s {
    let clipped = units.max(S::i16s::splat(simd, 0)).min(S::i16s::splat(simd, UNIT_MAX));
    (clipped * S::i16s::from_slice(simd, weights)).pairwise_dot_product(clipped)
}

/// The loops are plain and the inner one has a fixed length, so that it is unrolled even in a build for size.
#[inline(always)]
fn kernel<S: Simd>(simd: S, accumulator: &Accumulator, weights: &Accumulator) -> i32 {
    let (mut total, weights) = (S::i32s::splat(simd, 0), &weights[..accumulator.len()]);
    for block in 0..accumulator.len() {
        for vector in 0..BLOCK / S::i16s::LEN {
            let lanes = vector * S::i16s::LEN..(vector + 1) * S::i16s::LEN;
            let units = S::i16s::from_slice(simd, &accumulator[block].0[lanes.clone()]);
            total += terms(simd, units, &weights[block].0[lanes]);
        }
    }
    total.reduce_sum()
}

#[inline(always)]
fn kernel_after<S: Simd>(simd: S, accumulator: &Accumulator, [off, on, weights]: [&Accumulator; 3]) -> i32 {
    let mut total = S::i32s::splat(simd, 0);
    for (((before, off), on), weights) in accumulator.iter().zip(off).zip(on).zip(weights) {
        for vector in 0..BLOCK / S::i16s::LEN {
            let lanes = vector * S::i16s::LEN..(vector + 1) * S::i16s::LEN;
            let units = S::i16s::from_slice(simd, &before.0[lanes.clone()])
                - S::i16s::from_slice(simd, &off.0[lanes.clone()])
                + S::i16s::from_slice(simd, &on.0[lanes.clone()]);
            total += terms(simd, units, &weights.0[lanes]);
        }
    }
    total.reduce_sum()
}

#[cfg(test)]
mod tests {
    use bytemuck::cast_slice;
    use rand::RngExt;

    use super::*;
    use crate::game::Seed;
    use crate::players::net::Block;

    fn scalar(accumulator: &[i16], weights: &[i16]) -> i32 {
        accumulator.iter().zip(weights).fold(0, |total: i32, (&unit, &weight)| {
            let clipped = unit.clamp(0, UNIT_MAX);
            total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }

    /// A network file may hold any weights, so sums that overflow must agree too.
    #[test]
    fn every_level_agrees_with_scalar_code() {
        let mut rng = Seed::from(1).rng(0);
        for (limit, width) in
            [1, 127, 400, i16::MAX].into_iter().flat_map(|limit| [1, 4, 32].map(|width| (limit, width)))
        {
            let mut block = |_| Block(std::array::from_fn(|_| rng.random_range(-limit..=limit)));
            let [accumulator, weights, off, on]: [Vec<_>; 4] =
                [(); 4].map(|()| (0..width).map(&mut block).collect());
            let expected = scalar(cast_slice(&accumulator), cast_slice(&weights));
            let [before, gone, come]: [&[i16]; 3] = [&accumulator, &off, &on].map(|row| cast_slice(row));
            let after: Vec<_> = (0..before.len())
                .map(|at| before[at].wrapping_sub(gone[at]).wrapping_add(come[at]))
                .collect();
            for cpu in Cpu::all() {
                assert_eq!(
                    dot_after(&accumulator, [&off, &on, &weights], cpu),
                    scalar(&after, cast_slice(&weights)),
                    "{cpu:?}"
                );
                assert_eq!(
                    dot(&accumulator, &weights, cpu),
                    expected,
                    "{cpu:?}, {width} blocks within {limit}"
                );
            }
        }
    }
}
