//! The options other than house rules: their names, ranges, and where each value is kept.

use std::time::Duration;

use nom::character::complete::u64;

use super::{EMPTY, OptionInfo, OptionKind, Settings};
use crate::game::notation::whole;
use crate::game::{Language, OneOf, Result, refusal};
use crate::players::{Eval, Style};
use crate::variants::{Options, Variant};

/// An option other than a house rule.
pub struct OptionSpec {
    pub name: &'static str,
    about: &'static str,
    access: Access,
}

/// How to read and write an option's value.
enum Access {
    Switch(fn(&Settings) -> bool, fn(&mut Settings, bool)),
    Number(u64, u64, fn(&Settings) -> u64, fn(&mut Settings, u64)),
    /// The words, and the value as an index into them.
    Word(fn() -> Vec<&'static str>, fn(&Settings) -> usize, fn(&mut Settings, usize)),
    Text(fn(&Settings) -> String, fn(&mut Settings, &str) -> Result<()>),
}

pub const TABLE: &[OptionSpec] = &[
    OptionSpec {
        name: "Threads",
        about: "Search threads.",
        access: Access::Number(
            1,
            Options::MAX_THREADS as u64,
            |s| s.engine.threads as u64,
            |s, threads| s.engine.threads = threads as usize,
        ),
    },
    OptionSpec {
        name: "Hash",
        about: "The size of the hash table, in MiB.",
        access: Access::Number(
            1,
            Options::MAX_HASH as u64,
            |s| s.engine.hash as u64,
            |s, size| s.engine.hash = size as usize,
        ),
    },
    OptionSpec {
        name: "MultiPV",
        about: "How many of the best moves get an info line.",
        access: Access::Number(
            1,
            Options::MAX_MULTI_PV as u64,
            |s| s.engine.multi_pv as u64,
            |s, lines| s.engine.multi_pv = lines as usize,
        ),
    },
    OptionSpec {
        name: "Seed",
        about: "Where deals and missing layouts come from: a number, or random.",
        access: Access::Text(Settings::seed_text, Settings::choose_seed),
    },
    OptionSpec {
        name: "SearchSeed",
        about: "Where the search takes its chances from.",
        access: Access::Number(0, u64::MAX, |s| s.engine.search_seed, |s, seed| s.engine.search_seed = seed),
    },
    OptionSpec {
        name: "Skill",
        about: "Playing strength; the highest is full strength.",
        access: Access::Number(
            0,
            Options::MAX_SKILL as u64,
            |s| s.engine.skill.into(),
            |s, skill| s.engine.skill = skill as u8,
        ),
    },
    OptionSpec {
        name: "MoveOverhead",
        about: "Milliseconds kept back on each move for the way to the client.",
        access: Access::Number(
            0,
            60_000,
            |s| s.engine.move_overhead.as_millis() as u64,
            |s, time| s.engine.move_overhead = Duration::from_millis(time),
        ),
    },
    OptionSpec {
        name: "Ponder",
        about: "Whether bestmove names the reply to ponder on.",
        access: Access::Switch(|s| s.ponder, |s, ponder| s.ponder = ponder),
    },
    OptionSpec {
        name: "Style",
        about: "Who chooses the moves: the engine, or a yardstick to measure it against.",
        access: Access::Word(
            || Style::ALL.iter().map(|style| style.word()).collect(),
            |s| s.engine.style as usize,
            |s, place| s.engine.style = Style::ALL[place],
        ),
    },
    OptionSpec {
        name: "Eval",
        about: "Whether positions are scored by a network, where the game has one, or by the hand-made evaluation.",
        access: Access::Word(
            || Eval::ALL.iter().map(|eval| eval.word()).collect(),
            |s| s.engine.eval as usize,
            |s, place| s.engine.eval = Eval::ALL[place],
        ),
    },
    OptionSpec {
        name: "EvalFile",
        about: "A file of networks to use in place of the built-in ones.",
        access: Access::Text(|s| s.eval_file.clone(), Settings::read_networks),
    },
    OptionSpec {
        name: Settings::VARIANT,
        about: "The game.",
        access: Access::Word(
            || Variant::ALL.iter().map(|variant| variant.word()).collect(),
            |s| s.config.variant() as usize,
            |s, place| s.config.set_variant(Variant::ALL[place]),
        ),
    },
    OptionSpec {
        name: "Warnings",
        about: "Whether an info string line points out a command that was probably meant otherwise.",
        access: Access::Switch(|s| s.warnings, |s, warnings| s.warnings = warnings),
    },
    OptionSpec {
        name: "Language",
        about: "The language of refusals, of help, and of the titles of options and rules.",
        access: Access::Word(
            || Language::ALL.iter().map(|language| language.word()).collect(),
            |s| s.language as usize,
            |s, place| s.language = Language::ALL[place],
        ),
    },
];

impl OptionSpec {
    pub fn describe(&self, settings: &Settings) -> OptionInfo {
        let (kind, value) = match self.access {
            Access::Switch(get, _) => (OptionKind::Check, get(settings).to_string()),
            Access::Number(min, max, get, _) => (OptionKind::Spin { min, max }, get(settings).to_string()),
            Access::Word(words, get, _) => (OptionKind::Combo(words()), words()[get(settings)].to_owned()),
            Access::Text(get, _) => (OptionKind::Text, get(settings)),
        };
        OptionInfo::new(self.name, kind, value, self.about, settings.language)
    }

    pub fn set(&self, settings: &mut Settings, value: &str) -> Result<()> {
        let place_among = |words: &[&str]| {
            let place = words.iter().position(|word| word.eq_ignore_ascii_case(value));
            place.ok_or_else(|| refusal!(commands::WRITE_ONE_OF, OneOf(words)))
        };
        match self.access {
            Access::Switch(_, set) => set(settings, place_among(&["true", "false"])? == 0),
            Access::Number(min, max, _, set) => {
                let number = whole(u64, value).filter(|number| (min..=max).contains(number));
                set(settings, number.ok_or_else(|| refusal!(commands::WRITE_NUMBER, min, max))?);
            }
            Access::Word(words, _, set) => set(settings, place_among(&words())?),
            Access::Text(_, set) => {
                set(settings, if value.eq_ignore_ascii_case(EMPTY) { "" } else { value })?
            }
        }
        Ok(())
    }
}
