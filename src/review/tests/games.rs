//! Whole reviews, with real searches.

use std::collections::BTreeSet;

use super::*;
use crate::game::{Language, Outcome, Seat, Seats};
use crate::render::Names;
use crate::render::chart::Mark;
use crate::review::{Luck, Motif};
use crate::search::Score;

/// p1's commander attacks a piece on a7 that may be anything but a bomb, a mine or the flag.
fn dark_game(p2: &str) -> Game {
    let text =
        format!("junqi-dark setup1=MGBRDCTPDBXERXTCEPLCLFLPE setup2={p2} startpos moves a6a7 c7b8 c6b5");
    text.parse::<Record>().unwrap().game().unwrap()
}

const LAYOUTS: [&str; 2] = ["MGBRDCTPDBXERXTCEPLCLFLPE", "MRBGDCTPDBXERXTCEPLCLPLFE"];

#[test]
fn every_reason_in_the_sample_games_is_true() {
    let mut codes = BTreeSet::new();
    for (game, nodes) in [
        (sample(CHECKERS, 1), 100),
        (after(&sample(CHECKERS, 7), 30), 30),
        (ending(&sample(JUNQI, 1), 50), 200),
        (after(&sample(JUNQI, 3), 24), 40),
        (sample(JUNQI, 6), 200),
        (ending(&sample(JUNQI4, 1), 24), 200),
    ] {
        for judged in review(&game, &options(nodes)).analysis {
            assert_eq!(judged.mark.is_some(), judged.reason.is_some());
            let Some(reason) = judged.reason else { continue };
            println!("{} ply {}: {reason:?}", game.variant(), judged.ply);
            replay::check(&after(&game, judged.ply - 1), &judged.pv, &judged.best_pv, &reason);
            codes.insert(reason.code);
        }
    }
    assert!(codes.len() >= 6, "{codes:?}");
}

#[test]
fn scores_agree_from_one_ply_to_the_next() {
    let analysis = review(&ending(&sample(CHECKERS, 1), 22), &options(2000)).analysis;
    for [judged, next] in analysis.array_windows() {
        let expected = match next.best_score {
            Score::Cp(hundredths) => Score::Cp(-hundredths),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
        };
        assert_eq!(judged.score, expected, "ply {}", judged.ply);
        assert!((judged.chance + next.best_chance - 1.0).abs() < 0.002, "ply {}", judged.ply);
    }
    // p1 stood level, or had a level game handed to it, and lost. So one of its moves must have a mark.
    assert!(analysis.iter().any(|judged| judged.seat == Seat::P1 && judged.best_chance > 0.25));
    assert!(analysis.iter().any(|judged| judged.seat == Seat::P1 && judged.mark.is_some()));
}

#[test]
fn one_seat_is_judged_against_the_others_best_play() {
    let game = played(position(Variant::JunqiOpen, "b1=1F b12=2F b2=1M a2=2D"), "b2c2 a2b2 c2c3 b2b1");
    let review = review(&game, &ReviewOptions { seats: Seats::only(Seat::P1), ..options(300) });
    assert_eq!(review.analysis.iter().map(|judged| judged.ply).collect::<Vec<_>>(), [1, 3]);
    assert!(review.analysis.iter().all(|judged| judged.mark == Some(Mark::Blunder)));
    assert_eq!(
        review.turning_points.iter().map(|point| (point.ply, point.after)).next_back(),
        Some((3, 0.0))
    );
    assert!(review.summary[0].accuracy < Some(10.0));
}

