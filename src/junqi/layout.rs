//! How a seat sets out its 25 pieces.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, one_of, satisfy};
use nom::combinator::{consumed, iterator, map_opt, opt, value};
use nom::sequence::terminated;
use rand::seq::SliceRandom;

use super::zone::misplaced;
use super::{ARMY_SIZE, Kind, ZonePoint};
use crate::game::notation::Parsed;
use crate::game::{Error, Phrase, Result, Rng, join, phrase, quote, refusal};

/// A legal Junqi layout: the front row first, each row from its owner's left, camps skipped.
///
/// ```
/// use qiju::{ErrorCode, Layout};
///
/// let layout: Layout = "mgdde / b.b.r / rt.tc / c.c.p / ppeex / xflll".parse()?;
/// assert_eq!(layout.to_string(), "MGDDEBBRRTTCCCPPPEEXXFLLL");
///
/// let bomb_in_front = "XGDDEBBRRTTCCCPPPEEMXFLLL".parse::<Layout>();
/// assert_eq!(bomb_in_front.unwrap_err().code(), ErrorCode::BadSetup);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout([Kind; ARMY_SIZE]);

impl Layout {
    /// Checks the number of each kind and where it stands.
    pub(crate) fn new(kinds: [Kind; ARMY_SIZE]) -> Result<Self> {
        let found = |kind| kinds.iter().filter(|&&given| given == kind).count();
        if Kind::ALL.into_iter().any(|kind| found(kind) != usize::from(kind.count())) {
            let wrong = Kind::ALL.into_iter().filter(|&kind| found(kind) != usize::from(kind.count()));
            let counts = wrong.map(|kind| {
                phrase!(
                    "{0} ({1}) for {2}",
                    "有 {0}（{1}），应为 {2} 个",
                    kind.counted(found(kind)),
                    kind.letter(),
                    kind.count()
                )
            });
            return Err(refusal!(layouts::NOT_ONE_ARMY, Phrase::list(counts, [", ", "；"])));
        }
        match kinds.into_iter().zip(ZonePoint::LAYOUT).find(|&(kind, point)| !point.allows().contains(kind)) {
            None => Ok(Self(kinds)),
            Some((kind, point)) => {
                let found = phrase!(
                    "there is a {0} in row {1} from the front, column {2} from the left",
                    "第 {1} 排左起第 {2} 列是{0}",
                    kind,
                    point.row + 1,
                    point.column + 1
                );
                Err(misplaced(kind, found).about(&[&point.first_seats_point()]))
            }
        }
    }

    /// Every legal layout is equally likely.
    pub(crate) fn random(rng: &mut Rng) -> Self {
        // The points open to each kind include those open to the kinds placed before it,
        // so every choice leaves the same number of ways to go on.
        let mut free: Vec<usize> = (0..ARMY_SIZE).collect();
        let mut kinds = [Kind::Flag; ARMY_SIZE];
        for kind in Kind::ALL.into_iter().rev() {
            free.shuffle(rng);
            let mut left = kind.count();
            free.retain(|&index| {
                let taken = left > 0 && ZonePoint::LAYOUT[index].allows().contains(kind);
                if taken {
                    kinds[index] = kind;
                    left -= 1;
                }
                !taken
            });
        }
        Self(kinds)
    }

