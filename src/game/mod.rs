//! What every game is: seats, moves, verdicts and the traits. No game's rules.

mod cause;
pub mod colors;
pub mod cpu;
pub mod encoding;
mod error;
pub mod fen;
mod geometry;
mod house_rules;
mod language;
mod moves;
pub mod notation;
pub mod path;
pub mod perft;
mod phrase;
mod point;
mod referee;
mod seat;
mod seed;
pub mod serialization;
pub mod sort;
mod verdict;
pub mod wordings;
pub mod zobrist;

pub use cause::Cause;
pub use error::{EarlierMove, Error, ErrorCode, Facts, Result, printable, quote};
pub use geometry::{Geometry, Link, LinkKind, Piece, PieceKind, SeatInfo, Site, SiteKind};
pub use house_rules::{HouseRule, HouseRules, Values};
pub use language::Language;
pub(crate) use language::say;
pub use moves::{Annotation, Move, WrittenMove, in_text_order};
pub use phrase::{Detail, OneOf, Phrase};
pub(crate) use phrase::{count, phrase, plain_details};
pub use point::Point;
pub use referee::{AnnotationMode, Belief, Referee, View};
pub use seat::{Seat, Seats};
pub use seed::{Rng, Seed};
pub use verdict::{Outcome, Reason, Status, TurnedPiece, Verdict};
pub(crate) use wordings::refusal;

/// Defines an enum whose values are words of the protocol, with `ALL`, `word`, `from_word` and `Display`.
macro_rules! word_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $vis enum $name { $($(#[$doc])* $value,)+ }

        #[allow(dead_code, reason = "not every enum is both read and written")]
        impl $name {
            /// Every value, in the order declared.
            pub const ALL: &'static [Self] = &[$(Self::$value),+];

            /// The word that the protocol uses.
            pub const fn word(self) -> &'static str {
                match self { $(Self::$value => $word,)+ }
            }

            /// The value that a word names, in any case.
            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.word().eq_ignore_ascii_case(word))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}
pub(crate) use word_enum;

/// The items as text, with `separator` between them.
pub fn join<T: std::fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
