//! Files that a client names, which the host reads. `kind` says in a refusal what the file should have been.

use std::io::ErrorKind;

use crate::game::{Phrase, Result, refusal};
use crate::host::Host;

/// Up to one byte more than `max_bytes`, so that the caller can tell a file that is too large.
pub fn read_start(host: &dyn Host, path: &str, kind: &Phrase, max_bytes: usize) -> Result<Vec<u8>> {
    host.read_file(path, max_bytes + 1).map_err(|error| match error.kind() {
        ErrorKind::IsADirectory => refusal!(commands::DIRECTORY, kind),
        ErrorKind::NotSeekable => refusal!(commands::DEVICE, kind),
        _ => refusal!(commands::UNREADABLE, error.to_string()),
    })
}

/// The whole of a file, which is refused if it has more than `max_bytes`.
pub fn read(host: &dyn Host, path: &str, kind: &Phrase, max_bytes: usize) -> Result<Vec<u8>> {
    let bytes = read_start(host, path, kind, max_bytes)?;
    if bytes.len() > max_bytes {
        return Err(refusal!(commands::FILE_TOO_LONG, kind, max_bytes >> 20));
    }
    Ok(bytes)
}
