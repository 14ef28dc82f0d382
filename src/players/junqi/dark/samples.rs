//! Training samples for the three networks, as tables of 16-bit numbers. docs/training.md gives the columns.

mod recorded;
mod self_play;

use rand::RngExt;
pub use recorded::{guess_samples, imitation_samples};
pub use self_play::SelfPlay;

use super::inputs::UNUSED;
use super::policy::MoveLogits;
use super::policy_inputs::{MOVE_SLOTS, PIECE_SLOTS, POSITION_SLOTS};
use crate::game::Rng;

/// A chance or an advantage of 1, and a logit of 1.
const ONE: f32 = 8192.0;
const ONE_LOGIT: f32 = 256.0;

/// Rows of equal length.
#[derive(Default)]
pub struct SampleTable {
    rows: u32,
    numbers: Vec<i16>,
}

impl SampleTable {
    pub fn push(&mut self, row: impl IntoIterator<Item = i16>) {
        self.numbers.extend(row);
        self.rows += 1;
    }

    /// The numbers of rows and of columns in 32 bits each, and then the rows, all little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [self.rows, self.numbers.len() as u32 / self.rows.max(1)].map(u32::to_le_bytes);
        let mut bytes = header.concat();
        bytes.extend(self.numbers.iter().flat_map(|number| number.to_le_bytes()));
        bytes
    }
}

fn padded(inputs: &[u16], slots: usize) -> impl Iterator<Item = i16> {
    inputs.iter().copied().chain(std::iter::repeat(UNUSED)).take(slots).map(u16::cast_signed)
}

/// A row for the policy, with its advantage still 0: the move that was made, and a few that stand for all the
/// others.
///
/// Those are drawn by priority sampling, and each has the log of its weight, so that their sum estimates the
/// softmax's.
fn policy_row(rating: &MoveLogits, chosen: usize, width: usize, rng: &mut Rng) -> Vec<i16> {
    let highest = rating.logits.iter().copied().fold(f32::MIN, f32::max);
    // A floor lets moves be seen that the policy has written off.
    let share = |index: usize| libm::expf(rating.logits[index] - highest) + 0.003;
    let others = (0..rating.logits.len()).filter(|&index| index != chosen);
    let mut others: Vec<_> =
        others.map(|index| (share(index) / (1.0 - rng.random::<f32>()), index)).collect();
    if others.len() >= width {
        others.select_nth_unstable_by(width - 1, |a, b| b.0.total_cmp(&a.0));
    }
    let threshold = others.get(width - 1).map_or(0.0, |&(priority, _)| priority);
    let weighted = others.iter().map(|&(_, index)| (index, libm::logf((threshold / share(index)).max(1.0))));
    let moves: Vec<_> = std::iter::once((chosen, 0.0)).chain(weighted).take(width).collect();
    let column = |value: &dyn Fn(usize, f32) -> f32| -> Vec<i16> {
        let values = moves.iter().map(|&(index, log_weight)| (value(index, log_weight) * ONE_LOGIT) as i16);
        values.chain(std::iter::repeat(i16::MIN)).take(width).collect()
    };
    let mut row = Vec::with_capacity(1 + POSITION_SLOTS + width * (2 + PIECE_SLOTS + MOVE_SLOTS));
    row.push(0);
    row.extend(column(&|_, log_weight| log_weight));
    row.extend(column(&|index, _| rating.logits[index]));
    row.extend(rating.inputs.position.map(u16::cast_signed));
    for &(index, _) in &moves {
        let mv = &rating.inputs.moves[index];
        row.extend(rating.inputs.pieces[usize::from(mv.piece)].map(u16::cast_signed));
        row.extend(mv.inputs.map(u16::cast_signed));
    }
    row.extend(padded(&[], (width - moves.len()) * (PIECE_SLOTS + MOVE_SLOTS)));
    row
}
