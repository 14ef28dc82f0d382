//! Flags that several subcommands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nom::bytes::complete::take_till1;
use nom::character::complete::char;
use nom::combinator::rest;
use nom::sequence::separated_pair;

use crate::game::notation::whole;
use crate::game::{Error, Language, Result, join, quote};
use crate::protocol::Settings;
use crate::record::Assumed;
use crate::render::Names;
use crate::variants::{Preset, Variant};

// `--variant`, `--preset` and `--option`, to be flattened into a subcommand's arguments.
// A doc comment here would become the help text of a subcommand that has none.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Flags {
    /// The game [default: cc2]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.word())))]
    pub variant: Option<String>,
    /// Set the house rules of a site or tournament. --option changes single ones
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.word()))
        .try_map(|word| word.parse::<Preset>()))]
    pub preset: Option<Preset>,
    /// Set an engine option or a house rule, as in Threads=2 or Triangles=open. May be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub options: Vec<String>,
}

impl Flags {
    /// What the same `variant`, `preset` and `setoption` commands would set.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(variant) = &self.variant {
            settings.set(Settings::VARIANT, variant)?;
        }
        self.preset.iter().for_each(|&preset| settings.config.set_preset(preset));
        for option in &self.options {
            let (name, value) = name_and_value(option)?;
            settings.set(name, value)?;
        }
        Ok(settings)
    }

    /// What the flags say of the games that a command reads.
    pub fn assumed(&self) -> Result<Assumed> {
        let is_given = self.variant.is_some() || self.preset.is_some() || !self.options.is_empty();
        let config = is_given.then(|| self.settings()).transpose()?.map(|settings| settings.config);
        let pairs = self.options.iter().filter_map(|option| name_and_value(option).ok());
        let options = pairs.map(|(name, value)| (name.trim().to_owned(), value.to_owned())).collect();
        Ok(Assumed {
            config,
            has_variant: self.variant.is_some(),
            is_fallback: false,
            preset: self.preset,
            options,
        })
    }

    /// Refuses a preset that would change nothing in a command that plays only this variant.
    pub fn check_preset(&self, variant: Variant) -> Result<()> {
        let Some(preset) = self.preset.filter(|preset| !preset.applies_to(variant)) else { return Ok(()) };
        let variants = join(Variant::ALL.iter().filter(|&&other| preset.applies_to(other)), ", ");
        Err(Error::bad_option(format!("the preset {preset} is not for {variant}, but for {variants}")))
    }

    /// The files that the options name, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let options = self.options.iter().filter_map(|option| name_and_value(option).ok());
        options
            .filter(|(name, _)| name.eq_ignore_ascii_case("EvalFile"))
            .map(|(_, path)| path.into())
            .collect()
    }
}

// The same flags for a subcommand that reads games, and so has no default variant and no engine options.
#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("The variant of games that name none, such as bare lists of moves")))]
#[command(mut_arg("options", |arg| arg.help("Set a house rule for every game, as in Triangles=open. May be repeated")))]
pub struct RuleFlags {
    #[command(flatten)]
    flags: Flags,
}

impl RuleFlags {
    pub fn assumed(&self) -> Result<Assumed> {
        for option in &self.flags.options {
            let (name, _) = name_and_value(option)?;
            if Variant::house_rule(name.trim()).is_none() {
                return Err(Error::bad_option(format!("there is no house rule {}", quote(name))));
            }
        }
        self.flags.assumed()
    }
}

// The `--names` flag.
#[derive(clap::Args)]
pub struct NamesFlag {
    /// How Junqi pieces are labelled
    #[arg(long, default_value = "chinese", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Names::ALL.iter().map(|names| names.word()))
        .map(|word| Names::from_word(&word).unwrap_or_default()))]
    pub names: Names,
}

// The `--lang` flag.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct LangFlag {
    /// The language of sentences [default: that of the locale]
    #[arg(long, value_name = "LANG", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Language::ALL.iter().map(|language| language.word()))
        .map(|word| Language::from_word(&word).unwrap_or_default()))]
    pub lang: Option<Language>,
}

impl LangFlag {
    /// The flag's language, or else that of the first locale variable that is set, in the order of POSIX.
    pub fn language(self) -> Language {
        self.lang.unwrap_or_else(|| {
            let mut locales = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(std::env::var);
            Language::of_locale(&locales.find(|locale| !locale.is_empty()).unwrap_or_default())
        })
    }
}

/// The two sides of `NAME=VALUE`.
pub fn name_and_value(option: &str) -> Result<(&str, &str)> {
    whole(separated_pair(take_till1(|c| c == '='), char('='), rest), option)
        .ok_or_else(|| Error::bad_option(format!("{} is no option: write NAME=VALUE", quote(option))))
}
