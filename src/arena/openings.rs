//! Where each round's games begin.

use std::fmt;
use std::io::{self, Read};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::game::notation::word;
use crate::game::{Error, ErrorCode, Result, Rng, Seat, Seed, join};
use crate::junqi::Layout;
use crate::record::layout_list::{self, Listed};
use crate::record::{Lines, NotUtf8, Record};
use crate::variants::{Config, Game, PositionArguments, Variant};

/// Who arranges a seat's pieces in Junqi.
#[derive(Clone, Debug)]
pub enum LayoutMaker {
    Engine,
    Seed,
    /// Each seat's layout is drawn from these.
    List(Vec<Layout>),
}

impl LayoutMaker {
    /// Reads one layout in any form, or a list of them.
    pub fn read(source: impl Read + 'static) -> anyhow::Result<Self> {
        let layout = |listed: io::Result<Listed>| match listed? {
            (Some(line), layout) => Ok(layout.map_err(|error| error.within(format_args!("line {line}")))?),
            (None, layout) => Ok(layout?),
        };
        layout_list::all_in(source)?.map(layout).collect::<anyhow::Result<_>>().map(Self::List)
    }

    fn draw(&self, rng: &mut Rng) -> Layout {
        let listed = if let Self::List(layouts) = self { layouts.choose(rng).copied() } else { None };
        listed.unwrap_or_else(|| Layout::random(rng))
    }
}

impl fmt::Display for LayoutMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine => f.write_str("engine"),
            Self::Seed => f.write_str("seed"),
            Self::List(layouts) => f.write_str(&join(layouts, " ")),
        }
    }
}

/// The openings of a file, each checked to be playable.
/// They are kept as text, which is smaller by far than a game.
#[derive(Clone, Debug)]
pub struct Book {
    pub lines: Vec<String>,
    /// How many moves of each line are played.
    pub plies: Option<usize>,
}

impl Book {
    /// Reads records, FENs or the arguments of `position`, to be played under `config`'s house rules.
    pub fn read(source: impl Read, config: &Config, plies: Option<usize>) -> Result<Self> {
        let mut book = Self { lines: Vec::new(), plies };
        for line in Lines::new(source, NotUtf8::TryGbk) {
            let line = line.map_err(|error| Error::new(ErrorCode::Io, error.to_string()))?;
            if !line.is_skipped() {
                let checked =
                    line.text.map(named_if_fen).and_then(|text| book.open(&text, config).map(|_| text));
                book.lines.push(checked.map_err(|error| error.within(format_args!("line {}", line.number)))?);
            }
        }
        if book.lines.is_empty() { Err(Error::syntax("it holds no opening")) } else { Ok(book) }
    }

    fn open(&self, line: &str, config: &Config) -> Result<Game> {
        let (mut config, record) =
            (config.clone(), PositionArguments::parse(line).is_err().then(|| Record::from_line(line)));
        let record = record.transpose()?;
        if let Some(given) = record.as_ref().map(Record::config) {
            if given.variant() != config.variant() {
                return Err(Error::bad_position(format!(
                    "it is {}, and the match is {}",
                    given.variant(),
                    config.variant()
                )));
            }
            for (index, layout) in given.setups().iter().enumerate() {
                layout.map(|layout| config.set_up(Seat::at(index), layout)).transpose()?;
            }
        }
        let position = record.as_ref().map_or_else(|| PositionArguments::parse(line), Record::position)?;
        let mut game = position.start(&config)?;
        if game.pieces().iter().any(|piece| piece.letter == Some('U')) {
            return Err(Error::new(ErrorCode::Hidden, "the referee needs every piece, and some are U"));
        }
        for word in position.moves().take(self.plies.unwrap_or(usize::MAX)) {
            game.replay(&word.parse()?)?;
        }
        game.mover().map_err(|error| error.within("use --opening-plies to take only its first moves"))?;
        Ok(game)
    }
}

/// Other referees' books have a bare FEN on each line.
fn named_if_fen(line: String) -> String {
    let is_fen = word(&line).is_ok_and(|(_, first)| first.contains('/') && !first.starts_with('{'));
    if is_fen { format!("fen {line}") } else { line }
}

/// How games begin.
#[derive(Clone, Debug)]
pub enum Openings {
    /// The file's lines in turn, and then again from the top.
    Book(Book),
    /// The start position with its layouts or deal, and then random moves.
    Random { plies: usize, layouts: LayoutMaker },
}

impl Openings {
    /// Enough for tens of thousands of openings. In Junqi the layouts or the deal give the variety.
    pub fn usual_plies(variant: Variant) -> usize {
        if variant.is_junqi() { 0 } else { (2 * variant.seats()).max(6) }
    }

    pub fn asks_for_layouts(&self, variant: Variant) -> bool {
        variant.has_layouts() && matches!(self, Self::Random { layouts: LayoutMaker::Engine, .. })
    }

    /// The game that a round begins with. A seat with no layout in `given` gets one from `rng`.
    pub(super) fn open(
        &self,
        config: &Config,
        round: u64,
        given: &[Option<Layout>],
        rng: &mut Rng,
    ) -> Result<Game> {
        let (plies, layouts) = match self {
            Self::Book(book) => {
                return book.open(&book.lines[((round - 1) % book.lines.len() as u64) as usize], config);
            }
            Self::Random { plies, layouts } => (*plies, layouts),
        };
        let mut config = config.clone();
        config.set_seed(Seed::from(rng.random::<u64>()));
        if config.variant().has_layouts() {
            for (index, layout) in given.iter().enumerate() {
                config.set_up(Seat::at(index), layout.unwrap_or(layouts.draw(rng)))?;
            }
        }
        let mut game = Game::new(&config)?;
        for _ in 0..plies {
            let Some(&mv) = game.legal_moves().choose(rng) else { break };
            game.replay(&mv.into())?;
            if game.status().turn().is_none() {
                game.undo()?;
                break;
            }
        }
        Ok(game)
    }
}
