//! Mirroring a board, and turning it to another seat.

use super::mailbox::{POINTS, index};
use crate::game::{Geometry, Move, Point, Seat, Site};

/// Where each point and seat goes when the board is mirrored or turned.
#[derive(Clone, Debug)]
pub struct Symmetry {
    points: [Option<Point>; POINTS],
    /// `None` for a seat that would come to an empty chair.
    seats: [Option<Seat>; Seat::MAX],
}

impl Symmetry {
    /// Exchanges left and right as p1 sees them if `is_mirrored`, and then brings p1 to the place of `seat`.
    pub fn new(geometry: &Geometry, seat: Seat, is_mirrored: bool) -> Self {
        let (sites, sign) = (&geometry.sites, if is_mirrored { -1 } else { 1 });
        let rotation = |seat: Seat| i32::from(geometry.seats[seat.index()].rotation);
        let middle = |along: fn(&Site) -> f32| sites.iter().map(along).fold(0.0, f32::max) / 2.0;
        let (middle_x, middle_y) = (middle(|site| site.x), middle(|site| site.y));
        let seen_by = |seat: Seat| -> Vec<(f32, f32)> {
            let (sin, cos) = libm::sincosf((rotation(seat) as f32).to_radians());
            let centred = sites.iter().map(|site| (site.x - middle_x, site.y - middle_y));
            centred.map(|(x, y)| (x * cos - y * sin, x * sin + y * cos)).collect()
        };
        let (mut points, mut seats, there) = ([None; POINTS], [None; Seat::MAX], seen_by(seat));
        for (site, (x, y)) in sites.iter().zip(seen_by(Seat::P1)) {
            let is_near = |other: &(f32, f32)| (other.0 - sign as f32 * x).abs() + (other.1 - y).abs() < 0.2;
            points[index(site.point)] = there.iter().position(is_near).map(|found| sites[found].point);
        }
        let all = || geometry.seats.iter().map(|info| info.seat);
        for one in all() {
            let angle = rotation(seat) + sign * (rotation(one) - rotation(Seat::P1));
            seats[one.index()] = all().find(|&other| (rotation(other) - angle) % 360 == 0);
        }
        Self { points, seats }
    }

    /// The way back.
    pub fn inverse(&self, geometry: &Geometry) -> Self {
        let mut inverse = Self { points: [None; POINTS], seats: [None; Seat::MAX] };
        for site in &geometry.sites {
            self.point(site.point).inspect(|&image| inverse.points[index(image)] = Some(site.point));
        }
        for info in &geometry.seats {
            self.seat(info.seat).inspect(|image| inverse.seats[image.index()] = Some(info.seat));
        }
        inverse
    }

    /// `None` for a point of another board.
    #[inline]
    pub fn point(&self, point: Point) -> Option<Point> {
        self.points[index(point)]
    }

    pub fn seat(&self, seat: Seat) -> Option<Seat> {
        self.seats[seat.index()]
    }

    /// The army with a seat's number goes where the seat does. 0, for one that is not known, stays.
    pub fn army(&self, army: u8) -> Option<u8> {
        Seat::from_number(army.into()).map_or(Some(army), |seat| Some(self.seat(seat)?.number() as u8))
    }

    #[inline]
    pub fn mv(&self, mv: Move) -> Option<Move> {
        Some(match mv {
            Move::Play(from, to) => Move::Play(self.point(from)?, self.point(to)?),
            Move::GiveUp(seat, reason) => Move::GiveUp(self.seat(seat)?, reason),
            Move::Skip(seat) => Move::Skip(self.seat(seat)?),
            Move::Pass | Move::Draw => mv,
        })
    }
}
