//! The Junqi game tree for expectiminimax: two sides, and a chance node wherever a move meets something hidden.

use super::attack::{Attack, FightResult};
use super::context::{SearchContext, side};
use super::evaluation::calibration;
use super::movegen::{MoveGen, WAIT, decode, list_flips, move_of, root_code, scored_move};
use super::nnue::Nnue;
use super::node::Node;
use super::quiet_rule::{draw_value, plies_left, risks_zugzwang};
use super::repetition::Repetitions;
use crate::game::zobrist::scramble;
use crate::game::{Move, Seat, Status, View};
use crate::junqi::{Action, Bitboard, Board, GameState, Kind, Kinds, Mode, Position, Square};
use crate::players::net::Network;
use crate::search::value::{self, MAX_PLY, Value};
use crate::search::{MoveCode, ScoredMove, Selectivity, Tree};

const SELECTIVITY: Selectivity = Selectivity {
    aspiration_window: 25,
    pruning_depth: 5,
    reverse_futility_margin: (40, 60),
    futility_margin: (40, 50),
    delta_margin: 40,
    late_move_pruning: (4, 20),
    late_move_reduction: 50,
    history_weight: 60,
    killer_bonus: 60,
    gain_learning: None,
    iir_depth: None,
};

/// After this many captures in quiescence search only recaptures and flags are tried, and after twice as many
/// none.
pub const FREE_CAPTURES: u8 = 3;
/// The weights of a fight's results add up to this. A result whose weight rounds to 0 is left out.
const WEIGHT: f32 = 100.0;
/// While pieces lie face down, flags fall by luck, and a side that seems lost should play on as well as it can.
/// So a rival is taken to overlook our flag with this weight, and this much more for each move ahead.
const OVERSIGHT: (f32, f32) = (4.0, 5.0);
/// Above every evaluation and every mean.
pub const UNPROVED_WIN: Value = value::MAX_MEAN + MAX_PLY as Value;

#[derive(Clone, Copy)]
struct Frame<B: Board> {
    node: Node<B>,
    /// The attack or flip whose result this chance node decides.
    pending: Option<Action>,
    /// Where the last fight was, if the last move was one.
    last_fight: Option<Square>,
    /// The moves made in quiescence search, and whether the next will be one of them.
    captures: u8,
    in_quiescence: bool,
    after_null_move: bool,
    /// How many quiet moves in a row have led here.
    quiet_run: u8,
    /// The length of the context's `units` before the move, which `unmake` restores.
    units: usize,
}

#[derive(Clone)]
pub struct SearchState<'a, B: Board> {
    nnue: Option<Nnue<'a>>,
    context: SearchContext,
    root_moves: Vec<MoveCode>,
    repetitions: Option<Repetitions>,
    frames: Box<[Frame<B>]>,
    ply: usize,
}

impl<'a, B: Board> SearchState<'a, B> {
    pub fn new(view: &View<GameState<B>>, root_moves: &[Move], network: Option<&'a Network>) -> Self {
        let (context, node) = SearchContext::new(view);
        let (pending, last_fight, captures, in_quiescence, after_null_move, units) = Default::default();
        let root = Frame {
            node,
            pending,
            last_fight,
            captures,
            in_quiescence,
            after_null_move,
            quiet_run: 0,
            units,
        };
        let root_moves = root_moves.iter().copied().filter_map(root_code::<B>).collect();
        Self {
            nnue: network.map(Nnue::new),
            context,
            root_moves,
            repetitions: Repetitions::of(view),
            frames: vec![root; MAX_PLY + 2].into(),
            ply: 0,
        }
    }

    #[inline(always)]
    fn node(&self) -> &Node<B> {
        &self.frames[self.ply].node
    }

    /// Copy-make: goes one ply down, to a copy of the position.
    #[inline(always)]
    fn descend(&mut self) -> (&mut Frame<B>, &mut SearchContext) {
        self.frames.copy_within(self.ply..=self.ply, self.ply + 1);
        self.ply += 1;
        let frame = &mut self.frames[self.ply];
        (frame.last_fight, frame.after_null_move, frame.units) = (None, false, self.context.units.len());
        frame.quiet_run = 0;
        (frame, &mut self.context)
    }

    /// Whether the last move has drawn the game by repetition.
    #[inline(always)]
    fn is_repeated(&self) -> bool {
        let at = |ply: usize| &self.frames[ply].node.position;
        self.repetitions.as_ref().is_some_and(|it| it.is_draw(self.ply, self.frames[self.ply].quiet_run, at))
    }

