//! The grammar of commands.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while_m_n};
use nom::character::complete::{char, usize};
use nom::combinator::{all_consuming, eof, not, opt, recognize, rest};
use nom::multi::{many0, many1_count};
use nom::sequence::{delimited, preceded};

use super::command::{Handshake, LayoutSource, Query, RecordSource, Verb};
use super::{Command, Settings, go, review};
use crate::game::notation::{Parsed, keyword, whole, word};
use crate::game::{Error, Language, Result, quote, refusal};

impl Verb {
    /// The verb that a line begins with.
    pub fn of(line: &str) -> Option<Self> {
        Self::from_word(word(line).ok()?.1)
    }
}

impl Command {
    /// Reads one line. What is no command becomes [`Command::Refused`].
    pub fn parse(line: &str) -> Self {
        let (arguments, first) = word(line).unwrap_or_default();
        let Some(verb) = Verb::from_word(first) else {
            return Self::Refused(None, refusal!(commands::UNKNOWN_COMMAND, quote(first)));
        };
        Arguments { verb, text: arguments.trim() }
            .command()
            .unwrap_or_else(|error| Self::Refused(Some(verb), error))
    }
}

/// All that follows a verb.
#[derive(Clone, Copy)]
struct Arguments<'a> {
    verb: Verb,
    text: &'a str,
}

impl<'a> Arguments<'a> {
    fn command(self) -> Result<Command> {
        let option = |name: &str, value: &str| Command::SetOption { name: name.into(), value: value.into() };
        Ok(match self.verb {
            // These steer the reading of input, which goes by the verb alone, so they take no notice of more.
            Verb::Uci => Command::Handshake(Handshake::Uci),
            Verb::Ugi => Command::Handshake(Handshake::Ugi),
            Verb::IsReady => Command::IsReady,
            Verb::Stop | Verb::PonderHit => Command::Signal,
            Verb::Quit => Command::Quit,
            Verb::Help => Command::Help,

            Verb::SetOption => self.read(name_and_value).map(|(name, value)| option(name.trim(), value))?,
            Verb::Variant => option(Settings::VARIANT, self.read(word)?),
            Verb::Preset => Command::Preset(self.read(word)?.parse()?),
            Verb::Position => Command::Position(self.text.to_owned()),
            Verb::Load => self.load()?,
            Verb::Setup => self.setup()?,
            Verb::Move => Command::Move(self.read(word)?.parse()?),
            Verb::Correct => {
                let (ply, written) = self.read((word.and_then(all_consuming(usize)), word))?;
                Command::Correct(ply, written.parse()?)
            }
            Verb::Moves => Command::Moves(self.optional()?),
            Verb::Tag => {
                let (key, value) = self.read((word, recognize((word, rest))))?;
                // A value may be quoted as it is in a record.
                let value = serde_json::from_str(value.trim()).unwrap_or_else(|_| value.trim().to_owned());
                Command::Tag { key: key.to_owned(), value }
            }
            Verb::View => Command::View(self.read(word)?.parse()?),
            Verb::Belief => Command::Belief(self.optional()?),
            Verb::Guess => Command::Guess(self.optional()?),
            Verb::Pieces => Command::Pieces(self.optional()?),
            Verb::Key => Command::Key(self.optional()?),
            Verb::Go => go::parse(self.text)?,
            Verb::Review | Verb::Puzzles => review::parse(self.verb, self.text)?,
            Verb::Query => Command::Query(self.read(word.map_opt(Query::from_word))?),

            Verb::UciNewGame | Verb::UgiNewGame => self.bare(Command::NewGame)?,
            Verb::Undo => self.bare(Command::Undo)?,
            Verb::Redo => self.bare(Command::Redo)?,
            Verb::Status => self.bare(Command::Status)?,
            Verb::Fen => self.bare(Command::Fen)?,
            Verb::Record => self.bare(Command::Record)?,
            Verb::Diagram => self.bare(Command::Diagram)?,
            Verb::Board => self.bare(Command::Board)?,
            Verb::Rules => self.bare(Command::Rules)?,
            Verb::Variants => self.bare(Command::Variants)?,
            Verb::Eval => self.bare(Command::Eval)?,
            Verb::Bench => self.bare(Command::Bench)?,
        })
    }

    /// Runs a parser over all of the text, or shows how the command is written.
    fn read<T>(self, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Result<T> {
        whole(parser, self.text).ok_or_else(|| {
            let (verb, form) = (self.verb.word(), self.verb.usage(Language::English).form);
            match self.text {
                "" => refusal!(commands::NEEDS_MORE, verb, form),
                text => refusal!(commands::CANNOT_TAKE, verb, quote(text), form),
            }
        })
    }

    fn bare(self, command: Command) -> Result<Command> {
        self.read(eof).map(|_| command)
    }

    fn optional<T: FromStr<Err = Error>>(self) -> Result<Option<T>> {
        self.read(opt(word))?.map(str::parse).transpose()
    }

    fn setup(self) -> Result<Command> {
        let (seat, layout) = self.read((word, recognize((word, rest))))?;
        let seat = seat.parse()?;
        let source = if let Some(bytes) = self.bytes(layout)? {
            LayoutSource::Bytes(bytes)
        } else if let Some(path) = self.path(layout)? {
            LayoutSource::File(path)
        } else if whole(keyword("random"), layout).is_some() {
            LayoutSource::Random
        } else if whole(keyword("best"), layout).is_some() {
            LayoutSource::Best
        } else {
            LayoutSource::Text(layout.to_owned())
        };
        Ok(Command::Setup(seat, source))
    }

    fn load(self) -> Result<Command> {
        Ok(Command::Load(if let Some(bytes) = self.bytes(self.text)? {
            RecordSource::Bytes(bytes)
        } else if let Some(path) = self.path(self.text)? {
            RecordSource::File(path)
        } else {
            RecordSource::Text(self.text.to_owned())
        }))
    }

    /// What `bytes HEX` gives, if `text` begins with that word.
    fn bytes(self, text: &str) -> Result<Option<Vec<u8>>> {
        let Ok((digits, _)) = keyword("bytes").parse(text) else { return Ok(None) };
        let refusal = || refusal!(commands::NEEDS_HEX, self.verb.word());
        whole(many0(hex_byte), digits.trim()).map(Some).ok_or_else(refusal)
    }

    /// What `file PATH` gives, if `text` begins with that word.
    fn path(self, text: &str) -> Result<Option<String>> {
        let Ok((path, _)) = keyword("file").parse(text) else { return Ok(None) };
        match unquoted(path.trim()) {
            "" => Err(refusal!(commands::NEEDS_PATH, self.verb.word())),
            path => Ok(Some(path.to_owned())),
        }
    }
}

fn hex_byte(input: &str) -> Parsed<'_, u8> {
    let digits = take_while_m_n(2, 2, |c: char| c.is_ascii_hexdigit());
    digits.map_opt(|digits| u8::from_str_radix(digits, 16).ok()).parse(input)
}

/// `name NAME value VALUE`. As in UCI, both may have spaces and the value may be missing.
fn name_and_value(input: &str) -> Parsed<'_, (&str, &str)> {
    let name = recognize(many1_count(preceded(not(keyword("value")), word)));
    (preceded(keyword("name"), name), preceded(opt(keyword("value")), rest)).parse(input)
}

/// A path without the quotes that a file manager puts round it.
pub fn unquoted(path: &str) -> &str {
    let inner = |mark| delimited(char(mark), take_till(move |c| c == mark), char(mark));
    whole(alt((inner('"'), inner('\''))), path).unwrap_or(path)
}
