//! The game tree: two sides, and a chance node after each flip.

use std::cmp::Reverse;

use super::super::context::side;
use super::super::movegen::{WAIT, decode, list_flips, move_of, scored_move};
use super::super::quiet_rule::{draw_value, faded, plies_left, risks_zugzwang};
use super::super::repetition::Repetitions;
use super::super::tree::{FREE_CAPTURES, UNPROVED_WIN, decided, own_moves};
use super::attacks::Attacks;
use super::eval_cache::EvalCache;
use super::frame::Frame;
use super::inputs::{Encoder, Inputs};
use super::material::Material;
use super::movegen::MoveGen;
use super::nnue::Nnue;
use super::take_back::TakeBack;
use crate::game::cpu::Cpu;
use crate::game::zobrist::scramble;
use crate::game::{Move, Outcome, Seat};
use crate::junqi::{Action, Bitboard, Board, Mode, Position, Square};
use crate::players::net::Network;
use crate::search::value::{self, MAX_MEAN, MAX_PLY, Value};
use crate::search::{MoveCode, ProbCut, ScoredMove, Selectivity, Tree};

const SELECTIVITY: Selectivity = Selectivity {
    aspiration_window: 30,
    pruning_depth: 6,
    reverse_futility_margin: (15, 48),
    futility_margin: (-15, 35),
    delta_margin: 100,
    late_move_pruning: (6, 5),
    late_move_reduction: 50,
    history_weight: 150,
    killer_bonus: 100,
    gain_learning: Some(20),
    iir_depth: None,
};
/// With less depth than this a pass stands for the flips. From there on, one more is tried for each ply.
const FLIP_DEPTH: i32 = 3;
/// The WDL model in flip play while any piece may take either flag, where hardly a game is drawn.
const UNGUARDED_FLAGS: [Value; 2] = [880, 30];
/// Above this, an evaluation flattens towards [`MAX_MEAN`].
const KNEE: f32 = 2400.0;

#[derive(Clone)]
pub struct SearchState<'a, B: Board> {
    /// The seat that searches.
    seat: Seat,
    encoder: Encoder<B>,
    nnue: Nnue<'a, B>,
    eval_cache: EvalCache,
    repetitions: Option<Repetitions>,
    pub take_back: Option<TakeBack>,
    frames: Box<[Frame<B>]>,
    ply: usize,
    /// The attacks and inputs of the position that was surveyed last, and its ply while that is on the path.
    attacks: Box<Attacks<B>>,
    inputs: Inputs,
    surveyed: Option<usize>,
    cpu: Cpu,
}

impl<'a, B: Board> SearchState<'a, B> {
    pub fn new(position: Position<B>, network: &'a Network, repetitions: Option<Repetitions>) -> Self {
        Self {
            seat: position.turn(),
            encoder: Encoder::new(&position),
            nnue: Nnue::new(network),
            eval_cache: EvalCache::default(),
            repetitions,
            take_back: None,
            frames: vec![Frame::root(position); MAX_PLY + 2].into(),
            ply: 0,
            attacks: Box::new(Attacks::EMPTY),
            inputs: Inputs::NONE,
            surveyed: None,
            cpu: Cpu::chosen(),
        }
    }

    /// Starts from a later position of the same game.
    pub fn set_root(&mut self, position: Position<B>) {
        (self.seat, self.frames[0], self.ply, self.surveyed) =
            (position.turn(), Frame::root(position), 0, None);
    }

    /// The network's inputs, and the handcrafted evaluation that it corrects.
    #[inline(always)]
    pub fn encode(&mut self) -> (&Inputs, Value) {
        self.survey();
        let Frame { position, material, .. } = &self.frames[self.ply];
        let base = self.encoder.encode(position, material, &self.attacks, &mut self.inputs);
        (&self.inputs, base)
    }

    #[inline(always)]
    fn position(&self) -> &Position<B> {
        &self.frames[self.ply].position
    }

