//! Move ordering: the transposition table's move, forcing moves, the killer move, the history heuristic and learnt gains.

use super::value::{MAX_PLY, Value};
use super::{MoveCode, ScoredMove, Selectivity};

const HISTORY_MAX: i32 = 1 << 13;
/// The transposition table's move sorts above every other.
const TT_MOVE_ORDER: i16 = i16::MAX;

/// A gain is corrected by half of each error, up to this.
const LARGEST_ERROR: Value = 300;

/// What the search has learnt about one quiet move of one side.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Experience {
    /// Butterfly history: how often it has caused a beta cutoff.
    history: i16,
    /// By how much it has raised the static evaluation more than its game expected.
    extra_gain: i16,
}

pub struct MoveOrdering {
    experience: Box<[Experience; 2 << MoveCode::BITS]>,
    /// By ply, the last quiet move that caused a beta cutoff.
    killers: [Option<MoveCode>; MAX_PLY],
    selectivity: Selectivity,
}

impl MoveOrdering {
    pub fn new(selectivity: Option<Selectivity>) -> Self {
        Self {
            experience: bytemuck::zeroed_box(),
            killers: [None; MAX_PLY],
            selectivity: selectivity.unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn index(side: usize, code: MoveCode) -> usize {
        (side & 1) << MoveCode::BITS | usize::from(code)
    }

    /// Sets each move's `order`: the table's move first, then forcing moves, then quiet moves by the game's
    /// own order plus what the search has learnt.
    #[inline]
    pub fn score(&self, moves: &mut [ScoredMove], tt_move: Option<MoveCode>, side: usize, ply: usize) {
        let Selectivity { history_weight, killer_bonus, .. } = self.selectivity;
        let wide = |code: Option<MoveCode>| code.map_or(u32::MAX, u32::from);
        let (tt_move, killer) = (wide(tt_move), wide(self.killers[ply]));
        for scored in moves {
            let Experience { history, extra_gain } = self.experience[Self::index(side, scored.code)];
            let learnt = ((i32::from(history) * history_weight) >> HISTORY_MAX.ilog2())
                + i32::from(extra_gain)
                + killer_bonus * i32::from(u32::from(scored.code) == killer);
            let bonus = if scored.forcing { 1 << 14 } else { learnt };
            let order =
                (i32::from(scored.order) + bonus).clamp(i16::MIN.into(), i32::from(TT_MOVE_ORDER) - 1);
            scored.order = if u32::from(scored.code) == tt_move { TT_MOVE_ORDER } else { order as i16 };
            scored.gain = scored.gain.saturating_add(if scored.forcing { 0 } else { extra_gain });
        }
    }

    /// Takes in by how much a quiet move has raised its mover's static evaluation.
    #[inline(always)]
    pub fn learn_gain(&mut self, side: usize, scored: ScoredMove, rise: Value) {
        let Some(turn) = self.selectivity.gain_learning else { return };
        let error = (rise + turn - Value::from(scored.gain)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let entry = &mut self.experience[Self::index(side, scored.code)].extra_gain;
        *entry = entry.saturating_add((error / 2) as i16);
    }

    /// Learns from `best` having caused a beta cutoff, where the `failed` moves did not.
    #[inline]
    pub fn record_cutoff(
        &mut self,
        best: MoveCode,
        failed: &[ScoredMove],
        side: usize,
        ply: usize,
        depth: i32,
    ) {
        let bonus = (128 * depth).min(HISTORY_MAX / 4);
        self.killers[ply] = Some(best);
        self.update_history(side, best, bonus);
        for scored in failed.iter().filter(|scored| !scored.forcing) {
            self.update_history(side, scored.code, -bonus);
        }
    }

    /// History gravity: an entry moves less the nearer it is to `HISTORY_MAX`, and so stays within it.
    #[inline]
    fn update_history(&mut self, side: usize, code: MoveCode, bonus: i32) {
        let entry = &mut self.experience[Self::index(side, code)].history;
        *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_MAX) as i16;
    }
}

/// One step of selection sort: brings the best of `moves` to the front. Most nodes try only a few moves, so a
/// full sort would be wasted.
#[inline]
pub fn pick_best(moves: &mut [ScoredMove]) -> ScoredMove {
    let ranked = moves
        .iter()
        .enumerate()
        .map(|(index, scored)| i32::from(scored.order) << 16 | (0xffff - index as i32));
    moves.swap(0, (0xffff - (ranked.max().unwrap_or(0xffff) & 0xffff)) as usize);
    moves[0]
}
