//! That no seat in a rollout can peek, and that the cheap bookkeeping agrees with the referee.

use rand::RngExt;

use super::Agent;
use super::bandit::Bandit;
use super::board_info::BoardInfo;
use super::observer::Observer;
use super::policy::Policy;
use super::wdl::Wdl;
use super::world::World;
use crate::game::{AnnotationMode, HouseRules, Referee, Rng, Seed};
use crate::junqi::{Arrangement, Board, FourSeats, GameState, Kind, Mode, PieceId, TwoSeats};
use crate::players::net::NetworkSource;

/// Plays a game by the policy, in a world and on a referee side by side, and calls `check` before each move.
fn play<B: Board>(
    mode: Mode,
    mut check: impl FnMut(&GameState<B>, &Observer<B>, &mut World<B>, Agent, &mut Rng),
) {
    let (networks, rng) = (NetworkSource::default(), &mut Seed::from(1).rng(0));
    let agent = Agent::of::<B>(&networks).unwrap();
    let mut state = GameState::<B>::start(mode, &HouseRules::default(), &Seed::from(2), &[None; 4]).unwrap();
    let board = BoardInfo::new::<B>(state.rules());
    let mut observer = Observer::new(state.info_set().unwrap(), &board);
    let mut world = World::new(&observer, *state.stand_ins(), &truth(&state));
    let mut policy = Policy::default();
    while !world.position.is_over() {
        check(&state, &observer, &mut world, agent, rng);
        let rating = policy.rate(&mut world, agent.policy);
        let action = rating.action(rating.sample(1.0, rng.random()).unwrap());
        world.play(action);
        observer.follow(&state.play(&action.named::<B>().into(), AnnotationMode::Ignore).unwrap());
    }
    assert!(observer.clashes.len() >= 5 && state.status() == world.position.status());
}

fn truth<B: Board>(state: &GameState<B>) -> Arrangement {
    let histories = state.info_set().unwrap().histories();
    Arrangement::from_fn(|piece| histories.get(piece.index()).and_then(|it| it.given).unwrap_or(Kind::Flag))
}

/// A world that has been played up to a position, and any other that looks like it to the mover, get the same
/// logits.
fn assert_policy_sees_only_its_view<B: Board>(mode: Mode) {
    let mut differences = 0;
    play::<B>(mode, |state, observer, world, agent, rng| {
        if observer.public.ply % 5 != 0 {
            return;
        }
        let masked = state.masked(world.position.turn());
        let mut sampler = masked.info_set().unwrap().weighted_sampler(&[], rng);
        let mut other = World::new(observer, *masked.stand_ins(), sampler.sample(rng));
        differences += usize::from(other.position != world.position);
        let logits =
            |world: &mut World<B>| Policy::default().rate(world, agent.policy).actions().collect::<Vec<_>>();
        assert_eq!(logits(world), logits(&mut other), "{}", state.fen());
    });
    assert!(differences >= 3);
}

#[test]
fn the_policy_sees_only_its_view() {
    assert_policy_sees_only_its_view::<TwoSeats>(Mode::Dark);
    assert_policy_sees_only_its_view::<FourSeats>(Mode::Team4);
    assert_policy_sees_only_its_view::<FourSeats>(Mode::Dark4);
}

#[test]
fn the_public_state_follows_every_piece_and_never_rules_out_its_kind() {
    play::<FourSeats>(Mode::Dark4, |state, _, world, _, _| {
        for history in
            state.info_set().unwrap().histories().iter().filter(|it| state.playing().contains(it.id.seat()))
        {
            let track = world.public.track(history.id);
            assert_eq!(track.square, history.square);
            assert!(track.kinds.contains(history.given.unwrap()), "{:?} in {}", history.id, state.fen());
        }
    });
}

#[test]
fn a_weight_multiplies_the_odds_of_a_kind() {
    let (rng, seat) = (&mut Seed::from(1).rng(0), crate::game::Seat::P2);
    let start =
        GameState::<TwoSeats>::start(Mode::Dark, &HouseRules::default(), &Seed::from(2), &[None; 4]).unwrap();
    let masked = start.masked(crate::game::Seat::P1);
    let info_set = masked.info_set().unwrap();
    let suspect =
        PieceId::army(seat).find(|&piece| info_set.public_kinds(piece).contains(Kind::Flag)).unwrap();
    let mut weights = vec![[1.0; Kind::COUNT]; PieceId::COUNT];
    weights[suspect.index()][Kind::Flag.index()] = 3.0;
    let mut sampler = info_set.weighted_sampler(&weights, rng);
    let flags = (0..6000).filter(|_| sampler.sample(rng)[suspect] == Kind::Flag).count();
    // The two headquarters are alike, so even odds become three to one.
    assert!((4150..4850).contains(&flags), "{flags}");
}

#[test]
fn the_bandit_finds_a_good_move_that_the_policy_doubts_among_worlds_that_differ_more() {
    let (rng, worths) = (&mut Seed::from(1).rng(0), [0.0, -0.02, -0.1, -0.1, -0.1, -0.1, 0.05, -0.1]);
    let mut bandit = Bandit::new(&[0.0, -0.5, -1.0, -1.5, -2.0, -2.5, -3.0, -3.5], Wdl::DRAW, 4, false);
    assert_eq!(bandit.ranking()[0], 0);
    for _ in 0..600 {
        let (chosen, world) = (bandit.choose(1), rng.random_range(-0.6..0.6));
        let result = |&arm: &usize| Wdl::with_utility(world + worths[arm] + rng.random_range(-0.2..0.2), 0.0);
        bandit.record(&chosen, &chosen.moves.iter().map(result).collect::<Vec<_>>());
    }
    assert_eq!(bandit.ranking()[..3], [6, 0, 1]);
    assert!((bandit.utility(6) - bandit.utility(0) - 0.05).abs() < 0.025);
}
