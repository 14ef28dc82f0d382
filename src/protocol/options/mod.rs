//! The value of every option, as `setoption`, `--option` and the handshake see it.

mod description;
mod table;
mod titles;

use std::sync::Arc;

use nom::character::complete::u64;

pub use self::description::{OptionInfo, OptionKind};
use self::description::{has_one_default, kind_and_default};
use self::table::TABLE;
use super::files;
use super::parse::unquoted;
use crate::game::notation::whole;
use crate::game::{HouseRule, Language, Result, Seed, phrase, printable, quote, refusal};
use crate::host::SharedHost;
use crate::players::net::Networks;
use crate::variants::{Config, Options, Variant};

/// The value that unsets any option.
const DEFAULT: &str = "default";
/// How UCI writes a text option that has no value.
pub const EMPTY: &str = "<empty>";

/// What the option `Seed` was set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedChoice {
    Unset,
    Fixed(u64),
    Random,
}

/// The value of every option, and the host that files and random seeds come from.
#[derive(Clone, Debug)]
pub struct Settings {
    pub config: Config,
    pub engine: Options,
    pub ponder: bool,
    pub warnings: bool,
    pub language: Language,
    pub seed: SeedChoice,
    pub host: SharedHost,
    eval_file: String,
}

impl Default for Settings {
    fn default() -> Self {
        let config = Config::new(Variant::Cc2);
        Self {
            config,
            engine: Options::default(),
            ponder: false,
            warnings: false,
            language: Language::English,
            seed: SeedChoice::Unset,
            host: SharedHost::default(),
            eval_file: String::new(),
        }
    }
}

impl Settings {
    /// The name of the option that chooses the game.
    pub const VARIANT: &str = "UCI_Variant";

    /// Every option at its default.
    pub fn on(host: SharedHost) -> Self {
        Self { host, ..Self::default() }
    }

    /// Sets an option or house rule, or refuses it and changes nothing. Case and spaces in a name do not count.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let (joined, value) = (name.split_whitespace().collect::<String>(), value.trim());
        if let Some(rule) = Variant::house_rule(&joined) {
            return self.set_rule(rule, value);
        }
        let entry = TABLE
            .iter()
            .find(|entry| entry.name.eq_ignore_ascii_case(&joined))
            .ok_or_else(|| refusal!(commands::UNKNOWN_OPTION, quote(name)))?;
        let usual = value.eq_ignore_ascii_case(DEFAULT).then(|| entry.describe(&Self::default()).value);
        entry
            .set(self, usual.as_deref().unwrap_or(value))
            .map_err(|cause| cause.of_value(entry.name, &quote(value)))
    }

    /// A rule that is set to the default of every variant is as good as unset, and records leave it out.
    fn set_rule(&mut self, rule: &HouseRule, value: &str) -> Result<()> {
        let (kind, usual) = kind_and_default(rule);
        let unsets = value.eq_ignore_ascii_case(&usual) && has_one_default(rule)
            || kind == OptionKind::Text && value.eq_ignore_ascii_case(EMPTY);
        self.config.set_rule(rule.name, if unsets { DEFAULT } else { value })
    }

    /// Every option and the house rules of every variant, as the handshake lists them.
    pub fn describe(&self) -> impl Iterator<Item = OptionInfo> {
        let rules = Variant::all_house_rules().iter().map(|rule| {
            let described = self.describe_rule(rule);
            if has_one_default(rule) {
                return described;
            }
            // No value is right for all variants, so the menu gets a third that leaves it to the variant.
            let value = self.config.house_rules().get(rule).unwrap_or(DEFAULT).to_owned();
            let kind = match described.kind {
                OptionKind::Check => OptionKind::Combo(vec![DEFAULT, "true", "false"]),
                _ => OptionKind::Text,
            };
            OptionInfo::new(rule.name, kind, value, rule.about, self.language)
        });
        TABLE.iter().map(|entry| entry.describe(self)).chain(rules)
    }

    /// The house rules that apply to the variant, with the values in force.
    pub fn rules(&self) -> impl Iterator<Item = OptionInfo> {
        self.config.variant().house_rules().iter().map(|rule| self.describe_rule(rule))
    }

    fn describe_rule(&self, rule: &HouseRule) -> OptionInfo {
        let (kind, usual) = kind_and_default(rule);
        let value = self.config.house_rules().get(rule).map_or(usual, str::to_owned);
        OptionInfo::new(rule.name, kind, value, rule.about, self.language)
    }

    fn seed_text(&self) -> String {
        match self.seed {
            SeedChoice::Unset => String::new(),
            SeedChoice::Fixed(number) => number.to_string(),
            SeedChoice::Random => "random".to_owned(),
        }
    }

    fn choose_seed(&mut self, value: &str) -> Result<()> {
        let choice = match whole(u64, value) {
            Some(number) => SeedChoice::Fixed(number),
            None if value.is_empty() => SeedChoice::Unset,
            None if value.eq_ignore_ascii_case("random") => SeedChoice::Random,
            None => {
                return Err(refusal!(commands::WRITE_SEED, u64::MAX));
            }
        };
        self.config.set_seed(self.seed_for(choice)?);
        self.seed = choice;
        Ok(())
    }

    fn read_networks(&mut self, path: &str) -> Result<()> {
        let read = || {
            let kind = phrase!("network", "网络");
            Networks::from_bytes(&files::read(&*self.host, unquoted(path), &kind, Networks::MAX_BYTES)?)
        };
        self.engine.networks = (!path.is_empty()).then(read).transpose()?.map(Arc::new);
        self.eval_file = printable(path);
        Ok(())
    }

    /// Gives the next deal its seed, which is a new one only under `Seed random`.
    pub fn draw_seed(&mut self) -> Result<()> {
        self.seed_for(self.seed).map(|seed| self.config.set_seed(seed))
    }

    fn seed_for(&self, choice: SeedChoice) -> Result<Seed> {
        match choice {
            SeedChoice::Unset => Ok(Seed::from(0)),
            SeedChoice::Fixed(number) => Ok(Seed::from(number)),
            SeedChoice::Random => Seed::from_host(&*self.host),
        }
    }
}
