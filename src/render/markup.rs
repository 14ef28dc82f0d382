//! Writing SVG and HTML.

use crate::game::{Language, printable};

/// Adds a formatted line to a `String`.
macro_rules! add {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(&format!($($format)*));
        $out.push('\n');
    }};
}
pub(super) use add;

/// Escapes a user's text for use in an element or an attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' => escaped.push_str(&format!("&#{};", u32::from(c))),
            // XML cannot represent these two characters.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// As [`escape`], cut short to about this many columns.
pub fn escape_within(text: &str, columns: usize) -> String {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, c)| {
        used += unicode_width::UnicodeWidthChar::width(c).unwrap_or(1).max(1);
        used > columns
    });
    overflow.map_or_else(|| escape(text), |(end, _)| escape(&text[..end]) + "…")
}

/// The value as the content of a script element. Only a `<` could end that, and in JSON it stands only within a string.
pub fn script_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// A whole page, which may load nothing. Only `title` is escaped.
pub fn html_document(language: Language, title: &str, style: &str, body: &str, script: &str) -> String {
    format!(
        include_str!("document.html"),
        language = language.pick("en", "zh-Hans"),
        title = escape(title),
        style = style,
        body = body,
        script = script,
    )
}

/// Opens an SVG document of this size, with a title for screen readers.
pub fn open_svg(width: f32, height: f32, title: &str) -> String {
    const FONTS: &str = "'Noto Sans CJK SC','PingFang SC','Microsoft YaHei',sans-serif";
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"{FONTS}\" text-anchor=\"middle\">\n\
         <title>{}</title>\n",
        escape(title)
    )
}
