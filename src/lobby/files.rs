//! The games in a file that a person has picked.

use super::fields::Fields;
use super::{Lobby, Result, too_long};
use crate::game::wordings::records::LAYOUT_FOR_GAME;
use crate::game::{self, Cause, refusal};
use crate::record::json::{Object, object};
use crate::record::{Record, games_in, layout_file};
use crate::variants::{Config, Variant};

/// How many of a file's games are offered.
const MOST_OFFERED: usize = 200;

/// The same refusal, without advice that is for the command line.
fn on_board(error: game::Error) -> game::Error {
    if error.cause() == Some(Cause::NoVariant) {
        refusal!(records::NO_VARIANT_ON_BOARD)
    } else if error.text().ends_with(LAYOUT_FOR_GAME.templates[0]) {
        refusal!(records::LAYOUT_FOR_GAME_ON_BOARD)
    } else {
        error
    }
}

/// Moves that name no variant are taken for `cc2`, but only if they are legal there.
pub fn only_game(bytes: &[u8]) -> Result<Record> {
    let as_checkers = |error: game::Error| {
        let record = Record::only_in(bytes, Some(&Config::new(Variant::Cc2))).ok();
        let is_legal = |record: &Record| error.cause() == Some(Cause::NoVariant) && record.game().is_ok();
        record.filter(is_legal).ok_or(error)
    };
    Ok(Record::only_in(bytes, None).or_else(as_checkers).map_err(on_board)?)
}

fn clean(record: &Record) -> game::Result<String> {
    Ok(Record::of(&record.game()?, record.tags().clone()).to_string())
}

/// The request `read`, whose body has so many bytes.
pub fn read(fields: Fields, length: usize) -> Result<Object> {
    if !fields.flag("several")? {
        if length > Lobby::MAX_REQUEST_BYTES {
            return Err(too_long(Lobby::MAX_REQUEST_BYTES));
        }
        return Ok(object! { "record": clean(&only_game(&fields.bytes("bytes")?)?)? });
    }
    let bytes = fields.bytes("bytes")?;
    let (mut records, mut errors, mut count) = (Vec::new(), Vec::new(), 0_usize);
    for (line, game) in games_in(&bytes, None) {
        if records.len() == MOST_OFFERED {
            count += usize::from(game.is_ok());
            continue;
        }
        match game.and_then(|record| clean(&record)) {
            Ok(record) => records.push(record),
            Err(error) if errors.len() < MOST_OFFERED => errors.push(on_board(error).on_line(line)),
            Err(_) => {}
        }
    }
    if records.is_empty() {
        if layout_file::parse(&bytes).is_ok() {
            return Err(refusal!(records::LAYOUT_FOR_GAME_ON_BOARD).into());
        }
        let first = errors.drain(..).next().unwrap_or_else(|| refusal!(records::EMPTY_RECORD));
        records.push(only_game(&bytes).ok().and_then(|record| clean(&record).ok()).ok_or(first)?);
    }
    let errors = errors.into_iter().map(|error| error.in_language(fields.language()).to_string());
    Ok(object! {
        "record": records[0],
        "records": records,
        "count": count + records.len(),
        "errors": errors.collect::<Vec<_>>(),
    })
}
