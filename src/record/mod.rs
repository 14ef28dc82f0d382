//! Game records and layout files, and checking them.

mod check;
mod claim;
mod comments;
mod encoding;
mod game_record;
mod gbk;
mod grammar;
pub mod jgs;
pub mod json;
pub mod layout_file;
pub mod layout_list;
mod layout_text;
mod lines;
mod object;
mod reader;
pub mod selfplay;
mod split;
#[cfg(feature = "cli")]
pub mod stats;
mod tags;
mod typed;
mod warnings;

pub use check::Checked;
pub use claim::{Claim, RESULT_TAG, result_word};
pub use comments::Comment;
pub use encoding::NotUtf8;
pub use game_record::Record;
pub use gbk::supply_gbk;

pub use grammar::narrow;
pub use lines::{Lines, MAX_LINE_BYTES};
pub use object::{Conclusion, GameObject, has_foreign_members};
pub use reader::{Assumed, Item, Reader, Source, Unparsed, games_in};
pub use tags::Tags;
pub use typed::entered_moves;
pub use warnings::tag_warning;
