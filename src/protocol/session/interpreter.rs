//! Runs commands: all that a client has set up, and the answer to each request.

use super::position::{CurrentGame, Origin};
use super::warnings;
use crate::game::{Language, Move, Phrase, Point, Result, Seat, Status, refusal};
use crate::host::SharedHost;
use crate::protocol::command::{Query, Verb};
use crate::protocol::{Command, Reply, Settings};
use crate::record::{Record, tag_warning};
use crate::render::Names;
use crate::search::Signals;
use crate::variants::{Engine, Game, Picture};

/// Takes each reply as soon as it is ready, with the game if there is one.
pub type ReplySink<'a> = &'a mut dyn FnMut(Reply, Option<&Game>);

/// The options, the game and the engine of one client.
pub struct Interpreter {
    pub(super) settings: Settings,
    pub(super) position: CurrentGame,
    pub(super) engine: Engine,
    /// Whether the house rules and setups are those of the last `load`, and not the client's own.
    pub(super) config_is_loaded: bool,
}

impl Interpreter {
    /// With every option at its default.
    pub fn on(host: SharedHost) -> Self {
        Self {
            engine: Engine::on(host.clone()),
            position: CurrentGame::default(),
            settings: Settings::on(host),
            config_is_loaded: false,
        }
    }

    pub fn new(settings: Settings) -> Result<Self> {
        let mut engine = Engine::on(settings.host.clone());
        engine.set_options(settings.engine.clone())?;
        Ok(Self { settings, position: CurrentGame::default(), engine, config_is_loaded: false })
    }

    pub fn host(&self) -> &SharedHost {
        &self.settings.host
    }

    /// Runs a command to its end, and says whether it was accepted. Only searches heed `signals`.
    pub fn run(&mut self, command: Command, signals: &Signals, answer: ReplySink) -> bool {
        let owes_move =
            matches!(command, Command::Go(_) | Command::Perft(_) | Command::Refused(Some(Verb::Go), _));
        let outcome = self.execute(command, signals, answer);
        let (accepted, game) = (outcome.is_ok(), self.position.current());
        match outcome {
            Ok(reply) => reply.into_iter().for_each(|reply| answer(reply, game)),
            Err(error) => answer(Reply::Error(error.in_language(self.settings.language)), game),
        }
        if owes_move && !accepted {
            answer(Reply::NO_MOVE, game);
        }
        accepted
    }

