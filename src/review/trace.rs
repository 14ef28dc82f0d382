//! A search's line, replayed on what its mover knows, so that a reason can be read off it.

use super::analyst::Analyst;
use super::odds::{self, kind_of, piece_on};
use super::report::Odds;
use crate::game::{Move, Outcome, Piece, Point, Result, Seat, Seats, Status};
use crate::junqi::Kind;
use crate::variants::Game;

/// One move of a piece in a line.
pub struct Step {
    /// How many moves of the line it takes to get here, this one included.
    pub plies: usize,
    pub seat: Seat,
    /// Whether the first mover's side makes it.
    pub is_ours: bool,
    pub piece: Piece,
    /// Where the piece stood when the line began, which tells it from others of its kind.
    pub origin: Point,
    pub to: Point,
    /// How many hops it makes.
    pub hops: usize,
    pub fight: Option<Fight>,
}

pub struct Fight {
    pub defender: Piece,
    pub defender_origin: Point,
    /// The kinds that the defender may be.
    pub defender_kinds: Vec<(Kind, f64)>,
    pub odds: Odds,
}

/// A line as far as the mover can follow it: to its end, to a flip, or to a fight with a hidden piece.
pub struct Trace {
    pub moves: Vec<Move>,
    pub steps: Vec<Step>,
    /// The board before the line, and after each move that could be made.
    pub boards: Vec<Vec<Piece>>,
    /// The status after the last move that could be made.
    pub status: Status,
}

impl Trace {
    /// `seen` is the game as its mover knows it, and `team` is that seat's.
    pub fn new(analyst: &Analyst, seen: &Game, team: Seats, line: &[Move]) -> Result<Self> {
        let (mut game, viewer) = (seen.clone(), seen.mover()?);
        let (boards, status) = (vec![game.pieces()], game.status());
        let mut trace = Self { moves: Vec::new(), steps: Vec::new(), boards, status };
        for &mv in line {
            let Some(seat) = game.status().turn() else { break };
            trace.moves.push(mv);
            let (piece, target) = match (mv, trace.boards.last()) {
                (Move::Play(from, to), Some(board)) if from != to => {
                    (piece_on(board, from), piece_on(board, to))
                }
                _ => (None, None),
            };
            let defender = target.filter(|target| target.letter.is_some());
            let is_blind =
                defender.is_some() && [piece, defender].iter().flatten().any(|it| kind_of(it).is_none());
            let verdict = if is_blind { None } else { game.play(&mv.into()).ok() };
            if let (Some(piece), Move::Play(_, to)) = (piece, mv) {
                let fight = match (defender, &verdict) {
                    (Some(defender), Some(verdict)) => {
                        Some(trace.fight(defender, Odds::certain(verdict.outcome()), &[]))
                    }
                    (Some(defender), None) if kind_of(&piece).or(kind_of(&defender)).is_some() => {
                        let beliefs = analyst.guess(&game, viewer)?;
                        Some(trace.fight(
                            defender,
                            Odds::of_fight(&game, &piece, &defender, &beliefs),
                            &beliefs,
                        ))
                    }
                    (_, None) => break,
                    (None, Some(_)) => None,
                };
                let hop = verdict.as_ref().filter(|verdict| verdict.outcome() == Outcome::Hop);
                let hops = hop.map_or(0, |verdict| verdict.path().len().saturating_sub(1));
                let (plies, origin) = (trace.moves.len(), trace.origin(piece.point));
                trace.steps.push(Step {
                    plies,
                    seat,
                    is_ours: team.contains(seat),
                    piece,
                    origin,
                    to,
                    hops,
                    fight,
                });
            }
            if verdict.is_none() {
                break;
            }
            trace.boards.push(game.pieces());
            trace.status = game.status();
        }
        Ok(trace)
    }

    fn fight(&self, defender: Piece, odds: Odds, beliefs: &[crate::game::Belief]) -> Fight {
        let (defender_origin, defender_kinds) =
            (self.origin(defender.point), odds::kinds(&defender, beliefs));
        Fight { defender, defender_origin, defender_kinds, odds }
    }

    /// Where the piece that is now on `point` began.
    fn origin(&self, point: Point) -> Point {
        let arrived =
            |step: &&Step| step.to == point && step.fight.as_ref().is_none_or(|it| it.odds.wins > 0.0);
        self.steps.iter().rfind(arrived).map_or(point, |step| step.origin)
    }

    /// The line up to this step.
    pub fn up_to(&self, step: &Step) -> Vec<Move> {
        self.moves[..step.plies].to_vec()
    }

    /// The winners, if the line ends the game.
    pub fn winners(&self) -> Option<Seats> {
        if let Status::Over { winners, .. } = self.status { Some(winners) } else { None }
    }
}
