//! What the search finds, and that it finishes its games.

use qiju::{Engine, Game, Info, Limits, Options, Reason, Score, Seat, Signals, Status, Style};

use crate::{NINE_NORTH, NINE_SOUTH, composed, config, rows, say};

pub fn engine(change: impl FnOnce(&mut Options)) -> Engine {
    let (mut engine, mut options) = (Engine::default(), Options::default());
    change(&mut options);
    engine.set_options(options).unwrap();
    engine
}

pub fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> Info {
    engine.search(game, limits, &Signals::default(), |_| {}).unwrap()
}

/// Plays a game with the engine as p1, and `rival` in the other seats. Every line shown must be legal.
fn played_out(words: &str, rival: Style, seed: u64, nodes: u64) -> Status {
    let mut game = Game::new(&config(words)).unwrap();
    let mut engines = [Style::Engine, rival]
        .map(|style| engine(|options| (options.style, options.search_seed) = (style, seed)));
    while let Some(seat) = game.status().turn() {
        let found = search(&mut engines[usize::from(seat != Seat::P1)], &game, &Limits::nodes(nodes));
        let mut ahead = game.clone();
        found.lines[0].pv.iter().for_each(|&mv| ahead.replay(&mv.into()).unwrap());
        game.replay(&found.best_move().unwrap().into()).unwrap();
    }
    game.status()
}

#[test]
fn it_beats_a_random_mover_whose_pegs_block_the_goal() {
    for words in [
        "cc2",
        "cc2 First=p2",
        "cc2 Pegs=15",
        "cc2 LongJumps=true",
        "cc2 Blocking=fill GoalLock=true",
        "cc3",
        "cc4",
        "cc6",
    ] {
        for seed in 0..2 {
            assert_eq!(
                played_out(words, Style::Random, seed, 3000).to_string(),
                "winner p1 reason goal",
                "{words} {seed}"
            );
        }
    }
}

/// A rival that never leaves home, where its opposite's goal is, unless it must.
fn parking_move(game: &Game, seat: Seat, turn: usize) -> qiju::Move {
    let start = Game::new(game.config()).unwrap().pieces();
    let home: Vec<_> = start.iter().filter(|peg| peg.owner == Some(seat)).map(|peg| peg.point).collect();
    let leaves = |mv: &qiju::Move| matches!(mv, qiju::Move::Play(from, to) if home.contains(from) && !home.contains(to));
    let (leaving, others): (Vec<_>, Vec<_>) = game.legal_moves().into_iter().partition(leaves);
    let moves = if others.is_empty() { leaving } else { others };
    moves[turn * 7 % moves.len()]
}

#[test]
fn the_weakest_settings_finish_a_won_game() {
    for (words, skill, limits) in [
        ("cc2", 20, Limits::depth(1)),
        ("cc2", 20, Limits::nodes(1)),
        ("cc2", 0, Limits::depth(1)),
        ("cc2", 5, Limits::nodes(300)),
        ("cc4", 0, Limits::depth(1)),
    ] {
        for (seed, parks) in [(0, true), (1, true), (2, false), (3, false)] {
            let mut game = Game::new(&config(words)).unwrap();
            let mut own =
                engine(|options| (options.skill, options.search_seed, options.hash) = (skill, seed, 1));
            let mut random = engine(|options| (options.style, options.search_seed) = (Style::Random, seed));
            while let Some(seat) = game.status().turn().filter(|_| game.plies() < 2000) {
                let mv = match seat {
                    Seat::P1 => search(&mut own, &game, &limits).best_move().unwrap(),
                    _ if parks => parking_move(&game, seat, game.plies() + seed as usize),
                    _ => search(&mut random, &game, &limits).best_move().unwrap(),
                };
                game.replay(&mv.into()).unwrap();
            }
            assert_eq!(
                game.status().to_string(),
                "winner p1 reason goal",
                "{words} {skill} {limits:?} {seed}"
            );
        }
    }
}

#[test]
fn it_swaps_out_a_spoiler_whose_other_pegs_are_home() {
    for (parked, skill, seed, limits) in [
        ("q1", 20, 0, Limits::nodes(2000)),
        ("p1", 20, 0, Limits::depth(1)),
        ("o2", 20, 0, Limits::nodes(1)),
        ("n3", 5, 48, Limits::nodes(2000)),
        ("q1", 0, 30, Limits::depth(1)),
        ("q1", 0, 40, Limits::depth(1)),
        ("p2", 0, 32, Limits::depth(1)),
    ] {
        let mut game = Game::new(&config("cc2")).unwrap();
        let mut own = engine(|options| (options.skill, options.search_seed, options.hash) = (skill, seed, 1));
        let mut greedy = engine(|options| options.style = Style::Greedy);
        while let Some(seat) = game.status().turn() {
            let found = if seat == Seat::P1 {
                search(&mut own, &game, &limits)
            } else {
                let mut others = Limits::nodes(1);
                others.search_moves = game.legal_moves();
                others.search_moves.retain(|mv| !mv.to_string().starts_with(parked));
                search(&mut greedy, &game, &others)
            };
            game.replay(&found.best_move().unwrap().into()).unwrap();
        }
        assert_eq!(game.status().to_string(), "winner p1 reason goal", "{parked} {skill} {limits:?}");
    }
}

