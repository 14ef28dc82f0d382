//! A review's sentences, in each language.

use super::odds::{kind_of, piece_on};
use super::report::{Attack, Explanation, Hindsight, Luck, Motif, MoveReview, Odds, Review, TurningPoint};
use crate::game::{Detail, Language, Move, Outcome, Piece, Seat, Status, Verdict, join};
use crate::junqi::Kind;
use crate::render::chart::Mark;
use crate::search::Score;

/// The one of two format strings that is in the language.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::game::Language::English => format!($english),
            $crate::game::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;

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

pub fn sentences(parts: impl IntoIterator<Item = String>, language: Language) -> String {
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

/// `the brigade` if it is the mover's, and otherwise `p2's brigade`.
fn name(piece: &Piece, mover: Seat, language: Language) -> String {
    let noun = noun(piece, language);
    match piece.owner.filter(|&owner| owner != mover) {
        Some(owner) => say!(language, "{owner}'s {noun}", " {owner} 的{noun}"),
        None => say!(language, "the {noun}", "{noun}"),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A move in words, such as `to attack c8 with the brigade on c7`. `board` is as the mover saw it.
pub fn deed(mv: Move, board: &[Piece], language: Language) -> String {
    let Move::Play(from, to) = mv else { return say!(language, "to pass", "停一手") };
    let noun = piece_on(board, from).map_or("", |piece| noun(&piece, language));
    match piece_on(board, to) {
        _ if from == to => say!(language, "to turn up {from}", "翻开 {from}"),
        Some(Piece { letter: Some(_), .. }) => {
            say!(language, "to attack {to} with the {noun} on {from}", "用 {from} 的{noun}进攻 {to}")
        }
        _ => say!(language, "to move the {noun} from {from} to {to}", "把{noun}从 {from} 走到 {to}"),
    }
}

/// What the line shows, in a sentence. It is empty if all that is known is a better move.
pub fn motif(reason: &Explanation, mover: Seat, language: Language) -> String {
    let named =
        |index: usize| reason.pieces.get(index).map(|piece| name(piece, mover, language)).unwrap_or_default();
    let point = |index: usize| reason.points.get(index).map(ToString::to_string).unwrap_or_default();
    let (first, second, here, there) = (named(0), named(1), point(0), point(1));
    let count = reason.count.unwrap_or(0);
    let (moves, hops) = (counted(count, "move"), counted(count, "hop"));
    let rival =
        reason.pieces.first().and_then(|piece| piece.owner).map(|seat| seat.to_string()).unwrap_or_default();
    let odds =
        reason.chance.map(percent).map(|chance| say!(language, " ({chance} likely)", "（概率 {chance}）"));
    let (odds, is_sure) = (odds.unwrap_or_default(), reason.chance.is_none());
    let is_by = |wanted: Option<Kind>| reason.pieces.get(1).is_some_and(|piece| kind_of(piece) == wanted);
    match reason.code {
        Motif::MissesWin if is_by(Some(Kind::Flag)) => say!(
            language,
            "It misses a win in {moves}: {first} takes the flag on {here}.",
            "这步棋错过了 {count} 步取胜的机会：{first}可以夺取 {here} 的军旗。",
        ),
        Motif::MissesWin => {
            say!(language, "It misses a win in {moves}.", "这步棋错过了 {count} 步取胜的机会。")
        }
        Motif::OpensFlag => say!(
            language,
            "It leaves the way open to {first} on {here}, which {second} takes from {there}.",
            "这步棋让出了通往 {here} 军旗的路，{second}从 {there} 夺旗。",
        ),
        Motif::AllowsWin => {
            say!(language, "It leads to a loss within {moves}.", "这步棋之后，{count} 步之内就会输棋。")
        }
        Motif::AllowsDraw => {
            say!(language, "It leads to a draw within {moves}.", "这步棋之后，{count} 步之内就会和棋。")
        }
        Motif::LastEngineer => say!(
            language,
            "It spends the last engineer, which falls on {here}{odds}.",
            "这步棋送掉了最后一个工兵，它在 {here} 阵亡{odds}。",
        ),
        Motif::LosingAttack if is_sure => say!(
            language,
            "It throws {first} against {second} on {here}, which is sure to beat it.",
            "这步棋用{first}去撞 {here} 上{second}，必输无疑。",
        ),
        Motif::LosingAttack => say!(
            language,
            "It risks {first} against {second} on {here}, which would beat it{odds}.",
            "这步棋用{first}去撞 {here} 上{second}，多半会输{odds}。",
        ),
        Motif::WastesBomb => say!(
            language,
            "It spends a bomb on {second} on {here}, a small piece{odds}.",
            "这步棋把炸弹用在 {here} 上{second}，只换到小子{odds}。",
        ),
        Motif::HangsPiece if is_sure && is_by(None) => say!(
            language,
            "It leaves {first} on {here} to {second} on {there}, which is known to be strong enough to take it.",
            "这步棋把{first}留在 {here}，而已知 {there} 上{second}能除掉它。",
        ),
        Motif::HangsPiece => say!(
            language,
            "It leaves {first} on {here} to {second}, which takes it from {there}{odds}.",
            "这步棋把{first}留在 {here}，会被{second}从 {there} 吃掉{odds}。",
        ),
        Motif::LosesPiece => say!(
            language,
            "It costs {first}, which falls to {second} on {here}{odds}.",
            "这步棋会丢掉{first}，它在 {here} 被{second}吃掉{odds}。",
        ),
        Motif::MissesCapture => say!(
            language,
            "It misses the chance to take {second} on {here} with {first}{odds}.",
            "这步棋错过了用{first}吃掉 {here} 上{second}的机会{odds}。",
        ),
        Motif::ExposesPiece => say!(
            language,
            "It leaves {first} on {here} within reach of {second} on {there}, which would take it{odds}.",
            "这步棋让 {here} 的{first}暴露在 {there} 上{second}面前，会被吃掉{odds}。",
        ),
        Motif::MissesThreat => say!(
            language,
            "It misses the chance to threaten {second} on {here} with {first}.",
            "这步棋错过了用{first}捉 {here} 上{second}的机会。",
        ),
        Motif::MissesCamp => say!(
            language,
            "It misses the chance to take the camp on {here}.",
            "这步棋错过了抢占 {here} 行营的机会。",
        ),
        Motif::YieldsCamp => {
            say!(
                language,
                "It gives up the camp on {here} to {first}.",
                "这步棋把 {here} 的行营让给了{first}。"
            )
        }
        Motif::AllowsChain => say!(
            language,
            "It hands {rival} a chain of {hops}, from {here} to {there}.",
            "这步棋送给 {rival} 一次 {count} 连跳，从 {here} 跳到 {there}。",
        ),
        Motif::MissesChain => say!(
            language,
            "It misses a chain of {hops}, from {here} to {there}.",
            "这步棋错过了从 {here} 到 {there} 的 {count} 连跳。",
        ),
        Motif::MissesLadder => say!(
            language,
            "It misses the chance to prepare a chain of {hops}, from {here} to {there}.",
            "这步棋错过了搭桥的机会，下一步本可以从 {here} 到 {there} 连跳 {count} 次。",
        ),
        Motif::StrandsPeg => say!(
            language,
            "It strands the peg on {here}, {count} steps from the nearest of its colour.",
            "这步棋让 {here} 的棋子掉队，离最近的己方棋子有 {count} 步。",
        ),
        Motif::Better => String::new(),
    }
}

/// The reason and the better move. `board` is as the mover saw it.
pub fn reason(reason: &Explanation, mover: Seat, best: Move, board: &[Piece], language: Language) -> String {
    let deed = deed(best, board, language);
    sentences(
        [motif(reason, mover, language), say!(language, "Better was {deed}.", "更好的是{deed}。")],
        language,
    )
}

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
