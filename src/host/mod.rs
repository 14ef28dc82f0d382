//! All that the library needs from outside: the time, entropy and the contents of files.

#[cfg(feature = "os")]
pub mod system;

use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

/// The program that the library runs in, as its source of time, entropy and files.
///
/// A host supplies what it has. A command that needs anything else is refused with the code `io`.
///
/// ```
/// use std::sync::Arc;
/// use qiju::{Host, Session, Signals};
///
/// /// Has one file, and no clock.
/// struct Bundle;
///
/// impl Host for Bundle {
///     fn read_file(&self, path: &str, _max_bytes: usize) -> std::io::Result<Vec<u8>> {
///         match path {
///             "mine.txt" => Ok(b"MGDDEBBRRTTCCCPPPEEXXFLLL".to_vec()),
///             _ => Err(std::io::ErrorKind::NotFound.into()),
///         }
///     }
/// }
///
/// let mut session = Session::with_host(Arc::new(Bundle));
/// let mut output = String::new();
/// for line in ["variant junqi-open", "setup p1 file mine.txt", "go movetime 100"] {
///     session.send(line, &Signals::default(), |_, text| output += text);
/// }
/// assert!(output.starts_with("setup p1 MGDDEBBRRTTCCCPPPEEXXFLLL\nerror io "));
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment, on a clock that never goes back.
    ///
    /// A timed search asks about every 500 nodes, on each of its threads.
    fn now(&self) -> Option<Duration> {
        None
    }

    /// 256 new bits that nobody can guess, for secret deals and layouts.
    fn entropy(&self) -> Option<[u8; 32]> {
        None
    }

    /// The contents of a file that a command names. Of a longer file, the first `max_bytes` are enough.
    fn read_file(&self, path: &str, max_bytes: usize) -> io::Result<Vec<u8>> {
        let _ = (path, max_bytes);
        Err(io::Error::new(io::ErrorKind::Unsupported, "no files can be read here"))
    }
}

/// A host that supplies nothing.
#[cfg(not(feature = "os"))]
struct Bare;

#[cfg(not(feature = "os"))]
impl Host for Bare {}

/// A host as its users hold it. The default is the operating system, or `Bare` without the feature `os`.
///
/// The wrapper keeps `Engine` unwind safe whatever the host is.
pub struct SharedHost(AssertUnwindSafe<Arc<dyn Host>>);

impl SharedHost {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self(AssertUnwindSafe(host))
    }
}

impl Default for SharedHost {
    fn default() -> Self {
        cfg_select! {
            feature = "os" => Self::new(Arc::new(system::System)),
            _ => Self::new(Arc::new(Bare)),
        }
    }
}

impl Clone for SharedHost {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.0))
    }
}

impl Deref for SharedHost {
    type Target = dyn Host;

    fn deref(&self) -> &Self::Target {
        &**self.0
    }
}

impl fmt::Debug for SharedHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Host")
    }
}

/// The value of an environment variable. Without the feature `os` none is set.
#[cfg_attr(not(feature = "os"), expect(unused_variables))]
pub fn environment_variable(name: &str) -> Option<String> {
    cfg_select! {
        feature = "os" => std::env::var(name).ok(),
        _ => None,
    }
}

/// Asks for this memory to come in huge pages. A table that is read at random then misses the TLB far less.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    cfg_select! {
        all(feature = "cli", target_os = "linux") => {
            const HUGE_PAGE: usize = 2 << 20;
            let start = memory.as_ptr().cast::<u8>().cast_mut();
            let skipped = start.align_offset(HUGE_PAGE);
            let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range is empty or within `memory`, and this advice leaves its contents as they are.
            unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
        _ => {
            let _ = memory;
        }
    }
}
