//! Playing below full strength.

use rand::RngExt;

use super::Line;
use crate::game::Rng;

/// The noise at grade 0, and about how much it grows with each grade down.
const MOST_NOISE: f32 = 220.0;
const GROWTH: f32 = 1.11;
const SEES_EVERY_CHAIN: f32 = 12.0;
/// Up to this grade every move imitates people. Each grade below it raises their policy's temperature by so much.
const ALWAYS_IMITATES: f32 = 15.0;
const WARMING: f32 = 0.115;
const FULL_GRADE: f32 = Skill::FULL as f32;

/// A kind of game, in which a handicap costs about the same Elo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// Chinese Checkers for one or two.
    Duel,
    /// Chinese Checkers for three or more.
    Crowd,
    /// Junqi by alpha-beta.
    Junqi,
    /// Flip play, where luck flattens the high grades.
    Flip,
    /// Junqi by rollouts.
    Rollouts,
}

impl Ladder {
    /// The grades of levels 0, 4, 8 and so on, chosen for even steps in Elo, which scripts/bench/skill.py measures.
    const fn grades(self) -> [f32; 6] {
        match self {
            Self::Duel => [0.0, 3.7, 6.4, 8.8, 12.0, 20.0],
            Self::Crowd => [0.0, 3.8, 6.2, 8.1, 10.3, 14.0],
            Self::Junqi => [0.0, 5.9, 8.7, 11.7, 15.5, 20.0],
            Self::Flip => [0.0, 3.0, 5.7, 8.2, 11.7, 20.0],
            Self::Rollouts => [0.0, 4.0, 8.0, 12.0, 16.0, 20.0],
        }
    }
}

/// The handicaps of a level from 0, which a child can beat, to 19. They all go by one grade, from 0 to 20.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    grade: f32,
    ladder: Ladder,
}

impl Skill {
    pub const FULL: u8 = 20;

    /// `None` at full strength.
    pub fn weakened(level: u8, ladder: Ladder) -> Option<Self> {
        let &[below, above, ..] = ladder.grades().get(usize::from(level / 4)..)? else { return None };
        Some(Self { grade: below + (above - below) * f32::from(level % 4) / 4.0, ladder })
    }

    /// The cap on a search's nodes, which doubles every second grade.
    pub fn max_nodes(self) -> u64 {
        (200.0 * libm::exp2f(self.grade / 2.0)) as u64
    }

    /// Whether it fails to see a chain of this many hops. A single hop is always seen.
    pub fn overlooks(self, hops: usize, rng: &mut Rng) -> bool {
        let chance = 0.02 * (SEES_EVERY_CHAIN - self.grade).max(0.0) * hops.saturating_sub(1) as f32;
        rng.random::<f32>() < chance.min(0.9)
    }

    /// Whether this move is left to the network that imitates people: always at the low levels, and then ever
    /// more rarely.
    pub fn imitates(self, rng: &mut Rng) -> bool {
        self.ladder == Ladder::Rollouts && rng.random_range(ALWAYS_IMITATES..FULL_GRADE) >= self.grade
    }

    /// What is added to the temperature of that network's policy.
    pub fn temperature(self) -> f32 {
        WARMING * (ALWAYS_IMITATES - self.grade).max(0.0)
    }

    /// How many of the best moves may be chosen. The search needs that many MultiPV lines.
    ///
    /// Rollouts find most moves about equal, so there noise on the scores would cost little.
    pub fn choices(self) -> usize {
        if self.ladder == Ladder::Rollouts { 1 } else { 2 + (FULL_GRADE - self.grade) as usize / 2 }
    }

    /// Brings the line to be played to the front: the best one after noise is added to each score.
    pub fn choose(self, lines: &mut [Line], rng: &mut Rng) {
        let growth = |handicap: f32| libm::powf(GROWTH, handicap) - 1.0;
        let noise = (MOST_NOISE * growth(FULL_GRADE - self.grade) / growth(FULL_GRADE)) as i32;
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

    fn skill(level: u8, ladder: Ladder) -> Skill {
        Skill::weakened(level, ladder).unwrap()
    }

    fn times_in_1000(mut happens: impl FnMut(&mut Rng) -> bool) -> usize {
        let mut rng = Seed::from(1).rng(0);
        (0..1000).filter(|_| happens(&mut rng)).count()
    }

    #[test]
    fn low_levels_overlook_long_chains_most() {
        let overlooked = |level, hops| times_in_1000(|rng| skill(level, Ladder::Duel).overlooks(hops, rng));
        assert_eq!([overlooked(0, 0), overlooked(0, 1), overlooked(16, 7)], [0; 3]);
        assert!(overlooked(15, 7) > 0);
        assert!(overlooked(0, 4) > 2 * overlooked(0, 2) && overlooked(0, 4) > 2 * overlooked(8, 4));
        assert!(overlooked(8, 4) > 0 && overlooked(0, 9) < 1000);
    }

    #[test]
    fn imitation_fades_over_the_high_levels() {
        let imitated = |level| times_in_1000(|rng| skill(level, Ladder::Rollouts).imitates(rng));
        assert_eq!([imitated(0), imitated(15)], [1000, 1000]);
        assert!((500..700).contains(&imitated(17)) && (100..300).contains(&imitated(19)));
        assert_eq!(times_in_1000(|rng| skill(0, Ladder::Junqi).imitates(rng)), 0);
    }

    #[test]
    fn each_level_searches_more_than_the_one_below() {
        for ladder in [Ladder::Duel, Ladder::Crowd, Ladder::Junqi, Ladder::Flip, Ladder::Rollouts] {
            let caps: Vec<_> = (0..Skill::FULL).map(|level| skill(level, ladder).max_nodes()).collect();
            assert!(caps[0] == 200 && caps.is_sorted_by(|lower, higher| lower < higher), "{caps:?}");
            assert!(Skill::weakened(Skill::FULL, ladder).is_none());
        }
    }
}
