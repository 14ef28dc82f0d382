//! Text in every language at once, with the points, pieces and seats that it names.

use std::fmt::Display;

use super::{
    Annotation, Language, Move, Outcome, Point, Reason, Seat, Seats, Status, WrittenMove, printable,
};

/// A sentence or a part of one. [`phrase!`] makes it from a template for each language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    english: String,
    chinese: String,
    pub(super) points: Vec<Point>,
    /// The letters of kinds.
    pub(super) pieces: Vec<char>,
    pub(super) seats: Vec<Seat>,
}

/// What can stand for `{0}` in a template.
pub trait Detail {
    fn phrase(&self) -> Phrase;
}

/// A [`Phrase`] from an English and a Chinese template, in which `{0}` to `{9}` stand for the details.
macro_rules! phrase {
    ($english:literal, $chinese:literal $(, $detail:expr)* $(,)?) => {{
        const {
            let details = $crate::game::count!($($detail),*);
            assert!($crate::game::Phrase::takes([$english, $chinese], details));
        }
        $crate::game::Phrase::fill([$english, $chinese], &[$(&$detail),*])
    }};
}
pub(crate) use phrase;

macro_rules! count {
    ($($item:expr),*) => { <[&str]>::len(&[$(stringify!($item)),*]) };
}
pub(crate) use count;

impl Phrase {
    /// Text that is the same in every language.
    pub fn plain(text: &dyn Display) -> Self {
        let text = text.to_string();
        Self { english: text.clone(), chinese: text, ..Self::default() }
    }

    /// Words for pieces of the kind with this letter.
    pub fn piece(letter: char, english: impl Into<String>, chinese: impl Into<String>) -> Self {
        Self { english: english.into(), chinese: chinese.into(), pieces: vec![letter], ..Self::default() }
    }

    /// Whether both templates use each of so many details, and no other.
    pub const fn takes([english, chinese]: [&str; 2], details: usize) -> bool {
        const fn used(template: &str) -> usize {
            let (mut rest, mut bits) = (template.as_bytes(), 0);
            while let [first, after @ ..] = rest {
                if let (b'{', [digit @ b'0'..=b'9', b'}', ..]) = (*first, after) {
                    bits |= 1 << (*digit - b'0');
                }
                rest = after;
            }
            bits
        }
        used(english) + 1 == 1 << details && used(chinese) == used(english)
    }

    /// The templates with their details filled in. The details' own text is never taken for a template.
    #[cold]
    pub fn fill(templates: [&str; 2], details: &[&dyn Detail]) -> Self {
        let details: Vec<_> = details.iter().map(|detail| detail.phrase()).collect();
        let filled = |language: Language| {
            let mut parts = language.pick(templates[0], templates[1]).split('{');
            let mut text = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                text.extend(match *part.as_bytes() {
                    [digit @ b'0'..=b'9', b'}', ..] => {
                        [details[usize::from(digit - b'0')].text(language), &part[2..]]
                    }
                    _ => ["{", part],
                });
            }
            text
        };
        let (english, chinese) = (filled(Language::English), filled(Language::Chinese));
        details.iter().fold(Self { english, chinese, ..Self::default() }, Self::naming)
    }

    /// The items, with the English or the Chinese separator between them.
    pub fn list(items: impl IntoIterator<Item: Detail>, separators: [&str; 2]) -> Self {
        Self::joined(&items.into_iter().map(|item| item.phrase()).collect::<Vec<_>>(), separators)
    }

    fn joined(items: &[Self], separators: [&str; 2]) -> Self {
        let join = |language: Language| {
            let texts: Vec<_> = items.iter().map(|item| item.text(language)).collect();
            texts.join(language.pick(separators[0], separators[1]))
        };
        let (english, chinese) = (join(Language::English), join(Language::Chinese));
        items.iter().fold(Self { english, chinese, ..Self::default() }, Self::naming)
    }

    /// The same words, which are also about all that `other` names.
    pub fn naming(mut self, other: &Self) -> Self {
        fn add<T: Copy + PartialEq>(all: &mut Vec<T>, more: &[T]) {
            for item in more {
                if !all.contains(item) {
                    all.push(*item);
                }
            }
        }
        add(&mut self.points, &other.points);
        add(&mut self.pieces, &other.pieces);
        add(&mut self.seats, &other.seats);
        self
    }

    /// The same with its control characters escaped.
    pub(super) fn printable(self) -> Self {
        Self { english: printable(&self.english), chinese: printable(&self.chinese), ..self }
    }

    /// The seats that it is about.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn text(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }
}

impl Detail for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

impl<T: Detail + ?Sized> Detail for &T {
    fn phrase(&self) -> Phrase {
        T::phrase(self)
    }
}

impl Detail for Point {
    fn phrase(&self) -> Phrase {
        Phrase { points: vec![*self], ..Phrase::plain(self) }
    }
}

impl Detail for Seat {
    fn phrase(&self) -> Phrase {
        Seats::only(*self).phrase()
    }
}

impl Detail for Seats {
    fn phrase(&self) -> Phrase {
        Phrase { seats: self.iter().collect(), ..Phrase::plain(self) }
    }
}

impl Detail for Status {
    fn phrase(&self) -> Phrase {
        let Self::Over { winners, reason } = *self else { return Phrase::plain(self) };
        let result = if winners.is_empty() { "和棋".to_owned() } else { format!("{winners} 获胜") };
        let chinese = format!("{result}（{}）", reason.phrase().chinese);
        Phrase { english: self.to_string(), chinese, ..winners.phrase() }
    }
}

impl Detail for Reason {
    fn phrase(&self) -> Phrase {
        let chinese = match self {
            Self::Goal => "棋子全部到达",
            Self::Repetition => "同一局面出现三次",
            Self::Limit => "步数达到上限",
            Self::Flag => "军旗被夺",
            Self::Immobile => "无棋可走",
            Self::Quiet => "长时间没有交战",
            Self::Resign => "认输",
            Self::Timeout => "超时",
            Self::Forfeit => "判负",
            Self::Agreed => "双方同意",
        };
        Phrase { chinese: chinese.to_owned(), ..Phrase::plain(self) }
    }
}

/// A detail that offers a choice of words: `a or b or c`.
pub struct OneOf<'a>(pub &'a [&'a str]);

impl Detail for OneOf<'_> {
    fn phrase(&self) -> Phrase {
        Phrase::list(self.0, [" or ", " 或 "])
    }
}

/// Lets types be details that print the same in every language.
macro_rules! plain_details {
    ($($type:ty),+) => {$(
        impl $crate::game::Detail for $type {
            fn phrase(&self) -> $crate::game::Phrase {
                $crate::game::Phrase::plain(&self)
            }
        }
    )+};
}
pub(crate) use plain_details;

plain_details!(str, String, char, u8, u16, u32, u64, usize, Move, WrittenMove, Annotation, Outcome);