    /// [`ZonePoint::LAYOUT`] says where each piece stands.
    pub(crate) fn kinds(&self) -> [Kind; ARMY_SIZE] {
        self.0
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|kind| write!(f, "{}", kind.letter()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Piece(Kind),
    /// 军旗: the flag, or in one-character names the army and then the flag.
    ArmyFlag,
    /// Punctuation, or a camp.
    Gap,
}

fn letter(input: &str) -> Parsed<'_, Kind> {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let narrow = |c: char| (c as u32).checked_sub(FULL_WIDTH_OFFSET).and_then(char::from_u32).unwrap_or(c);
    map_opt(anychar, |c| Kind::from_letter(narrow(c))).parse(input)
}

/// A piece's Chinese name, or one character of it.
pub fn chinese_name(input: &str) -> Parsed<'_, Kind> {
    let officer = |kind, unit| value(kind, terminated(one_of(unit), opt(one_of("长長"))));
    // Either character alone will do as well.
    let pair = |kind, first, second| {
        value(kind, alt((terminated(one_of(first), opt(one_of(second))), one_of(second))))
    };
    alt((
        value(Kind::Commander, alt((tag("总司令"), tag("總司令")))),
        pair(Kind::Commander, "司", "令"),
        officer(Kind::Army, "军軍"),
        officer(Kind::Division, "师師"),
        officer(Kind::Brigade, "旅"),
        officer(Kind::Regiment, "团團"),
        officer(Kind::Battalion, "营營"),
        officer(Kind::Company, "连連"),
        officer(Kind::Platoon, "排"),
        pair(Kind::Engineer, "工", "兵"),
        pair(Kind::Bomb, "炸", "弹彈"),
        pair(Kind::Mine, "地", "雷"),
        value(Kind::Flag, one_of("旗")),
    ))
    .parse(input)
}

/// Players count the ranks down from 40, the commander, to 32, the engineer.
fn players_number(input: &str) -> Parsed<'_, Kind> {
    let digit = || {
        map_opt(anychar, |c| {
            c.to_digit(10).or_else(|| (c as u32).checked_sub('０' as u32).filter(|&digit| digit < 10))
        })
    };
    map_opt((digit(), digit()), |(tens, ones)| {
        let rank = 40_u32.checked_sub(10 * tens + ones)? as usize;
        Kind::ALL[..=Kind::Engineer.index()].get(rank).copied()
    })
    .parse(input)
}

fn token(input: &str) -> Parsed<'_, Token> {
    const PUNCTUATION: &str = "/.,;|-_+[]()／．。，、；·【】（）｜\"'`“”\u{feff}";
    const CAMPS: &str = "oO0*○〇◯◎●口□空";
    const BOX_LINES: std::ops::RangeInclusive<char> = '─'..='╿';
    let gap = satisfy(|c| {
        c.is_whitespace() || PUNCTUATION.contains(c) || CAMPS.contains(c) || BOX_LINES.contains(&c)
    });
    alt((
        alt((letter, players_number)).map(Token::Piece),
        value(Token::Gap, gap),
        value(Token::Gap, (one_of("行"), one_of("营營"))),
        value(Token::ArmyFlag, (one_of("军軍"), one_of("旗棋"))),
        chinese_name.map(Token::Piece),
    ))
    .parse(input)
}

/// Each piece's name in the text, and `None` for each character that is neither part of one nor a gap.
pub fn piece_names(mut text: &str) -> impl Iterator<Item = Option<&str>> {
    std::iter::from_fn(move || {
        loop {
            let (rest, found) = alt((consumed(token).map(Some), anychar.map(|_| None))).parse(text).ok()?;
            text = rest;
            if !matches!(found, Some((_, Token::Gap))) {
                return Some(found.map(|(name, _)| name));
            }
        }
    })
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = iterator(text, token);
        let tokens: Vec<Token> = reader.by_ref().filter(|&token| token != Token::Gap).collect();
        if let Some(stray) = reader.finish().map_or(text, |(rest, ())| rest).chars().next() {
            let letters = join(Kind::ALL.map(Kind::letter), " ");
            let place = ZonePoint::LAYOUT.get(tokens.len()).map(|point| point.first_seats_point());
            let refusal =
                refusal!(layouts::NOT_A_PIECE, tokens.len() + 1, quote(&stray.to_string()), letters);
            return Err(refusal.with_points(place.into_iter().collect()));
        }
        let lacks_army = tokens.len() == ARMY_SIZE - 1 && !tokens.contains(&Token::Piece(Kind::Army));
        let mut kinds = Vec::new();
        for token in tokens {
            match token {
                Token::Piece(kind) => kinds.push(kind),
                _ if lacks_army => kinds.extend([Kind::Army, Kind::Flag]),
                _ => kinds.push(Kind::Flag),
            }
        }
        let found = kinds.len();
        let wrong_size = |_| refusal!(layouts::LAYOUT_SIZE, found);
        Self::new(kinds.try_into().map_err(wrong_size)?)
    }
}
