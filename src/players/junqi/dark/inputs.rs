//! Numbers a network's one-hot inputs.

/// The input that stands in an unused slot. Its weights are all 0.
pub const UNUSED: u16 = 0;

/// A value, and how many values it could have.
pub type Category = (usize, usize);

/// A feature cross: one value for each combination of the parts. A value beyond its range counts as the last.
#[inline(always)]
pub fn cross<const PARTS: usize>(parts: [Category; PARTS]) -> Category {
    parts
        .into_iter()
        .fold((0, 1), |(index, size), (value, range)| (index * range + value.min(range - 1), size * range))
}

/// A part that is 0 or 1.
#[inline(always)]
pub fn bit(is_set: bool) -> Category {
    (is_set.into(), 2)
}

/// A part that says how many of the rising `steps` a value has reached.
#[inline(always)]
pub fn bucket<T: PartialOrd + Copy, const STEPS: usize>(value: T, steps: [T; STEPS]) -> Category {
    (steps.into_iter().map(|step| usize::from(value >= step)).sum(), STEPS + 1)
}

/// One input for each feature, with the features laid end to end in `range`.
#[inline(always)]
pub fn one_each<const FEATURES: usize>(
    range: std::ops::Range<usize>,
    features: [Category; FEATURES],
) -> [u16; FEATURES] {
    let (mut inputs, mut first) = ([UNUSED; FEATURES], range.start);
    for (input, (index, size)) in inputs.iter_mut().zip(features) {
        *input = (first + index) as u16;
        first += size;
    }
    assert!(first <= range.end, "features overrun their range");
    inputs
}
