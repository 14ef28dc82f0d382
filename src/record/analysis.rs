//! What each move of a game lost against the best, judged on what its player knew.

use crate::game::{ErrorCode, Move, Result, Seat, Seats, WrittenMove, refusal};
pub use crate::render::chart::Mark;
use crate::search::{Limits, Line, Score, Signals};
use crate::variants::{Engine, Game, Options};

/// How many plies share one hash table. It is fixed, so that the result is the same for any number of jobs.
const STRETCH_PLIES: usize = 8;
/// The estimate that counts as good as a proved win, when the two are compared.
const DECISIVE: i32 = 1000;
/// The least loss that earns each mark.
const MARKS: [(u32, Mark); 3] = [(300, Mark::Blunder), (150, Mark::Mistake), (SLIP, Mark::Inaccuracy)];
const SLIP: u32 = 75;

/// How hard to look at each move.
#[derive(Clone)]
pub struct Method {
    pub limits: Limits,
    pub multi_pv: usize,
}

/// One move, held against the best. Scores are for the mover.
pub struct Judgement {
    /// Counted from 1.
    pub ply: usize,
    pub seat: Seat,
    pub played: Line,
    /// The same as `played` if nothing better was found.
    pub best: Line,
    /// The best lines of a search of all moves.
    pub lines: Vec<Line>,
}

impl Judgement {
    /// In hundredths, and at most the distance from a win to a loss.
    pub fn loss(&self) -> u32 {
        loss(self.best.score, self.played.score)
    }

    /// The part of the loss that came while the game was still open.
    fn harm(&self) -> i32 {
        let bounded = |line: &Line| worth(line.score).clamp(-DECISIVE, DECISIVE);
        bounded(&self.best) - bounded(&self.played)
    }

    pub fn mark(&self) -> Option<Mark> {
        MARKS.into_iter().find(|&(least, _)| self.loss() >= least).map(|(_, mark)| mark)
    }
}

fn worth(score: Score) -> i32 {
    match score {
        Score::Cp(hundredths) => hundredths,
        Score::Mate(1..) => DECISIVE,
        Score::Mate(_) => -DECISIVE,
    }
}

fn loss(best: Score, played: Score) -> u32 {
    let gap = (worth(best) - worth(played)).clamp(0, 2 * DECISIVE).unsigned_abs();
    match (best, played) {
        _ if best.rank() <= played.rank() => 0,
        (Score::Cp(_), Score::Cp(_)) => gap,
        // In a lost game no move loses anything.
        (Score::Mate(..=0), _) => 0,
        // To put off a proved win, or to walk into a proved loss, is never nothing.
        _ => gap.max(SLIP),
    }
}

/// How one seat played.
pub struct Summary<'a> {
    pub seat: Seat,
    moves: Vec<&'a Judgement>,
}

impl<'a> Summary<'a> {
    pub fn of(seat: Seat, judgements: &'a [Judgement]) -> Self {
        Self { seat, moves: judgements.iter().filter(|judged| judged.seat == seat).collect() }
    }

    pub fn moves(&self) -> usize {
        self.moves.len()
    }

    pub fn mean_loss(&self) -> u64 {
        let (total, moves) = (
            self.moves.iter().map(|judged| u64::from(judged.loss())).sum::<u64>(),
            self.moves().max(1) as u64,
        );
        (total + moves / 2) / moves
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.moves.iter().filter(|judged| judged.mark() == Some(mark)).count()
    }

    /// The first of the moves that lost most, if any lost something. What was lost in a decided game counts last.
    pub fn worst(&self) -> Option<&'a Judgement> {
        let losing = self.moves.iter().rev().copied().filter(|judged| judged.loss() > 0);
        losing.max_by_key(|judged| (judged.harm(), judged.loss()))
    }
}

/// The seats to judge: those `wanted`, or if there are none, all whose pieces the game was given.
pub fn seats_to_judge(game: &Game, wanted: Seats) -> Result<Seats> {
    let start = game.restarted();
    let known: Seats =
        Seats::first(game.variant().seats()).iter().filter(|&seat| start.knows_pieces_of(seat)).collect();

    match wanted.iter().find(|&seat| !known.contains(seat)) {
        Some(seat) => {
            game.config().check_seat(seat, ErrorCode::Syntax)?;
            Err(refusal!(moves::SEAT_NOT_RECORDED, seat))
        }
        None if known.is_empty() => Err(refusal!(moves::NO_SEAT_RECORDED)),
        None => Ok(if wanted.is_empty() { known } else { wanted }),
    }
}

