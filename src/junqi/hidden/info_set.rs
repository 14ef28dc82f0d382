//! The information set of dark and team play: what has been seen of each piece, and what follows from that.
//!
//! All of it but [`PieceHistory::given`] follows from public events alone, so masking only has to erase that.

mod evidence;
mod plain_move;

pub(in crate::junqi) use self::evidence::Evidence;
pub(super) use self::plain_move::FIXED_PIECES;
use super::arrangement::{Arrangement, Domains, PerPiece};
use super::condition::{Condition, Literal};
use super::constraints::{Constraints, Tie};
use super::solver::Solution;
use super::{Branch, PieceId};
use crate::game::{Outcome, Seat, Seats};
use crate::junqi::{ARMY_SIZE, Action, Bitboard, Board, FourSeats, Kind, Kinds, Position, Rules, Square};

/// What a `GameState`'s position holds in place of a piece that was not given. Nothing may depend on it.
pub const STAND_IN: Kind = Kind::Platoon;

/// What has been seen of one piece during the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceHistory {
    pub id: PieceId,
    /// Its square in the first position; `None` if it was dead by then.
    pub start: Option<Square>,
    /// `None` once it has left the board.
    pub square: Option<Square>,
    /// Its kind, if this process was told. What can be deduced is in [`InfoSet::possible_kinds`].
    pub given: Option<Kind>,
    /// Whether every seat was told its kind, as for a shown flag.
    pub in_the_open: bool,
    /// How many moves it has made, attacks included.
    pub moves: u32,
}

/// An attack and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub attacker: PieceId,
    pub defender: PieceId,
    pub outcome: Outcome,
}

/// A piece of the first position.
#[derive(Clone, Copy)]
pub struct StartingPiece {
    pub square: Square,
    pub given: Option<Kind>,
    /// The kinds that may stand there.
    pub allowed: Kinds,
}

/// Who has moved where and fought whom, and what follows from that.
#[derive(Clone, Debug)]
pub struct InfoSet {
    rules: Rules,
    histories: Vec<PieceHistory>,
    occupants: [Option<PieceId>; FourSeats::SQUARES],
    pub(super) public: Domains,
    fights: Vec<Fight>,
    conditions: Vec<Condition>,
    shown: Seats,
    /// Whether every piece on the board was given. It is cached, since every move needs it.
    is_complete: bool,
    /// The last arrangement found. It makes the next one quick to find, and no answer depends on it.
    guess: Arrangement,
}

impl InfoSet {
    pub(in crate::junqi) fn new(rules: Rules) -> Self {
        Self {
            rules,
            histories: Vec::with_capacity(rules.mode.seats() * ARMY_SIZE),
            occupants: [None; FourSeats::SQUARES],
            public: PerPiece::from_fn(|_| Kinds::ALL),
            fights: Vec::new(),
            conditions: Vec::new(),
            shown: Seats::NONE,
            is_complete: true,
            guess: Arrangement::blank(),
        }
    }

    /// Adds the next seat's army.
    /// `in_play` is false if it is out or the game is over, when it may have lost its flag.
    pub(in crate::junqi) fn enlist(&mut self, seat: Seat, entries: &[StartingPiece], in_play: bool) {
        let names = |kind| entries.iter().any(|entry| entry.given == Some(kind));
        let shown = self.rules.reveal_flag
            && names(Kind::Flag)
            && !names(Kind::Commander)
            && entries.len() < PieceId::army(seat).count();
        // An army with `U`s is already a rival's view of it, so the kinds that it does name are public.
        let is_view = entries.iter().any(|entry| entry.given.is_none());
        for (number, id) in PieceId::army(seat).enumerate() {
            let entry = entries.get(number);
            let (square, given) = (entry.map(|entry| entry.square), entry.and_then(|entry| entry.given));
            let open = given.filter(|&kind| is_view || (shown && kind == Kind::Flag));
            self.public[id] = match entry {
                Some(entry) => open.map_or(entry.allowed, Kinds::only),
                None if shown && number == entries.len() => Kinds::only(Kind::Commander),
                None if !in_play => Kinds::ALL,
                None if self.rules.reveal_flag => Kinds::ALL.without(Kind::Flag).without(Kind::Commander),
                None => Kinds::ALL.without(Kind::Flag),
            };
            square.inspect(|square| self.occupants[square.index()] = Some(id));
            let in_the_open = open.is_some();
            self.histories.push(PieceHistory { id, start: square, square, given, in_the_open, moves: 0 });
        }
        self.is_complete &= !is_view;
        if shown {
            self.shown = self.shown.with(seat);
        }
    }

