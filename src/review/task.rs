//! The searches for one turn, which can run on any thread.

use std::cmp::Reverse;
use std::sync::Arc;

use super::analyst::{Effort, Probe};
use super::mainline::{Backup, Subject, Turn};
use super::report::{Attack, Explanation};
use super::{motifs, odds};
use crate::game::sort::CompactSort;
use crate::game::{Move, Result, Status};
use crate::render::chart::Mark;
use crate::search::{Line, Score, Signals};
use crate::variants::Game;

/// How many times the limits a second look gets.
const SECOND_LOOK: u32 = 4;
/// How many other moves a second look tries: in all, and of those that do not prove to lose.
const MOST_TRIES: usize = 12;
const MOST_OPEN_TRIES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Every turn gets this.
    First,
    /// A longer search, for a turn that a mark rests on.
    Second,
}

pub struct Task {
    pub subject: Arc<Subject>,
    /// The turn's place in its main line.
    pub index: usize,
    pub turn: Turn,
    pub pass: Pass,
    /// What the first pass found, if this is the second.
    pub earlier: Option<Found>,
}

/// What a task found.
#[derive(Clone)]
pub struct Found {
    pub is_hindsight: bool,
    pub index: usize,
    pub pass: Pass,
    /// `None` if the value is to be backed up from the next turn.
    pub played: Option<Line>,
    /// The best of the other moves, if one was searched.
    pub other: Option<Line>,
    /// The best lines. Without `played` they lack that move.
    pub lines: Vec<Line>,
    pub attack: Option<Attack>,
    /// Worked out here where that is slow: for a marked move that is judged on a seat's view. It has no text yet.
    pub reason: Option<Explanation>,
}

impl Task {
    /// The result is worthless if `signals` stopped it.
    pub fn run(&self, signals: &Signals) -> Result<Found> {
        let (subject, Turn { seat, played, outcome, .. }) = (&self.subject, self.turn);
        let (game, probe) =
            (subject.after(self.turn.plies)?, &mut subject.analyst.probe(self.times(), signals));
        let (is_hindsight, index, pass) = (subject.is_hindsight, self.index, self.pass);
        let mut found = Found {
            is_hindsight,
            index,
            pass,
            played: None,
            other: None,
            lines: Vec::new(),
            attack: None,
            reason: None,
        };
        if self.turn.is_linked {
            found.lines = self.other_lines(probe, &game)?;
            found.other = found.lines.first().cloned();
        } else if is_hindsight && game.variant().has_secrets() {
            self.search_flips(probe, &game, &mut found)?;
        } else {
            self.search_pair(probe, &game, &mut found)?;
            found.attack = match &self.earlier {
                Some(earlier) => earlier.attack,
                None => odds::attack(&subject.analyst, &game, seat, played, outcome)?,
            };
            found.reason = self.hidden_reason(&game, &found)?;
        }
        if pass == Pass::Second {
            found.played.iter_mut().chain(&mut found.other).try_for_each(|line| probe.extend(&game, line))?;
        }
        Ok(found)
    }

    fn hidden_reason(&self, game: &Game, found: &Found) -> Result<Option<Explanation>> {
        let played =
            found.played.clone().filter(|_| self.pass == Pass::Second && game.variant().has_secrets());
        let compared = played.map(|played| self.turn.scale.compare(played, found.other.as_ref()));
        let explain =
            |compared| motifs::explain(&self.subject.analyst, &game.seen_by(self.turn.seat)?, &compared);
        compared.filter(|compared| compared.mark().is_some()).map(explain).transpose()
    }

    fn times(&self) -> u32 {
        if self.pass == Pass::First { 1 } else { SECOND_LOOK }
    }

    fn effort(&self) -> Effort {
        Effort::Times(self.times())
    }

    /// Judges the move beside the best, in one search.
    fn search_pair(&self, probe: &mut Probe, game: &Game, found: &mut Found) -> Result<()> {
        let (mv, effort) = (self.turn.played, self.effort());
        let line_of = |lines: &[Line]| lines.iter().find(|line| line.pv[0] == mv).cloned();
        // More rollouts seldom bring another move to the top, so a second look spends them all on the pair.
        let lines = match &self.earlier {
            Some(earlier) if game.variant().is_played_by_rollouts(game.config().house_rules()) => {
                earlier.lines.clone()
            }
            _ => probe.search(game, &[], self.subject.multi_pv, effort)?,
        };
        // Scores of two searches do not compare, and a sampling search spends little on moves that it dislikes.
        // So a move that is not surely placed gets a search of its own against the best.
        let placed = if game.variant().has_secrets() { &lines[..1] } else { &lines };
        let pair = match line_of(placed) {
            Some(_) => placed.to_vec(),
            None => probe.search(game, &[lines[0].pv[0], mv], 2, effort)?,
        };
        found.played = Some(line_of(&pair).map_or_else(|| probe.best(game, &[mv], effort), Ok)?);
        found.other = pair.into_iter().find(|line| line.pv[0] != mv);
        found.lines = lines;
        Ok(())
    }

