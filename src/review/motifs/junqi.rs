//! What goes wrong in Junqi.

use super::Contrast;
use crate::game::{Piece, Point, SiteKind};
use crate::junqi::Kind;
use crate::review::odds::{kind_of, share};
use crate::review::report::{Explanation, Motif, Odds};
use crate::review::trace::{Fight, Step, Trace};

/// What is less likely than this is not said to happen.
const LIKELY: f64 = 0.5;
/// A smaller chance of losing a piece is no risk worth naming.
const RISKY: f64 = 0.2;

/// The gravest that holds.
pub fn find(contrast: &Contrast) -> Option<Explanation> {
    let fights = Fights::new(contrast);
    missed_flag(contrast)
        .or_else(|| contrast.missed_win())
        .or_else(|| opened_flag(contrast))
        .or_else(|| contrast.allowed_end())
        .or_else(|| fights.last_engineer())
        .or_else(|| fights.own_attack())
        .or_else(|| fights.lost_piece_or_missed_capture())
        .or_else(|| fights.risked_piece())
        .or_else(|| fights.missed_fight())
        .or_else(|| lost_camp(contrast))
}

/// A rough worth, which only decides which of several fallen pieces is named.
fn worth(kind: Kind) -> f64 {
    [100.0, 70.0, 45.0, 28.0, 18.0, 12.0, 8.0, 5.0, 14.0, 40.0, 20.0, 0.0][kind.index()]
}

/// A hidden piece that attacks counts as a middling one.
fn worth_of(piece: &Piece) -> f64 {
    worth(kind_of(piece).unwrap_or(Kind::Regiment))
}

/// The first attack in the line on a flag of our side, or of theirs.
fn flag_attack(trace: &Trace, by_us: bool) -> Option<(&Step, &Fight)> {
    let is_flag = |fight: &Fight| matches!(fight.defender_kinds[..], [(Kind::Flag, _)]);
    let fights = trace.steps.iter().filter_map(|step| Some((step, step.fight.as_ref()?)));
    fights.into_iter().find(|(step, fight)| step.is_ours == by_us && is_flag(fight))
}

fn missed_flag(contrast: &Contrast) -> Option<Explanation> {
    let (step, fight) = flag_attack(&contrast.best, true).filter(|_| contrast.misses_win)?;
    // Where pieces are hidden the line stops short of the verdict, and the search's proof stands for it.
    let is_last = step.plies == contrast.best.moves.len() && contrast.seen.variant().has_secrets();
    let is_end = is_last || contrast.is_won(&contrast.best) && step.plies == contrast.best.moves.len();
    let flag = Piece { letter: Some(Kind::Flag.letter()), ..fight.defender };
    is_end.then(|| {
        Explanation::new(Motif::MissesWin, contrast.best.up_to(step), vec![step.to], vec![step.piece, flag])
            .counting(contrast.own_moves(&contrast.best))
    })
}

fn opened_flag(contrast: &Contrast) -> Option<Explanation> {
    let (step, fight) =
        flag_attack(&contrast.played, false).filter(|_| flag_attack(&contrast.best, false).is_none())?;
    let (points, pieces) = (vec![step.to, step.piece.point], vec![fight.defender, step.piece]);
    Some(Explanation::new(Motif::OpensFlag, contrast.played.up_to(step), points, pieces))
}

/// A camp that the best move takes or keeps: a rival enters it, or else it stays empty.
fn lost_camp(contrast: &Contrast) -> Option<Explanation> {
    let (played, best) = (&contrast.played, contrast.best.steps.first().filter(|step| step.plies == 1)?);
    let sites = contrast.seen.geometry().sites;
    let is_camp = |point| sites.iter().any(|site| site.point == point && site.kind == SiteKind::Camp);
    let own = played.steps.first().filter(|step| step.plies == 1);
    let is_held =
        |point| best.to == point || own.is_some_and(|own| own.origin == point && best.origin != point);
    let enters = |step: &&Step| !step.is_ours && is_camp(step.to) && is_held(step.to);
    let of = |code, trace: &Trace, step: &Step| {
        Explanation::new(code, trace.up_to(step), vec![step.to, step.piece.point], vec![step.piece])
    };
    if let Some(step) = played.steps.iter().take_while(|step| step.plies <= contrast.round()).find(enters) {
        return Some(of(Motif::YieldsCamp, played, step));
    }
    let is_missed = is_camp(best.to) && !is_camp(best.origin) && own.is_none_or(|own| !is_camp(own.to));
    is_missed.then(|| of(Motif::MissesCamp, &contrast.best, best))
}

