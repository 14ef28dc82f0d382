//! Which games of a collection are wanted.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::image::{Image, Images, Sought};
use super::playback::Playback;
use super::tag_test::TagTest;
use super::{grammar, worded};
use crate::game::{Error, Move, Reason, Result, Seat, Seats, join, quote, word_enum};
use crate::record::{Claim, Record, Tags, narrow};
use crate::variants::{Config, Game, Variant};

/// The most text that all criteria together may have.
const MAX_BYTES: usize = 64 << 10;
/// How many sets of house rules keep their images.
const CACHED_CONFIGS: usize = 64;

word_enum! {
    /// What can be asked of a game. Each is written as the value of `qiju find`'s flag of that name.
    #[non_exhaustive]
    pub enum Criterion {
        /// The variant.
        Variant = "variant",
        /// A FEN, in which `?` is any point's content, or the moves from the start position.
        Position = "position",
        /// What stands on some points: `a6=1M c6=.`.
        Pieces = "pieces",
        /// How many pieces there are: `1M=0 X>=2`.
        Material = "material",
        /// A fight between two pieces, whichever attacks: `M-X`.
        Fight = "fight",
        /// A fight in which the first piece attacks: `E-L:wins`.
        Attack = "attack",
        /// A tag: `event=club night`, `event~club` or `round>=10`.
        Tag = "tag",
        /// A name in the tags `p1` to `p6`.
        Player = "player",
        /// A seat that the game has. Explorers count only its moves and layouts.
        Seat = "seat",
        /// The winners, `draw`, or `*` for an unfinished game.
        Result = "result",
        /// Why the game ended: `flag`.
        Ending = "ending",
        /// The game's length: `20..60`.
        Plies = "plies",
    }
}

/// A game that meets the criteria.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    /// The number of moves before the first position that fits, or else up to the last of the fights. `None` if
    /// neither was asked for.
    pub ply: Option<usize>,
}

/// How a game fits one image of the criteria.
pub(super) struct Fit {
    pub ply: Option<usize>,
    /// The seat that stands for p1.
    pub seat: Seat,
    /// The seat to move in the position that fits.
    pub mover: Option<Seat>,
    /// That seat and its move, mirrored and turned back. There is no move if the record stops there.
    pub shown: Option<(Seat, Option<Move>)>,
}

/// What is asked of a game. It must meet every criterion, but any one variant, player, seat, result and ending.
///
/// ```
/// use qiju::{Criteria, Criterion, Record};
///
/// let record: Record = "cc2 event=club startpos moves d1e5 n1m5 c2e6".parse()?;
/// let mut criteria = Criteria::default();
/// criteria.add(Criterion::Tag, "event=club")?;
/// criteria.add(Criterion::Pieces, "e9=1 m9=2")?;
/// assert_eq!(criteria.find(&record)?, None);
///
/// criteria.set_mirror(true);
/// assert_eq!(criteria.find(&record)?.unwrap().ply, Some(2));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Criteria {
    variants: Vec<Variant>,
    tags: Vec<TagTest>,
    /// In small letters.
    players: Vec<String>,
    seats: Seats,
    endings: Vec<Reason>,
    plies: Vec<RangeInclusive<u32>>,
    sought: Sought,
    pub(super) is_mirrored: bool,
    is_for_any_seat: bool,
    bytes: usize,
    /// Working out the symmetries takes longer than refereeing a game.
    images: Mutex<Vec<(Config, Arc<Images>)>>,
}

impl Criteria {
    /// Adds a criterion, or refuses it and changes nothing.
    pub fn add(&mut self, criterion: Criterion, text: &str) -> Result<()> {
        if self.bytes + text.len() > MAX_BYTES {
            return Err(worded!(
                TooLong,
                "the criteria may hold at most 64 KiB",
                "查找条件合计不能超过 64 KiB"
            ));
        }
        let (given, narrowed) =
            (text.trim_start_matches('\u{feff}').trim(), narrow(text).replace('\u{3000}', " "));
        let (plain, sought) = (narrowed.trim_start_matches('\u{feff}').trim(), &mut self.sought);
        match criterion {
            Criterion::Variant => self.variants.push(plain.parse()?),
            Criterion::Position => self.add_position(plain)?,
            Criterion::Pieces => sought.pattern.points.extend(grammar::pieces(plain)?),
            Criterion::Material => sought.pattern.material.extend(grammar::material(plain)?),
            Criterion::Fight => sought.fights.push(grammar::fight(plain, false)?),
            Criterion::Attack => sought.fights.push(grammar::fight(plain, true)?),
            Criterion::Tag => self.tags.push(TagTest::parse(given)?),
            Criterion::Player => self.players.push(given.to_lowercase()),
            Criterion::Seat => self.seats = self.seats.with(plain.parse()?),
            Criterion::Result => sought.results.push(Claim::parse(plain).ok_or_else(|| {
                worded!(
                    Syntax,
                    "{0} is no result: write p1, draw or unfinished",
                    "{0} 不是结果：请写 p1、draw 或 unfinished",
                    quote(plain)
                )
            })?),
            Criterion::Ending => self.endings.push(Reason::from_word(plain).ok_or_else(|| {
                worded!(
                    Syntax,
                    "{0} is no ending: they are {1}",
                    "{0} 不是终局原因，可选的有 {1}",
                    quote(plain),
                    join(Reason::ALL, ", ")
                )
            })?),
            Criterion::Plies => self.plies.push(grammar::range(plain)?),
        }
        (self.bytes, self.images) = (self.bytes + text.len().max(1), Mutex::default());
        Ok(())
    }

