//! The grammar of seats, points and moves.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1, take_while};
use nom::character::complete::{alpha1, char, one_of, satisfy, u8};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::{many0, separated_list1};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::{
    Annotation, Error, Move, Outcome, Point, Reason, Result, Seat, TurnedPiece, WrittenMove, quote, refusal,
};

/// A step of a parser. Messages are made by the caller, who knows what was wanted.
pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// Runs a parser that must use up the text.
#[inline]
pub fn whole<'a, T>(parser: impl Parser<&'a str, Output = T, Error = ()>, text: &'a str) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, parsed)| parsed)
}

/// The next word, after any spaces.
#[inline]
pub fn word(input: &str) -> Parsed<'_, &str> {
    let text = input.trim_start();
    // A FEN is one long word, and bytes are quicker to pass over than characters.
    let plain = text.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(text.len());
    let (rest, _) = take_till(char::is_whitespace).parse(&text[plain..])?;
    if text.is_empty() { Err(nom::Err::Error(())) } else { Ok((rest, &text[..text.len() - rest.len()])) }
}

/// The next word, if it is `wanted` in any case.
pub fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    nom::combinator::verify(word, move |found: &str| found.eq_ignore_ascii_case(wanted))
}

/// `p1` to `p6`.
pub fn seat(input: &str) -> Parsed<'_, Seat> {
    map_opt(preceded(one_of("pP"), u8), |number| Seat::from_number(number.into())).parse(input)
}

/// `p1,p3`, in the order written, or `none`.
pub fn seat_list(input: &str) -> Parsed<'_, Vec<Seat>> {
    alt((value(Vec::new(), tag_no_case("none")), separated_list1(char(','), seat))).parse(input)
}

/// The items of a list such as `S,NW`, parted by commas or spaces.
pub fn list_items(text: &str) -> Vec<&str> {
    let parts = |c: char| c.is_whitespace() || matches!(c, ',' | '，' | '、');
    let item = preceded(take_while(parts), take_till1(parts));
    many0::<_, _>(item).parse(text).map_or_else(|_: nom::Err<()>| Vec::new(), |(_, items)| items)
}

/// `flag`, `goal` and the like.
pub fn reason(input: &str) -> Parsed<'_, Reason> {
    map_opt(alpha1, Reason::from_word).parse(input)
}

/// A letter and a number, whether or not a board has that point.
#[inline]
pub fn point(input: &str) -> Parsed<'_, Point> {
    (satisfy(|c| c.is_ascii_alphabetic()), u8)
        .map(|(letter, number)| Point::new((letter as u8).to_ascii_lowercase() - b'a', number))
        .parse(input)
}

#[inline]
fn next_point(input: &str) -> Parsed<'_, Point> {
    let separator = satisfy(|c| matches!(c, '-' | 'x' | 'X' | '×' | '–' | '—' | '－'));
    preceded(opt(separator), point).parse(input)
}

/// `d1e5`, `d1-e5`, `a6xa7`, `c1-e5-g5`, or `c3` for a flip.
#[inline]
fn points(input: &str) -> Parsed<'_, WrittenMove> {
    let (rest, (from, second)) = (point, opt(next_point)).parse(input)?;
    let mut written = WrittenMove::from(Move::Play(from, second.unwrap_or(from)));
    // Nearly every move ends here, and `many0` would allocate.
    let (Some(second), Ok(_)) = (second, next_point(rest)) else { return Ok((rest, written)) };
    let (rest, further) = many0(next_point).parse(rest)?;
    written.chain = [from, second].into_iter().chain(further).collect();
    written.mv = Move::Play(from, written.chain[written.chain.len() - 1]);
    Ok((rest, written))
}

/// A space and a move as qiju writes it, ` d1e5`, with the next word's space behind it.
///
/// A shortcut past the grammar for nearly every word of a record, which makes refereeing one twice as fast.
#[inline(always)]
pub fn plain_move(input: &str) -> Option<(&str, Move)> {
    #[inline(always)]
    fn plain_point(bytes: &[u8]) -> Option<(&[u8], Point)> {
        let &[letter @ b'a'..=b'z', first @ b'1'..=b'9', next, ..] = bytes else { return None };
        // Arithmetic, since no branch predictor can guess the number of digits.
        let (first, second) = (first - b'0', next.wrapping_sub(b'0'));
        let has_two = u8::from(second < 10);
        let number = first + has_two * (9 * first).wrapping_add(second);
        Some((&bytes[2 + usize::from(has_two)..], Point::new(letter - b'a', number)))
    }
    let (rest, from) = plain_point(input.as_bytes().strip_prefix(b" ")?)?;
    let (rest, to) = plain_point(rest)?;
    rest.starts_with(b" ").then(|| (&input[input.len() - rest.len()..], Move::Play(from, to)))
}

fn word_move(input: &str) -> Parsed<'_, Move> {
    let giving_up = alt((
        value(Reason::Resign, tag_no_case("resign")),
        value(Reason::Timeout, tag_no_case("timeout")),
        value(Reason::Forfeit, tag_no_case("forfeit")),
    ));
    alt((
        value(Move::Pass, tag_no_case("pass")),
        value(Move::Draw, tag_no_case("draw")),
        preceded(tag_no_case("skip@"), seat).map(Move::Skip),
        separated_pair(giving_up, char('@'), seat).map(|(reason, seat)| Move::GiveUp(seat, reason)),
    ))
    .parse(input)
}

