//! The games of the browser board: what each person may see and do, without HTTP, files or processes.

mod actions;
mod clock;
mod describe;
mod engine_work;
mod fields;
mod files;
mod job;
mod opening;
mod places;
mod play;
mod refusal;
mod rooms;
mod saved;
mod seating;
mod sight;
mod table;
#[cfg(test)]
mod tests;
mod umpire;
mod undo;

use std::io;
use std::time::Duration;

use self::actions::Action;
use self::fields::{Fields, SECRET_LENGTH, SECRET_LETTERS};
pub use self::job::{Job, JobFailure, JobKind};
pub(crate) use self::refusal::refuse;
use self::refusal::{CONFLICT, Result};
pub use self::refusal::{Refusal, Response};
use self::rooms::{Damaged, Room};
use self::sight::Sight;
use crate::game::Language;
use crate::protocol::json;
use crate::record::json::{Object, object};
use crate::variants::Variant;

/// How long `watch` waits for a change. It is shorter than proxies and browsers wait for an answer.
const WATCH: Duration = Duration::from_secs(20);

/// The program that a [`Lobby`] runs in, as its source of time, entropy and storage.
pub trait LobbyHost: Send {
    /// The time since 1970.
    fn now(&self) -> Duration;
    /// 256 new bits that nobody can guess.
    fn entropy(&self) -> [u8; 32];
    /// Stores a game's text whole, or not at all. The text has every piece and every key.
    fn save(&mut self, name: &str, text: &str) -> io::Result<()>;
    /// Removes a stored game.
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

/// The choices of whoever runs a [`Lobby`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobbyOptions {
    /// The engine's time for a move or a hint.
    pub movetime: Duration,
    /// How many games are kept.
    pub max_games: usize,
    /// Whether other people can reach the lobby, so that the page offers invitations.
    pub has_friends: bool,
}

impl Default for LobbyOptions {
    fn default() -> Self {
        Self { movetime: Duration::from_secs(1), max_games: 100, has_friends: true }
    }
}

/// What the host does next with a request.
pub enum Next {
    /// Send this.
    Respond(Response),
    /// Run the job, and send what [`Lobby::finish`] gives for it.
    Think(Box<Job>),
    /// Ask again once the game has been saved or removed, a job for it is finished, or the time has passed.
    Wait {
        /// The game's name in the host's storage.
        game: String,
        /// The longest wait.
        at_most: Duration,
    },
}

impl From<Object> for Next {
    fn from(members: Object) -> Self {
        Self::Respond(Response::of(Ok(members), Language::English))
    }
}

/// The games behind the browser board. It answers the page's requests, which docs/board.md lists.
///
/// It never blocks and never searches. After each call the host runs what [`Lobby::take_jobs`] gives.
///
/// ```
/// use std::{io, time::Duration};
/// use qiju::{Lobby, LobbyHost, LobbyOptions, Next};
///
/// struct Forgetful;
///
/// impl LobbyHost for Forgetful {
///     fn now(&self) -> Duration { Duration::ZERO }
///     fn entropy(&self) -> [u8; 32] { [7; 32] } // A real host draws these anew.
///     fn save(&mut self, _: &str, _: &str) -> io::Result<()> { Ok(()) }
///     fn remove(&mut self, _: &str) -> io::Result<()> { Ok(()) }
/// }
///
/// let mut lobby = Lobby::new(Box::new(Forgetful), LobbyOptions::default());
/// let request = br#"{"fights": [{"attacker": "p1", "p1": "E", "p2": "L"}]}"#;
/// let Next::Respond(response) = lobby.answer("umpire", request, Duration::ZERO) else { unreachable!() };
/// assert_eq!(response.body, r#"{"off":["p2"],"flag":[],"winner":null,"reason":null}"#);
/// ```
pub struct Lobby {
    host: Box<dyn LobbyHost>,
    options: LobbyOptions,
    rooms: Vec<Room>,
    damaged: Vec<Damaged>,
    jobs: Vec<Job>,
}

impl Lobby {
    /// The most bytes of a request.
    pub const MAX_REQUEST_BYTES: usize = 256 << 10;
    /// The most bytes of a request to [`Lobby::read`], which may hold a file of 16 MiB in hex.
    pub const MAX_FILE_REQUEST_BYTES: usize = (32 << 20) + 1024;

    /// A lobby with no games. [`Lobby::restore`] adds the stored ones.
    pub fn new(host: Box<dyn LobbyHost>, options: LobbyOptions) -> Self {
        Self { host, options, rooms: Vec::new(), damaged: Vec::new(), jobs: Vec::new() }
    }

    /// Answers the request with this name and JSON body, which has so far `waited` as [`Next::Wait`] asked.
    pub fn answer(&mut self, name: &str, body: &[u8], waited: Duration) -> Next {
        if name == "read" {
            return Next::Respond(Self::read(body));
        }
        let answer =
            with_fields(body, Self::MAX_REQUEST_BYTES, &mut |fields| self.route(name, fields, waited));
        answer.unwrap_or_else(Next::Respond)
    }

