//! `qiju play`: a game in the terminal.

mod autosave;
mod game_loop;
mod layouts;
mod players;
mod prompt;
mod puzzles;
mod save_file;
mod screen;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;

use self::autosave::{Autosave, Saved};
use self::game_loop::GameLoop;
use self::layouts::SeatChoice;
use self::players::Players;
use self::save_file::SaveFile;
use self::screen::Screen;
use super::flags::{Flags, LangFlag, NamesFlag};
use super::pipe::LimitFlags;
use crate::protocol::{SeedChoice, Settings};
use crate::variants::{Game, Variant};

/// Play in the terminal, against the engine or other people
///
/// Without a limit the engine thinks for a second about each move or hint.
#[derive(clap::Args)]
pub struct Args {
    /// The game, such as cc2 or junqi-dark; the same as --variant
    #[arg(value_name = "VARIANT", conflicts_with = "variant")]
    game: Option<Variant>,
    /// Who sits where, from p1: human, engine or engine:SKILL. The engine takes the seats left, but a team of pegs goes with its first seat [default: human]
    #[arg(long, value_name = "LIST")]
    players: Option<Players>,
    /// The engine's skill, from 0 to 20 [default: 20]
    #[arg(long, value_name = "N")]
    skill: Option<String>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Make the deal, the layouts and the engine's chances repeatable
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// A seat's Junqi layout: best, random, ask, its 25 pieces or a file, as in p1=mine.jql. May be repeated
    #[arg(long, value_name = "SEAT=LAYOUT")]
    layout: Vec<SeatChoice>,
    /// Go on with the game in this record file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "variant", "layout"])]
    resume: Option<PathBuf>,
    /// Where the game is saved on leaving; a file that holds anything else is refused [default: the resumed file, or a new one]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Solve the puzzles in this file, which `qiju puzzles` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "variant", "layout", "resume", "save", "players"])]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    lang: LangFlag,
    #[command(flatten)]
    names: NamesFlag,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    fn settings(&self) -> crate::Result<Settings> {
        let mut settings = self.flags.settings()?;
        self.game.iter().for_each(|&variant| settings.config.set_variant(variant));
        self.skill.iter().try_for_each(|skill| settings.set("Skill", skill))?;
        self.seed.iter().try_for_each(|seed| settings.set("Seed", seed))?;
        if settings.seed == SeedChoice::Unset {
            settings.set("Seed", "random")?;
        }
        // Unless asked to, the engine does not play the same game again.
        if settings.engine.search_seed == 0 {
            settings.engine.search_seed =
                if let SeedChoice::Fixed(seed) = settings.seed { seed } else { rand::random() };
        }
        Ok(settings)
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.puzzles {
        return puzzles::run(path, Screen::open(args.names.names)?, args.lang.language());
    }
    let mut settings = args.settings()?;
    let resumed = args.resume.as_deref().map(|path| Saved::read(path, &settings.config)).transpose()?;
    let config = resumed.as_ref().map_or(&settings.config, |saved| saved.game.config());
    args.flags.check_preset(config.variant())?;
    let remembered = resumed.as_ref().and_then(|saved| Players::of_tags(&saved.tags));
    let remembered =
        remembered.map(|players| if args.skill.is_some() { players.unskilled() } else { players });
    let players = args.players.or(remembered).unwrap_or_default().seated(config, settings.engine.skill)?;
    // A file that cannot take the game is refused now, and not after an hour's play.
    let save_file =
        args.save.map(|path| SaveFile::claim(path, resumed.as_ref().and_then(Saved::file))).transpose()?;

    let mut screen = Screen::open(args.names.names)?;
    let mut saved = match resumed {
        Some(saved) => saved,
        None if layouts::arrange(&mut settings.config, &args.layout, &players, &mut screen)? => {
            Saved::fresh(Game::new(&settings.config)?)
        }
        None => return Ok(ExitCode::SUCCESS),
    };
    players.write_to(&mut saved.tags)?;
    let game = saved.game.clone();
    let autosave = Autosave::watch(saved, save_file)?;
    let played =
        GameLoop::new(game, &players, &settings.engine, args.limits.given(), screen, autosave.clone())?.run();
    // Whatever went wrong, the game is kept.
    autosave.leave().and(played).map(|()| ExitCode::SUCCESS)
}
