//! Games as people type them: over several lines, numbered, with tags, comments and names, and as any JSON.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Desk, LAYOUT, Run, encodings, objects, qiju};

const CLEAN: &str = "cc2 startpos moves d1e5 n1m5 c2e6 o3m7\n";

/// Runs `qiju` on a file with this content.
fn on_file(words: &str, content: impl AsRef<[u8]>) -> Run {
    let desk = Desk::new();
    desk.write("g", content);
    desk.run(&format!("{words} g"), "")
}

#[test]
fn each_way_of_typing_gives_the_same_game_alone_and_among_others() {
    for typed in [
        "cc2 startpos moves d1e5 n1m5\nc2e6 o3m7",
        "cc2\nstartpos\nmoves\nd1e5\n\nn1m5\nc2e6\no3m7",
        "cc2\n1. d1e5 n1m5\n2. c2e6 o3m7",
        "cc2\n1. d1e5\n1. ... n1m5\n2. c2e6\n2. … o3m7",
        "cc2 startpos\n\n1.d1e5 1...n1m5\n\n2) c2e6 (2) o3m7 *",
        "cc2:\n1\td1 - e5\tn1 - m5\n2\tc2->e6\to3→m7",
        "cc2 d1e5; n1m5; c2e6 - o3m7.",
        "cc2\n1d1–e5\n2n1–m5\n3\nc2–e6\n4\no3>m7",
        "cc2\n1,d1e5,n1m5\n2,c2e6,o3m7",
        "cc2 startpos moves ｄ１ｅ５，ｎ１ｍ５，ｃ２ｅ６，ｏ３ｍ７",
        "ｃｃ２　ｓｔａｒｔｐｏｓ　ｍｏｖｅｓ　１．ｄ１－ｅ５、ｎ１ｍ５；\n２、ｃ２ｅ６ ｏ３ｍ７。",
        "[Variant \"cc2\"]\n\n1. d1e5 n1m5 2. c2e6\no3m7 *",
        "```text\nload cc2 startpos moves d1e5 n1m5 c2e6 o3m7\n```",
        "[\n  {\n    \"variant\": \"cc2\",\n    \"moves\": [\n\"d1e5\", \"n1m5\",\n\"c2e6\", \"o3m7\"]\n  }\n]",
        "{\"variant\": \"cc2\",\n \"moves\": \"1. d1e5 n1m5 2. c2e6 o3m7\"}",
        "[\"cc2 startpos moves d1e5 n1m5 c2e6 o3m7\"]",
    ] {
        assert_eq!(on_file("convert", typed).ok(), CLEAN, "{typed}");
        assert_eq!(
            on_file("convert", format!("{CLEAN}{typed}\r\n{typed}\n{CLEAN}")).ok(),
            CLEAN.repeat(4),
            "{typed}"
        );
    }
}

#[test]
fn a_bare_list_of_moves_takes_its_variant_and_rules_from_flags() {
    let lists = "d1e5 n1m5\nc2e6 o3m7\n\nd1e5 n1m5 c2e6 o3m7\n1. d1e5 n1m5\n\n2. c2e6 o3m7 *\nd1e5 n1m5 c2e6 o3m7\n\
                 [\"d1e5\", \"n1m5\", \"c2e6\", \"o3m7\"]\n";
    assert_eq!(on_file("convert --variant cc2", lists).ok(), CLEAN.repeat(5));
    assert_eq!(qiju("convert --variant cc2", lists).ok(), CLEAN.repeat(5));
    assert_eq!(qiju("convert", "d1e5 n1m5\nc2e6").refused(1, "give --variant"), "");
    let ruled = qiju("convert --variant cc2 --preset ccerl --option First=p2", "n1m5\ncc3 startpos").ok();
    assert!(ruled.starts_with("cc2 First=p2 Triangles=open ") && ruled.contains("\ncc3 First=p2"), "{ruled}");
    qiju("check --option Threads=2", CLEAN).refused(2, "no house rule 'Threads'");
    qiju("selfplay --preset qq", "").refused(2, "the preset qq is not for cc2");
}

