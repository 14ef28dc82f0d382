//! The file that a game is saved in. It is replaced only while it holds nothing but that game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use same_file::is_same_file;

use crate::cli::language;
use crate::cli::pipe::{Content, Output};
use crate::game::say;

#[derive(Clone)]
pub struct SaveFile {
    path: PathBuf,
    /// The file is replaced only if it is empty or has this content. `None` allows any content.
    expected: Option<Vec<u8>>,
}

impl SaveFile {
    /// The file that a game was read from, unless it holds more than a saved game does.
    pub fn resumed(path: &Path) -> Option<Self> {
        let is_plain = path.is_file() && Content::Games.loss(path, &[][..]).ok()?.is_none();
        is_plain.then(|| Some(Self { path: path.to_owned(), expected: Some(fs::read(path).ok()?) }))?
    }

    /// A new or empty file, a stream, or the game's `own` file under any name.
    pub fn claim(path: PathBuf, own: Option<&Self>) -> anyhow::Result<Self> {
        let is_own = |own: &&Self| {
            own.path.is_file() && path.is_file() && is_same_file(&own.path, &path).unwrap_or(false)
        };
        let expected = own.filter(is_own).map_or(Some(Vec::new()), |own| own.expected.clone());
        let file = Self { path, expected };
        file.open().map(|_| file)
    }

    /// Any file, whatever it holds.
    pub fn seize(path: PathBuf) -> Self {
        Self { path, expected: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, record: String) -> anyhow::Result<()> {
        let mut output = self.open()?;
        output.write(&record)?;
        output.finish()?;
        self.expected = Some(record.into_bytes());
        Ok(())
    }

    fn open(&self) -> anyhow::Result<Output> {
        let output = Output::file(&self.path, &[], Content::Games)?;
        if let (Some(path), Some(expected)) = (output.path(), &self.expected) {
            let length = fs::metadata(path).map_or(0, |about| about.len());
            let is_as_expected =
                || length == expected.len() as u64 && fs::read(path).is_ok_and(|held| held == *expected);
            let name = self.path.display();
            ensure!(
                length == 0 || is_as_expected(),
                say!(
                    language(),
                    "{name} exists, and what it holds would be lost: choose another name",
                    "{name} 已经存在，其中的内容会丢失：请换一个文件名"
                )
            );
        }
        Ok(output)
    }
}
