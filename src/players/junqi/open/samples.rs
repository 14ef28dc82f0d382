//! Self-play, and the samples that it gives.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::super::movegen::{decode, encode};
use super::super::tree::decided;
use super::inputs::Groups;
use super::tree::SearchState;
use crate::game::{Outcome, Result, Rng};
use crate::host::system::System;
use crate::junqi::{Action, Board, Position};
use crate::players::net::{Network, Sample};
use crate::search::value::{expected_result, from_expected_result};
use crate::search::{Budget, Limits, Searcher, Signals, TranspositionTable, Tree};

/// The share of a target that comes from the next ply's.
const LAMBDA: f32 = 0.7;
/// Beyond this many quiet moves, a score says more about the quiet rule than about the pieces.
const MAX_QUIET_MOVES: u32 = 24;
/// One move in this many is random, so that the network also meets the positions that good play avoids.
const RANDOM_MOVES: u32 = 120;

/// One move of a game. Results are side 0's, from -1 to 1.
struct Ply {
    /// 1 if side 0 moved, and else -1.
    sign: f32,
    /// The result that the search expected.
    expected: f32,
    /// By how much a flip turned out better than its mean, or `None` if the move was random.
    luck: Option<f32>,
    sample: Option<Sample>,
}

/// Plays a game from `position`, with this many nodes for each move.
pub fn self_play<B: Board>(
    mut position: Position<B>,
    network: &Network,
    nodes: u64,
    rng: &mut Rng,
) -> Result<Vec<Sample>> {
    let (signals, mut plies) = (Signals::default(), Vec::new());
    let (table, unlimited) =
        (TranspositionTable::new(1)?, Budget::new(&Limits::default(), &signals, &System));
    let mut searcher = Searcher::new(SearchState::new(position, network, None), &table, unlimited.meter());
    while !position.is_over() {
        searcher.tree.set_root(position);
        let mut actions = Vec::new();
        position.for_each_action(|action| actions.push(action));
        let (code, value) = searcher.quick_search(nodes);
        let (best, expected) = (decode(code), expected_result(value));
        let random = actions.choose(rng).copied().filter(|_| rng.random_ratio(1, RANDOM_MOVES));
        let (action, sign) = (random.unwrap_or(best), if searcher.tree.side() == 0 { 1.0 } else { -1.0 });
        let sample = sample(&mut searcher, &position);
        let luck = random.is_none().then(|| sign * luck(&mut searcher, &position, action));
        plies.push(Ply { sign, expected: sign * expected, luck, sample });
        position.play(action);
    }
    let result = decided(&position, 0).map_or(0.0, expected_result);
    Ok(td_lambda(plies, if position.turn().index().is_multiple_of(2) { result } else { -result }))
}

/// The position's sample, with its target and result still to be filled in. There is none unless it is quiet.
fn sample<B: Board>(searcher: &mut Searcher<SearchState<B>>, position: &Position<B>) -> Option<Sample> {
    let is_quiet = searcher.horizon_value() == searcher.tree.evaluate();
    (is_quiet && position.is_claimed() && position.quiet() <= MAX_QUIET_MOVES).then(|| {
        let (inputs, base) = searcher.tree.encode();
        let active = inputs.0.as_flattened().iter().filter(|&&input| input != 0);
        Sample::new(active.map(|&input| Groups::<B>::row(input, position.turn().index())).collect(), base)
    })
}

/// By how much the mover's expected result after a flip is above the mean over all that it might have shown.
fn luck<B: Board>(searcher: &mut Searcher<SearchState<B>>, position: &Position<B>, action: Action) -> f32 {
    if position.outcome(action) != Outcome::Flip {
        return 0.0;
    }
    searcher.tree.make(encode(action));
    let mean = expected_result(searcher.horizon_value());
    searcher.tree.make(action.from.index() as u16);
    let shown = -expected_result(searcher.horizon_value());
    (0..2).for_each(|_| searcher.tree.unmake());
    shown - mean
}

/// TD(λ) targets: each blends its search with the later ones, and finally with the result.
///
/// The luck of each flip is taken out again. Its mean is 0, so that leaves the targets unbiased and far less
/// noisy (a control variate).
fn td_lambda(plies: Vec<Ply>, result: f32) -> Vec<Sample> {
    let (mut later, mut samples) = (result, Vec::new());
    for Ply { sign, expected, luck, sample } in plies.into_iter().rev() {
        later = luck.map_or(expected, |luck| (1.0 - LAMBDA) * expected + LAMBDA * (later - luck));
        let (target, result) = (from_expected_result(sign * later), (sign * result) as i32);
        samples.extend(sample.map(|sample| Sample { target, result, ..sample }));
    }
    samples
}
