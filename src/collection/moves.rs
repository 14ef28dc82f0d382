//! The opening explorer: which moves were played from a position, and how they scored.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::{aligned, counted, headings, row};
use super::{Criteria, Tally};
use crate::game::sort::CompactSort;
use crate::game::{Language, Move, Result, Seat, Status};
use crate::record::{Record, Tags};
use crate::variants::{Game, Variant};

/// What one game did in the position.
pub struct Continuation {
    variant: Variant,
    /// The mover and its move, as the criteria see the board.
    shown: (Seat, Option<Move>),
    /// The mover in the game itself.
    mover: Seat,
    end: Status,
}

/// An order for moves, in which `None` comes last.
fn rank(mv: Option<Move>) -> impl Ord {
    match mv {
        Some(Move::Play(from, to)) => (0, Some((from, to)), String::new()),
        Some(word) => (1, None, word.to_string()),
        None => (2, None, String::new()),
    }
}

impl Continuation {
    /// Only the first time that a game comes to the position counts.
    ///
    /// Where the position is its own image, so are some moves each other's, and one stands for them all.
    pub fn of(criteria: &Criteria, tags: &Tags, game: &Game) -> Option<Self> {
        let fits = criteria.fits(tags, game).into_iter();
        let (_, mover, shown) = fits
            .filter_map(|fit| Some((fit.ply, fit.mover?, fit.shown?)))
            .min_by_key(|&(ply, _, (seat, mv))| (ply, seat, rank(mv)))?;
        let is_wanted = criteria.seats(tags, game.variant()).contains(mover);
        is_wanted.then(|| Self { variant: game.variant(), shown, mover, end: game.status() })
    }
}

/// A move, and how the games with it ended for its player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveChoice {
    /// The seat to move.
    pub seat: Seat,
    /// `None` for the games whose record stops in the position.
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    /// The results for `seat`.
    #[serde(flatten)]
    pub tally: Tally,
}

/// The moves of one variant's games from a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveTable {
    /// The game that was played.
    pub variant: Variant,
    /// The results of all games that came to the position, each for the seat to move.
    #[serde(flatten)]
    pub tally: Tally,
    /// The commonest first.
    pub moves: Vec<MoveChoice>,
}

impl MoveTable {
    /// The table as lines of text.
    pub fn text(&self, language: Language) -> String {
        let (variant, games, score) = (self.variant, self.tally.games(), self.tally.score_text());
        let title = language.pick(
            format!("{variant}: {}, in which the seat to move scored {score}\n", counted(games, "game")),
            format!("{variant}：{games} 局，行棋方得分 {score}\n"),
        );
        let choice = |choice: &MoveChoice| {
            let mv =
                choice.mv.map_or_else(|| language.pick("(none)", "（无）").to_owned(), |mv| mv.to_string());
            row([choice.seat.to_string(), mv], &choice.tally, games)
        };
        let (labels, counted) = language.pick((["seat", "move"], "games"), (["座位", "着法"], "局数"));
        let rows = [headings(labels, counted, language)].into_iter().chain(self.moves.iter().map(choice));
        title + &aligned(&rows.collect::<Vec<_>>(), 2)
    }
}

/// Counts the moves that games make from the position that the criteria ask for, or else from the start.
///
/// ```
/// use qiju::{Criteria, Criterion, MoveExplorer};
///
/// let mut criteria = Criteria::default();
/// criteria.add(Criterion::Position, "d1e5")?;
/// let mut explorer = MoveExplorer::new(criteria);
/// for moves in ["d1e5 n1m5 resign@p1", "d1e5 n1m5 draw", "d1e6 n1m6"] {
///     explorer.add(&format!("cc2 startpos moves {moves}").parse()?)?;
/// }
/// let reply = &explorer.tables()[0].moves[0];
/// assert_eq!((reply.mv.unwrap().to_string(), reply.tally.score()), ("n1m5".to_owned(), Some(0.75)));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Debug)]
pub struct MoveExplorer {
    criteria: Arc<Criteria>,
    tables: BTreeMap<Variant, MoveTable>,
}

impl MoveExplorer {
    /// With no game counted yet.
    pub fn new(mut criteria: Criteria) -> Self {
        criteria.default_to_start();
        Self { criteria: criteria.into(), tables: BTreeMap::new() }
    }

    /// Referees a game, and counts it if it meets the criteria.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        let found = Continuation::of(&self.criteria, record.tags(), &record.confirmed_game()?);
        found.into_iter().for_each(|found| self.count(&found));
        Ok(())
    }

    pub(crate) fn criteria(&self) -> Arc<Criteria> {
        self.criteria.clone()
    }

    pub(crate) fn count(&mut self, &Continuation { variant, shown: (seat, mv), mover, end }: &Continuation) {
        let tally = Tally::default();
        let table = self.tables.entry(variant).or_insert(MoveTable { variant, tally, moves: Vec::new() });
        table.tally.add(end, mover);
        let moves = &mut table.moves;
        let place = moves.binary_search_by_key(&(seat, rank(mv)), |choice| (choice.seat, rank(choice.mv)));
        let place = place.inspect_err(|&place| moves.insert(place, MoveChoice { seat, mv, tally }));
        moves[place.unwrap_or_else(|place| place)].tally.add(end, mover);
    }

    /// A table for each variant that has a game.
    pub fn tables(&self) -> Vec<MoveTable> {
        let mut tables: Vec<_> = self.tables.values().cloned().collect();
        tables.iter_mut().for_each(|table| table.moves.order_by_key(|choice| Reverse(choice.tally.games())));
        tables
    }
}
