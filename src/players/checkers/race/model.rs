//! The race as a single-agent search problem: an army's moves on an empty board, its keys and the heuristic.

use bytemuck::Zeroable;

use crate::checkers::{Bitboard, Hole, PegMove, Position, Rules};
use crate::game::Seat;
use crate::game::cpu::Cpu;
use crate::game::zobrist::{KeyMap, scramble};
use crate::players::checkers::hce::Costs;
use crate::players::checkers::nnue::{MAX_CORRECTION, Numbering};
use crate::players::net::{Block, Network};
use crate::search::value::Value;

/// The Zobrist keys of an army and of its mirror image.
#[derive(Clone, Copy, Default)]
pub struct Keys([u64; 2]);

impl Keys {
    #[inline(always)]
    pub fn exact(self) -> u64 {
        self.0[0]
    }

    /// The same for an army and its mirror image.
    #[inline(always)]
    pub fn canonical(self) -> u64 {
        scramble(self.0[0].min(self.0[1]))
    }

    #[inline(always)]
    fn toggled(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

pub struct RaceModel<'a> {
    pub rules: &'a Rules,
    pub seat: Seat,
    /// The keys of positions that would draw by repetition.
    pub forbidden: KeyMap<()>,
    costs: Costs,
    cost_at_home: Value,
    numbering: Numbering,
    keys: Box<[Keys; 256]>,
    /// By hole, the steps to the far tip of the goal.
    to_tip: [u8; 256],
    network: Option<&'a Network>,
    /// The accumulator of the army being expanded.
    accumulator: Vec<Block>,
}

impl<'a> RaceModel<'a> {
    /// Without a network, the HCE alone estimates the distance to go.
    pub fn new(rules: &'a Rules, seat: Seat, network: Option<&'a Network>) -> Self {
        let (costs, course) = (Costs::new(rules, false), rules.course(seat));
        let (mut keys, mut to_tip) = (Box::new([Keys::default(); 256]), [0; 256]);
        for hole in Hole::ALL {
            let (x, y) = hole.seen_from(course.corner).coordinates();
            to_tip[hole.index()] = hole.distance(course.tip) as u8;
            keys[hole.index()] =
                Keys([x, -x - y].map(|x| scramble((seat.index() as i32 + 8 * (x + 32 * y)) as u64)));
        }
        Self {
            rules,
            seat,
            forbidden: KeyMap::default(),
            cost_at_home: course.goal.iter().map(|hole| costs.of(seat, hole)).sum(),
            costs,
            numbering: Numbering::new(rules, seat),
            keys,
            to_tip,
            network,
            accumulator: vec![Block::zeroed(); network.map_or(0, Network::width)],
        }
    }

    #[inline(always)]
    pub fn keys(&self, army: Bitboard) -> Keys {
        army.iter().fold(Keys::default(), |keys, peg| keys.toggled(self.keys[peg.index()]))
    }

    #[inline(always)]
    pub fn keys_after(&self, keys: Keys, mv: PegMove) -> Keys {
        keys.toggled(self.keys[mv.from.index()]).toggled(self.keys[mv.to.index()])
    }

    /// How many pegs are outside the goal. Each needs a move.
    #[inline(always)]
    pub fn pegs_outside(&self, army: Bitboard) -> usize {
        (army & !self.rules.course(self.seat).goal).len()
    }

    /// Sets `moves` to the army's moves; to none if reaching this position has drawn the game.
    pub fn list_moves(&self, army: Bitboard, moves: &mut Vec<PegMove>) {
        moves.clear();
        let position = Position::alone(self.seat, army);
        if self.forbidden.is_empty() || !self.forbidden.contains_key(&position.key()) {
            position.list_moves(self.rules, moves);
        }
    }

    /// As `list_moves`, without those that go back by more than a step.
    pub fn list_onward_moves(&self, army: Bitboard, moves: &mut Vec<PegMove>) {
        self.list_moves(army, moves);
        // Without branches, since which moves stay cannot be predicted.
        let mut kept = 0;
        for index in 0..moves.len() {
            let mv = moves[index];
            moves[kept] = mv;
            kept += usize::from(self.to_tip[mv.to.index()] <= self.to_tip[mv.from.index()] + 1);
        }
        moves.truncate(kept);
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// Runs `work` with the network switched off.
    pub fn by_hce<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let network = self.network.take();
        let result = work(self);
        self.network = network;
        result
    }

    /// The network's active inputs.
    pub fn inputs(&self, army: Bitboard) -> impl Iterator<Item = usize> {
        army.iter().map(|peg| self.numbering.of(peg))
    }

    /// The HCE's estimate of the distance to go, in hundredths of a move.
    #[inline(always)]
    pub fn cost(&self, army: Bitboard) -> Value {
        army.iter().map(|peg| self.costs.of(self.seat, peg)).sum::<Value>() - self.cost_at_home
    }

    /// Sets `estimates` to the distance to go after each of `moves`, with the network's correction.
    pub fn estimate(&mut self, army: Bitboard, moves: &[PegMove], estimates: &mut Vec<Value>) {
        let cost = self.cost(army);
        estimates.clear();
        estimates.extend(moves.iter().map(|&mv| cost - self.costs.gain(self.seat, mv)));
        let Some(network) = self.network else { return };
        let (numbering, accumulator) = (&self.numbering, &mut self.accumulator);
        Cpu::chosen().accelerate(
            #[inline(always)]
            |cpu| {
                network.refresh(accumulator, army.iter().map(|peg| numbering.of(peg)), cpu);
                for (estimate, mv) in estimates.iter_mut().zip(moves) {
                    let (off, on) = (numbering.of(mv.from), numbering.of(mv.to));
                    *estimate += network
                        .output_after(accumulator, off, on, cpu)
                        .clamp(-MAX_CORRECTION, MAX_CORRECTION);
                }
            },
        );
    }
}
