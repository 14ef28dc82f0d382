//! Samples from games of open Junqi.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Datagen;
use crate::game::{AnnotationMode, Referee, Result, Rng, Seat, Status, View};
use crate::junqi::{GameState, Layout, Mode, TwoSeats};
use crate::players::junqi::best_layout;
use crate::players::junqi::samples::sample;
use crate::players::net::Sample;
use crate::variants::{Config, Game, Variant};

/// Scores are blended as expected results from -1 to 1, on a softsign curve that reaches 0.5 at this score.
const HALFWAY: f64 = 900.0;
/// Expected results are clipped to this, so that they turn back into finite scores.
const MAX_POINTS: f64 = 0.75;
/// The share of a target that comes from the seat's next turn.
const LAMBDA: f64 = 0.92;
/// Shorter than the rules' limit, since little is learnt from a game that has stalled.
pub const QUIET_LIMIT: &str = "50";

/// One seat's turn.
struct JunqiPly {
    mover: Seat,
    score: i32,
    sample: Option<Sample>,
}

impl Datagen {
    pub(super) fn junqi_open_game(&mut self, rng: &mut Rng) -> Result<Vec<Sample>> {
        let mut config = Config::new(Variant::JunqiOpen);
        config.set_rule("QuietLimit", QUIET_LIMIT)?;
        for seat in [Seat::P1, Seat::P2] {
            config.set_up(
                seat,
                if rng.random() { Layout::random(rng) } else { best_layout(Mode::Open, rng) },
            )?;
        }
        let (mut game, mut plies) = (Game::new(&config)?, Vec::new());
        let mut state =
            GameState::<TwoSeats>::start(Mode::Open, config.house_rules(), config.seed(), config.setups())?;
        while let Status::Turn(mover) = game.status() {
            let (line, sample) =
                (self.best_line(&game)?, sample(&View::new(&state, mover, Vec::new(), (&state, &[]))));
            let random_move =
                rng.random_ratio(1, 200).then(|| game.legal_moves().choose(rng).copied()).flatten();
            let mv = random_move.unwrap_or(line.pv[0]).into();
            game.replay(&mv)?;
            state.play(&mv, AnnotationMode::Ignore)?;
            plies.push(JunqiPly { mover, score: line.score.rank(), sample });
        }
        Ok(td_lambda(plies, game.status()))
    }
}

/// 1 for a win and -1 for a loss.
pub fn result(end: Status, seat: Seat) -> i32 {
    match end {
        Status::Over { winners, .. } if winners.contains(seat) => 1,
        Status::Over { winners, .. } if !winners.is_empty() => -1,
        _ => 0,
    }
}

/// TD(lambda) targets: blends each score with the same seat's later ones, and finally with the result.
fn td_lambda(plies: Vec<JunqiPly>, end: Status) -> Vec<Sample> {
    let results = [Seat::P1, Seat::P2].map(|seat| result(end, seat));
    let (mut points, mut samples) = (results.map(f64::from), Vec::new());
    for JunqiPly { mover, score, sample } in plies.into_iter().rev() {
        let (later, result) = (points[mover.index()], results[mover.index()]);
        let now = f64::from(score) / (HALFWAY + f64::from(score).abs());
        let blend = (1.0 - LAMBDA) * now + LAMBDA * later.clamp(-MAX_POINTS, MAX_POINTS);
        points[mover.index()] = blend;
        let blend = blend.clamp(-MAX_POINTS, MAX_POINTS);
        let target = (HALFWAY * blend / (1.0 - blend.abs())) as i32;
        samples.extend(sample.map(|sample| Sample { target, result, ..sample }));
    }
    samples
}
