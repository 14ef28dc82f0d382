//! `qiju find`, `qiju explore`, `convert --to moves`, `selfplay --layout` and the keys of positions.

use serde_json::{Value, json};

use crate::support::{Desk, LAYOUT, OTHER_LAYOUT, SAMPLES, dark_game, objects, qiju};

const GAMES: &str = "cc2 id=1 startpos moves d1e5! {the usual} n1m5 resign@p2\n\
                     cc2 id=2 startpos moves d4e9 n4m9 resign@p2\n\
                     cc2 id=3 startpos moves d1e5 n1m5 resign@p2\n\
                     cc3 id=4 startpos moves d1e5\n";

fn ids(flags: &str) -> String {
    let found = objects(&qiju(&format!("find --json {flags}"), GAMES).ok());
    found.iter().map(|game| game["tags"]["id"].as_str().unwrap()).collect()
}

#[test]
fn find_prints_the_games_that_match_as_they_were() {
    assert_eq!(qiju("find", GAMES).ok(), GAMES);
    assert_eq!(qiju("find --json", GAMES).ok().lines().count(), 4);
    assert_eq!(qiju("convert", qiju("find --json", GAMES).ok()).ok(), GAMES);
    for (flags, wanted) in [
        ("--position d1e5", "134"),
        ("--position d1e5 --mirror --variant cc2", "123"),
        ("--position d1e5 --invert", "2"),
        ("--unique", "124"),
        ("--unique --mirror", "14"),
        ("--unique --tag 'id>1'", "234"),
        ("--result p2 --result unfinished", "4"),
        ("--ending resign --plies 3 --pieces m9=2", "2"),
    ] {
        assert_eq!(ids(flags), wanted, "{flags}");
    }
    assert_eq!(qiju("find --count --unique", GAMES).ok(), "3\n");
}

#[test]
fn find_says_what_is_wrong() {
    qiju("find --fight M", GAMES).refused(2, "--fight: 'M' cannot be read");
    qiju("explore --position 'd1e5 n1a1'", GAMES).refused(0, "move 2: n1a1: a1 is occupied");
    let good = qiju("find -v --plies 1", format!("cc2 startpos moves a1a1\n{GAMES}")).refused(1, "line 1");
    assert_eq!(good.lines().count(), 3);
    let undealt = qiju("explore --layouts", "junqi-dark startpos moves draw").refused(0, "lacks layouts");
    assert_eq!(undealt, "no game has a layout\n");
    let desk = Desk::new();
    desk.write("games", GAMES);
    desk.run("find --unique games -o games", "").refused(2, "also an input");
    desk.run("explore games -o moves.svg", "").refused(2, "only --layouts");
    desk.run("explore --layouts games -o map.svg", "").refused(2, "nothing to draw");
    assert_eq!((desk.files().len(), &*desk.read("games")), (1, GAMES));
}

#[test]
fn explore_counts_what_stats_counts() {
    let stats = &objects(&qiju("stats --json --opening-plies 1 --top 99", SAMPLES).ok())[0]["variants"];
    let tables = objects(&qiju("explore --json", SAMPLES).ok());
    assert_eq!(tables.len(), stats.as_array().unwrap().len());
    for (table, figures) in tables.iter().zip(stats.as_array().unwrap()) {
        assert_eq!((&table["variant"], &table["games"]), (&figures["variant"], &figures["games"]));
        for opening in figures["openings"].as_array().unwrap() {
            let moves = table["moves"].as_array().unwrap();
            let row = moves.iter().find(|row| row["move"] == opening["moves"]).unwrap();
            assert_eq!((&row["games"], &row["wins"]), (&opening["games"], &opening["wins"]["p1"]));
        }
    }
}

#[test]
fn layouts_are_drawn_and_listed() {
    let desk = Desk::new();
    desk.run("explore --layouts --lang zh -o map.svg", dark_game(OTHER_LAYOUT)).ok();
    assert!(desk.read("map.svg").contains("<title>军旗在 d1：1 个布局（50.0%），得分 -</title>"));
    assert_eq!(
        qiju("convert --to layouts", dark_game(OTHER_LAYOUT)).ok(),
        format!("{LAYOUT}\n{OTHER_LAYOUT}\n")
    );
    assert_eq!(
        qiju("convert --to layouts --seat p2", dark_game(OTHER_LAYOUT)).ok(),
        format!("{OTHER_LAYOUT}\n")
    );
}

/// The cells of a line of CSV in which no text has a quote.
fn cells(line: &str) -> Vec<String> {
    let parts = line.split('"').enumerate();
    let line: String = parts.map(|(index, part)| part.replace(',', [";", ","][index % 2])).collect();
    line.split(';').map(str::to_owned).collect()
}

