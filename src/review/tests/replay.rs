//! Checks a reason by replaying its line with the referee alone.

use crate::checkers::Corner;
use crate::game::{Move, Outcome, Piece, Point, Seat, SiteKind, Status, Verdict};
use crate::review::{Explanation, Motif};
use crate::variants::Game;

fn piece_on(game: &Game, point: Point) -> Piece {
    game.pieces().into_iter().find(|piece| piece.point == point).unwrap()
}

/// The fewest steps between two holes, counted along the board's links.
fn steps(game: &Game, from: Point, to: Point) -> usize {
    let (links, mut reached) = (game.geometry().links, vec![from]);
    (0..20)
        .find(|_| {
            let is_there = reached.contains(&to);
            let touching = links.iter().filter(|link| link.ends.iter().any(|end| reached.contains(end)));
            reached = touching
                .flat_map(|link| link.ends)
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect();
            is_there
        })
        .unwrap()
}

/// How far a hole is from the far end of a seat's goal.
fn to_go(game: &Game, seat: Seat, point: Point) -> i32 {
    let goal = game.geometry().sites.into_iter().filter(|site| site.goal == Some(seat));
    let tip =
        goal.map(|site| site.point).find(|&it| Corner::ALL.iter().any(|corner| corner.tip().point() == it));
    steps(game, point, tip.unwrap()) as i32
}

/// The steps that the mover gains with its first so many moves of a line.
fn gain(game: &Game, line: &[Move], count: usize) -> i32 {
    let (seat, mut now, mut gains) = (game.mover().unwrap(), game.clone(), Vec::new());
    for &mv in line {
        if let (Move::Play(from, to), true) = (mv, now.mover() == Ok(seat)) {
            gains.push(to_go(game, seat, from) - to_go(game, seat, to));
        }
        now.play(&mv.into()).unwrap();
    }
    gains[..count].iter().sum()
}

/// A line as the referee played it.
struct Replay {
    seat: Seat,
    /// The game before the line's last move, and after it.
    before: Game,
    after: Game,
    last: Verdict,
    own_moves: usize,
}

impl Replay {
    fn new(game: &Game, line: &[Move]) -> Self {
        let (seat, mut after, mut own_moves, mut last) = (game.mover().unwrap(), game.clone(), 0, None);
        for &mv in line {
            own_moves += usize::from(after.mover() == Ok(seat) && mv != Move::Pass);
            last = Some((after.clone(), after.play(&mv.into()).unwrap()));
        }
        let (before, last) = last.unwrap();
        Self { seat, before, after, last, own_moves }
    }

    fn is_ours(&self, piece: &Piece) -> bool {
        self.before.geometry().seats[self.seat.index()].team.contains(piece.owner.unwrap())
    }

    fn winners(&self) -> Vec<Seat> {
        let Status::Over { winners, .. } = self.after.status() else { panic!("the game goes on") };
        winners.iter().collect()
    }

    /// Whether the piece fell in the last move, which is a fight of its own.
    fn has_fallen(&self, piece: &Piece) -> bool {
        let Move::Play(from, to) = self.last.played() else { panic!("no fight") };
        assert!([from, to].contains(&piece.point));
        match self.last.outcome() {
            Outcome::Wins => piece.point == to,
            Outcome::Loses => piece.point == from,
            outcome => {
                assert_eq!(outcome, Outcome::Trades);
                true
            }
        }
    }
}

