//! `qiju layout`.

mod sources;
mod target;

use std::process::ExitCode;

use anyhow::ensure;

pub use self::sources::Sources;
use self::target::{Target, write_each};
use super::flags::NamesFlag;
use super::pipe::{Console, OutputFlag, Progress};
use crate::game::{Seat, Seed, printable};
use crate::junqi::Layout;
use crate::record::json::{self, object};
use crate::render::{Look, zone_diagram};
use crate::variants::{Config, Game, Variant};

/// Check, draw, generate and convert Junqi layouts, also as QQ Games .jql files
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether each layout is legal, and if not, why
    Check {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        output: OutputFlag,
        /// Print a JSON object for each layout
        #[arg(long)]
        json: bool,
    },
    /// Draw each layout on its zone, as its owner sees it
    Draw {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        output: OutputFlag,
        #[command(flatten)]
        names: NamesFlag,
        /// Print a JSON object for each layout
        #[arg(long)]
        json: bool,
    },
    /// Make layouts
    Generate {
        #[arg(value_enum, ignore_case = true, default_value_t = Quality::Best)]
        quality: Quality,
        /// How many to make
        #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
        count: u64,
        /// Make the same layouts on every run, which anyone with this number can make too
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// The game that they are for
        #[arg(long, value_name = "NAME", default_value_t = Variant::JunqiDark)]
        variant: Variant,
        #[command(flatten)]
        target: Target,
    },
    /// Write each layout in another form
    Convert {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Quality {
    /// A strong layout, different each time
    Best,
    /// Any legal layout
    Random,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Check { sources, output, json } => check(&sources, &output, json),
        Action::Draw { sources, output, names: NamesFlag { names }, json } => {
            let geometry = Game::new(&Config::new(Variant::JunqiOpen))?.geometry();
            let look = Look { color: output.has_color() && !json, names, ..Look::default() };
            write_each(sources.read(), output.open(&sources.paths())?, !json, |layout| {
                let diagram = zone_diagram(&geometry, Seat::P1, &layout.to_string(), look);
                if json {
                    json::line(&object! { "layout": layout.to_string(), "diagram": diagram }) + "\n"
                } else {
                    diagram
                }
            })
        }
        Action::Generate { quality, count, seed, variant, target } => {
            ensure!(variant.has_layouts(), "{variant} has no layouts");
            let mut rng = seed.map_or_else(Seed::fresh, Seed::from).rng(0);
            let layouts = (0..count).filter_map(|_| match quality {
                Quality::Best => variant.best_layout(&mut rng),
                Quality::Random => Some(Layout::random(&mut rng)),
            });
            target.write(layouts.map(|layout| Ok((String::new(), Ok(layout)))), &[])
        }
        Action::Convert { sources, target } => target.write(sources.read(), &sources.paths()),
    }
}

fn check(sources: &Sources, output: &OutputFlag, json: bool) -> anyhow::Result<ExitCode> {
    let mut console = Console::new(output.open(&sources.paths())?, Progress::Hidden);
    for found in sources.read() {
        let (source, layout) = found?;
        let layout = layout.map_err(|refusal| refusal.in_language(super::language()));
        match (&layout, json) {
            (Ok(layout), true) => {
                console.write_json(&object! { "source": source, "ok": true, "layout": layout.to_string() })
            }
            (Err(error), true) => console.write_json(
                &object! { "source": source, "ok": false, "error": error.text(), "code": error.code().word() }.and(json::Object::of(&error.facts())),
            ),
            (Ok(layout), false) => console.write(&format!("{}: ok {layout}\n", printable(&source))),
            (Err(error), false) => {
                console.write(&format!("{}: error {} {error}\n", printable(&source), error.code()))
            }
        }?;
        if layout.is_err() {
            console.note_bad_game();
        }
        console.advance(1)?;
    }
    console.finish()
}
