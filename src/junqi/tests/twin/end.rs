//! The twin's checks for the end of the game.

use super::{Coordinates, Piece, Twin, name};

impl Twin {
    fn seats_without(&self, wanted: impl Fn(Coordinates, &Piece) -> bool) -> Vec<usize> {
        let has = |seat| {
            self.pieces.iter().any(|(&at, piece)| piece.army == self.army_of(seat) && wanted(at, piece))
        };
        self.playing.iter().copied().filter(|&seat| !has(seat)).collect()
    }

    /// Whether one of the seat's mobile pieces stands next to an enemy in a camp.
    fn besieges(&self, seat: usize) -> bool {
        let own = self.pieces.iter().filter(|&(&at, piece)| {
            piece.army == self.army_of(seat) && !piece.face_down && self.is_mobile(at)
        });
        let is_enemy = |to| self.pieces.get(&to).is_some_and(|it| it.army % 2 != self.army_of(seat) % 2);
        own.flat_map(|(&at, _)| self.reach(at)).any(|to| self.is_camp(to) && is_enemy(to))
    }

    /// Notes the position, and says how often it has now come up.
    pub(super) fn count_position(&mut self) -> usize {
        let cell = |(&at, piece): (&Coordinates, &Piece)| match piece.face_down {
            true => name(at),
            false if self.variant == "dark" => format!("{}={}", name(at), piece.army),
            false => format!("{}={}{}", name(at), piece.army, piece.letter),
        };
        let now = format!("{:?} p{}", self.pieces.iter().map(cell).collect::<Vec<_>>(), self.turn);
        self.seen.push(now.clone());
        self.seen.iter().filter(|&seen| *seen == now).count()
    }

    /// Puts out seats that have lost on the board. True if that ends the game.
    fn defeat(&mut self, seats: Vec<usize>, reason: &str, verdict: &mut String) -> bool {
        for parity in [0, 1] {
            let (losers, winners): (Vec<usize>, Vec<usize>) =
                self.playing.iter().partition(|&seat| seat % 2 == parity);
            let is_stuck = |side: &[usize]| side.iter().all(|&seat| self.moves_of(seat).is_empty());
            let left: Vec<usize> = winners.iter().copied().filter(|seat| !seats.contains(seat)).collect();
            let would_win = !left.is_empty() && losers.iter().all(|seat| seats.contains(seat));
            if self.has("ImmobileFirst=true") && would_win && is_stuck(&left) {
                let out =
                    if reason == "immobile" || is_stuck(&losers) { self.playing.clone() } else { winners };
                return self.put_out(out, "immobile", verdict);
            }
        }
        self.put_out(seats, reason, verdict)
    }

    /// `fighters` are the defender and the attacker, if the move was a fight.
    pub(super) fn check_end(&mut self, fighters: &[usize], verdict: &mut String) {
        if self.defeat(self.seats_without(|_, piece| piece.letter == 'F'), "flag", verdict) {
            return;
        }
        let by_fight = self.has("ImmobileCheck=fight");
        if by_fight {
            for &seat in fighters {
                let is_stuck =
                    self.playing.contains(&seat) && self.moves_of(seat).is_empty() && !self.besieges(seat);
                if is_stuck && self.defeat(vec![seat], "immobile", verdict) {
                    return;
                }
            }
        } else if self.armies.is_some() {
            let stuck = self.seats_without(|at, piece| piece.face_down || self.is_mobile(at));
            if self.defeat(stuck, "immobile", verdict) {
                return;
            }
        }
        let may_wait = by_fight && self.rule("SkipLimit", "0") != "0";
        while !self.playing.contains(&self.turn) || !may_wait && self.moves_of(self.turn).is_empty() {
            if self.playing.contains(&self.turn) && self.defeat(vec![self.turn], "immobile", verdict) {
                return;
            }
            self.turn = self.turn % self.seats + 1;
        }
        let is_repeated = self.count_position() == 3 && self.has("RepetitionDraw=true");
        let limit: usize = self.rule("QuietLimit", "70").parse().unwrap();
        *verdict += &match self.rule("QuietResult", "draw") {
            "draw" if (1..=self.quiet).contains(&limit) => " winner none reason quiet".to_owned(),
            _ if (1..=self.quiet).contains(&limit) => format!(" winner p{} reason quiet", self.turn),
            _ if is_repeated => " winner none reason repetition".to_owned(),
            _ => format!(" turn p{}", self.turn),
        };
    }

    /// True if that ends the game.
    pub(super) fn put_out(&mut self, seats: Vec<usize>, reason: &str, verdict: &mut String) -> bool {
        self.playing.retain(|seat| !seats.contains(seat));
        seats.iter().for_each(|seat| *verdict += &format!(" out p{seat}"));
        let has_side = |parity| self.playing.iter().any(|seat| seat % 2 == parity);
        let winners = match (has_side(1), has_side(0)) {
            (true, true) => {
                self.pieces.retain(|_, piece| !seats.contains(&piece.army));
                return false;
            }
            (true, false) => ["p1", "p1,p3"][self.seats / 4],
            (false, true) => ["p2", "p2,p4"][self.seats / 4],
            (false, false) => "none",
        };
        *verdict += &format!(" winner {winners} reason {reason}");
        true
    }
}
