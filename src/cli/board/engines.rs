//! The engine's processes. Each job begins by loading its game, so any of them can do it, or die.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{anyhow, bail};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::server::{lock, spawn};
use crate::arena::ProcessGroup;
use crate::game::Language;
use crate::lobby::{Job, JobFailure, JobKind};

/// A process that is silent for this much longer than it may think is stuck.
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_LINE: u64 = 64 << 20;
const READY: &str = r#"{"type":"readyok"}"#;

struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// Threads do its reading and writing, since either may block for ever.
    fn start(program: &Path, kind: JobKind) -> io::Result<Self> {
        let mut command = Command::new(program);
        if kind != JobKind::Query {
            lower_priority(&mut command);
        }
        let (mut child, group) =
            ProcessGroup::spawn(command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((input, to_write), (heard, output)) = (bounded::<String>(1), bounded(64));
        let process = Self { child, group: Some(group), input, output };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        spawn(Box::new(move || drop(to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))))?;
        spawn(Box::new(move || {
            let (mut reader, mut line) = (BufReader::new(stdout), String::new());
            while (&mut reader).take(LONGEST_LINE).read_line(&mut line).is_ok_and(|length| length > 0)
                && heard.send(std::mem::take(&mut line)).is_ok()
            {}
        }))?;
        Ok(process)
    }

    /// Sends the commands, and hands each reply to `hear`, which says whether it wants more.
    fn exchange(
        &self,
        commands: &[String],
        patience: Duration,
        hear: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(), JobFailure> {
        let text = commands.iter().fold(String::new(), |text, command| text + command + "\n") + "isready\n";
        self.input.try_send(text).map_err(|_| JobFailure::Stopped)?;
        loop {
            match self.output.recv_timeout(patience) {
                Ok(line) if line.trim() == READY => return Ok(()),
                Ok(line) if hear(&line) => {}
                Ok(_) => return Err(JobFailure::WrongProtocol),
                Err(RecvTimeoutError::Timeout) => return Err(JobFailure::Silent),
                Err(RecvTimeoutError::Disconnected) => return Err(JobFailure::Stopped),
            }
        }
    }
}

/// So that engines that think hold up neither the board nor a browser on the same machine.
fn lower_priority(command: &mut Command) {
    cfg_select! {
        unix => {
            const NICENESS: libc::c_int = 10;
            // SAFETY: `nice` only makes system calls, which is allowed between `fork` and `exec`.
            unsafe {
                std::os::unix::process::CommandExt::pre_exec(command, || {
                    libc::nice(NICENESS);
                    Ok(())
                });
            }
        }
        _ => { let _ = command; }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Some processes for one kind of job, which are started when they are needed and replaced when they die.
struct Pool {
    idle: Mutex<Vec<Process>>,
    /// It holds a message for each job that is running, so a job that finds it full waits its turn.
    places: (Sender<String>, Receiver<String>),
}

impl Pool {
    fn new(most: usize) -> Self {
        Self { idle: Mutex::default(), places: bounded(most) }
    }
}

pub struct Engines {
    program: PathBuf,
    patience: Duration,
    queries: Pool,
    searches: Pool,
    reviews: Pool,
}

impl Engines {
    /// Makes sure that the program answers. Without one, this program is the engine.
    pub fn start(program: Option<PathBuf>, movetime: Duration) -> anyhow::Result<Self> {
        let program = program.map_or_else(std::env::current_exe, Ok)?;
        let shown = program.display().to_string();
        let first = Process::start(&program, JobKind::Query)
            .map_err(|error| anyhow!("{shown} is not a program that can be run: {error}"))?;
        if let Err(failure) = first.exchange(&[], PATIENCE, &mut |_| false) {
            bail!("the engine {shown} does not answer: {}", failure.phrase().text(Language::English));
        }
        let (queries, searches, reviews) = (Pool::new(2), Pool::new(4), Pool::new(2));
        lock(&queries.idle).push(first);
        Ok(Self { program, patience: PATIENCE + movetime, queries, searches, reviews })
    }

    /// Lets the job hear an engine's replies. If that engine fails, a new one gets a second try.
    pub fn run(&self, job: &mut Job) -> Result<(), JobFailure> {
        let pool = match job.kind() {
            JobKind::Query => &self.queries,
            JobKind::Search => &self.searches,
            JobKind::Review => &self.reviews,
        };
        let _ = pool.places.0.send(String::new());
        let idle = lock(&pool.idle).pop();
        let used = self.try_once(idle, job).or_else(|_| self.try_once(None, job));
        let outcome = used.map(|process| lock(&pool.idle).push(process));
        let _ = pool.places.1.recv();
        outcome
    }

    fn try_once(&self, idle: Option<Process>, job: &mut Job) -> Result<Process, JobFailure> {
        if job.is_abandoned() {
            return Err(JobFailure::Stopped);
        }
        let process = idle
            .map_or_else(|| Process::start(&self.program, job.kind()), Ok)
            .map_err(|_| JobFailure::CannotStart)?;
        let commands = job.commands().to_vec();
        process.exchange(&commands, self.patience, &mut |line| job.hear(line) && !job.is_abandoned())?;
        Ok(process)
    }
}
