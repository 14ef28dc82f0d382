//! The house rules.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::course::{Course, triangle};
use super::teams::TEAMS;
use super::{Bitboard, Corner, Hole, Teams};
use crate::game::{HouseRule, HouseRules, Result, Seat, Seats, Values, join, quote, refusal};

const TRIANGLES: HouseRule = HouseRule {
    name: "Triangles",
    values: Values::Choice(&["rival", "own", "open"]),
    about: "Where a move may not end: in another player's triangle, in any but one's own two, or nowhere.",
};
const BLOCKING: HouseRule = HouseRule {
    name: "Blocking",
    values: Values::Choice(&["swap", "fill", "off"]),
    about: "The answer to a rival peg in the goal: swap with it, win with a full goal, or none.",
};
const GOAL_LOCK: HouseRule = HouseRule {
    name: "GoalLock",
    values: Values::Switch(false),
    about: "A peg in its goal may not leave it.",
};
const LONG_JUMPS: HouseRule = HouseRule {
    name: "LongJumps",
    values: Values::Switch(false),
    about: "A hop may clear a distant peg and land as far behind it.",
};
const PEGS: HouseRule = HouseRule {
    name: "Pegs",
    values: Values::Choice(&["10", "15"]),
    about: "The number of pegs of each player.",
};
const SEATS: HouseRule = HouseRule {
    name: "Seats",
    values: Values::Text(|text| corners(text).map(|corners| join(corners, ","))),
    about: "The starting triangles in turn order, such as S,NW.",
};
const COLORS: HouseRule = HouseRule {
    name: "Colors",
    values: Values::Text(super::geometry::clean_colors),
    about: "The colour of each seat's pegs, such as red,blue.",
};
const PLAY_OUT: HouseRule =
    HouseRule { name: "PlayOut", values: Values::Switch(false), about: "The others play on for places." };
const LAST_REPLY: HouseRule = HouseRule {
    name: "LastReply",
    values: Values::Switch(false),
    about: "It is a draw if the second player could come home right after the first.",
};
const NO_MOVE: HouseRule = HouseRule {
    name: "NoMove",
    values: Values::Choice(&["pass", "loss"]),
    about: "A seat with no move passes, or loses and ends the game.",
};
const MOVE_LIMIT: HouseRule = HouseRule {
    name: "MoveLimit",
    values: Values::Count { default: 200, max: 1_000_000 },
    about: "Moves by each seat before a draw; 0 for no limit.",
};

/// The house rules that apply to a game for this many players.
pub fn house_rules(seats: usize) -> &'static [&'static HouseRule] {
    static BY_SEATS: LazyLock<[Vec<&HouseRule>; Seat::MAX]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let seats = index + 1;
            let mut rules = vec![
                &HouseRule::FIRST,
                &TRIANGLES,
                &BLOCKING,
                &GOAL_LOCK,
                &LONG_JUMPS,
                &SEATS,
                &COLORS,
                &PLAY_OUT,
                &MOVE_LIMIT,
            ];
            rules.extend((seats <= 2).then_some(&PEGS));
            rules.extend((seats == 2).then_some(&LAST_REPLY));
            rules.extend([&NO_MOVE, &HouseRule::REPETITION_DRAW]);
            rules.extend(Teams::are_possible(seats).then_some(&TEAMS));
            rules
        })
    });
    &BY_SEATS[seats - 1]
}

fn corners(text: &str) -> Result<ArrayVec<Corner, 6>> {
    let mut corners = ArrayVec::new();
    for word in crate::game::notation::list_items(text) {
        let unknown = || refusal!(commands::UNKNOWN_TRIANGLE, quote(word), join(Corner::ALL, ", "));
        let corner = Corner::from_word(word).ok_or_else(unknown)?;
        corners.try_push(corner).map_err(|_| refusal!(commands::TOO_MANY_TRIANGLES))?;
    }
    if corners.is_empty() { Err(refusal!(commands::WRITE_TRIANGLES)) } else { Ok(corners) }
}

/// What the rules do about a rival peg that blocks a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocking {
    Swap,
    Fill,
    Off,
}

