//! `load file`, `load bytes` and `preset`.

use crate::client::{assert_answers, run, script};

const RECORD: &str = "cc2 p1=小明 Triangles=own startpos moves d1e5 n1m5";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// Loads the contents from a file and from hex, each after a move, and then asks for the record.
#[track_caller]
fn assert_loads(contents: impl AsRef<[u8]>, patterns: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("我的 game.txt");
    std::fs::write(&path, &contents).unwrap();
    let path = path.display();
    for source in
        [format!("file {path}"), format!("FILE \"{path}\""), format!("bytes {}", hex(contents.as_ref()))]
    {
        assert_answers(format!("move c1e5\nload {source}\nrecord"), &[&["verdict …"], patterns].concat());
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let (text, wanted) = (format!("# club night\r\n\r\n{RECORD}\r\n"), format!("record {RECORD}"));
    assert_loads(RECORD, &[&wanted]);
    assert_loads(format!("\u{feff}{text}"), &[&wanted]);
    assert_loads(encoding_rs::GBK.encode(&text).0, &[&wanted]);
    assert_loads(
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        &[&wanted],
    );
    assert_loads(run(&["convert", "--json"], RECORD).lines.concat(), &[&wanted]);
}

#[test]
fn a_typed_game_and_a_qq_replay_are_read_as_the_file_commands_read_them() {
    assert_loads("1. d1e5 n1m5\n2. c2e6\n", &["record cc2 startpos moves d1e5 n1m5 c2e6"]);
    for replay in
        [&include_bytes!("../seeds/replays/two.jgs")[..], include_bytes!("../seeds/replays/four.jgs")]
    {
        let converted = script(format!("load {}\nrecord", run(&["convert"], replay).lines[0]));
        assert!(
            converted[0].starts_with("record junqi") && converted[0].contains(" moves "),
            "{converted:?}"
        );
        assert_loads(replay, &[&converted[0]]);
        assert_loads(&replay[..replay.len() - 5], &["error …byte…", "error no-position …"]);
    }
}

#[test]
fn a_refused_file_leaves_no_position() {
    for (contents, refusal) in [
        (String::new(), "error syntax …the record is empty"),
        (format!("{RECORD}\n\n{RECORD}"), "error syntax …another begins on line 3"),
        ("cc2 startpos moves d1e5 d2d9".to_owned(), "error illegal-move move 2: …"),
        ("cc2 Triangles=all startpos".to_owned(), "error bad-option …"),
    ] {
        assert_loads(contents, &[refusal, "error no-position …"]);
    }
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((16 << 20) + 1).unwrap();
    for (source, refusal) in [
        ("file", "error syntax load needs the path of the file"),
        ("file no such file", "error io no such file: …"),
        ("file .", "error io .: it is a directory, not a game file"),
        (&format!("file {}", huge.path().display()), "error too-long … at most 16 MiB"),
        ("bytes 6", "error syntax load needs two hex digits…"),
    ] {
        assert_answers(format!("load {source}\nstatus"), &[refusal, "error no-position …"]);
    }
}

#[test]
fn a_preset_sets_single_rules_before_or_after_the_variant() {
    let record = script("variant junqi-dark\npreset CCGC\nrecord");
    assert!(record[0].contains(" QuietLimit=31 ") && !record[0].contains("ccgc"), "{record:?}");
    assert_eq!(script("preset ccgc\nvariant junqi-dark\nrecord"), record);
    assert_eq!(run(&["--preset", "ccgc", "--variant", "junqi-dark"], "record").lines, record);
    let changed = script("variant junqi-dark\npreset ccgc\nsetoption name QuietLimit value 9\nrecord");
    assert_eq!(changed, [record[0].replace("QuietLimit=31", "QuietLimit=9")]);
}

#[test]
fn a_preset_that_changes_no_rule_keeps_the_game() {
    assert_answers(
        "preset ccerl\nmove n1m5\npreset ccerl\npreset qq\npreset fide\npreset\nrecord",
        &["verdict …", "error bad-option 'fide' is no preset…", "error syntax …", "record cc2 … moves n1m5"],
    );
}

#[test]
fn only_a_bare_list_of_moves_takes_the_sessions_rules() {
    let commands =
        |file: &str| format!("setoption name First value p2\nload bytes {}\nrecord", hex(file.as_bytes()));
    assert_answers(commands("1. n1m5 d1e5"), &["record cc2 First=p2 startpos moves n1m5 d1e5"]);
    assert_answers(commands("First=p1 moves d1e5"), &["record cc2 First=p1 startpos moves d1e5"]);
    assert_answers(commands("cc2 moves d1e5"), &["record cc2 startpos moves d1e5"]);
}
