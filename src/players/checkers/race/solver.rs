//! Bounds an army's shortest route from above by beam search, and from below by perimeter search.

use super::RaceModel;
use super::beam::{BYTES_PER_WIDTH, beam_search};
use super::middle::meet_in_the_middle;
use super::perimeter::{OutOfBudget, Perimeter};
use crate::checkers::{Bitboard, PegMove};
use crate::game::sort::CompactSort;
use crate::players::checkers::repetition::seen_twice;
use crate::players::checkers::tree::{decode, encode};
use crate::search::{Bound, Meter, TranspositionTable, TtEntry};

/// The effective branching factor of the perimeter search.
const BRANCHING: u64 = 12;
/// With the beam at its widest, a proof that takes more nodes than this is given up.
const MAX_PROOF_NODES: u64 = 200_000_000;
/// From this width on, a second beam uses the HCE alone. The network misses ladders unlike those that it was
/// trained on.
const HCE_BEAM_WIDTH: usize = 256;
/// How many times wider the beam is that goes only to the middle of the board.
const MIDDLE_WIDENING: usize = 32;

/// Some root moves, and the bounds on the routes that begin with them.
struct RootGroup {
    firsts: Vec<PegMove>,
    best: Option<Vec<PegMove>>,
    /// No route that begins with these moves is shorter.
    lower_bound: usize,
    /// The nodes that raising `lower_bound` is expected to take.
    proof_cost: u64,
}

impl RootGroup {
    fn length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, Vec::len)
    }

    fn is_proved(&self) -> bool {
        self.lower_bound >= self.length()
    }
}

pub struct Solver<'a> {
    model: RaceModel<'a>,
    army: Bitboard,
    perimeter: Perimeter,
    /// The shortest first.
    groups: Vec<RootGroup>,
    widest: usize,
}

impl<'a> Solver<'a> {
    pub fn new(model: RaceModel<'a>, army: Bitboard, memory_bytes: usize) -> Self {
        let (perimeter, mut firsts) = (Perimeter::new(&model, army.len(), memory_bytes / 2), Vec::new());
        model.list_moves(army, &mut firsts);
        let mut solver =
            Self { model, army, perimeter, groups: Vec::new(), widest: memory_bytes / BYTES_PER_WIDTH };
        solver.choose_among(firsts, 1);
        solver
    }

    /// Sets the root moves. For MultiPV, each of the most promising gets a search of its own.
    pub fn choose_among(&mut self, mut firsts: Vec<PegMove>, lines: usize) {
        firsts.retain(|&mv| mv != PegMove::PASS);
        let mut estimates = Vec::new();
        self.model.estimate(self.army, &firsts, &mut estimates);
        let mut ranked: Vec<_> = estimates.into_iter().zip(firsts).collect();
        ranked.order_by_key(|&(estimate, mv)| (estimate, encode(mv)));
        let firsts: Vec<PegMove> = ranked.into_iter().map(|(_, mv)| mv).collect();
        let (singles, rest) = firsts.split_at(if lines > 1 { lines.min(firsts.len()) } else { 0 });
        let lower_bound = self.model.pegs_outside(self.army);
        let group = |firsts: &[PegMove]| RootGroup {
            firsts: firsts.to_vec(),
            best: None,
            lower_bound,
            proof_cost: 50,
        };
        self.groups =
            singles.chunks(1).chain([rest]).filter(|firsts| !firsts.is_empty()).map(group).collect();
    }

    pub fn avoid_third_occurrences(&mut self, earlier: &[u64], now: u64) {
        self.model.forbidden = seen_twice(earlier, now);
    }

    /// The routes found, shortest first, and whether each is proved: the first to be the shortest of all, and
    /// a later one the shortest with its root move.
    pub fn routes(&self) -> impl Iterator<Item = (&[PegMove], bool)> {
        let is_best_proved = self.groups.first().is_some_and(|best| self.lower_bound() >= best.length());
        self.groups
            .iter()
            .filter_map(move |group| Some((group.best.as_deref()?, is_best_proved && group.is_proved())))
    }

    /// No route home is shorter.
    pub fn lower_bound(&self) -> usize {
        self.groups.iter().map(|group| group.lower_bound).min().unwrap_or(0)
    }

