//! The files that users bring: records, layouts and networks.

use std::io::Cursor;
use std::sync::Arc;

use super::games::check_saving;
use crate::players::net::Networks;
use crate::record::{
    Assumed, Checked, MAX_LINE_BYTES, Reader, Record, entered_moves, games_in, json, layout_file, layout_list,
};
use crate::review::Puzzle;
use crate::search::{Limits, Signals};
use crate::variants::{Config, Engine, Game, Options, Variant};

/// Any bytes, as a file of games in any form, as a pipe of them, and as a line of a game that is being entered.
pub fn records(input: &[u8]) {
    let fallback = Variant::ALL.get(input.len() % 16).copied().map(Config::new);
    for record in games_in(input, fallback.as_ref()).filter_map(|(_, record)| record.ok()) {
        assert!(!record.warnings(crate::Language::English).concat().contains(char::is_control));
        let Some(game) = Checked::new(&record).game else { continue };
        check_saving(&game);
        if let Ok(puzzle) = Puzzle::from_record(record.clone()) {
            assert!(game.legal_moves().contains(&puzzle.solution[0]));
        }
        let saved = record.with_game(&game);
        assert!(!saved.to_string().contains(char::is_control), "{saved:?}");
        let text = format!("{saved:#}");
        // A line of JSON or a FEN may have grown past the limit.
        if text.len() < MAX_LINE_BYTES / 8 {
            let read_back = Record::from_bytes(text.as_bytes()).unwrap();
            assert_eq!((read_back.tags(), read_back.comments()), (saved.tags(), saved.comments()));
            assert_eq!(read_back, saved);
            assert_eq!(json::line(&saved).parse(), Ok(saved));
        }
    }
    for game in Reader::new(input, true).unwrap().filter_map(|item| item.unwrap().game()) {
        drop(game.parse(&fallback.as_ref().map(Assumed::fallback).unwrap_or_default()));
    }
    for written in entered_moves(&String::from_utf8_lossy(input)).unwrap_or_default() {
        assert_eq!(written.to_string().parse(), Ok(written));
    }
}

/// Any bytes, as a layout in text or `.jql`, and as a network file.
pub fn files(input: &[u8]) {
    let listed: Vec<_> = layout_list::all_in(Cursor::new(input.to_vec())).unwrap().flatten().collect();
    assert!(!listed.is_empty());
    if let Ok(layout) = layout_file::parse(input) {
        assert_eq!(listed, [(None, Ok(layout))]);
        assert_eq!(layout_file::parse(&layout_file::to_jql(&layout)), Ok(layout));
        assert_eq!(layout_file::parse(layout_file::to_rows(&layout, true).as_bytes()), Ok(layout));
    }
    if let Ok(networks) = Networks::from_bytes(input).or_else(|_| Networks::from_bytes(&resealed(input))) {
        search_with(networks);
    }
}

/// The file with its checksum made right, which a fuzzer would never manage.
fn resealed(file: &[u8]) -> Vec<u8> {
    const CHECKSUM: std::ops::Range<usize> = 12..16;
    let mut file = file.to_vec();
    if let Some(checksum) = file.get(CHECKSUM.end..).map(crc32fast::hash) {
        file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

/// Any weights must give a legal move.
fn search_with(networks: Networks) {
    let mut engine = Engine::default();
    engine
        .set_options(Options { hash: 1, networks: Some(Arc::new(networks)), ..Options::default() })
        .unwrap();
    for variant in [Variant::Cc1, Variant::Cc2, Variant::JunqiOpen] {
        let game = Game::new(&Config::new(variant)).unwrap();
        let found = engine.search(&game, &Limits::nodes(30), &Signals::default(), |_| {}).unwrap();
        assert!(game.legal_moves().contains(&found.best_move().unwrap()));
    }
}
