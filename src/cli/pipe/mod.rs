//! What all filters share: inputs, outputs, jobs and progress.

mod console;
mod crew;
mod destination;
mod folder;
mod input;
mod jobs;
mod limits;
mod loss;
mod output;
mod progress;
mod warnings;

use std::path::Path;

pub use console::Console;
pub use crew::Crew;
pub use input::{InputItem, Inputs, Pace, Place};
pub use jobs::Jobs;
pub use limits::LimitFlags;
pub use loss::{Content, is_binary};
pub use output::{Output, OutputFlag};
pub use progress::Progress;

use anstyle::Style;

use self::crew::Pool;
use self::input::{Batch, Batches};
use self::warnings::Warnings;
use crate::game::{Result, join, printable};

/// The word in a style, if colour is allowed.
pub fn painted(word: &str, style: Style, has_color: bool) -> String {
    if has_color { format!("{style}{word}{style:#}") } else { word.to_owned() }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// What a command does with the comment lines that belong to no game.
#[derive(Clone, Copy, Default)]
pub enum LooseComments {
    #[default]
    Skip,
    Copy,
    /// The output format has no place for them, so the command warns that they are left out.
    Report,
}

/// The arguments of a subcommand that reads games and writes results.
#[derive(clap::Args)]
pub struct Filter {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub output: OutputFlag,
    #[command(flatten)]
    pub jobs: Jobs,
    #[arg(skip)]
    pub loose_comments: LooseComments,
}

impl Filter {
    fn open(&self, pace: Pace) -> anyhow::Result<(Batches, Console)> {
        let batches = self.inputs.batches(pace)?;
        let mut console = Console::new(self.output.open(batches.files())?, batches.progress());
        if let others @ [_, ..] = &batches.passed_over[..] {
            let names = printable(&join(others.iter().take(5).map(|path| path.display()), ", "));
            let more =
                if others.len() > 5 { format!(" and {} more", others.len() - 5) } else { String::new() };
            console.remark(&format!(
                "qiju: warning: passed over, since no game was found there: {names}{more}"
            ))?;
        }
        Ok((batches, console))
    }

    fn pass_on(&self, comment_lines: &[String], console: &mut Console) -> anyhow::Result<()> {
        match (self.loose_comments, comment_lines) {
            (LooseComments::Copy, lines) => {
                lines.iter().try_for_each(|line| console.write(&format!("{line}\n")))
            }
            (LooseComments::Report, [_, ..]) => console.remark(
                "qiju: warning: comment lines that belong to no game have no place in JSON, and are left out",
            ),
            _ => Ok(()),
        }
    }

    /// Does `work` on each game, on any thread, and hands the results to `sink` in the input's order.
    ///
    /// A game that `work` refuses is reported on stderr. The caller finishes the console.
    pub fn each<T: Send + 'static>(
        &self,
        pace: Pace,
        work: impl Fn(&InputItem) -> Result<T> + Send + Sync + 'static,
        mut sink: impl FnMut(T, &mut Console) -> anyhow::Result<()>,
    ) -> anyhow::Result<Console> {
        let (batches, mut console) = self.open(pace)?;
        let work = move |batch: Batch| {
            let placed = |entry: &InputItem| {
                (work(entry).map_err(|error| error.under(&entry.place)), entry.take_warnings())
            };
            (batch.entries.iter().map(placed).collect::<Vec<_>>(), batch.comment_lines, batch.bytes)
        };
        let mut warnings = Warnings::default();
        self.jobs.in_order(batches, work, |(results, comment_lines, bytes)| {
            for (result, noted) in results {
                warnings.give(&mut console, noted)?;
                match result {
                    Ok(result) => sink(result, &mut console)?,
                    Err(refusal) => console.refuse(&refusal)?,
                }
            }
            self.pass_on(&comment_lines, &mut console)?;
            console.advance(bytes)
        })?;
        Ok(console)
    }

    /// As [`each`](Self::each), for slow work. `work` hands its searches to a crew, so that even one game uses all jobs.
    pub fn each_with_crew<T: Send + 'static>(
        &self,
        work: impl Fn(&InputItem, &Crew) -> Result<T> + Send + Sync + 'static,
        mut sink: impl FnMut(T, &mut Console) -> anyhow::Result<()>,
    ) -> anyhow::Result<Console> {
        let (batches, mut console) = self.open(Pace::Slow)?;
        let games = batches.filter(|batch| !batch.as_ref().is_ok_and(|batch| batch.entries.is_empty()));
        let (pool, bar) = (Pool::new(self.jobs.count())?, console.bar());
        let work = move |batch: Batch| {
            let (entry, crew) =
                (&batch.entries[0], Crew { pool: &pool, bar: &bar, bytes: batch.bytes.into() });
            (
                work(entry, &crew).map_err(|error| error.under(&entry.place)),
                entry.take_warnings(),
                crew.bytes.get(),
            )
        };
        let mut warnings = Warnings::default();
        self.jobs.in_order(games, work, |(result, noted, bytes)| {
            warnings.give(&mut console, noted)?;
            match result {
                Ok(result) => sink(result, &mut console)?,
                Err(refusal) => console.refuse(&refusal)?,
            }
            console.advance(bytes)
        })?;
        Ok(console)
    }
}