#[test]
fn tags_comments_and_marks_survive_convert_and_json() {
    let typed = "# club games\n[Variant \"cc2\"]\n[Event \"club night\"] [Site “棋社”]\n[triangles \"own\"]\n\n\
                 {before} 1. d1e5! n1m5 {too\ncc2 is slow \\} C:\\games}\n# a line\n\
                 2. c2e6 $14 (2. c1e7 (or not)) o3m7？！ ; the rest, 好棋\n# the end\n";
    let clean = "# club games\ncc2 Event=\"club night\" Site=棋社 Triangles=own startpos moves {before} d1e5! n1m5 \
                 {too cc2 is slow \\} C:\\games} {a line} c2e6 $14 {2. c1e7 (or not)} o3m7?! {the rest, 好棋}\n# the end\n";
    for bytes in encodings(typed) {
        assert_eq!(on_file("convert", bytes).ok(), clean);
    }
    let json = qiju("convert --to json", clean).ok();
    assert_eq!(objects(&json)[0]["comments"][1], serde_json::json!({ "ply": 1, "mark": "!" }));
    for ply in ["1", "1.0", "\"1\""] {
        assert_eq!(qiju("convert", json.replace("\"ply\":1,", &format!("\"ply\":{ply},"))).ok(), clean);
    }
    assert_eq!(qiju("convert --seat p1", clean).ok().matches(['#', '{', '!']).count(), 0);
}

#[test]
fn a_result_at_the_end_is_a_tag_and_is_checked() {
    assert_eq!(
        qiju("convert", "cc2 1. d1e5 resign@p2 1-0").ok(),
        "cc2 result=1-0 startpos moves d1e5 resign@p2\n"
    );
    for end in ["1-0", "１：０", "p1 wins", "Result: p1"] {
        let results = on_file("check", format!("cc2 d1e5 resign@p2\n{end}\ncc2 resign@p1 {end}")).stdout;
        assert!(
            results.starts_with("line 1: ok plies 2") && results.contains("but the moves give winner p2"),
            "{results}"
        );
    }
}

#[test]
fn names_and_signs_are_checked() {
    let game = |moves: &str| format!("junqi-dark setup1={LAYOUT} startpos moves {moves}");
    let clean = qiju("convert", game("a6a7:wins c7c6:loses")).ok();
    for typed in
        ["司令a6>a7 c7<c6", "1. 司 a6＞a7 c7 < c6", "Ma6xa7:wins c7c6 loses", "commander a6>a7 c7<c6:loses"]
    {
        assert_eq!(qiju("convert", game(typed)).ok(), clean, "{typed}");
    }
    let hidden = qiju("convert", game("a6>a7 排长c7<c6")).ok();
    assert_eq!(hidden, clean.replace('\n', " {排长}\n"));
    qiju("convert", game("军长a6>a7"))
        .refused(1, "it names the army (军长), but the piece on a6 is the commander");
    qiju("convert", game("a6<a7:wins")).refused(1, "move 1");
}

