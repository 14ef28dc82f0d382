//! Strong layouts that cannot be guessed: drawn as people lay out, with a tilt towards what wins in self-play.

use std::fmt;
use std::ops::Range;

use rand::RngExt;

use super::placement_prior::{FLAG, opposite};
use crate::game::Rng;
use crate::junqi::{ARMY_SIZE, Kind, Layout, Mode, ZonePoint};

pub type Pieces = [Kind; ARMY_SIZE];

/// A kind's features: the place where it stands, the kind behind it, and each later kind on its wing.
pub const FEATURES: usize = ARMY_SIZE + 2 * Kind::COUNT;
/// The exchanges that are tried for one layout: enough to forget the random one that they start from.
const STEPS: usize = 3000;
const BACK_ROW: Range<usize> = ARMY_SIZE - ZonePoint::COLUMNS..ARMY_SIZE;

/// By kind and feature, hundredths that are added to the logarithm of a layout's chance.
#[derive(Clone)]
pub struct Weights<const N: usize>(pub [[i32; N]; Kind::COUNT]);

/// Weights for the places alone.
pub type PlacementWeights = Weights<ARMY_SIZE>;

/// Fitted to people's layouts. `qiju datagen custom` writes the file.
pub const CUSTOM: Weights<FEATURES> = Weights(include!("custom_weights.in"));
/// Learnt in self-play. `qiju evolve` writes the file.
pub const EVOLVED: PlacementWeights = Weights(include!("placement_weights.in"));

pub fn best_layout(mode: Mode, rng: &mut Rng) -> Layout {
    EVOLVED.layout(mode, rng)
}

/// How much of each table's weights counts.
struct Shares {
    custom: f32,
    custom_in_back_row: f32,
    evolved: f32,
}

impl Shares {
    fn of(mode: Mode) -> Self {
        // The engine's moves give more away than people's, so hidden layouts keep only loosely to custom. The
        // evolved weights come from dark games for two, and say less about the others.
        let [custom, custom_in_back_row, evolved] = match mode {
            Mode::Dark => [0.3, 0.6, 1.0],
            _ if mode.is_secret() => [0.3, 0.6, 0.3],
            _ => [1.7, 1.7, 0.3],
        };
        Self { custom, custom_in_back_row, evolved }
    }
}

impl PlacementWeights {
    /// Draws a layout by Metropolis sampling, from these weights and [`CUSTOM`] together.
    pub fn layout(&self, mode: Mode, rng: &mut Rng) -> Layout {
        let shares = Shares::of(mode);
        let weights: [[f32; FEATURES]; Kind::COUNT] =
            Kind::ALL.map(|kind| std::array::from_fn(|feature| self.weight(kind, feature, &shares)));
        let total = |pieces: &Pieces| {
            let mut total = 0.0;
            for_each_feature(pieces, |kind, feature| total += weights[kind.index()][feature]);
            total
        };
        let mut pieces = unmirrored(&Layout::random(rng));
        let mut score = total(&pieces);
        for _ in 0..STEPS {
            let Some(next) = exchanged(&pieces, rng) else { continue };
            let next_score = total(&next);
            if rng.random::<f32>() < libm::expf(next_score - score) {
                (pieces, score) = (next, next_score);
            }
        }
        Layout::new(if rng.random() { mirrored(pieces) } else { pieces })
            .expect("exchanges and mirroring keep the layout rules")
    }

    /// What a feature adds to the logarithm of a layout's chance.
    fn weight(&self, kind: Kind, feature: usize, shares: &Shares) -> f32 {
        let share = if BACK_ROW.contains(&feature) { shares.custom_in_back_row } else { shares.custom };
        let custom = share * CUSTOM.0[kind.index()][feature] as f32;
        match self.0[kind.index()].get(feature) {
            Some(_) if is_wasted(kind, feature) => WASTED,
            Some(&evolved) => (custom + shares.evolved * evolved as f32) / 100.0,
            None => custom / 100.0,
        }
    }
}

impl<const N: usize> fmt::Display for Weights<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "[")?;
        for (row, kind) in self.0.iter().zip(Kind::ALL) {
            writeln!(f, "    {row:3?}, // {kind:?}")?;
        }
        writeln!(f, "]")
    }
}

/// The weight of a placement that some people choose, but that no strong player would.
const WASTED: f32 = -100.0;

fn is_wasted(kind: Kind, place: usize) -> bool {
    let point = ZonePoint::LAYOUT[place];
    let is_needed = kind < Kind::Battalion || matches!(kind, Kind::Engineer | Kind::Bomb);
    point.row == ZonePoint::ROWS - 1 && (kind <= Kind::Division || point.is_headquarters() && is_needed)
}

