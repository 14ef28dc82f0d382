//! Options as a menu shows them.

use crate::game::{HouseRule, Values};
use crate::variants::Variant;

/// What an option may be set to, in UCI's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A whole number.
    Spin {
        /// The lowest.
        min: u64,
        /// The highest.
        max: u64,
    },
    /// One of these words.
    Combo(Vec<&'static str>),
    /// Free text.
    Text,
}

impl OptionKind {
    /// The word that the protocol uses.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::Spin { .. } => "spin",
            Self::Combo(_) => "combo",
            Self::Text => "string",
        }
    }
}

/// An option as a menu shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// As `setoption` takes it.
    pub name: &'static str,
    /// What it may be set to.
    pub kind: OptionKind,
    /// Setting the option to this changes nothing. It is empty for a text option that is not set.
    pub value: String,
    /// What it means, in one sentence. It is in the session's language, as the titles are.
    pub about: &'static str,
    /// Its label in a menu.
    pub title: &'static str,
    /// The label of each word of an [`OptionKind::Combo`]. It is empty for other kinds.
    pub titles: Vec<&'static str>,
}

pub fn kind_and_default(rule: &HouseRule) -> (OptionKind, String) {
    match rule.values {
        Values::Switch(default) => (OptionKind::Check, default.to_string()),
        Values::Choice(words) => (OptionKind::Combo(words.to_vec()), words[0].to_owned()),
        Values::Count { default, max } => (OptionKind::Spin { min: 0, max: max.into() }, default.to_string()),
        Values::Text(_) => (OptionKind::Text, String::new()),
    }
}

/// Whether the rule has the same default in every variant.
pub fn has_one_default(rule: &HouseRule) -> bool {
    let usual = kind_and_default(rule).1;
    let all = Variant::ALL.iter().flat_map(|variant| variant.house_rules());
    all.filter(|other| other.name == rule.name).all(|other| kind_and_default(other).1 == usual)
}
