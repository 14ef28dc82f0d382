//! The engine: its options, its memory, and one search from start to answer.

use std::sync::Arc;
use std::time::Duration;

use super::history::AnyView;
use super::{Config, Game, Variant};
use crate::game::zobrist::scramble;
use crate::game::{Belief, Move, Result, Rng, Seat, Seed, in_text_order, refusal};
use crate::host::{Host, SharedHost};
use crate::players::net::{NetworkSource, Networks};
use crate::players::{Eval, PlayerConfig, Style};
use crate::search::{Budget, Info, Job, Ladder, Limits, Signals, Skill, TranspositionTable};

/// The options that bear on search. They are the protocol's options of like names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Search threads, which share the hash table. Without the feature `threads`, only one runs.
    pub threads: usize,
    /// The size of the hash table, in MiB.
    pub hash: usize,
    /// How many of the best moves get a line.
    pub multi_pv: usize,
    /// From 0 to 20, which is full strength.
    pub skill: u8,
    /// The seed of the search's random choices.
    pub search_seed: u64,
    /// Time kept back on each move for the way to the client.
    pub move_overhead: Duration,
    /// The engine itself, or a yardstick.
    pub style: Style,
    /// Networks or the hand-made evaluation.
    pub eval: Eval,
    /// Networks to use in place of the built-in ones.
    pub networks: Option<Arc<Networks>>,
}

impl Options {
    /// The most threads.
    pub const MAX_THREADS: usize = 256;
    /// The largest hash table, in MiB.
    pub const MAX_HASH: usize = 1 << 20;
    /// The most lines.
    pub const MAX_MULTI_PV: usize = 1024;
    /// Full strength.
    pub const MAX_SKILL: u8 = Skill::FULL;

    fn check(&self) -> Result<()> {
        let ranges = [
            ("Threads", self.threads, 1, Self::MAX_THREADS),
            ("Hash", self.hash, 1, Self::MAX_HASH),
            ("MultiPV", self.multi_pv, 1, Self::MAX_MULTI_PV),
            ("Skill", self.skill.into(), 0, Self::MAX_SKILL.into()),
        ];
        match ranges.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((name, value, least, most)) => {
                Err(refusal!(commands::WRITE_NUMBER, least, most).of_value(name, &value))
            }
            None => Ok(()),
        }
    }

    /// Only dark and team Junqi have a network that plays as people do. There it also plays the low levels of
    /// `Skill`, and elsewhere a middling level stands in for it.
    fn style_and_skill(&self, game: &Game, rng: &mut Rng) -> (Style, Option<Skill>) {
        const MIDDLING: u8 = 8;
        let ladder = match game.variant() {
            variant if variant.is_played_by_rollouts(game.config().house_rules()) => Ladder::Rollouts,
            Variant::JunqiFlip => Ladder::Flip,
            variant if variant.is_junqi() => Ladder::Junqi,
            variant if variant.seats() > 2 => Ladder::Crowd,
            _ => Ladder::Duel,
        };
        let skill = Skill::weakened(self.skill, ladder);
        match self.style {
            Style::Human if ladder != Ladder::Rollouts => {
                (Style::Engine, Skill::weakened(self.skill.min(MIDDLING), ladder))
            }
            Style::Engine if skill.is_some_and(|it| it.imitates(rng)) => (Style::Human, skill),
            Style::Engine | Style::Human => (self.style, skill),
            _ => (self.style, None),
        }
    }

    pub(crate) fn player_config(&self) -> PlayerConfig {
        PlayerConfig { style: self.style, eval: self.eval, networks: NetworkSource(self.networks.clone()) }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash: 16,
            multi_pv: 1,
            skill: Self::MAX_SKILL,
            search_seed: 0,
            move_overhead: Duration::from_millis(10),
            style: Style::Engine,
            eval: Eval::Net,
            networks: None,
        }
    }
}

/// A hash table, with the game and player configuration that its contents hold for.
struct Memory {
    table: TranspositionTable,
    config: Config,
    player_config: PlayerConfig,
}

/// Searches games of any variant, on what the seat to move knows and nothing else.
///
/// ```
/// use qiju::{Config, Engine, Game, Limits, Signals, Variant};
///
/// let game = Game::new(&Config::new(Variant::Cc2))?;
/// let found = Engine::default().search(&game, &Limits::nodes(2000), &Signals::default(), |_| {})?;
/// assert!(game.legal_moves().contains(&found.best_move().unwrap()));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Default)]
pub struct Engine {
    options: Options,
    memory: Option<Memory>,
    host: SharedHost,
}

impl Engine {
    /// An engine that times its searches by the clock of `host`.
    pub fn with_host(host: Arc<dyn Host>) -> Self {
        Self::on(SharedHost::new(host))
    }

    pub(crate) fn on(host: SharedHost) -> Self {
        Self { options: Options::default(), memory: None, host }
    }

    /// `options` are known to be in range.
    pub(crate) fn with_options(host: SharedHost, options: Options) -> Self {
        Self { options, memory: None, host }
    }

    pub(crate) fn host(&self) -> &SharedHost {
        &self.host
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Takes all of the options, or refuses them if one is out of range or the hash table cannot be had.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        options.check()?;
        if options.hash != self.options.hash {
            // Only a trial: the table is made when a search first needs it.
            TranspositionTable::new(options.hash)?;
            self.forget();
        }
        self.options = options;
        Ok(())
    }

    /// Forgets what earlier searches have learnt.
    pub fn forget(&mut self) {
        self.memory = None;
    }

