//! What each piece is worth, and its role. Both depend on how many rivals can still stop it.

use super::super::context::side;
use crate::game::Seat;
use crate::junqi::{Board, Kind, Piece, Position};
use crate::search::value::Value;

/// The ranks, from the commander to the engineer.
pub const RANKS: usize = Kind::Engineer.index() + 1;

/// A piece's role is the network's name for it. Roles 0 to 7 are ranks, grouped by how many rivals can stop
/// them, so that what is learnt about a commander also serves a division that is the highest piece left. From
/// 8 to 11 they are as in [`Kind`].
pub type Role = u8;
/// Under `FlagNeeds`, a flag that still has a mine, and such a mine.
pub const GUARDED_FLAG: Role = 12;
pub const GUARDING_MINE: Role = 13;

/// The most stoppers that each of the first roles has, in quarters for each rival seat. An equal counts half.
const STOPPERS: [usize; 7] = [0, 2, 6, 12, 20, 32, 46];
/// Any piece that moves can take a flag, hold a camp, or spend a turn.
const BASE_VALUE: i16 = 40;
/// The further worth of a piece that nothing can stop.
const UNBEATABLE_BONUS: i16 = 1200;
/// What an engineer adds while the rival has mines.
const MINE_CLEARING: i16 = 90;
const MINE: i16 = 110;

/// A rank's role and worth, by its stoppers.
const BY_STOPPERS: [(Role, i16); 128] = {
    let (mut table, mut stoppers, mut role) = ([(0, 0); 128], 0, 0);
    while stoppers < table.len() {
        if role < STOPPERS.len() && stoppers > STOPPERS[role] {
            role += 1;
        }
        table[stoppers] = (role as Role, BASE_VALUE + UNBEATABLE_BONUS * 4 / (4 + stoppers as i16));
        stoppers += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// By side and kind.
    counts: [[u8; Kind::COUNT]; 2],
    roles: [[Role; Kind::COUNT]; 2],
    worths: [[i16; Kind::COUNT]; 2],
    /// Side 0's worth less side 1's.
    balance: Value,
}

impl Material {
    /// Face-down pieces count, and those that are locked in a headquarters do not.
    pub fn of<B: Board>(position: &Position<B>) -> Self {
        let mut counts = [[0_u8; Kind::COUNT]; 2];
        for (_, piece) in position.pieces((position.occupied() - position.locked()) | position.face_down()) {
            counts[side(piece.seat())][piece.kind().index()] += 1;
        }
        Self::with_counts(counts, position)
    }

    /// The material once these pieces have come off, if nothing else has changed.
    pub fn without<B: Board>(&self, fallen: [Option<Piece>; 2], position: &Position<B>) -> Self {
        let mut counts = self.counts;
        for piece in fallen.into_iter().flatten() {
            counts[side(piece.seat())][piece.kind().index()] -= 1;
        }
        Self::with_counts(counts, position)
    }

    fn with_counts<B: Board>(counts: [[u8; Kind::COUNT]; 2], position: &Position<B>) -> Self {
        let mut material = Self { counts, ..Self::default() };
        for side in 0..2 {
            material.rate_ranks::<B>(side, &counts[side ^ 1]);
        }
        for side in 0..2 {
            material.rate_the_rest(side, &counts, position);
            let worths = material.worths[side].iter().zip(counts[side]);
            let total: Value = worths.map(|(&worth, count)| Value::from(worth) * Value::from(count)).sum();
            material.balance += if side == 0 { total } else { -total };
        }
        material
    }

    fn rate_ranks<B: Board>(&mut self, side: usize, rivals: &[u8; Kind::COUNT]) {
        let half_stopper = 4 / B::SEATS;
        let bombs = usize::from(rivals[Kind::Bomb.index()]) * half_stopper / 2;
        let by_stoppers = |stoppers: usize| BY_STOPPERS[stoppers.min(BY_STOPPERS.len() - 1)];
        let mut stoppers = 0;
        for (rank, &peers) in rivals[..RANKS].iter().enumerate() {
            stoppers += usize::from(peers) * half_stopper;
            self.roles[side][rank] = by_stoppers(stoppers).0;
            self.worths[side][rank] = by_stoppers(stoppers + bombs).1;
            stoppers += usize::from(peers) * half_stopper;
        }
    }

    fn rate_the_rest<B: Board>(
        &mut self,
        side: usize,
        counts: &[[u8; Kind::COUNT]; 2],
        position: &Position<B>,
    ) {
        let (rules, own, rival) = (position.rules(), &counts[side], &counts[side ^ 1]);
        let [engineer, bomb, mine, flag] =
            [Kind::Engineer, Kind::Bomb, Kind::Mine, Kind::Flag].map(Kind::index);
        let best_rival =
            (0..RANKS).find(|&rank| rival[rank] > 0).map_or(0, |rank| self.worths[side ^ 1][rank]);
        let (roles, worths) = (&mut self.roles[side], &mut self.worths[side]);
        roles[engineer..].copy_from_slice(&[engineer, bomb, mine, flag].map(|kind| kind as Role));
        let lowest = (0..RANKS).rfind(|&rank| own[rank] > 0).filter(|_| rules.lowest_rank_clears);
        let clearer = lowest.unwrap_or(engineer);
        if rival[mine] > 0 || rules.flag_needs_engineer {
            worths[clearer] += MINE_CLEARING;
        }
        // A high rank keeps its role, which says more about it than that it clears mines.
        if roles[clearer] > 3 {
            roles[clearer] = engineer as Role;
        }
        worths[bomb] = BASE_VALUE + best_rival / 2;
        worths[mine] = MINE;
        if rules.flag_needs_mines && own[mine] > 0 {
            (roles[flag], roles[mine], worths[mine]) = (GUARDED_FLAG, GUARDING_MINE, 2 * MINE);
        }
    }

    #[inline(always)]
    pub fn role(&self, piece: Piece) -> Role {
        self.roles[side(piece.seat())][piece.kind().index()]
    }

    /// 0 for a flag.
    #[inline(always)]
    pub fn worth(&self, piece: Piece) -> Value {
        self.worths[side(piece.seat())][piece.kind().index()].into()
    }

    /// Whether the rules let anybody attack this seat's flag.
    #[inline(always)]
    pub fn is_flag_exposed(&self, seat: Seat) -> bool {
        self.roles[side(seat)][Kind::Flag.index()] != GUARDED_FLAG
    }

    /// How far the seat's side is ahead.
    #[inline(always)]
    pub fn lead(&self, seat: Seat) -> Value {
        if side(seat) == 0 { self.balance } else { -self.balance }
    }
}
