//! A review's sentences, in each language.

mod comment;
mod reasons;
mod summary;

pub use self::comment::comment;
pub use self::reasons::reason;
pub use self::summary::{summary_lines, turning_point};
use super::odds::kind_of;
use crate::game::{Detail, Language, Outcome, Piece, Status, Verdict, join, say};
use crate::junqi::Kind;
use crate::render::chart::Mark;
use crate::search::Score;

/// Only what is impossible or certain is 0 or 100.
fn whole_percent(chance: f64) -> i32 {
    let whole = (100.0 * chance).round() as i32;
    if chance > 0.0 && chance < 1.0 { whole.clamp(1, 99) } else { whole }
}

pub fn percent(chance: f64) -> String {
    format!("{}%", whole_percent(chance))
}

/// `+35`, or `#3` for a proved win in three moves.
pub fn short_score(score: Score) -> String {
    match score {
        Score::Cp(hundredths) => format!("{hundredths:+}"),
        Score::Mate(moves) => format!("#{moves}"),
    }
}

fn sentences(parts: impl IntoIterator<Item = String>, language: Language) -> String {
    join(parts.into_iter().filter(|part| !part.is_empty()), language.pick(" ", ""))
}

pub fn mark_name(mark: Mark, language: Language) -> &'static str {
    let chinese = match mark {
        Mark::Inaccuracy => "缓着",
        Mark::Mistake => "错着",
        Mark::Blunder => "败着",
    };
    language.pick(mark.word(), chinese)
}

/// `brigade`, `peg`, or `piece` for one that is hidden.
pub fn noun(piece: &Piece, language: Language) -> &'static str {
    match (kind_of(piece), piece.letter) {
        (Some(kind), _) => language.pick(kind.english(), kind.chinese()),
        (None, Some(_)) => language.pick("piece", "暗子"),
        (None, None) => language.pick("peg", "棋子"),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What came of a move, beyond the piece's arrival. It is empty if nothing did.
pub fn verdict(verdict: &Verdict, language: Language) -> String {
    let (english, chinese) = match verdict.outcome() {
        Outcome::Wins => ("It attacks and wins.", "进攻获胜。"),
        Outcome::Trades => ("It attacks, and both fall.", "进攻，同归于尽。"),
        Outcome::Loses => ("It attacks and loses.", "进攻失败。"),
        Outcome::Swap => ("It swaps.", "交换位置。"),
        Outcome::Skip => ("The turn is skipped.", "跳过一轮。"),
        _ => ("", ""),
    };
    let turned = verdict.piece().and_then(|piece| Some((piece.army, Kind::from_letter(piece.letter)?))).map(
        |(army, kind)| {
            let noun = language.pick(kind.english(), kind.chinese());
            say!(language, "It turns up army {army}'s {noun}.", "翻出 {army} 方的{noun}。")
        },
    );
    let flags =
        verdict.flags().iter().map(|it| say!(language, "The flag on {it} is shown.", "{it} 的军旗亮出。"));
    let outs = verdict.outs().iter().map(|it| say!(language, "{it} is out.", "{it} 出局。"));
    sentences(
        [language.pick(english, chinese).to_owned()].into_iter().chain(turned).chain(flags).chain(outs),
        language,
    )
}

/// Whose turn it is, or how the game ended.
pub fn status(status: Status, language: Language) -> String {
    match (language, status) {
        (Language::English, _) => crate::render::words::describe_status(status),
        (_, Status::Turn(seat)) => format!("轮到 {seat}"),
        _ => status.phrase().text(language).to_owned(),
    }
}
