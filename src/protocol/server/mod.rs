//! Serves a session over a pair of streams, reading ahead so that `stop` can reach a search.

mod background;
mod inbox;
mod outbox;
mod reader;

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread;

pub use self::background::BackgroundSession;
use self::inbox::{Hold, Inbox};
use self::outbox::Outbox;
use self::reader::Reader;
use super::{Command, Format, Handled, Reply, Session};
use crate::search::Signals;

/// How a client is to be treated.
#[derive(Clone, Copy, Debug)]
pub struct ServeOptions {
    pub format: Format,
    /// Whether the first error is the end.
    pub strict: bool,
    /// A file is a script even after a handshake, since nobody behind it waits for an answer.
    pub input_is_file: bool,
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By `quit` or the end of input.
    Finished,
    /// By an error under [`ServeOptions::strict`].
    Refused,
}

/// Serves until the end. The thread that reads `input` may outlive the call, since a read cannot be broken off.
pub fn serve(
    mut session: Session,
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    serve_options: ServeOptions,
) -> io::Result<End> {
    session.set_format(serve_options.format);
    let shared = Arc::new((Inbox::default(), Outbox::new(output)));
    let (for_reader, (failure, failures)) = (Arc::clone(&shared), mpsc::channel());
    thread::Builder::new().name("reader".to_owned()).spawn(move || {
        let (inbox, outbox) = &*for_reader;
        if let Err(error) = Reader::new(serve_options).read_ahead(input, inbox, outbox) {
            // Nobody listens if the session has ended already.
            let _ = failure.send(error);
        }
        inbox.close();
    })?;
    let (inbox, outbox) = &*shared;
    let end = Server { session, inbox, outbox, strict: serve_options.strict }.run_all();
    outbox.close()?;
    failures.try_recv().map_or(Ok(end), Err)
}

struct Server<'a> {
    session: Session,
    inbox: &'a Inbox,
    outbox: &'a Outbox,
    strict: bool,
}

impl Server<'_> {
    fn run_all(mut self) -> End {
        while let Some(line) = self.inbox.receive(|| self.outbox.flush()) {
            log::debug!("received {:?}", line.text);
            for command in self.session.read(&line.text, line.fault) {
                if let ControlFlow::Break(end) = self.run(command) {
                    return end;
                }
            }
        }
        End::Finished
    }

    fn run(&mut self, command: Command) -> ControlFlow<End> {
        let hold = match &command {
            Command::Go(limits) => Some(Hold::of(limits)),
            Command::Perft(_) | Command::Bench | Command::Review(_) | Command::Puzzles(_) => {
                Some(Hold::Nothing)
            }
            _ => None,
        };
        let search = hold.map(|hold| self.begin_search(hold));
        let unused = Signals::default();
        let signals = search.as_deref().unwrap_or(&unused);
        let mut output_works = true;
        let handled = self.session.run(command, signals, &mut |reply, text| {
            if search.is_some()
                && !matches!(reply, Reply::Info(_) | Reply::Warning(_) | Reply::Progress { .. })
            {
                self.inbox.end_search();
            }
            output_works = self.outbox.write(text, search.is_some());
            if !output_works {
                signals.stop();
            }
        });
        match handled {
            Handled::Refused if self.strict => ControlFlow::Break(End::Refused),
            Handled::Accepted | Handled::Refused if output_works => ControlFlow::Continue(()),
            _ => ControlFlow::Break(End::Finished),
        }
    }

    /// Sends off all that the client would otherwise wait for until the search is over.
    fn begin_search(&mut self, hold: Hold) -> Arc<Signals> {
        let (signals, probes) = self.inbox.begin_search(hold);
        for _ in 0..probes {
            self.session.run(Command::IsReady, &signals, &mut |_, text| {
                self.outbox.write(text, false);
            });
        }
        if !self.outbox.flush() {
            signals.stop();
        }
        signals
    }
}
