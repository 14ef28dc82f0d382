//! When the lobby needs an engine, and what it does with the answer.

use std::sync::Arc;
use std::time::Duration;

use super::fields::Fields;
use super::job::{Goal, Job, JobFailure, Progress, Reply, member, no_opinion};
use super::play::{MOST_MOVES, Play};
use super::sight::Sight;
use super::table::{Purpose, Table};
use super::{Lobby, Next, Response, Result, describe, files};
use crate::game::{Language, Move, Phrase};
use crate::record::Record;
use crate::record::json::{Object, object};
use crate::review::Puzzle;

/// A weak engine answers at once, which is too fast for people to follow.
const LEAST_THINKING: Duration = Duration::from_millis(600);
const HURRIED_THINKING: Duration = Duration::from_millis(5);
/// How long the engine rests after it has failed to move.
const RETRY: Duration = Duration::from_secs(1);
/// How long a request for a review waits before it tells the progress.
const POLL: Duration = Duration::from_millis(500);

/// A review, or a search for puzzles, of a game as it stands.
pub struct Report {
    command: &'static str,
    progress: Arc<Progress>,
    result: Option<Result<Reply>>,
}

impl Lobby {
    /// Queues the engine's move if it is due, and otherwise says how long until it is.
    pub(super) fn start_turn(&mut self, index: usize) -> Result<Option<Duration>> {
        let (now, room) = (self.host.now(), &mut self.rooms[index]);
        let table = &room.table;
        let player = table.turn().and_then(|seat| Some((seat, table.skill(seat)?)));
        let Some((seat, skill)) = player.filter(|_| !room.is_thinking) else { return Ok(None) };
        if now < room.rests_until {
            return Ok(Some(room.rests_until - now));
        }
        let time = self.options.movetime;
        let (time, pause) = if table.is_hurried {
            (time.min(HURRIED_THINKING), Duration::ZERO)
        } else {
            (time, time.min(LEAST_THINKING))
        };
        let goal = Goal::Move { game: room.name.clone(), record: table.play.record() };
        let mut job = Job::search(goal, &Record::seen_by(&table.play.game, seat)?, skill, time, &*self.host);
        (job.pause, room.is_thinking) = (pause, true);
        self.jobs.push(job);
        Ok(None)
    }

    fn end_turn(&mut self, index: usize, record: &str, answer: Result<Reply>) -> Result<()> {
        let room = &mut self.rooms[index];
        room.is_thinking = false;
        // Somebody may have resigned, or taken a move back, meanwhile.
        if room.table.turn().is_none() || room.table.play.record() != record {
            return Ok(());
        }
        let mv: Move = member(&answer?, "move").ok_or(JobFailure::WrongProtocol)?;
        self.change(index, &mut |table, _| table.make_for_engine(mv))?;
        let table = &self.rooms[index].table;
        if table.is_hurried && table.play.plies() < MOST_MOVES {
            self.start_turn(index)?;
        }
        Ok(())
    }

    /// The trouble is shown even if it cannot be saved, since that may be the trouble.
    fn report_trouble(&mut self, index: usize, trouble: &Phrase) {
        let room = &mut self.rooms[index];
        room.rests_until = self.host.now() + RETRY;
        if room.table.trouble.as_ref() != Some(trouble) {
            room.table.trouble = Some(trouble.clone());
            if self.change(index, &mut |_, _| Ok(())).is_err() {
                self.rooms[index].table.version += 1;
            }
        }
    }

    /// Takes back a job whose engine has answered, or has failed for the reason given.
    ///
    /// The response is for the request that gave [`Next::Think`]. That of a job from [`Lobby::take_jobs`] is dropped.
    pub fn finish(&mut self, mut job: Job, failure: Option<JobFailure>) -> Response {
        let answer = job.answer(failure);
        let index = self.rooms.iter().position(|room| Some(&*room.name) == job.game());
        let outcome = match (&job.goal, index) {
            (Goal::Analysis { mover, beside }, _) => {
                job.opinion(*mover, answer).map(|analysis| match beside {
                    Some(members) => members.clone().with("analysis", &analysis),
                    None => analysis,
                })
            }
            (Goal::Beliefs, _) => answer.map(|reply| object! { "pieces": reply.get("pieces") }),
            (Goal::Move { record, .. }, Some(index)) => {
                if let Err(refusal) = self.end_turn(index, record, answer) {
                    self.report_trouble(index, refusal.phrase());
                }
                Ok(object! {})
            }
            (Goal::Review { progress, .. }, Some(index)) => {
                let reports = &mut self.rooms[index].reports;
                if let Some(report) =
                    reports.iter_mut().find(|report| Arc::ptr_eq(&report.progress, progress))
                {
                    report.result = Some(answer);
                }
                Ok(object! {})
            }
            (_, None) => Ok(object! {}),
        };
        Response::of(outcome, job.language)
    }

