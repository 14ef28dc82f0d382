//! How pieces, material, fights, lengths and positions are asked for.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while1};
use nom::character::complete::{alpha1, anychar, char, one_of, satisfy, space0, space1, u32};
use nom::combinator::{eof, map_opt, opt, peek, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::mailbox::code_of;
use super::pattern::{Count, FightPattern, Occupants, Pattern};
use super::worded;
use crate::game::notation::{Parsed, point, whole};
use crate::game::{Error, Move, Outcome, Point, Result, Seat, WrittenMove, quote};
use crate::junqi::{Kind, chinese_name};
use crate::variants::{Config, Game, PositionArguments, Variant};

/// The refusal of text that has pieces in it. `examples` show how it is written.
fn unreadable(text: &str, examples: &str) -> Error {
    worded!(
        Syntax,
        "{0} cannot be read: write it as in {1}. A piece is a seat's digit, a kind, or both",
        "无法识别 {0}，写法如 {1}。棋子可以写座位号、棋子名称，或两者都写",
        quote(text),
        examples
    )
}

/// The rows of each board, as a FEN lists them.
static BOARDS: LazyLock<Vec<Vec<Vec<Point>>>> = LazyLock::new(|| {
    let rows = |game: Game| {
        let sites = game.geometry().sites;
        sites.chunk_by(|a, b| a.y == b.y).map(|row| row.iter().map(|site| site.point).collect()).collect()
    };
    let variants = [Variant::Cc2, Variant::JunqiOpen, Variant::Junqi4Open];
    variants.into_iter().flat_map(|variant| Game::new(&Config::new(variant))).map(rows).collect()
});

fn check_point(point: Point) -> Result<()> {
    let is_known = BOARDS.iter().flatten().flatten().any(|&known| known == point);
    if is_known {
        Ok(())
    } else {
        Err(worded!(Syntax, "no board has a point {0}", "任何棋盘上都没有 {0}", point))
    }
}

/// `1` or `p1`, as a set of armies.
fn army(input: &str) -> Parsed<'_, u8> {
    delimited(opt(one_of("pP")), one_of("123456"), opt(char(':')))
        .map(|digit| 1 << (digit as u8 - b'0'))
        .parse(input)
}

/// An English name, or any number of letters and Chinese names.
fn kinds(input: &str) -> Parsed<'_, Vec<Kind>> {
    let english = |word: &str| {
        let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
        Kind::ALL
            .into_iter()
            .find(|kind| kind.english().eq_ignore_ascii_case(singular))
            .map(|kind| vec![kind])
    };
    let flag = value(Kind::Flag, (one_of("军軍"), one_of("旗棋")));
    alt((map_opt(alpha1, english), many1(alt((flag, chinese_name, map_opt(anychar, Kind::from_letter))))))
        .parse(input)
}

fn codes(kinds: &[Kind]) -> u16 {
    kinds.iter().fold(0, |codes, &kind| codes | 1 << code_of(kind))
}

/// `1M`, `1`, `MG` for either kind, or `?` for any piece.
fn piece(input: &str) -> Parsed<'_, Occupants> {
    let any = value(Occupants::ANY.codes, alt((tag("?"), tag_no_case("any"), tag_no_case("U"))));
    let parts = (opt(army), opt(alt((any, kinds.map(|kinds| codes(&kinds))))));
    verify(parts, |(army, codes)| army.is_some() || codes.is_some())
        .map(|(army, codes)| Occupants {
            codes: codes.unwrap_or(Occupants::ANY.codes),
            armies: army.unwrap_or(Occupants::ANY.armies),
            ..Occupants::ANY
        })
        .parse(input)
}

/// One or more items, parted by commas or spaces. A refusal quotes the first that is none.
fn list<'a, T>(item: fn(&'a str) -> Parsed<'a, T>, text: &'a str, examples: &str) -> Result<Vec<T>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '、' | ';');
    let items = many0(terminated(item, alt((take_while1(is_gap), eof))));
    match preceded(take_while(is_gap), items).parse(text) {
        Ok(("", items)) if !items.is_empty() => Ok(items),
        failed => {
            let word = failed.map_or(text, |(rest, _)| rest).split(is_gap).next().unwrap_or_default();
            Err(unreadable(word, examples))
        }
    }
}

