//! What needs a clock that stands still, or very many requests. tests/board has the rest.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::*;
use crate::fuzzing::Memory;
use crate::game::Seed;

fn ask(lobby: &mut Lobby, name: &str, fields: &Value) -> Value {
    let Next::Respond(response) = lobby.answer(name, fields.to_string().as_bytes(), Duration::ZERO) else {
        panic!("{name} was not answered at once");
    };
    serde_json::from_str(&response.body).unwrap()
}

fn players(kinds: &str) -> Vec<Value> {
    kinds.split(' ').map(|kind| json!({"kind": kind, "color": "red"})).collect()
}

#[test]
fn a_bank_runs_for_the_mover_gains_its_increment_and_survives_a_restart() {
    let host = Memory::new();
    let (mut lobby, clock) = (host.lobby(), json!({"seconds": 60, "total": true, "increment": 2}));
    ask(
        &mut lobby,
        "create",
        &json!({"variant": "cc3", "players": players("here here here"), "clock": clock}),
    );
    let key = &host.keys()[0];
    host.pass(Duration::from_secs(10));
    ask(&mut lobby, "resign", &json!({"key": key, "seat": "p3"}));
    host.pass(Duration::from_secs(5));
    let state = ask(&mut lobby, "move", &json!({"key": key, "move": "d1e5", "ply": 1}));
    assert_eq!(state["clock"]["left"], json!({"p1": 47_000, "p2": 60_000, "p3": 60_000}));

    host.pass(Duration::from_secs(1000));
    let mut lobby = host.lobby();
    lobby.restore("game", &host.text().unwrap()).unwrap();
    host.pass(Duration::from_secs(59));
    let watch = json!({"key": key, "version": state["version"]});
    let next = lobby.answer("watch", watch.to_string().as_bytes(), Duration::ZERO);
    assert!(matches!(next, Next::Wait { at_most, .. } if at_most == Duration::from_secs(1)));
    host.pass(Duration::from_secs(1));
    assert_eq!(ask(&mut lobby, "watch", &watch)["verdicts"][2]["move"], "timeout@p2");
    let again = ask(&mut lobby, "undo", &json!({"key": key, "ply": 3}));
    assert_eq!((&again["clock"]["running"], &again["clock"]["left"]["p2"]), (&json!("p2"), &json!(10_000)));
}

#[test]
fn after_any_requests_the_stored_game_is_the_one_shown_and_no_rival_piece_is() {
    let names = ["move", "undo", "consent", "redo", "ready", "unready", "reinvite", "join", "resign"];
    let mut rng = Seed::from(7).rng(0);
    let mut accepted = [0; 9];
    for _ in 0..3 {
        let host = Memory::new();
        let mut lobby = host.lobby();
        ask(
            &mut lobby,
            "create",
            &json!({"variant": "junqi4-dark", "players": players("here link link link")}),
        );
        for step in 0..300 {
            let (person, keys) = (rng.random_range(0..4), host.keys());
            let open = json!({"key": keys[person]});
            let state = ask(&mut lobby, "open", &open)["state"].take();
            let choice = *[0, 0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 7, 7, 8].choose(&mut rng).unwrap();
            // An undo or a redo needs all four people, whom chance alone would seldom bring together.
            let choice = match (state["undo"].is_object(), state["can_redo"] == true) {
                (true, _) if rng.random_bool(0.9) => 2,
                (false, true) if rng.random_bool(0.5) => 3,
                _ => choice,
            };
            let (name, plies) = (names[choice], state["verdicts"].as_array().map_or(0, Vec::len));
            if name == "resign" && step < 150 {
                continue;
            }
            let fields = json!({
                "key": keys[person],
                "invitation": keys[person],
                "seat": if name == "reinvite" { json!("p2") } else { state["seat"].clone() },
                "move": state["moves"].as_array().and_then(|moves| moves.choose(&mut rng)),
                "ply": if name == "consent" { state["undo"]["ply"].clone() } else { json!(plies) },
                "agree": true,
            });
            if !ask(&mut lobby, name, &fields)["code"].is_null() {
                continue;
            }
            accepted[choice] += 1;
            let (shown, mut restarted) = (ask(&mut lobby, "open", &open), host.lobby());
            restarted.restore("game", &host.text().unwrap()).unwrap();
            assert_eq!(ask(&mut restarted, "open", &open), shown);
            let state = &shown["state"];
            for piece in state["pieces"].as_array().into_iter().flatten().filter(|_| state["phase"] != "over")
            {
                assert!(piece["owner"] == state["seat"] || piece["letter"] == "U" || piece["letter"] == "F");
            }
        }
    }
    assert!(!accepted.contains(&0), "{accepted:?}");
}
