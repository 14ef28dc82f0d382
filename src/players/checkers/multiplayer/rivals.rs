//! What the other seats are expected to play. Each looks one move ahead, and a `salt` tips its choice among near
//! equals.

use super::DistanceEval;
use crate::checkers::{PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::zobrist::KeyMap;
use crate::players::checkers::hce::Hce;
use crate::players::checkers::tree::{Evaluator, encode};
use crate::players::net::Network;
use crate::search::value::Value;

/// A rival may choose any move that comes this near its best: by its distance to go, and by the HCE.
const DISTANCE_NOISE: u32 = 25;
const HCE_NOISE: u32 = 40;
/// The most positions whose shortlists are kept.
const REMEMBERED: usize = 1 << 14;

/// A seat's best moves, the best first, each with its distance to go afterwards.
type Shortlist = [Option<(Value, PegMove)>; 4];

#[derive(Clone)]
pub struct Rivals<'a> {
    rules: &'a Rules,
    network: Option<&'a Network>,
    shortlists: KeyMap<Shortlist>,
}

impl<'a> Rivals<'a> {
    pub fn new(rules: &'a Rules, network: Option<&'a Network>) -> Self {
        Self { rules, network, shortlists: KeyMap::default() }
    }

    /// The mover's choice by its distance to go, and the least distance that it can reach.
    #[inline(always)]
    pub fn careful_move(
        &mut self,
        position: &Position,
        hce: &Hce,
        salt: u32,
        cpu: Cpu,
    ) -> Option<(PegMove, Value)> {
        let shortlist = match self.shortlists.get(&position.key()) {
            Some(&shortlist) => shortlist,
            None => self.shortlist(position, hce, cpu),
        };
        let noisy = |&(to_go, mv): &(Value, PegMove)| to_go + noise(mv, salt, DISTANCE_NOISE);
        Some((shortlist.into_iter().flatten().min_by_key(noisy)?.1, shortlist[0]?.0))
    }

    #[inline(always)]
    fn shortlist(&mut self, position: &Position, hce: &Hce, cpu: Cpu) -> Shortlist {
        let mut best = Shortlist::default();
        DistanceEval::new(position, self.rules, position.turn(), self.network).score_moves(
            (position, self.rules),
            hce,
            cpu,
            #[inline(always)]
            |mv, to_go| {
                if let Some(place) = best.iter().position(|it| it.is_none_or(|(other, _)| to_go < other)) {
                    best[place..].rotate_right(1);
                    best[place] = Some((to_go, mv));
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
    pub fn quick_move(&self, position: &Position, hce: &Hce, salt: u32, cpu: Cpu) -> PegMove {
        let (mover, mut best) = (position.turn(), (Value::MIN, PegMove::PASS));
        position.for_each_move(
            self.rules,
            cpu,
            #[inline(always)]
            |mv| {
                let gain = hce.costs().gain(mover, mv) + noise(mv, salt, HCE_NOISE);
                if gain > best.0 {
                    best = (gain, mv);
                }
            },
        );
        best.1
    }
}

/// A number below `range`.
#[inline(always)]
fn noise(mv: PegMove, salt: u32, range: u32) -> Value {
    (((u32::from(encode(mv)).wrapping_mul(salt | 1) >> 24) * range) >> 8) as Value
}
