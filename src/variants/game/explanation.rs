//! Pointing at the earlier moves that a refused one contradicts.

use super::Game;
use crate::game::{EarlierMove, Error, ErrorCode, Phrase, WrittenMove, phrase};
use crate::render::words::move_phrase;

/// Finding them replays the game, so in one that is longer than any real one a refusal goes without.
const MOST_PLIES: usize = 5_000;

impl Game {
    /// The referee's refusal with its move, and with what that contradicts if pieces were not given.
    #[cold]
    pub(super) fn explain(&self, refusal: Error, written: &WrittenMove) -> Error {
        let refusal = refusal.of_move(written);
        let may_contradict = refusal.code() == ErrorCode::IllegalMove
            && self.history.needs_annotations()
            && self.plies() <= MOST_PLIES;
        let places = if may_contradict { self.history.contradicted(written) } else { Vec::new() };
        if places.is_empty() {
            return refusal;
        }
        let (verdicts, geometry) = (self.verdicts(), self.geometry());
        let tell = |&place: &usize| {
            phrase!("move {0} ({1})", "第 {0} 手（{1}）", place + 1, move_phrase(&geometry, &verdicts[place]))
        };
        let told: Vec<_> = places.iter().map(tell).collect();
        let explanation = match &told[..] {
            [others @ .., last] if !others.is_empty() => phrase!(
                "It cannot be true together with {0} and {1}.",
                "它与{0}和{1}不可能同时成立。",
                Phrase::list(others, [", ", "、"]),
                last
            ),
            _ => phrase!("It contradicts {0}.", "它与{0}矛盾。", told[0]),
        };
        let earlier = |place: usize| EarlierMove { ply: place + 1, written: verdicts[place].annotated() };
        refusal.contradicting(places.into_iter().map(earlier).collect(), explanation)
    }
}
