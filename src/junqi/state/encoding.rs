//! A position as numbers. A cell is a square's index.

use super::GameState;
use crate::game::encoding::{Encode, Mark, Memo, Numbers, Planes};
use crate::game::{Move, Point, Referee};
use crate::junqi::hidden::{ArmyChances, Pool};
use crate::junqi::{Bitboard, Board, InfoSet, Mode};

impl<B: Board> Encode for GameState<B> {
    fn cell(&self, point: Point) -> usize {
        B::square(point).unwrap_or_default().index()
    }

    /// A flip, a step, or a journey by rail.
    fn may_connect(&self, from: Point, to: Point) -> bool {
        let is_on_rail = |square| !B::rail_neighbours(square).is_empty();
        B::square(from).zip(B::square(to)).is_some_and(|(from, to)| {
            if from == to {
                return self.rules().mode == Mode::Flip;
            }
            (B::neighbours(from) | B::over_mountain(from)).contains(to) || is_on_rail(from) && is_on_rail(to)
        })
    }

    fn list_actions(&self, numbers: Numbers, actions: &mut Vec<u16>) {
        actions.extend(self.legal_moves().into_iter().map(|mv| match mv {
            Move::Play(from, to) => numbers.of(self.cell(from), self.cell(to)),
            _ => numbers.pass,
        }));
    }

    fn draw(&self, planes: &mut Planes, memo: &mut Memo) {
        self.masked(planes.viewer).draw_masked(planes, memo);
    }
}

impl<B: Board> GameState<B> {
    fn draw_masked(&self, planes: &mut Planes, memo: &mut Memo) {
        let (position, unknown) = (&self.position, self.unknown());
        for (square, piece) in position.pieces(position.occupied() - unknown) {
            planes.put(square.index(), piece.seat(), piece.kind().index(), 1.0);
        }
        unknown.squares().for_each(|square| planes.mark(square.index(), Mark::Hidden));
        self.info_set().inspect(|info_set| draw_armies(info_set, planes, memo));
        self.knowledge.pool().inspect(|pool| self.draw_pool(pool, planes));
        if let limit @ 1.. = self.rules().quiet_limit {
            planes.plane(Mark::Progress).fill(position.quiet().min(limit) as f32 / limit as f32);
        }
    }

    fn draw_pool(&self, pool: &Pool<B>, planes: &mut Planes) {
        for (piece, chance) in pool.chances(&self.position) {
            let owner = self.position.recolored(piece).seat();
            for square in pool.squares().squares() {
                planes.put(square.index(), owner, piece.kind().index(), chance as f32);
            }
        }
    }
}

fn draw_armies(info_set: &InfoSet, planes: &mut Planes, memo: &mut Memo) {
    let memo = memo.get_or_insert_with(|| Box::<ArmyChances>::default());
    let chances: &mut ArmyChances = memo.downcast_mut().expect("a memo stays with one game");
    chances.update(info_set);
    for (square, piece) in info_set.unknown() {
        for (kind, chance) in chances.of(piece).into_iter().enumerate() {
            planes.put(square.index(), piece.seat(), kind, chance);
        }
    }
    let moved = info_set.histories().iter().filter(|history| history.moves > 0);
    moved.filter_map(|history| history.square).for_each(|square| planes.mark(square.index(), Mark::Moved));
}
