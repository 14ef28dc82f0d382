//! A finished review, as plain data. Chances run from 0 to 1, and are rounded to thousandths.

use serde::{Deserialize, Serialize};

use crate::game::serialization::serde_as_text;
use crate::game::{Language, Move, Outcome, Piece, Point, Seat, word_enum};
use crate::render::chart::Mark;
use crate::search::{Line, Score};

/// What a [`Reviewer`](super::Reviewer) found. With serde it has the members of `qiju analyze --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The judged seats' moves in the order of play, without resignations, agreed draws and skipped turns.
    pub analysis: Vec<MoveReview>,
    /// One for each judged seat.
    pub summary: Vec<SeatReview>,
    /// The greatest swings, in the order of play.
    pub turning_points: Vec<TurningPoint>,
    /// False if the review was stopped, so that moves may be missing or judged on a first look.
    pub complete: bool,
}

/// One move, held against the best. All but `hindsight` and an attack's outcome rests on what the mover knew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// The move's number, from 1.
    pub ply: usize,
    /// The mover, for whom the scores and chances count.
    pub seat: Seat,
    /// The move that was made.
    #[serde(rename = "move")]
    pub played: Move,
    /// The score of the move that was made.
    pub score: Score,
    /// The same as `played` if nothing better was found.
    pub best: Move,
    /// The score of the best move.
    pub best_score: Score,
    /// The difference between the scores, in hundredths, and at most 2000.
    pub loss: u32,
    /// How bad the move was, going by `chance_lost`.
    pub mark: Option<Mark>,
    /// The best moves, as many as `multi_pv` asks for.
    pub lines: Vec<Line>,
    /// The piece that moved, where it stood. A flip and a pass have none.
    pub piece: Option<Piece>,
    /// The winning chance after the move. A draw counts as an equal share of a win.
    pub chance: f64,
    /// The winning chance after the best move.
    pub best_chance: f64,
    /// The difference between the chances.
    pub chance_lost: f64,
    /// The move, and the play expected to follow it.
    pub pv: Vec<Move>,
    /// The same for the best move.
    pub best_pv: Vec<Move>,
    /// Why the move has a mark. Every marked move has a reason, and no other.
    pub reason: Option<Explanation>,
    /// The odds of an attack in a game with hidden pieces.
    pub attack: Option<Attack>,
    /// The move on the true board, if that was asked for and pieces are hidden.
    pub hindsight: Option<Hindsight>,
    /// All that there is to say of the move, in each language.
    pub comment: Option<Sentences>,
}

/// A text in each language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sentences {
    /// In English.
    pub en: String,
    /// In Chinese.
    pub zh: String,
}

impl Sentences {
    pub(super) fn of(words: impl Fn(Language) -> String) -> Self {
        Self { en: words(Language::English), zh: words(Language::Chinese) }
    }

    /// The text in one language.
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.zh)
    }
}

word_enum! {
    /// What was wrong with a move. docs/review.md gives the points and pieces of each.
    #[non_exhaustive]
    pub enum Motif {
        /// The best move wins by force, and this one does not.
        MissesWin = "misses-win",
        /// A rival takes the flag.
        OpensFlag = "opens-flag",
        /// A rival wins in another way.
        AllowsWin = "allows-win",
        /// The game ends in a draw.
        AllowsDraw = "allows-draw",
        /// The last engineer falls while the enemy may still have a mine.
        LastEngineer = "last-engineer",
        /// The move attacks a piece that beats it.
        LosingAttack = "losing-attack",
        /// A bomb goes for a small piece.
        WastesBomb = "wastes-bomb",
        /// A rival takes a piece where the move leaves it.
        HangsPiece = "hangs-piece",
        /// A piece falls further along the line.
        LosesPiece = "loses-piece",
        /// The best move wins a piece.
        MissesCapture = "misses-capture",
        /// The move attacks a hidden piece, and the attacker may well fall.
        RiskyAttack = "risky-attack",
        /// A rival's hidden piece attacks, and the defender may well fall.
        ExposesPiece = "exposes-piece",
        /// A rival attacks the best move's piece, and its own falls.
        MissesAmbush = "misses-ambush",
        /// The best move's piece is traded.
        MissesTrade = "misses-trade",
        /// The best move's piece attacks a hidden one, against the odds.
        MissesProbe = "misses-probe",
        /// The best move takes a camp.
        MissesCamp = "misses-camp",
        /// A rival enters a camp that the best move takes or keeps.
        YieldsCamp = "yields-camp",
        /// A rival gets a chain of hops that the best move denies it.
        AllowsChain = "allows-chain",
        /// The best move is a chain that goes much further.
        MissesChain = "misses-chain",
        /// The best move prepares a chain.
        MissesLadder = "misses-ladder",
        /// The last peg is left with no other of its colour near.
        StrandsPeg = "strands-peg",
        /// A peg far ahead moves, while one at the rear waits.
        NeglectsRear = "neglects-rear",
        /// The next moves gain fewer steps than those of the best line.
        LosesGround = "loses-ground",
        /// The lines show nothing of the above. All that is known is the better move.
        Better = "better",
    }
}