/// `a6=1M c6=. b12=F c3=down`.
pub fn pieces(text: &str) -> Result<Vec<(Point, Occupants)>> {
    fn item(input: &str) -> Parsed<'_, (Point, Occupants)> {
        let empty = value(Occupants::EMPTY, alt((tag("."), tag_no_case("empty"))));
        let down = value(Occupants { faces: Occupants::FACE_DOWN, ..Occupants::ANY }, tag_no_case("down"));
        separated_pair(point, (space0, one_of("=:"), space0), alt((empty, down, piece))).parse(input)
    }
    let pieces = list(item, text, "'a6=1M b12=flag e5=1 c6=.'")?;
    pieces.iter().try_for_each(|&(point, _)| check_point(point)).map(|()| pieces)
}

/// `1M=0 X>=2 2<10`, or `1MGDD` for all that an army has.
pub fn material(text: &str) -> Result<Vec<Count>> {
    fn item(input: &str) -> Parsed<'_, Vec<Count>> {
        let sign = alt((tag("<="), tag(">="), tag("=="), tag("<"), tag(">"), tag("=")));
        let range = map_opt((delimited(space0, sign, space0), u32), |(sign, number)| match sign {
            "<=" => Some(0..=number),
            ">=" => Some(number..=u32::MAX),
            "<" => Some(0..=number.checked_sub(1)?),
            ">" => Some(number.checked_add(1)?..=u32::MAX),
            _ => Some(number..=number),
        });
        let exactly = |(armies, listed): (u8, Vec<Kind>)| {
            let count = |codes, count: usize| Count {
                of: Occupants { codes, armies, ..Occupants::ANY },
                range: count as u32..=count as u32,
            };
            let of_kind = |kind| count(codes(&[kind]), listed.iter().filter(|&&it| it == kind).count());
            [count(Occupants::ANY.codes, listed.len())].into_iter().chain(Kind::ALL.map(of_kind)).collect()
        };
        alt(((piece, range).map(|(of, range)| vec![Count { of, range }]), (army, kinds).map(exactly)))
            .parse(input)
    }
    Ok(list(item, text, "'1M=0 X>=2 2<10', '1MEF 2GF'")?.concat())
}

/// `M-X`, or `1E-L:wins`.
pub fn fight(text: &str, is_attack: bool) -> Result<FightPattern> {
    let sign = alt((tag("-"), tag(","), tag("/"), terminated(alt((tag("vs"), tag("v"))), peek(space1))));
    let against = alt((delimited(space0, sign, space0), space1));
    let is_of_fight = |outcome: &Outcome| matches!(outcome, Outcome::Wins | Outcome::Loses | Outcome::Trades);
    let outcome = verify(map_opt(alpha1, Outcome::from_word), is_of_fight);
    // After a bare digit, `army` has taken the colon.
    let fight = (separated_pair(piece, against, piece), opt(preceded((space0, opt(char(':'))), outcome)));
    let ((first, second), outcome) =
        whole(fight, text).ok_or_else(|| unreadable(text, "M-X, 1engineer-mine:wins"))?;
    Ok(FightPattern { pieces: [first, second], outcome, is_attack })
}

/// `40`, `20..60`, `..60` or `100..`, with both ends included.
pub fn range(text: &str) -> Result<RangeInclusive<u32>> {
    let dots = delimited(space0, alt((tag("..="), tag(".."), tag("-"))), space0);
    let ends = separated_pair(opt(u32), dots, opt(u32));
    let ends = ends.map(|(least, most)| least.unwrap_or(0)..=most.unwrap_or(u32::MAX));
    whole(alt((ends, u32.map(|only| only..=only))), text).filter(|range| !range.is_empty()).ok_or_else(|| {
        worded!(
            Syntax,
            "{0} is no range: write 40, 20..60, ..60 or 100..",
            "{0} 不是范围：请写 40、20..60、..60 或 100..",
            quote(text)
        )
    })
}

/// `startpos`, `startpos moves d1e5 n1m5`, or the moves alone.
pub fn line(text: &str) -> Result<Vec<WrittenMove>> {
    let labelled = format!("startpos moves {text}");
    let position = PositionArguments::parse(text).or_else(|_| PositionArguments::parse(&labelled))?;
    let read = |word: std::borrow::Cow<str>| {
        let written: WrittenMove = word.parse()?;
        if let Move::Play(from, to) = written.mv {
            check_point(from).and(check_point(to))?;
        }
        Ok(written)
    };
    position.moves().map(read).collect()
}

