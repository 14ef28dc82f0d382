//! What a Junqi move threatens or walks into, where the lines stop short of the fight.

use super::Contrast;
use super::junqi::{LIKELY, worth};
use crate::game::{Belief, Geometry, LinkKind, Move, Piece, Point, Site, SiteKind};
use crate::junqi::Kind;
use crate::review::odds::{kind_of, kinds, piece_on, share};
use crate::review::report::{Explanation, Motif, Odds};
use crate::review::trace::Trace;

/// What a fight must be expected to gain to count as a threat: about a battalion.
const LEAST_GAIN: f64 = 12.0;

struct Threat {
    attacker: Piece,
    victim: Piece,
    /// That the victim would fall.
    chance: f64,
    gain: f64,
}

pub struct Threats<'a> {
    contrast: &'a Contrast<'a>,
    geometry: Geometry,
    /// The mover's guesses before the move, which changes nothing that it knows of the others.
    beliefs: &'a [Belief],
}

/// The board after a line's first move, unless that is a fight. A flip moves nothing.
fn board_after(trace: &Trace) -> Option<&[Piece]> {
    match (trace.moves.first()?, trace.steps.first()) {
        (Move::Play(from, to), _) if from == to => Some(&trace.boards[0]),
        (_, Some(step)) if step.fight.is_none() => trace.boards.get(1).map(Vec::as_slice),
        _ => None,
    }
}

impl<'a> Threats<'a> {
    pub fn new(contrast: &'a Contrast<'a>, beliefs: &'a [Belief]) -> Self {
        Self { contrast, geometry: contrast.seen.geometry(), beliefs }
    }

    fn site(&self, point: Point) -> Option<&Site> {
        self.geometry.sites.iter().find(|site| site.point == point)
    }

    fn neighbours(&self, point: Point) -> impl Iterator<Item = (Point, LinkKind)> {
        let links = self.geometry.links.iter().filter(|link| link.kind != LinkKind::Mountain);
        links.filter_map(move |link| match link.ends {
            [here, other] | [other, here] if here == point => Some((other, link.kind)),
            _ => None,
        })
    }

    /// The points that any piece that moves could reach: next door, or down a straight and empty railway.
    fn reach(&self, board: &[Piece], from: Point) -> Vec<Point> {
        let heading = |a: Point, b: Point| (a.letter().cmp(&b.letter()), a.number().cmp(&b.number()));
        let mut reached = Vec::new();
        for (first, kind) in self.neighbours(from) {
            let onward = |&here: &Point| {
                let is_straight = |&(next, kind): &_| {
                    kind == LinkKind::Railway && heading(here, next) == heading(from, first)
                };
                let is_open = kind == LinkKind::Railway && piece_on(board, here).is_none();
                self.neighbours(here).find(is_straight).filter(|_| is_open).map(|(next, _)| next)
            };
            reached.extend(std::iter::successors(Some(first), onward));
        }
        reached
    }

    fn threat(&self, attacker: Piece, victim: Piece) -> Option<Threat> {
        let is_on = |piece: Piece, kind| self.site(piece.point).is_some_and(|site| site.kind == kind);
        let is_ours = |piece: Piece| piece.owner.map(|owner| self.contrast.team.contains(owner));
        let is_safe = victim.face_down || is_on(victim, SiteKind::Camp);
        let is_stuck = attacker.face_down || is_on(attacker, SiteKind::Headquarters);
        // House rules say who may attack a mine or a flag.
        let is_special = kind_of(&victim).is_some_and(|kind| !kind.can_move());
        if is_safe || is_stuck || is_special || is_ours(attacker)? == is_ours(victim)? {
            return None;
        }
        let sum = |piece: Piece, value: fn(Kind) -> f64| -> f64 {
            kinds(&piece, self.beliefs).iter().map(|&(kind, chance)| chance * value(kind)).sum()
        };
        let moves = share(sum(attacker, |kind| kind.can_move().into()), sum(attacker, |_| 1.0));
        let odds = Odds::of_fight(self.contrast.seen, &attacker, &victim, self.beliefs);
        let chance = share(moves * Odds::all_but(odds.loses), 1.0);
        let gain = chance * sum(victim, worth) - Odds::all_but(odds.wins) * sum(attacker, worth);
        (chance >= LIKELY && gain >= LEAST_GAIN).then_some(Threat { attacker, victim, chance, gain })
    }

    /// The threats of the `attackers` on this board.
    fn threats(&self, board: &[Piece], attackers: impl Fn(&Piece) -> bool) -> Vec<Threat> {
        let of = |&attacker: &Piece| {
            let victims =
                self.reach(board, attacker.point).into_iter().filter_map(|point| piece_on(board, point));
            victims.filter_map(move |victim| self.threat(attacker, victim))
        };
        board.iter().filter(|piece| attackers(piece)).flat_map(of).collect()
    }

    /// One of the mover's pieces is threatened after the move, and none as much after the best.
    pub fn exposed_piece(&self) -> Option<Explanation> {
        let Contrast { played, best, seat, team, .. } = self.contrast;
        let worst = |board| {
            let all = self.threats(board, |piece| piece.owner.is_some_and(|owner| !team.contains(owner)));
            all.into_iter()
                .filter(|it| it.victim.owner == Some(*seat))
                .max_by(|a, b| a.gain.total_cmp(&b.gain))
        };
        let (Threat { attacker, victim, chance, gain }, left) =
            (worst(board_after(played)?)?, worst(board_after(best)?));
        let (points, pieces) = (vec![victim.point, attacker.point], vec![victim, attacker]);
        left.is_none_or(|left| left.gain + LEAST_GAIN <= gain).then(|| {
            Explanation::new(Motif::ExposesPiece, played.moves[..1].to_vec(), points, pieces)
                .with_chance(chance)
        })
    }

    /// The best move brings its piece to threaten one that it did not before.
    pub fn missed_threat(&self) -> Option<Explanation> {
        let best = &self.contrast.best;
        let step = best.steps.first().filter(|step| step.plies == 1)?;
        let old = self.threats(&best.boards[0], |piece| piece.point == step.piece.point);
        let mut new = self.threats(board_after(best)?, |piece| piece.point == step.to);
        new.retain(|threat| old.iter().all(|old| old.victim != threat.victim));
        let Threat { attacker, victim, chance, .. } =
            new.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))?;
        let (points, pieces) = (vec![victim.point, attacker.point], vec![attacker, victim]);
        Some(
            Explanation::new(Motif::MissesThreat, best.moves[..1].to_vec(), points, pieces)
                .with_chance(chance),
        )
    }
}
