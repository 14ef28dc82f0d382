//! The positions of a game that has been refereed. Following its verdicts is far quicker than judging it again.

use super::mailbox::{Mailbox, Occupant};
use crate::game::{Move, Outcome, Status, Verdict};
use crate::variants::Game;

/// A game at one of its plies.
#[derive(Clone)]
pub struct Playback<'a> {
    game: &'a Game,
    verdicts: &'a [Verdict],
    /// In flip play it makes the first moves too, until they have assigned the armies.
    referee: Option<Game>,
    pub mailbox: Mailbox,
    pub status: Status,
    pub ply: usize,
}

impl<'a> Playback<'a> {
    /// At `start`, which is the first position of `game`.
    pub fn new(game: &'a Game, start: &Game) -> Self {
        Self::with_pieces(game, start, Mailbox::new(&start.pieces()))
    }

    /// The same, for a caller that has the pieces of `start` at hand.
    pub fn with_pieces(game: &'a Game, start: &Game, mailbox: Mailbox) -> Self {
        let referee = mailbox.is_swapped.is_none().then(|| start.clone());
        Self { game, verdicts: game.verdicts(), referee, mailbox, status: start.status(), ply: 0 }
    }

    /// The verdict on the move from here.
    pub fn next_verdict(&self) -> Option<&'a Verdict> {
        self.verdicts.get(self.ply)
    }

    /// Makes the next move. It says whether anything but the move's two points may have changed.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let Some(verdict) = self.next_verdict() else { return false };
        (self.ply, self.status) = (self.ply + 1, verdict.status());
        if let Move::Play(from, to) = verdict.played() {
            let mailbox = &mut self.mailbox;
            match (verdict.outcome(), verdict.piece()) {
                (_, Some(piece)) => mailbox.put(from, Occupant::new(piece.army, Some(piece.letter), false)),
                (Outcome::Loses, _) => mailbox.put(from, Occupant::NONE),
                (Outcome::Trades, _) => [from, to].into_iter().for_each(|it| mailbox.put(it, Occupant::NONE)),
                (Outcome::Wins, _) => {
                    mailbox.put(to, Occupant::NONE);
                    mailbox.exchange(from, to);
                }
                _ => mailbox.exchange(from, to),
            }
        }
        let has_news = self.referee.is_some() || !verdict.flags().is_empty() || !verdict.outs().is_empty();
        if has_news {
            self.follow_news(verdict);
        }
        has_news
    }

    #[cold]
    fn follow_news(&mut self, verdict: &Verdict) {
        if let Some(mut referee) = self.referee.take()
            && referee.replay(&verdict.annotated()).is_ok()
        {
            self.mailbox = Mailbox::new(&referee.pieces());
            self.referee = self.mailbox.is_swapped.is_none().then_some(referee);
        } else if self.ply == self.verdicts.len() {
            // The pieces of the seat that goes out last stay on the board.
            self.mailbox = Mailbox::new(&self.game.pieces());
        } else {
            let before = self.mailbox.clone();
            for (point, occupant) in before.pieces() {
                if before.owner(occupant).is_some_and(|seat| verdict.outs().contains(&seat)) {
                    self.mailbox.put(point, Occupant::NONE);
                } else if verdict.flags().contains(&point) {
                    self.mailbox.put(point, Occupant::new(occupant.army(), Some('F'), false));
                }
            }
        }
    }
}
