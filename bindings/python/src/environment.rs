//! One game as numbers.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use qiju::{Seat, Seed};

use crate::Result;
use crate::buffer::fresh;
use crate::game::{Config, Game};

#[pyclass(module = "qiju._core")]
pub struct Environment(pub qiju::Environment);

/// The numbers in one observation.
pub fn observation_size(environment: &qiju::Environment) -> usize {
    environment.planes().len() * environment.points(Seat::P1).len()
}

#[pymethods]
impl Environment {
    #[new]
    fn new(config: &Config, layouts: &str) -> Result<Self> {
        Ok(Self(qiju::Environment::new(&config.0, layouts.parse()?)?))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn reset(&mut self, seed: [u8; 32]) -> Result<()> {
        Ok(self.0.reset(Seed::from_bytes(seed))?)
    }

    fn set_game(&mut self, game: &Game) -> Result<()> {
        Ok(self.0.set_game(game.0.clone())?)
    }

    fn game(&self) -> Option<Game> {
        self.0.game().cloned().map(Game)
    }

    fn is_placing(&self) -> bool {
        self.0.game().is_none()
    }

    fn is_truncated(&self) -> bool {
        self.0.is_truncated()
    }

    fn turn(&self) -> Option<usize> {
        self.0.turn().map(Seat::index)
    }

    fn rewards(&self) -> Vec<f32> {
        self.0.seats().iter().map(|seat| self.0.reward(seat)).collect()
    }

    fn planes(&self) -> Vec<String> {
        self.0.planes().to_vec()
    }

    fn points(&self, seat: &str) -> Result<Vec<String>> {
        Ok(self.0.points(seat.parse()?).iter().map(ToString::to_string).collect())
    }

    fn observe(&mut self, seat: &str, mut values: PyBuffer<f32>) -> Result<()> {
        let values = fresh(&mut values, observation_size(&self.0))?;
        Ok(self.0.observe(seat.parse()?, values)?)
    }

    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    fn action_ends(&self) -> &[u8] {
        self.0.action_ends().as_flattened()
    }

    fn action_text(&self, seat: &str, number: usize) -> Result<Option<String>> {
        Ok(self.0.action(seat.parse()?, number).map(|action| action.to_string()))
    }

    fn legal_actions(&self) -> Vec<u16> {
        let mut actions = self.0.legal_actions().to_vec();
        actions.sort_unstable();
        actions
    }

    fn step(&mut self, number: i64) -> Result<()> {
        Ok(self.0.step(number.try_into().unwrap_or(usize::MAX))?)
    }

    fn play(&mut self, written: &str) -> Result<()> {
        Ok(self.0.play(&written.trim().parse()?)?)
    }

    fn random_action(&mut self) -> Result<usize> {
        Ok(self.0.random_action()?)
    }
}
