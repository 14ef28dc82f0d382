use super::*;
use crate::game::Move;
use crate::variants::Variant;

fn environment(variant: Variant, rules: &str, layouts: EpisodeLayouts, seed: u64) -> Environment {
    let mut config = Config::new(variant);
    for (name, value) in rules.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        config.set_keyword(name, value).unwrap();
    }
    config.set_seed(seed.into());
    Environment::new(&config, layouts).unwrap()
}

fn observation(environment: &mut Environment, seat: Seat) -> Vec<f32> {
    let mut values = vec![9.0; environment.planes().len() * environment.points(seat).len()];
    environment.observe(seat, &mut values).unwrap();
    values
}

fn value(environment: &Environment, values: &[f32], seat: Seat, plane: &str, point: Point) -> f32 {
    let plane = environment.planes().iter().position(|name| name == plane).unwrap();
    let points = environment.points(seat);
    values[plane * points.len() + points.iter().position(|&other| other == point).unwrap()]
}

fn step_at_random(environment: &mut Environment) {
    let action = environment.random_action().unwrap();
    environment.step(action).unwrap();
}

fn assert_actions_are_the_legal_moves(environment: &Environment) {
    let (game, seat) = (environment.game().unwrap(), environment.turn().unwrap());
    let meant: Vec<_> =
        environment.legal_actions().iter().map(|&it| environment.action(seat, it.into())).collect();
    let moves = game.legal_moves();
    assert_eq!(meant.len(), moves.len());
    assert!(moves.iter().all(|&mv| meant.contains(&Some(Action::Move(mv)))), "{}", game.fen());
}

#[test]
fn the_actions_are_the_legal_moves_under_any_rules() {
    let altered = [
        (Variant::Cc2, "LongJumps=true Pegs=15 Triangles=open"),
        (Variant::Cc3, "Seats=NE,S,NW"),
        (Variant::JunqiOpen, "Mountains=engineers EngineersFly=true MiddleCrossing=road"),
        (Variant::JunqiDark, "preset=qq"),
    ];
    for (variant, rules) in Variant::ALL.iter().map(|&variant| (variant, "")).chain(altered) {
        let mut environment = environment(variant, rules, EpisodeLayouts::Random, 1);
        for _ in 0..150 {
            if environment.turn().is_some() {
                assert_actions_are_the_legal_moves(&environment);
                step_at_random(&mut environment);
            }
        }
    }
}

#[test]
fn swaps_and_passes_have_actions() {
    let middle = crate::game::join(crate::checkers::ROW_LENGTHS[5..13].iter().map(|&it| ".".repeat(it)), "/");
    let blocked_goal = format!("2/22/222/2222/......1....../{middle}/..../.../../. p1");
    let walled_in = format!("2/../.../..../............./{middle}/..../222/22/1 p1");
    for (rules, fen, outcome) in [("", blocked_goal, "swap"), ("Blocking=off", walled_in, "pass")] {
        let mut environment = environment(Variant::Cc2, rules, EpisodeLayouts::Random, 0);
        environment.set_game(Game::from_fen(&environment.config, &fen).unwrap()).unwrap();
        assert_actions_are_the_legal_moves(&environment);
        let game = environment.game().unwrap();
        let is_wanted = |mv: Move| game.clone().play(&mv.into()).unwrap().outcome().word() == outcome;
        assert!(game.legal_moves().into_iter().any(is_wanted), "{outcome}");
    }
}

#[test]
fn every_seat_sees_the_start_alike() {
    for variant in [Variant::Cc2, Variant::Cc3, Variant::Cc6, Variant::JunqiFlip, Variant::Junqi4Dark] {
        let seen_first = |seat: Seat| {
            let mut environment = environment(variant, &format!("First={seat}"), EpisodeLayouts::Random, 0);
            if variant.has_layouts() {
                environment.phase =
                    environment.begin(std::iter::repeat(Ok(environment.best_layout(Seat::P1)))).unwrap();
                environment.settle();
            }
            environment.legal.sort_unstable();
            (observation(&mut environment, seat), environment.legal)
        };
        assert!(
            Seats::first(variant.seats()).iter().all(|seat| seen_first(seat) == seen_first(Seat::P1)),
            "{variant}"
        );
    }
}

