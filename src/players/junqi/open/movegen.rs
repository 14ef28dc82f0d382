//! The moves on the board, and the order to try them in.

use super::super::movegen::encode;
use super::attacks::{AttackMap, Attacks};
use super::material::{Material, RANKS};
use crate::game::Outcome;
use crate::junqi::{Action, Bitboard, Board, Kind, Piece, Position, Square};
use crate::search::ScoredMove;
use crate::search::value::Value;

/// The gain of taking a flag, and of threatening to.
const FLAG: Value = 4000;
const CHECK: Value = 300;
/// The gain of coming next to a lower rank, and how much sooner a move into a camp is tried.
const THREAT: Value = 75;
const CAMP: Value = 10;
/// An attack is forcing unless it loses more than this.
const FAIR_TRADE: Value = 30;

/// Generates and scores the moves of one node.
pub struct MoveGen<'a, B: Board> {
    pub position: &'a Position<B>,
    pub material: &'a Material,
    pub attacks: &'a Attacks<B>,
}

impl<B: Board> MoveGen<'_, B> {
    /// Every move but the flips.
    #[inline(always)]
    pub fn all(&self, moves: &mut Vec<ScoredMove>) {
        let (position, mover) = (self.position, self.position.turn());
        let (rival, gates, beside_prey) = (self.attacks.of_sides(mover).1, self.gates(), self.beside_prey());
        for (from, piece) in position.pieces(position.movers(mover)) {
            let (targets, worth) = (self.targets(from), self.material.worth(piece));
            moves.extend((targets & position.occupied()).squares().filter_map(|to| self.attack(from, to)));
            let (perilous, escape) =
                (rival.beats(piece.kind()) | position.locked(), self.risk(from, piece, rival));
            let (checks, threats) = (gates - perilous, beside_prey[piece.kind().index()] - perilous);
            moves.extend((targets - position.occupied()).squares().map(|to| {
                let when = |squares: B::Bits, value| if squares.contains(to) { value } else { 0 };
                let gain =
                    escape / 3 - when(perilous, worth * 3 / 4) + when(checks, CHECK) + when(threats, THREAT);
                let order = gain / 2 + when(B::MAP.camps, CAMP);
                ScoredMove {
                    code: encode(Action { from, to }),
                    order: order as i16,
                    gain: gain as i16,
                    forcing: false,
                }
            }));
        }
    }

    /// The forcing attacks on these squares.
    #[inline(always)]
    pub fn captures(&self, victims: B::Bits, moves: &mut Vec<ScoredMove>) {
        let (position, mover) = (self.position, self.position.turn());
        let victims = (victims & position.enemies(mover)) - B::MAP.camps;
        for from in position.movers(mover).squares().filter(|&from| self.attacks.reach(from).meets(victims)) {
            let attacks = (self.targets(from) & victims).squares().filter_map(|to| self.attack(from, to));
            moves.extend(attacks.filter(|attack| attack.forcing));
        }
    }

    /// Where the rivals' flags stand, if they are face up.
    #[inline(always)]
    pub fn rival_flags(&self) -> B::Bits {
        let (position, mover) = (self.position, self.position.turn());
        let movers = B::rivals(mover).iter().fold(B::Bits::EMPTY, |all, seat| all | position.movers(seat));
        let fixed = position.pieces(position.enemies(mover) - movers);
        fixed.filter(|(_, piece)| piece.kind() == Kind::Flag).map(|(square, _)| square).collect()
    }

    /// Where a piece would threaten to take a flag.
    #[inline(always)]
    fn gates(&self) -> B::Bits {
        let flags = self.position.pieces(self.rival_flags());
        let exposed = flags.filter(|(_, flag)| self.material.is_flag_exposed(flag.seat()));
        exposed.fold(B::Bits::EMPTY, |gates, (square, _)| gates | self.position.reach(square, false))
    }

    /// By kind, the points next to a rival of lower rank that is in no camp.
    #[inline(always)]
    fn beside_prey(&self) -> [B::Bits; Kind::COUNT] {
        let (position, mut points) = (self.position, [B::Bits::EMPTY; Kind::COUNT]);
        let rivals = position.enemies(position.turn()) - B::MAP.camps - position.face_down();
        for (square, piece) in position.pieces(rivals) {
            if let rank @ 1..RANKS = piece.kind().index() {
                points[rank - 1] |= B::neighbours(square);
            }
        }
        for rank in (1..RANKS).rev() {
            points[rank - 1] |= points[rank];
        }
        points
    }

    #[inline(always)]
    fn targets(&self, from: Square) -> B::Bits {
        self.position.allowed(from, self.attacks.reach(from) & self.position.open_to(self.position.turn()))
    }

    /// What the piece stands to lose on a square.
    #[inline(always)]
    fn risk(&self, square: Square, piece: Piece, rival: &AttackMap<B>) -> Value {
        if rival.beats(piece.kind()).contains(square) { self.material.worth(piece) } else { 0 }
    }

    #[inline(always)]
    fn attack(&self, from: Square, to: Square) -> Option<ScoredMove> {
        let (attacker, defender) = (self.position.piece(from)?, self.position.piece(to)?);
        let rival = self.attacks.of_sides(attacker.seat()).1;
        let [own, prize] = [attacker, defender].map(|piece| self.material.worth(piece));
        let escape = self.risk(from, attacker, rival) / 2;
        let gain = match self.position.rules().fight(attacker.kind(), defender.kind()) {
            _ if defender.kind() == Kind::Flag => FLAG,
            Outcome::Wins if self.position.locked().contains(to) => -own,
            Outcome::Wins => prize + escape - self.risk(to, attacker, rival),
            Outcome::Trades => prize + escape - own,
            _ => -own,
        };
        let code = encode(Action { from, to });
        Some(ScoredMove { code, order: gain as i16, gain: gain as i16, forcing: gain >= -FAIR_TRADE })
    }
}
