//! Draws by repetition inside a search, under `RepetitionDraw`.

use crate::game::View;
use crate::game::zobrist::KeyMap;
use crate::junqi::{Board, GameState, Position};
use crate::players::checkers::repetition::seen_twice;

/// The public keys of the positions that the game has had twice, the root included.
#[derive(Clone)]
pub struct Repetitions(KeyMap<()>);

impl Repetitions {
    /// `None` if a repetition is no draw.
    pub fn of<B: Board>(view: &View<GameState<B>>) -> Option<Self> {
        let root = view.position().stand_ins();
        root.rules().repetition_draws.then(|| Self(seen_twice(view.earlier(), root.public_key())))
    }

    /// Whether the position at `ply` is a third occurrence, or a second within the search, which can be made a
    /// third. The last `quiet_run` moves were quiet, and `at` gives the position at each ply of the path.
    #[inline]
    pub fn is_draw<'a, B: Board>(
        &self,
        ply: usize,
        quiet_run: u8,
        at: impl Fn(usize) -> &'a Position<B>,
    ) -> bool {
        let (now, mut line) = (at(ply), (ply - usize::from(quiet_run)).max(1)..ply);
        quiet_run > 0
            && (line.any(|earlier| now.repeats(at(earlier)))
                || !self.0.is_empty() && self.0.contains_key(&now.public_key()))
    }
}
