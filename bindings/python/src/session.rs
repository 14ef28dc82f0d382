//! The line protocol.

use pyo3::prelude::*;
use qiju::{Format, Handled};

use crate::Result;
use crate::game::Game;
use crate::interrupt::{Signals, interruptible};

#[pyclass(module = "qiju._core")]
pub struct Session(std::sync::Mutex<qiju::Session>);

#[pymethods]
impl Session {
    #[new]
    fn new(is_json: bool) -> Self {
        let mut session = qiju::Session::default();
        session.set_format(if is_json { Format::Json } else { Format::Text });
        Self(session.into())
    }

    /// Calls `listener` with each reply, and says whether the client goes on.
    fn send(&mut self, py: Python, line: &str, signals: &Signals, listener: Py<PyAny>) -> PyResult<bool> {
        let session = self.session();
        interruptible(py, &signals.0, Some(&listener), |report| {
            session.send(line, &signals.0, |_, text| report(text.to_owned())) != Handled::Quit
        })
    }

    fn game(&mut self) -> Result<Game> {
        Ok(Game(self.session().game()?.clone()))
    }
}

impl Session {
    /// The mutex is never locked. It makes the class `Sync`, as Python needs.
    fn session(&mut self) -> &mut qiju::Session {
        self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
