//! Lines of text from a stream, however it was saved.

use std::io::{self, Read};

use super::encoding::{Coding, LineDecoder, NotUtf8};
use crate::game::{Result, refusal};

/// The longest line, counted in UTF-8 without its line end.
pub const MAX_LINE_BYTES: usize = 1 << 20;
const READ_BYTES: usize = 64 << 10;

/// One line, or the reason why it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLine {
    /// Counted from 1.
    pub number: u64,
    /// Without a byte order mark, the line end, and spaces at either end.
    pub text: Result<String>,
    /// How a refused line begins, as far as that can be made out. Otherwise empty.
    pub beginning: String,
}

impl InputLine {
    /// Whether it is empty or a comment.
    pub fn is_skipped(&self) -> bool {
        self.text.as_ref().is_ok_and(|text| text.is_empty() || text.starts_with('#'))
    }
}

/// An iterator over all lines of a stream. It reads only when it has no whole line in hand.
///
/// LF, CRLF and a lone CR end a line. UTF-16 is known by its first bytes, with or without a byte order mark.
pub struct Lines<R> {
    source: R,
    decoder: LineDecoder,
    coding: Coding,
    chunk: Box<[u8]>,
    /// `buffer[start..]` has not been handed out, and `buffer[start..scanned]` holds no line end.
    buffer: Vec<u8>,
    start: usize,
    scanned: usize,
    after_cr: bool,
    /// The beginning of the line in hand, if that is too long to keep.
    overflowed: Option<String>,
    ended: bool,
    number: u64,
    cuts_json: bool,
    /// Whether the line in hand is the rest of one that was cut.
    is_cut: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, not_utf8: NotUtf8) -> Self {
        Self {
            source,
            decoder: LineDecoder::new(not_utf8),
            coding: Coding::Undecided(Vec::new()),
            chunk: vec![0; READ_BYTES].into(),
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            after_cr: false,
            overflowed: None,
            ended: false,
            number: 0,
            cuts_json: false,
            is_cut: false,
        }
    }

    /// Lets a JSON array on one line be of any length: it comes in pieces, which all have that line's number.
    pub fn cutting_json(self) -> Self {
        Self { cuts_json: true, ..self }
    }

    /// A piece of the line in hand, if that is a long JSON array. It ends before an object or a string.
    fn cut_json(&mut self) -> Option<InputLine> {
        let bytes = &self.buffer[self.start..self.scanned];
        if !self.cuts_json || bytes.len() < READ_BYTES || self.overflowed.is_some() {
            return None;
        }
        if !self.is_cut
            && !bytes
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(bytes)
                .trim_ascii_start()
                .starts_with(b"[")
        {
            return None;
        }
        // Within a string a quote is escaped, and no letter follows the one that ends it.
        let is_outside = |&comma: &usize| {
            let after = bytes[comma + 1..].trim_ascii_start();
            matches!(after.strip_prefix(b"{").unwrap_or(after).trim_ascii_start(), [b'"', next, ..] if next.is_ascii_alphabetic())
        };
        let end = memchr::memrchr_iter(b',', bytes).find(is_outside)? + 1;
        let text = self.decoder.decode(&bytes[..end], &bytes[end..]);
        (self.start, self.is_cut) = (self.start + end, true);
        Some(InputLine { number: self.number + 1, text, beginning: String::new() })
    }

    /// Whether the next line is in hand, so that asking for it will not wait.
    pub fn has_buffered_line(&mut self) -> bool {
        if self.after_cr && self.start < self.buffer.len() {
            self.after_cr = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.scanned = self.start;
        }
        let unseen = &self.buffer[self.scanned..];
        self.scanned += memchr::memchr2(b'\n', b'\r', unseen).unwrap_or(unseen.len());
        self.scanned < self.buffer.len()
    }

    /// Whether not even a part of a line is in hand.
    pub fn is_drained(&self) -> bool {
        self.start == self.buffer.len()
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.scanned - self.start > MAX_LINE_BYTES {
            self.overflowed = Some(beginning(&self.buffer[self.start..]));
        }
        self.buffer.drain(..if self.overflowed.is_some() { self.scanned } else { self.start });
        (self.start, self.scanned) = (0, self.buffer.len());
        let count = match self.source.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other.inspect_err(|_| self.abandon())?,
        };
        self.ended = count == 0;
        self.coding.append(&self.chunk[..count], &mut self.buffer, self.ended);
        Ok(())
    }

    /// After a failure the part of a line that was read must not pass for a whole one.
    fn abandon(&mut self) {
        self.buffer.clear();
        (self.scanned, self.overflowed, self.ended) = (0, None, true);
    }

    /// Hands out the line that ends at `scanned`.
    fn take_line(&mut self) -> InputLine {
        let bytes = &self.buffer[self.start..self.scanned];
        let overflowed = self.overflowed.take();
        let text = if overflowed.is_some() || bytes.len() > MAX_LINE_BYTES {
            Err(refusal!(commands::LINE_TOO_LONG))
        } else {
            self.decoder.decode(bytes, &self.buffer[self.scanned..])
        };
        let beginning = overflowed.or_else(|| text.is_err().then(|| beginning(bytes))).unwrap_or_default();
        self.after_cr = self.buffer.get(self.scanned) == Some(&b'\r');
        self.start = self.buffer.len().min(self.scanned + 1);
        self.scanned = self.start;
        (self.number, self.is_cut) = (self.number + 1, false);
        InputLine { number: self.number, text, beginning }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_buffered_line() {
            if self.ended {
                return (self.overflowed.is_some() || self.start < self.scanned)
                    .then(|| Ok(self.take_line()));
            }
            if let Some(piece) = self.cut_json() {
                return Some(Ok(piece));
            }
            if let Err(error) = self.read_more() {
                return Some(Err(error));
            }
        }
        Some(Ok(self.take_line()))
    }
}

