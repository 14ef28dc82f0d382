//! Telling how text was saved: UTF-16 by a stream's first bytes, UTF-8 and GBK line by line.

use encoding_rs::{Decoder, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

use crate::game::{Result, refusal};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What to make of a line that is not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotUtf8 {
    /// Refuse it, as the protocol does.
    Refuse,
    /// Read it as GBK, in which Chinese Windows saves files.
    TryGbk,
}

/// How the bytes of a stream become those of its lines.
pub enum Coding {
    /// These first bytes are too few to tell.
    Undecided(Vec<u8>),
    /// UTF-8 or GBK. Neither uses the bytes of CR and LF within a character.
    Bytes,
    Utf16(Decoder),
}

impl Coding {
    /// Adds `bytes` to `buffer`, turning UTF-16 into UTF-8.
    pub fn append(&mut self, bytes: &[u8], buffer: &mut Vec<u8>, is_last: bool) {
        match self {
            Self::Undecided(first) => {
                first.extend_from_slice(bytes);
                let Some(encoding) = sniff(first).or(is_last.then_some(UTF_8)) else { return };
                let first = std::mem::take(first);
                *self = if encoding == UTF_8 {
                    Self::Bytes
                } else {
                    Self::Utf16(encoding.new_decoder_without_bom_handling())
                };
                self.append(&first, buffer, is_last);
            }
            Self::Bytes => buffer.extend_from_slice(bytes),
            Self::Utf16(decoder) => {
                let filled = buffer.len();
                buffer.resize(filled + decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0), 0);
                let (_, _, written, _) = decoder.decode_to_utf8(bytes, &mut buffer[filled..], is_last);
                buffer.truncate(filled + written);
            }
        }
    }
}

/// The encoding that the first bytes show, once they are enough. Unmarked UTF-16 begins with ASCII.
fn sniff(first: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match *first {
        [0xff, 0xfe, ..] | [b'#', 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'#', ..] => Some(UTF_16BE),
        [one, 0, two, 0, ..] if is_text(one) && is_text(two) => Some(UTF_16LE),
        [0, one, 0, two, ..] if is_text(one) && is_text(two) => Some(UTF_16BE),
        [] | [_] | [_, 0] | [_, 0, _] | [0, _] | [0, _, 0] => None,
        _ => Some(UTF_8),
    }
}

/// Reads the lines of one stream.
pub struct LineDecoder {
    not_utf8: NotUtf8,
    /// The encoding of the nearest line that left no doubt. Files that were joined by `cat` may mix them.
    leaning: Option<&'static Encoding>,
}

impl LineDecoder {
    pub fn new(not_utf8: NotUtf8) -> Self {
        Self { not_utf8, leaning: None }
    }

    /// The line without a byte order mark and spaces at either end. `ahead` is what is in hand after it.
    pub fn decode(&mut self, line: &[u8], ahead: &[u8]) -> Result<String> {
        let is_gbk = self.not_utf8 == NotUtf8::TryGbk && !line.is_ascii() && self.is_gbk(line, ahead);
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let text = if is_gbk { GBK } else { UTF_8 }.decode_without_bom_handling_and_without_replacement(line);
        match (text, self.not_utf8) {
            (Some(text), _) => Ok(text.trim().to_owned()),
            _ if line.trim_ascii_start().starts_with(b"#") => {
                Ok(String::from_utf8_lossy(line).trim().to_owned())
            }
            (None, NotUtf8::Refuse) => Err(refusal!(records::NOT_UTF8)),
            (None, NotUtf8::TryGbk) => Err(refusal!(records::NOT_UTF8_OR_GBK)),
        }
    }

    fn is_gbk(&mut self, line: &[u8], ahead: &[u8]) -> bool {
        // What is in hand may end in the middle of a character.
        let whole = || &ahead[..ahead.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1)];
        let later = || whole().split(|byte| b"\r\n".contains(byte)).find_map(sure_encoding);
        let encoding = sure_encoding(line).or(self.leaning).or_else(later).unwrap_or(UTF_8);
        self.leaning = Some(encoding);
        encoding == GBK
    }
}

/// The line's encoding, if the line alone shows it.
fn sure_encoding(line: &[u8]) -> Option<&'static Encoding> {
    let is_common_gbk = |c: char| c.len_utf8() == 2 && c as u32 % 64 > 0x20;
    match std::str::from_utf8(line) {
        // One two-character name in thirty is UTF-8 by chance: 陆小 in GBK has the bytes of ½С.
        Ok(text) => text.chars().any(|c| !c.is_ascii() && !is_common_gbk(c)).then_some(UTF_8),
        // High bytes that all stand alone are Western accents, which GBK would join to the next letter.
        Err(_) => {
            let has_pair = line.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
            let fits = || GBK.decode_without_bom_handling_and_without_replacement(line).is_some();
            (has_pair && fits()).then_some(GBK)
        }
    }
}