/// Panics unless the reason is true of `game`, which has every piece and stands before the move.
pub fn check(game: &Game, played: &[Move], best: &[Move], reason: &Explanation) {
    use Motif::*;
    let Explanation { code, points, pieces, count, chance, line, .. } = reason;
    let is_missed = code.word().starts_with("misses-") || *code == Better;
    assert!(if is_missed { best } else { played }.starts_with(line));
    let replay = Replay::new(game, line);
    let (is_sure, mv) = (chance.is_none(), replay.last.played());
    let least = if matches!(code, RiskyAttack | ExposesPiece) { 0.2 } else { 0.5 };
    assert!(chance.is_none_or(|chance| (least..1.0).contains(&chance)));
    let board = match code {
        Better | NeglectsRear => game,
        StrandsPeg => &replay.after,
        _ => &replay.before,
    };
    for piece in pieces {
        let truth = piece_on(board, piece.point);
        assert!(truth.owner == piece.owner && (truth.letter == piece.letter || piece.letter == Some('U')));
    }
    let is_camp =
        |point| game.geometry().sites.iter().any(|it| it.point == point && it.kind == SiteKind::Camp);
    match code {
        MissesWin => assert!(replay.winners().contains(&replay.seat) && *count == Some(replay.own_moves)),
        AllowsWin => assert!(!replay.winners().is_empty() && !replay.winners().contains(&replay.seat)),
        AllowsDraw => assert!(replay.winners().is_empty()),
        OpensFlag => {
            assert!(
                pieces[0].letter == Some('F') && replay.is_ours(&pieces[0]) && replay.has_fallen(&pieces[0])
            );
        }
        LastEngineer | LosingAttack | HangsPiece | LosesPiece => {
            assert!(replay.is_ours(&pieces[0]) && (replay.has_fallen(&pieces[0]) || !is_sure));
            assert!(*code != LosingAttack || !is_sure || replay.last.outcome() == Outcome::Loses);
            assert!(
                *code != HangsPiece || piece_on(&Replay::new(game, &line[..1]).after, points[0]) == pieces[0]
            );
            let engineers = game
                .pieces()
                .into_iter()
                .filter(|it| (it.owner, it.letter) == (Some(replay.seat), Some('E')));
            assert!(*code != LastEngineer || pieces[0].letter == Some('E') && engineers.count() == 1);
        }
        WastesBomb => {
            assert!(pieces[0].letter == Some('X') && replay.has_fallen(&pieces[0]));
            assert!(!is_sure || "RTCPE".contains(piece_on(game, points[0]).letter.unwrap()));
        }
        MissesCapture => assert!(!replay.is_ours(&pieces[1]) && (replay.has_fallen(&pieces[1]) || !is_sure)),
        RiskyAttack | ExposesPiece | MissesAmbush | MissesTrade | MissesProbe => {
            let attacks = matches!(code, RiskyAttack | MissesTrade | MissesProbe);
            assert!(replay.is_ours(&pieces[0]) && !replay.is_ours(&pieces[1]));
            let [attacker, defender] = [!attacks, attacks].map(|theirs| pieces[usize::from(theirs)].point);
            assert_eq!(mv, Move::Play(attacker, defender));
            let [ours, theirs] = [0, 1].map(|index| replay.has_fallen(&pieces[index]));
            assert!(match code {
                MissesProbe => pieces[1].letter == Some('U'),
                MissesAmbush => theirs || !is_sure,
                MissesTrade => ours && theirs || !is_sure,
                _ => ours || !is_sure,
            });
        }
        YieldsCamp | MissesCamp => {
            assert!(mv == Move::Play(points[1], points[0]) && is_camp(points[0]));
            assert_eq!(replay.is_ours(&pieces[0]), *code == MissesCamp);
        }
        AllowsChain | MissesChain | MissesLadder => {
            assert_eq!((mv, Some(replay.last.path().len() - 1)), (Move::Play(points[0], points[1]), *count));
            assert_eq!(replay.is_ours(&pieces[0]), *code != AllowsChain);
            let mut other = game.clone();
            let mut instead = if is_missed { played } else { best }[..1].iter().chain(&line[1..]);
            let refused = instead.position(|&mv| other.play(&mv.into()).is_err());
            assert!(*code == MissesChain || refused == Some(line.len() - 1));
        }
        StrandsPeg => {
            let others = board
                .pieces()
                .into_iter()
                .filter(|it| it.owner == Some(replay.seat) && it.point != points[0]);
            assert_eq!(others.map(|peg| steps(game, points[0], peg.point)).min(), *count);
            assert!(*count >= Some(3));
        }
        NeglectsRear => {
            assert!(matches!(line[0], Move::Play(from, _) if from == points[1]));
            assert!(matches!(best[0], Move::Play(from, _) if from == points[0]));
            assert_eq!((piece_on(&replay.after, points[0]), replay.own_moves), (pieces[0], 2));
            let [rear, front] = [0, 1].map(|index| to_go(game, replay.seat, points[index]));
            assert_eq!(Some((rear - front) as usize), *count);
        }
        LosesGround => {
            let [slow, fast] = [played, best].map(|line| gain(game, line, replay.own_moves));
            assert_eq!(Some((fast - slow) as usize), *count);
        }
        Better => {}
    }
}
