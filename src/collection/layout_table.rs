//! What the layout explorer finds, as data, text and a picture.

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

use super::Tally;
use super::table::{aligned, counted, headings, percent, row};
use crate::game::{Language, Point};
use crate::junqi::{Kind, ZonePoint};
use crate::render::heat_map::{self, Panel, Section, Tile};
use crate::variants::Variant;

/// A kind on a point, and how the games ended for the seats that put it there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutChoice {
    /// The kind's capital letter.
    pub letter: char,
    /// The point, named as in p1's zone.
    pub point: Point,
    /// From 1 for the front row.
    pub row: usize,
    /// From 1 on the owner's left.
    pub column: usize,
    /// A game counts once for each layout with this choice.
    #[serde(flatten)]
    pub tally: Tally,
}

impl LayoutChoice {
    fn is_on(&self, point: ZonePoint) -> bool {
        (self.row, self.column) == (point.row + 1, point.column + 1)
    }
}

/// Where the layouts of one variant put each kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayoutTable {
    /// The game that was played.
    pub variant: Variant,
    /// The results of all layouts.
    #[serde(flatten)]
    pub tally: Tally,
    /// By kind from the commander down, and then the commonest first.
    pub choices: Vec<LayoutChoice>,
}

fn name(kind: Kind, language: Language) -> &'static str {
    language.pick(kind.english(), kind.chinese())
}

fn zone() -> impl Iterator<Item = ZonePoint> {
    (0..ZonePoint::COUNT).map(ZonePoint::at)
}

impl LayoutTable {
    fn title(&self, language: Language) -> String {
        let (variant, layouts, score) = (self.variant, self.tally.games(), self.tally.score_text());
        language.pick(
            format!("{variant}: {}, which scored {score}", counted(layouts, "layout")),
            format!("{variant}：{layouts} 个布局，得分 {score}"),
        )
    }

    fn choices_of(&self, kind: Kind) -> impl Iterator<Item = &LayoutChoice> {
        self.choices.iter().filter(move |choice| choice.letter == kind.letter())
    }

    /// The commonest kind on each point, and then the `top` commonest points of each kind.
    pub fn text(&self, top: usize, language: Language) -> String {
        let total = self.tally.games();
        let commonest = |point: ZonePoint| {
            let choices = self.choices.iter().filter(|choice| choice.is_on(point));
            let label = choices.min_by_key(|choice| Reverse(choice.tally.games())).and_then(|choice| {
                let share = 100.0 * choice.tally.games() as f64 / total as f64;
                Some(format!("{} {share:.0}%", name(Kind::from_letter(choice.letter)?, language)))
            });
            label.unwrap_or_else(|| "o".to_owned())
        };
        let labels: Vec<_> = zone().map(commonest).collect();
        let grid: Vec<_> = labels.chunks(ZonePoint::COLUMNS).map(<[String]>::to_vec).collect();
        let (labels, counted) = language.pick((["kind", "point"], "layouts"), (["棋子", "位置"], "布局"));
        let mut rows = vec![headings(labels, counted, language)];
        for kind in Kind::ALL {
            let labels = |choice: &LayoutChoice| [name(kind, language).to_owned(), choice.point.to_string()];
            rows.extend(self.choices_of(kind).take(top).map(|it| row(labels(it), &it.tally, total)));
        }
        let [grid_title, rows_title] = language.pick(
            ["the commonest kind on each point, front row first:", "the commonest points of each kind:"],
            ["各位置最常见的棋子，前排在上：", "各棋子最常见的位置："],
        );
        let (grid, rows) = (aligned(&grid, ZonePoint::COLUMNS), aligned(&rows, 2));
        format!("{}\n{grid_title}\n{grid}{rows_title}\n{rows}", self.title(language))
    }

    fn tile(&self, kind: Kind, point: ZonePoint, language: Language) -> Tile {
        let Some(LayoutChoice { tally, point: named, .. }) = self.choices_of(kind).find(|it| it.is_on(point))
        else {
            return if point.is_camp() { Tile::Camp } else { Tile::Unused };
        };
        let (layouts, total, score) = (tally.games(), self.tally.games(), tally.score_text());
        let lead = tally.score().zip(self.tally.score()).map(|(own, usual)| own - usual);
        let is_clear = |lead: &f64| tally.margin().is_some_and(|margin| lead.abs() > margin);
        let (kind, share) = (name(kind, language), percent(layouts, total));
        Tile::Used {
            share: layouts as f64 / total as f64,
            score: tally.score(),
            trend: lead.filter(is_clear).map_or(Ordering::Equal, |lead| lead.total_cmp(&0.0)),
            note: language.pick(
                format!("{kind} on {named}: {} ({share}), score {score}", counted(layouts, "layout")),
                format!("{kind}在 {named}：{layouts} 个布局（{share}），得分 {score}"),
            ),
        }
    }
}

pub fn svg(tables: &[LayoutTable], language: Language) -> String {
    let section = |table: &LayoutTable| {
        let panel = |kind| Panel {
            title: name(kind, language).to_owned(),
            tiles: zone().map(|point| table.tile(kind, point, language)).collect(),
        };
        Section { title: table.title(language), panels: Kind::ALL.map(panel).into() }
    };
    heat_map::svg(&tables.iter().map(section).collect::<Vec<_>>(), language)
}
