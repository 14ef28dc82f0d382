//! The moves that a refusal is said to contradict, against trying every kind for the pieces concerned.

use rand::seq::IndexedRandom;

use super::{play, rng, rules_from};
use crate::game::{Move, Outcome, Referee, Rng, Seat, Seed, Verdict};
use crate::junqi::{Bitboard, Board, GameState, Kind, Kinds, Mode, PieceId, TwoSeats};

type State = GameState<TwoSeats>;

/// What one move shows.
#[derive(Clone, Copy)]
struct Seen {
    mover: PieceId,
    needs_engineer: bool,
    fight: Option<(PieceId, Outcome)>,
}

fn seen(state: &State, mv: Move, outcome: Outcome) -> Option<Seen> {
    let Move::Play(from, to) = mv else { return None };
    let (from, to, info_set) = (TwoSeats::square(from)?, TwoSeats::square(to)?, state.info_set()?);
    Some(Seen {
        mover: info_set.on(from)?.id,
        needs_engineer: !state.stand_ins().reach(from, false).contains(to),
        fight: info_set.on(to).map(|defender| (defender.id, outcome)),
    })
}

/// Whether kinds can be added to those `chosen` so that all the moves are true. No flag is taken.
fn can_be(state: &State, moves: &[Seen], chosen: &[(PieceId, Kind)]) -> bool {
    let kind = |piece| chosen.iter().find(|(it, _)| *it == piece).map(|&(_, kind)| kind);
    let is_false = |seen: &Seen| {
        kind(seen.mover).is_some_and(|mover| {
            let differs =
                |(piece, outcome)| kind(piece).is_some_and(|it| state.rules().fight(mover, it) != outcome);
            !mover.can_move()
                || seen.needs_engineer && mover != Kind::Engineer
                || seen.fight.is_some_and(differs)
        })
    };
    if moves.iter().any(is_false) {
        return false;
    }
    let mut pieces =
        moves.iter().flat_map(|seen| [Some(seen.mover), seen.fight.map(|(piece, _)| piece)]).flatten();
    let Some(next) = pieces.find(|&piece| kind(piece).is_none()) else { return true };
    let history = state.info_set().unwrap().histories()[next.index()];
    let allowed = TwoSeats::zone_point(history.start.unwrap()).unwrap().1.allows().without(Kind::Flag);
    let is_left = |&kind: &Kind| {
        chosen.iter().filter(|(piece, it)| (piece.seat(), *it) == (next.seat(), kind)).count()
            < kind.count().into()
    };
    let mut kinds = history.given.map_or(allowed, Kinds::only).iter().filter(is_left);
    kinds.any(|kind| can_be(state, moves, &[chosen, &[(next, kind)]].concat()))
}

/// Checks each outcome of each fight with a hidden piece that has fought before, and gives the sets' sizes.
fn check_claims(start: &State, state: &State, verdicts: &[Verdict], earlier: &[Option<Seen>]) -> Vec<usize> {
    let mut sizes = Vec::new();
    let outcomes = [Outcome::Wins, Outcome::Loses, Outcome::Trades];
    for (mv, outcome) in state.legal_moves().into_iter().flat_map(|mv| outcomes.map(|outcome| (mv, outcome)))
    {
        let has_fought = |piece| {
            state.info_set().unwrap().fights().iter().any(|it| [it.attacker, it.defender].contains(&piece))
        };
        let is_of_veteran = |claim: &Seen| {
            claim.fight.is_some_and(|(defender, _)| {
                has_fought(if defender.seat() == Seat::P1 { claim.mover } else { defender })
            })
        };
        let Some(claim) = seen(state, mv, outcome).filter(is_of_veteran) else { continue };
        let written = format!("{mv}:{outcome}");
        let plies = state.contradicted(start, verdicts, &written.parse().unwrap());
        if play(&mut state.clone(), &written).is_ok() {
            assert_eq!(plies, [0; 0], "{written}");
            continue;
        }
        let moves: Vec<_> = plies.iter().map(|&ply| earlier[ply].unwrap()).chain([claim]).collect();
        assert!(!can_be(start, &moves, &[]), "{written} can follow {plies:?}");
        for spared in 0..plies.len() {
            let others = [&moves[..spared], &moves[spared + 1..]].concat();
            assert!(can_be(start, &others, &[]), "{written} does not need {} of {plies:?}", plies[spared]);
        }
        sizes.push(plies.len());
    }
    sizes
}

/// A game in which p2 attacks whenever it can, so that its pieces fight more than once. No flag is attacked.
fn fierce_game(referee: &mut State, rng: &mut Rng) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    while let Some(seat) = referee.status().turn().filter(|_| verdicts.len() < 90) {
        let target = |mv: &Move| if let Move::Play(_, to) = *mv { TwoSeats::square(to) } else { None };
        let mut moves = referee.legal_moves();
        moves.retain(|mv| target(mv).is_some_and(|to| !TwoSeats::MAP.headquarters.contains(to)));
        let is_attack = |mv: &&Move| target(mv).is_some_and(|to| referee.stand_ins().occupied().contains(to));
        let attack = moves.sample(rng, if seat == Seat::P2 { moves.len() } else { 3 }).find(is_attack);
        let Some(mv) = attack.or(moves.choose(rng)) else { break };
        verdicts.push(play(referee, &mv.to_string()).unwrap());
    }
    verdicts
}

#[test]
fn the_listed_moves_rule_a_claim_out_and_each_is_needed() {
    let (rules, mut sizes) = (rules_from(Mode::Dark, "RevealFlag=false"), Vec::new());
    for seed in 0..8 {
        // With the highest ranks in front, it soon matters how few of them there are.
        let layouts = ["DDGBBRRTTCCCPPPEEEMXXFLLL", "MGDDBBRRTTCCCPPPEEEXXFLLL"].map(|it| it.parse().ok());
        let layouts = [layouts[0], layouts[1], None, None];
        let mut referee = State::start(Mode::Dark, &rules, &Seed::from(0), &layouts).unwrap();
        let start = referee.masked(Seat::P1);
        let verdicts = fierce_game(&mut referee, &mut rng(seed));
        let (mut state, mut earlier) = (start.clone(), Vec::new());
        for (ply, verdict) in verdicts.iter().enumerate() {
            if ply % 3 == 2 {
                sizes.extend(check_claims(&start, &state, &verdicts[..ply], &earlier));
            }
            earlier.push(seen(&state, verdict.mv, verdict.outcome));
            play(&mut state, &verdict.annotated().to_string()).unwrap();
        }
    }
    let counts = [0, 1, 2].map(|wanted| sizes.iter().filter(|&&size| size.min(2) == wanted).count());
    assert!(counts.iter().all(|&count| count >= 3), "{counts:?}");
}
