//! The observation space and the action space of one game, and how each seat's side of the board maps to them.

use crate::game::encoding::{Encode, Mark, Numbers, Places, Planes};
use crate::game::{Geometry, Move, Point, Seat, SeatInfo};
use crate::junqi::Kind;
use crate::variants::Game;

const NO_ACTION: u16 = u16::MAX;

/// What the number of an action stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A move of the game.
    Move(Move),
    /// Puts a piece with this letter on the next point of the seat's layout.
    Place(char),
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Place(letter) => letter.fmt(f),
        }
    }
}

/// The board as one seat sees it from the bottom.
pub(super) struct Frame {
    /// By place.
    pub points: Vec<Point>,
    places: Places,
    /// The cells that the seat's layout fills, in order.
    pub layout: Vec<usize>,
}

impl Frame {
    fn new(geometry: &Geometry, seat: &SeatInfo, encoder: &dyn Encode) -> Self {
        let sites = &geometry.sites;
        let [middle_x, middle_y] =
            sites.iter().fold([0.0_f32; 2], |[x, y], site| [x.max(site.x / 2.0), y.max(site.y / 2.0)]);
        let (sin, cos) = libm::sincosf(f32::from(seat.rotation).to_radians());
        let mut points: Vec<_> = sites.iter().map(|site| site.point).collect();
        let mut places = [0; 256];
        for site in sites {
            let (x, y) = (site.x - middle_x, site.y - middle_y);
            let (x, y) = (middle_x + x * cos - y * sin, middle_y + x * sin + y * cos);
            let place = sites.iter().position(|other| (other.x - x).abs() + (other.y - y).abs() < 0.25);
            let place = place.expect("each seat's turn maps the board onto itself");
            (points[place], places[encoder.cell(site.point)]) = (site.point, place as u8);
        }
        Self { points, places, layout: seat.layout.iter().map(|&point| encoder.cell(point)).collect() }
    }
}

/// Actions are the pairs of places that a move may connect, then a pass or skip, then the kinds to place.
pub(super) struct Spaces {
    /// By seat.
    pub frames: Vec<Frame>,
    pub planes: Vec<String>,
    /// By action.
    pub pairs: Vec<[u8; 2]>,
    numbers: Box<[[u16; 256]; 256]>,
    is_junqi: bool,
    has_layouts: bool,
}

impl Spaces {
    pub fn new(game: &Game) -> Self {
        let (geometry, encoder, variant) = (game.geometry(), game.encoder(), game.variant());
        let frames: Vec<_> = geometry.seats.iter().map(|seat| Frame::new(&geometry, seat, encoder)).collect();
        let mut numbers: Box<[[u16; 256]; 256]> =
            vec![[NO_ACTION; 256]; 256].try_into().expect("the length is that of the array");
        let mut pairs = Vec::new();
        let places = || (0_u8..).zip(&frames[0].points);
        for (from, &origin) in places() {
            for (to, _) in places().filter(|&(_, &target)| encoder.may_connect(origin, target)) {
                numbers[usize::from(from)][usize::from(to)] = pairs.len() as u16;
                pairs.push([from, to]);
            }
        }
        let (is_junqi, has_layouts) = (variant.is_junqi(), variant.has_layouts());
        Self { planes: plane_names(&geometry), frames, pairs, numbers, is_junqi, has_layouts }
    }

    #[inline]
    pub fn points(&self) -> usize {
        self.frames[0].points.len()
    }

    #[inline]
    pub fn action_count(&self) -> usize {
        self.pairs.len() + 1 + if self.has_layouts { Kind::COUNT } else { 0 }
    }

    #[inline]
    pub fn numbers(&self, seat: Seat) -> Numbers<'_> {
        Numbers {
            places: &self.frames[seat.index()].places,
            pairs: &self.numbers,
            pass: self.pairs.len() as u16,
        }
    }

    pub fn placing(&self, kind: Kind) -> u16 {
        (self.pairs.len() + 1 + kind.index()) as u16
    }

    #[inline]
    pub fn action(&self, seat: Seat, number: usize) -> Option<Action> {
        let points = &self.frames.get(seat.index())?.points;
        Some(match number.checked_sub(self.pairs.len()) {
            None => {
                let [from, to] = self.pairs[number].map(|place| points[usize::from(place)]);
                Action::Move(Move::Play(from, to))
            }
            Some(0) => Action::Move(if self.is_junqi { Move::Skip(seat) } else { Move::Pass }),
            Some(kind) => Action::Place(Kind::ALL.get(kind - 1).filter(|_| self.has_layouts)?.letter()),
        })
    }

    /// A blank observation in `values`, but for whose turn it is.
    #[inline]
    pub fn blank<'a>(&'a self, values: &'a mut [f32], viewer: Seat, is_to_act: bool) -> Planes<'a> {
        assert_eq!(values.len(), self.planes.len() * self.points(), "the size of an observation");
        values.fill(0.0);
        let (seats, kinds) = (self.frames.len(), if self.is_junqi { Kind::COUNT } else { 1 });
        let places = &self.frames[viewer.index()].places;
        let mut planes = Planes { values, places, viewer, seats, kinds, points: self.points() };
        if is_to_act {
            planes.plane(Mark::Turn).fill(1.0);
        }
        planes
    }
}

fn plane_names(geometry: &Geometry) -> Vec<String> {
    const MARKS: [&str; 5] = ["turn", "progress", "hidden", "moved", "next"];
    let (kinds, marks) = match &geometry.kinds[..] {
        [] => (vec!["peg".to_owned()], &MARKS[..2]),
        kinds => (kinds.iter().map(|kind| kind.letter.to_string()).collect(), &MARKS[..]),
    };
    let pieces =
        (0..geometry.seats.len()).flat_map(|seat| kinds.iter().map(move |kind| format!("{kind}+{seat}")));
    pieces.chain(marks.iter().map(|&mark| mark.to_owned())).collect()
}
