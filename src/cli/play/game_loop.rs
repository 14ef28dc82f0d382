//! The turns of one game.

mod entered;

use std::ops::ControlFlow;

use super::autosave::Autosave;
use super::entering::Entering;
use super::players::Players;
use super::prompt::{self, Instruction, first_word};
use super::screen::Screen;
use super::view;
use crate::cli::{language, tell};
use crate::game::{Error, Geometry, Move, Point, Reason, Result, Seat, Seats, WrittenMove, refusal, say};
use crate::search::{Limits, Line, Score, Signals};
use crate::variants::{Engine, Game, Options};

pub struct GameLoop {
    game: Game,
    geometry: Geometry,
    people: Seats,
    /// Set if the game is played elsewhere. Then people have every seat, and see all that they have typed.
    entering: Option<Entering>,
    /// Whether this position has had its advice.
    has_advised: bool,
    /// One engine for each seat. At a person's seat it gives hints.
    engines: Vec<Engine>,
    /// Each engine's score for its last move, which decides whether it accepts a draw.
    scores: [Option<Score>; Seat::MAX],
    limits: Limits,
    screen: Screen,
    autosave: Autosave,
    /// Whether the people must not see each other's boards.
    has_secrets: bool,
    /// The person who has the keyboard, if anyone has.
    viewer: Option<Seat>,
    /// Whether the board has changed since it was shown.
    is_stale: bool,
    /// The answer to the last command.
    answer: String,
}

impl GameLoop {
    pub fn new(
        game: Game,
        players: &Players,
        entering: Option<Entering>,
        options: &Options,
        limits: Limits,
        screen: Screen,
        autosave: Autosave,
    ) -> Result<Self> {
        let engine = |seat| {
            let mut engine = Engine::default();
            engine.set_options(Options { skill: players.skill(seat), ..options.clone() }).map(|()| engine)
        };
        let people = players.people();
        let has_secrets = entering.is_none() && view::have_secrets(&game, people)?;
        Ok(Self {
            geometry: game.geometry(),
            engines: Seats::first(game.variant().seats()).iter().map(engine).collect::<Result<_>>()?,
            scores: [None; Seat::MAX],
            viewer: entering
                .and_then(|it| it.own.iter().next())
                .or(people.iter().next())
                .filter(|_| !has_secrets),
            entering,
            has_advised: false,
            is_stale: true,
            answer: String::new(),
            game,
            people,
            limits,
            screen,
            autosave,
            has_secrets,
        })
    }

    /// Plays until the people leave, or until a game between engines ends.
    pub fn run(mut self) -> anyhow::Result<()> {
        self.look_away()?;
        loop {
            let flow = match self.game.status().turn() {
                Some(seat) if !self.people.contains(seat) => self.engine_turn(seat)?,
                None if self.people.is_empty() => return self.show(""),
                turn => self.person_turn(turn)?,
            };
            if flow.is_break() {
                return self.look_away();
            }
        }
    }

    fn engine_turn(&mut self, seat: Seat) -> anyhow::Result<ControlFlow<()>> {
        if self.screen.redraws {
            self.show(language().pick(" The engine is thinking.", "电脑思考中。"))?;
        }
        let best = self.think(seat)?;
        self.scores[seat.index()] = Some(best.score);
        self.make(&best.pv[0].into()).map(ControlFlow::Continue)
    }

    fn think(&mut self, seat: Seat) -> Result<Line> {
        let found =
            self.engines[seat.index()].search(&self.game, &self.limits, &Signals::default(), |_| {})?;
        found.lines.into_iter().next().ok_or_else(|| Error::illegal_move("there is no move to make"))
    }

