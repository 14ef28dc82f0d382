//! The hidden pieces' chances, fast enough to be asked after every move.

use super::arrangement::{Domains, PerPiece};
use super::census::count_case;
use super::condition::Condition;
use super::constraints::Constraints;
use super::counting::{Tally, count_army};
use super::{Fight, InfoSet, PieceId};
use crate::game::Seats;
use crate::junqi::{Kind, Kinds};

/// Each army is counted by itself, and again only when something new is known of it.
///
/// That is exact until two hidden armies fight. Such a fight then only narrows the kinds of its two pieces.
pub struct ArmyChances {
    /// The last information set's hidden armies and constraints. Most moves change none of them.
    seen: Option<(Seats, Domains, Vec<Condition>, Vec<Fight>)>,
    /// What the chances were counted from, after propagation.
    domains: Domains,
    conditions: Vec<Condition>,
    chances: PerPiece<[f32; Kind::COUNT]>,
}

impl Default for ArmyChances {
    fn default() -> Self {
        let chances = PerPiece::from_fn(|_| [0.0; Kind::COUNT]);
        Self { seen: None, domains: PerPiece::from_fn(|_| Kinds::NONE), conditions: Vec::new(), chances }
    }
}

impl ArmyChances {
    /// Afterwards the chances depend on `info_set` alone.
    pub fn update(&mut self, info_set: &InfoSet) {
        let hidden: Seats = info_set.unknown().map(|(_, piece)| piece.seat()).collect();
        let constraints = info_set.constraints(&info_set.public);
        let now = (hidden, &constraints.domains, &constraints.conditions, info_set.fights());
        if self.seen.as_ref().is_none_or(|seen| (seen.0, &seen.1, &seen.2, &seen.3[..]) != now) {
            self.seen = Some((now.0, *now.1, now.2.clone(), now.3.to_vec()));
            self.count(constraints, hidden);
        }
    }

    fn count(&mut self, mut constraints: Constraints, hidden: Seats) {
        constraints.narrow();
        constraints.ties.clear();
        constraints
            .conditions
            .retain(|it| it.literals().map(|literal| literal.piece.seat()).collect::<Seats>().len() == 1);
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
