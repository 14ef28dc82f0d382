//! `qiju check`.

use serde_json::json;

use crate::support::{Desk, Run, SAMPLES, dark_game, objects, qiju};

const MIXED: &str = "\
cc2 id=1 startpos moves d1e5 n1m5
# a comment

cc2 id=2 startpos moves d1e5 n1a1 e5f5
cc2 id=3 startpos moves d1e5 draw
junqi4-open startpos moves resign@p1 resign@p3
";

#[test]
fn a_bad_game_is_placed_and_the_rest_are_checked() {
    let run = qiju("check", MIXED);
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert_eq!(
        run.stdout,
        "line 1: ok plies 2 turn p1\n\
         line 4: error illegal-move move 2: n1a1: a1 is occupied\n\
         line 5: ok plies 2 winner none reason agreed\n\
         line 6: ok plies 2 winner p2,p4 reason resign\n"
    );
    assert_eq!(qiju("check -q", MIXED).stdout, "line 4: error illegal-move move 2: n1a1: a1 is occupied\n");
}

#[test]
fn json_has_the_promised_members() {
    let games = objects(&qiju("check --json", MIXED).stdout);
    let column = |name: &str| json!(games.iter().map(|game| &game[name]).collect::<Vec<_>>());
    assert_eq!(column("line"), json!([1, 4, 5, 6]));
    assert_eq!(column("ok"), json!([true, false, true, true]));
    assert_eq!(column("plies"), json!([2, 1, 2, 2]));
    assert_eq!(column("winner"), json!([null, null, [], ["p2", "p4"]]));
    assert_eq!(column("error"), json!([null, "move 2: n1a1: a1 is occupied", null, null]));
    assert_eq!(column("ply"), json!([null, 2, null, null]));
    assert_eq!(column("tags"), json!([{ "id": "1" }, { "id": "2" }, { "id": "3" }, {}]));
    assert_eq!(games[1]["record"], MIXED.lines().nth(3).unwrap());
}

#[test]
fn refereed_games_end_as_the_vectors_say() {
    let rows = include_str!("../vectors/games.tsv").lines().filter(|row| !row.starts_with('#'));
    let rows: Vec<Vec<_>> = rows.map(|row| row.split('\t').collect()).collect();
    let record = |row: &Vec<&str>| {
        format!("{} {} fen {} moves {}\n", row[0], row[1].trim_start_matches('-'), row[2], row[3])
    };
    let results = qiju("check", rows.iter().map(record).collect::<String>()).ok();
    assert_eq!(results.lines().count(), rows.len());
    for (row, result) in rows.iter().zip(results.lines()) {
        let (_, status) = result.split_once(&format!(" ok plies {} ", row[3].split(' ').count())).unwrap();
        assert!(row[4].ends_with(status), "{result}, not {}", row[4]);
    }
}

#[test]
fn the_samples_are_whole_games() {
    let games = objects(&qiju("check --json", SAMPLES).ok());
    assert_eq!(games.len(), SAMPLES.lines().count());
    assert!(games.iter().all(|game| game["winner"].is_array()));
}

#[test]
fn each_fault_names_its_cause() {
    let false_ending = dark_game(crate::support::LAYOUT).replace("a6a7", "a6a7:loses");
    for (line, cause) in [
        ("cc2 result=p1 startpos moves resign@p1", "says 'p1', but the moves give winner p2"),
        ("cc2 result=draw startpos", "the game is not over"),
        ("cc2 startpos moves resign@p1 d1e5", "move 2: d1e5: the game is over"),
        ("cc2 startpos moves 1. d1e5 2. oops", "move 2: 'oops' is not a move"),
        ("cc2 startpos moves d1e5 n1z9 e5f5", "move 2: n1z9: the star has no hole z9"),
        ("chess startpos", "'chess' is no variant"),
        ("cc2 fen 1/2 p1", "17 rows"),
        ("junqi-open setup1=MG startpos", "25 pieces"),
        (&false_ending, "move 1: a6a7:loses: it does not end ':loses'"),
        ("[", "the JSON array is not closed"),
        (r#"{"variant": "cc2"}"#, r#"needs "variant" and "moves""#),
    ] {
        let run = qiju("check", line);
        assert!(run.status == 1 && run.stdout.contains(cause), "{line}: {}", run.stdout);
    }
}

#[test]
fn with_several_files_each_result_names_its_own() {
    let desk = Desk::new();
    desk.write("a", "\ncc2 startpos");
    let results = desk.run("check a -", "cc3 startpos").ok();
    assert_eq!(results, "a: line 2: ok plies 0 turn p1\n-: line 1: ok plies 0 turn p1\n");
}

#[test]
fn an_unreadable_line_spoils_no_other() {
    let long = format!("cc2 note={} startpos\n", "x".repeat(2 << 20));
    let input = [long.as_bytes(), b"cc2 a=\xff startpos\ncc2 startpos\n"].concat();
    assert_eq!(
        qiju("check", input).stdout,
        "line 1: error too-long the line is longer than 1 MiB\n\
         line 2: error syntax the line is neither UTF-8 nor GBK text: save the file as UTF-8\n\
         line 3: ok plies 0 turn p1\n"
    );
}

#[test]
fn refusals_follow_the_flag_or_else_the_locale() {
    let (desk, game) = (Desk::new(), "cc2 startpos moves d1d2\n");
    let chinese = "第 1 手：d1d2：d2 上已有棋子";
    assert_eq!(desk.run("check --lang zh", game).stdout, format!("line 1: error illegal-move {chinese}\n"));
    desk.run("convert --to json --lang zh", game).refused(1, &format!("qiju: 第 1 行：{chinese}"));
    desk.run("check --lang zh --option Mines=2", game).refused(2, "Mines 不能是 '2'：请写 stay 或 explode");
    for (arguments, text) in
        [("check --json", chinese), ("check --json --lang en", "move 1: d1d2: d2 is occupied")]
    {
        let mut command = desk.command(arguments);
        command.env("LC_ALL", "zh_CN.UTF-8");
        let object = &objects(&Run::of(command, game).stdout)[0];
        assert_eq!([&object["error"], &object["cause"], &object["points"][0]], [text, "occupied", "d2"]);
    }
}

#[test]
fn a_scoresheets_impossible_outcome_names_the_earlier_fight() {
    let sheet =
        "junqi-dark setup1=MGDDEBBRRTTCCCPPPEEXXFLLL startpos moves c6c7:loses a7b8 d6c6 e7d8 c6c7:wins";
    let ending = "':wins'. It contradicts move 1 (c6c7 attacks and loses).\n";
    assert!(qiju("check", sheet).stdout.ends_with(ending));
    assert!(qiju("find", sheet).stderr.ends_with(ending));
}