#[test]
fn a_weak_setting_that_is_far_ahead_allows_no_draw_by_repetition() {
    let moves = "c2e8 n3m8 d2c2 o1m7 e8e7 m7l6 b2d2 n4l7 c3b2 q1k5 c2c3 l7k6 e7e6 k5k7 e6f6 p2j5 f6f7 o3m7 b1c2 \
        k6i4 f7g6 p1f7 d1b1 f7g7 g6f7 o2k6 d2d1 n1j6 b2d2 n2j7 d2b2 m7i5 f7g6 j6f7 c1d2 g7c1 g6g5 l6f5 \
        g5e5 k6i6 e5e4 f7e7 e4f4 f5e6 f4f3 j7h6 f3f4 i4h5 f4e4 k7j6 e4f4 j5i4 f4g3 i6g6 g3h2 h6f6 h2h1 \
        i4h4 h1h2 i5h6 h2i2 m8m7 i2h2 j6i6 h2h3 h5f7 h3i3 g6e8 i3i2 m7l7 i2j2 l7k7 j2j1 i6h7 j1i1 h7g7 \
        i1h1 h6f8 h1g2 k7j7 g2h1 j7i6 h1i1 g7e9 i1j2 f7f9 j2k3 i6h7 k3k4 f9f7 k4k3 h7h8 k3k2 h4g4 k2k3 \
        g4f5 k3l4 h8h9 l4l3 h9h8 l3l4 h8g9 l4k4";
    let mut game = Game::new(&config("cc2")).unwrap();
    moves.split(' ').for_each(|mv| game.replay(&mv.parse().unwrap()).unwrap());
    for seed in 30..50 {
        let mut own = engine(|options| (options.skill, options.search_seed, options.hash) = (5, seed, 1));
        let (best, mut after) =
            (search(&mut own, &game, &Limits::nodes(2000)).best_move().unwrap(), game.clone());
        after.replay(&best.into()).unwrap();
        for reply in after.legal_moves() {
            let mut end = after.clone();
            end.replay(&reply.into()).unwrap();
            assert!(end.status().turn().is_some(), "{best} {reply}");
        }
    }
}

#[test]
fn the_shallowest_search_makes_a_swap_that_wins() {
    let fen = "2/12/111/1111/2.2...11...2./..2........./..2......../...2.....2/........./........../.........../............/............./2.../.../../. p1";
    let game = Game::from_fen(&config("cc2"), fen).unwrap();
    let best = search(&mut Engine::default(), &game, &Limits::depth(1)).best_move().unwrap();
    assert!(
        matches!(best, qiju::Move::Play(_, to) if game.pieces().iter().any(|it| it.point == to)),
        "{best}"
    );
}

#[test]
fn it_comes_first_in_most_games_against_a_crowd_of_greedy_seats() {
    let games =
        ["cc3", "cc3 Pegs=15", "cc4", "cc5", "cc6"].map(|words| played_out(words, Style::Greedy, 1, 10_000));
    let firsts = games.iter().filter(|end| end.to_string() == "winner p1 reason goal").count();
    assert!(firsts >= 4, "{games:?}");
}

#[test]
fn among_three_seats_a_deep_search_near_home_ends_and_only_the_last_move_is_a_mate() {
    let score = |last| {
        let game = composed("cc3", &[&format!("{NINE_NORTH} {last}"), "i1", "i9"]);
        search(&mut Engine::default(), &game, &Limits::depth(200)).lines[0].score
    };
    assert_eq!(score("m6"), Score::Mate(1));
    assert!(matches!(score("k4"), Score::Cp(1..)), "{:?}", score("k4"));
}

#[test]
fn among_three_seats_it_gives_up_a_long_chain_to_stop_the_leader() {
    let best = |last| {
        let leader = format!("e11 e12 e13 f10 f11 f12 g10 g11 h10 {last}");
        let game = composed("cc3", &["e9 e5 f5 h4 j5", &leader, "m13 m12 l12"]);
        search(&mut Engine::default(), &game, &Limits::nodes(5000)).best_move().unwrap().to_string()
    };
    // From e8, p2 would come home by a hop over e9.
    assert!(best("e8").starts_with("e9"), "{}", best("e8"));
    assert!(best("j2").starts_with("e5"), "{}", best("j2"));
}

