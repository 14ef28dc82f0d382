//! The board of a page, on which its script puts the pieces.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Geometry, Move, Piece, Point, Seat, Verdict};
use crate::render::Names;
use crate::render::markup::{add, open_svg};
use crate::render::svg::{self, Sheet, Sprite, TRAIL};

/// Numbers the points in the geometry's order, and notes which sprites the page needs.
pub struct Stage<'a> {
    pub geometry: &'a Geometry,
    numbers: BTreeMap<Point, usize>,
    sprites: BTreeSet<Sprite>,
}

impl<'a> Stage<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let numbers = geometry.sites.iter().map(|site| site.point).zip(0..).collect();
        Self { geometry, numbers, sprites: BTreeSet::new() }
    }

    /// The points that differ, with their new sprites; an empty name clears one.
    pub fn changes(&mut self, before: &[Piece], after: &[Piece]) -> Vec<(usize, String)> {
        let [before, after] = [before, after].map(|pieces| {
            let mut board = vec![None; self.numbers.len()];
            pieces.iter().for_each(|piece| board[self.numbers[&piece.point]] = Some(Sprite::of(piece)));
            board
        });
        let changed = after.into_iter().enumerate().filter(|&(number, sprite)| before[number] != sprite);
        self.sprites.extend(changed.clone().filter_map(|(_, sprite)| sprite));
        changed
            .map(|(number, sprite)| (number, sprite.map(|new| new.to_string()).unwrap_or_default()))
            .collect()
    }

    /// The points that a move went through, both ends included.
    pub fn trail(&self, verdict: &Verdict) -> Vec<usize> {
        svg::trail(verdict).iter().map(|point| self.numbers[point]).collect()
    }

    /// The same for a move without a verdict, which may even be off the board.
    pub fn ends(&self, mv: Move) -> Vec<usize> {
        let Move::Play(from, to) = mv else { return Vec::new() };
        [from, to].iter().filter_map(|point| self.numbers.get(point).copied()).collect()
    }

    /// The empty board with its layers, and each point's place on it.
    pub fn svg(&self, title: &str, bottom: Option<Seat>, names: Names) -> (String, Vec<String>) {
        let sheet = Sheet::new(self.geometry, bottom);
        let mut board =
            open_svg(sheet.size.x, sheet.size.y, title) + &svg::board(&sheet, names, &self.sprites);
        add!(
            board,
            r#"<polyline id="trail" {TRAIL}/><g id="marks"></g><g id="pieces"></g><g id="arrows"></g></svg>"#
        );
        (board, self.geometry.sites.iter().map(|site| sheet.place(site.point).to_string()).collect())
    }
}
