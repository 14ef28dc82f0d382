//! Games of dark and team Junqi, recorded or newly played, as samples for the policy, value and belief
//! networks.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::game::{Error, Result, Rng, Seat, Seed};
use crate::junqi::{Board, FourSeats, GameState, Layout, Mode, TwoSeats, is_two_on_cross};
use crate::players::junqi::best_layout;
use crate::players::junqi::dark::Agent;
use crate::players::junqi::dark::samples::{SampleTable, SelfPlay, guess_samples, imitation_samples};
use crate::players::net::{NetworkSource, Task};
use crate::variants::{Config, Game, Variant};

/// What recorded games are turned into.
#[derive(Clone, Copy)]
pub enum Supervision {
    /// The moves that were made.
    Moves,
    /// The hidden pieces, at about one ply in so many.
    Pieces(u32),
}

/// Adds a game's samples to the table. A game that hides nothing, or was not given every piece, has none.
pub fn supervise(
    game: &Game,
    wanted: Supervision,
    networks: &NetworkSource,
    table: &mut SampleTable,
    rng: &mut Rng,
) -> Result<()> {
    fn on<B: Board>(
        mode: Mode,
        game: &Game,
        wanted: Supervision,
        networks: &NetworkSource,
        table: &mut SampleTable,
        rng: &mut Rng,
    ) -> Result<()> {
        let start = GameState::<B>::from_fen(mode, game.config().house_rules(), &game.restarted().fen())?;
        match wanted {
            Supervision::Moves => {
                let last = networks
                    .get(Task::Human)
                    .ok_or_else(|| Error::bad_option("imitation needs a human network"))?;
                imitation_samples(start, game.verdicts(), last, table, rng)
            }
            Supervision::Pieces(stride) => guess_samples(start, game.verdicts(), stride, table, rng),
        }
    }
    match game.variant() {
        Variant::JunqiDark if !is_two_on_cross(Mode::Dark, game.config().house_rules()) => {
            on::<TwoSeats>(Mode::Dark, game, wanted, networks, table, rng)
        }
        Variant::Junqi4Dark => on::<FourSeats>(Mode::Dark4, game, wanted, networks, table, rng),
        Variant::Junqi4Team => on::<FourSeats>(Mode::Team4, game, wanted, networks, table, rng),
        _ => Ok(()),
    }
}

/// The settings of one batch of self-play.
pub struct League {
    pub learner: NetworkSource,
    /// Earlier policies. They take one side in some of the games, so that the learner does not fit itself
    /// alone.
    pub rivals: Vec<NetworkSource>,
    /// People's layouts, to mix with qiju's own and with random ones.
    pub layouts: Vec<Layout>,
    /// Of TD(λ), for each round: of the advantages, and of the value's targets.
    pub lambdas: (f32, f32),
}

/// How a batch of self-play went.
#[derive(Default, Serialize)]
pub struct BatchSummary {
    games: u32,
    /// The learner's moves, and those of them that took back its last.
    moves: usize,
    take_backs: usize,
    draws: f32,
    /// For each rival, the games against it and the learner's points in them.
    rivals: Vec<(u32, f32)>,
}

impl League {
    const RIVAL_SHARE: f64 = 0.4;

    /// Plays until the learner has made this many moves, and gives the policy's table and the value's.
    pub fn play<B: Board>(&self, moves: usize, rng: &mut Rng) -> Result<([SampleTable; 2], BatchSummary)> {
        let missing = || Error::bad_option("self-play needs a policy, a value and a guess network");
        let learner = Agent::of::<B>(&self.learner).ok_or_else(missing)?;
        let rivals = self.rivals.iter().map(|rival| Agent::of::<B>(rival).ok_or_else(missing));
        let rivals = rivals.collect::<Result<Vec<_>>>()?;
        let mode = if B::SEATS == 2 { Mode::Dark } else { Mode::Dark4 };
        let own_layouts: Vec<_> = (0..64).map(|_| best_layout(mode, rng)).collect();
        let mut progress = BatchSummary { rivals: vec![(0, 0.0); rivals.len()], ..BatchSummary::default() };
        let mut self_play = SelfPlay::<B>::new(self.lambdas);
        while self_play.plies < moves {
            let rival = (!rivals.is_empty() && rng.random_bool(Self::RIVAL_SHARE))
                .then(|| rng.random_range(0..rivals.len()));
            let (rival_side, mut policies) = (rng.random_range(0..2), [None; 2]);
            policies[rival_side] = rival.map(|index| rivals[index].policy);
            let result = self_play
                .play(&self.start(&own_layouts, rng)?, learner, policies, rng)
                .ok_or_else(missing)?;
            progress.games += 1;
            progress.draws += result[1];
            if let Some((games, points)) = rival.map(|index| &mut progress.rivals[index]) {
                (*games, *points) = (*games + 1, *points + result[2 - 2 * rival_side] + result[1] / 2.0);
            }
        }
        let progress = BatchSummary { moves: self_play.plies, take_backs: self_play.take_backs, ..progress };
        Ok(([self_play.policy_table, self_play.value_table], progress))
    }

    /// Most games have the default rules, and the rest the house rules that change play most.
    fn start<B: Board>(&self, own_layouts: &[Layout], rng: &mut Rng) -> Result<GameState<B>> {
        let (variant, mode) = match B::SEATS {
            2 => (Variant::JunqiDark, Mode::Dark),
            _ if rng.random() => (Variant::Junqi4Dark, Mode::Dark4),
            _ => (Variant::Junqi4Team, Mode::Team4),
        };
        let mut config = Config::new(variant);
        let rules: &[(&str, &str)] = match rng.random_range(0..40) {
            0..10 if B::SEATS == 2 => &[("QuietLimit", "31"), ("QuietResult", "loss")],
            10 => &[("Mines", "explode")],
            11 => &[("RevealFlag", "false")],
            12 => &[("HqLock", "false")],
            13 => &[("QuietLimit", "120")],
            14 => &[("QuietLimit", "40"), ("QuietResult", "loss")],
            _ => &[],
        };
        rules.iter().try_for_each(|(name, value)| config.set_rule(name, value))?;
        config.set_rule("First", &Seat::at(rng.random_range(0..B::SEATS)).to_string())?;
        let layouts = std::array::from_fn(|_| {
            let sources = [
                &self.layouts[..],
                &self.layouts,
                &self.layouts,
                own_layouts,
                own_layouts,
                own_layouts,
                own_layouts,
                &[],
            ];
            Some(
                sources[rng.random_range(0..sources.len())]
                    .choose(rng)
                    .copied()
                    .unwrap_or_else(|| Layout::random(rng)),
            )
        });
        GameState::start(mode, config.house_rules(), &Seed::from(0), &layouts)
    }
}

/// The layouts that a game began with.
pub fn layouts_in(game: &Game) -> Vec<Layout> {
    let pieces = game.restarted().pieces();
    let letter = |point| pieces.iter().find(|piece| piece.point == point)?.letter;
    let layout = |points: Vec<_>| points.into_iter().map(letter).collect::<Option<String>>()?.parse().ok();
    game.geometry().seats.into_iter().filter_map(|seat| layout(seat.layout)).collect()
}
