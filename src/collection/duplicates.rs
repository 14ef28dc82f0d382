//! Telling which games are the same.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::mailbox::{Mailbox, POINTS, index};
use super::symmetry::Symmetry;
use super::{Criteria, worded};
use crate::game::{Move, Result};
use crate::variants::Game;

const MAX_GAMES: usize = 100_000_000;

/// A hash of a game's variant, first position, moves and verdicts. It holds only within one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// If the criteria allow mirror images, a game and its image have the same one.
    pub fn of(game: &Game, criteria: &Criteria) -> Self {
        let (start, images) = (game.restarted(), criteria.images(game));
        let mailbox = Mailbox::new(&start.pieces());
        let bytes = images.reflections.iter().filter_map(|image| spelt(game, &start, &mailbox, image)).min();
        let mut hasher = DefaultHasher::new();
        (game.variant(), game.status().reason(), &bytes).hash(&mut hasher);
        // The hasher's state has 256 bits, so a further byte brings out a second half.
        Self([0, 1].map(|half| {
            hasher.write_u8(half);
            hasher.finish()
        }))
    }
}

/// The game's image as bytes. `None` if a seat has no image.
fn spelt(game: &Game, start: &Game, mailbox: &Mailbox, symmetry: &Symmetry) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(POINTS + 2 + 5 * game.plies());
    bytes.resize(POINTS, 0);
    for (point, occupant) in mailbox.pieces() {
        bytes[index(symmetry.point(point)?)] = occupant.in_army(symmetry.army(occupant.army())?).byte();
    }
    let first = start.status().turn().map_or(Some(0), |seat| Some(symmetry.seat(seat)?.number()))?;
    bytes.extend([first as u8, u8::from(mailbox.is_swapped == Some(true))]);
    for verdict in game.verdicts() {
        match symmetry.mv(verdict.played())? {
            Move::Play(from, to) => {
                let [from, to] = [from, to].map(|point| (index(point) as u16).to_be_bytes());
                bytes.extend_from_slice(&[from[0], from[1], to[0], to[1], verdict.outcome() as u8]);
            }
            word => bytes.extend_from_slice(word.to_string().as_bytes()),
        }
        verdict.piece().inspect(|piece| bytes.extend_from_slice(&[piece.army, piece.letter as u8]));
    }
    Some(bytes)
}

/// The games met so far, to tell duplicates by. Tags, comments and house rules make no difference.
///
/// ```
/// use qiju::{Criteria, Duplicates, Record};
///
/// let (mut duplicates, mut criteria) = (Duplicates::default(), Criteria::default());
/// criteria.set_mirror(true);
/// let mut is_new = |text: &str| duplicates.is_new(&text.parse::<Record>()?.game()?, &criteria);
/// assert!(is_new("cc2 id=1 startpos moves d1e5")?);
/// assert!(!is_new("cc2 id=2 startpos moves d4e9")?);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Duplicates(BTreeSet<Fingerprint>);

impl Duplicates {
    /// Notes a game, and says whether it is the first of its kind. If `criteria` allow mirror images, those count
    /// as the same game.
    pub fn is_new(&mut self, game: &Game, criteria: &Criteria) -> Result<bool> {
        self.note(Fingerprint::of(game, criteria))
    }

    pub(crate) fn note(&mut self, game: Fingerprint) -> Result<bool> {
        if self.0.len() >= MAX_GAMES {
            return Err(worded!(
                TooLong,
                "at most {0} games can be told apart",
                "最多只能区分 {0} 局",
                MAX_GAMES
            ));
        }
        Ok(self.0.insert(game))
    }
}
