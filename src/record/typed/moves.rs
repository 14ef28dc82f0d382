//! From a typed list of moves to the protocol's notation, with what else it said set aside.

use super::tokens::{Token, tokens};
use crate::game::notation::plain_move;
use crate::game::sort::CompactSort;
use crate::game::{Move, Outcome, Phrase, Result, WrittenMove, phrase, quote, refusal};
use crate::junqi::Kind;
use crate::record::Record;
use crate::record::claim::{RESULT_TAG, say_the_same};

/// Whether the text is moves alone, as programs write them. Such a list needs no [`tokens`], which are slow.
pub fn is_plain(mut text: &str) -> bool {
    // The last word is often `resign@p1` or a result.
    let last = text.rfind(' ').unwrap_or(0);
    if is_only_points(&text.as_bytes()[..last]) {
        text = &text[last..];
    }
    loop {
        while let Some((rest, _)) = plain_move(text) {
            text = rest;
        }
        let words = text.trim_ascii_start();
        let is_inner = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b':' | b'@');
        let (word, rest) =
            words.split_at(words.bytes().position(|byte| !is_inner(byte)).unwrap_or(words.len()));
        let is_move = match word.as_bytes() {
            [] => return rest.is_empty(),
            [b'a'..=b'z', b'1'..=b'9', b'a'..=b'z', b'1'..=b'9', ..]
            | [b'a'..=b'z', b'1'..=b'9', b'0'..=b'9', b'a'..=b'z', b'1'..=b'9', ..] => !word.ends_with(':'),
            _ => word.contains('@') || matches!(word, "pass" | "draw"),
        };
        if !is_move || !(rest.is_empty() || rest.starts_with([' ', '\n'])) {
            return false;
        }
        text = rest;
    }
}

/// Whether each word is a run of points, and follows one space. It has no branches, so that it is vectorised.
fn is_only_points(bytes: &[u8]) -> bool {
    let fits = |(&byte, &next): (&u8, &u8)| {
        (byte == b' ') & next.is_ascii_lowercase()
            | byte.is_ascii_lowercase() & next.is_ascii_digit()
            | byte.is_ascii_digit() & (next.is_ascii_lowercase() | next.is_ascii_digit() | (next == b' '))
    };
    let has_ends = matches!(bytes, [b' ' | b'a'..=b'z', .., b'0'..=b'9']);
    has_ends && bytes.iter().zip(&bytes[1..]).fold(true, |all, pair| all & fits(pair))
}

impl Record {
    /// Gives a record that has only its first position these moves, with their comments and result.
    ///
    /// A word that is no move is kept, to be refused in its turn.
    pub(in crate::record) fn add_moves(&mut self, text: &str) -> Result<()> {
        self.position.push_str(" moves ");
        if is_plain(text) {
            self.position.push_str(text.trim());
            return Ok(());
        }
        let (mut plies, mut names, mut result) = (0, Vec::new(), None::<String>);
        for token in tokens(text) {
            if let (Token::Move(word, _) | Token::Word(word), Some(result)) = (&token, &result) {
                return Err(refusal!(records::MOVE_AFTER_RESULT, quote(word), quote(result)));
            }
            match token {
                Token::Number { .. } => {}
                Token::Name(kind) => names.push((plies, kind)),
                Token::Move(word, outcome) => {
                    plies += 1;
                    // In Chinese Checkers `>` is only an arrow.
                    let is_arrow = outcome == Some(Outcome::Wins) && !self.config.variant().is_junqi();
                    self.push_move(&word, outcome.filter(|_| !is_arrow));
                }
                Token::Word(word) => {
                    plies += 1;
                    self.push_move(&word, None);
                }
                Token::Mark(mark) => self.commentary.add_mark(plies, mark),
                Token::Comment(comment) => self.commentary.add_text(plies, &comment),
                Token::Unclosed(bracket) => {
                    return Err(refusal!(records::UNCLOSED_COMMENT, bracket, plies));
                }
                Token::Result(claim) => {
                    self.add_result(&claim)?;
                    result = Some(claim);
                }
            }
        }
        self.check_names(&names)
    }

    fn push_move(&mut self, word: &str, outcome: Option<Outcome>) {
        self.position.push_str(&with_outcome(word, outcome));
        self.position.push(' ');
    }

    fn add_result(&mut self, claim: &str) -> Result<()> {
        match self.tags.get(RESULT_TAG) {
            // PGN ends every unfinished game so, which claims nothing.
            _ if claim == "*" => Ok(()),
            None => self.add(RESULT_TAG, claim),
            Some(tagged) if say_the_same(tagged, claim) => Ok(()),
            Some(tagged) => Err(refusal!(records::TWO_RESULTS, quote(claim), quote(tagged))),
        }
    }

    /// Holds each name against the piece that moves after so many plies. That of a hidden piece becomes a comment.
    ///
    /// Any other fault ends the checking: it is found again when the game is played.
    fn check_names(&mut self, names: &[(usize, Kind)]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let position = self.position()?;
        let Ok(mut game) = position.start(&self.config) else { return Ok(()) };
        let (mut names, mut unchecked) = (names.iter().peekable(), Vec::new());
        for (ply, word) in position.moves().enumerate() {
            let Ok(written) = word.parse::<WrittenMove>() else { break };
            let name = names.next_if(|&&(named, _)| named == ply).map(|&(_, kind)| kind);
            let before = name.map(|_| game.pieces());
            if game.replay(&written).is_err() {
                break;
            }
            let (Some(kind), Some(before), Move::Play(from, to)) = (name, before, written.mv) else {
                continue;
            };
            // A flip is named after the piece that it shows.
            let pieces = if from == to { game.pieces() } else { before };
            let letter = pieces.iter().find(|piece| piece.point == from).and_then(|piece| piece.letter);
            let found = match letter.map(Kind::from_letter) {
                Some(Some(found)) if found == kind => continue,
                Some(None) if kind.can_move() => {
                    unchecked.push((ply + 1, kind));
                    continue;
                }
                Some(Some(found)) => phrase!("the {0}", "{0}", in_both_languages(found)),
                Some(None) => phrase!("one that can move", "能走动的棋子"),
                None => phrase!("a peg", "跳棋的棋子"),
            };
            let refusal = if self.has_dealt_pieces() {
                refusal!(records::WRONG_NAME_AS_DEALT, in_both_languages(kind), from, found)
            } else {
                refusal!(records::WRONG_NAME, in_both_languages(kind), from, found)
            };
            return Err(refusal.of_move(&written).at_ply(ply + 1));
        }
        for (ply, kind) in unchecked {
            self.commentary.add_text(ply, kind.chinese());
        }
        self.commentary.comments.order_by_key(|comment| comment.ply);
        Ok(())
    }
}

/// The English text gives the Chinese name too, since that may be the one that was typed.
fn in_both_languages(kind: Kind) -> Phrase {
    Phrase::piece(kind.letter(), format!("{kind} ({})", kind.chinese()), kind.chinese())
}

/// The move with the outcome that a sign or a word gave it.
pub(super) fn with_outcome(word: &str, outcome: Option<Outcome>) -> String {
    let (points, annotation) = word.split_at(word.find(':').unwrap_or(word.len()));
    let outcome = outcome.map(|outcome| format!(":{outcome}"));
    let outcome = outcome.filter(|outcome| !annotation.to_ascii_lowercase().contains(outcome));
    [points, &outcome.unwrap_or_default(), annotation].concat()
}
