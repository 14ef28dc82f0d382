//! Junqi layouts in files: QQ Games' `.jql`, and text as people write it.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::combinator::all_consuming;
use nom::sequence::preceded;

use super::encoding::Utf16;
use super::layout_list::Listed;
use super::layout_text::Scanner;
use super::{Lines, NotUtf8, gbk};
use crate::game::{Phrase, Result, join, phrase, refusal};
use crate::junqi::{ARMY_SIZE, Kind, Layout, ZonePoint};

/// The largest layout file.
pub const MAX_BYTES: usize = 64 << 10;
const JQL_NAME: &[u8] = b"QQGame JQL File\0";
const JQL_VERSION: [u8; 4] = [0x57, 0x04, 0, 0];
const JQL_BYTES: usize = JQL_NAME.len() + JQL_VERSION.len() + ZonePoint::COUNT;

/// What a refusal calls a file that should hold a layout.
pub fn file_kind() -> Phrase {
    phrase!("layout", "布阵")
}

/// The layout in a file. Anything but a plain file is refused unopened, since reading it might never end.
#[cfg(feature = "cli")]
pub fn read(path: &Path) -> Result<Layout> {
    let unreadable = |error: io::Error| refusal!(commands::UNREADABLE, error.to_string());
    let bytes = || match fs::metadata(path).map_err(unreadable)?.file_type() {
        kind if kind.is_file() => fs::File::open(path).and_then(take_bytes).map_err(unreadable),
        kind if kind.is_dir() => Err(refusal!(commands::DIRECTORY, file_kind())),
        _ => Err(refusal!(commands::DEVICE, file_kind())),
    };
    bytes().and_then(|bytes| parse(&bytes)).map_err(|error| error.within(path.display()))
}

/// Enough of a stream for [`parse`] to read it or to find it too large.
pub(super) fn take_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// The layout that a file's bytes hold, in either form.
pub fn parse(bytes: &[u8]) -> Result<Layout> {
    if bytes.len() > MAX_BYTES {
        return Err(refusal!(commands::LAYOUT_TOO_LONG));
    }
    if is_jql(bytes) {
        return parse_jql(bytes);
    }
    let mut layouts = all_in_text(bytes);
    match layouts.iter().position(|(_, layout)| layout.is_err()) {
        None if layouts.len() > 1 => Err(refusal!(layouts::SEVERAL_LAYOUTS, layouts.len())),
        bad => layouts.swap_remove(bad.unwrap_or(0)).1,
    }
}

/// The layouts in a text that is all in hand. There is at least one, or its fault.
pub(super) fn all_in_text(bytes: &[u8]) -> Vec<Listed> {
    let read = |bytes: &[u8]| {
        let alone = whole_text(bytes);
        let mut scanner = Scanner::new(bytes);
        let listed: Vec<_> = if alone.is_ok() { Vec::new() } else { scanner.by_ref().flatten().collect() };
        // Where no layout stands out, the text as a whole gives the best reason.
        let is_list = listed.iter().any(|(_, layout)| layout.is_ok()) || scanner.knows_shape;
        match listed[..] {
            [(_, ref layout)] if is_list => vec![(None, layout.clone())],
            [_, ..] if is_list => listed,
            _ => vec![(None, alone)],
        }
    };
    let has_layout = |layouts: &Vec<Listed>| layouts.iter().any(|(_, layout)| layout.is_ok());
    let first = read(bytes);
    if has_layout(&first) {
        return first;
    }
    // Chinese text need not show its encoding in its first bytes, but only the right one gives an army.
    let decoded = [
        gbk::decode_lossy(bytes),
        Utf16::LittleEndian.decode_lossy(bytes),
        Utf16::BigEndian.decode_lossy(bytes),
    ];
    decoded.iter().map(|text| read(text.as_bytes())).find(has_layout).unwrap_or(first)
}

/// The layout that all the text is, however its pieces are spread over lines.
fn whole_text(bytes: &[u8]) -> Result<Layout> {
    let not_text = || refusal!(records::NOT_A_LAYOUT_FILE);
    let lines = Lines::new(bytes, NotUtf8::TryGbk).flatten().filter(|line| !line.is_skipped());
    let rows: Vec<String> = lines.map(|line| line.text.map_err(|_| not_text())).collect::<Result<_>>()?;
    if rows.is_empty() {
        return Err(refusal!(layouts::NO_LAYOUT_IN_FILE));
    }
    if rows.iter().any(|row| row.contains('\0')) {
        return Err(not_text());
    }
    from_rows(&rows)
}