    /// Every piece, alive or dead, in the order of [`PieceId::index`].
    pub fn histories(&self) -> &[PieceHistory] {
        &self.histories
    }

    /// The piece that stands on a square.
    #[inline]
    pub fn on(&self, square: Square) -> Option<&PieceHistory> {
        self.occupants[square.index()].map(|id| &self.histories[id.index()])
    }

    /// The fights so far, oldest first.
    pub fn fights(&self) -> &[Fight] {
        &self.fights
    }

    /// The seats whose flags have been shown.
    pub fn shown(&self) -> Seats {
        self.shown
    }

    /// The kinds each piece may be, by [`PieceId::index`]. A quick superset, which always has the true kind.
    ///
    /// For what a rival knows of one's own pieces, ask the information set masked for that rival.
    pub fn possible_kinds(&self) -> Vec<Kinds> {
        let constraints = self.narrowed_constraints();
        constraints.pieces().map(|piece| constraints.domains[piece]).collect()
    }

    /// The pieces on the board that were not given.
    pub(in crate::junqi) fn unknown(&self) -> impl Iterator<Item = (Square, PieceId)> {
        let unknown = self.histories.iter().filter(|history| history.given.is_none());
        unknown.filter_map(|history| Some((history.square?, history.id)))
    }

    /// Whether every piece on the board was given, as it is to a referee.
    #[inline]
    pub(in crate::junqi) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Forgets every kind except those of these seats' pieces and those that all have been shown.
    pub(in crate::junqi) fn mask(&mut self, visible: Seats) {
        for history in &mut self.histories {
            history.given =
                history.given.filter(|_| history.in_the_open || visible.contains(history.id.seat()));
        }
        self.guess = Arrangement::blank();
        let is_complete = self.unknown().next().is_none();
        self.is_complete = is_complete;
    }

    pub(super) fn constraints(&self, public: &Domains) -> Constraints {
        let mut domains = *public;
        for history in &self.histories {
            domains[history.id] &= history.given.map_or(Kinds::ALL, Kinds::only);
        }
        let ties = self.fights.iter().map(|fight| Tie::new(fight, &self.rules)).collect();
        let seats = Seats::first(self.rules.mode.seats());
        Constraints { seats, domains, ties, conditions: self.conditions.clone() }
    }

    pub(super) fn narrowed_constraints(&self) -> Constraints {
        let mut constraints = self.constraints(&self.public);
        constraints.narrow();
        constraints
    }

    /// Whether any arrangement fits what has been seen.
    pub(in crate::junqi) fn is_solvable(&mut self) -> bool {
        !matches!(self.constraints(&self.public).solve(&mut self.guess), Solution::Impossible)
    }

    /// Whether some arrangement makes the piece one of these kinds.
    pub(in crate::junqi) fn may_be(&self, history: &PieceHistory, kinds: Kinds) -> bool {
        let literal = Literal { piece: history.id, kinds };
        match history.given {
            Some(kind) => kinds.contains(kind),
            None if literal.is_certain(&self.public) => true,
            None => self.constraints(&self.public).allows(literal, &mut self.guess.clone()),
        }
    }

    /// Whether the given kinds make the branch true. All pieces on the board must have been given.
    pub(in crate::junqi) fn confirms<B: Board>(&self, branch: &Branch<B>) -> bool {
        let fits = |piece: PieceId, kinds: Kinds| {
            self.histories[piece.index()].given.is_none_or(|kind| kinds.contains(kind))
        };
        self.histories.iter().all(|history| fits(history.id, branch.domains[history.id]))
            && branch
                .clauses
                .iter()
                .all(|clause| clause.iter().any(|literal| fits(literal.piece, literal.kinds)))
    }

