//! CCP, the protocol of the Chinese Checkers Engine Rating List.

mod memory;
pub mod notation;

use self::memory::Memory;
use self::notation::{Cells, RULES, VARIANT, write_move};
use super::{Dialect, Format, Native, config, first_word, load};
use crate::game::notation::{keyword, whole, word};
use crate::game::{Error, ErrorCode, Move, Result, quote};
use crate::protocol::command::{Handshake, Verb};
use crate::protocol::{Command, Reply, Settings};
use crate::search::Info;
use crate::variants::{Game, Variant};

/// The engine's side of CCP.
#[derive(Default)]
pub struct Ccp {
    memory: Option<Memory>,
}

impl Ccp {
    fn position(&mut self, arguments: &str) -> Result<&Game> {
        let cells = match whole(keyword("startpos"), arguments.trim_end()) {
            Some(_) => Cells::of(&Game::new(&config(VARIANT, RULES)?)?)?,
            None => Cells::parse(arguments)?,
        };
        let recalled = Memory::recall(self.memory.as_ref(), cells)?;
        Ok(self.memory.insert(recalled).game())
    }
}

impl Dialect for Ccp {
    fn read(&mut self, line: &str) -> Vec<Command> {
        let (arguments, first) = word(line).unwrap_or_default();
        vec![match self.verb(line) {
            Some(Verb::Uci) => {
                return vec![load(self.position("startpos")), Command::Handshake(Handshake::Uci)];
            }
            Some(Verb::Position) => load(self.position(arguments)),
            Some(Verb::Help) => Command::Help,
            Some(_) => adapted(Command::parse(line)),
            None => {
                let known = "ccp, protocol, isready, setoption, position, go, stop and quit";
                let text = format!("{} is no command of CCP: they are {known}", quote(first));
                Command::Refused(None, Error::new(ErrorCode::UnknownCommand, text))
            }
        }]
    }

    fn write(&mut self, reply: &Reply, game: Option<&Game>, _format: Format, out: &mut String) {
        match reply {
            Reply::Option(option) if is_fixed(option.name) => {}
            Reply::HandshakeDone(_) => out.push_str("ccpok\n"),
            Reply::Help | Reply::HelpIn(_) => out.push_str("protocol ccp 1\n"),
            Reply::Info(info) => write_info(info, game, out),
            // The referee reads all the rest of the line as the move, so there is never a `ponder` part.
            Reply::BestMove { best, .. } => {
                let path = paths(game, best.as_slice()).pop().unwrap_or_else(|| write_move(None));
                out.push_str(&format!("bestmove {path}\n"));
            }
            _ => Native.write(reply, game, Format::Text, out),
        }
    }

    fn verb(&self, line: &str) -> Option<Verb> {
        use Verb::{Go, IsReady, Position, Quit, SetOption, Stop, UciNewGame};
        match first_word(line).as_str() {
            "ccp" => Some(Verb::Uci),
            "protocol" => Some(Verb::Help),
            _ => Verb::of(line)
                .filter(|verb| [IsReady, SetOption, UciNewGame, Position, Go, Stop, Quit].contains(verb)),
        }
    }
}

/// Whether CCP fixes this option's value.
fn is_fixed(name: &str) -> bool {
    name.eq_ignore_ascii_case(Settings::VARIANT) || Variant::house_rule(name).is_some()
}

/// What a command that CCP shares with UCI means here.
fn adapted(command: Command) -> Command {
    match command {
        Command::SetOption { name, .. } if is_fixed(&name.split_whitespace().collect::<String>()) => {
            Command::Refused(
                None,
                Error::bad_option(format!("{} is fixed by the rules of CCP", quote(&name))),
            )
        }
        Command::Go(mut limits) => {
            // `wtime` is the first mover's, and that is p2.
            limits.clocks.swap(0, 1);
            Command::Go(limits)
        }
        other => other,
    }
}

/// A line of play from the game's position.
fn paths(game: Option<&Game>, moves: &[Move]) -> Vec<String> {
    let Some(mut game) = game.cloned() else { return Vec::new() };
    moves.iter().map_while(|&mv| Some(write_move(Some(&game.play(&mv.into()).ok()?)))).collect()
}

fn write_info(info: &Info, game: Option<&Game>, out: &mut String) {
    let native = Reply::Info(info.clone()).to_string();
    for (text, line) in native.lines().zip(&info.lines) {
        let figures = text.split_once(" pv").map_or(text, |(figures, _)| figures);
        out.push_str(&format!("{figures} pv {}\n", paths(game, &line.pv).join(" ")));
    }
}
