//! Where a search starts: the worlds that fit a seat's view, and the moves that it has.

use super::Agent;
use super::board_info::BoardInfo;
use super::guess::Guesser;
use super::observer::Observer;
use super::policy::{MoveLogits, gumbel};
use super::world::World;
use crate::game::{AnnotationMode, Outcome, Referee, Rng, Seat, Status, View};
use crate::junqi::{ARMY_SIZE, Action, ArrangementSampler, Bitboard, Board, GameState, InfoSet, Kind, Kinds};
use crate::players::junqi::movegen::action_of;
use crate::players::junqi::per_kind::PerKind;
use crate::players::junqi::quiet_rule::plies_left;
use crate::search::Job;

/// The power of the belief network's weights. Not every rival plays as people do, so it is below 1.
const TRUST: f32 = 0.8;
/// The Gumbel noise on the root's logits, which makes the choice among near equals unpredictable.
const MIXING: f32 = 0.3;
/// More noise at the start of a game, and the rounds over which it fades. The policy's first moves would else
/// show where its strong pieces stand.
const OPENING_MIXING: (f32, f32) = (0.7, 10.0);

/// What a seat believes, as a source of worlds.
pub struct Beliefs<'a, B: Board> {
    view: &'a View<GameState<B>>,
    info_set: &'a InfoSet,
    observer: Observer<'a, B>,
    /// By piece and kind, how much likelier the belief network finds it than counting does.
    weights: Vec<[f32; Kind::COUNT]>,
    mixing: f32,
}

impl<'a, B: Board> Beliefs<'a, B> {
    /// `None` unless it is dark or team play.
    pub fn new(view: &'a View<GameState<B>>, board: &'a BoardInfo, agent: Agent) -> Option<Self> {
        let (info_set, observer) = (view.position().info_set()?, Observer::at_end_of(view, board)?);
        let mut guesser = Guesser::new(&observer, info_set, view.seat());
        let weight = |(guess, prior): (PerKind, &PerKind)| {
            Kind::ALL.map(|kind| libm::powf((guess[kind] + 1e-3) / (prior[kind] + 1e-3), TRUST))
        };
        let weights =
            guesser.guess(agent.guess, agent.book).into_iter().zip(&guesser.priors).map(weight).collect();
        let mixing = MIXING + if agent.imitates { 0.0 } else { opening_mixing(view) };
        Some(Self { view, info_set, observer, weights, mixing })
    }

    pub fn seat(&self) -> Seat {
        self.view.seat()
    }

    pub fn has_repetition_rule(&self) -> bool {
        self.view.position().rules().repetition_draws
    }

    pub fn sampler(&self, rng: &mut Rng) -> ArrangementSampler {
        self.info_set.weighted_sampler(&self.weights, rng)
    }

    pub fn draw(&self, sampler: &mut ArrangementSampler, rng: &mut Rng) -> World<'a, B> {
        let mut world = World::new(&self.observer, *self.view.position().stand_ins(), sampler.sample(rng));
        // Done here, it is not done again in each rollout.
        world.position.playing().iter().for_each(|seat| world.refresh(seat));
        world
    }

    /// Rates the job's moves. `rating` is the policy's in `world`, and `salt` tips the choice between near equals.
    pub fn root_moves(&self, job: &Job, world: &World<B>, rating: &MoveLogits, salt: u64) -> Vec<RootMove> {
        let possible = self.info_set.possible_kinds();
        let is_last_quiet_move = world.position.rules().quiet_loses && plies_left(&world.position) <= 1;
        let root_move = |action: Action| {
            let logit = rating.actions().find(|&(other, _)| other == action).map_or(0.0, |(_, logit)| logit);
            let foresight = match world.public.on(action.to) {
                Some(defender) => self.foresee_attack(action, possible[defender.index()], world),
                None if is_last_quiet_move => Foresight::Loses,
                None if self.repeats(action) => Foresight::Draws,
                None => Foresight::Open,
            };
            RootMove {
                action,
                logit: logit + (self.mixing + job.temperature) * gumbel(salt, action),
                foresight,
            }
        };
        job.root_moves.iter().copied().filter_map(action_of::<B>).map(root_move).collect()
    }

    fn foresee_attack(&self, action: Action, defender: Kinds, world: &World<B>) -> Foresight {
        let (position, rules) = (&world.position, world.position.rules());
        let Some(attacker) = position.piece(action.from).map(|piece| piece.kind()) else {
            return Foresight::Open;
        };
        let wins = |status| matches!(status, Status::Over { winners, .. } if winners.contains(self.seat()));
        // Near the quiet limit, any fight may be worth a piece.
        let is_pressed = plies_left(position) <= B::SEATS as u32;
        if defender == Kinds::only(Kind::Flag)
            && !rules.immobile_first
            && wins(position.after(action).status())
        {
            Foresight::Wins
        } else if !is_pressed && defender.iter().all(|kind| rules.fight(attacker, kind) == Outcome::Loses) {
            Foresight::ThrowsPieceAway
        } else {
            Foresight::Open
        }
    }

    /// Whether a quiet move would bring a position about for the third time, where that draws.
    fn repeats(&self, action: Action) -> bool {
        if self.view.earlier().is_empty() {
            return false;
        }
        let mut after = self.view.position().clone();
        after.play(&action.named::<B>().into(), AnnotationMode::Ignore).is_ok()
            && after
                .repetition_key()
                .is_some_and(|key| self.view.earlier().iter().filter(|&&it| it == key).count() >= 2)
    }

    /// Whether the move is legal in this world whatever its mover's hidden pieces are, and whatever they
    /// meet.
    pub fn is_surely_legal(&self, action: Action, world: &World<B>) -> bool {
        let Some(piece) = world.public.on(action.from) else { return false };
        let kinds = world.public.track(piece).kinds;
        world.sees(self.seat(), piece.seat())
            || !kinds.meets(Kinds::FIXED) && world.position.reach(action.from, false).contains(action.to)
    }
}

fn opening_mixing<B: Board>(view: &View<GameState<B>>) -> f32 {
    let (start, verdicts) = view.past();
    let is_from_start = start.stand_ins().occupied().count() as usize == B::SEATS * ARMY_SIZE;
    let rounds = (verdicts.len() / B::SEATS) as f32;
    if is_from_start { OPENING_MIXING.0 * (1.0 - rounds / OPENING_MIXING.1).max(0.0) } else { 0.0 }
}

/// What is certain about a move, in every world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foresight {
    Open,
    Wins,
    Draws,
    /// It attacks a piece that must beat it.
    ThrowsPieceAway,
    /// It reaches the quiet limit, under `QuietResult=loss`.
    Loses,
}

pub struct RootMove {
    pub action: Action,
    pub logit: f32,
    pub foresight: Foresight,
}
