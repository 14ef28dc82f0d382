//! An attack between pieces that may be hidden: the probability of each result, and the Bayesian update after
//! it.

use super::context::{SearchContext, UnitId, side};
use super::node::Node;
use super::per_kind::{Pairs, PerKind};
use super::quiet_rule::plies_left;
use super::unit::{Unit, highest};
use crate::game::Outcome;
use crate::game::zobrist::scramble;
use crate::junqi::{Action, Bitboard, Board, Kind, Rules};

/// A piece that rivals find to be strong is avoided or bombed. It loses this share of the rise in its public
/// worth.
const EXPOSURE: f32 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FightResult {
    Wins,
    Loses,
    Trades,
    TakesFlag,
    /// The attacker's owner, who knows its kind, chooses not to attack. This is searched as a pass.
    Declined,
}

impl FightResult {
    pub const FIGHTS: [Self; 4] = [Self::Wins, Self::Loses, Self::Trades, Self::TakesFlag];
    pub const ALL: [Self; 5] = [Self::Wins, Self::Loses, Self::Trades, Self::TakesFlag, Self::Declined];

    #[inline]
    fn of(rules: &Rules, attacker: Kind, defender: Kind) -> Self {
        match rules.fight(attacker, defender) {
            _ if defender == Kind::Flag => Self::TakesFlag,
            Outcome::Wins => Self::Wins,
            Outcome::Loses => Self::Loses,
            _ => Self::Trades,
        }
    }

    pub fn pairs(self, rules: &Rules) -> Pairs {
        Pairs::new(|attacker, defender| Self::of(rules, attacker, defender) == self)
    }
}

/// An attack that is yet to be made.
pub struct Attack<'a> {
    pub attacker: &'a Unit,
    pub defender: &'a Unit,
    /// The chance that the attacker is each kind and goes ahead.
    committed: PerKind,
    may_decline: bool,
    context: &'a SearchContext,
}

impl<'a> Attack<'a> {
    #[inline(always)]
    pub fn new<B: Board>(node: &Node<B>, action: Action, context: &'a SearchContext) -> Self {
        let (attacker, defender) = (node.unit(action.from, context), node.unit(action.to, context));
        let position = &node.position;
        let is_informed = context.informed.iter().any(|seat| position.army(seat).contains(action.from));
        // With the quiet rule about to strike, there is no putting it off.
        let may_decline = !is_informed && plies_left(&node.position) > 2;
        let mut committed =
            if may_decline { attacker.belief * defender.attack_probability } else { attacker.belief };
        if !is_informed && !position.reach(action.from, false).contains(action.to) {
            committed = committed * PerKind::certain(Kind::Engineer);
        }
        Self { attacker, defender, committed, may_decline, context }
    }

    /// The material that it can be expected to gain.
    #[inline(always)]
    pub fn gain(&self) -> f32 {
        self.committed.mean(self.defender.attacker_gains)
    }

    /// The chance that it takes place.
    #[inline(always)]
    pub fn likelihood(&self) -> f32 {
        self.committed.sum()
    }

    #[inline(always)]
    pub fn is_between_known_pieces(&self) -> bool {
        self.attacker.kinds.len() == 1 && self.defender.kinds.len() == 1
    }

    /// In proportion to the probability of this result.
    pub fn weight(&self, result: FightResult) -> f32 {
        match self.context.pairs.get(result as usize) {
            Some(pairs) => self.committed.mean(pairs.attacking(self.defender.belief)),
            None if self.may_decline => (self.attacker.belief + self.committed * -1.0).sum(),
            None => 0.0,
        }
    }

    /// The result, if only one is possible.
    #[inline]
    pub fn certain_result(&self, rules: &Rules) -> Option<FightResult> {
        if self.is_between_known_pieces() && self.committed == self.attacker.belief {
            return Some(FightResult::of(rules, self.attacker.stand_in(), self.defender.stand_in()));
        }
        let mut possible = FightResult::ALL.into_iter().filter(|&result| self.weight(result) > 0.0);
        possible.next().filter(|_| possible.next().is_none())
    }

    /// The posterior beliefs about the attacker and the defender, given the result that `pairs` stands for.
    #[inline]
    fn posteriors(&self, pairs: &Pairs) -> [PerKind; 2] {
        let defender = self.defender.belief;
        if self.is_between_known_pieces() {
            return [self.attacker.belief, defender];
        }
        [self.committed * pairs.attacking(defender), defender * pairs.defending(self.committed)]
            .map(PerKind::normalized)
    }
}

impl<B: Board> Node<B> {
    /// Plays an attack with this result. A survivor that rivals learn about gets a new unit in `context`.
    pub fn fight(&mut self, action: Action, result: FightResult, context: &mut SearchContext) {
        let (Action { from, to }, mover) = (action, self.position.turn());
        let (Some(pairs), Some(target)) = (context.pairs.get(result as usize), self.position.piece(to))
        else {
            return self.position.pass(false);
        };
        let attack = Attack::new(self, action, context);
        let [attacker, defender] = attack.posteriors(pairs);
        let mut survivor = self.ids[if result == FightResult::Loses { to } else { from }.index()];
        let mut revealed = None;
        if self.position.rules().mode.is_secret() {
            let key = scramble(attack.attacker.key.rotate_left(8) ^ attack.defender.key ^ result as u64);
            self.belief_key ^= key;
            let kind = highest(attacker.support());
            self.position.set_kind(from, kind);
            self.position
                .set_kind(to, highest((defender * pairs.defending(PerKind::certain(kind))).support()));
            revealed = match result {
                FightResult::Wins => {
                    Some((mover, attack.attacker.public_belief, attacker, pairs.attacking(defender), key))
                }
                FightResult::Loses => Some((
                    target.seat(),
                    attack.defender.public_belief,
                    defender,
                    pairs.defending(attacker),
                    key,
                )),
                _ => None,
            };
        }
        self.leave(from, mover, context);
        self.leave(to, target.seat(), context);
        if let Some((owner, before, belief, evidence, key)) = revealed {
            let values = &context.kind_values[side(owner)];
            let public_belief = (before * evidence).normalized();
            let mut worths = values.worths;
            worths[Kind::Flag] = 0.0;
            self.credit(owner, -EXPOSURE * (public_belief.mean(worths) - before.mean(worths)).max(0.0));
            survivor = context.units.len() as UnitId;
            context.units.push(values.unit(belief, public_belief, key));
        }
        let outcome = self.position.outcome(action);
        if outcome != Outcome::Loses && !self.position.locked().contains(to) {
            self.lose(target.seat(), defender);
        }
        match outcome {
            Outcome::Wins => self.enter(to, mover, survivor, context),
            Outcome::Loses => {
                self.lose(mover, attacker);
                self.arrive(to, target.seat(), survivor, context);
            }
            _ => self.lose(mover, attacker),
        }
        self.play(action, context);
    }
}
