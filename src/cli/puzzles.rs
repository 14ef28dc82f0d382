//! `qiju puzzles`.

use std::collections::HashSet;
use std::process::ExitCode;

use super::flags::RuleFlags;
use super::pipe::{Crew, Filter, InputItem, LimitFlags};
use crate::game::Seat;
use crate::record::json::Object;
use crate::review::{PuzzleMiner, PuzzleOptions};
use crate::search::Signals;

/// Find the positions in recorded games where one move is clearly best
///
/// Each is confirmed with ten times the search, and written as a record with the tags solution, theme and
/// difficulty. In a hidden game the record holds only what the seat knew. `qiju play --puzzles FILE` sets them.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// The seats whose turns are tried, as in p1 or p1,p3 [default: those whose pieces are given]
    #[arg(long, value_delimiter = ',')]
    seat: Vec<Seat>,
    /// The points of winning chance by which the solution must beat every other move [default: 7.5 in Junqi, else 15]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(1..=100))]
    margin: Option<u8>,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    args.filter.inputs.assumed = args.rules.assumed()?;
    let (limits, seats) = (args.limits.given(), args.seat.iter().copied().collect());
    let options =
        PuzzleOptions { limits, seats, margin: args.margin.map(|percent| f64::from(percent) / 100.0) };
    let mine = move |entry: &InputItem, crew: &Crew| {
        let record = entry.record()?;
        entry.warn(record.deal_warning());
        let miner = PuzzleMiner::new(&record, &options)?;
        let puzzles = miner.run_all(|tasks| crew.map(tasks, 1.0, |task| task.run(&Signals::default())))?;
        Ok((entry.place.clone(), puzzles))
    };
    let mut written = HashSet::new();
    let console = args.filter.each_with_crew(mine, |(place, puzzles), console| {
        for puzzle in puzzles {
            // Games that share an opening share its puzzles.
            let game = puzzle.record.game()?;
            if !written.insert((game.variant(), game.fen(), puzzle.solution[0])) {
                continue;
            }
            if args.json {
                console.write_json(&Object::of(&place).and(Object::of(&puzzle)))?;
            } else {
                console.write(&format!("{}\n", puzzle.record))?;
            }
        }
        Ok(())
    })?;
    console.finish()
}
