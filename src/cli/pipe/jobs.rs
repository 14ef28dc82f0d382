//! Work on all cores, with the results in order.

use std::any::Any;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, anyhow};
use crossbeam_channel::{Sender, bounded};

const MAX_JOBS: i64 = 1024;
/// How far each job may run ahead of the writer. It bounds memory, and lets others go on past one slow task.
const TASKS_AHEAD: usize = 4;

/// Tasks and results are boxed, so that the threads and channels are compiled once and not for each command.
type BoxedTask = Box<dyn FnOnce() -> BoxedResult + Send>;
type BoxedResult = Box<dyn Any + Send>;

/// The `--jobs` flag.
#[derive(clap::Args)]
pub struct Jobs {
    /// Games to work on at once; 0 for one on each core. The output is the same for any number
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=MAX_JOBS))]
    jobs: u16,
}

impl Jobs {
    pub fn count(&self) -> usize {
        match self.jobs {
            0 => thread::available_parallelism().map_or(1, NonZeroUsize::get),
            jobs => jobs.into(),
        }
    }

    /// Hands `sink` the result of each task as soon as it and those before it are ready.
    ///
    /// It returns at the first error without joining its threads, since one may be waiting for input.
    pub fn in_order<T: Send + 'static, R: Send + 'static>(
        &self,
        mut tasks: impl Iterator<Item = anyhow::Result<T>> + Send + 'static,
        work: impl Fn(T) -> R + Send + Sync + 'static,
        mut sink: impl FnMut(R) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let jobs = self.count();
        if jobs == 1 {
            return tasks.try_for_each(|task| sink(work(task?)));
        }
        let work = Arc::new(work);
        let boxed = move |task| -> BoxedTask {
            let work = Arc::clone(&work);
            Box::new(move || Box::new(work(task)))
        };
        on_threads(jobs, Box::new(tasks.map(move |task| task.map(&boxed))), &mut |result| {
            sink(*result.downcast().expect("every task boxes an `R`"))
        })
    }
}

fn on_threads(
    jobs: usize,
    mut tasks: Box<dyn Iterator<Item = anyhow::Result<BoxedTask>> + Send>,
    sink: &mut dyn FnMut(BoxedResult) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (to_workers, queue) = bounded::<(BoxedTask, Sender<BoxedResult>)>(jobs * TASKS_AHEAD);
    let (to_writer, promises) = bounded(jobs * TASKS_AHEAD);
    for _ in 0..jobs {
        let queue = queue.clone();
        spawn(move || queue.iter().try_for_each(|(task, result)| result.send(task()).ok()))?;
    }
    drop(queue);
    let reader = spawn(move || {
        tasks.try_for_each(|task| {
            let (result, promise) = bounded(1);
            match task {
                Ok(task) => {
                    to_writer.send(Ok(promise)).ok().and_then(|()| to_workers.send((task, result)).ok())
                }
                Err(error) => to_writer.send(Err(error)).ok().and(None),
            }
        })
    })?;
    for promise in promises {
        sink(promise?.recv().context("a job ended without its result")?)?;
    }
    reader.join().map(drop).map_err(|_| anyhow!("the input was not read to its end"))
}

pub(super) fn spawn<T: Send + 'static>(
    body: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<thread::JoinHandle<T>> {
    // As much stack as a main thread has, since a job may search.
    thread::Builder::new().stack_size(8 << 20).spawn(body).context("cannot start a thread: try fewer --jobs")
}
