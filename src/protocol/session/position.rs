//! The session's game: where it came from, and what a change of options does to it.

use super::warnings;
use crate::game::{Result, Seat, Verdict, WrittenMove, refusal};
use crate::protocol::{SeedChoice, Settings};
use crate::record::{Record, Tags};
use crate::variants::{Config, Game, PositionArguments};

/// The one house rule that has no bearing on play.
const COLORS: &str = "Colors";

enum State {
    /// At `startpos`, which follows the options. It is made when first needed, so that options
    /// may disagree with each other until then.
    Start(Option<Game>),
    /// The client has given a position or made a move.
    Chosen(Game),
    /// The last `position` or `load` was refused.
    Lost,
}

pub struct CurrentGame {
    state: State,
    tags: Tags,
    origin: Origin,
}

/// Where the pieces of a game came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The client gave them as a FEN.
    Fen,
    /// The rules, or the client's layouts.
    Fixed,
    /// They were dealt here, for a game that is played here.
    Dealt,
    /// They were dealt here, for a game that was probably played with others.
    Invented,
}

impl Origin {
    fn of(arguments: &PositionArguments, config: &Config, is_from_elsewhere: bool) -> Self {
        match (arguments.fen, warnings::deals_pieces(config)) {
            (Some(_), _) => Self::Fen,
            (None, false) => Self::Fixed,
            (None, true) if is_from_elsewhere => Self::Invented,
            (None, true) => Self::Dealt,
        }
    }
}

impl Default for CurrentGame {
    fn default() -> Self {
        Self { state: State::Start(None), tags: Tags::default(), origin: Origin::Fixed }
    }
}

impl CurrentGame {
    /// The game, if it has been made.
    pub fn current(&self) -> Option<&Game> {
        match &self.state {
            State::Start(Some(game)) | State::Chosen(game) => Some(game),
            State::Start(None) | State::Lost => None,
        }
    }

    /// The game and its origin, once the client has given a position or made a move.
    pub fn chosen(&self) -> Option<(&Game, Origin)> {
        if let State::Chosen(game) = &self.state { Some((game, self.origin)) } else { None }
    }

    pub fn game(&mut self, config: &Config) -> Result<&mut Game> {
        match &mut self.state {
            State::Start(Some(game)) | State::Chosen(game) => Ok(game),
            State::Start(unmade) => Ok(unmade.insert(Game::new(config)?)),
            State::Lost => Err(refusal!(commands::NO_POSITION)),
        }
    }

    /// Tags that were set before the first move are for the game to come; others go with their game.
    fn replace(&mut self, state: State) {
        if self.current().is_some_and(|game| game.plies() > 0) {
            self.tags = Tags::default();
        }
        self.state = state;
    }

    pub fn restart(&mut self) {
        self.replace(State::Start(None));
    }

    pub fn lose(&mut self) {
        self.replace(State::Lost);
    }

    /// Lets a new seed reach a start position that nobody has chosen or moved from.
    pub fn deal_again(&mut self) {
        if let State::Start(made) = &mut self.state {
            *made = None;
        }
    }

    pub fn go_to(&mut self, arguments: &str, settings: &Settings) -> Result<()> {
        self.lose();
        let arguments = PositionArguments::parse(arguments)?;
        // A client that has chosen a seed knows that the deal is made here.
        let is_from_elsewhere = settings.seed == SeedChoice::Unset && arguments.moves().next().is_some();
        self.state = State::Chosen(arguments.game(&settings.config)?);
        self.origin = Origin::of(&arguments, &settings.config, is_from_elsewhere);
        Ok(())
    }

    /// Takes the record's game, tags, variant and house rules. `config` keeps its seed, and its setups unless
    /// the record has its own.
    pub fn load(&mut self, record: &Record, config: &mut Config) -> Result<()> {
        self.lose();
        let mut loaded = record.config().clone();
        loaded.set_seed(*config.seed());
        if loaded.variant() == config.variant() && loaded.setups().iter().all(Option::is_none) {
            for (index, layout) in config.setups().iter().enumerate() {
                layout.map_or(Ok(()), |layout| loaded.set_up(Seat::at(index), layout))?;
            }
        }
        let arguments = record.position()?;
        self.state = State::Chosen(arguments.game(&loaded)?);
        self.origin = Origin::of(&arguments, &loaded, true);
        (self.tags, *config) = (record.tags().clone(), loaded);
        Ok(())
    }

    pub fn play(&mut self, written: &WrittenMove, config: &Config) -> Result<Verdict> {
        let verdict = self.game(config)?.play(written)?;
        if let State::Start(made) = &mut self.state
            && let Some(game) = made.take()
        {
            self.state = State::Chosen(game);
            self.origin = if warnings::deals_pieces(config) { Origin::Dealt } else { Origin::Fixed };
        }
        Ok(verdict)
    }

    pub fn tag(&mut self, key: &str, value: &str) -> Result<()> {
        self.tags.set(key, value)
    }

    pub fn record(&mut self, config: &Config) -> Result<Record> {
        let tags = self.tags.clone();
        Ok(Record::of(self.game(config)?, tags))
    }

    /// Does what a change of options means for the game.
    pub fn follow(&mut self, before: &Settings, now: &Settings) {
        if before.config == now.config {
            return;
        }
        let changed: Vec<_> = before
            .rules()
            .zip(now.rules())
            .filter(|(old, new)| old != new)
            .map(|(_, new)| new.name)
            .collect();
        if before.config.variant() != now.config.variant() || changed.iter().any(|&name| name != COLORS) {
            return self.restart();
        }
        self.deal_again();
        if let (State::Chosen(game), [COLORS]) = (&self.state, &changed[..]) {
            self.state = game.under(&now.config).map_or(State::Lost, State::Chosen);
        }
    }
}
