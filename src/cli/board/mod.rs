//! `qiju board`: the lobby behind HTTP, with its games in a folder and its engines in child processes.

mod engines;
mod guards;
mod http;
mod page;
mod server;
mod store;

use std::io::{self, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};

use self::engines::Engines;
use self::guards::{Guards, is_every_address, machine_name};
use self::page::Page;
use self::server::{Bells, Server};
use self::store::Store;
use crate::game::{phrase, printable};
use crate::lobby::{Lobby, LobbyOptions};

const USUAL_PORTS: std::ops::Range<u16> = 8420..8430;
const MOST_MOVETIME: u64 = 600_000;

/// Play in the browser. Prints a link, and serves until Ctrl-C
#[derive(clap::Args)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Args {
    /// The address to listen on. 0.0.0.0 lets in other computers
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any [default: the first free one from 8420]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Another host name that browsers may use. The first is the one in the printed link
    #[arg(long)]
    name: Vec<String>,
    /// The qiju that searches [default: $QIJU, or this one]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// The folder that keeps the games [default: qiju/board in $XDG_STATE_HOME or ~/.local/state]
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    /// The engine's milliseconds for a move or a hint
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    /// How many games are kept
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_games: usize,
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn usual_folder() -> anyhow::Result<PathBuf> {
    let state =
        path_in("XDG_STATE_HOME").or_else(|| Some(std::env::home_dir()?.join(".local").join("state")));
    Ok(state.context("there is no home folder to keep games in: give --state")?.join("qiju").join("board"))
}

fn listen(host: &str, port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| {
        let address = if host.is_empty() { "0.0.0.0" } else { host };
        TcpListener::bind((address, port))
            .map_err(|error| anyhow!("cannot listen on {host} port {port}: {error}"))
    };
    let Some(port) = port else {
        return USUAL_PORTS
            .clone()
            .find_map(|port| bind(port).ok())
            .map_or_else(|| bind(USUAL_PORTS.start), Ok);
    };
    bind(port)
}

fn link(args: &Args, port: u16) -> String {
    let own = || if is_every_address(&args.host) { machine_name() } else { args.host.clone() };
    let name = args.name.first().cloned().unwrap_or_else(own);
    if name.contains(':') { format!("http://[{name}]:{port}/") } else { format!("http://{name}:{port}/") }
}

fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!((1..=MOST_MOVETIME).contains(&args.movetime), "--movetime must be from 1 to {MOST_MOVETIME}");
    ensure!(args.max_games >= 1, "--max-games must be at least 1");
    let movetime = Duration::from_millis(args.movetime);
    let engines = Engines::start(args.engine.clone().or_else(|| path_in("QIJU")), movetime)?;
    let folder = args.state.clone().map_or_else(usual_folder, Ok)?;
    let bells = Bells::new();
    let store = Store::open(&folder, bells.clone())?;
    let stored = store.games()?;
    let options = LobbyOptions { movetime, max_games: args.max_games, has_friends: true };
    let mut lobby = Lobby::new(Box::new(store), options);
    for (name, path) in stored {
        let text = store::read(&path);
        let restored = lobby.restore(&name, text.as_deref().unwrap_or_default());
        if let Err(cause) = text.map_err(|error| error.to_string()).and(restored) {
            warn(&format!("warning: {} is damaged, so its game is set aside: {cause}", path.display()));
        }
    }
    let listener = listen(&args.host, args.port)?;
    let server = Server::new(
        lobby,
        bells,
        engines,
        Guards::new(&args.host, &args.name),
        Page::new(path_in("QIJU_PAGE")),
    );
    // Every change is on disk already, and the engines end with this process.
    ctrlc::set_handler(|| std::process::exit(0))?;
    writeln!(io::stdout(), "{}", link(&args, listener.local_addr()?.port()))?;
    let advice = phrase!(
        "Open that link to play. Ctrl-C stops; games are kept in {0}",
        "打开上面的链接即可下棋。按 Ctrl-C 停止；对局保存在 {0}",
        folder.display().to_string()
    );
    warn(advice.text(super::language()));
    server.serve(&listener)
}
