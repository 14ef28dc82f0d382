//! Telling how text was saved: UTF-16 by a stream's first bytes, UTF-8 and GBK line by line.

use std::borrow::Cow;

use super::gbk;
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

/// The byte order of UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Utf16 {
    LittleEndian,
    BigEndian,
}

impl Utf16 {
    fn unit(self, pair: [u8; 2]) -> u16 {
        if self == Self::BigEndian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
    }

    /// The text, with U+FFFD for each half of a character.
    pub fn decode_lossy(self, bytes: &[u8]) -> String {
        let (pairs, odd) = bytes.as_chunks();
        let units = pairs.iter().map(|&pair| self.unit(pair));
        let chars = char::decode_utf16(units).map(std::result::Result::ok).chain(odd.iter().map(|_| None));
        chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// The length of `bytes` without a character that they end in the middle of.
    fn whole(self, bytes: &[u8]) -> usize {
        let pairs = bytes.as_chunks().0;
        let is_cut = pairs.last().is_some_and(|&pair| (0xd800..0xdc00).contains(&self.unit(pair)));
        2 * (pairs.len() - usize::from(is_cut))
    }
}

/// How the bytes of a stream become those of its lines.
pub enum Coding {
    /// These first bytes are too few to tell.
    Undecided(Vec<u8>),
    /// UTF-8 or GBK. Neither uses the bytes of CR and LF within a character.
    Bytes,
    /// With the beginning of the next character.
    Utf16(Utf16, Vec<u8>),
}

impl Coding {
    /// Adds `bytes` to `buffer`, turning UTF-16 into UTF-8.
    pub fn append(&mut self, bytes: &[u8], buffer: &mut Vec<u8>, is_last: bool) {
        match self {
            Self::Undecided(first) => {
                first.extend_from_slice(bytes);
                let Some(coding) = sniff(first).or(is_last.then_some(Self::Bytes)) else { return };
                let first = std::mem::take(first);
                *self = coding;
                self.append(&first, buffer, is_last);
            }
            Self::Bytes => buffer.extend_from_slice(bytes),
            Self::Utf16(order, waiting) => {
                waiting.extend_from_slice(bytes);
                let whole = if is_last { waiting.len() } else { order.whole(waiting) };
                buffer.extend_from_slice(order.decode_lossy(waiting.drain(..whole).as_slice()).as_bytes());
            }
        }
    }
}

/// The coding that the first bytes show, once they are enough. Unmarked UTF-16 begins with ASCII.
fn sniff(first: &[u8]) -> Option<Coding> {
    let utf16 = |order| Some(Coding::Utf16(order, Vec::new()));
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match *first {
        [0xff, 0xfe, ..] | [b'#', 0, ..] => utf16(Utf16::LittleEndian),
        [0xfe, 0xff, ..] | [0, b'#', ..] => utf16(Utf16::BigEndian),
        [one, 0, two, 0, ..] if is_text(one) && is_text(two) => utf16(Utf16::LittleEndian),
        [0, one, 0, two, ..] if is_text(one) && is_text(two) => utf16(Utf16::BigEndian),
        [] | [_] | [_, 0] | [_, 0, _] | [0, _] | [0, _, 0] => None,
        _ => Some(Coding::Bytes),
    }
}

/// How one line of [`Coding::Bytes`] is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Gbk,
}

/// Reads the lines of one stream.
pub struct LineDecoder {
    not_utf8: NotUtf8,
    /// The encoding of the nearest line that left no doubt. Files that were joined by `cat` may mix them.
    leaning: Option<Encoding>,
}

impl LineDecoder {
    pub fn new(not_utf8: NotUtf8) -> Self {
        Self { not_utf8, leaning: None }
    }

    /// The line without a byte order mark and spaces at either end. `ahead` is what is in hand after it.
    pub fn decode(&mut self, line: &[u8], ahead: &[u8]) -> Result<String> {
        let is_gbk = self.not_utf8 == NotUtf8::TryGbk && !line.is_ascii() && self.is_gbk(line, ahead);
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let text =
            if is_gbk { gbk::decode(line).map(Cow::from) } else { str::from_utf8(line).ok().map(Cow::from) };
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
        let encoding = sure_encoding(line).or(self.leaning).or_else(later).unwrap_or(Encoding::Utf8);
        self.leaning = Some(encoding);
        encoding == Encoding::Gbk
    }
}

/// The line's encoding, if the line alone shows it.
fn sure_encoding(line: &[u8]) -> Option<Encoding> {
    let is_common_gbk = |c: char| c.len_utf8() == 2 && c as u32 % 64 > 0x20;
    match std::str::from_utf8(line) {
        // One two-character name in thirty is UTF-8 by chance: 陆小 in GBK has the bytes of ½С.
        Ok(text) => text.chars().any(|c| !c.is_ascii() && !is_common_gbk(c)).then_some(Encoding::Utf8),
        // High bytes that all stand alone are Western accents, which GBK would join to the next letter.
        Err(_) => {
            let has_pair = line.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
            (has_pair && gbk::decode(line).is_some()).then_some(Encoding::Gbk)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_reads_the_same_wherever_it_is_cut() {
        let text = "cc2 p1=陆𠀀😀 startpos";
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = text.encode_utf16().chain([0xdc00, 0xd800, 0x21]);
            let bytes: Vec<u8> = units.flat_map(to_bytes).chain([0x21]).collect();
            for size in 1..=bytes.len() {
                let (mut coding, mut read) = (Coding::Undecided(Vec::new()), Vec::new());
                bytes.chunks(size).for_each(|chunk| coding.append(chunk, &mut read, false));
                coding.append(&[], &mut read, true);
                assert_eq!(String::from_utf8(read).unwrap(), format!("{text}\u{fffd}\u{fffd}!\u{fffd}"));
            }
        }
    }
}
