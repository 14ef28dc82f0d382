//! The grammar of `go`.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1};
use nom::combinator::{all_consuming, not, opt, value};
use nom::multi::many0;
use nom::sequence::preceded;

use super::Command;
use crate::game::notation::{Parsed, keyword, seat, whole, word};
use crate::game::{Result, Seat, WrittenMove, quote, refusal};
use crate::search::Limits;

#[derive(Clone, Copy)]
enum GoKeyword {
    Depth,
    Nodes,
    MoveTime,
    MovesToGo,
    Infinite,
    Ponder,
    SearchMoves,
    Time(Seat),
    Increment(Seat),
}

fn key(input: &str) -> Parsed<'_, GoKeyword> {
    let owner = || alt((value(Seat::P1, tag_no_case("w")), value(Seat::P2, tag_no_case("b")), seat));
    let clock = alt((
        (owner(), tag_no_case("time")).map(|(seat, _)| GoKeyword::Time(seat)),
        (owner(), tag_no_case("inc")).map(|(seat, _)| GoKeyword::Increment(seat)),
    ));
    alt((
        value(GoKeyword::Depth, keyword("depth")),
        value(GoKeyword::Nodes, keyword("nodes")),
        value(GoKeyword::MoveTime, keyword("movetime")),
        value(GoKeyword::MovesToGo, keyword("movestogo")),
        value(GoKeyword::Infinite, keyword("infinite")),
        value(GoKeyword::Ponder, keyword("ponder")),
        value(GoKeyword::SearchMoves, keyword("searchmoves")),
        word.and_then(all_consuming(clock)),
    ))
    .parse(input)
}

/// A number too large to hold is a limit that is never reached, like the largest that can be held.
pub(super) fn count(input: &str) -> Parsed<'_, u64> {
    preceded(opt(char('+')), digit1).map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(input)
}

/// GUIs send a negative time for a clock that has run out.
fn clock_time(input: &str) -> Parsed<'_, u64> {
    alt((value(0, (char('-'), digit1)), count)).parse(input)
}

/// Takes the next word off `rest`, as the number that `name` needs.
pub(super) fn number(name: &str, rest: &mut &str, grammar: fn(&str) -> Parsed<'_, u64>) -> Result<u64> {
    let (after, text) = word(rest).map_err(|_| refusal!(commands::NEEDS_NUMBER, name))?;
    *rest = after;
    whole(grammar, text).ok_or_else(|| refusal!(commands::NOT_A_NUMBER, name, quote(text)))
}

pub(super) fn narrow(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

/// A search or a perft, from the words after `go`.
pub fn parse(arguments: &str) -> Result<Command> {
    let Ok((mut rest, _)) = keyword("perft").parse(arguments) else {
        return Ok(Command::Go(Box::new(limits(arguments)?)));
    };
    let depth = number("perft", &mut rest, count)?;
    match word(rest) {
        Ok((_, extra)) => Err(refusal!(commands::PERFT_EXTRA, quote(extra))),
        Err(_) => Ok(Command::Perft(narrow(depth))),
    }
}

fn limits(mut rest: &str) -> Result<Limits> {
    let mut limits = Limits::default();
    while let Ok((after, name)) = word(rest) {
        let key = whole(key, name).ok_or_else(|| refusal!(commands::UNKNOWN_LIMIT, quote(name)))?;
        rest = after;
        let mut next = |grammar| number(name, &mut rest, grammar);
        match key {
            GoKeyword::Depth => limits.depth = Some(narrow(next(count)?)),
            GoKeyword::Nodes => limits.nodes = Some(next(count)?),
            GoKeyword::MoveTime => limits.movetime = Some(Duration::from_millis(next(count)?)),
            GoKeyword::MovesToGo => limits.moves_to_go = Some(narrow(next(count)?)),
            GoKeyword::Infinite => limits.infinite = true,
            GoKeyword::Ponder => limits.ponder = true,
            GoKeyword::Time(seat) => {
                limits.clocks[seat.index()].time = Some(Duration::from_millis(next(clock_time)?))
            }
            GoKeyword::Increment(seat) => {
                limits.clocks[seat.index()].increment = Duration::from_millis(next(count)?)
            }
            GoKeyword::SearchMoves => rest = search_moves(rest, &mut limits)?,
        }
    }
    Ok(limits)
}

/// Reads moves up to the next limit, and returns what is left.
fn search_moves<'a>(input: &'a str, limits: &mut Limits) -> Result<&'a str> {
    let (rest, words) = many0(preceded(not(key), word)).parse(input).unwrap_or_default();
    if words.is_empty() {
        return Err(refusal!(commands::NEEDS_SEARCH_MOVE));
    }
    for word in words {
        let mv = word.parse::<WrittenMove>().map_err(|error| error.within("searchmoves"))?.mv;
        limits.search_moves.push(mv);
    }
    Ok(rest)
}
