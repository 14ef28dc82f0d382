//! The games in a stream of bytes, whatever their form.

use std::io::{self, Chain, Cursor, Read};

use super::lines::Lines;
use super::split::Splitter;
use super::typed::Header;
use super::{NotUtf8, Record, jgs};
use crate::game::{Error, Result, WrittenMove, refusal};
use crate::variants::{Config, Preset};

/// What the user says of all games: the variant of those that name none, and house rules on top of their own.
#[derive(Clone, Default)]
pub struct Assumed {
    pub config: Option<Config>,
    /// Whether the variant of `config` was chosen.
    pub has_variant: bool,
    /// Whether the house rules of `config` are only for games that name no variant.
    pub is_fallback: bool,
    /// The preset that `config` was given.
    pub preset: Option<Preset>,
    /// The options as they were typed. `config` does not keep one that names a default.
    pub options: Vec<(String, String)>,
}

impl Assumed {
    /// A game that names no variant has that of `config`, and its house rules. Others are left as they are.
    pub fn fallback(config: &Config) -> Self {
        Self { config: Some(config.public()), has_variant: true, is_fallback: true, ..Self::default() }
    }

    /// The configuration of a game that names no variant.
    pub(super) fn unnamed(&self) -> Option<Config> {
        self.config.clone().filter(|_| self.has_variant)
    }
}

pub enum Source {
    Text(String),
    Json(String),
    /// A `.jgs` file of QQ Games.
    Replay(Vec<u8>),
    /// The refusal, and what was refused if it is text.
    Refused(Error, String),
}

/// One game, cut out of its stream.
pub struct Unparsed {
    /// Where it begins, from 1. Replays are counted as if each were a line.
    pub line: u64,
    pub source: Source,
    pub lines_before: Vec<String>,
    pub lines_after: Vec<String>,
}

impl Unparsed {
    pub fn new(line: u64, source: Source) -> Self {
        Self { line, source, lines_before: Vec::new(), lines_after: Vec::new() }
    }

    pub(super) fn refused(line: u64, refusal: Error, text: String) -> Self {
        Self::new(line, Source::Refused(refusal, text))
    }

    /// The game as it was written. Empty if it is not text.
    pub fn text(&self) -> &str {
        match &self.source {
            Source::Text(text) | Source::Json(text) | Source::Refused(_, text) => text,
            Source::Replay(_) => "",
        }
    }

    /// Whether it begins as only a game does, whatever faults it has.
    pub fn is_meant_as_game(&self) -> bool {
        let is_game = |header: Header| {
            header.variant.is_some() && header.has_start || header.pgn_value("Variant").is_some()
        };
        let is_move = |word: &str| word.len() >= 4 && word.parse::<WrittenMove>().is_ok();
        let words = || self.text().split_whitespace().take(4);
        matches!(self.source, Source::Replay(_))
            || Header::read(self.text()).is_ok_and(is_game)
            || words().nth(1) == Some("startpos")
            || words().count() >= 2 && words().all(is_move)
    }

    pub fn parse(&self, assumed: &Assumed) -> Result<Record> {
        let mut record = match &self.source {
            Source::Text(text) if text.starts_with("QQGame JQL") => {
                return Err(refusal!(records::LAYOUT_FOR_GAME));
            }
            Source::Text(text) => Record::from_text(text, assumed)?,
            Source::Json(text) => Record::from_json(text, assumed)?,
            Source::Replay(bytes) => {
                let replay = jgs::read(bytes)?;
                // QQ leaves stray bytes after the last entry, but no record.
                let body = &bytes[jgs::HEADER_BYTES..];
                if [" startpos", " fen "]
                    .iter()
                    .any(|word| memchr::memmem::find(body, word.as_bytes()).is_some())
                {
                    return Err(refusal!(records::RECORDS_AFTER_REPLAY));
                }
                let mut record = Record::of(&replay.game, replay.tags);
                record.played = Some(replay.game);
                record.apply(assumed).map(|()| record)?
            }
            Source::Refused(refusal, _) => return Err(refusal.clone()),
        };
        record.commentary.lines_before.splice(..0, self.lines_before.iter().cloned());
        record.commentary.lines_after.extend_from_slice(&self.lines_after);
        Ok(record)
    }
}

