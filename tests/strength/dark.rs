//! What the search and the guesses of dark and team play promise.

use qiju::{Config, Engine, Game, Info, Limits, Move, Options, Record, Score, Seat, Signals, Style, Variant};

const VARIANTS: [Variant; 3] = [Variant::JunqiDark, Variant::Junqi4Team, Variant::Junqi4Dark];

pub fn search(game: &Game, limits: &Limits, change: impl Fn(&mut Options)) -> Info {
    let (mut engine, mut options) = (Engine::default(), Options::default());
    change(&mut options);
    engine.set_options(options).unwrap();
    engine.search(game, limits, &Signals::default(), |_| {}).unwrap()
}

/// A stored game after this many moves. It stays the same when the networks change.
fn played(variant: Variant, plies: usize) -> Game {
    let mut games = include_str!("dark-games.txt").lines().map(|line| line.parse::<Record>().unwrap());
    let whole = games.find(|record| record.config().variant() == variant).unwrap().game().unwrap();
    let mut game = whole.restarted();
    whole.moves().take(plies).for_each(|mv| game.replay(&mv).unwrap());
    assert_eq!(game.plies(), plies);
    game
}

#[test]
fn it_attacks_no_piece_that_must_beat_it() {
    for (line, hopeless) in include_str!("hopeless-attacks.txt").lines().zip(["d10d11", "n7p7", "g2j2"]) {
        let (variant, position) = line.split_once(" fen ").unwrap();
        let (fen, moves) = position.split_once(" moves ").unwrap();
        let mut game = Game::from_fen(&Config::new(variant.parse().unwrap()), fen).unwrap();
        moves.split(' ').for_each(|mv| game.replay(&mv.parse().unwrap()).unwrap());
        let legal = game.legal_moves();
        assert!(legal.iter().any(|mv| mv.to_string() == hopeless));
        let lines = search(&game, &Limits::nodes(2000), |options| options.multi_pv = 1024).lines;
        assert_eq!(lines.len(), legal.len());
        assert_ne!(lines[0].pv[0].to_string(), hopeless);
        assert!(lines.iter().all(|line| matches!(line.score, Score::Cp(-3500..=3500))), "{lines:?}");
    }
}

#[test]
fn it_takes_a_shown_flag_at_once() {
    let fen = ".2F.2U./.1C.../...../...../....2U/...../...../...../...../...../1M..../.1F... p1";
    let found =
        search(&Game::from_fen(&Config::new(Variant::JunqiDark), fen).unwrap(), &Limits::nodes(500), |_| {});
    assert_eq!(
        (found.best_move().unwrap().to_string(), found.lines[0].score),
        ("b11b12".into(), Score::Mate(1))
    );
}

#[test]
fn it_does_not_count_on_a_rival_to_spare_its_flag() {
    // An engineer has cleared the mine on b2, in front of the flag.
    let fen = "2L2F2L2P2C/2T2L2B2T2E/2E.2C.2D/2X2B.2R2C/2D.2P.2X/2M2E2P2R2G/1R1B1E1D1B/1G.1P.1X/1T1C.1E1T/1M.1P.1X/1E1L1C1D1R/1L1F1L1P1C p1";
    let moves = "a4b3 a7a6 a3a4 a6b6 a4b5 b6c6 e5d5 c6d6 a5a8 a9a8 b4a4 d6e6 d5e6 b9b10 \
                 a4a5 d9d8 e4d5 e7e3 e2e7 a10d2 a5a11 d7e7 b5c6 c7e7 a2a11 b7b2";
    let mut game = Game::from_fen(&Config::new(Variant::JunqiDark), fen).unwrap();
    moves.split(' ').for_each(|mv| game.replay(&mv.parse().unwrap()).unwrap());
    for seed in 0..4 {
        let best = search(&game, &Limits::nodes(2000), |it| it.search_seed = seed).best_move().unwrap();
        assert!(best.to_string().ends_with("b2"), "{best}");
    }
}

#[test]
fn however_short_the_search_it_does_not_lose_by_the_quiet_rule() {
    let fen = ".2F.2U./...../...../...../...../....2U/....1P/...../...../...../1C..../.1F... p1 quiet:30";
    let mut config = Config::new(Variant::JunqiDark);
    config.set_rule("QuietLimit", "31").unwrap();
    config.set_rule("QuietResult", "loss").unwrap();
    let game = Game::from_fen(&config, fen).unwrap();
    for style in [Style::Engine, Style::Human] {
        let lines = search(&game, &Limits::nodes(1), |it| (it.style, it.multi_pv) = (style, 2)).lines;
        assert_eq!(lines[0].pv[0].to_string(), "e6e7");
        assert_eq!((lines[1].score, lines[1].wdl), (Score::Cp(-3424), Some([0, 0, 1000])));
    }
}

