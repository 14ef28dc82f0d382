//! Counts one army's arrangements exactly, when nothing ties it to another hidden army.

use super::PieceId;
use super::arrangement::{Domains, PerPiece};
use super::census::count_case;
use super::condition::Condition;
use super::constraints::Constraints;
use crate::game::Seat;
use crate::junqi::Kind;

/// The limit on cases. Each is counted separately.
const MOST_CASES: usize = 32;

/// For each piece and kind, a fixed multiple of the number of arrangements that give it that kind.
pub type Tally = PerPiece<[f64; Kind::COUNT]>;

/// Adds the army's arrangements to the tally. False, with nothing added, if it cannot be counted alone.
pub fn count_army(constraints: &Constraints, seat: Seat, tally: &mut Tally) -> bool {
    let ours = |piece: PieceId| piece.seat() == seat;
    let conditions: Vec<_> =
        constraints.conditions.iter().filter(|it| it.literals().any(|c| ours(c.piece))).collect();
    let tied = constraints.ties.iter().flat_map(|tie| tie.pieces).any(ours)
        || conditions.iter().flat_map(|condition| condition.literals()).any(|literal| !ours(literal.piece));
    let mut cases = Vec::new();
    if tied || !split(constraints.domains, &conditions, &mut cases) {
        return false;
    }
    cases.iter().for_each(|domains| count_case(domains, seat, tally));
    true
}

/// Splits the domains into disjoint cases, in each of which all conditions hold.
fn split(domains: Domains, conditions: &[&Condition], cases: &mut Vec<Domains>) -> bool {
    let Some(open) = conditions.iter().find(|condition| !condition.is_certain(&domains)) else {
        cases.push(domains);
        return cases.len() <= MOST_CASES;
    };
    open.open_literal(&domains).into_iter().flat_map(|literal| [literal, literal.denied()]).all(|literal| {
        let mut narrower = domains;
        literal.assume(&mut narrower);
        split(narrower, conditions, cases)
    })
}
