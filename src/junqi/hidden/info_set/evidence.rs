//! What single moves say about the hidden pieces, and which of them cannot be true together.

use super::{Arrangement, Branch, Condition, Domains, Fight, InfoSet, Solution, Tie};
use crate::junqi::Board;

/// The constraints that one move and its verdict put on the arrangement, apart from all other moves.
#[derive(PartialEq)]
pub struct Evidence {
    domains: Domains,
    fight: Option<Fight>,
    conditions: Vec<Condition>,
}

impl Evidence {
    pub fn is_of_fight(&self) -> bool {
        self.fight.is_some()
    }
}

impl InfoSet {
    /// The same pieces on the same squares, with no more known of them than at the `start`.
    pub(in crate::junqi) fn forgetting(&self, start: &Self) -> Self {
        let mut blank = Self { occupants: self.occupants, shown: self.shown, ..start.clone() };
        blank.histories.iter_mut().zip(&self.histories).for_each(|(old, now)| old.square = now.square);
        blank
    }

    /// What it says that one of these branches came true. They have the same fight, if any.
    pub(in crate::junqi) fn evidence<B: Board>(&self, branches: &[&Branch<B>]) -> Evidence {
        let mut after = self.clone();
        after.learn(branches);
        let fight = branches.first().and_then(|branch| branch.fight);
        Evidence { domains: after.public, fight, conditions: after.conditions }
    }

    /// A minimal unsatisfiable subset: plies whose evidence rules out all the `claims`, and none of which can be spared.
    ///
    /// It is the deletion algorithm, with runs of halving length. What comes first in `moves` is spared first.
    /// `None` if not even all the moves rule the claims out. `self` is the information set at the start.
    pub(in crate::junqi) fn refutation(
        &self,
        moves: &[(usize, Evidence)],
        claims: &[Evidence],
    ) -> Option<Vec<usize>> {
        let mut guess = Arrangement::blank();
        let mut refutes = |moves: &[&(usize, Evidence)]| {
            let earlier = || moves.iter().map(|(_, evidence)| evidence);
            !claims.iter().any(|claim| self.admits(earlier().chain([claim]), &mut guess))
        };
        let mut needed: Vec<_> = moves.iter().collect();
        if !refutes(&needed) {
            return None;
        }
        let mut run = needed.len().next_power_of_two();
        while run > 0 {
            let mut first = 0;
            while first < needed.len() {
                let rest = [&needed[..first], &needed[needed.len().min(first + run)..]].concat();
                if refutes(&rest) { needed = rest } else { first += run }
            }
            run /= 2;
        }
        Some(needed.iter().map(|&&(ply, _)| ply).collect())
    }

    fn admits<'a>(&self, all: impl Iterator<Item = &'a Evidence>, guess: &mut Arrangement) -> bool {
        let mut constraints = self.constraints(&self.public);
        for evidence in all {
            constraints.pieces().for_each(|piece| constraints.domains[piece] &= evidence.domains[piece]);
            constraints.ties.extend(evidence.fight.map(|fight| Tie::new(&fight, &self.rules)));
            constraints.conditions.extend_from_slice(&evidence.conditions);
        }
        !matches!(constraints.solve(guess), Solution::Impossible)
    }
}
