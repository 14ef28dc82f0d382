//! The module `qiju._core`. Values cross as JSON, and the package gives them their Python form.

mod batch;
mod buffer;
mod engine;
mod environment;
mod game;
mod interrupt;
mod session;

use std::sync::Mutex;

use pyo3::prelude::*;
use qiju::Language;

static LANGUAGE: Mutex<Language> = Mutex::new(Language::English);

fn language() -> Language {
    LANGUAGE.lock().map(|language| *language).unwrap_or_default()
}

/// What is raised: a `QijuError` for a refusal.
enum Raised {
    Refusal(qiju::Error),
    Python(PyErr),
}

type Result<T> = std::result::Result<T, Raised>;

impl From<qiju::Error> for Raised {
    fn from(refusal: qiju::Error) -> Self {
        Self::Refusal(refusal)
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        match raised {
            Raised::Python(error) => error,
            Raised::Refusal(refusal) => Python::attach(|py| {
                let members = (json(&refusal.in_language(language())),);
                let made =
                    py.import("qiju.errors").and_then(|errors| errors.call_method1("from_json", members));
                made.map_or_else(|error| error, Self::from_value)
            }),
        }
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key of a map is a string")
}

#[pymodule(name = "_core")]
mod module {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        batch::Batch,
        engine::{Engine, Limits, review_page},
        environment::Environment,
        game::{Config, Game, Record},
        interrupt::Signals,
        session::Session,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_PLIES: usize = qiju::Game::MAX_PLIES;
    #[pymodule_export]
    const MAX_NETWORK_BYTES: usize = qiju::Networks::MAX_BYTES;

    /// A word that names no language means English.
    #[pyfunction]
    fn set_language(word: &str) {
        let _ =
            super::LANGUAGE.lock().map(|mut it| *it = qiju::Language::from_word(word).unwrap_or_default());
    }
}