/// The layout that these lines of text hold together.
pub(super) fn from_rows(rows: &[String]) -> Result<Layout> {
    rows.join("\n").parse().map_err(|error| {
        // Whether such a layout was turned round or mirrored cannot be told.
        if join(rows.iter().rev(), "\n").parse::<Layout>().is_ok() {
            return refusal!(layouts::BACK_ROW_FIRST);
        }
        error
    })
}

/// Whether the bytes are those of a `.jql` file, even a damaged one, and not text under a title such as `QQ布局`.
pub(super) fn is_jql(bytes: &[u8]) -> bool {
    bytes.starts_with(b"QQ") && (bytes.contains(&0) || !bytes.iter().any(|byte| b"\r\n".contains(byte)))
}

fn jql_code(kind: Kind) -> u8 {
    match kind {
        Kind::Flag => 2,
        Kind::Mine => 3,
        Kind::Bomb => 4,
        rank => 5 + rank.index().abs_diff(Kind::Commander.index()) as u8,
    }
}

fn parse_jql(bytes: &[u8]) -> Result<Layout> {
    let header = (tag::<_, _, ()>(JQL_NAME), take(JQL_VERSION.len()));
    let (_, codes) = all_consuming(preceded(header, take(ZonePoint::COUNT))).parse(bytes).map_err(|_| {
        match bytes.len() {
            JQL_BYTES => refusal!(layouts::JQL_NAME),
            found => refusal!(layouts::JQL_SIZE, JQL_BYTES, found),
        }
    })?;
    from_jql_codes(codes)
}

/// The layout in the 30 bytes that QQ Games' files have for a zone.
pub(super) fn from_jql_codes(codes: &[u8]) -> Result<Layout> {
    let misfit = |point: ZonePoint| {
        let (code, row, column) = (codes[point.index()], point.row + 1, point.column + 1);
        if point.is_camp() {
            refusal!(layouts::JQL_PIECE_IN_CAMP, code, row, column)
        } else {
            refusal!(layouts::JQL_NO_PIECE, code, row, column).about(&[&point.first_seats_point()])
        }
    };
    let mut camps = (0..ZonePoint::COUNT).map(ZonePoint::at).filter(|point| point.is_camp());
    if let Some(camp) = camps.find(|camp| codes[camp.index()] != 0) {
        return Err(misfit(camp));
    }
    let mut kinds = [Kind::Flag; ARMY_SIZE];
    for (kind, point) in kinds.iter_mut().zip(ZonePoint::LAYOUT) {
        let found = Kind::ALL.into_iter().find(|&kind| jql_code(kind) == codes[point.index()]);
        *kind = found.ok_or_else(|| misfit(point))?;
    }
    Layout::new(kinds)
}

/// A zone's 30 points, with `None` for the camps.
fn zone(layout: &Layout) -> [Option<Kind>; ZonePoint::COUNT] {
    let mut zone = [None; ZonePoint::COUNT];
    for (point, kind) in ZonePoint::LAYOUT.into_iter().zip(layout.kinds()) {
        zone[point.index()] = Some(kind);
    }
    zone
}

/// The bytes of a `.jql` file.
pub fn to_jql(layout: &Layout) -> Vec<u8> {
    [JQL_NAME, &JQL_VERSION, &zone(layout).map(|kind| kind.map_or(0, jql_code))].concat()
}

/// Six lines with the camps shown, in letters or in Chinese names.
pub fn to_rows(layout: &Layout, chinese: bool) -> String {
    let names = zone(layout).map(|kind| match (kind, chinese) {
        (Some(kind), true) => kind.chinese().to_owned(),
        (Some(kind), false) => kind.letter().to_string(),
        (None, true) => "行营".to_owned(),
        (None, false) => ".".to_owned(),
    });
    names.chunks(ZonePoint::COLUMNS).map(|row| row.join(" ") + "\n").collect()
}
