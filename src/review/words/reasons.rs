//! Why a move was worse than the best, in words.

use super::{counted, noun, percent, sentences};
use crate::game::{Language, Move, Piece, Seat, say};
use crate::junqi::Kind;
use crate::review::odds::{kind_of, piece_on};
use crate::review::report::{Explanation, Motif};

/// `the brigade` if it is the mover's, and otherwise `p2's brigade`.
fn name(piece: &Piece, mover: Seat, language: Language) -> String {
    let noun = noun(piece, language);
    match piece.owner.filter(|&owner| owner != mover) {
        Some(owner) => say!(language, "{owner}'s {noun}", " {owner} 的{noun}"),
        None => say!(language, "the {noun}", "{noun}"),
    }
}

/// A move in words, such as `to attack c8 with the brigade on c7`. `board` is as the mover saw it.
fn deed(mv: Move, board: &[Piece], language: Language) -> String {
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
fn motif(reason: &Explanation, mover: Seat, language: Language) -> String {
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
        Motif::RiskyAttack => say!(
            language,
            "It stakes {first} on an attack on {here}, in which it may fall{odds}.",
            "这步棋冒险用{first}进攻 {here}，它可能阵亡{odds}。",
        ),
        Motif::ExposesPiece => say!(
            language,
            "It exposes {first} on {here} to {second} on {there}, whose attack may remove it{odds}.",
            "这步棋让 {here} 的{first}遭到 {there} 上{second}进攻，它可能阵亡{odds}。",
        ),
        Motif::MissesAmbush => say!(
            language,
            "It misses an ambush: {second} would run into {first} on {here}, and fall{odds}.",
            "这步棋错过了设伏的机会：{second}本会撞上 {here} 的{first}而阵亡{odds}。",
        ),
        Motif::MissesTrade => say!(
            language,
            "It misses the chance to trade {first} for {second} on {here}{odds}.",
            "这步棋错过了用{first}兑掉 {here} 上{second}的机会{odds}。",
        ),
        Motif::MissesProbe => say!(
            language,
            "It misses the chance to probe {second} on {here} with {first}.",
            "这步棋错过了用{first}试探 {here} 上{second}的机会。",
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
            "这步棋错过了搭桥的机会，随后本可以从 {here} 到 {there} 连跳 {count} 次。",
        ),
        Motif::StrandsPeg => say!(
            language,
            "It strands the peg on {here}, {count} steps from the nearest of its colour.",
            "这步棋让 {here} 的棋子掉队，离最近的己方棋子有 {count} 步。",
        ),
        Motif::NeglectsRear => say!(
            language,
            "It moves the peg on {there}, and leaves the one on {here} waiting {count} steps further back.",
            "这步棋只顾走 {there} 的棋子，而落后 {count} 步的 {here} 还在原地。",
        ),
        Motif::LosesGround => say!(
            language,
            "It is slow: in the line that follows, the pegs gain {count} steps fewer than they could.",
            "这步棋太慢：在随后的变化中，棋子少前进了 {count} 步。",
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
