//! Collections of games: finding some, exploring their moves and layouts, and exporting them as rows.

mod criteria;
mod csv;
mod duplicates;
mod export;
mod grammar;
mod image;
mod key;
mod layout_table;
mod layouts;
mod mailbox;
mod moves;
mod pattern;
mod playback;
mod rows;
mod symmetry;
mod table;
mod tag_test;
mod tally;
#[cfg(test)]
mod tests;

pub use criteria::{Criteria, Criterion, Found};
pub use duplicates::{Duplicates, Fingerprint};
pub use export::{Columns, Provenance};
pub use key::PositionKey;
pub use layout_table::{LayoutChoice, LayoutTable};
pub use layouts::{GameLayouts, LayoutExplorer};
pub use moves::{Continuation, MoveChoice, MoveExplorer, MoveTable};
pub use rows::MoveRow;
pub use tally::Tally;

/// An error with this code, from an English and a Chinese template.
macro_rules! worded {
    ($code:ident, $($phrase:tt)+) => {
        $crate::game::Error::phrased($crate::game::ErrorCode::$code, $crate::game::phrase!($($phrase)+))
    };
}
use worded;
