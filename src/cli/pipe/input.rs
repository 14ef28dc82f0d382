//! Games from files, folders or stdin.

use std::cell::RefCell;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use same_file::Handle;

use super::folder::Listing;
use super::{Progress, has_extension};
use crate::cli::language;
use crate::game::{Detail, Phrase, Result, phrase, printable};
use crate::record::{Assumed, Item, Reader, Record, Source, Unparsed};

/// The files to read.
#[derive(clap::Args)]
pub struct Inputs {
    /// Files of games, QQ replays, or folders of them; stdin if there are none, or for -
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the command's flags say of every game.
    #[arg(skip)]
    pub assumed: Assumed,
}

/// How long one game takes, which decides how games are batched for jobs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds: all the games that have arrived go in one batch.
    Quick,
    /// Noticeably long: each game is its own batch.
    Slow,
}

/// Where a game is in the input. It prints as `line 3`, or as `a.txt: line 3` if there are several files.
#[derive(Clone, serde::Serialize)]
pub struct Place {
    /// The file's name, given only if there are several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", printable(file)))?;
        write!(f, "line {}", self.line)
    }
}

impl Detail for Place {
    fn phrase(&self) -> Phrase {
        match &self.file {
            Some(file) => phrase!("{0}: line {1}", "{0}：第 {1} 行", file, self.line),
            None => phrase!("line {0}", "第 {0} 行", self.line),
        }
    }
}

/// A piece of the input that should hold one game.
pub struct InputItem {
    pub place: Place,
    /// Its number among all games of the input, from 1. Bad ones count too.
    pub number: u64,
    game: Unparsed,
    assumed: Arc<Assumed>,
    warnings: RefCell<Vec<String>>,
}

impl InputItem {
    /// The game as it was written. Empty if it is not text.
    pub fn text(&self) -> &str {
        self.game.text()
    }

    /// Parses the game, in whatever form it came. Likely mistakes are noted as warnings for stderr.
    pub fn record(&self) -> Result<Record> {
        let record = self.game.parse(&self.assumed)?;
        let variant = record.config().variant();
        let idle = self.assumed.preset.filter(|preset| !preset.applies_to(variant));
        self.warn(idle.map(|preset| {
            phrase!(
                "the preset {0} is not for {1}, and has no effect",
                "预设 {0} 不适用于 {1}，它不起作用",
                preset.word(),
                variant.word()
            )
        }));
        self.warn(record.warning_phrases());
        self.warn(record.deal_warning().filter(|_| record.depends_on_deal()));
        Ok(record)
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = Phrase>) {
        self.warnings.borrow_mut().extend(warnings.into_iter().map(|it| it.text(language()).to_owned()));
    }

    pub(super) fn take_warnings(&self) -> Vec<(Place, String)> {
        self.warnings.take().into_iter().map(|warning| (self.place.clone(), warning)).collect()
    }
}

/// The games that one job takes at a time.
#[derive(Default)]
pub struct Batch {
    pub entries: Vec<InputItem>,
    /// The comment lines after them that belong to no game.
    pub comment_lines: Vec<String>,
    /// About how much of the input they take up.
    pub bytes: u64,
}

