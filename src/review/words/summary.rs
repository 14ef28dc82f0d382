//! The accuracies and turning points, in words.

use super::percent;
use crate::game::{Language, join, say};
use crate::review::report::{Review, TurningPoint};

pub fn turning_point(point: &TurningPoint, language: Language) -> String {
    let (TurningPoint { ply, seat, .. }, before, after) =
        (point, percent(point.before), percent(point.after));
    let cause = match point.luck {
        None => language.pick("by its own move", "因自己的着法"),
        Some(_) => language.pick("by luck", "因运气"),
    };
    say!(
        language,
        "ply {ply}, {seat} from {before} to {after} {cause}",
        "第 {ply} 手，{seat} {cause}从 {before} 变为 {after}"
    )
}

/// The accuracies, how the attacks went, and the turning points, each on a line.
pub fn summary_lines(review: &Review, language: Language) -> Vec<String> {
    let (seats, comma) = (|| review.summary.iter(), language.pick(", ", "，"));
    let accuracies = join(seats().filter_map(|it| Some(format!("{} {:.0}%", it.seat, it.accuracy?))), comma);
    let attacks = seats().filter(|it| it.attacks > 0).map(|it| {
        let (seat, points, count, expected) =
            (it.seat, it.attack_points, it.attacks, it.expected_attack_points);
        say!(
            language,
            "{seat} {points} of {count} (expected {expected:.1})",
            "{seat} {count} 次得 {points} 分（预期 {expected:.1}）"
        )
    });
    let heads = [
        (language.pick("accuracy: ", "准确率："), accuracies),
        (language.pick("points from attacks: ", "进攻得分："), join(attacks, comma)),
    ];
    let turns = review
        .turning_points
        .iter()
        .map(|it| (language.pick("turning point: ", "转折点："), turning_point(it, language)));
    heads
        .into_iter()
        .chain(turns)
        .filter(|(_, text)| !text.is_empty())
        .map(|(head, text)| head.to_owned() + &text)
        .collect()
}
