//! The command line. Only here are the process's stdin, stdout and exit status touched.

mod analyze;
mod bench;
mod board;
mod check;
mod convert;
mod criteria;
mod datagen;
mod engine;
mod evolve;
mod explore;
mod find;
mod flags;
mod layout;
mod lessons;
mod manual;
mod matches;
mod pipe;
mod play;
mod puzzles;
mod render;
mod selfplay;
mod stats;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{Parser, Subcommand};

use self::flags::LangFlag;
use crate::game::{Error, Language, join, printable};

/// An engine and referee for Chinese Checkers and Junqi.
///
/// Without a subcommand it reads protocol commands from stdin and answers on stdout. Try `help` there.
#[derive(Parser)]
#[command(name = "qiju", version, args_conflicts_with_subcommands = true)]
#[command(mut_arg("lang", |arg| arg.global(true).display_order(900)))]
struct Cli {
    #[command(flatten)]
    engine: engine::Args,
    #[command(flatten)]
    lang: LangFlag,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Board(board::Args),
    Check(check::Args),
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    Puzzles(puzzles::Args),
    Convert(convert::Args),
    Render(render::Args),
    Selfplay(selfplay::Args),
    Stats(stats::Args),
    Find(find::Args),
    Explore(explore::Args),
    Match(matches::Args),
    Layout(layout::Args),
    Bench(bench::Args),
    Lessons(lessons::Args),
    Datagen(datagen::Args),
    Evolve(evolve::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// The exit status for bad usage or I/O, which clap uses too. Bad games give 1.
const TROUBLE: u8 = 2;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// The language of `--lang`, or else of the locale.
fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or_default()
}

/// An error and its contexts as one harmless line, with the library's refusals in this language.
fn tell(error: &anyhow::Error, language: Language) -> String {
    let texts = error.chain().map(|link| match link.downcast_ref::<Error>() {
        Some(refusal) => refusal.clone().in_language(language).to_string(),
        None => link.to_string(),
    });
    printable(&join(texts, ": "))
}

/// Runs the `qiju` program on this process's arguments and streams.
pub fn run() -> ExitCode {
    env_logger::init();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) => return explain(&usage),
    };
    let option = if let Some(Command::Play(args)) = &cli.command { args.language() } else { None };
    LANGUAGE.get_or_init(|| LangFlag { lang: cli.lang.lang.or(option) }.language());
    let outcome = match cli.command {
        None => engine::run(cli.engine, cli.lang.lang),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Board(args)) => board::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Puzzles(args)) => puzzles::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Selfplay(args)) => selfplay::run(args),
        Some(Command::Stats(args)) => stats::run(args),
        Some(Command::Find(args)) => find::run(args),
        Some(Command::Explore(args)) => explore::run(args),
        Some(Command::Match(args)) => matches::run(args),
        Some(Command::Layout(args)) => layout::run(args),
        Some(Command::Lessons(args)) => lessons::run(args),
        Some(Command::Datagen(args)) => datagen::run(args),
        Some(Command::Evolve(args)) => evolve::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions(args)) => manual::completions(args),
        Some(Command::Man(args)) => manual::man(args),
    };
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        // File names may hold control characters, and `eprintln` would panic on a closed stderr.
        let _ = writeln!(io::stderr(), "qiju: {}", tell(&error, language()));
        ExitCode::from(TROUBLE)
    })
}

/// Prints clap's help or its refusal, which quotes the argument as it is.
fn explain(usage: &clap::Error) -> ExitCode {
    if std::env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control)) {
        let lines = usage.to_string().lines().map(printable).collect::<Vec<_>>();
        let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
        return ExitCode::from(TROUBLE);
    }
    usage.exit()
}

/// A reader that closes the pipe early, such as `head`, is not an error.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.downcast_ref::<io::Error>().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    })
}
