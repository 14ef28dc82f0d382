//! Searches and reviews.

use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use qiju::{
    Clock, Eval, Info, Names, Networks, Options, Review, ReviewOptions, Reviewer, Seat, Style, WrittenMove,
};

use crate::game::{Game, Record};
use crate::interrupt::{Signals, interruptible};
use crate::{Result, json, language};

fn seconds(time: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(time)
        .map_err(|_| PyValueError::new_err(format!("{time} is no time in seconds")))
}

#[pyclass(frozen, module = "qiju._core")]
pub struct Limits(pub qiju::Limits);

#[pymethods]
impl Limits {
    #[new]
    fn new(
        nodes: Option<u64>,
        depth: Option<u32>,
        time: Option<f64>,
        clocks: Vec<(String, f64, f64)>,
        moves: Vec<String>,
        infinite: bool,
    ) -> Result<Self> {
        let mut limits = qiju::Limits::default();
        (limits.nodes, limits.depth, limits.infinite) = (nodes, depth, infinite);
        limits.movetime = time.map(seconds).transpose()?;
        for (seat, time, increment) in clocks {
            let clock = Clock { time: Some(seconds(time)?), increment: seconds(increment)? };
            limits.clocks[seat.parse::<Seat>()?.index()] = clock;
        }
        for text in moves {
            limits.search_moves.push(text.parse::<WrittenMove>()?.bare());
        }
        Ok(Self(limits))
    }
}

fn info_json(info: &Info) -> String {
    let Info { depth, seldepth, nodes, time, hashfull, lines, .. } = info;
    json(&(depth, seldepth, nodes, info.nodes_per_second(), time.as_secs_f64(), hashfull, lines))
}

#[pyclass(frozen, module = "qiju._core")]
pub struct Engine {
    pub options: Options,
    /// With its hash table. Everything but a search uses a new engine, and so need not wait for this one.
    searcher: Mutex<qiju::Engine>,
}

fn engine_with(options: &Options) -> qiju::Result<qiju::Engine> {
    let mut engine = qiju::Engine::default();
    engine.set_options(options.clone()).map(|()| engine)
}

#[pymethods]
impl Engine {
    /// The package has had a session check the values.
    #[new]
    fn new(
        numbers: (usize, usize, usize, u8, u64),
        style: &str,
        eval: &str,
        networks: Option<&[u8]>,
    ) -> Result<Self> {
        let mut options = Options::default();
        (options.threads, options.hash, options.multi_pv, options.skill, options.search_seed) = numbers;
        options.style = Style::from_word(style).unwrap_or(options.style);
        options.eval = Eval::from_word(eval).unwrap_or(options.eval);
        options.networks = networks.map(Networks::from_bytes).transpose()?.map(Arc::new);
        // No process stands between the search and its caller.
        options.move_overhead = Duration::from_millis(1);
        Ok(Self { searcher: engine_with(&options)?.into(), options })
    }

    fn search(
        &self,
        game: &Bound<Game>,
        limits: &Limits,
        signals: &Signals,
        listener: Option<Py<PyAny>>,
    ) -> Result<String> {
        let (py, game) = (game.py(), game.try_borrow().map_err(PyErr::from)?.0.clone());
        let is_heard = listener.is_some();
        interruptible(py, &signals.0, listener.as_ref(), |report| {
            let mut engine = match self.searcher.try_lock() {
                Ok(engine) => engine,
                Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    return Err(
                        PyRuntimeError::new_err("the engine is searching: give each thread its own").into()
                    );
                }
            };
            let tell = |info: &Info| {
                if is_heard {
                    report(info_json(info));
                }
            };
            Ok(info_json(&engine.search(&game, &limits.0, &signals.0, tell)?))
        })?
    }

    fn evaluate(&self, game: &Game) -> Result<i32> {
        Ok(engine_with(&self.options)?.evaluate(&game.0)?)
    }

    fn guess(&self, game: &Game, seat: Option<&str>) -> Result<String> {
        Ok(json(&engine_with(&self.options)?.guess(&game.0, game.believer(seat)?)?))
    }

    fn review(
        &self,
        record: &Bound<Record>,
        limits: &Limits,
        seats: Vec<String>,
        hindsight: bool,
        signals: &Signals,
        listener: Option<Py<PyAny>>,
    ) -> Result<String> {
        let mut options = ReviewOptions::default();
        (options.limits, options.hindsight) = (limits.0.clone(), hindsight);
        (options.multi_pv, options.language) = (self.options.multi_pv, language());
        options.seats = seats.iter().map(|seat| seat.parse::<Seat>()).collect::<qiju::Result<_>>()?;
        let (py, record) = (record.py(), record.try_borrow().map_err(PyErr::from)?.0.clone());
        interruptible(py, &signals.0, listener.as_ref(), |report| {
            let mut reviewer = Reviewer::with_engine(&record, &options, &engine_with(&self.options)?)?;
            Ok(json(&reviewer.run(&signals.0, |done, total| report(json(&(done, total))))?))
        })?
    }
}

#[pyfunction]
pub fn review_page(review: &str, record: &Record) -> Result<String> {
    let review: Review =
        serde_json::from_str(review).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(review.html(&record.0, language(), Names::Chinese)?)
}
