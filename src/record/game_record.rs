//! One game with its rules, tags and comments.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::combinator::iterator;

use super::comments::{Comment, Commentary};
use super::grammar::{Key, Pair, RULES_WORD, is_bare_rule, narrow};
use super::{Assumed, Tags, games_in};
use crate::game::notation::word;
use crate::game::{Error, Result, Seat, Verdict, refusal};
use crate::variants::{Config, Game, PositionArguments};

/// A recorded game: its variant, house rules, tags, first position, moves and comments.
///
/// It is read from a record, from moves as people type them, from JSON or from a replay of QQ Games. Its moves
/// are judged by [`Record::game`]. It prints as one clean line, and with `{:#}` between its comment lines. With
/// serde it is the object that `qiju convert --to json` writes.
///
/// ```
/// use qiju::Record;
///
/// let typed = "[Variant \"cc2\"]\n[Event \"club night\"]\n\n1. d1e5! n1m5 {too slow}\n2. c2e6 *";
/// let record: Record = typed.parse()?;
/// assert_eq!(record.tags().get("event"), Some("club night"));
/// assert_eq!((record.comments()[1].ply, &*record.comments()[1].text), (2, "too slow"));
/// assert_eq!(record.to_string(), r#"cc2 Event="club night" startpos moves d1e5! n1m5 {too slow} c2e6"#);
///
/// // Play on, and keep the tags and comments.
/// let mut game = record.game()?;
/// game.play(&"o3m7".parse()?)?;
/// assert!(record.with_game(&game).to_string().ends_with("{too slow} c2e6 o3m7"));
///
/// let json = serde_json::to_string(&record).unwrap();
/// assert_eq!(serde_json::from_str::<Record>(&json).unwrap(), record);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) config: Config,
    pub(super) tags: Tags,
    /// Every ` key=value` before the word `rules`, in the order given.
    pairs: String,
    /// Those after it.
    rule_pairs: String,
    /// The arguments of `position`, without comments.
    pub(super) position: String,
    pub(super) commentary: Commentary,
    /// The game after its moves, if reading the record took playing them.
    pub(super) played: Option<Game>,
}

impl Record {
    fn new(config: Config, tags: Tags, position: String) -> Self {
        let (pairs, rule_pairs, commentary) = Default::default();
        let mut record = Self { config, tags, pairs, rule_pairs, position, commentary, played: None };
        record.write_pairs();
        record
    }

    /// Puts the pairs in qiju's own order: tags, layouts and house rules.
    fn write_pairs(&mut self) {
        (self.pairs, self.rule_pairs) = (self.tags.to_string(), String::new());
        for (number, layout) in (1..).zip(self.config.setups()) {
            let _ = layout.map_or(Ok(()), |layout| write!(self.pairs, " setup{number}={layout}"));
        }
        for (name, value) in self.config.rules() {
            let pairs = if is_bare_rule(name) { &mut self.pairs } else { &mut self.rule_pairs };
            let _ = write!(pairs, "{}", Pair(name, value));
        }
    }

    /// A record with no tags and no position yet.
    pub(super) fn bare(config: Config) -> Self {
        Self::new(config, Tags::default(), String::new())
    }

