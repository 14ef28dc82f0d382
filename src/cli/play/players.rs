//! Who sits at each seat.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, u8};
use nom::combinator::{opt, value, verify};
use nom::sequence::preceded;

use super::prompt::mistyped;
use crate::checkers::Teams;
use crate::game::notation::{list_items, whole};
use crate::game::{Error, Result, Seat, Seats, join, phrase, quote};
use crate::record::Tags;
use crate::variants::{Config, Options};

/// The tag in which a saved game remembers its players.
const TAG: &str = "players";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Controller {
    Human,
    /// The engine, with its skill if one has been chosen.
    Engine(Option<u8>),
}

/// Each seat's player, from p1.
#[derive(Clone, Debug)]
pub struct Players(Vec<Controller>);

impl Players {
    /// The players of a saved game. Another program's tag of the same name is passed over.
    pub fn of_tags(tags: &Tags) -> Option<Self> {
        tags.get(TAG)?.parse().ok()
    }

    /// Notes the players, unless that would write over another program's tag.
    pub fn write_to(&self, tags: &mut Tags) -> Result<()> {
        let is_free = tags.get(TAG).is_none() || Self::of_tags(tags).is_some();
        if is_free { tags.set(TAG, &join(&self.0, ",")) } else { Ok(()) }
    }

    /// A person at every seat.
    pub fn people_only(seats: usize) -> Self {
        Self(vec![Controller::Human; seats])
    }

    /// The same players, with no skills chosen.
    pub fn unskilled(self) -> Self {
        let unsettle = |player| if player == Controller::Human { player } else { Controller::Engine(None) };
        Self(self.0.into_iter().map(unsettle).collect())
    }

    /// One player for each seat, with `skill` for the engines that have none.
    ///
    /// A seat that was left out goes to the engine, or under `Teams` to its first partner's player.
    pub fn seated(mut self, config: &Config, skill: u8) -> Result<Self> {
        let variant = config.variant();
        let (given, seats) = (self.0.len(), variant.seats());
        if given > seats {
            return Err(mistyped(phrase!(
                "{0} players are named, but {1} is for {2}",
                "指定了 {0} 名玩家，但 {1} 只有 {2} 个座位",
                given,
                variant,
                seats
            )));
        }
        let teams = (!variant.is_junqi()).then(|| Teams::new(seats, config.house_rules())).transpose()?;
        for seat in (given..seats).map(Seat::at) {
            let partner = teams.and_then(|teams| self.0.get(teams.of(seat).iter().next()?.index()));
            self.0.push(partner.copied().unwrap_or(Controller::Engine(None)));
        }
        for player in &mut self.0 {
            if let Controller::Engine(own) = player {
                own.get_or_insert(skill);
            }
        }
        Ok(self)
    }

    pub fn people(&self) -> Seats {
        Seats::first(self.0.len()).iter().filter(|seat| self.0[seat.index()] == Controller::Human).collect()
    }

    /// The skill of the seat's engine. At a person's seat the engine gives hints, at full strength.
    pub fn skill(&self, seat: Seat) -> u8 {
        if let Controller::Engine(Some(skill)) = self.0[seat.index()] { skill } else { Options::MAX_SKILL }
    }
}

impl Default for Players {
    fn default() -> Self {
        Self(vec![Controller::Human])
    }
}

impl FromStr for Players {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let player = |item| {
            let skill = opt(preceded(char(':'), verify(u8, |&skill| skill <= Options::MAX_SKILL)));
            let engine = preceded(tag_no_case("engine"), skill).map(Controller::Engine);
            whole(alt((value(Controller::Human, tag_no_case("human")), engine)), item).ok_or_else(|| {
                let (item, most) = (quote(item), Options::MAX_SKILL);
                Error::syntax(format!(
                    "{item} is no player: write human, engine, or engine:0 to engine:{most}"
                ))
            })
        };
        let items = list_items(text);
        if items.is_empty() {
            return player(text).map(|only| Self(vec![only]));
        }
        items.into_iter().map(player).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Engine(None) => f.write_str("engine"),
            Self::Engine(Some(skill)) => write!(f, "engine:{skill}"),
        }
    }
}
