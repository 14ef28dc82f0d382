//! A referee of dark or team play needs only the true pieces. So it leaves its information set to be worked out
//! when somebody asks, which nobody does while records are checked.

use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

use super::play::make;
use super::{GameState, Knowledge};
use crate::game::{Annotation, AnnotationMode, Move, Point, Verdict, WrittenMove};
use crate::junqi::{Action, Board, InfoSet, Kind, Position};

/// Each copy of a state has its own list, so the list must stay short.
const MOST_MOVES: usize = 1024;
const USUAL_MOVES: usize = 128;

/// The moves that an information set has yet to learn of.
#[derive(Clone, Debug)]
pub struct Backlog<B: Board> {
    start: Arc<GameState<B>>,
    moves: Vec<Move>,
    present: OnceLock<Option<Box<InfoSet>>>,
}

impl<B: Board> Backlog<B> {
    pub fn info_set(&self) -> Option<&InfoSet> {
        if self.moves.is_empty() {
            return self.start.info_set();
        }
        let work_out = || match self.replayed().knowledge {
            Knowledge::Armies(info_set) => Some(info_set),
            _ => None,
        };
        self.present.get_or_init(work_out).as_deref()
    }

    fn replayed(&self) -> GameState<B> {
        let mut state = GameState::clone(&self.start);
        for &mv in &self.moves {
            state.judge(&mv.into(), AnnotationMode::Ignore).expect("the true pieces allowed the move");
        }
        state
    }
}

impl<B: Board> GameState<B> {
    /// The same state, keeping a backlog from here on. It must have every piece, and an information set.
    pub(super) fn deferring(self) -> Self {
        let (position, moves) = (self.position, Vec::with_capacity(USUAL_MOVES));
        let backlog = Backlog { start: Arc::new(self), moves, present: OnceLock::new() };
        Self { position, knowledge: Knowledge::Deferred(Box::new(backlog)) }
    }

    /// Makes the move by the true pieces alone. If it cannot, it brings the information set up to date instead.
    #[inline(always)]
    pub(super) fn judge_deferring(
        &mut self,
        written: &WrittenMove,
        annotation: Option<&Annotation>,
    ) -> Option<Verdict> {
        let Knowledge::Deferred(backlog) = &mut self.knowledge else { return None };
        // Whoever has asked for the information set once is likely to ask after each move.
        let defers = backlog.present.get().is_none() && backlog.moves.len() < MOST_MOVES;
        let verdict = match written.mv {
            _ if !defers || !written.chain.is_empty() => None,
            Move::Play(from, to) => play(&mut self.position, from, to),
            word => say(&mut self.position, word),
        };
        // When several seats go out, the true pieces may leave a position that shows why they did.
        let holds = |verdict: &Verdict| {
            verdict.outs().len() < 2
                && annotation.is_none_or(|annotation| verdict.confirm(annotation).is_ok())
        };
        if verdict.as_ref().is_some_and(holds) {
            backlog.moves.push(written.mv);
            return verdict;
        }
        self.catch_up();
        None
    }

    /// Goes back to after the backlog's last move, and keeps no backlog any more.
    #[cold]
    fn catch_up(&mut self) {
        let Knowledge::Deferred(backlog) = &mut self.knowledge else { return };
        match backlog.present.take().flatten() {
            Some(info_set) => self.knowledge = Knowledge::Armies(info_set),
            None => *self = backlog.replayed(),
        }
    }
}

#[inline(always)]
fn play<B: Board>(position: &mut Position<B>, from: Point, to: Point) -> Option<Verdict> {
    let action = Action { from: B::square(from)?, to: B::square(to)? };
    if !position.is_legal(action) {
        return None;
    }
    let is_commander = |square| position.piece(square).is_some_and(|piece| piece.kind() == Kind::Commander);
    let may_show =
        position.piece(action.to).is_some() & (is_commander(action.from) | is_commander(action.to));
    let flags = if may_show { shown_flags(position, action) } else { ArrayVec::new() };
    Some(make(position, Move::Play(from, to), action).with_flags(&flags))
}

/// The flags of the commanders that fall in an attack, by seat.
#[cold]
fn shown_flags<B: Board>(position: &Position<B>, action: Action) -> ArrayVec<Point, 4> {
    let flag = |seat| position.pieces(position.army(seat)).find(|(_, piece)| piece.kind() == Kind::Flag);
    position.flags_shown_by(action).iter().filter_map(flag).map(|(square, _)| B::point(square)).collect()
}

#[cold]
fn say<B: Board>(position: &mut Position<B>, word: Move) -> Option<Verdict> {
    let mut open = GameState { position: *position, knowledge: Knowledge::Complete };
    let verdict = open.judge_word(word, None).ok()?;
    *position = open.position;
    Some(verdict)
}
