//! Every way that a move can turn out, and what each would say about the pieces.
//!
//! The rules are run with a [`Brancher`] as their judge. Where they ask something that public knowledge
//! does not answer, it tries yes on one run and no on another: a depth-first search over the answers.

use arrayvec::ArrayVec;

use super::arrangement::Domains;
use super::condition::{Clause, Literal};
use super::constraints::Tie;
use super::info_set::FIXED_PIECES;
use super::{Fight, InfoSet, PieceId};
use crate::game::sort::CompactSort;
use crate::game::{Move, Outcome, Reason, Seat, Seats, Verdict};
use crate::junqi::position::{Aftermath, Judge};
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, Position, Square};

/// An event after which the rules check whether the game has ended.
#[derive(Clone, Copy)]
pub enum Event {
    /// A position was loaded, in which these seats have no flag.
    Start(Seats),
    /// A move with this outcome, which only these kinds can make.
    Play(Action, Outcome, Kinds),
    GiveUp(Seat, Reason),
    /// The seat to move loses its turn.
    Skip,
}

/// One way that an event can turn out. No arrangement makes two branches true.
pub struct Branch<B: Board> {
    pub verdict: Verdict,
    pub(super) position: Position<B>,
    pub(super) action: Option<Action>,
    pub(super) fight: Option<Fight>,
    /// The flags that it shows.
    pub(super) flags: ArrayVec<PieceId, 2>,
    /// The domains that public knowledge leaves, if this branch is what happened.
    pub(super) domains: Domains,
    pub(super) clauses: Vec<Clause>,
}

impl InfoSet {
    /// Adds the event's branches.
    /// It reads no given kind, so every process finds the same ones in the same order.
    pub(in crate::junqi) fn add_branches<B: Board>(
        &self,
        before: &Position<B>,
        event: Event,
        branches: &mut Vec<Branch<B>>,
    ) {
        let mut answers = Vec::new();
        loop {
            let brancher = Brancher {
                info_set: self,
                moved: None,
                answers: &mut answers,
                asked: 0,
                domains: self.public,
                clauses: Vec::new(),
                outs: ArrayVec::new(),
            };
            branches.extend(brancher.run(*before, event));
            let Some(last_yes) = answers.iter().rposition(|&answer| answer) else { return };
            answers.truncate(last_yes);
            answers.push(false);
        }
    }
}

struct Brancher<'a> {
    info_set: &'a InfoSet,
    /// The piece that has just arrived on a square, of which `info_set` knows nothing yet.
    moved: Option<(Square, PieceId)>,
    /// The answers to give to open questions, in order. Further questions get yes, which is appended.
    answers: &'a mut Vec<bool>,
    asked: usize,
    domains: Domains,
    clauses: Vec<Clause>,
    outs: ArrayVec<Seat, 4>,
}

impl<'a> Brancher<'a> {
    /// `None` if the answers contradict each other.
    fn run<B: Board>(mut self, mut position: Position<B>, event: Event) -> Option<Branch<B>> {
        let (mut played, mut fight, mut flags) = (None, None, ArrayVec::<PieceId, 2>::new());
        let (mv, outcome) = match event {
            Event::Start(flagless) => {
                position.settle(Aftermath { flagless, fighters: None }, &mut self);
                (Move::Pass, Outcome::Pass)
            }
            Event::GiveUp(seat, reason) => {
                position.give_up(seat, reason, &mut self);
                (Move::GiveUp(seat, reason), reason.giving_up())
            }
            Event::Skip => {
                let seat = position.turn();
                position.skip_turn(&mut self);
                (Move::Skip(seat), Outcome::Skip)
            }
            Event::Play(action, outcome, kinds) => {
                let attacker = self.info_set.on(action.from)?.id;
                self.domains[attacker] &= kinds;
                let mut aftermath = Aftermath::NONE;
                if let Some(defender) = self.info_set.on(action.to) {
                    let fought = Fight { attacker, defender: defender.id, outcome };
                    Tie::new(&fought, position.rules()).narrow(&mut self.domains);
                    let takes_flag = self.is(defender.id, Kind::Flag);
                    aftermath = Aftermath::of_fight(attacker.seat(), defender.id.seat(), takes_flag);
                    if position.rules().reveal_flag {
                        flags = self.flags_shown_by(&fought)?;
                    }
                    fight = Some(fought);
                }
                if self.domains[attacker].is_empty() {
                    return None;
                }
                self.moved =
                    matches!(outcome, Outcome::Quiet | Outcome::Wins).then_some((action.to, attacker));
                position.move_pieces(action, outcome);
                position.settle(aftermath, &mut self);
                played = Some(action);
                (action.named::<B>(), outcome)
            }
        };
        let flag_squares = flags.iter().filter_map(|flag| self.info_set.histories()[flag.index()].square);
        let verdict = Verdict::new(mv, outcome, position.status())
            .with_flags(&flag_squares.map(B::point).collect::<ArrayVec<_, 4>>())
            .with_outs(&self.outs);
        Some(Branch {
            verdict,
            position,
            action: played,
            fight,
            flags,
            domains: self.domains,
            clauses: self.clauses,
        })
    }

