//! Which networks each variant is played with.

use super::{Options, Variant};
use crate::players::Style;
use crate::players::net::{Networks, Task};

impl Variant {
    /// Whether any option or house rule has the engine use this network.
    fn uses(self, task: Task) -> bool {
        let (is_checkers, is_secret) = (!self.is_junqi(), self.has_layouts() && self.has_secrets());
        match task {
            Task::Cc2 | Task::Cc2Long | Task::Cc2Fifteen => self == Self::Cc2,
            Task::Race => is_checkers,
            Task::Multiplayer => is_checkers && self.seats() > 2,
            Task::JunqiOpen | Task::Open => self == Self::JunqiOpen,
            Task::Open4 => self == Self::Junqi4Open,
            Task::Flip => self == Self::JunqiFlip,
            Task::DarkPolicy | Task::DarkValue => is_secret && self.seats() == 2,
            Task::Dark4Policy | Task::Dark4Value => is_secret && self.seats() == 4,
            Task::Human | Task::Guess | Task::Book => is_secret,
        }
    }

    /// The names of the networks that it is played with under these options, and that [`Networks::supply`] has yet to be given.
    ///
    /// There are none except under the feature `supplied-networks`. Without them the engine plays worse.
    pub fn missing_networks(self, options: &Options) -> impl Iterator<Item = &'static str> + use<> {
        let may_imitate = options.style == Style::Human || options.skill < Options::MAX_SKILL;
        let is_used = move |task| self.uses(task) && (task != Task::Human || may_imitate);
        let is_missing =
            move |task: &Task| task.is_built_in() && is_used(*task) && Networks::built_in(*task).is_none();
        Task::ALL.iter().copied().filter(is_missing).map(Task::word)
    }
}
