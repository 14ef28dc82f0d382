//! The head of a replay: who sits where, under what name, and with which layout.

use super::{MAGIC, damaged};
use crate::game::sort::CompactSort;
use crate::game::{Point, Result, Seat, phrase, refusal};
use crate::junqi::ZonePoint;
use crate::record::{Tags, gbk, layout_file};
use crate::variants::{Config, Preset, Variant};

pub const HEADER_BYTES: usize = 412;
const PLAYERS_AT: usize = 25;
const ENTRIES_AT: usize = 26;
const CHAIRS_AT: usize = 32;
const CHAIR_BYTES: usize = 88;
/// Within a chair's block.
const NICKNAME: std::ops::Range<usize> = 8..28;
const LAYOUT_AT: usize = 28;
const EMPTY_CHAIR: u8 = 255;

/// The files, and the ranks, of the board.
const WIDTH: u8 = 17;

/// How QQ's colours and points become seats and points.
pub struct Seating {
    /// By colour: yellow, blue, green and purple.
    seats: [Option<Seat>; 4],
    /// Blue against purple sit at the sides, and the board is turned to bring blue to the bottom.
    is_turned: bool,
}

impl Seating {
    fn of(is_taken: [bool; 4]) -> Option<Self> {
        let (numbers, is_turned) = match is_taken {
            [true, true, true, true] => ([3, 2, 1, 4], false),
            [true, false, true, false] => ([2, 0, 1, 0], false),
            [false, true, false, true] => ([0, 1, 0, 2], true),
            _ => return None,
        };
        Some(Self { seats: numbers.map(Seat::from_number), is_turned })
    }

    #[inline]
    pub fn seat(&self, color: u8) -> Result<Seat> {
        let seat = self.seats.get(usize::from(color)).copied().flatten();
        seat.ok_or_else(|| refusal!(records::JGS_PLAYER_COLOR, color))
    }

    #[inline]
    pub fn point(&self, [row, file]: [u8; 2]) -> Result<Point> {
        if row >= WIDTH || file >= WIDTH {
            return Err(refusal!(records::JGS_POINT, row, file));
        }
        Ok(if self.is_turned { Point::new(row, WIDTH - file) } else { Point::new(file, row + 1) })
    }
}

pub struct Header {
    pub config: Config,
    pub tags: Tags,
    pub seating: Seating,
    /// How many entries follow.
    pub entries: usize,
}

impl Header {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if let Some(offset) = bytes.iter().zip(MAGIC).position(|(found, wanted)| found != wanted) {
            return Err(damaged(offset, refusal!(records::JGS_NAME)));
        } else if bytes.len() < HEADER_BYTES {
            let cause = refusal!(records::JGS_SHORT_HEADER, HEADER_BYTES);
            return Err(damaged(bytes.len(), cause));
        }
        let (chairs, players) = (chairs(bytes)?, bytes[PLAYERS_AT]);
        let taken = chairs.iter().flatten().count();
        if usize::from(players) != taken {
            return Err(damaged(PLAYERS_AT, refusal!(records::JGS_PLAYERS, players, taken)));
        }
        let seating = Seating::of(chairs.map(|chair| chair.is_some()))
            .ok_or_else(|| damaged(CHAIRS_AT, refusal!(records::JGS_SEATING)))?;
        let mut config = Config::new(if players == 2 { Variant::JunqiDark } else { Variant::Junqi4Dark });
        config.set_preset(Preset::Qq);
        let mut seated: Vec<_> =
            seating.seats.iter().zip(chairs).filter_map(|(seat, at)| seat.zip(at)).collect();
        seated.order_by(Ord::cmp);
        let mut tags = Tags::default();
        for (seat, at) in seated {
            let chair = &bytes[at..at + CHAIR_BYTES];
            let layout =
                layout_file::from_jql_codes(&chair[LAYOUT_AT..][..ZonePoint::COUNT]).map_err(|error| {
                    damaged(
                        at + LAYOUT_AT,
                        config.locate(error, seat).under(&phrase!("{0}'s layout", "{0} 的布阵", seat)),
                    )
                })?;
            config.set_up(seat, layout)?;
            let nickname = nickname(&chair[NICKNAME]);
            if !nickname.is_empty() {
                tags.set(&seat.to_string(), &nickname)?;
            }
        }
        let entries = u16::from_le_bytes([bytes[ENTRIES_AT], bytes[ENTRIES_AT + 1]]).into();
        Ok(Self { config, tags, seating, entries })
    }
}

/// By colour, the offset of its player's block.
fn chairs(bytes: &[u8]) -> Result<[Option<usize>; 4]> {
    let mut chairs = [None; 4];
    for at in (0..4).map(|chair| CHAIRS_AT + chair * CHAIR_BYTES).filter(|&at| bytes[at] != EMPTY_CHAIR) {
        let color = bytes[at];
        match chairs.get_mut(usize::from(color)) {
            Some(chair @ None) => *chair = Some(at),
            Some(_) => return Err(damaged(at, refusal!(records::JGS_COLOR_TWICE, color))),
            None => {
                return Err(damaged(at, refusal!(records::JGS_CHAIR_COLOR, color)));
            }
        }
    }
    Ok(chairs)
}

/// A name that was too long for its field may end in half a character, which is dropped.
fn nickname(field: &[u8]) -> String {
    let bytes = field.split(|&byte| byte == 0).next().unwrap_or(field);
    gbk::decode_lossy(bytes).trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
}
