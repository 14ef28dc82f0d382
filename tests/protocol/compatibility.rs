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

/// A file with one network of 64 units, whose weights are all 0.
fn constant_network(name: &str, inputs: u16, perspectives: u16, output_bias: u16) -> tempfile::NamedTempFile {
    let sizes = [inputs, perspectives, 64, output_bias, 900, 300].map(u16::to_le_bytes);
    let weights = vec![0; 2 * 64 * usize::from(inputs + 1 + perspectives)];
    let body = [format!("{name:\0<16}").as_bytes(), sizes.as_flattened(), &weights].concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = [&b"QIJUNET\0"[..], &1_u32.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes()].concat();
    std::fs::write(&file, [header, body].concat()).unwrap();
    file
}

/// 1679 is what the first release makes of it.
#[test]
fn a_junqi_open_network_of_version_1() {
    let file = constant_network("junqi-open", 1440, 2, 1234);
    let fen = ".2F.../...../2C..../...../...../...../...../...../...../...../1M..../.1F... p1";
    let path = file.path().display();
    let commands =
        format!("variant junqi-open\nposition fen {fen}\nsetoption name EvalFile value {path}\neval");
    assert_eq!(script(commands), ["eval cp 1679"]);
}

#[test]
fn a_crowd_network_plays_for_any_number_of_seats() {
    let files = ["crowd", "crowd6"].map(|name| constant_network(name, 726, 1, 0));
    let eval = |variant: &str, path: &std::path::Path| {
        script(format!(
            "variant {variant}\nsetoption name EvalFile value {}\nmove d1e6\neval",
            path.display()
        ))
    };
    let [crowd, crowd6] = [0, 1].map(|index| eval("cc6", files[index].path()));
    assert_eq!(crowd, crowd6);
    assert_ne!(crowd, script("variant cc6\nmove d1e6\neval"));
    assert_eq!(eval("cc3", files[1].path()), script("variant cc3\nmove d1e6\neval"));
}
