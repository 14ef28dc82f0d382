//! Judging a move and making it.

use arrayvec::ArrayVec;

use super::annotation::choose;
use super::legality::square;
use super::{GameState, Knowledge};
use crate::game::{
    Annotation, AnnotationMode, Move, Outcome, Reason, Referee, Result, Seat, Seats, Status, TurnedPiece,
    Verdict, WrittenMove, refusal,
};
use crate::junqi::hidden::{Event, Pool};
use crate::junqi::position::Truth;
use crate::junqi::{Action, Bitboard, Board, Kinds, Piece, Position};

/// Makes a legal move in a position that is taken to be true.
#[inline(always)]
pub(super) fn make<B: Board>(position: &mut Position<B>, mv: Move, action: Action) -> Verdict {
    let mut truth = Truth::default();
    let turned =
        position.piece(action.from).filter(|_| action.is_flip()).map(|piece| position.recolored(piece));
    let outcome = position.play_noting_outs(action, &mut truth);
    let piece =
        turned.map(|piece| TurnedPiece { army: piece.seat().number() as u8, letter: piece.kind().letter() });
    Verdict::new(mv, outcome, position.status()).with_piece(piece).with_outs(&truth.outs)
}

impl<B: Board> GameState<B> {
    #[inline]
    pub(super) fn judge(
        &mut self,
        written: &WrittenMove,
        annotation_mode: AnnotationMode,
    ) -> Result<Verdict> {
        let heeded = written
            .annotation
            .as_ref()
            .filter(|_| annotation_mode == AnnotationMode::Check || self.needs_annotations());
        if let Some(verdict) = self.judge_deferring(written, heeded) {
            return Ok(verdict);
        }
        let Move::Play(from, to) = written.mv else { return self.judge_word(written.mv, heeded) };
        let action = Action { from: square::<B>(from)?, to: square::<B>(to)? };
        let is_plain =
            matches!(self.knowledge, Knowledge::Complete) && written.chain.is_empty() && heeded.is_none();
        if is_plain && self.position.is_legal(action) {
            return Ok(make(&mut self.position, written.mv, action));
        }
        self.judge_with_care(action, written, heeded)
    }

    #[inline(never)]
    fn judge_with_care(
        &mut self,
        action: Action,
        written: &WrittenMove,
        annotation: Option<&Annotation>,
    ) -> Result<Verdict> {
        let kinds = self.check(action, &written.chain)?;
        if let Some(verdict) = self.play_plain(action, kinds, written, annotation) {
            return Ok(verdict);
        }
        let verdict = match &self.knowledge {
            Knowledge::Complete if self.position.is_legal(action) => {
                self.commit(annotation, |position| make(position, written.mv, action))?
            }
            Knowledge::Complete => return Err(self.forbidden_attack(action)),
            Knowledge::FaceDown(pool) => self.play_beside_pool(pool.clone(), action, annotation)?,
            Knowledge::Armies(_) | Knowledge::Deferred(_) => {
                self.follow(&self.events(action, kinds), annotation)?
            }
        };
        Ok(verdict.with_path(&written.chain))
    }

    /// Dark and team play: makes the move if it is a plain one, and the annotation agrees.
    #[inline(always)]
    fn play_plain(
        &mut self,
        action: Action,
        kinds: Kinds,
        written: &WrittenMove,
        annotation: Option<&Annotation>,
    ) -> Option<Verdict> {
        let Knowledge::Armies(info_set) = &mut self.knowledge else { return None };
        let (outcome, next) = (
            info_set.plain_outcome(&self.position, action)?,
            self.position.playing().after(self.position.turn()),
        );
        let verdict = Verdict::new(written.mv, outcome, Status::Turn(next)).with_path(&written.chain);
        annotation.map_or(Ok(()), |annotation| verdict.confirm(annotation)).ok()?;
        info_set.record_plain(action, outcome, kinds);
        self.position.move_pieces(action, outcome);
        Some(verdict)
    }

    #[cold]
    pub(super) fn judge_word(&mut self, mv: Move, annotation: Option<&Annotation>) -> Result<Verdict> {
        match mv {
            Move::Draw => self.commit(annotation, |position| {
                position.declare(Seats::NONE, Reason::Agreed);
                Verdict::new(mv, Outcome::Draw, position.status())
            }),
            Move::GiveUp(seat, reason) => self.give_up(seat, reason, annotation),
            Move::Skip(seat) => self.skip(seat, annotation),
            _ if self.rules().skip_limit > 0 => Err(refusal!(moves::PASS_FOR_SKIP, self.position.turn())),
            _ => Err(refusal!(moves::PASS_IN_JUNQI)),
        }
    }

