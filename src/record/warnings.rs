//! What a record probably does not mean as it is read.

use super::Record;
use super::grammar::{RULES_WORD, is_bare_rule, narrow};
use crate::game::{
    Error, ErrorCode, HouseRule, Language, Outcome, Phrase, Values, Verdict, phrase, printable, quote,
};
use crate::junqi::Layout;
use crate::variants::{Config, Game, Preset, Variant};

/// Longer than any rule's name, however it is spelt.
const LONGEST_KEY: usize = 40;
/// Tags that qiju writes into most of its records, which need no closer look.
const OWN_TAGS: [&str; 12] =
    ["id", "result", "match", "seed", "round", "leg", "p1", "p2", "p3", "p4", "p5", "p6"];
const SWITCH_WORDS: [&str; 10] = ["true", "false", "yes", "no", "on", "off", "1", "0", "是", "否"];
/// What people add to a rule's name, as in `FirstPlayer`.
const FILLERS: [&str; 10] =
    ["player", "seat", "move", "mover", "rule", "mode", "count", "allow", "allowed", "num"];

/// A sentence that names the house rule or layout that this tag was probably meant as.
pub fn tag_warning(variant: Variant, key: &str, value: &str) -> Option<Phrase> {
    if key.len() > 3 * LONGEST_KEY || OWN_TAGS.contains(&key) {
        return None;
    }
    let (name, typed) = (folded(key), narrow(value.trim()));
    let advice = layout_advice(variant, &name, &typed)
        .or_else(|| other_advice(variant, &name, &typed))
        .or_else(|| rule_advice(variant, &name, &typed))?;
    Some(phrase!(
        "{0} is only a tag: {1}",
        "{0} 只是一个标签：{1}",
        printable(&quote(&format!("{key}={value}"))),
        advice
    ))
}

