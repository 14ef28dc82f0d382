//! The chances of a win, a draw and a loss, and the score that they amount to.

use crate::game::{Seat, Status};
use crate::search::value;

/// The chances of a win, a draw and a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wdl(pub [f32; 3]);

impl Wdl {
    pub const DRAW: Self = Self([0.0, 1.0, 0.0]);
    /// A draw counts as this much of a loss for both sides, or games would peter out.
    const CONTEMPT: f32 = 0.15;

    /// How a finished game went for the seat.
    pub fn of_result(status: Status, seat: Seat) -> Option<Self> {
        let Status::Over { winners, .. } = status else { return None };
        let result = if winners.is_empty() {
            1
        } else if winners.contains(seat) {
            0
        } else {
            2
        };
        Some(Self(std::array::from_fn(|index| f32::from(index == result))))
    }

    /// The chances of `to`, if these are the chances of `from`.
    pub fn seen_by(self, from: Seat, to: Seat) -> Self {
        let [wins, draws, losses] = self.0;
        if from.index() % 2 == to.index() % 2 { self } else { Self([losses, draws, wins]) }
    }

    /// What play tries to raise, from -1 to 1.
    pub fn utility(self) -> f32 {
        self.0[0] - self.0[2] - Self::CONTEMPT * self.0[1]
    }

    /// The chances with this [`utility`](Self::utility), and as near as can be this chance of a draw.
    pub fn with_utility(utility: f32, draws: f32) -> Self {
        let lead = (utility + Self::CONTEMPT * draws).clamp(-1.0, 1.0);
        let draws = draws.min(1.0 - lead.abs());
        Self([(1.0 - draws + lead) / 2.0, draws, (1.0 - draws - lead) / 2.0])
    }

    /// The score at which the handcrafted evaluation gives about these chances, within its range.
    pub fn centipawns(self) -> i32 {
        value::from_expected_result((self.0[0] - self.0[2]) * 0.96)
    }

    pub fn thousandths(self) -> [u16; 3] {
        let wins = (1000.0 * self.0[0] + 0.5) as u16;
        let losses = ((1000.0 * self.0[2] + 0.5) as u16).min(1000 - wins);
        [wins, 1000 - wins - losses, losses]
    }

    /// This share of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + share * (other.0[index] - self.0[index])))
    }
}
