//! What draws and the quiet rule make of an evaluation. `searcher` is the seat that searches.

use super::context::side;
use crate::game::Seat;
use crate::junqi::{Bitboard, Board, Position};

/// Contempt: the value of a draw for the searching side.
const CONTEMPT: f32 = -40.0;
/// Even without a quiet rule, a lead fades over this many quiet moves, so that the engine makes progress.
const FADE_PLIES: u32 = 150;
/// Under `QuietResult=loss`, the penalty for the side that must find the next fight: a base, and an extra at
/// the limit.
const MUST_FIGHT: (f32, f32) = (20.0, 200.0);
/// Zugzwang is likely with fewer movable pieces, or fewer plies to the quiet limit, so no null move is tried.
const NULL_MOVE_MIN: (u32, u32) = (3, 12);

/// The moves until the quiet rule ends the game.
#[inline(always)]
pub fn plies_left<B: Board>(position: &Position<B>) -> u32 {
    position.rules().quiet_limit.saturating_sub(position.quiet())
}

/// Whether the seat to move might be better off passing.
#[inline(always)]
pub fn risks_zugzwang<B: Board>(position: &Position<B>) -> bool {
    position.movers(position.turn()).count() < NULL_MOVE_MIN.0 || plies_left(position) < NULL_MOVE_MIN.1
}

/// For the side to move.
#[inline(always)]
pub fn draw_value<B: Board>(position: &Position<B>, searcher: Seat) -> f32 {
    if side(position.turn()) == side(searcher) { CONTEMPT } else { -CONTEMPT }
}

/// Moves the value towards what the quiet rule will make of the game.
#[inline]
pub fn faded<B: Board>(value: f32, position: &Position<B>, searcher: Seat) -> f32 {
    let rules = position.rules();
    let span = rules.quiet_limit.min(FADE_PLIES);
    let used = (position.quiet() as f32 / span as f32).min(1.0);
    let late = used * used * used;
    if rules.quiet_loses && rules.quiet_limit == span {
        let burden = MUST_FIGHT.0 + MUST_FIGHT.1 * late;
        return if plies_left(position) % 2 == 1 { value - burden } else { value + burden };
    }
    value + (draw_value(position, searcher) - value) * (0.1 * used + 0.6 * late)
}
