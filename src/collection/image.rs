//! The criteria about the board and the seats, as they look on one board under one symmetry.

use super::mailbox::{Mailbox, Occupant};
use super::pattern::{FightPattern, Pattern, off_board};
use super::playback::Playback;
use super::symmetry::Symmetry;
use super::worded;
use crate::game::{Annotation, Geometry, Move, Outcome, Point, Result, Seat, Seats, Status, WrittenMove};
use crate::record::Claim;
use crate::variants::{Config, Game};

/// The criteria that change when the board is mirrored or turned.
#[derive(Clone, Debug, Default)]
pub struct Sought {
    pub pattern: Pattern,
    /// The moves that lead from the start position to the one that is sought.
    pub line: Option<Vec<WrittenMove>>,
    pub fights: Vec<FightPattern>,
    /// Any one will do.
    pub results: Vec<Claim>,
}

impl Sought {
    pub fn has_position(&self) -> bool {
        self.line.is_some() || !self.pattern.is_empty()
    }

    fn image(&self, symmetry: &Symmetry, geometry: &Geometry) -> Result<Self> {
        let written = |written: &WrittenMove| {
            let mv = symmetry.mv(written.mv).ok_or_else(|| match written.mv {
                Move::Play(from, to) => off_board(if symmetry.point(from).is_none() { from } else { to }),
                other => worded!(Syntax, "{0} names no seat of the game", "{0} 中的座位不在本局里", other),
            })?;
            let annotation = written.annotation.as_ref();
            let annotation = annotation.map(|said| Annotation {
                outcome: said.outcome,
                piece: said.piece,
                ..Annotation::default()
            });
            Ok(WrittenMove { annotation, ..mv.into() })
        };
        let claim = |&claim: &Claim| match claim {
            Claim::Won(seats) => {
                seats.iter().map(|seat| symmetry.seat(seat)).collect::<Option<_>>().map(Claim::Won)
            }
            other => Some(other),
        };
        let results: Vec<_> = self.results.iter().filter_map(claim).collect();
        if results.is_empty() && !self.results.is_empty() {
            return Err(worded!(Syntax, "the result names no seat of the game", "结果中的座位不在本局里"));
        }
        Ok(Self {
            pattern: self.pattern.image(symmetry, geometry.sites.len())?,
            line: self.line.as_ref().map(|line| line.iter().map(written).collect()).transpose()?,
            fights: self.fights.iter().map(|fight| fight.image(symmetry)).collect::<Result<_>>()?,
            results,
        })
    }
}

/// The position that a line leads to.
#[derive(Clone, Debug)]
struct Target {
    mailbox: Mailbox,
    status: Status,
}

/// What is sought, mirrored or turned.
#[derive(Debug)]
pub struct Image {
    /// The seat that stands for p1.
    pub seat: Seat,
    /// From a game's points and seats to those of the criteria.
    pub back: Symmetry,
    sought: Sought,
    /// In Chinese Checkers, where the line leads. In Junqi that depends on each game's own pieces.
    target: Option<Target>,
    /// The points that Junqi's pieces start on.
    start: Vec<Point>,
}

/// All images of what is sought, for the games of one variant and set of house rules.
#[derive(Debug)]
pub struct Images {
    pub geometry: Geometry,
    /// The symmetries that leave p1 in its place: none at all, and the mirror if that is allowed.
    pub reflections: Vec<Symmetry>,
    /// The one as written comes first. A refusal says why no game can match it.
    pub all: Vec<Result<Image>>,
}

impl Images {
    /// `seats` are those that may stand for p1, itself included.
    pub fn new(sought: &Sought, game: &Game, seats: Seats, is_mirrored: bool) -> Self {
        let (geometry, mirrors) = (game.geometry(), &[false, true][..=usize::from(is_mirrored)]);
        let (mut reflections, mut all) = (Vec::new(), Vec::new());
        for seat in seats.iter() {
            for &is_mirrored in mirrors {
                let symmetry = Symmetry::new(&geometry, seat, is_mirrored);
                all.push(Image::new(sought, game.config(), &geometry, seat, &symmetry));
                reflections.extend((seat == Seat::P1).then_some(symmetry));
            }
        }
        Self { geometry, reflections, all }
    }
}

