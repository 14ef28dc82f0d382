//! What everybody may know of a game: its board, its rules, and the presets for it.

use crate::game::Language;
use crate::protocol::json::{board, description, typed_value};
use crate::protocol::{OptionInfo, Settings};
use crate::record::json::{Object, object};
use crate::variants::{Config, Game, Preset, Variant};

pub fn rules_of(config: &Config, language: Language) -> Vec<OptionInfo> {
    let mut settings = Settings::default();
    (settings.config, settings.language) = (config.clone(), language);
    settings.rules().collect()
}

/// The members `board` and `rules`.
pub fn board_and_rules(game: &Game, language: Language) -> Object {
    let usual = rules_of(&Config::new(game.variant()), language);
    let rule = |(rule, usual)| description(rule, "value").with("usual", &typed_value(usual));
    let rules: Vec<_> = rules_of(game.config(), language).iter().zip(&usual).map(rule).collect();
    object! { "board": board(game.variant(), &game.geometry()), "rules": rules }
}

/// Each preset for the variant, with the rules in which it differs from the usual ones.
pub fn presets(variant: Variant) -> Vec<Object> {
    let usual = rules_of(&Config::new(variant), Language::English);
    let preset = |preset: &Preset| {
        let mut config = Config::new(variant);
        config.set_preset(*preset);
        let all = rules_of(&config, Language::English);
        let changed = all.iter().filter(|rule| !usual.contains(rule));
        let rules: Object = changed.map(|rule| (rule.name, typed_value(rule))).collect();
        object! { "name": preset.word(), "rules": rules }
    };
    Preset::ALL.iter().filter(|preset| preset.applies_to(variant)).map(preset).collect()
}