#[test]
fn it_brings_all_pegs_home_against_itself() {
    for words in ["cc1", "cc1 Pegs=15 GoalLock=true", "cc2 Seats=S,NW", "cc3 PlayOut=true", "cc5"] {
        assert_eq!(played_out(words, Style::Engine, 0, 5000).reason(), Some(Reason::Goal), "{words}");
    }
}

#[test]
fn it_finishes_games_in_teams() {
    for words in [
        "cc4 Teams=p1+p3,p2+p4",
        "cc4 Teams=p1+p2,p3+p4 Blocking=fill",
        "cc6 Teams=p1+p4,p2+p5,p3+p6 PlayOut=true",
    ] {
        let end = played_out(words, Style::Engine, 0, 2000);
        assert!(
            matches!(end, Status::Over { winners, reason: Reason::Goal } if winners.len() == 2),
            "{words}: {end}"
        );
    }
}

#[test]
fn coming_home_is_a_mate_only_for_the_last_of_a_team() {
    let best = |partner| {
        let game = composed("cc4 Teams=p1+p3,p2+p4", &[&format!("{NINE_NORTH} m5"), "i1", partner, "i9"]);
        let line = search(&mut Engine::default(), &game, &Limits::depth(8)).lines.remove(0);
        (line.pv[0].to_string(), line.score)
    };
    assert_eq!(best("a1"), ("m5n1".to_owned(), Score::Mate(1)));
    assert!(matches!(best("i5"), (mv, Score::Cp(_)) if mv == "m5n1"), "{:?}", best("i5"));
}

#[test]
fn it_shuts_a_rival_in_where_that_wins() {
    for (variant, seats) in [("cc2 Seats=S,NW", 2), ("cc3", 3)] {
        let game =
            composed(&format!("{variant} Triangles=open NoMove=loss"), &["b1 b2 c1 d3", "a1", "i5"][..seats]);
        let line = search(&mut Engine::default(), &game, &Limits::depth(6)).lines.remove(0);
        assert_eq!(
            (line.pv[0].to_string(), line.pv.len(), line.score),
            ("d3c3".to_owned(), 1, Score::Mate(1))
        );
    }
}

#[test]
fn a_decided_game_is_proved_and_ends_a_deep_search() {
    let mut game = composed("cc2", &[&format!("{NINE_NORTH} k4"), &format!("{NINE_SOUTH} i5")]);
    assert_eq!(search(&mut Engine::default(), &game, &Limits::depth(200)).lines[0].score, Score::Mate(3));
    say(&mut game, "k4l5");
    assert_eq!(search(&mut Engine::default(), &game, &Limits::depth(200)).lines[0].score, Score::Mate(-2));
}

#[test]
fn a_win_beyond_the_move_limit_is_no_win() {
    let rows = rows(&[&format!("{NINE_NORTH} k4"), &format!("{NINE_SOUTH} i5")]);
    let mut engine = Engine::default();
    for (played, score) in [(197, Score::Mate(3)), (198, Score::Cp(0))] {
        let game = Game::from_fen(&config("cc2"), &format!("{rows} p1 played:{played},{played}")).unwrap();
        assert_eq!(search(&mut engine, &game, &Limits::depth(200)).lines[0].score, score);
    }
}

#[test]
fn a_line_that_ends_in_a_draw_has_no_winning_chances() {
    let game = Game::new(&config("cc2 MoveLimit=2")).unwrap();
    assert_eq!(search(&mut Engine::default(), &game, &Limits::depth(200)).lines[0].wdl, Some([0, 1000, 0]));
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let game = Game::new(&config("cc2")).unwrap();
    let lines = search(&mut engine(|options| options.multi_pv = 99), &game, &Limits::depth(5)).lines;
    assert!(lines.is_sorted_by_key(|line| -line.score.rank()));
    let mut moves: Vec<_> = lines.iter().map(|line| line.pv[0]).collect();
    moves.sort_by_key(ToString::to_string);
    assert_eq!(moves, game.legal_moves());
}

#[test]
fn threads_give_a_legal_move_at_the_depth_asked_for() {
    let game = Game::new(&config("cc2")).unwrap();
    let found = search(&mut engine(|options| options.threads = 3), &game, &Limits::depth(7));
    assert_eq!(found.depth, 7);
    assert!(game.legal_moves().contains(&found.best_move().unwrap()));
}
