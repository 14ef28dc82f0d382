//! What the engine can answer.

use super::command::Handshake;
use super::options::OptionInfo;
use crate::collection::PositionKey;
use crate::game::{Belief, Error, Geometry, Language, Move, Piece, Seat, Status, Verdict};
use crate::junqi::Layout;
use crate::record::Record;
use crate::review::{Puzzle, Review};
use crate::search::Info;
use crate::variants::{Bench, Correction, Variant};

/// One answer, which prints as one or more lines of the protocol.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply {
    /// The engine's name and author, which begin a handshake.
    Id,
    /// An option that the handshake lists.
    Option(OptionInfo),
    /// `uciok` or `ugiok`.
    HandshakeDone(Handshake),
    /// The answer to `isready`.
    ReadyOk,
    /// The layout that `setup` gave a seat.
    Setup(Seat, Layout),
    /// The answer to `move` and `redo`.
    Verdict(Verdict),
    /// The answer to `correct`.
    Correction(Correction),
    /// The answer to `moves`, in text order.
    Moves(Vec<Move>),
    /// The answer to `status` and `undo`.
    Status(Status),
    /// The answer to `fen`.
    Fen(String),
    /// The answer to `key`.
    Key(PositionKey),
    /// The answer to `record`.
    Record(Box<Record>),
    /// The answer to `view`: a record with only what one seat knows.
    View(Box<Record>),
    /// The answer to `belief`, for the pieces that are hidden from this seat.
    Beliefs(Seat, Vec<Belief>),
    /// The answer to `guess`, for the same pieces.
    Guesses(Seat, Vec<Belief>),
    /// The state of a search. It prints as one `info` line for each line of play.
    Info(Info),
    /// A remark for people: UCI's `info string`.
    Remark(&'static str),
    /// Why a command may not have done what was meant. It comes only if the option `Warnings` is on.
    Warning(String),
    /// The end of a search.
    #[non_exhaustive]
    BestMove {
        /// `None` if the game is over, or the search was refused.
        best: Option<Move>,
        /// The reply that the engine expects, if the option `Ponder` is on.
        ponder: Option<Move>,
    },
    /// The answer to `go perft`.
    #[non_exhaustive]
    Perft {
        /// The positions below each legal move.
        counts: Vec<(Move, u64)>,
        /// All positions at that depth.
        total: u64,
    },
    /// How far `review` or `puzzles` has come.
    #[non_exhaustive]
    Progress {
        /// The steps that are done.
        done: usize,
        /// The steps that are known of, which may grow.
        total: usize,
    },
    /// The answer to `review`, with the language that its comments are printed in.
    Review(Box<Review>, Language),
    /// The HTML page that `review page` gives before its answer.
    Page(String),
    /// The answer to `puzzles`.
    #[non_exhaustive]
    Puzzles {
        /// In the order of play.
        puzzles: Vec<Puzzle>,
        /// False if it was stopped.
        complete: bool,
    },
    /// The answer to UGI's `query`.
    Response(String),
    /// The answer to `d`: lines of text for people.
    Diagram(String),
    /// The answer to `board`.
    Board(Variant, Geometry),
    /// The answer to `pieces`.
    Pieces(Vec<Piece>),
    /// The variant's house rules, with the values in force.
    Rules(Vec<OptionInfo>),
    /// The answer to `variants`, which lists [`Variant::ALL`].
    Variants,
    /// The static evaluation for the seat to move, in hundredths.
    Eval(i32),
    /// The answer to `bench`.
    Bench(Bench),
    /// The list of commands.
    Help,
    /// The list of commands, if the option `Language` is not English.
    HelpIn(Language),
    /// A refusal, in the language of that option.
    Error(Error),
}

impl Reply {
    /// The engine's name.
    pub(crate) const NAME: &str = env!("CARGO_PKG_NAME");
    pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
    pub(crate) const AUTHOR: &str = "the qiju developers";
    /// How a `go` that has no move to give ends.
    pub(crate) const NO_MOVE: Self = Self::BestMove { best: None, ponder: None };
}

/// A piece's chances to four decimals, where only the impossible is 0 and only the certain is 1.
pub fn rounded_chances(belief: &Belief) -> impl Iterator<Item = (&str, f64)> {
    const STEPS: f64 = 10_000.0;
    let is_certain = belief.chances.iter().filter(|(_, chance)| *chance > 0.0).count() == 1;
    belief.chances.iter().map(move |(kind, chance)| {
        let rounded = match *chance {
            ..=0.0 => 0.0,
            _ if is_certain => 1.0,
            chance => (chance * STEPS).round().clamp(1.0, STEPS - 1.0) / STEPS,
        };
        (kind.as_str(), rounded)
    })
}

/// A drawing coordinate to three decimals, without the noise of its binary form.
pub fn rounded_coordinate(coordinate: f32) -> f64 {
    (f64::from(coordinate) * 1000.0).round() / 1000.0
}

/// A colour as `#rrggbb`, for clients that do not know the names of CSS.
pub fn hex_color(color: &str) -> String {
    let [red, green, blue] = crate::game::colors::rgb(color).unwrap_or_default();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(chances: &[f64]) -> Vec<f64> {
        let chances = chances.iter().map(|&chance| ("M".to_owned(), chance)).collect();
        let belief = Belief { point: "a1".parse().unwrap(), chances };
        rounded_chances(&belief).map(|(_, chance)| chance).collect()
    }

    #[test]
    fn rounding_makes_nothing_certain_or_impossible() {
        assert_eq!(rounded(&[1e-9, 1.0 - 1e-9, 0.0]), [0.0001, 0.9999, 0.0]);
        assert_eq!(rounded(&[0.0, 1.0 - 1e-15]), [0.0, 1.0]);
        assert_eq!(rounded(&[1.0 / 3.0, 2.0 / 3.0]), [0.3333, 0.6667]);
    }
}