#[test]
fn a_slip_is_named_and_spoils_no_other_game() {
    for (typed, cause) in [
        ("cc2\n1. d1e5 n1m5\n2. c2e o3m\n3. e5f5", "move 3: 'c2e' is not a move"),
        ("cc2 startpos moves d1e5 n1m5\nc2e o3m7", "move 3: 'c2e' is not a move"),
        ("cc2 d1e5; n1m; c2e6; o3m7", "move 2: 'n1m' is not a move"),
        ("cc2 d1e5 {never closed\nn1m5", "is not closed"),
        ("cc2 d1e5 1-0 n1m5", "follows the result"),
        ("[Variant \"cc2\"]\n[Result \"0-1\"]\nd1e5 resign@p2 1-0", "the result tag says '0-1'"),
        ("[Variant \"chess\"]\n1. e2e4", "'chess' is no variant"),
        ("cc7 startpos moves d1e5", "'cc7' is no variant"),
        ("{\"variant\":\"cc2\",\"moves\":[\"d1e5\",", "not one whole JSON object"),
        ("{'variant': 'cc2', 'moves': []}", "not one whole JSON object"),
    ] {
        for other in [CLEAN, "{\"variant\":\"cc2\",\"moves\":[\"d1e5 n1m5 c2e6 o3m7\"]}\n"] {
            assert_eq!(
                on_file("convert", format!("{other}{typed}\n{other}")).refused(1, cause),
                CLEAN.repeat(2)
            );
        }
    }
}

#[test]
fn a_pipe_judges_a_whole_record_at_once_and_refuses_more_moves() {
    let desk = Desk::new();
    let mut child = desk.command("check").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut results) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (typed, result) in [
        ("cc2 startpos moves d1e5 {so far}", "line 1: ok plies 1"),
        ("n1m5\nc2e6", "line 2: error syntax this goes on with the game of line 1"),
        ("cc2\n1. d1e5 n1m5\n2. c2e6 *", "line 4: ok plies 3"),
        ("[{\"variant\": \"cc2\",\n\"moves\": []},", "line 7: ok plies 0"),
    ] {
        writeln!(input, "{typed}").unwrap();
        let line = results.next().unwrap().unwrap();
        assert!(line.starts_with(result), "{line}");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_json_array_on_one_line_may_be_longer_than_any_other_line() {
    let object = r#"{"tags": {"note": "a},{\"b, \"c"}, "variant": "cc2", "moves": ["d1e5", "n1m5"]}"#;
    let games = qiju("convert", format!("[{}]", vec![object; 20_000].join(", "))).ok();
    assert!(games == qiju("convert", object).ok().repeat(20_000));
}

#[test]
fn a_tag_with_the_name_of_a_later_rule_stays_a_tag() {
    let released = "First Triangles Blocking GoalLock LongJumps Pegs Seats Colors PlayOut LastReply MoveLimit \
                    QuietLimit QuietResult RevealFlag Mines HqLock Mountains FlagNeeds Suicide";
    let mut later = 0;
    for variant in ["cc4", "junqi-flip", "junqi-dark", "junqi4-dark"] {
        let plain = qiju("convert", format!("{variant} startpos")).ok();
        for rule in objects(&qiju(&format!("--json --variant {variant}"), "rules").ok())[0]["rules"]
            .as_array()
            .unwrap()
        {
            let name = rule["name"].as_str().unwrap();
            if released.split(' ').any(|old| old == name) {
                continue;
            }
            later += 1;
            let choice = rule["values"].as_array().and_then(|values| values.last()?.as_str());
            let values = [choice.unwrap_or("true"), "3", "p1+p3,p2+p4", "anything"];
            let tagged: String =
                values.map(|value| plain.replacen(' ', &format!(" {name}={value} "), 1)).concat();
            let json = qiju("convert --to json", &tagged).stdout;
            assert!(objects(&json).iter().all(|game| game["rules"] == serde_json::json!({})));
            assert_eq!(qiju("convert", json).stdout, tagged);
        }
    }
    assert!(later >= 8);
    let both = "cc4 Teams=Tigers rules Teams=p1+p3,p2+p4 startpos\n";
    assert_eq!(qiju("convert", qiju("convert --to json", both).ok()).ok(), both);
}

#[test]
fn an_option_overrides_a_records_rule_even_with_the_default() {
    let limited = "cc2 MoveLimit=1 startpos moves d1e5 n1m5 c2e6";
    assert_eq!(qiju("check -q", limited).status, 1);
    qiju("check -q --option MoveLimit=200", limited).ok();
}
