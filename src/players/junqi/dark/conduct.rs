//! How each piece has behaved: the record from which the belief network reads its kind.

use super::board_info::{BoardInfo, reach};
use super::public::PublicState;
use crate::game::Outcome;
use crate::junqi::{Action, Bitboard, Board, Kind, Kinds, PieceId, Square};

/// A piece's later encounters are dropped, so that a long game costs no more to read.
const MOST_ENCOUNTERS: usize = 48;

/// What a piece did about a rival.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    /// It moved to where the rival could attack it.
    Approached,
    /// It moved next to the rival, but into a camp.
    Ambushed,
    /// It moved out of the rival's reach.
    Fled,
    /// The rival came near, and another piece moved.
    Stood,
    /// The same, but it stood in a camp.
    Waited,
    /// It moved to back up a friend that the rival could attack.
    Backed,
    Attacked(Outcome),
    Defended(Outcome),
}

impl Deed {
    pub const COUNT: usize = 12;

    pub fn index(self) -> usize {
        let of = |outcome| usize::from(outcome != Outcome::Wins) + usize::from(outcome == Outcome::Trades);
        match self {
            Self::Approached => 0,
            Self::Ambushed => 1,
            Self::Fled => 2,
            Self::Stood => 3,
            Self::Waited => 4,
            Self::Backed => 5,
            Self::Attacked(outcome) => 6 + of(outcome),
            Self::Defended(outcome) => 9 + of(outcome),
        }
    }
}

/// How a rival looked at the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reputation {
    /// It might have been a mine.
    Fixed,
    Unmoved,
    Moved,
    Engineer,
    /// It had last beaten this piece.
    Victor(PieceId),
}

#[derive(Clone, Copy)]
pub struct Encounter {
    pub deed: Deed,
    pub rival: PieceId,
    pub reputation: Reputation,
    /// Where the rival stood.
    pub square: Square,
    /// Whether the rival had moved or fought within the last round.
    pub is_prompt: bool,
}

#[derive(Clone, Default)]
pub struct PieceConduct {
    pub encounters: Vec<Encounter>,
    /// How many of its army had moved before it first did, the round of that move, and where it went.
    pub debut: Option<(usize, u32, Square)>,
    /// The turns on which it had an empty point beside it and had never moved.
    pub chances_missed: u32,
    pub camp_entries: u32,
    pub runs: u32,
    /// Its moves that ended outside its own zone.
    pub moves_abroad: u32,
    /// How often its army's next move was by a piece that it had unblocked, and the last such piece.
    pub ways_made: u32,
    pub made_way_for: Option<PieceId>,
    /// How often it moved up beside the piece that its army had moved last, and the last such piece.
    pub follows: u32,
    pub followed: Option<PieceId>,
    /// The turns on which it could have attacked, and its army made a quiet move.
    pub attacks_declined: u32,
    /// Its quiet moves right after its army had lost a piece to one that survived.
    pub responses: u32,
    last_victim: Option<PieceId>,
}

pub struct Conduct {
    pieces: Vec<PieceConduct>,
    debuts: [usize; 4],
    /// By seat, whether one of its pieces has been beaten since it last moved.
    is_stung: [bool; 4],
}

impl Default for Conduct {
    fn default() -> Self {
        Self { pieces: vec![PieceConduct::default(); PieceId::COUNT], debuts: [0; 4], is_stung: [false; 4] }
    }
}

impl Conduct {
    pub fn of(&self, piece: PieceId) -> &PieceConduct {
        &self.pieces[piece.index()]
    }

    /// Notes a move. `public` is as it was before.
    pub fn observe<B: Board>(
        &mut self,
        action: Action,
        outcome: Outcome,
        public: &PublicState<B>,
        board: &BoardInfo,
    ) {
        let Action { from, to } = action;
        let Some(mover) = public.on(from) else { return };
        let (seat, occupied) = (mover.seat(), public.held_by(B::seats()));
        let rivals = public.held_by(B::rivals(seat)) - B::MAP.headquarters;
        let bystanders = public.armies[seat.index()] - B::Bits::only(from) - B::MAP.headquarters;
        for (square, rival) in public.pieces(rivals).filter(|&(_, rival)| is_prompt(public, rival)) {
            for (place, piece) in public.pieces(reach::<B>(square, occupied) & bystanders) {
                self.note(
                    piece,
                    if B::MAP.camps.contains(place) { Deed::Waited } else { Deed::Stood },
                    rival,
                    public,
                );
            }
        }
        for (square, piece) in public.pieces(bystanders).filter(|&(_, piece)| public.track(piece).moves == 0)
        {
            self.pieces[piece.index()].chances_missed +=
                u32::from(!(B::neighbours(square) - occupied).is_empty());
        }
        let conduct = &mut self.pieces[mover.index()];
        if conduct.debut.is_none() {
            conduct.debut = Some((self.debuts[seat.index()], public.ply / B::SEATS as u32, to));
            self.debuts[seat.index()] += 1;
        }
        conduct.camp_entries += u32::from(B::MAP.camps.contains(to));
        conduct.runs += u32::from(!B::neighbours(from).contains(to));
        conduct.moves_abroad += u32::from(!board.place(to).is_in_zone_of(seat));
        conduct.responses +=
            u32::from(std::mem::take(&mut self.is_stung[seat.index()]) && outcome == Outcome::Quiet);
        self.observe_teamwork(mover, action, public);
        match public.on(to) {
            Some(defender) => self.observe_fight(mover, defender, outcome, public),
            None => self.observe_quiet_move(mover, action, rivals, public),
        }
    }

