//! What the other seats are expected to play. Each looks one move ahead, and a `salt` tips its choice among near
//! equals.

use super::DistanceEval;
use crate::checkers::{PegMove, Position, Rules};
use crate::game::cpu::Cpu;
use crate::game::zobrist::KeyMap;
use crate::players::checkers::hce::Hce;
use crate::players::checkers::tree::{Evaluator, decode, encode};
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
    shortlists: KeyMap<Shortlist>,
}

impl<'a> Rivals<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, shortlists: KeyMap::default() }
    }

    /// The mover's choice by its distance to go, and the least distance that it can reach.
    #[inline(always)]
    pub fn careful_move(
        &mut self,
        position: &Position,
        (hce, movers): (&Hce, &mut DistanceEval),
        salt: u32,
        cpu: Cpu,
    ) -> Option<(PegMove, Value)> {
        let shortlist = match self.shortlists.get(&position.key()) {
            Some(&shortlist) => shortlist,
            None => self.shortlist(position, hce, movers, cpu),
        };
        let noisy = |&(to_go, mv): &(Value, PegMove)| to_go + noise(mv, salt, DISTANCE_NOISE);
        Some((shortlist.into_iter().flatten().min_by_key(noisy)?.1, shortlist[0]?.0))
    }

    #[inline(always)]
    fn shortlist(
        &mut self,
        position: &Position,
        hce: &Hce,
        movers: &mut DistanceEval,
        cpu: Cpu,
    ) -> Shortlist {
        // Each key is a distance, the move's place in the list, and its code. They are sorted without a branch.
        let (mut keys, mut place) = ([i64::MAX; 4], 0);
        movers.score_moves(
            (position, self.rules),
            hce,
            cpu,
            #[inline(always)]
            |mv, to_go| {
                let mut key = i64::from(to_go) << 32 | place << 16 | i64::from(encode(mv));
                place += 1;
                for kept in &mut keys {
                    (*kept, key) = (key.min(*kept), key.max(*kept));
                }
            },
        );
        let best = keys.map(|key| (key != i64::MAX).then(|| ((key >> 32) as Value, decode(key as u16))));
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
