use rand::RngExt;
use rand::seq::IndexedRandom;

use super::super::movegen::{decode, encode};
use super::inputs::Groups;
use super::tree::SearchState;
use crate::game::{Rng, Seat, Seed};
use crate::junqi::{Action, Bitboard, Board, FourSeats, GameState, Layout, Mode, Position, TwoSeats};
use crate::players::net::{Network, Task};
use crate::search::Tree;
use crate::variants::{Config, Variant};

const FLIP_RULES: [&[(&str, &str)]; 4] = [
    &[],
    &[("FlagNeeds", "both"), ("Suicide", "false")],
    &[("LowestRankClears", "true"), ("HqLock", "true")],
    &[("ArmyClaim", "pair"), ("EngineersFly", "true")],
];

fn random_network(task: Task) -> Network {
    Network::random(task, &mut Seed::from(4).rng(0))
}

fn actions<B: Board>(position: &Position<B>) -> Vec<Action> {
    let mut actions = Vec::new();
    position.for_each_action(|action| actions.push(action));
    actions
}

/// The positions of a random game, up to a hundred.
fn random_game<B: Board>(
    variant: Variant,
    mode: Mode,
    rules: &[(&str, &str)],
    rng: &mut Rng,
) -> Vec<Position<B>> {
    let mut config = Config::new(variant);
    rules.iter().for_each(|(name, value)| config.set_rule(name, value).unwrap());
    let start =
        GameState::start(mode, config.house_rules(), &Seed::from(rng.random::<u64>()), &[None; 4]).unwrap();
    let next = |position: &Position<B>| {
        Some(position.after(*actions(position).choose(rng)?)).filter(|it| !it.is_over())
    };
    std::iter::successors(Some(*start.stand_ins()), next).take(100).collect()
}

/// Walks a tree through a game. At each step it must agree with the rules, and with a tree that starts there.
fn check_walk<B: Board>(game: &[Position<B>], task: Task) {
    let network = &random_network(task);
    let mut tree = SearchState::new(game[0], network, None);
    for position in game {
        tree.set_root(*position);
        let (mut moves, mut legal) = (Vec::new(), actions(position));
        tree.generate(&mut moves);
        let mut listed: Vec<_> = moves.iter().map(|scored| decode(scored.code)).collect();
        listed.sort();
        legal.sort();
        assert_eq!(listed, legal);

        let action = legal[legal.len() / 2];
        tree.make(encode(action));
        if action.is_flip() {
            tree.make(action.from.index() as u16);
        }
        let fresh = &mut SearchState::new(position.after(action), network, None);
        assert_eq!(tree.encode().0.0, fresh.encode().0.0);
        assert_eq!(tree.unfaded(), fresh.unfaded());

        let active: Vec<_> = tree.encode().0.0.into_iter().flatten().filter(|&input| input != 0).collect();
        assert!(active.len() <= task.max_active_inputs());
        assert!(active.iter().all(|&input| Groups::<B>::row(input, 0) < super::inputs::<B>()));
    }
}

#[test]
fn the_tree_lists_the_legal_moves_and_its_updates_match_a_fresh_start() {
    let rng = &mut Seed::from(1).rng(0);
    for rules in FLIP_RULES {
        check_walk(&random_game::<TwoSeats>(Variant::JunqiFlip, Mode::Flip, rules, rng), Task::Flip);
    }
    check_walk(&random_game::<TwoSeats>(Variant::JunqiOpen, Mode::Open, &[], rng), Task::Open);
    check_walk(&random_game::<FourSeats>(Variant::Junqi4Open, Mode::Open4, &[], rng), Task::Open4);
}

#[test]
fn the_value_does_not_depend_on_which_face_down_piece_lies_where() {
    let network = &random_network(Task::Flip);
    let (rng, mut values) = (&mut Seed::from(2).rng(0), Vec::new());
    for position in random_game::<TwoSeats>(Variant::JunqiFlip, Mode::Flip, FLIP_RULES[1], rng) {
        let (mut shuffled, squares) = (position, position.face_down().squares().collect::<Vec<_>>());
        squares.iter().for_each(|&square| shuffled.swap_face_down(square, *squares.choose(rng).unwrap()));
        let [value, other] = [position, shuffled].map(|it| SearchState::new(it, network, None).evaluate());
        assert_eq!(value, other);
        values.push(value);
    }
    assert!(values.iter().any(|&value| value != values[0]));
}

#[test]
fn seats_with_the_same_layout_have_the_same_inputs() {
    fn check<B: Board>(variant: Variant, mode: Mode, task: Task) {
        let layouts = [Some(Layout::random(&mut Seed::from(3).rng(0))); 4];
        let start = GameState::<B>::start(mode, Config::new(variant).house_rules(), &Seed::from(0), &layouts)
            .unwrap();
        let inputs = SearchState::new(*start.stand_ins(), &random_network(task), None).encode().0.0;
        let rows = |seat: Seat| {
            let active = inputs.into_iter().flatten().filter(|&input| input != 0);
            let mut rows: Vec<_> = active.map(|input| Groups::<B>::row(input, seat.index())).collect();
            rows.sort();
            rows
        };
        assert!(B::seats().iter().all(|seat| rows(seat) == rows(Seat::P1)), "{variant}");
    }
    check::<TwoSeats>(Variant::JunqiOpen, Mode::Open, Task::Open);
    check::<FourSeats>(Variant::Junqi4Open, Mode::Open4, Task::Open4);
}
