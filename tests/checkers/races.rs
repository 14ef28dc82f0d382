//! Armies alone or past each other: shortest ways, checked against breadth-first search.

use std::collections::HashSet;

use qiju::{Engine, Eval, Game, Limits, Score};

use crate::play::{engine, search};
use crate::{NINE_NORTH, NINE_SOUTH, composed, config};

fn shortest_way(start: &Game) -> i32 {
    let (mut frontier, mut seen) = (vec![start.fen()], HashSet::new());
    for length in 1.. {
        for fen in std::mem::take(&mut frontier) {
            let mut game = Game::from_fen(start.config(), &fen).unwrap();
            for mv in game.legal_moves() {
                game.replay(&mv.into()).unwrap();
                if game.status().turn().is_none() {
                    return length;
                }
                let rows = game.fen().split(' ').next().unwrap().to_owned();
                if seen.insert(rows.clone()) {
                    frontier.push(format!("{rows} p1"));
                }
                game.undo().unwrap();
            }
        }
    }
    unreachable!()
}

/// The score, after checking that the line is a whole way home.
fn solved(game: &Game, limits: &Limits) -> (Score, usize) {
    let (line, mut ahead) = (search(&mut Engine::default(), game, limits).lines.remove(0), game.clone());
    line.pv.iter().for_each(|&mv| ahead.replay(&mv.into()).unwrap());
    assert_eq!(ahead.status().to_string(), "winner p1 reason goal");
    (line.score, line.pv.len())
}

#[test]
fn a_mate_in_cc1_is_the_shortest_way() {
    for (words, army) in [
        ("cc1", "j5 k5"),
        ("cc1", "l5 l6 k5"),
        ("cc1 Triangles=own", "l4 l5 m9"),
        ("cc1 LongJumps=true", "g5 j5"),
        ("cc1 Seats=NW", "h8 i7"),
        ("cc1", "p1 p2 o1 o2 o3 n2 n3 n4 m6 l6"),
        ("cc1 GoalLock=true", "p1 p2 o1 o2 o3 n1 n2 n3 n4 m6"),
    ] {
        let game = composed(words, &[army]);
        let shortest = shortest_way(&game);
        assert_eq!(
            solved(&game, &Limits::depth(200)),
            (Score::Mate(shortest), shortest as usize),
            "{words} {army}"
        );
    }
}

#[test]
fn the_crossing_takes_27_moves_and_claims_no_proof() {
    let game = Game::new(&config("cc1")).unwrap();
    assert_eq!(solved(&game, &Limits::nodes(3_000_000)), (Score::Cp(-2700), 27));
}

#[test]
fn with_long_jumps_the_network_finds_a_shorter_crossing_than_the_hce() {
    let game = Game::new(&config("cc1 LongJumps=true")).unwrap();
    let length = |eval| {
        let mut engine = engine(|options| options.eval = eval);
        search(&mut engine, &game, &Limits::nodes(2_000)).lines[0].pv.len()
    };
    let (net, hand) = (length(Eval::Net), length(Eval::Hand));
    assert!(net < hand, "{net} moves against {hand}");
}

#[test]
fn a_peg_that_can_never_leave_still_gets_an_answer() {
    let game = composed("cc1 Triangles=own", &["e1"]);
    assert_eq!(
        search(&mut Engine::default(), &game, &Limits::depth(200)).best_move(),
        Some(qiju::Move::Pass)
    );
}

#[test]
fn each_first_move_gets_its_own_way() {
    let game = composed("cc1", &["l5"]);
    let lines = search(&mut engine(|options| options.multi_pv = 6), &game, &Limits::depth(200)).lines;
    let scores: Vec<Score> = lines.iter().map(|line| line.score).collect();
    assert_eq!(scores, [2, 2, 3, 3, 4, 4].map(Score::Mate));
}

#[test]
fn the_mover_wins_an_even_race_unless_the_other_has_a_last_reply() {
    let armies = [&format!("{NINE_NORTH} k4")[..], &format!("{NINE_SOUTH} g4")];
    let score =
        |words| search(&mut Engine::default(), &composed(words, &armies), &Limits::depth(200)).lines[0].score;
    assert_eq!(score("cc2"), Score::Mate(3));
    assert_eq!(score("cc2 LastReply=true"), Score::Cp(0));
}