impl Image {
    fn new(
        sought: &Sought,
        config: &Config,
        geometry: &Geometry,
        seat: Seat,
        symmetry: &Symmetry,
    ) -> Result<Self> {
        let (sought, start) = (sought.image(symmetry, geometry)?, Game::new(config)?);
        let first = Mailbox::new(&start.pieces());
        let line = sought.line.as_ref().filter(|_| !config.variant().is_junqi());
        let target = line.map(|line| follow(line, &start, &first, &start)).transpose()?;
        let start = first.pieces().map(|(point, _)| point).collect();
        Ok(Self { seat, back: symmetry.inverse(geometry), sought, target, start })
    }

    pub fn has_result(&self, status: Status) -> bool {
        self.sought.results.is_empty() || self.sought.results.iter().any(|claim| claim.agrees_with(status))
    }

    /// The first position of `game` that fits. `start` and `playback` are at its beginning.
    ///
    /// A refusal says why the line cannot be played there.
    pub fn position<'a>(
        &self,
        game: &Game,
        start: &Game,
        playback: &Playback<'a>,
    ) -> Result<Option<Playback<'a>>> {
        let own = self.own_target(game, start, playback)?;
        let (target, pattern) = (self.target.as_ref().or(own.as_ref()), &self.sought.pattern);
        let mut now = playback.clone();
        let mut has_material = pattern.has_material(&now.mailbox);
        loop {
            if has_material
                && pattern.has_points(&now.mailbox, now.status.turn())
                && target.is_none_or(|target| target.status == now.status && target.mailbox == now.mailbox)
            {
                return Ok(Some(now));
            }
            let Some(verdict) = now.next_verdict() else { return Ok(None) };
            if now.advance() || !matches!(verdict.outcome(), Outcome::Quiet | Outcome::Step | Outcome::Hop) {
                // No piece comes back.
                if target.is_some_and(|target| now.mailbox.total() < target.mailbox.total()) {
                    return Ok(None);
                }
                has_material = pattern.has_material(&now.mailbox);
            }
        }
    }

    fn own_target(&self, game: &Game, start: &Game, playback: &Playback) -> Result<Option<Target>> {
        let Some(line) = self.sought.line.as_ref().filter(|_| self.target.is_none()) else { return Ok(None) };
        if self.start.iter().any(|&point| playback.mailbox.at(point) == Occupant::NONE) {
            return Err(worded!(
                BadPosition,
                "it does not begin at the start position",
                "该局不是从初始局面开始的"
            ));
        } else if line.is_empty() {
            return Ok(Some(Target { mailbox: playback.mailbox.clone(), status: playback.status }));
        }
        follow(line, start, &playback.mailbox, game).map(Some)
    }

    /// The ply by which each of the fights has happened.
    pub fn fights(&self, playback: &Playback) -> Option<usize> {
        let (mut missing, mut now) = (self.sought.fights.clone(), playback.clone());
        while !missing.is_empty() {
            let verdict = now.next_verdict()?;
            if let (Move::Play(from, to), outcome @ (Outcome::Wins | Outcome::Loses | Outcome::Trades)) =
                (verdict.played(), verdict.outcome())
            {
                missing.retain(|fight| !fight.fits(now.mailbox.at(from), now.mailbox.at(to), outcome));
            }
            now.advance();
        }
        Some(now.ply)
    }
}

/// Plays `line` from `start`, whose pieces are `first`.
///
/// Where pieces are unknown, `game` tells how a move that it also has ends.
fn follow(line: &[WrittenMove], start: &Game, first: &Mailbox, game: &Game) -> Result<Target> {
    let mut now = start.clone();
    for (ply, written) in line.iter().enumerate() {
        now.replay(written).or_else(|refusal| {
            let same = game.verdicts().iter().find(|verdict| verdict.played() == written.mv);
            let retried = same.filter(|_| written.annotation.is_none()).map(|it| now.replay(&it.annotated()));
            retried.and_then(Result::ok).ok_or_else(|| refusal.at_ply(ply + 1))
        })?;
    }
    let mut playback = Playback::with_pieces(&now, start, first.clone());
    while playback.next_verdict().is_some() {
        playback.advance();
    }
    Ok(Target { mailbox: playback.mailbox, status: playback.status })
}
