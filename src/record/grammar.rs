//! The `key=value` words of a record, read and written.

use std::borrow::Cow;
use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_till, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{map_opt, not, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};

use super::json;
use crate::game::notation::{Parsed, whole};
use crate::game::{HouseRule, Result, Seat, quote, refusal};
use crate::variants::Variant;

/// The word after which every key is a house rule.
pub const RULES_WORD: &str = "rules";

/// The house rules that need no [`RULES_WORD`] before them.
///
/// The list never grows: stored records may have any other name as a tag, and must keep their meaning.
const BARE_RULES: [&str; 19] = [
    "First",
    "Triangles",
    "Blocking",
    "GoalLock",
    "LongJumps",
    "Pegs",
    "Seats",
    "Colors",
    "PlayOut",
    "LastReply",
    "MoveLimit",
    "QuietLimit",
    "QuietResult",
    "RevealFlag",
    "Mines",
    "HqLock",
    "Mountains",
    "FlagNeeds",
    "Suicide",
];

pub fn is_bare_rule(name: &str) -> bool {
    BARE_RULES.contains(&name)
}

/// What a key stands for.
pub enum Key {
    Rule(&'static HouseRule),
    Setup(Seat),
    Tag,
}

impl Key {
    /// What the key stands for among the tags.
    pub fn among_tags(key: &str) -> Self {
        match Self::among_rules(key) {
            Self::Rule(rule) if !is_bare_rule(rule.name) => Self::Tag,
            other => other,
        }
    }

    /// The house rule or layout that the key must name.
    pub fn rule(key: &str) -> Result<Self> {
        match Self::among_rules(key) {
            Self::Tag => Err(refusal!(commands::UNKNOWN_RULE, quote(key))),
            meaning => Ok(meaning),
        }
    }

    /// What the key stands for where any house rule may be named.
    pub fn among_rules(key: &str) -> Self {
        let seat = map_opt(one_of("1234"), |digit| Seat::from_number(digit.to_digit(10)? as usize));
        let setup = whole(preceded(tag_no_case("setup"), seat), key).map(Self::Setup);
        setup.or_else(|| Variant::house_rule(key).map(Self::Rule)).unwrap_or(Self::Tag)
    }
}

pub fn is_key_character(c: char) -> bool {
    !(c.is_whitespace() || c.is_control() || matches!(c, '=' | '"'))
}

/// The next word's key and its `=`.
fn key(input: &str) -> Parsed<'_, &str> {
    let narrow = terminated(take_while1(is_key_character), char('='));
    let full_width = terminated(take_while1(|c| is_key_character(c) && c != '＝'), char('＝'));
    preceded(take_while(char::is_whitespace), alt((narrow, full_width))).parse(input)
}

pub fn json_string(input: &str) -> Parsed<'_, String> {
    let part = alt((is_not("\"\\"), recognize((char('\\'), anychar))));
    let literal = recognize((char('"'), many0_count(part), char('"')));
    map_opt(literal, |text: &str| serde_json::from_str(&text.replace('\t', "\\t").replace('\n', " ")).ok())
        .parse(input)
}

fn value(input: &str) -> Parsed<'_, Cow<'_, str>> {
    let word_ends = || not(satisfy(|c| !c.is_whitespace()));
    // Word processors and Chinese keyboards give these quotes.
    let curly = delimited(char('“'), take_till(|c| matches!(c, '“' | '”')), char('”'));
    alt((
        terminated(json_string, word_ends()).map(Cow::Owned),
        terminated(curly, word_ends()).map(Cow::Borrowed),
        preceded(not(char('"')), take_till(char::is_whitespace)).map(Cow::Borrowed),
    ))
    .parse(input)
}

/// Takes the next word off `text`, if it is a `key=value`.
pub fn take_pair<'a>(text: &mut &'a str) -> Result<Option<(&'a str, Cow<'a, str>)>> {
    let Ok((after, key)) = key(text) else { return Ok(None) };
    let (rest, value) = value(after).map_err(|_| refusal!(records::UNQUOTED_VALUE, quote(key)))?;
    *text = rest;
    Ok(Some((key, value)))
}

/// Prints as ` key=value`, with quotes where the value needs them.
pub struct Pair<'a>(pub &'a str, pub &'a str);

impl fmt::Display for Pair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(key, value) = *self;
        let needs_quotes = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '"' | '“');
        if value.is_empty() || value.contains(needs_quotes) {
            write!(f, " {key}={}", json::line(value))
        } else {
            write!(f, " {key}={value}")
        }
    }
}

/// The ASCII character that a Chinese keyboard's full-width one stands for.
pub fn narrow_char(c: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - OFFSET).unwrap_or(c),
        '。' => '.',
        _ => c,
    }
}

/// The text with ASCII in place of its full-width characters.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow_char).collect() }
}
