//! What is asked of a collection.

use crate::collection::{Columns, Criteria, Criterion, LayoutExplorer, MoveExplorer, Provenance};
use crate::game::Language;
use crate::record::Record;

/// Any text, in which a line is a criterion after its name, or else a game.
pub fn criteria(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let criteria = |is_mirrored| {
        let mut criteria = Criteria::default();
        criteria.set_mirror(is_mirrored);
        criteria.set_any_seat(input.len().is_multiple_of(2));
        for (name, value) in text.lines().filter_map(|line| line.split_once(' ')) {
            let refusal =
                Criterion::from_word(name).and_then(|criterion| criteria.add(criterion, value).err());
            assert!(refusal.is_none_or(|refusal| !refusal.text().contains(char::is_control)));
        }
        criteria
    };
    let (plain, mirrored) = (criteria(false), criteria(true));
    let (mut moves, mut layouts) = (MoveExplorer::new(criteria(true)), LayoutExplorer::new(criteria(true)));
    for record in text.lines().flat_map(str::parse::<Record>) {
        let Ok(game) = record.confirmed_game() else { continue };
        assert!(plain.find(&record).unwrap().is_none() || mirrored.find(&record).unwrap().is_some());
        moves.add(&record).and(layouts.add(&record)).unwrap();
        let columns = Columns::with_tags(&["id".to_owned()]).unwrap();
        let from = Provenance { number: 1, file: None, line: 1 };
        assert_eq!(columns.csv(from, &record, &game).lines().count(), game.plies());
        let objects = columns.json(from, &record, &game);
        assert_eq!(objects.lines().flat_map(serde_json::from_str::<serde_json::Value>).count(), game.plies());
    }
    moves.tables().iter().for_each(|table| drop(table.text(Language::English)));
    assert!(layouts.svg(Language::Chinese).ends_with("</svg>\n"));
}
