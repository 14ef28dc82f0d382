//! `qiju puzzles`, and `qiju play --puzzles`.

use crate::analyze::THROWN_AWAY;
use crate::support::{Desk, LAYOUT, encodings, objects, qiju};

const TWO_MOVES: &str = "cc2 solution=\"d1e5 n1m5 c2e6\" theme=build-ladder startpos\n";

#[test]
fn mined_puzzles_are_records_that_play_sets() {
    let desk = Desk::new();
    desk.write("games", THROWN_AWAY.repeat(2));
    desk.run("puzzles --nodes 200 games -o found", "").ok();
    assert_eq!(desk.read("found").matches("solution=b11b12 theme=take-flag").count(), 1);
    desk.run("check found", "").ok();
    let json = desk.run("puzzles --nodes 200 --json --seat p1 games", "").ok();
    assert_eq!(objects(&json)[0]["solution"], serde_json::json!(["b11b12"]));
    desk.write("found.json", json);
    for file in ["found", "found.json"] {
        let screen = desk.run(&format!("play --puzzles {file}"), "b11b12\nquit\n").ok();
        assert!(
            screen.contains("Solved.") && screen.ends_with("You solved 1 of 1 without help.\n"),
            "{screen}"
        );
    }
    qiju("puzzles --margin 0", "").refused(2, "--margin");
}

#[test]
fn a_solver_gets_replies_hints_and_second_tries() {
    let desk = Desk::new();
    desk.write("two", TWO_MOVES.repeat(2));
    let screen = desk.run("play --puzzles two", "d1d2\nd4e8\nhint\nhint\nd1e5\nc2e6\nskip\n").ok();
    let mut rest = &screen[..];
    for text in [
        "Puzzle 1 of 2",
        "d2 is occupied",
        "There is a better move",
        "Prepare a chain.",
        "Look at d1.",
        "p2 replies n1m5.",
        "Solved.",
        "The solution is d1e5 n1m5 c2e6.",
        "You solved 0 of 2",
    ] {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("{text} in {screen}")).1;
    }
}

#[test]
fn a_hidden_puzzle_shows_only_what_its_seat_saw() {
    let desk = Desk::new();
    let screens = ["MGBRDCTPDBXERXTCEPLCLFLPE", "MRBGDCTPDBXERXTCEPLCLPLFE"].map(|p2| {
        desk.write("dark", format!("junqi-dark solution=c6c7 setup1={LAYOUT} setup2={p2} startpos"));
        desk.run("play --puzzles dark", "a6a7\nc6c7\n").ok()
    });
    assert!(screens[0] == screens[1] && screens[0].contains("Solved."), "{}", screens[0]);
}

#[test]
fn a_bad_line_spoils_no_other_puzzle() {
    let desk = Desk::new();
    for bytes in encodings(&format!("# 题目\r\ncc2 startpos\r\n{TWO_MOVES}")) {
        desk.write("mixed", bytes);
        let screen = desk.run("play --puzzles mixed --lang zh", "skip\n").refused(1, "mixed: 第 2 行");
        assert!(screen.contains("答案是 d1e5"), "{screen}");
    }
    desk.write("none", "");
    desk.run("play --puzzles none", "").refused(2, "holds no puzzle");
}
