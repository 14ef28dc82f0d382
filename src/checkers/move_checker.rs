//! Judges a typed move, and says why if it is illegal.

use super::hops::Hopper;
use super::rules::Blocking;
use super::{Hole, PegMove, Position, Rules};
use crate::game::{Error, Move, Outcome, Point, Result, join};

/// Judges the moves of the seat to move.
pub struct MoveChecker<'a> {
    pub position: &'a Position,
    pub rules: &'a Rules,
}

#[inline]
fn hole(point: Point) -> Result<Hole> {
    Hole::from_point(point).ok_or_else(|| Error::illegal_move(format!("the star has no hole {point}")))
}

fn refuse<T>(cause: String) -> Result<T> {
    Err(Error::illegal_move(cause))
}

impl MoveChecker<'_> {
    pub fn pass(&self) -> Result<(PegMove, Outcome)> {
        match self.position.legal_moves(self.rules)[0] {
            PegMove::PASS => Ok((PegMove::PASS, Outcome::Pass)),
            mv => refuse(format!(
                "only a player with no move may pass, and {} has {}",
                self.position.turn(),
                Move::from(mv)
            )),
        }
    }

    /// `chain` is empty unless the move was typed hole by hole.
    #[inline]
    pub fn play(&self, from: Point, to: Point, chain: &[Point]) -> Result<(PegMove, Outcome)> {
        let mv @ PegMove { from, to } = PegMove { from: hole(from)?, to: hole(to)? };
        let seat = self.position.turn();
        match self.position.owner(from) {
            Some(owner) if owner == seat => {}
            Some(owner) => return refuse(format!("the peg on {from} is {owner}'s, and it is {seat}'s turn")),
            None => return refuse(format!("there is no peg on {from}")),
        }
        if from == to {
            return refuse(format!("a move may not end where it starts, on {from}"));
        }
        let outcome = if !chain.is_empty() {
            self.chain(from, chain)?;
            Outcome::Hop
        } else if self.position.owner(to).is_some() {
            return self.swap(mv).map(|()| (mv, Outcome::Swap));
        } else if self.rules.locks(seat, from, to) {
            return refuse(locked(from));
        } else if from.distance(to) == 1 {
            Outcome::Step
        } else if from.class() == to.class() && self.position.landings(from, self.rules) & to.bit() != 0 {
            Outcome::Hop
        } else {
            self.may_stop(to)?;
            let lock =
                if self.rules.goal_lock { ", and under GoalLock a chain may not leave the goal" } else { "" };
            return refuse(format!("{to} is not next to {from}, and no chain of hops leads there{lock}"));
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
        let place = match (start, goal) {
            (Some((seat, _)), _) => format!("{seat}'s starting triangle"),
            (None, Some((seat, _))) => format!("{seat}'s goal"),
            (None, None) => format!("a triangle that is not {}'s own", self.position.turn()),
        };
        refuse(format!("{to} is in {place}: a chain may pass through it, but no move may end there"))
    }

    fn chain(&self, origin: Hole, chain: &[Point]) -> Result<()> {
        let hopper = Hopper::new(self.position, self.rules, origin);
        for pair in chain.windows(2) {
            let (from, to) = (hole(pair[0])?, hole(pair[1])?);
            if to != origin && self.position.owner(to).is_some() {
                return refuse(format!("{to} is occupied"));
            }
            if from.distance(to) == 1 {
                return refuse(format!(
                    "{from}-{to} is a step, and a move is one step or a chain of hops, never both"
                ));
            }
            if !hopper.unlocked_hops(from).any(|landing| landing == to) {
                let needs = if self.rules.long_jumps { "one peg, midway," } else { "one neighbouring peg" };
                return refuse(format!("{from}-{to} is no hop: a hop goes over {needs} in a straight line"));
            }
            if self.rules.locks(self.position.turn(), from, to) {
                return refuse(locked(from));
            }
        }
        Ok(())
    }

    fn swap(&self, PegMove { from, to }: PegMove) -> Result<()> {
        let swaps = self.position.swaps_when_blocked(self.rules);
        if self.rules.blocking != Blocking::Swap || !swaps.taken.contains(to) {
            return refuse(format!("{to} is occupied"));
        }
        // Far from the goal nobody intends a swap, so the ordinary error is clearer.
        let meant =
            swaps.given.contains(from) && from.distance(self.rules.course(self.position.turn()).tip) <= 8;
        match self.position.advancing_move(self.rules) {
            Some(mv) if meant => refuse(format!(
                "{to} is occupied, and there is no swap while a move advances, as {} does",
                Move::from(mv)
            )),
            Some(_) => refuse(format!("{to} is occupied")),
            None if swaps.given.contains(from) => Ok(()),
            None => {
                let nearest = join(swaps.given.iter(), " or ");
                refuse(format!("a swap gives the peg outside the goal that is nearest its tip: {nearest}"))
            }
        }
    }
}

fn locked(hole: Hole) -> String {
    format!("{hole} is in the goal, and under GoalLock a peg stays there")
}
