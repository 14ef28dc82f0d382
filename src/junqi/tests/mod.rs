//! Tests that need more than the public interface, and what they share.

mod beliefs;
mod contradictions;
mod fens;
mod house_rules;
mod layouts;
mod refusals;
mod rules;
mod secrecy;
mod twin;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Bitboard, Board, GameState, Kind, Mode};
use crate::game::{
    AnnotationMode, HouseRules, Move, Reason, Referee, Result, Rng, Seat, Seed, Values, Verdict, WrittenMove,
    join,
};
use crate::variants::{Config, Variant};

fn rng(seed: u64) -> Rng {
    Seed::from(seed).rng(7)
}

/// From `Mines=explode HqLock=false`.
fn rules_from(mode: Mode, text: &str) -> HouseRules {
    let mut rules = HouseRules::default();
    for (name, value) in text.split_whitespace().map(|rule| rule.split_once('=').unwrap()) {
        rules.set(super::house_rules(mode).iter().find(|rule| rule.name == name).unwrap(), value).unwrap();
    }
    rules
}

/// The mode's variant, with rules as for [`rules_from`].
fn config(mode: Mode, rules: &str) -> Config {
    let mut config = Config::new(match mode {
        Mode::Open => Variant::JunqiOpen,
        Mode::Dark => Variant::JunqiDark,
        Mode::Flip => Variant::JunqiFlip,
        Mode::Open4 => Variant::Junqi4Open,
        Mode::Team4 => Variant::Junqi4Team,
        Mode::Dark4 => Variant::Junqi4Dark,
    });
    for (name, value) in rules.split_whitespace().map(|rule| rule.split_once('=').unwrap()) {
        config.set_rule(name, value).unwrap();
    }
    config
}

/// About half of the mode's rules, with any values, as text.
fn random_rules<B: Board>(mode: Mode, rng: &mut Rng) -> String {
    let mut chosen = Vec::new();
    for rule in super::house_rules(mode) {
        let values = match rule.values {
            _ if rule.name == "TwoSeatBoard" => {
                chosen.extend((B::ZONES == 4).then(|| "TwoSeatBoard=cross".to_owned()));
                continue;
            }
            Values::Choice(seats) if rule.name == "First" => &seats[..mode.seats()],
            Values::Choice(words) => words,
            Values::Switch(_) => &["true", "false"],
            _ => &["0", "5", "40"],
        };
        if rng.random() {
            chosen.push(format!("{}={}", rule.name, values.choose(rng).unwrap()));
        }
    }
    chosen.join(" ")
}

/// The rows of a FEN, from `b1=1F a7=2U`.
fn rows_with<B: Board>(pieces: &str) -> String {
    let cell = |square| {
        let prefix = format!("{}=", B::point(square));
        pieces.split_whitespace().find_map(|piece| piece.strip_prefix(&prefix)).unwrap_or(".")
    };
    join(B::rows().map(|row| row.map(cell).collect::<String>()), "/")
}

/// A game state with p1 to move.
fn composed<B: Board>(mode: Mode, rules: &str, pieces: &str) -> Result<GameState<B>> {
    GameState::from_fen(mode, &rules_from(mode, rules), &format!("{} p1", rows_with::<B>(pieces)))
}

fn play<B: Board>(state: &mut GameState<B>, mv: &str) -> Result<Verdict> {
    state.play(&mv.parse()?, AnnotationMode::Check)
}

/// Each seat has its flag, some mines and up to `most` pieces in all, mostly close to a flag.
fn sparse_pieces<B: Board>(mode: Mode, most: usize, rng: &mut Rng) -> String {
    let mut taken = B::Bits::EMPTY;
    let mut pieces = Vec::new();
    for is_flag in [true, false] {
        for seat in B::seats().iter() {
            let mut kinds: Vec<Kind> = Kind::army().filter(|&kind| (kind == Kind::Flag) == is_flag).collect();
            kinds.shuffle(rng);
            for &kind in kinds.iter().take(rng.random_range(1..most)) {
                let crowds = rng.random_bool(0.6);
                let fits = |square| match B::zone_point(square) {
                    Some((owner, point)) if !kind.can_move() => {
                        owner == seat && point.allows().contains(kind)
                    }
                    Some((_, point)) => point.row >= 4 || !crowds,
                    None => kind.can_move() && !crowds,
                };
                let free: Vec<_> = (B::MAP.all - taken).squares().filter(|&square| fits(square)).collect();
                let Some(&square) = free.choose(rng) else { continue };
                let face_down = mode == Mode::Flip && !B::MAP.camps.contains(square) && rng.random_bool(0.3);
                let letter = if face_down { kind.letter().to_ascii_lowercase() } else { kind.letter() };
                taken |= B::Bits::only(square);
                pieces.push(format!("{}={}{letter}", B::point(square), seat.number()));
            }
        }
    }
    pieces.join(" ")
}

/// A referee under random house rules: at a start position for one seed in four, else in a crowded endgame.
fn random_state<B: Board>(mode: Mode, seed: u64, rng: &mut Rng) -> (GameState<B>, String) {
    let rules = random_rules::<B>(mode, rng);
    let state = match seed % 4 {
        0 => GameState::start(mode, &rules_from(mode, &rules), &Seed::from(seed), &[None; 4]),
        size => composed(mode, &rules, &sparse_pieces::<B>(mode, 1 + 3 * size as usize, rng)),
    };
    (state.unwrap(), rules)
}

/// A legal move of a game that is not over. Attacks are favoured, and now and then somebody resigns or skips.
fn random_move<B: Board>(state: &GameState<B>, rng: &mut Rng) -> WrittenMove {
    if rng.random_ratio(1, 600) {
        let seats: Vec<Seat> = state.playing().iter().collect();
        return Move::GiveUp(*seats.choose(rng).unwrap(), Reason::Resign).into();
    } else if state.rules().skip_limit > 0 && rng.random_ratio(1, 30) {
        return Move::Skip(state.stand_ins().turn()).into();
    }
    let (moves, position) = (state.legal_moves(), state.position().unwrap());
    let is_attack =
        |mv: &Move| matches!(*mv, Move::Play(_, to) if position.piece(B::square(to).unwrap()).is_some());
    let attacks: Vec<Move> = moves.iter().copied().filter(is_attack).collect();
    let enters_headquarters = |mv: &&Move| matches!(**mv, Move::Play(_, to) if B::MAP.headquarters.contains(B::square(to).unwrap()));
    let attack =
        attacks.iter().find(enters_headquarters).or(attacks.choose(rng)).filter(|_| rng.random_ratio(1, 4));
    (*attack.or(moves.choose(rng)).unwrap()).into()
}

/// Plays random moves until the game ends, or for `most` plies.
fn random_game<B: Board>(state: &mut GameState<B>, most: usize, rng: &mut Rng) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    while verdicts.len() < most && state.status().turn().is_some() {
        verdicts.push(state.play(&random_move(state, rng), AnnotationMode::Check).unwrap());
    }
    verdicts
}
