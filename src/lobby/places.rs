//! The order in which the teams finished.

use super::play::Play;
use crate::game::{Seats, Status};

/// The teams whose places are known, the winners first.
pub fn of(play: &Play) -> Vec<Seats> {
    let winners = match play.game.status() {
        Status::Over { winners, .. } if !winners.is_empty() => Some(winners),
        _ => None,
    };
    let mut places = Vec::from_iter(winners);
    if places.is_empty() && play.steps.iter().all(|step| step.verdict.done().is_empty()) {
        return places;
    }
    let (teams, mut home) = (play.teams(), Seats::NONE);
    let mut unplaced = play.seats() - winners.unwrap_or_default();
    for step in &play.steps {
        for &seat in step.verdict.done() {
            home = home.with(seat);
            let team = teams[seat.index()];
            if unplaced.contains(seat) && (team - home).is_empty() {
                places.push(team);
                unplaced = unplaced - team;
            }
        }
    }
    let outs: Seats = play.steps.iter().flat_map(|step| step.verdict.outs()).copied().collect();
    let last = (unplaced - outs).iter().next().map(|seat| teams[seat.index()]);
    places.extend(last.filter(|&team| winners.is_some() && team == unplaced - outs));
    places
}
