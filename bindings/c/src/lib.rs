//! qiju's line protocol behind a C interface. The comments here become those of include/qiju.h.

mod replies;

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

use qiju::{BackgroundSession, ErrorCode, Format, Session};

use self::replies::{Replies, ReplyWriter};

/// For qiju_open: replies are lines of text.
pub const QIJU_TEXT: u32 = 0;
/// For qiju_open: each reply is a JSON object on one line.
pub const QIJU_JSON: u32 = 1;
/// For qiju_receive: wait until there is a reply.
pub const QIJU_FOREVER: i32 = -1;

/// How a call went. A command that qiju refuses is no failure here: it gets an `error` reply.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QijuStatus {
    /// The call did its work.
    QijuOk = 0,
    /// No reply came in time.
    QijuTimeout = 1,
    /// The session has ended with `quit`.
    QijuEnded = 2,
    /// A pointer is null.
    QijuNullPointer = -1,
    /// The line is not UTF-8.
    QijuBadUtf8 = -2,
    /// The format is neither QIJU_TEXT nor QIJU_JSON.
    QijuBadFormat = -3,
    /// The line was not taken, since 8 MiB of commands or 64 MiB of replies are waiting.
    QijuFull = -4,
    /// The system refused to start a thread.
    QijuNoThread = -5,
    /// A bug in qiju has ended the session. It can still be freed.
    QijuPanic = -6,
}

/// One client's options, game and engine, with a thread of its own.
pub struct QijuSession {
    background: BackgroundSession,
    replies: Arc<Replies>,
}

impl QijuSession {
    fn spawn(session: Session) -> Option<Self> {
        let replies = Arc::default();
        let background = BackgroundSession::spawn(session, ReplyWriter(Arc::clone(&replies))).ok()?;
        Some(Self { background, replies })
    }
}

fn without_unwinding(call: impl FnOnce() -> Result<(), QijuStatus>) -> QijuStatus {
    catch_unwind(AssertUnwindSafe(call))
        .unwrap_or(Err(QijuStatus::QijuPanic))
        .err()
        .unwrap_or(QijuStatus::QijuOk)
}

/// Opens a session, and stores it in *session. After a failure that is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn qiju_open(format: u32, session: Option<&mut *mut QijuSession>) -> QijuStatus {
    without_unwinding(|| {
        let session = session.ok_or(QijuStatus::QijuNullPointer)?;
        *session = ptr::null_mut();
        let mut core = Session::default();
        core.set_format(match format {
            QIJU_TEXT => Format::Text,
            QIJU_JSON => Format::Json,
            _ => return Err(QijuStatus::QijuBadFormat),
        });
        *session = Box::into_raw(Box::new(QijuSession::spawn(core).ok_or(QijuStatus::QijuNoThread)?));
        Ok(())
    })
}

/// Queues one line of the protocol or several, and returns at once. Any thread may call it.
///
/// # Safety
///
/// `line` must end with a NUL byte. It is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qiju_send(session: Option<&QijuSession>, line: *const c_char) -> QijuStatus {
    without_unwinding(|| {
        let session = session.filter(|_| !line.is_null()).ok_or(QijuStatus::QijuNullPointer)?;
        // SAFETY: it is not null, and the caller promises the NUL byte.
        let line = unsafe { CStr::from_ptr(line) }.to_str().map_err(|_| QijuStatus::QijuBadUtf8)?;
        session.replies.check_room()?;
        session.background.send(line).map_err(|refusal| match refusal.code() {
            ErrorCode::TooLong => QijuStatus::QijuFull,
            _ => QijuStatus::QijuEnded,
        })
    })
}

/// Stores the next line of replies in *line, in UTF-8 and without its line end, or else stores NULL.
///
/// It waits for at most `timeout_ms`: 0 only looks, and QIJU_FOREVER has no limit. The line belongs to the
/// session, and lasts until the next qiju_receive or qiju_free, so one thread at a time should receive.
#[unsafe(no_mangle)]
pub extern "C" fn qiju_receive(
    session: Option<&QijuSession>,
    timeout_ms: i32,
    line: Option<&mut *const c_char>,
) -> QijuStatus {
    without_unwinding(|| {
        let line = line.ok_or(QijuStatus::QijuNullPointer)?;
        *line = ptr::null();
        let timeout = u64::try_from(timeout_ms).ok().map(Duration::from_millis);
        *line = session.ok_or(QijuStatus::QijuNullPointer)?.replies.lend_next(timeout)?;
        Ok(())
    })
}

/// Ends every search sent so far. Each still answers with its `bestmove`. Any thread may call it.
#[unsafe(no_mangle)]
pub extern "C" fn qiju_stop(session: Option<&QijuSession>) -> QijuStatus {
    without_unwinding(|| session.map(|session| session.background.stop()).ok_or(QijuStatus::QijuNullPointer))
}

/// Ends any search, waits for the session's thread, and frees it all. NULL is ignored.
///
/// # Safety
///
/// The session must come from qiju_open, and no other call may use it during this one or afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qiju_free(session: *mut QijuSession) {
    if !session.is_null() {
        // SAFETY: `qiju_open` made the box, and the caller gives it up.
        let session = unsafe { Box::from_raw(session) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(session)));
    }
}

/// A sentence in English for any QijuStatus. It is never NULL, and must not be freed.
#[unsafe(no_mangle)]
pub extern "C" fn qiju_status_text(status: i32) -> *const c_char {
    const TEXTS: [(QijuStatus, &CStr); 9] = [
        (QijuStatus::QijuOk, c"the call did its work"),
        (QijuStatus::QijuTimeout, c"no reply came in time"),
        (QijuStatus::QijuEnded, c"the session has ended"),
        (QijuStatus::QijuNullPointer, c"a pointer is null"),
        (QijuStatus::QijuBadUtf8, c"the line is not UTF-8"),
        (QijuStatus::QijuBadFormat, c"the format is neither QIJU_TEXT nor QIJU_JSON"),
        (QijuStatus::QijuFull, c"too many commands or replies are waiting"),
        (QijuStatus::QijuNoThread, c"the system refused to start a thread"),
        (QijuStatus::QijuPanic, c"a bug in qiju has ended the session"),
    ];
    let known = TEXTS.iter().find(|(known, _)| *known as i32 == status);
    known.map_or(c"there is no such status", |(_, text)| text).as_ptr()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct BrokenHost;

    impl qiju::Host for BrokenHost {
        fn now(&self) -> Option<Duration> {
            panic!("this test's clock is broken")
        }
    }

    #[test]
    fn a_panic_ends_the_session_and_nothing_else() {
        let session = QijuSession::spawn(Session::with_host(Arc::new(BrokenHost))).unwrap();
        // SAFETY: a C string.
        let send = |line: &CStr| unsafe { qiju_send(Some(&session), line.as_ptr()) };
        let receive = || qiju_receive(Some(&session), QIJU_FOREVER, Some(&mut ptr::null()));
        assert_eq!(send(c"status\ngo movetime 10"), QijuStatus::QijuOk);
        assert_eq!([receive(), receive()], [QijuStatus::QijuOk, QijuStatus::QijuPanic]);
        assert_eq!(send(c"status"), QijuStatus::QijuPanic);
        assert_eq!(without_unwinding(|| panic!("on the caller's thread")), QijuStatus::QijuPanic);
    }
}
