//! What a typed game says before its moves, cut into its parts but not yet judged.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{multispace0, one_of, space0};
use nom::combinator::opt;
use nom::sequence::{delimited, terminated};

use super::tokens::{Token, begins_moves, is_separator, take_comment, tokens};
use crate::game::notation::Parsed;
use crate::game::{Result, refusal};
use crate::record::grammar::{RULES_WORD, is_key_character, json_string, narrow, narrow_char, take_pair};
use crate::variants::Variant;

/// The commands and replies that stand before a game that was copied from the protocol.
const PREFIXES: [&str; 3] = ["load", "record", "position"];

/// The most PGN tags and comments in a header. No space need part them, so each may cost a pass over the text.
const MOST_BRACKETS: usize = 500;

/// Where a key stands, which decides what it may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Tags,
    /// After the word `rules`.
    Rules,
    /// `[Key "value"]`.
    Pgn,
}

#[derive(Default)]
pub struct Header<'a> {
    pub variant: Option<Variant>,
    pub pairs: Vec<(Section, &'a str, Cow<'a, str>)>,
    pub comments: Vec<String>,
    /// Whether `startpos` or a FEN is written.
    pub has_start: bool,
    pub fen: Option<&'a str>,
    /// Whether the word `moves` is written.
    pub has_moves_word: bool,
    /// What follows.
    pub rest: &'a str,
}

/// The next word and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_separator);
    text.split_at(text.find(is_separator).unwrap_or(text.len()))
}

/// Whether the word is this keyword, in any case or width, and with or without a colon.
pub fn is_keyword(word: &str, wanted: &str) -> bool {
    narrow(word).trim_end_matches(':').eq_ignore_ascii_case(wanted)
}

pub fn variant_named(word: &str) -> Option<Variant> {
    Variant::from_word(narrow(word).trim_end_matches(':'))
}

/// The place of the word `moves` as programs write it, with a space on each side.
pub fn moves_word(text: &str) -> Option<usize> {
    memchr::memchr_iter(b'v', text.as_bytes())
        .filter_map(|place| place.checked_sub(" mo".len()))
        .find(|&place| text.as_bytes()[place..].starts_with(b" moves "))
}

/// `[Event "club night"]`, with any quotes or none.
fn pgn_tag(input: &str) -> Parsed<'_, (&str, Cow<'_, str>)> {
    let closer = || (space0, one_of::<_, _, ()>("]］"));
    let key = take_while1(|c| is_key_character(c) && !"[]{},:“＂".contains(c));
    let quoted = delimited(one_of::<_, _, ()>("\"“＂'"), take_till(|c| matches!(c, '\n')), space0);
    let (rest, key) =
        delimited((one_of("[［"), space0), key, (opt(one_of(":=")), multispace0)).parse(input)?;
    if let Ok((rest, value)) = terminated(json_string, closer()).parse(rest) {
        return Ok((rest, (key, value.into())));
    }
    // Typed by hand, a value may hold bare quotes and backslashes. It then ends at a quote before a bracket.
    let closed = |(_, line): (&str, &str)| {
        let mut ends = line.match_indices(['"', '”', '＂', '\'']);
        let start = rest.chars().next()?.len_utf8();
        ends.find_map(|(end, quote)| {
            let (after, _) = closer().parse(&rest[start + end + quote.len()..]).ok()?;
            Some((after, (key, rest[start..start + end].into())))
        })
    };
    if let Some(found) = { quoted }.parse(rest).ok().and_then(closed) {
        return Ok(found);
    }
    let bare = take_while1(|c| !"]］\"\n".contains(c));
    terminated(bare, closer()).map(|value: &str| (key, value.trim().into())).parse(rest)
}

/// Whether the text is a bare FEN: no move or result has so many slashes.
fn is_fen(word: &str) -> bool {
    !word.contains('=') && word.chars().filter(|&c| narrow_char(c) == '/').count() > 2
}

