//! Threads that the games of a slow command share, so that even one game uses all jobs.

use std::cell::Cell;
use std::sync::Arc;

use crossbeam_channel::{Sender, unbounded};
use indicatif::ProgressBar;

use super::jobs;
use crate::game::{Error, ErrorCode, Result};

type Errand = Box<dyn FnOnce() + Send>;

/// The threads, which end when it is dropped. With one job there are none.
pub struct Pool(Option<Sender<Errand>>);

impl Pool {
    pub fn new(jobs: usize) -> anyhow::Result<Self> {
        if jobs == 1 {
            return Ok(Self(None));
        }
        let (errands, queue) = unbounded::<Errand>();
        for _ in 0..jobs {
            let queue = queue.clone();
            jobs::spawn(move || queue.iter().for_each(|errand| errand()))?;
        }
        Ok(Self(Some(errands)))
    }
}

/// One game's use of the pool, and its part of the progress bar.
pub struct Crew<'a> {
    pub(super) pool: &'a Pool,
    pub(super) bar: &'a ProgressBar,
    /// How much of the bar the game has yet to fill.
    pub(super) bytes: Cell<u64>,
}

impl Crew<'_> {
    /// Does `work` on each task, and gives the results in order. That fills this share of what is left of the bar.
    pub fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        tasks: Vec<T>,
        share: f64,
        work: impl Fn(T) -> Result<R> + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        let (work, count, left) = (Arc::new(work), tasks.len(), self.bytes.get());
        let mut promises = Vec::new();
        for task in tasks {
            let (work, (result, promise)) = (Arc::clone(&work), crossbeam_channel::bounded(1));
            let errand: Errand = Box::new(move || drop(result.send(work(task))));
            promises.push(match &self.pool.0 {
                Some(errands) => (errands.send(errand).err().map(|unsent| unsent.0), promise),
                None => (Some(errand), promise),
            });
        }
        let mut results = Vec::new();
        for (own_errand, promise) in promises {
            own_errand.into_iter().for_each(|errand| errand());
            results.push(
                promise.recv().map_err(|_| Error::new(ErrorCode::Io, "a job ended without its result"))??,
            );
            let now_left = left - (left as f64 * share * results.len() as f64 / count as f64) as u64;
            self.bar.inc(self.bytes.replace(now_left) - now_left);
        }
        Ok(results)
    }
}
