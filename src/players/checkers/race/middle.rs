//! Meet in the middle, for an army that is still in its own corner.
//!
//! A route that leaves the corner, turned end for end and played backwards, is one that comes home. So one beam
//! to the middle of the board serves both halves of a bidirectional search.

use super::RaceModel;
use super::beam::Beam;
use crate::checkers::{Bitboard, Hole, PegMove};
use crate::game::zobrist::KeyMap;

/// The halves are compared from this many moves short of half the best route so far.
const LOOKOUT: usize = 2;

/// As [`beam_search`](super::beam_search), from the army's own corner.
pub fn meet_in_the_middle(
    model: &mut RaceModel,
    firsts: &[PegMove],
    (width, shorter_than): (usize, usize),
    spend: &mut dyn FnMut(u64) -> bool,
) -> Option<Vec<PegMove>> {
    let mut beam = Beam::new(model.rules.course(model.seat).start, firsts, width);
    // For this length and the last, the place in the beam of each army, by its key when turned.
    let (mut turned_now, mut turned_before) = (KeyMap::default(), KeyMap::default());
    for length in 1..=shorter_than / 2 {
        if let Some(route) = beam.advance(model, shorter_than, spend).break_value() {
            return route;
        }
        if length + LOOKOUT < shorter_than / 2 {
            continue;
        }
        std::mem::swap(&mut turned_now, &mut turned_before);
        let key = |army: Bitboard| model.keys(army).canonical();
        turned_now.clear();
        turned_now.extend(beam.armies.iter().map(|army| key(army.iter().map(turned).collect())).zip(0..));
        for (back, places) in [(length - 1, &turned_before), (length, &turned_now)] {
            let meeting = |(&army, place): (&Bitboard, u32)| {
                let other = *places.get(&key(army))?;
                joined(model, &beam.route_to(length, place), &beam.route_to(back, other))
            };
            let route = beam.armies.iter().zip(0..).find_map(meeting);
            if route.is_some() {
                return route.filter(|route| route.len() < shorter_than);
            }
        }
    }
    None
}

/// The hole across the centre of the board.
fn turned(hole: Hole) -> Hole {
    let (x, y) = hole.coordinates();
    Hole::at(-x, -y).unwrap_or(hole)
}

/// `first`, and then `second` backwards, either turned or mirrored too. A house rule may forbid the way back.
fn joined(model: &RaceModel, first: &[PegMove], second: &[PegMove]) -> Option<Vec<PegMove>> {
    let course = model.rules.course(model.seat);
    let mirrored = |hole: Hole| {
        let (x, y) = hole.seen_from(course.corner).coordinates();
        Hole::ALL.into_iter().find(|it| it.seen_from(course.corner).coordinates() == (-x - y, y))
    };
    [false, true].into_iter().find_map(|mirrors| {
        let image = |hole| turned(mirrored(hole).filter(|_| mirrors).unwrap_or(hole));
        let back = second.iter().rev().map(|mv| PegMove { from: image(mv.to), to: image(mv.from) });
        let (route, mut moves) = (first.iter().copied().chain(back).collect::<Vec<_>>(), Vec::new());
        let end = route.iter().try_fold(course.start, |army, mv| {
            model.list_moves(army, &mut moves);
            moves.contains(mv).then(|| mv.applied_to(army))
        });
        (model.pegs_outside(end?) == 0).then_some(route)
    })
}
