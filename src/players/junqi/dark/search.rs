//! The search: ever more worlds, each with a rollout for the moves still in the running.

use std::sync::{Mutex, MutexGuard, PoisonError};

use arrayvec::ArrayVec;
use rand::RngExt;

use super::Agent;
use super::bandit::{Bandit, MOST_ARMS, Trial};
use super::board_info::BoardInfo;
use super::rollout::Rollouts;
use super::root::{Beliefs, Foresight, RootMove};
use super::value::Critic;
use super::wdl::Wdl;
use super::world::World;
use crate::game::{Move, Rng, Seed, View};
use crate::junqi::{ArrangementSampler, Board, GameState};
use crate::search::{Info, Job, Line, Meter, Score};

/// Depth 1 takes this many nodes, and each further depth doubles them.
const FIRST_DEPTH_NODES: u64 = 128;
/// Beyond this depth more worlds would change nothing.
const DEEPEST: u32 = 26;
/// The worlds that the same moves are tried in, before the bandit chooses again.
const BATCH: usize = 4;
/// The worlds that `eval` averages over.
const EVALUATED_WORLDS: u32 = 64;

/// The value network's mean over worlds that fit the view, in centipawns.
pub fn evaluate<B: Board>(view: &View<GameState<B>>, agent: Agent) -> Option<i32> {
    let board = BoardInfo::new::<B>(view.position().rules());
    let (beliefs, rng) = (Beliefs::new(view, &board, agent)?, &mut Seed::from(0).rng(0));
    let (mut sampler, mut critic, mut mean) = (beliefs.sampler(rng), Critic::default(), Wdl::default());
    for count in 1..=EVALUATED_WORLDS {
        let judged = critic.judge(&mut beliefs.draw(&mut sampler, rng), agent.value, view.seat());
        mean = mean.towards(judged, 1.0 / count as f32);
    }
    Some(mean.centipawns())
}

/// `None` unless it is dark or team play, and the seat has a piece to move.
pub fn search<B: Board>(
    view: &View<GameState<B>>,
    job: &Job,
    agent: Agent,
    report: &mut dyn FnMut(&Info),
) -> Option<Info> {
    job.root_moves.iter().find(|mv| matches!(mv, Move::Play(..)))?;
    let board = BoardInfo::new::<B>(view.position().rules());
    let beliefs = Beliefs::new(view, &board, agent)?;
    let mut lead = Worker::new(&beliefs, agent, job, 0);
    let rating = lead.rollouts.policy.rate(&mut lead.world, agent.policy);
    let moves = beliefs.root_moves(job, &lead.world, rating, lead.rng.random());
    let baseline = lead.rollouts.critic.judge(&mut lead.world, agent.value, view.seat());
    let search = Search::new(&beliefs, job, moves, baseline, agent);
    let helper = |number: usize| {
        let (search, beliefs) = (&search, &beliefs);
        move || search.run_until(&mut Worker::new(beliefs, agent, job, number as u64), u64::MAX)
    };
    let depth = job.on_all_threads(helper, || search.deepen(&mut lead, report));
    Some(search.info(&mut lead, depth))
}

/// One thread's part.
struct Worker<'a, B: Board> {
    rng: Rng,
    sampler: ArrangementSampler,
    world: World<'a, B>,
    rollouts: Rollouts<'a, B>,
    meter: Meter<'a>,
}

impl<'a, B: Board> Worker<'a, B> {
    fn new(beliefs: &Beliefs<'a, B>, agent: Agent<'a>, job: &'a Job<'a>, number: u64) -> Self {
        let mut rng = job.seed.rng(number);
        let mut sampler = beliefs.sampler(&mut rng);
        let world = beliefs.draw(&mut sampler, &mut rng);
        Self { rng, sampler, rollouts: Rollouts::new(agent, &world), world, meter: job.budget.meter() }
    }
}

struct Search<'a, B: Board> {
    beliefs: &'a Beliefs<'a, B>,
    job: &'a Job<'a>,
    /// The moves that win at once, those that the bandit chooses among, and those that are only listed.
    wins: Vec<RootMove>,
    arms: Vec<RootMove>,
    blunders: Vec<RootMove>,
    bandit: Mutex<Bandit>,
}

impl<'a, B: Board> Search<'a, B> {
    /// The length of the first rollouts, and of a line that is shown.
    const SHORTEST: u32 = B::SEATS as u32 + 2;

    /// The length of a rollout at this depth. Longer ones lean less on the value network, and their noise takes
    /// more worlds to average out. So the length grows with a small power of the nodes.
    fn plies(depth: u32) -> u32 {
        const GROWTH: f32 = 0.4;
        const MOST_DOUBLINGS: f32 = 3.0;
        let doublings = ((depth as f32 - 2.0) * GROWTH).clamp(0.0, MOST_DOUBLINGS);
        2 * (Self::SHORTEST as f32 / 2.0 * libm::exp2f(doublings) + 0.5) as u32
    }

