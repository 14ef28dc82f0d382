//! The star as a drawing program needs it.

use super::hole::ROW_LENGTHS;
use super::{Hole, Rules};
use crate::game::colors::{DEFAULT_COLORS, rgb};
use crate::game::notation::list_items;
use crate::game::{Geometry, Link, LinkKind, Result, Seat, SeatInfo, Site, SiteKind, quote, refusal};

/// The holes as a FEN lists them: rows from the top, each from the left.
pub fn reading_order() -> impl Iterator<Item = Hole> {
    let mut end = Hole::ALL.len();
    ROW_LENGTHS.into_iter().flat_map(move |length| {
        end -= length;
        (end..end + length).map(|ordinal| Hole::ALL[ordinal])
    })
}

/// Checks the value of `Colors`.
pub fn clean_colors(text: &str) -> Result<String> {
    let colors = list_items(text);
    if !(1..=Seat::MAX).contains(&colors.len()) {
        return Err(refusal!(commands::WRITE_COLORS));
    }
    match colors.iter().find(|color| rgb(color).is_none()) {
        Some(color) => Err(refusal!(commands::UNKNOWN_COLOR, quote(color))),
        None => Ok(colors.join(",").to_ascii_lowercase()),
    }
}

pub fn geometry(rules: &Rules) -> Geometry {
    const ROW_HEIGHT: f32 = 0.866;
    let seats = || rules.seats().iter();
    let site = |hole: Hole| {
        let (x, y) = hole.coordinates();
        Site {
            point: hole.point(),
            x: (2 * x + y + 12) as f32 / 2.0,
            y: (8 - y) as f32 * ROW_HEIGHT,
            kind: SiteKind::Hole,
            home: seats().find(|&seat| rules.course(seat).start.contains(hole)),
            goal: seats().find(|&seat| rules.course(seat).goal.contains(hole)),
        }
    };
    let links_from = |hole: Hole| {
        let one_of_each_pair = [0, 3, 4].into_iter().filter_map(move |direction| hole.neighbour(direction));
        one_of_each_pair.map(move |next| Link { ends: [hole.point(), next.point()], kind: LinkKind::Line })
    };
    // Seats beyond the user's list take the default colours that the list does not use.
    let chosen = list_items(rules.colors.as_deref().unwrap_or(""));
    let colors = chosen.iter().chain(DEFAULT_COLORS.iter().filter(|color| !chosen.contains(color)));
    let seat_info = |(seat, color): (Seat, &&str)| SeatInfo {
        seat,
        color: (*color).to_owned(),
        rotation: (360 - 60 * rules.course(seat).corner as u16) % 360,
        team: rules.teams.of(seat),
        layout: Vec::new(),
    };
    Geometry {
        sites: reading_order().map(site).collect(),
        links: reading_order().flat_map(links_from).collect(),
        seats: seats().zip(colors).map(seat_info).collect(),
        kinds: Vec::new(),
    }
}
