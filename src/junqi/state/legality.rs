//! Why a move is illegal, and the way that a legal one takes. No answer depends on a rival's kinds.

use super::GameState;
use crate::game::path::first_shortest_path;
use crate::game::{Error, Phrase, Point, Result, refusal};
use crate::junqi::position::Forbidden;
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, Mode, Square};

const ENGINEER: Kinds = Kinds::only(Kind::Engineer);

#[inline]
pub fn square<B: Board>(point: Point) -> Result<Square> {
    B::square(point).ok_or_else(|| refusal!(moves::NO_SUCH_POINT, point))
}

/// The squares from one end to the other, if a single railway line joins them.
fn straight_line<B: Board>(Action { from, to }: Action) -> Option<Vec<Square>> {
    B::lines(from).find_map(|(line, start)| {
        let end = line.iter().position(|&square| square == to)?;
        Some(if start < end {
            line[start..=end].to_vec()
        } else {
            line[end..=start].iter().rev().copied().collect()
        })
    })
}

impl<B: Board> GameState<B> {
    /// Checks all but the house rules on who may attack whom, and gives the kinds that can move this way.
    pub(super) fn check(&self, action: Action, chain: &[Point]) -> Result<Kinds> {
        if action.is_flip() && chain.is_empty() {
            return self.check_flip(action.from).map(|()| Kinds::ALL);
        }
        self.check_mover(action.from)?;
        let kinds = if chain.is_empty() { self.check_way(action)? } else { self.check_chain(action, chain)? };
        self.check_target(action.to)?;
        Ok(kinds)
    }

    fn check_flip(&self, square: Square) -> Result<()> {
        let point = B::point(square);
        match self.position.piece(square) {
            _ if self.position.face_down().contains(square) => Ok(()),
            _ if self.rules().mode != Mode::Flip => Err(refusal!(moves::SAME_POINT, point)),
            Some(_) => Err(refusal!(junqi::FACE_UP, point)),
            None => Err(refusal!(moves::EMPTY, point)),
        }
    }

    fn check_mover(&self, from: Square) -> Result<()> {
        let (position, point, turn) = (&self.position, B::point(from), self.position.turn());
        let Some(piece) = position.piece(from) else { return Err(refusal!(moves::EMPTY, point)) };
        if position.face_down().contains(from) {
            Err(refusal!(junqi::MOVER_FACE_DOWN, point))
        } else if !position.is_claimed() {
            Err(refusal!(junqi::NO_ARMY_YET))
        } else if piece.seat() != turn {
            Err(refusal!(moves::RIVALS_PIECE, point, piece.seat(), turn))
        } else if !self.may_be(from, Kinds::MOVING) {
            let kinds = Kinds::FIXED.iter().filter(|&kind| self.may_be(from, Kinds::only(kind)));
            Err(refusal!(junqi::NEVER_MOVES, point, Phrase::list(kinds, [" or a ", "或"])))
        } else if position.locked().contains(from) {
            Err(refusal!(junqi::IN_HEADQUARTERS, point))
        } else {
            Ok(())
        }
    }

    fn check_way(&self, action @ Action { from, to }: Action) -> Result<Kinds> {
        if B::neighbours(from).contains(to) || self.position.reach(from, false).contains(to) {
            return Ok(Kinds::MOVING);
        }
        let is_engineer = self.may_be(from, ENGINEER);
        if is_engineer && self.position.reach(from, true).contains(to) {
            return Ok(ENGINEER);
        }
        let (start, end) = (B::point(from), B::point(to));
        let off_railway = [from, to].into_iter().find(|&square| !B::MAP.railway.contains(square));
        let blocker = straight_line::<B>(action).and_then(|line| self.blocker(&line));
        let is_over_mountain = B::over_mountain(from).contains(to);
        if is_over_mountain && self.rules().engineers_climb {
            Err(refusal!(junqi::MOUNTAIN_FOR_ENGINEERS, start, end))
        } else if is_over_mountain {
            Err(refusal!(junqi::MOUNTAIN, start, end))
        } else if let Some(off_railway) = off_railway.map(B::point) {
            Err(refusal!(junqi::NO_ROAD, start, end, off_railway))
        } else if let Some(blocker) = blocker {
            Err(refusal!(junqi::LINE_BLOCKED, blocker, start, end))
        } else if is_engineer {
            Err(refusal!(junqi::ALL_WAYS_BLOCKED, start, end))
        } else {
            Err(refusal!(junqi::CORNER, start, end))
        }
    }

