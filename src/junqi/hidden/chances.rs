//! Each hidden piece's chances, when all arrangements that fit are equally likely.

use super::arrangement::PerPiece;
use super::condition::Literal;
use super::constraints::Constraints;
use super::counting::{Tally, count_army};
use super::mcmc::Mcmc;
use super::{InfoSet, PieceId};
use crate::game::{Seats, Seed};
use crate::junqi::{Kind, Kinds, Square};

const EXCHANGES_FOR_AN_ESTIMATE: usize = 1_000_000;
/// For each whole sweep, this many are over the tied pieces alone.
const TIED_SWEEPS: usize = 8;
/// The pseudocount for a kind that is possible but that no sample had.
const UNMET: f64 = 0.5;

impl InfoSet {
    /// The chance of each kind, for each piece on the board that was not given.
    ///
    /// An army is counted exactly unless it has fought another hidden one. Then its chances are estimated,
    /// but only an impossible kind gets 0.
    pub(in crate::junqi) fn chances(&self) -> Vec<(Square, [f64; Kind::COUNT])> {
        let constraints = self.narrowed_constraints();
        let mut tally: Tally = PerPiece::from_fn(|_| [0.0; Kind::COUNT]);
        let hidden: Seats = self.unknown().map(|(_, piece)| piece.seat()).collect();
        let counted: Seats =
            hidden.iter().filter(|&seat| count_army(&constraints, seat, &mut tally)).collect();
        if counted != hidden {
            self.estimate(&constraints, counted, &mut tally);
        }
        let shares = |piece: PieceId| {
            let total: f64 = tally[piece].iter().sum();
            tally[piece].map(|count| count / total.max(f64::MIN_POSITIVE))
        };
        self.unknown().map(|(square, piece)| (square, shares(piece))).collect()
    }

    fn estimate(&self, constraints: &Constraints, counted: Seats, tally: &mut Tally) {
        let wanted = |piece: PieceId| !counted.contains(piece.seat());
        let pieces: Vec<_> = self.unknown().map(|(_, piece)| piece).filter(|&piece| wanted(piece)).collect();
        let rng = &mut Seed::from(0).rng(0);
        let of_interest = |piece: PieceId| wanted(piece) && self.histories()[piece.index()].start.is_some();
        let mut mcmc = Mcmc::new(constraints.clone(), of_interest, rng);
        let (free, bound): (Vec<_>, Vec<_>) = pieces.iter().partition(|&&piece| mcmc.is_free(piece));
        let mut count = |pieces: &[PieceId], mcmc: &Mcmc| {
            pieces.iter().for_each(|&piece| tally[piece][mcmc.arrangement()[piece].index()] += 1.0);
        };
        let [whole, tied] = mcmc.sweep_costs();
        for _ in 0..EXCHANGES_FOR_AN_ESTIMATE / (whole + TIED_SWEEPS * tied) {
            mcmc.sweep(rng);
            count(&free, &mcmc);
            for _ in 0..TIED_SWEEPS {
                mcmc.sweep_tied(rng);
                count(&bound, &mcmc);
            }
        }
        // Free pieces of one army with one domain have the same chances, so each may count the others' samples.
        let (class, own_counts) = (|piece: PieceId| (piece.seat(), constraints.domains[piece]), *tally);
        for &piece in &free {
            let alike = free.iter().filter(|&&other| class(other) == class(piece));
            tally[piece] =
                std::array::from_fn(|kind| alike.clone().map(|&other| own_counts[other][kind]).sum());
        }
        for piece in pieces {
            for kind in constraints.domains[piece].iter() {
                let literal = Literal { piece, kinds: Kinds::only(kind) };
                if tally[piece][kind.index()] == 0.0
                    && constraints.allows(literal, &mut mcmc.arrangement().clone())
                {
                    tally[piece][kind.index()] = UNMET;
                }
            }
        }
    }
}
