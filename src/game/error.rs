//! Refusals, with the protocol's codes.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::wordings::Wording;
use super::{Cause, Detail, Language, Move, Phrase, Point, Seat, WrittenMove, phrase, word_enum};

word_enum! {
    /// The kind of a refusal: the second word of the protocol's `error` line.
    #[non_exhaustive]
    pub enum ErrorCode {
        /// No such command.
        UnknownCommand = "unknown-command",
        /// The text does not follow the grammar.
        Syntax = "syntax",
        /// The rules forbid the move.
        IllegalMove = "illegal-move",
        /// The FEN cannot be a position.
        BadPosition = "bad-position",
        /// The Junqi layout breaks a rule.
        BadSetup = "bad-setup",
        /// No such option, or no such value for it.
        BadOption = "bad-option",
        /// The last `position` or `load` was refused.
        NoPosition = "no-position",
        /// The game has ended.
        GameOver = "game-over",
        /// The answer depends on pieces that were not given.
        Hidden = "hidden",
        /// The input is past a stated limit.
        TooLong = "too-long",
        /// A file could not be read or written, or the host has no clock or no entropy.
        Io = "io",
    }
}

/// A refusal: a code and a cause for programs, and a text for people in each [`Language`].
///
/// With serde it is written as the members of the protocol's JSON `error`.
///
/// ```
/// use qiju::{Cause, Config, Game, Language, Variant};
///
/// let refusal = Game::new(&Config::new(Variant::Cc2))?.play(&"d1d2".parse()?).unwrap_err();
/// assert_eq!((refusal.cause(), refusal.points()), (Some(Cause::Occupied), &["d2".parse()?][..]));
/// assert_eq!(refusal.text(), "d1d2: d2 is occupied");
/// assert_eq!(refusal.in_language(Language::Chinese).text(), "d1d2：d2 上已有棋子");
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub struct Error(Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    code: ErrorCode,
    cause: Option<Cause>,
    phrase: Phrase,
    language: Language,
    mv: Option<Move>,
    ply: Option<usize>,
    contradicted: Vec<EarlierMove>,
    explanation: Option<Phrase>,
}

/// A move of the game that a refused one contradicts. See [`Error::contradicts`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EarlierMove {
    /// Its number, counted from 1.
    pub ply: usize,
    /// The move with its ending.
    #[serde(rename = "move")]
    pub written: WrittenMove,
}

