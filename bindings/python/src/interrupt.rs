//! Long work that leaves the GIL free, and ends on Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);
/// As much as a main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

#[pyclass(frozen, module = "qiju._core")]
#[derive(Default)]
pub struct Signals(pub qiju::Signals);

#[pymethods]
impl Signals {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn stop(&self) {
        self.0.stop();
    }
}

/// Runs `work` on a new thread, since only the calling one can run Python's signal handlers.
///
/// `listener` is called here with each report. An exception, from it or from a handler, stops `signals`.
pub fn interruptible<T: Send>(
    py: Python,
    signals: &qiju::Signals,
    listener: Option<&Py<PyAny>>,
    work: impl FnOnce(&dyn Fn(String)) -> T + Send,
) -> PyResult<T> {
    let hear = |py: Python, report: Option<String>| {
        py.check_signals()?;
        listener.zip(report).map_or(Ok(()), |(listener, report)| listener.call1(py, (report,)).map(drop))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let worker = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(&|report| drop(sender.send(report))))?;
            let mut heard = Ok(());
            while heard.is_ok() {
                let report = match reports.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    report => report.ok(),
                };
                let exiting = || Err(PySystemExit::new_err(()));
                heard = Python::try_attach(|py| hear(py, report)).unwrap_or_else(exiting);
            }
            if heard.is_err() {
                signals.stop();
            }
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            heard.map(|()| result)
        })
    })
}