/// A variant with its house rules, ready for use.
#[derive(Clone, Debug)]
pub struct Rules {
    courses: Vec<Course>,
    pub first: Seat,
    pub pegs: usize,
    pub blocking: Blocking,
    pub goal_lock: bool,
    pub long_jumps: bool,
    pub play_out: bool,
    pub last_reply: bool,
    pub no_move_loses: bool,
    pub repetition_draws: bool,
    pub teams: Teams,
    pub move_limit: Option<u32>,
    pub colors: Option<String>,
}

impl Rules {
    pub fn new(seats: usize, house: &HouseRules) -> Result<Self> {
        let pegs = if seats <= 2 && house.choice(&PEGS) == 1 { 15 } else { 10 };
        let corners = seating(seats, house, pegs)?;
        let in_use = corners.iter().flat_map(|&corner| [corner, corner.opposite()]);
        let closed = match house.choice(&TRIANGLES) {
            0 => union(in_use.map(|corner| triangle(corner, pegs))),
            1 => union(in_use.map(|c| triangle(c, pegs)).chain(Corner::ALL.iter().map(|&c| triangle(c, 10)))),
            _ => Bitboard::EMPTY,
        };
        let goal_lock = house.switch(&GOAL_LOCK);
        Ok(Self {
            courses: corners.iter().map(|&corner| Course::new(corner, pegs, closed, goal_lock)).collect(),
            first: house.first(seats)?,
            pegs,
            blocking: [Blocking::Swap, Blocking::Fill, Blocking::Off][house.choice(&BLOCKING)],
            goal_lock,
            repetition_draws: house.switch(&HouseRule::REPETITION_DRAW),
            long_jumps: house.switch(&LONG_JUMPS),
            play_out: house.switch(&PLAY_OUT),
            last_reply: seats == 2 && house.switch(&LAST_REPLY),
            no_move_loses: house.choice(&NO_MOVE) == 1,
            teams: Teams::new(seats, house)?,
            move_limit: Some(house.count(&MOVE_LIMIT)).filter(|&limit| limit > 0),
            colors: house.get(&COLORS).map(str::to_owned),
        })
    }

    /// The same game with no closed triangles and no goal lock.
    pub fn relaxed(&self) -> Self {
        let open = |course: &Course| Course::new(course.corner, self.pegs, Bitboard::EMPTY, false);
        Self { courses: self.courses.iter().map(open).collect(), goal_lock: false, ..self.clone() }
    }

    /// Whether play may go on after a seat is home.
    #[inline]
    pub fn plays_on(&self) -> bool {
        self.play_out || self.teams.have_partners()
    }

    pub fn seats(&self) -> Seats {
        Seats::first(self.courses.len())
    }

    #[inline(always)]
    pub fn course(&self, seat: Seat) -> &Course {
        &self.courses[seat.index()]
    }

    /// Whether `GoalLock` forbids this step or single hop.
    pub fn locks(&self, seat: Seat, from: Hole, to: Hole) -> bool {
        let goal = &self.course(seat).goal;
        self.goal_lock && goal.contains(from) && !goal.contains(to)
    }
}

fn seating(seats: usize, house: &HouseRules, pegs: usize) -> Result<ArrayVec<Corner, 6>> {
    use Corner::{North, NorthEast, NorthWest, South, SouthWest};
    let Some(text) = house.get(&SEATS) else {
        let usual: &[Corner] = match seats {
            2 => &[South, North],
            3 => &[South, NorthWest, NorthEast],
            4 => &[South, SouthWest, North, NorthEast],
            _ => &Corner::ALL[..seats],
        };
        return Ok(usual.iter().copied().collect());
    };
    let corners = corners(text)?;
    if corners.len() != seats {
        return Err(refusal!(commands::TRIANGLE_COUNT, text, corners.len(), seats));
    }
    for (index, &a) in corners.iter().enumerate() {
        if let Some(b) =
            corners[..index].iter().find(|&&b| !(triangle(a, pegs) & triangle(b, pegs)).is_empty())
        {
            return Err(refusal!(commands::TRIANGLES_OVERLAP, text, pegs, b.word(), a.word()));
        }
    }
    Ok(corners)
}

fn union(sets: impl Iterator<Item = Bitboard>) -> Bitboard {
    sets.fold(Bitboard::EMPTY, |all, set| all | set)
}
