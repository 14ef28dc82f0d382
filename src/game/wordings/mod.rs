//! The text of each refusal, in every language. A [`Cause`] may have several wordings.

pub mod checkers;
pub mod commands;
pub mod junqi;
pub mod layouts;
pub mod moves;
pub mod positions;
pub mod records;
pub mod reviews;

use super::{Cause, ErrorCode};

pub struct Wording {
    pub code: ErrorCode,
    pub cause: Cause,
    /// English and Chinese, as [`phrase!`](super::phrase) takes them.
    pub templates: [&'static str; 2],
}

macro_rules! wordings {
    ($($name:ident: $code:ident $cause:ident, $english:literal, $chinese:literal;)+) => {
        $(pub const $name: super::Wording = super::Wording {
            code: super::ErrorCode::$code,
            cause: super::Cause::$cause,
            templates: [$english, $chinese],
        };)+

        #[cfg(test)]
        pub(super) const ALL: &[super::Wording] = &[$($name),+];
    };
}
use wordings;

/// The [`Error`](super::Error) with this wording and these details: `refusal!(moves::OCCUPIED, point)`.
macro_rules! refusal {
    ($topic:ident::$name:ident $(, $detail:expr)* $(,)?) => {{
        use $crate::game::wordings::$topic::$name as WORDING;
        const { assert!($crate::game::Phrase::takes(WORDING.templates, $crate::game::count!($($detail),*))) }
        $crate::game::Error::worded(&WORDING, &[$(&$detail),*])
    }};
}
pub(crate) use refusal;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cause_lacks_either_language() {
        let topics = [
            checkers::ALL,
            commands::ALL,
            junqi::ALL,
            layouts::ALL,
            moves::ALL,
            positions::ALL,
            records::ALL,
            reviews::ALL,
        ];
        let is_han = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
        for &cause in Cause::ALL {
            let wordings: Vec<_> = topics.iter().copied().flatten().filter(|it| it.cause == cause).collect();
            assert!(!wordings.is_empty(), "{cause} has no wording");
            for Wording { templates: [english, chinese], .. } in wordings {
                assert!(english.is_ascii() && !english.is_empty(), "{cause}: {english}");
                assert!(chinese.contains(is_han), "{cause}: {chinese}");
            }
        }
    }

    #[test]
    fn the_manual_lists_every_cause() {
        let rows = include_str!("../../../docs/refusals.md").split("## Causes").nth(1).unwrap().lines();
        let listed: Vec<_> = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
        assert_eq!(listed, Cause::ALL.iter().map(|cause| cause.word()).collect::<Vec<_>>());
    }
}