/// A few moves in a row, which can be judged apart from the rest of their game.
pub struct Stretch {
    game: Game,
    moves: Vec<WrittenMove>,
    seats: Seats,
    pub is_last: bool,
}

/// The game in stretches, of which there is at least one.
pub fn stretches(game: &Game, seats: Seats) -> impl ExactSizeIterator<Item = Result<Stretch>> + Send + use<> {
    let (mut now, mut moves) = (game.restarted(), game.moves().collect::<Vec<_>>().into_iter());
    (0..moves.len().div_ceil(STRETCH_PLIES).max(1)).map(move |_| {
        let (game, taken): (_, Vec<_>) = (now.clone(), moves.by_ref().take(STRETCH_PLIES).collect());
        taken.iter().try_for_each(|written| now.replay(written))?;
        Ok(Stretch { game, moves: taken, seats, is_last: moves.len() == 0 })
    })
}

impl Stretch {
    /// Judges the chosen seats' moves, other than giving up and agreeing a draw.
    pub fn judge(mut self, method: &Method) -> Result<Vec<Judgement>> {
        let (mut engine, mut judgements) = (Engine::default(), Vec::new());
        for written in &self.moves {
            let seat = self.game.mover()?;
            if self.seats.contains(seat) && matches!(written.mv, Move::Play(..) | Move::Pass) {
                judgements.push(method.judge(&mut engine, &self.game, seat, written.mv)?);
            }
            self.game.replay(written)?;
        }
        Ok(judgements)
    }
}

impl Method {
    fn judge(&self, engine: &mut Engine, game: &Game, seat: Seat, mv: Move) -> Result<Judgement> {
        let mut search = |among: &[Move], multi_pv| {
            engine.set_options(Options { multi_pv, ..Options::default() })?;
            let limits = Limits { search_moves: among.to_vec(), ..self.limits.clone() };
            engine.search(game, &limits, &Signals::default(), |_| {}).map(|info| info.lines)
        };
        let line_of = |lines: &[Line]| lines.iter().find(|line| line.pv[0] == mv).cloned();
        let lines = search(&[], self.multi_pv)?;
        // Scores of two searches do not compare, and a sampling search spends little on moves that it dislikes.
        // So a move that is not surely placed gets a search of its own against the best.
        let placed = if game.variant().has_secrets() { &lines[..1] } else { &lines };
        let rivals =
            if line_of(placed).is_some() { placed.to_vec() } else { search(&[lines[0].pv[0], mv], 2)? };
        let played = match line_of(&rivals) {
            Some(line) => line,
            None => search(&[mv], 1)?.swap_remove(0),
        };
        let best = if rivals[0].score.rank() > played.score.rank() { &rivals[0] } else { &played }.clone();
        Ok(Judgement { ply: game.plies() + 1, seat, played, best, lines })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Score::{Cp, Mate};

    #[test]
    fn the_worst_move_is_where_the_game_was_lost() {
        let line = |score| Line::new(Cp(score), vec![Move::Pass]);
        let judged = |(ply, best, played)| Judgement {
            ply,
            seat: Seat::P1,
            best: line(best),
            played: line(played),
            lines: Vec::new(),
        };
        let game = [(1, 0, -50), (3, -50, -600), (5, -1900, -3900)].map(judged);
        assert_eq!(Summary::of(Seat::P1, &game).worst().map(|worst| worst.ply), Some(3));
    }

    #[test]
    fn losses_between_estimates_and_proofs() {
        for (best, played, lost) in [
            (Cp(40), Cp(-60), 100),
            (Cp(-2400), Cp(-2500), 100),
            (Cp(10), Cp(30), 0),
            (Cp(3000), Cp(-3000), 2000),
            (Mate(2), Mate(2), 0),
            (Mate(1), Mate(4), 75),
            (Mate(1), Cp(200), 800),
            (Mate(1), Cp(1500), 75),
            (Cp(0), Mate(-1), 1000),
            (Mate(3), Mate(-3), 2000),
            (Mate(-5), Mate(-1), 0),
        ] {
            assert_eq!(loss(best, played), lost, "{best} against {played}");
        }
    }
}