    /// Whether the side to move might overlook a flag that it could take.
    #[inline(always)]
    fn may_overlook(&self) -> bool {
        !self.frames[0].node.position.face_down().is_empty() && self.side() != side(self.context.seat)
    }

    fn list_fight_results(&self, action: Action, moves: &mut Vec<ScoredMove>) {
        if self.may_overlook() {
            let moves_ahead = self.frames[1..self.ply].iter().filter(|frame| frame.pending.is_none()).count();
            let oversight = (OVERSIGHT.0 + OVERSIGHT.1 * moves_ahead as f32).min(WEIGHT / 2.0);
            let results = [(FightResult::TakesFlag, WEIGHT - oversight), (FightResult::Declined, oversight)];
            return moves
                .extend(results.map(|(result, weight)| scored_move(result as MoveCode, weight, 0.0, false)));
        }
        let (attack, before) = (Attack::new(self.node(), action, &self.context), moves.len());
        let results = FightResult::ALL
            .map(|result| scored_move(result as MoveCode, attack.weight(result) * WEIGHT + 0.5, 0.0, false));
        moves.extend(results.into_iter().filter(|result| result.order > 0));
        if moves.len() == before {
            moves.push(scored_move(FightResult::Declined as MoveCode, WEIGHT, 0.0, false));
        }
    }

    /// The root moves, flips included, with the order that the generator would give them.
    fn list_root(&self, moves: &mut Vec<ScoredMove>) {
        let mut rated = Vec::new();
        MoveGen { node: self.node(), context: &self.context, moves: &mut rated }.all();
        let rating = |code| rated.iter().find(|it| it.code == code).copied();
        let codes = self.root_moves.iter().copied();
        moves.extend(codes.map(|code| rating(code).unwrap_or(scored_move(code, 0.0, 0.0, false))));
    }
}

/// The value of a finished game for the side to move, if it was not drawn.
#[inline(always)]
pub fn decided<B: Board>(position: &Position<B>, ply: usize) -> Option<Value> {
    match position.status() {
        Status::Over { winners, .. } if winners.contains(position.turn()) => Some(value::win_at(ply)),
        Status::Over { winners, .. } if !winners.is_empty() => Some(-value::win_at(ply)),
        _ => None,
    }
}

/// How many of the next `plies` are the mover's, where no seat going out can change that.
pub fn own_moves<B: Board>(position: &Position<B>, plies: u32) -> Option<u32> {
    let seats = position.playing().len() as u32;
    (seats == 2 || plies <= 2).then(|| plies.div_ceil(2))
}

