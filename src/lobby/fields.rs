//! The fields of a request. Nothing from a page reaches a game or a command but through one of these checks.

use serde_json::{Map, Value};

use super::{Refusal, Result, refuse};
use crate::game::{Language, Move, OneOf, Phrase, Seat, Seats, phrase};
use crate::protocol::{OptionInfo, OptionKind};

/// The letters of a key or an invitation, each of which holds six bits.
pub const SECRET_LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
pub const SECRET_LENGTH: usize = 22;
const LONGEST_RULE: usize = 120;

pub fn is_secret(text: &str) -> bool {
    text.len() == SECRET_LENGTH && text.bytes().all(|byte| SECRET_LETTERS.contains(&byte))
}

pub fn is_color(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(digits) => digits.len() == 6 && digits.bytes().all(|byte| hex_digit(byte).is_some()),
        None => (3..=24).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_lowercase()),
    }
}

fn hex_digit(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'a'..=b'f' => Some(byte - b'a' + 10),
        _ => None,
    }
}

/// A move that a person makes at the board, written as `moves` lists it.
fn read_move(name: &str, value: &Value) -> Result<Move> {
    let read = |text: &str| {
        let mv = text.parse::<crate::game::WrittenMove>().ok()?.bare();
        (matches!(mv, Move::Play(..) | Move::Pass | Move::Skip(_)) && mv.to_string() == text).then_some(mv)
    };
    let wanted = || phrase!("two points, such as d1e5, or pass", "两个点（例如 d1e5）或 pass");
    value.as_str().and_then(read).ok_or_else(|| Refusal::bad_field(name, &wanted()))
}

pub fn parse(body: &[u8]) -> Result<Value> {
    serde_json::from_slice(body)
        .map_err(|_| refuse!(400, "bad-request", "the request is not JSON", "请求不是 JSON"))
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value, name: &str) -> Result<Self> {
        let refusal = || Refusal::bad_field(name, &phrase!("a JSON object", " JSON 对象"));
        value.as_object().map(Self).ok_or_else(refusal)
    }

    fn get(self, name: &str) -> &'a Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    pub fn has(self, name: &str) -> bool {
        !self.get(name).is_null()
    }

    pub fn language(self) -> Language {
        self.get("language").as_str().map(Language::of_locale).unwrap_or_default()
    }

    pub fn text(self, name: &str, is_good: fn(&str) -> bool, wanted: fn() -> Phrase) -> Result<&'a str> {
        let text = self.get(name).as_str().filter(|text| is_good(text));
        text.ok_or_else(|| Refusal::bad_field(name, &wanted()))
    }

    pub fn secret(self, name: &str) -> Result<&'a str> {
        self.text(name, is_secret, || phrase!("the whole secret of a link", "链接里完整的密钥"))
    }

    /// Text with no control character but the tab.
    pub fn line(self, name: &str) -> Result<&'a str> {
        let is_line = |text: &str| {
            let breaks = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
            !text.is_empty() && !text.contains(breaks)
        };
        self.text(name, is_line, || phrase!("one line of text", "一行文字"))
    }

    pub fn bytes(self, name: &str) -> Result<Vec<u8>> {
        let byte = |pair: &[u8]| Some(hex_digit(pair[0])? << 4 | hex_digit(*pair.get(1)?)?);
        let bytes = self.get(name).as_str().and_then(|hex| hex.as_bytes().chunks(2).map(byte).collect());
        bytes.ok_or_else(|| Refusal::bad_field(name, &phrase!("hex digits", "十六进制数字")))
    }

    /// The place of the field's value among the words.
    pub fn choice(self, name: &str, words: &[&str]) -> Result<usize> {
        let place = words.iter().position(|word| Some(*word) == self.get(name).as_str());
        place.ok_or_else(|| Refusal::bad_field(name, &OneOf(words)))
    }

    /// The item that prints as the field's value.
    pub fn one_of<T: Copy + ToString>(self, name: &str, items: &[T]) -> Result<T> {
        let words: Vec<_> = items.iter().map(T::to_string).collect();
        Ok(items[self.choice(name, &words.iter().map(String::as_str).collect::<Vec<_>>())?])
    }

    pub fn seat(self, name: &str, among: Seats) -> Result<Seat> {
        self.one_of(name, &among.iter().collect::<Vec<_>>())
    }

    pub fn number(self, name: &str, least: u64, most: u64) -> Result<u64> {
        let wanted = || phrase!("a whole number from {0} to {1}", " {0} 到 {1} 的整数", least, most);
        let number = self.get(name).as_u64().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| Refusal::bad_field(name, &wanted()))
    }

    pub fn ply(self, most: usize) -> Result<usize> {
        Ok(self.number("ply", 0, most as u64)? as usize)
    }

    pub fn flag(self, name: &str) -> Result<bool> {
        let flag = self.0.get(name).map_or(Some(false), Value::as_bool);
        flag.ok_or_else(|| Refusal::bad_field(name, &OneOf(&["true", "false"])))
    }

    pub fn object(self, name: &str) -> Result<Option<Self>> {
        self.has(name).then(|| Self::of(self.get(name), name)).transpose()
    }

    fn list(self, name: &str, least: usize, most: usize) -> Result<&'a [Value]> {
        let wanted = || phrase!("a list of {0} to {1} items", "有 {0} 到 {1} 项的列表", least, most);
        let items = self.get(name).as_array().filter(|items| (least..=most).contains(&items.len()));
        items.map(Vec::as_slice).ok_or_else(|| Refusal::bad_field(name, &wanted()))
    }

    pub fn objects(self, name: &str, least: usize, most: usize) -> Result<Vec<Self>> {
        self.list(name, least, most)?.iter().map(|item| Self::of(item, name)).collect()
    }

    pub fn one_move(self, name: &str) -> Result<Move> {
        read_move(name, self.get(name))
    }

    pub fn moves(self, name: &str, most: usize) -> Result<Vec<Move>> {
        let items = if self.has(name) { self.list(name, 0, most)? } else { &[] };
        items.iter().map(|item| read_move(name, item)).collect()
    }

    /// The house rules of the field `rules`, each checked against its description.
    pub fn rules(self, offered: &[OptionInfo]) -> Result<Vec<(&'static str, String)>> {
        let Some(given) = self.object("rules")? else { return Ok(Vec::new()) };
        let names: Vec<_> = offered.iter().map(|rule| rule.name).collect();
        if given.0.keys().any(|key| !names.contains(&key.as_str())) {
            return Err(Refusal::bad_field("rules", &OneOf(&names)));
        }
        let rules = offered.iter().filter(|rule| given.has(rule.name));
        rules.map(|rule| Ok((rule.name, given.rule(rule)?))).collect()
    }

    fn rule(self, OptionInfo { name, kind, .. }: &OptionInfo) -> Result<String> {
        Ok(match kind {
            OptionKind::Check => self.flag(name)?.to_string(),
            OptionKind::Spin { min, max } => self.number(name, *min, *max)?.to_string(),
            OptionKind::Combo(words) => words[self.choice(name, words)?].to_owned(),
            OptionKind::Text => {
                let is_list = |text: &str| {
                    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "#,+ ，＋\u{3000}".contains(c);
                    text.len() <= LONGEST_RULE && text.chars().all(is_allowed)
                };
                let text =
                    self.text(name, is_list, || phrase!("names parted by commas", "用逗号隔开的名称"))?;
                crate::record::narrow(text).into_owned()
            }
        })
    }
}
