//! The race: one army's shortest route home, in `cc1`, and in `cc2` once the armies have passed each other.
//!
//! Beam searches of doubling width find short routes, and perimeter search proves that none is shorter.

mod beam;
mod middle;
mod model;
mod perimeter;
mod solver;
mod two_armies;

pub use beam::beam_search;
pub use model::RaceModel;
pub use two_armies::{WINNING, has_passed};

use self::solver::Solver;
use self::two_armies::TwoArmies;
use crate::checkers::{GameState, PegMove};
use crate::game::{Move, View};
use crate::players::net::Network;
use crate::search::{Info, Job, Line, Score};

/// What one move of a route counts in a score.
pub const MOVE: i32 = 100;

/// Searches a position that is a race. Gives `None` if no route is found, or if alpha-beta would do better.
pub fn search(
    view: &View<GameState>,
    job: &Job,
    network: Option<&Network>,
    report: &mut dyn FnMut(&Info),
) -> Option<Info> {
    let (state, seat) = (view.position(), view.seat());
    let rival = state.position().progress.playing.without(seat).iter().next();
    let memory = job.memory_bytes / if rival.is_some() { 2 } else { 1 };
    let solver = |seat| {
        Solver::new(RaceModel::new(state.rules(), seat, network), *state.position().pegs(seat), memory)
    };
    let mut own = solver(seat);
    let mut allowed = state.position().legal_moves(state.rules());
    allowed.retain(|&mv| job.root_moves.contains(&mv.into()));
    own.choose_among(allowed, job.multi_pv);
    if rival.is_none() {
        own.avoid_third_occurrences(view.earlier(), state.position().key());
    }
    own.load_route(job.table);
    let mut rival = rival.map(solver);

    let (mut meter, mut last) = (job.budget.meter(), None);
    for depth in 1..=job.budget.max_depth() {
        let is_improving = own.improve(depth, &mut meter)
            | rival.as_mut().is_some_and(|rival| rival.improve(depth, &mut meter));
        meter.flush();
        let lines = match rival.as_ref().map(|rival| TwoArmies { state, own: &own, rival }) {
            Some(two_armies) if depth == 1 && two_armies.is_close_finish() => return None,
            Some(two_armies) => two_armies.lines(job.multi_pv),
            None => lines_alone(state, &own, job.multi_pv),
        };
        last = lines.first().map(|line| line.pv.len() as u32).map(|longest| job.info(depth, longest, lines));
        let is_hopeless = last.is_none() && depth >= 6;
        if !is_improving
            || is_hopeless
            || meter.is_spent()
            || job.budget.has_used(40)
            || depth == job.budget.max_depth()
        {
            break;
        }
        last.iter().for_each(&mut *report);
    }
    own.store_route(job.table);
    last
}

fn lines_alone(state: &GameState, solver: &Solver, wanted: usize) -> Vec<Line> {
    let moves_left = state.plies_left().map_or(usize::MAX, |left| left as usize);
    let line = |(route, is_shortest): (&[PegMove], bool)| {
        let length = route.len() as i32;
        let score = if is_shortest && route.len() <= moves_left {
            Score::Mate(length)
        } else {
            Score::Cp(-MOVE * length)
        };
        Line::new(score, route.iter().take(moves_left).map(|&mv| Move::from(mv)).collect())
    };
    solver.routes().take(wanted).map(line).collect()
}
