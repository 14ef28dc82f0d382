//! The referee of dark Junqi on a real board, who is shown only the two pieces of each fight.

use super::fields::Fields;
use super::{CONFLICT, Refusal, Result, opening, refuse};
use crate::game::{Outcome, Reason, Seat, Seats, Status};
use crate::junqi::{ARMY_SIZE, Kind, Mode, Rules};
use crate::record::json::{Object, object};
use crate::variants::Variant;

const BOTH: Seats = Seats::first(2);

struct Umpire {
    rules: Rules,
    /// By seat and kind, the pieces that are still on the board.
    left: [[u8; Kind::COUNT]; 2],
    result: Option<Status>,
}

/// Judges the fights so far, and tells only what both players may know of the last.
pub fn judge(fields: Fields) -> Result<Object> {
    let config = opening::chosen_config(Variant::JunqiDark, fields)?;
    let rules = Rules::new(Mode::Dark, config.house_rules());
    let mut umpire = Umpire { rules, left: [Kind::ALL.map(Kind::count); 2], result: None };
    let fights = fields.objects("fights", 1, 2 * ARMY_SIZE)?;
    let mut told = object! {};
    for (number, &fight) in (1..).zip(&fights) {
        if umpire.result.is_some() {
            return Err(refuse!(CONFLICT, "game-over", "the game is over", "对局已经结束"));
        }
        let attacker = fight.seat("attacker", BOTH)?;
        let entered = BOTH.iter().filter(|seat| number < fights.len() || fight.has(&seat.to_string()));
        let kinds = entered.map(|seat| umpire.entry(fight, seat, attacker)).collect::<Result<Vec<_>>>()?;
        told = if let [first, second] = kinds[..] {
            umpire.fight(attacker, [first, second])
        } else {
            object! {}
        };
    }
    Ok(told)
}

impl Umpire {
    /// A refusal is about this seat's own pieces alone.
    fn entry(&self, fight: Fields, seat: Seat, attacker: Seat) -> Result<Kind> {
        let letter = fight.one_of(&seat.to_string(), &Kind::ALL.map(Kind::letter))?;
        let kind = Kind::from_letter(letter).unwrap_or(Kind::Flag);
        let cause = if self.left[seat.index()][kind.index()] == 0 {
            crate::game::phrase!("you have no {0} left", "你已经没有{0}了", kind)
        } else if seat == attacker && !kind.can_move() {
            crate::game::phrase!("a {0} never moves, so it cannot attack", "{0}不能移动，所以不能进攻", kind)
        } else {
            return Ok(kind);
        };
        Err(Refusal::new(CONFLICT, "no-such-piece", cause.naming(&crate::game::Detail::phrase(&seat))))
    }

    fn fight(&mut self, attacker: Seat, kinds: [Kind; 2]) -> Object {
        let defender = BOTH.after(attacker);
        let off = match self.rules.fight(kinds[attacker.index()], kinds[defender.index()]) {
            Outcome::Wins => Seats::only(defender),
            Outcome::Loses => Seats::only(attacker),
            _ => BOTH,
        };
        for seat in off.iter() {
            self.left[seat.index()][kinds[seat.index()].index()] -= 1;
        }
        self.result = self.ending();
        let shows_flag = |seat: &Seat| self.rules.reveal_flag && kinds[seat.index()] == Kind::Commander;
        let (winner, reason) = match self.result {
            Some(Status::Over { winners, reason }) => (Some(winners), Some(reason)),
            _ => (None, None),
        };
        let flag: Seats = off.iter().filter(shows_flag).filter(|_| winner.is_none()).collect();
        object! { "off": off, "flag": flag, "winner": winner, "reason": reason }
    }

    fn ending(&self) -> Option<Status> {
        let having = |is_wanted: fn(Kind) -> bool| -> Seats {
            let has = |seat: &Seat| {
                Kind::ALL.iter().any(|&kind| is_wanted(kind) && self.left[seat.index()][kind.index()] > 0)
            };
            BOTH.iter().filter(has).collect()
        };
        let (with_flag, mobile) = (having(|kind| kind == Kind::Flag), having(Kind::can_move));
        let is_stuck_winner = self.rules.immobile_first && (with_flag & mobile).is_empty();
        if with_flag != BOTH && !is_stuck_winner {
            return Some(Status::Over { winners: with_flag, reason: Reason::Flag });
        }
        (mobile != BOTH).then_some(Status::Over { winners: mobile, reason: Reason::Immobile })
    }
}
