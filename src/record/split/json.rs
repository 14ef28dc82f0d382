//! The games in JSON of any layout: an object on each line, indented objects, or arrays.
//!
//! Only brackets and strings are followed here, so that an array of any length takes the memory of one game.

use super::{Draft, Source, Unparsed};
use crate::game::refusal;
use crate::record::typed::Header;

#[derive(Default)]
pub struct JsonSplitter {
    /// How many arrays are open around the games, and the line of the outermost.
    arrays: usize,
    array_line: u64,
    last_line: u64,
    /// How many braces are open in `object`.
    depth: usize,
    object: Option<Draft>,
    /// The strings of an array that is a bare list of moves.
    moves: Option<Draft>,
}

impl JsonSplitter {
    pub fn is_open(&self) -> bool {
        self.arrays > 0 || self.object.is_some()
    }

    /// Whether the line can go on with what is open. A game that was cut short must spoil no other.
    pub fn takes(line: &str) -> bool {
        let is_word = ["true", "false", "null"].iter().any(|word| line.starts_with(word));
        is_word || line.starts_with(|c: char| "\"{}[],:-".contains(c) || c.is_ascii_digit())
    }

    pub fn push(&mut self, number: u64, line: &str, found: &mut impl FnMut(Unparsed)) {
        let has_game = || line.contains(r#""variant""#) || line.contains(r#""record""#);
        // A long line comes in pieces, which may begin anywhere.
        let is_new_line = std::mem::replace(&mut self.last_line, number) != number;
        if self.object.is_some() && is_new_line && line.starts_with('{') && has_game() {
            self.end_object(found);
        }
        let mut rest = line;
        loop {
            if self.object.is_some() {
                rest = self.read_object(rest, found);
            }
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            match rest.bytes().next() {
                None => return,
                Some(b'{') => {
                    self.object = Some(Draft::new(number));
                    continue;
                }
                Some(b'[') => {
                    self.array_line = if self.arrays == 0 { number } else { self.array_line };
                    self.arrays += 1;
                }
                Some(b']') if self.arrays > 0 => {
                    self.arrays -= 1;
                    self.moves.take().into_iter().for_each(|moves| found(moves.finish(Source::Text)));
                }
                Some(b'"') if self.arrays > 0 => {
                    let end = string_end(rest.as_bytes(), 0).unwrap_or(rest.len());
                    self.read_string(number, &rest[..end], found);
                    rest = &rest[end..];
                    continue;
                }
                Some(_) => {
                    found(Unparsed::refused(number, refusal!(records::JSON_OF_OTHER_THING), rest.to_owned()));
                    self.arrays = self.arrays.saturating_sub(usize::from(rest.ends_with(']')));
                    return;
                }
            }
            rest = &rest[1..];
        }
    }

    /// Adds as much of `text` as belongs to the open object, and returns the rest.
    fn read_object<'a>(&mut self, text: &'a str, found: &mut impl FnMut(Unparsed)) -> &'a str {
        let (bytes, mut place, mut is_over) = (text.as_bytes(), 0, false);
        while place < bytes.len() && !is_over {
            match bytes[place] {
                b'{' => self.depth += 1,
                b'}' => self.depth -= 1,
                b'"' => {
                    // No string goes on in the next line.
                    let end = string_end(bytes, place);
                    (place, is_over) = (end.unwrap_or(bytes.len()), end.is_none());
                    continue;
                }
                _ => {}
            }
            (place, is_over) = (place + 1, self.depth == 0);
        }
        self.object.iter_mut().for_each(|object| object.push(&text[..place]));
        if is_over {
            self.end_object(found);
        }
        &text[place..]
    }

    fn end_object(&mut self, found: &mut impl FnMut(Unparsed)) {
        self.depth = 0;
        self.object.take().into_iter().for_each(|object| found(object.finish(Source::Json)));
    }

    /// A string in an array is a whole game, or one of a list of moves.
    fn read_string(&mut self, number: u64, literal: &str, found: &mut impl FnMut(Unparsed)) {
        let text = serde_json::from_str(literal).unwrap_or_else(|_| literal.to_owned());
        if Header::read(&text).is_ok_and(|header| header.variant.is_some() || header.has_start) {
            let mut game = Draft::new(number);
            game.push(&text);
            found(game.finish(Source::Text));
        } else {
            self.moves.get_or_insert_with(|| Draft::new(number)).push(&text);
        }
    }

    /// Refuses whatever is still open.
    pub fn finish(&mut self, found: &mut impl FnMut(Unparsed)) {
        if self.object.is_some() {
            self.end_object(found);
        } else if self.arrays > 0 {
            found(Unparsed::refused(self.array_line, refusal!(records::JSON_ARRAY_OPEN), "[".to_owned()));
        }
        *self = Self::default();
    }
}

/// The place after the string whose quote is at `start`.
fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut place = start + 1;
    loop {
        match bytes.get(place)? {
            b'"' => return Some(place + 1),
            b'\\' => place += 2,
            _ => place += 1,
        }
    }
}
