//! What goes wrong in Chinese Checkers.

use super::Contrast;
use crate::checkers::{Corner, Hole};
use crate::game::{Piece, Point, Seat};
use crate::review::report::{Explanation, Motif};
use crate::review::trace::{Step, Trace};

/// A long chain has so many hops, and gains so many steps. A short one is named only if nothing else is.
const LONG: usize = 3;
const SHORT: usize = 2;
/// How many of a seat's moves the two lines are compared over.
const HORIZON: usize = 3;
/// So many pegs make the rear. One of them is neglected for a peg that is at least so many steps ahead.
const REAR: usize = 4;
const FAR_AHEAD: i32 = 4;
/// A peg this far from all others of its colour cannot hop over one, even after a step.
const STRANDED: u32 = 3;

pub fn find(contrast: &Contrast) -> Option<Explanation> {
    let race = Race::new(contrast)?;
    let is_near = |end: &Explanation| end.count <= Some(2);
    let end = contrast.missed_win().or_else(|| contrast.allowed_end());
    let chain = |size| race.allowed_chain(size).or_else(|| race.missed_chain(size));
    (end.clone().filter(is_near).or_else(|| chain(LONG)))
        .or_else(|| race.stranded_peg())
        .or_else(|| race.missed_ladder(LONG))
        .or_else(|| race.neglected_rear())
        .or(end)
        .or_else(|| race.missed_ladder(SHORT))
        .or_else(|| chain(SHORT))
        .or_else(|| race.lost_ground())
}

/// A seat's first moves in a line.
fn first_steps(trace: &Trace, seat: Seat) -> impl Iterator<Item = &Step> {
    trace.steps.iter().filter(move |step| step.seat == seat).take(HORIZON)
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

    fn to_go(&self, seat: Seat, point: Point) -> i32 {
        distance(point, self.tips[seat.index()]) as i32
    }

    /// How many steps nearer to its goal a move brings its peg.
    fn gain(&self, step: &Step) -> i32 {
        self.to_go(step.seat, step.piece.point) - self.to_go(step.seat, step.to)
    }

    /// How many steps more than in `other` a seat has gained in `trace`, after each of its moves that both have.
    fn leads<'t>(&self, trace: &'t Trace, other: &Trace, seat: Seat) -> Vec<(&'t Step, i32)> {
        let mut lead = 0;
        let add = |(step, instead)| {
            lead += self.gain(step) - self.gain(instead);
            (step, lead)
        };
        first_steps(trace, seat).zip(first_steps(other, seat)).map(add).collect()
    }

    /// Hops that mostly go sideways are not worth naming.
    fn is_chain(&self, step: &Step, hops: usize) -> bool {
        step.hops >= hops && self.gain(step) >= LONG as i32
    }

    fn chain(code: Motif, trace: &Trace, step: &Step) -> Explanation {
        Explanation::new(code, trace.up_to(step), vec![step.piece.point, step.to], vec![step.piece])
            .counting(step.hops)
    }

    /// Whether the line could be played up to this step, and no further, if it began as `other` does.
    fn is_closed_after(&self, other: &Trace, trace: &Trace, step: &Step) -> bool {
        let mut game = self.contrast.seen.clone();
        let mut line = other.moves[..1].iter().chain(&trace.moves[1..step.plies]);
        line.position(|&mv| game.replay(&mv.into()).is_err()) == Some(step.plies - 1)
    }

    fn allowed_chain(&self, size: usize) -> Option<Explanation> {
        let Contrast { played, best, seen, team, .. } = self.contrast;
        let rivals = seen.playing().iter().filter(|&seat| !team.contains(seat));
        let replies = rivals.flat_map(|seat| self.leads(played, best, seat).into_iter().take(2));
        replies
            .filter(|&(step, lead)| {
                self.is_chain(step, size) && lead > 0 && self.is_closed_after(best, played, step)
            })
            .max_by_key(|(step, _)| self.gain(step))
            .map(|(step, _)| Self::chain(Motif::AllowsChain, played, step))
    }

    fn missed_chain(&self, size: usize) -> Option<Explanation> {
        let Contrast { played, best, seat, .. } = self.contrast;
        let (step, lead) = *self.leads(best, played, *seat).first()?;
        // A chain that the line makes a move later is not missed.
        let is_made = first_steps(played, *seat).any(|it| (it.piece, it.to) == (step.piece, step.to));
        (step.hops >= SHORT && lead >= size as i32 && !is_made)
            .then(|| Self::chain(Motif::MissesChain, best, step))
    }

    fn missed_ladder(&self, size: usize) -> Option<Explanation> {
        let Contrast { played, best, seat, .. } = self.contrast;
        let (leads, own) = (self.leads(best, played, *seat), first_steps(played, *seat).next()?);
        let is_missed = |&&(step, lead): &&(&Step, i32)| {
            // That the move made took this very peg elsewhere shows no ladder.
            self.is_chain(step, size)
                && lead > 0
                && step.piece != own.piece
                && self.is_closed_after(played, best, step)
        };
        leads.iter().skip(1).find(is_missed).map(|(step, _)| Self::chain(Motif::MissesLadder, best, step))
    }

    /// The best move brings up a peg from the rear. The move made is of one far ahead, and it waits a further turn.
    fn neglected_rear(&self) -> Option<Explanation> {
        let Contrast { played, best, seat, .. } = self.contrast;
        let (rear, mut own) = (first_steps(best, *seat).next()?, first_steps(played, *seat));
        let (front, next, to_go) = (own.next()?, own.next()?, |peg: &Piece| self.to_go(*seat, peg.point));
        let behind =
            best.boards[0].iter().filter(|peg| peg.owner == Some(*seat) && to_go(peg) > to_go(&rear.piece));
        let gap = to_go(&rear.piece) - to_go(&front.piece);
        (gap >= FAR_AHEAD && behind.count() < REAR && next.piece != rear.piece).then(|| {
            let (points, pegs) = (vec![rear.piece.point, front.piece.point], vec![rear.piece, front.piece]);
            Explanation::new(Motif::NeglectsRear, played.up_to(next), points, pegs).counting(gap as usize)
        })
    }

    /// The mover gains fewer steps than in the best line, and does not hold up a rival by as many.
    fn lost_ground(&self) -> Option<Explanation> {
        let Contrast { played, best, seat, seen, .. } = self.contrast;
        let last = |seat| self.leads(played, best, seat).pop();
        let (step, lead) = last(*seat)?;
        let mut others = seen.playing().iter().filter(|other| other != seat).filter_map(last);
        (lead <= -(SHORT as i32) && others.all(|(_, theirs)| theirs > lead)).then(|| {
            Explanation::new(Motif::LosesGround, played.up_to(step), Vec::new(), Vec::new())
                .counting(-lead as usize)
        })
    }

    /// The mover's last peg with its steps to the nearest of the others, if it is stranded.
    fn straggler(&self, board: &[Piece]) -> Option<(Piece, u32)> {
        let seat = self.contrast.seat;
        let pegs = || board.iter().filter(|peg| peg.owner == Some(seat));
        let last = *pegs().max_by_key(|peg| self.to_go(seat, peg.point))?;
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
