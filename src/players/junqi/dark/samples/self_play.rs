//! Samples for reinforcement learning, from games that the policy plays without search.

use rand::RngExt;

use super::recorded::true_arrangement;
use super::{ONE, SampleTable, padded, policy_row};
use crate::game::{Rng, Seat};
use crate::junqi::{Board, GameState, Rules};
use crate::players::junqi::dark::Agent;
use crate::players::junqi::dark::board_info::BoardInfo;
use crate::players::junqi::dark::observer::Observer;
use crate::players::junqi::dark::policy::{MoveLogits, Policy};
use crate::players::junqi::dark::value::Critic;
use crate::players::junqi::dark::value_inputs::SLOTS_PER_SEAT;
use crate::players::junqi::dark::wdl::Wdl;
use crate::players::junqi::dark::world::World;
use crate::players::net::Network;

/// The moves in a policy row.
const WIDTH: usize = 6;
/// What taking back one's last move costs. It is far less than any piece, so it only breaks the habit.
const TAKE_BACK: f32 = 0.012;
/// One position in this many goes to the value network, since neighbours teach it much the same.
const VALUE_STRIDE: u32 = 5;
/// A move whose advantage is smaller than this is kept only by chance, and then counts as this much.
const TELLING: f32 = 0.1;
/// A game without a quiet rule is cut off here.
const MOST_PLIES: usize = 1500;

struct Step {
    mover: Seat,
    /// For p1.
    value: Wdl,
    value_inputs: Option<Vec<u16>>,
    is_take_back: bool,
    /// The position's moves, and the one chosen, if the learner moved.
    choice: Option<(MoveLogits, usize)>,
}

pub struct SelfPlay<B: Board> {
    /// Of TD(λ), for each round: of the advantages, and of the value's targets.
    pub lambdas: (f32, f32),
    pub policy_table: SampleTable,
    pub value_table: SampleTable,
    pub plies: usize,
    pub take_backs: usize,
    boards: Vec<(Rules, BoardInfo)>,
    policy: Policy<B>,
    /// Ratings whose memory can be used again.
    spare: Vec<MoveLogits>,
}

impl<B: Board> SelfPlay<B> {
    pub fn new(lambdas: (f32, f32)) -> Self {
        let (policy_table, value_table, plies, take_backs, boards, policy, spare) = Default::default();
        Self { lambdas, policy_table, value_table, plies, take_backs, boards, policy, spare }
    }

    /// Plays one game, and gives p1's result. `rivals` are the policies of p1's side and of p2's, where not
    /// the learner's.
    pub fn play(
        &mut self,
        start: &GameState<B>,
        learner: Agent,
        rivals: [Option<&Network>; 2],
        rng: &mut Rng,
    ) -> Option<[f32; 3]> {
        let known = self.boards.iter().position(|(rules, _)| rules == start.rules());
        let (rules, board) = known.map_or_else(
            || (*start.rules(), BoardInfo::new::<B>(start.rules())),
            |at| self.boards.swap_remove(at),
        );
        let observer = Observer::new(start.info_set()?, &board);
        let mut world = World::new(&observer, *start.stand_ins(), &true_arrangement(start)?);
        let (mut steps, mut critic) = (Vec::new(), Critic::default());
        while !world.position.is_over() && steps.len() < MOST_PLIES {
            let mover = world.position.turn();
            let (value, rival) =
                (critic.judge(&mut world, learner.value, Seat::P1), rivals[mover.index() % 2]);
            let chosen =
                self.policy.rate(&mut world, rival.unwrap_or(learner.policy)).sample(1.0, rng.random())?;
            let action = self.policy.rating.action(chosen);
            let value_inputs = rng.random_ratio(1, VALUE_STRIDE).then(|| critic.inputs.to_vec());
            let choice = rival.is_none().then(|| {
                (std::mem::replace(&mut self.policy.rating, self.spare.pop().unwrap_or_default()), chosen)
            });
            steps.push(Step {
                mover,
                value,
                value_inputs,
                is_take_back: world.public.is_take_back(action),
                choice,
            });
            world.play(action);
        }
        let result = critic.judge(&mut world, learner.value, Seat::P1);
        self.label(steps, result, rng);
        self.boards.push((rules, board));
        Some(result.0)
    }

    /// Generalised advantage estimation for the moves, and λ-returns for the positions.
    fn label(&mut self, steps: Vec<Step>, result: Wdl, rng: &mut Rng) {
        let per_ply = |lambda: f32| libm::powf(lambda, 1.0 / B::SEATS as f32);
        let (near_lambda, far_lambda) = (per_ply(self.lambdas.0), per_ply(self.lambdas.1));
        let (mut near, mut far) = (result, result);
        for Step { mover, value, value_inputs, is_take_back, choice } in steps.into_iter().rev() {
            let for_mover = |wdl: Wdl| wdl.seen_by(Seat::P1, mover);
            if let Some((rating, chosen)) = choice {
                let advantage = for_mover(near).utility()
                    - for_mover(value).utility()
                    - TAKE_BACK * f32::from(is_take_back);
                if rating.logits.len() > 1 && rng.random::<f32>() * TELLING < advantage.abs() {
                    let mut row = policy_row(&rating, chosen, WIDTH, rng);
                    row[0] = (advantage.abs().max(TELLING).copysign(advantage) * ONE) as i16;
                    self.policy_table.push(row);
                }
                self.plies += 1;
                self.take_backs += usize::from(is_take_back);
                self.spare.push(rating);
            }
            if let Some(inputs) = value_inputs {
                let target = for_mover(far).0.map(|chance| (chance * ONE) as i16);
                self.value_table.push(target.into_iter().chain(padded(&inputs, B::SEATS * SLOTS_PER_SEAT)));
            }
            (near, far) = (value.towards(near, near_lambda), value.towards(far, far_lambda));
        }
    }
}
