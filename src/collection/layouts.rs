//! The layout explorer: which kinds stand where, and how each choice scored.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::mailbox::Mailbox;
use super::{Criteria, LayoutChoice, LayoutTable, Tally};
use crate::game::sort::CompactSort;
use crate::game::{Language, Point, Result, Seat, Status};
use crate::junqi::{ARMY_SIZE, Kind, Layout, ZonePoint};
use crate::record::Record;
use crate::variants::{Game, Variant};

/// The layouts of one game.
pub struct GameLayouts {
    variant: Variant,
    /// The points of p1's zone, in the order of a layout.
    points: Vec<Point>,
    pub layouts: Vec<(Seat, Layout)>,
    end: Status,
}

impl GameLayouts {
    /// Those of the seats that meet the criteria, if the record begins with their whole armies in their zones.
    /// Layouts that qiju dealt for a record without any are nobody's choice.
    pub fn of(criteria: &Criteria, record: &Record, game: &Game) -> Option<Self> {
        let variant =
            Some(game.variant()).filter(|variant| variant.has_layouts() && !record.has_dealt_pieces())?;
        let seats = Some(criteria.seats_that_fit(record.tags(), game)).filter(|seats| !seats.is_empty())?;
        let (start, images) = (Mailbox::new(&game.restarted().pieces()), criteria.images(game));
        let layout = |seat: Seat| {
            let mut kinds = [Kind::Flag; ARMY_SIZE];
            for (kind, &point) in kinds.iter_mut().zip(&images.geometry.seats[seat.index()].layout) {
                *kind = Some(start.at(point)).filter(|&piece| start.owner(piece) == Some(seat))?.kind()?;
            }
            Some((seat, Layout::new(if criteria.is_mirrored { flag_on_left(kinds) } else { kinds }).ok()?))
        };
        let layouts: Vec<_> = seats.iter().filter_map(layout).collect();
        let points = images.geometry.seats[0].layout.clone();
        (!layouts.is_empty()).then(|| Self { variant, points, layouts, end: game.status() })
    }
}

fn flag_on_left(mut kinds: [Kind; ARMY_SIZE]) -> [Kind; ARMY_SIZE] {
    if !kinds[ARMY_SIZE - ZonePoint::COLUMNS..][..2].contains(&Kind::Flag) {
        let mut rest = &mut kinds[..];
        for row in ZonePoint::LAYOUT.chunk_by(|a, b| a.row == b.row) {
            rest.split_off_mut(..row.len()).into_iter().for_each(<[Kind]>::reverse);
        }
    }
    kinds
}

#[derive(Debug)]
struct Tallies {
    all: Tally,
    points: Vec<Point>,
    by_kind: Vec<[Tally; ARMY_SIZE]>,
}

/// Counts where Junqi's layouts put each kind, in the games that meet the criteria.
///
/// If they allow mirror images, each layout is counted with its flag on the left.
///
/// ```
/// use qiju::{Criteria, Language, LayoutExplorer};
///
/// let mut explorer = LayoutExplorer::new(Criteria::default());
/// let game = "junqi-dark setup1=MGBRDCTPDBXERXTCEPLCLFLPE startpos moves resign@p2";
/// explorer.add(&game.parse()?)?;
/// let table = &explorer.tables()[0];
/// let flag = table.choices.iter().find(|choice| choice.letter == 'F').unwrap();
/// assert_eq!((flag.point.to_string(), flag.tally.wins), ("b1".to_owned(), 1));
/// assert!(explorer.svg(Language::Chinese).contains("军旗"));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Debug)]
pub struct LayoutExplorer {
    criteria: Arc<Criteria>,
    tallies: BTreeMap<Variant, Tallies>,
}

impl LayoutExplorer {
    /// With no game counted yet.
    pub fn new(criteria: Criteria) -> Self {
        Self { criteria: criteria.into(), tallies: BTreeMap::new() }
    }

    /// Referees a game, and counts its layouts if it meets the criteria.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        let found = GameLayouts::of(&self.criteria, record, &record.confirmed_game()?);
        found.into_iter().for_each(|found| self.count(&found));
        Ok(())
    }

    pub(crate) fn criteria(&self) -> Arc<Criteria> {
        self.criteria.clone()
    }

    pub(crate) fn count(&mut self, game: &GameLayouts) {
        let tallies = self.tallies.entry(game.variant).or_insert_with(|| Tallies {
            all: Tally::default(),
            points: game.points.clone(),
            by_kind: vec![[Tally::default(); ARMY_SIZE]; Kind::COUNT],
        });
        for &(seat, layout) in &game.layouts {
            tallies.all.add(game.end, seat);
            for (place, kind) in layout.kinds().into_iter().enumerate() {
                tallies.by_kind[kind.index()][place].add(game.end, seat);
            }
        }
    }

    /// A table for each variant that has a layout.
    pub fn tables(&self) -> Vec<LayoutTable> {
        let table = |(&variant, tallies): (&Variant, &Tallies)| {
            let mut choices = Vec::new();
            for (kind, by_point) in Kind::ALL.into_iter().zip(&tallies.by_kind) {
                let places = tallies.points.iter().zip(ZonePoint::LAYOUT).zip(by_point);
                let mut of_kind: Vec<_> = places
                    .filter(|(_, tally)| tally.games() > 0)
                    .map(|((&point, ZonePoint { row, column }), &tally)| LayoutChoice {
                        letter: kind.letter(),
                        point,
                        row: row + 1,
                        column: column + 1,
                        tally,
                    })
                    .collect();
                of_kind.order_by_key(|choice| Reverse(choice.tally.games()));
                choices.extend(of_kind);
            }
            LayoutTable { variant, tally: tallies.all, choices }
        };
        self.tallies.iter().map(table).collect()
    }

    /// All tables as one heat map, which is a whole SVG document.
    pub fn svg(&self, language: Language) -> String {
        super::layout_table::svg(&self.tables(), language)
    }
}
