//! Two armies that have passed each other: whose route is shorter, and whether that proves the result.

use super::MOVE;
use super::solver::Solver;
use crate::checkers::{Bitboard, GameState, PegMove};
use crate::game::{Move, Referee, Seat};
use crate::search::{Line, Score};

/// What winning the race is worth, beside the moves to spare. It is surer than a lead in mid-game.
pub const WINNING: i32 = 200;

/// The rows that `army` stands on, counted from `seat`'s start.
fn rows(state: &GameState, seat: Seat, army: Bitboard) -> impl Iterator<Item = i32> {
    let corner = state.rules().course(seat).corner;
    army.iter().map(move |peg| peg.seen_from(corner).coordinates().1)
}

/// How many rows the last peg of `army`, which is `seat`'s, is beyond the last of `rivals`.
fn gap(state: &GameState, seat: Seat, army: Bitboard, rivals: Bitboard) -> i32 {
    rows(state, seat, army).min().unwrap_or(0) - rows(state, seat, rivals).max().unwrap_or(0)
}

/// Whether just two seats are on the board, going opposite ways, with an empty row between their last pegs.
pub fn has_passed(state: &GameState) -> bool {
    let (position, rules) = (state.position(), state.rules());
    let (seat, rival) = (position.turn(), state.playing().after(position.turn()));
    let (own, theirs) = (*position.pegs(seat), *position.pegs(rival));
    state.playing().len() == 2
        && own | theirs == *position.occupied()
        && rules.course(seat).corner.opposite() == rules.course(rival).corner
        && (own & rules.course(rival).goal | theirs & rules.course(seat).goal).is_empty()
        && gap(state, seat, own, theirs) >= 2
}

pub struct TwoArmies<'a> {
    pub state: &'a GameState,
    pub own: &'a Solver<'a>,
    pub rival: &'a Solver<'a>,
}

impl TwoArmies<'_> {
    pub fn lines(&self, wanted: usize) -> Vec<Line> {
        let Some((theirs, _)) = self.rival.routes().next() else { return Vec::new() };
        let line = |(ours, is_shortest)| {
            let score = self.score(ours, is_shortest, theirs);
            let mut line = Line::new(score, self.interleave(ours, theirs));
            line.wdl = Some(match score.rank().signum() {
                0 => [0, 1000, 0],
                1 => [1000, 0, 0],
                _ => [0, 0, 1000],
            });
            line
        };
        self.own.routes().take(wanted).map(line).collect()
    }

    /// Whether the end is so near, and the armies so close, that alpha-beta proves what the races cannot.
    pub fn is_close_finish(&self) -> bool {
        const NEAR: usize = 3;
        let (position, seat) = (self.state.position(), self.state.position().turn());
        let own = *position.pegs(seat);
        let is_near = |solver: &Solver| solver.routes().next().is_some_and(|(route, _)| route.len() <= NEAR);
        (is_near(self.own) || is_near(self.rival))
            && gap(self.state, seat, own, *position.occupied() ^ own) <= 3 + NEAR as i32
    }

    fn score(&self, ours: &[PegMove], is_shortest: bool, theirs: &[PegMove]) -> Score {
        let (rules, seat) = (self.state.rules(), self.state.position().turn());
        let rival = self.state.playing().after(seat);
        // The plies after which each is home, the mover's being odd.
        let (we_arrive, they_arrive) = (2 * ours.len() - 1, 2 * theirs.len());
        let (winner, arrival) =
            if we_arrive < they_arrive { (seat, we_arrive) } else { (rival, they_arrive) };
        let reply = usize::from(rules.last_reply && winner == rules.first);
        let is_too_late = self.state.plies_left().is_some_and(|left| arrival > left as usize);
        if is_too_late || we_arrive.abs_diff(they_arrive) <= reply {
            return Score::Cp(0);
        }
        let spare = we_arrive.abs_diff(they_arrive) as i32 / 2;
        if winner == seat {
            let is_proved = is_shortest
                && 2 * self.rival.lower_bound() > arrival + reply
                && self.is_out_of_reach(seat, ours, 0);
            if is_proved { Score::Mate(ours.len() as i32) } else { Score::Cp(WINNING + MOVE * spare) }
        } else {
            let is_proved = self.rival.lower_bound() == theirs.len()
                && 2 * self.own.lower_bound() > arrival + reply + 1
                && self.is_out_of_reach(rival, theirs, 1);
            if is_proved { Score::Mate(-(theirs.len() as i32)) } else { Score::Cp(-WINNING - MOVE * spare) }
        }
    }

    /// Whether the loser, with `head_start` moves before the first of `route`, could never touch the winner's pegs.
    ///
    /// Turning back, its last peg gains at most a row with each move, and a chain strays at most a row behind an army.
    fn is_out_of_reach(&self, winner: Seat, route: &[PegMove], head_start: i32) -> bool {
        let (state, position) = (self.state, self.state.position());
        let (mut army, losers) = (*position.pegs(winner), *position.occupied() ^ *position.pegs(winner));
        !state.rules().long_jumps
            && (head_start..).zip(route).all(|(rows_regained, mv)| {
                let is_clear = gap(state, winner, army, losers) - rows_regained >= 3;
                army = mv.applied_to(army);
                is_clear
            })
    }

    /// The two routes' moves in turn, for as long as they are legal together.
    fn interleave(&self, ours: &[PegMove], theirs: &[PegMove]) -> Vec<Move> {
        let mut state = self.state.clone();
        let in_turn = (0..).map_while(|ply| [ours, theirs][ply % 2].get(ply / 2)).map(|&mv| Move::from(mv));
        let mut is_legal = |mv: &Move| {
            state.status().turn().is_some()
                && state.play(&(*mv).into(), crate::game::AnnotationMode::Ignore).is_ok()
        };
        in_turn.take_while(&mut is_legal).collect()
    }
}