    #[inline(always)]
    fn survey(&mut self) -> MoveGen<'_, B> {
        let Frame { position, material, .. } = &self.frames[self.ply];
        if self.surveyed.replace(self.ply) != Some(self.ply) {
            self.attacks.survey(position, material);
        }
        MoveGen { position, material, attacks: &self.attacks }
    }

    /// Copy-make: goes one ply down, to a copy of the position.
    #[inline(always)]
    fn descend(&mut self) -> &mut Frame<B> {
        self.frames.copy_within(self.ply..=self.ply, self.ply + 1);
        self.ply += 1;
        self.surveyed = self.surveyed.filter(|&ply| ply < self.ply);
        let frame = &mut self.frames[self.ply];
        frame.captures = if frame.in_quiescence { frame.captures + 1 } else { 0 };
        (frame.last_fight, frame.in_quiescence, frame.after_pass) = (None, false, false);
        (frame.quiet_run, frame.static_eval) = (0, None);
        frame
    }

    /// Whether the last move has drawn the game by repetition.
    #[inline(always)]
    fn is_repeated(&self) -> bool {
        let at = |ply: usize| &self.frames[ply].position;
        self.repetitions.as_ref().is_some_and(|it| it.is_draw(self.ply, self.frames[self.ply].quiet_run, at))
    }

    /// The evaluation, as if there were no quiet rule.
    #[inline(never)]
    pub fn unfaded(&mut self) -> f32 {
        if !self.position().is_claimed() {
            // The pieces that are face up may yet go to either seat.
            return 0.0;
        }
        let key = self.position().key();
        let value = self.eval_cache.get(key).unwrap_or_else(|| {
            let value = self.cpu.accelerate(
                #[inline(always)]
                |cpu| {
                    let (mover, base) = (self.position().turn(), self.encode().1);
                    base + self.nnue.output(&self.inputs, mover, cpu)
                },
            );
            self.eval_cache.put(key, value)
        }) as f32;
        let (excess, room) = ((value.abs() - KNEE).max(0.0), MAX_MEAN as f32 - KNEE);
        (value.abs().min(KNEE) + excess * room / (room + excess)).copysign(value)
    }

    /// The moves on the board, and the most promising flips up to this number.
    #[inline(never)]
    fn list_moves(&mut self, most_flips: usize, moves: &mut Vec<ScoredMove>) {
        self.frames[self.ply].in_quiescence = false;
        let (cpu, start) = (self.cpu, moves.len());
        cpu.accelerate(
            #[inline(always)]
            |_| self.survey().all(moves),
        );
        let (has_flips, first_flip) = (!self.position().face_down().is_empty(), moves.len());
        if has_flips && most_flips > 0 {
            self.survey().flips(moves);
            moves[first_flip..].sort_unstable_by_key(|flip| (Reverse(flip.order), flip.code));
            moves.truncate(first_flip.saturating_add(most_flips));
        } else if has_flips || moves.len() == start {
            moves.push(scored_move(WAIT, 0.0, 0.0, false));
        }
    }
}