    /// Runs one iteration, about twice the work of the last, and says whether another could find out more.
    ///
    /// The first iteration's beam is never cut short, so that there is an answer.
    pub fn improve(&mut self, iteration: u32, meter: &mut Meter) -> bool {
        let width = 1usize.checked_shl(iteration - 1).filter(|&width| width <= self.widest);
        let mut can_improve = false;
        for group in self.groups.iter_mut().filter(|group| !group.is_proved()) {
            let mut spent = 0;
            if let Some(width) = width {
                let mut beam = |model: &mut RaceModel| {
                    let spend = |nodes| {
                        spent += nodes;
                        meter.tick(nodes) && iteration > 1
                    };
                    let route = beam_search(model, self.army, &group.firsts, (width, group.length()), spend);
                    group.best = route.or(group.best.take());
                };
                beam(&mut self.model);
                if width >= HCE_BEAM_WIDTH && self.model.has_network() {
                    self.model.by_hce(beam);
                }
            }
            // Its beam goes half as far with no network, and so can be much wider.
            if let Some(width) = width.map(|it| it * MIDDLE_WIDENING).filter(|&it| it <= self.widest)
                && width >= HCE_BEAM_WIDTH
                && self.army == self.model.rules.course(self.model.seat).start
                && group.best.is_some()
            {
                let (limits, spend) = ((width, group.length()), &mut |nodes| meter.tick(nodes));
                let route =
                    self.model.by_hce(|model| meet_in_the_middle(model, &group.firsts, limits, spend));
                group.best = route.or(group.best.take());
            }
            let is_in_reach = group.length().saturating_sub(group.lower_bound) <= 5 && group.length() <= 12;
            let allowance =
                width.map_or(MAX_PROOF_NODES, |_| if is_in_reach { 8 * spent } else { spent / 16 });
            let _ = prove(&mut self.perimeter, &self.model, self.army, group, allowance, meter);
            can_improve |= width.is_some() && !group.is_proved();
        }
        self.groups.order_by_key(RootGroup::length);
        can_improve
    }

    /// Loads the route that an earlier search stored, so that a game never trades its route for a longer one.
    pub fn load_route(&mut self, table: &TranspositionTable) {
        let (mut army, mut route, mut moves) = (self.army, Vec::new(), Vec::new());
        let mut left = i32::MAX;
        while self.model.pegs_outside(army) > 0 {
            let Some(TtEntry { best: Some(code), value, .. }) = table.probe(self.model.keys(army).exact())
            else {
                return;
            };
            self.model.list_moves(army, &mut moves);
            if value >= left || !moves.contains(&decode(code)) {
                return;
            }
            route.push(decode(code));
            (army, left) = (decode(code).applied_to(army), value);
        }
        if let Some(group) =
            self.groups.iter_mut().find(|group| route.first().is_some_and(|mv| group.firsts.contains(mv)))
        {
            group.best = Some(route);
        }
    }

    /// Stores the best route in the transposition table, for the next search.
    pub fn store_route(&self, table: &TranspositionTable) {
        let Some((route, _)) = self.routes().next() else { return };
        let mut army = self.army;
        for (done, &mv) in route.iter().enumerate() {
            let entry = TtEntry {
                best: Some(encode(mv)),
                value: (route.len() - done) as i32,
                depth: 100,
                bound: Bound::Exact,
            };
            table.store(self.model.keys(army).exact(), entry);
            army = mv.applied_to(army);
        }
    }
}

/// Iterative deepening: raises the group's lower bound while each step is expected to fit in `allowance`
/// nodes.
fn prove(
    perimeter: &mut Perimeter,
    model: &RaceModel,
    army: Bitboard,
    group: &mut RootGroup,
    allowance: u64,
    meter: &mut Meter,
) -> Result<(), OutOfBudget> {
    while group.best.is_some() && !group.is_proved() {
        let growing = perimeter.cost_of_growing().filter(|&cost| cost < group.proof_cost);
        if growing.unwrap_or(group.proof_cost) > allowance {
            break;
        }
        if growing.is_some() {
            perimeter.grow(model, meter)?;
            group.proof_cost /= BRANCHING;
            continue;
        }
        let before = meter.total();
        match perimeter.route_within(model, army, &group.firsts, group.lower_bound, meter)? {
            Some(route) => group.best = Some(route),
            None => group.lower_bound += 1,
        }
        group.proof_cost = (meter.total() - before) * BRANCHING;
    }
    Ok(())
}
