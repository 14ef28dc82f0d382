//! The grammar of `review` and `puzzles`, and their replies as text.

use std::fmt::{self, Formatter};
use std::time::Duration;

use super::go::{count, narrow, number};
use super::{Command, command::Verb};
use crate::game::notation::word;
use crate::game::{Language, Result, Seat, Seats, quote, refusal};
use crate::review::{MoveReview, Odds, Puzzle, Review, SeatReview, TurningPoint};
use crate::search::Limits;

/// The arguments of `review` or `puzzles`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReviewRequest {
    pub limits: Limits,
    pub seats: Seats,
    pub hindsight: bool,
    pub page: bool,
    /// In percent.
    pub margin: Option<u8>,
}

pub fn parse(verb: Verb, mut rest: &str) -> Result<Command> {
    let (mut request, is_review) = (Box::<ReviewRequest>::default(), verb == Verb::Review);
    while let Ok((after, name)) = word(rest) {
        rest = after;
        let mut next = || number(name, &mut rest, count);
        match name.to_ascii_lowercase().as_str() {
            "nodes" => request.limits.nodes = Some(next()?),
            "depth" => request.limits.depth = Some(narrow(next()?)),
            "movetime" => request.limits.movetime = Some(Duration::from_millis(next()?)),
            "margin" if !is_review => {
                let margin = u8::try_from(next()?).ok().filter(|margin| (1..=100).contains(margin));
                request.margin = Some(margin.ok_or_else(|| refusal!(reviews::BAD_MARGIN))?);
            }
            "hindsight" if is_review => request.hindsight = true,
            "page" if is_review => request.page = true,
            "seat" | "seats" => {
                let (after, seats) = word(rest).map_err(|_| refusal!(commands::NEEDS_MORE, name, "p1,p3"))?;
                (rest, request.seats) =
                    (after, seats.split(',').map(str::parse::<Seat>).collect::<Result<_>>()?);
            }
            _ => {
                return Err(refusal!(
                    commands::CANNOT_TAKE,
                    verb.word(),
                    quote(name),
                    verb.usage(Language::English).form
                ));
            }
        }
    }
    Ok(if is_review { Command::Review(request) } else { Command::Puzzles(request) })
}

pub fn write_review(f: &mut Formatter<'_>, review: &Review, language: Language) -> fmt::Result {
    review.analysis.iter().try_for_each(|judged| write_move(f, judged, language))?;
    for summary in &review.summary {
        let SeatReview { seat, moves, inaccuracies, mistakes, blunders, accuracy, .. } = summary;
        write!(
            f,
            "review seat {seat} moves {moves} inaccuracies {inaccuracies} mistakes {mistakes} blunders {blunders}"
        )?;
        accuracy.iter().try_for_each(|accuracy| write!(f, " accuracy {accuracy}"))?;
        writeln!(f)?;
    }
    for TurningPoint { ply, seat, before, after, luck } in &review.turning_points {
        write!(f, "review turningpoint {ply} seat {seat} before {before} after {after}")?;
        luck.iter().try_for_each(|luck| write!(f, " luck {luck}"))?;
        writeln!(f)?;
    }
    writeln!(f, "review end complete {}", review.complete)
}

fn write_move(f: &mut Formatter<'_>, judged: &MoveReview, language: Language) -> fmt::Result {
    let MoveReview { ply, seat, played, chance, best, best_chance, .. } = judged;
    write!(
        f,
        "review ply {ply} seat {seat} move {played} chance {chance} best {best} bestchance {best_chance}"
    )?;
    judged.mark.iter().try_for_each(|mark| write!(f, " mark {mark}"))?;
    judged.reason.iter().try_for_each(|reason| write!(f, " reason {}", reason.code))?;
    if let Some(Odds { wins, trades, loses }) = judged.attack.map(|attack| attack.odds) {
        write!(f, " odds {wins},{trades},{loses}")?;
    }
    if let Some(truth) = &judged.hindsight {
        write!(
            f,
            " truechance {} truebest {} truebestchance {}",
            truth.chance, truth.best, truth.best_chance
        )?;
    }
    judged.comment.iter().try_for_each(|comment| write!(f, " comment {}", comment.get(language)))?;
    writeln!(f)
}

pub fn write_puzzles(f: &mut Formatter<'_>, puzzles: &[Puzzle], complete: bool) -> fmt::Result {
    puzzles.iter().try_for_each(|puzzle| writeln!(f, "puzzles record {}", puzzle.record))?;
    writeln!(f, "puzzles end complete {complete}")
}
