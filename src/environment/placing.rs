//! Choosing the layouts as part of an episode, one piece at a time.

use crate::game::encoding::{Mark, Planes};
use crate::game::{Result, Seat};
use crate::junqi::{ARMY_SIZE, Kind, Layout, ZonePoint};

/// The pieces placed so far: p1's in the order of a layout's letters, then p2's, and so on.
#[derive(Clone, Default)]
pub(super) struct Placing(pub Vec<Kind>);

impl Placing {
    pub fn turn(&self) -> Seat {
        Seat::at(self.0.len() / ARMY_SIZE)
    }

    pub fn of(&self, seat: Seat) -> &[Kind] {
        self.0.chunks(ARMY_SIZE).nth(seat.index()).unwrap_or_default()
    }

    /// The kinds that may go on the next point, such that the layout can still be finished.
    pub fn choices(&self) -> impl Iterator<Item = Kind> {
        let placed = self.of(self.turn());
        let (next, later) = (ZonePoint::LAYOUT[placed.len()], &ZonePoint::LAYOUT[placed.len() + 1..]);
        let left =
            move |kind: Kind| usize::from(kind.count()) - placed.iter().filter(|&&it| it == kind).count();
        // The points open to a kind include those open to the kinds after it, so this is Hall's condition.
        let leaves_room = move |chosen: Kind| {
            let mut needed = 0;
            Kind::ALL.into_iter().rev().all(|kind| {
                needed += left(kind) - usize::from(kind == chosen);
                needed <= later.iter().filter(|point| point.allows().contains(kind)).count()
            })
        };
        next.allows().iter().filter(move |&kind| left(kind) > 0 && leaves_room(kind))
    }

    /// Each seat's layout, once all pieces are placed.
    pub fn layouts(&self) -> impl Iterator<Item = Result<Layout>> {
        self.0.as_chunks().0.iter().map(|&kinds| Layout::new(kinds))
    }

    /// Only the viewer's own pieces, since seats lay out unseen even in open play.
    pub fn draw(&self, planes: &mut Planes, cells: &[usize]) {
        let (viewer, placed) = (planes.viewer, self.of(planes.viewer));
        placed.iter().zip(cells).for_each(|(kind, &cell)| planes.put(cell, viewer, kind.index(), 1.0));
        cells.get(placed.len()).inspect(|&&cell| planes.mark(cell, Mark::Next));
    }
}
