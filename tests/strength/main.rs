//! That the engine plays to win, and that what trains it works.

mod dark;
mod flip;
mod games;
// Other targets have only one level.
#[cfg(target_arch = "x86_64")]
mod simd;
mod training;
mod wdl;
