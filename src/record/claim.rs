//! The `result` tag: what a record claims about its own end.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{one_of, space0};
use nom::combinator::{opt, recognize, value, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::Tags;
use crate::game::notation::{Parsed, seat, whole};
use crate::game::{Result, Seat, Seats, Status, quote, refusal};

pub const RESULT_TAG: &str = "result";

/// The tag's value as qiju writes it: `p1`, `p1,p3`, `draw`, or `*` for a game that goes on.
pub fn result_word(status: Status) -> String {
    match status {
        Status::Turn(_) => "*".to_owned(),
        Status::Over { winners: Seats::NONE, .. } => "draw".to_owned(),
        Status::Over { winners, .. } => winners.to_string(),
    }
}

/// What is said of how a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// These seats won. One may stand for its team.
    Won(Seats),
    Drawn,
    Unfinished,
    /// `none`, which the protocol says both of a draw and of a game that goes on.
    NoWinner,
}

impl Claim {
    pub fn parse(text: &str) -> Option<Self> {
        whole(claim, text.trim())
    }

    pub fn agrees_with(self, status: Status) -> bool {
        match (self, status) {
            (Self::Unfinished | Self::NoWinner, Status::Turn(_)) => true,
            (Self::Drawn | Self::NoWinner, Status::Over { winners, .. }) => winners.is_empty(),
            (Self::Won(seats), Status::Over { winners, .. }) => (seats - winners).is_empty(),
            _ => false,
        }
    }
}

fn claim(input: &str) -> Parsed<'_, Claim> {
    let score = |first, second| (tag(first), one_of("-–—:"), tag(second));
    let seats = separated_list1((one_of(",+，"), space0), seat);
    let wins = (space0, tag_no_case("win"), opt(one_of("sS")));
    alt((
        terminated(seats, opt(wins)).map(|seats| Claim::Won(seats.into_iter().collect())),
        value(Claim::Won(Seats::only(Seat::P1)), score("1", "0")),
        value(Claim::Won(Seats::only(Seat::P2)), score("0", "1")),
        value(Claim::Drawn, alt((score("1/2", "1/2"), score("½", "½"), score("0.5", "0.5")))),
        value(Claim::Drawn, tag_no_case("draw")),
        value(Claim::Unfinished, alt((tag("*"), tag_no_case("unfinished")))),
        value(Claim::NoWinner, tag_no_case("none")),
    ))
    .parse(input)
}

/// A result after the last move: a score, `*`, `p1 wins`, or any claim after the word `result`.
pub fn typed_result(input: &str) -> Parsed<'_, &str> {
    let label = (alt((tag_no_case(RESULT_TAG), tag("结果"))), space0, opt(one_of(":=")), space0);
    // Alone, `p1` is a point and `draw` is a move.
    let is_clear = |text: &str| !text.starts_with(char::is_alphabetic) || text.ends_with("wins");
    alt((preceded(label, recognize(claim)), verify(recognize(claim), is_clear))).parse(input)
}

/// Whether two results can be those of one game. A seat may stand for its team.
pub fn say_the_same(one: &str, other: &str) -> bool {
    match (Claim::parse(one), Claim::parse(other)) {
        (Some(Claim::Won(one)), Some(Claim::Won(other))) => one.iter().any(|seat| other.contains(seat)),
        (one, other) => one == other,
    }
}

/// Refuses a `result` tag that says something other than `status`.
pub fn confirm(tags: &Tags, status: Status) -> Result<()> {
    let Some(text) = tags.get(RESULT_TAG) else { return Ok(()) };
    let claim = Claim::parse(text).ok_or_else(|| refusal!(records::NOT_A_RESULT, quote(text)))?;
    match status {
        _ if claim.agrees_with(status) => Ok(()),
        Status::Turn(_) => Err(refusal!(records::RESULT_TOO_SOON, quote(text))),
        Status::Over { .. } => Err(refusal!(records::WRONG_RESULT, quote(text), status)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Reason;

    #[test]
    fn each_claim_agrees_only_with_its_own_end() {
        let won = |seats: [usize; 2]| Status::Over {
            winners: seats.into_iter().map(Seat::at).collect(),
            reason: Reason::Flag,
        };
        let ends = [won([0, 2]), won([1, 3]), Status::drawn(Reason::Quiet), Status::Turn(Seat::P1)];
        for (claims, agrees) in [
            (
                &["p1", "P1,P3", "p3, p1", "1-0", "p1win", &result_word(ends[0])][..],
                [true, false, false, false],
            ),
            (&["p2", "0-1", "p2 wins", &result_word(ends[1])], [false, true, false, false]),
            (&["Draw", "1/2-1/2", "½-½", &result_word(ends[2])], [false, false, true, false]),
            (&[&result_word(ends[3])], [false, false, false, true]),
            (&["none"], [false, false, true, true]),
            (&["p1,p2", "red", ""], [false; 4]),
        ] {
            for claim in claims {
                let mut tags = Tags::default();
                tags.set("Result", claim).unwrap();
                assert_eq!(ends.map(|status| confirm(&tags, status).is_ok()), agrees, "{claim}");
            }
        }
    }
}
