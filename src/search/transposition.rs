//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering};

use super::MoveCode;
use super::value::Value;
use crate::game::cpu::prefetch;
use crate::game::{Result, refusal};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search found out about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Option<MoveCode>,
    pub value: Value,
    pub depth: u8,
    pub bound: Bound,
}

impl TtEntry {
    /// Whether the value ends a search with this window at once.
    #[inline]
    pub fn allows_cutoff(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }
}

/// Lockless hashing: `check` is the key XOR `data`, so a slot torn by two threads' writes matches no key.
#[derive(bytemuck::Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

const SLOTS: usize = 2;
const HAS_MOVE: u64 = 1 << 42;
const AGE_SHIFT: u32 = 48;

pub struct TranspositionTable {
    buckets: Box<[[Slot; SLOTS]]>,
    age: u8,
}

impl TranspositionTable {
    /// The system hands out zeroed pages as they are touched, so this takes no time.
    pub fn new(megabytes: usize) -> Result<Self> {
        let count = megabytes.max(1).saturating_mul((1 << 20) / size_of::<[Slot; SLOTS]>());
        let buckets = bytemuck::allocation::try_zeroed_slice_box(count)
            .map_err(|()| refusal!(commands::NO_MEMORY, megabytes))?;
        crate::host::prefer_huge_pages(&buckets);
        Ok(Self { buckets, age: 0 })
    }

    /// Ages the stored entries, so that the next search may replace them.
    pub fn new_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; SLOTS] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let data = self.bucket(key).iter().find_map(|slot| slot.data_for(key))?;
        let bound =
            [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)][(data >> 40 & 3) as usize]?;
        let best = (data & HAS_MOVE != 0).then_some(data as MoveCode);
        Some(TtEntry { best, value: Value::from((data >> 16) as i16), depth: (data >> 32) as u8, bound })
    }

    /// Replaces the same position's entry, or else the shallower and older one in the bucket.
    #[inline]
    pub fn store(&self, key: u64, entry: TtEntry) {
        let [first, second] = self.bucket(key);
        let priority = |slot: &Slot| {
            let data = slot.data.load(Ordering::Relaxed);
            i32::from((data >> 32) as u8) - 4 * i32::from(self.age.wrapping_sub((data >> AGE_SHIFT) as u8))
        };
        let (slot, old) = match (first.data_for(key), second.data_for(key)) {
            (Some(old), _) => (first, old),
            (_, Some(old)) => (second, old),
            _ => (if priority(first) <= priority(second) { first } else { second }, 0),
        };
        if old != 0 && entry.bound != Bound::Exact && priority(slot) > i32::from(entry.depth) + 3 {
            return;
        }
        let best =
            entry.best.map_or(old & (HAS_MOVE | u64::from(MoveCode::MAX)), |code| HAS_MOVE | u64::from(code));
        let data = best
            | u64::from(entry.value as u16) << 16
            | u64::from(entry.depth) << 32
            | (entry.bound as u64) << 40
            | u64::from(self.age) << AGE_SHIFT;
        slot.check.store(key ^ data, Ordering::Relaxed);
        slot.data.store(data, Ordering::Relaxed);
    }

    /// The thousandths of the table that the current search has filled, estimated from its first slots.
    pub fn hashfull(&self) -> u16 {
        let sample = self.buckets.iter().flatten().take(1000).map(|slot| slot.data.load(Ordering::Relaxed));
        sample.filter(|&data| data != 0 && (data >> AGE_SHIFT) as u8 == self.age).count() as u16
    }
}

impl Slot {
    #[inline(always)]
    fn data_for(&self, key: u64) -> Option<u64> {
        let data = self.data.load(Ordering::Relaxed);
        (self.check.load(Ordering::Relaxed) ^ data == key).then_some(data)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_and_keeps_its_move() {
        let table = TranspositionTable::new(1).unwrap();
        let entry = TtEntry { best: Some(0), value: -30_990, depth: 7, bound: Bound::Lower };
        table.store(42, entry);
        assert_eq!((table.probe(42), table.probe(43), table.probe(0)), (Some(entry), None, None));
        table.store(42, TtEntry { best: None, depth: 8, ..entry });
        assert_eq!(table.probe(42), Some(TtEntry { depth: 8, ..entry }));
    }

    #[test]
    fn a_size_that_no_machine_has_is_an_error() {
        assert!(TranspositionTable::new(usize::MAX).is_err());
    }
}
