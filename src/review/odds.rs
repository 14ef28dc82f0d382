//! How a fight may end, as far as a seat can tell.

use super::analyst::Analyst;
use super::chance::rounded;
use super::report::{Attack, Luck, Odds};
use crate::game::{Belief, Move, Outcome, Piece, Point, Result, Seat};
use crate::junqi::Kind;
use crate::variants::Game;

/// An end is luck if one so good, or so bad, had at most this chance.
const SURPRISE: f64 = 1.0 / 3.0;

pub fn kind_of(piece: &Piece) -> Option<Kind> {
    Kind::from_letter(piece.letter?)
}

pub fn piece_on(pieces: &[Piece], point: Point) -> Option<Piece> {
    pieces.iter().find(|piece| piece.point == point).copied()
}

/// The kinds that a piece may be, with their chances.
pub fn kinds(piece: &Piece, beliefs: &[Belief]) -> Vec<(Kind, f64)> {
    if let Some(kind) = kind_of(piece) {
        return vec![(kind, 1.0)];
    }
    let chances =
        beliefs.iter().filter(|belief| belief.point == piece.point).flat_map(|belief| &belief.chances);
    let possible = chances.filter(|(_, chance)| *chance > 0.0);
    possible
        .filter_map(|(letter, chance)| Some((Kind::from_letter(letter.chars().last()?)?, *chance)))
        .collect()
}

impl Odds {
    pub(super) fn certain(outcome: Outcome) -> Self {
        let is = |other| f64::from(outcome == other);
        Self { wins: is(Outcome::Wins), trades: is(Outcome::Trades), loses: is(Outcome::Loses) }
    }

    /// One of the two pieces is known. The attacker is neither a mine nor a flag, since it moves.
    pub(super) fn of_fight(game: &Game, attacker: &Piece, defender: &Piece, beliefs: &[Belief]) -> Self {
        let explodes = game.config().rules().any(|rule| rule == ("Mines", "explode"));
        let against_mine = if explodes { Outcome::Trades } else { Outcome::Loses };
        let (mut sums, defenders) = ([0.0; 3], kinds(defender, beliefs));
        for (attacker, chance) in kinds(attacker, beliefs).into_iter().filter(|(kind, _)| kind.can_move()) {
            for &(defender, other_chance) in &defenders {
                let outcome = attacker.fight(defender, against_mine);
                sums[usize::from(outcome != Outcome::Wins) + usize::from(outcome == Outcome::Loses)] +=
                    chance * other_chance;
            }
        }
        let total: f64 = sums.iter().sum();
        let [wins, trades, loses] = sums.map(|sum| share(sum, total));
        Self { wins, trades, loses }
    }

    /// 1 for a win, and a half for a trade.
    pub(super) fn points(self) -> f64 {
        self.wins + self.trades / 2.0
    }

    /// The chance of either of two ends, which is 1 only if the third is impossible.
    pub(super) fn all_but(third: f64) -> f64 {
        rounded(1.0 - third)
    }

    fn luck(self, outcome: Outcome) -> Option<Luck> {
        let (as_good, as_bad) = match outcome {
            Outcome::Wins => (self.wins, 1.0),
            Outcome::Trades => (Self::all_but(self.loses), Self::all_but(self.wins)),
            _ => (1.0, self.loses),
        };
        (as_good <= SURPRISE).then_some(Luck::Lucky).or((as_bad <= SURPRISE).then_some(Luck::Unlucky))
    }
}

/// A part of a total, rounded so that only nothing is 0 and only all of it is 1.
pub fn share(part: f64, total: f64) -> f64 {
    match part {
        ..=0.0 => 0.0,
        _ if part >= total => 1.0,
        _ => rounded(part / total).clamp(0.001, 0.999),
    }
}

/// What `seat` could expect of its move, if that was an attack in a game with hidden pieces.
pub fn attack(
    analyst: &Analyst,
    game: &Game,
    seat: Seat,
    mv: Move,
    outcome: Outcome,
) -> Result<Option<Attack>> {
    let (Move::Play(from, to), Outcome::Wins | Outcome::Trades | Outcome::Loses, true) =
        (mv, outcome, game.variant().has_secrets())
    else {
        return Ok(None);
    };
    let pieces = game.position_seen_by(seat)?.pieces();
    let Some((attacker, defender)) = piece_on(&pieces, from).zip(piece_on(&pieces, to)) else {
        return Ok(None);
    };
    let (odds, guess) = if kind_of(&defender).is_some() {
        (Odds::certain(outcome), Odds::certain(outcome))
    } else {
        let by = |beliefs: Vec<Belief>| Odds::of_fight(game, &attacker, &defender, &beliefs);
        (by(game.beliefs(seat)?), by(analyst.guess(game, seat)?))
    };
    Ok(Some(Attack { odds, guess, outcome, luck: guess.luck(outcome) }))
}