/// A piece that may fall in a line.
struct Casualty<'a> {
    step: &'a Step,
    is_ours: bool,
    piece: Piece,
    origin: Point,
    enemy: Piece,
    chance: f64,
    worth: f64,
    /// Its worth less that of what falls with it, each times its chance.
    cost: f64,
}

impl Casualty<'_> {
    fn is_attacker(&self) -> bool {
        self.is_ours == self.step.is_ours
    }

    fn explanation(&self, code: Motif, trace: &Trace) -> Explanation {
        let pieces = if self.is_ours { vec![self.piece, self.enemy] } else { vec![self.enemy, self.piece] };
        Explanation::new(code, trace.up_to(self.step), vec![self.step.to, self.step.piece.point], pieces)
            .with_chance(self.chance)
    }
}

/// Both pieces of each fight in the first rounds of a line, and in any exchange that is under way by then.
fn casualties(trace: &Trace, round: usize) -> Vec<Casualty<'_>> {
    let near = trace.steps.iter().take_while(|step| step.plies <= 2 * round + 2 || step.fight.is_some());
    let mut all = Vec::new();
    for (step, fight) in near.filter_map(|step| Some((step, step.fight.as_ref()?))) {
        let defender_worth = fight.defender_kinds.iter().map(|&(kind, chance)| worth(kind) * chance).sum();
        let attacker = (step.piece, step.origin, Odds::all_but(fight.odds.wins), worth_of(&step.piece));
        let defender =
            (fight.defender, fight.defender_origin, Odds::all_but(fight.odds.loses), defender_worth);
        for (is_ours, (piece, origin, chance, worth), other) in
            [(step.is_ours, attacker, defender), (!step.is_ours, defender, attacker)]
        {
            let cost = chance * worth - other.2 * other.3;
            all.push(Casualty { step, is_ours, piece, origin, enemy: other.0, chance, worth, cost });
        }
    }
    all
}

struct Fights<'a> {
    contrast: &'a Contrast<'a>,
    played: Vec<Casualty<'a>>,
    best: Vec<Casualty<'a>>,
}

impl<'a> Fights<'a> {
    fn new(contrast: &'a Contrast<'a>) -> Self {
        let [played, best] =
            [&contrast.played, &contrast.best].map(|trace| casualties(trace, contrast.round()));
        Self { contrast, played, best }
    }

    /// Whether the move's line leaves us with less than the best move's.
    fn cost_material(&self) -> bool {
        let net = |all: &[Casualty]| -> f64 {
            all.iter().map(|it| it.chance * if it.is_ours { -it.worth } else { it.worth }).sum()
        };
        net(&self.played) < net(&self.best)
    }

