use rand::RngExt;
use rand::seq::IndexedRandom;

use super::mailbox::Mailbox;
use super::playback::Playback;
use super::*;
use crate::game::{Move, Outcome, Reason, Seat, Seed};
use crate::record::{Record, Tags};
use crate::variants::{Config, Game, Variant};

/// Its commander stands on `a6` for p1, and faces a division. Its flag is on `b1`.
const LAYOUT: &str = "MGBRDCTPDBXERXTCEPLCLFLPE";

/// A game with many fights, in which seats give up now and then.
fn random_game(variant: Variant, rules: &[(&str, &str)], seed: u64) -> Game {
    let (mut config, mut rng) = (Config::new(variant), Seed::from(seed).rng(0));
    config.set_seed(Seed::from(seed));
    rules.iter().for_each(|(name, value)| config.set_rule(name, value).unwrap());
    let mut game = Game::new(&config).unwrap();
    while game.status().turn().is_some() && game.plies() < if variant.is_junqi() { 250 } else { 40 } {
        let (legal, pieces) = (game.legal_moves(), game.pieces());
        let is_fight =
            |mv: &&Move| matches!(mv, Move::Play(_, to) if pieces.iter().any(|it| it.point == *to));
        let mv = *legal.sample(&mut rng, 8).find(is_fight).or(legal.choose(&mut rng)).unwrap();
        let leaver = *game.playing().iter().collect::<Vec<_>>().choose(&mut rng).unwrap();
        let mv = if rng.random_bool(0.01) { Move::GiveUp(leaver, Reason::Resign) } else { mv };
        game.replay(&mv.into()).unwrap();
    }
    game
}

fn positions(game: &Game) -> Vec<Game> {
    let mut now = game.restarted();
    let mut positions = vec![now.clone()];
    for written in game.moves() {
        now.replay(&written).unwrap();
        positions.push(now.clone());
    }
    positions
}

fn criteria(asked: &[(Criterion, &str)]) -> Criteria {
    let mut criteria = Criteria::default();
    asked.iter().for_each(|&(criterion, text)| criteria.add(criterion, text).unwrap());
    criteria
}

/// `None` if the game does not match.
fn ply(criteria: &Criteria, record: &str) -> Option<Option<usize>> {
    criteria.find(&record.parse().unwrap()).unwrap().map(|found| found.ply)
}

#[test]
fn a_playback_and_its_keys_follow_the_referee() {
    let house_rules: [&[_]; 2] =
        [&[], &[("Mines", "explode"), ("ArmyClaim", "pair"), ("TwoSeatBoard", "cross"), ("PlayOut", "true")]];
    let (mut outs, mut flags) = (0, 0);
    for (seed, &variant) in (0..).zip(Variant::ALL.iter().cycle().take(3 * Variant::ALL.len())) {
        let referee = random_game(variant, house_rules[seed as usize / Variant::ALL.len() % 2], seed);
        for game in [referee.seen_by(Seat::P1).unwrap(), referee] {
            let (mut playback, mut rows) = (Playback::new(&game, &game.restarted()), MoveRow::all_of(&game));
            for now in positions(&game) {
                assert_eq!(playback.mailbox, Mailbox::new(&now.pieces()), "{variant} {}", now.fen());
                let key = (now.plies() < game.plies()).then(|| now.key());
                assert_eq!(rows.next().map(|row| row.key), key, "{variant} {}", now.fen());
                playback.advance();
            }
            let going_on = game.verdicts().iter().filter(|verdict| verdict.status().turn().is_some());
            outs += going_on.clone().filter(|verdict| !verdict.outs().is_empty()).count();
            flags += going_on.filter(|verdict| !verdict.flags().is_empty()).count();
        }
    }
    assert!(outs >= 10 && flags >= 10, "{outs} {flags}");
}

