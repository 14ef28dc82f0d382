//! The tag that keeps a saved game's players and clock: `seating="here:0:red engine:12:blue clock:30"`.

use super::clock::TimeControl;
use super::fields::is_color;
use super::table::{FULL_SKILL, PlayerKind, Table};
use crate::game::join;
use crate::record::Tags;
use crate::record::json::{Object, object};

pub const TAG: &str = "seating";

/// The players as this person sees them.
pub fn write(table: &Table, person: usize) -> String {
    let teams = table.play.teams();
    let players = table.play.seats().iter().map(|seat| {
        let first = teams[seat.index()].iter().next().unwrap_or(seat);
        let kind = match table.kind(seat, person) {
            PlayerKind::Link if first != seat && table.holder(first) == table.holder(seat) => {
                PlayerKind::Partner
            }
            kind => kind,
        };
        format!("{kind}:{}:{}", table.skill(seat).unwrap_or(0), table.colors[seat.index()])
    });
    let clock = table.clock.as_ref().map(|clock| match clock.control {
        TimeControl { seconds, total: true, increment } => format!("clock:{seconds}+{increment}"),
        TimeControl { seconds, .. } => format!("clock:{seconds}"),
    });
    join(players.chain(clock), " ")
}

/// The members `players` and `clock`, as `create` takes them. What the tag does not clearly say is null.
pub fn read(tags: &Tags, seats: usize) -> Object {
    let mut words = tags.get(TAG).unwrap_or_default().split_whitespace();
    let players: Option<Vec<_>> = (0..seats).map(|_| read_player(words.next()?)).collect();
    object! { "players": players, "clock": words.next().and_then(read_clock) }
}

fn read_player(word: &str) -> Option<Object> {
    let (kind, rest) = word.split_once(':')?;
    let (skill, color) = rest.split_once(':').filter(|(_, color)| is_color(color))?;
    let skill = skill.parse::<u8>().ok().filter(|&skill| skill <= FULL_SKILL)?;
    Some(object! { "kind": PlayerKind::from_word(kind)?.word(), "skill": skill, "color": color })
}

fn read_clock(word: &str) -> Option<TimeControl> {
    let text = word.strip_prefix("clock:")?;
    let (seconds, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (seconds, increment) = (seconds.parse().ok()?, increment.parse().ok()?);
    Some(TimeControl { seconds, total: text.contains('+'), increment }).filter(|control| control.is_valid())
}
