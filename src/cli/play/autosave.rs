//! Saving and resuming. The autosave has its own copy of the game, so that it can save at any moment.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, anyhow, bail};

use super::entering::{self, Entering};
use super::save_file::SaveFile;
use crate::cli::pipe::Inputs;
use crate::cli::{language, tell};
use crate::game::{printable, say};
use crate::record::{Assumed, Item, RESULT_TAG, Reader, Record, Tags, result_word};
use crate::variants::{Config, Correction, Game};

/// The exit status after a signal, as shells give it for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A game, and the file that it belongs in.
pub struct Saved {
    pub game: Game,
    pub tags: Tags,
    /// For a file that is read as a game to enter: how far its moves were legal.
    pub entered: Option<Correction>,
    file: Option<SaveFile>,
    has_changed: bool,
}

impl Saved {
    pub fn fresh(game: Game) -> Self {
        Self { game, tags: Tags::default(), entered: None, file: None, has_changed: false }
    }

    /// The one game in a file, with the house rules of `given` on top of its own.
    ///
    /// Unless `is_entered` says whether it is a game to enter, its tags do.
    pub fn read(path: &Path, given: &Config, is_entered: Option<bool>) -> anyhow::Result<Self> {
        let read = || {
            let items = Reader::new(Inputs::open(path)?, false)?;
            let games = items.filter_map(|item| item.map(Item::game).transpose()).take(2);
            let games = games.collect::<io::Result<Vec<_>>>()?;
            let assumed = Assumed { config: Some(given.clone()), ..Assumed::default() };
            let record = games
                .first()
                .context(language().pick("it holds no game", "里面没有棋谱"))?
                .parse(&assumed)?;
            if let Some(second) = games.get(1) {
                second.parse(&assumed).map_err(|error| error.on_line(second.line))?;
                bail!(language().pick(
                    "it holds more than one game: put the one that you want in a file of its own",
                    "里面不止一局棋：请把想要的那一局另存为一个文件"
                ));
            }
            let is_entered = is_entered.unwrap_or_else(|| Entering::seats_in(record.tags()).is_some());
            let deal_warning = record.deal_warning().filter(|_| !is_entered && record.depends_on_deal());
            for warning in record.warning_phrases().into_iter().chain(deal_warning) {
                let _ = writeln!(io::stderr(), "qiju: warning: {}", warning.text(language()));
            }
            let (game, entered) = if is_entered {
                entering::as_far_as_legal(&record).map(|(game, correction)| (game, Some(correction)))?
            } else {
                (record.game()?, None)
            };
            if !is_entered && game.restarted().pieces().iter().any(|piece| piece.letter == Some('U')) {
                bail!(language().pick(
                    "it is one seat's view, and a referee needs every piece: --enter goes on without them",
                    "棋谱里只有一方看到的信息，而裁判需要知道所有棋子：可以用 --enter 继续录入"
                ));
            }
            // Saving there would lose the moves that are not legal yet.
            let is_whole = entered.as_ref().is_none_or(|correction| correction.dropped.is_empty());
            let file = SaveFile::resumed(path).filter(|_| is_whole);
            Ok(Self { game, tags: record.tags().clone(), entered, file, has_changed: false })
        };
        let name = path.display();
        read().with_context(|| say!(language(), "cannot resume {name}", "无法继续 {name}"))
    }

    pub fn file(&self) -> Option<&SaveFile> {
        self.file.as_ref()
    }

    fn write(&mut self, mut file: SaveFile) -> anyhow::Result<String> {
        self.tags.set(RESULT_TAG, &result_word(self.game.status()))?;
        file.write(format!("{}\n", Record::of(&self.game, self.tags.clone())))?;
        let name = printable(&shell_words::quote(&file.path().to_string_lossy()));
        (self.file, self.has_changed) = (Some(file), false);
        Ok(match self.game.status().turn() {
            Some(_) => say!(
                language(),
                "Saved. To go on: qiju play --resume {name}",
                "已保存。继续对局：qiju play --resume {name}"
            ),
            None => say!(
                language(),
                "Saved. To see it again: qiju render {name} -o game.html",
                "已保存。回看对局：qiju render {name} -o game.html"
            ),
        })
    }

