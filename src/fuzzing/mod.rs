//! What the targets in fuzz/ do with an input. Each function panics if a promise is broken.
//!
//! They live here because the parsers are private. `cargo test` runs them on every file in tests/seeds.

mod criteria;
mod files;
mod games;
mod lobby;
mod sessions;

pub use criteria::criteria;
pub use files::{files, records};
pub use games::{games, replays};
#[cfg(test)]
pub(crate) use lobby::Memory;
pub use lobby::lobby;
pub use sessions::{commands, dialects};

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn every_seed_and_earlier_finding_passes() {
        let targets = [
            ("commands", super::commands as fn(&[u8])),
            ("criteria", super::criteria),
            ("dialects", super::dialects),
            ("files", super::files),
            ("games", super::games),
            ("lobby", super::lobby),
            ("records", super::records),
            ("replays", super::replays),
        ];
        for (name, target) in targets {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds").join(name);
            let seeds: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
            assert!(!seeds.is_empty(), "{name}");
            for seed in seeds {
                println!("{}", seed.display());
                target(&fs::read(seed).unwrap());
            }
        }
    }
}
