//! The rows of a collection's moves, as CSV or JSON Lines.

use std::borrow::Cow;
use std::fmt::Write;

use super::csv::text_cell;
use super::{MoveRow, worded};
use crate::game::{Move, Point, Result, Seat, quote};
use crate::record::json::{self, Object, object};
use crate::record::{Comment, Record, result_word};
use crate::variants::Game;

const COLUMNS: &str = "game,file,line,variant,plies,result,reason,\
                       ply,seat,move,from,to,outcome,piece,target,target_seat,out,key,score,player,mark,comment";
const MAX_TAGS: usize = 100;

/// Where a game was found.
#[derive(Clone, Copy)]
pub struct Provenance<'a> {
    /// Its number in the collection, from 1.
    pub number: u64,
    pub file: Option<&'a str>,
    pub line: u64,
}

/// The columns of the rows: the same for every game, and then some tags.
pub struct Columns {
    tags: Vec<String>,
}

impl Columns {
    pub fn with_tags(keys: &[String]) -> Result<Self> {
        if keys.len() > MAX_TAGS {
            return Err(worded!(
                TooLong,
                "at most {0} tags can be columns",
                "最多只能把 {0} 个标签写成列",
                MAX_TAGS
            ));
        }
        let mut tags: Vec<String> = Vec::new();
        for key in keys.iter().map(|key| key.trim()) {
            if key.is_empty()
                || key.contains(|c: char| c.is_whitespace() || c.is_control() || "=\",".contains(c))
            {
                return Err(worded!(
                    Syntax,
                    "{0} cannot name a column: write a tag's key alone",
                    "{0} 不能作列名：只写标签名即可",
                    quote(key)
                ));
            }
            tags.extend(tags.iter().all(|known| !known.eq_ignore_ascii_case(key)).then(|| key.to_owned()));
        }
        Ok(Self { tags })
    }

    pub fn header(&self) -> String {
        self.tags.iter().fold(COLUMNS.to_owned(), |header, key| format!("{header},tag_{key}")) + "\n"
    }

    /// A line for each move of `game`, which `record` leads to.
    pub fn csv(&self, from: Provenance, record: &Record, game: &Game) -> String {
        let (status, tags) = (game.status(), record.tags());
        let reason = status.reason().map_or("", |reason| reason.word());
        let (file, variant, plies) = (text_cell(from.file), game.variant(), game.plies());
        // Always quoted, since DuckDB guesses from the first rows whether a file has quotes.
        let result = result_word(status);
        let head = format!("{},{file},{},{variant},{plies},\"{result}\",{reason},", from.number, from.line);
        let players = per_seat(game, |seat| text_cell(tags.get(seat)));
        let tail: String =
            self.tags.iter().flat_map(|key| [",".to_owned(), text_cell(tags.get(key))]).collect();
        let mut text = String::with_capacity(plies * (head.len() + tail.len() + 100));
        for (row, [mark, comment]) in rows(record, game) {
            text += &head;
            write_row(&mut text, &row);
            for part in
                [&players[row.seat.index()], ",", &text_cell(mark), ",", &text_cell(comment), &tail, "\n"]
            {
                text += part;
            }
        }
        text
    }

    /// The same as objects.
    pub fn json(&self, from: Provenance, record: &Record, game: &Game) -> String {
        let (status, tags) = (game.status(), record.tags());
        let head = json::line(&object! {
            "game": from.number, "file": from.file, "line": from.line, "variant": game.variant(),
            "plies": game.plies(), "result": result_word(status), "reason": status.reason(),
        });
        let players = per_seat(game, |seat| json::line(&tags.get(seat)));
        let tail = json::line(
            &self.tags.iter().map(|key| (format!("tag_{key}"), tags.get(key))).collect::<Object>(),
        );
        let (head, tail) = (members(&head), members(&tail));
        let comma = if tail.is_empty() { "" } else { "," };
        let mut text = String::new();
        for (row, texts) in rows(record, game) {
            let (player, [mark, comment]) = (&players[row.seat.index()], texts.map(or_null));
            let _ = writeln!(
                text,
                r#"{{{head},{},"player":{player},"mark":{mark},"comment":{comment}{comma}{tail}}}"#,
                members(&json::line(&row))
            );
        }
        text
    }
}

fn or_null(text: Option<String>) -> Cow<'static, str> {
    text.map_or(Cow::Borrowed("null"), |text| json::line(&text).into())
}

/// An object without its braces. A game's members are written once, and copied into each of its rows.
fn members(object: &str) -> &str {
    &object[1..object.len() - 1]
}

fn per_seat(game: &Game, cell: impl Fn(&str) -> String) -> Vec<String> {
    (0..game.variant().seats()).map(|index| cell(&Seat::at(index).to_string())).collect()
}

/// Each row with the mark and the comments after its move.
fn rows<'a>(record: &'a Record, game: &'a Game) -> impl Iterator<Item = (MoveRow, [Option<String>; 2])> {
    let mut comments = record.comments();
    MoveRow::all_of(game).map(move |row| {
        let here;
        (here, comments) = comments.split_at(comments.partition_point(|comment| comment.ply <= row.ply));
        let joined = |part: fn(&Comment) -> &str| {
            let parts = here.iter().filter(|comment| comment.ply == row.ply).map(part);
            parts.filter(|part| !part.is_empty()).map(str::to_owned).reduce(|all, next| all + " " + &next)
        };
        let texts = [joined(|comment| &comment.mark), joined(|comment| &comment.text)];
        (row, texts)
    })
}

/// The cells from `ply` to `score`, each with its comma. `write!` for all of them would take most of the time.
fn write_row(text: &mut String, row: &MoveRow) {
    let point = |text: &mut String, point: Option<Point>| {
        let Some(point) = point else { return };
        let digit = |number: usize| char::from(b'0' + number as u8);
        text.push(point.letter());
        text.extend((point.number() >= 10).then(|| digit(point.number() / 10)));
        text.push(digit(point.number() % 10));
    };
    let seat = |seat: Seat| ["p1", "p2", "p3", "p4", "p5", "p6"][seat.index()];
    let _ = write!(text, "{},", row.ply);
    text.extend([seat(row.seat), ","]);
    if let Move::Play(..) = row.mv {
        [row.from, row.to].into_iter().for_each(|end| point(text, end));
    } else {
        *text += &row.mv.to_string();
    }
    for end in [row.from, row.to] {
        text.push(',');
        point(text, end);
    }
    let [piece, target] = [&row.piece, &row.target].map(|name| name.as_deref().unwrap_or_default());
    for word in [row.outcome.word(), piece, target, row.target_seat.map_or("", seat)] {
        text.extend([",", word]);
    }
    let _ = if row.out.is_empty() {
        write!(text, ",,{},", row.key)
    } else {
        write!(text, ",\"{}\",{},", row.out, row.key)
    };
    // With a point, or a reader that has seen no draw yet takes the column for whole numbers.
    *text += row.score.map_or(",", |score| ["0.0,", "0.5,", "1.0,"][(2.0 * score) as usize]);
}
