//! The rules again, slow and obvious, in text and coordinates. It shares nothing with the real ones.

mod end;

use std::collections::{BTreeMap, BTreeSet};

/// File and rank, both from 1.
type Coordinates = (i32, i32);

#[derive(Clone, Copy)]
struct Piece {
    army: usize,
    letter: char,
    face_down: bool,
}

pub struct Twin {
    variant: &'static str,
    rules: String,
    seats: usize,
    is_narrow: bool,
    /// Each point's row from the front and column, if it is in a zone.
    points: BTreeMap<Coordinates, Option<(i32, i32)>>,
    lines: Vec<Vec<Coordinates>>,
    pieces: BTreeMap<Coordinates, Piece>,
    /// The army of each seat. Both count from 1.
    armies: Option<Vec<usize>>,
    playing: Vec<usize>,
    turn: usize,
    quiet: usize,
    /// The seats that have skipped, once for each time.
    skips: Vec<usize>,
    /// The army that each seat turned up last.
    last_flips: BTreeMap<usize, usize>,
    /// What all could see of each position since the last fight or flip.
    seen: Vec<String>,
}

fn name((file, rank): Coordinates) -> String {
    format!("{}{rank}", (b'a' + file as u8 - 1) as char)
}

fn place(name: &str) -> Coordinates {
    (i32::from(name.as_bytes()[0] - b'a') + 1, name[1..].parse().unwrap())
}

impl Twin {
    /// `variant` is `open`, `dark` or `flip`. The FEN has no fields, and its game is not over.
    pub fn new(variant: &'static str, rules: &str, fen: &str) -> Self {
        let (rows, turn) = fen.split_once(" p").unwrap();
        let is_narrow = rows.split('/').count() == 12;
        let seats = if is_narrow || rules.contains("TwoSeatBoard=cross") { 2 } else { 4 };
        let mut points = BTreeMap::new();
        for (row, column) in (0..6).flat_map(|row| (0..5).map(move |column| (row, column))) {
            let zones = match is_narrow {
                true => vec![(1 + column, 6 - row), (1 + column, 7 + row)],
                _ => vec![
                    (7 + column, 6 - row),
                    (7 + column, 12 + row),
                    (6 - row, 7 + column),
                    (12 + row, 7 + column),
                ],
            };
            points.extend(zones.into_iter().map(|point| (point, Some((row, column)))));
        }
        if !is_narrow {
            points
                .extend([7, 9, 11].into_iter().flat_map(|file| [7, 9, 11].map(|rank| ((file, rank), None))));
        }
        let lines = match is_narrow {
            true if rules.contains("MiddleCrossing=road") => "a2-e2 a6-e6 a7-e7 a11-e11 a2-a11 e2-e11",
            true => "a2-e2 a6-e6 a7-e7 a11-e11 a2-a11 e2-e11 c6-c7",
            _ => {
                "g2-k2 g6-k6 g12-k12 g16-k16 b7-b11 f7-f11 l7-l11 p7-p11 g2-g16 k2-k16 b7-p7 b11-p11 i6-i12 f9-l9 \
                 k2-k6+l7-p7 p11-l11+k12-k16 g16-g12+f11-b11 b7-f7+g6-g2"
            }
        };
        let stretch = |ends: &str| {
            let (a, b) = ends.split_once('-').map(|(a, b)| (place(a), place(b))).unwrap();
            let all = (0..=(a.0 - b.0).abs() + (a.1 - b.1).abs())
                .map(|step| (a.0 + step * (b.0 - a.0).signum(), a.1 + step * (b.1 - a.1).signum()));
            all.filter(|point| points.contains_key(point)).collect::<Vec<_>>()
        };
        let lines =
            lines.split_whitespace().map(|line| line.split('+').flat_map(stretch).collect()).collect();
        let mut order: Vec<Coordinates> = points.keys().copied().collect();
        order.sort_by_key(|&(file, rank)| (-rank, file));
        let (mut marks, mut pieces) = (rows.chars().filter(|&mark| mark != '/'), BTreeMap::new());
        for point in order {
            if let Some(army) = marks.next().unwrap().to_digit(10) {
                let letter = marks.next().unwrap();
                let face_down = letter.is_lowercase();
                pieces.insert(
                    point,
                    Piece { army: army as usize, letter: letter.to_ascii_uppercase(), face_down },
                );
            }
        }
        let armies = pieces.values().any(|piece| !piece.face_down).then(|| (1..=seats).collect());
        let playing = (1..=seats).filter(|&seat| pieces.values().any(|piece| piece.army == seat)).collect();
        let (rules, turn) = (rules.to_owned(), turn.parse().unwrap());
        let (quiet, skips, last_flips, seen) = Default::default();
        let mut twin = Self {
            variant,
            rules,
            seats,
            is_narrow,
            points,
            lines,
            pieces,
            armies,
            playing,
            turn,
            quiet,
            skips,
            last_flips,
            seen,
        };
        twin.count_position();
        twin
    }

