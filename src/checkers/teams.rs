//! The seats that win together.

use nom::branch::alt;
use nom::character::complete::{one_of, space0, space1};
use nom::combinator::recognize;
use nom::multi::separated_list1;

use crate::game::notation::{seat, whole};
use crate::game::sort::CompactSort;
use crate::game::{HouseRule, HouseRules, Result, Seat, Seats, Values, join, refusal};

pub(super) const TEAMS: HouseRule = HouseRule {
    name: "Teams",
    values: Values::Text(|text| parse(text).map(|teams| write(&teams))),
    about: "The seats that win together once all of them are home, such as p1+p3,p2+p4.",
};

/// Each seat's team. Without the rule, each seat is a team of one.
#[derive(Clone, Copy, Debug)]
pub struct Teams([Seats; Seat::MAX]);

impl Teams {
    pub(super) const fn are_possible(seats: usize) -> bool {
        matches!(seats, 4 | 6)
    }

    pub fn new(seats: usize, house: &HouseRules) -> Result<Self> {
        let mut by_seat = std::array::from_fn(|index| Seats::only(Seat::at(index)));
        let Some(text) = house.get(&TEAMS).filter(|_| Self::are_possible(seats)) else {
            return Ok(Self(by_seat));
        };
        let teams = parse(text)?;
        if teams.iter().flat_map(|team| team.iter()).collect::<Seats>() != Seats::first(seats) {
            return Err(refusal!(commands::TEAMS_OF_OTHER_SEATS, text, seats));
        }
        for team in teams {
            team.iter().for_each(|seat| by_seat[seat.index()] = team);
        }
        Ok(Self(by_seat))
    }

    /// The seat and its partners.
    #[inline]
    pub fn of(&self, seat: Seat) -> Seats {
        self.0[seat.index()]
    }

    pub fn have_partners(&self) -> bool {
        self.0[0].len() > 1
    }

    /// Those of `seats` that are not on `seat`'s team.
    pub fn rivals_of(&self, seat: Seat, seats: Seats) -> Seats {
        seats.iter().filter(|&other| !self.of(seat).contains(other)).collect()
    }

    /// Whether `seats` has members of at least two teams.
    pub fn compete(&self, seats: Seats) -> bool {
        seats.iter().next().is_some_and(|seat| !self.rivals_of(seat, seats).is_empty())
    }

    /// Whether neither the seat nor any of its partners is in `playing`.
    pub fn have_left(&self, seat: Seat, playing: Seats) -> bool {
        self.of(seat).iter().all(|member| !playing.contains(member))
    }
}

/// The teams, in the order of their first seats.
fn parse(text: &str) -> Result<Vec<Seats>> {
    let mark = |marks| recognize((space0, one_of(marks), space0));
    let team = separated_list1(mark("+＋&"), seat);
    let lists = whole(separated_list1(alt((mark(",，、;；"), space1)), team), text)
        .ok_or_else(|| refusal!(commands::WRITE_TEAMS))?;
    let mut named = Seats::NONE;
    for &seat in lists.iter().flatten() {
        if named.contains(seat) {
            return Err(refusal!(commands::SEAT_TWICE, seat));
        }
        named = named.with(seat);
    }
    if lists.len() < 2 || lists.iter().any(|list| list.len() != lists[0].len()) {
        return Err(refusal!(commands::UNEQUAL_TEAMS));
    }
    let mut teams: Vec<Seats> = lists.into_iter().map(Seats::from_iter).collect();
    teams.order_by_key(|team| team.iter().next());
    Ok(teams)
}

fn write(teams: &[Seats]) -> String {
    join(teams.iter().map(|team| join(team.iter(), "+")), ",")
}