fn beginning(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    text.trim_start_matches('\u{feff}').trim_start().chars().take(64).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

    use super::*;

    /// Gives one byte at a time, and fails if it is asked for more than it has.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read_exact(&mut buffer[..1]).map(|()| 1)
        }
    }

    fn texts(lines: impl Iterator<Item = io::Result<InputLine>>) -> Vec<String> {
        lines.map(|line| line.unwrap().text.unwrap_or_else(|error| error.code().to_string())).collect()
    }

    fn encodings(text: &str) -> Vec<Vec<u8>> {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let mut all = vec![GBK.encode(text).0.into_owned()];
        for text in [text, &format!("\u{feff}{text}")] {
            all.extend([text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
        }
        all
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        for bytes in encodings("go\r\n\r\n 上海军棋\u{3000}\rd\n\nlast") {
            let lines = texts(Lines::new(&bytes[..], NotUtf8::TryGbk));
            assert_eq!(lines, ["go", "", "上海军棋", "d", "", "last"], "{bytes:?}");
        }
    }

    #[test]
    fn a_line_that_fits_both_encodings_follows_its_neighbours() {
        let read = |bytes: &[u8]| texts(Lines::new(bytes, NotUtf8::TryGbk));
        let gbk = GBK.encode("陆小\n军棋\n陆\n").0;
        assert_eq!(read(&gbk), ["陆小", "军棋", "陆"]);
        assert_eq!(read("José\n½-½\n".as_bytes()), ["José", "½-½"]);
        assert_eq!(read(&[&gbk, "上海\nJosé".as_bytes()].concat())[2..], ["陆", "上海", "José"]);
    }

    #[test]
    fn western_accents_do_not_pass_for_gbk() {
        assert_eq!(texts(Lines::new(&b"Ren\xe9e\nok"[..], NotUtf8::TryGbk)), ["syntax", "ok"]);
    }

    #[test]
    fn a_line_is_given_without_waiting_for_more() {
        for (text, count) in [("d\n", 1), ("d\r", 1), ("d\r\nd\r", 2)] {
            for bytes in encodings(text) {
                let lines = Lines::new(Trickle(&bytes), NotUtf8::Refuse).take(count);
                assert_eq!(texts(lines), vec!["d"; count], "{bytes:?}");
            }
        }
    }

    #[test]
    fn the_rest_of_a_crlf_is_no_buffered_line() {
        let mut lines = Lines::new(&b"a\r\nb\r\nc"[..], NotUtf8::Refuse);
        let buffered = [(); 2].map(|()| lines.next().is_some() && lines.has_buffered_line());
        assert_eq!(buffered, [true, false]);
    }

    #[test]
    fn a_long_line_is_refused_without_being_held() {
        let run = |bytes: usize| io::repeat(b'x').take(bytes as u64);
        let source = run(20 << 20).chain(&b"\n"[..]).chain(run(MAX_LINE_BYTES)).chain(&b"\r\n"[..]);
        let mut lines = Lines::new(source.chain(run(MAX_LINE_BYTES + 1)), NotUtf8::Refuse);
        assert!(texts(lines.by_ref()) == ["too-long", &"x".repeat(MAX_LINE_BYTES), "too-long"]);
        assert!(lines.buffer.capacity() < 4 * MAX_LINE_BYTES);
    }

    #[test]
    fn a_refused_line_keeps_its_beginning() {
        let source = b" go \xff\nload".chain(io::repeat(b' ').take(3 << 20));
        let beginnings: Vec<_> =
            Lines::new(source, NotUtf8::Refuse).flatten().map(|line| line.beginning).collect();
        assert_eq!(beginnings, ["go \u{fffd}", &format!("{:64}", "load")]);
    }

    #[test]
    fn bad_bytes_spoil_only_their_line() {
        let lines = Lines::new(&b"\0ab\n\xbe\xfc\n#\xff\nok\n"[..], NotUtf8::Refuse);
        assert_eq!(texts(lines), ["\0ab", "syntax", "#\u{fffd}", "ok"]);
    }
}
