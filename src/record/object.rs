//! One game as a JSON object, read and written.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value};

use super::comments::{Comment, Commentary, comment_line};
use super::grammar::Key;
use super::json::{Members, Text};
use super::typed::mark;
use super::{Assumed, Record, Tags};
use crate::game::notation::whole;
use crate::game::sort::CompactSort;
use crate::game::{Reason, Result, Seat, Status, join, quote, refusal};
use crate::variants::{Game, Variant};

/// How far a game has got, as every object that describes one says it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Conclusion {
    plies: usize,
    /// Empty for a draw, and `None` while the game goes on.
    winner: Option<Vec<Text<Seat>>>,
    reason: Option<Text<Reason>>,
}

impl Conclusion {
    pub fn of(game: &Game) -> Self {
        let winner = match game.status() {
            Status::Turn(_) => None,
            Status::Over { winners, .. } => Some(winners.iter().map(Text).collect()),
        };
        Self { plies: game.plies(), winner, reason: game.status().reason().map(Text) }
    }
}

/// A record in parts, with where it leads if that is known.
#[derive(Serialize)]
pub struct GameObject<'a> {
    variant: Text<Variant>,
    tags: &'a Tags,
    /// With any layouts, as `setup1` to `setup4`.
    rules: Members<Value>,
    /// `None` for `startpos`.
    fen: Option<&'a str>,
    moves: Vec<Cow<'a, str>>,
    #[serde(flatten)]
    commentary: &'a Commentary,
    #[serde(flatten)]
    conclusion: Option<Conclusion>,
}

impl<'a> GameObject<'a> {
    /// `game` is the one that `record` leads to.
    pub fn new(record: &'a Record, game: &Game) -> Result<Self> {
        Ok(Self { conclusion: Some(Conclusion::of(game)), ..Self::unjudged(record)? })
    }

    fn unjudged(record: &'a Record) -> Result<Self> {
        let (config, position) = (record.config(), record.position()?);
        let rules = config.rules().map(|(name, value)| (name.to_owned(), value.into()));
        let layouts = (1..).zip(config.setups());
        let layouts = layouts
            .filter_map(|(number, layout)| Some((format!("setup{number}"), (*layout)?.to_string().into())));
        Ok(Self {
            variant: Text(config.variant()),
            tags: record.tags(),
            rules: rules.chain(layouts).collect(),
            fen: position.fen,
            moves: position.moves().collect(),
            commentary: &record.commentary,
            conclusion: None,
        })
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        GameObject::unjudged(self).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Fields::deserialize(deserializer)?.record(&Assumed::default()).map_err(de::Error::custom)
    }
}

/// What is read of an object. Members that follow from these are ignored.
#[derive(Deserialize)]
struct Fields {
    record: Option<String>,
    variant: Option<String>,
    tags: Option<Members<Value>>,
    rules: Option<Members<Value>>,
    fen: Option<String>,
    moves: Option<Value>,
    // Other programs' objects may use these names in their own ways, and must still open.
    comments: Option<Value>,
    lines_before: Option<Value>,
    lines_after: Option<Value>,
}

/// A string's text, or a number or truth value as it is written.
fn scalar(name: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(refusal!(records::JSON_MEMBER, quote(name))),
    }
}

/// The comments of a `comments` member, if it has the form that qiju writes.
fn comments_in(member: &Value) -> Option<Vec<Comment>> {
    let is_sound = |comment: &Comment| comment.mark.is_empty() || whole(mark, &comment.mark).is_some();
    let mut member = member.clone();
    // A table that is written as JSON may have 3.0 or "3" for 3.
    for ply in member.as_array_mut()?.iter_mut().filter_map(|comment| comment.get_mut("ply")) {
        *ply = scalar("ply", ply).ok()?.trim_end_matches(".0").parse::<usize>().ok()?.into();
    }
    Vec::deserialize(&member).ok().filter(|comments: &Vec<Comment>| comments.iter().all(is_sound))
}

fn lines_in(member: &Value) -> Option<Vec<String>> {
    member.as_array()?.iter().map(|line| line.as_str().map(comment_line)).collect()
}