    /// Our pieces that fall only in the move's line, or theirs that fall only in the best move's.
    fn only(&self, ours: bool) -> impl Iterator<Item = &Casualty<'a>> {
        let (here, there) = if ours { (&self.played, &self.best) } else { (&self.best, &self.played) };
        let falls = move |it: &&Casualty| it.is_ours == ours && it.chance >= LIKELY;
        here.iter()
            .filter(falls)
            .filter(move |it| there.iter().filter(falls).all(|other| other.origin != it.origin))
    }

    fn last_engineer(&self) -> Option<Explanation> {
        let Contrast { seat, team, played, .. } = self.contrast;
        let board = &played.boards[0];
        let is_engineer =
            |piece: &&Piece| piece.owner == Some(*seat) && kind_of(piece) == Some(Kind::Engineer);
        let may_be_mine = |piece: &Piece| {
            piece.owner.is_some_and(|owner| !team.contains(owner))
                && kind_of(piece).is_none_or(|it| it == Kind::Mine)
        };
        let matters = board.iter().filter(is_engineer).count() == 1
            && board.iter().any(may_be_mine)
            && board.iter().all(|piece| !piece.face_down);
        let is_greater = |it: &Casualty| it.worth > worth(Kind::Regiment) && it.cost > 0.0;
        let engineer = self.only(true).find(|it| is_engineer(&&it.piece))?;
        (matters && !self.only(true).any(is_greater))
            .then(|| engineer.explanation(Motif::LastEngineer, played))
    }

    /// The move itself is an attack that goes badly.
    fn own_attack(&self) -> Option<Explanation> {
        let attacker = self.played.first().filter(|it| it.step.plies == 1)?;
        let fight = attacker.step.fight.as_ref()?;
        let (code, chance) = if kind_of(&attacker.piece) == Some(Kind::Bomb) {
            let sum = |wanted: fn(Kind) -> bool| -> f64 {
                fight.defender_kinds.iter().filter(|(kind, _)| wanted(*kind)).map(|(_, chance)| chance).sum()
            };
            let is_small = |kind| (Kind::Regiment..=Kind::Engineer).contains(&kind);
            (Motif::WastesBomb, share(sum(is_small), sum(|_| true)))
        } else if fight.odds.loses < LIKELY && attacker.worth >= worth(Kind::Army) {
            (Motif::LosesPiece, attacker.chance)
        } else {
            (Motif::LosingAttack, fight.odds.loses)
        };
        (chance >= LIKELY).then(|| attacker.explanation(code, &self.contrast.played).with_chance(chance))
    }

    /// Of the pieces that make the difference, the one that counts most.
    fn lost_piece_or_missed_capture(&self) -> Option<Explanation> {
        let theirs = self.only(false).filter(|it| !it.is_attacker());
        let costly = self.only(true).chain(theirs).filter(|it| it.cost > 0.0 && self.cost_material());
        let fallen = costly.reduce(|first, other| if other.cost > first.cost { other } else { first })?;
        let Contrast { played, best, .. } = self.contrast;
        if !fallen.is_ours {
            return Some(fallen.explanation(Motif::MissesCapture, best));
        }
        let moves_on =
            |step: &Step| (2..=fallen.step.plies).contains(&step.plies) && step.origin == fallen.origin;
        let stays = !fallen.is_attacker() && !played.steps.iter().any(moves_on);
        Some(fallen.explanation(if stays { Motif::HangsPiece } else { Motif::LosesPiece }, played))
    }

    /// A piece may well fall in the first round, and none as valuable does after the best move.
    fn risked_piece(&self) -> Option<Explanation> {
        let is_risked = |it: &&Casualty| {
            it.is_ours
                && it.chance >= RISKY
                && it.worth > worth(Kind::Company)
                && it.step.plies <= self.contrast.round()
        };
        let risked =
            self.played.iter().filter(is_risked).find(|it| it.step.plies == 1 || !it.is_attacker())?;
        let code = if risked.is_attacker() { Motif::RiskyAttack } else { Motif::ExposesPiece };
        // A bomb is meant to fall, and a fight between known pieces is no matter of risk.
        let is_gamble = kind_of(&risked.piece) != Some(Kind::Bomb) && kind_of(&risked.enemy).is_none();
        (is_gamble && self.best.iter().filter(is_risked).all(|it| it.worth < risked.worth))
            .then(|| risked.explanation(code, &self.contrast.played))
    }

    /// The best move's piece has a fight within a round, with a piece that the move's line leaves alone.
    fn missed_fight(&self) -> Option<Explanation> {
        let best = &self.contrast.best;
        let moved = best.steps.first().filter(|step| step.plies == 1)?.origin;
        let is_soon = |it: &&Casualty| it.step.plies <= self.contrast.round() + 1;
        let ours = self.best.iter().filter(is_soon).find(|it| it.origin == moved)?;
        let theirs = self.best.iter().find(|it| it.step.plies == ours.step.plies && !it.is_ours)?;
        let odds = ours.step.fight.as_ref()?.odds;
        let (code, chance) = if self.played.iter().any(|it| it.origin == theirs.origin) {
            return None;
        } else if !ours.is_attacker() {
            (Motif::MissesAmbush, theirs.chance)
        } else if odds.trades >= LIKELY {
            (Motif::MissesTrade, odds.trades)
        } else if odds.wins >= LIKELY {
            let is_taken_back = self.best.iter().any(|it| it.origin == moved && it.chance >= LIKELY);
            (Motif::MissesCapture, if is_taken_back { 0.0 } else { theirs.chance })
        } else {
            (Motif::MissesProbe, f64::from(kind_of(&theirs.piece).is_none()))
        };
        (chance >= LIKELY).then(|| ours.explanation(code, best).with_chance(chance))
    }
}
