//! A table as the JSON that is stored. Verdicts are not stored, but judged again.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::GameClock;
use super::fields::{is_color, is_secret};
use super::play::Play;
use super::table::{FULL_SKILL, Person, Purpose, Table};
use super::undo::{Proposal, Undone};
use crate::game::{Language, Seat, Seats, WrittenMove};
use crate::junqi::Layout;
use crate::protocol::json::jql;
use crate::record::{Record, json};

#[derive(Serialize, Deserialize)]
struct SavedLayout {
    layout: String,
    /// For whoever reads the file. It is not read back.
    #[serde(skip_deserializing)]
    jql: String,
}

#[derive(Serialize, Deserialize)]
struct SavedPlay {
    start: String,
    moves: Vec<WrittenMove>,
    layouts: BTreeMap<Seat, SavedLayout>,
}

/// The members with a default are those that the first release did not write.
#[derive(Serialize, Deserialize)]
struct Saved {
    play: SavedPlay,
    people: Vec<Person>,
    skills: BTreeMap<Seat, u8>,
    colors: Vec<String>,
    arranging: Seats,
    changed_at: f64,
    undo: Option<Proposal>,
    version: u64,
    moved: Option<Seats>,
    clock: Option<GameClock>,
    #[serde(default)]
    undone: Vec<Undone>,
    #[serde(default)]
    retired: Vec<String>,
    #[serde(default)]
    study: bool,
    #[serde(default)]
    hurried: bool,
}

pub fn write(table: &Table) -> String {
    let (play, seats) = (&table.play, table.play.seats());
    let layouts =
        play.layouts.iter().map(|layout| SavedLayout { layout: layout.to_string(), jql: jql(layout) });
    let (mut by_seat, mut skills) = (BTreeMap::new(), BTreeMap::new());
    by_seat.extend(seats.iter().zip(layouts));
    skills.extend(seats.iter().filter_map(|seat| Some((seat, table.skill(seat)?))));
    let moves = play.steps.iter().map(|step| step.written.clone()).collect();
    json::line(&Saved {
        play: SavedPlay { start: play.start.clone(), moves, layouts: by_seat },
        people: table.people.clone(),
        skills,
        colors: table.colors.clone(),
        arranging: table.arranging,
        changed_at: table.changed_at.as_secs_f64(),
        undo: table.proposal.clone(),
        version: table.version,
        moved: Some(table.moved),
        clock: table.clock.clone(),
        undone: table.undone.clone(),
        retired: table.retired.clone(),
        study: table.purpose == Purpose::Study,
        hurried: table.is_hurried,
    })
}

/// The table, or what is wrong with the text.
pub fn read(text: &str) -> Result<Table, String> {
    let saved: Saved =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    let play =
        read_play(&saved.play).map_err(|refusal| refusal.phrase().text(Language::English).to_owned())?;
    let table = Table {
        purpose: if saved.study { Purpose::Study } else { Purpose::Play },
        people: saved.people,
        skills: play.seats().iter().map(|seat| saved.skills.get(&seat).copied()).collect(),
        colors: saved.colors,
        arranging: saved.arranging,
        proposal: saved.undo,
        undone: saved.undone,
        clock: saved.clock,
        moved: saved.moved.unwrap_or_else(|| play.steps.iter().map(|step| step.seat).collect()),
        retired: saved.retired,
        is_hurried: saved.hurried,
        trouble: None,
        version: saved.version,
        changed_at: Duration::try_from_secs_f64(saved.changed_at).map_err(|error| error.to_string())?,
        play,
    };
    misfit(&table).map_or(Ok(table), |member| Err(format!("its member {member} does not fit the game")))
}

fn read_play(saved: &SavedPlay) -> super::Result<Play> {
    let game = saved.start.parse::<Record>()?.game()?.restarted();
    let layouts = saved.layouts.values().map(|saved| saved.layout.parse::<Layout>());
    let mut play = Play::starting(game, saved.start.clone(), layouts.collect::<crate::game::Result<_>>()?);
    saved.moves.iter().try_for_each(|written| play.make(written.clone()))?;
    Ok(play)
}

/// The first member that breaks what the rest of the lobby relies on.
fn misfit(table: &Table) -> Option<&'static str> {
    let (play, seats) = (&table.play, table.play.seats());
    let has_one_player = |seat| {
        let holders = table.people.iter().filter(|person| person.seats.contains(seat)).count();
        holders + usize::from(table.skill(seat).is_some()) == 1
    };
    let is_person = |person: &Person| is_secret(&person.key) && (person.seats - seats).is_empty();
    let arranged = if play.variant().has_layouts() { seats.len() } else { 0 };
    let may_arrange = Seats::first(if play.plies() == 0 { play.layouts.len().min(seats.len()) } else { 0 });
    let checks = [
        ("people", !table.people.is_empty() && table.people.iter().all(is_person)),
        ("people", seats.iter().all(has_one_player)),
        ("skills", table.skills.iter().flatten().all(|&skill| skill <= FULL_SKILL)),
        ("colors", table.colors.len() == seats.len() && table.colors.iter().all(|color| is_color(color))),
        ("layouts", play.layouts.is_empty() || play.layouts.len() == arranged),
        ("arranging", (table.arranging - may_arrange).is_empty()),
        ("undo", table.proposal.iter().all(|asked| asked.ply <= play.plies())),
        ("clock", table.clock.iter().all(|clock| clock.control.is_valid())),
        ("version", table.version < 1 << 53),
    ];
    checks.into_iter().find(|(_, holds)| !holds).map(|(member, _)| member)
}
