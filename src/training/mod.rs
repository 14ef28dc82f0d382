//! Training data from self-play.

mod checkers;
pub mod dark;
mod junqi;
pub mod layouts;
mod open;

use crate::game::{Error, Result, Rng};
use crate::junqi::{FourSeats, Mode, TwoSeats};
use crate::players::Style;
use crate::players::net::{Sample, Task};
use crate::search::{Limits, Line, Signals};
use crate::variants::{Engine, Game, Options};

/// Generates training data: plays games, and turns their positions into samples.
pub struct Datagen {
    engine: Engine,
    /// Lists the moves from which a game's random moves are drawn.
    greedy: Engine,
    nodes: u64,
}

impl Datagen {
    pub fn new(options: Options, nodes: u64) -> Result<Self> {
        let (mut engine, mut greedy) = (Engine::default(), Engine::default());
        greedy.set_options(Options { style: Style::Greedy, multi_pv: 16, hash: 1, ..Options::default() })?;
        engine.set_options(Options { hash: 1, ..options })?;
        Ok(Self { engine, greedy, nodes })
    }

    /// The samples of one game.
    pub fn samples(&mut self, task: Task, rng: &mut Rng) -> Result<Vec<Sample>> {
        match task {
            Task::Cc2 | Task::Cc2Chains => self.cc2_game(task, None, rng),
            Task::Cc2Long => self.cc2_game(task, Some(("LongJumps", "true")), rng),
            Task::Cc2Fifteen => self.cc2_game(task, Some(("Pegs", "15")), rng),
            Task::Race => self.race_game(rng),
            Task::Multiplayer | Task::Multiplayer6 => self.multiplayer_game(task, rng),
            Task::JunqiOpen => self.junqi_open_game(rng),
            Task::Open => self.open_game::<TwoSeats>(task, Mode::Open, rng),
            Task::Open4 => self.open_game::<FourSeats>(task, Mode::Open4, rng),
            Task::Flip => self.open_game::<TwoSeats>(task, Mode::Flip, rng),
            _ => Err(Error::bad_option(format!("the {task} network learns from qiju datagen"))),
        }
    }

    /// The engine's best line. The game must not be over.
    fn best_line(&mut self, game: &Game) -> Result<Line> {
        let mut found =
            self.engine.search(game, &Limits::nodes(self.nodes.max(1)), &Signals::default(), |_| {})?;
        Ok(found.lines.swap_remove(0))
    }
}
