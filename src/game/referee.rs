//! What a game's rules must provide.

use serde::{Deserialize, Serialize};

use super::perft::Brake;
use super::{Geometry, Move, Piece, Point, Result, Seat, Seats, Status, Verdict, WrittenMove};

/// What to do with a move's annotation where the verdict can be worked out without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotationMode {
    /// Refuse one that differs from the truth, as `position` and `load` do.
    Check,
    /// Ignore it, as `move` does: a refusal would tell the mover what is hidden.
    Ignore,
}

/// The chances of each kind for one hidden piece.
///
/// ```
/// use qiju::{Config, Game, Seat, Variant};
///
/// let beliefs = Game::new(&Config::new(Variant::JunqiDark))?.beliefs(Seat::P1)?;
/// let headquarters = beliefs.iter().find(|belief| belief.point.to_string() == "b12").unwrap();
/// assert!((headquarters.chance("F") - 0.5).abs() < 1e-9);
/// assert_eq!(serde_json::to_value(headquarters)?["chances"]["F"], headquarters.chance("F"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Belief {
    /// Where the piece stands.
    pub point: Point,
    /// Each kind with its probability. A kind is a letter, such as `M`, or for a face-down piece `2M`.
    #[serde(with = "super::serialization::chances")]
    pub chances: Vec<(String, f64)>,
}

/// The order of the kinds does not count, since JSON objects have none.
impl PartialEq for Belief {
    fn eq(&self, other: &Self) -> bool {
        (self.point, self.chances.len()) == (other.point, other.chances.len())
            && self.chances.iter().all(|chance| other.chances.contains(chance))
    }
}

impl Belief {
    /// The probability that the piece is of this kind, written as in `chances`.
    pub fn chance(&self, kind: &str) -> f64 {
        self.chances.iter().find(|(listed, _)| listed == kind).map_or(0.0, |&(_, chance)| chance)
    }
}

/// A position under its house rules, with all that the process knows about it. It keeps no list of moves.
///
/// Its caller has made sure that the game is not over before `play`, `legal_moves` and `perft`.
pub trait Referee: Clone + Send + Sync + 'static {
    fn status(&self) -> Status;

    /// The seats that are neither out nor finished.
    fn playing(&self) -> Seats;

    /// In any order, without resignations and draws.
    fn legal_moves(&self) -> Vec<Move>;

    fn moves_in_text_order(&self) -> Vec<Move> {
        super::in_text_order(self.legal_moves())
    }

    /// Makes the one of `legal_moves` at the place that `choose` gives for their number.
    fn play_nth(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Result<Verdict> {
        let moves = self.legal_moves();
        let written = if moves.is_empty() { Move::Pass } else { moves[choose(moves.len())] }.into();
        self.play(&written, AnnotationMode::Ignore).map_err(|error| error.of_move(&written))
    }

    /// Judges and makes a move, or refuses it and changes nothing.
    ///
    /// The verdict's path is the typed chain, if any. An error's text is the cause alone, without the move.
    fn play(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<Verdict>;

    /// For a move that `play` has refused: the places in `verdicts` of a minimal set of moves that rule it out.
    ///
    /// `verdicts` lead here from `start`, which was not given every piece.
    fn contradicted(&self, _start: &Self, _verdicts: &[Verdict], _refused: &WrittenMove) -> Vec<usize> {
        Vec::new()
    }

    /// The path that the verdict on this legal move shows when no chain was typed; empty if it shows none.
    fn path(&self, from: Point, to: Point) -> Vec<Point>;

    /// A hash of what must recur for a draw by repetition, in games that have that rule.
    fn repetition_key(&self) -> Option<u64> {
        None
    }

    /// Ends the game, because the position has occurred for the third time.
    fn end_by_repetition(&mut self) {}

    fn fen(&self) -> String;

    fn pieces(&self) -> Vec<Piece>;

    fn geometry(&self) -> Geometry;

    /// The position with everything erased that `seat` does not know.
    ///
    /// Masking and then following moves by their annotations gives the same as playing them and then masking.
    fn masked(&self, _seat: Seat) -> Self {
        self.clone()
    }

    /// Whether the process was given this seat's own pieces, so that it can play for it.
    fn knows_pieces_of(&self, _seat: Seat) -> bool {
        true
    }

    /// Whether some verdicts need annotations, because pieces were not given.
    fn needs_annotations(&self) -> bool {
        false
    }

    /// The chances for each piece that this position does not know. Call it on a masked one.
    fn beliefs(&self) -> Vec<Belief> {
        Vec::new()
    }

    /// The leaves below each legal move, for a `depth` of at least 1. Counts are void once `brake` is applied.
    fn perft(&self, depth: u32, brake: &Brake) -> Result<Vec<(Move, u64)>>;
}

/// What one seat knows. Search is handed this and nothing else, and it holds no trace of the true position.
pub struct View<R> {
    position: R,
    seat: Seat,
    earlier: Vec<u64>,
    /// The first position as the seat knew it, and the verdicts since.
    past: (R, Vec<Verdict>),
}

impl<R: Referee> View<R> {
    /// `earlier` holds the repetition keys of the positions before this one, oldest first. `verdicts` lead from
    /// `start` to `truth`, and hold only what every seat may know.
    pub fn new(truth: &R, seat: Seat, earlier: Vec<u64>, (start, verdicts): (&R, &[Verdict])) -> Self {
        Self { position: truth.masked(seat), seat, earlier, past: (start.masked(seat), verdicts.to_vec()) }
    }

    /// A position as the seat knew it, and the verdicts that lead from there to this one.
    pub fn past(&self) -> (&R, &[Verdict]) {
        (&self.past.0, &self.past.1)
    }

    pub fn position(&self) -> &R {
        &self.position
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn earlier(&self) -> &[u64] {
        &self.earlier
    }
}
