//! The comment on a move: its cost and reason, an attack's odds, and hindsight.

use super::{counted, noun, percent, reason, sentences, whole_percent};
use crate::game::{Language, Outcome, Piece, Seat, say};
use crate::review::report::{Attack, Hindsight, Luck, MoveReview, Odds};

/// All that there is to say of a move. `boards` are the mover's and the true one. `is_solo` is for `cc1`.
pub fn comment(judged: &MoveReview, boards: [&[Piece]; 2], is_solo: bool, language: Language) -> String {
    let (before, after) = (percent(judged.best_chance), percent(judged.chance));
    let wasted = judged.loss as usize / 100;
    let moves = counted(wasted, "move");
    let cost = if is_solo {
        say!(language, "The way home grows by {moves}.", "到达终点要多走 {wasted} 步。")
    } else if before == after {
        String::new()
    } else {
        say!(language, "The winning chance falls from {before} to {after}.", "胜率从 {before} 降到 {after}。")
    };
    let why = judged
        .reason
        .iter()
        .map(|why| [cost.clone(), reason(why, judged.seat, judged.best, boards[0], language)]);
    let fight = judged.attack.zip(judged.piece).map(|(fight, piece)| attack(&fight, &piece, language));
    let truth = judged.hindsight.as_ref().map(|truth| hindsight(truth, judged.seat, boards[1], language));
    sentences(why.flatten().chain(fight).chain(truth), language)
}

/// The three ends' chances, which add up to 100%.
fn percentages(odds: Odds) -> [String; 3] {
    let mut chances = [odds.wins, odds.trades, odds.loses].map(whole_percent);
    let (excess, greatest) = (chances.iter().sum::<i32>() - 100, chances.iter().copied().max());
    chances
        .iter_mut()
        .filter(|chance| Some(**chance) == greatest)
        .take(1)
        .for_each(|chance| *chance -= excess);
    chances.map(|chance| format!("{chance}%"))
}

fn attack(attack: &Attack, piece: &Piece, language: Language) -> String {
    let noun = noun(piece, language);
    let (infinitive, past, chinese) = match attack.outcome {
        Outcome::Wins => ("win", "won", "获胜"),
        Outcome::Trades => ("trade", "traded", "同归于尽"),
        _ => ("lose", "lost", "阵亡"),
    };
    if attack.odds == Odds::certain(attack.outcome) {
        return say!(language, "The {noun} was sure to {infinitive}.", "{noun}进攻，必定{chinese}。");
    }
    let [[wins, trades, loses], guess] = [attack.odds, attack.guess].map(percentages);
    let guess = guess.join(language.pick(", ", "、"));
    let luck = match attack.luck {
        Some(Luck::Lucky) => language.pick(", which was lucky", "，运气好"),
        Some(Luck::Unlucky) => language.pick(", which was unlucky", "，运气不好"),
        None => "",
    };
    say!(
        language,
        "The {noun} had {wins} to win, {trades} to trade and {loses} to lose ({guess} by how people play). It {past}{luck}.",
        "{noun}进攻：胜 {wins}、兑 {trades}、负 {loses}（按常见下法为 {guess}）。结果{chinese}{luck}。",
    )
}

fn hindsight(truth: &Hindsight, mover: Seat, board: &[Piece], language: Language) -> String {
    let (before, after) = (percent(truth.best_chance), percent(truth.chance));
    match (truth.luck, &truth.reason) {
        (Some(Luck::Lucky), _) => {
            say!(language, "On the true board it did no harm.", "按真实棋盘看，这步棋并无损失。")
        }
        (Some(Luck::Unlucky), Some(why)) => {
            let lead = say!(
                language,
                "It was sound on what {mover} knew, but on the true board the chance falls from {before} to {after}.",
                "就 {mover} 所知，这步棋没有问题；但按真实棋盘看，胜率从 {before} 降到 {after}。",
            );
            sentences([lead, reason(why, mover, truth.best, board, language)], language)
        }
        _ => String::new(),
    }
}