/// Whether a game's JSON object has a member that is neither read nor follows from what is.
pub fn has_foreign_members(text: &str) -> bool {
    let Ok(object) = serde_json::from_str::<Map<String, Value>>(text) else { return false };
    let written = || {
        let record = Record::from_json(text, &Assumed::default()).ok()?;
        serde_json::to_value(GameObject::new(&record, &record.game().ok()?).ok()?).ok()
    };
    // A game that cannot be replayed is reported as such.
    let written = written();
    let differs =
        |name: &str, member: &Value| written.as_ref().is_some_and(|written| written[name] != *member);
    let is_plain = |comment: &Value| {
        comment
            .as_object()
            .is_some_and(|it| it.keys().all(|key| matches!(key.as_str(), "ply" | "mark" | "text")))
    };
    object.iter().any(|(name, member)| match name.as_str() {
        "record" => false,
        "ok" => !member.is_boolean(),
        "line" => !member.is_number(),
        "plies" | "winner" | "reason" => differs(name, member),
        // Beside a whole record, no other member is read.
        _ if object.contains_key("record") => written.is_none() || differs(name, member),
        "variant" | "tags" | "rules" | "fen" | "moves" => false,
        "comments" => comments_in(member).is_none() || !member.as_array().into_iter().flatten().all(is_plain),
        "lines_before" | "lines_after" => lines_in(member).is_none(),
        _ => true,
    })
}

impl Fields {
    fn record(self, assumed: &Assumed) -> Result<Record> {
        if let Some(record) = &self.record {
            return Record::from_text(record, assumed);
        }
        let moves = match &self.moves {
            _ if self.variant.is_none() && assumed.unnamed().is_none() => None,
            Some(Value::Array(moves)) => {
                Some(moves.iter().map(|mv| scalar("moves", mv)).collect::<Result<Vec<_>>>()?.join(" "))
            }
            other => other.as_ref().map(|moves| scalar("moves", moves)).transpose()?,
        };
        let moves = moves.ok_or_else(|| refusal!(records::JSON_WITHOUT_GAME))?;
        let mut record = Record::begin(self.variant.as_deref().map(str::parse).transpose()?, assumed)?;
        // A table that is written as JSON has null where a game lacks a tag.
        let is_given = |(_, value): &(&String, &Value)| !value.is_null();
        for (key, value) in self.tags.iter().flatten().filter(is_given) {
            Tags::check_key(key)?;
            record.add(key, &scalar(key, value)?)?;
        }
        for (key, value) in self.rules.iter().flatten().filter(is_given) {
            let rules =
                self.rules.iter().flatten().filter_map(|(name, value)| Some((&**name, value.as_str()?)));
            let added = record.add_as(Key::rule(key)?, key, &scalar(key, value)?);
            added.map_err(|refusal| record.locate(refusal, key, rules))?;
        }
        record.apply(assumed)?;
        record.set_start(self.fen.as_ref().map(|fen| join(fen.split_whitespace(), " ")).as_deref());
        record.add_moves(&moves)?;
        self.add_comments(&mut record).map(|()| record)
    }

    fn add_comments(&self, record: &mut Record) -> Result<()> {
        if let Some(comments) = self.comments.as_ref().and_then(comments_in) {
            let plies = record.position()?.moves().count();
            for Comment { ply, mark, text } in comments {
                if !mark.is_empty() {
                    record.commentary.add_mark(ply.min(plies), mark);
                }
                record.commentary.add_text(ply.min(plies), &text);
            }
            record.commentary.comments.order_by_key(|comment| comment.ply);
        }
        record.commentary.lines_before = self.lines_before.as_ref().and_then(lines_in).unwrap_or_default();
        record.commentary.lines_after = self.lines_after.as_ref().and_then(lines_in).unwrap_or_default();
        Ok(())
    }
}

impl Record {
    /// Reads a [`GameObject`], or any object with a whole `record` in it, such as `qiju check` prints.
    pub(super) fn from_json(text: &str, assumed: &Assumed) -> Result<Self> {
        let fields: Fields = serde_json::from_str(text).map_err(|error| {
            let is_line = !text.contains('\n');
            let (serdes, own) = if is_line { (" line 1 ", " ") } else { (" line ", " its line ") };
            let cause = error.to_string().replace(serdes, own);
            let cause: String = cause.chars().take(120).collect();
            if is_line { refusal!(records::JSON_LINE, cause) } else { refusal!(records::JSON_TEXT, cause) }
        })?;
        fields.record(assumed)
    }
}