    fn add_position(&mut self, text: &str) -> Result<()> {
        let Sought { pattern, line, .. } = &mut self.sought;
        if line.is_some() || pattern.board_size.is_some() {
            return Err(worded!(Syntax, "only one position can be sought at a time", "一次只能查找一个局面"));
        } else if text.contains('/') || text.to_ascii_lowercase().starts_with("fen") {
            let fen = grammar::fen(text)?;
            pattern.points.extend(fen.points);
            (pattern.turn, pattern.board_size) = (fen.turn, fen.board_size);
        } else {
            *line = Some(grammar::line(text)?);
        }
        Ok(())
    }

    /// Whether a game also matches if it does with left and right exchanged.
    pub fn set_mirror(&mut self, is_mirrored: bool) {
        (self.is_mirrored, self.images) = (is_mirrored, Mutex::default());
    }

    /// Whether a game also matches if it does with the board turned, so that another seat stands for p1.
    pub fn set_any_seat(&mut self, is_for_any_seat: bool) {
        (self.is_for_any_seat, self.images) = (is_for_any_seat, Mutex::default());
    }

    /// Asks for the start position, unless a position or a part of one is asked for already.
    pub(super) fn default_to_start(&mut self) {
        if !self.sought.has_position() {
            (self.sought.line, self.images) = (Some(Vec::new()), Mutex::default());
        }
    }

    /// Referees a game, and says whether it meets the criteria.
    pub fn find(&self, record: &Record) -> Result<Option<Found>> {
        Ok(self.find_in(record.tags(), &record.confirmed_game()?))
    }

    pub(crate) fn find_in(&self, tags: &Tags, game: &Game) -> Option<Found> {
        self.fits(tags, game).iter().map(|fit| fit.ply).min().map(|ply| Found { ply })
    }

    /// Why no game with this one's rules and first position can match, if that is so.
    pub(crate) fn obstacle(&self, game: &Game) -> Option<Error> {
        let start = game.restarted();
        match &self.images(game).all[0] {
            Ok(image) => image.position(game, &start, &Playback::new(game, &start)).err(),
            Err(refusal) => Some(refusal.clone()),
        }
    }

    /// The seats that the criteria about players and seats leave.
    pub(super) fn seats(&self, tags: &Tags, variant: Variant) -> Seats {
        let name = |seat: Seat| Some(tags.get(&seat.to_string())?.trim().to_lowercase());
        let is_named =
            |seat| self.players.is_empty() || name(seat).is_some_and(|it| self.players.contains(&it));
        let is_wanted = |&seat: &Seat| (self.seats.is_empty() || self.seats.contains(seat)) && is_named(seat);
        Seats::first(variant.seats()).iter().filter(is_wanted).collect()
    }

    /// Those of them that a game fits for.
    pub(super) fn seats_that_fit(&self, tags: &Tags, game: &Game) -> Seats {
        match &self.fits(tags, game)[..] {
            [_, ..] if !self.is_for_any_seat => self.seats(tags, game.variant()),
            fits => fits.iter().map(|fit| fit.seat).collect(),
        }
    }

    /// Each way in which the game meets the criteria.
    pub(super) fn fits(&self, tags: &Tags, game: &Game) -> Vec<Fit> {
        let (status, seats) = (game.status(), self.seats(tags, game.variant()));
        if seats.is_empty() || !self.has_outline(tags, game) {
            return Vec::new();
        }
        let (has_position, has_fights) = (self.sought.has_position(), !self.sought.fights.is_empty());
        let start = (has_position || has_fights).then(|| game.restarted());
        let beginning = start.as_ref().map(|start| (start, Playback::new(game, start)));
        let fit = |image: &Image| {
            let mut fit = Fit { ply: None, seat: image.seat, mover: None, shown: None };
            let Some((start, playback)) = &beginning else { return Some(fit) };
            if has_fights {
                fit.ply = Some(image.fights(playback)?);
            }
            if has_position {
                let now = image.position(game, start, playback).ok()??;
                (fit.ply, fit.mover) = (Some(now.ply), now.status.turn());
                let mv = now.next_verdict().map(|it| image.back.mv(it.played()).unwrap_or(it.played()));
                fit.shown = fit.mover.map(|seat| (image.back.seat(seat).unwrap_or(seat), mv));
            }
            Some(fit)
        };
        let is_for_seat = |image: &&Image| !self.is_for_any_seat || seats.contains(image.seat);
        let images = self.images(game);
        images
            .all
            .iter()
            .flatten()
            .filter(is_for_seat)
            .filter(|it| it.has_result(status))
            .filter_map(fit)
            .collect()
    }

    /// Whether the game meets the criteria that need no look at its board.
    fn has_outline(&self, tags: &Tags, game: &Game) -> bool {
        (self.variants.is_empty() || self.variants.contains(&game.variant()))
            && (self.endings.is_empty()
                || game.status().reason().is_some_and(|it| self.endings.contains(&it)))
            && self.plies.iter().all(|range| range.contains(&(game.plies() as u32)))
            && self.tags.iter().all(|test| test.holds(tags))
    }

    pub(super) fn images(&self, game: &Game) -> Arc<Images> {
        let mut cache = self.images.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, images)) = cache.iter().find(|(known, _)| known == game.config()) {
            return Arc::clone(images);
        }
        let seats = Seats::first(if self.is_for_any_seat { game.variant().seats() } else { 1 });
        let images = Arc::new(Images::new(&self.sought, game, seats, self.is_mirrored));
        cache.truncate(CACHED_CONFIGS - 1);
        cache.insert(0, (game.config().clone(), Arc::clone(&images)));
        images
    }
}
