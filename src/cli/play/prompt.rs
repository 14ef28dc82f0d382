//! What a person can type on their turn.

use std::path::PathBuf;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{char, usize};
use nom::combinator::{opt, recognize, rest};
use nom::multi::many0;
use nom::sequence::{delimited, terminated};

use crate::cli::language;
use crate::game::notation::{whole, word};
use crate::game::{Error, ErrorCode, Move, Phrase, Point, Result, WrittenMove, phrase, quote};
use crate::record::{entered_moves, narrow};

/// The words that Tab completes, besides moves.
pub fn words(is_entering: bool) -> impl Iterator<Item = &'static str> {
    let words = "moves hint undo redo history skip draw resign save quit abandon help".split(' ');
    words.chain(["correct", "advise"].into_iter().filter(move |_| is_entering))
}

/// How a command is typed, and what it does in English and in Chinese.
type Usage = [&'static str; 3];

#[rustfmt::skip]
const WHEN_PLAYING: &[Usage] = &[
    ["d1e5", "move from d1 to e5; Tab completes. c3 alone turns that piece up", "从 d1 走到 e5；按 Tab 补全。单独输入 c3 表示翻开该子"],
    ["undo", "take back the last move that a person made", "悔掉人走的最后一步"],
    ["skip", "lose your turn, where the rules allow it", "在规则允许时跳过一手"],
    ["draw", "offer a draw", "提议和棋"],
    ["resign", "give up", "认输"],
];
#[rustfmt::skip]
const WHEN_ENTERING: &[Usage] = &[
    ["a6a7 wins", "a move, and for a fight wins, loses or trades; or a6>a7, <, =", "着法；交战要加上 胜、负 或 兑，也可以写成 a6>a7、<、="],
    ["… flag d12", "add it if a flag is shown, and out p2 if a seat goes out", "亮旗时加上它；有一方出局时加上 out p2"],
    ["c3 2M", "turn up c3, which is army 2's commander", "翻开 c3，是 2 号色的司令；也可以写 c3 2司令"],
    ["correct N …", "give move N another outcome or move, and keep the later ones", "更正第 N 手的结果或着法，并保留其后的着法"],
    ["undo", "take back the last move", "悔掉最后一步"],
    ["skip", "the seat to move loses its turn", "轮到的一方跳过一手"],
    ["resign [p2]", "a seat gives up; timeout p2 and draw are typed alike", "一方认输；超时写 timeout p2，议和写 draw"],
    ["advise [off]", "get a hint on each of your turns, or no longer", "每次轮到你时都给出提示；加上 off 则不再提示"],
];
#[rustfmt::skip]
const ALWAYS: &[Usage] = &[
    ["redo", "make again what undo took back", "恢复悔掉的棋"],
    ["moves [d1]", "list the legal moves, or those of one piece", "列出全部合法着法，或某个棋子的着法"],
    ["history", "list the moves so far, with their numbers", "列出已走的着法及其手数"],
    ["hint", "ask the engine, which sees only what you see", "请电脑提示，它只能看到你看到的"],
    ["save [FILE]", "save the game; save! FILE writes over another file", "保存对局；save! FILE 会覆盖别的文件"],
    ["quit", "save and leave, as Ctrl-C and Ctrl-D do", "保存并退出，同 Ctrl-C 和 Ctrl-D"],
    ["abandon", "leave without saving", "不保存，直接退出"],
];

pub fn help(is_entering: bool) -> String {
    let usages = if is_entering { WHEN_ENTERING } else { WHEN_PLAYING }.iter().chain(ALWAYS);
    let lines =
        usages.map(|[form, english, chinese]| format!("{form:12} {}\n", language().pick(english, chinese)));
    lines.collect::<String>()
        + language().pick(
            "The last move went from * to [ ]. Enter shows the board again.",
            "上一手从 * 走到 [ ]。按回车重新显示棋盘。",
        )
}

#[derive(Debug, PartialEq, Eq)]
pub enum Instruction {
    Move(WrittenMove),
    /// Moves of any seat, with their outcomes.
    Enter(Vec<WrittenMove>),
    /// The number of a move, and the right move or outcome as it was typed.
    Correct(usize, String),
    Advise(bool),
    Moves(Option<Point>),
    History,
    Hint,
    Undo,
    Redo,
    Skip,
    Draw,
    Resign,
    Save {
        path: Option<PathBuf>,
        replace: bool,
    },
    Quit,
    Abandon,
    Help,
    Board,
}

/// A line's first word in small letters, and the rest.
pub fn first_word(line: &str) -> (String, &str) {
    word(line).map_or((String::new(), ""), |(rest, first)| (first.to_lowercase(), rest.trim()))
}

/// A file's name as typed or dropped on the terminal: with spaces, in quotes, or under `~`.
pub fn path(text: &str) -> PathBuf {
    let quoted = |mark| delimited(char(mark), take_till(move |c| c == mark), char(mark));
    let name = whole(alt((quoted('"'), quoted('\''), rest)), text).unwrap_or(text);
    let at_home = name.strip_prefix("~/").and_then(|name| Some(std::env::home_dir()?.join(name)));
    at_home.unwrap_or_else(|| name.into())
}

/// The refusal of something that a person typed.
pub fn mistyped(phrase: Phrase) -> Error {
    Error::phrased(ErrorCode::Syntax, phrase)
}

fn not_understood(line: &str) -> Error {
    mistyped(phrase!(
        "{0} is neither a move nor a command: try help",
        "{0} 既不是着法也不是命令：请输入 help",
        quote(line)
    ))
}

fn board_move(line: &str) -> Result<WrittenMove> {
    let words = many0(word).parse(line).map_or_else(|_| Vec::new(), |(_, words)| words);
    // `d1 e5` and `d1 - e5` are `d1e5`, while `d1 1` is not `d11`.
    let points: Vec<_> = words.into_iter().filter(|&word| !matches!(word, "-" | "x")).collect();
    match points.join("-").parse::<WrittenMove>() {
        // Nobody may give up in another seat's name, or say how a fight ends.
        Ok(
            written @ WrittenMove {
                mv: Move::Play(..) | Move::Pass | Move::Skip(_), annotation: None, ..
            },
        ) => Ok(written),
        _ => Err(not_understood(line)),
    }
}

impl Instruction {
    /// A game that `is_entering` has more commands, and takes outcomes and every seat's moves.
    pub fn read(line: &str, is_entering: bool) -> Result<Self> {
        let usual = line.parse();
        let is_command = usual.as_ref().is_ok_and(|it| !matches!(it, Self::Move(_)));
        if !is_entering || is_command {
            return usual;
        }
        let (first, rest) = first_word(line);
        match (first.as_str(), &*rest.to_lowercase()) {
            ("advise", "" | "on") => Ok(Self::Advise(true)),
            ("advise", "off") => Ok(Self::Advise(false)),
            ("correct", _) => Self::correction(rest),
            ("moves", _) => usual,
            _ => match entered_moves(if first == "move" { rest } else { line }) {
                Ok(moves) if moves.len() == 1 && moves[0].annotation.is_none() => {
                    Ok(Self::Move(moves[0].clone()))
                }
                Ok(moves) if !moves.is_empty() => Ok(Self::Enter(moves)),
                Err(refusal) if line.contains(char::is_numeric) => Err(refusal),
                _ => Err(not_understood(line)),
            },
        }
    }

    fn correction(arguments: &str) -> Result<Self> {
        let arguments = narrow(arguments);
        let parts = whole((terminated(usize, opt(char('.'))), recognize((word, rest))), &arguments);
        let (ply, text) = parts.ok_or_else(|| {
            mistyped(phrase!(
                "write a move's number and what it should be, as in correct 3 a6a7 wins or correct 3 wins",
                "请写手数和正确的内容，例如 correct 3 a6a7 胜，或 correct 3 胜"
            ))
        })?;
        Ok(Self::Correct(ply, text.trim().to_owned()))
    }
}

impl FromStr for Instruction {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let (first, rest) = first_word(line);
        Ok(match (first.as_str(), rest) {
            ("" | "board", "") => Self::Board,
            ("moves", "") => Self::Moves(None),
            ("moves", point) => Self::Moves(Some(point.parse()?)),
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("history", "") => Self::History,
            ("skip", "") => Self::Skip,
            ("draw", "") => Self::Draw,
            ("resign", "") => Self::Resign,
            ("save" | "save!", name) => {
                Self::Save { path: (!name.is_empty()).then(|| path(name)), replace: first == "save!" }
            }
            ("quit" | "exit", "") => Self::Quit,
            ("abandon", "") => Self::Abandon,
            ("help" | "?", "") => Self::Help,
            ("move", written) => Self::Move(board_move(written)?),
            _ => Self::Move(board_move(line)?),
        })
    }
}
