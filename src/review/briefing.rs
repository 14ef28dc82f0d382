//! What a puzzle's solver must be told, since it has not watched the game.

use crate::game::{Belief, Language, Move, Outcome, Point, Result, Seat, join, say};
use crate::junqi::Kind;
use crate::variants::Game;

/// What `seat` knows beyond what the board shows, in lines of text.
pub fn briefing(game: &Game, seat: Seat, language: Language) -> Result<Vec<String>> {
    let beliefs = game.beliefs(seat)?;
    if game.variant().is_junqi() && !game.variant().has_layouts() {
        return Ok(flip_briefing(game, seat, &beliefs, language));
    }
    let survivors = survivors(game);
    let line = |belief: &Belief| {
        let kinds: Vec<_> = possible(belief).map(|(letter, _)| noun(letter, language)).collect();
        let (point, names) = (belief.point, join(&kinds, language.pick(" or ", "或")));
        (kinds.len() == 1 || survivors.contains(&point))
            .then(|| say!(language, "{point}: {names}", "{point}：{names}"))
    };
    Ok(beliefs.iter().filter_map(line).collect())
}

fn possible(belief: &Belief) -> impl Iterator<Item = &(String, f64)> {
    belief.chances.iter().filter(|(_, chance)| *chance > 0.0)
}

/// The name of a belief's kind, such as `M` or `2M`.
fn noun(letter: &str, language: Language) -> &'static str {
    letter
        .chars()
        .last()
        .and_then(Kind::from_letter)
        .map_or("", |kind| language.pick(kind.english(), kind.chinese()))
}

/// Where the pieces stand that have come out of a fight.
fn survivors(game: &Game) -> Vec<Point> {
    let mut survivors = Vec::new();
    for verdict in game.verdicts() {
        let Move::Play(from, to) = verdict.played() else { continue };
        let has_fought =
            survivors.contains(&from) || matches!(verdict.outcome(), Outcome::Wins | Outcome::Loses);
        survivors.retain(|&point| point != from && point != to);
        survivors.extend((has_fought && verdict.outcome() != Outcome::Trades).then_some(to));
    }
    survivors
}

/// The seat's army, and what each army may have face down.
fn flip_briefing(game: &Game, seat: Seat, beliefs: &[Belief], language: Language) -> Vec<String> {
    let own = game.pieces().into_iter().find(|piece| piece.owner == Some(seat) && !piece.face_down);
    let own = own
        .map(|piece| piece.army)
        .map(|army| say!(language, "{seat} plays army {army}.", "{seat} 执 {army} 方。"));
    let pool = |army: char| {
        let kinds = possible(beliefs.first()?).filter(|(letter, _)| letter.starts_with(army));
        let counted = kinds.map(|(letter, _)| {
            let count: f64 = beliefs.iter().map(|belief| belief.chance(letter)).sum();
            format!("{} ×{}", noun(letter, language), (10.0 * count).round() / 10.0)
        });
        let list = Some(join(counted, language.pick(", ", "、"))).filter(|list| !list.is_empty())?;
        Some(say!(language, "Face down, army {army}: {list}", "{army} 方未翻开：{list}"))
    };
    own.into_iter().chain(['1', '2'].into_iter().filter_map(pool)).collect()
}
