//! Replays that are written here, whole and damaged.

mod writer;

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use self::writer::{BLUE_AND_PURPLE, FOUR, GREEN_AND_YELLOW, Writer};
use super::{MAX_BYTES, is_jgs, read};
use crate::game::{ErrorCode, Move, Reason, Seat, Seed, Status, join};
use crate::junqi::Layout;
use crate::record::Record;
use crate::variants::{Config, Game, Preset, Variant};

const LAYOUT: &str = "MGDDEBBRRTTCCCPPPEEXXFLLL";

/// A game at its start, and its file so far.
fn start(colors: &'static [u8], layouts: &[Layout]) -> (Game, Writer) {
    let mut config = Config::new(if colors == FOUR { Variant::Junqi4Dark } else { Variant::JunqiDark });
    config.set_preset(Preset::Qq);
    (0..colors.len()).for_each(|seat| config.set_up(Seat::at(seat), layouts[seat]).unwrap());
    (Game::new(&config).unwrap(), Writer::new(colors, layouts))
}

fn file_of(colors: &'static [u8], moves: &str) -> Writer {
    let (mut game, mut writer) = start(colors, &[LAYOUT.parse().unwrap(); 4]);
    moves.split_whitespace().for_each(|mv| game.replay(&mv.parse().unwrap()).unwrap());
    writer.game(&game);
    writer
}

#[test]
fn random_games_are_read_as_they_were_played() {
    let mut reasons = BTreeSet::new();
    for (seed, colors) in (0..36).zip([FOUR, GREEN_AND_YELLOW, BLUE_AND_PURPLE].into_iter().cycle()) {
        let rng = &mut Seed::from(seed).rng(0);
        let (mut game, mut writer) = start(colors, &[(); 4].map(|()| Layout::random(rng)));
        while let Some(turn) = game.status().turn() {
            let (moves, pieces) = (game.legal_moves(), game.pieces());
            let is_attack =
                |mv: &&Move| matches!(mv, Move::Play(_, to) if pieces.iter().any(|it| it.point == *to));
            let mv = match rng.random_range(0..1000) {
                0 => Move::GiveUp(turn, Reason::Resign),
                1 => Move::GiveUp(turn, Reason::Forfeit),
                2..12 => Move::Skip(turn),
                12..100 if seed % 5 == 0 => Move::Skip(turn),
                _ => *moves.iter().find(is_attack).filter(|_| seed % 4 > 0).or(moves.choose(rng)).unwrap(),
            };
            game.replay(&mv.into()).unwrap();
        }
        let replay = read(&writer.game(&game).bytes).unwrap();
        assert_eq!((replay.game.fen(), replay.game.plies()), (game.fen(), game.plies()));
        assert_eq!(replay.game.restarted().fen(), game.restarted().fen());
        let text = Record::of(&replay.game, replay.tags).to_string();
        assert_eq!(text.parse::<Record>().unwrap().game().unwrap().verdicts(), replay.game.verdicts());
        reasons.extend(game.status().reason());
    }
    assert!(reasons.is_superset(&[Reason::Flag, Reason::Quiet, Reason::Timeout].into()), "{reasons:?}");
}

#[test]
fn blue_against_purple_is_turned_to_the_bottom_and_top() {
    // Purple's commander goes from f11 to g11, and blue runs out of time.
    let mut file = file_of(BLUE_AND_PURPLE, "");
    let replay = read(&file.entry(&[0x5f, 0x08, 10, 5, 10, 6]).event(2, Seat::P1, 1).bytes).unwrap();
    let rules = replay.game.config().rules().map(|(name, value)| format!("{name}={value}"));
    assert_eq!(join(rules, " "), "First=p2 QuietLimit=71 SkipLimit=5 ImmobileCheck=fight TwoSeatBoard=cross");
    assert_eq!(replay.tags.to_string(), " p1=玩家1 p2=玩家2");
    assert_eq!(join(replay.game.moves(), " "), "k12k11 skip@p1");
}

