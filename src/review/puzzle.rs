//! A puzzle, and the record that holds one.

use serde::{Deserialize, Deserializer, Serialize};

use super::analyst::LONGEST_LINE;
use super::seats::seats_to_judge;
use crate::game::serialization::serde_as_text;
use crate::game::{Language, Move, Result, Seat, Seats, WrittenMove, join, quote, refusal, word_enum};
use crate::record::Record;
use crate::record::json::Text;
use crate::variants::Game;

word_enum! {
    /// What a puzzle's solution achieves, and the next best move does not.
    #[non_exhaustive]
    pub enum Theme {
        /// It takes the flag by force.
        TakeFlag = "take-flag",
        /// It wins by force in another way.
        ForcedWin = "forced-win",
        /// It keeps the enemy from the flag.
        DefendFlag = "defend-flag",
        /// It averts a loss of another kind.
        AvoidLoss = "avoid-loss",
        /// It averts a draw.
        AvoidDraw = "avoid-draw",
        /// It wins a piece.
        WinPiece = "win-piece",
        /// It puts a piece where a rival's runs into it.
        SetAmbush = "set-ambush",
        /// It saves a piece.
        SavePiece = "save-piece",
        /// It takes or keeps a camp.
        HoldCamp = "hold-camp",
        /// It is a long chain of hops.
        LongChain = "long-chain",
        /// It denies a rival a chain.
        BlockChain = "block-chain",
        /// It prepares a chain.
        BuildLadder = "build-ladder",
        /// It leaves no peg stranded.
        KeepTogether = "keep-together",
        /// It is best for no reason that the lines show.
        BestMove = "best-move",
    }
}

serde_as_text!(Theme, "a theme", Self::from_word);

impl Theme {
    /// The task, as a hint for the solver.
    pub fn hint(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::TakeFlag => ("Take the flag.", "夺取军旗。"),
            Self::ForcedWin => ("Win by force.", "找出必胜的着法。"),
            Self::DefendFlag => ("Defend the flag.", "守住军旗。"),
            Self::AvoidLoss => ("Avoid the loss.", "避免输棋。"),
            Self::AvoidDraw => ("Avoid the draw.", "避免和棋。"),
            Self::WinPiece => ("Win a piece.", "吃掉对方的棋子。"),
            Self::SetAmbush => ("Set an ambush.", "设下埋伏。"),
            Self::SavePiece => ("Save a piece.", "保住己方的棋子。"),
            Self::HoldCamp => ("Hold a camp.", "占住行营。"),
            Self::LongChain => ("Find the long chain.", "找出长距离连跳。"),
            Self::BlockChain => ("Deny your rival a chain.", "不让对手连跳。"),
            Self::BuildLadder => ("Prepare a chain.", "为连跳搭桥。"),
            Self::KeepTogether => ("Leave no peg behind.", "不要让棋子掉队。"),
            Self::BestMove => ("Find the best move.", "找出最佳着法。"),
        };
        language.pick(english, chinese)
    }
}

/// A position in which one move is clearly best.
///
/// ```
/// use qiju::{Puzzle, Seat, Theme};
///
/// let puzzle = Puzzle::from_record("cc2 solution=n1m5 theme=build-ladder startpos moves d1e5".parse()?)?;
/// assert_eq!((puzzle.seat, puzzle.theme, puzzle.solution.len()), (Seat::P2, Theme::BuildLadder, 1));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The number of the move to be found, from 1.
    pub ply: usize,
    /// The seat to find it.
    pub seat: Seat,
    /// That seat's moves, with the replies between them.
    pub solution: Vec<Move>,
    /// What the solution achieves.
    pub theme: Theme,
    /// From 1 to 5, if the record gives it.
    pub difficulty: Option<u8>,
    /// The game up to the puzzle, with all of the above as tags. With serde it is its one line of text.
    #[serde(serialize_with = "write_record", deserialize_with = "read_record")]
    pub record: Record,
}

fn write_record<S: serde::Serializer>(
    record: &Record,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    Text(record).serialize(serializer)
}

fn read_record<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Record, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

impl Puzzle {
    pub(super) const HARDEST: u8 = 5;

    pub(super) fn new(mut record: Record, solution: &[Move], theme: Theme, difficulty: u8) -> Result<Self> {
        record.set_tag("solution", &join(solution, " "))?;
        record.set_tag("theme", theme.word())?;
        record.set_tag("difficulty", &difficulty.to_string())?;
        Self::from_record(record)
    }

    /// The puzzle at the end of a record. Its tag `solution` must hold legal moves; `theme` and `difficulty` are optional.
    pub fn from_record(record: Record) -> Result<Self> {
        let (game, tags) = (record.game()?, record.tags());
        let (ply, seat) = (game.plies() + 1, game.mover()?);
        seats_to_judge(&game, Seats::only(seat))?;
        let solution = read_solution(tags.get("solution").unwrap_or_default())
            .and_then(|solution| check_solution(game, &solution).map(|()| solution))
            .map_err(|error| error.within("solution"))?;
        let theme = tags.get("theme").and_then(Theme::from_word).unwrap_or(Theme::BestMove);
        let level = tags.get("difficulty").and_then(|level| level.parse().ok());
        let difficulty = level.filter(|level| (1..=Self::HARDEST).contains(level));
        Ok(Self { ply, seat, solution, theme, difficulty, record })
    }
}

fn read_solution(text: &str) -> Result<Vec<Move>> {
    let words =
        text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，')).filter(|word| !word.is_empty());
    let read = |word: &str| match word.parse::<WrittenMove>()?.mv {
        mv @ (Move::Play(..) | Move::Pass) => Ok(mv),
        _ => Err(refusal!(reviews::NOT_ON_BOARD, quote(word))),
    };
    let moves = words.take(LONGEST_LINE + 1).map(read).collect::<Result<Vec<_>>>()?;
    match moves.len() {
        0 => Err(refusal!(reviews::NO_SOLUTION)),
        1..=LONGEST_LINE => Ok(moves),
        _ => Err(refusal!(reviews::SOLUTION_TOO_LONG, LONGEST_LINE)),
    }
}

fn check_solution(mut game: Game, solution: &[Move]) -> Result<()> {
    let (seat, Some((&last, earlier))) = (game.mover()?, solution.split_last()) else { return Ok(()) };
    earlier.iter().try_for_each(|&mv| game.replay(&mv.into()))?;
    if game.mover()? != seat {
        return Err(refusal!(reviews::NOT_THE_SOLVER, seat));
    }
    // The last move may be an attack whose end the record cannot tell.
    if game.legal_moves().contains(&last) { Ok(()) } else { game.replay(&last.into()) }
}
