//! Tables as text.

use unicode_width::UnicodeWidthStr;

use super::Tally;
use crate::game::Language;

/// Lines in which the columns line up: the first `labels` of them on the left, and the others on the right.
pub fn aligned(rows: &[Vec<String>], labels: usize) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for row in rows {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widths[column] - cell.width());
            if column < labels { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        text += padded.collect::<String>().trim_end();
        text.push('\n');
    }
    text
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

/// The headings of two labels and of what [`row`] puts after them.
pub fn headings(labels: [&str; 2], counted: &str, language: Language) -> Vec<String> {
    let rest = language
        .pick(["share", "won", "drawn", "lost", "score", "±"], ["占比", "胜", "和", "负", "得分", "±"]);
    labels.into_iter().chain([counted]).chain(rest).map(str::to_owned).collect()
}

/// The figures on a choice that was made in some of `total` games.
pub fn row(labels: [String; 2], tally: &Tally, total: u64) -> Vec<String> {
    let score = tally.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
    let margin = tally.margin().map(|margin| format!("{:.1}", 100.0 * margin)).unwrap_or_default();
    let results = [tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
    let share = [tally.games().to_string(), percent(tally.games(), total)];
    labels.into_iter().chain(share).chain(results).chain([score, margin]).collect()
}

/// `1 game` or `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