    fn analyse(&self, sight: Sight, ply: usize, fields: Fields, beside: Option<Object>) -> Result<Next> {
        let is_thorough = fields.flag("thorough")?;
        let Some((mover, view)) = sight.view_for_search(ply)? else {
            return Ok(beside
                .map_or_else(no_opinion, |members| members.with("analysis", &no_opinion()))
                .into());
        };
        let goal = Goal::Analysis { mover, beside };
        Ok(think(
            Job::analysis(goal, &view, self.options.movetime, is_thorough, &*self.host),
            fields.language(),
        ))
    }

    pub(super) fn analysis(&self, sight: Sight, fields: Fields) -> Result<Next> {
        self.analyse(sight, fields.ply(sight.table.play.plies())?, fields, None)
    }

    pub(super) fn beliefs(sight: Sight, fields: Fields) -> Result<Next> {
        let (seat, view) = sight.view_for_beliefs(fields.ply(sight.table.play.plies())?)?;
        Ok(think(Job::beliefs(&view, seat, fields.flag("guess")?), fields.language()))
    }

    /// Tries moves from a position of a record. Nothing is kept, and nothing but the request's own pieces is known.
    pub(super) fn study(&self, fields: Fields) -> Result<Next> {
        let record = files::only_game(fields.line("record")?.as_bytes())?;
        let mut play = Play::loaded(&record)?;
        if fields.has("ply") {
            play.go_back(fields.ply(play.plies())?)?;
        }
        fields.moves("moves", MOST_MOVES)?.into_iter().try_for_each(|mv| play.make(mv.into()))?;
        let puzzle =
            record.tags().get("solution").map(|_| Puzzle::from_record(record.clone())).transpose()?;
        let puzzle = puzzle.map(|Puzzle { solution, theme, difficulty, .. }| {
            object! { "solution": solution, "theme": theme, "difficulty": difficulty, "task": theme.hint(fields.language()) }
        });
        let table = Table::new(play, Purpose::Trial, String::new());
        let sight = Sight { table: &table, person: 0 };
        let members = describe::board_and_rules(&table.play.game, fields.language())
            .and(object! { "state": sight.state(fields.language(), self.host.now())?, "puzzle": puzzle });
        if fields.flag("think")? {
            self.analyse(sight, table.play.plies(), fields, Some(members))
        } else {
            Ok(members.into())
        }
    }

    /// The request `review` or `puzzles`. The first one starts the work, and each tells how far it has come.
    pub(super) fn report(&mut self, name: &str, fields: Fields, waited: Duration) -> Result<Next> {
        let (index, person) = self.find(fields)?;
        let room = &mut self.rooms[index];
        let (record, play) = (Sight { table: &room.table, person }.finished_record()?, &room.table.play);
        let has_hindsight = fields.flag("hindsight")? && play.variant().has_secrets() && !play.is_partial;
        let command = if name == "puzzles" {
            "puzzles"
        } else if has_hindsight {
            "review hindsight"
        } else {
            "review"
        };
        let place = room.reports.iter().position(|report| report.command == command).unwrap_or_else(|| {
            let progress = Arc::<Progress>::default();
            let goal = Goal::Review { game: room.name.clone(), progress: progress.clone() };
            self.jobs.push(Job::review(goal, &record, command, self.options.movetime, fields.language()));
            room.reports.push(Report { command, progress, result: None });
            room.reports.len() - 1
        });
        let Report { progress, result, .. } = &room.reports[place];
        Ok(match result {
            None if waited < POLL => Next::Wait { game: room.name.clone(), at_most: POLL - waited },
            None => progress.describe().with(name, &()).into(),
            Some(Ok(reply)) if name == "puzzles" => progress.describe().with(name, &reply.get(name)).into(),
            Some(Ok(reply)) => progress.describe().with(name, reply).into(),
            Some(Err(refusal)) => {
                // The next request tries again.
                let refusal = refusal.clone();
                room.reports.remove(place);
                return Err(refusal);
            }
        })
    }
}

fn think(mut job: Job, language: Language) -> Next {
    job.language = language;
    Next::Think(Box::new(job))
}
