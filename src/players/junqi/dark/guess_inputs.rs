//! The belief network's inputs: some for a whole army, and some for each of its pieces.

use arrayvec::ArrayVec;

use super::board_info::{MIDDLE, TERRAINS};
use super::conduct::{Deed, Encounter, Reputation};
use super::guess::Guesser;
use super::inputs::{Category, bit, bucket, cross, one_each};
use crate::game::Seat;
use crate::junqi::{ARMY_SIZE, Board, Kind, PieceId, Square, ZonePoint};
use crate::players::junqi::inference::home;
use crate::players::junqi::per_kind::PerKind;
use crate::players::junqi::placement_prior::opposite;

pub const ARMY_SLOTS: usize = ARMY_SIZE + 1;
pub const PIECE_SLOTS: usize = 36;
/// Where the inputs for an army, a piece, its neighbours, its fights, its other encounters and its habits begin, and
/// where they end.
const ARMY: usize = 60;
const PIECE: usize = 420;
const NEIGHBOURS: usize = 1480;
const FIGHTS: usize = 2000;
const ENCOUNTERS: usize = 2420;
const HABITS: usize = 2600;
pub const INPUTS: usize = 2900;
/// How many classes [`Guesser::state`] and [`Guesser::reputation`] have.
const STATES: usize = 14;
const REPUTATIONS: usize = 9;
const RANK: PerKind = PerKind::new([9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 5.0, 9.0, 0.0]);

pub type PieceInputs = ArrayVec<u16, PIECE_SLOTS>;

