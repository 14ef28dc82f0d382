//! Playing below full strength.

use std::ops::Range;

use rand::RngExt;

use super::Line;
use crate::game::Rng;

/// The noise at level 0, and about how much it grows with each level down. The Elo that a level costs goes by
/// this ratio.
const MOST_NOISE: f32 = 220.0;
const GROWTH: f32 = 1.11;
const SEES_EVERY_CHAIN: u8 = 12;
const IMITATION_FADES: Range<u8> = 6..16;

/// From 0, which a child can beat, to 20, full strength. A lower level searches fewer nodes, and adds more
/// noise to the scores of its best moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    pub const FULL: u8 = 20;

    /// `None` at full strength.
    pub fn weakened(level: u8) -> Option<Self> {
        (level < Self::FULL).then_some(Self(level))
    }

    /// The cap on a search's nodes, which doubles every second level.
    pub fn max_nodes(self) -> u64 {
        (if self.0.is_multiple_of(2) { 200 } else { 283 }) << (self.0 / 2)
    }

    /// Whether it fails to see a chain of this many hops. A single hop is always seen.
    pub fn overlooks(self, hops: usize, rng: &mut Rng) -> bool {
        let percent = 2 * usize::from(SEES_EVERY_CHAIN.saturating_sub(self.0)) * hops.saturating_sub(1);
        rng.random_range(0..100) < percent.min(90)
    }

    /// Whether this move is left to the network that imitates people: always at the low levels, and then ever
    /// more rarely.
    pub fn imitates(self, rng: &mut Rng) -> bool {
        rng.random_range(IMITATION_FADES) >= self.0
    }

    /// How many of the best moves may be chosen. The search needs that many MultiPV lines.
    pub fn choices(self) -> usize {
        2 + usize::from(Self::FULL - self.0) / 2
    }

    /// Brings the line to be played to the front: the best one after noise is added to each score.
    pub fn choose(self, lines: &mut [Line], rng: &mut Rng) {
        let growth = |handicap: u8| libm::powf(GROWTH, handicap.into()) - 1.0;
        let noise = (MOST_NOISE * growth(Self::FULL - self.0) / growth(Self::FULL)) as i32;
        let noisy =
            lines.iter().take(self.choices()).map(|line| line.score.rank() + rng.random_range(0..=noise));
        if let Some((chosen, _)) = noisy.enumerate().max_by_key(|&(_, rank)| rank) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seed;

    fn times_in_1000(mut happens: impl FnMut(&mut Rng) -> bool) -> usize {
        let mut rng = Seed::from(1).rng(0);
        (0..1000).filter(|_| happens(&mut rng)).count()
    }

    #[test]
    fn low_levels_overlook_long_chains_most() {
        let overlooked = |level, hops| times_in_1000(|rng| Skill(level).overlooks(hops, rng));
        assert_eq!([overlooked(0, 0), overlooked(0, 1), overlooked(12, 7)], [0; 3]);
        assert!(overlooked(0, 4) > 2 * overlooked(0, 2) && overlooked(0, 4) > 2 * overlooked(8, 4));
        assert!(overlooked(8, 4) > 0 && overlooked(0, 9) < 1000);
    }

    #[test]
    fn imitation_fades_over_the_middle_levels() {
        let imitated = |level| times_in_1000(|rng| Skill(level).imitates(rng));
        assert_eq!([imitated(0), imitated(6), imitated(16)], [1000, 1000, 0]);
        assert!((400..600).contains(&imitated(11)));
    }
}