/// Without capitals, full-width forms and the signs that join words.
fn folded(word: &str) -> String {
    narrow(word).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a slip or two of the fingers turns `wanted` into `typed`.
fn is_near(typed: &str, wanted: &str) -> bool {
    let slips = if wanted.len() > 7 { 2 } else { 1 };
    typed.len().abs_diff(wanted.len()) <= slips && strsim::osa_distance(typed, wanted) <= slips
}

fn layout_advice(variant: Variant, name: &str, value: &str) -> Option<Phrase> {
    let stem = name.trim_matches(|c: char| c.is_ascii_digit());
    // PGN says `[SetUp "1"]` of a game that begins at a FEN.
    let is_named_so = stem == "setup" && !matches!(value, "0" | "1");
    let is_layout = || value.len() >= crate::junqi::ARMY_SIZE && value.parse::<Layout>().is_ok();
    if !variant.has_layouts() || !(is_named_so || is_layout()) {
        return None;
    }
    let numbered =
        name.chars().find_map(|c| c.to_digit(10)).filter(|&n| (1..=variant.seats() as u32).contains(&n));
    Some(numbered.map_or_else(
        || {
            phrase!(
                "a seat's layout is setup1 to setup{0}",
                "各方的布局应写作 setup1 到 setup{0}",
                variant.seats()
            )
        },
        |number| phrase!("did you mean setup{0}?", "是不是想写 setup{0}？", number),
    ))
}

fn other_advice(variant: Variant, name: &str, value: &str) -> Option<Phrase> {
    let names_preset = || ["preset", "rules", "ruleset"].iter().any(|word| is_near(name, word));
    if Preset::from_word(value).is_some() && names_preset() {
        return Some(phrase!(
            "a record carries single rules, which --preset {0} or the command preset {0} sets",
            "棋谱只记录单条规则，请用 --preset {0} 或命令 preset {0} 来设置",
            value.to_ascii_lowercase()
        ));
    }
    match name {
        "variant" if Variant::from_word(value).is_some_and(|named| named != variant) => Some(phrase!(
            "the variant is the record's first word, {0}",
            "棋种以棋谱的第一个词 {0} 为准",
            variant.word()
        )),
        _ => None,
    }
}

fn rule_advice(variant: Variant, name: &str, value: &str) -> Option<Phrase> {
    // Every tag of every game comes here, and nearly all have too few letters in common with any rule.
    let letters = |word: &str| word.bytes().fold(0_u32, |set, byte| set | 1 << (byte % 32));
    let typed = letters(name);
    let is_close =
        |wanted: u32| (wanted & !typed).count_ones() <= 2 || name.len() >= 5 && typed & !wanted == 0;
    let mut close = variant.house_rules().iter().filter(|rule| is_close(letters(rule.name)));
    let rule = close.find(|rule| is_meant(variant, rule, name, value))?;
    Some(if is_bare_rule(rule.name) {
        phrase!("did you mean the house rule {0}?", "是不是想写规则 {0}？", rule.name)
    } else {
        phrase!(
            "did you mean the house rule {0}? Write {1} {0}=… after the tags",
            "是不是想写规则 {0}？请在标签之后写 {1} {0}=…",
            rule.name,
            RULES_WORD
        )
    })
}

/// A name that is near a rule's is not enough, or `seat=p1` and `lines=3` would be taken for rules.
fn is_meant(variant: Variant, rule: &HouseRule, name: &str, value: &str) -> bool {
    let wanted = rule.name.to_ascii_lowercase();
    let stem = wanted.trim_end_matches('s');
    let extra =
        name.strip_prefix(&wanted).or_else(|| name.strip_prefix(stem)).or_else(|| name.strip_suffix(&wanted));
    // As in `MinesExplode=true`.
    if let (Values::Choice(words), Some(extra)) = (&rule.values, extra)
        && words.iter().any(|word| is_near(extra, word))
    {
        return is_switch_word(value);
    }
    let is_compound = rule.name.chars().filter(char::is_ascii_uppercase).count() > 1;
    if name == wanted && is_compound {
        return true;
    }
    let is_alike = is_near(name, &wanted)
        || name.len() >= 5 && wanted.starts_with(name)
        || extra.is_some_and(|extra| FILLERS.contains(&extra));
    is_alike && suits(variant, rule, value)
}

fn is_switch_word(value: &str) -> bool {
    SWITCH_WORDS.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// Whether the value is one of the rule's, or nearly.
fn suits(variant: Variant, rule: &HouseRule, value: &str) -> bool {
    let mut config = Config::new(variant);
    match rule.values {
        Values::Switch(_) => is_switch_word(value),
        Values::Choice(words) => {
            let value = value.to_ascii_lowercase();
            words.iter().any(|&word| word == value || word.len() > 3 && is_near(&value, word))
        }
        // These rules say something of each seat, which `color=red` does not.
        Values::Text(_) => {
            value.contains([',', ' ', '+'])
                && config.set_rule(rule.name, value).is_ok()
                && Game::new(&config).is_ok()
        }
        _ => config.set_rule(rule.name, value).is_ok(),
    }
}

impl Record {
    /// A sentence for each tag that was probably meant as a house rule or a layout, and for each house rule that
    /// the variant does not have.
    ///
    /// ```
    /// let record: qiju::Record = "junqi-open Mine=explode round=3 startpos".parse()?;
    /// let warnings = record.warnings(qiju::Language::English);
    /// assert_eq!(warnings, ["'Mine=explode' is only a tag: did you mean the house rule Mines?"]);
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn warnings(&self, language: Language) -> Vec<String> {
        self.warning_phrases().iter().map(|warning| warning.text(language).to_owned()).collect()
    }

    pub(crate) fn warning_phrases(&self) -> Vec<Phrase> {
        let variant = self.config().variant();
        let tags = self.tags().iter().filter_map(|(key, value)| tag_warning(variant, key, value));
        tags.chain(self.idle_rules().map(|name| {
            phrase!(
                "{0} is no house rule of {1}, and has no effect",
                "{1} 没有 {0} 这条规则，它不起作用",
                name,
                variant.word()
            )
        }))
        .collect()
    }

    /// Whether some of the game's pieces come from a seed, since the record does not give them.
    pub(crate) fn has_dealt_pieces(&self) -> bool {
        let (variant, layouts) = (self.config.variant(), self.config.setups());
        let given = layouts.iter().flatten().count();
        // With one layout of a hidden game given, the others are unknown and not dealt.
        let needed = if variant.has_secrets() { 1 } else { variant.seats() };
        variant.is_junqi() && given < needed && self.position.starts_with("startpos")
    }

    /// Whether the dealt pieces decide a fight or a flip, or make a move illegal.
    pub(crate) fn depends_on_deal(&self) -> bool {
        let is_telling = |verdict: &Verdict| {
            matches!(verdict.outcome, Outcome::Wins | Outcome::Loses | Outcome::Trades | Outcome::Flip)
        };
        let is_illegal = |error: Error| error.code() == ErrorCode::IllegalMove;
        self.has_dealt_pieces()
            && self.game().map_or_else(is_illegal, |game| game.verdicts().iter().any(is_telling))
    }

    /// A sentence that says so, if the game's pieces are not the players' own.
    pub(crate) fn deal_warning(&self) -> Option<Phrase> {
        self.has_dealt_pieces().then(|| {
            let variant = self.config.variant();
            let (lacks, cure) = if variant.has_layouts() {
                (
                    phrase!("layouts", "布局"),
                    phrase!(
                        "give them as setup1 to setup{0}, or give a fen",
                        "请用 setup1 到 setup{0} 或 fen 给出",
                        variant.seats()
                    ),
                )
            } else {
                (phrase!("the deal", "初始摆法"), phrase!("give it as a fen", "请用 fen 给出"))
            };
            phrase!(
                "the record lacks {0}, so qiju dealt pieces of its own, which are not the players': {1}",
                "棋谱缺少{0}，qiju 自行摆了一副，与实战不同：{1}",
                lacks,
                cure
            )
        })
    }

    /// The house rules that are set, but belong to other variants.
    pub(crate) fn idle_rules(&self) -> impl Iterator<Item = &'static str> {
        let config = self.config();
        let set = Variant::all_house_rules().iter().filter(|rule| config.house_rules().get(rule).is_some());
        set.map(|rule| rule.name).filter(|&name| config.rules().all(|(applied, _)| applied != name))
    }
}
