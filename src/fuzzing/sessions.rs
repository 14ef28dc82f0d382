//! Whole conversations, in each dialect.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::games::check_saving;
use crate::host::{Host, SharedHost};
use crate::protocol::{Command, Format, Handled, Reply, Session, Settings};
use crate::record::{Lines, NotUtf8};
use crate::search::Signals;
use crate::variants::Game;

const MOST_NODES: u64 = 30;
/// Beliefs cost as much as a thousand other commands, so only inputs whose length this divides get them.
const BELIEF_PERIOD: usize = 32;

/// Any bytes, as the program's input.
pub fn commands(input: &[u8]) {
    converse(input, if input.len().is_multiple_of(5) { Format::Json } else { Format::Text });
}

/// Any bytes, after the first line of CCP or CCGC.
pub fn dialects(input: &[u8]) {
    let greeting: &[u8] = if input.starts_with(b"START") { b"INFO 1.0\n" } else { b"ccp\n" };
    converse(&[greeting, input].concat(), Format::Text);
}

/// Makes every finding repeatable, and keeps inputs away from the machine's files.
struct FakeHost {
    /// The contents of every file.
    file: Vec<u8>,
    microseconds: AtomicU64,
}

impl Host for FakeHost {
    fn now(&self) -> Option<Duration> {
        Some(Duration::from_micros(self.microseconds.fetch_add(1, Ordering::Relaxed)))
    }

    fn entropy(&self) -> Option<[u8; 32]> {
        Some([1; 32])
    }

    fn read_file(&self, _path: &str, _max_bytes: usize) -> io::Result<Vec<u8>> {
        Ok(self.file.clone())
    }
}

/// What follows the input's first form feed is the file that its commands can name.
fn converse(input: &[u8], format: Format) {
    let (script, file) =
        memchr::memchr(0x0c, input).map_or((input, &[][..]), |at| (&input[..at], &input[at + 1..]));
    let host = FakeHost { file: file.to_vec(), microseconds: AtomicU64::new(0) };
    let mut settings = Settings::on(SharedHost::new(Arc::new(host)));
    settings.set("Hash", "1").unwrap();
    let mut session = Session::with_settings(settings).unwrap();
    session.set_format(format);
    let with_beliefs = input.len().is_multiple_of(BELIEF_PERIOD);
    for line in Lines::new(script, NotUtf8::Refuse).map(Result::unwrap) {
        let (text, fault) = line.text.map_or_else(|fault| (line.beginning, Some(fault)), |text| (text, None));
        for command in session.read(&text, fault) {
            made_cheap(command, with_beliefs).into_iter().for_each(|command| run(&mut session, command));
        }
    }
    session.game().into_iter().for_each(check_saving);
}

fn run(session: &mut Session, command: Command) {
    let is_search = matches!(command, Command::Go(_));
    let may_change = matches!(command, Command::Position(_) | Command::Load(_) | Command::Refused(..));
    let (before, mut answers) = (session.game().map(Game::fen), Vec::new());
    let handled = session.run(command, &Signals::default(), &mut |reply, text| {
        if let Reply::BestMove { best, .. } = reply {
            answers.push(*best);
        }
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        assert!(text.is_empty() || text.ends_with('\n'), "{text:?}");
    });
    assert!(!is_search || answers.len() == 1, "a search answered {answers:?}");
    for best in answers.into_iter().flatten() {
        assert!(session.game().unwrap().legal_moves().contains(&best), "{best} is illegal");
    }
    if handled == Handled::Refused && !may_change {
        assert_eq!(session.game().map(Game::fen), before, "a refused command changed the position");
    }
}

/// The command with a bound on its work, or `None` if it can have none.
fn made_cheap(command: Command, with_beliefs: bool) -> Option<Command> {
    let takes_resources = |name: &str| {
        matches!(
            name.split_whitespace().collect::<String>().to_ascii_lowercase().as_str(),
            "threads" | "hash"
        )
    };
    match command {
        Command::Go(mut limits) => {
            limits.nodes = Some(limits.nodes.unwrap_or(MOST_NODES).min(MOST_NODES));
            (limits.infinite, limits.ponder) = (false, false);
            Some(Command::Go(limits))
        }
        Command::Perft(3..=Game::MAX_PERFT_DEPTH) => Some(Command::Perft(2)),
        Command::SetOption { ref name, .. } if takes_resources(name) => None,
        Command::Belief(_) | Command::Guess(_) if !with_beliefs => None,
        Command::Review(_) | Command::Puzzles(_) if !with_beliefs => None,
        Command::Review(mut request) => {
            request.limits.nodes = Some(1);
            Some(Command::Review(request))
        }
        Command::Puzzles(mut request) => {
            request.limits.nodes = Some(1);
            Some(Command::Puzzles(request))
        }
        Command::Bench => None,
        other => Some(other),
    }
}