    /// By seat. `None` if a commander died and nothing can be its flag.
    fn flags_shown_by(&mut self, fight: &Fight) -> Option<ArrayVec<PieceId, 2>> {
        let deaths = [(fight.attacker, Outcome::Wins), (fight.defender, Outcome::Loses)];
        let mut flags = ArrayVec::new();
        for (piece, survives_if) in deaths {
            let could_show = fight.outcome != survives_if && !self.info_set.shown().contains(piece.seat());
            if could_show && self.is(piece, Kind::Commander) {
                flags.push(PieceId::army(piece.seat()).find(|&other| self.is(other, Kind::Flag))?);
            }
        }
        flags.order_by(Ord::cmp);
        Some(flags)
    }

    fn is(&mut self, piece: PieceId, kind: Kind) -> bool {
        self.ask(std::iter::once(Literal { piece, kinds: Kinds::only(kind) }))
    }

    /// Whether any of the literals is true.
    fn ask(&mut self, literals: impl Iterator<Item = Literal> + Clone) -> bool {
        if literals
            .clone()
            .any(|literal| literal.is_certain(&self.domains) && literal.is_possible(&self.domains))
        {
            return true;
        }
        let clause: Clause = literals.filter(|literal| literal.is_possible(&self.domains)).collect();
        if clause.is_empty() {
            return false;
        }
        if clause.iter().filter(|literal| literal.kinds == Kinds::MOVING).count() > FIXED_PIECES as usize {
            return true;
        }
        if self.asked == self.answers.len() {
            self.answers.push(true);
        }
        let answer = self.answers[self.asked];
        self.asked += 1;
        match (answer, &clause[..]) {
            (false, _) => clause.iter().for_each(|literal| literal.denied().assume(&mut self.domains)),
            (true, [literal]) => literal.assume(&mut self.domains),
            (true, _) => self.clauses.push(clause),
        }
        answer
    }

    /// The seat's pieces that are not locked in a headquarters.
    fn unlocked<B: Board>(
        &self,
        position: &Position<B>,
        seat: Seat,
    ) -> impl Iterator<Item = (Square, PieceId)> + Clone + use<'a, B> {
        let (info_set, moved) = (self.info_set, self.moved);
        (position.army(seat) - position.locked()).squares().filter_map(move |square| {
            moved.filter(|&(to, _)| to == square).or_else(|| Some((square, info_set.on(square)?.id)))
        })
    }
}

impl<B: Board> Judge<B> for Brancher<'_> {
    fn has_mobile_piece(&mut self, position: &Position<B>, seat: Seat) -> bool {
        (position.army(seat) - position.locked()).count() > FIXED_PIECES
            || self
                .ask(self.unlocked(position, seat).map(|(_, piece)| Literal { piece, kinds: Kinds::MOVING }))
    }

    /// The first step of a straight run is a move too, so only an engineer can move without a legal step.
    fn has_move(&mut self, position: &Position<B>, seat: Seat, or_beside: B::Bits) -> bool {
        let (open, arrived) = (position.open_to(seat), self.moved.into_iter().map(|(to, _)| to).collect());
        if self.info_set.surely_has_step::<B>(position.army(seat) - position.locked() - arrived, open) {
            return true;
        }
        self.ask(self.unlocked(position, seat).map(|(square, piece)| {
            let kinds = if B::neighbours(square).meets(open | or_beside) {
                Kinds::MOVING
            } else if position.reach(square, true).meets(open) {
                Kinds::only(Kind::Engineer)
            } else {
                Kinds::NONE
            };
            Literal { piece, kinds }
        }))
    }

    fn note_out(&mut self, seat: Seat) {
        self.outs.push(seat);
    }
}
