//! `--json`, and what it gives a GUI to draw from.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::{run, script};
use crate::manual::MANUAL;

pub fn objects(input: &str) -> Vec<Value> {
    run(&["--json"], input).lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column<'a>(list: &'a Value, member: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[member]).collect()
}

#[test]
fn every_reply_is_an_object_as_the_manual_describes_it() {
    let replies = objects(
        "go perft 30\nstop\nisready\nhelp\nvariants\nvariant junqi-dark\nrules\nboard\nsetup p1 best\nmove a6b5\nundo\nmoves\nfen\n\
         record\nview p1\nbelief\npieces\nd\neval\nquery result\ngo nodes 50\nvariant cc2\ngo perft 1\nnonsense\nuci\nugi",
    );
    let table = MANUAL.split("## JSON").nth(1).unwrap();
    let mut types = BTreeSet::new();
    for reply in &replies {
        let kind = reply["type"].as_str().unwrap();
        let is_its_row =
            |row: &&str| row.split('|').nth(1).is_some_and(|cell| cell.contains(&format!("`{kind}`")));
        let row = table.lines().find(is_its_row).unwrap_or_else(|| panic!("{kind} is not in the table"));
        let inherited = if kind == "verdict" { &["type", "turn", "winner", "reason"][..] } else { &["type"] };
        for member in reply.as_object().unwrap().keys().filter(|member| !inherited.contains(&member.as_str()))
        {
            assert!(row.contains(&format!("`{member}`")), "{kind} has {member}");
        }
        types.insert(kind);
    }
    assert_eq!(types.len(), 25, "{types:?}");
}

#[test]
fn a_draw_differs_from_a_game_that_goes_on() {
    let replies = objects("status\nmove draw\nstatus\ngo");
    assert_eq!(replies[0], json!({ "type": "status", "turn": "p1", "winner": null, "reason": null }));
    assert_eq!(replies[2], json!({ "type": "status", "turn": null, "winner": [], "reason": "agreed" }));
    assert_eq!(replies[3], json!({ "type": "bestmove", "move": null, "ponder": null }));
}

#[test]
fn every_variant_can_be_drawn_from_board_and_pieces() {
    for variant in objects("variants")[0]["variants"].as_array().unwrap() {
        let name = variant["name"].as_str().unwrap();
        let [board, pieces] = &objects(&format!("variant {name}\nboard\npieces"))[..] else {
            panic!("{name}")
        };
        let points = column(&board["points"], "point");
        assert_eq!(
            points.len(),
            if name.starts_with("cc") {
                121
            } else if name.starts_with("junqi4") {
                129
            } else {
                60
            }
        );
        assert_eq!(variant["seats"], board["seats"].as_array().unwrap().len());
        let layouts = column(&board["seats"], "layout");
        assert_eq!(variant["layouts"], layouts[0].as_array().unwrap().len() == 25);
        let named = column(&board["links"], "ends")
            .into_iter()
            .chain(layouts)
            .flat_map(|list| list.as_array().unwrap());
        assert!(named.chain(column(&pieces["pieces"], "point")).all(|point| points.contains(&point)));
        let letters = column(&board["kinds"], "letter");
        assert!(
            column(&pieces["pieces"], "letter")
                .iter()
                .all(|letter| letter.is_null() || letters.contains(letter))
        );

        let listed = ["seats", "kinds", "points", "links"].map(|list| board[list].as_array().unwrap().len());
        assert_eq!(script(format!("variant {name}\nboard")).len(), listed.iter().sum::<usize>() + 2);
    }
}

#[test]
fn rules_have_the_values_in_force_for_the_variant() {
    let value = |commands: &str, name: &str| {
        let rules = objects(&format!("{commands}\nrules")).remove(0);
        rules["rules"]
            .as_array()
            .unwrap()
            .iter()
            .find(|rule| rule["name"] == name)
            .map(|rule| rule["value"].clone())
    };
    assert_eq!(value("variant junqi-open", "HqLock"), Some(json!(true)));
    assert_eq!(value("variant junqi-flip", "HqLock"), Some(json!(false)));
    assert_eq!(value("setoption name HqLock value true\nvariant junqi-flip", "HqLock"), Some(json!(true)));
    assert_eq!(value("variant cc2", "HqLock"), None);
    assert_eq!(value("setoption name MoveLimit value 7", "MoveLimit"), Some(json!(7)));
}

#[test]
fn a_layout_file_goes_out_and_comes_in_as_hex() {
    let set_up = |source: &str| objects(&format!("variant junqi-open\nsetup p1 {source}")).remove(0);
    let first = set_up("best");
    let jql = first["jql"].as_str().unwrap();
    assert!(jql.starts_with("515147616d65") && jql.len() == 100, "{jql}");
    assert_eq!(set_up(&format!("BYTES {}", jql.to_uppercase())), first);
    let text: String = first["layout"].as_str().unwrap().bytes().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(set_up(&format!("bytes {text}0d0a")), first);
    for (digits, code) in [(&jql[..98], "bad-setup"), ("", "bad-setup"), ("515", "syntax"), ("+5", "syntax")]
    {
        assert_eq!(set_up(&format!("bytes {digits}"))["code"], code, "{digits}");
    }
}
