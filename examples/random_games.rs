//! Plays games of `cc2` with uniformly random moves, and prints how many moves they had in all.
//!
//! ```sh
//! cargo run --release --example random_games -- 1000          # by `play_chosen`
//! cargo run --release --example random_games -- 1000 listed   # by `legal_moves` and `play`
//! ```

use std::error::Error;

use qiju::{Config, Game, Preset, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "only the library does no I/O")]
fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: u32 = arguments.next().ok_or("give the number of games")?.parse()?;
    let is_listed = arguments.next().is_some_and(|word| word == "listed");
    let mut config = Config::new(Variant::Cc2);
    config.set_preset(Preset::OpenSpiel);
    let (mut rng, mut moves) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..games {
        let mut game = Game::new(&config)?;
        if is_listed {
            while let Some(&mv) = game.legal_moves().choose(&mut rng) {
                game.play(&mv.into())?;
            }
        } else {
            while game.status().turn().is_some() {
                game.play_chosen(|count| rng.random_range(..count))?;
            }
        }
        moves += game.plies();
    }
    println!("{moves}");
    Ok(())
}