    /// The one game in a file's bytes, in any form and encoding that qiju reads.
    ///
    /// ```
    /// let record = qiju::Record::from_bytes(b"cc2\r\n1. d1e5 n1m5\r\n2. c2e6\r\n")?;
    /// assert_eq!(record.game()?.plies(), 3);
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::only_in(bytes, None)
    }

    /// As [`Record::from_bytes`]. `fallback` is for a game that does not name its variant.
    pub(crate) fn only_in(bytes: &[u8], fallback: Option<&Config>) -> Result<Self> {
        let mut games = games_in(bytes, fallback);
        let record = games.next().ok_or_else(|| refusal!(records::EMPTY_RECORD))?.1?;
        match games.next() {
            None => Ok(record),
            Some((line, Ok(_))) => Err(refusal!(records::SEVERAL_GAMES, line)),
            Some((line, Err(error))) => Err(error.on_line(line)),
        }
    }

    /// Each game in a file's bytes. A refusal names its line, and spoils no other game.
    ///
    /// ```
    /// let file = b"cc2 startpos moves d1e5\nchess startpos\ncc3 startpos\n";
    /// let games: Vec<_> = qiju::Record::all_in(file).collect();
    /// assert!(games[0].is_ok() && games[2].is_ok());
    /// assert!(games[1].as_ref().unwrap_err().text().starts_with("line 2: "));
    /// ```
    pub fn all_in(bytes: &[u8]) -> impl Iterator<Item = Result<Self>> {
        games_in(bytes, None).map(|(line, game)| game.map_err(|error| error.on_line(line)))
    }

    /// The game on one line, which is a record or a JSON object.
    pub(crate) fn from_line(line: &str) -> Result<Self> {
        let read = if line.starts_with('{') { Self::from_json } else { Self::from_text };
        read(line, &Assumed::default())
    }

    /// The game so far, with all the pieces that it was given.
    pub fn of(game: &Game, tags: Tags) -> Self {
        Self::new(game.config().clone(), tags, position_text(game.start_fen(), game.moves()))
    }

    /// A record of `game` with these tags and comments, but for comments past its last move.
    pub fn with_game(&self, game: &Game) -> Self {
        let mut commentary = self.commentary.clone();
        commentary.comments.retain(|comment| comment.ply <= game.plies());
        Self { commentary, ..Self::of(game, self.tags.clone()) }
    }

    /// What `seat` knows of the game: no tags, the first position masked, and every move with its annotation.
    pub fn seen_by(game: &Game, seat: Seat) -> Result<Self> {
        let moves = game.verdicts().iter().map(Verdict::annotated);
        let position = position_text(game.start_seen_by(seat)?.start_fen(), moves);
        Ok(Self::new(game.config().clone(), Tags::default(), position))
    }

    /// The variant, house rules and layouts.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Puts the user's house rules on top of the record's own.
    pub(super) fn apply(&mut self, assumed: &Assumed) -> Result<()> {
        let Some(mut given) = assumed.config.clone().filter(|_| !assumed.is_fallback) else { return Ok(()) };
        given.set_variant(self.config.variant());
        let is_set = |name: &str| self.config.rules().any(|(own, _)| own.eq_ignore_ascii_case(name));
        let overridden: Vec<_> = assumed.options.iter().filter(|(name, _)| is_set(name)).collect();
        if given.rules().next().is_some() || !overridden.is_empty() {
            overridden.into_iter().try_for_each(|(name, value)| self.config.set_rule(name, value))?;
            given.rules().try_for_each(|(name, value)| self.config.set_rule(name, value))?;
            self.played = None;
            self.write_pairs();
        }
        Ok(())
    }

    /// Its tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// Adds a tag or changes its value, as [`Tags::set`] does.
    pub fn set_tag(&mut self, key: &str, value: &str) -> Result<()> {
        self.tags.set(key, value).map(|()| self.write_pairs())
    }

    /// The marks and comments among its moves, in order.
    pub fn comments(&self) -> &[Comment] {
        &self.commentary.comments
    }

    /// The lines that begin with `#` above it, and below it if it is the last game of its file.
    pub fn comment_lines(&self) -> impl Iterator<Item = &str> {
        self.commentary.lines_before.iter().chain(&self.commentary.lines_after).map(String::as_str)
    }

    pub(crate) fn position(&self) -> Result<PositionArguments<'_>> {
        PositionArguments::parse(&self.position)
    }

    /// Begins the position, at a FEN or else at `startpos`.
    pub(super) fn set_start(&mut self, fen: Option<&str>) {
        self.position = fen.map_or_else(|| "startpos".to_owned(), |fen| ["fen ", fen].concat());
    }

    /// The game after its moves, or the refusal of the first that is illegal.
    pub fn game(&self) -> Result<Game> {
        self.played.clone().map_or_else(|| self.position()?.game(&self.config), Ok)
    }

    /// Adds a house rule, a layout or a tag, as the key says. The key is a new one.
    pub(super) fn add(&mut self, key: &str, value: &str) -> Result<()> {
        self.add_as(Key::among_tags(key), key, value)
    }

    /// Gives the refusal of the layout under `key` its seat's points. The `rules` of the record choose the board.
    pub(super) fn locate<'a>(
        &self,
        refusal: Error,
        key: &str,
        rules: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Error {
        let Key::Setup(seat) = Key::among_rules(key) else { return refusal };
        let mut config = self.config.clone();
        rules.for_each(|(name, value)| drop(config.set_rule(name, value)));
        config.locate(refusal, seat)
    }

    pub(super) fn add_as(&mut self, meaning: Key, key: &str, value: &str) -> Result<()> {
        let _ = match meaning {
            Key::Rule(rule) => {
                self.config.set_rule(rule.name, &narrow(value))?;
                let clean = self.config.house_rules().get(rule).unwrap_or("default");
                let pairs = if is_bare_rule(rule.name) { &mut self.pairs } else { &mut self.rule_pairs };
                write!(pairs, "{}", Pair(rule.name, clean))
            }
            Key::Setup(seat) => {
                let layout = value.parse().map_err(|error: Error| error.within(key))?;
                self.config.set_up(seat, layout).map_err(|error| error.within(key))?;
                write!(self.pairs, " setup{}={layout}", seat.number())
            }
            Key::Tag => {
                self.tags.set(key, value)?;
                write!(self.pairs, "{}", Pair(key, value))
            }
        };
        Ok(())
    }
}

