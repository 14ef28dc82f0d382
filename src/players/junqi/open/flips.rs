//! Which pieces are worth turning up: a quick estimate of each flip, for move ordering.

use super::super::context::side;
use super::super::movegen::encode;
use super::material::RANKS;
use super::movegen::MoveGen;
use crate::junqi::{Action, Bitboard, Board, Square};
use crate::search::ScoredMove;
use crate::search::value::Value;

/// What it is worth to turn up a piece beside an empty camp, to that piece's side.
const CAMP: Value = 80;

/// One side's face-down ranks.
#[derive(Clone, Copy, Default)]
struct Pool {
    /// By rank, how many are higher. The last counts them all.
    higher: [Value; RANKS + 1],
    /// By rank, the worth of those that are lower. The last is 0, and stands for no rank.
    lower: [Value; RANKS + 1],
}

impl<B: Board> MoveGen<'_, B> {
    /// Every flip.
    pub fn flips(&self, moves: &mut Vec<ScoredMove>) {
        let (mut pools, face_down) = ([Pool::default(); 2], self.position.face_down());
        let mut ranks = [[(0, 0); RANKS]; 2];
        for (_, piece) in self.position.pieces(face_down) {
            if let Some((count, worth)) = ranks[side(piece.seat())].get_mut(piece.kind().index()) {
                (*count, *worth) = (*count + 1, *worth + self.material.worth(piece));
            }
        }
        for (pool, ranks) in pools.iter_mut().zip(ranks) {
            for (rank, (count, _)) in ranks.into_iter().enumerate() {
                pool.higher[rank + 1] = pool.higher[rank] + count;
            }
            for rank in (1..RANKS).rev() {
                pool.lower[rank - 1] = pool.lower[rank] + ranks[rank].1;
            }
        }
        pools.rotate_left(side(self.position.turn()));
        moves.extend(face_down.squares().map(|square| {
            let gain = (self.summed_gain(square, &pools) / face_down.count() as Value) as i16;
            ScoredMove {
                code: encode(Action { from: square, to: square }),
                order: gain,
                gain,
                forcing: false,
            }
        }));
    }

    /// The gain of a flip, summed over the pieces that it may show. The rival moves next, so its threats count
    /// in full and ours in part.
    fn summed_gain(&self, square: Square, [own, rival]: &[Pool; 2]) -> Value {
        let (position, mover) = (self.position, self.position.turn());
        let (ours, theirs) = self.attacks.of_sides(mover);
        let mut gain = rival.lower[ours.top_rank(square)] / 2 - own.lower[theirs.top_rank(square)];
        let around = position.reach(square, false);
        for (_, piece) in position.pieces(around - position.face_down() - B::MAP.camps) {
            let (rank, worth) = (piece.kind().index(), self.material.worth(piece));
            if rank < RANKS && piece.seat() == mover {
                gain -= rival.higher[rank] * worth;
            } else if rank < RANKS {
                gain += own.higher[rank] * worth / 3;
            }
        }
        if around.meets(B::MAP.camps - position.occupied()) {
            gain += CAMP * (own.higher[RANKS] * 3 / 4 - rival.higher[RANKS]);
        }
        gain
    }
}
