//! Following a game from its annotations, and that nothing hidden shows through.

use super::{composed, play, random_game, random_move, random_state, rng, rows_with, rules_from};
use crate::game::{AnnotationMode, ErrorCode, Move, Outcome, Referee, Seat, Seed, Verdict};
use crate::junqi::{Bitboard, Board, FourSeats, GameState, Layout, Mode, Position, TwoOnCross, TwoSeats};

fn a_second_process_knows_the_same<B: Board>(mode: Mode, games: u64) {
    for seed in 0..games {
        let rng = &mut rng(seed);
        let (mut referee, rules) = random_state::<B>(mode, seed, rng);
        let seat = Seat::at((seed / 4) as usize % B::SEATS);
        let load = |fen: String| GameState::<B>::from_fen(mode, &rules_from(mode, &rules), &fen).unwrap();
        let mut player = load(referee.masked(seat).fen());
        for _ in 0..400 {
            assert_eq!(player.masked(seat), referee.masked(seat), "{rules} {}", referee.fen());
            assert_eq!(load(player.fen()).fen(), player.fen());
            let Some(turn) = referee.status().turn() else { break };
            if turn == seat {
                assert_eq!(player.legal_moves(), referee.legal_moves());
            }
            let (written, fen) = (random_move(&referee, rng), referee.fen());
            assert!(
                matches!(written.mv, Move::GiveUp(..) | Move::Skip(_))
                    || player.legal_moves().contains(&written.mv)
            );
            let verdict = referee.play(&written, AnnotationMode::Check).unwrap();
            let followed = player.play(&verdict.annotated(), AnnotationMode::Ignore);
            assert_eq!(followed, Ok(verdict), "{rules} {fen}");
        }
    }
}

#[test]
fn masking_commutes_with_play() {
    a_second_process_knows_the_same::<TwoSeats>(Mode::Dark, 120);
    a_second_process_knows_the_same::<TwoSeats>(Mode::Flip, 60);
    a_second_process_knows_the_same::<TwoOnCross>(Mode::Dark, 24);
    a_second_process_knows_the_same::<FourSeats>(Mode::Team4, 24);
    a_second_process_knows_the_same::<FourSeats>(Mode::Dark4, 48);
}

/// A referee that is never asked what has been seen works that out only at the end.
fn a_late_question_gets_the_same_answer<B: Board>(mode: Mode, games: u64) {
    for seed in 0..games {
        let rng = &mut rng(seed);
        let (mut unasked, rules) = random_state::<B>(mode, seed, rng);
        let mut asked = unasked.clone();
        for _ in 0..(if seed % 8 == 0 { 1100 } else { 300 }) {
            if asked.status().turn().is_none() {
                break;
            }
            let (written, before) = (random_move(&asked, rng), asked.fen());
            let verdict = asked.play(&written, AnnotationMode::Check).unwrap();
            assert!(asked.info_set().is_some());
            let mut wrong = verdict.annotated();
            if let Some(annotation) = wrong.annotation.as_mut().filter(|_| seed % 16 < 2) {
                annotation.outcome = Some(Outcome::Flip);
                let mut refusing = unasked.clone();
                assert!(refusing.play(&wrong, AnnotationMode::Check).is_err());
                assert_eq!(refusing.fen(), before);
            }
            assert_eq!(unasked.play(&written, AnnotationMode::Check), Ok(verdict), "{rules} {before}");
            assert_eq!(unasked.fen(), asked.fen(), "{rules} {before} {written}");
        }
        assert_eq!(unasked, asked, "{rules}");
    }
}

#[test]
fn a_referee_that_defers_its_information_set_judges_the_same() {
    a_late_question_gets_the_same_answer::<TwoSeats>(Mode::Dark, 200);
    a_late_question_gets_the_same_answer::<TwoOnCross>(Mode::Dark, 24);
    a_late_question_gets_the_same_answer::<FourSeats>(Mode::Team4, 24);
    a_late_question_gets_the_same_answer::<FourSeats>(Mode::Dark4, 100);
}

/// The first position, with the kinds that `sample` gives to the pieces that are still alive.
fn first_fen_of<B: Board>(seen: &GameState<B>, sample: &Position<B>, first: &GameState<B>) -> String {
    let cell = |history: &crate::junqi::PieceHistory| {
        let start = history.start?;
        let piece = history.square.map_or(first.position()?.piece(start), |square| sample.piece(square))?;
        Some(format!("{}={piece}", B::point(start)))
    };
    let pieces: Vec<String> = seen.info_set().unwrap().histories().iter().filter_map(cell).collect();
    format!("{} {}", rows_with::<B>(&pieces.join(" ")), first.status().turn().unwrap())
}

