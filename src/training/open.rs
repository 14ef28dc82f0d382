//! The games that the networks of open and flip Junqi learn from.

use rand::RngExt;

use super::Datagen;
use super::junqi::QUIET_LIMIT;
use crate::game::{Error, Result, Rng, Seed};
use crate::junqi::{Board, GameState, Layout, Mode};
use crate::players::junqi::best_layout;
use crate::players::junqi::open::samples::self_play;
use crate::players::net::{Sample, Task};
use crate::variants::{Config, Variant};

/// House rules, each with the percentage of games that have it. A later one overrides an earlier.
type RuleShares = &'static [(&'static str, &'static str, u32)];
const OPEN_RULES: RuleShares =
    &[("Mines", "explode", 8), ("HqLock", "false", 5), ("EngineersFly", "true", 3)];
const FLIP_RULES: RuleShares = &[
    ("FlagNeeds", "mines", 60),
    ("FlagNeeds", "both", 4),
    ("FlagNeeds", "engineer", 3),
    ("LowestRankClears", "true", 6),
    ("Mines", "explode", 6),
    ("HqLock", "true", 3),
];

impl Datagen {
    pub(super) fn open_game<B: Board>(&self, task: Task, mode: Mode, rng: &mut Rng) -> Result<Vec<Sample>> {
        let (variant, shares) = match mode {
            Mode::Flip => (Variant::JunqiFlip, FLIP_RULES),
            Mode::Open4 => (Variant::Junqi4Open, OPEN_RULES),
            _ => (Variant::JunqiOpen, OPEN_RULES),
        };
        let mut config = Config::new(variant);
        config.set_rule("QuietLimit", QUIET_LIMIT)?;
        for &(rule, value, _) in shares.iter().filter(|(.., percent)| rng.random_ratio(*percent, 100)) {
            config.set_rule(rule, value)?;
        }
        // A seat with no layout gets a random one.
        let layouts: [Option<Layout>; 4] = std::array::from_fn(|seat| {
            (mode != Mode::Flip && seat < B::SEATS && rng.random()).then(|| best_layout(mode, rng))
        });
        let state =
            GameState::<B>::start(mode, config.house_rules(), &Seed::from(rng.random::<u64>()), &layouts)?;
        let networks = self.engine.options().player_config().networks;
        let network =
            networks.get(task).ok_or_else(|| Error::bad_option(format!("there is no {task} network")))?;
        self_play(*state.stand_ins(), network, self.nodes, rng)
    }
}
