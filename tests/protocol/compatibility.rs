//! What users have saved, and what their programs read. Every later release must pass these unchanged.

use crate::client::{assert_transcript, script};

/// Transcripts as in the manual, parted by blank lines, after a comment.
#[track_caller]
fn assert_fixture(fixture: &str, count: usize) {
    let transcripts: Vec<_> = fixture.split("\n\n").skip(1).collect();
    assert_eq!(transcripts.len(), count);
    transcripts.into_iter().for_each(assert_transcript);
}

#[test]
fn records_and_views() {
    assert_fixture(include_str!("fixtures/records.txt"), 16);
}

#[test]
fn fens() {
    assert_fixture(include_str!("fixtures/fens.txt"), 18);
}

#[test]
fn replies() {
    assert_fixture(include_str!("fixtures/replies.txt"), 5);
}

#[test]
fn deals() {
    assert_fixture(include_str!("fixtures/seeds.txt"), 3);
}

/// The file holds a `cc2` network whose weights are all 0 and whose output bias is 1234.
#[test]
fn a_network_file_of_version_1() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seeds/files/constant.qnet");
    let replies =
        script(format!("setoption name Eval value net\nsetoption name EvalFile value {path}\neval"));
    let score: i32 = replies[0].strip_prefix("eval cp ").unwrap().parse().unwrap();
    // The engine may add up to a move's worth for having the turn.
    assert!((1234..=1334).contains(&score), "{score}");
}

/// The network is like the one above, and 1679 is what the first release makes of it.
#[test]
fn a_junqi_open_network_of_version_1() {
    let sizes = [1440_u16, 2, 64, 1234, 900, 300].map(u16::to_le_bytes);
    let body = [&b"junqi-open\0\0\0\0\0\0"[..], sizes.as_flattened(), &vec![0; 2 * 64 * 1443]].concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = [&b"QIJUNET\0"[..], &1_u32.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes()].concat();
    std::fs::write(&file, [header, body].concat()).unwrap();
    let fen = ".2F.../...../2C..../...../...../...../...../...../...../...../1M..../.1F... p1";
    let path = file.path().display();
    let commands =
        format!("variant junqi-open\nposition fen {fen}\nsetoption name EvalFile value {path}\neval");
    assert_eq!(script(commands), ["eval cp 1679"]);
}