/// Games that look the same to a seat, with the hidden pieces that are still alive rearranged.
fn rearranged_games_look_the_same<B: Board>(mode: Mode) {
    let mut compared = 0;
    for seed in (0..160).step_by(4) {
        let rng = &mut rng(seed);
        let (first, rules) = random_state::<B>(mode, seed, rng);
        let mut truth = first.clone();
        let verdicts = random_game(&mut truth, 6 + seed as usize / 4, rng);
        let seen = truth.masked(Seat::P1);
        let mut sampler = seen.sampler(rng);
        let replayed = |fen: String| {
            let mut other = GameState::<B>::from_fen(mode, &rules_from(mode, &rules), &fen).ok()?;
            let same = |verdict: &Verdict| {
                other.play(&verdict.written(), AnnotationMode::Check).as_ref() == Ok(verdict)
            };
            verdicts.iter().all(same).then_some(other)
        };
        let mut others = (0..200).filter_map(|_| replayed(first_fen_of(&seen, &sampler.sample(rng), &first)));
        if let Some(other) = others.find(|other| other.fen() != truth.fen()) {
            assert_eq!(other.masked(Seat::P1), seen);
            let first_sample =
                |state: &GameState<B>| state.sampler(&mut super::rng(1)).sample(&mut super::rng(2));
            assert_eq!(first_sample(&other.masked(Seat::P1)), first_sample(&seen));
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn hidden_kinds_leave_no_trace() {
    rearranged_games_look_the_same::<TwoSeats>(Mode::Dark);
    rearranged_games_look_the_same::<FourSeats>(Mode::Team4);
    rearranged_games_look_the_same::<FourSeats>(Mode::Dark4);
}

#[test]
fn refusals_do_not_depend_on_hidden_kinds() {
    for mode in [Mode::Dark, Mode::Flip] {
        let layouts =
            |seed| [Some(Layout::random(&mut rng(0))), Some(Layout::random(&mut rng(seed))), None, None];
        let states = [1, 2].map(|seed| {
            GameState::<TwoSeats>::start(mode, &Default::default(), &Seed::from(seed), &layouts(seed))
        });
        let states = states.map(Result::unwrap);
        let points = || TwoSeats::MAP.all.squares().map(TwoSeats::point);
        for mv in points().flat_map(|from| points().map(move |to| format!("{from}{to}:trades"))) {
            let refusals = states
                .clone()
                .map(|mut state| state.play(&mv.parse().unwrap(), AnnotationMode::Ignore).err());
            assert_eq!(refusals[0], refusals[1]);
        }
    }
}

/// What a player's process says to the last of the moves.
fn reply<B: Board>(mode: Mode, rules: &str, pieces: &str, moves: &str) -> Result<String, ErrorCode> {
    let mut state = composed::<B>(mode, rules, pieces).unwrap();
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    earlier.split_whitespace().for_each(|mv| drop(play(&mut state, mv).unwrap()));
    let before = state.clone();
    let verdict = play(&mut state, last).inspect_err(|_| assert_eq!(state, before));
    verdict.map(|verdict| verdict.to_string()).map_err(|error| error.code())
}

#[test]
fn annotations_may_leave_out_only_what_can_be_deduced() {
    use ErrorCode::{Hidden, IllegalMove};
    const TWO_HOMES: &str = "b1=1F a6=1M e2=1P b11=1C b12=2U d12=2U a7=2U e9=2U c9=2U";
    for (pieces, moves, expected) in [
        (TWO_HOMES, "a6a7", Err(Hidden)),
        (TWO_HOMES, "a6a7:loses", Err(IllegalMove)),
        (TWO_HOMES, "a6a7:quiet", Err(IllegalMove)),
        (TWO_HOMES, "a6a7:wins:flag@b12", Err(IllegalMove)),
        (TWO_HOMES, "a6a7:trades", Ok("a6a7 trades flag b1 turn p2")),
        (TWO_HOMES, "a6a7:trades:flag@d12", Ok("a6a7 trades flag b1 flag d12 turn p2")),
        (TWO_HOMES, "a6a7:trades:flag@e9", Err(IllegalMove)),
        (TWO_HOMES, "b11b12:wins", Ok("b11b12 wins turn p2")),
        (TWO_HOMES, "b11b12:wins:out@p2", Ok("b11b12 wins out p2 winner p1 reason flag")),
        (TWO_HOMES, "b11b12:wins e9e8 a6a7:trades:flag@b12", Err(IllegalMove)),
        (TWO_HOMES, "e2e3:out@p2", Err(IllegalMove)),
        (TWO_HOMES, "e2e3 a7a6:wins", Err(IllegalMove)),
        // A piece that turned a corner is an engineer, whose fights need no annotation.
        (TWO_HOMES, "e2e3 e9c6 a6c6", Ok("a6c6 wins turn p2")),
        (TWO_HOMES, "e2e3 e9e6 a6e6", Err(Hidden)),
        (TWO_HOMES, "e2e3 a7c6 e3e4 e9d6", Ok("e9d6 quiet turn p1")),
        // With one piece in a headquarters, that is the flag.
        ("b1=1F b11=1C e2=1P b12=2U e9=2U", "b11b12", Ok("b11b12 wins out p2 winner p1 reason flag")),
        // The commander is alive, so it is the only other piece.
        ("b1=1F a6=1G e2=1P b12=2U a7=2U", "a6a7", Ok("a6a7 loses turn p2")),
        (
            "b1=1F a6=1X e2=1P b12=2U a7=2U",
            "a6a7",
            Ok("a6a7 trades flag b12 out p2 winner p1 reason immobile"),
        ),
        // The piece on a11 may be a mine.
        ("b1=1F a6=1G b12=2F a7=2U a11=2U", "a6a7:wins", Ok("a6a7 wins turn p2")),
        (
            "b1=1F a6=1G b12=2F a7=2U a11=2U",
            "a6a7:wins:out@p2",
            Ok("a6a7 wins out p2 winner p1 reason immobile"),
        ),
        ("b1=1F a6=1G b12=2F a7=2U a11=2U", "a6a7:wins a11b11 a7a8:out@p2", Err(IllegalMove)),
        ("b1=1F a10=1G e2=1P b12=2F e7=2U a11=2U", "a10a11:loses a11a10", Err(IllegalMove)),
    ] {
        assert_eq!(reply::<TwoSeats>(Mode::Dark, "", pieces, moves), expected.map(String::from), "{moves}");
    }
}

#[test]
fn a_flip_needs_its_piece_unless_only_one_is_left() {
    const BOARD: &str = "b1=1F b12=2F a2=1C a11=2C c3=0U";
    let flip = |moves| reply::<TwoSeats>(Mode::Flip, "", BOARD, moves);
    assert_eq!(flip("c3"), Err(ErrorCode::Hidden));
    assert_eq!(flip("c3:2F"), Err(ErrorCode::IllegalMove));
    assert_eq!(flip("c3:2M").unwrap(), "c3c3 flip piece 2M turn p2");
    assert_eq!(flip("a2a11").unwrap_err(), ErrorCode::Hidden);
    assert_eq!(flip("a2a11:out@p1").unwrap(), "a2a11 trades out p1 winner p2 reason immobile");
    let last_piece = reply::<TwoSeats>(Mode::Flip, "", "b1=1F a2=1C a11=2C c3=0U", "c3");
    assert_eq!(last_piece.unwrap(), "c3c3 flip piece 2F turn p2");
}

#[test]
fn a_seat_of_unknown_pieces_has_every_move_that_some_arrangement_allows() {
    let mut state = composed::<TwoSeats>(Mode::Dark, "", "b1=1F a10=1G c3=1P b12=2F e9=2U a11=2U").unwrap();
    play(&mut state, "a10a11:loses").unwrap();
    assert!(!state.knows_pieces_of(Seat::P2));
    let moves: Vec<String> = state.legal_moves().iter().map(Move::to_string).collect();
    assert!(
        moves.iter().all(|mv| mv.starts_with("e9")),
        "only a mine beats the army once the commander is dead"
    );
    assert!(moves.contains(&"e9a2".to_owned()));
}

#[test]
fn a_referee_checks_endings_only_when_asked_to() {
    let state = composed::<TwoSeats>(Mode::Dark, "", "b1=1F a6=1M b12=2F a7=2P e9=2M").unwrap();
    let written = "a6a7:trades".parse().unwrap();
    assert_eq!(
        state.clone().play(&written, AnnotationMode::Ignore).unwrap().to_string(),
        "a6a7 wins turn p2"
    );
    assert_eq!(
        state.clone().play(&written, AnnotationMode::Check).unwrap_err().code(),
        ErrorCode::IllegalMove
    );
}