impl<B: Board> Tree for SearchState<'_, B> {
    const UNPROVED_WIN: Value = UNPROVED_WIN;
    const PROBCUT: Option<ProbCut> =
        if B::SEATS == 2 { Some(ProbCut { reduction: 2, margin: (10, 15) }) } else { None };

    fn selectivity(&self) -> Option<Selectivity> {
        Some(SELECTIVITY)
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let Frame { position, flip, .. } = &self.frames[self.ply];
        let flip = flip.map_or(0, |square| square.index() as u64 + 1);
        position.key() ^ scramble(u64::from(position.quiet()) << 16 | flip << 1 | side(self.seat) as u64)
    }

    #[inline(always)]
    fn side(&self) -> usize {
        side(self.position().turn())
    }

    #[inline(always)]
    fn terminal_value(&mut self, ply: usize) -> Option<Value> {
        let position = self.position();
        let draw = || draw_value(position, self.seat) as Value;
        (position.is_over() || self.is_repeated()).then(|| decided(position, ply).unwrap_or_else(draw))
    }

    /// The key holds the quiet count, so a stored win is always in time.
    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        let value = self.frames[self.ply].static_eval.unwrap_or_else(|| {
            (faded(self.unfaded(), self.position(), self.seat) as Value).clamp(-MAX_MEAN, MAX_MEAN)
        });
        *self.frames[self.ply].static_eval.insert(value)
    }

    #[inline(always)]
    fn is_chance_node(&self) -> bool {
        B::SEATS == 2 && self.frames[self.ply].flip.is_some()
    }

    fn generate(&mut self, moves: &mut Vec<ScoredMove>) {
        if self.is_chance_node() {
            list_flips(self.position(), moves)
        } else {
            self.list_moves(usize::MAX, moves)
        }
    }

    #[inline(always)]
    fn generate_at(&mut self, depth: i32, moves: &mut Vec<ScoredMove>) {
        self.list_moves((depth + 1 - FLIP_DEPTH).max(0) as usize, moves);
    }

    fn generate_forcing(&mut self, moves: &mut Vec<ScoredMove>) {
        self.frames[self.ply].in_quiescence = true;
        let Frame { last_fight, captures, .. } = self.frames[self.ply];
        let movegen = self.survey();
        if captures < FREE_CAPTURES {
            movegen.captures(B::MAP.all, moves);
        } else if captures < 2 * FREE_CAPTURES {
            movegen.captures(movegen.rival_flags() | last_fight.into_iter().collect(), moves);
        }
    }

    #[inline]
    fn make(&mut self, code: MoveCode) {
        let quiet_run = self.frames[self.ply].quiet_run;
        let (frame, action) = (self.descend(), decode(code));
        if let Some(square) = frame.flip.take() {
            frame.position.swap_face_down(square, Square::at(code.into()));
            frame.play(Action { from: square, to: square });
        } else if code == WAIT && frame.position.must_skip() {
            frame.position.skip();
            frame.material = Material::of(&frame.position);
        } else if code == WAIT {
            // A flip would reset the quiet count, but a pass must not gain by that until it has to.
            frame.position.pass(plies_left(&frame.position) <= 2);
        } else if action.is_flip() {
            frame.flip = Some(action.from);
        } else if frame.play(action) == Outcome::Quiet {
            frame.quiet_run = quiet_run.saturating_add(1);
        }
    }

    fn make_null(&mut self) -> bool {
        let Frame { position, after_pass, .. } = &self.frames[self.ply];
        if *after_pass || risks_zugzwang(position) {
            return false;
        }
        let frame = self.descend();
        frame.after_pass = true;
        frame.position.pass(false);
        true
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.ply -= 1;
    }

    fn decode(&self, code: MoveCode) -> Option<Move> {
        let position = self.position();
        let is_legal = if code == WAIT { position.must_skip() } else { position.is_legal(decode(code)) };
        (!self.is_chance_node() && !position.is_over() && is_legal).then(|| move_of(code, position))
    }

    /// While pieces lie face down, the moves below the root are not all the moves there are.
    fn proved_moves(&self, plies: u32) -> Option<u32> {
        own_moves(self.position(), plies).filter(|_| plies == 1 || self.position().face_down().is_empty())
    }

    fn root_charge(&self, code: MoveCode) -> Value {
        self.take_back.filter(|it| it.code == code).map_or(0, |it| it.charge)
    }

    fn has_costly_root(&self) -> bool {
        !self.position().face_down().is_empty()
    }

    fn wdl(&self, value: Value) -> Option<[u16; 3]> {
        let Frame { position, material, .. } = &self.frames[self.ply];
        let (rules, are_exposed) =
            (position.rules(), B::seats().iter().all(|seat| material.is_flag_exposed(seat)));
        let falls_easily = rules.mode == Mode::Flip
            && are_exposed
            && !rules.flag_needs_engineer
            && !rules.lowest_rank_clears;
        let [scale, draw_margin] = if falls_easily { UNGUARDED_FLAGS } else { self.nnue.network.calibration };
        Some(value::wdl(value, scale, draw_margin))
    }
}