fn position_text(fen: Option<String>, moves: impl Iterator<Item = impl fmt::Display>) -> String {
    let mut text = fen.map_or_else(|| "startpos".to_owned(), |fen| format!("fen {fen}"));
    for (index, written) in moves.enumerate() {
        text.push_str(if index == 0 { " moves " } else { " " });
        let _ = write!(text, "{written}");
    }
    text
}

impl FromStr for Record {
    type Err = Error;

    /// Reads one game in any form that is text.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.contains(['\n', '\r']) || text.starts_with(['{', '[']) {
            Self::from_bytes(text.as_bytes())
        } else {
            Self::from_text(text, &Assumed::default())
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Commentary { comments, lines_before, lines_after } = &self.commentary;
        let (before, after) =
            if f.alternate() { (&lines_before[..], &lines_after[..]) } else { Default::default() };
        before.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "{}{} ", self.config.variant(), self.pairs)?;
        if !self.rule_pairs.is_empty() {
            write!(f, "{RULES_WORD}{} ", self.rule_pairs)?;
        }
        let Ok(position) = self.position() else { return f.write_str(&self.position) };
        match position.fen {
            Some(fen) => {
                f.write_str("fen")?;
                iterator(fen, word).try_for_each(|word| write!(f, " {word}"))?
            }
            None => f.write_str("startpos")?,
        }
        let (plain, rest) = if comments.is_empty() { position.split_plain() } else { ("", position) };
        let mut moves = rest.moves().peekable();
        if !plain.is_empty() || moves.peek().is_some() || !comments.is_empty() {
            let mut text = [" moves", plain].concat();
            self.commentary.write_moves(&mut text, moves)?;
            f.write_str(&text)?;
        }
        after.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// Records are equal if they say the same, however they were typed.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let clean = |record: &Self| {
            let mut record = record.clone();
            record.write_pairs();
            format!("{record:#}")
        };
        clean(self) == clean(other)
    }
}

impl Eq for Record {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_typed_record_is_written_clean() {
        let typed =
            "CC2\ttriangles=OWN id=7\u{3000}event=“club night” Mines=stay StartPos moves 1. D1-E5 n1m5";
        let record: Record = typed.parse().unwrap();
        assert_eq!(
            record.to_string(),
            r#"cc2 Triangles=own id=7 event="club night" Mines=stay startpos moves d1e5 n1m5"#
        );
        assert_eq!(
            Record::of(&record.game().unwrap(), record.tags().clone()).to_string(),
            r#"cc2 id=7 event="club night" Triangles=own startpos moves d1e5 n1m5"#
        );
    }

    #[test]
    fn a_view_has_endings_and_no_tags() {
        let game = "cc2 id=7 GoalLock=true startpos moves d1e5".parse::<Record>().unwrap().game().unwrap();
        let view = Record::seen_by(&game, Seat::P2).unwrap();
        assert_eq!(view.to_string(), "cc2 GoalLock=true startpos moves d1e5:step");
    }

    #[test]
    fn a_refusal_names_the_cause() {
        for (text, cause) in [
            ("startpos moves d1e5", "begins with its variant"),
            ("cc2 event=club night startpos", "'night' is not key=value"),
            ("cc2 event=\"club night startpos", "not quoted as in JSON"),
            ("cc2 id=1 id=2 startpos", "given twice"),
            ("cc2 Triangles=own triangles=open startpos", "given twice"),
            ("cc2 Triangles=all startpos", "Triangles cannot be"),
            ("cc2 id=1", "ends before startpos"),
        ] {
            let refusal = text.parse::<Record>().unwrap_err();
            assert!(refusal.text().contains(cause), "{text}: {refusal}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_tag_that_is_taken_is_read_back(key in "(?s).{1,4}", value in "(?s)(.|[ \"“”\\\\=]){0,12}") {
            let mut record: Record = "cc2 startpos".parse().unwrap();
            if record.add(&key, &value).is_ok() {
                prop_assert!(!record.to_string().contains(char::is_control));
                prop_assert_eq!(record.to_string().parse(), Ok(record));
            }
        }
    }
}
