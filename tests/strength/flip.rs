//! The search of flip play.

use qiju::{Config, Game, Limits, Move, Score, Seed, Variant};

use crate::dark::search;

fn from_fen(fen: &str) -> Game {
    Game::from_fen(&Config::new(Variant::JunqiFlip), fen).unwrap()
}

#[test]
fn a_search_keeps_to_its_nodes_and_gives_its_lines_in_order() {
    let mut config = Config::new(Variant::JunqiFlip);
    config.set_seed(Seed::from(1));
    // So that no flag falls in these few moves.
    config.set_rule("FlagNeeds", "mines").unwrap();
    let mut game = Game::new(&config).unwrap();
    for _ in 0..12 {
        for (skill, multi_pv, nodes) in [(10, 1, 100), (20, 1, 1), (20, 5, 100), (0, 3, 150), (20, 1, 3000)] {
            let found =
                search(&game, &Limits::nodes(nodes), |it| (it.skill, it.multi_pv) = (skill, multi_pv));
            assert!(found.nodes <= nodes + 2, "{} of {nodes} nodes", found.nodes);
            let scores: Vec<_> = found.lines.iter().map(|line| line.score).collect();
            assert!(
                scores.len() == multi_pv && scores.iter().all(|it| matches!(it, Score::Cp(-4200..=4200)))
            );
            assert!(skill < 20 || scores.is_sorted_by_key(|it| if let Score::Cp(cp) = it { -cp } else { 0 }));
        }
        game.replay(&search(&game, &Limits::nodes(300), |_| {}).best_move().unwrap().into()).unwrap();
    }
}

#[test]
fn it_turns_up_no_piece_beside_a_rival_while_that_may_be_its_flag() {
    // a12 is beside p2's platoon, and e1 beside p1's.
    let game =
        from_fen("0U2P.../...../...../...../...../...../...../...../...../...../...../...1P0U p1 pool:1F,2F");
    let lines = search(&game, &Limits::depth(3), |options| options.multi_pv = 50).lines;
    let score = |mv: &str| match lines.iter().find(|line| line.pv[0].to_string() == mv).unwrap().score {
        Score::Cp(score) => score,
        Score::Mate(_) => panic!("chance proves nothing"),
    };
    assert!(score("e1e1") > score("a12a12") + 500, "{lines:?}");
}

#[test]
fn a_win_that_a_flip_might_spoil_is_no_mate_and_stays_on_the_scale() {
    let game = from_fen("2F..../...../1M..../...../...../...../...../...../...../...../...../2c.1f.1p p1");
    let score = search(&game, &Limits::depth(6), |_| {}).lines[0].score;
    assert!(matches!(score, Score::Cp(1000..=4200)), "{score:?}");
}

#[test]
fn it_seldom_takes_back_its_last_move_in_long_games() {
    let (mut moves, mut take_backs) = (0, 0);
    for seed in 1..=8 {
        let mut config = Config::new(Variant::JunqiFlip);
        config.set_seed(Seed::from(seed));
        config.set_rule("FlagNeeds", "mines").unwrap();
        let (mut game, mut made) = (Game::new(&config).unwrap(), Vec::new());
        while let Some(mv) = search(&game, &Limits::nodes(500), |_| {}).best_move() {
            if let (Move::Play(from, to), [.., last, _]) = (mv, &made[..]) {
                take_backs += usize::from(*last == Move::Play(to, from));
            }
            game.replay(&mv.into()).unwrap();
            made.push(mv);
        }
        moves += made.len();
    }
    assert!(moves > 1000 && 100 * take_backs <= 6 * moves, "{take_backs} of {moves}");
}
