//! Which networks each variant is played with.

use super::{Config, Variant};
use crate::checkers::Rules;
use crate::players::checkers::{TWO_SEAT_TASKS, multiplayer_task, two_seat_task};
use crate::players::net::{Networks, Task};

impl Variant {
    /// Whether any option or house rule has the engine use this network.
    fn uses(self, task: Task) -> bool {
        let (is_checkers, is_secret) = (!self.is_junqi(), self.has_layouts() && self.has_secrets());
        match task {
            Task::Cc2 | Task::Cc2Chains | Task::Cc2Long | Task::Cc2Fifteen => self == Self::Cc2,
            Task::Race => is_checkers,
            Task::Multiplayer | Task::Multiplayer6 => {
                is_checkers && self.seats() > 2 && task == multiplayer_task(self.seats())
            }
            Task::JunqiOpen | Task::Open => self == Self::JunqiOpen,
            Task::Open4 => self == Self::Junqi4Open,
            Task::Flip => self == Self::JunqiFlip,
            Task::DarkPolicy | Task::DarkValue => is_secret && self.seats() == 2,
            Task::Dark4Policy | Task::Dark4Value => is_secret && self.seats() == 4,
            Task::Human | Task::Guess | Task::Book => is_secret,
        }
    }

    /// The names of the networks that it is played with, and that [`Networks::supply`] has yet to be given.
    ///
    /// There are none except under the feature `supplied-networks`. Without them the engine plays worse.
    pub fn missing_networks(self) -> impl Iterator<Item = &'static str> {
        self.missing_tasks().map(Task::word)
    }

    fn missing_tasks(self) -> impl Iterator<Item = Task> {
        let is_missing =
            move |task: &Task| task.is_built_in() && self.uses(*task) && Networks::built_in(*task).is_none();
        Task::ALL.iter().copied().filter(is_missing)
    }
}

impl Config {
    /// As [`Variant::missing_networks`], less those for other house rules.
    pub(crate) fn missing_networks(&self) -> impl Iterator<Item = &'static str> + use<> {
        let played_with = Rules::new(2, self.house_rules()).ok().and_then(|rules| two_seat_task(&rules));
        let is_for_other_rules = move |task| TWO_SEAT_TASKS.contains(&task) && Some(task) != played_with;
        self.variant().missing_tasks().filter(move |&task| !is_for_other_rules(task)).map(Task::word)
    }
}
