//! Markov chain Monte Carlo (Metropolis–Hastings) over the arrangements that meet the constraints.
//!
//! Most steps exchange the kinds of two pieces of one army, if both then fit. A few are chains of exchanges: a
//! piece that is left with a kind that it cannot have makes the next exchange, until every piece fits. Chains
//! are slow, but reach what single exchanges cannot, as when two hidden pieces traded and must change rank
//! together. One that fails is taken back, so the sampler always holds a solution.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::PieceId;
use super::arrangement::{Arrangement, Domains, PerPiece};
use super::condition::Condition;
use super::constraints::{Constraints, Partners};
use super::solver::Solution;
use crate::game::Rng;
use crate::junqi::{ARMY_SIZE, Kind, Kinds};

const LONGEST_CHAIN: usize = 8;
/// The burn-in: enough to forget the solver's arrangement, which is far from typical.
const SWEEPS_TO_WARM_UP: usize = 80;

/// A bit for each [`PieceId`].
type PieceSet = u128;

pub struct Mcmc {
    arrangement: Arrangement,
    domains: Domains,
    /// Each piece's opponents in fights, and the kinds that it can be for each kind of that opponent.
    foes: PerPiece<Vec<(PieceId, &'static Partners)>>,
    conditions: Vec<Condition>,
    /// By seat, the pieces whose kinds are uncertain.
    uncertain: [ArrayVec<PieceId, ARMY_SIZE>; 4],
    /// Those of them that are of interest, and those of these that have foes.
    wanted: PieceSet,
    tied: PieceSet,
    /// The pieces that may start the current chain.
    starters: PieceSet,
    /// By seat and kind, the pieces that now have that kind and could have another.
    holders: [[PieceSet; Kind::COUNT]; 4],
}

fn only(piece: PieceId) -> PieceSet {
    1 << piece.index()
}

/// A uniformly random piece of the set, which must not be empty.
fn pick(set: PieceSet, rng: &mut Rng) -> PieceId {
    let mut place = rng.random_range(0..set.count_ones());
    let mut index = 0;
    for width in [64, 32, 16, 8, 4, 2, 1] {
        let below = ((set >> index) as u64 & u64::MAX >> (64 - width)).count_ones();
        if place >= below {
            place -= below;
            index += width;
        }
    }
    PieceId::at(index)
}

impl Mcmc {
    /// `of_interest` says whose kinds matter. The others change only to make room.
    pub fn new(mut constraints: Constraints, of_interest: impl Fn(PieceId) -> bool, rng: &mut Rng) -> Self {
        let mut arrangement = Arrangement::blank();
        if !matches!(constraints.solve(&mut arrangement), Solution::Solved) {
            // The solver gave up. Sample from each piece's own domain, which is better than no answer.
            constraints.ties.clear();
            constraints.conditions.clear();
            constraints.solve(&mut arrangement);
        }
        let mut foes = PerPiece::from_fn(|_| Vec::new());
        for tie in &constraints.ties {
            foes[tie.pieces[0]].push((tie.pieces[1], &tie.partners[1]));
            foes[tie.pieces[1]].push((tie.pieces[0], &tie.partners[0]));
        }
        let (mut wanted, mut tied, mut holders) = (0, 0, [[0; Kind::COUNT]; 4]);
        let mut uncertain: [ArrayVec<_, _>; 4] = Default::default();
        for piece in constraints.pieces().filter(|&piece| constraints.domains[piece].len() > 1) {
            holders[piece.seat().index()][arrangement[piece].index()] |= only(piece);
            uncertain[piece.seat().index()].push(piece);
            wanted |= if of_interest(piece) { only(piece) } else { 0 };
            tied |= if foes[piece].is_empty() { 0 } else { only(piece) & wanted };
        }
        let Constraints { domains, conditions, .. } = constraints;
        let mut mcmc =
            Self { arrangement, domains, foes, conditions, uncertain, wanted, tied, starters: 0, holders };
        (0..SWEEPS_TO_WARM_UP).for_each(|_| mcmc.sweep(rng));
        mcmc
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    /// About what a sweep costs, and one over the tied pieces, in single exchanges.
    pub fn sweep_costs(&self) -> [usize; 2] {
        const CHAIN: usize = 15;
        let [wanted, tied] = [self.wanted, self.tied].map(|pieces| pieces.count_ones() as usize + CHAIN);
        [wanted + tied, tied]
    }

    /// Whether nothing but its domain bears on this piece.
    pub fn is_free(&self, piece: PieceId) -> bool {
        let mut named = self.conditions.iter().flat_map(|condition| condition.literals());
        self.foes[piece].is_empty() && named.all(|literal| literal.piece != piece)
    }

    pub fn sweep(&mut self, rng: &mut Rng) {
        self.weighted_sweep(|_, _| 1.0, rng);
    }

    /// One sweep, with each arrangement's probability proportional to the product of its pieces' weights.
    pub fn weighted_sweep(&mut self, weight: impl Fn(PieceId, Kind) -> f64, rng: &mut Rng) {
        self.sweep_over(self.wanted, &weight, rng);
        self.sweep_over(self.tied, &weight, rng);
    }

    /// A sweep over only the pieces that have foes, which are the slowest to change.
    pub fn sweep_tied(&mut self, rng: &mut Rng) {
        self.sweep_over(self.tied, |_, _| 1.0, rng);
    }

    /// Each of these pieces tries an exchange, and one of them a chain.
    fn sweep_over(&mut self, pieces: PieceSet, weight: impl Fn(PieceId, Kind) -> f64, rng: &mut Rng) {
        for seat in 0..self.uncertain.len() {
            let mut left = (pieces >> (seat * ARMY_SIZE)) as u32 & ((1 << ARMY_SIZE) - 1);
            while left != 0 {
                let (piece, army) =
                    (PieceId::at(seat * ARMY_SIZE + left.trailing_zeros() as usize), &self.uncertain[seat]);
                // Any fixed chances of a partner keep the proposal symmetric, so rounding does no harm.
                let partner = army[(usize::from(rng.random::<u16>()) * army.len()) >> u16::BITS];
                self.swap_step([piece, partner], &weight, rng);
                left &= left - 1;
            }
        }
        if pieces != 0 {
            self.starters = pieces;
            self.chain_step(&weight, rng);
        }
    }

    #[inline(always)]
    fn swap_step(
        &mut self,
        pair @ [a, b]: [PieceId; 2],
        weight: impl Fn(PieceId, Kind) -> f64,
        rng: &mut Rng,
    ) {
        let [of_a, of_b] = pair.map(|piece| self.arrangement[piece]);
        if (of_a != of_b) & self.fitting(a).contains(of_b) & self.fitting(b).contains(of_a) {
            let (after, before) = (weight(a, of_b) * weight(b, of_a), weight(a, of_a) * weight(b, of_b));
            if after >= before || rng.random::<f64>() * before < after {
                self.exchange(pair);
                if !self.meets_conditions() {
                    self.exchange(pair);
                }
            }
        }
    }

    fn chain_step(&mut self, weight: impl Fn(PieceId, Kind) -> f64, rng: &mut Rng) {
        let mut chain = ArrayVec::new();
        let odds = self.try_chain(&mut chain, &weight, rng);
        if !odds.is_some_and(|odds| (odds >= 1.0 || rng.random::<f64>() < odds) && self.meets_conditions()) {
            chain.into_iter().rev().for_each(|pair| self.exchange(pair));
        }
    }

    #[inline(always)]
    fn meets_conditions(&self) -> bool {
        self.conditions.iter().all(|condition| condition.holds(&self.arrangement))
    }

    /// Makes exchanges until all pieces fit, and gives the Hastings ratio of the whole chain.
    fn try_chain(
        &mut self,
        chain: &mut ArrayVec<[PieceId; 2], LONGEST_CHAIN>,
        weight: impl Fn(PieceId, Kind) -> f64,
        rng: &mut Rng,
    ) -> Option<f64> {
        let (mut misfits, mut odds) = (0, 1.0);
        loop {
            let first = pick(self.choosers(misfits), rng);
            let offers = Some(self.offers(first, misfits)).filter(|&offers| offers != 0)?;
            let pair = [first, pick(offers, rng)];
            // Standing still now and then keeps the Markov chain aperiodic.
            if self.arrangement[pair[0]] == self.arrangement[pair[1]] {
                return None;
            }
            chain.try_push(pair).ok()?;
            let before = self.chance_of(pair, misfits);
            let [a, b] = pair.map(|piece| self.arrangement[piece]);
            odds *= weight(pair[0], b) * weight(pair[1], a) / (weight(pair[0], a) * weight(pair[1], b));
            self.exchange(pair);
            for piece in pair {
                for touched in self.foes[piece].iter().map(|&(foe, _)| foe).chain([piece]) {
                    let fits = self.fitting(touched).contains(self.arrangement[touched]);
                    misfits = if fits { misfits & !only(touched) } else { misfits | only(touched) };
                }
            }
            odds *= self.chance_of(pair, misfits) / before;
            if misfits == 0 || odds == 0.0 {
                return (odds > 0.0).then_some(odds);
            }
        }
    }

    fn choosers(&self, misfits: PieceSet) -> PieceSet {
        if misfits == 0 { self.starters } else { misfits }
    }

    /// The kinds that a piece may have while its foes keep theirs.
    #[inline(always)]
    fn fitting(&self, piece: PieceId) -> Kinds {
        let fit =
            |kinds, &(foe, partners): &(PieceId, &Partners)| kinds & partners[self.arrangement[foe].index()];
        self.foes[piece].iter().fold(self.domains[piece], fit)
    }

    /// The pieces whose kinds `piece` may choose from.
    fn offers(&self, piece: PieceId, misfits: PieceSet) -> PieceSet {
        let wanted = if misfits == 0 { self.domains[piece] } else { self.fitting(piece) };
        let holders = &self.holders[piece.seat().index()];
        wanted.iter().fold(0, |offers, kind| offers | holders[kind.index()])
    }

    /// The proposal probability of this exchange, which either piece may choose.
    fn chance_of(&self, [a, b]: [PieceId; 2], misfits: PieceSet) -> f64 {
        let choosers = self.choosers(misfits);
        let by = |chooser, chosen| {
            let offers = if choosers & only(chooser) == 0 { 0 } else { self.offers(chooser, misfits) };
            if offers & only(chosen) == 0 { 0.0 } else { 1.0 / f64::from(offers.count_ones()) }
        };
        (by(a, b) + by(b, a)) / f64::from(choosers.count_ones())
    }

    #[inline(always)]
    fn exchange(&mut self, [a, b]: [PieceId; 2]) {
        let kinds = [self.arrangement[a], self.arrangement[b]];
        for kind in kinds {
            self.holders[a.seat().index()][kind.index()] ^= only(a) | only(b);
        }
        [self.arrangement[b], self.arrangement[a]] = kinds;
    }
}