#[test]
fn a_position_is_found_by_its_fen_and_by_the_fen_mirrored() {
    for &variant in Variant::ALL {
        let game = random_game(variant, &[], 5);
        let (all, tags) = (positions(&game), Tags::default());
        for now in [&all[all.len() / 2], &game] {
            let (fen, first) = (now.fen(), all.iter().position(|it| it.key() == now.key()));
            let found = criteria(&[(Criterion::Position, &fen)]).find_in(&tags, &game).unwrap();
            assert!(found.ply == first || now.status().turn().is_none() && found.ply < first, "{fen}");
            if variant.seats() > 2 || now.plies() < 4 {
                continue;
            }
            let mirrored = |row: &str| {
                let cells = row.split_inclusive(|c: char| !variant.is_junqi() || !c.is_ascii_digit());
                cells.rev().collect::<String>()
            };
            let (rows, rest) = fen.split_once(' ').unwrap();
            let fen = format!("{} {rest}", crate::game::join(rows.split('/').map(mirrored), "/"));
            let mut criteria = criteria(&[(Criterion::Position, &fen)]);
            assert_eq!(criteria.find_in(&tags, &game), None, "{fen}");
            criteria.set_mirror(true);
            assert_eq!(criteria.find_in(&tags, &game), Some(found), "{fen}");
        }
    }
}

#[test]
fn each_criterion_takes_and_leaves_the_right_games() {
    use Criterion::*;
    // p1's commander takes a division and a platoon, and p2's takes a division.
    let game = format!(
        "junqi-dark event=\"Club Night\" round=9 date=2024-03-01 p1=张三 setup1={LAYOUT} setup2={LAYOUT} \
         startpos moves a6a7 c7b8 a7a8 e7e6 resign@p2"
    );
    let (at, yes, no) = (|ply| Some(Some(ply)), Some(None), None);
    for (criterion, text, wanted) in [
        (Pieces, "a8=1M", at(3)),
        (Pieces, "A7 = commander, a6=.", at(1)),
        (Pieces, "ａ７＝１司令　b8=2", at(2)),
        (Pieces, "b1=军旗 a6=MG", at(0)),
        (Pieces, "a7=2M", no),
        (Pieces, "k1=.", no),
        (Material, "2D=1", at(1)),
        (Material, "2<=23 1=25", at(3)),
        (Material, "mines=6 ?=48", at(3)),
        (Material, "M<2", no),
        (Material, "2MGDBBRRTTCCCPPPEEEXXLLLF", at(1)),
        (Material, "2MF", no),
        (Fight, "D-M", at(1)),
        (Fight, "2 vs 1M:loses", at(1)),
        (Fight, "D-M:wins", no),
        (Attack, "司令-师长", at(1)),
        (Attack, "M-1", at(4)),
        (Attack, "D-M", no),
        (Position, "a6a7 c7b8", at(2)),
        (Position, "startpos moves 1. a6xa7:wins", at(1)),
        (Position, "a6a7:loses", no),
        (Position, "c6c7", no),
        (Position, "?????/?????/?????/?????/?????/1U????/.????/?????/?????/?????/?????/????? p1", at(2)),
        (Tag, "EVENT=club night", yes),
        (Tag, "event=\"Club Night\"", yes),
        (Tag, "event=club", no),
        (Tag, "event~club", yes),
        (Tag, "event!=club night", no),
        (Tag, "site!=x", yes),
        (Tag, "site", no),
        (Tag, "round<10", yes),
        (Tag, "round>9", no),
        (Tag, "date>=2024-02", yes),
        (Player, "张三", yes),
        (Player, "张", no),
        (Seat, "p3", no),
        (Result, "1-0", yes),
        (Result, "draw", no),
        (Ending, "Resign", yes),
        (Ending, "flag", no),
        (Plies, "..5", yes),
        (Plies, "6..", no),
        (Variant, "junqi-open", no),
    ] {
        assert_eq!(ply(&criteria(&[(criterion, text)]), &game), wanted, "{criterion} {text}");
    }
    // Pieces and material hold in one position.
    assert_eq!(ply(&criteria(&[(Pieces, "a7=1M"), (Material, "2<=23")]), &game), no);
}

#[test]
fn nothing_is_assumed_of_unknown_pieces() {
    let view = format!("junqi-dark setup1={LAYOUT} startpos moves a6a7:wins");
    for (criterion, text, matches) in [
        (Criterion::Material, "2M=0", false),
        (Criterion::Material, "2M=1", false),
        (Criterion::Material, "2=24 1M=1", true),
        (Criterion::Fight, "M-D", false),
        (Criterion::Fight, "M-2:wins", true),
        (Criterion::Position, "a6a7", true),
    ] {
        assert_eq!(ply(&criteria(&[(criterion, text)]), &view).is_some(), matches, "{text}");
    }
}

