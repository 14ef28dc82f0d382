//! Plays games of `cc2` with uniformly random moves, and prints how many moves they had in all.
//!
//! ```sh
//! cargo run --release --example random_games -- 1000          # by `choose_move` and `replay`
//! cargo run --release --example random_games -- 1000 listed   # by `legal_moves` and `play`
//! ```

use std::error::Error;

use qiju::{Config, Game, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// OpenSpiel's rules: no closed triangles, no swap, and a draw after 1,000 moves in all.
const RULES: [(&str, &str); 3] = [("Triangles", "open"), ("Blocking", "off"), ("MoveLimit", "500")];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: u32 = arguments.next().ok_or("give the number of games")?.parse()?;
    let is_listed = arguments.next().is_some_and(|word| word == "listed");
    let mut config = Config::new(Variant::Cc2);
    for (name, value) in RULES {
        config.set_rule(name, value)?;
    }
    let (mut rng, mut moves) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..games {
        let mut game = Game::new(&config)?;
        if is_listed {
            while let Some(&mv) = game.legal_moves().choose(&mut rng) {
                game.play(&mv.into())?;
            }
        } else {
            while let Some(mv) = game.choose_move(|count| rng.random_range(..count)) {
                game.replay(&mv.into())?;
            }
        }
        moves += game.plies();
    }
    println!("{moves}");
    Ok(())
}
