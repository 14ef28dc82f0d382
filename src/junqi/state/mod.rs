//! The referee: a position with all that this process knows about it.

mod annotation;
mod backlog;
mod contradiction;
mod encoding;
mod fen;
mod legality;
mod play;
mod setup;
mod start;

use self::backlog::Backlog;
use super::board::geometry;
use super::hidden::{Pool, STAND_IN};
use super::{Action, Bitboard, Board, InfoSet, Kind, Kinds, Mode, Position, Rules, Sampler, Square};
use crate::game::perft::Brake;
use crate::game::sort::CompactSort;
use crate::game::{
    self, AnnotationMode, Belief, Geometry, Move, Point, Reason, Referee, Result, Rng, Seat, Seats, Status,
    Verdict, WrittenMove, refusal,
};

/// A game of Junqi at one moment. It is a referee if it was given every piece, and a player if not.
#[derive(Clone, Debug, PartialEq)]
pub struct GameState<B: Board> {
    /// Pieces that were not given have stand-ins here.
    position: Position<B>,
    knowledge: Knowledge<B>,
}

#[derive(Clone, Debug)]
enum Knowledge<B: Board> {
    /// Open play, or flip play with every piece given.
    Complete,
    /// Dark and team play.
    Armies(Box<InfoSet>),
    /// The same with every piece given, until somebody asks what has been seen.
    Deferred(Box<Backlog<B>>),
    /// Flip play with pieces that were not given.
    FaceDown(Pool<B>),
}

impl<B: Board> Knowledge<B> {
    fn info_set(&self) -> Option<&InfoSet> {
        match self {
            Self::Armies(info_set) => Some(info_set),
            Self::Deferred(backlog) => backlog.info_set(),
            Self::Complete | Self::FaceDown(_) => None,
        }
    }

    fn pool(&self) -> Option<&Pool<B>> {
        if let Self::FaceDown(pool) = self { Some(pool) } else { None }
    }
}

impl<B: Board> PartialEq for Knowledge<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.info_set(), self.pool()) == (other.info_set(), other.pool())
    }
}

impl<B: Board> GameState<B> {
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    /// The position, if every piece on the board was given.
    pub fn position(&self) -> Option<&Position<B>> {
        (!self.needs_annotations()).then_some(&self.position)
    }

    /// The position with made-up kinds for the pieces that were not given. They depend on nothing hidden.
    pub fn stand_ins(&self) -> &Position<B> {
        &self.position
    }

    /// In dark and team play, what has been seen of each piece.
    pub fn info_set(&self) -> Option<&InfoSet> {
        self.knowledge.info_set()
    }

    /// Draws positions that fit all that this state knows, each arrangement as likely as any other.
    pub fn sampler(&self, rng: &mut Rng) -> Sampler<B> {
        match (self.info_set(), self.knowledge.pool()) {
            (Some(info_set), _) => Sampler::of_armies(self.position, info_set, rng),
            (_, Some(pool)) => Sampler::of_pool(self.position, pool),
            _ => Sampler::certain(self.position),
        }
    }

    /// The squares whose pieces were not given.
    fn unknown(&self) -> B::Bits {
        match &self.knowledge {
            Knowledge::Complete | Knowledge::Deferred(_) => B::Bits::EMPTY,
            Knowledge::Armies(info_set) => info_set.unknown().map(|(square, _)| square).collect(),
            Knowledge::FaceDown(pool) => pool.squares(),
        }
    }

    /// Whether some arrangement makes the face-up piece on `square` one of these kinds.
    fn may_be(&self, square: Square, kinds: Kinds) -> bool {
        match self.info_set() {
            Some(info_set) => info_set.on(square).is_some_and(|history| info_set.may_be(history, kinds)),
            None => self.position.piece(square).is_some_and(|piece| kinds.contains(piece.kind())),
        }
    }

    /// A state that knows `pool`, with stand-ins that depend on nothing else.
    fn with_pool(position: Position<B>, pool: Pool<B>) -> Self {
        // Pieces left over after the last `0U` still count: for all that a seat knows, they lie face down.
        if position.face_down().is_empty() || pool.pieces().is_empty() {
            return Self { position, knowledge: Knowledge::Complete };
        }
        let position = pool.cases(&position, None).first().copied().unwrap_or(position);
        Self { position, knowledge: Knowledge::FaceDown(pool) }
    }

    /// Positions that between them have every move that some arrangement allows.
    fn cases(&self) -> Vec<Position<B>> {
        if let Knowledge::FaceDown(pool) = &self.knowledge {
            return pool.cases(&self.position, None);
        }
        let mut position = self.position;
        for square in (self.unknown() & position.movers(position.turn())).squares() {
            if self.may_be(square, Kinds::only(Kind::Engineer)) {
                position.set_kind(square, Kind::Engineer);
            } else if !self.may_be(square, Kinds::MOVING) {
                position.set_kind(square, Kind::Mine);
            }
        }
        vec![position]
    }
}