#[test]
fn nicknames_are_kept_whole_or_left_out() {
    let mut bytes = file_of(FOUR, "").bytes;
    bytes[32 + 8..][..20].copy_from_slice(b"a \"long\" nickname:\n\xcd");
    bytes[32 + 88 + 8] = 0;
    let tags = read(&bytes).unwrap().tags;
    let expected = [("p1", "玩家1"), ("p3", "a \"long\" nickname:\n"), ("p4", "玩家4")];
    assert_eq!(tags.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn rare_events_give_the_result_that_qq_gave() {
    let ends = |change: fn(&mut Writer) -> &mut Writer| {
        let game = read(&change(&mut file_of(GREEN_AND_YELLOW, "k12k11")).bytes).unwrap().game;
        format!("{} {}", join(game.moves(), " "), game.status())
    };
    assert_eq!(ends(|file| file.end(2)), "k12k11 draw winner none reason agreed");
    assert_eq!(ends(|file| file.end(6)), "k12k11 turn p1");
    assert_eq!(ends(|file| file.end(7).event(4, Seat::P1, 0)), "k12k11 turn p1");
    assert_eq!(ends(|file| file.event(3, Seat::P1, 3).end(8)), "k12k11 timeout@p1 winner p2 reason timeout");
    assert_eq!(ends(|file| file.event(3, Seat::P2, 6).end(4)), "k12k11 forfeit@p2 winner p1 reason forfeit");
    assert_eq!(
        ends(|file| file.event(3, Seat::P2, 4).event(3, Seat::P1, 4).end(4)),
        "k12k11 resign@p2 winner p1 reason resign"
    );
}

#[test]
fn the_71st_quiet_move_draws() {
    let to_and_fro = ["k12k11", "g6g7", "k11k12", "g7g6"].into_iter().cycle();
    let status = |plies| read(&file_of(GREEN_AND_YELLOW, &join(to_and_fro.clone().take(plies), " ")).bytes);
    assert_eq!(status(70).unwrap().game.status(), Status::Turn(Seat::P2));
    assert_eq!(status(71).unwrap().game.status(), Status::drawn(Reason::Quiet));
}

#[test]
fn a_file_that_is_cut_short_names_the_byte() {
    let mut bytes = file_of(FOUR, "k12k11 f11g11").bytes;
    for length in 0..bytes.len() {
        let refusal = read(&bytes[..length]).unwrap_err();
        assert!(refusal.text().starts_with(&format!("byte {length}: the file is cut short")), "{refusal}");
    }
    bytes.extend(b"what follows the last entry does not count");
    assert!(is_jgs(&bytes) && !is_jgs(b"QQGame JQL File"));
    for offset in 0..super::MAGIC.len() {
        let mut damaged = bytes.clone();
        damaged[offset..super::MAGIC.len().min(offset + 3)].fill(0);
        let refusal = crate::record::Record::from_bytes(&damaged).unwrap_err();
        assert!(refusal.text().starts_with(&format!("byte {offset}: a QQ replay begins")), "{refusal}");
    }
    assert_eq!(read(&bytes).unwrap().game.plies(), 2);
    bytes.resize(MAX_BYTES + 1, 0);
    assert_eq!(read(&bytes).unwrap_err().code(), ErrorCode::TooLong);
}

#[test]
fn damage_is_named_with_its_place() {
    // Two commanders trade on g11, and their flags are shown.
    let whole = file_of(FOUR, "k12k11 f11g11 g6g11 skip@p2 resign@p3").bytes;
    for (offset, byte, refusal) in [
        (9, b'L', "byte 9: a QQ replay begins with"),
        (25, 2, "byte 25: the game has 2 players, and 4 chairs"),
        (120, 0, "byte 120: two chairs have colour 0"),
        (120, 9, "byte 120: a chair has colour 9"),
        (60, 6, "byte 60: p3's layout: the layout is not one army"),
        (412, 0, "entry 1 at byte 412: an entry begins with 5F or F5"),
        (414, 99, "entry 1 at byte 412: the point 99,10 is off the board"),
        (416, 9, "entry 1 at byte 412: k12k10: this board has no point k10"),
        (433, 1, "entry 3 at byte 432: the file says that g6g11 is 'wins', but by QQ's rules it is 'trades'"),
        (439, 9, "entry 3 at byte 432: the file says that g6g11 shows the flag on j1 and"),
        (443, 9, "entry 4 at byte 442: there is no event 9"),
        (444, 3, "entry 4 at byte 442: skip@p4: only the seat to move skips"),
        (444, 4, "entry 4 at byte 442: no player has colour 4"),
        (455, 1, "entry 5 at byte 452: the file says that p3 loses its flag"),
        (455, 2, "entry 5 at byte 452: the file says that p3 is out with no move"),
        (453, 5, "entry 5 at byte 452: the file says that a side has lost"),
    ] {
        let mut bytes = whole.clone();
        bytes[offset] = byte;
        let found = read(&bytes).unwrap_err();
        assert!(found.text().starts_with(refusal), "{found}");
    }
}

#[test]
fn no_damaged_byte_breaks_a_promise() {
    let whole = file_of(BLUE_AND_PURPLE, "k12k11 g6g12 skip@p2 resign@p1").bytes;
    for (offset, change) in (0..whole.len()).flat_map(|offset| [1, 0xff].map(|change| (offset, change))) {
        let mut bytes = whole.clone();
        bytes[offset] ^= change;
        crate::fuzzing::replays(&bytes);
    }
}
