//! The hidden pieces' chances, fast enough to be asked after every move.

use super::arrangement::{Domains, PerPiece};
use super::census::count_case;
use super::condition::Condition;
use super::counting::{Tally, count_army};
use super::{InfoSet, PieceId};
use crate::game::Seats;
use crate::junqi::{Kind, Kinds};

/// Each army is counted by itself, and again only when something new is known of it.
///
/// That is exact until two hidden armies fight. Such a fight then only narrows the kinds of its two pieces.
pub struct ArmyChances {
    /// What the chances were counted from.
    domains: Domains,
    conditions: Vec<Condition>,
    chances: PerPiece<[f32; Kind::COUNT]>,
}

impl Default for ArmyChances {
    fn default() -> Self {
        let chances = PerPiece::from_fn(|_| [0.0; Kind::COUNT]);
        Self { domains: PerPiece::from_fn(|_| Kinds::NONE), conditions: Vec::new(), chances }
    }
}

impl ArmyChances {
    /// Afterwards the chances depend on `info_set` alone.
    pub fn update(&mut self, info_set: &InfoSet) {
        let mut constraints = info_set.narrowed_constraints();
        constraints.ties.clear();
        constraints
            .conditions
            .retain(|it| it.literals().map(|literal| literal.piece.seat()).collect::<Seats>().len() == 1);
        let hidden: Seats = info_set.unknown().map(|(_, piece)| piece.seat()).collect();
        for seat in constraints.seats.iter() {
            let is_unchanged = constraints.domains.army(seat) == self.domains.army(seat)
                && constraints.conditions == self.conditions;
            if !hidden.contains(seat) {
                // So that the army is never taken to have been counted.
                PieceId::army(seat).for_each(|piece| constraints.domains[piece] = Kinds::NONE);
            } else if !is_unchanged {
                let mut tally: Tally = PerPiece::from_fn(|_| [0.0; Kind::COUNT]);
                if !count_army(&constraints, seat, &mut tally) {
                    count_case(&constraints.domains, seat, &mut tally);
                }
                for piece in PieceId::army(seat) {
                    let total = tally[piece].iter().sum::<f64>().max(f64::MIN_POSITIVE);
                    self.chances[piece] = tally[piece].map(|count| (count / total) as f32);
                }
            }
        }
        (self.domains, self.conditions) = (constraints.domains, constraints.conditions);
    }

    /// By kind, for a hidden piece on the board.
    pub fn of(&self, piece: PieceId) -> [f32; Kind::COUNT] {
        self.chances[piece]
    }
}
