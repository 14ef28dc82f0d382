//! Work for an engine. While pieces are hidden, a job's commands hold one seat's view and nothing more.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::value::RawValue;

use super::table::FULL_SKILL;
use super::{CONFLICT, LobbyHost, Refusal, Result, refuse};
use crate::game::{Language, Phrase, Seat, phrase};
use crate::record::Record;
use crate::record::json::{Members, Object, object};

/// The score bar is asked for at every move, so it gets a small share of the time.
const GLANCE_SHARE: u32 = 5;
/// A review searches every position, some of them several times.
const REVIEW_SHARE: u32 = 20;

/// How long a [`Job`] takes. A host should not let one kind wait behind another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// No search.
    Query,
    /// One search.
    Search,
    /// A search for each move of a game.
    Review,
}

/// Why an engine did not answer a [`Job`]. The lobby words it in each person's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JobFailure {
    /// The host could not start it.
    CannotStart,
    /// It ended, or the host ended it.
    Stopped,
    /// It was silent for much longer than it may think.
    Silent,
    /// What it wrote was not the reply that was due.
    WrongProtocol,
}

impl JobFailure {
    pub(crate) fn phrase(self) -> Phrase {
        match self {
            Self::CannotStart => phrase!("it cannot be started", "无法启动"),
            Self::Stopped => phrase!("it stopped", "它已退出"),
            Self::Silent => phrase!("it was silent for too long", "等待超时"),
            Self::WrongProtocol => phrase!("it does not speak qiju's protocol", "它的回答不符合 qiju 协议"),
        }
    }
}

impl From<JobFailure> for Refusal {
    fn from(failure: JobFailure) -> Self {
        refuse!(503, "engine-down", "the engine does not answer: {0}", "引擎没有响应：{0}", failure.phrase())
    }
}

/// How far a review has come.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    pub fn describe(&self) -> Object {
        object! { "done": self.done.load(Ordering::Relaxed), "total": self.total.load(Ordering::Relaxed) }
    }
}

pub enum Goal {
    /// The engine's own move in the game with this name, which then had this record.
    Move {
        game: String,
        record: String,
    },
    /// A hint or score for the mover. With other members, it is the `analysis` beside them.
    Analysis {
        mover: Seat,
        beside: Option<Object>,
    },
    Beliefs,
    Review {
        game: String,
        progress: Arc<Progress>,
    },
}

pub type Reply = Members<Box<RawValue>>;

/// Protocol commands that the host gives to an engine which answers in JSON.
///
/// It hands each line of the replies to [`Job::hear`], and then the job to [`Lobby::finish`](super::Lobby::finish).
pub struct Job {
    pub(super) goal: Goal,
    pub(super) language: Language,
    pub(super) pause: Duration,
    commands: Vec<String>,
    /// The last `info` with a score.
    info: Reply,
    /// The first error, or else the last reply.
    reply: Reply,
}

/// A member of a reply, if it has this type.
pub fn member<T: serde::de::DeserializeOwned>(reply: &Reply, name: &str) -> Option<T> {
    serde_json::from_str(reply.get(name)?.get()).ok()
}

fn is_of_type(reply: &Reply, kind: &str) -> bool {
    reply.get("type").is_some_and(|word| word.get().trim_matches('"') == kind)
}

fn milliseconds(time: Duration) -> u128 {
    time.as_millis().max(1)
}

impl Job {
    fn new(goal: Goal, commands: Vec<String>) -> Self {
        let (language, pause, info, reply) = Default::default();
        Self { goal, language, pause, commands, info, reply }
    }

    pub(super) fn search(goal: Goal, view: &Record, skill: u8, time: Duration, host: &dyn LobbyHost) -> Self {
        let [a, b, c, d, ..] = host.entropy();
        let commands = vec![
            format!("setoption name Skill value {skill}"),
            format!("setoption name SearchSeed value {}", u32::from_le_bytes([a, b, c, d])),
            // What a hint found out would make a weak player stronger.
            "ucinewgame".to_owned(),
            format!("load {view}"),
            format!("go movetime {}", milliseconds(time)),
        ];
        Self::new(goal, commands)
    }

