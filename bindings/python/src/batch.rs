//! Many games that are stepped in one call, on all cores.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use qiju::{Options, Seat, Seed, Signals, Style};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::buffer::fresh;
use crate::engine::{Engine, Limits};
use crate::environment::{Environment, observation_size};
use crate::game::Game;
use crate::interrupt::{STACK_BYTES, interruptible};
use crate::{Raised, Result};

/// Under some house rules every game ends before the learner's first turn.
const MOST_EMPTY_EPISODES: usize = 100;
/// Whether the game ended, whether it was cut off, and the seat to act.
const FLAGS: usize = 3;

/// The engine that plays every seat but the learner's.
struct Opponent {
    options: Options,
    limits: qiju::Limits,
    /// Without one, the learner's seat changes with each episode.
    learner: Option<Seat>,
}

/// One game after another.
struct Slot {
    environment: qiju::Environment,
    number: u32,
    episodes: u32,
    learner: Seat,
}

/// A slot's part of the arrays of one step.
struct Row<'a> {
    slot: &'a mut Slot,
    observation: &'a mut [f32],
    mask: &'a mut [u8],
    /// By seat, and then for the seat that acted.
    rewards: &'a mut [f32],
    flags: &'a mut [u8],
}

/// What all slots share during a step.
struct Context<'a> {
    seed: [u8; 32],
    opponent: Option<&'a Opponent>,
    signals: &'a Signals,
}

impl Slot {
    /// Each episode has its own seed, so nothing depends on the number of threads.
    fn begin_episode(&mut self, context: &Context) -> Result<()> {
        for _ in 0..MOST_EMPTY_EPISODES {
            let mut seed = context.seed;
            let own = (u64::from(self.number) << 32 | u64::from(self.episodes)).to_le_bytes();
            seed[24..].iter_mut().zip(own).for_each(|(byte, own)| *byte ^= own);
            self.environment.reset(Seed::from_bytes(seed))?;
            let seats = self.environment.seats();
            let in_turn = seats.iter().nth(self.number.wrapping_add(self.episodes) as usize % seats.len());
            self.learner = context.opponent.and_then(|it| it.learner).or(in_turn).unwrap_or(Seat::P1);
            self.episodes = self.episodes.wrapping_add(1);
            self.let_opponent_play(context)?;
            if self.environment.turn().is_some() {
                return Ok(());
            }
        }
        Err(PyValueError::new_err("under these rules the games end before the learner's turn").into())
    }

    #[inline]
    fn let_opponent_play(&mut self, context: &Context) -> Result<()> {
        let Some(Opponent { options, limits, .. }) = context.opponent else { return Ok(()) };
        while self.environment.turn().is_some_and(|seat| seat != self.learner) {
            // After Ctrl-C the step is still finished, so that the games stay in order.
            let action = if options.style == Style::Random || context.signals.is_stopped() {
                self.environment.random_action()?
            } else {
                self.environment.engine_action(options, limits, context.signals)?
            };
            self.environment.step(action)?;
        }
        Ok(())
    }
}

impl Row<'_> {
    fn step(&mut self, action: usize, context: &Context) -> Result<()> {
        let actor = self.slot.environment.turn().unwrap_or(Seat::P1);
        self.slot.environment.step(action)?;
        self.slot.let_opponent_play(context)?;
        let environment = &self.slot.environment;
        if environment.turn().is_none() {
            for (reward, seat) in self.rewards.iter_mut().zip(environment.seats().iter().chain([actor])) {
                *reward = environment.reward(seat);
            }
            self.flags[usize::from(environment.is_truncated())] = 1;
            self.slot.begin_episode(context)?;
        }
        self.observe()
    }

    fn observe(&mut self) -> Result<()> {
        let environment = &mut self.slot.environment;
        let seat = environment.turn().unwrap_or(Seat::P1);
        self.flags[2] = seat.index() as u8;
        self.mask.fill(0);
        environment.legal_actions().iter().for_each(|&action| self.mask[usize::from(action)] = 1);
        Ok(environment.observe(seat, self.observation)?)
    }
}

/// Threads, with the process that they are in. A child of `fork` has none of its parent's.
struct Crew(Option<ThreadPool>, u32);

impl Drop for Crew {
    fn drop(&mut self) {
        if self.1 != std::process::id() {
            std::mem::forget(self.0.take());
        }
    }
}

impl Crew {
    fn new(threads: usize) -> PyResult<Self> {
        let build = || ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool =
            (threads > 1).then(build).transpose().map_err(|error| PyOSError::new_err(error.to_string()))?;
        Ok(Self(pool, std::process::id()))
    }

