//! Taking moves back, making them again, and correcting an earlier one.

use serde::Serialize;

use super::Game;
use crate::game::{
    Annotation, AnnotationMode, Error, Language, Result, Status, Verdict, WrittenMove, refusal,
};

/// A move that `redo` can make.
#[derive(Clone)]
pub(super) struct TakenBack {
    /// With its ending.
    written: WrittenMove,
    /// Whether it was dropped as illegal. Unlike one that a person took back, it is tried again by each correction.
    was_dropped: bool,
}

/// What became of the later moves after [`Game::correct`]. With serde it has the members of the protocol's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Correction {
    /// How many of them were made again.
    pub kept: usize,
    /// The first that is no longer legal, and those after it.
    pub dropped: Vec<WrittenMove>,
    /// Why that one is not legal.
    pub refusal: Option<Error>,
    /// The game after the moves that were kept.
    #[serde(flatten)]
    pub status: Status,
}

impl Correction {
    /// The same with its refusal in this language.
    pub fn in_language(self, language: Language) -> Self {
        Self { refusal: self.refusal.map(|refusal| refusal.in_language(language)), ..self }
    }
}

impl Game {
    /// Takes back the last move, which [`Game::redo`] can make again.
    pub fn undo(&mut self) -> Result<()> {
        let written = self.verdicts().last().ok_or_else(|| refusal!(moves::NOTHING_TO_UNDO))?.annotated();
        self.history.undo()?;
        self.taken_back.push(TakenBack { written, was_dropped: false });
        Ok(())
    }

    /// Makes the next of the moves that were taken back, or dropped by a correction. Any other move forgets them.
    ///
    /// ```
    /// use qiju::{Config, Game, Variant};
    ///
    /// let mut game = Game::new(&Config::new(Variant::Cc2))?;
    /// let verdict = game.play(&"c1e5".parse()?)?;
    /// game.undo()?;
    /// assert_eq!(game.redoable().count(), 1);
    /// assert_eq!(game.redo()?, verdict);
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn redo(&mut self) -> Result<Verdict> {
        let written = self.redoable().next().ok_or_else(|| refusal!(moves::NOTHING_TO_REDO))?.clone();
        let relaxed = self.relaxed(&written);
        let judged = self.admit().and_then(|()| {
            let mut make = |written| self.history.announce(written, AnnotationMode::Check);
            make(&written).or_else(|_| make(&relaxed))
        });
        let verdict = judged.map_err(|error| self.explain(error, &relaxed))?;
        self.taken_back.pop();
        Ok(verdict)
    }

    /// The moves that [`Game::redo`] would make, in their order and with their endings.
    pub fn redoable(&self) -> impl Iterator<Item = &WrittenMove> {
        self.taken_back.iter().rev().map(|taken| &taken.written)
    }

    /// Puts another move or ending in the place of move number `ply`, counted from 1, and makes the later moves
    /// again as far as they stay legal.
    ///
    /// An outcome that follows from known pieces is judged anew, and one that had to be given must still be
    /// possible. The dropped moves stay [`redoable`](Game::redoable), and the next correction tries them again.
    /// So `ply` may also be that of the first of them.
    ///
    /// ```
    /// use qiju::{Config, Game, Seat, Variant};
    ///
    /// let mut config = Config::new(Variant::JunqiDark);
    /// config.set_up(Seat::P1, "MGDDEBBRRTTCCCPPPEEXXFLLL".parse()?)?;
    /// let mut game = Game::without_deal(&config)?;
    /// for written in ["c6c7:wins", "e7e6:wins", "c7c8:wins"] {
    ///     game.play(&written.parse()?)?;
    /// }
    ///
    /// // Had the division lost, it could not have moved on.
    /// let correction = game.correct(1, &"c6c7:loses".parse()?)?;
    /// assert_eq!((correction.kept, correction.dropped), (1, vec!["c7c8:wins".parse()?]));
    /// assert_eq!(game.correct(1, &"c6c7:wins".parse()?)?.kept, 2);
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn correct(&mut self, ply: usize, written: &WrittenMove) -> Result<Correction> {
        let plies = self.plies();
        if !(1..=plies + self.taken_back.len().min(1)).contains(&ply) {
            return Err(refusal!(moves::NO_SUCH_PLY, ply, plies));
        }
        let mut game = self.restarted();
        self.verdicts()[..ply - 1].iter().try_for_each(|verdict| game.replay(&verdict.annotated()))?;
        game.play(written).map_err(|error| error.at_ply(ply))?;

        game.taken_back.clone_from(&self.taken_back);
        if ply > plies {
            game.taken_back.pop();
            game.taken_back.iter_mut().for_each(|taken| taken.was_dropped = true);
        }
        let correction = game.go_on_with(self.verdicts().iter().skip(ply).map(Verdict::annotated).collect());
        *self = game;
        Ok(correction)
    }

    /// Makes these moves and then the dropped ones, as far as they are legal. The rest count as dropped.
    pub(crate) fn go_on_with(&mut self, moves: Vec<WrittenMove>) -> Correction {
        self.taken_back
            .extend(moves.into_iter().rev().map(|written| TakenBack { written, was_dropped: true }));
        let (before, mut refusal) = (self.plies(), None);
        while refusal.is_none() && self.has_dropped_moves() {
            refusal = self.redo().err().map(|error| error.at_ply(self.plies() + 1));
        }
        let dropped = self.taken_back.iter().rev().take_while(|taken| taken.was_dropped);
        let dropped = dropped.map(|taken| self.relaxed(&taken.written)).collect();
        Correction { kept: self.plies() - before, dropped, refusal, status: self.status() }
    }

    /// Whether the next move to redo was dropped as illegal.
    pub(crate) fn has_dropped_moves(&self) -> bool {
        self.taken_back.last().is_some_and(|taken| taken.was_dropped)
    }

    /// The move without the parts of its ending that follow from earlier moves, and may change with them.
    fn relaxed(&self, written: &WrittenMove) -> WrittenMove {
        let given = written.annotation.clone().filter(|_| self.history.needs_annotations());
        let annotation = if self.variant().has_layouts() {
            given.map(|given| Annotation { reason: None, ..given })
        } else {
            let flip = given.filter(|given| given.piece.is_some());
            flip.map(|Annotation { outcome, piece, .. }| Annotation {
                outcome,
                piece,
                ..Annotation::default()
            })
        };
        WrittenMove { annotation, ..written.clone() }
    }

    /// After a move: the moves that were taken back can still follow only if it was the next of them.
    #[inline]
    pub(super) fn note_move(&mut self) {
        if !self.taken_back.is_empty() {
            self.pass_taken_back();
        }
    }

    #[cold]
    fn pass_taken_back(&mut self) {
        let pathless = |written| WrittenMove { chain: Vec::new(), ..written };
        let made = self.verdicts().last().map(Verdict::annotated).map(pathless);
        if self.taken_back.pop().map(|taken| pathless(taken.written)) != made {
            self.taken_back.clear();
        }
    }
}
