//! A game as numbers, for reinforcement learning: observations, numbered actions and rewards.

mod placing;
mod spaces;
#[cfg(test)]
mod tests;

use std::str::FromStr;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use self::placing::Placing;
pub use self::spaces::Action;
use self::spaces::Spaces;
use crate::game::encoding::Memo;
use crate::game::{
    Error, ErrorCode, Point, Result, Rng, Seat, Seats, Seed, Status, WrittenMove, quote, refusal, word_enum,
};
use crate::junqi::{ARMY_SIZE, Kind, Layout};
use crate::search::{Limits, Signals};
use crate::variants::{Config, Engine, Game, Options};

/// The stream of an episode's seed that random actions and searches draw from. Deals and layouts have others.
const ACTION_STREAM: u64 = 1 << 41;

word_enum! {
    /// Where an episode's Junqi layouts come from.
    #[non_exhaustive]
    pub enum EpisodeLayouts {
        /// Any legal layouts.
        Random = "random",
        /// Strong ones.
        Best = "best",
        /// The seats choose them, with 25 actions each.
        Chosen = "chosen",
    }
}

impl FromStr for EpisodeLayouts {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let unknown =
            || Error::bad_option(format!("layouts cannot be {}: write random, best or chosen", quote(word)));
        Self::from_word(word).ok_or_else(unknown)
    }
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "an environment has one, and it is nearly always the game")]
enum Phase {
    Placing(Placing),
    Playing(Game),
}

/// By seat. A copy starts with none.
#[derive(Default)]
struct Memos([Memo; Seat::MAX]);

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Episodes of one variant under fixed house rules. docs/python.md describes the observations and actions.
///
/// Each seat sees the board turned so that it sits at the bottom, so one policy can play every seat. An
/// observation is built from the seat's view alone. A copy shares the tables, and is cheaper than a new one.
///
/// ```
/// use qiju::{Config, Environment, EpisodeLayouts, Seat, Variant};
///
/// let mut episode = Environment::new(&Config::new(Variant::JunqiDark), EpisodeLayouts::Chosen)?;
/// let mut observation = vec![0.0; episode.planes().len() * episode.points(Seat::P1).len()];
/// while let Some(seat) = episode.turn() {
///     episode.observe(seat, &mut observation)?;
///     let action = episode.random_action()?;
///     episode.step(action)?;
/// }
/// assert_eq!(episode.reward(Seat::P1), -episode.reward(Seat::P2));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone)]
pub struct Environment {
    spaces: Arc<Spaces>,
    /// With the episode's seed, and no layouts.
    config: Config,
    layouts: EpisodeLayouts,
    /// Where no seed changes the start. Its copies share their rules, which then stay in the cache.
    fixed_start: Option<Arc<Game>>,
    phase: Phase,
    turn: Option<Seat>,
    legal: Vec<u16>,
    rng: Rng,
    memos: Memos,
}

impl Environment {
    /// The first episode, from the seed of `config`. Its layouts are not used.
    pub fn new(config: &Config, layouts: EpisodeLayouts) -> Result<Self> {
        let (variant, game) = (config.variant(), Game::new(config)?);
        if layouts != EpisodeLayouts::Random && !variant.has_layouts() {
            return Err(refusal!(layouts::NO_LAYOUTS, variant));
        }
        let (turn, legal, memos) = Default::default();
        let (spaces, rng) = (Arc::new(Spaces::new(&game)), config.seed().rng(ACTION_STREAM));
        let fixed_start = (!variant.is_junqi()).then(|| Arc::new(game.clone()));
        let phase = Phase::Playing(game);
        let mut environment =
            Self { spaces, config: config.public(), layouts, fixed_start, phase, turn, legal, rng, memos };
        environment.reset(*config.seed()).map(|()| environment)
    }

