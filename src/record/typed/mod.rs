//! The text of one game, from a clean record to what people type over many lines.

mod entered;
mod header;
mod moves;
mod tokens;

use std::collections::BTreeMap;

pub use self::entered::entered_moves;
use self::header::variant_named;
pub(super) use self::header::{Header, Section, first_word, is_keyword, moves_word};
pub(super) use self::moves::is_plain;
pub(super) use self::tokens::{Token, begins_moves, mark, tokens};
use super::grammar::{Key, narrow};
use super::{Assumed, Record};
use crate::game::{Result, phrase, quote, refusal};
use crate::variants::{Config, Variant};

impl Record {
    pub(super) fn from_text(text: &str, assumed: &Assumed) -> Result<Self> {
        let header = Header::read(text)?;
        let mut record = Self::begin(named_variant(&header, text, assumed)?, assumed)?;
        record.add_pairs(&header)?;
        record.apply(assumed)?;
        if !header.has_moves_word {
            check_moves_follow(&header)?;
        }
        let tagged_fen = header.pgn_value("FEN");
        if header.has_start && tagged_fen.is_some() {
            return Err(refusal!(records::TWO_STARTS));
        }
        record.set_start(header.fen.or(tagged_fen).map(narrow).as_deref());
        header.comments.iter().for_each(|comment| record.commentary.add_text(0, comment));
        record.add_moves(header.rest).map(|()| record)
    }

    /// A record of the variant named, or else of the one assumed.
    pub(super) fn begin(named: Option<Variant>, assumed: &Assumed) -> Result<Self> {
        let config = named
            .map(Config::new)
            .or_else(|| assumed.unnamed())
            .ok_or_else(|| refusal!(records::NO_VARIANT))?;
        Ok(Self::bare(config))
    }

    fn add_pairs(&mut self, header: &Header) -> Result<()> {
        let mut given = BTreeMap::new();
        for (section, key, value) in &header.pairs {
            let meaning = match section {
                Section::Tags => Key::among_tags(key),
                Section::Rules => Key::rule(key)?,
                Section::Pgn if is_keyword(key, "Variant") || is_keyword(key, "FEN") => continue,
                Section::Pgn => self.pgn_meaning(key, value),
            };
            let is_tag = matches!(meaning, Key::Tag);
            match given.insert((is_tag, if is_tag { (*key).into() } else { key.to_ascii_lowercase() }), value)
            {
                None => self.add_as(meaning, key, value).map_err(|refusal| {
                    let rules = header.pairs.iter().filter(|(section, ..)| *section != Section::Tags);
                    self.locate(refusal, key, rules.map(|(_, name, value)| (*name, &**value)))
                })?,
                Some(earlier) if earlier == value => {}
                Some(_) => {
                    return Err(refusal!(records::KEY_TWICE, quote(key)));
                }
            }
        }
        Ok(())
    }

    /// PGN has no word `rules`, so a tag is the rule of its name if the variant has that rule and value.
    fn pgn_meaning(&self, key: &str, value: &str) -> Key {
        let mut config = Config::new(self.config.variant());
        let is_rule = config.set_rule(key, value).is_ok() && config.rules().next().is_some();
        if is_rule { Key::among_rules(key) } else { Key::among_tags(key) }
    }
}

/// The variant that the game's first word or its PGN tag names. `None` if it begins as a game without one may.
fn named_variant(header: &Header, text: &str, assumed: &Assumed) -> Result<Option<Variant>> {
    let parse = |word: &str| variant_named(word.trim()).map_or_else(|| word.parse(), Ok);
    let tagged = header.pgn_value("Variant").map(parse).transpose()?;
    if let (Some(named), Some(tagged)) = (header.variant, tagged)
        && named != tagged
    {
        return Err(refusal!(records::TWO_VARIANTS, named, tagged));
    }
    let named = header.variant.or(tagged);
    let is_game = || {
        let has_moves = header.has_start || header.has_moves_word || begins_moves(header.rest);
        let begins_with_pair = header.pairs.first().is_some_and(|(section, ..)| *section != Section::Pgn);
        (has_moves || !header.pairs.is_empty()) && (!begins_with_pair || assumed.unnamed().is_some())
    };
    match first_word(text).0 {
        _ if named.is_some() || is_game() => Ok(named),
        "" => Err(refusal!(records::EMPTY_RECORD)),
        word => parse(word)
            .map(Some)
            .map_err(|error| error.under(&phrase!("a record begins with its variant", "棋谱应以玩法开头"))),
    }
}

/// Without the word `moves`, a stray word may as well belong to a tag.
fn check_moves_follow(header: &Header) -> Result<()> {
    let has_pgn_tags = header.pairs.iter().any(|(section, ..)| *section == Section::Pgn);
    Err(match first_word(header.rest).0 {
        "" if header.has_start || has_pgn_tags => return Ok(()),
        "" => refusal!(records::RECORD_CUT_SHORT),
        _ if begins_moves(header.rest) => return Ok(()),
        stray if header.has_start => refusal!(positions::STRAY_AFTER_START, quote(stray)),
        stray if stray.starts_with('[') => refusal!(records::NOT_A_PGN_TAG, quote(stray)),
        stray => refusal!(records::NOT_A_PAIR, quote(stray)),
    })
}
