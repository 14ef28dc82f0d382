//! Trains the weights of `setup best`: fits them to people's layouts, and evolves them by self-play. A placement
//! is a kind on a point, and those that win gain weight.

use rand::RngExt;

use super::Datagen;
use crate::game::{Error, Result, Rng, Seat, Status};
use crate::junqi::{GameState, Kind, Layout, Mode, TwoSeats};
use crate::players::Eval;
use crate::players::junqi::dark::Agent;
use crate::players::junqi::dark::samples::SelfPlay;
use crate::players::junqi::layouts::{
    FEATURES, Pieces, PlacementWeights, Weights, exchanged, for_each_feature, unmirrored,
};
use crate::variants::{Config, Game, Options, Variant};

/// The weight that a placement would gain by turning every draw against one rival into a win.
const LEARNING_RATE: f64 = 400.0;
/// The share of its weight that a placement keeps from one generation to the next. The rest returns to custom.
const KEPT: f64 = 0.6;
/// The ridge penalty: results count for half when they come from this many games.
const RIDGE: f64 = 100.0;
/// The share of its results that a rank lends to the ranks next to it, as smoothing.
const RANK_SMOOTHING: f64 = 0.4;
/// No weight grows beyond this, so that layouts keep their variety.
const MAX_WEIGHT: i32 = 150;
const ALPHA_BETA_NODES: u64 = 1000;

/// The games of one generation. What wins against one rival says little about the other.
#[derive(Clone, Copy)]
pub struct Trials {
    pub self_play: usize,
    pub against_alpha_beta: usize,
}

