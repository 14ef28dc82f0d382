//! A scoreboard's figures, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::elo::Elo;
use super::ratings::{self, Meeting, Rating};
use super::scoreboard::{Lineup, LineupResults, record_of, share_of};
use super::sprt::SprtStatus;
use super::{Scoreboard, Sprt};
use crate::game::{join, printable};

/// One engine against one other, or against copies of it, from the first's side.
#[derive(Clone, Debug, Serialize)]
struct HeadToHead {
    variant: &'static str,
    engine: String,
    opponent: String,
    sides: usize,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    /// The share of games won outright.
    first_places: f64,
    /// The same, with a draw shared between the sides that are still in.
    score: f64,
    games_per_round: usize,
    rounds: u64,
    /// For each number of points, how many rounds ended with it.
    round_scores: Vec<u64>,
    elo: Option<Elo>,
    sprt: Option<SprtStatus>,
}

#[derive(Clone, Debug, Serialize)]
struct Crosstable {
    variant: &'static str,
    engines: Vec<Rating>,
}

#[derive(Clone, Debug, Serialize)]
struct Faults {
    engine: String,
    cause: &'static str,
    games: u64,
}

/// Scores, Elo and tests for each pair of engines, ratings where more than two met, and faults.
#[derive(Clone, Debug, Serialize)]
pub struct MatchReport {
    duels: Vec<HeadToHead>,
    ratings: Vec<Crosstable>,
    faults: Vec<Faults>,
}

impl Scoreboard {
    pub fn report(&self) -> MatchReport {
        let mut meetings = BTreeMap::<_, Vec<_>>::new();
        for (Lineup { variant, sides, .. }, LineupResults { firsts, .. }) in &self.lineups {
            meetings.entry(*variant).or_default().push(Meeting { sides, firsts });
        }
        let tables = meetings
            .iter()
            .map(|(variant, all)| Crosstable { variant: variant.word(), engines: ratings::fit(all) });
        let faults = self.faults.iter().map(|((engine, cause), &games)| Faults {
            engine: engine.clone(),
            cause: cause.word(),
            games,
        });
        MatchReport {
            duels: self.duels().collect(),
            ratings: tables.filter(|table| table.engines.len() > 2).collect(),
            faults: faults.collect(),
        }
    }

    /// Whether the sequential test has its answer.
    pub fn is_decided(&self) -> bool {
        self.duels().any(|duel| duel.sprt.is_some_and(|status| status.accepted.is_some()))
    }

    /// One line for each duel, to show while a match goes on.
    pub fn standings(&self) -> impl Iterator<Item = String> {
        self.duels().map(|duel| {
            let elo = duel.elo.map_or_else(String::new, |elo| format!(", Elo {elo}"));
            let llr = duel.sprt.map_or_else(String::new, |status| format!(", LLR {:.2}", status.llr));
            format!("{}: +{} ={} -{}{elo}{llr}", duel.title(), duel.wins, duel.draws, duel.losses)
        })
    }

    fn duels(&self) -> impl Iterator<Item = HeadToHead> {
        self.lineups.iter().filter_map(|(lineup, results)| {
            HeadToHead::new(lineup, results, self.sprt.unwrap_or(results.sprt))
        })
    }
}

impl HeadToHead {
    fn new(lineup: &Lineup, results: &LineupResults, sprt: Option<Sprt>) -> Option<Self> {
        let [engine, opponent, copies @ ..] = &lineup.sides[..] else { return None };
        let [wins, draws, losses] = record_of(&results.firsts, |side| side == 0);
        let points =
            results.firsts.iter().map(|(first, &count)| share_of(first, |side| side == 0) * count as f64);
        let (games, sides, sample) = (wins + draws + losses, lineup.sides.len(), &results.sample);
        copies.iter().all(|copy| copy == opponent).then(|| Self {
            variant: lineup.variant.word(),
            engine: engine.clone(),
            opponent: opponent.clone(),
            sides,
            games,
            wins,
            draws,
            losses,
            first_places: wins as f64 / games as f64,
            score: points.sum::<f64>() / games as f64,
            games_per_round: lineup.legs,
            rounds: sample.rounds(),
            round_scores: sample.counts.clone(),
            elo: Elo::of(sample),
            sprt: sprt.map(|test| test.status(sample)),
        })
    }

    fn title(&self) -> String {
        let copies = if self.sides > 2 { format!("{} × ", self.sides - 1) } else { String::new() };
        printable(&format!("{} vs {copies}{}", self.engine, self.opponent))
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.1}", self.value)?;
        if self.margin().is_finite() { write!(f, " ± {:.1}", self.margin()) } else { Ok(()) }
    }
}

impl fmt::Display for HeadToHead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, games, wins, draws, losses, .. } = self;
        writeln!(f, "{} in {variant}", self.title())?;
        writeln!(f, "  games  {games}: {wins} won, {draws} drawn, {losses} lost")?;
        writeln!(f, "  score  {:.1}%", 100.0 * self.score)?;
        if self.sides > 2 {
            let par = 100.0 / self.sides as f64;
            writeln!(f, "  first  {:.1}%, where an equal would have {par:.1}%", 100.0 * self.first_places)?;
        } else if self.games_per_round == 2 {
            writeln!(f, "  pairs  {} with 0, ½, 1, 1½, 2 points", join(&self.round_scores, ", "))?;
        }
        if let Some(elo) = self.elo {
            writeln!(f, "  Elo    {elo} (95%: {:+.1} to {:+.1})", elo.low, elo.high)?;
        }
        if let Some(SprtStatus { test: Sprt { elo0, elo1, .. }, llr, lower, upper, accepted }) = self.sprt {
            let answer = accepted.map_or_else(|| "undecided".to_owned(), |name| format!("{name} accepted"));
            writeln!(
                f,
                "  SPRT   LLR {llr:.2} ({lower:.2}, {upper:.2}) for H0 {elo0} and H1 {elo1} Elo: {answer}"
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Crosstable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("ratings in {}", self.variant);
        let names: Vec<_> = self.engines.iter().map(|line| format!("  {}", printable(&line.name))).collect();
        let width = names.iter().map(|name| name.width()).fold(title.width(), usize::max);
        writeln!(f, "{title:width$}     Elo      ±   games     won   drawn    lost")?;
        for (name, Rating { elo, margin, games, wins, draws, losses, .. }) in names.iter().zip(&self.engines)
        {
            let padding = " ".repeat(width - name.width());
            writeln!(f, "{name}{padding} {elo:+7.0} {margin:6.0} {games:7} {wins:7} {draws:7} {losses:7}")?;
        }
        Ok(())
    }
}

impl MatchReport {
    pub fn is_empty(&self) -> bool {
        self.duels.is_empty() && self.ratings.is_empty()
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.duels.iter().try_for_each(|duel| duel.fmt(f))?;
        self.ratings.iter().try_for_each(|table| table.fmt(f))?;
        if !self.faults.is_empty() {
            writeln!(f, "faults")?;
        }
        self.faults.iter().try_for_each(|Faults { engine, cause, games }| {
            writeln!(f, "  {}: {games} × {cause}", printable(engine))
        })
    }
}
