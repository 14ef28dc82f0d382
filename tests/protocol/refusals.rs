//! Causes with their points and pieces, and the option `Language`.

use serde_json::{Value, json};

use crate::client::{LAYOUT, assert_transcript, run, script};
use crate::json::objects;

const CHINESE: &str = "setoption name Language value zh";
const OPEN: &str = "load junqi-open fen .2F.../...../...../...../2M2P.../2R..../.1C.../...../....1B/...../1E...1P/1L1F.1M. p1";

fn has_chinese(text: &Value) -> bool {
    text.as_str().unwrap().contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c))
}

/// The cause, and then the points, pieces, seats, move and ply that there are.
fn facts(error: &Value) -> String {
    let members = ["cause", "points", "pieces", "seats", "move", "ply"].map(|name| &error[name]);
    let items = members.into_iter().flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), |all| all));
    let words: Vec<_> = items.filter(|item| !item.is_null()).map(Value::to_string).collect();
    words.join(" ").replace('"', "")
}

#[test]
fn a_refusal_has_its_cause_and_facts_in_both_languages() {
    let bomb_first = "XGDDEBBRRTTCCCPPPEEMXFLLL";
    let cases = [
        ("move d1d2", "occupied d2 d1d2"),
        ("move n1m5", "not-your-piece n1 p2 p1 n1m5"),
        ("move d1i5", "unreachable d1 i5 d1i5"),
        ("move c1-e5-e6", "step-in-chain e5 e6 c1e6"),
        ("move d1", "same-point d1 d1d1"),
        ("move d1e", "not-a-move"),
        ("move resign@p2\nmove d1e5", "game-over p1 d1e5"),
        ("position startpos moves d1e5 n1m5 d1e6", "empty d1 d1e6 3"),
        (&format!("{OPEN}\nmove e2e6"), "blocked e4 e2 e6 e2e6"),
        (&format!("{OPEN}\nmove a1a2"), "never-moves a1 L a1a2"),
        (&format!("{OPEN}\nmove b6a4"), "not-an-engineer b6 a4 b6a4"),
        (&format!("{OPEN}\nmove d1d2"), "in-headquarters d1 d1d2"),
        (&format!("{OPEN} moves a2a7:wins"), "wrong-outcome a2a7 1"),
        (&format!("{OPEN} moves 司令 a2a3"), "wrong-piece-name a2 M E a2a3 1"),
        (&format!("variant junqi-dark\nsetup p1 {LAYOUT}\nmove c6c7"), "outcome-needed c6c7"),
        (&format!("variant junqi-dark\nsetup p1 {bomb_first}"), "bomb-in-front-row a6 X p1"),
        (&format!("variant junqi4-dark\nsetup p3 {bomb_first}"), "bomb-in-front-row k12 X p3"),
        (
            &format!("load junqi-dark setup1={bomb_first} rules TwoSeatBoard=cross startpos"),
            "bomb-in-front-row g6 X p1",
        ),
        (
            &format!(r#"load {{"variant":"junqi-open","rules":{{"setup2":"{bomb_first}"}},"moves":[]}}"#),
            "bomb-in-front-row e7 X p2",
        ),
        ("variant junqi-open\nsetup p1 MGDDEBBRRTTCCCPPPEEXXLFLL", "flag-outside-headquarters c1 F p1"),
        ("variant junqi-open\nsetup p1 MGDDELBRRTTCCCPPPEEXXFLLB", "mine-too-far-forward a5 L p1"),
        ("variant junqi-open\nsetup p1 MMDDEBBRRTTCCCPPPEEXXFLLL", "wrong-piece-counts M G p1"),
        ("variant junqi-open\nsetup p1 MG?", "not-a-piece c6 p1"),
        (&OPEN.replace("1E", "1M"), "wrong-piece-counts M p1"),
        (&OPEN.replace("open", "dark").replace("1L1F.", "1F1L."), "flag-outside-headquarters a1 F p1"),
        ("position fen 1/11 p1", "wrong-board-size"),
        ("load cc2 id=1 id=2 startpos", "conflicting-tags"),
        ("load cc2 startpos moves d1e5 {open", "unclosed-comment"),
        ("load bytes 515147616d65204a5153", "damaged-replay"),
        ("load file .", "unreadable-file"),
        ("setoption name Teams value p1+p1", "bad-value p1"),
        ("setoption name Seats value S\nstatus", "rule-does-not-fit"),
        ("go depth", "bad-arguments"),
    ];
    let errors = |commands: &str| {
        let replies = objects(commands).into_iter();
        replies.filter(|reply| reply["type"] == "error").collect::<Vec<_>>()
    };
    for (commands, wanted) in cases {
        let [english] = &errors(commands)[..] else { panic!("{commands}") };
        let [chinese] = &errors(&format!("{CHINESE}\n{commands}"))[..] else { panic!("{commands}") };
        assert_eq!([facts(english), facts(chinese)], [wanted; 2], "{english}");
        assert_eq!(english["code"], chinese["code"]);
        assert!(has_chinese(&chinese["text"]) && english["text"] != chinese["text"], "{chinese}");
    }
}

#[test]
fn an_impossible_outcome_names_the_earlier_fights_in_text_too() {
    let commands = "variant junqi-dark\nsetup p1 MGDDEBBRRTTCCCPPPEEXXFLLL\n\
                    position startpos moves c6c7:loses a7b8 d6c6 e7d8\nmove c6c7:wins";
    assert!(script(commands)[1].ends_with("':wins'. It contradicts move 1 (c6c7 attacks and loses)."));
    assert!(script(format!("{CHINESE}\n{commands}"))[1].split_once('。').unwrap().1.contains("第 1 手"));
}

#[test]
fn a_users_text_is_not_taken_for_a_template() {
    assert_eq!(
        script(format!("{CHINESE}\n{{1}}\u{7}")),
        [r"error unknown-command '{1}\u{7}' 不是命令：help 会列出所有命令"]
    );
}

#[test]
fn no_command_option_or_value_lacks_either_language() {
    let [english, chinese] = ["", CHINESE].map(|first| objects(&format!("{first}\nuci\nhelp")));
    assert_eq!(english.len(), chinese.len());
    for (english, chinese) in english.iter().zip(&chinese).filter(|(it, _)| it["type"] == "option") {
        assert!(
            ["title", "about"].iter().all(|it| has_chinese(&chinese[it]) && !has_chinese(&english[it])),
            "{chinese}"
        );
        let count = |list: &Value| list.as_array().map(Vec::len);
        assert_eq!([count(&english["titles"]), count(&chinese["titles"])], [count(&english["values"]); 2]);
        let mut titles = chinese["titles"].as_array().into_iter().flatten();
        assert!(titles.all(|title| has_chinese(title) || title == "English"), "{chinese}");
    }
    let commands = chinese.last().unwrap()["commands"].as_array().unwrap();
    assert!(commands.len() > 30 && commands.iter().all(|command| has_chinese(&command["about"])));
}

#[test]
fn rules_and_help_follow_the_language_and_the_game_stays() {
    let replies = run(&["--lang", "zh", "--variant", "junqi-open"], "rules\nhelp").lines;
    assert!(replies.iter().any(|line| line.starts_with("rules name Mines") && line.ends_with("一起消失。")));
    assert!(replies.iter().any(|line| line.starts_with("  undo ") && line.ends_with("悔一步棋")));
    let replies = script(format!("move d1e5\n{CHINESE}\nrecord"));
    assert_eq!(replies[1], "record cc2 startpos moves d1e5");
}

#[test]
fn the_examples_of_the_manual_run() {
    let blocks = include_str!("../../docs/refusals.md").split("```console").skip(1);
    assert!(blocks.map(|rest| assert_transcript(rest.split("```").next().unwrap())).count() > 0);
}

#[test]
fn a_correction_says_what_it_dropped_and_why() {
    let replies = objects(&format!(
        "{CHINESE}\nposition startpos moves d1e5 n1m5 e5f5 n2m6\ncorrect 1 d1e6\ncorrect 4 d1e5\ncorrect x"
    ));
    assert_eq!(
        (&replies[0]["kept"], &replies[0]["dropped"], &replies[0]["turn"]),
        (&json!(1), &json!(["e5f5", "n2m6"]), &json!("p1"))
    );
    assert_eq!(facts(&replies[0]["refusal"]), "empty e5 e5f5 3");
    assert!(has_chinese(&replies[0]["refusal"]["text"]));
    assert_eq!([facts(&replies[1]), facts(&replies[2])], ["no-such-ply", "bad-arguments"]);
}
