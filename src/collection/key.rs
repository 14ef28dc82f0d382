//! A position's stable hash. docs/collections.md defines it, and stored keys depend on every step.

use std::fmt;

use super::mailbox::{Mailbox, Occupant};
use crate::game::serialization::serde_as_text;
use crate::game::{self, Point, Seat, Status};
use crate::variants::{Game, Variant};

/// A hash of the variant, the pieces, and the turn or the result. It is the same in every release.
///
/// It prints as 16 hex digits. The first is a letter, so that no program takes a key for a number.
///
/// ```
/// use qiju::Record;
///
/// let key = |moves| format!("cc2 startpos moves {moves}").parse::<Record>()?.game().map(|game| game.key());
/// assert_eq!(key("d1e5 n1m5 d4e9")?, key("d4e9 n1m5 d1e5")?);
/// assert_ne!(key("d1e5")?, key("d1e6")?);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey(u64);

impl PositionKey {
    /// `pieces` is [`of_pieces`].
    pub(super) fn new(variant: Variant, status: Status, pieces: u64) -> Self {
        let status = match status {
            Status::Turn(seat) => Fnv::new().text("turn ").seat(Some(seat)),
            over => Fnv::new().text(&over.to_string()),
        };
        Self(Fnv::new().text(variant.word()).mixed() ^ status.mixed() ^ pieces | 0b11 << 62)
    }
}

impl From<PositionKey> for u64 {
    fn from(key: PositionKey) -> Self {
        key.0
    }
}

impl fmt::Display for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

serde_as_text!(PositionKey, "a key", |text| {
    u64::from_str_radix(text, 16).ok().filter(|key| key >> 62 == 0b11).map(Self)
});

impl Game {
    /// The key of the position with all that the game was given. Hidden pieces can be worked out from it, so
    /// only a referee may see it.
    pub fn key(&self) -> PositionKey {
        PositionKey::new(self.variant(), self.status(), of_pieces(&Mailbox::new(&self.pieces())))
    }

    /// The key of the position as `seat` sees it.
    pub fn key_seen_by(&self, seat: Seat) -> game::Result<PositionKey> {
        Ok(self.position_seen_by(seat)?.key())
    }
}

/// The part of a key that comes from all pieces.
pub fn of_pieces(mailbox: &Mailbox) -> u64 {
    mailbox.pieces().fold(0, |key, (point, _)| key ^ of_point(mailbox, point))
}

/// The part that comes from one point: the hash of its word in the reply to `pieces`, such as `a6:p1:1:M:up`.
pub fn of_point(mailbox: &Mailbox, point: Point) -> u64 {
    let occupant = mailbox.at(point);
    if occupant == Occupant::NONE {
        return 0;
    }
    let place = Fnv::new().byte(point.letter() as u8).number(point.number()).text(":");
    let army = place.seat(mailbox.owner(occupant)).text(":").number(occupant.army().into()).text(":");
    let piece = match occupant.kind() {
        Some(kind) => army.byte(kind.letter() as u8),
        None => army.text(if occupant.code() == Occupant::PEG { "peg" } else { "U" }),
    };
    piece.text(if occupant.is_face_down() { ":down" } else { ":up" }).mixed()
}

/// The 64-bit FNV-1a hash of the bytes so far.
#[derive(Clone, Copy)]
struct Fnv(u64);

impl Fnv {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn byte(self, byte: u8) -> Self {
        Self((self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    fn text(self, text: &str) -> Self {
        text.bytes().fold(self, Self::byte)
    }

    /// The digits of a number below 100.
    fn number(self, number: usize) -> Self {
        let tens = if number < 10 { self } else { self.byte(b'0' + (number / 10) as u8) };
        tens.byte(b'0' + (number % 10) as u8)
    }

    fn seat(self, seat: Option<Seat>) -> Self {
        seat.map_or_else(|| self.text("none"), |seat| self.text("p").number(seat.number()))
    }

    /// MurmurHash3's finaliser. Without it, the hashes of words that differ little would cancel in an XOR.
    fn mixed(self) -> u64 {
        let x = (self.0 ^ self.0 >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
        let x = (x ^ x >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
        x ^ x >> 33
    }
}