impl<'a> Header<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let (first, after) = first_word(text);
        let is_prefix = PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(first));
        let mut header = Self { rest: if is_prefix { after } else { text }, ..Self::default() };
        let mut section = Section::Tags;
        let mut pgn_tags = 0;
        while header.take_part(&mut section)? {
            pgn_tags +=
                usize::from(header.pairs.last().is_some_and(|(section, ..)| *section == Section::Pgn));
            if pgn_tags + header.comments.len() > MOST_BRACKETS {
                return Err(refusal!(commands::TOO_MANY_BRACKETS, MOST_BRACKETS));
            }
        }
        Ok(header)
    }

    /// Takes the next word, tag or comment, and says whether more may follow.
    fn take_part(&mut self, section: &mut Section) -> Result<bool> {
        self.rest = self.rest.trim_start();
        let (word, after) = first_word(self.rest);
        if self.variant.is_none()
            && let Some(variant) = variant_named(word)
        {
            (self.variant, self.rest) =
                (Some(variant), after.strip_prefix([',', '，', ';']).unwrap_or(after));
        } else if self.take_tag(*section)? {
        } else if is_keyword(word, "moves") {
            (self.has_moves_word, self.rest) = (true, after);
            return Ok(false);
        } else if self.has_start {
            return Ok(self.take_comment());
        } else if is_keyword(word, "startpos") {
            (self.has_start, self.rest) = (true, after);
        } else if is_keyword(word, "fen") {
            self.take_fen(after);
        } else if is_keyword(word, RULES_WORD) {
            (*section, self.rest) = (Section::Rules, after);
        } else if self.take_comment() {
        } else if is_fen(word) {
            self.take_fen(self.rest);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a `key=value` or a PGN tag.
    fn take_tag(&mut self, section: Section) -> Result<bool> {
        if self.has_start {
            return Ok(false);
        }
        let mut rest = self.rest;
        let pair = take_pair(&mut rest);
        // A key may begin with any sign, and `a6=a7` may be a tag too. Then the position follows on its line.
        let is_other = || self.rest.starts_with(['[', '{', '(', '#']) || begins_moves(self.rest);
        let could_be_other = |key: &str| !key.chars().all(char::is_alphabetic);
        if let Ok(Some((key, value))) = &pair
            && (!could_be_other(key) || self.variant.is_some() && leads_to_start(rest) || !is_other())
        {
            self.pairs.push((section, key, value.clone()));
            self.rest = rest;
        } else if let Ok((rest, (key, value))) = pgn_tag(self.rest) {
            self.pairs.push((Section::Pgn, key, value));
            self.rest = rest;
        } else {
            return if pair.is_err() && !is_other() { pair.map(|_| false) } else { Ok(false) };
        }
        Ok(true)
    }

    fn take_comment(&mut self) -> bool {
        let text = self.rest.trim_start();
        let opens = text.starts_with(|c| matches!(narrow_char(c), '{' | '#' | '(')) || text.starts_with("//");
        let Some((rest, Token::Comment(comment))) = opens.then(|| take_comment(text)).flatten() else {
            return false;
        };
        self.comments.push(comment);
        self.rest = rest;
        true
    }

    /// A FEN runs up to the word `moves`. Without that it ends with its line, or at a comment or `1.`.
    fn take_fen(&mut self, text: &'a str) {
        let is_fen_alone =
            |&end: &usize| memchr::memchr3(b'{', b'#', b'\n', &text.as_bytes()[..end]).is_none();
        let (mut rest, mut without_word) =
            (&text[moves_word(text).filter(is_fen_alone).unwrap_or(0)..], None);
        loop {
            let trimmed = rest.trim_start();
            let word = &trimmed[..trimmed.find(char::is_whitespace).unwrap_or(trimmed.len())];
            let is_inside = rest.len() < text.len();
            if is_keyword(word, "moves") {
                break;
            }
            if is_inside && rest[..rest.len() - trimmed.len()].contains('\n') {
                without_word.get_or_insert(rest);
            }
            let is_numbered =
                || matches!(tokens(word)[..], [Token::Number { .. }, ..]) && narrow(word).contains('.');
            if word.is_empty()
                || word.starts_with(['{', '#'])
                || is_inside && word.starts_with(['1', '１']) && is_numbered()
            {
                rest = without_word.unwrap_or(rest);
                break;
            }
            rest = &trimmed[word.len()..];
        }
        (self.has_start, self.fen, self.rest) = (true, Some(text[..text.len() - rest.len()].trim()), rest);
    }

    /// The value of the PGN tag with this name.
    pub fn pgn_value(&self, name: &str) -> Option<&str> {
        let is_it = |(section, key, _): &&(Section, &str, Cow<str>)| {
            *section == Section::Pgn && is_keyword(key, name)
        };
        self.pairs.iter().find(is_it).map(|(_, _, value)| &**value)
    }
}

/// Whether only pairs stand between here and `startpos`, `fen` or `rules`.
fn leads_to_start(mut text: &str) -> bool {
    /// More such tags in a row than any record has. It keeps the reading of a header linear.
    const MOST_PAIRS: usize = 64;
    for _ in 0..MOST_PAIRS {
        if !matches!(take_pair(&mut text), Ok(Some(_))) {
            return ["startpos", "fen", RULES_WORD].iter().any(|start| is_keyword(first_word(text).0, start));
        }
    }
    true
}