#[test]
fn an_observation_is_the_same_from_the_seats_own_copy_of_the_game() {
    for variant in [Variant::JunqiDark, Variant::JunqiFlip, Variant::Junqi4Team, Variant::Junqi4Dark] {
        let mut referee = environment(variant, "", EpisodeLayouts::Random, 2);
        for ply in 0..240 {
            let Some(seat) = referee.turn() else { break };
            let truth = observation(&mut referee, seat);
            if ply % 47 == 0 {
                let mut player = referee.clone();
                player.set_game(referee.game().unwrap().seen_by(seat).unwrap()).unwrap();
                assert_eq!(
                    (truth, &referee.legal),
                    (observation(&mut player, seat), &player.legal),
                    "{variant}"
                );
            }
            step_at_random(&mut referee);
        }
    }
}

#[test]
fn the_chances_are_the_beliefs_for_two_seats() {
    for variant in [Variant::JunqiDark, Variant::JunqiFlip] {
        let mut environment = environment(variant, "", EpisodeLayouts::Random, 3);
        while let Some(seat) = environment.turn() {
            let (values, game) = (observation(&mut environment, seat), environment.game().unwrap());
            let own_army = game.pieces().iter().find(|it| it.owner == Some(seat)).map_or(1, |it| it.army);
            for belief in game.beliefs(seat).unwrap().iter().take(2) {
                assert_eq!(value(&environment, &values, seat, "hidden", belief.point), 1.0);
                for (kind, chance) in &belief.chances {
                    let is_own = kind.starts_with(&own_army.to_string());
                    let plane = format!("{}+{}", &kind[kind.len() - 1..], u8::from(!is_own));
                    assert_eq!(value(&environment, &values, seat, &plane, belief.point), *chance as f32);
                }
            }
            step_at_random(&mut environment);
        }
    }
}

#[test]
fn chosen_layouts_are_always_finished_and_stay_unseen() {
    for seed in 0..20 {
        let mut environment = environment(Variant::JunqiOpen, "", EpisodeLayouts::Chosen, seed);
        let mut letters = String::new();
        for _ in 0..2 * ARMY_SIZE {
            let values = observation(&mut environment, Seat::P2);
            let pieces: f32 = values[..2 * Kind::COUNT * 60].iter().sum();
            assert_eq!(pieces as usize, letters.len().saturating_sub(ARMY_SIZE));
            let action = environment.random_action().unwrap();
            letters += &environment.check(action).unwrap().to_string();
            environment.step(action).unwrap();
        }
        let game = environment.game().unwrap();
        let letter_at =
            |point| game.pieces().iter().find(|piece| piece.point == point).unwrap().letter.unwrap();
        let placed: String =
            game.geometry().seats.iter().flat_map(|seat| seat.layout.clone()).map(letter_at).collect();
        assert_eq!(placed, letters);
    }
}

#[test]
fn the_engine_lays_out_and_moves() {
    let mut chosen = environment(Variant::JunqiOpen, "", EpisodeLayouts::Chosen, 4);
    let mut best = environment(Variant::JunqiOpen, "", EpisodeLayouts::Best, 4);
    let options = Options { hash: 1, ..Options::default() };
    let choose =
        |it: &mut Environment| it.engine_action(&options, &Limits::nodes(50), &Signals::default()).unwrap();
    while chosen.game().is_none() {
        let action = choose(&mut chosen);
        chosen.step(action).unwrap();
    }
    assert_eq!(chosen.game().unwrap().fen(), best.game().unwrap().fen());

    let fen = ".2F.../.1M.../...../...../...../2C..../...../...../...../...../...../.1F... p1";
    best.set_game(Game::from_fen(&best.config, fen).unwrap()).unwrap();
    let action = choose(&mut best);
    best.step(action).unwrap();
    assert_eq!((best.turn(), best.reward(Seat::P1), best.reward(Seat::P2)), (None, 1.0, -1.0));
    assert_eq!(best.step(action).unwrap_err().code(), ErrorCode::GameOver);
}

#[test]
fn a_refusal_changes_nothing() {
    let mut environment = environment(Variant::Cc2, "", EpisodeLayouts::Random, 0);
    let wrapped = usize::from(environment.legal[0]) + (1 << 16);
    for action in [0, environment.action_count() - 1, environment.action_count(), wrapped] {
        assert_eq!(environment.step(action).unwrap_err().code(), ErrorCode::IllegalMove);
    }
    assert!(environment.set_game(Game::new(&Config::new(Variant::Cc3)).unwrap()).is_err());
    assert!(environment.observe(Seat::at(2), &mut []).is_err());
    assert_eq!((environment.game().unwrap().plies(), environment.legal_actions().len()), (0, 14));
}