/// For each place, that of the piece behind it, if there is one.
const BEHIND: [Option<usize>; ARMY_SIZE] = {
    let (mut behind, mut front) = ([None; ARMY_SIZE], 0);
    while front < ARMY_SIZE {
        let mut back = ARMY_SIZE - 1;
        while back > front {
            if ZonePoint::LAYOUT[back].column == ZonePoint::LAYOUT[front].column {
                behind[front] = Some(back);
            }
            back -= 1;
        }
        front += 1;
    }
    behind
};

pub fn for_each_feature(pieces: &Pieces, mut visit: impl FnMut(Kind, usize)) {
    // Only the pieces that decide games are paired across a whole wing.
    let mut wings = [arrayvec::ArrayVec::<Kind, ARMY_SIZE>::new_const(), arrayvec::ArrayVec::new_const()];
    for (place, &kind) in pieces.iter().enumerate() {
        visit(kind, place);
        BEHIND[place].inspect(|&behind| visit(kind, ARMY_SIZE + pieces[behind].index()));
        let column = ZonePoint::LAYOUT[place].column;
        if column != 2 && (kind <= Kind::Brigade || matches!(kind, Kind::Engineer | Kind::Bomb | Kind::Mine))
        {
            let wing = &mut wings[usize::from(column > 2)];
            wing.iter().for_each(|&earlier| visit(earlier, ARMY_SIZE + Kind::COUNT + kind.index()));
            wing.push(kind);
        }
    }
}

/// The layout with two random pieces exchanged, if they differ and the rules allow it. The flag stays.
pub fn exchanged(pieces: &Pieces, rng: &mut Rng) -> Option<Pieces> {
    let [a, b] = [(); 2].map(|()| rng.random_range(0..ARMY_SIZE as u32) as usize);
    let fits = |kind, place: usize| kind != Kind::Flag && ZonePoint::LAYOUT[place].allows().contains(kind);
    (pieces[a] != pieces[b] && fits(pieces[a], b) && fits(pieces[b], a)).then(|| {
        let mut next = *pieces;
        next.swap(a, b);
        next
    })
}

/// The layout or its mirror image, whichever has the flag on the side that [`Weights`] are for.
pub fn unmirrored(layout: &Layout) -> Pieces {
    let pieces = layout.kinds();
    if pieces[place(FLAG)] == Kind::Flag { pieces } else { mirrored(pieces) }
}

fn place(point: ZonePoint) -> usize {
    ZonePoint::LAYOUT.iter().take_while(|&&other| other != point).count()
}

fn mirrored(pieces: Pieces) -> Pieces {
    ZonePoint::LAYOUT.map(|point| pieces[place(opposite(point))])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::game::Seed;

    const DRAWN: usize = 400;

    /// Layouts for two seats, and layouts for four.
    fn drawn() -> [Vec<Pieces>; 2] {
        let mut rng = Seed::from(1).rng(0);
        [Mode::Dark, Mode::Dark4]
            .map(|mode| (0..DRAWN).map(|_| best_layout(mode, &mut rng).kinds()).collect())
    }

    /// The percentage of layouts that the best guess at the places of this kind gets right.
    fn best_guess(layouts: &[Pieces], kind: Kind) -> usize {
        let mut counts = BTreeMap::new();
        for pieces in layouts {
            *counts.entry(pieces.map(|other| other == kind)).or_insert(0) += 1;
        }
        100 * counts.into_values().max().unwrap() / layouts.len()
    }

    #[test]
    fn no_guess_finds_the_flag_the_mines_or_the_commander() {
        for layouts in drawn() {
            assert!(best_guess(&layouts, Kind::Flag) <= 56);
            assert!(best_guess(&layouts, Kind::Mine) <= 25);
            assert!(best_guess(&layouts, Kind::Commander) <= 16);
        }
    }

    #[test]
    fn a_place_says_less_of_its_piece_than_in_the_layouts_of_people() {
        /// The entropy of a place's kind in people's layouts, in bits.
        const PEOPLE: f32 = 2.82;
        for layouts in drawn() {
            let mut bits = 0.0;
            for (place, kind) in (0..ARMY_SIZE).flat_map(|place| Kind::ALL.map(|kind| (place, kind))) {
                let share =
                    layouts.iter().filter(|pieces| pieces[place] == kind).count() as f32 / DRAWN as f32;
                bits -= share * share.max(f32::MIN_POSITIVE).log2() / ARMY_SIZE as f32;
            }
            assert!(bits > PEOPLE, "{bits}");
        }
    }

    #[test]
    fn no_strong_piece_is_wasted_in_the_back_row() {
        for pieces in drawn().concat() {
            let back_row = &pieces[BACK_ROW];
            assert!(back_row.iter().all(|&kind| kind > Kind::Division), "{pieces:?}");
        }
    }
}
