//! A reviewed game as a table, a JSON object or a chart.

use anstyle::AnsiColor;

use crate::cli::pipe::{Place, painted};
use crate::game::{Language, Move, join};
use crate::record::json::{Object, object};
use crate::record::{Conclusion, Tags};
use crate::render::chart::{Chart, ChartPoint, Mark, score_chart};
use crate::review::words::{short_score, summary_lines};
use crate::review::{MoveReview, Review, SeatReview};
use crate::search::Score;
use crate::variants::Game;

pub struct ReviewedGame {
    pub place: Place,
    pub tags: Tags,
    pub game: Game,
    pub review: Review,
}

impl ReviewedGame {
    fn title(&self) -> String {
        let Self { tags, game, .. } = self;
        format!("{}{tags}: plies {} {}", game.variant(), game.plies(), game.status())
    }

    pub fn table(&self, language: Language, has_color: bool) -> String {
        let mut text = format!("{}: {}\n", self.place, self.title());
        text += "  ply seat move      score  best      score  loss\n";
        for judged in &self.review.analysis {
            text += &row(judged, has_color);
            text += &remarks(judged, language);
        }
        text.extend(summary_lines(&self.review, language).iter().map(|line| format!("  {line}\n")));
        text.extend(self.review.summary.iter().map(|summary| self.seat_row(summary)));
        text + "\n"
    }

    fn seat_row(&self, summary: &SeatReview) -> String {
        let SeatReview { seat, moves, mean_loss, inaccuracies, mistakes, blunders, worst_ply, .. } = summary;
        let worst = self.review.analysis.iter().find(|judged| Some(judged.ply) == *worst_ply);
        let worst =
            worst.map(|worst| format!(", worst {} at ply {}", worst.played, worst.ply)).unwrap_or_default();
        format!(
            "  {seat}: moves {moves}, mean loss {mean_loss}, inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}{worst}\n"
        )
    }

    pub fn object(&self) -> Object {
        let Self { place, tags, game, review } = self;
        let head = Object::of(place).and(object! { "variant": game.variant(), "tags": tags });
        head.and(Object::of(&Conclusion::of(game))).and(Object::of(review))
    }

    pub fn chart(&self) -> Chart {
        let sample = |judged: &MoveReview| {
            let MoveReview { ply, seat, played, score, best, best_score, mark, .. } = *judged;
            let note = format!(
                "{ply}. {seat} {played} {}, best {best} {}",
                short_score(score),
                short_score(best_score)
            );
            ChartPoint { ply, seat, score: score.rank(), mark, note }
        };
        let samples: Vec<_> = self.review.analysis.iter().map(sample).collect();
        score_chart(&self.title(), &self.game.geometry(), &samples)
    }
}

fn row(judged: &MoveReview, has_color: bool) -> String {
    let cells = |mv: Move, score: Score| format!("{:7} {:>7}", mv.to_string(), short_score(score));
    let mark = judged.mark.map(|mark| {
        let color = match mark {
            Mark::Inaccuracy => AnsiColor::Cyan,
            Mark::Mistake => AnsiColor::Yellow,
            Mark::Blunder => AnsiColor::Red,
        };
        format!("  {}", painted(mark.word(), color.on_default(), has_color))
    });
    let (played, best) = (cells(judged.played, judged.score), cells(judged.best, judged.best_score));
    let mark = mark.unwrap_or_default();
    let mut text = format!("{:5} {}   {played}  {best} {:5}{mark}\n", judged.ply, judged.seat, judged.loss);
    if judged.lines.len() > 1 {
        text.extend(judged.lines.iter().map(|line| {
            let text = format!("{:28}{}  {}", "", cells(line.pv[0], line.score), join(&line.pv[1..], " "));
            text.trim_end().to_owned() + "\n"
        }));
    }
    text
}

/// The sentences on a move, and the line that shows its reason. A `#` tells them from the rows.
fn remarks(judged: &MoveReview, language: Language) -> String {
    let comment = judged.comment.as_ref().map(|comment| comment.get(language).to_owned());
    let shown = judged.reason.as_ref().filter(|reason| reason.line.len() > 1);
    let line =
        shown.map(|reason| format!("{}{}", language.pick("Line: ", "变化："), join(&reason.line, " ")));
    comment.into_iter().chain(line).map(|remark| format!("      # {remark}\n")).collect()
}
