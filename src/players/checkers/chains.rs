//! The inputs that show a network where each peg's furthest chain of hops would take it. One hidden layer
//! could hardly find the chains from the pegs alone.

use super::nnue::Numbering;
use crate::checkers::{Corner, Hole, Position, Rules};
use crate::game::Seat;
use crate::game::cpu::Cpu;

const HOLES: usize = Hole::ALL.len();
/// The inputs for the pegs, which come first.
pub const PEG_INPUTS: usize = 2 * HOLES;
/// Chains are told apart by whether they gain two rows, four, or more.
const GAINS: usize = 3;
/// By gain and landing hole, the mover's chains; then the rival's, turned half round.
pub const INPUTS: usize = PEG_INPUTS + 2 * GAINS * HOLES;

#[derive(Clone)]
pub struct Chains<'a> {
    rules: &'a Rules,
    /// For p1 and p2, each hole's number, and half its row from that seat's start.
    numberings: [Numbering; 2],
    half_rows: [[u8; 256]; 2],
    inputs: [u16; 32],
}

impl<'a> Chains<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let numberings = [Seat::P1, Seat::P2].map(|seat| Numbering::new(rules, seat));
        let mut half_rows = [[0; 256]; 2];
        for (half_rows, numbering) in half_rows.iter_mut().zip(&numberings) {
            for hole in Hole::ALL {
                half_rows[hole.index()] = (Hole::ALL[numbering.of(hole)].coordinates().1 + 8) as u8 / 2;
            }
        }
        Self { rules, numberings, half_rows, inputs: [0; 32] }
    }

    /// The active inputs, which only the mover's perspective has. Both armies must be whole.
    ///
    /// Call it only inside [`Cpu::accelerate`].
    #[inline(always)]
    pub fn inputs(&mut self, position: &Position, cpu: Cpu) -> &[u16] {
        let mut count = 0;
        for side in 0..2 {
            let (seat, numbering, half_rows) =
                (Seat::at(side), &self.numberings[side], &self.half_rows[side]);
            let ((pegs, hops), corner) =
                (position.hops(seat, self.rules, cpu), self.rules.course(seat).corner);
            for (slot, &from) in pegs.iter().enumerate() {
                let to = furthest(from, hops[slot] | from.bit(), corner, numbering);
                let gain =
                    usize::from(half_rows[to.index()].wrapping_sub(half_rows[from.index()])).min(GAINS);
                let own = PEG_INPUTS - HOLES + gain * HOLES + numbering.of(to);
                let input = if seat == position.turn() { own } else { PEG_INPUTS + INPUTS - 1 - own };
                // Without a branch, since which pegs have a chain cannot be predicted.
                self.inputs[count % 32] = input as u16;
                count += usize::from(gain > 0);
            }
        }
        &self.inputs[..count]
    }
}

/// The hole with the highest number, among some of `from`'s class. A word's bits go up the board row by row.
#[inline(always)]
fn furthest(from: Hole, word: u64, corner: Corner, numbering: &Numbering) -> Hole {
    match corner {
        Corner::South => Hole::in_class(from.class(), 63 - word.leading_zeros()),
        Corner::North => Hole::in_class(from.class(), word.trailing_zeros()),
        _ => furthest_by_number(from, word, numbering),
    }
}

#[cold]
fn furthest_by_number(from: Hole, word: u64, numbering: &Numbering) -> Hole {
    let holes = (0..64).filter(|bit| word >> bit & 1 == 1).map(|bit| Hole::in_class(from.class(), bit));
    holes.max_by_key(|&hole| numbering.of(hole)).unwrap_or(from)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::checkers::PegMove;
    use crate::game::{HouseRules, Seed};

    #[test]
    fn the_inputs_are_the_furthest_legal_hops() {
        let (rules, mut rng) = (Rules::new(2, &HouseRules::default()).unwrap(), Seed::from(1).rng(0));
        let (mut position, mut chains, mut seen) = (Position::start(&rules), Chains::new(&rules), 0);
        for _ in 0..400 {
            let (mover, moves) = (position.turn(), position.legal_moves(&rules));
            let (numbering, tip) = (Numbering::new(&rules, mover), rules.course(mover).tip);
            let row = |hole: Hole| 16 - (hole.coordinates().1 - tip.coordinates().1).unsigned_abs() as usize;
            let furthest = |from: Hole| {
                let hops = moves.iter().filter(|mv| mv.from == from && row(mv.to) >= row(from) + 2);
                let PegMove { to, .. } = *hops.max_by_key(|mv| numbering.of(mv.to))?;
                Some(PEG_INPUTS + ((row(to) - row(from)) / 2 - 1).min(2) * HOLES + numbering.of(to))
            };
            let mut expected: Vec<_> = position.pegs(mover).iter().filter_map(furthest).collect();
            let inputs = Cpu::chosen().accelerate(|cpu| chains.inputs(&position, cpu).to_vec());
            let mut own: Vec<_> =
                inputs.into_iter().map(usize::from).filter(|&it| it < PEG_INPUTS + GAINS * HOLES).collect();
            expected.sort_unstable();
            own.sort_unstable();
            assert_eq!(own, expected);
            seen += own.len();
            let forward: Vec<_> = moves.iter().filter(|mv| row(mv.to) >= row(mv.from)).collect();
            position.make(**forward.choose(&mut rng).unwrap(), &rules);
            if position.progress.decided {
                break;
            }
        }
        assert!(seen > 200, "{seen}");
    }
}
