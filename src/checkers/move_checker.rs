//! Judges a typed move, and says why if it is illegal.

use super::hops::Hopper;
use super::rules::Blocking;
use super::{Hole, PegMove, Position, Rules};
use crate::game::{Move, Outcome, Phrase, Point, Result, refusal};

/// Judges the moves of the seat to move.
pub struct MoveChecker<'a> {
    pub position: &'a Position,
    pub rules: &'a Rules,
}

#[inline]
fn hole(point: Point) -> Result<Hole> {
    Hole::from_point(point).ok_or_else(|| refusal!(moves::NO_SUCH_HOLE, point))
}

impl MoveChecker<'_> {
    pub fn pass(&self) -> Result<(PegMove, Outcome)> {
        match self.position.legal_moves(self.rules)[0] {
            PegMove::PASS => Ok((PegMove::PASS, Outcome::Pass)),
            mv => Err(refusal!(moves::PASS_WITH_MOVE, self.position.turn(), Move::from(mv))),
        }
    }

    /// `chain` is empty unless the move was typed hole by hole.
    #[inline]
    pub fn play(&self, from: Point, to: Point, chain: &[Point]) -> Result<(PegMove, Outcome)> {
        let mv @ PegMove { from, to } = PegMove { from: hole(from)?, to: hole(to)? };
        let seat = self.position.turn();
        match self.position.owner(from) {
            Some(owner) if owner == seat => {}
            Some(owner) => return Err(refusal!(moves::RIVALS_PEG, from, owner, seat)),
            None => return Err(refusal!(moves::NO_PEG, from)),
        }
        if from == to {
            return Err(refusal!(moves::SAME_HOLE, from));
        }
        let outcome = if !chain.is_empty() {
            self.chain(from, chain)?;
            Outcome::Hop
        } else if self.position.owner(to).is_some() {
            return self.swap(mv).map(|()| (mv, Outcome::Swap));
        } else if self.rules.locks(seat, from, to) {
            return Err(refusal!(checkers::GOAL_LOCKED, from));
        } else if from.distance(to) == 1 {
            Outcome::Step
        } else if from.class() == to.class() && self.position.landings(from, self.rules) & to.bit() != 0 {
            Outcome::Hop
        } else {
            self.may_stop(to)?;
            return Err(if self.rules.goal_lock {
                refusal!(checkers::UNREACHABLE_WHEN_LOCKED, from, to)
            } else {
                refusal!(checkers::UNREACHABLE, from, to)
            });
        };
        self.may_stop(to).map(|()| (mv, outcome))
    }

    #[inline]
    fn may_stop(&self, to: Hole) -> Result<()> {
        if self.rules.course(self.position.turn()).may_stop.contains(to) {
            return Ok(());
        }
        let courses = || self.rules.seats().iter().map(|seat| (seat, self.rules.course(seat)));
        let start = courses().find(|(_, course)| course.start.contains(to));
        let goal = courses().find(|(_, course)| course.goal.contains(to));
        Err(match (start, goal) {
            (Some((seat, _)), _) => refusal!(checkers::RIVALS_START, to, seat),
            (None, Some((seat, _))) => refusal!(checkers::RIVALS_GOAL, to, seat),
            (None, None) => refusal!(checkers::CLOSED_TRIANGLE, to, self.position.turn()),
        })
    }

    fn chain(&self, origin: Hole, chain: &[Point]) -> Result<()> {
        let hopper = Hopper::new(self.position, self.rules, origin);
        for pair in chain.windows(2) {
            let (from, to) = (hole(pair[0])?, hole(pair[1])?);
            if to != origin && self.position.owner(to).is_some() {
                return Err(refusal!(moves::OCCUPIED, to));
            }
            if from.distance(to) == 1 {
                return Err(refusal!(checkers::STEP_IN_CHAIN, from, to));
            }
            if !hopper.unlocked_hops(from).any(|landing| landing == to) {
                return Err(if self.rules.long_jumps {
                    refusal!(checkers::NOT_A_LONG_HOP, from, to)
                } else {
                    refusal!(checkers::NOT_A_HOP, from, to)
                });
            }
            if self.rules.locks(self.position.turn(), from, to) {
                return Err(refusal!(checkers::GOAL_LOCKED, from));
            }
        }
        Ok(())
    }

    fn swap(&self, PegMove { from, to }: PegMove) -> Result<()> {
        let swaps = self.position.swaps_when_blocked(self.rules);
        if self.rules.blocking != Blocking::Swap || !swaps.taken.contains(to) {
            return Err(refusal!(moves::OCCUPIED, to));
        }
        // Far from the goal nobody intends a swap, so the ordinary error is clearer.
        let meant =
            swaps.given.contains(from) && from.distance(self.rules.course(self.position.turn()).tip) <= 8;
        match self.position.advancing_move(self.rules) {
            Some(mv) if meant => Err(refusal!(checkers::SWAP_WITH_MOVE, to, Move::from(mv))),
            Some(_) => Err(refusal!(moves::OCCUPIED, to)),
            None if swaps.given.contains(from) => Ok(()),
            None => {
                let nearest = Phrase::list(swaps.given.iter(), [" or ", " 或 "]);
                Err(refusal!(checkers::SWAP_OF_OTHER_PEG, nearest))
            }
        }
    }
}
