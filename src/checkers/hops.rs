//! Single hops, hole by hole: for checking a long jump, typed chains and the paths in verdicts.

use super::{Bitboard, Hole, Position, Rules};

/// One peg's hops. The peg is lifted, so it cannot hop over the hole that it came from.
pub struct Hopper<'a> {
    rules: &'a Rules,
    position: &'a Position,
    origin: Hole,
    others: Bitboard,
}

impl<'a> Hopper<'a> {
    /// `origin` holds a peg of the seat to move.
    pub fn new(position: &'a Position, rules: &'a Rules, origin: Hole) -> Self {
        Self { rules, position, origin, others: *position.occupied() ^ Bitboard::only(origin) }
    }

    /// Where a hop from `from` in this direction lands, ignoring `GoalLock`.
    fn landing(&self, from: Hole, direction: usize) -> Option<Hole> {
        let (mut hole, mut length) = (from.neighbour(direction)?, 1);
        while !self.others.contains(hole) {
            hole = hole.neighbour(direction).filter(|_| self.rules.long_jumps)?;
            length += 1;
        }
        (0..length)
            .try_fold(hole, |hole, _| hole.neighbour(direction).filter(|&next| !self.others.contains(next)))
    }

    /// Where single hops from `from` land, ignoring `GoalLock`.
    pub fn unlocked_hops(&self, from: Hole) -> impl Iterator<Item = Hole> {
        (0..6).filter_map(move |direction| self.landing(from, direction))
    }

    /// Where single hops from `from` land.
    pub fn hops(&self, from: Hole) -> impl Iterator<Item = Hole> {
        self.unlocked_hops(from).filter(move |&to| !self.rules.locks(self.position.turn(), from, to))
    }

    /// Where the peg's chains can end, as a word of its class. Long jumps also stay within a class.
    pub fn landings(&self) -> u64 {
        let class = self.origin.class();
        let (mut reached, mut waiting) = (self.origin.bit(), self.origin.bit());
        while waiting != 0 {
            let from = Hole::in_class(class, waiting.trailing_zeros());
            let fresh = self.hops(from).fold(0, |word, to| word | to.bit()) & !reached;
            (reached, waiting) = (reached | fresh, waiting ^ from.bit() | fresh);
        }
        (reached ^ self.origin.bit()) & self.rules.course(self.position.turn()).may_stop.0[class]
    }
}
