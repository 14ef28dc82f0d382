//! Games that the engine plays against itself.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::game::{Move, Result, Rng, Seat, Seed};
use crate::junqi::Layout;
use crate::players::Style;
use crate::search::{Limits, Signals};
use crate::variants::{Config, Engine, Game, Options, Variant};

/// An opening move is any of this many that gain the most at once.
const OPENING_CHOICES: usize = 8;

/// An endless series of games, each of which depends only on these settings and its number.
pub struct Series {
    /// Its seed is the whole series'.
    pub config: Config,
    pub options: Options,
    pub limits: Limits,
    /// How many of each seat's first moves are left to chance.
    pub opening_moves: usize,
    /// A game that has not ended by then is left unfinished.
    pub max_plies: usize,
    pub trial: Option<Trial>,
}

/// A layout that one seat of each game plays, against others.
pub struct Trial {
    pub layout: Layout,
    /// Without one, it takes each seat in turn.
    pub seat: Option<Seat>,
    /// What the other seats draw from. If it is empty, they get new strong layouts.
    pub field: Vec<Layout>,
}

impl Trial {
    /// The layout's seat in the game with this number.
    pub fn seat(&self, variant: Variant, number: u64) -> Seat {
        let seats = variant.seats() as u64;
        self.seat.unwrap_or(Seat::at(((number + seats - 1) % seats) as usize))
    }
}

impl Series {
    pub fn play(&self, number: u64) -> Result<Game> {
        let mut rng = self.config.seed().rng(number);
        let mut game = self.start(number, &mut rng)?;
        if self.options.style == Style::Random {
            // Setting up a search would take far longer than the move.
            while game.status().turn().is_some() && game.plies() < self.max_plies {
                game.play_chosen(|count| rng.random_range(..count))?;
            }
            return Ok(game);
        }
        let options =
            Options { search_seed: self.options.search_seed ^ rng.random::<u64>(), ..self.options.clone() };
        let opening_plies = self.opening_moves.saturating_mul(game.variant().seats()).min(self.max_plies);
        let mut engine = Engine::default();
        engine.set_options(Options { style: Style::Greedy, multi_pv: OPENING_CHOICES, ..options.clone() })?;
        self.play_until(opening_plies, &mut game, &mut engine, |moves| moves.choose(&mut rng))?;
        engine.set_options(options)?;
        self.play_until(self.max_plies, &mut game, &mut engine, <[Move]>::first)?;
        Ok(game)
    }

    /// A fresh deal, or a strong layout for each seat.
    fn start(&self, number: u64, rng: &mut Rng) -> Result<Game> {
        let (mut config, variant) = (self.config.clone(), self.config.variant());
        config.set_seed(Seed::from(rng.random::<u64>()));
        for seat in (0..variant.seats()).map(Seat::at) {
            let from_field = self.trial.as_ref().and_then(|trial| trial.field.choose(rng).copied());
            let layout = from_field.or_else(|| variant.best_layout(rng));
            layout.into_iter().try_for_each(|layout| config.set_up(seat, layout))?;
        }
        if let Some(trial) = &self.trial {
            config.set_up(trial.seat(variant, number), trial.layout)?;
        }
        Game::new(&config)
    }

    fn play_until(
        &self,
        plies: usize,
        game: &mut Game,
        engine: &mut Engine,
        mut choose: impl FnMut(&[Move]) -> Option<&Move>,
    ) -> Result<()> {
        while game.plies() < plies {
            let found = engine.search(game, &self.limits, &Signals::default(), |_| {})?;
            let moves: Vec<Move> = found.lines.iter().map(|line| line.pv[0]).collect();
            let Some(&mv) = choose(&moves) else { break };
            game.replay(&mv.into())?;
        }
        Ok(())
    }
}