impl<B: Board> Tree for SearchState<'_, B> {
    const UNPROVED_WIN: Value = UNPROVED_WIN;

    fn selectivity(&self) -> Option<Selectivity> {
        Some(SELECTIVITY)
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let Node { position, belief_key, .. } = self.node();
        position.key() ^ belief_key ^ scramble(self.context.key ^ u64::from(position.quiet()))
    }

    #[inline(always)]
    fn side(&self) -> usize {
        side(self.node().position.turn())
    }

    #[inline(always)]
    fn terminal_value(&mut self, ply: usize) -> Option<Value> {
        let node = self.node();
        let draw = || draw_value(&node.position, self.context.seat) as Value;
        (node.position.is_over() || self.is_repeated())
            .then(|| decided(&node.position, ply).unwrap_or_else(draw))
    }

    /// The key holds the quiet count, so a stored win is always in time.
    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        let (node, mover) = (&self.frames[self.ply].node, self.side());
        node.evaluate(&self.context, self.nnue.as_mut().map_or(0, |nnue| nnue.correction(&node.marks, mover)))
    }

    #[inline(always)]
    fn is_chance_node(&self) -> bool {
        self.frames[self.ply].pending.is_some()
    }

    fn generate(&mut self, moves: &mut Vec<ScoredMove>) {
        match self.frames[self.ply].pending {
            Some(action) if action.is_flip() => list_flips(&self.node().position, moves),
            Some(action) => self.list_fight_results(action, moves),
            None if self.ply == 0 => self.list_root(moves),
            None => {
                self.frames[self.ply].in_quiescence = false;
                MoveGen { node: self.node(), context: &self.context, moves }.all();
            }
        }
    }

    fn generate_forcing(&mut self, moves: &mut Vec<ScoredMove>) {
        self.frames[self.ply].in_quiescence = true;
        let Frame { node, last_fight, captures, .. } = &self.frames[self.ply];
        if *captures >= 2 * FREE_CAPTURES {
            return;
        }
        let (position, mover) = (&node.position, node.position.turn());
        let urgent = node.flags.iter().chain([last_fight]).flatten().copied().collect::<B::Bits>()
            | B::MAP.headquarters;
        let within = |most| if *captures < most { B::MAP.all } else { urgent };
        let (victims, gambles) = (within(FREE_CAPTURES), within(1));
        let mut movegen = MoveGen { node, context: &self.context, moves };
        movegen.captures(mover, victims & position.occupied(), gambles);
        // The seat that has just moved cannot save its pieces from the mover's ally, whose turn comes first.
        if position.playing().len() == 4 {
            let [ally, last] = [2, 3].map(|later| Seat::at((mover.index() + later) % 4));
            movegen.captures(ally, victims & position.army(last), gambles);
        }
    }

    #[inline]
    fn make(&mut self, code: MoveCode) {
        let (may_overlook, quiet_run) = (self.may_overlook(), self.frames[self.ply].quiet_run);
        let (frame, context) = self.descend();
        let node = &mut frame.node;
        if let Some(action) = frame.pending.take() {
            if action.is_flip() {
                return node.flip(action.from, Square::at(code.into()), context);
            }
            let result = FightResult::ALL[usize::from(code)];
            frame.last_fight = (result != FightResult::Declined).then_some(action.to);
            return node.fight(action, result, context);
        }
        frame.captures = if frame.in_quiescence { frame.captures + 1 } else { 0 };
        let action = decode(code);
        if code == WAIT && node.position.must_skip() {
            node.skip(context);
        } else if code == WAIT {
            let must_flip = plies_left(&node.position) <= 2;
            node.position.pass(must_flip);
        } else if action.is_flip() {
            frame.pending = Some(action);
        } else if !node.position.occupied().contains(action.to) {
            frame.quiet_run = quiet_run.saturating_add(1);
            node.walk(action, context);
        } else if B::SEATS > 2 && !node.position.army(node.position.turn()).contains(action.from) {
            // Skipping two turns proves nothing, and no proof comes up through a chance node.
            (0..2).for_each(|_| node.position.pass(true));
            frame.pending = Some(action);
        } else if let Some(result) = Attack::new(node, action, context).certain_result(node.position.rules())
            && !(may_overlook && result == FightResult::TakesFlag)
        {
            frame.last_fight = Some(action.to);
            node.fight(action, result, context);
        } else {
            frame.pending = Some(action);
        }
    }

    fn make_null(&mut self) -> bool {
        let Frame { node, after_null_move, .. } = &self.frames[self.ply];
        if *after_null_move || risks_zugzwang(&node.position) {
            return false;
        }
        let (frame, _) = self.descend();
        (frame.after_null_move, frame.captures) = (true, 0);
        frame.node.position.pass(false);
        true
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.context.units.truncate(self.frames[self.ply].units);
        self.ply -= 1;
    }

    /// Below the root, only a move that is legal whatever the hidden pieces are.
    fn decode(&self, code: MoveCode) -> Option<Move> {
        let (action, node) = (decode(code), self.node());
        let is_sure = || {
            let kinds = node.unit(action.from, &self.context).kinds;
            let reach = node.position.reach(action.from, kinds == Kinds::only(Kind::Engineer));
            !kinds.meets(Kinds::FIXED) && reach.contains(action.to)
        };
        let is_playable = !self.is_chance_node() && code != WAIT && !node.position.is_over();
        (self.ply == 0 || is_playable && node.position.is_legal(action) && is_sure())
            .then(|| move_of(code, &node.position))
    }

    /// With pieces hidden, the moves below the root are not all the moves there are.
    fn proved_moves(&self, plies: u32) -> Option<u32> {
        let position = &self.node().position;
        let is_open = matches!(position.rules().mode, Mode::Open | Mode::Open4 | Mode::Flip)
            && position.face_down().is_empty();
        own_moves(position, plies).filter(|_| is_open || plies == 1)
    }

    fn wdl(&self, value: Value) -> Option<[u16; 3]> {
        let nnue = self.nnue.as_ref().map(|nnue| nnue.network.calibration);
        let [scale, draw_margin] = nnue.or(calibration(self.node().position.rules().mode))?;
        Some(value::wdl(value, scale, draw_margin))
    }
}
