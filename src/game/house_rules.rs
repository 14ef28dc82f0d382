//! House rules as options: how a game declares them, and the values that a user has set.

use nom::character::complete::u32;

use super::notation::whole;
use super::sort::CompactSort;
use super::{Error, OneOf, Result, Seat, quote, refusal};

/// A rule that a user can set by name.
#[derive(Debug)]
pub struct HouseRule {
    pub name: &'static str,
    pub values: Values,
    /// One sentence, for `help` and menus.
    pub about: &'static str,
}

/// What a house rule may be set to.
#[derive(Debug)]
pub enum Values {
    /// `true` or `false`, with this default.
    Switch(bool),
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    /// A whole number from 0 to `max`.
    Count { default: u32, max: u32 },
    /// Free text with no fixed default. The function checks it and gives its clean form, or the cause.
    Text(fn(&str) -> Result<String>),
}

impl HouseRule {
    /// Every game has this rule.
    pub const FIRST: Self = Self {
        name: "First",
        values: Values::Choice(&["p1", "p2", "p3", "p4", "p5", "p6"]),
        about: "The seat that moves first.",
    };

    /// Each game has its own default for this one.
    pub const REPETITION_DRAW: Self = Self {
        name: "RepetitionDraw",
        values: Values::Switch(true),
        about: "A position that comes up for the third time is a draw. Unless it is set, Junqi has no such draw.",
    };

    /// The value as qiju writes it.
    fn clean(&self, value: &str) -> Result<String> {
        let one_of = |words: &[&str]| {
            let found = words.iter().find(|word| word.eq_ignore_ascii_case(value));
            found.map(|&word| word.to_owned()).ok_or_else(|| refusal!(commands::WRITE_ONE_OF, OneOf(words)))
        };
        match self.values {
            Values::Switch(_) => one_of(&["true", "false"]),
            Values::Choice(words) => one_of(words),
            Values::Count { max, .. } => whole(u32, value)
                .filter(|&count| count <= max)
                .map(|count| count.to_string())
                .ok_or_else(|| refusal!(commands::WRITE_NUMBER, 0_u32, max)),
            Values::Text(check) => check(value),
        }
    }
}

/// The house rules that have been set, of any game. The others have their defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HouseRules(Vec<(&'static str, String)>);

impl HouseRules {
    /// Sets a rule, or unsets it for the value `default`.
    pub fn set(&mut self, rule: &HouseRule, value: &str) -> Result<()> {
        let value = value.trim();
        let refusal = |cause: Error| cause.of_value(rule.name, &quote(value));
        let clean = (!value.eq_ignore_ascii_case("default")).then(|| rule.clean(value));
        self.put(rule, clean.transpose().map_err(refusal)?);
        Ok(())
    }

    /// Sets a rule to a value that is known to be in its clean form, or unsets it.
    pub fn put(&mut self, rule: &HouseRule, clean: Option<String>) {
        self.0.retain(|&(name, _)| name != rule.name);
        self.0.extend(clean.map(|clean| (rule.name, clean)));
        // Equal settings must compare equal, in whatever order they were made.
        self.0.order_by(Ord::cmp);
    }

    /// The rule's clean value, if it was set.
    pub fn get(&self, rule: &HouseRule) -> Option<&str> {
        self.0.iter().find(|&&(name, _)| name == rule.name).map(|(_, value)| value.as_str())
    }

    /// The value of a [`Values::Switch`].
    pub fn switch(&self, rule: &HouseRule) -> bool {
        self.get(rule).map_or(matches!(rule.values, Values::Switch(true)), |value| value == "true")
    }

    /// The place of a [`Values::Choice`]'s value among its words.
    pub fn choice(&self, rule: &HouseRule) -> usize {
        let (Values::Choice(words), Some(value)) = (&rule.values, self.get(rule)) else { return 0 };
        words.iter().position(|&word| word == value).unwrap_or(0)
    }

    /// The value of a [`Values::Count`].
    pub fn count(&self, rule: &HouseRule) -> u32 {
        let Values::Count { default, .. } = rule.values else { return 0 };
        self.get(rule).and_then(|value| value.parse().ok()).unwrap_or(default)
    }

    /// The seat that moves first in a game with this many seats.
    pub fn first(&self, seats: usize) -> Result<Seat> {
        let seat = Seat::at(self.choice(&HouseRule::FIRST));
        if seat.index() >= seats {
            return Err(refusal!(moves::FIRST_NOT_IN_GAME, seat));
        }
        Ok(seat)
    }
}
