//! What a game's moves come to: each seat's accuracy, and the turning points.

use super::chance::{Scale, rounded};
use super::report::{Luck, MoveReview, Odds, SeatReview, TurningPoint};
use crate::game::sort::CompactSort;
use crate::game::{Outcome, Seat};
use crate::render::chart::Mark;
use crate::variants::Game;

/// The weight of a move in a game that is decided, beside 1 in a level one.
const DECIDED_WEIGHT: f64 = 0.1;
const MOST_TURNING_POINTS: usize = 3;

pub fn seat_review(seat: Seat, scale: Scale, analysis: &[MoveReview]) -> SeatReview {
    let moves: Vec<_> = analysis.iter().filter(|judged| judged.seat == seat).collect();
    let count = |mark| moves.iter().filter(|judged| judged.mark == Some(mark)).count();
    let (total_loss, divisor) =
        (moves.iter().map(|it| u64::from(it.loss)).sum::<u64>(), moves.len().max(1) as u64);
    let harm = |judged: &&&MoveReview| ((judged.chance_lost * 1000.0).round() as u32, judged.loss);
    let attacks = || moves.iter().filter_map(|judged| judged.attack);
    SeatReview {
        seat,
        moves: moves.len(),
        mean_loss: (total_loss + divisor / 2) / divisor,
        inaccuracies: count(Mark::Inaccuracy),
        mistakes: count(Mark::Mistake),
        blunders: count(Mark::Blunder),
        worst_ply: moves
            .iter()
            .rev()
            .filter(|judged| judged.loss > 0)
            .max_by_key(harm)
            .map(|worst| worst.ply),
        accuracy: accuracy(&moves, scale),
        attacks: attacks().count(),
        attack_points: attacks().fold(0.0, |sum, attack| sum + Odds::certain(attack.outcome).points()),
        expected_attack_points: rounded(attacks().fold(0.0, |sum, attack| sum + attack.guess.points())),
    }
}

/// A move's accuracy halves with each mistake's worth of chance that it lost.
///
/// In their mean, moves count less as the game gets decided, where none can lose much.
fn accuracy(moves: &[&MoveReview], scale: Scale) -> Option<f64> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for judged in moves {
        let middle = (judged.chance + judged.best_chance) / 2.0;
        let weight = (4.0 * middle * (1.0 - middle)).max(DECIDED_WEIGHT);
        sum += weight * libm::exp2(-judged.chance_lost / scale.least_loss(Mark::Mistake));
        weights += weight;
    }
    (!moves.is_empty()).then(|| (1000.0 * sum / weights).round() / 10.0)
}

pub fn turning_points(game: &Game, scale: Scale, analysis: &[MoveReview]) -> Vec<TurningPoint> {
    let (mut all, mut last_moves) = (Vec::new(), [None::<&MoveReview>; Seat::MAX]);
    for judged in analysis {
        let MoveReview { ply, seat, best_chance, chance, .. } = *judged;
        if judged.mark.is_some() {
            all.push(TurningPoint { ply, seat, before: best_chance, after: chance, luck: None });
        }
        let last = last_moves[seat.index()].replace(judged).filter(|_| game.variant().has_secrets());
        all.extend(last.and_then(|last| surprise(game, last, judged)));
    }
    let swing = |point: &TurningPoint| rounded((point.after - point.before).abs());
    all.retain(|point| swing(point) >= scale.least_loss(Mark::Inaccuracy));
    all.order_by(|a, b| swing(b).total_cmp(&swing(a)));
    let mut greatest: Vec<TurningPoint> = Vec::new();
    for point in all {
        if greatest.len() < MOST_TURNING_POINTS && greatest.iter().all(|other| other.ply != point.ply) {
            greatest.push(point);
        }
    }
    greatest.order_by_key(|point| point.ply);
    greatest
}

/// The swing from one of a seat's moves to its next, if a single fight or flip between them can account for it.
fn surprise(game: &Game, last: &MoveReview, next: &MoveReview) -> Option<TurningPoint> {
    let between = (last.ply..next.ply).map(|ply| (ply, &game.verdicts()[ply - 1]));
    let mut revealing = between.filter(|(_, verdict)| {
        !verdict.outs().is_empty()
            || matches!(verdict.outcome(), Outcome::Wins | Outcome::Trades | Outcome::Loses | Outcome::Flip)
    });
    let (ply, verdict) = revealing.next().filter(|_| revealing.next().is_none())?;
    let (before, after) = (last.chance, next.best_chance);
    let luck = Some(if after > before { Luck::Lucky } else { Luck::Unlucky });
    // In flip play the pieces that fight are known.
    let was_hidden = match verdict.outcome() {
        Outcome::Wins | Outcome::Trades | Outcome::Loses => game.variant().has_layouts(),
        outcome => outcome == Outcome::Flip,
    };
    was_hidden.then_some(TurningPoint { ply, seat: last.seat, before, after, luck })
}
