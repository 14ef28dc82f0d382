//! Verdicts in a player's words. They say nothing that a seat may not know.

use super::diagram::kind_of;
use crate::game::{Detail, Geometry, Language, Move, Outcome, Phrase, Reason, Status, Verdict, phrase};

/// [`move_phrase`] in English.
pub fn describe_move(geometry: &Geometry, verdict: &Verdict) -> String {
    move_phrase(geometry, verdict).text(Language::English).to_owned()
}

/// [`status_phrase`] in English.
pub fn describe_status(status: Status) -> String {
    status_phrase(status).text(Language::English).to_owned()
}

/// The move and what came of it, as in `a6a7 attacks and wins; the flag at b12 is shown`.
pub fn move_phrase(geometry: &Geometry, verdict: &Verdict) -> Phrase {
    let mv = verdict.played();
    let mut parts = vec![match (mv, verdict.outcome()) {
        (Move::GiveUp(seat, _), Outcome::Timeout) => phrase!("{0} runs out of time", "{0} 超时", seat),
        (Move::GiveUp(seat, _), Outcome::Forfeit) => phrase!("{0} forfeits", "{0} 被判负", seat),
        (Move::GiveUp(seat, _), _) => phrase!("{0} resigns", "{0} 认输", seat),
        (Move::Skip(seat), _) => phrase!("{0} skips a turn", "{0} 跳过一手", seat),
        (Move::Draw, _) => phrase!("a draw is agreed", "同意和棋"),
        (Move::Pass, _) => phrase!("pass", "停一手"),
        (_, Outcome::Swap) => phrase!("{0} swaps", "{0} 换位", mv),
        (_, Outcome::Wins) => phrase!("{0} attacks and wins", "{0} 进攻得胜", mv),
        (_, Outcome::Loses) => phrase!("{0} attacks and loses", "{0} 进攻阵亡", mv),
        (_, Outcome::Trades) => phrase!("{0} attacks, and both fall", "{0} 同归于尽", mv),
        (Move::Play(point, _), Outcome::Flip) => {
            phrase!("{0} turns up {1}", "{0} 翻出{1}", point, turned(geometry, verdict))
        }
        _ => mv.phrase(),
    }];
    parts.extend(
        verdict.flags().iter().map(|point| phrase!("the flag at {0} is shown", "{0} 的军旗亮出", point)),
    );
    let others_out =
        verdict.outs().iter().filter(|&&out| !matches!(mv, Move::GiveUp(seat, _) if seat == out));
    parts.extend(others_out.map(|seat| phrase!("{0} is out", "{0} 出局", seat)));
    parts.extend(verdict.done().iter().map(|seat| phrase!("{0} is home", "{0} 全部到达", seat)));
    Phrase::list(parts, ["; ", "；"])
}

fn turned(geometry: &Geometry, verdict: &Verdict) -> Phrase {
    let named = verdict.piece().and_then(|piece| {
        let kind = kind_of(geometry, Some(piece.letter))?;
        let name = Phrase::piece(piece.letter, &*kind.english, &*kind.chinese);
        Some(phrase!("army {0}'s {1}", " {0} 号色的{1}", piece.army, name))
    });
    named.unwrap_or_else(|| phrase!("a piece", "一枚棋子"))
}

/// Whose turn it is, or how the game ended.
pub fn status_phrase(status: Status) -> Phrase {
    match status {
        Status::Turn(seat) => phrase!("{0} to move", "轮到 {0}", seat),
        Status::Over { winners, reason } => {
            let (names, why) = (Phrase::list(winners.iter(), [" and ", " 和 "]), why(reason));
            match winners.len() {
                0 => phrase!("Draw: {0}", "和棋：{0}", why),
                1 => phrase!("{0} wins: {1}", "{0} 获胜：{1}", names, why),
                _ => phrase!("{0} win: {1}", "{0} 获胜：{1}", names, why),
            }
        }
    }
}

fn why(reason: Reason) -> Phrase {
    let english = match reason {
        Reason::Goal => "the goal is filled",
        Reason::Repetition => "the same position for the third time",
        Reason::Limit => "the move limit is reached",
        Reason::Flag => "the flag is taken",
        Reason::Immobile => "no piece can move",
        Reason::Quiet => "too many moves without a fight",
        Reason::Resign => "resignation",
        Reason::Timeout => "out of time",
        Reason::Forfeit => "forfeit",
        Reason::Agreed => "by agreement",
    };
    Phrase::fill([english, reason.phrase().text(Language::Chinese)], &[])
}