/// A value or a refusal.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A refusal with no [`Cause`] and in English alone. What a GUI may show is made with `refusal!` instead.
    #[cold]
    pub(crate) fn new(code: ErrorCode, text: impl AsRef<str>) -> Self {
        Self::phrased(code, Phrase::plain(&text.as_ref()))
    }

    /// A refusal with no [`Cause`], for the command line.
    #[cold]
    pub(crate) fn phrased(code: ErrorCode, phrase: Phrase) -> Self {
        let (cause, language, mv, ply, contradicted, explanation) = Default::default();
        let phrase = phrase.printable();
        Self(Box::new(Refusal { code, cause, phrase, language, mv, ply, contradicted, explanation }))
    }

    #[cold]
    pub(crate) fn worded(wording: &Wording, details: &[&dyn Detail]) -> Self {
        let mut error = Self::phrased(wording.code, Phrase::fill(wording.templates, details));
        error.0.cause = Some(wording.cause);
        error
    }

    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// What exactly is wrong. Every refusal of a move, layout, position, record or option has a cause.
    pub fn cause(&self) -> Option<Cause> {
        self.0.cause
    }

    /// The cause in a player's words. It is in English, unless [`Error::in_language`] chose otherwise.
    pub fn text(&self) -> &str {
        self.0.phrase.text(self.0.language)
    }

    /// The same refusal, whose text and explanation are in this language.
    pub fn in_language(mut self, language: Language) -> Self {
        self.0.language = language;
        self
    }

    /// The points that the cause is about. For a layout with no seat they are p1's on the board for two.
    pub fn points(&self) -> &[Point] {
        &self.0.phrase.points
    }

    /// The kinds of Junqi piece that the cause is about, by their letters.
    pub fn pieces(&self) -> &[char] {
        &self.0.phrase.pieces
    }

    /// The seats that the cause is about.
    pub fn seats(&self) -> &[Seat] {
        &self.0.phrase.seats
    }

    /// The move that was refused, if it was one that could be read.
    pub fn refused_move(&self) -> Option<Move> {
        self.0.mv
    }

    /// The number of the refused move in its record or list of moves, counted from 1.
    pub fn ply(&self) -> Option<usize> {
        self.0.ply
    }

    /// In a game that was not given every piece, the earlier moves that rule the refused one out, oldest first.
    ///
    /// The set is minimal: these moves and the refused one cannot all be true, but without any one of them the
    /// others can. It is empty if the first position alone rules the move out.
    pub fn contradicts(&self) -> &[EarlierMove] {
        &self.0.contradicted
    }

    /// What [`Error::contradicts`] lists, as a sentence.
    pub fn explanation(&self) -> Option<&str> {
        self.0.explanation.as_ref().map(|phrase| phrase.text(self.0.language))
    }

    /// The text and any explanation, on one line.
    pub(crate) fn in_full(&self) -> String {
        let stop = self.0.language.pick(". ", "。");
        self.explanation().map_or_else(|| self.text().to_owned(), |why| [self.text(), stop, why].concat())
    }

    /// The same refusal, with `context: ` before its text in every language.
    #[cold]
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        self.under(&Phrase::plain(&context))
    }

    /// As [`Error::within`], for a context that has words in it.
    #[cold]
    pub(crate) fn under(mut self, context: &dyn Detail) -> Self {
        self.0.phrase = phrase!("{1}: {0}", "{1}：{0}", self.0.phrase, context.phrase().printable());
        self
    }

    #[cold]
    pub(crate) fn of_move(mut self, written: &WrittenMove) -> Self {
        self.0.mv = Some(written.mv);
        self.within(written)
    }

    #[cold]
    pub(crate) fn at_ply(mut self, ply: usize) -> Self {
        self.0.ply = Some(ply);
        self.under(&phrase!("move {0}", "第 {0} 手", ply))
    }

    #[cold]
    pub(crate) fn on_line(self, line: u64) -> Self {
        self.under(&phrase!("line {0}", "第 {0} 行", line))
    }

    /// The refusal of an option's value.
    #[cold]
    pub(crate) fn of_value(self, name: &str, value: &dyn Detail) -> Self {
        self.under(&phrase!("{0} cannot be {1}", "{0} 不能是 {1}", name, value))
    }

    pub(crate) fn with_code(mut self, code: ErrorCode) -> Self {
        self.0.code = code;
        self
    }

    /// Adds points, pieces or seats that the text does not name.
    #[cold]
    pub(crate) fn about(mut self, details: &[&dyn Detail]) -> Self {
        let named = std::mem::take(&mut self.0.phrase);
        self.0.phrase = details.iter().fold(named, |named, detail| named.naming(&detail.phrase()));
        self
    }

    pub(crate) fn with_points(mut self, points: Vec<Point>) -> Self {
        self.0.phrase.points = points;
        self
    }

    pub(crate) fn contradicting(mut self, moves: Vec<EarlierMove>, explanation: Phrase) -> Self {
        (self.0.contradicted, self.0.explanation) = (moves, Some(explanation));
        self
    }

    /// What a JSON object says of the refusal besides its code, text and ply.
    pub(crate) fn facts(&self) -> Facts<'_> {
        Facts {
            cause: self.cause(),
            points: self.points(),
            pieces: self.pieces(),
            seats: self.seats(),
            mv: self.refused_move(),
            contradicts: self.contradicts(),
            explanation: self.explanation(),
        }
    }

    pub(crate) fn syntax(text: impl AsRef<str>) -> Self {
        Self::new(ErrorCode::Syntax, text)
    }

    pub(crate) fn illegal_move(text: impl AsRef<str>) -> Self {
        Self::new(ErrorCode::IllegalMove, text)
    }

    pub(crate) fn bad_position(text: impl AsRef<str>) -> Self {
        Self::new(ErrorCode::BadPosition, text)
    }

    pub(crate) fn bad_option(text: impl AsRef<str>) -> Self {
        Self::new(ErrorCode::BadOption, text)
    }
}

impl Detail for Error {
    fn phrase(&self) -> Phrase {
        self.0.phrase.clone()
    }
}

#[derive(Serialize)]
pub struct Facts<'a> {
    cause: Option<Cause>,
    points: &'a [Point],
    pieces: &'a [char],
    seats: &'a [Seat],
    #[serde(rename = "move")]
    mv: Option<Move>,
    contradicts: &'a [EarlierMove],
    explanation: Option<&'a str>,
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Members<'a> {
            code: ErrorCode,
            text: &'a str,
            #[serde(flatten)]
            facts: Facts<'a>,
            ply: Option<usize>,
        }
        Members { code: self.code(), text: self.text(), facts: self.facts(), ply: self.ply() }
            .serialize(serializer)
    }
}

/// A user's text in quotes, cut short so that a huge input does not make a huge message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// The text with its control characters escaped, so that it is one harmless line on a terminal.
pub fn printable(text: &str) -> String {
    let mut clean = String::new();
    for c in text.chars() {
        let breaks_or_reverses_line = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || breaks_or_reverses_line {
            clean.extend(c.escape_default());
        } else {
            clean.push(c);
        }
    }
    clean
}