#[test]
fn any_seat_may_stand_for_p1() {
    let mut won = criteria(&[(Criterion::Player, "ann"), (Criterion::Result, "p1")]);
    won.set_any_seat(true);
    assert!(ply(&won, "cc2 p1=Bo p2=Ann startpos moves resign@p1").is_some());
    assert!(ply(&won, "cc2 p1=Bo p2=Ann startpos moves resign@p2").is_none());

    for (record, pieces, is_mirrored, wanted) in [
        ("cc3 startpos moves d1e6 m3k3 k11k9", "d1=. e6=1", false, 1),
        ("cc2 startpos moves c1e5 n4m9", "e5=1 d1=.", false, 2),
        ("cc2 startpos moves c1e5 n1m5", "e5=1 d1=.", true, 2),
        ("junqi4-open First=p2 startpos moves l9m8", "i6=. h5=1", true, 1),
    ] {
        let mut criteria = criteria(&[(Criterion::Pieces, pieces)]);
        criteria.set_any_seat(true);
        criteria.set_mirror(is_mirrored);
        assert_eq!(ply(&criteria, record), Some(Some(wanted)), "{record}");
    }
}

#[test]
fn a_bad_criterion_is_refused_with_its_cause() {
    use Criterion::*;
    for (criterion, text, cause) in [
        (Pieces, "a6=1M b6=1Z", "'b6=1Z' cannot be read"),
        (Pieces, "z99=1", "no board has a point z99"),
        (Pieces, "", "cannot be read"),
        (Material, "M<0", "'M<0' cannot be read"),
        (Fight, "M", "as in M-X"),
        (Fight, "M-X:quiet", "as in M-X"),
        (Position, "d1e5 what", "'what' is not a move"),
        (Position, "d1z200", "no board has a point z200"),
        (Position, "./.. p1", "the FEN has 2"),
        (Position, &format!("{}.... p1", "...../".repeat(11)), "row 12 from the top has 5 points"),
        (Tag, "=x", "no test of a tag"),
        (Plies, "9..3", "is no range"),
        (Result, "red", "is no result"),
        (Ending, "mate", "is no ending"),
        (Tag, &"x".repeat(70_000), "64 KiB"),
    ] {
        let refusal = Criteria::default().add(criterion, text).unwrap_err();
        assert!(refusal.text().contains(cause), "{criterion}: {refusal}");
    }
}

fn explored(mut criteria: Criteria, is_mirrored: bool, games: &[&str]) -> Vec<(String, u64, Option<f64>)> {
    criteria.set_mirror(is_mirrored);
    let mut explorer = MoveExplorer::new(criteria);
    games
        .iter()
        .for_each(|moves| explorer.add(&format!("cc2 startpos moves {moves}").parse().unwrap()).unwrap());
    let choice = |it: &MoveChoice| {
        (it.mv.map(|mv| mv.to_string()).unwrap_or_default(), it.tally.games(), it.tally.score())
    };
    explorer.tables()[0].moves.iter().map(choice).collect()
}

#[test]
fn the_explorer_joins_transpositions_and_mirror_images() {
    let games = [
        "d1e5 n1m5 d2e6 n2m6 resign@p1",
        "d2e6 n1m5 d1e5 n2m6 draw",
        "d4e9 n4m9 d3e8 n3m7 resign@p2",
        "d1e5 n1m5 d2e6",
    ];
    let row = |mv: &str, games, score| (mv.to_owned(), games, score);
    let after = || criteria(&[(Criterion::Position, "d1e5 n1m5 d2e6")]);
    assert_eq!(explored(after(), false, &games), [row("n2m6", 2, Some(0.75)), row("", 1, None)]);
    assert_eq!(explored(after(), true, &games)[1], row("n2m7", 1, Some(0.0)));
    assert_eq!(
        explored(Criteria::default(), true, &games),
        [row("d1e5", 3, Some(0.5)), row("d2e6", 1, Some(0.5))]
    );
}