#[test]
fn the_rows_are_the_same_in_csv_and_json() {
    let games = format!("{GAMES}{SAMPLES}");
    let csv = qiju("convert --to moves --tag id", &games).ok();
    let rows = objects(&qiju("convert --to moves --tag id --json", &games).ok());
    let plies: u64 =
        objects(&qiju("check --json", &games).ok()).iter().flat_map(|it| it["plies"].as_u64()).sum();
    assert_eq!((csv.lines().count(), rows.len()), (plies as usize + 1, plies as usize));
    fn text(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    let header = cells(csv.lines().next().unwrap());
    for (line, row) in csv.lines().skip(1).zip(&rows) {
        assert_eq!(row.as_object().unwrap().len(), header.len());
        assert_eq!(cells(line), header.iter().map(|name| text(&row[name])).collect::<Vec<_>>());
    }
    assert_eq!([&rows[0]["mark"], &rows[0]["comment"], &rows[0]["tag_id"]], ["!", "the usual", "1"]);
    assert_eq!(
        [&rows[2]["seat"], &rows[2]["score"], &rows[3]["game"]],
        [&json!("p2"), &json!(0.0), &json!(2)]
    );
    assert_eq!(qiju("convert --to moves --tag id --bom", "").ok(), format!("\u{feff}{}\n", header.join(",")));
}

#[test]
fn a_seats_rows_hold_nothing_that_is_hidden_from_it() {
    let rows = |p2| qiju("convert --to moves --tag note --seat p1", dark_game(p2)).ok();
    assert_eq!(rows(LAYOUT), rows(OTHER_LAYOUT));
    assert!(rows(LAYOUT).contains(",wins,commander,unknown,p2,") && !rows(LAYOUT).contains("secret"));
}

/// Users store keys, so these values may never change.
#[test]
fn keys_are_the_same_in_every_release() {
    let four = format!("setup1={LAYOUT} setup2={LAYOUT} setup3={OTHER_LAYOUT} setup4={LAYOUT}");
    let flip = "junqi-flip fen .2f.../...../...../...../...../2C..../1M1e.../...../...../...../...../.1F... p1 army:2";
    for (record, keys) in [
        ("cc2 startpos", ["fc1cb7a5793efbd6", "fc1cb7a5793efbd6"]),
        ("cc6 startpos moves d1e5 resign@p3", ["c99cfbfbcf27310e", "c99cfbfbcf27310e"]),
        ("cc2 startpos moves draw", ["e9bd57b55d0a5d0f", "e9bd57b55d0a5d0f"]),
        (dark_game(LAYOUT).trim(), ["d7336dfee57b5671", "d9a32baac5159e31"]),
        (dark_game(OTHER_LAYOUT).trim(), ["c60ba4459a402b91", "d9a32baac5159e31"]),
        (&format!("junqi4-team {four} startpos"), ["d3a1c5dfca5f7629", "fa6633caa9a9ead2"]),
        (flip, ["db50db6e24f8b39d", "fae2764d26abc03e"]),
    ] {
        let wanted: String = keys.iter().map(|key| format!("key {key}\n")).collect();
        assert_eq!(qiju("", format!("load {record}\nkey\nkey p1\n")).ok(), wanted, "{record}");
    }
    assert!(qiju("", "key p3\n").ok().starts_with("error syntax cc2 has no seat p3"));
}

#[test]
fn a_layout_is_tried_in_each_seat_against_its_field() {
    let desk = Desk::new();
    desk.write("field.txt", format!("{OTHER_LAYOUT}\n"));
    let flags = format!("--layout {LAYOUT} --field field.txt -n 6 --option Style=random");
    let run = desk.run(&format!("selfplay --json {flags}"), "");
    let layouts = qiju("convert --to layouts", &run.stdout).ok();
    assert_eq!(layouts, format!("{LAYOUT}\n{OTHER_LAYOUT}\n{OTHER_LAYOUT}\n{LAYOUT}\n").repeat(3));

    let (games, score) = (objects(&run.stdout), &objects(&run.stderr)[0]);
    let has_won = |(index, game): &(usize, &Value)| game["winner"] == json!([format!("p{}", index % 2 + 1)]);
    assert_eq!(score["wins"], games.iter().enumerate().filter(has_won).count());
    let table = &objects(&qiju("explore --layouts --player layout --json", &run.stdout).ok())[0];
    assert!(["games", "wins", "draws", "score", "margin"].iter().all(|name| table[name] == score[name]));

    let fixed = qiju(&format!("selfplay --variant junqi4-dark --layout p3={LAYOUT} -n 2 --max-plies 0"), "");
    let layouts = qiju("convert --to layouts", fixed.refused(0, "2 unfinished")).ok();
    assert_eq!(
        layouts.lines().map(|it| u8::from(it == LAYOUT)).collect::<Vec<_>>(),
        [0, 0, 1, 0, 0, 0, 1, 0]
    );
}

#[test]
fn a_trial_that_cannot_be_played_is_refused() {
    let desk = Desk::new();
    desk.write("mine.txt", LAYOUT);
    desk.write("two.txt", format!("{LAYOUT}\n{OTHER_LAYOUT}\n"));
    for (flags, cause) in [
        ("mine.txt --variant cc2", "cc2 has no layouts"),
        ("p3=mine.txt", "no seat p3"),
        ("two.txt", "several layouts"),
        ("XGBRDCTPDBMERXTCEPLCLFLPE", "bomb"),
        ("mine.txt --field none.txt", "cannot read none.txt"),
        ("mine.txt -o mine.txt", "also an input"),
    ] {
        desk.run(&format!("selfplay --layout {flags}"), "").refused(2, cause);
    }
}
