//! The inputs for a piece, and for each of its moves.

use super::movers::{Mover, ROLES};
use super::{ATTACKS, INPUTS, MOVE_SLOTS, MOVES, PIECE_SLOTS, PIECES, QUIET, TurnView};
use crate::game::Outcome;
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, PieceId, Square};
use crate::players::junqi::dark::board_info::{MIDDLE, TERRAINS};
use crate::players::junqi::dark::inputs::{Category, bit, bucket, cross, one_each};
use crate::players::junqi::dark::marginals::Threat;
use crate::players::junqi::dark::survey::AREAS;

impl<B: Board> TurnView<'_, B> {
    #[inline]
    pub fn piece_inputs(&self, mover: &Mover<B>) -> [u16; PIECE_SLOTS] {
        let (world, survey, &Mover { id, kind, from, .. }) = (self.world, self.survey, mover);
        let role = (mover.role, ROLES);
        let (track, threat) = (world.public.track(id), &survey.threats[from.index()]);
        let (in_camp, kind_part) = (bit(B::MAP.camps.contains(from)), (kind.index(), 10));
        let streak = world.public.last_moves[self.seat.index()].filter(|last| last.piece == id);
        let is_newly_met = (self.recent & world.position.enemies(self.seat))
            .squares()
            .any(|it| world.board.distance(it, from) == 1);
        let intruder = self.intruder.map_or(0, |(_, rival, _)| rival.threat.danger[kind.index()]);
        let seems_fixed = track.kinds.meets(Kinds::FIXED);
        one_each(
            PIECES..MOVES,
            [
                cross([survey.location(world, from)]),
                cross([role, survey.area(world, from)]),
                cross([
                    kind_part,
                    (track.wins.into(), 3),
                    bucket(track.moves.saturating_add((!seems_fixed).into()), [1, 2, 4, 9]),
                ]),
                cross([role, danger(threat, kind), in_camp]),
                cross([role, bomb(threat), bit(track.wins > 0), bit(survey.attacked_twice.contains(from))]),
                cross([prey(threat, kind), in_camp, bit(is_newly_met)]),
                cross([
                    support(survey.support(from, None), kind),
                    bit(survey.ally_reach.contains(from)),
                    bit(threat.strength() > 0),
                ]),
                cross([
                    bucket(streak.map_or(0, |last| last.streak), [1, 2, 3, 5]),
                    bucket(world.public.idle_rounds(id), [1, 2, 3, 5, 10, 25]),
                    bit(track.kinds.len() == 1),
                ]),
                cross([
                    bucket(intruder, [20, 100, 200]),
                    (self.intruder.map_or(9, |(distance, ..)| distance), 6),
                    self.free_camps(from),
                ]),
                cross([self.seat_square(from)]),
            ],
        )
    }

    #[inline(always)]
    pub fn move_inputs(&self, mover: &Mover<B>, to: Square) -> [u16; MOVE_SLOTS] {
        let (world, survey, &Mover { id, kind, from, .. }) = (self.world, self.survey, mover);
        let role = (mover.role, ROLES);
        let is_step = B::neighbours(from).contains(to);
        let is_straight = world.board.distance(from, to) == 1;
        let (mut threat, mut backers) =
            (survey.threats[to.index()], survey.support(to, is_straight.then_some(kind)));
        for &(square, _) in mover.x_rays.iter().filter(|(square, ray)| *square != to && ray.contains(to)) {
            match world.public.on(square).filter(|piece| piece.seat() != self.seat) {
                Some(rival) => threat.merge(&Threat { prey: [0; 16], ..*world.threat(self.seat, rival) }),
                None => {
                    backers |= world.position.piece(square).map_or(Kinds::NONE, |it| Kinds::only(it.kind()))
                }
            }
        }
        let (track, area) = (world.public.track(id), survey.area(world, to));
        let gait = if is_step {
            0
        } else if is_straight {
            1
        } else {
            2 + usize::from(track.kinds.len() == 1)
        };
        let is_attack = world.position.occupied().contains(to);
        let common = one_each(
            MOVES..QUIET,
            [
                cross([survey.location(world, to)]),
                cross([role, area]),
                cross([role, danger(&threat, kind), bit(B::MAP.camps.contains(to))]),
                cross([role, bomb(&threat), bit(track.wins > 0), bit(survey.attacked_twice.contains(to))]),
                cross([
                    support(backers, kind),
                    bit(survey.ally_reach.contains(to)),
                    bucket(threat.strength(), [1, 150]),
                ]),
                cross([(gait, 4), bit(is_attack), self.free_camps(to), bit(self.recent.contains(to))]),
                cross([prey(&threat, kind), bucket(role.0, [2, 4, 6, 7])]),
                cross([self.seat_square(to)]),
            ],
        );
        let special = match world.public.on(to) {
            Some(defender) => self.attack_inputs(mover, to, defender),
            None => self.quiet_inputs(mover, to),
        };
        let mut inputs = [0; MOVE_SLOTS];
        inputs[..common.len()].copy_from_slice(&common);
        inputs[common.len()..].copy_from_slice(&special);
        inputs
    }

    #[inline(always)]
    fn quiet_inputs(&self, mover: &Mover<B>, to: Square) -> [u16; 7] {
        let (world, &Mover { id, from, .. }) = (self.world, mover);
        let approach = |goal: usize| {
            let Some((goal, before)) = mover.goals[goal] else { return (18, 19) };
            let after = world.board.distance(goal, to);
            (3 * (after.clamp(1, 6) - 1) + (1 + after).saturating_sub(before).min(2), 19)
        };
        let motive = |goal: usize, range: usize| (mover.motives[goal], range);
        let goes_back = usize::from(world.public.track(id).origin == Some(to));
        let take_back =
            goes_back + usize::from(goes_back == 1 && world.public.is_take_back(Action { from, to }));
        let zone = (self.survey.area(world, to).0 / TERRAINS, 4);
        one_each(
            QUIET..ATTACKS,
            [
                cross([approach(0), motive(0, 5)]),
                cross([approach(1), motive(1, 3)]),
                cross([approach(2), motive(2, 4)]),
                cross([approach(3), motive(3, 4)]),
                cross([approach(4), motive(4, 3)]),
                cross([approach(5), (take_back, 3)]),
                cross([(mover.area, AREAS), zone, bit(B::MAP.camps.contains(to))]),
            ],
        )
    }

    #[inline(never)]
    fn attack_inputs(&self, mover: &Mover<B>, to: Square, defender: PieceId) -> [u16; 7] {
        let (world, kind, role) = (self.world, mover.kind, (mover.role, ROLES));
        let (chances, threat) = (world.chances(self.seat, defender), world.threat(self.seat, defender));
        let [wins, trades] = [Outcome::Wins, Outcome::Trades]
            .map(|it| chances.mean(world.board.pairs(it).defending_kind(kind)));
        let (track, kind_part) = (world.public.track(defender), (kind.index(), 10));
        let intrusion =
            self.intruder.filter(|(_, rival, _)| rival.square == to).map_or(0, |(distance, ..)| distance);
        one_each(
            ATTACKS..INPUTS,
            [
                cross([kind_part, bucket(wins, [0.001, 0.1, 0.25, 0.45, 0.65, 0.8, 0.92, 0.999])]),
                cross([role, prey(threat, kind)]),
                cross([
                    bucket(trades, [0.001, 0.1, 0.25, 0.5, 0.9]),
                    bucket(1.0 - wins - trades, [0.001, 0.1, 0.3, 0.6, 0.9, 0.999]),
                ]),
                cross([
                    role,
                    bucket(chances[Kind::Mine], [0.001, 0.15, 0.35, 0.6, 0.95]),
                    bucket(chances[Kind::Flag], [0.001, 0.9]),
                ]),
                cross([role, (track.wins.into(), 3), bucket(track.moves, [1, 2, 5])]),
                cross([
                    bucket(threat.strength(), [20, 60, 100, 130, 160, 190, 215, 240]),
                    bomb(threat),
                    bit(kind == Kind::Bomb),
                ]),
                cross([
                    bucket(world.public.idle_rounds(defender), [1, 2, 4, 10, 25]),
                    (intrusion, 6),
                    bit(wins + trades > 0.5),
                ]),
            ],
        )
    }

    /// Whether an empty camp is next door, and whether a rival could get there.
    #[inline(always)]
    fn free_camps(&self, square: Square) -> Category {
        let camps = (B::neighbours(square) & B::MAP.camps) - self.world.position.occupied();
        let is_contested = camps.squares().any(|camp| self.survey.threats[camp.index()].strength() > 0);
        (usize::from(!camps.is_empty()) + usize::from(is_contested), 3)
    }

    /// The square as it lies from the seat, unmirrored: left and right differ in whose turn comes first.
    #[inline(always)]
    fn seat_square(&self, square: Square) -> Category {
        let place = self.world.board.place(square);
        let zone = usize::from(place.zone);
        let zone = if zone == MIDDLE { MIDDLE } else { (zone + B::SEATS - self.seat.index()) % B::SEATS };
        (30 * zone + usize::from(place.point[0]), 30 * MIDDLE + 3)
    }
}

#[inline(always)]
fn danger(threat: &Threat, kind: Kind) -> Category {
    let chance = bucket(threat.danger[kind.index()], [1, 25, 60, 110, 170, 235]).0;
    (if threat.strength() == 0 { 0 } else { 1 + chance }, 8)
}

#[inline(always)]
fn bomb(threat: &Threat) -> Category {
    bucket(threat.bomb(), [1, 22, 45])
}

#[inline(always)]
fn prey(threat: &Threat, kind: Kind) -> Category {
    bucket(threat.prey[kind.index()], [1, 105, 119, 126, 131, 137, 145, 155, 175])
}

/// Whether the strongest backer is missing, no stronger than the mover, stronger, or a leader; and whether
/// one is a bomb.
#[inline(always)]
fn support(backers: Kinds, mover: Kind) -> Category {
    let class = match backers.without(Kind::Bomb).iter().next() {
        None => 0,
        Some(kind) if kind >= mover => 1,
        Some(kind) => 2 + usize::from(kind <= Kind::Army),
    };
    cross([(class, 4), bit(backers.contains(Kind::Bomb))])
}