#[test]
fn an_attack_has_the_odds_that_its_player_had() {
    let game = dark_game(LAYOUTS[0]);
    let review = review(&game, &options(1));
    let attack = review.analysis[0].attack.unwrap();
    let beliefs = game.restarted().beliefs(Seat::P1).unwrap();
    let commander = beliefs.iter().find(|belief| belief.point.to_string() == "a7").unwrap().chance("M");
    assert!(
        (attack.odds.trades - commander).abs() < 0.001 && (attack.odds.wins + commander - 1.0).abs() < 0.001
    );
    assert_eq!(
        (attack.odds.loses, attack.guess.loses, attack.outcome, attack.luck),
        (0.0, 0.0, Outcome::Wins, None)
    );
    assert!(review.analysis[1..].iter().all(|judged| judged.attack.is_none()));

    let unlucky = played(
        dark_game("DGBRMCTPDBXERXTCEPLCLFLPE").seen_by(Seat::P1).unwrap().restarted(),
        "a6a7:trades:flag@b1:flag@d12",
    );
    assert_eq!(super::review(&unlucky, &options(1)).analysis[0].attack.unwrap().luck, Some(Luck::Unlucky));
}

#[test]
fn a_seats_review_and_page_hold_nothing_that_it_could_not_know() {
    let seen = LAYOUTS.map(|layout| {
        let mut record = record(&dark_game(layout));
        record.set_tag("layout", layout).unwrap();
        let review =
            review(&dark_game(layout), &ReviewOptions { seats: Seats::only(Seat::P1), ..options(40) });
        (review.html(&record, Language::English, Names::Letters).unwrap(), review)
    });
    assert_eq!(seen[0], seen[1]);
}

#[test]
fn hindsight_sees_the_true_board_and_leaves_the_decisions_alone() {
    let game = played(position(Variant::JunqiDark, "b1=1F d12=2F b12=2L d11=1M a9=2M e1=1C"), "d11c11");
    let mut with_hindsight = review(&game, &ReviewOptions { hindsight: true, ..options(40) });
    let truth = with_hindsight.analysis[0].hindsight.take().unwrap();
    assert_eq!((truth.best, truth.best_score), (moves("d11d12")[0], Score::Mate(1)));
    assert_eq!(truth.reason.unwrap().code, Motif::MissesWin);
    let mut without = review(&game, &options(40));
    assert!(without.analysis[0].best_score != Score::Mate(1));
    (with_hindsight.analysis[0].comment, without.analysis[0].comment) = (None, None);
    assert_eq!(with_hindsight, without);

    let view = Record::seen_by(&game, Seat::P1).unwrap();
    let refusal = Reviewer::new(&view, &ReviewOptions { hindsight: true, ..options(1) }).err().unwrap();
    assert_eq!(refusal.text(), "hindsight needs every piece, and the record lacks some");
}

#[test]
fn every_variant_is_reviewed_and_drawn() {
    for &variant in Variant::ALL {
        let mut game = Game::new(&Config::new(variant)).unwrap();
        for _ in 0..2 {
            game.replay(&game.legal_moves()[0].into()).unwrap();
        }
        game.replay(&Move::Draw.into()).unwrap();
        let review = review(&game, &ReviewOptions { hindsight: true, multi_pv: 2, ..options(16) });
        assert!(review.complete && review.analysis.len() == 2, "{variant}");
        assert!(
            review.analysis.iter().all(|it| it.hindsight.is_some() == variant.has_secrets()),
            "{variant}"
        );
        assert_eq!(serde_json::from_str::<Review>(&serde_json::to_string(&review).unwrap()).unwrap(), review);
        assert!(review.html(&record(&game), Language::Chinese, Names::Chinese).unwrap().contains("和棋"));
        assert!(review.html(&record(&after(&game, 1)), Language::English, Names::Chinese).is_err());
    }
}

#[test]
fn a_review_that_is_stopped_can_go_on_to_the_same_end() {
    let game = after(&sample(CHECKERS, 1), 6);
    let (mut reviewer, signals) = (Reviewer::new(&record(&game), &options(100)).unwrap(), Signals::default());
    let stop_at_two = |done, _| {
        if done == 2 {
            signals.stop();
        }
    };
    let part = reviewer.run(&signals, stop_at_two).unwrap();
    assert_eq!((part.complete, part.analysis.iter().map(|judged| judged.ply).collect()), (false, vec![5, 6]));
    assert!(reviewer.step(&signals).unwrap());
    assert_eq!(reviewer.progress(), (2, 6));
    assert_eq!(reviewer.run(&Signals::default(), |_, _| {}).unwrap(), review(&game, &options(100)));
}
