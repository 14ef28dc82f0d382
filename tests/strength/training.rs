//! `qiju lessons` and `qiju evolve`.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(words: &str) -> Vec<u8> {
    cargo_bin_cmd!("qiju").args(words.split(' ')).assert().success().get_output().stdout.clone()
}

#[test]
fn lessons_have_the_documented_format_and_repeat_with_their_seed() {
    for (task, inputs, pieces) in [
        ("cc2", 242, 20),
        ("race", 121, 10),
        ("crowd", 726, 60),
        ("crowd6", 726, 60),
        ("junqi-open", 1440, 50),
        ("cc2-chains", 968, 40),
        ("cc2-long", 968, 40),
        ("cc2-15", 242, 30),
        ("flip", 2868, 158),
        ("open", 2868, 158),
        ("open4", 8904, 292),
    ] {
        let command = format!("lessons {task} --positions 20 --nodes 200 --seed 3");
        let bytes = output(&command);
        assert_eq!(bytes, output(&command), "{task}");
        let numbers: Vec<i16> = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        assert!(numbers.len().is_multiple_of(4 + pieces) && numbers.len() >= 20 * (4 + pieces), "{task}");
        for sample in numbers.chunks(4 + pieces) {
            assert!((-1..=1).contains(&sample[2]), "{task}: {sample:?}");
            assert!(sample[4] >= 0 && sample[4..].iter().all(|input| (-1..inputs).contains(input)), "{task}");
        }
    }
}

#[test]
fn evolution_starts_from_the_built_in_weights_and_changes_them() {
    let built_in = include_str!("../../src/players/junqi/placement_weights.in").replace('\r', "");
    assert_eq!(String::from_utf8(output("evolve --generations 0")).unwrap(), built_in);
    let evolved = String::from_utf8(output("evolve --generations 1 --games 6 --nodes 50")).unwrap();
    assert_ne!(evolved, built_in);
    assert_eq!(evolved.matches(',').count(), built_in.matches(',').count());
}

/// The numbers of rows and of columns in each table that `qiju datagen` wrote.
fn shapes(mut bytes: &[u8]) -> Vec<[usize; 2]> {
    let mut shapes = Vec::new();
    while !bytes.is_empty() {
        let [rows, columns] = [0, 1].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize);
        shapes.push([rows, columns]);
        bytes = &bytes[8 + 2 * rows * columns..];
    }
    shapes
}

#[test]
fn self_play_has_the_documented_format_and_repeats_with_its_seed() {
    for (game, value_columns) in [("dark", 131), ("dark4", 259)] {
        let command = format!("datagen {game} --moves 200 --seed 3");
        let bytes = output(&command);
        assert_eq!(bytes, output(&command), "{game}");
        let (report, tables) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        assert!(
            serde_json::from_slice::<serde_json::Value>(report).unwrap()["moves"].as_u64().unwrap() >= 200
        );
        assert!(
            matches!(shapes(tables)[..], [[(10..), 170], [(10..), columns]] if columns == value_columns),
            "{game}"
        );
    }
}

#[test]
fn recorded_games_give_a_row_for_each_move_and_each_hidden_army() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, b"junqi4-dark startpos moves g6h5 l7m8\ncc2 startpos moves d1e5\n")
        .unwrap();
    let written = |words: &[&str]| {
        shapes(
            &cargo_bin_cmd!("qiju")
                .arg("datagen")
                .args(words)
                .arg(file.path())
                .assert()
                .success()
                .get_output()
                .stdout,
        )
    };
    assert_eq!(written(&["moves"]), [[2, 332]]);
    assert_eq!(written(&["pieces", "--stride=1"]), [[6, 1277]]);
}