    fn run(&mut self, rows: &mut [Row], work: impl Fn(&mut Row) -> Result<()> + Sync) -> Result<()> {
        if let Some(pool) = self.0.as_ref().filter(|_| self.1 != std::process::id()) {
            *self = Self::new(pool.current_num_threads())?;
        }
        match &self.0 {
            Some(pool) => pool.install(|| rows.par_iter_mut().try_for_each(&work)),
            None => rows.iter_mut().try_for_each(work),
        }
    }
}

/// Observations, masks, rewards and flags. The last two are all 0.
type Arrays = (PyBuffer<f32>, PyBuffer<u8>, PyBuffer<f32>, PyBuffer<u8>);

#[pyclass(module = "qiju._core")]
pub struct Batch {
    slots: Vec<Slot>,
    opponent: Option<Opponent>,
    crew: Crew,
    seed: [u8; 32],
}

impl Batch {
    fn fill(
        &mut self,
        py: Python,
        mut arrays: Arrays,
        work: impl Fn(&mut Row, &Context) -> Result<()> + Sync,
    ) -> Result<()> {
        let (count, first) = (self.slots.len(), &self.slots[0].environment);
        let (size, actions, rewards) =
            (observation_size(first), first.action_count(), first.seats().len() + 1);
        let mut rows: Vec<_> = (self.slots.iter_mut())
            .zip(fresh(&mut arrays.0, count * size)?.chunks_exact_mut(size))
            .zip(fresh(&mut arrays.1, count * actions)?.chunks_exact_mut(actions))
            .zip(fresh(&mut arrays.2, count * rewards)?.chunks_exact_mut(rewards))
            .zip(fresh(&mut arrays.3, count * FLAGS)?.chunks_exact_mut(FLAGS))
            .map(|((((slot, observation), mask), rewards), flags)| Row {
                slot,
                observation,
                mask,
                rewards,
                flags,
            })
            .collect();
        let signals = &Signals::default();
        let context = Context { seed: self.seed, opponent: self.opponent.as_ref(), signals };
        let mut run = || self.crew.run(&mut rows, |row| work(row, &context));
        if context.opponent.is_some_and(|opponent| opponent.options.style != Style::Random) {
            interruptible(py, signals, None, |_| run())?
        } else {
            py.detach(run)
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        first: &Environment,
        count: std::num::NonZeroU32,
        threads: usize,
        opponent: Option<(PyRef<Engine>, PyRef<Limits>, Option<String>)>,
    ) -> Result<Self> {
        let slot = |number| Slot { environment: first.0.clone(), number, episodes: 0, learner: Seat::P1 };
        let opponent = opponent.map(|(engine, limits, learner)| {
            let learner = learner.map(|seat| seat.parse()).transpose()?;
            Ok::<_, Raised>(Opponent { options: engine.options.clone(), limits: limits.0.clone(), learner })
        });
        let slots = (0..count.get()).map(slot).collect();
        Ok(Self { slots, opponent: opponent.transpose()?, crew: Crew::new(threads)?, seed: [0; 32] })
    }

    /// Without a seed, the episodes go on from the last one.
    fn reset(&mut self, py: Python, seed: Option<[u8; 32]>, arrays: Arrays) -> Result<()> {
        if let Some(seed) = seed {
            self.seed = seed;
            self.slots.iter_mut().for_each(|slot| slot.episodes = 0);
        }
        self.fill(py, arrays, |row, context| row.slot.begin_episode(context).and_then(|()| row.observe()))
    }

    fn observe(&mut self, py: Python, arrays: Arrays) -> Result<()> {
        self.fill(py, arrays, |row, _| row.observe())
    }

    /// If any action is refused, no game is stepped.
    fn step(&mut self, py: Python, actions: PyBuffer<i64>, arrays: Arrays) -> Result<()> {
        let actions: Vec<_> =
            actions.to_vec(py)?.into_iter().map(|it| it.try_into().unwrap_or(usize::MAX)).collect();
        if actions.len() != self.slots.len() {
            return Err(PyValueError::new_err("one action is needed for each game").into());
        }
        for (slot, &action) in self.slots.iter().zip(&actions) {
            if let Err(refusal) = slot.environment.check(action) {
                let error = PyErr::from(Raised::from(refusal));
                error.add_note(
                    py,
                    format!("It is the action for game {}. No game was stepped.", slot.number),
                )?;
                return Err(error.into());
            }
        }
        self.fill(py, arrays, |row, context| row.step(actions[row.slot.number as usize], context))
    }

    fn random_actions(&mut self, mut actions: PyBuffer<i64>) -> Result<()> {
        for (action, slot) in fresh(&mut actions, self.slots.len())?.iter_mut().zip(&mut self.slots) {
            *action = slot.environment.random_action()? as i64;
        }
        Ok(())
    }

    fn game(&self, number: usize) -> Option<Game> {
        self.slots.get(number)?.environment.game().cloned().map(Game)
    }
}
