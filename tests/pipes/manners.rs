//! What all of the file commands share: jobs, streams, files and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;

use crate::support::{Desk, PATIENCE, SAMPLES, qiju};

const GAME: &str = "cc2 startpos moves d1e5 n1m5\n";
const FILTERS: [&str; 7] = ["check", "convert", "render", "analyze --nodes 20", "find", "stats", "explore"];

#[test]
fn any_number_of_jobs_gives_the_same_output() {
    let many = format!("{GAME}cc2 startpos moves a1a1\ncc3 startpos moves d1e5\n").repeat(400) + SAMPLES;
    let opening =
        |game: &str| game.split(' ').take(24).collect::<Vec<_>>().join(" ").replace("result=", "r=");
    let few = SAMPLES.lines().step_by(5).map(opening).collect::<Vec<_>>().join("\nbad\n");
    for (words, input) in [
        ("check --json", &many),
        ("convert --to json", &many),
        ("stats", &many),
        ("find --unique --json --pieces e5=1", &many),
        ("explore", &many),
        ("convert --to moves", &many),
        ("render", &few),
        ("analyze --nodes 50 --json", &few),
        ("selfplay --variant junqi-dark -n 5 --nodes 20 --max-plies 10", &String::new()),
    ] {
        let [one, three] = [1, 3].map(|jobs| qiju(&format!("{words} --jobs {jobs}"), input));
        assert!(one.stdout.len() > 200, "{words}: {}", one.stderr);
        assert_eq!(
            (one.status, one.stdout, one.stderr),
            (three.status, three.stdout, three.stderr),
            "{words}"
        );
    }
}

#[test]
fn each_result_is_written_before_the_next_game_arrives() {
    let desk = Desk::new();
    for words in [
        "check -j1",
        "check -j2",
        "convert -j2",
        "find -j2",
        "render --json -j2",
        "analyze --json --nodes 20 -j2",
    ] {
        let mut child = desk.command(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, results) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line).ok()));
        for _ in 0..3 {
            stdin.write_all(format!("{GAME}# more to come\n").as_bytes()).unwrap();
            results.recv_timeout(PATIENCE).expect(words).unwrap();
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn bad_usage_and_missing_files_give_status_2() {
    for words in FILTERS {
        qiju(&format!("{words} missing.txt"), "").refused(2, "cannot read missing.txt");
        qiju(&format!("{words} ."), "").refused(2, "it is a directory");
        qiju(&format!("{words} -o no/where"), "").refused(2, "cannot write no/where");
        qiju(&format!("{words} --jobs many"), "").refused(2, "many");
    }
    qiju("convert --to view", "").refused(2, "--seat");
    qiju("selfplay --option Nonsense=1", "").refused(2, "Nonsense");
}

#[test]
fn a_file_is_replaced_only_once_it_is_whole() {
    let desk = Desk::new();
    desk.write("out", "old");
    let mut child = desk.command("convert -o out").stdin(Stdio::piped()).spawn().unwrap();
    // Far more than a pipe holds, so most of it has been converted when this returns.
    child.stdin.as_mut().unwrap().write_all(GAME.repeat(40_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((desk.files(), desk.read("out")), (vec!["out".to_owned()], "old".to_owned()));
    assert_eq!(desk.run("convert -o out", GAME).ok(), "");
    assert_eq!(desk.read("out"), GAME);
}

#[test]
fn converting_in_place_loses_no_bad_game() {
    let (desk, games) = (Desk::new(), format!("{GAME}cc2 startpos moves a1a1\n"));
    desk.write("games", &games);
    desk.run("convert games -o games", "").refused(1, "not replaced");
    assert_eq!(desk.read("games"), games);
    desk.write("games", GAME.to_uppercase());
    desk.run("convert games -o games", "").ok();
    assert_eq!(desk.read("games"), GAME);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_endless_work_quietly() {
    let endless =
        ["selfplay -n 999999999 --nodes 20 --max-plies 2", "layout generate random -n 999999999999"];
    for words in FILTERS[..5].iter().chain(&endless) {
        let script =
            format!("yes '{}' | qiju {words} | head -1 >/dev/null; exit ${{PIPESTATUS[1]}}", GAME.trim());
        Desk::new().shell(&script).ok();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_message_and_no_half_written_file() {
    let desk = Desk::new();
    desk.write("games", GAME);
    let others = ["selfplay --max-plies 0", "layout generate random", "completions bash", "man"];
    for words in FILTERS.iter().chain(&others) {
        desk.shell(&format!("qiju {words} <games >/dev/full")).refused(2, "cannot write stdout");
    }
    desk.write("games", SAMPLES);
    desk.write("out", "old");
    desk.shell("trap '' XFSZ; ulimit -f 1; qiju convert games -o out").refused(2, "cannot write out");
    assert_eq!((desk.files().len(), desk.read("out")), (2, "old".to_owned()));
}

#[test]
fn completions_and_man_pages_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(qiju(&format!("completions {shell}"), "").ok().contains("multipv"));
    }
    assert!(qiju("man", "").ok().contains("selfplay"));
    assert!(qiju("man analyze", "").ok().contains("multipv"));
}
