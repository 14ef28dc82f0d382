//! Which earlier moves rule out a move that a process without every piece has refused.

use super::{GameState, Knowledge};
use crate::game::sort::CompactSort;
use crate::game::{Annotation, AnnotationMode, Move, Outcome, Point, Referee, Verdict, WrittenMove};
use crate::junqi::hidden::{Event, Evidence};
use crate::junqi::{Action, Bitboard, Board, InfoSet, Kinds};

impl<B: Board> GameState<B> {
    /// Dark and team play. `None` if what has been learnt of the pieces is not why the move was refused.
    #[cold]
    pub(super) fn contradicted_by_fights(
        &self,
        start: &Self,
        verdicts: &[Verdict],
        refused: &WrittenMove,
    ) -> Option<Vec<usize>> {
        let first = start.info_set()?;
        let annotation = refused.annotation.clone().unwrap_or_default();
        let fits = |verdict: &Verdict| verdict.confirm(&annotation).is_ok();
        let claims = self.evidence(first, refused, &fits, false)?;
        let moves = start.evidence_of_each(verdicts)?;
        let mut plies = first.refutation(&moves, &claims).or_else(|| {
            // The outcome can be, but only with a flag or an out that the ending leaves out.
            let is_all = |it: &Verdict| {
                (it.flags().len(), it.outs().len()) == (annotation.flags.len(), annotation.outs.len())
            };
            let claims = self.evidence(first, refused, &|verdict| fits(verdict) && is_all(verdict), false)?;
            first.refutation(&moves, &claims)
        })?;
        plies.order_by(Ord::cmp);
        Some(plies)
    }

    /// The evidence of each move from this position on that adds any, with that of the fights last.
    fn evidence_of_each(&self, verdicts: &[Verdict]) -> Option<Vec<(usize, Evidence)>> {
        let (first, mut state, mut all) = (self.info_set()?, self.clone(), Vec::<(usize, Evidence)>::new());
        for (ply, verdict) in verdicts.iter().enumerate() {
            let written = verdict.annotated();
            let is_same = |it: &Verdict| {
                (it.outcome, it.flags(), it.outs(), it.status)
                    == (verdict.outcome, verdict.flags(), verdict.outs(), verdict.status)
            };
            let evidence = state.evidence(first, &written, &is_same, true).and_then(|mut only| only.pop());
            let is_new = |evidence: &Evidence| all.iter().all(|(_, earlier)| earlier != evidence);
            all.extend(evidence.filter(is_new).map(|evidence| (ply, evidence)));
            state.play(&written, AnnotationMode::Ignore).ok()?;
        }
        all.order_by_key(|(ply, evidence)| (evidence.is_of_fight(), *ply));
        Some(all)
    }

    /// What the move says with each `wanted` verdict, or `as_one` with any of them, to one who knows only `first`.
    ///
    /// `None` if it can have no such verdict whatever the earlier moves were.
    fn evidence(
        &self,
        first: &InfoSet,
        written: &WrittenMove,
        wanted: &dyn Fn(&Verdict) -> bool,
        as_one: bool,
    ) -> Option<Vec<Evidence>> {
        let blank = self.info_set()?.forgetting(first);
        let state = Self { position: self.position, knowledge: Knowledge::Armies(Box::new(blank)) };
        let events = match written.mv {
            Move::Play(from, to) => {
                let action = Action { from: B::square(from)?, to: B::square(to)? };
                state.events(action, state.check(action, &written.chain).ok()?).to_vec()
            }
            Move::GiveUp(seat, reason) if self.playing().contains(seat) => vec![Event::GiveUp(seat, reason)],
            Move::Skip(seat) if self.rules().skip_limit > 0 && seat == self.position.turn() => {
                vec![Event::Skip]
            }
            _ => return None,
        };
        let (blank, mut branches) = (state.info_set()?, Vec::new());
        events.into_iter().for_each(|event| blank.add_branches(&self.position, event, &mut branches));
        let branches: Vec<_> = branches.iter().filter(|branch| wanted(&branch.verdict)).collect();
        let together = if as_one { branches.len() } else { 1 };
        (!branches.is_empty()).then(|| branches.chunks(together).map(|some| blank.evidence(some)).collect())
    }

    /// Flip play: the flips that have used up a piece, or that showed the pieces of a fight.
    #[cold]
    pub(super) fn contradicted_by_flips(
        &self,
        verdicts: &[Verdict],
        refused: &WrittenMove,
    ) -> Option<Vec<usize>> {
        let (Move::Play(from, to), Some(Annotation { outcome: Some(claimed), piece, .. })) =
            (refused.mv, &refused.annotation)
        else {
            return None;
        };
        let action = Action { from: B::square(from)?, to: B::square(to)? };
        self.check(action, &refused.chain).ok()?;
        if let (Some(named), Knowledge::FaceDown(pool)) = (piece, &self.knowledge) {
            let is_left = pool.pieces().iter().any(|piece| piece.to_string() == named.to_string());
            let flips = (0..verdicts.len()).filter(|&ply| verdicts[ply].piece == *piece);
            return (pool.squares().contains(action.from) && !is_left).then(|| flips.collect());
        }
        let (attacker, defender) =
            (self.position.piece(action.from)?.kind(), self.position.piece(action.to)?.kind());
        let can_end_so = |attackers: Kinds, defenders: Kinds| {
            attackers
                .iter()
                .any(|one| defenders.iter().any(|other| self.rules().fight(one, other) == *claimed))
        };
        let (attacker, defender) = (Kinds::only(attacker), Kinds::only(defender));
        let points = match () {
            () if action.is_flip()
                || can_end_so(attacker, defender)
                || !can_end_so(Kinds::MOVING, Kinds::ALL) =>
            {
                return None;
            }
            () if !can_end_so(attacker, Kinds::ALL) => vec![from],
            () if !can_end_so(Kinds::MOVING, defender) => vec![to],
            () => vec![from, to],
        };
        let mut plies: Vec<_> = points.into_iter().filter_map(|point| flip_of(verdicts, point)).collect();
        plies.order_by(Ord::cmp);
        Some(plies)
    }
}

/// The move that turned up the piece which now stands on `point`.
fn flip_of(verdicts: &[Verdict], mut point: Point) -> Option<usize> {
    verdicts.iter().rposition(|verdict| match verdict.mv {
        Move::Play(from, to) if to == point && verdict.outcome != Outcome::Loses => {
            point = from;
            verdict.outcome == Outcome::Flip
        }
        _ => false,
    })
}
