//! Samples from games that were recorded with every piece given.

use rand::RngExt;

use super::{ONE_LOGIT, SampleTable, padded, policy_row};
use crate::game::{AnnotationMode, Move, Referee, Result, Rng, Verdict};
use crate::junqi::{Arrangement, Board, GameState, Kind, PieceId};
use crate::players::junqi::dark::board_info::BoardInfo;
use crate::players::junqi::dark::guess::Guesser;
use crate::players::junqi::dark::guess_inputs::{ARMY_SLOTS, PIECE_SLOTS};
use crate::players::junqi::dark::observer::Observer;
use crate::players::junqi::dark::policy::Policy;
use crate::players::junqi::dark::world::World;
use crate::players::junqi::movegen::action_of;
use crate::players::net::Network;

/// The moves in a row for imitation.
const WIDTH: usize = 12;

/// The kinds that a referee was given.
pub fn true_arrangement<B: Board>(state: &GameState<B>) -> Option<Arrangement> {
    let histories = state.position().and(state.info_set())?.histories();
    let kind = |piece: PieceId| histories.get(piece.index()).and_then(|history| history.given);
    Some(Arrangement::from_fn(|piece| kind(piece).unwrap_or(Kind::Platoon)))
}

/// Calls `visit` before each move on the board.
fn follow<B: Board>(
    mut state: GameState<B>,
    verdicts: &[Verdict],
    mut visit: impl FnMut(&GameState<B>, &Observer<B>, Move),
) -> Result<()> {
    let board = BoardInfo::new::<B>(state.rules());
    let Some(mut observer) = state.info_set().map(|start| Observer::new(start, &board)) else {
        return Ok(());
    };
    for verdict in verdicts {
        if matches!(verdict.played(), Move::Play(..)) {
            visit(&state, &observer, verdict.played());
        }
        state.play(&verdict.written(), AnnotationMode::Ignore)?;
        observer.follow(verdict);
    }
    Ok(())
}

/// A policy row for each move. `last` is the network whose favourites make the best examples of moves not
/// made.
pub fn imitation_samples<B: Board>(
    start: GameState<B>,
    verdicts: &[Verdict],
    last: &Network,
    table: &mut SampleTable,
    rng: &mut Rng,
) -> Result<()> {
    let (Some(arrangement), mut policy) = (true_arrangement(&start), Policy::default()) else {
        return Ok(());
    };
    follow(start, verdicts, |state, observer, played| {
        let mut world = World::new(observer, *state.stand_ins(), &arrangement);
        let rating = policy.rate(&mut world, last);
        let chosen = rating.actions().position(|(action, _)| Some(action) == action_of::<B>(played));
        chosen.inspect(|&chosen| table.push(policy_row(rating, chosen, WIDTH, rng)));
    })
}

/// A row for each army that is hidden from the mover, at about one ply in `stride`.
pub fn guess_samples<B: Board>(
    start: GameState<B>,
    verdicts: &[Verdict],
    stride: u32,
    table: &mut SampleTable,
    rng: &mut Rng,
) -> Result<()> {
    let Some(arrangement) = true_arrangement(&start) else { return Ok(()) };
    follow(start, verdicts, |state, observer, _| {
        let seat = state.stand_ins().turn();
        let masked = rng.random_ratio(1, stride).then(|| state.masked(seat));
        let Some(info_set) = masked.as_ref().and_then(GameState::info_set) else { return };
        let guesser = Guesser { is_mirrored: rng.random(), ..Guesser::new(observer, info_set, seat) };
        for army in guesser.hidden_armies() {
            let mut row = vec![i16::from(state.playing() == B::seats())];
            row.extend(padded(&guesser.army_inputs(army), ARMY_SLOTS));
            for piece in PieceId::army(army) {
                let history = &info_set.histories()[piece.index()];
                row.extend([
                    arrangement[piece].index() as i16,
                    (history.square.is_some() && history.given.is_none()).into(),
                ]);
                row.extend(
                    Kind::ALL
                        .map(|kind| (libm::logf(guesser.priors[piece.index()][kind]) * ONE_LOGIT) as i16),
                );
                row.extend(padded(&guesser.piece_inputs(piece), PIECE_SLOTS));
            }
            table.push(row);
        }
    })
}