    fn skip(&mut self, seat: Seat, annotation: Option<&Annotation>) -> Result<Verdict> {
        let turn = self.position.turn();
        if self.rules().skip_limit == 0 {
            return Err(refusal!(moves::SKIP_WITHOUT_LIMIT));
        } else if seat != turn {
            return Err(refusal!(moves::SKIP_OUT_OF_TURN, turn));
        } else if self.info_set().is_some() {
            return self.follow(&[Event::Skip], annotation);
        }
        self.commit(annotation, |position| {
            let mut truth = Truth::default();
            position.skip_turn(&mut truth);
            Verdict::new(Move::Skip(seat), Outcome::Skip, position.status()).with_outs(&truth.outs)
        })
    }

    fn give_up(&mut self, seat: Seat, reason: Reason, annotation: Option<&Annotation>) -> Result<Verdict> {
        if seat.index() >= B::SEATS {
            return Err(refusal!(moves::GAME_LACKS_SEAT, seat));
        } else if !self.playing().contains(seat) {
            return Err(refusal!(moves::OUT_ALREADY, seat));
        } else if self.info_set().is_some() {
            return self.follow(&[Event::GiveUp(seat, reason)], annotation);
        }
        self.commit(annotation, |position| {
            let mut truth = Truth::default();
            position.give_up(seat, reason, &mut truth);
            Verdict::new(Move::GiveUp(seat, reason), reason.giving_up(), position.status())
                .with_outs(&truth.outs)
        })
    }

    /// Makes a change that no hidden piece bears on, unless the annotation says otherwise.
    fn commit(
        &mut self,
        annotation: Option<&Annotation>,
        change: impl FnOnce(&mut Position<B>) -> Verdict,
    ) -> Result<Verdict> {
        let mut position = self.position;
        let verdict = change(&mut position);
        annotation.map_or(Ok(()), |annotation| verdict.confirm(annotation))?;
        self.position = position;
        if let Knowledge::FaceDown(pool) = &self.knowledge {
            *self = Self::with_pool(position, pool.clone());
        }
        Ok(verdict)
    }

    /// The move, with each outcome that this process cannot rule out at a glance.
    pub(super) fn events(&self, action: Action, kinds: Kinds) -> ArrayVec<Event, 3> {
        let outcomes = if self.position.occupied().contains(action.to) && self.needs_annotations() {
            &[Outcome::Wins, Outcome::Loses, Outcome::Trades][..]
        } else {
            &[self.position.outcome(action)]
        };
        outcomes.iter().map(|&outcome| Event::Play(action, outcome, kinds)).collect()
    }

    /// Dark and team play: finds which branch came true, from the pieces or else from the annotation.
    pub(super) fn follow(&mut self, events: &[Event], annotation: Option<&Annotation>) -> Result<Verdict> {
        let Knowledge::Armies(info_set) = &mut self.knowledge else {
            unreachable!("only an information set has branches")
        };
        let mut branches = Vec::with_capacity(1);
        events.iter().for_each(|&event| info_set.add_branches(&self.position, event, &mut branches));
        let actual = if info_set.is_complete() {
            // Exactly one branch is true, so a single one needs no test.
            let is_true = |branch| branches.len() == 1 || info_set.confirms(branch);
            let no_branch = || refusal!(moves::IMPOSSIBLE_MOVE);
            let actual = branches.iter().position(is_true).ok_or_else(no_branch)?;
            annotation.map_or(Ok(()), |annotation| branches[actual].verdict.confirm(annotation))?;
            actual
        } else {
            let verdicts: Vec<_> = branches.iter().map(|branch| &branch.verdict).collect();
            choose(&verdicts, annotation, |index| info_set.allows(&branches[index]))?
        };
        self.position = info_set.record(&branches, &branches[actual]);
        Ok(branches[actual].verdict.clone())
    }

    /// Flip play with unknown pieces: tries the move in each case that the pool allows.
    fn play_beside_pool(
        &mut self,
        mut pool: Pool<B>,
        action: Action,
        annotation: Option<&Annotation>,
    ) -> Result<Verdict> {
        let mut turned: Vec<Option<Piece>> = vec![None];
        if pool.squares().contains(action.from) {
            let is_named = |piece: &Piece| {
                annotation
                    .and_then(|annotation| annotation.piece)
                    .is_none_or(|named| named.to_string() == piece.to_string())
            };
            turned = pool.pieces().iter().copied().filter(is_named).map(Some).collect();
            turned.dedup();
        }
        let mut results = Vec::new();
        for piece in turned {
            for mut position in pool.cases(&self.position, piece.map(|piece| (action.from, piece))) {
                if position.is_legal(action) {
                    results.push((make(&mut position, action.named::<B>(), action), position, piece));
                }
            }
        }
        if results.is_empty() && !action.is_flip() {
            return Err(self.forbidden_attack(action));
        }
        let verdicts: Vec<_> = results.iter().map(|(verdict, ..)| verdict).collect();
        let (verdict, position, piece) = results.swap_remove(choose(&verdicts, annotation, |_| true)?);
        piece.inspect(|&piece| pool.remove(action.from, piece));
        *self = Self::with_pool(position, pool);
        Ok(verdict)
    }
}