    /// Answers the request `read`. It needs no game, so a large file need not hold up the lobby.
    pub fn read(body: &[u8]) -> Response {
        let answer =
            with_fields(body, Self::MAX_FILE_REQUEST_BYTES, &mut |fields| files::read(fields, body.len()));
        answer.map_or_else(|refused| refused, |members| Response::of(Ok(members), Language::English))
    }

    /// The jobs that are to run in the background: the engine's own moves, and reviews.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    fn route(&mut self, name: &str, fields: Fields, waited: Duration) -> Result<Next> {
        let members = match name {
            "variants" => object! {
                "variants": Variant::ALL.iter().map(json::variant).collect::<Vec<_>>(),
                "friends": self.options.has_friends,
                "notices": self.notices(fields.language()),
            },
            "preview" => opening::preview(fields, &*self.host)?,
            "create" => {
                let table = opening::new_table(fields, &*self.host)?;
                let key = object! { "key": table.people[0].key };
                self.add(table).map(|()| key)?
            }
            "join" => object! { "key": self.join(fields)? },
            "delete" => self.delete(fields).map(|()| object! {})?,
            "umpire" => umpire::judge(fields)?,
            "study" => return self.study(fields),
            "review" | "puzzles" => return self.report(name, fields, waited),
            "watch" => return self.watch(fields, waited),
            "open" | "pieces" | "record" | "analysis" | "beliefs" => return self.look(name, fields),
            _ => self.act(name, fields)?,
        };
        Ok(members.into())
    }

    fn look(&mut self, name: &str, fields: Fields) -> Result<Next> {
        let (index, person) = self.find(fields)?;
        let (table, language) = (&self.rooms[index].table, fields.language());
        let sight = Sight { table, person };
        Ok(Next::from(match name {
            "analysis" => return self.analysis(sight, fields),
            "beliefs" => return Self::beliefs(sight, fields),
            "pieces" => object! { "pieces": sight.pieces(fields.ply(table.play.plies())?)? },
            "record" => object! { "record": sight.record(fields.flag("whole")?, fields.flag("players")?)? },
            _ => describe::board_and_rules(&table.play.game, language)
                .with("state", &self.state(index, person, fields)?),
        }))
    }

    fn act(&mut self, name: &str, fields: Fields) -> Result<Object> {
        let unknown = || refuse!(404, "bad-request", "there is no such request", "没有这个请求");
        let action = *Action::ALL.iter().find(|action| action.word() == name).ok_or_else(unknown)?;
        let (index, person) = self.find(fields)?;
        self.change(index, &mut |table, host| table.act(action, person, fields, host))?;
        self.state(index, person, fields)
    }

    /// Waits for the game to differ from a version. The engine moves only while somebody watches.
    fn watch(&mut self, fields: Fields, waited: Duration) -> Result<Next> {
        let (index, person) = self.find(fields)?;
        if fields.number("version", 0, 1 << 53)? != self.rooms[index].table.version || waited >= WATCH {
            return Ok(self.state(index, person, fields)?.into());
        }
        let rest = self.start_turn(index)?;
        let Room { name, table, .. } = &self.rooms[index];
        let flag_fall = table.clock.as_ref().and_then(|clock| clock.remaining(self.host.now()));
        let at_most = rest.into_iter().chain(flag_fall).fold(WATCH - waited, Duration::min);
        Ok(Next::Wait { game: name.clone(), at_most })
    }

    fn state(&self, index: usize, person: usize, fields: Fields) -> Result<Object> {
        Sight { table: &self.rooms[index].table, person }.state(fields.language(), self.host.now())
    }
}

/// Reads a request's body for `answer`, and words any refusal in the language that it asks for.
fn with_fields<T>(
    body: &[u8],
    most_bytes: usize,
    answer: &mut dyn FnMut(Fields) -> Result<T>,
) -> std::result::Result<T, Response> {
    let in_english = |refusal: Refusal| refusal.response(Language::English);
    let value = if body.len() > most_bytes { Err(too_long(most_bytes)) } else { fields::parse(body) };
    let value = value.map_err(in_english)?;
    let fields = Fields::of(&value, "the request").map_err(in_english)?;
    answer(fields).map_err(|refusal| refusal.response(fields.language()))
}

pub fn too_long(most_bytes: usize) -> Refusal {
    refuse!(413, "too-long", "a request may have {0} KiB", "一个请求最多 {0} KiB", most_bytes >> 10)
}

fn new_secret(host: &dyn LobbyHost) -> String {
    let letter = |&byte: &u8| char::from(SECRET_LETTERS[usize::from(byte) % SECRET_LETTERS.len()]);
    host.entropy()[..SECRET_LENGTH].iter().map(letter).collect()
}
