//! A session on a thread of its own, for a program that must not wait for a search.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::inbox::Inbox;
use super::outbox::Outbox;
use super::reader::Reader;
use super::{ServeOptions, Server};
use crate::game::{Error, ErrorCode, Result};
use crate::protocol::Session;

/// As much as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A [`Session`] on its own thread. It behaves as the program does, so `stop` and `isready` overtake a search.
///
/// Dropping it ends any search, drops the lines and replies that are left, and waits for the thread.
///
/// ```
/// use std::io::{BufRead, BufReader};
/// use qiju::{BackgroundSession, Session};
///
/// let (replies, output) = std::io::pipe()?;
/// let session = BackgroundSession::spawn(Session::default(), output)?;
/// for line in ["go infinite", "stop", "quit"] {
///     session.send(line)?;
/// }
/// assert!(BufReader::new(replies).lines().last().unwrap()?.starts_with("bestmove "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BackgroundSession {
    shared: Arc<(Inbox, Outbox)>,
    reader: Mutex<Reader>,
    thread: Option<JoinHandle<()>>,
}

/// Drops the output even after a panic, which is how its reader learns of the end.
struct Closer<'a>(&'a Outbox);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        let _ = self.0.close();
    }
}

impl BackgroundSession {
    /// Starts the thread. It writes its replies to `output`, and drops that when the session ends.
    pub fn spawn(session: Session, output: impl Write + Send + 'static) -> io::Result<Self> {
        let reader =
            Reader::new(ServeOptions { format: session.format(), strict: false, input_is_file: false });
        let shared = Arc::new((Inbox::default(), Outbox::new(output)));
        let for_server = Arc::clone(&shared);
        let thread =
            thread::Builder::new().name("qiju".to_owned()).stack_size(STACK_BYTES).spawn(move || {
                let (inbox, outbox) = &*for_server;
                let _closer = Closer(outbox);
                Server { session, inbox, outbox, strict: false }.run_all();
            })?;
        Ok(Self { shared, reader: Mutex::new(reader), thread: Some(thread) })
    }

    /// Queues one line or several, and returns at once.
    ///
    /// It refuses with `too-long` if 8 MiB of lines would be waiting, and with `io` once the session has ended.
    pub fn send(&self, lines: &str) -> Result<()> {
        let (inbox, outbox) = &*self.shared;
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        if reader.has_quit || self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            return Err(Error::new(ErrorCode::Io, "the session has ended"));
        } else if !inbox.has_room(lines.len()) {
            return Err(Error::new(ErrorCode::TooLong, "at most 8 MiB of commands may be waiting"));
        }
        let read = reader.read_ahead(lines.as_bytes(), inbox, outbox);
        if reader.has_quit {
            inbox.close();
        }
        read.map_err(|error| Error::new(ErrorCode::Io, error.to_string()))
    }

    /// Ends every search sent so far, as the line `stop` does. It works in every dialect.
    pub fn stop(&self) {
        self.shared.0.stop();
    }
}

impl Drop for BackgroundSession {
    fn drop(&mut self) {
        let (inbox, outbox) = &*self.shared;
        inbox.stop();
        inbox.close();
        // The server ends at its first reply that cannot be written.
        let _ = outbox.close();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
