//! Checks a reason by replaying its line with the referee alone.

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

/// The verdict on a move that is made out of turn.
fn out_of_turn(game: &Game, from: Point, to: Point) -> crate::Result<Verdict> {
    let mut fields: Vec<_> = game.fen().split(' ').map(str::to_owned).collect();
    fields[1] = piece_on(game, from).owner.unwrap().to_string();
    Game::from_fen(game.config(), &fields.join(" "))?.play(&Move::Play(from, to).into())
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
pub fn check(game: &Game, played: Move, best: Move, reason: &Explanation) {
    use Motif::*;
    let Explanation { code, points, pieces, count, chance, line, .. } = reason;
    let is_missed = code.word().starts_with("misses-") || *code == Better;
    assert_eq!(line[0], if is_missed { best } else { played });
    let replay = Replay::new(game, line);
    let (is_sure, mv) = (chance.is_none(), replay.last.played());
    assert!(chance.is_none_or(|chance| (0.5..1.0).contains(&chance)));
    let board = match code {
        Better => game,
        ExposesPiece | MissesThreat | StrandsPeg => &replay.after,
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
        ExposesPiece | MissesThreat => {
            assert_eq!(replay.is_ours(&piece_on(board, points[0])), *code == ExposesPiece);
            let can_move = !"LF".contains(piece_on(board, points[1]).letter.unwrap());
            let falls =
                can_move && out_of_turn(board, points[1], points[0]).unwrap().outcome() != Outcome::Loses;
            assert!(falls || !is_sure);
        }
        YieldsCamp | MissesCamp => {
            assert!(mv == Move::Play(points[1], points[0]) && is_camp(points[0]));
            assert_eq!(replay.is_ours(&pieces[0]), *code == MissesCamp);
        }
        AllowsChain | MissesChain | MissesLadder => {
            assert_eq!((mv, Some(replay.last.path().len() - 1)), (Move::Play(points[0], points[1]), *count));
            assert_eq!(replay.is_ours(&pieces[0]), *code != AllowsChain);
            let mut other = game.clone();
            let mut instead = std::iter::once(if is_missed { &played } else { &best }).chain(&line[1..]);
            assert!(*code == MissesChain || instead.any(|&mv| other.play(&mv.into()).is_err()));
        }
        StrandsPeg => {
            let others = board
                .pieces()
                .into_iter()
                .filter(|it| it.owner == Some(replay.seat) && it.point != points[0]);
            assert_eq!(others.map(|peg| steps(game, points[0], peg.point)).min(), *count);
            assert!(*count >= Some(3));
        }
        Better => {}
    }
}
