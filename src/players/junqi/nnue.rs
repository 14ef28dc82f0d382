//! The NNUE evaluation of open Junqi. The network's output corrects the handcrafted evaluation.

use super::role::Role;
use crate::game::cpu::Cpu;
use crate::players::net::{Block, Network};
use crate::search::value::Value;

const POINTS: usize = 60;
/// Keeps any network's evaluation below what a won game counts for at a chance node.
const MAX_CORRECTION: Value = 2500;

/// By square of the two-seat board, the [`Role::mark`] of the piece there.
pub type Marks = [u8; 64];

/// The input for a mark from one side's perspective, in which its own pieces and its own back row come first.
#[inline(always)]
fn input(mark: u8, square: usize, side: usize) -> usize {
    let plane = usize::from(mark - 1);
    match side {
        0 => plane * POINTS + square,
        _ => (plane + Role::COUNT) % (2 * Role::COUNT) * POINTS + POINTS - 1 - square,
    }
}

/// The active inputs from one side's perspective.
pub fn inputs(marks: &Marks, side: usize) -> impl Iterator<Item = usize> {
    let marked = marks.iter().enumerate().filter(|&(_, &mark)| mark != 0);
    marked.map(move |(square, &mark)| input(mark, square, side))
}

/// Keeps the accumulators of the last position evaluated. The next is usually near it in the tree, so only
/// the few squares that differ are updated.
#[derive(Clone)]
pub struct Nnue<'a> {
    pub network: &'a Network,
    marks: Marks,
    /// The accumulator of side 0's perspective, and then side 1's.
    accumulator: Vec<Block>,
    cpu: Cpu,
}

impl<'a> Nnue<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, marks: [0; 64], accumulator: network.biases().repeat(2), cpu: Cpu::chosen() }
    }

    /// The network's output for `mover`, the side to move.
    #[inline]
    pub fn correction(&mut self, marks: &Marks, mover: usize) -> Value {
        let correction = self.cpu.accelerate(
            #[inline(always)]
            |cpu| {
                self.update(marks, cpu);
                let (first, second) = self.accumulator.split_at(self.network.width());
                self.network.output(if mover == 0 { [first, second] } else { [second, first] }, cpu)
            },
        );
        correction.clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }

    #[inline(always)]
    fn update(&mut self, marks: &Marks, cpu: Cpu) {
        let (first, second) = self.accumulator.split_at_mut(self.network.width());
        let [before, now] = [self.marks, *marks].map(bytemuck::cast::<Marks, [[u8; 8]; 8]>);
        for word in 0..8 {
            let mut changed = u64::from_le_bytes(before[word]) ^ u64::from_le_bytes(now[word]);
            while changed != 0 {
                let byte = changed.trailing_zeros() as usize / 8;
                changed &= !(0xff << (8 * byte));
                let square = 8 * word + byte;
                for (side, accumulator) in [&mut *first, &mut *second].into_iter().enumerate() {
                    if self.marks[square] != 0 {
                        self.network.remove_input(accumulator, input(self.marks[square], square, side), cpu);
                    }
                    if marks[square] != 0 {
                        self.network.add_input(accumulator, input(marks[square], square, side), cpu);
                    }
                }
            }
        }
        self.marks = *marks;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::Seed;
    use crate::players::net::Task;

    #[test]
    fn incremental_updates_match_a_full_refresh() {
        let mut rng = Seed::from(1).rng(0);
        let network = &Network::random(Task::JunqiOpen, &mut rng);
        let (mut incremental, mut marks, mut values) = (Nnue::new(network), [0; 64], Vec::new());
        for step in 0..500 {
            for _ in 0..rng.random_range(1..6) {
                marks[rng.random_range(0..POINTS)] =
                    rng.random_range(0..=24) * u8::from(rng.random_bool(0.4));
            }
            values.push(incremental.correction(&marks, step % 2));
            assert_eq!(values[step], Nnue::new(network).correction(&marks, step % 2));
        }
        assert!(values.iter().any(|&value| value != values[0]));
    }
}
