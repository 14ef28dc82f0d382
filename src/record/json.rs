//! JSON that keeps its members in order, and is one harmless line on a terminal.

use std::fmt::Write;
use std::hash::{BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::search::Score;

/// Members in the order that they came. serde_json's own ordered map would seed its hasher from the operating system.
pub type Members<V> = IndexMap<String, V, BuildHasherDefault<DefaultHasher>>;

/// An object that is being written. [`object!`] makes one.
#[derive(Clone, Debug, Default)]
pub struct Object(Vec<(String, Box<RawValue>)>);

impl Object {
    /// The members of a value that is written as an object.
    pub fn of(value: &impl Serialize) -> Self {
        let members: Members<_> = serde_json::from_str(&line(value)).unwrap_or_default();
        Self(members.into_iter().collect())
    }

    /// Adds a member at the end.
    pub fn with(self, name: &str, value: &(impl Serialize + ?Sized)) -> Self {
        self.with_raw(name, to_raw_value(value).unwrap_or_default())
    }

    fn with_raw(mut self, name: &str, value: Box<RawValue>) -> Self {
        self.0.push((name.to_owned(), value));
        self
    }

    /// Adds the members of another object at the end.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl<K: AsRef<str>, V: Serialize> FromIterator<(K, V)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        members.into_iter().fold(Self::default(), |object, (name, value)| object.with(name.as_ref(), &value))
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// An [`Object`] with these members in this order: `object! { "ply": 3, "seat": Text(seat) }`.
macro_rules! object {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::record::json::Object::default()$(.with($name, &$value))*
    };
}
pub(crate) use object;

/// A value that JSON holds as the string that it prints as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(pub T);

impl<T: std::fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// `{"cp":35}` or `{"mate":3}`.
pub fn score(score: Score) -> Object {
    match score {
        Score::Cp(hundredths) => object! { "cp": hundredths },
        Score::Mate(moves) => object! { "mate": moves },
    }
}

/// The value as JSON without a line end. Every control character and line separator in it is escaped.
pub fn line(value: &(impl Serialize + ?Sized)) -> String {
    // Only a map whose keys are not text can fail, and qiju has none.
    let json = serde_json::to_string(value).unwrap_or_default();
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    json.chars().fold(String::with_capacity(json.len()), |mut clean, c| {
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            let _ = write!(clean, "\\u{:04x}", u32::from(c));
        } else {
            clean.push(c);
        }
        clean
    })
}