    pub(super) fn analysis(
        goal: Goal,
        view: &Record,
        time: Duration,
        is_thorough: bool,
        host: &dyn LobbyHost,
    ) -> Self {
        Self::search(goal, view, FULL_SKILL, if is_thorough { time } else { time / GLANCE_SHARE }, host)
    }

    pub(super) fn beliefs(view: &Record, seat: Seat, guesses: bool) -> Self {
        let verb = if guesses { "guess" } else { "belief" };
        Self::new(Goal::Beliefs, vec![format!("load {view}"), format!("{verb} {seat}")])
    }

    /// `command` is `review` or `puzzles`, with any arguments but the limits.
    pub(super) fn review(
        goal: Goal,
        record: &str,
        command: &str,
        time: Duration,
        language: Language,
    ) -> Self {
        let command = format!("{command} movetime {}", milliseconds(time / REVIEW_SHARE));
        Self::new(
            goal,
            vec![format!("setoption name Language value {language}"), format!("load {record}"), command],
        )
    }

    /// The lines to send, in order. An engine that has done other jobs may be used again.
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// How long it takes.
    pub fn kind(&self) -> JobKind {
        match self.goal {
            Goal::Beliefs => JobKind::Query,
            Goal::Move { .. } | Goal::Analysis { .. } => JobKind::Search,
            Goal::Review { .. } => JobKind::Review,
        }
    }

    /// The least time between starting the job and finishing it, so that people can follow a quick engine.
    pub fn pause(&self) -> Duration {
        self.pause
    }

    /// The game whose waiting requests are to be asked again once the job is finished.
    pub fn game(&self) -> Option<&str> {
        if let Goal::Move { game, .. } | Goal::Review { game, .. } = &self.goal { Some(game) } else { None }
    }

    /// Whether nobody wants the answer any more, so that the host may end the job.
    pub fn is_abandoned(&self) -> bool {
        matches!(&self.goal, Goal::Review { progress, .. } if Arc::strong_count(progress) == 1)
    }

    /// Takes one line of the engine's output, and says whether it was a reply of the protocol.
    pub fn hear(&mut self, line: &str) -> bool {
        let Some(reply) = serde_json::from_str::<Reply>(line).ok().filter(|reply| reply.contains_key("type"))
        else {
            return false;
        };
        if let (Goal::Review { progress, .. }, true) = (&self.goal, is_of_type(&reply, "progress")) {
            progress.done.store(member(&reply, "done").unwrap_or(0), Ordering::Relaxed);
            progress.total.store(member(&reply, "total").unwrap_or(0), Ordering::Relaxed);
        } else if is_of_type(&reply, "info") {
            if reply.contains_key("score") {
                self.info = reply;
            }
        } else if !is_of_type(&self.reply, "error") {
            self.reply = reply;
        }
        true
    }

    /// The last reply without its type, or why there is none.
    pub(super) fn answer(&mut self, failure: Option<JobFailure>) -> Result<Reply> {
        let mut reply = std::mem::take(&mut self.reply);
        if let Some(failure) = failure.or(reply.is_empty().then_some(JobFailure::WrongProtocol)) {
            return Err(failure.into());
        } else if is_of_type(&reply, "error") {
            let text = |name| member::<String>(&reply, name).unwrap_or_default();
            return Err(Refusal::new(CONFLICT, &text("code"), Phrase::plain(&text("text"))));
        }
        reply.shift_remove("type");
        Ok(reply)
    }

    /// The best move and its score, which is the mover's. Both are null where the view is not enough for a search.
    pub(super) fn opinion(&self, mover: Seat, answer: Result<Reply>) -> Result<Object> {
        let best = match answer {
            Err(refusal) if refusal.code() == "hidden" => Reply::default(),
            other => other?,
        };
        let opinion = object! { "seat": mover, "move": best.get("move"), "score": self.info.get("score") };
        Ok(if self.info.is_empty() { opinion } else { opinion.with("wdl", &self.info.get("wdl")) })
    }
}

/// The analysis of a position in which nobody is to move.
pub fn no_opinion() -> Object {
    object! { "seat": (), "move": (), "score": () }
}
