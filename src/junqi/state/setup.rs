//! Validation: from unchecked pieces on points to a `GameState`.

use arrayvec::ArrayVec;

use super::{GameState, Knowledge};
use crate::game::{Detail, ErrorCode, Phrase, Reason, Referee, Result, Seat, Seats, Status, phrase, refusal};
use crate::junqi::hidden::{Event, Pool, STAND_IN, StartingPiece};
use crate::junqi::position::{Aftermath, Colors, Truth};
use crate::junqi::zone::misplaced;
use crate::junqi::{
    ARMY_SIZE, Bitboard, Board, FourSeats, InfoSet, Kind, Kinds, Mode, Piece, Position, Rules, Square,
};

/// What a FEN says stands on a point. A piece's seat is its digit there.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    FaceUp(Piece),
    FaceDown(Piece),
    /// `2U`.
    Hidden(Seat),
    /// `0U`.
    Unseen,
}

impl Occupant {
    fn piece(self) -> Option<Piece> {
        match self {
            Self::FaceUp(piece) | Self::FaceDown(piece) => Some(piece),
            Self::Hidden(_) | Self::Unseen => None,
        }
    }
}

/// A position as it was written down.
pub struct Setup {
    pub rules: Rules,
    pub occupants: ArrayVec<(Square, Occupant), { FourSeats::SQUARES }>,
    pub turn: Seat,
    pub quiet: u32,
    /// By seat; empty for none.
    pub skips: Vec<u8>,
    pub colors: Option<Colors>,
    pub pool: Option<Vec<Piece>>,
    pub result: Option<Status>,
}

/// The pieces of both armies that are not among `named`.
pub fn all_but(named: impl Iterator<Item = Piece>) -> Vec<Piece> {
    let armies = [Seat::P1, Seat::P2].into_iter();
    let mut pieces: Vec<Piece> =
        armies.flat_map(|army| Kind::army().map(move |kind| Piece::new(army, kind))).collect();
    for piece in named {
        pieces.iter().position(|&other| other == piece).map(|index| pieces.remove(index));
    }
    pieces
}

impl Setup {
    /// Refuses what cannot be a position, and runs the checks for the end on the rest.
    pub fn validate<B: Board>(self) -> Result<GameState<B>> {
        debug_assert_eq!(self.rules.mode.seats(), B::SEATS);
        self.check_counts()?;
        let mut state = GameState { position: self.place::<B>()?, knowledge: Knowledge::Complete };
        let pool = self.pool(&state.position)?;
        let flagless = self.flagless(&state.position, pool.as_ref());
        self.seat_players(&mut state.position, flagless)?;
        let flagless = flagless.iter().filter(|&seat| state.playing().contains(seat)).collect();
        if self.rules.mode.is_secret() {
            state.knowledge = Knowledge::Armies(Box::new(self.info_set(&state.position, flagless)?));
        } else if let Some(pool) = &pool {
            if pool.cases(&state.position, None).is_empty() {
                return Err(refusal!(positions::NO_ROOM_FOR_FLAGS));
            }
            state = GameState::with_pool(state.position, pool.clone());
        }
        if state.position.is_over() {
            return Ok(state);
        }
        if self.rules.mode.is_secret() {
            let unclear = |_| refusal!(positions::RESULT_NEEDED);
            let verdict = state.follow(&[Event::Start(flagless)], None).map_err(unclear)?;
            if !verdict.outs().is_empty() || state.position.is_over() {
                // Other processes start from the FEN as it is now, and must know the same.
                return Self::read::<B>(self.rules, &state.fen())?.validate();
            } else if !state.needs_annotations() {
                return Ok(state.deferring());
            }
        } else {
            state.position.settle(Aftermath { flagless, fighters: None }, &mut Truth::default());
        }
        Ok(state)
    }

    fn owner(&self, seat: Seat) -> Phrase {
        if self.rules.mode == Mode::Flip {
            phrase!("army {0}", "{0} 号色", seat.number())
        } else {
            seat.phrase()
        }
    }