impl Datagen {
    /// The next generation's weights, after dark games between layouts drawn with `weights`.
    pub fn evolve(
        &mut self,
        weights: &PlacementWeights,
        trials: Trials,
        rng: &mut Rng,
    ) -> Result<PlacementWeights> {
        let mut alpha_beta = Self::new(Options { eval: Eval::Hand, ..Options::default() }, ALPHA_BETA_NODES)?;
        let mut results = [Vec::new(), Vec::new()];
        for number in 0..trials.self_play + trials.against_alpha_beta {
            let layouts = [(); 2].map(|()| weights.layout(Mode::Dark, rng));
            let seat = Seat::at(rng.random_range(0..2));
            let config = trial(seat, &layouts)?;
            let [own, rivals] = layouts.each_ref().map(unmirrored);
            if number < trials.self_play {
                let points = self.points_in_self_play(&config, seat, rng)?;
                results[0].extend([(own, points), (rivals, -points)]);
            } else {
                results[1].push((own, self.points(&config, seat, Some(&mut alpha_beta))?));
            }
        }
        Ok(Weights(Kind::ALL.map(|kind| {
            std::array::from_fn(|place| {
                let gain = |results: &Vec<(Pieces, f64)>| {
                    let samples =
                        results.iter().map(|(pieces, points)| (similarity(pieces[place], kind), *points));
                    LEARNING_RATE * slope(&samples.collect::<Vec<_>>())
                };
                let weight =
                    KEPT * f64::from(weights.0[kind.index()][place]) + results.iter().map(gain).sum::<f64>();
                (weight.round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
            })
        })))
    }

    fn points_in_self_play(&mut self, config: &Config, seat: Seat, rng: &mut Rng) -> Result<f64> {
        if self.nodes > 0 {
            return self.points(config, seat, None);
        }
        let start =
            GameState::<TwoSeats>::start(Mode::Dark, config.house_rules(), config.seed(), config.setups())?;
        let networks = self.engine.options().player_config().networks;
        let play = |agent: Agent| SelfPlay::new((0.0, 0.0)).play(&start, agent, [Some(agent.policy); 2], rng);
        let result = Agent::of::<TwoSeats>(&networks).and_then(play);
        let [wins, _, losses] =
            result.ok_or_else(|| Error::bad_option("evolution needs the dark networks"))?;
        Ok(f64::from(if seat == Seat::P1 { wins - losses } else { losses - wins }))
    }

    /// 1, 0 or -1 for `seat`. Without a rival, the engine has the other seat too.
    fn points(&mut self, config: &Config, seat: Seat, mut rival: Option<&mut Self>) -> Result<f64> {
        let mut game = Game::new(config)?;
        while let Status::Turn(mover) = game.status() {
            let player = rival.as_deref_mut().filter(|_| mover != seat).unwrap_or(self);
            let mv = player.best_line(&game)?.pv[0];
            game.replay(&mv.into())?;
        }
        Ok(super::junqi::result(game.status(), seat).into())
    }
}

/// A dark game in which `seat` has the first layout.
fn trial(seat: Seat, layouts: &[Layout; 2]) -> Result<Config> {
    let mut config = Config::new(Variant::JunqiDark);
    config.set_rule("QuietLimit", super::junqi::QUIET_LIMIT)?;
    config.set_up(seat, layouts[0])?;
    config.set_up(Seat::at(seat.index() ^ 1), layouts[1])?;
    Ok(config)
}

/// Fits the weights under which these layouts are likeliest, by pseudo-likelihood: each is to be preferred to
/// what an exchange of two pieces would make of it.
pub fn fit_custom(layouts: &[Layout], rng: &mut Rng) -> Weights<FEATURES> {
    const STEPS_PER_LAYOUT: usize = 3000;
    const FIRST_RATE: f32 = 0.02;
    let (layouts, mut weights) =
        (layouts.iter().map(unmirrored).collect::<Vec<_>>(), [[0.0_f32; FEATURES]; Kind::COUNT]);
    let steps = STEPS_PER_LAYOUT * layouts.len();
    for step in 0..steps {
        let chosen = &layouts[rng.random_range(0..layouts.len())];
        let Some(other) = exchanged(chosen, rng) else { continue };
        let (pair, mut lead) = ([(chosen, 1.0), (&other, -1.0)], 0.0);
        for (pieces, sign) in pair {
            for_each_feature(pieces, |kind, feature| lead += sign * weights[kind.index()][feature]);
        }
        let change = FIRST_RATE * (1.0 - step as f32 / steps as f32) / (1.0 + libm::expf(lead));
        for (pieces, sign) in pair {
            for_each_feature(pieces, |kind, feature| weights[kind.index()][feature] += sign * change);
        }
    }
    Weights(weights.map(|row| row.map(|weight| (100.0 * weight).round() as i32)))
}

fn similarity(placed: Kind, kind: Kind) -> f64 {
    match placed.index().abs_diff(kind.index()) {
        0 => 1.0,
        1 if placed.max(kind) <= Kind::Platoon => RANK_SMOOTHING,
        _ => 0.0,
    }
}

/// The slope of the second number of each pair against the first, by ridge regression.
fn slope(samples: &[(f64, f64)]) -> f64 {
    let mean = samples.iter().map(|&(x, _)| x).sum::<f64>() / samples.len().max(1) as f64;
    let covariance: f64 = samples.iter().map(|&(x, y)| (x - mean) * y).sum();
    covariance / (RIDGE + samples.iter().map(|&(x, _)| (x - mean) * (x - mean)).sum::<f64>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seed;

    #[test]
    fn the_fit_finds_what_all_layouts_share() {
        let rng = &mut Seed::from(1).rng(0);
        let drawn = std::iter::repeat_with(|| Layout::random(rng));
        let layouts: Vec<_> = drawn.filter(|it| unmirrored(it)[2] == Kind::Commander).take(30).collect();
        let places = &fit_custom(&layouts, rng).0[Kind::Commander.index()][..crate::junqi::ARMY_SIZE];
        assert!(places.iter().enumerate().all(|(place, &weight)| place == 2 || weight < places[2]));
    }

    #[test]
    fn a_winning_placement_counts_for_more_as_its_games_add_up() {
        let games = |count: usize| [(1.0, 1.0), (0.0, -1.0)].repeat(count);
        assert!((slope(&games(200)) - 1.0).abs() < 1e-9);
        assert!(slope(&games(2)) < 0.02);
        assert_eq!(slope(&[(1.0, 1.0), (1.0, -1.0), (0.0, 1.0), (0.0, -1.0)]), 0.0);
    }
}
