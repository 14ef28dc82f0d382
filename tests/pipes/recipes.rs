//! Runs the commands in the docs. A `sh` block must succeed, and a `console` block must print what it shows.

use std::fs;
use std::path::Path;

use crate::support::{Desk, SAMPLES, has};

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn follow(page: &str) {
    let (desk, samples) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("samples"));
    fs::create_dir(desk.path("samples")).unwrap();
    for file in fs::read_dir(samples).unwrap().flatten() {
        fs::copy(file.path(), desk.path("samples").join(file.file_name())).unwrap();
    }
    let (sessions, scripts) = (blocks(page, "console"), blocks(page, "sh"));
    assert!(!sessions.is_empty() && !scripts.is_empty());
    for session in sessions {
        let (commands, shown): (Vec<_>, Vec<_>) = session.lines().partition(|line| line.starts_with("$ "));
        let script: String = commands.iter().map(|line| format!("{} 2>&1\n", &line[2..])).collect();
        assert_eq!(desk.shell(&format!("set +e\n{script}")).stdout.lines().collect::<Vec<_>>(), shown);
    }
    for script in scripts {
        // To parallel, the host `:` is this one. A test need not search as long as a user does.
        let script = script.replace("host1,host2", ":").replace("--nodes 20000", "--nodes 20");
        let run = desk.shell(&format!("set -o pipefail\n{script}"));
        assert_eq!((run.status, &*run.stderr), (0, ""), "{script}");
    }
    let is_empty = |name: &&String| fs::metadata(desk.path(name)).unwrap().len() == 0;
    assert_eq!(desk.files().iter().find(is_empty), None);
}

#[test]
fn the_recipes_for_games_work() {
    if has("jq") && has("parallel") {
        follow(include_str!("../../docs/pipes.md"));
    }
}

#[test]
fn the_recipes_for_collections_work() {
    if has("jq") && has("python3") {
        follow(&include_str!("../../docs/collections.md").replace("--games 400", "--games 2 --max-plies 4"));
    }
}

#[test]
fn the_recipes_for_reviews_work() {
    if has("jq") {
        follow(include_str!("../../docs/review.md"));
    }
}

#[test]
fn the_recipes_for_layouts_work() {
    follow(include_str!("../../docs/layouts.md"));
}

#[test]
fn parallel_gives_the_results_of_one_process() {
    if !(has("jq") && has("parallel")) {
        return;
    }
    let desk = Desk::new();
    desk.write("games", format!("{SAMPLES}cc2 startpos moves a1a1\n").repeat(3));
    let openings = desk.run("convert", "cc2 startpos moves d1e5 n1m5\njunqi-flip startpos moves a1 a2\n");
    desk.write("openings", openings.refused(0, "lacks the deal").repeat(2));
    for (command, file, cut) in [("check", "games", "--block 10k"), ("analyze --nodes 50", "openings", "-N1")]
    {
        let results = |spread: &str| {
            desk.shell(&format!("{spread} qiju {command} --json <{file} | jq -c 'del(.line)'")).ok()
        };
        assert_eq!(results("").lines().count(), desk.read(file).lines().count());
        assert_eq!(results(&format!("parallel --pipe --keep-order {cut}")), results(""));
    }
}
