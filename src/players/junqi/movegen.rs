//! The moves worth searching, and the order to try them in.

use super::attack::Attack;
use super::context::{SearchContext, side};
use super::evaluation::{APPROACH, IN_CHECK, placement_bonus};
use super::node::{Node, presence};
use super::unit::Unit;
use crate::game::{Move, Seat};
use crate::junqi::{Action, Bitboard, Board, Kind, Piece, Position, Square};
use crate::search::{MoveCode, ScoredMove};

/// Stands for any flip below the root, and for the move of a seat whose likely pieces are all stuck.
pub const WAIT: MoveCode = MoveCode::MAX;
/// A rival's attack with a smaller chance than this is left out.
const UNLIKELY: f32 = 0.03;
/// Quiescence search tries a fight of uncertain result only if its expected gain is above this.
const PROMISING: f32 = 30.0;
/// Ranks from 0 to 9.
const RANKS: usize = 10;
/// A bomb is worth spending on a division or better.
const BOMB_TARGETS: usize = 7;

#[inline(always)]
pub fn encode(action: Action) -> MoveCode {
    (action.from.index() << 8 | action.to.index()) as MoveCode
}

#[inline(always)]
pub fn decode(code: MoveCode) -> Action {
    let [from, to] = code.to_be_bytes().map(|index| Square::at(index.into()));
    Action { from, to }
}

/// The move on this board's squares.
pub fn action_of<B: Board>(mv: Move) -> Option<Action> {
    let Move::Play(from, to) = mv else { return None };
    Some(Action { from: B::square(from)?, to: B::square(to)? })
}

/// The code of a legal move at the root, where [`WAIT`] is the skipped turn of a seat that has no other move.
pub fn root_code<B: Board>(mv: Move) -> Option<MoveCode> {
    if let Move::Skip(_) = mv { Some(WAIT) } else { action_of::<B>(mv).map(encode) }
}

/// The move that a code stands for, if it is legal in this position.
pub fn move_of<B: Board>(code: MoveCode, position: &Position<B>) -> Move {
    if code == WAIT { Move::Skip(position.turn()) } else { decode(code).named::<B>() }
}

#[inline(always)]
pub fn scored_move(code: MoveCode, order: f32, gain: f32, forcing: bool) -> ScoredMove {
    ScoredMove { code, order: order as i16, gain: gain as i16, forcing }
}

/// The outcomes of a flip: each kind of face-down piece, by the square of one of them, weighted by their number.
pub fn list_flips<B: Board>(position: &Position<B>, outcomes: &mut Vec<ScoredMove>) {
    let mut places = [None; Piece::INDICES];
    for (square, piece) in position.pieces(position.face_down()) {
        let place = *places[piece.index()].get_or_insert_with(|| {
            outcomes.push(scored_move(square.index() as MoveCode, 0.0, 0.0, false));
            outcomes.len() - 1
        });
        outcomes[place].order += 1;
    }
}

/// Generates and scores the moves of one node.
pub struct MoveGen<'a, B: Board> {
    pub node: &'a Node<B>,
    pub context: &'a SearchContext,
    pub moves: &'a mut Vec<ScoredMove>,
}

