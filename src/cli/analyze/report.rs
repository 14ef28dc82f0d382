//! An analysed game as a table, a JSON object or a chart.

use anstyle::AnsiColor;

use crate::cli::pipe::{Place, painted};
use crate::game::{Seats, join};
use crate::record::analysis::{Judgement, Mark, Summary};
use crate::record::json::{self, Object, Text, object};
use crate::record::{Conclusion, Tags};
use crate::render::chart::{Chart, ChartPoint, score_chart};
use crate::search::{Line, Score};
use crate::variants::Game;

/// A game to be judged.
pub struct Subject {
    pub place: Place,
    pub tags: Tags,
    pub game: Game,
    pub seats: Seats,
}

pub struct AnalysisReport<'a> {
    pub subject: &'a Subject,
    pub judgements: Vec<Judgement>,
}

#[derive(serde::Serialize)]
pub struct AnalysisObject<'a> {
    #[serde(flatten)]
    place: &'a Place,
    variant: &'static str,
    tags: &'a Tags,
    #[serde(flatten)]
    conclusion: Conclusion,
    analysis: Vec<Object>,
    summary: Vec<Object>,
}

impl AnalysisReport<'_> {
    fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        self.subject.seats.iter().map(|seat| Summary::of(seat, &self.judgements))
    }

    fn title(&self) -> String {
        let Subject { tags, game, .. } = self.subject;
        format!("{}{tags}: plies {} {}", game.variant(), game.plies(), game.status())
    }

    pub fn table(&self, has_color: bool) -> String {
        let mut text = format!("{}: {}\n", self.subject.place, self.title());
        text += "  ply seat move      score  best      score  loss\n";
        text.extend(self.judgements.iter().map(|judged| row(judged, has_color)));
        for summary in self.summaries() {
            let [inaccuracies, mistakes, blunders] = mark_counts(&summary);
            let worst =
                summary.worst().map(|worst| format!(", worst {} at ply {}", worst.played.pv[0], worst.ply));
            text += &format!(
                "  {}: moves {}, mean loss {}, inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}{}\n",
                summary.seat,
                summary.moves(),
                summary.mean_loss(),
                worst.unwrap_or_default()
            );
        }
        text + "\n"
    }

    pub fn object(&self) -> AnalysisObject<'_> {
        let line = |line: &Line| object! { "score": json::score(line.score), "pv": line.pv.iter().map(Text).collect::<Vec<_>>() };
        let judgement = |judged: &Judgement| {
            object! {
                "ply": judged.ply,
                "seat": Text(judged.seat),
                "move": Text(judged.played.pv[0]),
                "score": json::score(judged.played.score),
                "best": Text(judged.best.pv[0]),
                "best_score": json::score(judged.best.score),
                "loss": judged.loss(),
                "mark": judged.mark().map(Text),
                "lines": judged.lines.iter().map(line).collect::<Vec<_>>(),
            }
        };
        let summary = |summary: Summary| {
            let [inaccuracies, mistakes, blunders] = mark_counts(&summary);
            object! {
                "seat": Text(summary.seat),
                "moves": summary.moves(),
                "mean_loss": summary.mean_loss(),
                "inaccuracies": inaccuracies,
                "mistakes": mistakes,
                "blunders": blunders,
                "worst_ply": summary.worst().map(|worst| worst.ply),
            }
        };
        let Subject { place, tags, game, .. } = self.subject;
        AnalysisObject {
            place,
            variant: game.variant().word(),
            tags,
            conclusion: Conclusion::of(game),
            analysis: self.judgements.iter().map(judgement).collect(),
            summary: self.summaries().map(summary).collect(),
        }
    }

    pub fn chart(&self) -> Chart {
        let sample = |judged: &Judgement| {
            let Judgement { ply, seat, ref played, ref best, .. } = *judged;
            let note = format!(
                "{ply}. {seat} {} {}, best {} {}",
                played.pv[0],
                short(played.score),
                best.pv[0],
                short(best.score)
            );
            ChartPoint { ply, seat, score: played.score.rank(), mark: judged.mark(), note }
        };
        let samples: Vec<_> = self.judgements.iter().map(sample).collect();
        score_chart(&self.title(), &self.subject.game.geometry(), &samples)
    }
}

fn mark_counts(summary: &Summary) -> [usize; 3] {
    [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder].map(|mark| summary.count(mark))
}

fn row(judged: &Judgement, has_color: bool) -> String {
    let cells = |line: &Line| format!("{:7} {:>7}", line.pv[0].to_string(), short(line.score));
    let mark = judged.mark().map(|mark| {
        let color = match mark {
            Mark::Inaccuracy => AnsiColor::Cyan,
            Mark::Mistake => AnsiColor::Yellow,
            Mark::Blunder => AnsiColor::Red,
        };
        format!("  {}", painted(mark.word(), color.on_default(), has_color))
    });
    let (played, best, mark) = (cells(&judged.played), cells(&judged.best), mark.unwrap_or_default());
    let mut text = format!("{:5} {}   {played}  {best} {:5}{mark}\n", judged.ply, judged.seat, judged.loss());
    if judged.lines.len() > 1 {
        text.extend(judged.lines.iter().map(|line| {
            format!("{:28}{}  {}", "", cells(line), join(&line.pv[1..], " ")).trim_end().to_owned() + "\n"
        }));
    }
    text
}

/// `+35`, or `#3` for a proved win in three moves.
fn short(score: Score) -> String {
    match score {
        Score::Cp(hundredths) => format!("{hundredths:+}"),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
