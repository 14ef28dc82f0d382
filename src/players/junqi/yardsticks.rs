//! The players that the engine is measured against. They count material at fixed values and nothing else.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::context::side;
use super::inference::Inference;
use super::movegen::{WAIT, action_of, decode, encode, move_of, root_code, scored_move};
use super::per_kind::{PerKind, payoffs};
use super::repetition::Repetitions;
use super::tree::{decided, own_moves};
use crate::game::zobrist::scramble;
use crate::game::{Move, Rng, View};
use crate::junqi::{Bitboard, Board, GameState, Piece, Position, Square};
use crate::search::value::{DRAW, MAX_PLY, Value};
use crate::search::{MoveCode, ScoredMove, Selectivity, Tree};

/// The flag is worth more than all the rest of an army.
const VALUES: PerKind =
    PerKind::new([1000.0, 700.0, 500.0, 350.0, 250.0, 180.0, 130.0, 100.0, 150.0, 450.0, 150.0, 8000.0]);

/// The material that each move can be expected to gain, if all arrangements are equally likely.
pub fn gains<B: Board>(view: &View<GameState<B>>, moves: &[Move]) -> Vec<i32> {
    let (state, position) = (view.position(), view.position().stand_ins());
    let hidden =
        state.info_set().map(|info_set| (info_set, Inference::new(info_set, state.rules()).unweighted()));
    let belief = |square: Square| match &hidden {
        Some((info_set, belief)) => info_set.on(square).map(|history| belief[history.id.index()]),
        None => position.piece(square).map(|piece| PerKind::certain(piece.kind())),
    };
    let payoffs = payoffs(state.rules(), VALUES, VALUES);
    let gain = |mv| {
        let action = action_of::<B>(mv).filter(|action| !action.is_flip())?;
        Some(belief(action.from)?.mean(belief(action.to)?.blend(&payoffs)).round() as i32)
    };
    moves.iter().map(|&mv| gain(mv).unwrap_or(0)).collect()
}

/// Full-width alpha-beta. Where pieces are hidden it searches one determinisation: an arrangement drawn at
/// random.
#[derive(Clone)]
pub struct Plain<B: Board> {
    /// Never empty. Each position comes with side 0's lead in material.
    path: ArrayVec<(Position<B>, Value), { MAX_PLY + 1 }>,
    root_moves: Vec<MoveCode>,
    repetitions: Option<Repetitions>,
    is_determinised: bool,
    /// Breaks ties at the root, or it would move one piece to and fro.
    salt: u64,
}

impl<B: Board> Plain<B> {
    pub fn new(view: &View<GameState<B>>, root_moves: &[Move], rng: &mut Rng) -> Self {
        let state = view.position();
        let position = state.sampler(rng).sample(rng);
        Self {
            path: [(position, lead(&position))].into_iter().collect(),
            root_moves: root_moves.iter().copied().filter_map(root_code::<B>).collect(),
            repetitions: Repetitions::of(view),
            is_determinised: state.position().is_none(),
            salt: rng.random(),
        }
    }

    fn position(&self) -> &Position<B> {
        &self.path[self.path.len() - 1].0
    }
}

/// Side 0's material less side 1's.
fn lead<B: Board>(position: &Position<B>) -> Value {
    let signed = |(_, piece): (Square, Piece)| {
        VALUES[piece.kind()] as Value * if side(piece.seat()) == 0 { 1 } else { -1 }
    };
    position.pieces(position.occupied()).map(signed).sum()
}

impl<B: Board> Tree for Plain<B> {
    fn selectivity(&self) -> Option<Selectivity> {
        None
    }

    /// A position's own key does not say which face-down piece lies where, but that is fixed for a search.
    fn key(&self) -> u64 {
        self.position().key() ^ scramble(self.position().quiet().into())
    }

    fn side(&self) -> usize {
        side(self.position().turn())
    }

    fn terminal_value(&mut self, ply: usize) -> Option<Value> {
        let is_repeated = |repetitions: &Repetitions| {
            let last = self.path.len() - 1;
            repetitions
                .is_draw(last, last.min(self.position().quiet() as usize) as u8, |ply| &self.path[ply].0)
        };
        let is_repeated = self.repetitions.as_ref().is_some_and(is_repeated);
        (self.position().is_over() || is_repeated).then(|| decided(self.position(), ply).unwrap_or(DRAW))
    }

    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    fn evaluate(&mut self) -> Value {
        let lead = self.path[self.path.len() - 1].1;
        if self.side() == 0 { lead } else { -lead }
    }

    fn generate(&mut self, moves: &mut Vec<ScoredMove>) {
        let position = self.position();
        if self.path.len() == 1 {
            let shuffled =
                |code| scored_move(code, f32::from(scramble(self.salt ^ u64::from(code)) as u8), 0.0, false);
            return moves.extend(self.root_moves.iter().copied().map(shuffled));
        } else if position.must_skip() {
            return moves.push(scored_move(WAIT, 0.0, 0.0, false));
        }
        position.for_each_action(|action| {
            let victim = position.piece(action.to).filter(|_| !action.is_flip());
            moves.push(scored_move(encode(action), victim.map_or(0.0, |it| VALUES[it.kind()]), 0.0, false));
        });
    }

    fn make(&mut self, code: MoveCode) {
        let (mut position, before) = self.path[self.path.len() - 1];
        if code == WAIT {
            position.skip();
            return self.path.push((position, lead(&position)));
        }
        let (occupied, action) = (position.occupied(), decode(code));
        position.play(action);
        let is_quiet = !occupied.contains(action.to) && position.occupied().count() == occupied.count();
        self.path.push((position, if is_quiet { before } else { lead(&position) }));
    }

    fn unmake(&mut self) {
        self.path.pop();
    }

    fn decode(&self, code: MoveCode) -> Option<Move> {
        (self.path.len() == 1 || !self.is_determinised).then(|| move_of(code, self.position()))
    }

    fn proved_moves(&self, plies: u32) -> Option<u32> {
        own_moves(self.position(), plies).filter(|_| !self.is_determinised)
    }
}