enum AnnotationPart {
    Outcome(Outcome),
    Piece(TurnedPiece),
    Flag(Point),
    Out(Seat),
    Reason(Reason),
}

fn annotation_part(input: &str) -> Parsed<'_, AnnotationPart> {
    let piece = (one_of("12"), satisfy(|c| c.is_ascii_alphabetic()))
        .map(|(army, letter)| TurnedPiece { army: army as u8 - b'0', letter: letter.to_ascii_uppercase() });
    let part = alt((
        preceded(tag_no_case("flag@"), point).map(AnnotationPart::Flag),
        preceded(tag_no_case("out@"), seat).map(AnnotationPart::Out),
        preceded(tag_no_case("reason@"), reason).map(AnnotationPart::Reason),
        map_opt(alpha1, Outcome::from_word).map(AnnotationPart::Outcome),
        piece.map(AnnotationPart::Piece),
    ));
    preceded(char(':'), part).parse(input)
}

/// All of `:trades:flag@d12`. Nothing may be said twice.
fn annotation(mut input: &str) -> Option<Annotation> {
    let mut annotation = Annotation::default();
    while !input.is_empty() {
        let (rest, part) = annotation_part(input).ok()?;
        let fits = match part {
            AnnotationPart::Outcome(outcome) => annotation.outcome.replace(outcome).is_none(),
            AnnotationPart::Piece(piece) => {
                annotation.piece.replace(piece).is_none()
                    && annotation.outcome.replace(Outcome::Flip).is_none_or(|said| said == Outcome::Flip)
            }
            AnnotationPart::Flag(point) => {
                !annotation.flags.contains(&point) && annotation.flags.try_push(point).is_ok()
            }
            AnnotationPart::Out(seat) => {
                !annotation.outs.contains(&seat) && annotation.outs.try_push(seat).is_ok()
            }
            AnnotationPart::Reason(reason) => annotation.reason.replace(reason).is_none(),
        };
        input = fits.then_some(rest)?;
    }
    Some(annotation)
}

/// More than any way on any board. A game keeps typed chains, and hops can go to and fro without end.
const LONGEST_CHAIN: usize = 128;

impl FromStr for WrittenMove {
    type Err = Error;

    #[inline]
    fn from_str(word: &str) -> Result<Self> {
        let not_a_move = || refusal!(moves::NOT_A_MOVE, quote(word));
        let (rest, mut written) =
            alt((points, word_move.map(WrittenMove::from))).parse(word).map_err(|_| not_a_move())?;
        if written.chain.len() > LONGEST_CHAIN {
            return Err(refusal!(commands::CHAIN_TOO_LONG, LONGEST_CHAIN));
        }
        if rest.starts_with(':') {
            let not_an_annotation = || refusal!(moves::NOT_AN_ENDING, quote(rest));
            written.annotation = Some(annotation(rest).ok_or_else(not_an_annotation)?);
        } else if !rest.is_empty() {
            return Err(not_a_move());
        }
        Ok(written)
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        whole(seat, word).ok_or_else(|| refusal!(moves::NOT_A_SEAT, quote(word)))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        whole(point, word).ok_or_else(|| refusal!(moves::NOT_A_POINT, quote(word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_as_people_type_them() {
        for (typed, clean) in [
            ("D1-E5", "d1e5"),
            ("a6xa7", "a6a7"),
            ("c3", "c3c3"),
            ("c1e5g5", "c1-e5-g5"),
            ("Resign@P2", "resign@p2"),
            ("Skip@P3", "skip@p3"),
            ("c3:2m", "c3c3:2M"),
            ("A6A7:Trades:flag@D12:out@p2:reason@flag", "a6a7:trades:flag@d12:out@p2:reason@flag"),
        ] {
            assert_eq!(typed.parse::<WrittenMove>().map(|mv| mv.to_string()), Ok(clean.to_owned()));
        }
    }

    #[test]
    fn the_shortcut_reads_what_the_grammar_reads() {
        let parts = ["a1", "q9", "m13", "z99", "a0", "a01", "a100", "A1", "a", "1", "a:", "a1-", "军1", ""];
        let mut taken = 0;
        for word in parts.iter().flat_map(|from| parts.map(|to| format!("{from}{to}"))) {
            if let Some((rest, mv)) = plain_move(&format!(" {word} next")) {
                assert_eq!((rest, mv.to_string()), (" next", word.clone()));
                assert_eq!(word.parse(), Ok(WrittenMove::from(mv)));
                taken += 1;
            }
        }
        assert_eq!(taken, 16);
    }

    #[test]
    fn other_words_are_refused() {
        for word in
            ["", "d", "d1e", "d1e5-", "d1e999", "resign", "resign@p7", "a6a7:", "a6a7:wins:loses", "军1"]
        {
            assert!(word.parse::<WrittenMove>().is_err(), "{word}");
        }
    }
}
