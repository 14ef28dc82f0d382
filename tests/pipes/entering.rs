//! `qiju play --enter`, and `qiju play` in Chinese.

use crate::support::{Desk, qiju};

const DARK: &str = "junqi-dark --enter --layout p1=MGDDEBBRRTTCCCPPPEEXXFLLL";

/// Plays with these flags and lines, and gives the screen and the saved record, which must be legal.
fn play(flags: &str, typed: &str) -> (String, String) {
    let desk = Desk::new();
    let screen = desk.run(&format!("play --nodes 30 --seed 1 --save game {flags}"), typed).refused(0, "game");
    qiju("check", desk.read("game")).ok();
    (screen, desk.read("game"))
}

fn moves(record: &str) -> &str {
    record.split_once(" moves ").map_or("", |(_, moves)| moves.trim())
}

#[track_caller]
fn assert_says(screen: &str, sentences: &[&str]) {
    sentences.iter().for_each(|said| assert!(screen.contains(said), "{said}: {screen}"));
}

#[test]
fn a_dark_game_is_entered_with_its_outcomes() {
    let typed = "MGDDEBBRRTTCCCPPPEEXXFLLL\nok\nc6c7\nc6 c7 loses\na7b8\n2. a6a7 e7>e6\nskip\nc7c6\na7a8 trades\nresign p1\n";
    let (screen, record) = play("junqi-dark --enter", typed);
    assert_says(&screen, &["add :wins, :loses or :trades", "SkipLimit is now 250", "p2 wins: resignation"]);
    assert!(!screen.contains("Try "), "{screen}");
    assert!(
        record.starts_with("junqi-dark entered=p1 result=p2 rules SkipLimit=250 fen 2U2U2U2U2U/"),
        "{record}"
    );
    assert_eq!(
        moves(&record),
        "c6c7:loses a7b8:quiet a6a7:quiet e7e6:wins skip@p1 c7c6:quiet a7a8:trades:flag@b1 resign@p1"
    );
}

#[test]
fn an_impossible_outcome_is_traced_and_corrected() {
    let typed = "c6c7 loses\na7b8\nd6d5\ne7d8\nd5c6 d8e7\nc6c7 wins\ncorrect 1 wins\ncorrect 1 a6b5\ncorrect 9 wins\n\
                 correct 1 c6c7 trades\ncorrect\n";
    let (screen, record) = play(DARK, typed);
    assert_says(
        &screen,
        &[
            "':wins'\nIt contradicts move 1 (c6c7 attacks and loses).\n",
            "Corrected: 1. p1 c6c7 attacks and wins. Later moves kept: 5.",
            "kept: 3.\nmove 5: d5c6:quiet: c6 is occupied",
            "the right move 5, or correct an earlier one:\n5. d5c6:quiet  6. d8e7:quiet\n",
            "there is no move 9: the game has 4",
            "write a move's number",
        ],
    );
    assert_eq!(moves(&record), "c6c7:trades a7b8:quiet d6d5:quiet e7d8:quiet d5c6:quiet d8e7:quiet");
}

#[test]
fn typing_the_right_move_brings_back_those_that_were_set_aside() {
    let (_, record) = play("--enter", "d1e5 n1m5 e5f5 n2m6 d2e7\ncorrect 1 d1e6\ne6f5\n");
    assert_eq!(moves(&record), "d1e6 n1m5 e6f5 n2m6 d2e7");
}

#[test]
fn a_line_is_made_whole_or_not_at_all() {
    let (screen, record) = play(DARK, "a6b5 a7b8 b5a7\n1.\nnonsense\na6b5 a7b8\nundo\nundo\nredo\nhistory\n");
    assert_says(
        &screen,
        &["move 3: b5a7: ", "'1.' is neither", "'nonsense' is neither", "history\n1. p1 a6b5\n"],
    );
    assert_eq!(moves(&record), "a6b5:quiet");
}

#[test]
fn a_flip_game_begins_with_every_piece_unknown() {
    let (screen, record) =
        play("junqi-flip --enter", "a6\na6 1M\na7 1司令\na7 2旅长\na6a7 loses\na6a7\ncorrect 2 2X\n");
    assert_says(
        &screen,
        &["as in :2M", "It contradicts move 1 (a6 turns up army 1's commander).", "together with move 1"],
    );
    assert_eq!((record.matches("0U").count(), moves(&record)), (50, "a6a6:1M a7a7:2X a6a7:trades"));
}