impl<B: Board> Guesser<'_, B> {
    /// What all of an army's pieces are told: what has become of the piece from each point.
    pub fn army_inputs(&self, army: Seat) -> ArrayVec<u16, ARMY_SLOTS> {
        let relation = if B::SEATS == 2 { 0 } else { (army.index() + 4 - self.seat.index()) % 4 };
        let round = self.observer.public.ply / B::SEATS as u32;
        let phase = cross([
            (relation, 4),
            bucket(round, [2, 5, 10, 18, 30, 50]),
            bit(self.observer.public.shown.contains(army)),
        ]);
        let pieces = PieceId::army(army).filter_map(|piece| Some((self.start(piece)?, self.state(piece))));
        let pieces = pieces.flat_map(|(point, state)| one_each(ARMY..PIECE, [cross([place(point), state])]));
        one_each(1..ARMY, [phase]).into_iter().chain(pieces).collect()
    }

    pub fn piece_inputs(&self, piece: PieceId) -> PieceInputs {
        let mut inputs: PieceInputs = self.own_inputs(piece).into_iter().collect();
        if let Some(point) = self.start(piece) {
            inputs.extend(self.neighbour_inputs(piece.seat(), point));
        }
        inputs.extend(self.habit_inputs(piece));
        let encounters = &self.observer.conduct.of(piece).encounters;
        let is_fight =
            |encounter: &&Encounter| matches!(encounter.deed, Deed::Attacked(_) | Deed::Defended(_));
        let fights =
            encounters.iter().rev().filter(is_fight).take(2).flat_map(|it| self.fight_inputs(piece, it));
        inputs.extend(fights);
        let mut counts = [[0_usize; REPUTATIONS]; Deed::COUNT];
        encounters.iter().for_each(|it| counts[it.deed.index()][self.reputation(it).0] += 1);
        // The strongest rivals say most, so they are the last to be left out.
        for (reputation, deed) in
            (0..REPUTATIONS).rev().flat_map(|reputation| (0..6).map(move |deed| (reputation, deed)))
        {
            if counts[deed][reputation] > 0 && !inputs.is_full() {
                let feature =
                    cross([(deed, 6), (reputation, REPUTATIONS), bucket(counts[deed][reputation], [2, 4])]);
                inputs.extend(one_each(ENCOUNTERS..HABITS, [feature]));
            }
        }
        inputs
    }

    fn own_inputs(&self, piece: PieceId) -> [u16; 10] {
        let (public, conduct) = (&self.observer.public, self.observer.conduct.of(piece));
        let (track, prior, start) = (public.track(piece), self.priors[piece.index()], self.start(piece));
        let flag = public.flags[piece.seat().index()]
            .map(|flag| self.observer.board.place(flag).is_on_right() != self.is_mirrored);
        let folded = start.map(|point| ZonePoint { column: point.column.min(4 - point.column), ..point });
        let beside_flag = start.zip(flag).map(|(point, is_right)| ZonePoint {
            column: if is_right { 4 - point.column } else { point.column },
            ..point
        });
        let or_none =
            |point: Option<ZonePoint>| (point.map_or(ARMY_SIZE, |point| place(point).0), ARMY_SIZE + 1);
        let (order, round, first_square) =
            conduct.debut.map_or((0, 0, None), |(order, round, to)| (order + 1, round + 1, Some(to)));
        let row = (start.map_or(0, |point| point.row), 6);
        one_each(
            PIECE..NEIGHBOURS,
            [
                cross([or_none(start), bit(track.moves > 0), bit(track.square.is_some())]),
                cross([or_none(beside_flag), bit(track.moves > 0)]),
                cross([or_none(folded), bucket(conduct.chances_missed, [1, 3, 8, 20]), bit(track.moves > 0)]),
                cross([row, bucket(order, [1, 2, 3, 4, 6, 9, 13]), bucket(round, [8, 25])]),
                cross([self.zone_square(piece.seat(), first_square)]),
                cross([
                    self.zone_square(piece.seat(), track.square),
                    bucket(public.idle_rounds(piece), [3, 12]),
                ]),
                cross([bucket(track.moves, [1, 2, 3, 4, 6, 9, 14]), (track.wins.into(), 4)]),
                cross([
                    bucket(conduct.camp_entries, [1, 2, 4]),
                    bucket(conduct.runs, [1, 2, 4]),
                    bucket(conduct.moves_abroad, [1, 3]),
                ]),
                cross([
                    ((prior.mean(RANK) * 2.0) as usize, 19),
                    bucket(prior[Kind::Bomb], [0.001, 0.15, 0.5]),
                ]),
                cross([
                    bucket(prior[Kind::Mine], [0.001, 0.2, 0.4, 0.7]),
                    bucket(prior[Kind::Commander], [0.001, 0.06, 0.2]),
                ]),
            ],
        )
    }

    /// How its owner has used it, compared with the rest of the army.
    fn habit_inputs(&self, piece: PieceId) -> [u16; 4] {
        let (public, conduct) = (&self.observer.public, self.observer.conduct.of(piece));
        let track = public.track(piece);
        let comrades = public.army(piece.seat()).iter().filter(|other| other.square.is_some());
        let busier = comrades.filter(|other| other.moves > track.moves).count();
        let partner = |other: Option<PieceId>| other.map_or((STATES - 1, STATES), |other| self.state(other));
        one_each(
            HABITS..INPUTS,
            [
                cross([bucket(busier, [1, 2, 3, 5]), bucket(track.moves, [1, 3, 7]), bit(track.wins > 0)]),
                cross([
                    partner(conduct.made_way_for),
                    bucket(conduct.ways_made, [2, 3]),
                    bit(track.wins > 0),
                ]),
                cross([partner(conduct.followed), bucket(conduct.follows, [2, 3]), bit(track.wins > 0)]),
                cross([
                    bucket(conduct.attacks_declined, [1, 2, 4, 9, 20]),
                    bucket(conduct.responses, [1, 2, 4]),
                    bit(track.moves > 0),
                ]),
            ],
        )
    }

    /// What has become of the pieces that began in front of it, behind it, further out, further in, and on
    /// the other wing.
    fn neighbour_inputs(&self, army: Seat, point: ZonePoint) -> [u16; 6] {
        let outwards: isize = if point.column < 2 { -1 } else { 1 };
        let state = |rows: isize, columns: isize| {
            let other = point.row.checked_add_signed(rows).zip(point.column.checked_add_signed(columns));
            let other = other.map(|(row, column)| ZonePoint { row, column });
            let found = PieceId::army(army).find(|&piece| other.is_some() && self.start(piece) == other);
            cross([(point.row, 6), found.map_or((STATES - 1, STATES), |piece| self.state(piece))])
        };
        let across = 4 - 2 * point.column as isize;
        one_each(
            NEIGHBOURS..FIGHTS,
            [
                state(-1, 0),
                state(-2, 0),
                state(1, 0),
                state(0, outwards),
                state(0, -outwards),
                state(0, across),
            ],
        )
    }

    fn fight_inputs(&self, piece: PieceId, fight: &Encounter) -> [u16; 3] {
        let (deed, foe) = ((fight.deed.index() - 6, 6), self.priors[fight.rival.index()]);
        let place = self.observer.board.place(fight.square);
        let is_at_home = place.is_in_zone_of(piece.seat());
        one_each(
            FIGHTS..ENCOUNTERS,
            [
                cross([deed, self.reputation(fight), bit(fight.is_prompt)]),
                cross([
                    deed,
                    (foe.mean(RANK) as usize, 10),
                    bucket(foe[Kind::Bomb] + foe[Kind::Mine], [0.1, 0.9]),
                ]),
                cross([deed, (place.terrain.into(), TERRAINS), bit(is_at_home)]),
            ],
        )
    }

    /// How strong a rival looked. One that had won is judged by what its victim is now thought to have been.
    fn reputation(&self, encounter: &Encounter) -> Category {
        let class = match encounter.reputation {
            Reputation::Unmoved => 0,
            Reputation::Moved => 1,
            Reputation::Fixed => 2,
            Reputation::Engineer => 3,
            Reputation::Victor(victim) => {
                4 + bucket(self.priors[victim.index()].mean(RANK), [2.5, 4.2, 5.5, 6.8]).0
            }
        };
        (class, REPUTATIONS)
    }

    /// What has become of a piece, in a word.
    fn state(&self, piece: PieceId) -> Category {
        let (track, prior) = (self.observer.public.track(piece), self.priors[piece.index()]);
        let has_fought = track.wins > 0 || track.square.is_none();
        let class = match prior.mean(RANK) {
            _ if prior[Kind::Flag] > 0.9 => 0,
            _ if prior[Kind::Mine] > 0.6 => 1,
            _ if prior[Kind::Bomb] > 0.6 => 2,
            _ if prior[Kind::Engineer] > 0.6 => 3,
            _ if prior[Kind::Commander] > 0.6 => 4,
            _ if !has_fought => 5 + usize::from(track.moves > 0),
            rank => 7 + bucket(rank, [2.6, 3.6, 4.6, 5.8, 7.0]).0,
        };
        (class, STATES)
    }

    fn start(&self, piece: PieceId) -> Option<ZonePoint> {
        let point = home::<B>(&self.info_set.histories()[piece.index()])?;
        Some(if self.is_mirrored { opposite(point) } else { point })
    }

    /// A point of the army's own zone, folded in half, or else the kind of point and whose zone it is in.
    fn zone_square(&self, army: Seat, square: Option<Square>) -> Category {
        let class = square.map(|square| self.observer.board.place(square)).map_or(45, |place| {
            match usize::from(place.zone) {
                MIDDLE => 44,
                zone if zone == army.index() => place.point[2].into(),
                zone => 30 + (zone + army.index()) % 2 * TERRAINS + usize::from(place.terrain),
            }
        });
        (class, 46)
    }
}

/// A point's place in a layout.
fn place(point: ZonePoint) -> Category {
    (ZonePoint::LAYOUT.iter().take_while(|&&other| other != point).count(), ARMY_SIZE)
}
