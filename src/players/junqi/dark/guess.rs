//! The belief network: the chances of each hidden piece's kind, from where it began and how it has behaved.
//!
//! The network adds to the log of the chances that counting gives, so it cannot make the impossible possible.

use bytemuck::Zeroable;

use super::board_info::BoardInfo;
use super::book;
use super::marginals::fit_to_army;
use super::observer::Observer;
use crate::game::cpu::Cpu;
use crate::game::sort::CompactSort;
use crate::game::{Belief, Seat, View};
use crate::junqi::{ARMY_SIZE, Board, GameState, InfoSet, Kind, Kinds, PieceId, Square, ZonePoint};
use crate::players::junqi::inference::{Inference, home};
use crate::players::junqi::per_kind::PerKind;
use crate::players::net::{Block, Network};

/// Of Sinkhorn scaling. The trainer makes as many.
const ROUNDS: usize = 4;

/// The learnt chances of each piece on the board that is hidden from the view's seat. `None` unless it is
/// dark or team play.
pub fn guesses<B: Board>(
    view: &View<GameState<B>>,
    network: &Network,
    book: &Network,
) -> Option<Vec<Belief>> {
    /// Every possible kind keeps about this chance, however odd the network finds it.
    const FLOOR: f32 = 2e-4;
    let (info_set, board) = (view.position().info_set()?, BoardInfo::new::<B>(view.position().rules()));
    let learnt =
        Guesser::new(&Observer::at_end_of(view, &board)?, info_set, view.seat()).guess(network, book);
    let guess = |(square, kinds): (Square, Kinds)| {
        let weights =
            (learnt[info_set.on(square)?.id.index()] + PerKind::ONE * FLOOR) * PerKind::among(kinds);
        let total: f64 = Kind::ALL.into_iter().map(|kind| f64::from(weights[kind])).sum();
        let chances = Kind::ALL.map(|kind| (kind.letter().into(), f64::from(weights[kind]) / total));
        Some(Belief { point: B::point(square), chances: chances.into() })
    };
    let mut guesses: Vec<_> = info_set.supports().into_iter().filter_map(guess).collect();
    guesses.order_by_key(|guess| guess.point);
    Some(guesses)
}

/// Reads the armies that are hidden from one seat.
pub struct Guesser<'a, B: Board> {
    pub observer: &'a Observer<'a, B>,
    pub info_set: &'a InfoSet,
    pub seat: Seat,
    /// By [`PieceId::index`], about the chances if all arrangements were equally likely.
    pub priors: Vec<PerKind>,
    /// Whether the network is shown each army's mirror image.
    pub is_mirrored: bool,
}

impl<'a, B: Board> Guesser<'a, B> {
    /// `info_set` is what `seat` knows at the end of `observer`.
    pub fn new(observer: &'a Observer<'a, B>, info_set: &'a InfoSet, seat: Seat) -> Self {
        Self {
            observer,
            info_set,
            seat,
            priors: Inference::new(info_set, &observer.board.rules).unweighted(),
            is_mirrored: false,
        }
    }

    /// The seats that are in, and have pieces that this one was not shown.
    pub fn hidden_armies(&self) -> impl Iterator<Item = Seat> {
        let is_hidden = |piece: PieceId| self.info_set.histories()[piece.index()].given.is_none();
        B::seats().iter().filter(move |&army| self.observer.is_in(army) && PieceId::army(army).any(is_hidden))
    }

    /// The learnt chances of every piece, dead or alive, by [`PieceId::index`].
    pub fn guess(&mut self, network: &Network, book: &Network) -> Vec<PerKind> {
        let mut logits = vec![PerKind::ZERO; self.priors.len()];
        for is_mirrored in [false, true] {
            self.is_mirrored = is_mirrored;
            self.add_logits(network, &mut logits);
        }
        let factors = |logits: &PerKind| PerKind::from_fn(|kind| libm::expf(logits[kind] / 2.0));
        let mut chances: Vec<_> = self
            .priors
            .iter()
            .zip(&logits)
            .map(|(&prior, logits)| (prior * factors(logits)).normalized())
            .collect();
        for army in self.hidden_armies() {
            let chances = &mut chances.as_chunks_mut::<ARMY_SIZE>().0[army.index()];
            fit_to_army(chances, ROUNDS);
            if self.began_with_layout(army) {
                book::consult(book, chances);
            }
        }
        chances
    }

    /// Whether the army's pieces, in their order, began on the points of a layout.
    fn began_with_layout(&self, army: Seat) -> bool {
        let starts = PieceId::army(army).map(|piece| home::<B>(&self.info_set.histories()[piece.index()]));
        starts.eq(ZonePoint::LAYOUT.map(Some))
    }

    fn add_logits(&self, network: &Network, sums: &mut [PerKind]) {
        let mut accumulator = vec![Block::zeroed(); network.width()];
        for army in self.hidden_armies() {
            let (shared, mut logits) = (self.army_inputs(army), [0.0; Kind::COUNT]);
            for piece in PieceId::army(army).filter(|piece| self.priors[piece.index()].support().len() > 1) {
                let inputs = [&shared[..], &self.piece_inputs(piece)].concat();
                network.logits(&inputs, &mut accumulator, &mut logits, Cpu::chosen());
                sums[piece.index()] =
                    sums[piece.index()] + PerKind::new(logits.map(|it| it.clamp(-12.0, 12.0)));
            }
        }
    }
}
