//! What the option `Warnings` reports: commands that are accepted, but probably not as they were meant.
//!
//! No warning depends on a hidden piece.

use crate::game::{Phrase, Seat, Verdict, WrittenMove, join, phrase};
use crate::search::Limits;
use crate::variants::{Config, Game, Preset, Variant};

/// Whether `startpos` has Junqi pieces that come from the seed, and not from the client.
pub fn deals_pieces(config: &Config) -> bool {
    let (variant, given) = (config.variant(), config.setups().iter().flatten().count());
    // In a hidden game, one layout makes the others unknown.
    variant.is_junqi() && if variant.has_secrets() { given == 0 } else { given < variant.seats() }
}

/// For a game whose moves came from the client, and whose pieces did not.
pub fn dealt_pieces(variant: Variant) -> Phrase {
    let remedy = if variant.has_layouts() {
        phrase!("the layouts or a FEN", "布局或 FEN")
    } else {
        phrase!("a FEN", "一个 FEN")
    };
    phrase!(
        "the game came without its pieces, so qiju dealt them itself from Seed: give {0}",
        "这局棋没有给出棋子，qiju 按 Seed 自行摆了一副：请给出{0}",
        remedy
    )
}

/// For a `move` whose annotation is false, or true only by the luck of the deal.
pub fn ignored_annotation(written: &WrittenMove, verdict: &Verdict, was_dealt: bool) -> Option<Phrase> {
    let annotation = written.annotation.as_ref()?;
    let cause = if was_dealt {
        phrase!(
            "qiju dealt the pieces itself, and judges by those. To follow another referee, give your own layout \
             alone, or a FEN with U for each hidden piece",
            "棋子是 qiju 自己摆的，裁决以此为准。要跟随别的裁判，请只给出己方布局，或给出用 U 表示暗子的 FEN"
        )
    } else {
        verdict.confirm(annotation).err()?;
        phrase!("the verdict follows from the pieces that qiju was given", "裁决以 qiju 得到的棋子为准")
    };
    Some(phrase!("the ending '{0}' was ignored: {1}", "结果 '{0}' 已被忽略：{1}", annotation, cause))
}

/// What the client would lose with this game, if anything.
pub fn progress(game: &Game, from_fen: bool) -> Option<Phrase> {
    match game.plies() {
        0 => from_fen.then(|| phrase!("the position that was given", "给定的局面")),
        1 => Some(phrase!("its one move", "已走的 1 手")),
        plies => Some(phrase!("its {0} moves", "已走的 {0} 手", plies)),
    }
}

pub fn restarted(cause: &Phrase, progress: &Phrase) -> Phrase {
    phrase!(
        "{0} took the game to its start position, and dropped {1}",
        "{0}使对局回到了初始局面，{1}被丢弃",
        cause,
        progress
    )
}

pub fn dropped_setups(before: &Config, now: &Config) -> Option<Phrase> {
    let has_setups = |config: &Config| config.setups().iter().any(Option::is_some);
    (has_setups(before) && !has_setups(now)).then(|| {
        phrase!(
            "the new variant dropped the layouts: send setup after variant",
            "更换棋种丢弃了布局：请先发 variant，再发 setup"
        )
    })
}

/// For each house rule that was just set, and that the variant does not have.
pub fn idle_rules(before: &Config, now: &Config) -> Vec<Phrase> {
    let variant = now.variant();
    let is_idle = |name| variant.house_rules().iter().all(|rule| rule.name != name);
    let rules =
        Variant::all_house_rules().iter().filter(|rule| before.variant() == variant && is_idle(rule.name));
    rules
        .filter(|rule| {
            now.house_rules().get(rule).is_some_and(|new| before.house_rules().get(rule) != Some(new))
        })
        .map(|rule| {
            phrase!(
                "{0} is no house rule of {1}, and waits for a variant that has it",
                "{1} 没有 {0} 这条规则，换到有它的棋种时才会生效",
                rule.name,
                variant.word()
            )
        })
        .collect()
}

pub fn idle_preset(preset: Preset, variant: Variant) -> Option<Phrase> {
    (!preset.applies_to(variant)).then(|| {
        phrase!(
            "the preset {0} has no rules for {1}, and waits for a variant that it fits",
            "预设 {0} 不适用于 {1}，换到适用的棋种时才会生效",
            preset.word(),
            variant.word()
        )
    })
}

/// For the client's own house rules that a record has put out of force.
pub fn replaced_rules(own: &Config, loaded: &Config) -> Option<Phrase> {
    let mut own = own.clone();
    own.set_variant(loaded.variant());
    let lost = own.rules().filter(|&rule| loaded.rules().all(|kept| kept != rule));
    let lost = join(lost.map(|(name, value)| format!("{name}={value}")), " ");
    (!lost.is_empty()).then(|| {
        phrase!(
            "a record brings its own house rules, so these no longer hold: {0}",
            "棋谱自带规则，所以这些规则不再生效：{0}",
            lost
        )
    })
}

pub fn borrowed_setups() -> Phrase {
    phrase!(
        "the record has no layouts, so it was played with those that were set up before it",
        "棋谱没有布局，所以沿用了此前设置的布局"
    )
}

/// For a `go` with clocks, none of which is the mover's.
pub fn missing_clock(limits: &Limits, mover: Seat) -> Option<Phrase> {
    let has_time = |index: usize| limits.clocks[index].time.is_some();
    ((0..Seat::MAX).any(has_time) && !has_time(mover.index())).then(|| {
        phrase!(
            "the clocks were ignored, since none is that of {0}, who is to move",
            "没有给出行棋方 {0} 的用时，所以棋钟被忽略",
            mover
        )
    })
}