    /// The static evaluation for the seat to move, in hundredths.
    pub fn evaluate(&self, game: &Game) -> Result<i32> {
        Ok(game.view()?.1.evaluate(&self.options.player_config()))
    }

    /// The chances for each piece that is hidden from `seat`, going by how people lay out and play.
    ///
    /// They are 0 and 1 exactly where those of [`Game::beliefs`] are.
    ///
    /// ```
    /// use qiju::{Config, Engine, Game, Seat, Variant};
    ///
    /// let game = Game::new(&Config::new(Variant::JunqiDark))?;
    /// let guesses = Engine::default().guess(&game, Seat::P1)?;
    /// let headquarters = guesses.iter().find(|guess| guess.point.to_string() == "b12").unwrap();
    /// assert!(headquarters.chance("P") > 10.0 * headquarters.chance("M"));
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn guess(&self, game: &Game, seat: Seat) -> Result<Vec<Belief>> {
        Ok(game.view_of(seat)?.guesses(&self.options.player_config()))
    }

    /// Searches within `limits`, and returns the last state, which has no line if the game is over.
    ///
    /// `report` gets each state with lines, the last included. An unbounded search returns only when
    /// signalled.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(&Info),
    ) -> Result<Info> {
        self.search_reporting(game, limits, signals, &mut report)
    }

    fn search_reporting(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Info),
    ) -> Result<Info> {
        let options = &self.options;
        let mut budget = Budget::new(limits, signals, &*self.host);
        if game.status().turn().is_none() {
            budget.wait_for_release();
            return Ok(Info::default());
        }
        let (seat, view) = game.view()?;
        let mut root_moves = root_moves(game, seat, in_text_order(view.legal_moves()), &limits.search_moves)?;
        budget.allow(limits, seat, options.move_overhead, view.moves_ahead())?;
        let seed = position_seed(options.search_seed, &view.fen(), game.plies());
        let rng = &mut seed.rng(u64::MAX);
        let (style, skill) = options.style_and_skill(game, rng);
        skill.iter().for_each(|skill| budget.cap_nodes(skill.max_nodes()));

        // Whoever asks for several lines, or names the moves, wants those searched.
        if style == Style::Engine && options.multi_pv == 1 && limits.search_moves.is_empty() {
            root_moves = considered_moves(&*view, root_moves, skill, rng);
        }

        let player_config = PlayerConfig { style, ..options.player_config() };
        let is_valid =
            |memory: &Memory| memory.config == *game.config() && memory.player_config == player_config;
        let is_by_rollouts = game.variant().is_played_by_rollouts(game.config().house_rules())
            && (style == Style::Human || style == Style::Engine && options.eval == Eval::Net);
        let mut table = match self.memory.take().filter(is_valid) {
            Some(memory) => memory.table,
            // Clearing a table for each move would take as long as a short search by rollouts, which has no use for it.
            None if is_by_rollouts => TranspositionTable::new(1)?,
            None => TranspositionTable::new(options.hash)?,
        };
        table.new_search();
        let job = Job {
            budget: &budget,
            root_moves: &root_moves,
            threads: options.threads,
            multi_pv: options.multi_pv.max(skill.map_or(1, Skill::choices)),
            temperature: skill.map_or(0.0, Skill::temperature),
            seed,
            table: &table,
            memory_bytes: options.hash << 20,
        };
        let shown = |mut info: Info| {
            info.lines.truncate(options.multi_pv);
            info
        };
        let mut last = view.think(&job, &player_config, &mut |info| report(&shown(info.clone())))?;
        skill.iter().for_each(|skill| skill.choose(&mut last.lines, rng));
        let last = shown(last);
        report(&last);
        budget.wait_for_release();
        // What was learnt for one seat would give its pieces away to the next.
        if !game.variant().has_secrets() {
            self.memory = Some(Memory { table, config: game.config().clone(), player_config });
        }
        Ok(last)
    }
}

/// The legal moves that `wanted` names, or all if it is empty.
fn root_moves(game: &Game, seat: Seat, mut legal: Vec<Move>, wanted: &[Move]) -> Result<Vec<Move>> {
    if let Some(&mv) = wanted.iter().find(|mv| !legal.contains(mv)) {
        let cause = game.position_seen_by(seat)?.play(&mv.into()).err();
        let refusal = cause.unwrap_or_else(|| refusal!(commands::NOT_SEARCHED, mv));
        return Err(refusal.within("searchmoves"));
    }
    legal.retain(|mv| wanted.is_empty() || wanted.contains(mv));
    Ok(legal)
}

/// The moves that get on with a stalled game, or else those that a player of this skill sees.
fn considered_moves(view: &dyn AnyView, legal: Vec<Move>, skill: Option<Skill>, rng: &mut Rng) -> Vec<Move> {
    let (wanted, mut considered) = (view.progress_moves(), legal.clone());
    match (wanted, skill) {
        (Some(wanted), _) => considered.retain(|mv| wanted.contains(mv)),
        (None, Some(skill)) => considered.retain(|&mv| !skill.overlooks(view.hops_to_see(mv), rng)),
        (None, None) => {}
    }
    if considered.is_empty() { legal } else { considered }
}

/// A seed that differs from move to move, and depends on nothing that the seat does not know.
fn position_seed(search_seed: u64, known_fen: &str, plies: usize) -> Seed {
    let start = scramble(search_seed) ^ plies as u64;
    Seed::from(known_fen.bytes().fold(start, |hash, byte| scramble(hash) ^ u64::from(byte)))
}
