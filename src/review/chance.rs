//! From scores to winning chances, and from the chance that a move lost to its mark.

use crate::game::{Seat, Seats};
use crate::render::chart::Mark;
use crate::search::{Line, Score};
use crate::variants::{Game, Variant};

/// The estimate that counts as good as a proved win, when the two are compared.
const DECISIVE: i32 = 1000;
/// The least loss of a move that puts off a proved win, or walks into a proved loss.
const SLIP: u32 = 75;
/// A move in Chinese Checkers, in hundredths.
pub const MOVE: i32 = 100;
/// What a wasted move counts as in `cc1`, so that one, two and three of them earn the three marks.
const WASTED_MOVE: f64 = 0.1;

/// How one position's scores are read.
#[derive(Clone, Copy)]
pub struct Scale {
    variant: Variant,
    /// How many sides can still win.
    sides: usize,
}

/// The move that was made and the best one, with the winning chance after each.
#[derive(Clone)]
pub struct Comparison {
    pub played: Line,
    /// The same as `played` if nothing is better.
    pub best: Line,
    pub chance: f64,
    pub best_chance: f64,
    pub loss: u32,
    scale: Scale,
}

impl Scale {
    /// `teams` holds each seat's team.
    pub fn new(variant: Variant, playing: Seats, teams: &[Seats]) -> Self {
        let leads = |seat: &Seat| (teams[seat.index()] & playing).iter().next() == Some(*seat);
        Self { variant, sides: playing.iter().filter(leads).count() }
    }

    pub fn of(game: &Game) -> Self {
        Self::new(game.variant(), game.playing(), &teams(game))
    }

    pub fn is_solo(self) -> bool {
        self.variant.seats() == 1
    }

    /// The least chance lost that earns a mark. One move decides a race, so chances swing further there.
    pub fn least_loss(self, mark: Mark) -> f64 {
        let losses = if self.variant.is_junqi() { [0.05, 0.1, 0.2] } else { [0.1, 0.2, 0.3] };
        losses[mark as usize]
    }

    /// Orders lines. Alone on the board a shorter way is better, proved or not.
    pub fn rank(self, line: &Line) -> i32 {
        match line.score {
            Score::Mate(moves @ 1..) if self.is_solo() => -MOVE * moves,
            score => score.rank(),
        }
    }

    /// The search's own chances, or else a logistic of the score that gives each side its share at 0.
    fn chance(self, line: &Line) -> f64 {
        let sides = self.sides.max(2) as f64;
        match (line.score, line.wdl) {
            (Score::Mate(moves), _) => f64::from(moves > 0),
            (_, Some([wins, draws, _])) => (f64::from(wins) + f64::from(draws) / sides) / 1000.0,
            (Score::Cp(hundredths), None) => {
                let per_logit = if self.variant.is_junqi() { 900.0 } else { 150.0 };
                1.0 / (1.0 + (sides - 1.0) * libm::exp(-f64::from(hundredths) / per_logit))
            }
        }
    }

    /// Holds `played` against the best of the other moves, if there is any.
    pub fn compare(self, played: Line, other: Option<&Line>) -> Comparison {
        let best = other.filter(|other| self.rank(other) > self.rank(&played)).unwrap_or(&played).clone();
        let (chance, best_chance, loss) = if self.is_solo() {
            let loss = loss(Score::Cp(self.rank(&best)), Score::Cp(self.rank(&played)));
            ((1.0 - WASTED_MOVE * f64::from(loss) / f64::from(MOVE)).max(0.0), 1.0, loss)
        } else {
            let chance = self.chance(&played);
            (chance, self.chance(&best).max(chance), loss(best.score, played.score))
        };
        Comparison {
            played,
            best,
            chance: rounded(chance),
            best_chance: rounded(best_chance),
            loss,
            scale: self,
        }
    }
}

impl Comparison {
    pub fn chance_lost(&self) -> f64 {
        rounded(self.best_chance - self.chance)
    }

    /// To let a proved win slip is an inaccuracy even while the game stays won.
    pub fn mark(&self) -> Option<Mark> {
        let by_chance = Mark::ALL.iter().rfind(|&&mark| self.chance_lost() >= self.scale.least_loss(mark));
        by_chance.copied().or(self.misses_win().then_some(Mark::Inaccuracy))
    }

    pub fn misses_win(&self) -> bool {
        matches!(self.best.score, Score::Mate(1..)) && !matches!(self.played.score, Score::Mate(1..))
    }
}

/// Each seat's team.
pub fn teams(game: &Game) -> Vec<Seats> {
    game.geometry().seats.iter().map(|info| info.team).collect()
}

pub fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

fn worth(score: Score) -> i32 {
    match score {
        Score::Cp(hundredths) => hundredths,
        Score::Mate(1..) => DECISIVE,
        Score::Mate(_) => -DECISIVE,
    }
}

/// In hundredths, and at most the distance from a win to a loss.
fn loss(best: Score, played: Score) -> u32 {
    let gap = (worth(best) - worth(played)).clamp(0, 2 * DECISIVE).unsigned_abs();
    match (best, played) {
        _ if best.rank() <= played.rank() => 0,
        (Score::Cp(_), Score::Cp(_)) => gap,
        // In a lost game no move loses anything.
        (Score::Mate(..=0), _) => 0,
        _ => gap.max(SLIP),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Move;
    use crate::variants::Config;
    use Score::{Cp, Mate};

    fn compared(variant: Variant, best: Score, played: Score) -> Comparison {
        let line = |score| Line::new(score, vec![Move::Pass]);
        Scale::of(&Game::new(&Config::new(variant)).unwrap()).compare(line(played), Some(&line(best)))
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

    #[test]
    fn a_mark_goes_by_the_chance_that_was_lost() {
        let mark = |best, played| compared(Variant::Cc2, best, played).mark();
        assert_eq!(mark(Cp(100), Cp(-300)), Some(Mark::Blunder));
        assert_eq!(mark(Cp(1500), Cp(1100)), None);
        assert_eq!(mark(Cp(-1500), Mate(-3)), None);
        assert_eq!(mark(Mate(1), Cp(1500)), Some(Mark::Inaccuracy));
    }

    #[test]
    fn a_level_game_gives_each_side_its_share() {
        let chance = |variant| compared(variant, Cp(0), Cp(0)).chance;
        assert_eq!([Variant::Cc2, Variant::Cc4, Variant::Junqi4Open].map(chance), [0.5, 0.25, 0.5]);
    }

    #[test]
    fn alone_on_the_board_the_wasted_moves_count() {
        let mark = |best, played| compared(Variant::Cc1, best, played).mark();
        assert_eq!(mark(Mate(5), Mate(6)), Some(Mark::Inaccuracy));
        assert_eq!(mark(Cp(-2000), Cp(-2300)), Some(Mark::Blunder));
        assert_eq!(mark(Mate(9), Cp(-900)), None);
    }
}
