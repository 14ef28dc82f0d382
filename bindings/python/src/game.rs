//! Games and records.

use pyo3::prelude::*;
use qiju::{Move, Names, Picture, Seat, Seed, Tags};

use crate::{Raised, Result, json};

#[pyclass(frozen, module = "qiju._core")]
pub struct Config(pub qiju::Config);

#[pymethods]
impl Config {
    #[new]
    fn new(
        variant: &str,
        seed: [u8; 32],
        rules: Vec<(String, String)>,
        layouts: Vec<(String, String)>,
    ) -> Result<Self> {
        let mut config = qiju::Config::new(variant.parse()?);
        config.set_seed(Seed::from_bytes(seed));
        rules.iter().try_for_each(|(keyword, value)| config.set_keyword(keyword, value))?;
        layouts.iter().try_for_each(|(seat, layout)| config.set_up_from_text(seat.parse()?, layout))?;
        Ok(Self(config))
    }

    fn open(&self, fen: Option<&str>) -> Result<Game> {
        Ok(Game(fen.map_or_else(|| qiju::Game::new(&self.0), |fen| qiju::Game::from_fen(&self.0, fen))?))
    }
}

#[pyclass(module = "qiju._core")]
pub struct Game(pub qiju::Game);

impl Game {
    pub fn believer(&self, seat: Option<&str>) -> qiju::Result<Seat> {
        seat.map_or_else(|| self.0.believer(), str::parse)
    }
}

#[pymethods]
impl Game {
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn variant(&self) -> &'static str {
        self.0.variant().word()
    }

    fn rules(&self) -> Vec<(&'static str, &str)> {
        self.0.config().rules().collect()
    }

    fn turn(&self) -> Option<String> {
        self.0.status().turn().map(|seat| seat.to_string())
    }

    fn status(&self) -> String {
        json(&self.0.status())
    }

    fn playing(&self) -> Vec<String> {
        self.0.playing().iter().map(|seat| seat.to_string()).collect()
    }

    fn plies(&self) -> usize {
        self.0.plies()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|written| written.to_string()).collect()
    }

    fn fen(&self, seat: Option<&str>) -> Result<String> {
        Ok(seat
            .map_or_else(|| Ok(self.0.fen()), |seat| self.0.seat_view(seat.parse()?).map(|view| view.fen))?)
    }

    fn key(&self, seat: Option<&str>) -> Result<u64> {
        Ok(seat.map_or_else(|| Ok(self.0.key()), |seat| self.0.key_seen_by(seat.parse()?))?.into())
    }

    fn legal_moves(&self, origin: Option<&str>) -> Result<Vec<String>> {
        let origin = origin.map(str::parse).transpose()?;
        let is_wanted =
            |mv: &&Move| origin.is_none() || matches!(**mv, Move::Play(from, _) if Some(from) == origin);
        Ok(self.0.legal_moves().iter().filter(is_wanted).map(Move::to_string).collect())
    }

    fn play(&mut self, written: &str) -> Result<String> {
        Ok(json(&self.0.play(&written.trim().parse()?)?))
    }

    fn undo(&mut self) -> Result<()> {
        Ok(self.0.undo()?)
    }

    fn redo(&mut self) -> Result<String> {
        Ok(json(&self.0.redo()?))
    }

    fn redoable(&self) -> Vec<String> {
        self.0.redoable().map(ToString::to_string).collect()
    }

    fn correct(&mut self, ply: usize, written: &str) -> Result<String> {
        Ok(json(&self.0.correct(ply, &written.trim().parse()?)?.in_language(crate::language())))
    }

    fn seen_by(&self, seat: &str) -> Result<Self> {
        Ok(Self(self.0.seen_by(seat.parse()?)?))
    }

    fn belief(&self, seat: Option<&str>) -> Result<String> {
        Ok(json(&self.0.beliefs(self.believer(seat)?)?))
    }

    fn guess(&self, seat: Option<&str>) -> Result<String> {
        Ok(json(&qiju::Engine::default().guess(&self.0, self.believer(seat)?)?))
    }

    fn pieces(&self, seat: Option<&str>) -> Result<String> {
        let seen_by = |seat: &str| self.0.seat_view(seat.parse()?).map(|view| view.pieces);
        Ok(json(&seat.map_or_else(|| Ok(self.0.pieces()), seen_by)?))
    }

    fn geometry(&self) -> String {
        json(&self.0.geometry())
    }

    fn picture(&self, seat: Option<&str>, is_chinese: bool, is_svg: bool) -> Result<String> {
        let picture =
            seat.map_or_else(|| Ok(Picture::of(&self.0)), |seat| Picture::seen_by(&self.0, seat.parse()?))?;
        let names = if is_chinese { Names::Chinese } else { Names::Letters };
        Ok(if is_svg { picture.svg(names) } else { picture.text(names) })
    }

    fn record(&self, seat: Option<&str>) -> Result<Record> {
        let whole = || Ok(qiju::Record::of(&self.0, Tags::default()));
        Ok(Record(seat.map_or_else(whole, |seat| qiju::Record::seen_by(&self.0, seat.parse()?))?))
    }
}

#[pyclass(module = "qiju._core")]
pub struct Record(pub qiju::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(file: &[u8]) -> Result<Self> {
        Ok(Self(qiju::Record::from_bytes(file)?))
    }

    /// Reads the form that `text` gives, which may be longer than a line of a file.
    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    /// The games in the file. `on_error` is called with the exception for each that cannot be read.
    #[staticmethod]
    fn all_in(py: Python, file: &[u8], on_error: &Bound<PyAny>) -> PyResult<Vec<Self>> {
        let mut records = Vec::new();
        for read in qiju::Record::all_in(file) {
            py.check_signals()?;
            match read {
                Ok(record) => records.push(Self(record)),
                Err(refusal) => drop(on_error.call1((PyErr::from(Raised::from(refusal)).into_value(py),))?),
            }
        }
        Ok(records)
    }

    fn variant(&self) -> &'static str {
        self.0.config().variant().word()
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags().iter().collect()
    }

    fn set_tag(&mut self, key: &str, value: &str) -> Result<()> {
        Ok(self.0.set_tag(key, value)?)
    }

    fn comments(&self) -> String {
        json(&self.0.comments())
    }

    fn game(&self) -> Result<Game> {
        Ok(Game(self.0.game()?))
    }

    fn with_game(&self, game: &Game) -> Self {
        Self(self.0.with_game(&game.0))
    }

    fn text(&self, has_comment_lines: bool) -> String {
        if has_comment_lines { format!("{:#}", self.0) } else { self.0.to_string() }
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
