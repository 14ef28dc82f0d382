//! All that decides which game is played, and from where.

use super::{Game, Preset, Variant};
use crate::game::{Error, ErrorCode, HouseRule, HouseRules, Result, Seat, Seed, join, quote, refusal};
use crate::junqi::{Layout, ZonePoint};

/// A variant with its house rules, and the seed and layouts that its start position comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    variant: Variant,
    /// The rules that were set one by one.
    by_hand: HouseRules,
    /// The presets that were set, oldest first, each with the rules that were set one by one after it.
    presets: Vec<(Preset, Vec<&'static str>)>,
    /// What those two come to in this variant.
    house_rules: HouseRules,
    seed: Seed,
    setups: [Option<Layout>; 4],
}

impl Config {
    /// The variant under its usual rules, with seed 0.
    pub fn new(variant: Variant) -> Self {
        let (by_hand, presets, house_rules) = Default::default();
        Self { variant, by_hand, presets, house_rules, seed: Seed::from(0), setups: [None; 4] }
    }

    /// The game to be played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Keeps the house rules, presets and seed. Setups are dropped if the variant changes.
    pub fn set_variant(&mut self, variant: Variant) {
        if variant != self.variant {
            (self.variant, self.setups) = (variant, [None; 4]);
            self.resolve_rules();
        }
    }

    /// Sets a house rule of any variant by name; the value `default` unsets it.
    pub fn set_rule(&mut self, name: &str, value: &str) -> Result<()> {
        let unknown = || refusal!(commands::UNKNOWN_RULE, quote(name));
        let rule = Variant::house_rule(name).ok_or_else(unknown)?;
        self.by_hand.set(rule, value)?;
        for (_, later) in &mut self.presets {
            if let Err(place) = later.binary_search(&rule.name) {
                later.insert(place, rule.name);
            }
        }
        self.resolve_rules();
        Ok(())
    }

    /// As [`Config::set_rule`], for a keyword argument: `goal_lock` is `GoalLock`, and `preset` sets a preset.
    ///
    /// It refuses a rule or preset that this variant lacks, since that is a slip where the variant cannot change.
    ///
    /// ```
    /// let mut config = qiju::Config::new(qiju::Variant::Cc2);
    /// config.set_keyword("goal_lock", "true")?;
    /// assert!(config.rules().eq([("GoalLock", "true")]));
    /// assert!(config.set_keyword("mines", "explode").is_err() && config.set_keyword("preset", "qq").is_err());
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn set_keyword(&mut self, keyword: &str, value: &str) -> Result<()> {
        let (variant, name) = (self.variant, keyword.replace('_', ""));
        let names = || variant.house_rules().iter().map(|rule| rule.name);
        if name.eq_ignore_ascii_case("preset") {
            let preset: Preset = value.parse()?;
            let refusal = || refusal!(commands::PRESET_OF_OTHER_GAME, preset.word(), variant);
            preset.applies_to(variant).then(|| self.set_preset(preset)).ok_or_else(refusal)
        } else if names().any(|known| known.eq_ignore_ascii_case(&name)) {
            self.set_rule(&name, value)
        } else {
            Err(refusal!(commands::RULE_OF_OTHER_GAME, variant, quote(keyword), join(names(), ", ")))
        }
    }

    /// Sets every house rule to the preset's value or to its default, but for `Colors`. Rules set later count.
    ///
    /// It changes only the variants that it [applies to](Preset::applies_to), and may be set before one of
    /// them is chosen.
    ///
    /// ```
    /// use qiju::{Config, Preset, Variant};
    ///
    /// let mut config = Config::new(Variant::Cc2);
    /// config.set_preset(Preset::Qq);
    /// assert_eq!(config.rules().count(), 0);
    /// config.set_variant(Variant::Junqi4Dark);
    /// assert!(config.rules().any(|rule| rule == ("First", "p3")));
    /// ```
    pub fn set_preset(&mut self, preset: Preset) {
        self.presets.retain(|&(earlier, _)| earlier != preset);
        self.presets.push((preset, Vec::new()));
        self.resolve_rules();
    }

    fn resolve_rules(&mut self) {
        self.house_rules.clone_from(&self.by_hand);
        let Some((preset, later)) = self.presets.iter().rfind(|(preset, _)| preset.applies_to(self.variant))
        else {
            return;
        };
        let values = preset.rules(self.variant);
        let is_covered = |rule: &&&HouseRule| rule.name != "Colors" && !later.contains(&rule.name);
        for rule in self.variant.house_rules().iter().filter(is_covered) {
            let value = values.iter().find(|(name, _)| *name == rule.name).map(|(_, value)| value.clone());
            self.house_rules.put(rule, value);
        }
    }

    /// The names and values of the house rules that are set and apply to the variant.
    pub fn rules(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.variant.house_rules().iter().filter_map(|rule| Some((rule.name, self.house_rules.get(rule)?)))
    }

    pub(crate) fn house_rules(&self) -> &HouseRules {
        &self.house_rules
    }

    /// Sets where deals and missing layouts come from.
    pub fn set_seed(&mut self, seed: Seed) {
        self.seed = seed;
    }

    pub(crate) fn seed(&self) -> &Seed {
        &self.seed
    }

    /// Sets a seat's part of the start position.
    pub fn set_up(&mut self, seat: Seat, layout: Layout) -> Result<()> {
        let variant = self.variant;
        if !variant.has_layouts() {
            return Err(refusal!(layouts::NO_LAYOUTS, variant));
        }
        self.check_seat(seat, ErrorCode::BadSetup)?;
        self.setups[seat.index()] = Some(layout);
        Ok(())
    }

    /// The refusal of a layout that was meant for `seat`, with that seat's points on this game's board.
    #[cold]
    pub(crate) fn locate(&self, refusal: Error, seat: Seat) -> Error {
        let seats = Game::new(&self.public()).map(|game| game.geometry().seats).unwrap_or_default();
        let own = seats.get(seat.index()).map_or(&[][..], |info| &info.layout);
        let moved = |&point| {
            let place = ZonePoint::LAYOUT.iter().position(|place| place.first_seats_point() == point)?;
            own.get(place).copied()
        };
        let points = refusal.points().iter().filter_map(moved).collect();
        refusal.with_points(points).about(&[&seat])
    }

    pub(crate) fn setups(&self) -> &[Option<Layout>; 4] {
        &self.setups
    }

    /// Refuses a seat that the variant lacks, with this code.
    pub(crate) fn check_seat(&self, seat: Seat, code: ErrorCode) -> Result<()> {
        if seat.index() < self.variant.seats() {
            return Ok(());
        }
        Err(refusal!(moves::NO_SUCH_SEAT, self.variant, seat).with_code(code))
    }

    /// The variant and house rules alone, which give away no deal or layout.
    pub(crate) fn public(&self) -> Self {
        let house_rules = self.house_rules.clone();
        Self { by_hand: house_rules.clone(), house_rules, ..Self::new(self.variant) }
    }
}
