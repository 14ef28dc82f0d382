//! The handcrafted evaluation (HCE): material, piece placement and flag safety.

use super::context::{SearchContext, side};
use super::node::Node;
use super::quiet_rule::faded;
use super::unit::Unit;
use crate::game::{Seat, Seats};
use crate::junqi::{Bitboard, Board, Kind, Mode, Position, Square};
use crate::search::value::Value;

const OWN_CAMP: f32 = 10.0;
const RIVAL_CAMP: f32 = 22.0;
/// Flip play: only from a camp is it safe to turn up the neighbours.
const FLIP_CAMP: f32 = 40.0;
const ON_RAILWAY: f32 = 6.0;

/// Flag safety: the penalty for rivals' presence near a flag, and a further one for the part that defenders
/// do not match.
pub const APPROACH: f32 = 60.0;
const SIEGE: f32 = 160.0;
/// A rival could take the flag.
pub const IN_CHECK: f32 = 600.0;
/// A gate is a point from which the flag can be attacked. It is open if a rival could go there and stay, and
/// held if the rival would be driven off.
const OPEN_GATE: f32 = 200.0;
const HELD_GATE: f32 = 25.0;
/// A hidden attacker near the flag is taken to be this many ranks above its mean, since weak pieces seldom
/// get so far.
const FEARED_RANKS: f32 = 1.0;

/// Evaluations flatten towards this, so that a side that is well ahead takes few risks.
const CEILING: f32 = 3500.0;

/// The WDL model's scale and draw margin, fitted to games between two seats.
pub const fn calibration(mode: Mode) -> Option<[Value; 2]> {
    match mode {
        Mode::Open => Some([725, 490]),
        Mode::Dark => Some([825, 490]),
        Mode::Flip => Some([975, 270]),
        Mode::Open4 | Mode::Team4 | Mode::Dark4 => None,
    }
}

/// The bonus for standing in a camp or on the railway.
#[inline(always)]
pub fn placement_bonus<B: Board>(position: &Position<B>, unit: &Unit, square: Square, owner: Seat) -> f32 {
    if !B::MAP.camps.contains(square) {
        if B::MAP.railway.contains(square) { ON_RAILWAY * unit.attack_weight } else { 0.0 }
    } else if position.rules().mode == Mode::Flip {
        FLIP_CAMP
    } else if B::team(owner).iter().any(|seat| B::zone(seat).contains(square)) {
        OWN_CAMP
    } else {
        RIVAL_CAMP
    }
}

impl<B: Board> Node<B> {
    /// For the side to move, with a network's `correction` to the [`static_eval`](Self::static_eval).
    #[inline]
    pub fn evaluate(&self, context: &SearchContext, correction: Value) -> Value {
        if self.position.rules().claims_by_pair && !self.position.is_claimed() {
            // The pieces that are face up may yet go to either seat.
            return 0;
        }
        let value = (self.static_eval(context) + correction as f32).clamp(-CEILING, CEILING);
        faded(value, &self.position, context.seat) as Value
    }

    /// For the side to move, as if there were no quiet rule.
    #[inline]
    pub fn static_eval(&self, context: &SearchContext) -> f32 {
        let own = side(self.position.turn());
        let mut value =
            if own == 0 { self.material + self.positional } else { -self.material - self.positional };
        for seat in self.position.playing().iter() {
            let flag_danger = self.flag_danger(seat, context);
            value += if side(seat) == own { -flag_danger } else { flag_danger };
        }
        value * CEILING / (CEILING + value.abs())
    }

    #[inline]
    fn flag_danger(&self, seat: Seat, context: &SearchContext) -> f32 {
        let (own, rules) = (side(seat), self.position.rules());
        let (attack, defence) = (self.presence[own ^ 1][seat.index()], self.presence[own][seat.index()]);
        if rules.flag_needs_mines && self.material_count.counts(own)[Kind::Mine] > 0.5 {
            return 0.0;
        }
        let siege = APPROACH * attack + SIEGE * attack * attack / (attack + defence + 0.3);
        siege + self.flags[seat.index()].map_or(0.0, |flag| self.flag_threats(seat, flag, context))
    }

    /// The threats to take a flag in one move or two.
    #[inline]
    fn flag_threats(&self, seat: Seat, flag: Square, context: &SearchContext) -> f32 {
        let position = &self.position;
        let movers = |seats: Seats| seats.iter().fold(B::Bits::EMPTY, |all, it| all | position.movers(it));
        let (mut attackers, guards) = (movers(B::rivals(seat)), movers(B::team(seat)));
        if position.rules().flag_needs_engineer {
            attackers &= position.engineers();
        }
        let mut mine_clearers = attackers & position.engineers();
        if position.rules().lowest_rank_clears {
            let lowest = position.lowest_rank(Seat::at(seat.index() ^ 1));
            let of_that_rank = position.pieces(attackers).filter(|(_, piece)| Some(piece.kind()) == lowest);
            attackers = of_that_rank.map(|(square, _)| square).collect();
            mine_clearers = attackers;
        }
        let gates = position.reach(flag, false);
        if gates.meets(attackers) {
            return IN_CHECK;
        }
        let best = |squares: B::Bits, rank: fn(&Unit) -> f32| {
            squares.squares().map(|square| rank(self.unit(square, context))).fold(0.0, f32::max)
        };
        let mut worst = 0.0_f32;
        for gate in (gates - position.face_down() - position.enemies(seat)).squares() {
            let around = position.reach(gate, false);
            let is_mined = position.piece(gate).is_some_and(|piece| piece.kind() == Kind::Mine);
            let entrants = match is_mined {
                true if mine_clearers.is_empty() => continue,
                true => (around | (position.reach(gate, true) & position.engineers())) & mine_clearers,
                false => around & attackers,
            };
            if !entrants.is_empty() {
                let feared = |it: &Unit| it.attacking_rank + FEARED_RANKS * f32::from(it.kinds.len() > 1);
                let holders = (around | B::Bits::only(gate)) & guards;
                let edge = best(entrants, feared) - best(holders, |it| it.holding_rank);
                worst = worst.max(HELD_GATE + (OPEN_GATE - HELD_GATE) * edge.clamp(0.0, 1.0));
            }
        }
        worst
    }
}
