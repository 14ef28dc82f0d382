//! `qiju play`: a game in the terminal.

mod autosave;
mod entering;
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
use self::entering::EnterFlags;
use self::game_loop::GameLoop;
use self::layouts::SeatChoice;
use self::players::Players;
use self::save_file::SaveFile;
use self::screen::Screen;
use super::flags::{Flags, NamesFlag, name_and_value};
use super::pipe::LimitFlags;
use crate::game::Language;
use crate::protocol::{SeedChoice, Settings};
use crate::variants::{Game, Variant};

/// Play in the terminal, against the engine or other people, or enter a game that is played elsewhere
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
    entering: EnterFlags,
    #[command(flatten)]
    names: NamesFlag,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    /// The language that `--option` chooses.
    pub fn language(&self) -> Option<Language> {
        let options = self.flags.options.iter().filter_map(|option| name_and_value(option).ok());
        let mut languages = options.filter(|(name, _)| name.trim().eq_ignore_ascii_case("Language"));
        Language::from_word(languages.next_back()?.1.trim())
    }

    /// Those of `--players`, or else those that a resumed game remembers.
    fn players(&self, resumed: Option<&Saved>) -> Players {
        let remembered = resumed.and_then(|saved| Players::of_tags(&saved.tags));
        let remembered =
            remembered.map(|players| if self.skill.is_some() { players.unskilled() } else { players });
        self.players.clone().or(remembered).unwrap_or_default()
    }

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
        return puzzles::run(path, Screen::open(args.names.names)?, super::language());
    }
    let mut settings = args.settings()?;
    let is_entered = args.entering.are_given().then_some(true).or(args.players.as_ref().map(|_| false));
    let resumed =
        args.resume.as_deref().map(|path| Saved::read(path, &settings.config, is_entered)).transpose()?;
    let config = resumed.as_ref().map_or(&settings.config, |saved| saved.game.config());
    args.flags.check_preset(config.variant())?;
    let entering = match &resumed {
        Some(saved) => saved.entered.as_ref().map(|_| args.entering.resume(&saved.game, &saved.tags)),
        None => args.entering.are_given().then(|| args.entering.start(config, &args.layout)),
    }
    .transpose()?;
    let players = match entering {
        Some(_) => Players::people_only(config.variant().seats()),
        None => args.players(resumed.as_ref()).seated(config, settings.engine.skill)?,
    };
    // A file that cannot take the game is refused now, and not after an hour's play.
    let save_file =
        args.save.map(|path| SaveFile::claim(path, resumed.as_ref().and_then(Saved::file))).transpose()?;

    let mut screen = Screen::open(args.names.names)?;
    let mut saved = match resumed {
        Some(saved) => saved,
        None => {
            let config = &mut settings.config;
            let people = entering.map_or(Ok(players.people()), |entering| entering.visible(config))?;
            if !layouts::arrange(config, &args.layout, people, entering.is_some(), &mut screen)? {
                return Ok(ExitCode::SUCCESS);
            }
            Saved::fresh(if entering.is_some() { Game::without_deal(config) } else { Game::new(config) }?)
        }
    };
    match entering {
        Some(entering) => entering.write_to(&mut saved.tags)?,
        None => players.write_to(&mut saved.tags)?,
    }
    let (game, entered) = (saved.game.clone(), saved.entered.take());
    let autosave = Autosave::watch(saved, save_file)?;
    let mut game_loop = GameLoop::new(
        game,
        &players,
        entering,
        &settings.engine,
        args.limits.given(),
        screen,
        autosave.clone(),
    )?;
    entered.iter().for_each(|correction| game_loop.tell_dropped(correction));
    let played = game_loop.run();
    // Whatever went wrong, the game is kept.
    autosave.leave().and(played).map(|()| ExitCode::SUCCESS)
}
