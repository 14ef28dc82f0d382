//! The winning chances over a game.

use crate::game::{Geometry, Language, Seat, Seats, join, say};
use crate::render::Paint;
use crate::review::report::{MoveReview, Review};
use crate::variants::Game;

/// An SVG that stretches to its box, with a ply to each unit across and a percent to each down, and its caption.
///
/// Between two sides every chance is drawn as that of the first judged seat's side.
pub fn figure(review: &Review, game: &Game, geometry: &Geometry, language: Language) -> String {
    let team = |seat: Seat| geometry.seats[seat.index()].team;
    let has_two_sides = game.variant().is_junqi() || game.variant().seats() == 2;
    let first = review.summary.first().map_or(Seat::P1, |it| it.seat);
    let place = |judged: &MoveReview, chance: f64| {
        let is_rival = has_two_sides && !team(first).contains(judged.seat);
        format!("{},{:.1}", judged.ply, 100.0 * if is_rival { chance } else { 1.0 - chance })
    };
    let line = |seats: Seats, attributes: String, chance: fn(&MoveReview) -> Option<f64>| {
        let own = review.analysis.iter().filter(|judged| seats.contains(judged.seat));
        let points = join(own.filter_map(|judged| Some(place(judged, chance(judged)?))), " ");
        format!(r#"<polyline {attributes} points="{points}"/>"#)
    };
    let stroke = |seat| format!(r#"stroke="{}""#, Paint::of_seat(geometry, seat));
    let (all, is_shared) = (Seats::first(Seat::MAX), has_two_sides && !game.variant().has_secrets());
    let mut drawing =
        line(all, r#"class="truth""#.to_owned(), |judged| Some(judged.hindsight.as_ref()?.chance));
    for seat in review.summary.iter().map(|it| it.seat).take(if is_shared { 1 } else { Seat::MAX }) {
        drawing += &line(if is_shared { all } else { Seats::only(seat) }, stroke(seat), |judged| {
            Some(judged.chance)
        });
    }
    for (judged, mark) in review.analysis.iter().filter_map(|judged| Some((judged, judged.mark?))) {
        drawing += &format!(r#"<path class="dot {mark}" d="M{}h0"/>"#, place(judged, judged.chance));
    }
    let side = join(team(first).iter(), "+");
    let mut caption = match (has_two_sides, is_shared) {
        (false, _) => say!(language, "Each seat's winning chance", "各方的胜率"),
        (true, true) => say!(language, "The winning chance of {side}", "{side} 的胜率"),
        (true, false) => {
            say!(language, "The winning chance of {side}, as each seat saw it", "各方眼中 {side} 的胜率")
        }
    };
    if review.analysis.iter().any(|judged| judged.hindsight.is_some()) {
        caption += language.pick("; grey on the true board", "；灰线为真实棋盘");
    }
    let width = game.plies() + 2;
    format!(
        r#"<figcaption>{caption}</figcaption><div><span>100%</span><span>50%</span><span>0%</span><svg id="graph" viewBox="0 0 {width} 100" preserveAspectRatio="none" role="img" aria-label="{caption}"><path class="axis" d="M0 50H{width}"/><path id="cursor"/>{drawing}</svg></div>"#
    )
}
