//! The frame that every FEN has: rows, the seat to move, and `name:value` fields.

use std::fmt;

use nom::Parser;
use nom::character::complete::{alpha1, char};
use nom::combinator::rest;
use nom::sequence::separated_pair;

use super::notation::{self, Parsed, whole};
use super::{Detail, OneOf, Result, Seat, Status, quote, refusal};

/// A FEN cut into its parts. What the rows and fields mean is each game's business.
pub struct Fen<'a> {
    /// Top row first.
    pub rows: Vec<&'a str>,
    pub turn: Seat,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Fen<'a> {
    /// Checks the number of rows, that the seat exists, and that each field is one of `names`, given once.
    pub fn parse(text: &'a str, rows: usize, seats: usize, names: &[&str]) -> Result<Self> {
        let mut words = nom::combinator::iterator(text, notation::word);
        let board = words.next().ok_or_else(|| refusal!(positions::EMPTY_FEN))?;
        let mut found = Vec::with_capacity(rows + 1);
        found.extend(board.split(['/']).take(rows + 1));
        if found.len() != rows {
            return Err(refusal!(positions::ROW_COUNT, rows, board.split('/').count()));
        }
        let word = words.next().ok_or_else(|| refusal!(positions::NO_TURN))?;
        let turn = whole(notation::seat, word)
            .filter(|seat| seat.index() < seats)
            .ok_or_else(|| refusal!(moves::TURN_NOT_IN_GAME, quote(word), seats))?;
        let mut fen = Self { rows: found, turn, fields: Vec::new() };
        for word in words {
            let known = |(name, _): &(&str, &str)| names.iter().any(|known| known.eq_ignore_ascii_case(name));
            let (name, value) = whole(separated_pair(alpha1, char(':'), rest), word)
                .filter(known)
                .ok_or_else(|| refusal!(positions::UNKNOWN_FIELD, quote(word), names.join(":, ")))?;
            if fen.text_of(name).is_some() {
                return Err(refusal!(positions::FIELD_TWICE, name));
            }
            fen.fields.push((name, value));
        }
        Ok(fen)
    }

    fn text_of(&self, name: &str) -> Option<&'a str> {
        self.fields.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// The field's value, if the FEN has it. `form` shows the user how it is written.
    pub fn field<T>(
        &self,
        name: &str,
        form: &dyn Detail,
        parser: impl Parser<&'a str, Output = T, Error = ()>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text_of(name) else { return Ok(None) };
        let refusal = || refusal!(positions::FIELD_VALUE, name, quote(text), form);
        whole(parser, text).map(Some).ok_or_else(refusal)
    }

    /// The `result:` field of a game with this many seats.
    pub fn result(&self, seats: usize) -> Result<Option<Status>> {
        let result = self.field("result", &OneOf(&["p1:resign", "result:none:agreed"]), result)?;
        match result {
            Some(Status::Over { winners, .. }) if winners.iter().any(|seat| seat.index() >= seats) => {
                Err(refusal!(moves::WINNER_NOT_IN_GAME, winners, seats))
            }
            _ => Ok(result),
        }
    }
}

fn result(input: &str) -> Parsed<'_, Status> {
    separated_pair(notation::seat_list, char(':'), notation::reason)
        .map(|(winners, reason)| Status::Over { winners: winners.into_iter().collect(), reason })
        .parse(input)
}

/// Prints as ` result:p1:flag` for a finished game, and as nothing for one that goes on.
pub struct ResultField(pub Status);

impl fmt::Display for ResultField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Status::Turn(_) => Ok(()),
            Status::Over { winners, reason } => write!(f, " result:{winners}:{reason}"),
        }
    }
}
