//! The names of holes and posts.

use std::fmt::{self, Write};

/// A point's name, such as `d1`: a letter and a number. Each game says where on its board that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    letter: u8,
    number: u8,
}

impl Point {
    /// `letter` counts from 0 for `a`, and `number` is as written.
    pub(crate) const fn new(letter: u8, number: u8) -> Self {
        Self { letter, number }
    }

    /// 0 for `a`.
    pub(crate) const fn letter_index(self) -> usize {
        self.letter as usize
    }

    /// The name's letter, small.
    pub const fn letter(self) -> char {
        (b'a' + self.letter) as char
    }

    /// The name's number.
    pub const fn number(self) -> usize {
        self.number as usize
    }

    /// A number above 0 that sorts as the name does, either at the end of a text or before another name.
    ///
    /// Digits sort before letters, so `a10…` comes before `a1b…`, but `…a1` before `…a10`.
    #[inline]
    pub(crate) const fn text_rank(self, is_followed: bool) -> u16 {
        let (first, second) = match self.number {
            ..10 => (self.number, if is_followed { 11 } else { 0 }),
            _ => (self.number / 10, 1 + self.number % 10),
        };
        (1 + self.letter as u16) << 9 | (first as u16) << 4 | second as u16
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())?;
        // Digit by digit, since the general way would be a third of the time that a record takes to write.
        let digit = |number: u8| char::from(b'0' + number % 10);
        [100, 10]
            .into_iter()
            .filter(|&unit| self.number >= unit)
            .try_for_each(|unit| f.write_char(digit(self.number / unit)))?;
        f.write_char(digit(self.number))
    }
}
