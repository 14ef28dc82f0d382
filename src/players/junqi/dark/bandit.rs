//! Decides which of the root's moves deserve more rollouts, and which is best.
//!
//! Moves are compared within a world, since worlds differ far more than moves do. Each move's advantage has a
//! normal prior from the policy, and is counted in standard deviations of one short rollout, so that the
//! same constants serve a level game and a lopsided one.

use arrayvec::ArrayVec;

use super::wdl::Wdl;
use crate::game::sort::CompactSort;

/// The moves that are tried in one world, and the most that `MultiPV` can raise that to.
const USUAL_ARMS: usize = 4;
pub const MOST_ARMS: usize = 8;
/// The prior counts as this many short rollouts, and expects this advantage for each logit.
///
/// Self-play prefers far less trust in the policy, since there the rollouts' model of the rival is right. Against
/// any other rival that loses, so tune the prior and the anchor against others.
const PRIOR_ROLLOUTS: f32 = 25.0;
const PRIOR_SLOPE: f32 = 0.06;
/// What a logit is worth however many rollouts there are: to the engine, and when it plays as people do.
const ANCHOR: f32 = 0.04;
const IMITATOR_ANCHOR: f32 = 1.0;
/// The standard errors in an upper confidence bound.
const EXPLORATION: f32 = 2.0;
/// A rollout's variance grows with this power of its length, and the variance of what it misses falls so.
const NOISE_GROWTH: f32 = 1.35;
/// The variance of what the shortest rollouts miss of a move's true advantage.
const SHORTSIGHTEDNESS: f32 = 0.24;

#[derive(Clone, Copy, Default)]
struct Arm {
    /// The policy's logit, less the highest.
    logit: f32,
    /// What its evidence is worth in short rollouts, and how much of that is the prior's.
    precision: f32,
    prior: f32,
    /// The weighted sum of what its rollouts beat their world's baseline by.
    advantage: f32,
    rollouts: f32,
    /// The chance of a draw, summed over its rollouts.
    draws: f32,
}

pub struct Bandit {
    arms: Vec<Arm>,
    /// The length of the rollouts: at first, and now.
    shortest: u32,
    plies: u32,
    /// The summed squares of what neither the move nor the world explains, and their degrees of freedom.
    squares: (f32, f32),
    /// The summed baselines, and the number of worlds.
    baselines: (f64, f64),
    anchor: f32,
}

/// What to try next.
pub struct Trial {
    pub moves: ArrayVec<usize, MOST_ARMS>,
    pub plies: u32,
}

impl Bandit {
    /// `baseline` is a first guess at the position's worth, which counts as one world.
    pub fn new(logits: &[f32], baseline: Wdl, plies: u32, imitates: bool) -> Self {
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let arms = logits.iter().map(|logit| Arm {
            logit: logit - highest,
            precision: PRIOR_ROLLOUTS,
            prior: PRIOR_ROLLOUTS,
            draws: baseline.0[1],
            ..Arm::default()
        });
        Self {
            arms: arms.collect(),
            shortest: plies,
            plies,
            squares: (0.001, 1.0),
            baselines: (baseline.utility().into(), 1.0),
            anchor: if imitates { IMITATOR_ANCHOR } else { ANCHOR },
        }
    }

    fn noise(&self) -> f32 {
        (self.squares.0 / self.squares.1).sqrt()
    }

    /// What a rollout of this length counts for, beside one of the shortest.
    fn weight(&self, plies: u32) -> f32 {
        libm::powf(self.shortest as f32 / plies as f32, NOISE_GROWTH)
    }

    /// Goes over to longer rollouts. They see what the shorter ones missed, so every estimate becomes less
    /// certain, as in a Kalman filter's prediction step.
    pub fn lengthen(&mut self, plies: u32) {
        let drift = SHORTSIGHTEDNESS * (self.weight(self.plies) - self.weight(plies));
        self.plies = plies;
        for arm in &mut self.arms {
            let kept = 1.0 / (1.0 + drift * arm.precision);
            (arm.precision, arm.prior, arm.advantage) =
                (kept * arm.precision, kept * arm.prior, kept * arm.advantage);
        }
    }

