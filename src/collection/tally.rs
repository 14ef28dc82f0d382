//! How a choice has scored.

use serde::{Deserialize, Serialize, Serializer};

use crate::game::{Seat, Status};

/// The results of the games in which a choice was made, for the seat that made it.
///
/// With serde it also has the members `games`, `score` and `margin`.
///
/// ```
/// use qiju::{Record, Seat, Tally};
///
/// let mut tally = Tally::default();
/// for moves in ["resign@p2", "draw", "d1e5"] {
///     tally.add(format!("cc2 startpos moves {moves}").parse::<Record>()?.game()?.status(), Seat::P1);
/// }
/// assert_eq!((tally.games(), tally.score()), (3, Some(0.75)));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The games that the seat or its team won.
    pub wins: u64,
    /// The games that ended with no winner.
    pub draws: u64,
    /// The games that others won.
    pub losses: u64,
    /// The games that have no result. The score leaves them out.
    pub unfinished: u64,
}

impl Tally {
    /// Counts a game that got as far as `status`.
    pub fn add(&mut self, status: Status, seat: Seat) {
        *match status {
            Status::Turn(_) => &mut self.unfinished,
            Status::Over { winners, .. } if winners.is_empty() => &mut self.draws,
            Status::Over { winners, .. } if winners.contains(seat) => &mut self.wins,
            Status::Over { .. } => &mut self.losses,
        } += 1;
    }

    /// All games, the unfinished ones included.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The share of the points, from 0 to 1, with a draw as half a win. `None` if no game is finished.
    pub fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    /// How far the true score may be from [`score`](Self::score), with 95% confidence.
    ///
    /// It reaches the far end of the Agresti–Coull interval, whose two added wins and losses keep a few games
    /// with one result from looking certain.
    pub fn margin(&self) -> Option<f64> {
        let (wins, draws) = (self.wins as f64 + 2.0, self.draws as f64);
        let games = wins + draws + self.losses as f64 + 2.0;
        let mean = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - mean * mean;
        Some((self.score()? - mean).abs() + 1.96 * libm::sqrt(variance / games))
    }

    /// `54.2% ± 3.1`, or `-` if no game is finished.
    pub(crate) fn score_text(&self) -> String {
        let text = |(score, margin): (f64, f64)| format!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * margin);
        self.score().zip(self.margin()).map_or_else(|| "-".to_owned(), text)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            games: u64,
            wins: u64,
            draws: u64,
            losses: u64,
            unfinished: u64,
            score: Option<f64>,
            margin: Option<f64>,
        }
        let rounded = |share: f64| libm::round(share * 10_000.0) / 10_000.0;
        let (Self { wins, draws, losses, unfinished }, games) = (*self, self.games());
        let (score, margin) = (self.score().map(rounded), self.margin().map(rounded));
        Fields { games, wins, draws, losses, unfinished, score, margin }.serialize(serializer)
    }
}
