//! Whose moves can be judged.

use crate::game::{ErrorCode, Result, Seats, refusal};
use crate::variants::Game;

/// The seats whose own pieces the game was given.
pub fn known_seats(game: &Game) -> Seats {
    let start = game.restarted();
    Seats::first(game.variant().seats()).iter().filter(|&seat| start.knows_pieces_of(seat)).collect()
}

/// The seats to judge: those `wanted`, or if there are none, all whose pieces the game was given.
pub fn seats_to_judge(game: &Game, wanted: Seats) -> Result<Seats> {
    let known = known_seats(game);
    match wanted.iter().find(|&seat| !known.contains(seat)) {
        Some(seat) => {
            game.config().check_seat(seat, ErrorCode::Syntax)?;
            Err(refusal!(moves::SEAT_NOT_RECORDED, seat))
        }
        None if known.is_empty() => Err(refusal!(moves::NO_SEAT_RECORDED)),
        None => Ok(if wanted.is_empty() { known } else { wanted }),
    }
}
