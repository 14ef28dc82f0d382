//! Two games that look the same to a seat get the same bytes, however the hidden pieces stand.

use std::collections::BTreeSet;

use qiju::{Cause, Config, Error, Game, Language, Move, Seat, Seed, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::client::script;

/// A first position, and moves with the verdicts that every seat heard.
struct Played {
    config: Config,
    fen: String,
    moves: Vec<Move>,
    verdicts: Vec<String>,
    /// The seat to move at the end.
    seat: Seat,
}

impl Played {
    /// Half of the moves are fights or flips, where there are any.
    fn random(mut config: Config, plies: usize, rng: &mut ChaCha8Rng) -> Self {
        config.set_seed(Seed::from(rng.random::<u64>()));
        let mut game = Game::new(&config).unwrap();
        let (fen, mut moves, mut verdicts) = (game.fen(), Vec::new(), Vec::new());
        for _ in 0..plies {
            let (legal, wants_news) = (game.legal_moves(), rng.random_bool(0.5));
            let verdict_on = |mv: Move| game.clone().play(&mv.into()).unwrap();
            let mut choices = legal.sample(rng, if wants_news { 20 } else { 1 }).map(|&mv| verdict_on(mv));
            let chosen = choices.find(|it| it.outcome().word() != "quiet" && it.status().turn().is_some());
            moves.push(chosen.map_or_else(|| *legal.choose(rng).unwrap(), |verdict| verdict.played()));
            verdicts.push(game.play(&moves[moves.len() - 1].into()).unwrap().to_string());
        }
        Self { seat: game.status().turn().unwrap(), config, fen, moves, verdicts }
    }

    fn has_same_verdicts(&self, fen: &str) -> bool {
        let Ok(mut game) = Game::from_fen(&self.config, fen) else { return false };
        let mut pairs = self.moves.iter().zip(&self.verdicts);
        pairs.all(|(&mv, verdict)| game.play(&mv.into()).is_ok_and(|found| found.to_string() == *verdict))
    }

    /// Another first position, by exchanges of pieces that the seat cannot see, living or dead by the end.
    fn rearranged(&self, rng: &mut ChaCha8Rng) -> String {
        let (variant, mut fen) = (self.config.variant(), self.fen.clone().into_bytes());
        let is_hidden = |digit: u8| match (variant, usize::from(digit - b'0').abs_diff(self.seat.number())) {
            (Variant::JunqiFlip, _) => true,
            (Variant::Junqi4Team, apart) => apart % 2 == 1,
            (_, apart) => apart > 0,
        };
        let cells = 0..self.fen.find(' ').unwrap();
        let hidden: Vec<_> = cells.filter(|&at| fen[at].is_ascii_digit() && is_hidden(fen[at])).collect();
        for _ in 0..600 {
            let [a, b] = hidden.sample_array(rng).unwrap();
            if fen[a] == fen[b] || variant == Variant::JunqiFlip {
                let mut other = fen.clone();
                other.swap(a, b);
                other.swap(a + 1, b + 1);
                if self.has_same_verdicts(str::from_utf8(&other).unwrap()) {
                    fen = other;
                }
            }
        }
        String::from_utf8(fen).unwrap()
    }

    /// A script in which the last few seats to move search first, and so could fill the hash table.
    fn refereed(&self, fen: &str) -> String {
        let mut commands = format!("load {} fen {fen}\n", self.config.variant());
        for (ply, mv) in self.moves.iter().enumerate() {
            let search = if ply + 4 >= self.moves.len() { "go nodes 1000\n" } else { "" };
            commands += &format!("{search}move {mv}\n");
        }
        commands
    }

    /// What a referee that began at `fen` says to each move between two points, with a guess at its outcome.
    fn refusals(&self, fen: &str) -> Vec<Option<Error>> {
        let mut game = Game::from_fen(&self.config, fen).unwrap();
        self.moves.iter().for_each(|&mv| game.replay(&mv.into()).unwrap());
        let (sites, pieces) = (game.geometry().sites, game.pieces());
        let mut answers = Vec::new();
        for (index, from) in sites.iter().map(|site| site.point).enumerate() {
            let mut face_up = pieces.iter().filter(|piece| !piece.face_down);
            let is_own = face_up.any(|piece| piece.point == from && piece.owner == Some(self.seat));
            // From a point that is not the mover's, a few targets show all that there is.
            for to in sites.iter().cycle().skip(index).take(if is_own { sites.len() } else { 3 }) {
                let answer = game.play(&format!("{from}{}:wins", to.point).parse().unwrap());
                answers.push(answer.and_then(|_| game.undo()).err());
            }
        }
        answers
    }

    /// All that the seat may ask after `commands`, and the answers without their times.
    fn answers(&self, commands: &str) -> Vec<String> {
        let seat = self.seat;
        let refused = self.moves.iter().map(|mv| format!("move {mv}-a1\n")).collect::<String>();
        let questions = format!(
            "view {seat}\nbelief\nguess\npieces {seat}\nkey {seat}\nmoves\neval\n{refused}go nodes 2000"
        );
        let replies = script(format!("{commands}\nisready\n{questions}"));
        let timeless = |line: &String| {
            let words: Vec<_> = line.split(' ').collect();
            let is_timed = |at: usize| at > 0 && ["nps", "time"].contains(&words[at - 1]);
            (0..words.len()).filter(|&at| !is_timed(at)).map(|at| words[at]).collect::<Vec<_>>().join(" ")
        };
        replies.iter().skip_while(|&line| line != "readyok").skip(1).map(timeless).collect()
    }
}

fn assert_nothing_leaks(variant: Variant, lengths: &[usize]) {
    for &plies in lengths {
        let rng = &mut ChaCha8Rng::seed_from_u64(plies as u64);
        let game = Played::random(Config::new(variant), plies, rng);
        let other = game.rearranged(rng);
        assert!(other.bytes().zip(game.fen.bytes()).filter(|(a, b)| a != b).count() >= 4, "{other}");

        let answers = game.answers(&game.refereed(&game.fen));
        assert!(answers[0].starts_with("load ") && answers[1].starts_with("belief "), "{answers:?}");
        assert!(answers.iter().any(|line| line.starts_with("info depth ")), "{answers:?}");
        assert_eq!(game.answers(&game.refereed(&other)), answers, "{} and {other}", game.fen);
        assert_eq!(game.answers(&answers[0]), answers, "the player's own process differs");
    }
}

#[test]
fn in_dark_play() {
    assert_nothing_leaks(Variant::JunqiDark, &[0, 7, 20, 41]);
}

#[test]
fn in_flip_play() {
    assert_nothing_leaks(Variant::JunqiFlip, &[0, 9, 30]);
}

#[test]
fn in_team_play() {
    assert_nothing_leaks(Variant::Junqi4Team, &[3, 30, 81]);
}

#[test]
fn in_dark_play_for_four() {
    assert_nothing_leaks(Variant::Junqi4Dark, &[2, 61]);
}

/// Errors are equal only if their facts are, and their texts in every language.
#[test]
fn no_refusal_tells_a_seat_anything_hidden() {
    let mut causes = BTreeSet::new();
    for (variant, rules, plies) in [
        (Variant::JunqiDark, "", 6),
        (Variant::JunqiDark, "Mountains=engineers", 41),
        (Variant::JunqiFlip, "ArmyClaim=pair", 2),
        (Variant::JunqiFlip, "FlagNeeds=both Suicide=false", 50),
        (Variant::JunqiFlip, "LowestRankClears=true", 61),
        (Variant::Junqi4Team, "", 30),
        (Variant::Junqi4Dark, "", 61),
    ] {
        let (mut config, rng) = (Config::new(variant), &mut ChaCha8Rng::seed_from_u64(plies as u64));
        for (name, value) in rules.split(' ').filter_map(|rule| rule.split_once('=')) {
            config.set_rule(name, value).unwrap();
        }
        let game = Played::random(config, plies, rng);
        let other = game.rearranged(rng);
        assert_ne!(other, game.fen);
        let refusals = game.refusals(&game.fen);
        for (one, another) in refusals.iter().zip(game.refusals(&other)) {
            assert_eq!(*one, another, "{} and {other}", game.fen);
        }
        for refusal in refusals.into_iter().flatten() {
            causes.insert(refusal.cause().unwrap());
            assert!(!refusal.in_language(Language::Chinese).text().is_ascii());
        }
    }
    let wanted =
        [Cause::NotYourPiece, Cause::NeverMoves, Cause::NotAnEngineer, Cause::FaceDown, Cause::Suicide];
    assert!(causes.len() >= 15 && wanted.iter().all(|cause| causes.contains(cause)), "{causes:?}");
}
