//! The book of popular layouts. Many people use one of a few hundred, so an army that keeps fitting one of them
//! probably is it.
//!
//! The book is a mixture model, stored as a network. Each unit is a component, whose weights are its chances of
//! each kind in each place, and whose bias is how common it is. The first stands for all other layouts.

use crate::junqi::{ARMY_SIZE, Kind};
use crate::players::junqi::per_kind::PerKind;
use crate::players::net::Network;

pub const INPUTS: usize = ARMY_SIZE * Kind::COUNT;
/// The stored weight of a chance of 1.
const CERTAIN: f32 = 8192.0;
/// The power of the evidence. It is below 1, since what is known of different pieces is not independent.
const TEMPERING: f32 = 0.6;
/// The share that the belief network keeps, however well a layout fits.
const DOUBT: f32 = 0.05;

/// Mixes the book's layouts into the chances of an army's pieces, which are given by their places in a layout.
pub fn consult(book: &Network, army: &mut [PerKind; ARMY_SIZE]) {
    let share = |place: usize, kind: Kind| book.weights(place * Kind::COUNT + kind.index());
    let mut evidence = vec![0.0_f32; book.weights(0).len()];
    for (place, chances) in army.iter().enumerate() {
        for kind in Kind::ALL {
            let usual = f32::from(share(place, kind)[0].max(1)) / CERTAIN;
            let log_ratio = libm::logf((chances[kind] + 1e-20) / usual) / CERTAIN;
            for (sum, &share) in evidence.iter_mut().zip(share(place, kind)) {
                *sum += f32::from(share) * log_ratio;
            }
        }
    }
    let (counts, mut mixed) = (book.weights(INPUTS), *army);
    for (unit, (evidence, &count)) in evidence.into_iter().zip(counts).enumerate().skip(1) {
        let odds =
            f32::from(count) / f32::from(counts[0].max(1)) * libm::expf((TEMPERING * evidence).min(50.0));
        if odds > 1e-4 {
            for (place, mixed) in mixed.iter_mut().enumerate() {
                *mixed = *mixed
                    + PerKind::from_fn(|kind| f32::from(share(place, kind)[unit].max(0))) * (odds / CERTAIN);
            }
        }
    }
    for (chances, mixed) in army.iter_mut().zip(mixed) {
        let mixed = (mixed * PerKind::among(chances.support())).normalized();
        *chances = *chances * DOUBT + mixed * (1.0 - DOUBT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::net::{NetworkSource, Task};

    #[test]
    fn half_of_a_popular_layout_gives_the_rest_away_unless_one_piece_does_not_fit() {
        let networks = NetworkSource::default();
        let book = networks.get(Task::Book).unwrap();
        let component = |place: usize, unit: usize| {
            PerKind::from_fn(|kind| book.weights(place * Kind::COUNT + kind.index())[unit].into())
                .normalized()
        };
        let known = std::array::from_fn(|place| component(place, usize::from(place < 12)));
        let sure_of_the_rest = |mut army: [PerKind; ARMY_SIZE]| {
            consult(book, &mut army);
            (12..ARMY_SIZE).all(|place| army[place].mean(component(place, 1)) > 0.7)
        };
        assert!(sure_of_the_rest(known));
        let mut misfit = known;
        misfit[0] = (component(0, 0) * PerKind::among(!known[0].support())).normalized();
        assert!(!sure_of_the_rest(misfit));
    }
}
