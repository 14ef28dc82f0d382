//! Presets: the house rules of a site, a tournament or another program, under one name.

use std::str::FromStr;

use super::Variant;
use crate::game::{Error, Result, join, quote, refusal, word_enum};

word_enum! {
    /// Shorthand for the house rules that are played somewhere. See [`Config::set_preset`](super::Config::set_preset).
    #[non_exhaustive]
    pub enum Preset {
        /// Junqi with layouts, as on QQ Games.
        Qq = "qq",
        /// Open and dark Junqi for two, as at the China Computer Games Championship.
        Ccgc = "ccgc",
        /// Chinese Checkers as on the Chinese Checkers Engine Rating List.
        Ccerl = "ccerl",
        /// Chinese Checkers as in OpenSpiel's `chinese_checkers`.
        OpenSpiel = "openspiel",
    }
}

/// OpenSpiel draws a game after this many turns, counting those of all seats.
const OPENSPIEL_TURNS: usize = 1000;

impl Preset {
    /// Whether the preset has rules for this variant.
    pub fn applies_to(self, variant: Variant) -> bool {
        match self {
            Self::Qq => variant.has_layouts(),
            Self::Ccgc => variant.has_layouts() && variant.seats() == 2,
            Self::Ccerl | Self::OpenSpiel => !variant.is_junqi() && variant.seats() > 1,
        }
    }

    /// The names and values of the rules that differ from the variant's defaults.
    pub fn rules(self, variant: Variant) -> Vec<(&'static str, String)> {
        let seats = variant.seats();
        let move_limit = OPENSPIEL_TURNS.div_ceil(seats).to_string();
        let rules: &[(&'static str, &str)] = match self {
            _ if !self.applies_to(variant) => &[],
            // The seat across the board from p1 opens.
            Self::Qq => &[
                ("First", if seats == 2 { "p2" } else { "p3" }),
                ("QuietLimit", "71"),
                ("SkipLimit", "5"),
                ("ImmobileCheck", "fight"),
                ("TwoSeatBoard", "cross"),
            ],
            Self::Ccgc => &[("QuietLimit", "31"), ("QuietResult", "loss"), ("ImmobileFirst", "true")],
            Self::Ccerl => &[
                ("First", "p2"),
                ("Triangles", "open"),
                ("Blocking", "fill"),
                ("GoalLock", "true"),
                ("LastReply", "true"),
                ("MoveLimit", "120"),
                ("NoMove", "loss"),
            ],
            Self::OpenSpiel => &[
                ("Triangles", "open"),
                ("Blocking", "off"),
                ("MoveLimit", &move_limit),
                ("RepetitionDraw", "false"),
            ],
        };
        let has_rule = |name| variant.house_rules().iter().any(|rule| rule.name == name);
        rules
            .iter()
            .filter(|(name, _)| has_rule(*name))
            .map(|&(name, value)| (name, value.to_owned()))
            .collect()
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let unknown = || refusal!(commands::UNKNOWN_PRESET, quote(word), join(Self::ALL, ", "));
        Self::from_word(word).ok_or_else(unknown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::{Config, Game};

    fn rules(config: &Config) -> String {
        join(config.rules().map(|(name, value)| format!("{name}={value}")), " ")
    }

    #[test]
    fn a_preset_gives_the_same_playable_rules_before_and_after_the_variant_is_chosen() {
        for (&preset, &variant) in Preset::ALL.iter().flat_map(|it| Variant::ALL.iter().map(move |v| (it, v)))
        {
            let (mut before, mut after) = (Config::new(Variant::Junqi4Dark), Config::new(variant));
            before.set_preset(preset);
            before.set_variant(variant);
            after.set_preset(preset);
            assert_eq!(before, after);
            assert_eq!(after.rules().count(), preset.rules(variant).len(), "{preset} {variant}");
            assert_eq!(after.rules().count() > 0, preset.applies_to(variant), "{preset} {variant}");
            Game::new(&after).unwrap();
        }
    }

    #[test]
    fn the_later_of_a_rule_and_a_preset_counts() {
        let mut config = Config::new(Variant::Cc2);
        config.set_rule("LongJumps", "true").unwrap();
        config.set_rule("Colors", "red,blue").unwrap();
        config.set_rule("Mines", "explode").unwrap();
        config.set_preset(Preset::Ccerl);
        config.set_preset(Preset::OpenSpiel);
        config.set_rule("Blocking", "default").unwrap();
        assert_eq!(rules(&config), "Triangles=open Colors=red,blue MoveLimit=500 RepetitionDraw=false");
        config.set_variant(Variant::JunqiOpen);
        assert_eq!(rules(&config), "Mines=explode");
        config.set_variant(Variant::Cc4);
        assert_eq!(rules(&config), "Triangles=open Colors=red,blue MoveLimit=250 RepetitionDraw=false");
    }
}