impl<B: Board> MoveGen<'_, B> {
    /// Every move but the flips, and those that a hidden piece is unlikely to be able or willing to make.
    pub fn all(&mut self) {
        let (node, position) = (self.node, &self.node.position);
        let (mover, before) = (position.turn(), self.moves.len());
        let (exposed, checks) = (self.exposed(mover), self.checks(mover));
        position.for_each_mover(mover, |from, targets| {
            let unit = node.unit(from, self.context);
            let risky = exposed[(unit.attacking_rank + 0.5) as usize % RANKS];
            let risk = |square| if risky.contains(square) { unit.worth } else { 0.0 };
            for to in (targets & position.occupied()).squares() {
                self.attack(Action { from, to }, (risk(from) - risk(to)) / 2.0);
            }
            if unit.mobility < 0.5 {
                return;
            }
            let here = self.placement_value(unit, from, mover);
            for to in (targets - position.occupied()).squares() {
                let gain = self.placement_value(unit, to, mover) - here;
                let order = gain + (risk(from) - risk(to)) / 4.0;
                self.moves.push(scored_move(encode(Action { from, to }), order, gain, checks.contains(to)));
            }
        });
        if !self.context.informed.contains(mover) {
            self.hidden_engineer_attacks(mover);
        }
        if self.moves.len() == before || !position.face_down().is_empty() {
            self.moves.push(scored_move(WAIT, 20.0, 0.0, false));
        }
    }

    /// The seat's attacks on `victims` that promise a gain. Those of uncertain result are listed only on
    /// `gambles`.
    #[inline]
    pub fn captures(&mut self, seat: Seat, victims: B::Bits, gambles: B::Bits) {
        let node = self.node;
        node.position.for_each_mover(seat, |from, targets| {
            for to in (targets & victims).squares() {
                let action = Action { from, to };
                let attack = Attack::new(node, action, self.context);
                let (is_known, gain) = (attack.is_between_known_pieces(), self.gain(&attack, to));
                if if is_known { gain > 0.0 } else { gain > PROMISING && gambles.contains(to) } {
                    self.moves.push(scored_move(
                        encode(action),
                        gain - attack.attacker.worth / 16.0,
                        gain,
                        true,
                    ));
                }
            }
        });
    }

    /// `safety` is what the attacker gains by leaving its square for the other.
    #[inline]
    fn attack(&mut self, action: Action, safety: f32) {
        let attack = Attack::new(self.node, action, self.context);
        if attack.likelihood() >= UNLIKELY {
            let gain = self.gain(&attack, action.to);
            let (order, forcing) = (gain + safety, gain >= 0.0 && gain + safety > -PROMISING);
            self.moves.push(scored_move(encode(action), order, gain + PROMISING, forcing));
        }
    }

    #[inline(always)]
    fn gain(&self, attack: &Attack, to: Square) -> f32 {
        let (position, flag) = (&self.node.position, attack.defender.belief[Kind::Flag]);
        if position.locked().contains(to) {
            return attack.likelihood() * (flag * 4.0 * IN_CHECK - (1.0 - flag) * attack.attacker.worth);
        }
        let own_flag = self.node.flags[position.turn().index()];
        let lifts_check = own_flag.is_some_and(|flag| B::neighbours(flag).contains(to));
        attack.gain() + if lifts_check { IN_CHECK / 2.0 } else { 0.0 }
    }

    /// About what a piece adds to the evaluation by standing on a square.
    #[inline(always)]
    fn placement_value(&self, unit: &Unit, square: Square, owner: Seat) -> f32 {
        if self.node.position.locked().contains(square) {
            return -unit.worth;
        }
        let (own, weights) = (side(owner), presence(unit, square, side(owner), self.context));
        let (attack, defence) = (weights[own ^ 1] + weights[own ^ 3], weights[own] + weights[own ^ 2]);
        placement_bonus(&self.node.position, unit, square, owner) + APPROACH * (2.0 * attack + 0.3 * defence)
    }

    /// For each rank, the squares where a rival could attack it with a stronger piece or a bomb.
    #[inline]
    fn exposed(&self, seat: Seat) -> [B::Bits; RANKS] {
        let position = &self.node.position;
        let (mut reached, mut bombed) = ([B::Bits::EMPTY; RANKS], B::Bits::EMPTY);
        for from in B::rivals(seat).iter().flat_map(|rival| position.movers(rival).squares()) {
            let (unit, reach) = (self.node.unit(from, self.context), position.reach(from, false));
            reached[(unit.attacking_rank + 0.5) as usize % RANKS] |= reach;
            if unit.belief[Kind::Bomb] > 0.3 {
                bombed |= reach;
            }
        }
        let (mut exposed, mut stronger) = ([B::Bits::EMPTY; RANKS], B::Bits::EMPTY);
        for rank in (0..RANKS).rev() {
            exposed[rank] = (if rank >= BOMB_TARGETS { stronger | bombed } else { stronger }) - B::MAP.camps;
            stronger |= reached[rank];
        }
        exposed
    }

    /// The squares from which a rival's flag is attacked.
    #[inline]
    fn checks(&self, seat: Seat) -> B::Bits {
        let flags = B::rivals(seat).iter().filter_map(|rival| self.node.flags[rival.index()]);
        flags.fold(B::Bits::EMPTY, |checks, flag| checks | self.node.position.reach(flag, false))
    }

    /// For each known mine, an attack round railway corners by the hidden piece that is likeliest to be an
    /// engineer.
    fn hidden_engineer_attacks(&mut self, seat: Seat) {
        let (node, position) = (self.node, &self.node.position);
        let fixed = B::rivals(seat).iter().map(|rival| position.army(rival) - position.movers(rival));
        for to in fixed.flat_map(|fixed| (fixed & B::MAP.railway).squares()) {
            let hidden = position.movers(seat) - position.engineers();
            let engineers = (position.reach(to, true) - position.reach(to, false)) & hidden;
            let chance = |square| node.unit(square, self.context).belief[Kind::Engineer];
            if let Some(from) = engineers.squares().max_by(|&a, &b| chance(a).total_cmp(&chance(b))) {
                self.attack(Action { from, to }, 0.0);
            }
        }
    }
}
