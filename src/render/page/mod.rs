//! One self-contained HTML page that steps through a game.

mod stage;

use serde::Serialize;

pub use self::stage::Stage;
use super::markup::{escape, html_document, script_json};
use super::{Names, words};
use crate::game::{Geometry, Language, Move, Piece, Seat, Status, Verdict};

/// What one move changes. Points are numbered in the geometry's order.
#[derive(Serialize)]
struct Step {
    /// The move as the move list shows it.
    name: String,
    /// The mover's number, or 0.
    seat: usize,
    text: String,
    trail: Vec<usize>,
    /// Points with their new sprites; an empty name clears one.
    changes: Vec<(usize, String)>,
}

/// What the page's script reads.
#[derive(Serialize)]
struct Data<'a> {
    places: Vec<String>,
    steps: &'a [Step],
    ply: usize,
}

/// A builder for a game's page. The page holds only what it is given here.
pub struct Page<'a> {
    stage: Stage<'a>,
    board: Vec<Piece>,
    turn: Option<Seat>,
    /// The first step sets up the board.
    steps: Vec<Step>,
}

impl<'a> Page<'a> {
    /// Begins with the first position.
    pub fn new(geometry: &'a Geometry, pieces: &[Piece], status: Status) -> Self {
        let mut page =
            Self { stage: Stage::new(geometry), board: Vec::new(), turn: status.turn(), steps: Vec::new() };
        let (text, changes) = (words::describe_status(status), page.change_to(pieces));
        page.steps.push(Step { name: "start".to_owned(), seat: 0, text, trail: Vec::new(), changes });
        page
    }

    /// Adds a move, with the pieces as they stand after it.
    pub fn push(&mut self, verdict: &Verdict, pieces: &[Piece]) {
        let mover = std::mem::replace(&mut self.turn, verdict.status().turn());
        let mover = mover.filter(|_| matches!(verdict.played(), Move::Play(..) | Move::Pass | Move::Skip(_)));
        let step = Step {
            name: verdict.played().to_string(),
            seat: mover.map_or(0, Seat::number),
            text: format!(
                "{}. {}",
                words::describe_move(self.stage.geometry, verdict),
                words::describe_status(verdict.status())
            ),
            trail: self.stage.trail(verdict),
            changes: self.change_to(pieces),
        };
        self.steps.push(step);
    }

    fn change_to(&mut self, pieces: &[Piece]) -> Vec<(usize, String)> {
        self.stage.changes(&std::mem::replace(&mut self.board, pieces.to_vec()), pieces)
    }

    /// The whole document, which opens at `ply`. `facts` are listed under the title, as text.
    pub fn html(
        &self,
        title: &str,
        facts: &[(&str, &str)],
        bottom: Option<Seat>,
        names: Names,
        ply: usize,
    ) -> String {
        let (board, places) = self.stage.svg(title, bottom, names);
        let game = script_json(&Data { places, steps: &self.steps, ply });
        let fact =
            |(name, value): &(&str, &str)| format!("<dt>{}</dt><dd>{}</dd>", escape(name), escape(value));
        let body = format!(
            include_str!("body.html"),
            title = escape(title),
            board = board,
            facts = facts.iter().map(fact).collect::<String>(),
            game = game,
        );
        html_document(Language::English, title, include_str!("page.css"), &body, include_str!("page.js"))
    }
}
