//! Mining a game for puzzles.

use std::sync::Arc;

use super::analyst::{Analyst, Effort, Probe};
use super::chance::{Comparison, Scale};
use super::mainline::{self, Subject, Turn};
use super::motifs;
use super::odds::kind_of;
use super::puzzle::{Puzzle, Theme};
use super::report::{Explanation, Motif};
use super::seats::seats_to_judge;
use crate::game::{Move, Result, Seat, Seats, refusal};
use crate::junqi::Kind;
use crate::players::Style;
use crate::record::{RESULT_TAG, Record, Tags};
use crate::search::{Limits, Score, Signals};
use crate::variants::{Engine, Game, Options};

/// How many times the limits the confirming search gets.
const CONFIRMATION: u32 = 10;
/// The usual margins, each halfway between an inaccuracy and a mistake.
const JUNQI_MARGIN: f64 = 0.075;
const CHECKERS_MARGIN: f64 = 0.15;
/// The most moves that the solver is asked for.
const MOST_OWN_MOVES: usize = 3;

/// Which positions make puzzles, and how hard to look.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// As in [`ReviewOptions`](super::ReviewOptions), for the first search of each position.
    pub limits: Limits,
    /// The seats whose turns are tried. If there are none, all whose pieces the record gives.
    pub seats: Seats,
    /// The winning chance by which the solution must beat every other move: above 0, and at most 1.
    ///
    /// Without it, it is 0.075 in Junqi and 0.15 in Chinese Checkers.
    pub margin: Option<f64>,
}

/// Looks through a game for puzzles, one position after another, on the caller's thread.
///
/// ```
/// use qiju::{Limits, PuzzleMiner, PuzzleOptions, Record, Signals, Theme};
///
/// let record: Record = "junqi-open fen .2F.../.1M.../...../...../...../...../\
///                       ...../...../...../...../.2M.../.1F... p1 moves b11c11".parse()?;
/// let mut options = PuzzleOptions::default();
/// options.limits = Limits::nodes(200);
///
/// let puzzles = PuzzleMiner::new(&record, &options)?.run(&Signals::default(), |_, _| {})?;
/// assert_eq!((puzzles[0].theme, puzzles[0].solution[0].to_string()), (Theme::TakeFlag, "b11b12".into()));
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct PuzzleMiner {
    tasks: Vec<PuzzleTask>,
    found: Vec<Option<Puzzle>>,
}

impl PuzzleMiner {
    /// Refuses an illegal game, a seat whose pieces the record lacks, and a margin out of range.
    pub fn new(record: &Record, options: &PuzzleOptions) -> Result<Self> {
        Self::with_engine(record, options, &Engine::default())
    }

    /// The same with the host, threads and networks of `engine`. Its skill and style do not count.
    pub fn with_engine(record: &Record, options: &PuzzleOptions, engine: &Engine) -> Result<Self> {
        let margin = options.margin;
        if !margin.is_none_or(|margin| margin > 0.0 && margin <= 1.0) {
            return Err(refusal!(reviews::BAD_MARGIN));
        }
        let (game, mut tags) = (record.game()?, Tags::default());
        // Where pieces are hidden, any tag may give away a seed or a layout.
        let is_kept = |key: &str| {
            let is_outdated =
                [RESULT_TAG, "solution", "theme", "difficulty"].iter().any(|it| it.eq_ignore_ascii_case(key));
            !is_outdated && !game.variant().has_secrets()
        };
        record
            .tags()
            .iter()
            .filter(|(key, _)| is_kept(key))
            .try_for_each(|(key, value)| tags.set(key, value))?;
        let turns = mainline::turns(&game, seats_to_judge(&game, options.seats)?, false)?;
        let analyst = Analyst::new(engine, &options.limits, game.config());
        let source = Arc::new((Subject { game, analyst, multi_pv: 2, is_hindsight: false }, tags));
        let tasks =
            turns.into_iter().map(|turn| PuzzleTask { source: Arc::clone(&source), turn, margin }).collect();
        Ok(Self { tasks, found: Vec::new() })
    }

