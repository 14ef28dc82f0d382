//! Who is likely to come first, and so whose progress matters.
//!
//! Each team's chance is a softmax over the moves that its slowest seat still needs (a Plackett–Luce model).

use crate::checkers::{Position, Rules};
use crate::game::{Seat, Seats};
use crate::players::checkers::race::MOVE;
use crate::search::value::Value;

/// The softmax's temperature: a base, and a share of the distance that the leader has to go.
const TEMPERATURE: (f32, f32) = (25.0, 0.045);
/// The most that a partner's progress counts for, relative to the seat's own.
const MOST_FOR_A_PARTNER: f32 = 1.5;

#[derive(Clone)]
pub struct Standings {
    temperature: f32,
    /// When the searching seat can expect to be home, and when its slowest partner can.
    own: f32,
    partners: f32,
    /// The rival teams' weights in the softmax, added up, for an own weight of 1 at `own`.
    rivals: f32,
    /// By seat, what it is worth to the searching seat if that seat loses a move.
    pub stakes: [f32; 8],
}

impl Standings {
    /// `to_go` is each seat's distance to go once `seat` has moved.
    pub fn new(position: &Position, rules: &Rules, seat: Seat, to_go: impl Fn(Seat) -> Value) -> Self {
        let (playing, mut finishes, mut next) = (position.progress.playing, [f32::MIN; 8], seat);
        for turn in 1..=playing.len() {
            next = playing.after(next);
            finishes[next.index()] = (to_go(next) + MOVE * turn as Value / playing.len() as Value) as f32;
        }
        let slowest = |team: Seats| team.iter().map(|it| finishes[it.index()]).fold(f32::MIN, f32::max);
        let leader = playing.iter().map(|it| slowest(rules.teams.of(it))).fold(f32::MAX, f32::min);
        let (own, temperature) = (finishes[seat.index()], TEMPERATURE.0 + TEMPERATURE.1 * leader.max(0.0));
        let odds = |lead: f32| libm::expf((lead / temperature).clamp(-30.0, 30.0));

        let (mut stakes, mut rivals) = ([0.0; 8], 0.0);
        for rival in (playing - rules.teams.of(seat)).iter() {
            // A team's weight is shared among its seats by how likely each is to be its last.
            let team = rules.teams.of(rival) & playing;
            let lag = |it: Seat| odds(finishes[it.index()] - slowest(team));
            stakes[rival.index()] =
                odds(own - slowest(team)) * lag(rival) / team.iter().map(lag).sum::<f32>();
            rivals += stakes[rival.index()];
        }
        stakes = stakes.map(|stake| stake / rivals.max(f32::MIN_POSITIVE));
        let partners = (rules.teams.of(seat) & playing).without(seat);
        for partner in partners.iter() {
            stakes[partner.index()] = -odds(finishes[partner.index()] - own).min(MOST_FOR_A_PARTNER);
        }
        Self { temperature, own, partners: slowest(partners), rivals, stakes }
    }

    /// The chance of coming first, if the seat gains this much on its estimate.
    pub fn chance(&self, gain: f32) -> f32 {
        let delay = (self.own - gain).max(self.partners) - self.own;
        1.0 / (1.0 + self.rivals * libm::expf((delay / self.temperature).clamp(-30.0, 30.0)))
    }
}
