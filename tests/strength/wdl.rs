//! The chances in `info … wdl`, against the results of seeded self-play.
//!
//! So few games show a calibration that is wrong by a factor of about four, and not a finer error.

use qiju::{Config, Engine, Game, Limits, Options, Seed, Signals, Status, Variant};

const GAMES: u64 = 60;
const NODES: u64 = 300;
/// A node of a rollout costs many times what one of alpha-beta does.
const ROLLOUT_NODES: u64 = 16;
const WIN: usize = 0;
const DRAW: usize = 1;
const LOSS: usize = 2;

/// The chances that a search gave its seat, and the index of what then happened.
struct Forecast {
    wdl: [f64; 3],
    result: usize,
}

fn self_play(variant: Variant, number: u64) -> Vec<Forecast> {
    let mut config = Config::new(variant);
    config.set_seed(Seed::from(number + 1));
    if variant.is_junqi() {
        // The rule under which the chances were fitted.
        config.set_rule("QuietLimit", "50").unwrap();
    }
    let mut game = Game::new(&config).unwrap();
    // Junqi's games differ by their layouts. Those of Chinese Checkers need an opening each.
    for factor in if variant.is_junqi() { &[][..] } else { &[1, 3, 7, 11] } {
        let moves = game.legal_moves();
        game.replay(&moves[(number as usize * 5 / factor) % moves.len()].into()).unwrap();
    }
    let (mut engine, mut options, mut said) = (Engine::default(), Options::default(), Vec::new());
    options.hash = 1;
    engine.set_options(options).unwrap();
    let limits =
        Limits::nodes(if variant.has_secrets() && variant.has_layouts() { ROLLOUT_NODES } else { NODES });
    while let Some(seat) = game.status().turn() {
        let found = engine.search(&game, &limits, &Signals::default(), |_| {}).unwrap();
        said.extend(found.lines[0].wdl.map(|wdl| (seat, wdl)));
        game.replay(&found.best_move().unwrap().into()).unwrap();
    }
    let Status::Over { winners, .. } = game.status() else { unreachable!("no seat is to move") };
    let forecast = |(seat, wdl): (_, [u16; 3])| {
        assert_eq!(wdl.iter().sum::<u16>(), 1000);
        let decided = if winners.contains(seat) { WIN } else { LOSS };
        Forecast {
            wdl: wdl.map(|thousandths| f64::from(thousandths) / 1000.0),
            result: if winners.is_empty() { DRAW } else { decided },
        }
    };
    said.into_iter().map(forecast).collect()
}

fn mean(forecasts: &[Forecast], of: impl Fn(&Forecast) -> f64) -> f64 {
    forecasts.iter().map(of).sum::<f64>() / forecasts.len() as f64
}

/// Temperature scaling, over the decided games: the factor on the log-odds of a win that gives the least
/// log-loss. It is 1 for exact chances, less for overconfident ones, and more for timid ones.
fn best_factor(forecasts: &[Forecast]) -> f64 {
    let log_loss = |factor: f64| {
        mean(forecasts, |&Forecast { wdl, result }| {
            // A draw gives even odds, and so the same loss for every factor.
            let odds_against = (wdl[LOSS - result] + 0.001) / (wdl[result] + 0.001);
            odds_against.powf(factor).ln_1p()
        })
    };
    let factors = (0..=100).map(|twentieths| f64::from(twentieths) / 20.0);
    factors.map(|factor| (log_loss(factor), factor)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

fn assert_calibrated(variant: Variant) {
    let forecasts: Vec<_> = (0..GAMES).flat_map(|number| self_play(variant, number)).collect();
    assert!(forecasts.len() as u64 > 20 * GAMES, "only {} searches gave chances", forecasts.len());

    let expected = mean(&forecasts, |forecast| forecast.wdl[DRAW]);
    let drawn = mean(&forecasts, |forecast| f64::from(forecast.result == DRAW));
    let factor = best_factor(&forecasts);
    println!("{variant}: draws {expected:.3} expected and {drawn:.3} seen; best factor {factor}");
    assert!((expected - drawn).abs() < 0.2, "the chance of a draw is wrong");
    assert!((0.4..=2.0).contains(&factor), "the odds of a win are wrong");
}

#[test]
fn chances_match_results_in_cc2() {
    assert_calibrated(Variant::Cc2);
}

#[test]
fn chances_match_results_in_open_junqi() {
    assert_calibrated(Variant::JunqiOpen);
}

#[test]
fn chances_match_results_in_dark_junqi() {
    assert_calibrated(Variant::JunqiDark);
}

#[test]
fn chances_match_results_in_flip_junqi() {
    assert_calibrated(Variant::JunqiFlip);
}

#[test]
fn chances_match_results_among_three_seats() {
    assert_calibrated(Variant::Cc3);
}

#[test]
fn chances_match_results_in_dark_junqi_for_four() {
    assert_calibrated(Variant::Junqi4Dark);
}
