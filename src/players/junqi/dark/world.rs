//! A determinisation: one arrangement of all the pieces, with what each seat would believe in it.

use super::board_info::BoardInfo;
use super::marginals::{Marginals, Threat};
use super::observer::Observer;
use super::public::{Clash, PublicState};
use crate::game::{Outcome, Seat};
use crate::junqi::{ARMY_SIZE, Action, Arrangement, Bitboard, Board, Kind, Mode, PieceId, Position, Square};
use crate::players::junqi::per_kind::PerKind;

pub struct World<'a, B: Board> {
    pub position: Position<B>,
    pub public: PublicState<B>,
    pub board: &'a BoardInfo,
    /// For each seat in turn, its estimate of each rival army.
    marginals: Vec<Marginals>,
}

impl<'a, B: Board> World<'a, B> {
    /// `position` is where `observer` has got to. Its kinds are replaced by those of `arrangement`.
    pub fn new(observer: &Observer<'a, B>, mut position: Position<B>, arrangement: &Arrangement) -> Self {
        for (square, piece) in observer.public.pieces(position.occupied()) {
            position.set_kind(square, arrangement[piece]);
        }
        let armies = B::seats().iter().flat_map(|seat| B::rivals(seat).iter());
        let marginals = armies.map(|army| Marginals::new(observer.priors[army.index()])).collect();
        let mut world = Self { position, public: observer.public, board: observer.board, marginals };
        for clash in &observer.clashes {
            world.learn(clash, clash.pieces.map(|piece| arrangement[piece]));
        }
        world
    }

    /// Becomes a copy of another world of the same game, without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.position, self.public) = (other.position, other.public);
        self.marginals.copy_from_slice(&other.marginals);
    }

    pub fn duplicate(&self) -> Self {
        Self { marginals: self.marginals.clone(), ..*self }
    }

    #[inline(always)]
    fn slot(seat: Seat, army: Seat) -> usize {
        seat.index() * (B::SEATS / 2) + army.index() / 2
    }

    /// Whether `seat` is shown the pieces of `army`.
    #[inline(always)]
    pub fn sees(&self, seat: Seat, army: Seat) -> bool {
        seat == army || self.board.rules.mode == Mode::Team4 && B::team(seat).contains(army)
    }

    /// Brings the seat's estimates of its rivals up to date.
    #[inline]
    pub fn refresh(&mut self, seat: Seat) {
        B::rivals(seat).iter().for_each(|army| self.refresh_army(seat, army));
    }

    #[inline]
    pub fn refresh_army(&mut self, seat: Seat, army: Seat) {
        self.marginals[Self::slot(seat, army)].refresh(self.public.army(army), self.board);
    }

    /// What `seat` made of a rival army when it was last refreshed.
    #[inline(always)]
    pub fn marginals(&self, seat: Seat, army: Seat) -> &Marginals {
        &self.marginals[Self::slot(seat, army)]
    }

    #[inline(always)]
    pub fn threat(&self, seat: Seat, piece: PieceId) -> &Threat {
        &self.marginals(seat, piece.seat()).threats[piece.index() % ARMY_SIZE]
    }

    #[inline(always)]
    pub fn chances(&self, seat: Seat, piece: PieceId) -> PerKind {
        self.marginals(seat, piece.seat()).chances[piece.index() % ARMY_SIZE]
    }

    /// Where an army's flag truly stands.
    #[inline]
    pub fn flag(&self, army: Seat) -> Option<Square> {
        let headquarters = self.position.army(army) & B::MAP.headquarters;
        self.position
            .pieces(headquarters)
            .find(|(_, piece)| piece.kind() == Kind::Flag)
            .map(|(square, _)| square)
    }

    /// Makes a legal move.
    pub fn play(&mut self, action: Action) {
        let (outcome, playing) = (self.position.outcome(action), self.position.playing());
        let fighters = [action.from, action.to].map(|square| self.position.piece(square));
        let mut shown = B::Bits::EMPTY;
        if outcome != Outcome::Quiet {
            shown = self.position.flags_shown_by(action).iter().filter_map(|seat| self.flag(seat)).collect();
        }
        let mover = self.public.on(action.from).map(|piece| (piece, self.public.track(piece).kinds));
        let clash = self.public.follow(action, outcome, shown, self.board);
        if let (Some(clash), [Some(attacker), Some(defender)]) = (clash, fighters) {
            self.learn(&clash, [attacker.kind(), defender.kind()]);
        } else if let Some((piece, _)) =
            mover.filter(|&(piece, kinds)| self.public.track(piece).kinds != kinds)
        {
            for seat in B::rivals(piece.seat()).iter() {
                self.marginals[Self::slot(seat, piece.seat())].invalidate();
            }
        }
        self.position.play(action);
        if self.position.playing() != playing {
            let out = playing.iter().filter(|&seat| !self.position.playing().contains(seat));
            out.for_each(|seat| self.public.remove_army(seat));
        }
    }

    /// Tells each seat what the fight shows it. A seat that knew one of the two pieces learns more.
    fn learn(&mut self, clash: &Clash, kinds: [Kind; 2]) {
        let pairs = self.board.pairs(clash.outcome);
        let informed = [pairs.attacking_kind(kinds[1]), pairs.defending_kind(kinds[0])];
        for (side, piece) in clash.pieces.into_iter().enumerate() {
            for seat in B::rivals(piece.seat()).iter() {
                let knew_foe = self.sees(seat, clash.pieces[1 - side].seat());
                let likelihood = if knew_foe { informed[side] } else { clash.likelihoods[side] };
                self.marginals[Self::slot(seat, piece.seat())].weigh(piece.index() % ARMY_SIZE, likelihood);
            }
        }
    }
}
