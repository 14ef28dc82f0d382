//! A referee with the moves that led to its position, and the interface that hides which game it is.

use std::collections::hash_map::Entry;

use crate::game::encoding::Encode;
use crate::game::perft::Brake;
use crate::game::zobrist::KeyMap;
use crate::game::{
    Annotation, AnnotationMode, Belief, Geometry, Move, Piece, Reason, Result, Seat, Seats, Status, Verdict,
    View, WrittenMove, refusal,
};
use crate::players::{self, Player, PlayerConfig};
use crate::search::{Info, Job};

/// A copy of the position is kept this often, so that undoing a move replays only a few.
const CHECKPOINT_PLIES: usize = 128;

/// Any game with its history. The methods are [`Referee`](crate::game::Referee)'s unless they say otherwise.
pub(super) trait AnyHistory: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyHistory>;
    fn encoder(&self) -> &dyn Encode;
    fn verdicts(&self) -> &[Verdict];
    fn status(&self) -> Status;
    fn playing(&self) -> Seats;
    fn moves_in_text_order(&self) -> Vec<Move>;
    fn fen(&self) -> String;
    fn pieces(&self) -> Vec<Piece>;
    fn geometry(&self) -> Geometry;
    fn knows_pieces_of(&self, seat: Seat) -> bool;
    fn needs_annotations(&self) -> bool;
    fn beliefs(&self, seat: Seat) -> Vec<Belief>;
    fn perft(&self, depth: u32, brake: &Brake) -> Result<Vec<(Move, u64)>>;
    /// Makes the move and keeps its verdict.
    fn play(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<()>;
    fn play_nth(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Result<Move>;
    /// As `play`, and returns the verdict with its path.
    fn announce(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<Verdict>;
    fn contradicted(&self, refused: &WrittenMove) -> Vec<usize>;
    /// Takes back the last move, if there is one.
    fn undo(&mut self) -> Result<()>;
    /// The game at its first position, with all that `seat`, if given, did not know erased.
    fn restarted(&self, seat: Option<Seat>) -> Box<dyn AnyHistory>;
    /// The present position as `seat` knows it, without the moves.
    fn snapshot(&self, seat: Seat) -> Box<dyn AnyHistory>;
    /// What a player gets to see.
    fn view(&self, seat: Seat) -> Box<dyn AnyView>;
}

/// Any game's [`View`], with the methods of its [`Player`].
pub(super) trait AnyView {
    fn fen(&self) -> String;
    fn legal_moves(&self) -> Vec<Move>;
    fn moves_ahead(&self) -> u32;
    fn evaluate(&self, player_config: &PlayerConfig) -> i32;
    fn guesses(&self, player_config: &PlayerConfig) -> Vec<Belief>;
    fn progress_moves(&self) -> Option<Vec<Move>>;
    fn hops_to_see(&self, mv: Move) -> usize;
    fn think(&self, job: &Job, player_config: &PlayerConfig, report: &mut dyn FnMut(&Info)) -> Result<Info>;
}

#[derive(Clone)]
pub(super) struct History<R> {
    now: R,
    /// The first position, and the one after every `CHECKPOINT_PLIES` moves.
    checkpoints: Vec<R>,
    verdicts: Vec<Verdict>,
    /// In games with a repetition rule, the key of each position, and how often each has occurred.
    keys: Vec<Option<u64>>,
    occurrences: KeyMap<u8>,
}

impl<R: Player + Encode> History<R> {
    pub(super) fn boxed(start: R) -> Box<dyn AnyHistory> {
        Self::with_room(start, CHECKPOINT_PLIES)
    }

    fn with_room(start: R, plies: usize) -> Box<dyn AnyHistory> {
        let key = start.repetition_key();
        let room = if key.is_some() { plies } else { 0 };
        let mut history = Box::new(Self {
            checkpoints: vec![start.clone()],
            now: start,
            verdicts: Vec::with_capacity(plies),
            keys: Vec::with_capacity(plies),
            occurrences: KeyMap::with_capacity_and_hasher(room, Default::default()),
        });
        history.count(key);
        history
    }

    #[inline]
    fn push(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<()> {
        self.now.play(written, annotation_mode).map(|verdict| self.keep(verdict))
    }

    /// After a move: applies the repetition rule, and keeps the verdict.
    #[inline(always)]
    fn keep(&mut self, mut verdict: Verdict) {
        let key = self.now.repetition_key().filter(|_| verdict.status.turn().is_some());
        if self.count(key) >= 3 {
            self.now.end_by_repetition();
            verdict.status = self.now.status();
        }
        self.verdicts.push(verdict);
        if self.verdicts.len().is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.push(self.now.clone());
        }
    }

    /// Notes a position, and says how often it has now occurred.
    #[inline]
    fn count(&mut self, key: Option<u64>) -> u8 {
        self.keys.push(key);
        key.map_or(0, |key| {
            let count = self.occurrences.entry(key).or_default();
            *count += 1;
            *count
        })
    }
}

impl<R: Player + Encode> AnyHistory for History<R> {
    fn duplicate(&self) -> Box<dyn AnyHistory> {
        Box::new(self.clone())
    }

    fn encoder(&self) -> &dyn Encode {
        &self.now
    }

    fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    fn status(&self) -> Status {
        self.now.status()
    }

    fn playing(&self) -> Seats {
        self.now.playing()
    }

    fn moves_in_text_order(&self) -> Vec<Move> {
        self.now.moves_in_text_order()
    }

    fn fen(&self) -> String {
        self.now.fen()
    }

    fn pieces(&self) -> Vec<Piece> {
        self.now.pieces()
    }

    fn geometry(&self) -> Geometry {
        self.now.geometry()
    }

    fn knows_pieces_of(&self, seat: Seat) -> bool {
        self.now.knows_pieces_of(seat)
    }

    fn needs_annotations(&self) -> bool {
        self.checkpoints[0].needs_annotations()
    }

    fn beliefs(&self, seat: Seat) -> Vec<Belief> {
        self.now.masked(seat).beliefs()
    }

    fn perft(&self, depth: u32, brake: &Brake) -> Result<Vec<(Move, u64)>> {
        self.now.perft(depth, brake)
    }

    fn play(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<()> {
        if let Move::GiveUp(_, reason) = written.mv
            && !reason.is_for_giving_up()
        {
            return Err(refusal!(moves::NO_WAY_TO_GIVE_UP));
        }
        match &written.annotation {
            Some(annotation)
                if self.now.repetition_key().is_some()
                    && (annotation_mode == AnnotationMode::Check || self.now.needs_annotations()) =>
            {
                // The referee cannot see a repetition coming, so it is not told of one, and the check is here.
                let reason = annotation.reason.filter(|&reason| reason != Reason::Repetition);
                let rest = Some(Annotation { reason, ..annotation.clone() });
                self.push(&WrittenMove { annotation: rest, ..written.clone() }, AnnotationMode::Ignore)?;
                let verdict = &self.verdicts[self.verdicts.len() - 1];
                verdict.confirm(annotation).or_else(|refusal| self.undo().and(Err(refusal)))
            }
            _ => self.push(written, annotation_mode),
        }
    }

    fn play_nth(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Result<Move> {
        let verdict = self.now.play_nth(choose)?;
        let mv = verdict.mv;
        self.keep(verdict);
        Ok(mv)
    }

    fn announce(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<Verdict> {
        let before = self.now.clone();
        self.play(written, annotation_mode)?;
        let verdict = self.verdicts[self.verdicts.len() - 1].clone();
        Ok(match (verdict.mv, verdict.path()) {
            (Move::Play(from, to), []) => verdict.with_path(&before.path(from, to)),
            _ => verdict,
        })
    }

    fn contradicted(&self, refused: &WrittenMove) -> Vec<usize> {
        self.now.contradicted(&self.checkpoints[0], &self.verdicts, refused)
    }

    fn undo(&mut self) -> Result<()> {
        let Some(plies) = self.verdicts.len().checked_sub(1) else { return Ok(()) };
        let checkpoint = plies / CHECKPOINT_PLIES;
        let mut position = self.checkpoints[checkpoint].clone();
        for verdict in &self.verdicts[checkpoint * CHECKPOINT_PLIES..plies] {
            position.play(&verdict.annotated(), AnnotationMode::Ignore)?;
        }
        self.now = position;
        self.checkpoints.truncate(checkpoint + 1);
        self.verdicts.pop();
        if let Some(Entry::Occupied(mut count)) =
            self.keys.pop().flatten().map(|key| self.occurrences.entry(key))
        {
            *count.get_mut() -= 1;
            // Or a client that explores by `move` and `undo` would grow the map for ever.
            if *count.get() == 0 {
                count.remove();
            }
        }
        Ok(())
    }

    fn restarted(&self, seat: Option<Seat>) -> Box<dyn AnyHistory> {
        let start = &self.checkpoints[0];
        Self::with_room(seat.map_or_else(|| start.clone(), |seat| start.masked(seat)), 0)
    }

    fn snapshot(&self, seat: Seat) -> Box<dyn AnyHistory> {
        Self::with_room(self.now.masked(seat), 0)
    }

    fn view(&self, seat: Seat) -> Box<dyn AnyView> {
        let earlier = self.keys[..self.verdicts.len()].iter().flatten().copied().collect();
        Box::new(View::new(&self.now, seat, earlier, (&self.checkpoints[0], &self.verdicts)))
    }
}

impl<R: Player> AnyView for View<R> {
    fn fen(&self) -> String {
        self.position().fen()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves()
    }

    fn moves_ahead(&self) -> u32 {
        R::moves_ahead(self)
    }

    fn evaluate(&self, player_config: &PlayerConfig) -> i32 {
        R::evaluate(self, player_config)
    }

    fn guesses(&self, player_config: &PlayerConfig) -> Vec<Belief> {
        R::guesses(self, player_config)
    }

    fn progress_moves(&self) -> Option<Vec<Move>> {
        R::progress_moves(self)
    }

    fn hops_to_see(&self, mv: Move) -> usize {
        R::hops_to_see(self, mv)
    }

    fn think(&self, job: &Job, player_config: &PlayerConfig, report: &mut dyn FnMut(&Info)) -> Result<Info> {
        players::think(self, job, player_config, report)
    }
}