    fn named(&self) -> impl Iterator<Item = Piece> {
        self.occupants.iter().filter_map(|(_, occupant)| occupant.piece())
    }

    fn check_counts(&self) -> Result<()> {
        let mut counts = [0_usize; Piece::INDICES];
        let pieces = || self.named().chain(self.pool.iter().flatten().copied());
        pieces().for_each(|piece| counts[piece.index()] += 1);
        if let Some(piece) = pieces().find(|piece| counts[piece.index()] > usize::from(piece.kind().count()))
        {
            let (owner, found) = (self.owner(piece.seat()), piece.kind().counted(counts[piece.index()]));
            return Err(refusal!(layouts::TOO_MANY_OF_KIND, owner, found, piece.kind().count()));
        }
        Ok(())
    }

    fn place<B: Board>(&self) -> Result<Position<B>> {
        let any_face_up = self.occupants.iter().any(|(_, occupant)| matches!(occupant, Occupant::FaceUp(_)));
        let is_decided = any_face_up || self.rules.mode != Mode::Flip;
        let colors = self.colors.unwrap_or(if is_decided { Colors::Straight } else { Colors::FRESH });
        let mut position = Position::<B>::empty(self.rules, self.turn, self.quiet, colors);
        for &(square, occupant) in &self.occupants {
            let stranded = match occupant {
                Occupant::FaceUp(piece) => {
                    position.put(square, position.recolored(piece));
                    (!piece.kind().can_move()).then_some(Some(piece.kind()))
                }
                Occupant::Hidden(seat) => {
                    position.put(square, Piece::new(seat, STAND_IN));
                    None
                }
                Occupant::FaceDown(_) | Occupant::Unseen => {
                    position.lay(
                        square,
                        position.recolored(occupant.piece().unwrap_or(Piece::new(Seat::P1, STAND_IN))),
                    );
                    Some(None)
                }
            };
            if let Some(kind) = stranded.filter(|_| B::MAP.camps.contains(square)) {
                let what =
                    kind.map_or_else(|| phrase!("face-down piece", "未翻开的棋子"), |kind| kind.phrase());
                return Err(refusal!(positions::STRANDED_IN_CAMP, B::point(square), what));
            }
        }
        position.hold_if_unclaimed();
        if !position.is_claimed() && position.face_down().is_empty() && any_face_up {
            return Err(refusal!(positions::NOTHING_TO_FLIP));
        }
        for (seat, &count) in B::seats().iter().zip(&self.skips) {
            if count >= self.rules.skip_limit {
                return Err(refusal!(positions::TOO_MANY_SKIPS, seat, count, self.rules.skip_limit));
            }
            position.add_skips(seat, count);
        }
        match B::seats().iter().find(|&seat| position.army(seat).count() as usize > ARMY_SIZE) {
            Some(seat) => Err(refusal!(layouts::TOO_MANY_PIECES, seat, position.army(seat).count())),
            None => Ok(position),
        }
    }

    fn pool<B: Board>(&self, position: &Position<B>) -> Result<Option<Pool<B>>> {
        let unseen = self.occupants.iter().filter(|(_, occupant)| *occupant == Occupant::Unseen);
        let squares: B::Bits = unseen.map(|&(square, _)| square).collect();
        if squares.is_empty() && self.pool.is_none() {
            return Ok(None);
        }
        let pieces = self.pool.clone().unwrap_or_else(|| all_but(self.named()));
        match squares.count() as usize {
            _ if position.face_down().is_empty() => Err(refusal!(positions::IDLE_POOL)),
            count if count > pieces.len() => Err(refusal!(positions::POOL_TOO_SMALL, count, pieces.len())),
            _ => Ok(Some(Pool::new(squares, pieces))),
        }
    }

    /// The seats that have nothing that can be a flag.
    fn flagless<B: Board>(&self, position: &Position<B>, pool: Option<&Pool<B>>) -> Seats {
        let pieces = self.named().chain(pool.into_iter().flat_map(|pool| pool.pieces().iter().copied()));
        let named =
            pieces.filter(|piece| piece.kind() == Kind::Flag).map(|flag| position.recolored(flag).seat());
        let hidden = self.occupants.iter().filter_map(|&(square, occupant)| match occupant {
            Occupant::Hidden(seat) if allowed::<B>(seat, square, false).contains(Kind::Flag) => Some(seat),
            _ => None,
        });
        named.chain(hidden).fold(B::seats(), Seats::without)
    }

