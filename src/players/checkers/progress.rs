//! Finishing a won game. A shallow or noisy search can wander for ever in front of a goal, so once a seat has
//! stalled, its choice is narrowed to the moves that lead on.

use super::hce::Hce;
use super::repetition::seen_twice;
use super::tree::Evaluator;
use crate::checkers::{GameState, Hole, PegMove, Position, Rules};
use crate::game::sort::CompactSort;
use crate::game::zobrist::KeyMap;
use crate::game::{Move, Referee, Seat, View};
use crate::search::value::Value;

/// A seat has stalled after this many moves in which its army has come no nearer than ever before.
const PATIENCE: usize = 2;
/// Between two seats, a smaller lead may be worth waiting for.
const WINNING_LEAD: Value = 300;
/// A seat that has once stalled this long is given to dawdling, and would fritter any lead away.
const DAWDLING: usize = 3;
/// The limits of the beam search for a way forward.
const MOST_MOVES: usize = 12;
const BEAM: usize = 300;

/// The moves that lead on soonest, if the seat has stalled or can only get on by a swap. Else, if it is winning
/// and some moves risk a draw by repetition, the others.
pub fn progress_moves(view: &View<GameState>) -> Option<Vec<Move>> {
    let (position, rules, seat) = (view.position().position(), view.position().rules(), view.seat());
    let (stall, lead) = (Stall::of(view), Hce::new(position, rules, false).evaluate(position, seat));
    let dawdles = stall.longest >= DAWDLING;
    let is_winning = lead >= if dawdles { 1 } else { WINNING_LEAD } || faces_spoiler(view.position(), seat);
    let has_stalled = stall.moves >= PATIENCE;
    if !is_winning && (!has_stalled || position.progress.playing.len() == 2) {
        return None;
    }
    let (legal, drawn) = (position.legal_moves(rules), seen_twice(view.earlier(), position.key()));
    let is_safe = |&mv: &PegMove| !risks_repetition(position, mv, rules, &drawn);
    let safe: Vec<_> = legal.iter().copied().filter(is_safe).collect();
    let is_swap = |&mv: &PegMove| mv != PegMove::PASS && position.owner(mv.to).is_some();
    let must_go_on =
        has_stalled || dawdles && is_mostly_home(view.position(), seat) || legal.iter().any(is_swap);
    let forward = must_go_on.then(|| ways_forward(view, &safe, stall.behind)).filter(|it| !it.is_empty());
    let moves = forward.or((is_winning && safe.len() < legal.len()).then_some(safe))?;
    Some(moves.into_iter().map(Move::from).collect())
}

/// Whether the move, or a reply to it, leads to one of the positions that would be `drawn`.
fn risks_repetition(position: &Position, mv: PegMove, rules: &Rules, drawn: &KeyMap<()>) -> bool {
    if drawn.is_empty() {
        return false;
    }
    let after = |position: &Position, mv| {
        let mut after = position.clone();
        after.make(mv, rules);
        after
    };
    let (next, is_drawn) = (after(position, mv), |it: &Position| drawn.contains_key(&it.key()));
    is_drawn(&next) || next.legal_moves(rules).into_iter().any(|reply| is_drawn(&after(&next, reply)))
}

/// Whether a rival has brought most of its pegs home, and left one behind in the seat's goal.
pub fn faces_spoiler(state: &GameState, seat: Seat) -> bool {
    let spoils = |rival| pegs_in_goal(state, rival, seat) > 0 && is_mostly_home(state, rival);
    state.playing().without(seat).iter().any(spoils)
}

fn is_mostly_home(state: &GameState, seat: Seat) -> bool {
    2 * pegs_in_goal(state, seat, seat) > state.rules().pegs
}

fn pegs_in_goal(state: &GameState, owner: Seat, goal_of: Seat) -> usize {
    (*state.position().pegs(owner) & state.rules().course(goal_of).goal).len()
}

#[derive(Default)]
struct Stall {
    /// How many moves ago the seat's pegs were nearest to the goal's tip, and by how many steps they were nearer.
    moves: usize,
    behind: i32,
    /// The most that `moves` has been in this game.
    longest: usize,
}

impl Stall {
    fn of(view: &View<GameState>) -> Self {
        let ((start, verdicts), tip) = (view.past(), view.position().rules().course(view.seat()).tip);
        let distance = |point| Hole::from_point(point).map_or(0, |hole| hole.distance(tip) as i32);
        let turns = std::iter::once(start.status()).chain(verdicts.iter().map(|verdict| verdict.status()));
        let mut stall = Self::default();
        for (verdict, _) in verdicts.iter().zip(turns).filter(|(_, it)| it.turn() == Some(view.seat())) {
            if let Move::Play(from, to) = verdict.played() {
                let behind = stall.behind + distance(to) - distance(from);
                (stall.moves, stall.behind) = if behind < 0 { (0, 0) } else { (stall.moves + 1, behind) };
                stall.longest = stall.longest.max(stall.moves);
            }
        }
        stall
    }
}

/// A position that the seat reaches by moving alone.
struct Step {
    position: Position,
    first: Option<PegMove>,
    /// The steps that the army has gained.
    gain: i32,
}

/// Those of the `firsts` that begin a shortest way to gain more than `behind` steps, while the rivals stand still.
fn ways_forward(view: &View<GameState>, firsts: &[PegMove], behind: i32) -> Vec<PegMove> {
    let (rules, seat) = (view.position().rules(), view.seat());
    let (root, tip) = (view.position().position().clone(), rules.course(seat).tip);
    let mut seen = KeyMap::default();
    let (mut layer, mut found) = (vec![Step { position: root, first: None, gain: 0 }], Vec::new());
    for _ in 0..MOST_MOVES {
        let mut next = Vec::new();
        for step in &layer {
            let moves = if step.first.is_some() { step.position.legal_moves(rules) } else { firsts.to_vec() };
            for mv in moves.into_iter().filter(|&mv| mv != PegMove::PASS) {
                let (mut position, first) = (step.position.clone(), step.first.unwrap_or(mv));
                let gain = step.gain + mv.from.distance(tip) as i32 - mv.to.distance(tip) as i32;
                position.make(mv, rules);
                if gain > behind || position.has_finished(seat, rules) {
                    found.push(first);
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