    /// Begins an episode. The seed decides its deal, its layouts and its random actions.
    pub fn reset(&mut self, seed: Seed) -> Result<()> {
        self.config.set_seed(seed);
        self.rng = seed.rng(ACTION_STREAM);
        self.phase = match self.layouts {
            _ if let Some(start) = &self.fixed_start => Phase::Playing(start.restarted()),
            EpisodeLayouts::Random => Phase::Playing(Game::new(&self.config)?),
            EpisodeLayouts::Best => self.begin(self.seats().iter().map(|seat| Ok(self.best_layout(seat))))?,
            EpisodeLayouts::Chosen => Phase::Placing(Placing::default()),
        };
        self.settle();
        Ok(())
    }

    /// Goes on from a game of the same variant and house rules, which may be one seat's view of it.
    pub fn set_game(&mut self, game: Game) -> Result<()> {
        if game.variant() != self.config.variant() || !game.config().rules().eq(self.config.rules()) {
            return Err(Error::bad_option("the game's variant or house rules are not the environment's"));
        }
        self.phase = Phase::Playing(game);
        self.settle();
        Ok(())
    }

    /// All of the variant's seats.
    pub fn seats(&self) -> Seats {
        Seats::first(self.config.variant().seats())
    }

    fn best_layout(&self, seat: Seat) -> Layout {
        Layout::best(self.config.variant(), self.config.seed(), seat)
    }

    fn begin(&self, layouts: impl Iterator<Item = Result<Layout>>) -> Result<Phase> {
        let mut config = self.config.clone();
        self.seats().iter().zip(layouts).try_for_each(|(seat, layout)| config.set_up(seat, layout?))?;
        Game::new(&config).map(Phase::Playing)
    }

    /// Works out who is to act, and how.
    fn settle(&mut self) {
        self.legal.clear();
        match &self.phase {
            Phase::Placing(placing) => {
                self.turn = Some(placing.turn());
                self.legal.extend(placing.choices().map(|kind| self.spaces.placing(kind)));
            }
            Phase::Playing(game) => {
                self.turn = game.status().turn().filter(|_| game.plies() < Game::MAX_PLIES);
                if let Some(seat) = self.turn {
                    game.encoder().list_actions(self.spaces.numbers(seat), &mut self.legal);
                }
            }
        }
    }

    /// The game, unless layouts are still being chosen.
    pub fn game(&self) -> Option<&Game> {
        if let Phase::Playing(game) = &self.phase { Some(game) } else { None }
    }