    /// The best lines but for the move that was made.
    ///
    /// That move's value has seen the game go on. So on a second look the others are made too, and searched from the
    /// reply. Otherwise whatever lies just beyond the horizon would count against the move that was made alone.
    fn other_lines(&self, probe: &mut Probe, game: &Game) -> Result<Vec<Line>> {
        let (scale, count) = (self.turn.scale, self.subject.multi_pv);
        let (mut others, mut tried, mut untried) = (game.legal_moves(), Vec::<Line>::new(), Vec::new());
        others.retain(|&mv| mv != self.turn.played);
        while !others.is_empty() {
            untried = probe.search(game, &others, count, self.effort())?;
            let is_open = |line: &&Line| !matches!(line.score, Score::Mate(..=0));
            let open = tried.iter().filter(is_open).count();
            let is_beaten = tried.iter().any(|line| scale.rank(line) >= scale.rank(&untried[0]));
            if self.pass == Pass::First || is_beaten || tried.len() == MOST_TRIES && open == 0 {
                break;
            }
            let hoped = untried.remove(0);
            let line = self.after_reply(probe, game, hoped.clone())?;
            let holds = is_open(&&line)
                && scale.compare(line.clone(), Some(&hoped)).chance_lost()
                    < scale.least_loss(Mark::Inaccuracy) / 2.0;
            let open = open + usize::from(is_open(&&line));
            others.retain(|&mv| mv != hoped.pv[0]);
            tried.push(line);
            if holds || open == MOST_OPEN_TRIES || tried.len() >= MOST_TRIES && open > 0 {
                break;
            }
        }
        tried.append(&mut untried);
        tried.order_by_key(|line| Reverse(scale.rank(line)));
        tried.truncate(count);
        Ok(tried)
    }

    /// The line's first move, valued by a search of the position after it.
    fn after_reply(&self, probe: &mut Probe, game: &Game, line: Line) -> Result<Line> {
        let (mv, mut after) = (line.pv[0], game.clone());
        after.replay(&mv.into())?;
        match Backup::after(self.turn.seat, game, &after) {
            Some(backup) if matches!(line.score, Score::Cp(_)) => {
                Ok(backup.line(mv, &probe.best(&after, &[], self.effort())?))
            }
            _ => Ok(line),
        }
    }

    /// Hindsight in flip play. No search can be shown a face-down piece, so each flip is made and then searched.
    fn search_flips(&self, probe: &mut Probe, game: &Game, found: &mut Found) -> Result<()> {
        let (flips, moves): (Vec<_>, Vec<_>) =
            game.legal_moves().into_iter().partition(|mv| matches!(mv, Move::Play(from, to) if from == to));
        let mut candidates = Vec::new();
        for &flip in &flips {
            candidates.push(self.as_it_falls(probe, game, flip, Effort::Glance)?);
        }
        candidates.order_by_key(|line| Reverse(line.score.rank()));
        candidates.truncate(1);
        if !moves.is_empty() {
            candidates.push(probe.best(game, &moves, self.effort())?);
        }
        for mv in candidates.into_iter().map(|line| line.pv[0]).filter(|&mv| mv != self.turn.played) {
            found.lines.push(self.as_it_falls(probe, game, mv, self.effort())?);
        }
        found.other = found.lines.iter().max_by_key(|line| line.score.rank()).cloned();
        found.played = Some(self.as_it_falls(probe, game, self.turn.played, self.effort())?);
        Ok(())
    }

    fn as_it_falls(&self, probe: &mut Probe, game: &Game, mv: Move, effort: Effort) -> Result<Line> {
        let mut after = game.clone();
        after.replay(&mv.into())?;
        Ok(match after.status() {
            Status::Turn(_) => Backup::TO_RIVAL.line(mv, &probe.best(&after, &[], effort)?),
            Status::Over { winners, .. } if winners.is_empty() => Line::new(Score::Cp(0), vec![mv]),
            Status::Over { winners, .. } => {
                Line::new(Score::Mate(if winners.contains(self.turn.seat) { 1 } else { -1 }), vec![mv])
            }
        })
    }
}
