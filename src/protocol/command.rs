//! What a client can ask for.

use super::review::ReviewRequest;
use crate::game::{Error, Point, Seat, WrittenMove, word_enum};

use crate::search::Limits;
use crate::variants::Preset;

word_enum! {
    /// The first word of a command.
    pub enum Verb {
        Uci = "uci",
        Ugi = "ugi",
        IsReady = "isready",
        SetOption = "setoption",
        Variant = "variant",
        Preset = "preset",
        UciNewGame = "ucinewgame",
        UgiNewGame = "uginewgame",
        Position = "position",
        Setup = "setup",
        Move = "move",
        Undo = "undo",
        Redo = "redo",
        Correct = "correct",
        Moves = "moves",
        Status = "status",
        Fen = "fen",
        Key = "key",
        Record = "record",
        Tag = "tag",
        Load = "load",
        View = "view",
        Belief = "belief",
        Guess = "guess",
        Go = "go",
        Review = "review",
        Puzzles = "puzzles",
        Stop = "stop",
        PonderHit = "ponderhit",
        Quit = "quit",
        Query = "query",
        Diagram = "d",
        Board = "board",
        Pieces = "pieces",
        Rules = "rules",
        Variants = "variants",
        Eval = "eval",
        Bench = "bench",
        Help = "help",
    }
}

word_enum! {
    /// The name of the protocol that a client greets with.
    #[non_exhaustive]
    pub enum Handshake {
        /// The Universal Chess Interface.
        Uci = "uci",
        /// The Universal Game Interface.
        Ugi = "ugi",
    }
}

word_enum! {
    /// What UGI's `query` can ask.
    pub enum Query {
        P1Turn = "p1turn",
        GameOver = "gameover",
        Result = "result",
    }
}

/// Where `setup` gets its layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayoutSource {
    Text(String),
    Random,
    Best,
    File(String),
    /// The content of a layout file.
    Bytes(Vec<u8>),
}

/// Where `load` gets its record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordSource {
    Text(String),
    File(String),
    /// The content of a file with one game.
    Bytes(Vec<u8>),
}

/// One request. What depends on the game, such as a FEN, is still text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Handshake),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    Preset(Preset),
    NewGame,
    /// The arguments of `position`.
    Position(String),
    Setup(Seat, LayoutSource),
    Move(WrittenMove),
    Undo,
    Redo,
    /// The number of a move, from 1, and what takes its place.
    Correct(usize, WrittenMove),
    Moves(Option<Point>),
    Status,
    Fen,
    Key(Option<Seat>),
    Record,
    Tag {
        key: String,
        value: String,
    },
    Load(RecordSource),
    View(Seat),
    Belief(Option<Seat>),
    Guess(Option<Seat>),
    Go(Box<Limits>),
    Perft(u32),
    Review(Box<ReviewRequest>),
    Puzzles(Box<ReviewRequest>),
    /// `stop` or `ponderhit`, which did its work as soon as it was read.
    Signal,
    Quit,
    Query(Query),
    Diagram,
    Board,
    Pieces(Option<Seat>),
    Rules,
    Variants,
    Eval,
    Bench,
    Help,
    /// A line that could not be read. The verb counts, since a refused `position`, `load` or `go` has effects.
    Refused(Option<Verb>, Error),
}