impl<B: Board> Referee for GameState<B> {
    #[inline]
    fn status(&self) -> Status {
        self.position.status()
    }

    fn playing(&self) -> Seats {
        self.position.playing()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut actions = Vec::new();
        for position in self.cases() {
            position.for_each_action(|action| actions.push(action));
        }
        if actions.is_empty() && self.rules().stuck_seats_skip() {
            return vec![Move::Skip(self.position.turn())];
        }
        actions.sort_unstable();
        actions.dedup();
        actions.into_iter().map(Action::named::<B>).collect()
    }

    #[inline]
    fn play(&mut self, written: &WrittenMove, annotation_mode: AnnotationMode) -> Result<Verdict> {
        self.judge(written, annotation_mode)
    }

    fn contradicted(&self, start: &Self, verdicts: &[Verdict], refused: &WrittenMove) -> Vec<usize> {
        match start.info_set() {
            Some(_) => self.contradicted_by_fights(start, verdicts, refused),
            None => self.contradicted_by_flips(verdicts, refused),
        }
        .unwrap_or_default()
    }

    fn path(&self, from: Point, to: Point) -> Vec<Point> {
        B::square(from).zip(B::square(to)).map_or_else(Vec::new, |(from, to)| self.route(Action { from, to }))
    }

    #[inline]
    fn repetition_key(&self) -> Option<u64> {
        self.rules().repetition_draws.then(|| self.position.public_key())
    }

    fn end_by_repetition(&mut self) {
        self.position.declare(Seats::NONE, Reason::Repetition);
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn pieces(&self) -> Vec<game::Piece> {
        let (position, unknown) = (&self.position, self.unknown());
        let describe = |square| {
            let piece = position.piece(square)?;
            let (known, face_down) = (!unknown.contains(square), position.face_down().contains(square));
            let army_known = known || !face_down;
            Some(game::Piece {
                point: B::point(square),
                army: if army_known { position.recolored(piece).seat().number() as u8 } else { 0 },
                owner: (army_known && position.is_claimed()).then_some(piece.seat()),
                letter: Some(if known { piece.kind().letter() } else { 'U' }),
                face_down,
            })
        };
        let mut pieces = Vec::with_capacity(position.occupied().count() as usize);
        B::rows().for_each(|row| pieces.extend(row.filter_map(describe)));
        pieces
    }

    fn geometry(&self) -> Geometry {
        geometry::<B>(self.rules())
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut position = self.position;
        let Some(mut info_set) = self.info_set().cloned().map(Box::new) else {
            return Self::with_pool(position, Pool::of(&position, self.knowledge.pool()));
        };
        info_set.mask(if self.rules().mode == Mode::Team4 { B::team(seat) } else { Seats::only(seat) });
        info_set.unknown().for_each(|(square, _)| position.set_kind(square, STAND_IN));
        Self { position, knowledge: Knowledge::Armies(info_set) }
    }

    fn knows_pieces_of(&self, seat: Seat) -> bool {
        !self.unknown().meets(self.position.army(seat))
    }

    #[inline]
    fn needs_annotations(&self) -> bool {
        match &self.knowledge {
            Knowledge::Complete | Knowledge::Deferred(_) => false,
            Knowledge::Armies(info_set) => !info_set.is_complete(),
            Knowledge::FaceDown(pool) => !pool.squares().is_empty(),
        }
    }

    fn beliefs(&self) -> Vec<Belief> {
        let belief = |square, chances| Belief { point: B::point(square), chances };
        let mut beliefs: Vec<Belief> = match &self.knowledge {
            Knowledge::Complete | Knowledge::Deferred(_) => Vec::new(),
            Knowledge::Armies(info_set) => {
                let named =
                    |chances| Kind::ALL.iter().map(|kind| kind.letter().into()).zip(chances).collect();
                info_set
                    .chances()
                    .into_iter()
                    .map(|(square, chances)| belief(square, named(chances)))
                    .collect()
            }
            Knowledge::FaceDown(pool) => {
                let chances = pool.chances(&self.position).into_iter();
                let named: Vec<_> = chances.map(|(piece, chance)| (piece.to_string(), chance)).collect();
                pool.squares().squares().map(|square| belief(square, named.clone())).collect()
            }
        };
        beliefs.order_by_key(|belief| belief.point);
        beliefs
    }

    fn perft(&self, depth: u32, brake: &Brake) -> Result<Vec<(Move, u64)>> {
        match self.position() {
            Some(position) => Ok(position.divide(depth, brake)),
            None if depth == 1 => Ok(self.legal_moves().into_iter().map(|mv| (mv, 1)).collect()),
            None => Err(refusal!(moves::PERFT_OF_UNKNOWN)),
        }
    }
}
