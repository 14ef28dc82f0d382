//! Seeded games at small node counts. docs/strength.md has the matches that measure strength.

use qiju::{Config, Engine, Eval, Game, Limits, Options, Seed, Signals, Status, Style, Variant};

/// How many of `games` the default engine wins, from each side in turn, against one with changed options.
fn wins(variant: Variant, games: u64, nodes: u64, change: impl Fn(&mut Options)) -> usize {
    let is_won = |&number: &u64| {
        let (mut config, own) = (Config::new(variant), number as usize % 2);
        config.set_seed(Seed::from(number + 1));
        let (mut engines, mut options) = ([Engine::default(), Engine::default()], Options::default());
        (options.search_seed, options.hash) = (number, 1);
        engines[own].set_options(options.clone()).unwrap();
        change(&mut options);
        engines[1 - own].set_options(options).unwrap();
        let (mut game, limits) = (Game::new(&config).unwrap(), Limits::nodes(nodes));
        while let Some(seat) = game.status().turn() {
            let found = engines[seat.index() % 2].search(&game, &limits, &Signals::default(), |_| {});
            game.replay(&found.unwrap().best_move().unwrap().into()).unwrap();
        }
        matches!(game.status(), Status::Over { winners, .. } if winners.iter().any(|seat| seat.index() % 2 == own))
    };
    (0..games).filter(is_won).count()
}

#[test]
fn it_beats_random_movers_in_every_junqi_variant() {
    use Variant::*;
    for variant in [JunqiOpen, JunqiDark, Junqi4Open, Junqi4Team, Junqi4Dark] {
        // A node of a rollout costs many times what one of alpha-beta does.
        let nodes = if variant.has_secrets() { 50 } else { 3000 };
        assert_eq!(wins(variant, 2, nodes, |rival| rival.style = Style::Random), 2, "{variant}");
    }
    // A flag that is turned up beside a rival loses about one game in twenty, whoever plays.
    let won = wins(JunqiFlip, 20, 3000, |rival| rival.style = Style::Random);
    assert!(won >= 17, "{won} of 20 in flip play");
}

#[test]
fn with_its_flag_beyond_help_in_flip_play_it_still_takes_what_it_can() {
    let fen = "2f2c.../...../....1l/...../..2G../..1M../...../...../...../..2D../2M..../1F.... p1";
    let game = Game::from_fen(&Config::new(Variant::JunqiFlip), fen).unwrap();
    let found = Engine::default().search(&game, &Limits::depth(5), &Signals::default(), |_| {}).unwrap();
    assert_eq!(found.best_move().unwrap().to_string(), "c7c8");
}

#[test]
fn the_network_beats_the_handcrafted_evaluation_in_cc2() {
    assert_eq!(wins(Variant::Cc2, 2, 5000, |rival| rival.eval = Eval::Hand), 2);
}

#[test]
fn full_skill_beats_the_lowest() {
    for variant in [Variant::Cc2, Variant::JunqiOpen] {
        assert_eq!(wins(variant, 2, 3000, |rival| rival.skill = 0), 2, "{variant}");
    }
}

#[test]
fn a_better_line_has_better_chances() {
    for variant in [Variant::Cc2, Variant::JunqiOpen, Variant::JunqiDark, Variant::JunqiFlip] {
        let (game, mut options) = (Game::new(&Config::new(variant)).unwrap(), Options::default());
        let mut engine = Engine::default();
        options.multi_pv = 50;
        engine.set_options(options).unwrap();
        let lines = engine.search(&game, &Limits::depth(2), &Signals::default(), |_| {}).unwrap().lines;
        let chances: Vec<_> = lines.iter().map(|line| line.wdl.unwrap()).collect();
        assert!(chances.is_sorted_by(|better, worse| better[0] >= worse[0]), "{variant}");
        assert!((200..800).contains(&chances[0][0]), "{variant}: {chances:?}");
    }
}
