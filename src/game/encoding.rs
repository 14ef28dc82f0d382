//! What a game must provide to be written as numbers, for programs that learn.
//!
//! A game names its points by cells, which are its own indices. A seat's *place* for a point is the point's
//! number in reading order, once the board is turned so that the seat sits at the bottom.

use std::any::Any;

use super::{Point, Seat};

/// Each cell's place, for one seat.
pub type Places = [u8; 256];

/// The planes that follow those of the pieces. A game whose pieces are all alike has only the first two.
#[derive(Clone, Copy)]
pub enum Mark {
    Turn,
    Progress,
    Hidden,
    Moved,
    Next,
}

/// One seat's observation while it is written: planes of one number for each place, at first all 0.
pub struct Planes<'a> {
    pub values: &'a mut [f32],
    pub places: &'a Places,
    pub viewer: Seat,
    pub seats: usize,
    pub kinds: usize,
    pub points: usize,
}

impl Planes<'_> {
    /// Notes the chance that a piece of this owner and kind is on the cell. The viewer's planes come first.
    #[inline]
    pub fn put(&mut self, cell: usize, owner: Seat, kind: usize, chance: f32) {
        let wrap = if owner.index() < self.viewer.index() { self.seats } else { 0 };
        let plane = (owner.index() + wrap - self.viewer.index()) * self.kinds + kind;
        self.values[plane * self.points + usize::from(self.places[cell])] = chance;
    }

    #[inline]
    pub fn mark(&mut self, cell: usize, mark: Mark) {
        let place = usize::from(self.places[cell]);
        self.plane(mark)[place] = 1.0;
    }

    #[inline]
    pub fn plane(&mut self, mark: Mark) -> &mut [f32] {
        &mut self.values[(self.seats * self.kinds + mark as usize) * self.points..][..self.points]
    }
}

/// The numbers of one seat's moves.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub places: &'a Places,
    /// By the places that a move goes from and to.
    pub pairs: &'a [[u16; 256]; 256],
    /// A pass or a skip.
    pub pass: u16,
}

impl Numbers<'_> {
    #[inline(always)]
    pub fn of(&self, from: usize, to: usize) -> u16 {
        self.pairs[usize::from(self.places[from])][usize::from(self.places[to])]
    }
}

/// What a game has worked out for one seat's last observation. It may save time, and changes no result.
pub type Memo = Option<Box<dyn Any + Send + Sync>>;

/// A position that can be written as numbers.
pub trait Encode {
    /// The cell of a point of this board.
    fn cell(&self, point: Point) -> usize;

    /// Whether a move of p1 could ever go between these points. A few that cannot may be included.
    fn may_connect(&self, from: Point, to: Point) -> bool;

    /// Appends the numbers of the legal moves. The game must not be over.
    fn list_actions(&self, numbers: Numbers, actions: &mut Vec<u16>);

    /// Writes what the viewer knows, and nothing else.
    fn draw(&self, planes: &mut Planes, memo: &mut Memo);
}
