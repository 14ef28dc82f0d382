//! The twelve kinds of piece.

use std::fmt;

use crate::game::{Detail, Outcome, Phrase};

/// What a piece is. The first nine are ranks, highest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Kind {
    Commander,
    Army,
    Division,
    Brigade,
    Regiment,
    Battalion,
    Company,
    Platoon,
    Engineer,
    Bomb,
    Mine,
    Flag,
}

/// How many pieces an army starts with.
pub const ARMY_SIZE: usize = 25;

/// Letter, English name, Chinese name and number in an army.
const FACTS: [(char, &str, &str, u8); Kind::COUNT] = [
    ('M', "commander", "司令", 1),
    ('G', "army", "军长", 1),
    ('D', "division", "师长", 2),
    ('B', "brigade", "旅长", 2),
    ('R', "regiment", "团长", 2),
    ('T', "battalion", "营长", 2),
    ('C', "company", "连长", 3),
    ('P', "platoon", "排长", 3),
    ('E', "engineer", "工兵", 3),
    ('X', "bomb", "炸弹", 2),
    ('L', "mine", "地雷", 3),
    ('F', "flag", "军旗", 1),
];

impl Kind {
    pub const COUNT: usize = 12;

    pub const ALL: [Self; Self::COUNT] = [
        Self::Commander,
        Self::Army,
        Self::Division,
        Self::Brigade,
        Self::Regiment,
        Self::Battalion,
        Self::Company,
        Self::Platoon,
        Self::Engineer,
        Self::Bomb,
        Self::Mine,
        Self::Flag,
    ];

    /// Its place in [`Kind::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its capital letter.
    pub const fn letter(self) -> char {
        FACTS[self.index()].0
    }

    /// The kind that a letter names, in any case.
    pub fn from_letter(letter: char) -> Option<Self> {
        // A table, since a search would cost a mispredicted branch for each piece of a FEN.
        const BY_LETTER: [Option<Kind>; 128] = {
            let (mut kinds, mut index) = ([None; 128], 0);
            while index < Kind::ALL.len() {
                kinds[Kind::ALL[index].letter() as usize] = Some(Kind::ALL[index]);
                index += 1;
            }
            kinds
        };
        *BY_LETTER.get(letter.to_ascii_uppercase() as usize)?
    }

    pub const fn english(self) -> &'static str {
        FACTS[self.index()].1
    }

    pub const fn chinese(self) -> &'static str {
        FACTS[self.index()].2
    }

    /// How many an army starts with.
    #[inline]
    pub const fn count(self) -> u8 {
        FACTS[self.index()].3
    }

    /// False for mines and flags.
    #[inline(always)]
    pub const fn can_move(self) -> bool {
        self.index() < Self::Mine.index()
    }

    /// How this kind's attack ends: `Wins`, `Loses` or `Trades`. The house rules decide `against_mine`.
    #[inline(always)]
    pub const fn fight(self, defender: Self, against_mine: Outcome) -> Outcome {
        match (self, defender) {
            (Self::Bomb, _) | (_, Self::Bomb) => Outcome::Trades,
            (_, Self::Flag) | (Self::Engineer, Self::Mine) => Outcome::Wins,
            (_, Self::Mine) => against_mine,
            _ if self.index() < defender.index() => Outcome::Wins,
            _ if self.index() > defender.index() => Outcome::Loses,
            _ => Outcome::Trades,
        }
    }

    /// Every piece of one army, highest first.
    pub fn army() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().flat_map(|kind| std::iter::repeat_n(kind, kind.count().into()))
    }

    /// "1 mine", "4 companies".
    pub(super) fn counted(self, count: usize) -> Phrase {
        let english = match (count, self.english().strip_suffix('y')) {
            (1, _) => format!("1 {self}"),
            (_, Some(stem)) => format!("{count} {stem}ies"),
            (_, None) => format!("{count} {self}s"),
        };
        Phrase::piece(self.letter(), english, format!("{count} 个{}", self.chinese()))
    }
}

impl Detail for Kind {
    fn phrase(&self) -> Phrase {
        Phrase::piece(self.letter(), self.english(), self.chinese())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.english())
    }
}
