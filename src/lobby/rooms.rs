//! All the games, which key opens which, and saving each change before anybody hears of it.

use std::time::Duration;

use super::engine_work::Report;
use super::fields::{Fields, SECRET_LENGTH, is_secret};
use super::table::Table;
use super::{Lobby, LobbyHost, Refusal, Result, new_secret, refuse, saved};
use crate::game::{Language, Phrase, phrase, printable};

/// An unfinished game that is untouched for so long may make room for a new one.
const ABANDONED: Duration = Duration::from_secs(30 * 24 * 3600);

/// A table, with the work in progress that is not saved.
pub struct Room {
    pub name: String,
    pub table: Table,
    pub is_thinking: bool,
    /// The engine does not try to move before this time.
    pub rests_until: Duration,
    pub reports: Vec<Report>,
}

impl Room {
    fn new(name: String, table: Table) -> Self {
        Self { name, table, is_thinking: false, rests_until: Duration::ZERO, reports: Vec::new() }
    }
}

/// A stored game that could not be read.
pub struct Damaged {
    name: String,
    /// The keys that are still legible in it.
    keys: Vec<String>,
}

impl Damaged {
    pub fn notice(&self) -> Phrase {
        phrase!(
            "the stored game {0} is damaged, and has been set aside",
            "保存的对局 {0} 已损坏，已搁置不用",
            printable(&self.name)
        )
    }
}

/// The time that it takes does not tell how much of a secret was right.
fn is_same_secret(one: &str, other: &str) -> bool {
    let difference =
        one.bytes().zip(other.bytes()).fold(0, |bits, (a, b)| std::hint::black_box(bits | (a ^ b)));
    one.len() == SECRET_LENGTH && other.len() == SECRET_LENGTH && difference == 0
}

fn cannot_save(error: std::io::Error) -> Refusal {
    refuse!(507, "io", "the game cannot be saved: {0}", "无法保存对局：{0}", error.to_string())
}

impl Lobby {
    /// Takes up a game as [`LobbyHost::save`] was given it, in place of any with this name.
    ///
    /// A damaged game is set aside: the page is told so, and the error says what is wrong with it.
    pub fn restore(&mut self, name: &str, text: &str) -> std::result::Result<(), String> {
        self.forget(name);
        let mut table = saved::read(text).inspect_err(|_| {
            let keys = text.split('"').filter(|word| is_secret(word)).take(100).map(str::to_owned).collect();
            self.damaged.push(Damaged { name: name.to_owned(), keys });
        })?;
        table.press_clock(table.play.plies(), self.host.now());
        self.rooms.push(Room::new(name.to_owned(), table));
        Ok(())
    }

    /// Drops a game from memory, as when something else has removed it from the host's storage.
    pub fn forget(&mut self, name: &str) {
        self.rooms.retain(|room| room.name != name);
        self.damaged.retain(|damaged| damaged.name != name);
    }

    pub(super) fn notices(&self, language: Language) -> Vec<String> {
        self.damaged.iter().map(|damaged| damaged.notice().text(language).to_owned()).collect()
    }

    pub(super) fn add(&mut self, mut table: Table) -> Result<()> {
        let spare = (self.rooms.len() >= self.options.max_games).then(|| self.least_missed()).transpose()?;
        let name: String = self.host.entropy()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        table.changed_at = self.host.now();
        table.press_clock(table.play.plies(), table.changed_at);
        spare.map_or(Ok(()), |index| self.remove(index))?;
        self.host.save(&name, &saved::write(&table)).map_err(cannot_save)?;
        self.rooms.push(Room::new(name, table));
        Ok(())
    }

    fn least_missed(&self) -> Result<usize> {
        let (long_ago, table) =
            (self.host.now().saturating_sub(ABANDONED), |index: usize| &self.rooms[index].table);
        let spare = (0..self.rooms.len())
            .filter(|&index| table(index).is_over() || table(index).changed_at < long_ago);
        spare.min_by_key(|&index| table(index).changed_at).ok_or_else(|| {
            refuse!(
                429,
                "too-many-games",
                "{0} games are unfinished: finish or delete one",
                "有 {0} 局棋还没下完：请下完或删除一局",
                self.rooms.len()
            )
        })
    }

    fn remove(&mut self, index: usize) -> Result<()> {
        self.host.remove(&self.rooms[index].name).map_err(cannot_save)?;
        self.rooms.remove(index);
        Ok(())
    }

    pub(super) fn delete(&mut self, fields: Fields) -> Result<()> {
        let (index, person) = self.find(fields)?;
        let people = &self.rooms[index].table.people;
        if (0..people.len()).any(|other| other != person && people[other].joined) {
            return Err(refuse!(403, "shared", "the game is other people's too", "这局棋也属于其他人"));
        }
        self.remove(index)
    }

    /// Applies an action to a copy of the table, which replaces it once it is saved.
    pub(super) fn change(
        &mut self,
        index: usize,
        action: &mut dyn FnMut(&mut Table, &dyn LobbyHost) -> Result<()>,
    ) -> Result<()> {
        let room = &mut self.rooms[index];
        let mut table = room.table.clone();
        action(&mut table, &*self.host)?;
        (table.version, table.changed_at) = (table.version + 1, self.host.now());
        table.press_clock(room.table.play.plies(), table.changed_at);
        self.host.save(&room.name, &saved::write(&table)).map_err(cannot_save)?;
        if !table.is_over() {
            room.reports.clear();
        }
        room.table = table;
        Ok(())
    }

    /// The room and the person with this key or invitation.
    fn holder(&self, secret: &str, has_joined: bool) -> Result<(usize, usize)> {
        let is_it = |key: &String| is_same_secret(key, secret);
        for (index, Room { table, .. }) in self.rooms.iter().enumerate() {
            if let Some(person) = table.people.iter().position(|it| is_it(&it.key) && it.joined == has_joined)
            {
                return Ok((index, person));
            }
        }
        Err(if self.rooms.iter().flat_map(|room| &room.table.retired).any(is_it) {
            refuse!(
                410,
                "reinvited",
                "the host has issued a new invitation for this seat: ask for the new link",
                "房主已经为这个座位重新发出邀请：请向房主要新的链接"
            )
        } else if let Some(damaged) = self.damaged.iter().find(|damaged| damaged.keys.iter().any(is_it)) {
            Refusal::new(410, "damaged", damaged.notice())
        } else if has_joined {
            refuse!(404, "no-game", "no game has that link", "没有与这个链接对应的对局")
        } else {
            refuse!(
                404,
                "no-invitation",
                "that invitation has been used, or its game is gone",
                "这个邀请已经用过，或者对局已不存在"
            )
        })
    }

    /// The room and the person that the request's key opens. A clock that has run out there takes effect first.
    pub(super) fn find(&mut self, fields: Fields) -> Result<(usize, usize)> {
        let (index, person) = self.holder(fields.secret("key")?, true)?;
        let table = &self.rooms[index].table;
        if let Some(penalty) =
            table.clock.as_ref().and_then(|clock| clock.penalty(&table.play, self.host.now()))
        {
            self.change(index, &mut |table, _| table.make(penalty))?;
        }
        Ok((index, person))
    }

    /// Trades an invitation for a new key, so that the host who passed it on cannot use the seat.
    pub(super) fn join(&mut self, fields: Fields) -> Result<String> {
        let (index, guest) = self.holder(fields.secret("invitation")?, false)?;
        let key = new_secret(&*self.host);
        self.change(index, &mut |table, _| {
            (table.people[guest].joined, table.people[guest].key) = (true, key.clone());
            Ok(())
        })?;
        Ok(key)
    }
}