    /// Gives the command's last reply. Those before it go to `answer`.
    fn execute(&mut self, command: Command, signals: &Signals, answer: ReplySink) -> Result<Option<Reply>> {
        if matches!(command, Command::Go(_) | Command::Eval | Command::Belief(_) | Command::Guess(_)) {
            self.warn_of_invented_pieces(answer);
        }
        let config = &self.settings.config;
        Ok(Some(match command {
            Command::Signal | Command::Quit => return Ok(None),
            Command::SetOption { name, value } => {
                let mut settings = self.settings.clone();
                settings.set(&name, &value)?;
                return self.change_settings(settings, answer).map(|()| None);
            }
            Command::Preset(preset) => {
                self.warn(answer, || warnings::idle_preset(preset, config.variant()));
                let mut settings = self.settings.clone();
                settings.config.set_preset(preset);
                return self.change_settings(settings, answer).map(|()| None);
            }
            Command::NewGame => return self.new_game().map(|()| None),
            Command::Position(arguments) => {
                self.position.go_to(&arguments, &self.settings)?;
                self.warn_of_invented_pieces(answer);
                return Ok(None);
            }
            Command::Load(source) => return self.load(source, answer).map(|()| None),
            Command::Tag { key, value } => {
                self.position.tag(&key, &value)?;
                self.warn(answer, || tag_warning(config.variant(), &key, &value));
                return Ok(None);
            }
            Command::Refused(verb, error) => {
                if matches!(verb, Some(Verb::Position | Verb::Load)) {
                    self.position.lose();
                }
                return Err(error);
            }

            Command::Handshake(handshake) => {
                answer(Reply::Id, None);
                self.settings.describe().for_each(|option| answer(Reply::Option(option), None));
                Reply::HandshakeDone(handshake)
            }
            Command::IsReady => Reply::ReadyOk,
            Command::Help => match self.settings.language {
                Language::English => Reply::Help,
                other => Reply::HelpIn(other),
            },
            Command::Variants => Reply::Variants,
            Command::Rules => Reply::Rules(self.settings.rules().collect()),
            Command::Board => Reply::Board(config.variant(), Game::new(config)?.geometry()),

            Command::Setup(seat, source) => Reply::Setup(seat, self.set_up(seat, source, answer)?),
            Command::Move(written) => Reply::Verdict(self.play(&written, answer)?),
            Command::Undo => {
                let game = self.game()?;
                game.undo()?;
                Reply::Status(game.status())
            }
            Command::Redo => Reply::Verdict(self.game()?.redo()?),
            Command::Correct(ply, written) => {
                Reply::Correction(self.game()?.correct(ply, &written)?.in_language(self.settings.language))
            }

            Command::Moves(from) => Reply::Moves(moves(self.game()?, from)?),
            Command::Status => Reply::Status(self.game()?.status()),
            Command::Query(query) => Reply::Response(response(query, self.game()?.status())),
            Command::Fen => Reply::Fen(self.game()?.fen()),
            Command::Key(None) => Reply::Key(self.game()?.key()),
            Command::Key(Some(seat)) => Reply::Key(self.game()?.key_seen_by(seat)?),
            Command::Diagram => Reply::Diagram(diagram(self.game()?)),
            Command::Record => Reply::Record(self.position.record(config)?.into()),
            Command::View(seat) => Reply::View(Record::seen_by(self.game()?, seat)?.into()),
            Command::Pieces(None) => Reply::Pieces(self.game()?.pieces()),
            Command::Pieces(Some(seat)) => Reply::Pieces(self.game()?.position_seen_by(seat)?.pieces()),
            Command::Belief(seat) => {
                let game = self.game()?;
                let seat = seat.map_or_else(|| game.believer(), Ok)?;
                Reply::Beliefs(seat, game.beliefs(seat)?)
            }
            Command::Guess(seat) => {
                let game = self.position.game(config)?;
                let seat = seat.map_or_else(|| game.believer(), Ok)?;
                Reply::Guesses(seat, self.engine.guess(game, seat)?)
            }

            Command::Eval => Reply::Eval(self.engine.evaluate(self.position.game(config)?)?),
            Command::Go(limits) => self.go(&limits, signals, answer)?,
            Command::Perft(depth) => self.perft(depth, signals, answer)?,
            Command::Review(request) => self.review(*request, signals, answer)?,
            Command::Puzzles(request) => self.puzzles(*request, signals, answer)?,
            Command::Bench => self.bench(signals)?,
        }))
    }

    pub fn game(&mut self) -> Result<&mut Game> {
        self.position.game(&self.settings.config)
    }

    /// The sentences are made only for a client that wants them.
    pub(super) fn warn<W: IntoIterator<Item = Phrase>>(
        &self,
        answer: ReplySink,
        warnings: impl FnOnce() -> W,
    ) {
        if self.settings.warnings {
            for warning in warnings() {
                answer(
                    Reply::Warning(warning.text(self.settings.language).to_owned()),
                    self.position.current(),
                );
            }
        }
    }

    pub(super) fn warn_of_invented_pieces(&self, answer: ReplySink) {
        if let Some((game, Origin::Invented)) = self.position.chosen() {
            self.warn(answer, || [warnings::dealt_pieces(game.variant())]);
        }
    }
}

fn moves(game: &Game, from: Option<Point>) -> Result<Vec<Move>> {
    let mut moves = game.legal_moves();
    let Some(point) = from else { return Ok(moves) };
    moves.retain(|mv| matches!(*mv, Move::Play(from, _) if from == point));
    if moves.is_empty() && game.geometry().sites.iter().all(|site| site.point != point) {
        return Err(refusal!(moves::NOT_ON_BOARD, point));
    }
    Ok(moves)
}

fn response(query: Query, status: Status) -> String {
    match (query, status) {
        (Query::P1Turn, _) => (status == Status::Turn(Seat::P1)).to_string(),
        (Query::GameOver, _) => status.turn().is_none().to_string(),
        (Query::Result, Status::Turn(_)) => "none".to_owned(),
        (Query::Result, Status::Over { winners, .. }) => {
            winners.iter().next().map_or("draw".to_owned(), |seat| format!("{seat}win"))
        }
    }
}

fn diagram(game: &Game) -> String {
    format!("{}Fen: {}\nStatus: {}\n", Picture::of(game).text(Names::Letters), game.fen(), game.status())
}
