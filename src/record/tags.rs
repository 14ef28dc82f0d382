//! What a record says about its game beyond the rules and the moves.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::MAX_LINE_BYTES;
use super::grammar::{Key, Pair, is_key_character};
use super::json::Members;
use crate::game::{Result, quote, refusal};

/// A record's tags: keys and values, in the order that they were first set. It prints as ` key=value` for each.
///
/// ```
/// use qiju::{Config, Game, Record, Tags, Variant};
///
/// let mut tags = Tags::default();
/// tags.set("event", "club night")?;
/// let game = Game::new(&Config::new(Variant::Cc2))?;
/// assert_eq!(Record::of(&game, tags).to_string(), r#"cc2 event="club night" startpos"#);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    entries: Members<String>,
    bytes: usize,
}

impl Tags {
    /// Refuses a key that would not be read back as a tag's.
    pub(super) fn check_key(key: &str) -> Result<()> {
        if key.is_empty() || !key.chars().all(is_key_character) {
            return Err(refusal!(records::KEY_NOT_A_WORD, quote(key)));
        }
        match Key::among_tags(key) {
            Key::Rule(_) => Err(refusal!(records::KEY_OF_RULE, quote(key))),
            Key::Setup(_) => Err(refusal!(records::KEY_OF_LAYOUT, quote(key))),
            Key::Tag => Ok(()),
        }
    }

    /// Adds a tag or changes its value, or refuses it and changes nothing.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        Self::check_key(key)?;
        let replaced = self.entries.get(key).map_or(0, |old| key.len() + old.len());
        let bytes = self.bytes - replaced + key.len() + value.len();
        if bytes > MAX_LINE_BYTES {
            return Err(refusal!(commands::TAGS_TOO_LONG));
        }
        self.bytes = bytes;
        self.entries.insert(key.to_owned(), value.into());
        Ok(())
    }

    /// The value of the tag with this key, or else of the first whose key differs only in case.
    pub fn get(&self, key: &str) -> Option<&str> {
        let in_any_case = || self.iter().find(|(given, _)| given.eq_ignore_ascii_case(key));
        self.entries.get(key).map(String::as_str).or_else(|| Some(in_any_case()?.1))
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(key, value)| Pair(key, value).fmt(f))
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let mut tags = Self::default();
        for (key, value) in Members::<Value>::deserialize(deserializer)? {
            let value = value.as_str().ok_or_else(|| de::Error::custom("a tag's value must be a string"))?;
            tags.set(&key, value).map_err(de::Error::custom)?;
        }
        Ok(tags)
    }
}
