//! The seeds of deals, layouts and openings.

use rand::SeedableRng;

use super::{Result, refusal};
use crate::host::Host;

/// The one generator: it gives the same numbers on every machine, and its output does not betray its key.
pub type Rng = rand_chacha::ChaCha12Rng;

/// The key from which everything random is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    /// 256 bits from the operating system's generator: too many to find by trying them against a view.
    #[cfg(feature = "os")]
    pub fn fresh() -> Self {
        Self(rand::random())
    }

    /// A seed that nobody can guess, from the host's entropy.
    pub(crate) fn from_host(host: &dyn Host) -> Result<Self> {
        let refusal = || refusal!(commands::NO_ENTROPY);
        host.entropy().map(Self).ok_or_else(refusal)
    }

    /// A seed with all 256 bits given. For a secret deal, take them from a secure generator.
    pub const fn from_bytes(key: [u8; 32]) -> Self {
        Self(key)
    }

    /// A generator for one purpose. Different streams are independent.
    pub(crate) fn rng(&self, stream: u64) -> Rng {
        let mut rng = Rng::from_seed(self.0);
        rng.set_stream(stream);
        rng
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&number.to_le_bytes());
        Self(key)
    }
}

/// The key is left out, since it gives away the deal.
impl std::fmt::Debug for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Seed(..)")
    }
}
