//! Hash keys that are worked out at compile time.

/// Scrambles a number so that every bit of the result depends on all of its bits (SplitMix64's steps).
pub const fn scramble(number: u64) -> u64 {
    let mut x = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// One entry of [`keys`], counting row by row.
#[inline(always)]
pub const fn key(salt: u64, index: usize) -> u64 {
    scramble(salt << 32 | index as u64)
}

/// A table of unrelated keys. Tables with different `salt` are unrelated too.
pub const fn keys<const ROWS: usize, const COLUMNS: usize>(salt: u64) -> [[u64; COLUMNS]; ROWS] {
    let mut keys = [[0; COLUMNS]; ROWS];
    let mut index = 0;
    while index < ROWS * COLUMNS {
        keys[index / COLUMNS][index % COLUMNS] = key(salt, index);
        index += 1;
    }
    keys
}

/// A map whose keys are hashes already.
#[allow(clippy::disallowed_types, reason = "its hasher has no random seed")]
pub type KeyMap<V> = std::collections::HashMap<u64, V, std::hash::BuildHasherDefault<Unchanged>>;

/// The hasher of a [`KeyMap`].
#[derive(Default)]
pub struct Unchanged(u64);

impl std::hash::Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| scramble(hash ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