    /// Whether some arrangement makes the branch true. It has no observable side effect.
    pub(in crate::junqi) fn allows<B: Board>(&mut self, branch: &Branch<B>) -> bool {
        let conditions = branch.clauses.iter().map(Condition::of);
        let news: Vec<_> = conditions.filter(|condition| !self.conditions.contains(condition)).collect();
        if branch.fight.is_none() && news.is_empty() && branch.domains == self.public {
            return true;
        }
        let mut constraints = self.constraints(&branch.domains);
        constraints.ties.extend(branch.fight.map(|fight| Tie::new(&fight, &self.rules)));
        constraints.conditions.extend(news);
        let mut guess = self.guess;
        let answer = constraints.solve(&mut guess);
        if matches!(answer, Solution::Solved) {
            self.guess = guess;
        }
        !matches!(answer, Solution::Impossible)
    }

    /// Records that some branch with the same verdict as `actual` happened, and returns the new position.
    pub(in crate::junqi) fn record<B: Board>(
        &mut self,
        branches: &[Branch<B>],
        actual: &Branch<B>,
    ) -> Position<B> {
        let mut alike =
            branches.iter().filter(|branch| branches.len() == 1 || branch.verdict == actual.verdict);
        let first = alike.next().unwrap_or(actual);
        match alike.next() {
            None => self.learn(&[first]),
            Some(second) => self.learn(&[first, second].into_iter().chain(alike).collect::<Vec<_>>()),
        }
        self.fights.extend(actual.fight);
        // Not `actual`'s position, which could leak: the pieces left at the end of a game can depend on
        // why a seat went out.
        let mut position = first.position;
        actual.action.inspect(|&action| self.note_move(action, actual.verdict.outcome));
        if !actual.verdict.outs().is_empty() {
            for history in &mut self.histories {
                let is_gone = |square: &mut Square| !position.occupied().contains(*square);
                if let Some(square) = history.square.take_if(is_gone) {
                    self.occupants[square.index()] = None;
                }
            }
        }
        for &flag in &actual.flags {
            let history = &mut self.histories[flag.index()];
            (history.given, history.in_the_open) = (Some(Kind::Flag), true);
            history.square.inspect(|&square| position.set_kind(square, Kind::Flag));
            self.shown = self.shown.with(flag.seat());
        }
        let is_complete = self.is_complete || self.unknown().next().is_none();
        self.is_complete = is_complete;
        position
    }

    fn learn<B: Board>(&mut self, branches: &[&Branch<B>]) {
        let news = if let [branch] = branches {
            self.public = branch.domains;
            branch.clauses.iter().map(Condition::of).collect()
        } else {
            let in_any =
                |piece| branches.iter().fold(Kinds::NONE, |kinds, branch| kinds | branch.domains[piece]);
            self.public = PerPiece::from_fn(in_any);
            let case = |branch: &&Branch<B>| {
                let literals =
                    self.histories.iter().map(|it| Literal { piece: it.id, kinds: branch.domains[it.id] });
                let narrower = literals.filter(|literal| !literal.is_certain(&self.public));
                narrower.map(|literal| vec![literal]).chain(branch.clauses.iter().cloned()).collect()
            };
            vec![Condition(branches.iter().map(case).collect())]
        };
        for condition in news {
            if !self.conditions.contains(&condition) {
                self.conditions.push(condition);
            }
        }
        self.conditions.retain(|condition| !condition.is_certain(&self.public));
    }

    fn note_move(&mut self, action: Action, outcome: Outcome) {
        let Some(mover) = self.occupants[action.from.index()].take() else { return };
        let arrives = matches!(outcome, Outcome::Quiet | Outcome::Wins);
        if outcome != Outcome::Loses
            && let Some(defender) =
                std::mem::replace(&mut self.occupants[action.to.index()], arrives.then_some(mover))
        {
            self.histories[defender.index()].square = None;
        }
        let history = &mut self.histories[mover.index()];
        history.square = arrives.then_some(action.to);
        history.moves = history.moves.saturating_add(1);
    }
}

/// Ignores `guess`, which is only a cache.
impl PartialEq for InfoSet {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, &self.histories, &self.public, &self.fights, &self.conditions, self.shown)
            == (other.rules, &other.histories, &other.public, &other.fights, &other.conditions, other.shown)
    }
}
