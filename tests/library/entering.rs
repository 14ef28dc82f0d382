//! Following a game that is played elsewhere: contradictions, `redo` and corrections.

use qiju::{Cause, Config, Error, Game, Move, Record, Seat, Seed, Tags, Variant, WrittenMove};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const LAYOUT: &str = "MGDDEBBRRTTCCCPPPEEXXFLLL";

fn written(text: &str) -> WrittenMove {
    text.parse().unwrap()
}

fn followed(variant: Variant, moves: &str) -> Game {
    let mut config = Config::new(variant);
    if variant == Variant::JunqiDark {
        config.set_up(Seat::P1, LAYOUT.parse().unwrap()).unwrap();
    }
    play_on(Game::without_deal(&config).unwrap(), moves)
}

fn play_on(mut game: Game, moves: &str) -> Game {
    moves.split_whitespace().for_each(|mv| drop(game.play(&written(mv)).unwrap()));
    game
}

fn plies(refusal: &Error) -> Vec<usize> {
    refusal.contradicts().iter().map(|earlier| earlier.ply).collect()
}

fn record(game: &Game) -> String {
    Record::of(game, Tags::default()).to_string()
}

#[test]
fn nothing_is_dealt_for_a_game_that_is_followed() {
    let unknown = |variant| followed(variant, "").pieces().iter().filter(|it| it.letter == Some('U')).count();
    let variants =
        [Variant::Cc2, Variant::JunqiDark, Variant::JunqiFlip, Variant::Junqi4Team, Variant::Junqi4Dark];
    assert_eq!(variants.map(unknown), [0, 25, 50, 100, 100]);
    let refusal = Game::without_deal(&Config::new(Variant::JunqiOpen)).unwrap_err();
    assert_eq!((refusal.cause(), refusal.seats()), (Some(Cause::PiecesUnknown), &[Seat::P1][..]));
}

#[test]
fn an_impossible_outcome_points_at_the_moves_that_rule_it_out() {
    let fen =
        "2U2U2U2U2U/2U2U2U2U2U/1D.1G.1D/...../...../2U2U2U.2U/1B1C1R.1P/...../...../...../...../.1F... p1";
    let start = Game::from_fen(&Config::new(Variant::JunqiDark), fen).unwrap();
    for (moves, refused, cause, wanted) in [
        // What beat a brigade does not lose to a company, or turn a corner.
        ("a6a7:loses a7a6 e6e5 e7e6", "b6a6:wins", Cause::ImpossibleOutcome, &[1][..]),
        ("a6a7:loses e7d8 c6c5", "a7b6:loses", Cause::NotAnEngineer, &[1]),
        // A piece that has turned a corner is an engineer.
        ("c6c5 c7d6", "e6d6:loses", Cause::ImpossibleOutcome, &[2]),
        // Only the commander and the army beat a division and then move, so the third is a mine.
        (
            "a10a11:loses a11a10 e10e11:loses e11e10 c10c11:loses",
            "c11c10",
            Cause::NeverMoves,
            &[1, 2, 3, 4, 5],
        ),
        // No earlier move is to blame for a fight on an empty point.
        ("e6e5 e7e6", "c10c9:wins", Cause::ImpossibleOutcome, &[]),
    ] {
        let refusal = play_on(start.clone(), moves).play(&written(refused)).unwrap_err();
        assert_eq!((refusal.cause(), &plies(&refusal)[..]), (Some(cause), wanted), "{refusal}");
        assert_eq!(refusal.explanation().is_some(), !wanted.is_empty());
    }
}

#[test]
fn a_flip_game_points_at_its_flips() {
    let mut game = followed(Variant::JunqiFlip, "a6:1D a7:2B b6:1X e7:2D c6:1D e6:2M");
    for (refused, wanted) in
        [("a1:1D", &[1, 5][..]), ("a1:2M", &[6]), ("a6a7:loses", &[1, 2]), ("a6a7:quiet", &[])]
    {
        assert_eq!(plies(&game.play(&written(refused)).unwrap_err()), wanted, "{refused}");
    }
    let mut game = play_on(game, "a6a7 d6:1P b6a6 a8:2R");
    assert_eq!(plies(&game.play(&written("a7a8:trades")).unwrap_err()), [1, 10]);
}