    /// Relates a move to its army's last one.
    fn observe_teamwork<B: Board>(
        &mut self,
        mover: PieceId,
        Action { from, to }: Action,
        public: &PublicState<B>,
    ) {
        let Some(last) = public.last_moves[mover.seat().index()].filter(|last| last.piece != mover) else {
            return;
        };
        let (occupied, track) = (public.held_by(B::seats()), public.track(last.piece));
        let is_unblocked =
            |left| left == to || !reach::<B>(from, occupied | B::Bits::only(left)).contains(to);
        if track.origin.is_some_and(|left| is_unblocked(left) && reach::<B>(from, occupied).contains(to)) {
            let conduct = &mut self.pieces[last.piece.index()];
            (conduct.ways_made, conduct.made_way_for) = (conduct.ways_made + 1, Some(mover));
        }
        if track.square.is_some_and(|square| reach::<B>(to, occupied - B::Bits::only(from)).contains(square))
        {
            let conduct = &mut self.pieces[mover.index()];
            (conduct.follows, conduct.followed) = (conduct.follows + 1, Some(last.piece));
        }
    }

    fn observe_fight<B: Board>(
        &mut self,
        attacker: PieceId,
        defender: PieceId,
        outcome: Outcome,
        public: &PublicState<B>,
    ) {
        self.note(attacker, Deed::Attacked(outcome), defender, public);
        self.note(defender, Deed::Defended(outcome), attacker, public);
        let (victor, victim) = match outcome {
            Outcome::Wins => (attacker, defender),
            Outcome::Loses => (defender, attacker),
            _ => return,
        };
        self.pieces[victor.index()].last_victim = Some(victim);
        self.is_stung[victim.seat().index()] = true;
    }

    fn observe_quiet_move<B: Board>(
        &mut self,
        mover: PieceId,
        Action { from, to }: Action,
        rivals: B::Bits,
        public: &PublicState<B>,
    ) {
        let occupied = public.held_by(B::seats()) - B::Bits::only(from);
        for (square, piece) in public.pieces(public.armies[mover.seat().index()] - B::MAP.headquarters) {
            let could_attack =
                reach::<B>(square, occupied | B::Bits::only(from)).meets(rivals - B::MAP.camps);
            self.pieces[piece.index()].attacks_declined += u32::from(could_attack);
        }
        let [before, after] = [from, to].map(|square| reach::<B>(square, occupied));
        let is_sheltered = B::MAP.camps.contains(to);
        for (_, rival) in public.pieces(after & rivals) {
            self.note(mover, if is_sheltered { Deed::Ambushed } else { Deed::Approached }, rival, public);
        }
        if !B::MAP.camps.contains(from) {
            let escaped = if is_sheltered { before } else { before - after };
            public
                .pieces(escaped & rivals)
                .for_each(|(_, rival)| self.note(mover, Deed::Fled, rival, public));
        }
        for friend in ((after - before) & (public.armies[mover.seat().index()] - B::MAP.camps)).squares() {
            let threats = reach::<B>(friend, occupied) & rivals;
            public.pieces(threats).for_each(|(_, rival)| self.note(mover, Deed::Backed, rival, public));
        }
    }

    fn note<B: Board>(&mut self, piece: PieceId, deed: Deed, rival: PieceId, public: &PublicState<B>) {
        let track = public.track(rival);
        let reputation = match self.pieces[rival.index()].last_victim {
            _ if track.kinds == Kinds::only(Kind::Engineer) => Reputation::Engineer,
            _ if track.kinds.contains(Kind::Mine) => Reputation::Fixed,
            Some(victim) => Reputation::Victor(victim),
            None if track.moves == 0 => Reputation::Unmoved,
            None => Reputation::Moved,
        };
        let encounters = &mut self.pieces[piece.index()].encounters;
        if encounters.len() < MOST_ENCOUNTERS || matches!(deed, Deed::Attacked(_) | Deed::Defended(_)) {
            let square = track.square.unwrap_or_default();
            encounters.push(Encounter {
                deed,
                rival,
                reputation,
                square,
                is_prompt: is_prompt(public, rival),
            });
        }
    }
}

fn is_prompt<B: Board>(public: &PublicState<B>, piece: PieceId) -> bool {
    public.track(piece).active_at > 0 && public.idle_rounds(piece) == 0
}
