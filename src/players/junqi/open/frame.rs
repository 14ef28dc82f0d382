//! One ply of the search's path.

use super::material::Material;
use crate::game::Outcome;
use crate::junqi::{Action, Bitboard, Board, Position, Square};
use crate::search::value::Value;

#[derive(Clone, Copy)]
pub struct Frame<B: Board> {
    pub position: Position<B>,
    pub material: Material,
    /// In a chance node, the square that is being turned up.
    pub flip: Option<Square>,
    /// Where the last fight was, if the last move was one.
    pub last_fight: Option<Square>,
    /// The moves made in quiescence search, and whether the next will be one of them.
    pub captures: u8,
    pub in_quiescence: bool,
    pub after_pass: bool,
    /// How many quiet moves in a row have led here.
    pub quiet_run: u8,
    /// Set once the position has been evaluated.
    pub static_eval: Option<Value>,
}

impl<B: Board> Frame<B> {
    pub fn root(position: Position<B>) -> Self {
        let (flip, last_fight, captures, in_quiescence, after_pass, quiet_run, static_eval) =
            Default::default();
        let material = Material::of(&position);
        Self {
            position,
            material,
            flip,
            last_fight,
            captures,
            in_quiescence,
            after_pass,
            quiet_run,
            static_eval,
        }
    }

    /// Makes the move, and keeps the material up to date.
    #[inline(always)]
    pub fn play(&mut self, action: Action) -> Outcome {
        let (was_claimed, playing) = (self.position.is_claimed(), self.position.playing());
        let fighters = [self.position.piece(action.from), self.position.piece(action.to)];
        let outcome = self.position.play(action);
        let is_fight = !matches!(outcome, Outcome::Quiet | Outcome::Flip);
        let is_locked_in = self.position.locked().contains(action.to);
        if is_locked_in || !was_claimed || self.position.playing() != playing {
            self.material = Material::of(&self.position);
        } else if is_fight {
            let survivor = self.position.piece(action.to);
            let fallen = fighters.map(|fighter| fighter.filter(|_| fighter != survivor));
            self.material = self.material.without(fallen, &self.position);
            debug_assert_eq!(self.material, Material::of(&self.position));
        }
        self.last_fight = is_fight.then_some(action.to);
        outcome
    }
}
