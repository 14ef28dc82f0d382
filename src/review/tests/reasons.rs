//! Each kind of reason, read off lines that are given, so that no search decides the result.

use super::{moves, played, position, replay};
use crate::game::Language;
use crate::review::analyst::Analyst;
use crate::review::chance::Scale;
use crate::review::{Motif, motifs, words};
use crate::search::{Limits, Line, Score};
use crate::variants::Variant::{Cc2, JunqiDark, JunqiOpen};
use crate::variants::{Engine, Game};

/// The English sentence for the worse of two lines. It is checked by a replay, and has a Chinese twin.
fn sentence(game: &Game, worse: &str, better: &str, code: Motif) -> String {
    let (seat, score) =
        (game.mover().unwrap(), if code == Motif::MissesWin { Score::Mate(1) } else { Score::Cp(0) });
    let compared = Scale::of(game)
        .compare(Line::new(Score::Cp(-900), moves(worse)), Some(&Line::new(score, moves(better))));
    let (analyst, seen) =
        (Analyst::new(&Engine::default(), &Limits::default(), game.config()), game.seen_by(seat).unwrap());
    let reason = motifs::explain(&analyst, &seen, &compared).unwrap();
    assert_eq!(reason.code, code, "{worse} against {better}");
    replay::check(game, &moves(worse), &moves(better), &reason);
    let text = |language| words::reason(&reason, seat, moves(better)[0], &seen.pieces(), language);
    let chinese = text(Language::Chinese);
    assert!(
        !chinese.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic)),
        "{chinese}"
    );
    assert_eq!(chinese.starts_with("更好的是"), code == Motif::Better);
    text(Language::English)
}

#[test]
fn junqi_reasons_name_the_pieces() {
    use Motif::*;
    for (pieces, worse, better, code, text) in [
        (
            "b11=1B e9=2C",
            "b11c11",
            "b11b12",
            MissesWin,
            "It misses a win in 1 move: the brigade takes the flag on b12.",
        ),
        (
            "b2=1M a2=2D",
            "b2c2 a2b2 c2c3 b2b1",
            "b2a2",
            OpensFlag,
            "It leaves the way open to the flag on b1, which p2's division takes from b2.",
        ),
        ("a6=1B a9=2D", "a6a7 a9a7", "a6b5", AllowsWin, "It leads to a loss within 1 move."),
        ("a6=1B a9=2B", "a6a9", "a6b5", AllowsDraw, "It leads to a draw within 1 move."),
        (
            "a6=1E c1=1C a9=2D a12=2L",
            "a6a7 a9a7",
            "a6b5",
            LastEngineer,
            "It spends the last engineer, which falls on a7.",
        ),
        (
            "a6=1B c1=1C a9=2D",
            "a6a9",
            "a6b5",
            LosingAttack,
            "It throws the brigade against p2's division on a9, which is sure to beat it.",
        ),
        (
            "a6=1X c1=1C a9=2P e9=2M",
            "a6a9",
            "a6b5",
            WastesBomb,
            "It spends a bomb on p2's platoon on a9, a small piece.",
        ),
        (
            "c6=1B c1=1C e7=2D",
            "c6c7 e7c7",
            "c6b5",
            HangsPiece,
            "It leaves the brigade on c7 to p2's division, which takes it from e7.",
        ),
        (
            "c6=1B c1=1C e8=2D",
            "c1c2 e8e7 c6c7 e7c7",
            "c6b5",
            LosesPiece,
            "It costs the brigade, which falls to p2's division on c7.",
        ),
        (
            "a6=1D c1=1C a9=2B e9=2C",
            "c1c2 a9b10",
            "a6a9",
            MissesCapture,
            "It misses the chance to take p2's brigade on a9 with the division.",
        ),
        (
            "a6=1B c1=1C a9=2B e9=2C",
            "c1c2 a9b10",
            "a6a9",
            MissesTrade,
            "It misses the chance to trade the brigade for p2's brigade on a9.",
        ),
        (
            "b5=1X c1=1C a9=2M e9=2C",
            "c1c2",
            "b5a6 a9a6",
            MissesAmbush,
            "It misses an ambush: p2's commander would run into the bomb on a6, and fall.",
        ),
        ("c5=1C c1=1C a6=2C", "c1c2 a6b5", "c5b5", YieldsCamp, "It gives up the camp on b5 to p2's company."),
        ("c5=1C c1=1C e9=2C", "c1c2", "c5b5", MissesCamp, "It misses the chance to take the camp on b5."),
        ("c5=1C c1=1C e9=2C", "c1c2", "c5c6", Better, "Better was to move the company from c5 to c6."),
    ] {
        let game = position(JunqiOpen, &format!("b1=1F b12=2F {pieces}"));
        let said = sentence(&game, worse, better, code);
        assert!(said.starts_with(text), "{said}");
    }
}

