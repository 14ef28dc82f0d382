//! Markov chain Monte Carlo (Metropolis–Hastings) over the arrangements that meet the constraints.
//!
//! A step exchanges the kinds of two pieces of one army. If that leaves a piece with a kind that it cannot
//! have, that piece makes the next exchange, and so on until every piece fits. Such chains reach what
//! single exchanges cannot, as when two hidden pieces traded and must change rank together. A chain that
//! fails is taken back, so the sampler always holds a solution.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::PieceId;
use super::arrangement::{Arrangement, Domains, PerPiece};
use super::condition::Condition;
use super::constraints::{Constraints, Partners};
use super::solver::Solution;
use crate::game::Rng;
use crate::junqi::{Kind, Kinds};

const LONGEST_CHAIN: usize = 8;
/// The burn-in: enough to forget the solver's arrangement, which is far from typical.
const SWEEPS_TO_WARM_UP: usize = 40;

/// A bit for each [`PieceId`].
type PieceSet = u128;

pub struct Mcmc {
    arrangement: Arrangement,
    domains: Domains,
    /// Each piece's opponents in fights, and the kinds that it can be for each kind of that opponent.
    foes: PerPiece<Vec<(PieceId, &'static Partners)>>,
    conditions: Vec<Condition>,
    /// The pieces that may start a chain.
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
        let (mut starters, mut holders) = (0, [[0; Kind::COUNT]; 4]);
        for piece in constraints.pieces().filter(|&piece| constraints.domains[piece].len() > 1) {
            holders[piece.seat().index()][arrangement[piece].index()] |= only(piece);
            starters |= if of_interest(piece) { only(piece) } else { 0 };
        }
        let mut foes = PerPiece::from_fn(|_| Vec::new());
        for tie in &constraints.ties {
            foes[tie.pieces[0]].push((tie.pieces[1], &tie.partners[1]));
            foes[tie.pieces[1]].push((tie.pieces[0], &tie.partners[0]));
        }
        let Constraints { domains, conditions, .. } = constraints;
        let mut mcmc = Self { arrangement, domains, foes, conditions, starters, holders };
        (0..SWEEPS_TO_WARM_UP).for_each(|_| mcmc.sweep(rng));
        mcmc
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    /// How many steps a sweep takes: one for each piece of interest whose kind is uncertain.
    pub fn sweep_length(&self) -> usize {
        self.starters.count_ones() as usize
    }

    pub fn sweep(&mut self, rng: &mut Rng) {
        self.weighted_sweep(|_, _| 1.0, rng);
    }

    /// One sweep, with each arrangement's probability proportional to the product of its pieces' weights.
    pub fn weighted_sweep(&mut self, weight: impl Fn(PieceId, Kind) -> f64, rng: &mut Rng) {
        for _ in 0..self.sweep_length() {
            let mut chain = ArrayVec::new();
            let accepted = self.try_chain(&mut chain, &weight, rng).is_some_and(|odds| {
                (odds >= 1.0 || rng.random::<f64>() < odds)
                    && self.conditions.iter().all(|condition| condition.holds(&self.arrangement))
            });
            if !accepted {
                chain.into_iter().rev().for_each(|pair| self.exchange(pair));
            }
        }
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

    fn exchange(&mut self, [a, b]: [PieceId; 2]) {
        let kinds = [self.arrangement[a], self.arrangement[b]];
        for kind in kinds {
            self.holders[a.seat().index()][kind.index()] ^= only(a) | only(b);
        }
        [self.arrangement[b], self.arrangement[a]] = kinds;
    }
}
