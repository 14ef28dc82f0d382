//! The replies that wait between a session's thread and `qiju_receive`.

use std::collections::VecDeque;
use std::ffi::c_char;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::QijuStatus;

/// No more commands are taken while this much has not been received.
const MAX_WAITING_BYTES: usize = 64 << 20;

#[derive(Default)]
struct State {
    bytes: VecDeque<u8>,
    whole_lines: usize,
    /// The line that the caller has a pointer to.
    lent: Vec<u8>,
    /// Why no more will come.
    end: Option<QijuStatus>,
}

#[derive(Default)]
pub(crate) struct Replies {
    state: Mutex<State>,
    changed: Condvar,
}

impl Replies {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Refuses if the replies to another command would have nowhere to go.
    pub(crate) fn check_room(&self) -> Result<(), QijuStatus> {
        let state = self.lock();
        state
            .end
            .or((state.bytes.len() >= MAX_WAITING_BYTES).then_some(QijuStatus::QijuFull))
            .map_or(Ok(()), Err)
    }

    /// The next line as a C string, which lasts until the next call.
    pub(crate) fn lend_next(&self, timeout: Option<Duration>) -> Result<*const c_char, QijuStatus> {
        let must_wait = |state: &mut State| state.whole_lines == 0 && state.end.is_none();
        let waited =
            self.changed.wait_timeout_while(self.lock(), timeout.unwrap_or(Duration::MAX), must_wait);
        let state = &mut *waited.unwrap_or_else(PoisonError::into_inner).0;
        let Some(length) = state.bytes.iter().position(|&byte| byte == b'\n') else {
            return Err(state.end.unwrap_or(QijuStatus::QijuTimeout));
        };
        state.whole_lines -= 1;
        state.lent.clear();
        state.lent.extend(state.bytes.drain(..=length));
        state.lent[length] = 0;
        Ok(state.lent.as_ptr().cast())
    }
}

/// The session's end of the queue.
pub(crate) struct ReplyWriter(pub(crate) std::sync::Arc<Replies>);

impl io::Write for ReplyWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.0.lock();
        state.bytes.extend(bytes);
        state.whole_lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.0.changed.notify_all();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for ReplyWriter {
    fn drop(&mut self) {
        self.0.lock().end =
            Some(if std::thread::panicking() { QijuStatus::QijuPanic } else { QijuStatus::QijuEnded });
        self.0.changed.notify_all();
    }
}
