//! Short rollouts, in which each seat plays by the policy on its own view.

use super::Agent;
use super::policy::Policy;
use super::value::Critic;
use super::wdl::Wdl;
use super::world::World;
use crate::game::zobrist::scramble;
use crate::junqi::{Action, Board};
use crate::players::net::Network;
use crate::search::Meter;

/// Below 1, since the policy was trained to explore, and rivals that search slip less often.
const TEMPERATURE: f32 = 0.7;
/// In this share of the worlds the rivals play as people do. A search that expected only its own policy would
/// learn to exploit that, with bluffs that nobody else falls for.
const HUMAN_PERCENT: u64 = 50;

pub struct Rollouts<'a, B: Board> {
    agent: Agent<'a>,
    world: World<'a, B>,
    pub policy: Policy<B>,
    pub critic: Critic,
}

impl<'a, B: Board> Rollouts<'a, B> {
    pub fn new(agent: Agent<'a>, any_world: &World<'a, B>) -> Self {
        Self { agent, world: any_world.duplicate(), policy: Policy::default(), critic: Critic::default() }
    }

    /// The mover's chances `plies` moves after `start`, if the first is `action`. `None` if the budget runs
    /// out.
    ///
    /// Rollouts with the same `salt` make the same choices where they can (common random numbers).
    pub fn run(
        &mut self,
        start: &World<'a, B>,
        action: Action,
        plies: u32,
        salt: u64,
        meter: &mut Meter,
    ) -> Option<Wdl> {
        let (mut next, team) = (Some(action), B::team(start.position.turn()));
        let rivals = if salt % 100 < HUMAN_PERCENT { self.agent.human } else { self.agent.policy };
        self.world.copy_from(start);
        for ply in 1..=plies {
            let Some(action) = next else { break };
            if meter.is_spent() {
                return None;
            }
            self.world.play(action);
            meter.tick(1);
            let policy = if team.contains(self.world.position.turn()) { self.agent.policy } else { rivals };
            let salt = scramble(salt ^ u64::from(ply));
            next = (ply < plies).then(|| self.choose(policy, TEMPERATURE, salt)).flatten();
        }
        Some(self.critic.judge(&mut self.world, self.agent.value, start.position.turn()))
    }

    /// The policy's first choices after `action`, up to the first fight, and for as long as `is_shown` holds.
    pub fn likely_line(
        &mut self,
        start: &World<'a, B>,
        action: Action,
        plies: u32,
        is_shown: impl Fn(Action, &World<B>) -> bool,
    ) -> Vec<Action> {
        let mut line = vec![action];
        self.world.copy_from(start);
        while let Some(&last) =
            line.last().filter(|last| line.len() < plies as usize && self.world.public.on(last.to).is_none())
        {
            self.world.play(last);
            let Some(next) =
                self.choose(self.agent.policy, 0.0, 0).filter(|&next| is_shown(next, &self.world))
            else {
                break;
            };
            line.push(next);
        }
        line
    }

    fn choose(&mut self, policy: &Network, temperature: f32, salt: u64) -> Option<Action> {
        if self.world.position.is_over() {
            return None;
        }
        let rating = self.policy.rate(&mut self.world, policy);
        rating.sample(temperature, salt).map(|index| rating.action(index))
    }
}
