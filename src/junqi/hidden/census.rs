//! Counts the ways to give an army's pieces their kinds, by forward–backward dynamic programming.
//!
//! The army's 25 kinds are handed out one at a time, and a state is the set of pieces that still wait for one.
//! Pieces whose domains agree on the kinds yet to come are exchangeable, so only their number is kept. Fights
//! leave intervals of ranks as domains, and those soon agree, so there are few states.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::PieceId;
use super::arrangement::Domains;
use super::counting::Tally;
use crate::game::Seat;
use crate::game::cpu::Cpu;
use crate::game::zobrist::{KeyMap, scramble};
use crate::junqi::{ARMY_SIZE, Kind, Kinds};

/// A set of an army's pieces, as bits.
type Pieces = u32;

const ARMY: Pieces = (1 << ARMY_SIZE) - 1;

/// Exchangeable pieces, any one of which may take a kind.
struct Group {
    kind: Kind,
    /// 1 for each member, and otherwise 0.
    members: [f64; ARMY_SIZE],
}

/// One of a group's `choices` waiting pieces takes its kind.
struct Step {
    from: u32,
    to: u32,
    group: u16,
    choices: u16,
}

/// The states, from the whole army to nobody waiting, with the steps between them in the order of `from`.
struct Graph {
    states: Vec<Pieces>,
    groups: Vec<Group>,
    steps: Vec<Step>,
}

/// Sets of pieces, each with the kinds that its members' domains allow of those yet to come.
type Parts = ArrayVec<(Kinds, Pieces), ARMY_SIZE>;

/// Joins the parts that agree on `kinds`.
fn coarsen(parts: impl Iterator<Item = (Kinds, Pieces)>, kinds: Kinds) -> Parts {
    let mut joined = Parts::new();
    for (domain, part) in parts {
        match joined.iter_mut().find(|(allowed, _)| *allowed == domain & kinds) {
            Some((_, pieces)) => *pieces |= part,
            None => joined.push((domain & kinds, part)),
        }
    }
    joined
}

/// The same number of each part's pieces, but the first ones.
fn canonical(mut state: Pieces, parts: &[Pieces]) -> Pieces {
    for &part in parts {
        let (mut waiting, mut later) = (state & part, part);
        while waiting != 0 {
            (waiting, later) = (waiting & (waiting - 1), later & (later - 1));
        }
        state = (state | part) & !later;
    }
    state
}

impl Graph {
    #[inline(always)]
    fn new(domains: &[Kinds]) -> Self {
        let (mut states, groups) = (Vec::with_capacity(512), Vec::with_capacity(64));
        states.push(ARMY);
        let mut graph = Self { states, groups, steps: Vec::with_capacity(2048) };
        let (mut level, mut kinds_left) = (0..1, Kinds::ALL);
        let mut parts =
            coarsen(domains.iter().zip(0..).map(|(&domain, number)| (domain, 1 << number)), kinds_left);
        let mut numbers = KeyMap::with_capacity_and_hasher(100, Default::default());
        // The flag, mines and bombs set the unfought pieces apart, so they come first. Then ranks fall, since
        // the many pieces that lost a fight agree on all ranks below the winner's.
        let (ranks, others) = Kind::ALL.split_at(Kind::Bomb.index());
        for &kind in others.iter().rev().chain(ranks) {
            kinds_left = kinds_left.without(kind);
            let takers: ArrayVec<_, ARMY_SIZE> =
                parts.iter().filter(|(it, _)| it.contains(kind)).map(|&(_, it)| it).collect();
            let members = |part: &Pieces| std::array::from_fn(|number| f64::from(part >> number & 1));
            graph.groups.extend(takers.iter().map(|part| Group { kind, members: members(part) }));

            let before = parts;
            parts = coarsen(before.iter().copied(), kinds_left);
            let due = parts.iter().find(|(allowed, _)| allowed.is_empty()).map_or(0, |&(_, part)| part);
            let is_merged = |part: &Pieces| before.iter().all(|(_, old)| old != part);
            let merged: ArrayVec<_, ARMY_SIZE> =
                parts.iter().map(|&(_, part)| part).filter(is_merged).collect();
            for copies_left in (0..u32::from(kind.count())).rev() {
                let settle = |state: Pieces| {
                    let merged = if copies_left == 0 { &merged[..] } else { &[] };
                    ((state & due).count_ones() <= copies_left).then(|| canonical(state, merged))
                };
                level = graph.add_level(level, &takers, settle, &mut numbers);
            }
        }
        graph
    }

    /// Hands out one kind from each state of `level`, to the groups that were added last. `settle` drops a
    /// state that leads nowhere, and merges the rest.
    #[inline(always)]
    fn add_level(
        &mut self,
        level: Range<usize>,
        takers: &[Pieces],
        settle: impl Fn(Pieces) -> Option<Pieces>,
        numbers: &mut KeyMap<u32>,
    ) -> Range<usize> {
        let first_group = (self.groups.len() - takers.len()) as u16;
        numbers.clear();
        for from in level.clone() {
            let state = self.states[from];
            for (group, &part) in (first_group..).zip(takers) {
                let waiting = state & part;
                let Some(next) = waiting.checked_ilog2().and_then(|last| settle(state ^ 1 << last)) else {
                    continue;
                };
                let to = *numbers.entry(scramble(next.into())).or_insert_with(|| {
                    self.states.push(next);
                    self.states.len() as u32 - 1
                });
                self.steps.push(Step { from: from as u32, to, group, choices: waiting.count_ones() as u16 });
            }
        }
        level.end..self.states.len()
    }
}

/// Adds the arrangements that fit the domains to the tally. Pieces of one kind count as distinct.
pub fn count_case(domains: &Domains, seat: Seat, tally: &mut Tally) {
    Cpu::chosen().accelerate(
        #[inline(always)]
        |_| count_paths(Graph::new(domains.army(seat)), seat, tally),
    );
}

#[inline(always)]
fn count_paths(Graph { states, groups, steps }: Graph, seat: Seat, tally: &mut Tally) {
    let mut onward: Vec<f64> = states.iter().map(|&state| f64::from(state == 0)).collect();
    for step in steps.iter().rev() {
        onward[step.from as usize] += f64::from(step.choices) * onward[step.to as usize];
    }
    // For each state and piece, the paths to the state on which that very piece still waits.
    let mut paths = vec![[0.0; ARMY_SIZE]; states.len()];
    paths[0] = [1.0; ARMY_SIZE];
    let mut taken = vec![[0.0; ARMY_SIZE]; groups.len()];
    for step in steps.iter().filter(|step| onward[step.to as usize] > 0.0) {
        let (group, ways_on) = (usize::from(step.group), onward[step.to as usize]);
        let (earlier, later) = paths.split_at_mut(step.to as usize);
        // Copies, so that the compiler need not fear that they overlap what is written.
        let (here, members) = (earlier[step.from as usize], groups[group].members);
        let (next, choices) = (&mut later[0], f64::from(step.choices));
        taken[group].iter_mut().zip(&here).for_each(|(taken, here)| *taken += here * ways_on);
        for number in 0..ARMY_SIZE {
            next[number] += here[number] * (choices - members[number]);
        }
    }
    for (group, taken) in groups.iter().zip(taken) {
        for (number, piece) in PieceId::army(seat).enumerate() {
            tally[piece][group.kind.index()] += group.members[number] * taken[number];
        }
    }
}
