//! Users' text in the cells of a CSV.

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, recognize, verify};

use crate::game::notation::whole;
use crate::game::printable;
use crate::record::narrow;

const MONTHS: &str = "january february march april may june july august september october november december";
/// The other words that may stand in a number, a date or a time.
const NUMBER_WORDS: [&str; 9] = ["e", "am", "pm", "年", "月", "日", "时", "分", "秒"];

/// A user's text as a quoted cell on one line, with an apostrophe before what a spreadsheet would not leave as it is.
pub fn text_cell(text: Option<impl AsRef<str>>) -> String {
    let Some(text) = text.map(|text| printable(text.as_ref())) else { return String::new() };
    let plain = narrow(text.trim());
    let is_formula = plain.starts_with(['=', '+', '-', '@', '#', '\'']);
    let guard = if is_formula || is_misread(&plain.to_lowercase()) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

/// Whether a spreadsheet would make a value of it that reads otherwise, as of `007`, `1e5`, `3/4` or 16 digits.
/// The text is in small letters.
fn is_misread(text: &str) -> bool {
    let digits = |count: usize| verify(digit1, move |digits: &str| digits.len() == count);
    let integer = verify(digit1, |digits: &str| digits == "0" || !digits.starts_with('0'));
    let fraction = verify(digit1, |digits: &str| !digits.ends_with('0'));
    let number = verify(recognize((integer, opt((char('.'), fraction)))), |number: &str| number.len() <= 15);
    let date = recognize((digits(4), one_of("-."), digits(2), one_of("-."), digits(2)));
    let is_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && !text.starts_with('e')
        && words.all(|word| NUMBER_WORDS.contains(&word) || is_month(word));
    is_numeric && whole(alt((date, number)), text).is_none() || matches!(text, "true" | "false")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for text in [
            "=1+1",
            "+86",
            "-x",
            "@SUM(A1)",
            " =1",
            "＝1",
            "'a",
            "007",
            "1-0",
            "3/4",
            "1e5",
            "1.10",
            "TRUE",
            "#N/A",
            "Mar 3",
            "1:30 PM",
            "¥5",
            "3月4日",
            "1234567890123456",
        ] {
            assert_eq!(text_cell(Some(text)), format!("\"'{text}\""));
        }
        for text in [
            "7",
            "0",
            "1500.5",
            "2024-01-05",
            "a=b",
            "张三",
            "e5",
            "round 3",
            "May",
            "玩家3",
            "a,b",
            "",
            "!?",
        ] {
            assert_eq!(text_cell(Some(text)), format!("\"{text}\""));
        }
        assert_eq!(text_cell(Some("\t=\"a\"\r\n")), r#""\t=""a""\r\n""#);
    }
}
