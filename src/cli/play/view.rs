//! What the screen shows of a game. All that is drawn passes through one seat's view here.

use super::screen::Screen;
use crate::cli::language;
use crate::game::{Error, Geometry, Move, Phrase, Result, Seat, Seats, Status, phrase, say};
use crate::render::{Diagram, Look, seat_badge, text_diagram, words};
use crate::search::{Line, Score};
use crate::variants::Game;

/// The lines that the news, the status and the prompt need below the board.
const LINES_BELOW: usize = 5;

/// The seat whose turn it was after this many moves.
pub fn turn_at(game: &Game, ply: usize) -> Option<Seat> {
    ply.checked_sub(1).map_or_else(|| game.restarted().status(), |last| game.verdicts()[last].status()).turn()
}

/// Whether any two of these people know different things.
pub fn have_secrets(game: &Game, people: Seats) -> Result<bool> {
    let views =
        people.iter().map(|seat| Ok(game.start_seen_by(seat)?.pieces())).collect::<Result<Vec<_>>>()?;
    Ok(views.windows(2).any(|pair| pair[0] != pair[1]))
}

/// The other colours of the seat's team in Chinese Checkers, for which it resigns and offers draws too.
pub fn peg_partners(game: &Game, geometry: &Geometry, seat: Seat) -> Seats {
    if game.variant().is_junqi() { Seats::NONE } else { geometry.seats[seat.index()].team.without(seat) }
}

/// The moves from `first` on, in words that every seat may hear.
pub fn news(game: &Game, geometry: &Geometry, first: usize) -> Vec<String> {
    let tell = |ply: usize| {
        let verdict = &game.verdicts()[ply];
        let mover = turn_at(game, ply).filter(|_| matches!(verdict.played(), Move::Play(..) | Move::Pass));
        let mover = mover.map(|seat| format!("{seat} ")).unwrap_or_default();
        format!("{}. {mover}{}", ply + 1, words::move_phrase(geometry, verdict).text(language()))
    };
    (first..game.plies()).map(tell).collect()
}

/// The board with `viewer` at the bottom, as `masked_for` knows it, and a line on whose turn it is.
///
/// With no mask, and at the end, every piece is shown.
pub fn board(
    game: &Game,
    geometry: &Geometry,
    viewer: Option<Seat>,
    masked_for: Option<Seat>,
    screen: &mut Screen,
) -> Result<(String, String)> {
    let pieces = masked_for
        .filter(|_| game.status().turn().is_some())
        .map_or_else(|| Ok(game.pieces()), |seat| game.position_seen_by(seat).map(|seen| seen.pieces()))?;
    let diagram = Diagram { geometry, pieces: &pieces, last: game.verdicts().last(), bottom: viewer };
    let mut board = text_diagram(&diagram, screen.look);
    if board.lines().count() + LINES_BELOW > screen.size().1 {
        board = text_diagram(&diagram, Look { compact: true, ..screen.look });
    }
    let status = match game.status() {
        Status::Turn(seat) => {
            let badge = |seat| seat_badge(&diagram, seat, screen.look.color);
            let partners = peg_partners(game, geometry, seat);
            let names = Phrase::list(partners.iter().map(badge), [" and ", "、"]);
            if partners.is_empty() {
                phrase!("{0} to move.", "轮到 {0}。", badge(seat))
            } else {
                phrase!("{0}, with {1}, to move.", "轮到 {0}（与 {1} 同队）。", badge(seat), names)
            }
        }
        over @ Status::Over { .. } => phrase!("{0}.", "{0}。", words::status_phrase(over)),
    };
    Ok((board, status.text(language()).to_owned()))
}

pub fn hint(best: &Line) -> String {
    let (language, mv) = (language(), best.pv[0]);
    let outlook = match best.score {
        Score::Cp(hundredths) => say!(language, "score {hundredths:+}", "形势 {hundredths:+}"),
        Score::Mate(moves @ 1..) => say!(language, "a win in {moves}", "{moves} 步胜"),
        Score::Mate(moves) => {
            phrase!("a loss in {0}", "{0} 步负", moves.unsigned_abs()).text(language).to_owned()
        }
    };
    say!(language, "Try {mv} ({outlook}).", "试试 {mv}（{outlook}）。")
}

/// The refusal, and on further lines the earlier moves that it contradicts.
pub fn refusal(error: &Error) -> String {
    let error = error.clone().in_language(language());
    let Some(explanation) = error.explanation() else { return error.to_string() };
    let remedy = language().pick(
        "If an earlier move was typed wrong: correct N MOVE, or correct N OUTCOME.",
        "如果是前面输错了：correct 手数 着法，或 correct 手数 结果。",
    );
    format!("{error}\n{explanation}\n{remedy}")
}

/// The pieces and the signs of a Junqi board; nothing for other games.
pub fn legend(geometry: &Geometry, screen: &mut Screen) -> String {
    if geometry.kinds.is_empty() {
        return String::new();
    }
    let kinds =
        geometry.kinds.iter().map(|kind| format!("{} {} {}", kind.letter, kind.chinese, kind.english));
    let signs = language().pick(
        "= and # railway, ( ) camp, { } headquarters, ^ mountain, ? unknown piece",
        "= 和 # 铁路，( ) 行营，{ } 大本营，^ 山界，? 未知的棋子",
    );
    screen.packed(kinds, ", ") + "\n" + signs
}
