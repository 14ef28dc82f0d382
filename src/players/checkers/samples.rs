//! Positions with their values, from the engine's own play, for training its networks.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::chains::Chains;
use super::hce::Hce;
use super::multiplayer::DistanceEval;
use super::nnue::Numbering;
pub use super::race::WINNING;
use super::race::{MOVE, RaceModel, beam_search};
use super::tree::Evaluator;
use crate::checkers::{Bitboard, GameState, PegMove};
use crate::game::cpu::Cpu;
use crate::game::{Rng, Seat};
use crate::players::PlayerConfig;
use crate::players::net::{Network, Sample, Task};
use crate::search::value::Value;

/// A `cc2` position, with its target and result still to be filled in.
pub fn cc2_sample(state: &GameState, task: Task) -> Sample {
    let (position, rules) = (state.position(), state.rules());
    let (seat, mut hce) = (position.turn(), Hce::new(position, rules, false));
    let (mut inputs, mut chains): (Vec<_>, _) =
        (Numbering::new(rules, seat).inputs(position, seat).collect(), Chains::new(rules));
    if matches!(task, Task::Cc2Chains | Task::Cc2Long) {
        let active = Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| chains.inputs(position, cpu),
        );
        inputs.extend(active.iter().copied().map(usize::from));
    }
    Sample { thousandths_to_go: hce.thousandths_to_go(), ..Sample::new(inputs, hce.evaluate(position, seat)) }
}

/// Samples along a noisy walk home from `army`. Each target is the length of the route that a beam of `width`
/// finds.
pub fn race_samples(
    state: &GameState,
    mut army: Bitboard,
    width: usize,
    player_config: &PlayerConfig,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut model = RaceModel::new(state.rules(), Seat::P1, player_config.network(Task::Race));
    let (mut samples, mut moves, mut estimates) = (Vec::new(), Vec::new(), Vec::new());
    let noise = *[10, 20, 40, 80, 160].choose(rng).unwrap_or(&0);
    while model.pegs_outside(army) > 0 {
        model.list_moves(army, &mut moves);
        let Some(route) = beam_search(&mut model, army, &moves, (width, usize::MAX), |_| false) else {
            break;
        };
        let (followed, mut ahead) = (rng.random_range(1..=5).min(route.len()), army);
        for (done, mv) in route.iter().enumerate().take(8) {
            let sample = Sample::new(model.inputs(ahead).collect(), model.cost(ahead));
            samples.push(Sample { target: MOVE * (route.len() - done) as Value, ..sample });
            ahead = mv.applied_to(ahead);
            if done < followed {
                army = ahead;
            }
        }
        // Noisy moves, since a beam must also rank the armies that look good and are not.
        for _ in 0..rng.random_range(1..=3) {
            if model.pegs_outside(army) > 0 {
                model.list_moves(army, &mut moves);
                model.estimate(army, &moves, &mut estimates);
                let noisy = |&(estimate, _): &(&Value, &PegMove)| {
                    estimate + rng.random_range(0..=noise) + rng.random_range(0..=noise)
                };
                army = estimates
                    .iter()
                    .zip(&moves)
                    .min_by_key(noisy)
                    .map_or(army, |(_, mv)| mv.applied_to(army));
            }
        }
    }
    samples
}

/// One seat's turn in a multiplayer game: the distance to go after its best move, and after the move that it
/// made.
struct Decision {
    sample: Sample,
    best: Value,
    made: Value,
}

/// Samples from one game in which each seat looks one move ahead, some with the network and some with the
/// HCE.
pub fn multiplayer_samples(state: &GameState, network: Option<&Network>, rng: &mut Rng) -> Vec<Sample> {
    const MAX_ROUNDS: usize = 70;
    let (mut position, rules, cpu) = (state.position().clone(), state.rules(), Cpu::chosen());
    let (mut hce, greedy_share) = (Hce::new(&position, rules, false), rng.random_range(-0.3..0.8));
    let mut seats: Vec<_> = (rules.seats().iter())
        .map(|seat| {
            let uses_network = rng.random::<f64>() > greedy_share;
            let distance_eval = DistanceEval::new(&position, rules, seat, network.filter(|_| uses_network));
            (distance_eval, uses_network.then(Vec::new), *[5, 10, 20, 40, 80].choose(rng).unwrap_or(&0))
        })
        .collect();
    for _ in 0..MAX_ROUNDS * seats.len() {
        let mover = position.turn();
        let (distance_eval, _, noise) = &mut seats[mover.index()];
        let (mut best, mut choice) = (Value::MAX, (Value::MAX, 0, PegMove::PASS));
        cpu.accelerate(
            #[inline(always)]
            |cpu| {
                distance_eval.score_moves(
                    (&position, &position.legal_moves(rules)),
                    &hce,
                    cpu,
                    #[inline(always)]
                    |mv, to_go| {
                        let noisy =
                            if to_go < choice.0 { to_go + rng.random_range(0..=*noise) } else { to_go };
                        best = best.min(to_go);
                        if noisy < choice.0 {
                            choice = (noisy, to_go, mv);
                        }
                    },
                );
            },
        );
        let ((_, made, mv), swapped) = (choice, position.owner(choice.2.to));
        position.make(mv, rules);
        position.progress.decided = false;
        hce.make(mover, swapped, mv);
        if let (distance_eval, Some(decisions), _) = &mut seats[mover.index()] {
            decisions.push(Decision {
                sample: Sample::new(distance_eval.inputs(&position), hce.to_go(mover)),
                best,
                made,
            });
        }
        if position.progress.playing.is_empty() {
            break;
        }
    }
    seats.into_iter().filter_map(|(_, decisions, _)| decisions).flat_map(td_lambda).collect()
}

/// TD(lambda) targets: a position needs one move more than the best move of the next turn leaves, corrected
/// by that turn's own error.
fn td_lambda(mut decisions: Vec<Decision>) -> Vec<Sample> {
    const LAMBDA_PERCENT: Value = 75;
    let Some(last) = decisions.pop() else { return Vec::new() };
    let mut next = last.best;
    let label = |Decision { sample, best, made }| {
        let target = MOVE + next;
        next = best + (target - made) * LAMBDA_PERCENT / 100;
        Sample { target, ..sample }
    };
    decisions.into_iter().rev().map(label).collect()
}