    fn rule(&self, name: &str, default: &'static str) -> &str {
        self.rules.split(' ').find_map(|rule| rule.strip_prefix(name)?.strip_prefix('=')).unwrap_or(default)
    }

    fn has(&self, rule: &str) -> bool {
        self.rules.split(' ').any(|set| set == rule)
    }

    fn army_of(&self, seat: usize) -> usize {
        self.armies.as_ref().map_or(seat, |armies| armies[seat - 1])
    }

    fn is_camp(&self, point: Coordinates) -> bool {
        [(1, 1), (1, 3), (2, 2), (3, 1), (3, 3)].map(Some).contains(&self.points[&point])
    }

    fn is_mobile(&self, point: Coordinates) -> bool {
        let locks = self.rule("HqLock", if self.variant == "flip" { "false" } else { "true" }) == "true";
        let in_headquarters = [Some((5, 1)), Some((5, 3))].contains(&self.points[&point]);
        !("LF".contains(self.pieces[&point].letter) || locks && in_headquarters)
    }

    fn fight(&self, attacker: char, defender: char) -> &'static str {
        let rank = |letter| "EPCTRBDGM".find(letter);
        match (attacker, defender) {
            _ if attacker == 'X' || defender == 'X' || attacker == defender => "trades",
            (_, 'F') | ('E', 'L') => "wins",
            (_, 'L') if self.has("LowestRankClears=true") => "wins",
            (_, 'L') if self.rule("Mines", "stay") == "explode" => "trades",
            (_, 'L') => "loses",
            _ if rank(attacker) > rank(defender) => "wins",
            _ => "loses",
        }
    }

    fn reach(&self, from: Coordinates) -> BTreeSet<Coordinates> {
        let is_engineer = self.pieces[&from].letter == 'E';
        let climbs = is_engineer && self.rule("Mountains", "closed") == "engineers";
        let flies = is_engineer && self.has("EngineersFly=true");
        let is_road = |to: Coordinates| {
            let crosses_mountain = self.is_narrow && from.1 + to.1 == 13 && from.0 % 2 == 0;
            let in_zones = self.points[&from].is_some() && self.points[&to].is_some();
            match ((from.0 - to.0).abs(), (from.1 - to.1).abs()) {
                (0, 1) | (1, 0) => in_zones && (climbs || !crosses_mountain),
                (1, 1) => self.is_camp(from) || self.is_camp(to),
                _ => false,
            }
        };
        let mut reach: BTreeSet<Coordinates> =
            self.points.keys().copied().filter(|&to| is_road(to)).collect();
        let (mut starts, mut by_rail) = (vec![from], BTreeSet::new());
        while let Some(start) = starts.pop() {
            for line in &self.lines {
                let Some(at) = line.iter().position(|&point| point == start) else { continue };
                for onward in [line[at + 1..].to_vec(), line[..at].iter().rev().copied().collect()] {
                    for point in onward {
                        let (is_new, is_free) =
                            (by_rail.insert(point), flies || !self.pieces.contains_key(&point));
                        starts.extend((is_new && is_free && is_engineer).then_some(point));
                        if !is_free {
                            break;
                        }
                    }
                }
            }
        }
        reach.extend(by_rail);
        reach
    }

    fn may_end(&self, mover: Piece, to: Coordinates) -> bool {
        let Some(target) = self.pieces.get(&to) else { return true };
        let needs =
            |what| target.letter == 'F' && [what, "both"].contains(&self.rule("FlagNeeds", "nothing"));
        let is_mined = self.pieces.values().any(|piece| (piece.army, piece.letter) == (target.army, 'L'));
        let has_rank = |letter| self.pieces.values().any(|it| (it.army, it.letter) == (mover.army, letter));
        let is_lowest = "EPCTRBDGM".chars().find(|&letter| has_rank(letter)) == Some(mover.letter);
        !(target.face_down
            || self.has("LowestRankClears=true") && "LF".contains(target.letter) && !is_lowest
            || target.army % 2 == mover.army % 2
            || self.is_camp(to)
            || needs("mines") && is_mined
            || needs("engineer") && mover.letter != 'E'
            || self.rule("Suicide", "true") == "false" && self.fight(mover.letter, target.letter) == "loses")
    }

    fn moves_of(&self, seat: usize) -> BTreeSet<String> {
        let mut moves = BTreeSet::new();
        for (&from, &piece) in &self.pieces {
            if piece.face_down {
                moves.insert(name(from).repeat(2));
            } else if self.armies.is_some() && piece.army == self.army_of(seat) && self.is_mobile(from) {
                let targets = self.reach(from).into_iter().filter(|&to| self.may_end(piece, to));
                moves.extend(targets.map(|to| name(from) + &name(to)));
            }
        }
        moves
    }

    pub fn moves(&self) -> BTreeSet<String> {
        let moves = self.moves_of(self.turn);
        if moves.is_empty() { [format!("skip@p{}", self.turn)].into() } else { moves }
    }

    /// The verdict on a legal move, without a path.
    pub fn play(&mut self, mv: &str) -> String {
        let mut verdict = mv.to_owned();
        let (mut is_over, mut fighters) = (false, Vec::new());
        if let Some(seat) = mv.strip_prefix("resign@p") {
            verdict += " resign";
            is_over = self.put_out(vec![seat.parse().unwrap()], "resign", &mut verdict);
        } else if mv.starts_with("skip@") {
            verdict += " skip";
            self.skips.push(self.turn);
            let count = self.skips.iter().filter(|&&seat| seat == self.turn).count();
            if self.has(&format!("SkipLimit={count}")) {
                is_over = self.put_out(vec![self.turn], "timeout", &mut verdict);
            }
            self.turn = self.turn % self.seats + 1;
        } else {
            let (from, to) = mv.split_at(mv.rfind(char::is_alphabetic).unwrap());
            if let Some(target) = self.pieces.get(&place(to)).filter(|_| from != to) {
                fighters = vec![
                    (1..=self.seats).find(|&seat| self.army_of(seat) == target.army).unwrap(),
                    self.turn,
                ];
            }
            verdict += &format!(" {}", self.shift(place(from), place(to)));
            self.turn = self.turn % self.seats + 1;
        }
        if !is_over {
            self.check_end(&fighters, &mut verdict);
        }
        verdict
    }

    fn shift(&mut self, from: Coordinates, to: Coordinates) -> String {
        let (mover, target) = (self.pieces.remove(&from).unwrap(), self.pieces.remove(&to));
        self.quiet = if from == to || target.is_some() { 0 } else { self.quiet + 1 };
        if self.quiet == 0 {
            self.seen.clear();
        }
        let Some(target) = target else {
            self.pieces.insert(to, Piece { face_down: false, ..mover });
            if !self.has("ArmyClaim=pair")
                || self.last_flips.insert(self.turn, mover.army) == Some(mover.army)
                || self.pieces.values().all(|piece| !piece.face_down)
            {
                self.armies.get_or_insert(if mover.army == self.turn { vec![1, 2] } else { vec![2, 1] });
            }
            return if from == to {
                format!("flip piece {}{}", mover.army, mover.letter)
            } else {
                "quiet".into()
            };
        };
        let mut verdict = self.fight(mover.letter, target.letter).to_owned();
        let (survivor, mut dead) = match verdict.as_str() {
            "wins" => (Some(mover), vec![target]),
            "loses" => (Some(target), vec![mover]),
            _ => (None, vec![mover, target]),
        };
        self.pieces.extend(survivor.map(|piece| (to, piece)));
        dead.sort_by_key(|piece| piece.army);
        for commander in dead.into_iter().filter(|piece| piece.letter == 'M') {
            if self.variant == "dark" && self.rule("RevealFlag", "true") == "true" {
                let flag =
                    self.pieces.iter().find(|(_, piece)| (piece.army, piece.letter) == (commander.army, 'F'));
                verdict += &format!(" flag {}", name(*flag.unwrap().0));
            }
        }
        verdict
    }
}
