//! Samples from games of Chinese Checkers.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Datagen;
use crate::checkers::GameState;
use crate::game::{Result, Rng, Seat, Status};
use crate::players::checkers::samples::{WINNING, cc2_sample, multiplayer_samples, race_samples};
use crate::players::net::{Sample, Task};
use crate::search::{Limits, Score, Signals};
use crate::variants::{Config, Game, Variant};

/// A searched position. `was_followed` says whether the move played was the search's choice.
struct Cc2Ply {
    sample: Sample,
    mover: Seat,
    score: i32,
    was_followed: bool,
}

impl Datagen {
    /// Plays one of the moves that gain most, or now and then any legal move.
    fn play_random(&mut self, game: &mut Game, rng: &mut Rng) -> Result<()> {
        let lines = self.greedy.search(game, &Limits::depth(1), &Signals::default(), |_| {})?.lines;
        let moves = if rng.random_ratio(1, 8) {
            game.legal_moves()
        } else {
            lines.iter().map(|line| line.pv[0]).collect()
        };
        moves.choose(rng).map_or(Ok(()), |&mv| game.replay(&mv.into()))
    }

    pub(super) fn race_game(&mut self, rng: &mut Rng) -> Result<Vec<Sample>> {
        /// A beam looks at about this many nodes for each unit of its width.
        const NODES_PER_WIDTH: u64 = 500;
        let mut game = Game::new(&Config::new(Variant::Cc1))?;
        // Races in `cc2` begin with an army strung out over the far half of the board.
        for _ in 0..if rng.random_bool(0.5) { rng.random_range(0..3) } else { rng.random_range(0..45) } {
            if game.status().turn().is_some() {
                self.play_random(&mut game, rng)?;
            }
        }
        let (state, width) = (state(&game)?, (self.nodes / NODES_PER_WIDTH).max(1) as usize);
        Ok(race_samples(
            &state,
            *state.position().pegs(Seat::P1),
            width,
            &self.engine.options().player_config(),
            rng,
        ))
    }

    pub(super) fn multiplayer_game(&mut self, task: Task, rng: &mut Rng) -> Result<Vec<Sample>> {
        let variants: &[_] = match task {
            Task::Multiplayer6 => &[Variant::Cc5, Variant::Cc6, Variant::Cc6],
            _ => &[Variant::Cc3, Variant::Cc3, Variant::Cc4, Variant::Cc4, Variant::Cc5, Variant::Cc6],
        };
        let mut config = Config::new(variants[rng.random_range(0..variants.len())]);
        config.set_rule("PlayOut", "true")?;
        let player_config = self.engine.options().player_config();
        Ok(multiplayer_samples(&state(&Game::new(&config)?)?, player_config.network(task), rng))
    }

    /// `rule` is a house rule that the network is for. Others vary from game to game.
    pub(super) fn cc2_game(
        &mut self,
        task: Task,
        rule: Option<(&str, &str)>,
        rng: &mut Rng,
    ) -> Result<Vec<Sample>> {
        let mut config = Config::new(Variant::Cc2);
        let varied =
            [("Triangles", "open"), ("GoalLock", "true")].into_iter().filter(|_| rng.random_ratio(1, 20));
        varied.chain(rule).try_for_each(|(name, value)| config.set_rule(name, value))?;
        let (mut game, mut plies) = (Game::new(&config)?, Vec::new());
        let (opening, random_percent) = (rng.random_range(2..=8), *[2, 5, 10, 20].choose(rng).unwrap_or(&0));
        while let Status::Turn(mover) = game.status() {
            let (line, sample) = (self.best_line(&game)?, cc2_sample(&state(&game)?, task));
            let score = match line.score {
                Score::Cp(score) => score,
                Score::Mate(moves) => {
                    let winner = if moves > 0 { mover } else { game.playing().after(mover) };
                    let margin = WINNING + (moves.signum() * sample.base).max(0);
                    return Ok(td_lambda(plies, winner, moves.signum() * margin));
                }
            };
            let was_followed = game.plies() >= opening && !rng.random_ratio(random_percent, 100);
            plies.push(Cc2Ply { sample, mover, score, was_followed });
            if was_followed { game.replay(&line.pv[0].into())? } else { self.play_random(&mut game, rng)? }
        }
        Ok(Vec::new())
    }
}

fn state(game: &Game) -> Result<GameState> {
    GameState::from_fen(game.variant().seats(), game.config().house_rules(), &game.fen())
}

/// TD(lambda) targets: blends each score with the later ones. The trace is cut at each random move.
///
/// `end` is the value of the decided position after the last ply, for its mover. With long jumps few games end in
/// a race, so without it the network would learn from nothing but its own scores, and drift.
fn td_lambda(plies: Vec<Cc2Ply>, winner: Seat, end: i32) -> Vec<Sample> {
    const LAMBDA_PERCENT: i32 = 80;
    let (mut later, mut is_unbroken) = (end, true);
    let label = |Cc2Ply { sample, mover, score, was_followed }| {
        let future = if was_followed { -later } else { score };
        let target = (score * (100 - LAMBDA_PERCENT) + future * LAMBDA_PERCENT) / 100;
        (later, is_unbroken) = (target, is_unbroken && was_followed);
        let result = if !is_unbroken {
            0
        } else if winner == mover {
            1
        } else {
            -1
        };
        Sample { target, result, ..sample }
    };
    plies.into_iter().rev().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_game_reaches_the_targets_back_to_the_last_random_move() {
        let plies = [(Seat::P2, false), (Seat::P1, true), (Seat::P2, true)].map(|(mover, was_followed)| {
            Cc2Ply { sample: Sample::new(Vec::new(), 0), mover, score: 0, was_followed }
        });
        let samples = td_lambda(plies.into(), Seat::P1, 500);
        let labels: Vec<_> = samples.iter().map(|sample| (sample.target, sample.result)).collect();
        assert_eq!(labels, [(-400, -1), (320, 1), (0, 0)]);
    }
}
