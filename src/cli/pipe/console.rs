//! Results on the output; refusals and a progress bar on stderr; and the exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use indicatif::ProgressBar;

use super::{Output, Progress};
use crate::cli::language;
use crate::game::Error;
use crate::record::json;

/// All that a file command writes.
pub struct Console {
    output: Output,
    bar: ProgressBar,
    shares_terminal: bool,
    /// Results are buffered here, so that the progress bar is hidden once for many of them.
    pending: String,
    has_results: bool,
    bad_games: u64,
}

impl Console {
    pub fn new(output: Output, progress: Progress) -> Self {
        Self {
            output,
            bar: progress.bar(),
            shares_terminal: io::stdout().is_terminal(),
            pending: String::new(),
            has_results: false,
            bad_games: 0,
        }
    }

    /// Adds to the buffered results. The next call of any other method writes them.
    pub fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.pending.push_str(text);
        if self.pending.len() > 64 << 10 { self.flush() } else { Ok(()) }
    }

    /// Adds the value as a line of JSON.
    pub fn write_json(&mut self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        self.write(&(json::line(value) + "\n"))
    }

    /// Writes to a second output at once. The bar is hidden meanwhile, since that may be the terminal.
    pub fn write_to(&self, other: &mut Output, text: &str) -> anyhow::Result<()> {
        self.bar.suspend(|| other.write(text).and_then(|()| other.flush()))
    }

    /// Reports a bad game on stderr.
    pub fn refuse(&mut self, refusal: &Error) -> anyhow::Result<()> {
        self.note_bad_game();
        self.remark(&format!("qiju: {}", refusal.clone().in_language(language()).in_full()))
    }

    /// Makes the exit status 1.
    pub fn note_bad_game(&mut self) {
        self.bad_games += 1;
    }

    pub fn bad_games(&self) -> u64 {
        self.bad_games
    }

    /// Writes a line on stderr. The results do not depend on anyone reading it.
    pub fn remark(&mut self, line: &str) -> anyhow::Result<()> {
        self.flush()?;
        let _ = self.bar.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
        Ok(())
    }

    pub(super) fn bar(&self) -> ProgressBar {
        self.bar.clone()
    }

    /// Notes that this much more work is done.
    pub fn advance(&mut self, work: u64) -> anyhow::Result<()> {
        self.bar.inc(work);
        self.flush()
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let mut pass_on = || self.output.write(&self.pending).and_then(|()| self.output.flush());
        let passed = if self.shares_terminal { self.bar.suspend(pass_on) } else { pass_on() };
        self.pending.clear();
        self.has_results = true;
        passed
    }

    /// Ends the output. After bad games, the file is left as it was if it holds them or there are no results.
    pub fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.flush()?;
        if self.output.is_in_place() && self.bad_games > 0 {
            self.remark("qiju: the file was not replaced, since its bad games or layouts would be lost")?;
        } else if self.has_results || self.bad_games == 0 {
            self.output.finish()?;
        }
        Ok(ExitCode::from(u8::from(self.bad_games > 0)))
    }
}