    /// Tries one position, and says whether there are more. If `signals` stop it, it does nothing.
    pub fn step(&mut self, signals: &Signals) -> Result<bool> {
        let found = self.tasks.get(self.found.len()).map(|task| task.run(signals)).transpose()?;
        self.found.extend(found.filter(|_| !signals.is_stopped()));
        Ok(self.found.len() < self.tasks.len())
    }

    /// The positions that have been tried, and how many there are in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.found.len(), self.tasks.len())
    }

    /// Takes steps to the end of the game, or until `signals` stop it. `progress` is called after each.
    pub fn run(&mut self, signals: &Signals, mut progress: impl FnMut(usize, usize)) -> Result<Vec<Puzzle>> {
        while self.found.len() < self.tasks.len() && !signals.is_stopped() {
            self.step(signals)?;
            progress(self.found.len(), self.tasks.len());
        }
        Ok(self.puzzles())
    }

    /// Hands out all positions, which may be tried at once. `run` keeps their order.
    pub(crate) fn run_all(
        mut self,
        run: impl FnOnce(Vec<PuzzleTask>) -> Result<Vec<Option<Puzzle>>>,
    ) -> Result<Vec<Puzzle>> {
        self.found = run(std::mem::take(&mut self.tasks))?;
        Ok(self.puzzles())
    }

    /// The puzzles so far, in the order of play. One that only repeats a part of the seat's last is left out.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let mut last = [None::<&Puzzle>; Seat::MAX];
        let mut puzzles = Vec::new();
        for puzzle in self.found.iter().flatten() {
            let earlier = &mut last[puzzle.seat.index()];
            if earlier.is_none_or(|earlier| !earlier.solution.contains(&puzzle.solution[0])) {
                *earlier = Some(puzzle);
                puzzles.push(puzzle.clone());
            }
        }
        puzzles
    }
}

/// The searches for one position, which can run on any thread.
pub struct PuzzleTask {
    /// The game, and the tags that its puzzles inherit.
    source: Arc<(Subject, Tags)>,
    turn: Turn,
    margin: Option<f64>,
}

/// A move that two searches have found to be clearly best.
struct ClearMove {
    /// The next best move, held against it.
    compared: Comparison,
    /// The depth from which the longer search stayed with it.
    depth: u32,
}

impl PuzzleTask {
    pub fn run(&self, signals: &Signals) -> Result<Option<Puzzle>> {
        let ((subject, tags), seat) = (&*self.source, self.turn.seat);
        let (game, analyst) = (subject.after(self.turn.plies)?, &subject.analyst);
        let Some(ClearMove { mut compared, depth }) = self.clear_move(&game, signals)? else {
            return Ok(None);
        };
        // From here on there is only what the seat knew.
        let (seen, probe) = (game.seen_by(seat)?, &mut analyst.probe(1, signals));
        probe.extend(&seen, &mut compared.best)?;
        probe.extend(&seen, &mut compared.played)?;
        let theme = theme(&motifs::explain(analyst, &seen, &compared)?);
        let solution = self.solution(&seen, compared.best.pv, signals)?;
        let difficulty = difficulty(is_greedy(probe, &seen, solution[0])?, depth, solution.len());
        let record = if game.variant().has_secrets() {
            Record::seen_by(&game, seat)?
        } else {
            Record::of(&game, tags.clone())
        };
        Puzzle::new(record, &solution, theme, difficulty).map(Some)
    }