#[test]
fn an_outcome_is_checked_where_every_piece_is_known() {
    let flags = format!("{} --layout p2=MGDDEBBRRTTCCCPPPEEXXFLLL", DARK.replace("dark", "open"));
    let (screen, record) = play(&flags, "a6a7 loses\na6a7 wins\ncorrect 1 trades\n");
    assert_eq!((screen.matches("the move is a6a7:wins").count(), moves(&record)), (2, "a6a7"));
}

#[test]
fn advice_comes_once_on_each_of_ones_own_turns() {
    let typed = "d1e5\nmoves\nn1m5\ne5f5\nadvise off\nn2m6\nf5g5\n";
    let (screen, record) = play("--seat p2 --advise", typed);
    let advised: Vec<_> = screen.split("Try ").skip(1).map(|rest| rest.lines().nth(1).unwrap()).collect();
    assert_eq!((advised, moves(&record)), (vec!["p2> moves", "p2> advise off"], "d1e5 n1m5 e5f5 n2m6 f5g5"));
}

#[test]
fn only_the_layouts_that_one_sees_are_asked_for() {
    for (flags, asked, unknown) in [
        ("junqi4-dark --seat p2", "p2", 75),
        ("junqi4-team --seat p2", "p2p4", 50),
        ("junqi-open --enter", "p1p2", 0),
        ("junqi-dark --seat none", "", 50),
        ("junqi-dark --enter --layout p2=best", "", 25),
    ] {
        let (screen, record) = play(flags, "ok\nok\n");
        let seats: String = screen.lines().filter_map(|line| line.strip_suffix(" layout> ok")).collect();
        assert_eq!((&*seats, record.matches('U').count()), (asked, unknown), "{flags}");
    }
}

#[test]
fn an_entered_game_is_resumed_as_one() {
    let desk = Desk::new();
    desk.run(&format!("play {DARK} --save game"), "c6c7 loses\n").refused(0, "Saved");
    desk.run("play --resume game", "a7b8\ncorrect 1 trades\n").refused(0, "Saved");
    assert_eq!(moves(&desk.read("game")), "c6c7:trades a7b8:quiet");
    desk.run("play --resume game --players human", "").refused(2, "--enter goes on");
}

#[test]
fn a_scoresheet_with_a_slip_is_mended_and_left_as_it_is() {
    let (desk, sheet) = (Desk::new(), "junqi-flip\n1. a6:1M a7:1M\n2. e6:1G skip@p2\n");
    desk.write("sheet", sheet);
    let screen =
        desk.run("play --enter --resume sheet", "correct 2 2M\n").refused(0, "qiju-junqi-flip-1.txt");
    assert_says(&screen, &["move 2: a7a7:1M: ", "It contradicts move 1", "Later moves kept: 2."]);
    assert_eq!(moves(&desk.read("qiju-junqi-flip-1.txt")), "a6a6:1M a7a7:2M e6e6:1G skip@p2");
    assert_eq!(desk.read("sheet"), sheet);
}

#[test]
fn against_the_engine_redo_brings_back_its_answer_and_nothing_is_corrected() {
    let (_, played) = play("", "d1e5\n");
    let (screen, redone) = play("", "redo\nd1e5\nundo\nredo\ncorrect 1 d1e6\n");
    assert_says(&screen, &["there is no move to make again", "'correct 1 d1e6' is neither"]);
    assert_eq!(redone, played);
}

#[test]
fn play_speaks_chinese() {
    for flag in ["--lang zh", "--option Language=zh"] {
        let typed = "X\nMGDDEBBRRTTCCCPPPEEXXFLLL\nok\nc6c7负\na7b8 d6c6 e7d8\nc6c7 胜\nhelp\nresign\n";
        let (screen, _) = play(&format!("junqi-dark --advise {flag}"), typed);
        assert_says(
            &screen,
            &[
                "这里有 1 枚",
                "试试 ",
                "它与第 1 手（c6c7 进攻阵亡）矛盾。",
                "恢复悔掉的棋",
                "p2 获胜：认输。",
            ],
        );
        assert!(!screen.contains(" the ") && !screen.contains(" to move"), "{screen}");
    }
}
