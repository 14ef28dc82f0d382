//! A backtracking constraint solver: it finds an arrangement that fits, or proves that there is none.

use super::arrangement::{Arrangement, Domains, PerPiece};
use super::condition::Literal;
use super::constraints::Constraints;
use super::matching::{prune, rematch};
use crate::junqi::Kinds;

/// Fights between three hidden armies can pose a hard problem, and no command may hang on one.
const MOST_STEPS: u32 = 20_000;
const STEPS_BEFORE_FIRST_RESTART: u32 = 100;

pub enum Solution {
    Solved,
    Impossible,
    /// Neither solved nor refuted in time. Callers take it as possible, so the truth is never ruled out.
    TooHard,
}

impl Constraints {
    /// Turns `guess` into a solution, changing little if it is nearly one.
    pub fn solve(&self, guess: &mut Arrangement) -> Solution {
        let mut search =
            Search { constraints: self, guess, failures: PerPiece::from_fn(|_| 1), steps_left: 0 };
        let (mut allowance, mut spent) = (STEPS_BEFORE_FIRST_RESTART, 0);
        loop {
            search.steps_left = allowance;
            spent += allowance;
            match search.descend(self.domains, None) {
                Solution::TooHard if spent < MOST_STEPS => allowance += allowance / 4,
                answer => return answer,
            }
        }
    }

    /// Whether some solution makes the literal true. If one is found, `guess` becomes it.
    pub fn allows(&self, literal: Literal, guess: &mut Arrangement) -> bool {
        let mut narrower = self.clone();
        literal.assume(&mut narrower.domains);
        !matches!(narrower.solve(guess), Solution::Impossible)
    }

    /// Removes from the domains what constraint propagation alone rules out, by counts and fights.
    pub fn narrow(&mut self) {
        let mut domains = self.domains;
        if self.propagate(&mut domains, None, &mut Arrangement::blank()) {
            self.domains = domains;
            self.drop_certainties();
        }
    }

    /// Propagates the constraints to a fixed point, and fits `guess` to the domains.
    /// False on a contradiction.
    ///
    /// An army whose domains are the same as in `settled` is not pruned again.
    fn propagate(
        &self,
        domains: &mut Domains,
        mut settled: Option<Domains>,
        guess: &mut Arrangement,
    ) -> bool {
        loop {
            while self.ties.iter().fold(false, |changed, tie| tie.narrow(domains) | changed) {}
            let before = *domains;
            for seat in self.seats.iter() {
                if !rematch(seat, domains, guess) {
                    return false;
                }
                if settled.as_ref().is_none_or(|settled| settled.army(seat) != domains.army(seat)) {
                    prune(seat, domains, guess);
                }
            }
            if *domains == before {
                return self.conditions.iter().all(|condition| condition.is_possible(domains));
            }
            settled = Some(*domains);
        }
    }
}

struct Search<'a> {
    constraints: &'a Constraints,
    guess: &'a mut Arrangement,
    /// How often branching on each piece has failed. Such pieces go first after a restart, as in dom/wdeg.
    failures: PerPiece<u32>,
    steps_left: u32,
}

impl Search<'_> {
    fn descend(&mut self, mut domains: Domains, choice: Option<Literal>) -> Solution {
        if self.steps_left == 0 {
            return Solution::TooHard;
        }
        self.steps_left -= 1;
        let settled = choice.map(|_| domains);
        choice.inspect(|literal| literal.assume(&mut domains));
        if !self.constraints.propagate(&mut domains, settled, self.guess) {
            choice.inspect(|literal| self.failures[literal.piece] += 1);
            return Solution::Impossible;
        }
        let Some(literal) = self.next_choice(&domains) else { return Solution::Solved };
        match self.descend(domains, Some(literal)) {
            Solution::Impossible => self.descend(domains, Some(literal.denied())),
            answer => answer,
        }
    }

    /// A literal to branch on, from a constraint that the guess violates. `None` if it violates none.
    fn next_choice(&self, domains: &Domains) -> Option<Literal> {
        if let Some(broken) =
            self.constraints.conditions.iter().find(|condition| !condition.holds(self.guess))
        {
            return broken.open_literal(domains);
        }
        let suspects =
            self.constraints.ties.iter().filter(|tie| !tie.holds(self.guess)).flat_map(|tie| tie.pieces);
        let urgency = |piece| 64 * self.failures[piece] as usize / domains[piece].len();
        let piece = suspects.max_by_key(|&piece| urgency(piece))?;
        Some(Literal { piece, kinds: Kinds::only(self.guess[piece]) })
    }
}
