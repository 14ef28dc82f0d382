//! Games on disk, one JSON file each, in a folder that one board has to itself.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, bail};

use super::server::Bells;
use crate::host::Host;
use crate::host::system::System;
use crate::lobby::LobbyHost;

/// Far more than the longest game takes.
const MOST_FILE_BYTES: usize = 64 << 20;

pub struct Store {
    folder: PathBuf,
    /// The system lifts the lock however this process ends.
    _lock: File,
    bells: Bells,
    /// The time is counted from here, so that setting the system's clock costs nobody a game.
    opened: (Duration, Instant),
}

pub fn read(path: &Path) -> io::Result<String> {
    let bytes = System.read_file(&path.to_string_lossy(), MOST_FILE_BYTES)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Makes the folder private, and opens what is locked for it. Only Unix can lock the folder itself.
fn open_folder(folder: &Path) -> io::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    if cfg!(unix) { File::open(folder) } else { File::create(folder.join("lock")) }
}

impl Store {
    pub fn open(folder: &Path, bells: Bells) -> anyhow::Result<Self> {
        let lock =
            open_folder(folder).with_context(|| format!("cannot keep games in {}", folder.display()))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "another board is already using {}: open its link, stop it, or give another --state",
                folder.display()
            ),
            Err(TryLockError::Error(error)) => {
                super::warn(&format!(
                    "warning: the folder cannot be locked, so start no second board on it: {error}"
                ));
            }
        }
        let opened = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now());
        Ok(Self { folder: folder.to_owned(), _lock: lock, bells, opened })
    }

    /// The name and the file of each stored game.
    pub fn games(&self) -> anyhow::Result<Vec<(String, PathBuf)>> {
        let entries =
            fs::read_dir(&self.folder).with_context(|| format!("cannot read {}", self.folder.display()))?;
        let named =
            |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned(), path));
        let mut games: Vec<_> = entries.flatten().filter_map(|entry| named(entry.path())).collect();
        crate::game::sort::CompactSort::order_by(&mut games[..], Ord::cmp);
        Ok(games)
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{name}.{extension}"))
    }
}

impl LobbyHost for Store {
    fn now(&self) -> Duration {
        self.opened.0 + self.opened.1.elapsed()
    }

    fn entropy(&self) -> [u8; 32] {
        rand::random()
    }

    /// Replaces the file only once the new one is whole. It holds secrets, so it is private.
    fn save(&mut self, name: &str, text: &str) -> io::Result<()> {
        let (draft, mut options) = (self.path(name, "draft"), OpenOptions::new());
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create(true).truncate(true).open(&draft)?.write_all(text.as_bytes())?;
        fs::rename(draft, self.path(name, "json"))?;
        self.bells.of(name).notify_all();
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.path(name, "json")) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => self.bells.of(name).notify_all(),
        }
        Ok(())
    }
}