pub enum Item {
    Game(Unparsed),
    /// Comment lines that no game carries: those that end a pipe, and any too many to hold.
    CommentLines(Vec<String>),
}

impl Item {
    pub fn game(self) -> Option<Unparsed> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

enum Form<R> {
    Text {
        lines: Box<Lines<Chain<Cursor<Vec<u8>>, R>>>,
        splitter: Box<Splitter>,
    },
    /// One replay, or several that `cat` has joined.
    Replays {
        source: R,
        bytes: Vec<u8>,
        count: u64,
    },
}

/// An iterator over the games of a stream, which holds few of them at a time.
pub struct Reader<R> {
    form: Form<R>,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Waits for the first bytes, which tell the form. On a pipe, a line that is a whole record is a game at once.
    pub fn new(mut source: R, is_pipe: bool) -> io::Result<Self> {
        let (mut bytes, mut has_ended) = (Vec::new(), false);
        while !has_ended && jgs::is_undecided(&bytes) {
            has_ended = source.by_ref().take(1).read_to_end(&mut bytes)? == 0;
        }
        if jgs::is_jgs(&bytes) {
            return Ok(Self { form: Form::Replays { source, bytes, count: 0 }, has_ended });
        }
        // A terminal would wait for a second end of input.
        has_ended &= bytes.is_empty();
        let lines = Box::new(Lines::new(Cursor::new(bytes).chain(source), NotUtf8::TryGbk).cutting_json());
        Ok(Self { form: Form::Text { lines, splitter: Box::new(Splitter::new(is_pipe)) }, has_ended })
    }

    /// Whether the next item is in hand, so that asking for it will not wait.
    pub fn is_ready(&mut self) -> bool {
        let Form::Text { lines, splitter } = &mut self.form else { return false };
        while splitter.ready.is_empty() && lines.has_buffered_line() {
            lines.next().into_iter().flatten().for_each(|line| splitter.push(line));
        }
        if splitter.ready.is_empty() {
            splitter.pause(lines.is_drained());
        }
        !splitter.ready.is_empty()
    }

    fn read(&mut self) -> io::Result<Option<Item>> {
        while !self.has_ended
            && !self.is_ready()
            && let Form::Text { lines, splitter } = &mut self.form
        {
            match lines.next().transpose()? {
                Some(line) => splitter.push(line),
                None => {
                    splitter.finish();
                    self.has_ended = true;
                }
            }
        }
        match &mut self.form {
            Form::Text { splitter, .. } => Ok(splitter.ready.pop_front()),
            Form::Replays { bytes, .. } if bytes.is_empty() => Ok(None),
            Form::Replays { source, bytes, count } => {
                let room = jgs::MAX_BYTES.saturating_sub(bytes.len());
                if !self.has_ended {
                    self.has_ended = source.take(room as u64).read_to_end(bytes)? < room;
                }
                // The nicknames in a header may be anything.
                let body = bytes.get(jgs::HEADER_BYTES..).unwrap_or_default();
                let next = memchr::memmem::find(body, jgs::MAGIC).map(|place| jgs::HEADER_BYTES + place);
                let replay = bytes.drain(..next.unwrap_or(bytes.len())).collect();
                *count += 1;
                Ok(Some(Item::Game(Unparsed::new(*count, Source::Replay(replay)))))
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        // After a failure the part of a game that was read must not pass for a whole one.
        self.read().inspect_err(|_| self.has_ended = true).transpose()
    }
}

/// Each game in the bytes of a whole file, with the line on which it begins.
///
/// `fallback` is for a game that does not name its variant.
pub fn games_in<'a>(
    bytes: &'a [u8],
    fallback: Option<&Config>,
) -> impl Iterator<Item = (u64, Result<Record>)> + use<'a> {
    let assumed = fallback.map(Assumed::fallback).unwrap_or_default();
    let games = Reader::new(bytes, false).into_iter().flatten().flatten().filter_map(Item::game);
    games.map(move |game| (game.line, game.parse(&assumed)))
}
