//! A review in the making: which searches are done, and which come next.

use std::collections::VecDeque;

use super::analyst::Analyst;
use super::findings::Findings;
use super::mainline::{Mainline, Subject};
use super::report::Review;
use super::seats::seats_to_judge;
use super::task::{Found, Task};
use crate::game::{Language, Result, Seats, refusal};
use crate::record::Record;
use crate::search::{Limits, Signals};
use crate::variants::{Engine, Game, Options, Variant};

/// What to review, and how hard to look.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The nodes, depth or time for each search. Without any, it is the nodes that docs/review.md gives.
    pub limits: Limits,
    /// The seats to judge. If there are none, all whose pieces the record gives.
    pub seats: Seats,
    /// How many of the best moves get a line.
    pub multi_pv: usize,
    /// Whether a game with hidden pieces is also judged on the true board, which the record must then give.
    pub hindsight: bool,
    /// The language of each [`Explanation::text`](super::Explanation::text).
    pub language: Language,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        let (limits, seats, language) = Default::default();
        Self { limits, seats, multi_pv: 1, hindsight: false, language }
    }
}

/// Reviews a game one search after another, on the caller's thread.
///
/// With nodes or depth as the limit and one thread, the result is the same on every run.
///
/// ```
/// use qiju::{Language, Limits, Mark, Motif, Record, ReviewOptions, Reviewer, Signals};
///
/// let record: Record = "junqi-open fen .2F.../.1M.../...../...../...../...../\
///                       ...../...../...../...../.2M.../.1F... p1 moves b11c11 b2b1".parse()?;
/// let mut options = ReviewOptions::default();
/// options.limits = Limits::nodes(500);
///
/// let (mut reviewer, signals) = (Reviewer::new(&record, &options)?, Signals::default());
/// while reviewer.step(&signals)? {
///     let (done, total) = reviewer.progress();
///     println!("{done} of {total}");
/// }
/// let review = reviewer.review()?;
/// let blunder = &review.analysis[0];
/// assert_eq!((blunder.mark, blunder.chance_lost), (Some(Mark::Blunder), 1.0));
/// assert_eq!(blunder.reason.as_ref().unwrap().code, Motif::MissesWin);
/// assert!(blunder.comment.as_ref().unwrap().get(Language::Chinese).contains("军旗"));
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct Reviewer {
    seats: Seats,
    language: Language,
    /// The game as its players knew it, and in hindsight as it was.
    known: Mainline,
    truth: Option<Mainline>,
    queue: VecDeque<Task>,
    done: usize,
}

impl Reviewer {
    /// Refuses an illegal game, a seat whose pieces the record lacks, and hindsight without every piece.
    pub fn new(record: &Record, options: &ReviewOptions) -> Result<Self> {
        Self::with_engine(record, options, &Engine::default())
    }

    /// The same with the host, threads and networks of `engine`. Its skill and style do not count.
    pub fn with_engine(record: &Record, options: &ReviewOptions, engine: &Engine) -> Result<Self> {
        Self::of_game(record.game()?, options, engine)
    }

    pub(crate) fn of_game(game: Game, options: &ReviewOptions, engine: &Engine) -> Result<Self> {
        Engine::default().set_options(Options { multi_pv: options.multi_pv, ..Options::default() })?;
        let (seats, analyst) =
            (seats_to_judge(&game, options.seats)?, Analyst::new(engine, &options.limits, game.config()));
        let truth = (options.hindsight && game.variant().has_secrets()).then(|| {
            let subject = Subject {
                game: revealed(&game)?,
                analyst: analyst.for_hindsight(&options.limits),
                multi_pv: 1,
                is_hindsight: true,
            };
            Mainline::new(subject, seats)
        });
        let known =
            Mainline::new(Subject { game, analyst, multi_pv: options.multi_pv, is_hindsight: false }, seats)?;
        let (language, truth) = (options.language, truth.transpose()?);
        let mut reviewer = Self { seats, language, known, truth, queue: VecDeque::new(), done: 0 };
        reviewer.plan();
        Ok(reviewer)
    }

    /// Does the searches for one move, and says whether there are more to do.
    ///
    /// If `signals` stop it, it does nothing, and a later call with new signals goes on from there.
    pub fn step(&mut self, signals: &Signals) -> Result<bool> {
        let Some(task) = self.queue.front() else { return Ok(false) };
        let found = task.run(signals)?;
        if !signals.is_stopped() {
            self.queue.pop_front();
            self.accept(found);
            self.plan();
        }
        Ok(!self.queue.is_empty())
    }

    /// The steps that are done, and those known of in all. The total grows as moves turn out to need a second look.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.done + self.queue.len())
    }

    /// Takes steps until the review is complete or `signals` stop it. `progress` is called after each.
    pub fn run(&mut self, signals: &Signals, mut progress: impl FnMut(usize, usize)) -> Result<Review> {
        while !self.queue.is_empty() && !signals.is_stopped() {
            self.step(signals)?;
            let (done, total) = self.progress();
            progress(done, total);
        }
        self.review()
    }

    /// Hands out the searches in rounds. Those of one round may run in any order, or at once.
    pub(crate) fn run_rounds(
        &mut self,
        mut run: impl FnMut(Vec<Task>) -> Result<Vec<Found>>,
    ) -> Result<Review> {
        while !self.queue.is_empty() {
            run(std::mem::take(&mut self.queue).into())?.into_iter().for_each(|found| self.accept(found));
            self.plan();
        }
        self.review()
    }

    fn accept(&mut self, found: Found) {
        let mainline = self.truth.as_mut().filter(|_| found.is_hindsight).unwrap_or(&mut self.known);
        let index = found.index;
        mainline.found[index] = Some(found);
        self.done += 1;
    }

    /// Begins the next round once the last is done.
    fn plan(&mut self) {
        if self.queue.is_empty() {
            self.queue.extend(std::iter::once(&self.known).chain(&self.truth).flat_map(Mainline::tasks));
        }
    }

    /// The review as far as it has come. It begins at the end of the game.
    pub fn review(&self) -> Result<Review> {
        let Self { seats, language, .. } = *self;
        Findings { seats, language, known: &self.known, truth: self.truth.as_ref() }
            .review(self.queue.is_empty())
    }
}

/// The same game with every piece in view. Flip play has no such form, and stays as it is.
fn revealed(game: &Game) -> Result<Game> {
    let (start, mut config) = (game.restarted(), game.config().clone());
    if start.pieces().iter().any(|piece| piece.letter == Some('U')) {
        return Err(refusal!(reviews::HINDSIGHT_NEEDS_PIECES));
    }
    if !game.variant().has_layouts() {
        return Ok(game.clone());
    }
    // This rule does nothing while pieces are hidden, and would forbid attacks that were made.
    config.set_rule("Suicide", "default")?;
    config.set_variant(if game.variant().seats() == 2 { Variant::JunqiOpen } else { Variant::Junqi4Open });
    let mut open = Game::from_fen(&config, &start.fen())?;
    game.moves().try_for_each(|written| open.replay(&written.mv.into()))?;
    Ok(open)
}
