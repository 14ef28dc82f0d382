//! Moves with their outcomes, as a person types them beside a real board.

use nom::branch::alt;
use nom::character::complete::{anychar, one_of};
use nom::combinator::map_opt;

use super::moves::with_outcome;
use super::tokens::{Token, is_separator, tokens};
use crate::game::notation::{point, seat, whole};
use crate::game::{Outcome, Result, WrittenMove, quote, refusal};
use crate::junqi::{Kind, chinese_name};
use crate::record::grammar::narrow;

/// The moves on a line, in any form that a record has for them.
///
/// The parts of an ending may also be words of their own: `a6 a7 trades flag d12`, `c3 2M`, `resign p2`.
pub fn entered_moves(line: &str) -> Result<Vec<WrittenMove>> {
    let read = |token| match token {
        Token::Move(word, outcome) => Some(with_outcome(&word, outcome).parse()),
        Token::Word(word) => Some(word.parse()),
        Token::Unclosed(bracket) => Some(Err(refusal!(moves::NOT_A_MOVE, quote(&bracket.to_string())))),
        Token::Number { .. } | Token::Name(_) | Token::Mark(_) | Token::Comment(_) | Token::Result(_) => None,
    };
    tokens(&joined(&narrow(line))).into_iter().filter_map(read).collect()
}

/// The line with each part of an ending joined to its move.
fn joined(line: &str) -> String {
    let spaced = spaced(line);
    let words: Vec<_> = spaced.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_point = |word: &str| whole(point, word).is_some();
    // A flip is followed by its piece, so the points that begin a line belong to one move.
    let (path, mut rest) = words.split_at(words.iter().take_while(|word| is_point(word)).count());
    let mut text = path.join("-");
    while let [word, after @ ..] = rest {
        let next = after.first().copied().unwrap_or_default();
        let (is_first, names_seat) = (text.is_empty(), whole(seat, next).is_some());
        let pair = match &*word.to_lowercase() {
            "flag" | "旗" | "亮旗" if !is_first && is_point(next) => Some(format!(":flag@{next}")),
            "out" | "出局" if !is_first && names_seat => Some(format!(":out@{next}")),
            "reason" if !is_first => Some(format!(":reason@{next}")),
            how @ ("resign" | "timeout" | "forfeit" | "skip") if names_seat => Some(format!(" {how}@{next}")),

            _ => None,
        };
        rest = &after[usize::from(pair.is_some()).min(after.len())..];
        text +=
            &pair.or_else(|| ending_part(word).filter(|_| !is_first)).unwrap_or_else(|| format!(" {word}"));
    }
    text
}

/// The line with spaces around Chinese words, which are typed without. An army's digit stays with its piece.
fn spaced(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    let is_chinese = |c: char| c.is_alphabetic() && !c.is_ascii();
    for c in line.chars() {
        let mut before = text.chars().rev();
        let (last, second_last) = (before.next().unwrap_or(' '), before.next().unwrap_or(' '));
        let follows_army = matches!(last, '1' | '2') && !second_last.is_ascii_alphanumeric();
        if is_chinese(c) && follows_army && second_last == ':' {
            text.insert(text.len() - ":2".len(), ' ');
        } else if is_chinese(c) != is_chinese(last) && !follows_army {
            text.push(' ');
        }
        text.push(c);
    }
    text
}

/// `:wins` for an outcome in English or Chinese, `:2M` for `2M` or `2司令`, and `:flag@d12` for `flag@d12`.
fn ending_part(word: &str) -> Option<String> {
    let word = word.trim_start_matches(':').to_lowercase();
    let outcome = match &*word {
        "wins" | "win" | "won" | "胜" | "吃" | "赢" => Outcome::Wins,
        "loses" | "lose" | "lost" | "负" | "输" | "死" | "阵亡" => Outcome::Loses,
        "trades" | "trade" | "兑" | "同归于尽" => Outcome::Trades,
        _ if ["flag@", "out@", "reason@"].iter().any(|start| word.starts_with(start)) => {
            return Some(format!(":{word}"));
        }
        _ => {
            let (army, kind) =
                whole((one_of("12"), alt((chinese_name, map_opt(anychar, Kind::from_letter)))), &word)?;
            return Some(format!(":{army}{}", kind.letter()));
        }
    };
    Some(format!(":{outcome}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::join;

    #[test]
    fn moves_are_read_as_people_type_them() {
        for (typed, clean) in [
            ("a6a7 wins", "a6a7:wins"),
            ("A6 A7 Lost", "a6a7:loses"),
            ("a6 - a7 trades flag d12", "a6a7:trades:flag@d12"),
            ("a6=a7 flag@d12", "a6a7:trades:flag@d12"),
            ("ａ６ａ７　兑，亮旗 ｄ１２", "a6a7:trades:flag@d12"),
            ("a6a7胜", "a6a7:wins"),
            ("g14 g16 wins out p3", "g14g16:wins:out@p3"),
            ("c3 2m d4 1司令 e5:1师", "c3c3:2M d4d4:1M e5e5:1D"),
            (
                "1. a6>a7! e7<e6 {a trap} 2. 司令 a7a8:wins resign p2",
                "a6a7:wins e7e6:loses a7a8:wins resign@p2",
            ),
            ("c1 e5 g5", "c1-e5-g5"),
            ("d1e5 n1m5", "d1e5 n1m5"),
        ] {
            assert_eq!(entered_moves(typed).map(|moves| join(moves, " ")).as_deref(), Ok(clean), "{typed}");
        }
        for typed in
            ["wins", "a6a7 wins loses", "a6>a7 loses", "a6a7 wnis", "c3 3M", "a6a7 {open", "a6a7 flag"]
        {
            assert!(entered_moves(typed).is_err(), "{typed}");
        }
    }
}