#[test]
fn layouts_are_counted_from_their_owners_side() {
    let mirrored = "DRBGMPTCEXBDTXRCLPECEPLFL";
    let record: Record = format!(
        "junqi4-dark p2=Ann setup1={LAYOUT} setup2={mirrored} setup3={LAYOUT} setup4={LAYOUT} \
         startpos moves resign@p1 resign@p3"
    )
    .parse()
    .unwrap();
    let commanders = |mut criteria: Criteria, is_mirrored| {
        criteria.set_mirror(is_mirrored);
        let mut explorer = LayoutExplorer::new(criteria);
        explorer.add(&record).unwrap();
        let choices = explorer.tables().remove(0).choices;
        assert_eq!(choices.iter().map(|it| it.tally.games()).sum::<u64>() % 25, 0);
        let found = choices.into_iter().filter(|it| it.letter == 'M');
        found.map(|it| format!("{} {}/{}", it.point, it.tally.wins, it.tally.games())).collect::<Vec<_>>()
    };
    assert_eq!(commanders(Criteria::default(), false), ["g6 1/3", "k6 1/1"]);
    assert_eq!(commanders(Criteria::default(), true), ["g6 2/4"]);
    assert_eq!(commanders(criteria(&[(Criterion::Player, "ann")]), false), ["k6 1/1"]);
    let mut flag_on_left = criteria(&[(Criterion::Pieces, "h1=1F")]);
    flag_on_left.set_any_seat(true);
    assert_eq!(commanders(flag_on_left, false), ["g6 1/3"]);
}

#[test]
fn duplicates_have_the_same_start_moves_and_verdicts() {
    let (mut duplicates, criteria) = (Duplicates::default(), Criteria::default());
    for (record, is_new) in [
        ("cc2 startpos moves c1e5", true),
        ("cc2 id=2 GoalLock=true startpos moves c1-e5! {again}", false),
        ("cc3 startpos moves c1e5", true),
        ("cc2 startpos moves c1e5 resign@p1", true),
        ("cc2 startpos moves c1e5 resign@p2", true),
        ("cc2 startpos moves c3e9", true),
        ("cc2 startpos", true),
        ("cc2 First=p2 startpos", true),
        (&format!("junqi-dark setup1={LAYOUT} startpos moves a6a7:wins"), true),
        (&format!("junqi-dark setup1={LAYOUT} setup2={LAYOUT} startpos moves a6a7:wins"), true),
        (&format!("junqi-dark setup1={LAYOUT} setup2={LAYOUT} startpos moves a6a7"), false),
    ] {
        let game = record.parse::<Record>().unwrap().game().unwrap();
        assert_eq!(duplicates.is_new(&game, &criteria), Ok(is_new), "{record}");
    }
}

#[test]
fn the_error_bar_covers_the_true_score() {
    let ways = |count: u64| libm::lgamma(count as f64 + 1.0);
    for (games, chances) in
        [(1, [0.5, 0.01, 0.49]), (10, [0.9, 0.01, 0.09]), (100, [0.3, 0.4, 0.3]), (400, [0.5, 0.1, 0.4])]
    {
        let mut coverage = 0.0;
        for (wins, draws) in (0..=games).flat_map(|wins| (0..=games - wins).map(move |draws| (wins, draws))) {
            let tally = Tally { wins, draws, losses: games - wins - draws, unfinished: 3 };
            if (tally.score().unwrap() - chances[0] - chances[1] / 2.0).abs() <= tally.margin().unwrap() {
                let counts = [wins, draws, tally.losses].into_iter().zip(chances);
                let terms = counts.map(|(count, chance)| count as f64 * libm::log(chance) - ways(count));
                coverage += libm::exp(ways(games) + terms.sum::<f64>());
            }
        }
        assert!(coverage >= 0.95 && (games < 100 || coverage < 0.96), "{games}: {coverage}");
    }
}

#[test]
fn a_flip_has_its_piece_as_the_target() {
    let fen = "0U0U0U0U0U/0U0U0U0U0U/0U.0U.0U/0U0U.0U0U/0U.0U.0U/0U0U0U0U0U";
    let other_half = crate::game::join(fen.rsplit('/'), "/");
    let record: Record = format!("junqi-flip fen {fen}/{other_half} p1 moves c3:2M").parse().unwrap();
    let row = MoveRow::all_of(&record.game().unwrap()).next().unwrap();
    assert_eq!(
        (row.outcome, row.piece, row.target.as_deref(), row.target_seat),
        (Outcome::Flip, None, Some("commander"), Some(Seat::P1))
    );
}
