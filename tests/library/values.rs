//! Views, beliefs, geometry, verdicts and pictures as typed values.

use std::fmt::Debug;

use qiju::{Config, Game, Move, Names, Picture, Seat, Seed, Status, Variant, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json, to_value};

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(from_value::<T>(to_value(&value).unwrap()).unwrap(), value);
}

fn dealt(variant: Variant, seed: u64) -> Game {
    let mut config = Config::new(variant);
    config.set_seed(Seed::from(seed));
    Game::new(&config).unwrap()
}

#[test]
fn a_chosen_move_is_played_as_a_written_one_is() {
    for &variant in Variant::ALL {
        let (mut chosen, mut written) = (dealt(variant, 2), dealt(variant, 2));
        for ply in 0..300 {
            let moves = written.legal_moves();
            let played = chosen.play_chosen(|count| {
                assert_eq!(count, moves.len());
                // Now and then a number that is too high.
                ply * 7919 % (count + 1)
            });
            assert_eq!(played.is_ok(), !moves.is_empty(), "{variant}");
            let Ok(mv) = played else { break };
            written.replay(&mv.into()).unwrap();
            assert_eq!((chosen.fen(), chosen.status()), (written.fen(), written.status()));
        }
        assert!(chosen.moves().eq(written.moves()), "{variant}");
    }
}

#[test]
fn every_value_is_read_back_in_every_variant() {
    for &variant in Variant::ALL {
        let mut game = dealt(variant, 1);
        for ply in 0..40 {
            let Some(mover) = game.status().turn() else { break };
            let view = game.seat_view(mover).unwrap();
            assert_eq!(view.legal_moves, game.legal_moves());
            assert_eq!(view.fen, game.seen_by(mover).unwrap().fen());
            assert_round_trip(game.play(&view.legal_moves[ply * 7 % view.legal_moves.len()].into()).unwrap());
            assert_round_trip(view);
        }
        assert_round_trip(game.beliefs(Seat::P1).unwrap());
        assert_round_trip(game.geometry());
        game.undo().unwrap();
        assert_round_trip(game.play(&"resign@p1".parse().unwrap()).unwrap());
    }
}

#[test]
fn games_that_look_alike_to_a_seat_give_it_the_same_values() {
    let with_enemy = |layout: &str| {
        let mut config = Config::new(Variant::JunqiDark);
        config.set_up(Seat::P1, "MGDDEBBRRTTCCCPPPEEXXFLLL".parse().unwrap()).unwrap();
        config.set_up(Seat::P2, layout.parse().unwrap()).unwrap();
        Game::new(&config).unwrap()
    };
    let dark = [with_enemy("MGDDEBBRRTTCCCPPPEEXXFLLL"), with_enemy("GMEDDBBRRTTCCCPPPEEXXLLFL")];
    for [one, other] in [dark, [dealt(Variant::JunqiFlip, 1), dealt(Variant::JunqiFlip, 2)]] {
        let seen = |game: &Game| {
            let picture = Picture::seen_by(game, Seat::P1).unwrap();
            (
                game.seat_view(Seat::P1),
                game.beliefs(Seat::P1),
                picture.svg(Names::Letters),
                picture.text(Names::Chinese),
            )
        };
        assert_ne!(one.pieces(), other.pieces());
        assert_eq!(seen(&one), seen(&other));
    }
}

#[test]
fn what_is_no_such_value_is_refused() {
    assert!(from_value::<Seat>(json!("p7")).unwrap_err().to_string().contains("'p7' is not a seat"));
    assert!(from_value::<Move>(json!("a6a7:wins")).is_err());
    assert!(from_value::<Status>(json!({ "turn": "p1", "winner": ["p1"], "reason": "flag" })).is_err());

    let mut verdict = to_value(dealt(Variant::Cc2, 0).play(&"d1e5".parse().unwrap()).unwrap()).unwrap();
    verdict["out"] = json!(vec!["p1"; 99]);
    assert!(from_value::<Verdict>(verdict).is_err());
    assert!(dealt(Variant::Cc2, 0).seat_view("p3".parse().unwrap()).is_err());
}
