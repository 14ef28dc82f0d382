//! The referee: a position with its counters, places and result.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::hops::Hopper;
use super::move_checker::MoveChecker;
use super::perft::Walker;
use super::{Hole, PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::path::first_shortest_path;
use crate::game::perft::{Brake, perft};
use crate::game::{
    AnnotationMode, Geometry, HouseRules, Move, Outcome, Piece, Point, Reason, Referee, Result, Seat, Seats,
    Status, Verdict, WrittenMove, refusal,
};

/// A game of Chinese Checkers at one moment.
#[derive(Clone, Debug)]
pub struct GameState {
    pub(super) rules: Arc<Rules>,
    pub(super) position: Position,
    /// Moves made by each seat, for `MoveLimit`.
    pub(super) played: [u32; Seat::MAX],
    /// The seats that are home, in finishing order, if play goes on after the first.
    pub(super) places: ArrayVec<Seat, { Seat::MAX }>,
    pub(super) result: Option<Status>,
}

impl GameState {
    pub fn start(seats: usize, house: &HouseRules) -> Result<Self> {
        let rules = Rules::new(seats, house)?;
        Ok(Self::new(Position::start(&rules), rules))
    }

    pub(super) fn new(position: Position, rules: Rules) -> Self {
        Self {
            rules: Arc::new(rules),
            position,
            played: [0; Seat::MAX],
            places: ArrayVec::new(),
            result: None,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves the seats still playing may make in all before `MoveLimit` ends the game.
    #[inline]
    pub fn plies_left(&self) -> Option<u32> {
        let limit = self.rules.move_limit?;
        let left = |seat: Seat| limit.saturating_sub(self.played[seat.index()]);
        Some(self.position.progress.playing.iter().map(left).sum())
    }

    #[inline]
    fn make(&mut self, mv: PegMove) {
        let before = self.position.make(mv, &self.rules);
        self.played[before.turn.index()] = self.played[before.turn.index()].saturating_add(1);
        self.settle(before.turn, before.playing);
    }

    #[inline]
    fn apply(&mut self, written: &WrittenMove) -> Result<Verdict> {
        let judge = MoveChecker { position: &self.position, rules: &self.rules };
        let placed = self.places.len();
        let outcome = match written.mv {
            Move::Play(from, to) => {
                judge.play(from, to, &written.chain).map(|(mv, outcome)| (Some(mv), outcome))
            }
            Move::Pass => judge.pass().map(|(mv, outcome)| (Some(mv), outcome)),
            Move::GiveUp(seat, reason) => self.give_up(seat, reason).map(|()| (None, reason.giving_up())),
            Move::Skip(_) => Err(refusal!(moves::SKIP_IN_CHECKERS)),
            Move::Draw => {
                self.end(Status::drawn(Reason::Agreed));
                Ok((None, Outcome::Draw))
            }
        };
        let (peg_move, outcome) = outcome?;
        if let Some(mv) = peg_move {
            self.make(mv);
        }
        let done = self.places.get(placed..).unwrap_or_default();
        let verdict =
            Verdict::new(written.mv, outcome, self.status()).with_path(&written.chain).with_done(done);
        let Move::GiveUp(seat, _) = written.mv else { return Ok(verdict) };
        Ok(verdict.with_outs(&self.rules.teams.of(seat).round_from(seat).collect::<Vec<_>>()))
    }
}

impl Referee for GameState {
    #[inline]
    fn status(&self) -> Status {
        self.result.unwrap_or(Status::Turn(self.position.turn()))
    }

    fn playing(&self) -> Seats {
        self.position.progress.playing
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves(&self.rules).into_iter().map(Move::from).collect()
    }

    fn moves_in_text_order(&self) -> Vec<Move> {
        self.position.moves_in_text_order(&self.rules)
    }

    #[inline]
    fn play_nth(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Result<Verdict> {
        let (mv, placed) = (self.position.nth_move(&self.rules, choose), self.places.len());
        if mv == PegMove::PASS || self.position.occupied().contains(mv.to) {
            return self.apply(&Move::from(mv).into());
        }
        self.make(mv);
        let outcome = if mv.from.class() == mv.to.class() { Outcome::Hop } else { Outcome::Step };
        Ok(Verdict::new(mv.into(), outcome, self.status()).with_done(&self.places[placed..]))
    }

    #[inline]
    fn play(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<Verdict> {
        let (Some(annotation), AnnotationMode::Check) = (&written.annotation, annotation_mode) else {
            return self.apply(written);
        };
        let mut after = self.clone();
        let verdict = after.apply(written)?;
        verdict.confirm(annotation)?;
        *self = after;
        Ok(verdict)
    }

    fn path(&self, from: Point, to: Point) -> Vec<Point> {
        let (Some(origin), Some(target)) = (Hole::from_point(from), Hole::from_point(to)) else {
            return Vec::new();
        };
        if origin.class() != target.class() || self.position.owner(target).is_some() {
            return Vec::new();
        }
        let hopper = Hopper::new(&self.position, &self.rules, origin);
        let onward = |point| Hole::from_point(point).into_iter().flat_map(|hole| hopper.hops(hole));
        first_shortest_path(from, to, |point| onward(point).map(Hole::point))
    }

    #[inline]
    fn repetition_key(&self) -> Option<u64> {
        self.rules().repetition_draws.then(|| self.position.key())
    }

    fn end_by_repetition(&mut self) {
        self.end(Status::drawn(Reason::Repetition));
    }

    fn fen(&self) -> String {
        super::fen::write(self)
    }

    fn pieces(&self) -> Vec<Piece> {
        let peg = |hole: Hole, owner: Seat| Piece {
            point: hole.point(),
            army: owner.number() as u8,
            owner: Some(owner),
            letter: None,
            face_down: false,
        };
        let mut pegs = Vec::with_capacity(self.position.occupied().len());
        super::geometry::reading_order()
            .for_each(|hole| pegs.extend(self.position.owner(hole).map(|owner| peg(hole, owner))));
        pegs
    }

    fn geometry(&self) -> Geometry {
        super::geometry::geometry(&self.rules)
    }

    fn perft(&self, depth: u32, brake: &Brake) -> Result<Vec<(Move, u64)>> {
        let below = |mv: PegMove| {
            let mut walker = Walker { position: self.position.clone(), rules: &self.rules };
            walker.position.make(mv, &self.rules);
            (mv.into(), perft(&mut walker, depth - 1, Cpu::chosen(), brake))
        };
        Ok(self.position.legal_moves(&self.rules).into_iter().map(below).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkers::movegen::tests::in_random_games;

    #[test]
    fn a_move_played_by_its_number_gets_the_referees_verdict() {
        in_random_games(|position, rules, moves| {
            let state = GameState::new(position.clone(), rules.clone());
            for (place, &mv) in moves.iter().enumerate().step_by(7) {
                let judged = state.clone().apply(&Move::from(mv).into()).unwrap();
                assert_eq!(state.clone().play_nth(&mut |_| place).unwrap(), judged);
            }
        });
    }
}
