//! The option `Warnings`.

use crate::client::{Client, LAYOUT, assert_lines, run, script};

const ON: &str = "setoption name Warnings value true\n";
const PREFIX: &str = "info string warning: ";

/// Checks the script's warnings, that each has a Chinese twin, and that the option changes no other reply.
#[track_caller]
fn assert_warnings(commands: &str, patterns: &[&str]) {
    let is_timed = |line: &String| line.starts_with("info depth");
    let (warnings, others): (Vec<_>, Vec<_>) = script(format!("{ON}{commands}"))
        .into_iter()
        .filter(|line| !is_timed(line))
        .partition(|line| line.starts_with(PREFIX));
    assert_lines(&warnings.iter().map(|line| line[PREFIX.len()..].to_owned()).collect::<Vec<_>>(), patterns);
    assert_eq!(others, script(commands).into_iter().filter(|line| !is_timed(line)).collect::<Vec<_>>());
    let mut chinese = script(format!("{ON}setoption name Language value zh\n{commands}"));
    chinese.retain(|line| line.starts_with(PREFIX));
    assert_eq!(chinese.len(), warnings.len());
    assert!(chinese.iter().all(|line| line.contains(|c| ('一'..='鿿').contains(&c))), "{chinese:?}");
}

#[test]
fn a_tag_that_was_meant_as_a_rule() {
    assert_warnings("load cc2 LongJump=true event=club startpos\nrecord", &["'LongJump=true' …LongJumps?"]);
    assert_warnings("variant junqi-open\ntag Mine explode\ntag p1 Ann", &["'Mine=explode' …Mines?"]);
    assert_warnings(&format!("load junqi-open setup={LAYOUT} startpos"), &["…setup1…", "…dealt…"]);
    // The missing rule is why the record is refused.
    assert_warnings("load cc2 Frist=p2 startpos moves n1m5", &["…First?"]);
}

#[test]
fn an_ending_that_is_ignored() {
    assert_warnings("variant junqi-flip\nmove c3:2M", &["the ending ':2M' was ignored: qiju dealt …"]);
    assert_warnings(
        "variant junqi-dark\nmove a6b5:quiet",
        &["the ending ':quiet' was ignored: qiju dealt …"],
    );
    let referee = format!("variant junqi-dark\nsetup p1 {LAYOUT}\nsetup p2 {LAYOUT}\n");
    assert_warnings(
        &format!("{referee}move a6b5:quiet\nmove a7a6:wins"),
        &["…':wins' was ignored: the verdict …"],
    );
    assert_warnings("move d1e5:hop", &["…':hop' was ignored…"]);
    assert_warnings(&format!("variant junqi-dark\nsetup p1 {LAYOUT}\nmove c6c7:loses"), &[]);
}

#[test]
fn a_game_that_is_dropped() {
    const RULE: &str = "setoption name GoalLock value true";
    assert_warnings(&format!("move d1e5\nmove n1m5\n{RULE}"), &["the change of house rules … its 2 moves"]);
    assert_warnings(&format!("move draw\n{RULE}"), &["… its one move"]);
    assert_warnings("move d1e5\npreset ccerl\nstatus", &["the change of house rules … its one move"]);
    assert_warnings("move d1e5\nvariant cc3", &["the new variant … its one move"]);
    assert_warnings(&format!("variant junqi-open\nmove a6b5\nsetup p1 {LAYOUT}"), &["setup … its one move"]);
    assert_warnings(
        &format!("variant junqi-open\nsetup p1 {LAYOUT}\nvariant junqi-dark"),
        &["…the layouts…"],
    );
    let fen = &script("move d1e5\nfen")[1];
    assert_warnings(&format!("position {fen}\n{RULE}"), &["… the position that was given"]);
}

#[test]
fn pieces_that_qiju_dealt_for_a_game_from_elsewhere() {
    const DEALT: &str = "the game came without its pieces…";
    assert_warnings("load junqi-dark startpos moves a6b5\ngo nodes 50\neval\nstatus", &[DEALT; 3]);
    assert_warnings("load junqi-flip startpos moves c3c3\nmove c4c4\nundo\ngo nodes 50", &[DEALT; 2]);
    assert_warnings(&format!("load junqi-open setup1={LAYOUT} startpos"), &[DEALT]);
    assert_warnings("variant junqi4-dark\nposition startpos moves draw", &[DEALT]);
    assert_warnings("load junqi-dark startpos\nposition startpos\ngo nodes 50", &[DEALT]);
    assert_warnings(&format!("load junqi-dark setup1={LAYOUT} startpos\ngo nodes 50"), &[]);
}

#[test]
fn options_that_do_not_hold() {
    assert_warnings("setoption name Mines value explode", &["Mines is no house rule of cc2…"]);
    assert_warnings("preset qq", &["the preset qq has no rules for cc2…"]);
    assert_warnings(
        "setoption name Triangles value own\nload cc2 startpos",
        &["… no longer hold: Triangles=own"],
    );
    assert_warnings(
        &format!("load junqi-dark setup1={LAYOUT} startpos\nload junqi-dark startpos"),
        &["the record has no layouts…"],
    );
    assert_warnings("move d1e5\ngo p1time 1000 nodes 50", &["the clocks were ignored…p2…"]);
}

#[test]
fn ordinary_use_gets_none() {
    assert_warnings(
        "load cc2 Triangles=own startpos\nload cc2 startpos\n\
         preset ccerl\nposition startpos\nsetoption name GoalLock value false\nmove n1m5\n\
         setoption name Colors value teal\nsetoption name Skill value 3\ngo wtime 9000 btime 9000 nodes 50\n\
         move draw\nvariant junqi-dark\nsetoption name Seed value 5\nmove a6b5\ngo nodes 50\n\
         position startpos moves a6b5\ngo nodes 50",
        &[],
    );
}

#[test]
fn in_json_it_is_an_info_object_and_no_error() {
    let run = run(&["--json", "--strict", "--option", "Warnings=true"], "tag LongJump true");
    assert_lines(&run.lines, &[r#"{"type":"info","string":"warning: 'LongJump=true' …"}"#]);
    assert_eq!(run.status, Some(0));
}

#[test]
fn a_search_that_was_warned_of_can_be_stopped() {
    let mut client = Client::gui();
    client.send(&format!("{ON}load junqi-dark startpos\ngo infinite"));
    while !client.line().unwrap().starts_with("info depth") {}
    assert_eq!(client.ask("isready"), "readyok");
    assert!(client.ask("stop").starts_with("bestmove"));
}
