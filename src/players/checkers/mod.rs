//! How the engine plays Chinese Checkers.

mod chains;
mod hce;
mod multiplayer;
mod nnue;
mod progress;
mod race;
pub(super) mod repetition;
pub mod samples;
mod tree;

pub use self::chains::{INPUTS as CHAIN_INPUTS, PEG_INPUTS};
use self::hce::Hce;
use self::multiplayer::Multiplayer;
use self::nnue::Nnue;
use self::tree::{Evaluator, SearchState};
use super::net::{Network, Task};
use super::{Player, PlayerConfig, Style};
use crate::checkers::{GameState, Hole, Rules};
use crate::game::{Move, Referee, Result, Seat, View};
use crate::search::{Info, Job, Tree, deepen};

/// The networks have not seen games this one-sided, and the handcrafted evaluation finishes them well.
const LOPSIDED: i32 = 1000;

impl Player for GameState {
    fn moves_ahead(view: &View<Self>) -> u32 {
        let (state, seat) = (view.position(), view.seat());
        let tip = state.rules().course(seat).tip;
        6 + state.position().pegs(seat).iter().map(|peg| peg.distance(tip)).sum::<u32>() / 7
    }

    fn evaluate(view: &View<Self>, player_config: &PlayerConfig) -> i32 {
        let (position, seat) = (view.position().position(), view.seat());
        if let Some(mut multiplayer) = multiplayer(view, player_config) {
            return multiplayer.evaluate();
        }
        match nnue(view, player_config) {
            Some(mut nnue) => nnue.evaluate(position, seat),
            None => hce(view, player_config).evaluate(position, seat),
        }
    }

    fn gains(view: &View<Self>, moves: &[Move]) -> Vec<i32> {
        let tip = view.position().rules().course(view.seat()).tip;
        let distance = |point| Hole::from_point(point).map_or(0, |hole| hce::ROW * hole.distance(tip) as i32);
        moves
            .iter()
            .map(|mv| if let &Move::Play(from, to) = mv { distance(from) - distance(to) } else { 0 })
            .collect()
    }

    fn progress_moves(view: &View<Self>) -> Option<Vec<Move>> {
        progress::progress_moves(view)
    }

    /// Nobody overlooks the move that brings the last peg home.
    fn hops_to_see(view: &View<Self>, mv: Move) -> usize {
        let (state, Move::Play(from, to)) = (view.position(), mv) else { return 0 };
        let outside = *state.position().pegs(view.seat()) & !state.rules().course(view.seat()).goal;
        if outside.len() > 1 { state.path(from, to).len().saturating_sub(1) } else { 0 }
    }

    fn search(
        view: &View<Self>,
        job: &Job,
        player_config: &PlayerConfig,
        report: &mut dyn FnMut(&Info),
    ) -> Result<Info> {
        let state = view.position();
        if player_config.style == Style::Engine
            && (state.rules().seats().len() == 1 || race::has_passed(state))
            && let Some(info) = race::search(view, job, network(state, player_config, Task::Race), report)
        {
            return Ok(info);
        }
        if let Some(multiplayer) = multiplayer(view, player_config) {
            return Ok(deepen(&multiplayer, job, report));
        }
        Ok(match nnue(view, player_config) {
            Some(nnue) => deepen(&SearchState::new(view, nnue, player_config), job, report),
            None => deepen(&SearchState::new(view, hce(view, player_config), player_config), job, report),
        })
    }
}

pub const TWO_SEAT_TASKS: [Task; 3] = [Task::Cc2Chains, Task::Cc2Long, Task::Cc2Fifteen];

/// The built-in network for two seats under these rules.
pub fn two_seat_task(rules: &Rules) -> Option<Task> {
    TWO_SEAT_TASKS.into_iter().find(|&task| knows(task, rules))
}

/// The built-in network for three seats or more.
pub fn multiplayer_task(seats: usize) -> Task {
    if seats < 5 { Task::Multiplayer } else { Task::Multiplayer6 }
}

fn knows(task: Task, rules: &Rules) -> bool {
    let pegs = if task == Task::Cc2Fifteen { 15 } else { 10 };
    // `race` learnt from short hops, yet it ranks armies with long jumps far better than the HCE does.
    rules.pegs == pegs && (task == Task::Race || rules.long_jumps == (task == Task::Cc2Long))
}

/// A network knows only whole armies, under the rules that it was made for.
fn network<'a>(state: &GameState, player_config: &'a PlayerConfig, task: Task) -> Option<&'a Network> {
    let is_whole = |seat| state.position().pegs(seat).len() == state.rules().pegs;
    let is_known = knows(task, state.rules()) && state.playing().iter().all(is_whole);
    is_known.then(|| player_config.network(task)).flatten()
}

fn multiplayer<'a>(view: &'a View<GameState>, player_config: &'a PlayerConfig) -> Option<Multiplayer<'a>> {
    let state = view.position();
    (player_config.style == Style::Engine && state.playing().len() > 2).then(|| {
        let mut hce = hce(view, player_config);
        let is_known = hce.evaluate(state.position(), view.seat()).abs() < 2 * LOPSIDED;
        // A user's `crowd` network is for any number of seats.
        let tasks = [multiplayer_task(state.rules().seats().len()), Task::Multiplayer];
        let task =
            tasks.into_iter().find(|&it| player_config.networks.given(it).is_some()).unwrap_or(tasks[0]);
        Multiplayer::new(view, hce, network(state, player_config, task).filter(|_| is_known))
    })
}

fn nnue<'a>(view: &'a View<GameState>, player_config: &'a PlayerConfig) -> Option<Nnue<'a>> {
    let state = view.position();
    // Only a user's file has a `cc2` network, so that goes first.
    let tasks = [Task::Cc2, two_seat_task(state.rules())?];
    let network = tasks.into_iter().find_map(|task| network(state, player_config, task))?;
    let mut hce = hce(view, player_config);
    let (position, rules) = (state.position(), state.rules());
    let is_head_on =
        rules.seats().len() == 2 && rules.course(Seat::P1).corner.opposite() == rules.course(Seat::P2).corner;
    // Self-play has no spoilers.
    let is_known = is_head_on
        && hce.evaluate(position, view.seat()).abs() < LOPSIDED
        && !progress::faces_spoiler(state, view.seat());
    is_known.then(|| Nnue::new(hce, network, position, rules))
}

fn hce(view: &View<GameState>, player_config: &PlayerConfig) -> Hce {
    let state = view.position();
    Hce::new(state.position(), state.rules(), player_config.style == Style::Plain)
}