    /// The seat to act. There is none once the game is over, or has [`Game::MAX_PLIES`] moves.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.turn
    }

    /// Whether the episode was cut off at [`Game::MAX_PLIES`] moves, which only rules without a limit allow.
    pub fn is_truncated(&self) -> bool {
        self.turn.is_none() && self.game().is_some_and(|game| game.status().turn().is_some())
    }

    #[inline]
    fn actor(&self) -> Result<Seat> {
        self.turn.ok_or_else(|| Error::new(ErrorCode::GameOver, "the episode is over"))
    }

    /// 1 for a winner and -1 for a loser. It is 0 after a draw, and until the game is over.
    pub fn reward(&self, seat: Seat) -> f32 {
        match self.game().map(Game::status) {
            Some(Status::Over { winners, .. }) if winners.contains(seat) => 1.0,
            Some(Status::Over { winners, .. }) if !winners.is_empty() => -1.0,
            _ => 0.0,
        }
    }

    /// The names of an observation's planes, such as `M+1` for the commander of the next seat.
    pub fn planes(&self) -> &[String] {
        &self.spaces.planes
    }

    /// The point that each number of a plane stands for. It is empty for a seat that the variant lacks.
    pub fn points(&self, seat: Seat) -> &[Point] {
        self.spaces.frames.get(seat.index()).map_or(&[], |frame| &frame.points)
    }

    /// Writes what `seat` knows, plane after plane.
    ///
    /// # Panics
    ///
    /// Unless `values` has one number for each plane and point.
    pub fn observe(&mut self, seat: Seat, values: &mut [f32]) -> Result<()> {
        self.config.check_seat(seat, ErrorCode::Syntax)?;
        let mut planes = self.spaces.blank(values, seat, self.turn == Some(seat));
        match &self.phase {
            Phase::Placing(placing) => placing.draw(&mut planes, &self.spaces.frames[seat.index()].layout),
            Phase::Playing(game) => game.encoder().draw(&mut planes, &mut self.memos.0[seat.index()]),
        }
        Ok(())
    }

    /// Every action's number is below this.
    #[inline]
    pub fn action_count(&self) -> usize {
        self.spaces.action_count()
    }

    /// For the actions from 0 that are moves between points, the indices in a plane that they go from and to.
    pub fn action_ends(&self) -> &[[u8; 2]] {
        &self.spaces.pairs
    }

    /// What a number means when `seat` chooses it.
    pub fn action(&self, seat: Seat, number: usize) -> Option<Action> {
        self.spaces.action(seat, number)
    }

    /// The numbers that the seat to act may choose, in no fixed order. Only that seat may know them.
    #[inline]
    pub fn legal_actions(&self) -> &[u16] {
        &self.legal
    }

    /// Says what an action of the seat to act means, or refuses it as [`Environment::step`] would.
    #[inline]
    pub fn check(&self, number: usize) -> Result<Action> {
        let seat = self.actor()?;
        // Without an early exit, this is vectorised and has no branch to mispredict.
        let is_legal = self.legal.iter().fold(false, |found, &legal| found | (legal == number as u16));
        match self.action(seat, number) {
            Some(action) if is_legal => Ok(action),
            Some(action) => Err(Error::illegal_move(format!(
                "action {number} is {action}, which {seat} may not choose now"
            ))),
            None => Err(Error::illegal_move(format!("the actions are 0 to {}", self.action_count() - 1))),
        }
    }

    /// Takes an action for the seat to act, or refuses it and changes nothing.
    pub fn step(&mut self, number: usize) -> Result<()> {
        match (self.check(number)?, &mut self.phase) {
            (Action::Move(mv), _) => return self.play(&mv.into()),
            (Action::Place(letter), Phase::Placing(placing)) => placing.0.extend(Kind::from_letter(letter)),
            (Action::Place(_), Phase::Playing(_)) => unreachable!("no piece may be placed during play"),
        }
        if let Phase::Placing(placing) = &self.phase
            && placing.0.len() == ARMY_SIZE * self.seats().len()
        {
            self.phase = self.begin(placing.layouts())?;
        }
        self.settle();
        Ok(())
    }

    /// Makes a move as [`Game::replay`] does, so that one seat's view can follow a fight or a flip.
    pub fn play(&mut self, written: &WrittenMove) -> Result<()> {
        let Phase::Playing(game) = &mut self.phase else {
            return Err(Error::illegal_move(format!("{written}: the layouts are still being chosen")));
        };
        game.replay(written).map(|()| self.settle())
    }

    /// Any legal action, each as likely as the others.
    #[inline]
    pub fn random_action(&mut self) -> Result<usize> {
        self.actor()?;
        Ok(self.legal.choose(&mut self.rng).map_or(0, |&number| number.into()))
    }

    /// The action that a new engine with these options chooses. Its search seed comes from the episode's.
    ///
    /// While layouts are chosen it follows a strong one, if the seat's pieces so far are that layout's.
    pub fn engine_action(&mut self, options: &Options, limits: &Limits, signals: &Signals) -> Result<usize> {
        let seat = self.actor()?;
        let wanted = match &self.phase {
            Phase::Placing(placing) => {
                let kinds = self.best_layout(seat).kinds();
                kinds.strip_prefix(placing.of(seat)).map(|rest| Action::Place(rest[0].letter()))
            }
            Phase::Playing(game) => {
                let mut engine = Engine::default();
                engine.set_options(Options { search_seed: self.rng.random(), ..options.clone() })?;
                engine.search(game, limits, signals, |_| {})?.best_move().map(Action::Move)
            }
        };
        let found =
            self.legal.iter().map(|&number| number.into()).find(|&it| self.action(seat, it) == wanted);
        found.map_or_else(|| self.random_action(), Ok)
    }
}