    /// The posterior mean of a move's advantage.
    fn mean(&self, arm: &Arm, noise: f32) -> f32 {
        (arm.prior * PRIOR_SLOPE * arm.logit * noise + arm.advantage) / arm.precision
    }

    /// The mean, drawn a little towards the policy: rollouts have faults that no number of them removes.
    fn merit(&self, arm: &Arm, noise: f32) -> f32 {
        self.mean(arm, noise) + self.anchor * arm.logit * noise
    }

    /// The best move, and those with the highest upper confidence bounds.
    pub fn choose(&self, at_least: usize) -> Trial {
        let (noise, best) = (self.noise(), self.ranking()[0]);
        let bound = |arm: &Arm| self.merit(arm, noise) + EXPLORATION * noise / arm.precision.sqrt();
        let mut others: Vec<_> =
            self.arms.iter().map(bound).enumerate().filter(|&(index, _)| index != best).collect();
        others.order_by(|a, b| b.1.total_cmp(&a.1));
        let moves = std::iter::once(best).chain(others.into_iter().map(|(index, _)| index));
        Trial { moves: moves.take(at_least.clamp(USUAL_ARMS, MOST_ARMS)).collect(), plies: self.plies }
    }

    /// Takes in how each of the trial's moves did in one world.
    pub fn record(&mut self, Trial { moves, plies }: &Trial, results: &[Wdl]) {
        let (noise, weight) = (self.noise(), self.weight(*plies));
        let unexplained: ArrayVec<f32, MOST_ARMS> = moves
            .iter()
            .zip(results)
            .map(|(&index, result)| result.utility() - self.mean(&self.arms[index], noise))
            .collect();
        let baseline = unexplained.iter().sum::<f32>() / moves.len() as f32;
        for ((&index, result), residual) in moves.iter().zip(results).zip(unexplained) {
            let arm = &mut self.arms[index];
            arm.precision += weight;
            arm.advantage += weight * (result.utility() - baseline);
            arm.rollouts += 1.0;
            arm.draws += result.0[1];
            self.squares.0 += weight * (residual - baseline) * (residual - baseline);
        }
        self.squares.1 += moves.len() as f32 - 1.0;
        self.baselines = (self.baselines.0 + f64::from(baseline), self.baselines.1 + 1.0);
    }

    /// Every move, the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let noise = self.noise();
        let mut ranking: Vec<_> = self.arms.iter().map(|arm| self.merit(arm, noise)).enumerate().collect();
        ranking.order_by(|a, b| b.1.total_cmp(&a.1));
        ranking.into_iter().map(|(index, _)| index).collect()
    }

    /// What a move is thought to be worth, as a [`Wdl::utility`].
    pub fn utility(&self, index: usize) -> f32 {
        (self.baselines.0 / self.baselines.1) as f32 + self.mean(&self.arms[index], self.noise())
    }

    /// The chance of a draw after a move.
    pub fn draws(&self, index: usize) -> f32 {
        self.arms[index].draws / (self.arms[index].rollouts + 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Records worlds in which each move has its utility, give or take 0.1.
    fn try_out(bandit: &mut Bandit, utilities: [f32; 2], worlds: usize) {
        for world in 0..worlds {
            let trial = bandit.choose(1);
            let luck = |index: usize| if (world + index).is_multiple_of(2) { 0.1 } else { -0.1 };
            let result = |&index: &usize| Wdl::with_utility(utilities[index] + luck(index), 0.0);
            bandit.record(&trial, &trial.moves.iter().map(result).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_few_long_rollouts_overrule_many_short_ones() {
        for (plies, best) in [(4, 0), (16, 1)] {
            let mut bandit = Bandit::new(&[0.0, -1.0], Wdl::DRAW, 4, false);
            try_out(&mut bandit, [0.1, 0.0], 1000);
            assert_eq!(bandit.ranking()[0], 0);
            bandit.lengthen(plies);
            try_out(&mut bandit, [0.0, 0.1], 100);
            assert_eq!(bandit.ranking()[0], best, "{plies} plies");
        }
    }
}