/// One point of a FEN. `None` is for `?`, which anything fits.
fn cell(input: &str) -> Parsed<'_, Option<Occupants>> {
    let piece = |(digit, letter): (char, Option<char>)| {
        let any = Occupants { armies: 1 << (digit as u8 - b'0'), ..Occupants::ANY };
        Some(Some(match letter {
            Some('U' | 'u') if digit == '0' => Occupants { faces: Occupants::FACE_DOWN, ..Occupants::ANY },
            _ if digit == '0' => return None,
            None | Some('U' | 'u') => any,
            Some(letter) => {
                let faces = if letter.is_lowercase() { Occupants::FACE_DOWN } else { Occupants::FACE_UP };
                Occupants { codes: codes(&[Kind::from_letter(letter)?]), faces, ..any }
            }
        }))
    };
    let piece = map_opt((one_of("0123456"), opt(satisfy(|c| c.is_ascii_alphabetic()))), piece);
    alt((value(Some(Occupants::EMPTY), char('.')), value(None, char('?')), piece)).parse(input)
}

/// A FEN of any board, which may have `?` for a point and may lack the seat to move.
pub fn fen(text: &str) -> Result<Pattern> {
    let mut words = text.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("fen"));
    let read = |row: &str| {
        let refusal = || {
            worded!(
                BadPosition,
                "{0} is no row of a FEN: write each point as ., ?, a seat's digit, or a digit and a letter",
                "{0} 不是 FEN 的一行：每个点请写 .、?、座位号，或座位号加字母",
                quote(row)
            )
        };
        whole(many1(cell), row).ok_or_else(refusal)
    };
    let rows = words.next().unwrap_or_default().split('/').map(read).collect::<Result<Vec<_>>>()?;
    let board = board_for(&rows.iter().map(Vec::len).collect::<Vec<_>>())?;
    let cells = board.iter().flatten().zip(rows.concat());
    let mut points: Vec<_> = cells.filter_map(|(&point, set)| Some((point, set?))).collect();
    // A position that does not fit shows it soonest where a piece is asked for.
    points = [false, true]
        .into_iter()
        .flat_map(|is_empty| points.iter().filter(move |(_, set)| (*set == Occupants::EMPTY) == is_empty))
        .copied()
        .collect();
    let turn: Option<Seat> = words.next().map(str::parse).transpose()?;
    let fields: Vec<_> = words.map(str::to_ascii_lowercase).collect();
    if let Some(word) = fields.iter().find(|word| !word.contains(':')) {
        return Err(worded!(
            BadPosition,
            "{0} is no field of a FEN, and no moves may follow one here",
            "{0} 不是 FEN 的字段，这里的 FEN 后面不能跟着法",
            quote(word)
        ));
    }
    let has = |start: &str| fields.iter().any(|field| field.starts_with(start));
    let turn = turn.filter(|_| !has("result:")).map(|seat| (seat, has("army:2")));
    Ok(Pattern { points, material: Vec::new(), turn, board_size: Some(board.iter().map(Vec::len).sum()) })
}

/// The board with rows of these lengths. A refusal is about the one that comes nearest.
fn board_for(lengths: &[usize]) -> Result<&'static [Vec<Point>]> {
    let misfits = |board: &'static [Vec<Point>]| {
        (1_usize..)
            .zip(board.iter().map(Vec::len).zip(lengths))
            .filter(|&(_, (wanted, &found))| wanted != found)
    };
    let boards = BOARDS.iter().filter(|board| board.len() == lengths.len());
    let board = boards.min_by_key(|board| misfits(board).count()).ok_or_else(|| {
        worded!(
            BadPosition,
            "a board has 12 or 17 rows, and the FEN has {0}",
            "棋盘有 12 行或 17 行，而 FEN 有 {0} 行",
            lengths.len()
        )
    })?;
    misfits(board).next().map_or(Ok(board), |(row, (wanted, found))| {
        Err(worded!(
            BadPosition,
            "row {0} from the top has {1} points, and the FEN gives {2}",
            "从上数第 {0} 行有 {1} 个点，而 FEN 给了 {2} 个",
            row,
            wanted,
            found
        ))
    })
}