    /// The first piece between the ends of a way.
    fn blocker(&self, way: &[Square]) -> Option<Point> {
        let between = way.get(1..way.len() - 1)?;
        between
            .iter()
            .find(|&&square| self.position.occupied().contains(square))
            .map(|&square| B::point(square))
    }

    fn check_chain(&self, action: Action, chain: &[Point]) -> Result<Kinds> {
        let mut way = vec![action.from];
        for (&last, &point) in chain.iter().zip(&chain[1..]) {
            let (from, to) = (way[way.len() - 1], square::<B>(point)?);
            if way.contains(&to) {
                return Err(refusal!(junqi::POINT_TWICE, point));
            } else if B::over_mountain(from).contains(to) {
                return Err(refusal!(junqi::MOUNTAIN, last, point));
            } else if !B::neighbours(from).contains(to) {
                return Err(refusal!(junqi::GAP_IN_CHAIN, last, point));
            } else if !self.rules().rail_neighbours::<B>(from).contains(to) {
                return Err(refusal!(junqi::ROAD_IN_CHAIN, last, point));
            }
            way.push(to);
        }
        if let Some(blocker) = self.blocker(&way) {
            if self.rules().engineers_fly && self.may_be(action.from, ENGINEER) {
                return Ok(ENGINEER);
            }
            Err(refusal!(junqi::CHAIN_BLOCKED, blocker))
        } else if straight_line::<B>(action).is_some_and(|line| line == way) {
            Ok(Kinds::MOVING)
        } else if self.may_be(action.from, ENGINEER) {
            Ok(ENGINEER)
        } else {
            Err(refusal!(junqi::CORNER_IN_CHAIN).about(&[&chain[0], &B::point(action.to)]))
        }
    }

    fn check_target(&self, to: Square) -> Result<()> {
        let (position, point, turn) = (&self.position, B::point(to), self.position.turn());
        match position.piece(to).map(|piece| piece.seat()) {
            _ if position.open_to(turn).contains(to) => Ok(()),
            _ if position.face_down().contains(to) => Err(refusal!(junqi::TARGET_FACE_DOWN, point)),
            Some(seat) if seat == turn => Err(refusal!(moves::OWN_PIECE, point, turn)),
            Some(seat) if B::team(turn).contains(seat) => {
                Err(refusal!(moves::ALLYS_PIECE, point, turn, seat))
            }
            _ => Err(refusal!(junqi::IN_CAMP, point)),
        }
    }

    /// The refusal of an attack that passes [`check`](Self::check) and is still illegal.
    pub(super) fn forbidden_attack(&self, Action { from, to }: Action) -> Error {
        let pieces = self.position.piece(from).zip(self.position.piece(to));
        let rule = pieces.and_then(|(attacker, defender)| self.position.forbidden(attacker, defender));
        let point = B::point(to);
        match rule {
            Some(Forbidden::FlagBehindMines) => {
                refusal!(junqi::FLAG_BEHIND_MINES, point).about(&[&Kind::Flag])
            }
            Some(Forbidden::FlagWithoutEngineer) => {
                refusal!(junqi::FLAG_NEEDS_ENGINEER, point).about(&[&Kind::Flag])
            }
            Some(Forbidden::NotLowestRank) => refusal!(junqi::NOT_LOWEST_RANK, point),
            _ => refusal!(junqi::SUICIDE, point),
        }
    }

    /// A straight line is shown whenever it is open, so that no engineer is given away.
    pub(super) fn route(&self, action @ Action { from, to }: Action) -> Vec<Point> {
        if action.is_flip() || (B::neighbours(from) | self.position.climbs(from)).contains(to) {
            return Vec::new();
        }
        if let Some(line) = straight_line::<B>(action).filter(|line| self.blocker(line).is_none()) {
            return line.into_iter().map(B::point).collect();
        }
        // An engineer that may fly is shown on empty railway, too, as long as that leads there.
        let flies = !self.position.along_free_rail(from).contains(to);
        let blocked = if flies { B::Bits::EMPTY } else { self.position.occupied() - B::Bits::only(to) };
        let onward = |square| self.rules().rail_neighbours::<B>(square) - blocked;
        first_shortest_path(B::point(from), B::point(to), |point| {
            B::square(point).map_or(B::Bits::EMPTY, onward).squares().map(B::point)
        })
    }
}
