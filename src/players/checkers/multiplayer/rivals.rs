//! What the other seats are expected to play. Each looks one move ahead and only forward, and a `salt` tips its
//! choice among near equals.

use super::DistanceEval;
use crate::checkers::{ForwardMoves, Heading, PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::zobrist::KeyMap;
use crate::players::checkers::hce::Hce;
use crate::players::checkers::tree::{Evaluator, decode, encode};
use crate::search::MoveCode;
use crate::search::value::Value;

/// A rival who chooses by the HCE may play any move that comes this near its best.
const HCE_NOISE: u32 = 40;
/// The most positions whose shortlists are kept.
const REMEMBERED: usize = 1 << 14;

/// A value in the upper half and a move's code in the lower, so that moves are compared without a branch.
type Scored = i32;
/// A seat's best moves by their distance to go afterwards, the best first.
type Shortlist = [Scored; 4];
/// Pads a shortlist, and leaves room for the noise.
const NO_MOVE: Scored = 1 << 30;

#[derive(Clone)]
pub struct Rivals<'a> {
    rules: &'a Rules,
    /// A rival who chooses by its distance to go may play any move that comes this near its best.
    distance_noise: u32,
    /// How many scenarios each root move is averaged over.
    pub scenarios: MoveCode,
    shortlists: KeyMap<Shortlist>,
}

impl<'a> Rivals<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        // On a fuller board a planned chain is spoilt more often, so it pays to allow for more of the rivals' moves.
        let (distance_noise, scenarios) = if rules.seats().len() > 4 { (55, 12) } else { (25, 5) };
        Self { rules, distance_noise, scenarios, shortlists: KeyMap::default() }
    }

    /// The mover's choice by its distance to go, and the least distance that it can reach.
    #[inline(always)]
    pub fn careful_move(
        &mut self,
        position: &Position,
        forward: &mut ForwardMoves,
        (hce, movers): (&Hce, &mut DistanceEval),
        salt: u32,
        cpu: Cpu,
    ) -> (PegMove, Value) {
        let shortlist = match self.shortlists.get(&position.key()) {
            Some(&shortlist) => shortlist,
            None => self.shortlist(position, forward, hce, movers, cpu),
        };
        let mut best = Scored::MAX;
        for scored in shortlist {
            best = best.min(scored + (noise(decode(scored as u16), salt, self.distance_noise) << 16));
        }
        (decode(best as u16), shortlist[0] >> 16)
    }

    #[inline(always)]
    fn shortlist(
        &mut self,
        position: &Position,
        forward: &mut ForwardMoves,
        hce: &Hce,
        movers: &mut DistanceEval,
        cpu: Cpu,
    ) -> Shortlist {
        let mut best = [NO_MOVE; 4];
        movers.score_moves(
            (position, forward.list(position, self.rules, Heading::Forward, cpu)),
            hce,
            cpu,
            #[inline(always)]
            |mv, to_go| {
                let mut scored = scored(to_go, mv);
                for kept in &mut best {
                    (*kept, scored) = (scored.min(*kept), scored.max(*kept));
                }
            },
        );
        if self.shortlists.len() == REMEMBERED {
            self.shortlists.clear();
        }
        self.shortlists.insert(position.key(), best);
        best
    }

    /// The mover's choice by the HCE, which is far quicker to find.
    #[inline(always)]
    pub fn quick_move(
        &self,
        position: &Position,
        forward: &mut ForwardMoves,
        hce: &Hce,
        salt: u32,
        cpu: Cpu,
    ) -> PegMove {
        let mut best = Scored::MIN;
        for &mv in forward.list(position, self.rules, Heading::Forward, cpu) {
            let gain = hce.costs().gain(position.turn(), mv) + noise(mv, salt, HCE_NOISE);
            best = best.max(scored(gain, mv));
        }
        decode(best as u16)
    }
}

#[inline(always)]
fn scored(value: Value, mv: PegMove) -> Scored {
    value << 16 | Scored::from(encode(mv))
}

/// A number below `range`.
#[inline(always)]
fn noise(mv: PegMove, salt: u32, range: u32) -> Value {
    (((u32::from(encode(mv)).wrapping_mul(salt | 1) >> 24) * range) >> 8) as Value
}
