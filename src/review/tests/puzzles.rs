//! Mining puzzles, and reading them back.

use super::*;
use crate::game::Seat;
use crate::review::{Puzzle, PuzzleMiner, PuzzleOptions, Theme};

fn mine(record: &Record, nodes: u64) -> Vec<Puzzle> {
    let options = PuzzleOptions { limits: Limits::nodes(nodes), ..PuzzleOptions::default() };
    PuzzleMiner::new(record, &options).unwrap().run(&Signals::default(), |_, _| {}).unwrap()
}

#[test]
fn a_puzzle_is_a_record_that_reads_back() {
    let mut source =
        record(&played(position(Variant::JunqiOpen, "b1=1F b12=2F b11=1M b2=2M"), "b11c11 b2b1"));
    [("event", "club night"), ("result", "p2")]
        .iter()
        .for_each(|(key, value)| source.set_tag(key, value).unwrap());
    let puzzle = mine(&source, 200).remove(0);
    let text = puzzle.record.to_string();
    assert!(
        text.starts_with(
            r#"junqi-open event="club night" solution=b11b12 theme=take-flag difficulty=1 fen "#
        ),
        "{text}"
    );
    assert_eq!(Puzzle::from_record(text.parse().unwrap()).unwrap(), puzzle);
    assert_eq!(serde_json::from_str::<Puzzle>(&serde_json::to_string(&puzzle).unwrap()).unwrap(), puzzle);
}

#[test]
fn two_good_moves_make_no_puzzle() {
    let game = played(position(Variant::JunqiOpen, "b1=1F b12=2F b11=1M a12=1G b2=2M"), "b11c11");
    assert_eq!(mine(&record(&game), 200), []);
}

#[test]
fn a_hidden_puzzle_holds_only_what_the_seat_knew() {
    // p2's commander is dead, so its flag is shown. The piece that is about to take p1's is hidden.
    let puzzles = ["2G", "2C"].map(|attacker| {
        let pieces = format!("b1=1F b12=2F b11=1M e2=1P b2={attacker} e12=2L");
        let mut source = record(&played(position(Variant::JunqiDark, &pieces), "b11c11"));
        source.set_tag("attacker", attacker).unwrap();
        mine(&source, 100)
    });
    assert_eq!(puzzles[0], puzzles[1]);
    let [puzzle] = &puzzles[0][..] else { panic!("{puzzles:?}") };
    assert_eq!((&puzzle.solution, puzzle.theme), (&moves("b11b12"), Theme::TakeFlag));
    assert!(!puzzle.record.game().unwrap().knows_pieces_of(Seat::P2));
}

#[test]
fn a_record_that_is_no_puzzle_says_why() {
    for (text, cause) in [
        ("cc2 startpos", "solution: a puzzle needs this tag"),
        ("cc2 solution=d1d2 startpos", "solution: d1d2: d2 is occupied"),
        ("cc2 solution=d1e5,n1m5 startpos", "it must end with a move of p1"),
        ("cc2 solution=draw startpos", "'draw' is no move on the board"),
        ("cc2 solution=d1e5 startpos moves draw", "the game is over"),
        (&format!("cc2 solution={} startpos", "d1e5,".repeat(65)), "at most 64 moves"),
    ] {
        let refusal = Puzzle::from_record(text.parse().unwrap()).unwrap_err();
        assert!(refusal.text().contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_solver_is_told_what_the_game_has_shown() {
    let told = |game: &Game, seat| crate::review::briefing(game, seat, crate::Language::English).unwrap();
    let dark = position(Variant::JunqiDark, "b1=1F b12=2F a1=1M e6=1D e7=2G a12=2M d12=2C");
    assert_eq!(told(&played(dark, "e6e7 e7d7"), Seat::P1)[0], "d7: commander or army");
    let flip = position(Variant::JunqiFlip, "b1=1F b12=2F a1=1M e7=2G c1=2e c2=2e");
    assert_eq!(told(&flip, Seat::P2), ["p2 plays army 2.", "Face down, army 2: engineer ×2"]);
}

#[test]
fn a_solution_goes_on_while_each_move_is_the_only_one() {
    // Either division is two steps from the other flag, so only the shortest way wins.
    let game = played(position(Variant::JunqiOpen, "b1=1F b12=2F b10=1D b3=2D"), "b10c9");
    let puzzle = mine(&record(&game), 2000).remove(0);
    assert_eq!((puzzle.solution.len(), puzzle.solution.last()), (3, moves("b11b12").last()));
}
