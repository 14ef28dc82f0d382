//! `qiju analyze`.

use serde_json::{Value, json};

use crate::support::{Desk, LAYOUT, OTHER_LAYOUT, Run, dark_game, objects, qiju};

/// p1 could take the flag on b12 at once. It steps aside, and loses its own.
pub const THROWN_AWAY: &str = "junqi-open fen .2F.../.1M.../...../...../...../...../\
                           ...../...../...../...../.2M.../.1F... p1 moves b11c11 b2b1\n";

fn analysis(flags: &str, game: &str) -> Value {
    objects(&qiju(&format!("analyze --json --nodes 300 {flags}"), game).ok()).remove(0)
}

fn seats(analysis: &Value) -> Vec<&str> {
    analysis["analysis"].as_array().unwrap().iter().map(|judged| judged["seat"].as_str().unwrap()).collect()
}

#[test]
fn the_losing_move_is_found() {
    let game = analysis("", THROWN_AWAY);
    let (blunder, win) = (&game["analysis"][0], &game["analysis"][1]);
    assert_eq!((&blunder["best"], &blunder["best_score"]), (&json!("b11b12"), &json!({ "mate": 1 })));
    assert_eq!((&blunder["move"], &blunder["mark"]), (&json!("b11c11"), &json!("blunder")));
    assert_eq!((&win["loss"], &win["mark"]), (&json!(0), &Value::Null));
    let summary = |seat: usize| (&game["summary"][seat]["blunders"], &game["summary"][seat]["worst_ply"]);
    assert_eq!([summary(0), summary(1)], [(&json!(1), &json!(1)), (&json!(0), &Value::Null)]);
    assert!(qiju("analyze --movetime 20", THROWN_AWAY).ok().contains("blunders 1, worst b11c11 at ply 1"));
}

#[test]
fn multipv_lists_other_moves() {
    let game = analysis("--multipv 3", "cc2 startpos moves d1e5");
    let lines = game["analysis"][0]["lines"].as_array().unwrap();
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line["pv"][0].as_str()).collect();
    assert_eq!((lines.len(), firsts.len()), (3, 3));
}

#[test]
fn a_move_is_judged_on_what_its_player_knew() {
    let whole = analysis("--seat p1", &dark_game(LAYOUT));
    assert_eq!(seats(&whole), ["p1", "p1"]);
    assert_eq!(analysis("--seat p1", &dark_game(OTHER_LAYOUT)), whole);
    let view = qiju("convert --seat p1", dark_game(LAYOUT)).ok();
    assert_eq!(analysis("", &view)["analysis"], whole["analysis"]);
    assert_eq!(seats(&analysis("", &dark_game(LAYOUT))), ["p1", "p2", "p1"]);
    qiju("analyze --seat p2", view).refused(1, "p2's own pieces are not in the record");
}

#[test]
fn a_dark_game_noted_from_one_side_is_judged_for_that_side() {
    let noted = format!("junqi-dark setup2={LAYOUT} startpos moves a6a7:wins c7b8 c6b5 resign@p2");
    assert_eq!(seats(&analysis("", &noted)), ["p2"]);
}

#[test]
fn the_chart_holds_each_game_and_keeps_tags_as_text() {
    let games = format!("cc2 a=<script> startpos moves d1e5 n1m5\n{THROWN_AWAY}");
    let svg = qiju("analyze --nodes 300 --svg", &games).ok();
    assert_eq!((svg.matches("<svg").count(), svg.matches("<polyline").count()), (1, 4));
    assert!(svg.contains("&#60;script&#62;") && !svg.contains("<script"));

    let desk = Desk::new();
    desk.write("games", &games);
    let table = desk.run("analyze --nodes 300 --svg score.svg games", "").ok();
    assert_eq!((table, desk.read("score.svg")), (qiju("analyze --nodes 300", &games).ok(), svg.clone()));
    assert_eq!(desk.run("analyze --nodes 300 --svg games", "").ok(), svg);
    assert_eq!(desk.read("games"), games);
}

#[test]
fn a_mistake_is_explained_in_the_language_of_the_flag_or_the_locale() {
    let english = "It misses a win in 1 move: the commander takes the flag on b12.";
    assert!(
        analysis("", THROWN_AWAY)["analysis"][0]["reason"]["text"].as_str().unwrap().starts_with(english)
    );
    let desk = Desk::new();
    for (flags, is_chinese) in [("", true), ("--lang en", false)] {
        let mut command = desk.command(&format!("analyze --nodes 300 {flags}"));
        command.env("LC_ALL", "").env("LC_MESSAGES", "zh_CN.UTF-8");
        let table = Run::of(command, THROWN_AWAY).ok();
        assert_eq!(
            (table.contains("司令可以夺取 b12 的军旗"), table.contains(english)),
            (is_chinese, !is_chinese)
        );
    }
}

#[test]
fn hindsight_needs_every_piece() {
    assert!(analysis("--hindsight", &dark_game(LAYOUT))["analysis"][0]["hindsight"]["best"].is_string());
    let view = qiju("convert --seat p1", dark_game(LAYOUT)).ok();
    qiju("analyze --hindsight", view).refused(1, "hindsight needs every piece");
}

#[test]
fn the_page_is_one_file_that_keeps_tags_as_text() {
    let (desk, games) =
        (Desk::new(), format!("cc2 a=</template><script> startpos moves d1e5\n{THROWN_AWAY}"));
    desk.run("analyze --nodes 300 -o review.html", &games).ok();
    let page = desk.read("review.html");
    assert_eq!(page, qiju("analyze --nodes 300 --html", &games).ok());
    assert_eq!(["</template>", "<option>", "<script>"].map(|tag| page.matches(tag).count()), [2, 2, 1]);
    assert!(page.contains("default-src 'none'") && page.contains("the commander takes the flag on b12"));
    desk.run("analyze -o review.html", "").refused(2, "holds no game");
    assert_eq!(desk.read("review.html"), page);
}
