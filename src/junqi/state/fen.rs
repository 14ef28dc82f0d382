//! Reading and writing FENs.

use std::fmt::Write;

use arrayvec::ArrayVec;
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of, satisfy, u8, u32};
use nom::combinator::{map_opt, opt, value, verify};
use nom::multi::{many1, separated_list1};
use nom::sequence::{separated_pair, terminated};

use super::setup::{Occupant, Setup, all_but};
use super::{GameState, Knowledge};
use crate::game::fen::{Fen, ResultField};
use crate::game::notation::Parsed;
use crate::game::{Detail, HouseRules, OneOf, Phrase, Referee, Result, Seat, join, phrase, quote, refusal};
use crate::junqi::position::Colors;
use crate::junqi::{Bitboard, Board, Kind, Mode, Piece, Rules, Square};

/// `.`, or a digit and a letter.
#[inline(always)]
fn cell(input: &str) -> Parsed<'_, Option<(usize, char)>> {
    let digit = satisfy(|c| c.is_ascii_digit()).map(|digit| digit as usize - '0' as usize);
    alt((value(None, char('.')), (digit, satisfy(|c| c.is_ascii_alphabetic())).map(Some))).parse(input)
}

/// `1MGDD,2FL`.
fn pool(input: &str) -> Parsed<'_, Vec<Piece>> {
    let army = alt((value(Seat::P1, char('1')), value(Seat::P2, char('2'))));
    let pieces = |(army, kinds): (Seat, Vec<Kind>)| kinds.into_iter().map(move |kind| Piece::new(army, kind));
    many1(terminated((army, many1(map_opt(anychar, Kind::from_letter))), opt(char(','))))
        .map(|armies| armies.into_iter().flat_map(pieces).collect())
        .parse(input)
}

#[inline(always)]
fn occupant(mode: Mode, digit: usize, letter: char) -> std::result::Result<Occupant, Phrase> {
    let seat = Seat::from_number(digit).filter(|seat| seat.index() < mode.seats());
    match (seat, Kind::from_letter(letter)) {
        (Some(seat), Some(kind)) if letter.is_ascii_uppercase() => {
            Ok(Occupant::FaceUp(Piece::new(seat, kind)))
        }
        (Some(seat), Some(kind)) if mode == Mode::Flip => Ok(Occupant::FaceDown(Piece::new(seat, kind))),
        (Some(_), Some(_)) => Err(phrase!(
            "a small letter lies face down, which only flip play allows",
            "小写字母表示未翻开的棋子，只有翻棋才能用"
        )),
        (_, None) if !letter.eq_ignore_ascii_case(&'U') => Err(phrase!(
            "the letters of pieces are {0}",
            "棋子的字母是 {0}",
            join(Kind::ALL.map(Kind::letter), " ")
        )),
        (_, None) if mode == Mode::Flip && digit == 0 => Ok(Occupant::Unseen),
        (_, None) if mode == Mode::Flip => {
            Err(phrase!("in flip play an unknown piece is written 0U", "翻棋里未知的棋子写作 0U"))
        }
        (Some(seat), None) if mode.is_secret() => Ok(Occupant::Hidden(seat)),
        (Some(_), None) => Err(phrase!("open play has no unknown pieces", "明棋没有未知的棋子")),
        (None, _) => {
            Err(phrase!("the digit of a piece is 1 to {0}", "棋子前的数字应为 1 到 {0}", mode.seats()))
        }
    }
}

impl Setup {
    pub fn read<B: Board>(rules: Rules, text: &str) -> Result<Self> {
        let flip = rules.mode == Mode::Flip;
        let fields = [
            ("quiet", true),
            ("result", true),
            ("army", flip),
            ("pool", flip),
            ("skips", rules.skip_limit > 0),
            ("flips", rules.claims_by_pair),
        ];
        let names: ArrayVec<_, 6> =
            fields.into_iter().filter_map(|(name, has)| has.then_some(name)).collect();
        let fen = Fen::parse(text, B::MAP.ranks, B::SEATS, &names)?;
        let colors = one_of("12").map(|army| if army == '1' { Colors::Straight } else { Colors::Swapped });
        let last_flip = || one_of("012").map(|army| army as u8 - b'0');
        let flips =
            separated_pair(last_flip(), char(','), last_flip()).map(|it| Colors::Unclaimed(it.into()));
        let (colors, flips) =
            (fen.field("army", &OneOf(&["1", "army:2"]), colors)?, fen.field("flips", &"1,2", flips)?);
        if colors.is_some() && flips.is_some() {
            return Err(refusal!(positions::FLIPS_AND_ARMY));
        }
        let counts = if B::SEATS == 2 { "0,2" } else { "0,2,0,1" };
        let skips = verify(separated_list1(char(','), u8), |skips: &[u8]| skips.len() == B::SEATS);
        let mut setup = Self {
            rules,
            occupants: Default::default(),
            turn: fen.turn,
            quiet: fen.field("quiet", &"12", u32)?.unwrap_or(0),
            skips: fen.field("skips", &counts, skips)?.unwrap_or_default(),
            colors: colors.or(flips),
            pool: fen.field("pool", &"1MGDD,2FL", pool)?,
            result: fen.result(B::SEATS)?,
        };
        for (index, (row, squares)) in fen.rows.iter().zip(B::rows()).enumerate() {
            setup.read_row::<B>(B::MAP.ranks - index, row, squares)?;
        }
        Ok(setup)
    }