    fn clear_move(&self, game: &Game, signals: &Signals) -> Result<Option<ClearMove>> {
        let (analyst, scale) = (&self.source.0.analyst, Scale::of(game));
        let margin =
            self.margin.unwrap_or(if game.variant().is_junqi() { JUNQI_MARGIN } else { CHECKERS_MARGIN });
        let is_clear = |compared: &Comparison| {
            // Alone on the board, a move is clearly best if it alone is proved to begin a shortest way.
            let is_shortest =
                [&compared.best, &compared.played].iter().all(|it| matches!(it.score, Score::Mate(_)));
            if scale.is_solo() { is_shortest && compared.loss > 0 } else { compared.chance_lost() >= margin }
        };
        let clear =
            |lines: Vec<_>| Some(scale.compare(lines.get(1).cloned()?, lines.first())).filter(is_clear);
        let Some(first) = clear(analyst.probe(1, signals).search(game, &[], 2, Effort::Times(1))?) else {
            return Ok(None);
        };
        // The second search shares neither the table nor the random choices of the first.
        let (mut probe, mv, mut depth) = (analyst.probe(CONFIRMATION, signals), first.best.pv[0], 1);
        let options = probe.engine.options().clone();
        probe.engine.set_options(Options { search_seed: options.search_seed.wrapping_add(1), ..options })?;
        let lines = probe.search_reporting(game, &[], 2, Effort::Times(CONFIRMATION), &mut |info| {
            if info.best_move() != Some(mv) {
                depth = info.depth + 1;
            }
        })?;
        Ok(clear(lines)
            .filter(|second| second.best.pv[0] == mv)
            .map(|compared| ClearMove { compared, depth }))
    }

    /// The first move of `line`. With one or two seats and nothing hidden, it goes on while each next move is as clear.
    fn solution(&self, game: &Game, mut line: Vec<Move>, signals: &Signals) -> Result<Vec<Move>> {
        let (mut game, mut solution) = (game.clone(), vec![line[0]]);
        let round = game.playing().len();
        let goes_on = !game.variant().has_secrets() && round <= 2;
        while goes_on && solution.len() <= round * (MOST_OWN_MOVES - 1) && line.len() >= round {
            line[..round].iter().try_for_each(|&mv| game.replay(&mv.into()))?;
            let next = game.status().turn().map(|_| self.clear_move(&game, signals)).transpose()?;
            let Some(ClearMove { compared, .. }) = next.flatten() else { break };
            solution.extend(line[1..round].iter().chain(&compared.best.pv[..1]));
            line = compared.best.pv;
        }
        Ok(solution)
    }
}

/// Whether the move is the one that gains most at once.
fn is_greedy(probe: &mut Probe, game: &Game, mv: Move) -> Result<bool> {
    probe.engine.set_options(Options { style: Style::Greedy, ..probe.engine.options().clone() })?;
    let lines = probe.search(game, &[], 2, Effort::Times(1))?;
    Ok(lines[0].pv[0] == mv && lines.get(1).is_none_or(|next| next.score != lines[0].score))
}

/// One more for each thing that makes a puzzle hard.
fn difficulty(is_greedy: bool, depth: u32, plies: usize) -> u8 {
    1 + [!is_greedy, depth >= 2, depth >= 5, plies > 1].into_iter().map(u8::from).sum::<u8>()
}

/// The solution achieves what the next best move fails to.
fn theme(failure: &Explanation) -> Theme {
    match failure.code {
        Motif::MissesWin if failure.pieces.get(1).and_then(kind_of) == Some(Kind::Flag) => Theme::TakeFlag,
        Motif::MissesWin => Theme::ForcedWin,
        Motif::OpensFlag => Theme::DefendFlag,
        Motif::AllowsWin => Theme::AvoidLoss,
        Motif::AllowsDraw => Theme::AvoidDraw,
        Motif::MissesAmbush => Theme::SetAmbush,
        Motif::MissesCapture => Theme::WinPiece,
        Motif::ExposesPiece | Motif::LastEngineer | Motif::HangsPiece | Motif::LosesPiece => Theme::SavePiece,
        Motif::YieldsCamp | Motif::MissesCamp => Theme::HoldCamp,
        Motif::MissesChain => Theme::LongChain,
        Motif::AllowsChain => Theme::BlockChain,
        Motif::MissesLadder => Theme::BuildLadder,
        Motif::StrandsPeg | Motif::NeglectsRear => Theme::KeepTogether,
        Motif::LosingAttack
        | Motif::RiskyAttack
        | Motif::WastesBomb
        | Motif::MissesTrade
        | Motif::MissesProbe
        | Motif::LosesGround
        | Motif::Better => Theme::BestMove,
    }
}
