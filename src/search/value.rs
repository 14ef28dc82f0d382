//! Values inside a search: evaluations in hundredths, and a band at each end for decisive (mate) values.

use super::Score;

pub type Value = i32;

/// The deepest that a search goes, in plies.
pub const MAX_PLY: usize = 128;
pub const INFINITE: Value = 32_000;
pub const DRAW: Value = 0;
const WIN: Value = 31_000;
/// Evaluations stay within this. Values beyond it are decisive: a forced win or loss.
pub const MAX_EVAL: Value = 30_000;

/// The side to move has won, `ply` moves below the root.
pub const fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

pub const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

pub const fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}

/// How many plies from the root a decisive value's game ends.
pub const fn plies_to_end(value: Value) -> u32 {
    (WIN - value.abs()) as u32
}

/// Makes a decisive value relative to a node `plies` further down the tree, or up it if negative. The
/// transposition table stores values relative to their own node.
pub const fn relative_to(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

/// Adds `amount` to an evaluation. A decisive value stays as it is, and no other becomes one.
pub fn shifted(value: Value, amount: Value) -> Value {
    if is_decisive(value) { value } else { (value + amount).clamp(-MAX_EVAL, MAX_EVAL) }
}

/// The WDL model: the thousandths of games won, drawn and lost with this value.
///
/// The final lead follows a logistic distribution with mean `value` and scale `scale`. A game is drawn if
/// that lead is within `draw_margin`.
pub fn wdl(value: Value, scale: Value, draw_margin: Value) -> [u16; 3] {
    let [wins, losses] = [value, -value].map(|lead| logistic(lead - draw_margin.max(0), scale.max(1)));
    let draws = 1000_u16.saturating_sub(wins + losses);
    [wins, draws, 1000 - wins - draws]
}

fn logistic(value: Value, scale: Value) -> u16 {
    // (1 + x/n)^n for e^x, since library functions may differ in the last bit from one machine to the next.
    let base = 1.0 - f64::from(value.clamp(-20 * scale, 20 * scale)) / f64::from(scale) / 65_536.0;
    (1000.0 / (1.0 + (0..16).fold(base, |power, _| power * power))).round() as u16
}

/// In Junqi, the value that multiplies the odds of winning by e.
const PER_LOGIT: f32 = 880.0;
/// [`from_expected_result`] stays within this.
pub const MAX_MEAN: Value = 4000;

/// The result that a Junqi value stands for: from -1 for a certain loss to 1 for a certain win.
#[inline]
pub fn expected_result(value: Value) -> f32 {
    if is_decisive(value) {
        return value.signum() as f32;
    }
    2.0 / (1.0 + libm::expf(-value as f32 / PER_LOGIT)) - 1.0
}

/// The inverse of [`expected_result`].
#[inline]
pub fn from_expected_result(result: f32) -> Value {
    let result = result.clamp(-0.999, 0.999);
    ((PER_LOGIT * libm::logf((1.0 + result) / (1.0 - result))) as Value).clamp(-MAX_MEAN, MAX_MEAN)
}

/// A value as users see it. `own_moves` is the mover's share of a forced line, if that line is proved.
pub fn to_score(value: Value, own_moves: Option<u32>, unproved_win: Value) -> Score {
    match own_moves {
        Some(moves) if is_decisive(value) => Score::Mate(value.signum() * moves as i32),
        _ if is_decisive(value) => Score::Cp(value - value.signum() * (WIN - unproved_win)),
        _ => Score::Cp(value),
    }
}
