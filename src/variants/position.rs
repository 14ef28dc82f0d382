//! The grammar of `position`'s arguments, which records share.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{eof, not, opt, recognize, rest, value};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};

use super::{Config, Game};
use crate::game::notation::{Parsed, keyword, plain_move, word};
use crate::game::{Detail, Result, WrittenMove, phrase, quote, refusal};

/// `startpos [moves …]` or `fen FEN [moves …]`, cut into its parts but not yet judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionArguments<'a> {
    /// `None` for `startpos`.
    pub fen: Option<&'a str>,
    moves: &'a str,
}

impl<'a> PositionArguments<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let fen = recognize(many0_count(preceded(not(keyword("moves")), word)));
        let start = alt((
            value(None, keyword("startpos")),
            preceded(keyword("fen"), fen).map(|fen| Some(fen.trim())),
        ));
        let found =
            |text| word(text).map_or_else(|_| phrase!("nothing", "空的"), |(_, word)| quote(word).phrase());
        let (after, fen) = { start }.parse(text).map_err(|_| refusal!(positions::NO_START, found(text)))?;
        let (_, moves) =
            alt((preceded(keyword("moves"), rest), preceded(take_while(char::is_whitespace), eof)))
                .parse(after)
                .map_err(|_| refusal!(positions::STRAY_AFTER_START, found(after)))?;
        Ok(Self { fen, moves })
    }

    /// The game before the moves.
    pub fn start(&self, config: &Config) -> Result<Game> {
        self.fen.map_or_else(|| Game::new(config), |fen| Game::from_fen(config, fen))
    }

    /// The moves as qiju writes them, without move numbers. A word that is no move stays as it is.
    pub fn moves(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let mut rest = self.moves;
        std::iter::from_fn(move || {
            if let Some((after, _)) = plain_move(rest) {
                let word = &rest[1..rest.len() - after.len()];
                rest = after;
                return Some(word.into());
            }
            let word = take_move(&mut rest)?;
            Some(word.parse::<WrittenMove>().map_or(word.into(), |written| written.to_string().into()))
        })
    }

    /// The first moves, as far as they are typed as qiju writes them, each after a space; and the rest.
    pub fn split_plain(&self) -> (&'a str, Self) {
        let mut rest = self.moves;
        while let Some((after, _)) = plain_move(rest) {
            rest = after;
        }
        (&self.moves[..self.moves.len() - rest.len()], Self { moves: rest, ..*self })
    }

    /// Makes the moves. After a refusal, which says which move it was, `game` stands just before that move.
    pub fn replay(&self, game: &mut Game) -> Result<()> {
        let (mut rest, mut number) = (self.moves, 0);
        loop {
            number += 1;
            let made = if let Some((after, mv)) = plain_move(rest) {
                rest = after;
                game.replay(&mv.into())
            } else if let Some(word) = take_move(&mut rest) {
                word.parse().and_then(|written| game.replay(&written))
            } else {
                return Ok(());
            };
            made.map_err(|error| error.at_ply(number))?;
        }
    }

    /// The game after the moves.
    pub fn game(&self, config: &Config) -> Result<Game> {
        let mut game = self.start(config)?;
        self.replay(&mut game).map(|()| game)
    }
}

/// Takes the next word off `text`, passing over the move numbers and commas that people put among moves.
fn take_move<'a>(text: &mut &'a str) -> Option<&'a str> {
    loop {
        let (rest, word) = word(text).ok()?;
        *text = rest;
        let word = move_number(word).map_or(word, |(after, _)| after).trim_end_matches([',', '，']);
        if !word.is_empty() {
            return Some(word);
        }
    }
}

/// `1.`, `12...` or `3)`.
#[inline]
fn move_number(input: &str) -> Parsed<'_, &str> {
    terminated(digit1, (one_of(".)．、"), opt(take_while(|c| c == '.')))).parse(input)
}
