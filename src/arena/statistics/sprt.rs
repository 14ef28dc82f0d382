//! The generalised sequential probability ratio test (GSPRT), which ends a match once the games suffice.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, space0};
use nom::multi::separated_list1;
use nom::number::complete::double;
use serde::Serialize;

use super::round_scores::RoundScores;
use crate::game::notation::whole;
use crate::game::{Error, Result};

/// A test of whether the lead is `elo0` (H0) or `elo1` (H1), with its type I and type II error rates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtStatus {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    /// `H0` or `H1`, once a bound is passed.
    pub accepted: Option<&'static str>,
}

impl Sprt {
    const USUAL_RISK: f64 = 0.05;
    const MOST_ELO: f64 = 1000.0;

    pub(super) fn status(self, sample: &RoundScores) -> SprtStatus {
        let [null, better] = [self.elo0, self.elo1].map(|elo| log_likelihood(sample, sample.score_of(elo)));
        let llr = if sample.rounds() == 0 { 0.0 } else { better - null };
        let (lower, upper) = ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln());
        let accepted = (llr >= upper).then_some("H1").or((llr <= lower).then_some("H0"));
        SprtStatus { test: self, llr, lower, upper, accepted }
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution of scores that has this mean.
///
/// It weighs each count by `1 / (1 + tilt * (score - mean))`, for the one tilt that gives that mean.
fn log_likelihood(sample: &RoundScores, mean: f64) -> f64 {
    // A score that has not occurred must stay possible, or some means could not be reached.
    const LEAST_COUNT: f64 = 1e-3;
    let cells = sample.scores().map(|(score, count)| (score - mean, count.max(LEAST_COUNT)));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = cells.clone().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
        if excess > 0.0 { low = tilt } else { high = tilt }
    }
    cells.map(|(gap, count)| -count * (f64::midpoint(low, high) * gap).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = whole(separated_list1((space0, char(','), space0), double), text.trim());
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Some(&[elo0, elo1]) => (elo0, elo1, Self::USUAL_RISK, Self::USUAL_RISK),
            Some(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err(Error::syntax("write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,10")),
        };
        if !(-Self::MOST_ELO <= elo0 && elo0 < elo1 && elo1 <= Self::MOST_ELO) {
            return Err(Error::syntax(format!(
                "ELO0 must be below ELO1, and both within ±{}",
                Self::MOST_ELO
            )));
        }
        if ![alpha, beta].iter().all(|&risk| 0.0 < risk && risk < 0.5) {
            return Err(Error::syntax("ALPHA and BETA must lie between 0 and 0.5"));
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::Seed;

    fn status(test: &str, counts: &[u64]) -> SprtStatus {
        test.parse::<Sprt>().unwrap().status(&RoundScores { counts: counts.to_vec(), sides: 2 })
    }

    #[test]
    fn ratios_agree_with_fishtest_and_fastchess() {
        for (test, counts, published) in [
            // From Stockfish's commits of November 2020, when its bounds were in logistic Elo.
            ("-0.25,1.25", &[374, 7468, 34037, 7614, 435][..], "2.93"),
            ("0.25,1.25", &[10, 969, 12827, 1100, 14], "2.96"),
            ("-1.25,0.25", &[177, 3615, 16932, 3619, 201], "2.97"),
            ("-0.75,0.25", &[90, 5525, 69294, 5461, 102], "2.99"),
            ("-0.75,0.25", &[7, 521, 6795, 588, 5], "2.92"),
            // From fastchess's tests.
            ("0.5,2.5", &[223, 9863, 21279, 10037, 246], "-3.07"),
            ("0,2", &[871, 26175, 55983, 26678, 821], "-4.98"),
            ("0.5,2.5", &[21184, 40708, 21404], "-1.57"),
        ] {
            let found = status(test, counts);
            assert_eq!(format!("{:.2}", found.llr), published, "{counts:?}");
            assert_eq!(format!("{:.2} {:.2}", found.lower, found.upper), "-2.94 2.94");
        }
    }

    #[test]
    fn simulated_matches_are_misjudged_about_as_often_as_promised() {
        let (test, mut rng) = ("0,60".parse::<Sprt>().unwrap(), Seed::from(1).rng(0));
        for (elo, wrong) in [(0.0, "H1"), (60.0, "H0")] {
            let mut play = || {
                let mut sample = RoundScores::new(2, 2);
                loop {
                    let wins = (0..2).filter(|_| rng.random_bool(sample.score_of(elo))).count();
                    sample.counts[2 * wins] += 1;
                    if let Some(accepted) = test.status(&sample).accepted {
                        return accepted;
                    }
                }
            };
            let mistakes = (0..500).filter(|_| play() == wrong).count();
            assert!((10..=35).contains(&mistakes), "{mistakes} of 500 at {elo} Elo");
        }
    }

    #[test]
    fn a_few_wins_decide_nothing_and_many_do() {
        assert_eq!(status("0,10", &[0, 0, 0, 0, 5]).accepted, None);
        assert_eq!(status("0,10", &[0, 0, 0, 0, 120]).accepted, Some("H1"));
        assert_eq!(status("0,10", &[0, 0, 120, 0, 0]).accepted, Some("H0"));
    }

    #[test]
    fn senseless_tests_are_refused() {
        for text in ["", "5", "5,0", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.05", "0,5,0.05,0.5"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
