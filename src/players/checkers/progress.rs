//! Finishing a won game. A shallow or noisy search can wander for ever in front of a goal, so once a seat has
//! stalled, its choice is narrowed to the moves that lead on.

use super::hce::Hce;
use super::tree::Evaluator;
use crate::checkers::{GameState, Hole, PegMove, Position};
use crate::game::sort::CompactSort;
use crate::game::zobrist::KeyMap;
use crate::game::{Move, Referee, View};
use crate::search::value::Value;

/// A seat has stalled after this many moves in which its army has come no nearer than ever before.
const PATIENCE: usize = 2;
/// Between two seats, a smaller lead may be worth waiting for.
const WINNING_LEAD: Value = 300;
/// The limits of the beam search for a way forward.
const MOST_MOVES: usize = 12;
const BEAM: usize = 300;

/// The moves that lead on soonest, if the seat has stalled or can only get on by a swap.
pub fn progress_moves(view: &View<GameState>) -> Option<Vec<Move>> {
    let (position, rules, seat) = (view.position().position(), view.position().rules(), view.seat());
    let is_winning = Hce::new(position, rules, false).evaluate(position, seat) >= WINNING_LEAD;
    let (stalled_for, behind_record) = stall(view);
    let can_swap = || {
        position.legal_moves(rules).iter().any(|&mv| mv != PegMove::PASS && position.owner(mv.to).is_some())
    };
    let must_go_on = match stalled_for >= PATIENCE {
        true => is_winning || position.progress.playing.len() != 2,
        false => is_winning && can_swap(),
    };
    must_go_on.then(|| ways_forward(view, behind_record)).filter(|moves| !moves.is_empty())
}

/// How many moves ago the seat's pegs were nearest to the goal's tip, and by how many steps they were nearer.
fn stall(view: &View<GameState>) -> (usize, i32) {
    let ((start, verdicts), tip) = (view.past(), view.position().rules().course(view.seat()).tip);
    let distance = |point| Hole::from_point(point).map_or(0, |hole| hole.distance(tip) as i32);
    let turns = std::iter::once(start.status()).chain(verdicts.iter().map(|verdict| verdict.status()));
    let (mut stalled_for, mut behind) = (0, 0);
    for (verdict, _) in verdicts.iter().zip(turns).filter(|(_, status)| status.turn() == Some(view.seat())) {
        if let Move::Play(from, to) = verdict.played() {
            behind += distance(to) - distance(from);
            (stalled_for, behind) = if behind < 0 { (0, 0) } else { (stalled_for + 1, behind) };
        }
    }
    (stalled_for, behind)
}

/// A position that the seat reaches by moving alone.
struct Step {
    position: Position,
    first: Option<PegMove>,
    /// The steps that the army has gained.
    gain: i32,
}

/// The first moves of the shortest ways to gain more than `behind` steps, while the rivals stand still.
fn ways_forward(view: &View<GameState>, behind: i32) -> Vec<Move> {
    let (rules, seat) = (view.position().rules(), view.seat());
    let (root, tip) = (view.position().position().clone(), rules.course(seat).tip);
    let mut seen: KeyMap<()> = view.earlier().iter().map(|&key| (key, ())).collect();
    let (mut layer, mut found) = (vec![Step { position: root, first: None, gain: 0 }], Vec::new());
    for _ in 0..MOST_MOVES {
        let mut next = Vec::new();
        for step in &layer {
            for mv in step.position.legal_moves(rules).into_iter().filter(|&mv| mv != PegMove::PASS) {
                let (mut position, first) = (step.position.clone(), step.first.unwrap_or(mv));
                let gain = step.gain + mv.from.distance(tip) as i32 - mv.to.distance(tip) as i32;
                position.make(mv, rules);
                if gain > behind || position.has_finished(seat, rules) {
                    found.push(first.into());
                } else if seen.insert(position.key(), ()).is_none() && !position.progress.decided {
                    position.progress.turn = seat;
                    next.push(Step { position, first: Some(first), gain });
                }
            }
        }
        if !found.is_empty() {
            break;
        }
        next.order_by_key(|step| -step.gain);
        next.truncate(BEAM);
        layer = next;
    }
    found
}
