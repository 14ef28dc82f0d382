//! The score over a game, as an SVG chart.

use super::markup::{add, escape, escape_within, open_svg};
use super::paint::Paint;
use crate::game::{Geometry, Seat, word_enum};

word_enum! {
    /// How bad a move was.
    #[non_exhaustive]
    pub enum Mark {
        /// It lost a little of the winning chance, or let a proved win slip.
        Inaccuracy = "inaccuracy",
        /// It lost more.
        Mistake = "mistake",
        /// It lost much.
        Blunder = "blunder",
    }
}

impl Mark {
    /// `?!`, `?` or `??`.
    pub fn sign(self) -> &'static str {
        self.look().1
    }

    /// Its name, its sign and its colour.
    fn look(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Inaccuracy => ("inaccuracy", "?!", "#a07c00"),
            Self::Mistake => ("mistake", "?", "#d9640a"),
            Self::Blunder => ("blunder", "??", "#a31226"),
        }
    }
}

/// One analysed move.
pub struct ChartPoint {
    /// The move's number, from 1.
    pub ply: usize,
    /// The mover. Each seat gets a line of its own, since in a hidden game they judge differently.
    pub seat: Seat,
    /// In hundredths, for the mover.
    pub score: i32,
    pub mark: Option<Mark>,
    /// Shown when the pointer rests on the move.
    pub note: String,
}

const WIDTH: f32 = 900.0;
const HEIGHT: f32 = 380.0;
const LEFT: f32 = 60.0;
const RIGHT: f32 = 876.0;
const MIDDLE: f32 = 182.0;
const REACH: f32 = 130.0;
/// Larger scores are clamped to this, since they would flatten the rest of the chart.
const LARGEST: u32 = 2000;

/// The last move and the greatest score that the axes show.
struct Scale {
    plies: usize,
    score: usize,
}

impl Scale {
    fn of(samples: &[ChartPoint]) -> Self {
        let sizes = samples.iter().map(|sample| sample.score.unsigned_abs()).filter(|&size| size <= LARGEST);
        let step = round_number((sizes.max().unwrap_or(0) as usize).div_ceil(4).max(50));
        Self { plies: samples.last().map_or(1, |last| last.ply.max(1)), score: 4 * step }
    }

    fn place(&self, ply: usize, score: i32) -> (f32, f32) {
        let height = (score as f32 / self.score as f32).clamp(-1.0, 1.0);
        (LEFT + (RIGHT - LEFT) * ply as f32 / self.plies as f32, MIDDLE - REACH * height)
    }
}

/// The least of 1, 2, 5, 10, 20… that is at least `least`.
fn round_number(least: usize) -> usize {
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    round.find(|&number| number >= least).unwrap_or(least)
}

/// One game's chart.
pub struct Chart {
    title: String,
    drawing: String,
}

/// A whole SVG document with the charts one below another.
pub fn document(charts: &[Chart]) -> String {
    let title = if let [only] = charts { &only.title } else { "The scores over several games" };
    let mut svg = open_svg(WIDTH, HEIGHT * charts.len() as f32, title);
    add!(svg, r##"<rect width="100%" height="100%" fill="#fffdf8"/>"##);
    for (index, Chart { drawing, .. }) in charts.iter().enumerate() {
        let top = HEIGHT * index as f32;
        add!(svg, r##"<g transform="translate(0 {top})" font-size="12" fill="#4d453b">{drawing}</g>"##);
    }
    svg + "</svg>\n"
}

/// `samples` are in the order of play, and `geometry` gives the seats' colours.
pub fn score_chart(title: &str, geometry: &Geometry, samples: &[ChartPoint]) -> Chart {
    let (scale, mut svg) = (Scale::of(samples), String::new());
    add!(svg, r#"<text x="{}" y="28" font-size="15">{}</text>"#, WIDTH / 2.0, escape_within(title, 100));
    axes(&mut svg, &scale);
    let mut legend_x = LEFT;
    for info in &geometry.seats {
        let own = samples.iter().filter(|sample| sample.seat == info.seat);
        let places = own.map(|sample| scale.place(sample.ply, sample.score));
        let points: String = places.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        if points.is_empty() {
            continue;
        }
        let paint = Paint::of_seat(geometry, info.seat);
        add!(svg, r#"<polyline points="{points}" fill="none" stroke="{paint}" stroke-width="2"/>"#);
        add!(svg, r#"<path d="M{legend_x} 360h20" stroke="{paint}" stroke-width="3"/>"#);
        add!(svg, r#"<text x="{}" y="364">{}</text>"#, legend_x + 34.0, info.seat);
        legend_x += 62.0;
    }
    // Marks come last, so that no plain dot covers one.
    let (marked, plain): (Vec<_>, Vec<_>) = samples.iter().partition(|sample| sample.mark.is_some());
    for sample in plain.into_iter().chain(marked) {
        let (x, y) = scale.place(sample.ply, sample.score);
        let paint = Paint::of_seat(geometry, sample.seat);
        let dot = || format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.2" fill="{paint}"/>"#);
        let shape = sample.mark.map_or_else(dot, |mark| badge(mark, x, y));
        add!(svg, "<g><title>{}</title>{shape}</g>", escape(&sample.note));
    }
    for (mark, x) in Mark::ALL.iter().copied().zip([610.0, 715.0, 810.0]) {
        add!(svg, "{}", badge(mark, x, 360.0));
        add!(svg, r#"<text x="{}" y="364" text-anchor="start">{}</text>"#, x + 13.0, mark.look().0);
    }
    Chart { title: title.to_owned(), drawing: svg }
}

fn axes(svg: &mut String, scale: &Scale) {
    for score in (-4..=4).map(|steps| steps * scale.score as i32 / 4) {
        let (y, stroke) = (scale.place(0, score).1, if score == 0 { "#8a8072" } else { "#e7e0d2" });
        add!(svg, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{stroke}"/>"#);
        add!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{score}</text>"#, LEFT - 8.0, y + 4.0);
    }
    for ply in (0..=scale.plies).step_by(round_number(scale.plies.div_ceil(15))) {
        add!(svg, r#"<text x="{:.1}" y="{}">{ply}</text>"#, scale.place(ply, 0).0, MIDDLE + REACH + 22.0);
    }
    add!(svg, r#"<text transform="translate(14 {MIDDLE}) rotate(-90)">score for the mover</text>"#);
    add!(svg, r#"<text x="{}" y="352">move</text>"#, (LEFT + RIGHT) / 2.0);
}

fn badge(mark: Mark, x: f32, y: f32) -> String {
    let (_, sign, color) = mark.look();
    format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="8" fill="{color}" stroke="#fff"/><text x="{x:.1}" y="{:.1}" font-size="10" font-weight="700" fill="#fff">{sign}</text>"##,
        y + 3.6
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decided_ending_does_not_flatten_the_game() {
        let sample =
            |(ply, score)| ChartPoint { ply, seat: Seat::P1, score, mark: None, note: String::new() };
        let scale = Scale::of(&[(1, 50), (2, -350), (3, 19_996)].map(sample));
        assert_eq!(
            [200, 19_996].map(|score| scale.place(0, score).1),
            [MIDDLE - REACH / 2.0, MIDDLE - REACH]
        );
    }
}