/// A referee's game in which most moves are fights, and the same game as p1 knows it.
fn random_view(variant: Variant, seed: u64, plies: usize) -> Game {
    let (mut config, rng) = (Config::new(variant), &mut ChaCha8Rng::seed_from_u64(seed));
    config.set_seed(Seed::from(seed));
    let mut game = Game::new(&config).unwrap();
    while game.plies() < plies && game.status().turn().is_some() {
        let (legal, taken) = (game.legal_moves(), game.pieces());
        let is_fight =
            |mv: &&Move| matches!(**mv, Move::Play(_, to) if taken.iter().any(|it| it.point == to));
        let mv = *legal.sample(rng, 12).find(is_fight).or(legal.choose(rng)).unwrap();
        game.play(&mv.into()).unwrap();
    }
    game.seen_by(Seat::P1).unwrap()
}

#[test]
fn redo_retraces_every_kind_of_game() {
    for variant in [Variant::Cc3, Variant::JunqiOpen, Variant::JunqiFlip, Variant::Junqi4Team] {
        let mut game = random_view(variant, 1, 40);
        let whole = record(&game);
        while game.undo().is_ok() {}
        assert_eq!(game.redoable().count(), 40);
        while game.redo().is_ok() {}
        assert_eq!((record(&game), game.redo().unwrap_err().cause()), (whole, Some(Cause::NothingToRedo)));
    }
}

#[test]
fn only_another_move_or_outcome_forgets_what_was_taken_back() {
    let mut undone = followed(Variant::JunqiDark, "c6c7:wins e7e6:wins");
    (0..2).for_each(|_| undone.undo().unwrap());
    for (mv, left) in [("c6c7:wins", 1), ("c6c7:loses", 0), ("a6b5", 0), ("c6c7", 2), ("a1a2", 2)] {
        let mut game = undone.clone();
        drop(game.play(&written(mv)));
        assert_eq!(game.redoable().count(), left, "{mv}");
    }
}

#[test]
fn a_correction_gives_the_game_that_typing_it_right_would_have() {
    let mut game = followed(Variant::JunqiDark, "c6c7:loses a7b8 b6b5 c7c6 a6a7 e7d8");
    let before = record(&game);
    for (ply, mv, cause) in
        [(0, "a6b5", Cause::NoSuchPly), (7, "a7a6", Cause::NoSuchPly), (1, "c6c7", Cause::OutcomeNeeded)]
    {
        assert_eq!(game.correct(ply, &written(mv)).unwrap_err().cause(), Some(cause));
        assert_eq!(record(&game), before);
    }
    let correction = game.correct(1, &written("c6c7:trades")).unwrap();
    let refusal = correction.refusal.unwrap();
    assert_eq!(
        (correction.kept, correction.dropped.len(), refusal.ply(), refusal.cause()),
        (2, 3, Some(4), Some(Cause::Empty))
    );
    assert_eq!(game.correct(4, &written("b7c7")).unwrap().kept, 2);
    assert_eq!(record(&game), record(&followed(Variant::JunqiDark, "c6c7:trades a7b8 b6b5 b7c7 a6a7 e7d8")));

    // A move that a person took back stays taken back.
    game.undo().unwrap();
    assert_eq!((game.correct(3, &written("b6c6")).unwrap().kept, game.redoable().count()), (2, 1));
}

#[test]
fn outcomes_that_follow_from_the_pieces_are_judged_anew() {
    let mut game = followed(Variant::JunqiFlip, "a6:1D a7:2B a6a7 e7:2D");
    assert_eq!(game.correct(2, &written("a7:2G")).unwrap().kept, 2);
    assert_eq!(record(&game), record(&followed(Variant::JunqiFlip, "a6:1D a7:2G a6a7:loses e7:2D")));
    let correction = game.correct(2, &written("a7:2D")).unwrap();
    assert_eq!((correction.kept, game.pieces().len()), (2, 48));
    let correction = game.correct(1, &written("a6:2D")).unwrap();
    assert_eq!(correction.refusal.unwrap().cause(), Some(Cause::Occupied));
}