    /// Reserves an unused file name in `folder`.
    fn new_file(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let mut number = 1;
        loop {
            let path = folder.join(format!("qiju-{}-{number}.txt", self.game.variant()));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                made => {
                    return made
                        .map(|_| path.clone())
                        .with_context(|| format!("cannot write {}", path.display()));
                }
            }
        }
    }

    fn write_new(&mut self, folder: &Path) -> anyhow::Result<String> {
        let path = self.new_file(folder)?;
        SaveFile::claim(path.clone(), None)
            .and_then(|file| self.write(file))
            .inspect_err(|_| drop(fs::remove_file(path)))
    }

    fn save(&mut self) -> anyhow::Result<String> {
        match self.file.clone() {
            Some(file) => self.write(file),
            None => self.write_new(Path::new("")),
        }
    }
}

/// Shared between the game and the thread that waits for signals.
#[derive(Clone)]
pub struct Autosave(Arc<Mutex<Saved>>);

impl Autosave {
    /// From now on a signal saves the game before it ends the process.
    pub fn watch(mut saved: Saved, file: Option<SaveFile>) -> anyhow::Result<Self> {
        saved.has_changed = file.is_some();
        saved.file = file.or(saved.file);
        let autosave = Self(Arc::new(Mutex::new(saved)));
        let watcher = autosave.clone();
        ctrlc::set_handler(move || {
            let _ = watcher.leave();
            std::process::exit(INTERRUPTED);
        })?;
        Ok(autosave)
    }

    fn saved(&self) -> MutexGuard<'_, Saved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Catches up with `game`, in which moves have since been either made or taken back.
    pub fn follow(&self, game: &Game) -> crate::Result<()> {
        let mut saved = self.saved();
        saved.has_changed = true;
        (game.plies()..saved.game.plies()).try_for_each(|_| saved.game.undo())?;
        let new = &game.verdicts()[saved.game.plies()..];
        new.iter().try_for_each(|verdict| saved.game.replay(&verdict.annotated()))
    }

    /// Takes over a game in which anything may have changed.
    pub fn replace(&self, game: &Game) {
        self.saved().game = game.clone();
    }

    /// Saves in `path`, or else in the game's own file, and says so.
    pub fn save(&self, path: Option<PathBuf>, replace: bool) -> anyhow::Result<String> {
        let mut saved = self.saved();
        match path {
            Some(path) if replace => saved.write(SaveFile::seize(path)),
            Some(path) => {
                let file = SaveFile::claim(path, saved.file());
                let remedy = language().pick(", or write over it with save!", "，或者用 save! 覆盖它");
                saved.write(file.map_err(|error| anyhow!("{error:#}{remedy}"))?)
            }
            None => saved.save(),
        }
    }

    /// Discards the unsaved changes.
    pub fn abandon(&self) {
        self.saved().has_changed = false;
    }

    /// Saves any changes, in the folder for temporary files if need be, and says where on stderr.
    pub fn leave(&self) -> anyhow::Result<()> {
        let mut saved = self.saved();
        if !saved.has_changed {
            return Ok(());
        }
        let remark = |text: &str| drop(writeln!(io::stderr(), "{text}"));
        let outcome = saved.save().or_else(|error| {
            remark(&format!("qiju: {}", tell(&error, language())));
            saved.write_new(&std::env::temp_dir())
        });
        // The last resort shows every piece, which is better than losing the game.
        let record = || Record::of(&saved.game, saved.tags.clone()).to_string();
        remark(&outcome.as_ref().map_or_else(|_| record(), Clone::clone));
        outcome.map(drop)
    }
}
