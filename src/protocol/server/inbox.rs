//! The lines that have been read ahead, and the signals that overtake them.
//!
//! Lines are numbered as they arrive, and a signal holds for every search sent before it. So a search learns
//! of a signal whether that came before or after it began, and a flood of them takes no memory.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::game::Error;
use crate::search::{Limits, Signals};

/// The most bytes that are read ahead.
const CAPACITY: usize = 8 << 20;
/// More than the memory that one waiting error takes.
const ERROR_BYTES: usize = 512;

/// Each line is followed by one of three bytes that UTF-8 never uses, which says what kind it is.
const END_OF_COMMAND: u8 = 0xfd;
const END_OF_PROBE: u8 = 0xfe;
const END_OF_UNREADABLE: u8 = 0xff;

/// A line's text and, if it could not be read whole, why not.
pub struct QueuedLine<T> {
    pub text: T,
    pub fault: Option<Error>,
}

/// What keeps a search from ending by itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Nothing,
    UntilPonderhit,
    UntilStop,
}

impl Hold {
    pub fn of(limits: &Limits) -> Self {
        match limits {
            Limits { infinite: true, .. } => Self::UntilStop,
            Limits { ponder: true, .. } => Self::UntilPonderhit,
            _ => Self::Nothing,
        }
    }
}

#[derive(Default)]
struct State {
    bytes: VecDeque<u8>,
    faults: VecDeque<Error>,
    /// How many lines have been put in, and taken out.
    sent: u64,
    taken: u64,
    /// The last lines that a `stop`, a `ponderhit` and an early `readyok` have reached.
    stopped: u64,
    hit: u64,
    answered: u64,
    /// How many probes wait beyond `answered`. A probe is a GUI's `isready`, which may overtake a search.
    probes: usize,
    closed: bool,
    search: Option<(Arc<Signals>, Hold)>,
    reader_waits: bool,
    session_waits: bool,
}

impl State {
    fn size(&self) -> usize {
        self.bytes.len() + self.faults.len() * ERROR_BYTES
    }

    fn running(&self) -> Option<&Signals> {
        self.search.as_ref().map(|(signals, _)| &**signals).filter(|signals| !signals.is_stopped())
    }

    /// Stops a search that waits for a line which cannot come.
    fn release(&self) {
        match &self.search {
            Some((signals, Hold::UntilStop)) => signals.stop(),
            Some((signals, Hold::UntilPonderhit)) if self.hit < self.taken => signals.stop(),
            _ => {}
        }
    }
}

/// The queue from the reading thread to the session.
#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a text of this length can be queued without waiting.
    pub fn has_room(&self, bytes: usize) -> bool {
        // Each line that is too long adds an error, but keeps only its beginning.
        self.lock().size() + bytes < CAPACITY
    }

    /// Waits until `bytes` more will fit.
    fn with_room(&self, bytes: usize) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        while state.size() + bytes > CAPACITY {
            state.release();
            state.reader_waits = true;
            state = self.wait(state);
        }
        state
    }

    fn append(&self, mut state: MutexGuard<'_, State>, text: &str, end: u8) {
        state.bytes.extend(text.as_bytes());
        state.bytes.push_back(end);
        state.sent += 1;
        if std::mem::take(&mut state.session_waits) {
            drop(state);
            self.changed.notify_all();
        }
    }

    /// Queues a line, after waiting for room.
    pub fn send(&self, line: QueuedLine<&str>) {
        let mut state = self.with_room(line.text.len() + 1 + line.fault.as_ref().map_or(0, |_| ERROR_BYTES));
        let end = if line.fault.is_some() { END_OF_UNREADABLE } else { END_OF_COMMAND };
        state.faults.extend(line.fault);
        self.append(state, line.text, end);
    }

    /// Queues a GUI's `isready`, unless a search is running: then it says so, and the caller must answer.
    pub fn probe(&self, text: &str) -> bool {
        let mut state = self.with_room(text.len() + 1);
        let is_searching = state.running().is_some();
        if !is_searching {
            state.probes += 1;
            self.append(state, text, END_OF_PROBE);
        }
        is_searching
    }

    /// Ends the searches sent so far.
    pub fn stop(&self) {
        let mut state = self.lock();
        state.stopped = state.sent;
        state.running().inspect(|signals| signals.stop());
    }

    /// Starts the clocks of the searches sent so far.
    pub fn ponderhit(&self) {
        let mut state = self.lock();
        state.hit = state.sent;
        state.running().inspect(|signals| signals.ponderhit());
    }

    /// Notes that no more lines will come.
    pub fn close(&self) {
        let mut state = self.lock();
        state.closed = true;
        state.release();
        self.changed.notify_all();
    }

    /// The next line, or `None` after the last. If there is none yet, it waits only if `may_wait` says so.
    pub fn receive(&self, may_wait: impl Fn() -> bool) -> Option<QueuedLine<String>> {
        let mut state = self.lock();
        loop {
            let Some(length) = state.bytes.iter().position(|&byte| byte >= END_OF_COMMAND) else {
                drop(state);
                may_wait().then_some(())?;
                state = self.lock();
                while state.bytes.is_empty() {
                    if state.closed {
                        return None;
                    }
                    state.session_waits = true;
                    state = self.wait(state);
                }
                continue;
            };
            let text: Vec<u8> = state.bytes.drain(..length).collect();
            let end = state.bytes.pop_front();
            state.taken += 1;
            // Waking the reader for each line would cost more than the line.
            if state.size() < CAPACITY / 2 {
                self.wake_reader(&mut state);
            }
            let fault = match end {
                Some(END_OF_PROBE) if state.taken <= state.answered => continue,
                Some(END_OF_PROBE) => {
                    state.probes -= 1;
                    None
                }
                Some(END_OF_UNREADABLE) => state.faults.pop_front(),
                _ => None,
            };
            return Some(QueuedLine { text: String::from_utf8(text).unwrap_or_default(), fault });
        }
    }

    fn wake_reader(&self, state: &mut State) {
        if std::mem::take(&mut state.reader_waits) {
            self.changed.notify_all();
        }
    }

    /// Gives the search of the last line received its signals, and counts the probes that wait behind it.
    ///
    /// The caller must answer those now. If the search is stopped already, they can wait their turn.
    pub fn begin_search(&self, hold: Hold) -> (Arc<Signals>, usize) {
        let (mut state, signals) = (self.lock(), Arc::new(Signals::default()));
        state.search = Some((Arc::clone(&signals), hold));
        if state.hit >= state.taken {
            signals.ponderhit();
        }
        if state.stopped >= state.taken {
            signals.stop();
        }
        if state.closed {
            state.release();
        }
        // If the queue is still full, the reader will release this search.
        self.wake_reader(&mut state);
        if signals.is_stopped() {
            return (signals, 0);
        }
        state.answered = state.sent;
        (signals, std::mem::take(&mut state.probes))
    }

    /// Call this before the search's answer is written, so that what a client sends next is taken in order.
    pub fn end_search(&self) {
        self.lock().search = None;
    }
}
