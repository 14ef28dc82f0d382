//! One client's conversation: its lines in, and typed replies out.

mod changes;
mod interpreter;
mod load;
mod position;
mod review;
mod search;
mod warnings;

use std::sync::Arc;

use self::interpreter::Interpreter;
use super::dialects::{self, Dialect, Format};
use super::{Command, Reply, Settings};
use crate::game::{Error, Result, refusal};
use crate::host::{Host, SharedHost};
use crate::record::MAX_LINE_BYTES;
use crate::search::Signals;
use crate::variants::Game;

/// What became of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handled {
    /// It was carried out, or it was blank or a comment.
    Accepted,
    /// The sink got a [`Reply::Error`].
    Refused,
    /// The client has said that it is done.
    Quit,
}

/// The whole line protocol without its streams: one client's options, game and engine.
///
/// The first line chooses the dialect, as it does on the program's stdin.
///
/// ```
/// use qiju::{Handled, Outcome, Reply, Session, Signals};
///
/// let mut session = Session::default();
/// let handled = session.send("move c1e5", &Signals::default(), |reply, text| {
///     assert!(matches!(reply, Reply::Verdict(verdict) if verdict.outcome() == Outcome::Hop));
///     assert_eq!(text, "verdict c1e5 hop path c1-e5 turn p2\n");
/// });
/// assert_eq!(handled, Handled::Accepted);
/// assert_eq!(session.game()?.plies(), 1);
/// # Ok::<(), qiju::Error>(())
/// ```
///
/// A search runs on the caller's thread. Another thread, or the sink, ends it through its [`Signals`]:
///
/// ```
/// use qiju::{Reply, Session, Signals};
///
/// let (mut session, signals) = (Session::default(), Signals::default());
/// let mut chosen = None;
/// std::thread::scope(|scope| {
///     scope.spawn(|| signals.stop());
///     session.send("go infinite", &signals, |reply, _| {
///         if let Reply::BestMove { best, .. } = reply {
///             chosen = *best;
///         }
///     });
/// });
/// assert!(session.game()?.legal_moves().contains(&chosen.unwrap()));
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct Session {
    interpreter: Interpreter,
    format: Format,
    /// `None` until the first line.
    dialect: Option<Box<dyn Dialect>>,
    /// Where each reply is written, so that the sink gets it whole.
    text: String,
}

impl Default for Session {
    /// A session on the default host, which is the operating system if the feature `os` is on.
    fn default() -> Self {
        Self::of(Interpreter::on(SharedHost::default()))
    }
}

impl Session {
    /// A session that gets the time, entropy and files from `host` alone.
    pub fn with_host(host: Arc<dyn Host>) -> Self {
        Self::of(Interpreter::on(SharedHost::new(host)))
    }

    pub(crate) fn with_settings(settings: Settings) -> Result<Self> {
        Interpreter::new(settings).map(Self::of)
    }

    fn of(interpreter: Interpreter) -> Self {
        Self { interpreter, format: Format::Text, dialect: None, text: String::new() }
    }

    /// Chooses how the replies of qiju's own protocol are written from now on.
    pub fn set_format(&mut self, format: Format) {
        self.format = format;
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// [`Variant::missing_networks`](crate::Variant::missing_networks) for the present variant and house rules.
    pub fn missing_networks(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.interpreter.settings.config.missing_networks()
    }

    /// The game as the commands so far have left it, with all that the session was given.
    pub fn game(&mut self) -> Result<&Game> {
        Ok(self.interpreter.game()?)
    }

    /// Runs a line to its end, and hands each reply to `sink` as soon as it is ready.
    ///
    /// The sink also gets the reply as the client would read it: whole lines, or none if the dialect has no
    /// words for it. Text with line breaks is run line by line, up to a `quit`, and counts as refused if any
    /// line is.
    ///
    /// Only searches heed `signals`, so give each search new ones. The lines `stop` and `ponderhit` do nothing
    /// here, since no search is running when they are read.
    pub fn send(&mut self, line: &str, signals: &Signals, mut sink: impl FnMut(&Reply, &str)) -> Handled {
        let mut handled = Handled::Accepted;
        for line in line.split(['\n', '\r']) {
            let fault = (line.len() > MAX_LINE_BYTES).then(|| refusal!(commands::LINE_TOO_LONG));
            for command in self.read(line.trim_start_matches('\u{feff}').trim(), fault) {
                match self.run(command, signals, &mut sink) {
                    Handled::Accepted => {}
                    Handled::Refused => handled = Handled::Refused,
                    Handled::Quit => return Handled::Quit,
                }
            }
        }
        handled
    }

    /// The first half of [`Session::send`]: the commands that a trimmed line stands for.
    ///
    /// With a `fault`, `line` is only the beginning of a line that could not be read.
    pub(crate) fn read(&mut self, line: &str, fault: Option<Error>) -> Vec<Command> {
        if fault.is_none() && (line.is_empty() || line.starts_with('#')) {
            return Vec::new();
        }
        let dialect = self.dialect.get_or_insert_with(|| dialects::select(line, self.interpreter.host()));
        match fault {
            Some(fault) => vec![Command::Refused(dialect.verb(line), fault)],
            None => dialect.read(line),
        }
    }

    /// The second half of [`Session::send`], for one command.
    pub(crate) fn run(
        &mut self,
        command: Command,
        signals: &Signals,
        sink: &mut dyn FnMut(&Reply, &str),
    ) -> Handled {
        if matches!(command, Command::Quit) {
            return Handled::Quit;
        }
        let accepted = self.interpreter.run(command, signals, &mut |reply, game| {
            self.text.clear();
            if let Some(dialect) = &mut self.dialect {
                dialect.write(&reply, game, self.format, &mut self.text);
            }
            sink(&reply, &self.text);
        });
        if accepted { Handled::Accepted } else { Handled::Refused }
    }
}