/// Whether more may arrive at any later time, as it may on a pipe or a terminal.
fn is_pipe(path: &Path) -> bool {
    let about = if is_stdin(path) {
        Handle::stdin().and_then(|stdin| stdin.as_file().metadata())
    } else {
        fs::metadata(path)
    };
    !about.is_ok_and(|about| about.is_file())
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn cannot_read(path: &Path) -> String {
    if is_stdin(path) { "cannot read stdin".to_owned() } else { format!("cannot read {}", path.display()) }
}

impl Inputs {
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// The [`paths`](Self::paths), with each folder replaced by its files of games.
    pub fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        Ok(self.batches(Pace::Slow)?.files().to_vec())
    }

    /// Takes out the last name that has this extension.
    pub fn take_named(&mut self, extension: &str) -> Option<PathBuf> {
        let place = self.files.iter().rposition(|path| has_extension(path, extension))?;
        Some(self.files.remove(place))
    }

    /// Opens one of the [`paths`](Self::paths).
    pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
        if is_stdin(path) {
            return Ok(Box::new(io::stdin()));
        }
        Self::check(path)?;
        Ok(Box::new(File::open(path).with_context(|| cannot_read(path))?))
    }

    fn check(path: &Path) -> anyhow::Result<()> {
        if !is_stdin(path) && fs::metadata(path).with_context(|| cannot_read(path))?.is_dir() {
            bail!("{}: it is a directory", cannot_read(path));
        }
        Ok(())
    }

    /// The games, as they arrive. A mistyped name is refused now, before any work is done.
    pub(super) fn batches(&self, pace: Pace) -> anyhow::Result<Batches> {
        let (paths, mut listing) = (self.paths(), Listing::default());
        let mut are_several = paths.len() > 1;
        for path in paths {
            if !is_stdin(&path) && path.is_dir() {
                let before = listing.files.len();
                listing.add_folder(&path, &self.assumed)?;
                ensure!(
                    listing.files.len() > before,
                    "{}: it is a directory with no game in it",
                    cannot_read(&path)
                );
                are_several = true;
            } else {
                Self::check(&path)?;
                listing.files.push(path);
            }
        }
        let (assumed, waiting) = (Arc::new(self.assumed.clone()), listing.files.into_iter());
        Ok(Batches {
            pace,
            are_several,
            assumed,
            waiting,
            passed_over: listing.others,
            current: None,
            games: 0,
        })
    }
}

struct OpenFile {
    path: PathBuf,
    name: Option<String>,
    reader: Reader<Box<dyn Read + Send>>,
}

pub(super) struct Batches {
    pace: Pace,
    are_several: bool,
    assumed: Arc<Assumed>,
    waiting: std::vec::IntoIter<PathBuf>,
    /// The files in folders that hold no game.
    pub passed_over: Vec<PathBuf>,
    current: Option<OpenFile>,
    games: u64,
}

impl Batches {
    /// The files that are still to be read, with those of folders.
    pub fn files(&self) -> &[PathBuf] {
        self.waiting.as_slice()
    }

    pub fn progress(&self) -> Progress {
        let paths = self.files();
        if paths.iter().any(|path| is_stdin(path)) && io::stdin().is_terminal() {
            return Progress::Hidden;
        }
        let size = |path: &PathBuf| Some(fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len());
        paths.iter().map(size).sum::<Option<u64>>().map_or(Progress::Stream, Progress::OutOf)
    }

    /// Waits for one game, and adds those that have arrived with it.
    fn gather(&mut self) -> anyhow::Result<Option<Batch>> {
        let most = if self.pace == Pace::Quick { 256 } else { 1 };
        let mut batch = Batch::default();
        while batch.entries.is_empty()
            || batch.entries.len() < most && self.current.as_mut().is_some_and(|file| file.reader.is_ready())
        {
            let Some(file) = &mut self.current else {
                let Some(path) = self.waiting.next() else { return Ok(None) };
                let name = self.are_several.then(|| path.to_string_lossy().into());
                let reader =
                    Reader::new(Inputs::open(&path)?, is_pipe(&path)).with_context(|| cannot_read(&path))?;
                self.current = Some(OpenFile { path, name, reader });
                continue;
            };
            match file.reader.next().transpose().with_context(|| cannot_read(&file.path))? {
                None => self.current = None,
                Some(Item::CommentLines(comment_lines)) => return Ok(Some(Batch { comment_lines, ..batch })),
                Some(Item::Game(game)) => {
                    batch.bytes += if let Source::Replay(bytes) = &game.source {
                        bytes.len()
                    } else {
                        game.text().len() + 1
                    } as u64;
                    let place = Place { file: file.name.clone(), line: game.line };
                    self.games += 1;
                    batch.entries.push(InputItem {
                        place,
                        number: self.games,
                        game,
                        assumed: Arc::clone(&self.assumed),
                        warnings: RefCell::default(),
                    });
                }
            }
        }
        Ok(Some(batch))
    }
}

impl Iterator for Batches {
    type Item = anyhow::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        self.gather().transpose()
    }
}
