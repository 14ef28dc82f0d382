//! What is asked of a tag.

use std::cmp::Ordering;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{one_of, space0};
use nom::combinator::{opt, rest, value};
use nom::sequence::preceded;

use super::worded;
use crate::game::notation::whole;
use crate::game::{Result, quote};
use crate::record::Tags;

#[derive(Clone, Copy, Debug)]
enum Relation {
    Is,
    IsNot,
    Contains,
    /// The order is one of these two.
    Compares(Ordering, Ordering),
}

/// `event`, `event=club night`, `event!=club night`, `event~club` or `round>=10`. Case does not matter.
#[derive(Clone, Debug)]
pub struct TagTest {
    key: String,
    relation: Relation,
    /// In small letters.
    value: String,
}

impl TagTest {
    pub fn parse(text: &str) -> Result<Self> {
        use Ordering::{Equal, Greater, Less};
        let relation = alt((
            value(Relation::IsNot, tag("!=")),
            value(Relation::Compares(Less, Equal), tag("<=")),
            value(Relation::Compares(Greater, Equal), tag(">=")),
            value(Relation::Compares(Less, Less), one_of("<＜")),
            value(Relation::Compares(Greater, Greater), one_of(">＞")),
            value(Relation::Contains, one_of("~～")),
            value(Relation::Is, one_of("=＝")),
        ));
        let key = take_till1(|c: char| c.is_whitespace() || "!<>=~＜＞＝～".contains(c));
        let test = (key, opt((preceded(space0, relation), rest.map(str::trim))));
        let (key, test) = whole(test, text).ok_or_else(|| {
            worded!(
                Syntax,
                "{0} is no test of a tag: write one such as {1}",
                "{0} 不是标签条件，写法如 {1}",
                quote(text),
                "KEY, KEY=VALUE, KEY!=VALUE, KEY~PART, round>=10"
            )
        })?;
        let (relation, value) = test.unwrap_or((Relation::Contains, ""));
        // A value may be quoted as it is in a record.
        let value = serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
        Ok(Self { key: key.to_owned(), relation, value: value.to_lowercase() })
    }

    pub fn holds(&self, tags: &Tags) -> bool {
        let Some(found) = tags.get(&self.key).map(|found| found.trim().to_lowercase()) else {
            return matches!(self.relation, Relation::IsNot);
        };
        match self.relation {
            Relation::Is => found == self.value,
            Relation::IsNot => found != self.value,
            Relation::Contains => found.contains(&self.value),
            Relation::Compares(one, other) => {
                let order = match (found.parse::<f64>(), self.value.parse::<f64>()) {
                    (Ok(found), Ok(wanted)) => found.partial_cmp(&wanted),
                    // Dates that begin with the year are in order as text.
                    _ => Some(found.cmp(&self.value)),
                };
                order.is_some_and(|order| order == one || order == other)
            }
        }
    }
}
