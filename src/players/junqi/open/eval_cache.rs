//! Remembers recent evaluations, since each iteration meets most of the last one's positions again.

use crate::search::value::Value;

const SLOTS: usize = 1 << 15;

/// A slot has the upper 48 bits of a key, and then the value.
#[derive(Clone)]
pub struct EvalCache(Box<[u64; SLOTS]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl EvalCache {
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Value> {
        let slot = self.0[key as usize % SLOTS];
        ((slot ^ key) >> 16 == 0).then_some(Value::from(slot as i16))
    }

    /// Returns the value as [`get`](Self::get) will, which is within 16 bits.
    #[inline(always)]
    pub fn put(&mut self, key: u64, value: Value) -> Value {
        let value = value.clamp(i16::MIN.into(), i16::MAX.into());
        self.0[key as usize % SLOTS] = key >> 16 << 16 | u64::from(value as u16);
        value
    }
}