    /// One command from the person to move, or from anyone once the game is over.
    fn person_turn(&mut self, turn: Option<Seat>) -> anyhow::Result<ControlFlow<()>> {
        if let Some(seat) = turn.filter(|_| turn != self.viewer && self.entering.is_none()) {
            if self.has_secrets && self.screen.has_keyboard() {
                self.show("")?;
                if !self.screen.hand_to(seat)? {
                    return Ok(ControlFlow::Break(()));
                }
            }
            (self.viewer, self.is_stale) = (turn, true);
        }
        self.advise();
        self.show(match turn {
            Some(_) => language().pick(" Type a move, or help.", "请输入着法，或 help。"),
            None => language().pick(" Type undo, save or quit.", "可以输入 undo、save 或 quit。"),
        })?;
        let is_entering = self.entering.is_some();
        let moves = self.game.legal_moves().into_iter().map(|mv| mv.to_string());
        let completions = moves.chain(prompt::words(is_entering).map(str::to_owned)).collect();
        let prompt = turn.map_or_else(|| "> ".to_owned(), |seat| format!("{seat}> "));
        let Some(line) = self.screen.read(&prompt, completions)? else { return Ok(ControlFlow::Break(())) };
        self.is_stale = self.screen.redraws;
        match line
            .and_then(|line| Instruction::read(&line, is_entering))
            .map_err(Into::into)
            .and_then(|instruction| self.execute(instruction))
        {
            Err(refusal) => {
                self.answer = refusal.downcast_ref().map_or_else(|| tell(&refusal, language()), view::refusal)
            }
            done => return done,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn execute(&mut self, instruction: Instruction) -> anyhow::Result<ControlFlow<()>> {
        match instruction {
            Instruction::Move(written) => match written.mv {
                // A point alone, unless it is a flip, asks where that piece can go.
                Move::Play(from, to)
                    if from == to && self.moves_from(Some(from)).any(|mv| mv != written.mv) =>
                {
                    self.list_moves(Some(from))?;
                }
                _ => self.make(&written)?,
            },
            Instruction::Enter(moves) => self.enter(&moves)?,
            Instruction::Correct(ply, text) => self.correct(ply, &text)?,
            Instruction::Advise(advises) => {
                self.entering.iter_mut().for_each(|entering| entering.advises = advises);
            }
            Instruction::History => {
                self.answer = self.screen.packed(view::news(&self.game, &self.geometry, 0), "   ")
            }
            Instruction::Moves(from) => self.list_moves(from)?,
            Instruction::Hint => {
                let best = self.think(self.game.mover()?)?;
                self.answer = view::hint(&best);
            }
            Instruction::Undo => self.undo()?,
            Instruction::Redo => self.redo()?,
            Instruction::Skip => self.make(&Move::Skip(self.game.mover()?).into())?,
            Instruction::Draw if self.entering.is_some() => self.make(&Move::Draw.into())?,
            Instruction::Draw => self.offer_draw()?,
            Instruction::Resign => self.make(&Move::GiveUp(self.game.mover()?, Reason::Resign).into())?,
            Instruction::Save { path, replace } => self.answer = self.autosave.save(path, replace)?,
            Instruction::Help => {
                let legend = view::legend(&self.geometry, &mut self.screen);
                let help = prompt::help(self.entering.is_some());
                (self.answer, self.is_stale) = (format!("{help}\n{legend}").trim_end().to_owned(), false);
            }
            Instruction::Board => self.is_stale = true,
            Instruction::Abandon => {
                self.autosave.abandon();
                return Ok(ControlFlow::Break(()));
            }
            Instruction::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn moves_from(&self, point: Option<Point>) -> impl Iterator<Item = Move> + use<> {
        let starts_there =
            move |mv: &Move| point.is_none() || matches!(*mv, Move::Play(from, _) if Some(from) == point);
        self.game.legal_moves().into_iter().filter(starts_there)
    }

    fn list_moves(&mut self, from: Option<Point>) -> Result<()> {
        self.game.mover()?;
        let moves = self.moves_from(from).map(|mv| mv.to_string());
        self.answer = self.screen.packed(moves, " ");
        if let Some(point) = from.filter(|_| self.answer.is_empty()) {
            self.answer = say!(language(), "You have no move from {point}.", "{point} 没有可走的着法。");
        }
        Ok(())
    }

    fn make(&mut self, written: &WrittenMove) -> anyhow::Result<()> {
        if self.entering.is_some() {
            return self.enter(std::slice::from_ref(written));
        }
        self.game.play(written)?;
        self.changed()?;
        self.tell_news(self.game.plies() - 1)
    }

    /// Says the moves from `first` on, unless the next frame will.
    fn tell_news(&mut self, first: usize) -> anyhow::Result<()> {
        if !self.screen.redraws {
            self.screen.say(&view::news(&self.game, &self.geometry, first).join("\n"))?;
        }
        Ok(())
    }

    fn add_answer(&mut self, text: &str) {
        self.answer.extend((!self.answer.is_empty()).then_some('\n'));
        self.answer.push_str(text);
    }

    fn changed(&mut self) -> anyhow::Result<()> {
        self.autosave.follow(&self.game)?;
        (self.is_stale, self.has_advised) = (true, false);
        self.look_away()
    }

    /// Ends a person's look at a board that the others must not see.
    fn look_away(&mut self) -> anyhow::Result<()> {
        if self.has_secrets {
            self.viewer = None;
            self.screen.wipe()?;
        }
        Ok(())
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let is_by_person =
            |&ply: &usize| view::turn_at(&self.game, ply).is_some_and(|seat| self.people.contains(seat));
        let ply = (0..self.game.plies()).rfind(is_by_person);
        let ply = ply.ok_or_else(|| refusal!(moves::NOTHING_TO_UNDO))?;
        (ply..self.game.plies()).try_for_each(|_| self.game.undo())?;
        self.scores = [None; Seat::MAX];
        self.changed()
    }

    /// Makes again what one `undo` took back.
    fn redo(&mut self) -> anyhow::Result<()> {
        let first = self.game.plies();
        self.game.redo()?;
        let is_engines_turn =
            |game: &Game| game.status().turn().is_some_and(|seat| !self.people.contains(seat));
        while is_engines_turn(&self.game) && self.game.redo().is_ok() {}
        self.changed()?;
        self.tell_news(first)
    }

    /// An engine agrees if it did not think itself ahead at its last move. People are asked.
    fn offer_draw(&mut self) -> anyhow::Result<()> {
        let mover = self.game.mover()?;
        let partners = view::peg_partners(&self.game, &self.geometry, mover);
        let asked = self.game.playing().without(mover).iter().filter(|&seat| !partners.contains(seat));
        let (people, engines): (Vec<_>, Vec<_>) = asked.partition(|&seat| self.people.contains(seat));
        let mut declines =
            engines.into_iter().find(|seat| self.scores[seat.index()].is_none_or(|score| score.rank() > 0));
        if declines.is_none() {
            self.look_away()?;
            for seat in people {
                let question = say!(
                    language(),
                    "{mover} offers a draw. {seat}, yes or no? ",
                    "{mover} 提议和棋。{seat} 同意吗（yes 或 no）？"
                );
                let line = self.screen.read(&question, Vec::new())?;
                if !line
                    .and_then(Result::ok)
                    .is_some_and(|line| matches!(&*first_word(&line).0, "yes" | "y" | "是" | "同意"))
                {
                    declines = Some(seat);
                    break;
                }
            }
        }
        match declines {
            Some(seat) => self.answer = say!(language(), "{seat} declines the draw.", "{seat} 不同意和棋。"),
            None => self.make(&Move::Draw.into())?,
        }
        Ok(())
    }

    /// Shows the board if it is stale, and the answer to the last command, or else `advice`.
    fn show(&mut self, advice: &str) -> anyhow::Result<()> {
        let answer = std::mem::take(&mut self.answer);
        if !std::mem::take(&mut self.is_stale) {
            return Ok(self.screen.say(&answer)?);
        }
        // Between two people's turns no seat's board may be seen. With no people, nothing need be hidden.
        let is_covered =
            self.viewer.is_none() && !self.people.is_empty() && self.game.status().turn().is_some();
        let masked_for = self.viewer.filter(|_| self.entering.is_none());
        let (board, status) =
            view::board(&self.game, &self.geometry, self.viewer, masked_for, &mut self.screen)?;
        self.screen.show(if is_covered { "" } else { &board })?;
        if self.screen.redraws {
            let first = self.game.plies().saturating_sub(self.game.variant().seats());
            let news = self.screen.packed(view::news(&self.game, &self.geometry, first), "   ");
            self.screen.say(&news)?;
        }
        let ending = if answer.is_empty() { advice.to_owned() } else { format!("\n{answer}") };
        Ok(self.screen.say(&(status + &ending))?)
    }
}
