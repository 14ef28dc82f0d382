//! The variants. This is the one place that knows which game each of them is.

use std::str::FromStr;

use super::Config;
use super::history::{AnyHistory, History};
use crate::game::{Error, HouseRule, HouseRules, Result, join, plain_details, quote, refusal, word_enum};
use crate::junqi::Mode;
use crate::{checkers, junqi};

word_enum! {
    /// A game that qiju plays.
    #[non_exhaustive]
    pub enum Variant {
        /// Chinese Checkers alone: cross in as few moves as possible.
        Cc1 = "cc1",
        /// Chinese Checkers for two.
        Cc2 = "cc2",
        /// Chinese Checkers for three.
        Cc3 = "cc3",
        /// Chinese Checkers for four.
        Cc4 = "cc4",
        /// Chinese Checkers for five.
        Cc5 = "cc5",
        /// Chinese Checkers for six.
        Cc6 = "cc6",
        /// Junqi for two, with all pieces shown.
        JunqiOpen = "junqi-open",
        /// Junqi for two, with the enemy's pieces hidden.
        JunqiDark = "junqi-dark",
        /// Junqi for two, with all pieces dealt face down.
        JunqiFlip = "junqi-flip",
        /// Junqi for two teams of two, with all pieces shown.
        Junqi4Open = "junqi4-open",
        /// Junqi for two teams of two, each seeing its ally's pieces.
        Junqi4Team = "junqi4-team",
        /// Junqi for two teams of two, each seeing only its own pieces.
        Junqi4Dark = "junqi4-dark",
    }
}

enum Family {
    Checkers,
    Junqi(Mode),
}

impl Variant {
    const fn entry(self) -> (Family, usize) {
        match self {
            Self::Cc1 => (Family::Checkers, 1),
            Self::Cc2 => (Family::Checkers, 2),
            Self::Cc3 => (Family::Checkers, 3),
            Self::Cc4 => (Family::Checkers, 4),
            Self::Cc5 => (Family::Checkers, 5),
            Self::Cc6 => (Family::Checkers, 6),
            Self::JunqiOpen => (Family::Junqi(Mode::Open), 2),
            Self::JunqiDark => (Family::Junqi(Mode::Dark), 2),
            Self::JunqiFlip => (Family::Junqi(Mode::Flip), 2),
            Self::Junqi4Open => (Family::Junqi(Mode::Open4), 4),
            Self::Junqi4Team => (Family::Junqi(Mode::Team4), 4),
            Self::Junqi4Dark => (Family::Junqi(Mode::Dark4), 4),
        }
    }

    /// The number of players.
    pub const fn seats(self) -> usize {
        self.entry().1
    }

    /// Whether it is a form of Junqi.
    pub const fn is_junqi(self) -> bool {
        matches!(self.entry().0, Family::Junqi(_))
    }

    /// Whether each seat arranges its pieces before the game.
    pub const fn has_layouts(self) -> bool {
        !matches!(self.entry().0, Family::Checkers | Family::Junqi(Mode::Flip))
    }

    /// Whether some pieces are hidden from a seat.
    pub const fn has_secrets(self) -> bool {
        !matches!(self.entry().0, Family::Checkers | Family::Junqi(Mode::Open | Mode::Open4))
    }

    /// A strong layout, varied by `rng`, if the variant has layouts.
    pub(crate) fn best_layout(self, rng: &mut crate::game::Rng) -> Option<junqi::Layout> {
        match self.entry().0 {
            Family::Junqi(mode) if self.has_layouts() => Some(crate::players::junqi::best_layout(mode, rng)),
            _ => None,
        }
    }

    /// Whether the engine has the networks of dark and team play for it, under these rules.
    pub(crate) fn is_played_by_rollouts(self, rules: &HouseRules) -> bool {
        matches!(self.entry().0, Family::Junqi(mode) if mode.is_secret() && !junqi::is_two_on_cross(mode, rules))
    }

    /// The house rules that apply to it.
    pub(crate) fn house_rules(self) -> &'static [&'static HouseRule] {
        match self.entry() {
            (Family::Checkers, seats) => checkers::house_rules(seats),
            (Family::Junqi(mode), _) => junqi::house_rules(mode),
        }
    }

    /// The house rules of all variants, each once.
    pub(crate) fn all_house_rules() -> &'static [&'static HouseRule] {
        static ALL: std::sync::LazyLock<Vec<&HouseRule>> = std::sync::LazyLock::new(|| {
            let mut all: Vec<&HouseRule> = Vec::new();
            for &rule in Variant::ALL.iter().flat_map(|variant| variant.house_rules()) {
                if all.iter().all(|known| known.name != rule.name) {
                    all.push(rule);
                }
            }
            all
        });
        &ALL
    }

    /// The house rule of any variant that has this name, in any case.
    pub(crate) fn house_rule(name: &str) -> Option<&'static HouseRule> {
        Self::all_house_rules()
            .iter()
            .copied()
            .find(|rule| rule.name.len() == name.len() && rule.name.eq_ignore_ascii_case(name))
    }
}

plain_details!(Variant);

impl FromStr for Variant {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let unknown = || refusal!(commands::UNKNOWN_VARIANT, quote(word), join(Self::ALL, ", "));
        Self::from_word(word).ok_or_else(unknown)
    }
}

/// A game at `fen`, or at its start.
pub(super) fn open(config: &Config, fen: Option<&str>) -> Result<Box<dyn AnyHistory>> {
    let rules = config.house_rules();
    match config.variant().entry() {
        (Family::Checkers, seats) => Ok(History::boxed(match fen {
            Some(fen) => checkers::GameState::from_fen(seats, rules, fen)?,
            None => checkers::GameState::start(seats, rules)?,
        })),
        (Family::Junqi(mode), 2) if junqi::is_two_on_cross(mode, rules) => {
            open_junqi::<junqi::TwoOnCross>(mode, config, fen)
        }
        (Family::Junqi(mode), 2) => open_junqi::<junqi::TwoSeats>(mode, config, fen),
        (Family::Junqi(mode), _) => open_junqi::<junqi::FourSeats>(mode, config, fen),
    }
}

fn open_junqi<B: junqi::Board>(
    mode: Mode,
    config: &Config,
    fen: Option<&str>,
) -> Result<Box<dyn AnyHistory>> {
    Ok(History::boxed(match fen {
        Some(fen) => junqi::GameState::<B>::from_fen(mode, config.house_rules(), fen)?,
        None => junqi::GameState::start(mode, config.house_rules(), config.seed(), config.setups())?,
    }))
}
