//! The path that a verdict shows.

use super::Point;

/// The shortest path from `from` to `to`, and among those the first in text order; empty if there is none.
pub fn first_shortest_path<I: Iterator<Item = Point>>(
    from: Point,
    to: Point,
    next: impl Fn(Point) -> I,
) -> Vec<Point> {
    // Breadth-first: each point that has been found, with the place of the one before it.
    let (mut found, mut place) = (Vec::with_capacity(32), 0);
    found.push((from, 0));
    while let Some(&(last, _)) = found.get(place) {
        let first_new = found.len();
        for point in next(last) {
            if point == to {
                let places = std::iter::successors(Some(place), |&place| (place > 0).then(|| found[place].1));
                let mut path: Vec<Point> =
                    std::iter::once(to).chain(places.map(|place| found[place].0)).collect();
                path.reverse();
                return path;
            }
            if found.iter().all(|&(seen, _)| seen != point) {
                let earlier = |&(other, _): &(Point, usize)| other.text_rank(false) < point.text_rank(false);
                found.insert(first_new + found[first_new..].partition_point(earlier), (point, place));
            }
        }
        place += 1;
    }
    Vec::new()
}
