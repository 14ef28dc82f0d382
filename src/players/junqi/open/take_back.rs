//! A charge for shuffling in flip play. Where no move changes the evaluation, a search would go to and fro.

use super::super::movegen::{action_of, encode};
use crate::game::View;
use crate::junqi::{Action, Board, GameState, Mode};
use crate::search::MoveCode;
use crate::search::value::Value;

/// The charge grows by this much with each quiet move in a row.
const PER_QUIET_MOVE: Value = 4;
const MAX_CHARGE: Value = 80;

/// The move that takes back the mover's last, and what the root charges for it.
#[derive(Clone, Copy)]
pub struct TakeBack {
    pub code: MoveCode,
    pub charge: Value,
}

impl TakeBack {
    /// `None` if a flip or a fight has changed the board since, which is a reason to go back.
    pub fn of<B: Board>(view: &View<GameState<B>>) -> Option<Self> {
        let position = view.position().stand_ins();
        if position.rules().mode != Mode::Flip || position.quiet() < 2 {
            return None;
        }
        let Action { from, to } = action_of::<B>(view.past().1.iter().nth_back(1)?.mv)?;
        let charge = (PER_QUIET_MOVE * position.quiet() as Value).min(MAX_CHARGE);
        Some(Self { code: encode(Action { from: to, to: from }), charge })
    }
}