/// Why a move was worse than the best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What happens in `line`.
    pub code: Motif,
    /// Where it happens.
    pub points: Vec<Point>,
    /// The pieces concerned, each where it stands when it happens. The mover's side comes first.
    pub pieces: Vec<Piece>,
    /// The hops of a chain, the mover's moves to the end of the game, or the steps that are lagged or lost.
    pub count: Option<usize>,
    /// How likely it is, where that depends on a hidden piece. `None` if it is certain.
    pub chance: Option<f64>,
    /// The search's line as far as it shows this. It begins with the move made, or with the best if that was missed.
    pub line: Vec<Move>,
    /// The reason and the better move, in the review's language.
    pub text: String,
}

/// The chances of each end of a fight, for the attacker. Only the impossible is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// The attacker takes the point.
    pub wins: f64,
    /// Both pieces fall.
    pub trades: f64,
    /// The attacker falls.
    pub loses: f64,
}

word_enum! {
    /// How what came of a move differed from what its player could expect.
    #[non_exhaustive]
    pub enum Luck {
        /// It went better.
        Lucky = "lucky",
        /// It went worse.
        Unlucky = "unlucky",
    }
}

/// An attack, with what its player could expect of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attack {
    /// The odds by counting, from [`Game::beliefs`](crate::Game::beliefs).
    pub odds: Odds,
    /// The odds by how people play, from [`Engine::guess`](crate::Engine::guess).
    pub guess: Odds,
    /// How it ended.
    pub outcome: Outcome,
    /// Set if `guess` gave so good or so bad an end at most one chance in three.
    pub luck: Option<Luck>,
}

/// A move as it looks with every piece shown. The members mean what they do in a [`MoveReview`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hindsight {
    /// The score of the move that was made.
    pub score: Score,
    /// The best move on the true board.
    pub best: Move,
    /// Its score.
    pub best_score: Score,
    /// The winning chance after the move.
    pub chance: f64,
    /// The winning chance after the best move.
    pub best_chance: f64,
    /// The difference between the chances.
    pub chance_lost: f64,
    /// How bad the move was on the true board.
    pub mark: Option<Mark>,
    /// Why it was.
    pub reason: Option<Explanation>,
    /// Lucky for a marked decision that did no harm, and unlucky for a sound one that was a mistake or worse here.
    pub luck: Option<Luck>,
}

/// How one seat played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatReview {
    /// Which seat it is.
    pub seat: Seat,
    /// How many of its moves were judged.
    pub moves: usize,
    /// The mean of their `loss`.
    pub mean_loss: u64,
    /// How many are marked as inaccuracies.
    pub inaccuracies: usize,
    /// How many are marked as mistakes.
    pub mistakes: usize,
    /// How many are marked as blunders.
    pub blunders: usize,
    /// The move that lost most, if any lost something.
    pub worst_ply: Option<usize>,
    /// From 0 to 100, which means that no move lost any chance. `None` without a move.
    pub accuracy: Option<f64>,
    /// How many of its moves have an [`Attack`].
    pub attacks: usize,
    /// What they brought: 1 for each win, and a half for each trade.
    pub attack_points: f64,
    /// What they could be expected to bring.
    pub expected_attack_points: f64,
}

/// A move at which a seat's winning chance swung.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The move's number.
    pub ply: usize,
    /// The seat whose chance it is.
    pub seat: Seat,
    /// Its chance before.
    pub before: f64,
    /// Its chance after.
    pub after: f64,
    /// `None` if the seat's own decision did it. Otherwise the move is a fight or a flip, whose end was hidden.
    pub luck: Option<Luck>,
}

serde_as_text!(Mark, "a mark", Self::from_word);
serde_as_text!(Motif, "the code of a reason", Self::from_word);
serde_as_text!(Luck, "a kind of luck", Self::from_word);
