//! `review` and `puzzles`.

use serde_json::Value;

use crate::client::{Client, assert_answers, run};

#[test]
fn a_review_comes_with_progress_and_its_page() {
    let script = "setoption name Language value zh\nposition startpos moves d1e5 n1m5\nreview nodes 50 seats p2 page\n";
    let replies: Vec<Value> =
        run(&["--json"], script).lines.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    let [.., progress, page, review] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!((&progress["type"], &progress["done"]), (&"progress".into(), &progress["total"]));
    assert!(page["html"].as_str().unwrap().contains("准确率"));
    assert_eq!((&review["analysis"][0]["move"], &review["complete"]), (&"n1m5".into(), &true.into()));
    assert!(review["analysis"][1].is_null());
}

#[test]
fn stop_ends_a_review_and_a_search_for_puzzles() {
    let mut client = Client::new();
    for verb in ["review", "puzzles"] {
        client.send(&format!("position startpos moves d1e5\n{verb} nodes 1000000000000\nstop"));
        let end = std::iter::from_fn(|| client.line()).find(|line| line.starts_with(&format!("{verb} end")));
        assert_eq!(end, Some(format!("{verb} end complete false")));
    }
}

#[test]
fn bad_arguments_are_refused() {
    assert_answers(
        "review nodes\nreview seats p3\nreview margin 5\npuzzles margin 0\npuzzles hindsight\n",
        &[
            "error syntax nodes needs a number…",
            "error syntax cc2 has no seat p3",
            "error syntax review cannot take 'margin'…",
            "error syntax the margin must be…",
            "error syntax puzzles cannot take 'hindsight'…",
        ],
    );
}
