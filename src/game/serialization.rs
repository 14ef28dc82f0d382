//! Serde for seats, points, moves and verdicts, in the forms that the protocol's JSON gives them.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Cause, ErrorCode, LinkKind, Move, Outcome, Point, Reason, Seat, Seats, SiteKind, Status, TurnedPiece,
    Verdict, WrittenMove, quote,
};

/// Implements serde for a type as the string that it prints as. `$parse` gives an `Option` of it.
macro_rules! serde_as_text {
    ($type:ty, $expected:literal, $parse:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                $crate::game::serialization::from_text(deserializer, $expected, $parse)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Reads a string, and refuses it as not `expected` unless `parse` takes it.
pub fn from_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse(&text).ok_or_else(|| de::Error::custom(format!("{} is not {expected}", quote(&text))))
}

serde_as_text!(Point, "a point", |text| text.parse().ok());
serde_as_text!(Seat, "a seat", |text| text.parse().ok());
serde_as_text!(WrittenMove, "a move", |text| text.parse().ok());
serde_as_text!(Move, "a move without a path or an ending", |text| {
    let written: WrittenMove = text.parse().ok()?;
    (written == written.mv.into()).then_some(written.mv)
});
serde_as_text!(TurnedPiece, "a piece", |text| match *text.as_bytes() {
    [army @ (b'1' | b'2'), letter @ b'A'..=b'Z'] => Some(Self { army: army - b'0', letter: letter.into() }),
    _ => None,
});
serde_as_text!(ErrorCode, "the code of a refusal", Self::from_word);
serde_as_text!(Cause, "a cause", Self::from_word);
serde_as_text!(Outcome, "an outcome", Self::from_word);
serde_as_text!(Reason, "a reason", Self::from_word);
serde_as_text!(SiteKind, "a kind of point", Self::from_word);
serde_as_text!(LinkKind, "a kind of link", Self::from_word);

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first, which the iterator does not know.
        self.iter().collect::<ArrayVec<_, { Seat::MAX }>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Seats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Seat>::deserialize(deserializer)?.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
struct StatusFields {
    turn: Option<Seat>,
    winner: Option<Seats>,
    reason: Option<Reason>,
}

impl StatusFields {
    fn of(status: Status) -> Self {
        let winner = if let Status::Over { winners, .. } = status { Some(winners) } else { None };
        Self { turn: status.turn(), winner, reason: status.reason() }
    }

    fn status<E: de::Error>(self) -> Result<Status, E> {
        match (self.turn, self.winner, self.reason) {
            (Some(seat), None, None) => Ok(Status::Turn(seat)),
            (None, Some(winners), Some(reason)) => Ok(Status::Over { winners, reason }),
            _ => Err(E::custom("a status has either a turn, or a winner and a reason")),
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StatusFields::of(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StatusFields::deserialize(deserializer)?.status()
    }
}

/// The status is spelt out, since `#[serde(flatten)]` does not work in binary formats.
#[derive(Serialize, Deserialize)]
struct VerdictFields {
    #[serde(rename = "move")]
    mv: Move,
    outcome: Outcome,
    path: Vec<Point>,
    piece: Option<TurnedPiece>,
    flag: ArrayVec<Point, 4>,
    out: ArrayVec<Seat, 4>,
    done: ArrayVec<Seat, { Seat::MAX }>,
    turn: Option<Seat>,
    winner: Option<Seats>,
    reason: Option<Reason>,
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { mv, outcome, piece, status, .. } = self;
        let (path, flag) = (self.path().to_vec(), self.flags().iter().copied().collect());
        let (out, done) = (self.outs().iter().copied().collect(), self.done().iter().copied().collect());
        let StatusFields { turn, winner, reason } = StatusFields::of(status);
        VerdictFields { mv, outcome, path, piece, flag, out, done, turn, winner, reason }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let VerdictFields { mv, outcome, path, piece, flag, out, done, turn, winner, reason } =
            VerdictFields::deserialize(deserializer)?;
        let status = StatusFields { turn, winner, reason }.status()?;
        let verdict = Self::new(mv, outcome, status).with_piece(piece).with_path(&path);
        Ok(verdict.with_flags(&flag).with_outs(&out).with_done(&done))
    }
}

/// A belief's chances as a map that keeps their order.
pub mod chances {
    use super::*;

    type Chances = Vec<(String, f64)>;

    pub fn serialize<S: Serializer>(chances: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(chances.iter().map(|(kind, chance)| (kind, chance)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Chances, D::Error> {
        deserializer.deserialize_map(Entries)
    }

    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Chances;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from kinds of piece to chances")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Chances, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
}