#[test]
fn a_piece_that_both_lines_lose_is_no_reason() {
    let game = position(JunqiOpen, "b1=1F b12=2F a6=1B c1=1C e1=1C a9=2D");
    sentence(&game, "c1c2 a9a6", "e1e2 a9a6", Motif::Better);
}

#[test]
fn a_capture_that_is_taken_back_is_not_missed() {
    let game = position(JunqiOpen, "b1=1F b12=2F a6=1D c1=1C a9=2B a10=2G");
    sentence(&game, "c1c2 a9b10", "a6a9 a10a9", Motif::Better);
}

#[test]
fn a_threat_that_no_line_carries_out_is_no_reason() {
    sentence(&position(JunqiOpen, "b1=1F b12=2F a6=1B c1=1C a9=2D"), "c1c2 a9b10", "a6b6", Motif::Better);
    sentence(&position(JunqiOpen, "b1=1F b12=2F b5=1D c1=1C a9=2B"), "c1c2", "b5a6", Motif::Better);
}

#[test]
fn a_fight_with_a_hidden_piece_is_a_risk_or_a_probe() {
    use Motif::*;
    let rival = "a12=2L b12=2F c12=2C d12=2P e12=2P a11=2P b11=2C c11=2T d11=2T e11=2R \
                 a10=2R c10=2B e10=2B a9=2E b9=2E d9=2E c8=2M a7=2G e7=2C";
    let game = position(JunqiDark, &format!("b1=1F a1=1M a6=1G e6=1P {rival}"));
    for (worse, better, code, text) in [
        ("a6a7", "a6b5", RiskyAttack, "It stakes the army on an attack on a7, in which it may fall ("),
        (
            "a1a2 a7a6",
            "a6b5",
            ExposesPiece,
            "It exposes the army on a6 to p2's piece on a7, whose attack may",
        ),
        ("a1a2", "e6e7", MissesProbe, "It misses the chance to probe p2's piece on e7 with the platoon."),
    ] {
        let said = sentence(&game, worse, better, code);
        assert!(said.starts_with(text), "{said}");
    }
}

#[test]
fn a_hidden_piece_is_named_only_by_what_its_fights_show() {
    let start = position(JunqiDark, "b1=1F b12=2F a1=1M e6=1D c6=1B e7=2G a12=2M c12=2C");
    let text = sentence(&played(start.clone(), "e6e7 c12c11"), "c6c7 e7c7", "c6b5", Motif::HangsPiece);
    assert!(
        text.starts_with("It leaves the brigade on c7 to p2's piece on e7, which is known to be strong"),
        "{text}"
    );
    let text = sentence(&played(start, "e6e7 e7e6"), "c6e6", "c6b5", Motif::LosingAttack);
    assert!(text.starts_with("It throws the brigade against p2's piece on e6, which is sure"), "{text}");
}

#[test]
fn checkers_reasons_count_the_hops() {
    use Motif::*;
    for (pegs, worse, better, code, text) in [
        (
            "m7=2 l6=2 j5=2 h5=1 f6=1 c1=1",
            "c1d2 m7c1",
            "f6f7 l6k6",
            AllowsChain,
            "It hands p2 a chain of 5 hops, from m7 to c1.",
        ),
        (
            "e7=1 f6=1 h5=2 j5=2 q1=2",
            "f6g6",
            "e7k5",
            MissesChain,
            "It misses a chain of 3 hops, from e7 to k5.",
        ),
        (
            "e7=1 f7=1 h5=2 j5=2 q1=2",
            "f7g7 q1p1 g7h7",
            "f7f6 q1p1 e7k5",
            MissesLadder,
            "It misses the chance to prepare a chain of 3 hops, from e7 to k5.",
        ),
        (
            "e7=1 g6=1 q1=2",
            "g6h6 q1p1",
            "e7f7",
            StrandsPeg,
            "It strands the peg on e7, 3 steps from the nearest of its colour.",
        ),
        (
            "e7=1 f7=1 h6=1 j5=1 q1=2",
            "j5k5 q1p1 k5l5",
            "e7f6 q1p1",
            NeglectsRear,
            "It moves the peg on j5, and leaves the one on e7 waiting 5 steps further back.",
        ),
        (
            "e7=1 e5=1 q1=2",
            "e7e8 q1p1 e8e7",
            "e7f7 q1p1 e5f5",
            LosesGround,
            "It is slow: in the line that follows, the pegs gain 2 steps fewer than they could.",
        ),
    ] {
        let said = sentence(&position(Cc2, pegs), worse, better, code);
        assert!(said.starts_with(text), "{said}");
    }
}
