//! Reviews of sample games and of positions made for the purpose.

mod games;
mod puzzles;
mod reasons;
mod replay;

use super::{Review, ReviewOptions, Reviewer};
use crate::game::Move;
use crate::record::{Record, Tags};
use crate::search::{Limits, Signals};
use crate::variants::{Config, Game, Variant};

const CHECKERS: &str = include_str!("../../../samples/checkers.txt");
const JUNQI: &str = include_str!("../../../samples/junqi.txt");
const JUNQI4: &str = include_str!("../../../samples/junqi4.txt");

/// A sample game, by its line from 1.
fn sample(file: &str, line: usize) -> Game {
    file.lines().nth(line - 1).unwrap().parse::<Record>().unwrap().game().unwrap()
}

fn after(game: &Game, plies: usize) -> Game {
    let mut early = game.restarted();
    game.moves().take(plies).for_each(|written| early.replay(&written).unwrap());
    early
}

/// The last moves of a game with nothing hidden, as a game of their own.
fn ending(game: &Game, plies: usize) -> Game {
    let first = game.plies() - plies;
    let mut ending = Game::from_fen(game.config(), &after(game, first).fen()).unwrap();
    game.moves().skip(first).for_each(|written| ending.replay(&written).unwrap());
    ending
}

/// A game with p1 to move, from words such as `b12=2F`, or `d1=1` for a peg.
fn position(variant: Variant, pieces: &str) -> Game {
    let config = Config::new(variant);
    let sites = Game::new(&config).unwrap().geometry().sites;
    let cell =
        |point: String| pieces.split_whitespace().find_map(|it| it.strip_prefix(&(point.clone() + "=")));
    let row = |row: &[crate::Site]| row.iter().map(|it| cell(it.point.to_string()).unwrap_or(".")).collect();
    let rows: Vec<String> = sites.chunk_by(|a, b| a.y == b.y).map(row).collect();
    Game::from_fen(&config, &format!("{} p1", rows.join("/"))).unwrap()
}

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|word| word.parse::<crate::WrittenMove>().unwrap().mv).collect()
}

fn played(mut game: Game, line: &str) -> Game {
    line.split_whitespace().for_each(|word| game.replay(&word.parse().unwrap()).unwrap());
    game
}

fn record(game: &Game) -> Record {
    Record::of(game, Tags::default())
}

fn options(nodes: u64) -> ReviewOptions {
    ReviewOptions { limits: Limits::nodes(nodes), ..ReviewOptions::default() }
}

fn review(game: &Game, options: &ReviewOptions) -> Review {
    Reviewer::new(&record(game), options).unwrap().run(&Signals::default(), |_, _| {}).unwrap()
}
