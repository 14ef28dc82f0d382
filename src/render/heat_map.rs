//! How often each kind stands on each point of a zone and how it scores there, as an SVG heat map.

use std::cmp::Ordering;

use super::markup::{add, escape, open_svg};
use super::paint::Paint;
use crate::game::Language;

/// One point of a zone.
pub enum Tile {
    Camp,
    /// No layout has the kind here.
    Unused,
    Used {
        /// Of all layouts, from 0 to 1.
        share: f64,
        score: Option<f64>,
        /// How the score compares with that of all layouts, if the difference is beyond its error bar.
        trend: Ordering,
        /// Shown when the pointer rests on the tile.
        note: String,
    },
}

/// The zone for one kind: the front row first, each row from the left.
pub struct Panel {
    pub title: String,
    pub tiles: Vec<Tile>,
}

/// The panels of one variant.
pub struct Section {
    pub title: String,
    pub panels: Vec<Panel>,
}

const MARGIN: usize = 24;
const TILE: (usize, usize) = (50, 38);
const TILES: (usize, usize) = (5, 6);
const PANEL: (usize, usize) = (TILES.0 * TILE.0 + MARGIN, TILES.1 * TILE.1 + 40);
const PANELS_ACROSS: usize = 4;
const WIDTH: usize = MARGIN + PANELS_ACROSS * PANEL.0;
const HEADING: usize = 44;
const LEGEND: usize = 96;

const PALE: Paint = Paint([0xf4, 0xf8, 0xfc]);
const DEEP: Paint = Paint([0x5b, 0xa3, 0xdc]);
const BETTER: Paint = Paint([0x05, 0x55, 0x1c]);
const WORSE: Paint = Paint([0x9c, 0x0f, 0x1e]);

pub fn svg(sections: &[Section], language: Language) -> String {
    let height = |section: &Section| HEADING + section.panels.len().div_ceil(PANELS_ACROSS) * PANEL.1;
    let total = sections.iter().map(height).sum::<usize>() + LEGEND;
    let title = language.pick("Where the layouts put each kind", "布局中各棋子的位置");
    let mut out = open_svg(WIDTH as f32, total as f32, title);
    add!(out, r#"<rect width="100%" height="100%" fill="white"/><g fill="{}" font-size="13">"#, Paint::INK);
    let mut top = 0;
    for section in sections {
        let (x, y) = (WIDTH / 2, top + 32);
        add!(out, r#"<text x="{x}" y="{y}" font-size="19">{}</text>"#, escape(&section.title));
        for (index, one) in section.panels.iter().enumerate() {
            let (x, y) = (index % PANELS_ACROSS * PANEL.0, index / PANELS_ACROSS * PANEL.1);
            panel(&mut out, one, MARGIN + x, top + HEADING + y);
        }
        top += height(section);
    }
    for (index, line) in legend(language).into_iter().enumerate() {
        add!(out, r#"<text x="{}" y="{}">{line}</text>"#, WIDTH / 2, top + 24 + 22 * index);
    }
    out + "</g></svg>\n"
}

fn legend(language: Language) -> [&'static str; 3] {
    language.pick(
        [
            "Each zone is drawn as its owner sees it, with the front row at the top. Circles are camps.",
            "Upper number and shade: the share of layouts with the kind there. Lower number: their score, in percent.",
            "▲ and ▼ mark a score that is above or below that of all layouts by more than its 95% error bar.",
        ],
        [
            "各阵地按己方视角绘制，前排在上，圆圈为行营。",
            "上方数字和颜色深浅：把该棋子放在此处的布局占比。下方数字：这些布局的得分百分比。",
            "▲ 和 ▼ 表示得分高于或低于全部布局，且差距超出 95% 误差范围。",
        ],
    )
}

fn panel(out: &mut String, panel: &Panel, left: usize, top: usize) {
    let middle = left + TILES.0 * TILE.0 / 2;
    let title = escape(&panel.title);
    add!(out, r#"<text x="{middle}" y="{}" font-size="16" font-weight="bold">{title}</text>"#, top + 22);
    let share = |tile: &Tile| if let Tile::Used { share, .. } = tile { *share } else { 0.0 };
    // Each kind has its own scale: the flag has two points to choose from, and an engineer 25.
    let most = panel.tiles.iter().map(share).fold(0.0, f64::max);
    for (index, one) in panel.tiles.iter().enumerate() {
        let (x, y) = (left + index % TILES.0 * TILE.0, top + 30 + index / TILES.0 * TILE.1);
        add!(
            out,
            r#"<g transform="translate({},{})">{}</g>"#,
            x + TILE.0 / 2,
            y + TILE.1 / 2,
            tile(one, most)
        );
    }
}

/// A tile round the origin. `most` is the share that gets the deepest shade.
fn tile(tile: &Tile, most: f64) -> String {
    let (width, height) = (TILE.0 - 2, TILE.1 - 2);
    let frame = |fill: Paint| {
        let (x, y) = (width / 2, height / 2);
        format!(
            r##"<rect x="-{x}" y="-{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="#d5dbe1"/>"##
        )
    };
    let Tile::Used { share, score, trend, note } = tile else {
        let camp = r##"<circle r="11" fill="none" stroke="#b5bcc4"/>"##;
        return if matches!(tile, Tile::Camp) { camp.to_owned() } else { frame(Paint::WHITE) };
    };
    let shade = frame(PALE.mixed(DEEP, (100.0 * share / most) as u16));
    let share = if *share < 0.005 { "&lt;1%".to_owned() } else { format!("{:.0}%", 100.0 * share) };
    let score = score.map_or("-".to_owned(), |score| format!("{:.0}", 100.0 * score));
    let (sign, color, weight) = match trend {
        Ordering::Greater => ("▲", BETTER, "bold"),
        Ordering::Less => ("▼", WORSE, "bold"),
        Ordering::Equal => ("", Paint::INK, "normal"),
    };
    format!(
        r#"<title>{}</title>{shade}<text y="-2" font-weight="bold">{share}</text><text y="13" font-size="11" fill="{color}" font-weight="{weight}">{sign}{score}</text>"#,
        escape(note)
    )
}
