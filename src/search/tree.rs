//! What alpha-beta needs from a game.

use super::value::Value;
use crate::game::Move;

/// A move in a game's own 16 bits, such as its two points.
pub type MoveCode = u16;

/// A move, with what its game can tell about it before it is made.
#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    pub code: MoveCode,
    /// Higher is tried sooner. The search adds its history, of up to [`Selectivity::history_weight`].
    pub order: i16,
    /// An estimate of what the move adds to the mover's evaluation, for futility and delta pruning.
    pub gain: i16,
    /// A good capture, say. It is never pruned or reduced, and is tried before the quiet moves.
    pub forcing: bool,
}

/// A game's parameters for pruning, reductions and move ordering. Margins are in its evaluation's units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selectivity {
    /// Half the width of the first aspiration window.
    pub aspiration_window: Value,
    /// Reverse futility, futility and late move pruning apply up to this depth.
    pub pruning_depth: i32,
    /// A node fails high if its static evaluation beats beta by the first number, plus the second for each
    /// ply of depth.
    pub reverse_futility_margin: (Value, Value),
    /// A quiet move is skipped if it would leave the evaluation below alpha by the first number, plus the
    /// second for each ply of depth.
    pub futility_margin: (Value, Value),
    /// Delta pruning: in quiescence search a move is skipped if it would leave the evaluation this far below alpha.
    pub delta_margin: Value,
    /// Late move pruning: a node tries the first number of moves, plus the second in tenths of the depth squared.
    pub late_move_pruning: (usize, usize),
    /// Late move reductions: hundredths of a ply, times ln(depth), times ln(number of the move).
    pub late_move_reduction: i32,
    /// The most that history adds to a move's `order`, and what being the killer move adds.
    pub history_weight: i32,
    pub killer_bonus: i32,
    /// If given, a quiet move's `gain` and `order` are corrected by what it did to the static evaluation
    /// elsewhere in the tree. The number is what the mover's evaluation loses when the turn passes.
    pub gain_learning: Option<Value>,
    /// Internal iterative reductions (IIR): from this depth on, a node with no stored move loses a ply.
    pub iir_depth: Option<i32>,
}

/// A game's parameters for ChanceProbCut, in its evaluation's units.
#[derive(Clone, Copy, Debug)]
pub struct ProbCut {
    /// The plies by which a chance node's outcomes are searched less deeply than other moves.
    pub reduction: i32,
    /// A mean is searched no deeper if it is outside the window by the first number, plus the second for each
    /// ply that it lacks.
    pub margin: (Value, Value),
}

/// A position that the search moves through by make and unmake, in a game between two sides. A side may be a
/// team or a coalition, and may move twice in a row.
///
/// Values are for the side to move. No method may allocate.
pub trait Tree: Clone + Send {
    /// The score shown for a win that is found but not proved, less 1 for each ply to it. It is above every
    /// evaluation, and below the range that GUIs take for a mate.
    const UNPROVED_WIN: Value = 20_000;

    /// With `None`, chance nodes are searched by Star1. ChanceProbCut suits those with many outcomes. It needs
    /// values on the scale of [`expected_result`](super::value::expected_result), and a `key` for chance nodes.
    const PROBCUT: Option<ProbCut> = None;

    /// `None` searches every move to the full depth.
    fn selectivity(&self) -> Option<Selectivity>;

    /// The key for the transposition table. It covers all that the value depends on, which may include the
    /// seat that is searching.
    fn key(&self) -> u64;

    /// The side to move, 0 or 1. It must be defined in a finished game too.
    fn side(&self) -> usize;

    /// The exact value, if the game has ended or its end is known. `ply` is for [`win_at`](super::value::win_at).
    fn terminal_value(&mut self, ply: usize) -> Option<Value>;

    /// The plies until a move limit ends the game. A stored win that takes longer is ignored.
    fn plies_left(&self) -> u32;

    /// The static evaluation, within [`MAX_EVAL`](super::value::MAX_EVAL).
    fn evaluate(&mut self) -> Value;

    /// Whether this is a chance node: the last move's outcome is still open. If so, `generate` lists the
    /// outcomes with their weights as `order`, each at least 1, and `make` takes one.
    fn is_chance_node(&self) -> bool {
        false
    }

    /// Appends the moves worth searching: at least one, and at the root every legal one.
    fn generate(&mut self, moves: &mut Vec<ScoredMove>);

    /// As `generate`, for a game that leaves out costly moves where little depth is left.
    #[inline(always)]
    fn generate_at(&mut self, _depth: i32, moves: &mut Vec<ScoredMove>) {
        self.generate(moves);
    }

    /// Appends the moves for quiescence search.
    fn generate_forcing(&mut self, _moves: &mut Vec<ScoredMove>) {}

    fn make(&mut self, code: MoveCode);

    /// Makes a null move, unless zugzwang is likely here, and says whether it did.
    fn make_null(&mut self) -> bool {
        false
    }

    /// Takes back the last `make` or successful `make_null`.
    fn unmake(&mut self);

    /// The move, if it is legal for the seat whose turn it truly is.
    fn decode(&self, code: MoveCode) -> Option<Move>;

    /// At the root: how many of the next `plies` are the mover's own, or `None` if a decisive value is not a
    /// proof here.
    fn proved_moves(&self, plies: u32) -> Option<u32>;

    /// At the root: what is taken off the move's value, unless that is decisive.
    fn root_charge(&self, _code: MoveCode) -> Value {
        0
    }

    /// At the root: whether even the first iteration is so costly that the budget must be able to end it. A
    /// move that it does not reach is valued by its `gain`.
    fn has_costly_root(&self) -> bool {
        false
    }

    /// At the root: the depth beyond which there is nothing more to find.
    fn max_depth(&self) -> u32 {
        u32::MAX
    }

    /// At the root: the chances of a win, a draw and a loss in thousandths, if values are calibrated.
    fn wdl(&self, _value: Value) -> Option<[u16; 3]> {
        None
    }
}
