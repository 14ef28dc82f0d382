//! What goes wrong in Chinese Checkers.

use super::Contrast;
use crate::checkers::{Corner, Hole};
use crate::game::{Move, Piece, Point, Seat};
use crate::review::report::{Explanation, Motif};
use crate::review::trace::{Step, Trace};

/// The fewest hops that make a chain worth naming, and how many steps further than its like it must go.
const LONG_CHAIN: usize = 3;
const CLEAR_GAIN: i32 = 3;
/// A peg this far from all others of its colour cannot hop over one, even after a step.
const STRANDED: u32 = 3;

pub fn find(contrast: &Contrast) -> Option<Explanation> {
    let race = Race::new(contrast)?;
    let is_near = |end: &Explanation| end.count <= Some(2);
    let end = contrast.missed_win().or_else(|| contrast.allowed_end());
    (end.clone().filter(is_near).or_else(|| race.allowed_chain()).or_else(|| race.missed_chain()))
        .or_else(|| race.stranded_peg())
        .or_else(|| race.missed_ladder())
        .or(end)
}

fn distance(from: Point, to: Point) -> u32 {
    Hole::from_point(from).zip(Hole::from_point(to)).map_or(0, |(from, to)| from.distance(to))
}

struct Race<'a> {
    contrast: &'a Contrast<'a>,
    /// The tip of each seat's goal.
    tips: Vec<Point>,
}

impl<'a> Race<'a> {
    fn new(contrast: &'a Contrast<'a>) -> Option<Self> {
        let geometry = contrast.seen.geometry();
        let tip = |seat: Seat| {
            let is_goal =
                |tip: &Point| geometry.sites.iter().any(|it| it.point == *tip && it.goal == Some(seat));
            Corner::ALL.iter().map(|corner| corner.tip().point()).find(is_goal)
        };
        Some(Self {
            contrast,
            tips: geometry.seats.iter().map(|info| tip(info.seat)).collect::<Option<_>>()?,
        })
    }

    /// How many steps nearer to its goal a move brings its peg.
    fn gain(&self, step: &Step) -> i32 {
        let tip = self.tips[step.seat.index()];
        distance(step.piece.point, tip) as i32 - distance(step.to, tip) as i32
    }

    /// The gain of a seat's first or second move in a line.
    fn nth_gain(&self, trace: &Trace, seat: Seat, nth: usize) -> Option<i32> {
        trace.steps.iter().filter(|step| step.seat == seat).nth(nth).map(|step| self.gain(step))
    }

    fn chain(code: Motif, trace: &Trace, step: &Step) -> Explanation {
        Explanation::new(code, trace.up_to(step), vec![step.piece.point, step.to], vec![step.piece])
            .counting(step.hops)
    }

    /// Whether the step could also be made if the line began with the other line's first move.
    fn is_open_after(&self, first: &Trace, trace: &Trace, step: &Step) -> bool {
        let mut game = self.contrast.seen.clone();
        let mut line = first.moves[..1].iter().chain(&trace.moves[1..step.plies]);
        line.all(|&mv: &Move| game.replay(&mv.into()).is_ok())
    }

    fn allowed_chain(&self) -> Option<Explanation> {
        let Contrast { played, best, .. } = self.contrast;
        let is_handed = |step: &&Step| {
            !step.is_ours
                && step.hops >= LONG_CHAIN
                && self.nth_gain(best, step.seat, 0).is_some_and(|gain| self.gain(step) > gain)
                && !self.is_open_after(best, played, step)
        };
        let replies = played.steps.iter().take_while(|step| step.plies <= self.contrast.round());
        replies
            .filter(is_handed)
            .max_by_key(|step| self.gain(step))
            .map(|it| Self::chain(Motif::AllowsChain, played, it))
    }

    fn missed_chain(&self) -> Option<Explanation> {
        let Contrast { played, best, seat, .. } = self.contrast;
        let step = best.steps.first()?;
        let is_missed = step.hops >= 2 && self.gain(step) >= self.nth_gain(played, *seat, 0)? + CLEAR_GAIN;
        is_missed.then(|| Self::chain(Motif::MissesChain, best, step))
    }

    fn missed_ladder(&self) -> Option<Explanation> {
        let Contrast { played, best, seat, .. } = self.contrast;
        let step = best.steps.iter().filter(|step| step.seat == *seat).nth(1)?;
        let is_missed = step.hops >= LONG_CHAIN
            && self.gain(step) >= self.nth_gain(played, *seat, 1)? + CLEAR_GAIN
            && !self.is_open_after(played, best, step);
        is_missed.then(|| Self::chain(Motif::MissesLadder, best, step))
    }

    /// The mover's last peg with its steps to the nearest of the others, if it is stranded.
    fn straggler(&self, board: &[Piece]) -> Option<(Piece, u32)> {
        let seat = self.contrast.seat;
        let pegs = || board.iter().filter(|peg| peg.owner == Some(seat));
        let last = *pegs().max_by_key(|peg| distance(peg.point, self.tips[seat.index()]))?;
        let gap =
            pegs().filter(|peg| peg.point != last.point).map(|peg| distance(peg.point, last.point)).min()?;
        (gap >= STRANDED).then_some((last, gap))
    }

    /// After the move the last peg is cut off, as it is not after the best, and it still is when the turn comes back.
    fn stranded_peg(&self) -> Option<Explanation> {
        let Contrast { played, best, .. } = self.contrast;
        let plies = self.contrast.round().min(played.boards.len() - 1);
        let (peg, gap) = self.straggler(&played.boards[plies])?;
        self.straggler(best.boards.get(1)?).is_none().then(|| {
            Explanation::new(Motif::StrandsPeg, played.moves[..plies].to_vec(), vec![peg.point], vec![peg])
                .counting(gap as usize)
        })
    }
}