    fn read_row<B: Board>(
        &mut self,
        rank: usize,
        mut row: &str,
        squares: impl Iterator<Item = Square> + Clone,
    ) -> Result<()> {
        let wrong_length =
            |found: &dyn Detail| refusal!(positions::RANK_LENGTH, rank, squares.clone().count(), found);
        for (index, square) in squares.clone().enumerate() {
            let refusal = |text: &str, cause: Phrase| {
                refusal!(layouts::NOT_A_FEN_PIECE, quote(text), B::point(square), cause)
            };
            let (rest, cell) = cell(row).map_err(|_| match row {
                "" => wrong_length(&index),
                _ => refusal(
                    &row.chars().take(2).collect::<String>(),
                    phrase!("write . or a digit and a letter, as in 1M", "请写 . 或者数字加字母，例如 1M"),
                ),
            })?;
            if let Some((digit, letter)) = cell {
                let occupant =
                    occupant(self.rules.mode, digit, letter).map_err(|cause| refusal(&row[..2], cause))?;
                self.occupants.push((square, occupant));
            }
            row = rest;
        }
        if row.is_empty() { Ok(()) } else { Err(wrong_length(&phrase!("more", "不止这么多"))) }
    }
}

impl<B: Board> GameState<B> {
    /// Refuses a FEN that cannot be a position. One in which the game is over loads as over.
    pub fn from_fen(mode: Mode, house_rules: &HouseRules, fen: &str) -> Result<Self> {
        Setup::read::<B>(Rules::new(mode, house_rules), fen)?.validate()
    }

    pub(super) fn write_fen(&self) -> String {
        let (position, unknown) = (&self.position, self.unknown() | self.misleading_flags());
        let cell = |square| match position.piece(square).map(|piece| position.recolored(piece)) {
            None => ".".to_owned(),
            Some(piece) => match (position.face_down().contains(square), unknown.contains(square)) {
                (false, false) => piece.to_string(),
                (false, true) => format!("{}U", piece.seat().number()),
                (true, false) => piece.to_string().to_ascii_lowercase(),
                (true, true) => "0U".to_owned(),
            },
        };
        let rows = B::rows().map(|row| row.map(cell).collect::<String>());
        let mut fen = format!("{} {}", join(rows, "/"), position.turn());
        let mut field = |name, value: String| write!(fen, " {name}:{value}").unwrap_or(());
        if position.quiet() > 0 {
            field("quiet", position.quiet().to_string());
        }
        let skips = B::seats().iter().map(|seat| position.skips(seat));
        if skips.clone().any(|count| count > 0) {
            field("skips", join(skips, ","));
        }
        let all_face_down = self.rules().mode == Mode::Flip && position.occupied() == position.face_down();
        match position.colors() {
            Colors::Swapped => field("army", "2".to_owned()),
            Colors::Straight if all_face_down => field("army", "1".to_owned()),
            Colors::Unclaimed(last) if !all_face_down || last != [0; 2] => field("flips", join(last, ",")),
            _ => {}
        }
        if let Some(pool) = self.pool_field() {
            field("pool", pool);
        }
        fen + &ResultField(self.status()).to_string()
    }

    /// `None` if the pool is just the pieces that the FEN does not name, as its `0U`s imply.
    fn pool_field(&self) -> Option<String> {
        let Knowledge::FaceDown(pool) = &self.knowledge else { return None };
        let named = self.position.pieces(self.position.occupied() - pool.squares());
        let army = |pieces: &[Piece]| {
            format!(
                "{}{}",
                pieces[0].seat().number(),
                join(pieces.iter().map(|piece| piece.kind().letter()), "")
            )
        };
        let unnamed = all_but(named.map(|(_, piece)| self.position.recolored(piece)));
        (pool.squares().is_empty() || pool.pieces() != unnamed)
            .then(|| join(pool.pieces().chunk_by(|a, b| a.seat() == b.seat()).map(army), ","))
    }

    /// Flags that were named among `U`s without being shown. A reader would take their commanders for dead.
    fn misleading_flags(&self) -> B::Bits {
        let (Knowledge::Armies(info_set), true) = (&self.knowledge, self.rules().reveal_flag) else {
            return B::Bits::EMPTY;
        };
        let misleading = |seat| {
            let army = self.position.army(seat);
            let find = |kind| self.position.pieces(army).find(|(_, piece)| piece.kind() == kind);
            let misleads = !info_set.shown().contains(seat)
                && (army.count() as usize) < crate::junqi::ARMY_SIZE
                && find(Kind::Commander).is_none();
            find(Kind::Flag).filter(|_| misleads).map(|(square, _)| square)
        };
        B::seats().iter().filter_map(misleading).collect()
    }
}