    fn new(
        beliefs: &'a Beliefs<'a, B>,
        job: &'a Job<'a>,
        moves: Vec<RootMove>,
        baseline: Wdl,
        agent: Agent,
    ) -> Self {
        let (wins, rest): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|it| it.foresight == Foresight::Wins);
        let (mut blunders, mut arms): (Vec<_>, Vec<_>) = rest
            .into_iter()
            .partition(|it| matches!(it.foresight, Foresight::ThrowsPieceAway | Foresight::Loses));
        if arms.is_empty() {
            arms = std::mem::take(&mut blunders);
        }
        let bandit = Mutex::new(Bandit::new(
            &arms.iter().map(|it| it.logit).collect::<Vec<_>>(),
            baseline,
            Self::SHORTEST,
            agent.imitates,
        ));
        Self { beliefs, job, wins, arms, blunders, bandit }
    }

    fn bandit(&self) -> MutexGuard<'_, Bandit> {
        self.bandit.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reports each depth but the last, which it returns.
    fn deepen(&self, lead: &mut Worker<'a, B>, report: &mut dyn FnMut(&Info)) -> u32 {
        let (budget, mut depth) = (self.job.budget, 1);
        let is_obvious = self.wins.len() >= self.job.multi_pv || budget.is_on_clock() && self.arms.len() == 1;
        loop {
            self.run_until(lead, FIRST_DEPTH_NODES << (depth - 1));
            if is_obvious || self.must_stop(lead) || depth == budget.max_depth().min(DEEPEST) {
                return depth;
            }
            report(&self.info(lead, depth));
            depth += 1;
            self.bandit().lengthen(Self::plies(depth));
        }
    }

    fn must_stop(&self, worker: &Worker<B>) -> bool {
        self.arms.is_empty() || worker.meter.is_spent() || self.job.budget.has_used(100)
    }

    fn run_until(&self, worker: &mut Worker<'a, B>, nodes: u64) {
        while worker.meter.total() < nodes && !self.must_stop(worker) {
            let trial = self.bandit().choose(self.job.multi_pv);
            for _ in 0..BATCH {
                let Some(results) = self.try_in_new_world(worker, &trial) else { return };
                self.bandit().record(&trial, &results);
                // A node takes long enough here that the clock must be read more often than the meter would.
                worker.meter.flush();
            }
        }
    }

    fn try_in_new_world(
        &self,
        worker: &mut Worker<'a, B>,
        trial: &Trial,
    ) -> Option<ArrayVec<Wdl, MOST_ARMS>> {
        let Worker { rng, sampler, world, rollouts, meter } = worker;
        *world = self.beliefs.draw(sampler, rng);
        let salt = rng.random();
        let result = |&index: &usize| {
            let RootMove { action, foresight, .. } = self.arms[index];
            let draws = foresight == Foresight::Draws;
            let judged = rollouts.run(world, action, if draws { 1 } else { trial.plies }, salt, meter)?;
            Some(if draws { Wdl::DRAW } else { judged })
        };
        trial.moves.iter().map(result).collect()
    }

    fn info(&self, lead: &mut Worker<'a, B>, depth: u32) -> Info {
        /// What a piece that is thrown away is taken to cost, below the worst of the other moves.
        const BLUNDER: f32 = 0.1;
        let bandit = self.bandit();
        let ranking = bandit.ranking();
        // One chance of a draw for all the lines keeps their scores in order.
        let draws = ranking.first().map_or(0.0, |&best| bandit.draws(best));
        // The policy has a say in the ranking, so a move may have done better than the one above it. It shows
        // no more.
        let mut least = f32::MAX;
        let searched = ranking.iter().map(|&index| {
            least = least.min(bandit.utility(index));
            (&self.arms[index], least)
        });
        let mut rated: Vec<_> = searched.collect();
        let utility =
            |it: &RootMove| if it.foresight == Foresight::Loses { f32::MIN } else { least - BLUNDER };
        rated.extend(self.blunders.iter().map(|it| (it, utility(it))));
        let estimates = rated.into_iter().map(|(root_move, utility)| {
            let wdl = Wdl::with_utility(utility, draws);
            let is_shown = |action, world: &World<B>| self.beliefs.is_surely_legal(action, world);
            let plies = if self.beliefs.has_repetition_rule() { 1 } else { Self::SHORTEST };
            let pv = lead.rollouts.likely_line(&lead.world, root_move.action, plies, is_shown);
            let line =
                Line::new(Score::Cp(wdl.centipawns()), pv.into_iter().map(|it| it.named::<B>()).collect());
            Line { wdl: Some(wdl.thousandths()), ..line }
        });
        let win = |it: &RootMove| Line {
            wdl: Some([1000, 0, 0]),
            ..Line::new(Score::Mate(1), vec![it.action.named::<B>()])
        };
        let lines = self.wins.iter().map(win).chain(estimates).take(self.job.multi_pv).collect();
        lead.meter.flush();
        self.job.info(depth, Self::plies(depth), lines)
    }
}
