//! Diagrams and pictures, drawn from a board's geometry. Nothing here knows a rule.

pub mod chart;
mod diagram;
pub mod heat_map;
mod markup;
mod page;
mod paint;
mod plan;
mod svg;
mod text;
pub mod words;

pub use diagram::{Diagram, Names};
pub use markup::{escape, html_document, script_json};
pub use page::{Page, Stage};
pub use paint::Paint;
pub use svg::picture;
pub use text::{Look, seat_badge, text_diagram, zone_diagram};