#[test]
fn a_search_keeps_to_its_nodes_and_a_greater_depth_takes_more() {
    for variant in VARIANTS {
        let game = played(variant, 9);
        for nodes in [1, 7, 100, 1001] {
            assert_eq!(search(&game, &Limits::nodes(nodes), |_| {}).nodes, nodes, "{variant}");
        }
        let [shallow, deep] = [2, 4].map(|depth| search(&game, &Limits::depth(depth), |_| {}));
        assert!(deep.depth == 4 && deep.nodes > 2 * shallow.nodes, "{variant}");
    }
}

#[test]
fn lines_are_in_order_and_can_be_played_whatever_is_hidden() {
    for variant in VARIANTS {
        let game = played(variant, 30);
        let mut limits = Limits::nodes(600);
        limits.search_moves = game.legal_moves()[..5].to_vec();
        let lines = search(&game, &limits, |options| options.multi_pv = 5).lines;
        assert!(lines.len() == 5 && lines.is_sorted_by_key(|line| -line.score.rank()), "{lines:?}");
        assert!(lines.iter().any(|line| line.pv.len() > 1), "{lines:?}");
        for line in lines {
            let mut game = game.clone();
            assert!(limits.search_moves.contains(&line.pv[0]));
            line.pv.iter().for_each(|&mv| game.replay(&mv.into()).unwrap());
        }
    }
}

#[test]
fn the_search_seed_varies_the_opening() {
    let opening = |seed| {
        let mut game = played(Variant::JunqiDark, 0);
        [(); 8].map(|()| {
            let found = search(&game, &Limits::nodes(100), |options| options.search_seed = seed);
            let mv = found.best_move().unwrap();
            game.replay(&mv.into()).unwrap();
            mv
        })
    };
    let openings: std::collections::HashSet<[Move; 8]> = (0..16).map(opening).collect();
    assert!(openings.len() >= 4, "{openings:?}");
}

#[test]
fn a_guess_is_zero_just_where_the_belief_is() {
    for (variant, plies) in [(Variant::JunqiDark, 40), (Variant::Junqi4Team, 60), (Variant::Junqi4Dark, 70)] {
        let game = played(variant, plies);
        let (guesses, beliefs) =
            (Engine::default().guess(&game, Seat::P2).unwrap(), game.beliefs(Seat::P2).unwrap());
        assert_eq!(guesses.len(), beliefs.len());
        for (guess, belief) in guesses.iter().zip(&beliefs) {
            assert_eq!(guess.point, belief.point);
            assert!((guess.chances.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            for (kind, chance) in &belief.chances {
                assert_eq!(guess.chance(kind) > 0.0, *chance > 0.0, "{variant} {} {kind}", guess.point);
            }
        }
        assert_ne!(guesses, beliefs);
    }
}

#[test]
fn a_guess_finds_a_usual_layout_likelier_than_counting_does() {
    let mut config = Config::new(Variant::JunqiDark);
    for seat in [Seat::P1, Seat::P2] {
        config.set_up(seat, "DCBED XRM GEBX TER TLCPC LFLPP".parse().unwrap()).unwrap();
    }
    let game = Game::new(&config).unwrap();
    let bits = |beliefs: Vec<qiju::Belief>| {
        let kind = |point| game.pieces().iter().find(|piece| piece.point == point).unwrap().letter.unwrap();
        beliefs.iter().map(|it| -it.chance(&kind(it.point).to_string()).log2()).sum::<f64>()
    };
    let (learnt, counted) =
        (bits(Engine::default().guess(&game, Seat::P1).unwrap()), bits(game.beliefs(Seat::P1).unwrap()));
    assert!(learnt < counted - 10.0, "{learnt} against {counted}");
}

#[test]
fn in_flip_play_a_guess_is_the_belief() {
    let game = played(Variant::JunqiFlip, 6);
    assert_eq!(Engine::default().guess(&game, Seat::P1).unwrap(), game.beliefs(Seat::P1).unwrap());
}
