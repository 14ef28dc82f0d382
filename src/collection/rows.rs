//! A game as a row for each move.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::mailbox::Occupant;
use super::playback::Playback;
use super::{PositionKey, Tally, key};
use crate::game::{Move, Outcome, Point, Seat, Seats, Verdict};
use crate::junqi::Kind;
use crate::variants::Game;

/// One move of a game, with the pieces that took part.
///
/// ```
/// use qiju::{MoveRow, Record};
///
/// let layout = "MGBRDCTPDBXERXTCEPLCLFLPE";
/// let record: Record = format!("junqi-open setup1={layout} setup2={layout} startpos moves a6a7").parse()?;
/// let game = record.game()?;
/// let row = MoveRow::all_of(&game).next().unwrap();
/// assert_eq!((row.piece.as_deref(), row.target.as_deref()), (Some("commander"), Some("division")));
/// assert_eq!(row.key, game.restarted().key());
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveRow {
    /// The move's number, from 1.
    pub ply: usize,
    /// The seat that moved, or that gave up.
    pub seat: Seat,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Where it began, if it was made on the board.
    pub from: Option<Point>,
    /// Where it went.
    pub to: Option<Point>,
    /// What it did.
    pub outcome: Outcome,
    /// The English name of the piece that moved, or `peg`, or `unknown`.
    pub piece: Option<Cow<'static, str>>,
    /// The same for the piece that was attacked, swapped with or turned up.
    pub target: Option<Cow<'static, str>>,
    /// The seat that plays the target.
    pub target_seat: Option<Seat>,
    /// The seats that the move put out.
    pub out: Seats,
    /// The key of the position before the move.
    pub key: PositionKey,
    /// What `seat` got from the game: 1, 0.5 or 0. `None` if the game is unfinished.
    pub score: Option<f64>,
}

impl MoveRow {
    /// The rows of a game, with all that it was given.
    pub fn all_of(game: &Game) -> impl Iterator<Item = Self> {
        let mut now = Playback::new(game, &game.restarted());
        let mut pieces = key::of_pieces(&now.mailbox);
        std::iter::from_fn(move || {
            let verdict = now.next_verdict()?;
            let mut row = Self::before(verdict, &now, game, pieces)?;
            let (from, to) = (row.from, row.to);
            let touched = |now: &Playback| {
                let points = from.into_iter().chain(to.filter(|_| to != from));
                points.fold(0, |key, point| key ^ key::of_point(&now.mailbox, point))
            };
            pieces ^= touched(&now);
            pieces = if now.advance() { key::of_pieces(&now.mailbox) } else { pieces ^ touched(&now) };
            if let Some(piece) = verdict.piece() {
                let turned = Occupant::new(piece.army, Some(piece.letter), false);
                (row.piece, row.target, row.target_seat) = (None, name(turned), now.mailbox.owner(turned));
            }
            Some(row)
        })
    }

    fn before(verdict: &Verdict, now: &Playback, game: &Game, pieces: u64) -> Option<Self> {
        let (mv, turn) = (verdict.played(), now.status.turn()?);
        let seat = if let Move::GiveUp(seat, _) = mv { seat } else { turn };
        let (from, to) = if let Move::Play(from, to) = mv { (Some(from), Some(to)) } else { (None, None) };
        let [piece, target] = [from, to].map(|point| point.map_or(Occupant::NONE, |it| now.mailbox.at(it)));
        let mut tally = Tally::default();
        tally.add(game.status(), seat);
        Some(Self {
            ply: now.ply + 1,
            seat,
            mv,
            from,
            to,
            outcome: verdict.outcome(),
            piece: name(piece),
            target: name(target),
            target_seat: now.mailbox.owner(target),
            out: verdict.outs().iter().copied().collect(),
            key: PositionKey::new(game.variant(), now.status, pieces),
            score: tally.score(),
        })
    }
}

/// Words, since a column of only the letters `T` and `F` would be read as true and false.
fn name(occupant: Occupant) -> Option<Cow<'static, str>> {
    match occupant.code() {
        Occupant::PEG => Some("peg"),
        Occupant::UNKNOWN => Some("unknown"),
        _ => occupant.kind().map(Kind::english),
    }
    .map(Cow::Borrowed)
}
