//! QQ Games' replays of hidden Junqi: `.jgs` files. docs/qq.md describes the format.

mod entry;
mod header;
mod replayer;
#[cfg(test)]
mod tests;

use self::entry::{ENTRY_BYTES, Entry};
pub use self::header::HEADER_BYTES;
use self::header::Header;
use self::replayer::Replayer;
use super::Tags;
use crate::game::{Error, Result, phrase, refusal};
use crate::variants::Game;

/// What every replay begins with.
pub const MAGIC: &[u8] = b"QQGame JQS";
/// The largest file. The format has room for 65,535 entries, which take 640 KiB.
pub const MAX_BYTES: usize = 1 << 20;

/// A replay that has been refereed under QQ's rules, and found to agree with QQ on every move.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The game after its last move, with every piece given.
    pub game: Game,
    /// The nicknames, as `p1` to `p4`.
    pub tags: Tags,
}

/// Whether a file that begins with these bytes is meant as a replay.
///
/// It is even if a few bytes of its magic are damaged, as long as the zero follows that no text has there.
pub fn is_jgs(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || start.get(MAGIC.len()) == Some(&0) && is_near_magic(start)
}

/// Whether it takes more bytes to tell. It never does after a line end, where a pipe may pause.
pub fn is_undecided(start: &[u8]) -> bool {
    start.len() <= MAGIC.len()
        && !is_jgs(start)
        && is_near_magic(start)
        && !matches!(start, [.., b'\n' | b'\r'])
}

fn is_near_magic(start: &[u8]) -> bool {
    const MOST_DAMAGED: usize = 4;
    start.iter().zip(MAGIC).filter(|(found, wanted)| found != wanted).count() <= MOST_DAMAGED
}

/// The game in a file. A refusal gives the byte offset, and the number of the entry, from 1, if it is in one.
pub fn read(bytes: &[u8]) -> Result<Replay> {
    if bytes.len() > MAX_BYTES {
        return Err(refusal!(commands::REPLAY_TOO_LONG));
    }
    let Header { config, tags, seating, entries } = Header::parse(bytes)?;
    let (whole_entries, _) = bytes[HEADER_BYTES..].as_chunks::<ENTRY_BYTES>();
    if whole_entries.len() < entries {
        let cause = refusal!(records::JGS_SHORT_ENTRY, whole_entries.len() + 1, entries);
        return Err(damaged(bytes.len(), cause));
    }
    let mut replayer = Replayer::new(Game::new(&config)?);
    for (index, bytes) in whole_entries[..entries].iter().enumerate() {
        Entry::parse(bytes, &seating).and_then(|entry| replayer.follow(&entry)).map_err(|error| {
            let offset = HEADER_BYTES + index * ENTRY_BYTES;
            error.under(&phrase!("entry {0} at byte {1}", "第 {0} 条记录（字节 {1}）", index + 1, offset))
        })?;
    }
    Ok(Replay { game: replayer.into_game(), tags })
}

#[cold]
fn damaged(offset: usize, cause: Error) -> Error {
    cause.under(&phrase!("byte {0}", "字节 {0}", offset))
}
