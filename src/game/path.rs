//! The path that a verdict shows.

use super::Point;

/// The shortest path from `from` to `to`, and among those the first in text order; empty if there is none.
pub fn first_shortest_path(from: Point, to: Point, mut next: impl FnMut(Point) -> Vec<Point>) -> Vec<Point> {
    // Breadth-first: each point that has been found, with the place of the one before it.
    let (mut found, mut place) = (Vec::with_capacity(32), 0);
    found.push((from, 0));
    while let Some(&(last, _)) = found.get(place) {
        if last == to {
            let places = std::iter::successors(Some(place), |&place| (place > 0).then(|| found[place].1));
            let mut path: Vec<Point> = places.map(|place| found[place].0).collect();
            path.reverse();
            return path;
        }
        let mut onward = next(last);
        onward.retain(|&point| found.iter().all(|&(seen, _)| seen != point));
        while let Some(first) = onward.iter().copied().min_by_key(|point| point.text_rank(false)) {
            found.push((first, place));
            onward.retain(|&point| point != first);
        }
        place += 1;
    }
    Vec::new()
}
