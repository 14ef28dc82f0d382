//! Layouts that are drawn from a seed.

use super::{Config, Variant};
use crate::game::{Result, Rng, Seat, Seed};
use crate::junqi::Layout;

fn rng(seed: &Seed, seat: Seat) -> Rng {
    /// Apart from the streams that deal `startpos`.
    const FIRST_STREAM: u64 = 1 << 40;
    seed.rng(FIRST_STREAM + seat.index() as u64)
}

impl Layout {
    /// Any legal layout, as the protocol's `setup SEAT random` draws it from this seed.
    pub(crate) fn drawn(seed: &Seed, seat: Seat) -> Self {
        Self::random(&mut rng(seed, seat))
    }

    /// A strong layout, as the protocol's `setup SEAT best` draws it from this seed.
    pub(crate) fn best(variant: Variant, seed: &Seed, seat: Seat) -> Self {
        // A variant with no layouts refuses any.
        variant.best_layout(&mut rng(seed, seat)).unwrap_or_else(|| Self::drawn(seed, seat))
    }
}

impl Config {
    /// As [`Config::set_up`], for a layout as people write it. `best` and `random` draw one from the seed.
    ///
    /// ```
    /// use qiju::{Config, Game, Seat, Variant};
    ///
    /// let mut config = Config::new(Variant::JunqiDark);
    /// config.set_up_from_text(Seat::P1, "MGDDEBBRRTTCCCPPPEEXXFLLL")?;
    /// config.set_up_from_text(Seat::P2, "best")?;
    /// assert!(Game::new(&config)?.fen().contains("/1M1G1D1D1E/"));
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn set_up_from_text(&mut self, seat: Seat, text: &str) -> Result<()> {
        let layout = match text.trim().to_ascii_lowercase().as_str() {
            "best" => Layout::best(self.variant(), self.seed(), seat),
            "random" => Layout::drawn(self.seed(), seat),
            _ => text.parse().map_err(|refusal| self.locate(refusal, seat))?,
        };
        self.set_up(seat, layout)
    }
}