    /// Marks the seats that went out earlier, and takes the result that the FEN states.
    fn seat_players<B: Board>(&self, position: &mut Position<B>, flagless: Seats) -> Result<()> {
        let has_flag = |seat| !flagless.contains(seat);
        if !B::seats().iter().any(has_flag) {
            return Err(refusal!(positions::NO_FLAGS));
        }
        let (winners, reason) = match self.result {
            Some(Status::Over { winners, reason }) => (winners, Some(reason)),
            _ => (Seats::NONE, None),
        };
        for seat in B::seats().iter() {
            let left_earlier =
                position.army(seat).is_empty() && B::team(seat).iter().any(has_flag) && B::SEATS > 2;
            let lost = match reason {
                None | Some(Reason::Quiet | Reason::Agreed | Reason::Repetition) => false,
                Some(_) => !winners.contains(seat),
            };
            if left_earlier || lost {
                position.mark_out(seat);
            }
        }
        let Some(reason) = reason else { return Ok(()) };
        let can_happen = match reason {
            Reason::Goal | Reason::Limit => false,
            Reason::Repetition => self.rules.repetition_draws && winners.is_empty(),
            Reason::Agreed => winners.is_empty(),
            Reason::Immobile | Reason::Quiet => true,
            _ => !winners.is_empty(),
        };
        let needs_flag = !(self.rules.immobile_first && reason == Reason::Immobile);
        if !can_happen || winners.iter().any(|seat| B::team(seat) != winners) {
            return Err(refusal!(positions::RESULT_AGAINST_RULES, winners, reason.word()));
        } else if needs_flag && !winners.is_empty() && !winners.iter().any(has_flag) {
            return Err(refusal!(positions::WINNER_WITHOUT_FLAG, winners));
        }
        position.declare(winners, reason);
        Ok(())
    }

    fn info_set<B: Board>(&self, position: &Position<B>, flagless: Seats) -> Result<InfoSet> {
        let is_fresh = self.quiet == 0
            && self.result.is_none()
            && B::seats().iter().all(|seat| position.army(seat) == B::zone(seat) - B::MAP.camps);
        let hidden = self.occupants.iter().filter(|(_, occupant)| occupant.piece().is_none());
        let hidden: B::Bits = hidden.map(|&(square, _)| square).collect();
        let mut info_set = InfoSet::new(self.rules);
        for seat in B::seats().iter() {
            let mut entries = Vec::with_capacity(ARMY_SIZE);
            for (square, piece) in position.pieces(position.army(seat)) {
                let given = (!hidden.contains(square)).then(|| piece.kind());
                let allowed = allowed::<B>(seat, square, is_fresh);
                if let Some(kind) = given.filter(|&kind| !allowed.contains(kind)) {
                    let found =
                        phrase!("{0} has a {1} on {2}", " {0} 的{1}在 {2}", seat, kind, B::point(square));
                    return Err(misplaced(kind, found).with_code(ErrorCode::BadPosition));
                }
                entries.push(StartingPiece { square, given, allowed });
            }
            let in_play =
                !position.is_over() && position.playing().contains(seat) && !flagless.contains(seat);
            info_set.enlist(seat, &entries, in_play);
        }
        if !hidden.is_empty() && !info_set.is_solvable() {
            return Err(refusal!(positions::NO_ARMY_FITS));
        }
        Ok(info_set)
    }
}

/// The kinds of a seat's that can stand on a square in dark and team play.
fn allowed<B: Board>(seat: Seat, square: Square, is_fresh: bool) -> Kinds {
    match B::zone_point(square) {
        Some((_, point)) if is_fresh => point.allows(),
        Some((owner, point)) if owner == seat => point.allows() | Kinds::MOVING,
        _ => Kinds::MOVING,
    }
}
