//! One seat's way across the star, as masks for the move generator.

use super::bitboard::holes_where;
use super::reach::can_go;
use super::{Bitboard, Corner, Hole};

/// One seat's way across the board.
/// Each array has, for each direction, the holes that a peg may leave that way.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Course {
    pub steps: [Bitboard; 6],
    pub hops: [Bitboard; 6],
    /// The steps that end nearer the tip.
    pub advances: [Bitboard; 6],
    /// Where a move may end.
    pub may_stop: Bitboard,
    pub goal: Bitboard,
    /// The holes that a peg may not leave for others: the goal, under `GoalLock`.
    pub locked: Bitboard,
    pub start: Bitboard,
    pub corner: Corner,
    /// The far tip of the goal.
    pub tip: Hole,
}

impl Course {
    /// No move may end in `closed`, except in the seat's own two triangles.
    pub fn new(corner: Corner, pegs: usize, closed: Bitboard, goal_lock: bool) -> Self {
        let (start, goal) = (triangle(corner, pegs), triangle(corner.opposite(), pegs));
        let may_stop = STAR & (!closed | start | goal);
        let locked = if goal_lock { goal } else { Bitboard::EMPTY };
        let leaving = |direction, length, targets| {
            STAR & can_go(direction, length, targets) & (!locked | can_go(direction, length, goal))
        };
        let steps: [Bitboard; 6] = std::array::from_fn(|direction| leaving(direction, 1, may_stop));
        Self {
            steps,
            hops: std::array::from_fn(|direction| leaving(direction, 2, STAR)),
            advances: std::array::from_fn(|direction| {
                steps[direction] & ADVANCES[corner as usize][direction]
            }),
            may_stop,
            goal,
            locked,
            start,
            corner,
            tip: corner.opposite().tip(),
        }
    }
}

const STAR: Bitboard = holes_where!(|hole| true);

/// The holes that this many pegs fill in a corner.
pub fn triangle(corner: Corner, pegs: usize) -> Bitboard {
    static TRIANGLES: [[Bitboard; 2]; 6] = {
        let (mut triangles, mut index) = ([[Bitboard::EMPTY; 2]; 6], 0);
        while index < 12 {
            let (tip, rows) = (Corner::ALL[index / 2].tip(), 4 + index as u32 % 2);
            triangles[index / 2][index % 2] = holes_where!(|hole| hole.distance(tip) < rows);
            index += 1;
        }
        triangles
    };
    TRIANGLES[corner as usize][usize::from(pegs == 15)]
}

/// By starting corner and direction, the holes from which that step leads nearer the far tip.
static ADVANCES: [[Bitboard; 6]; 6] = {
    let (mut advances, mut index) = ([[Bitboard::EMPTY; 6]; 6], 0);
    while index < 36 {
        let (tip, direction) = (Corner::ALL[index / 6].opposite().tip(), index % 6);
        advances[index / 6][direction] =
            holes_where!(|hole| hole.towards(direction).distance(tip) < hole.distance(tip));
        index += 1;
    }
    advances
};
