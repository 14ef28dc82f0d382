//! Makes a game from the choices on the first page.

use super::clock::{GameClock, TimeControl};
use super::fields::{Fields, is_color};
use super::play::Play;
use super::table::{FULL_SKILL, Person, PlayerKind, Purpose, Table};
use super::{CONFLICT, LobbyHost, Refusal, Result, describe, files, new_secret, refuse, seating};
use crate::game::{Language, Seat, Seats, Seed, phrase};
use crate::junqi::Layout;
use crate::protocol::{Settings, json};
use crate::record::json::{Object, object};
use crate::record::{Record, Tags};
use crate::variants::{Config, Variant};

/// The variant with the house rules of the field `rules`.
pub fn chosen_config(variant: Variant, fields: Fields) -> Result<Config> {
    let mut settings = Settings::default();
    settings.config = Config::new(variant);
    for (name, value) in fields.rules(&describe::rules_of(&settings.config, Language::English))? {
        settings.set(name, &value)?;
    }
    Ok(settings.config)
}

fn chosen_record(fields: Fields) -> Result<Option<Record>> {
    fields.has("record").then(|| files::only_game(fields.line("record")?.as_bytes())).transpose()
}

fn dealt(fields: Fields, host: &dyn LobbyHost) -> Result<Play> {
    let variant = fields.one_of("variant", Variant::ALL)?;
    let mut config = chosen_config(variant, fields)?;
    config.set_seed(Seed::from_bytes(host.entropy()));
    let seats = Seats::first(if variant.has_layouts() { variant.seats() } else { 0 });
    let layouts = seats.iter().map(|seat| Layout::best(variant, config.seed(), seat)).collect();
    Play::dealt(config, layouts)
}

/// A picture of the choices. The game itself gets another deal.
pub fn preview(fields: Fields, host: &dyn LobbyHost) -> Result<Object> {
    let record = chosen_record(fields)?;
    let play = record.as_ref().map_or_else(|| dealt(fields, host), Play::loaded)?;
    let no_tags = Tags::default();
    let tags = record.as_ref().map_or(&no_tags, Record::tags);
    let members = object! {
        "variant": json::variant(&play.variant()),
        "pieces": play.game.position_seen_by(Seat::P1)?.pieces(),
        "presets": describe::presets(play.variant()),
        "puzzle": tags.get("solution").is_some(),
    };
    let described = describe::board_and_rules(&play.game, fields.language());
    Ok(members.and(described).and(seating::read(tags, play.seats().len())))
}

pub fn new_table(fields: Fields, host: &dyn LobbyHost) -> Result<Table> {
    let play = chosen_record(fields)?.as_ref().map_or_else(|| dealt(fields, host), Play::loaded)?;
    let purpose = if fields.flag("study")? { Purpose::Study } else { Purpose::Play };
    let mut table = Table::new(play, purpose, new_secret(host));
    if purpose == Purpose::Play || fields.has("players") {
        seat_players(&mut table, fields, host)?;
    }
    if purpose == Purpose::Play {
        let arranged = Seats::first(table.play.layouts.len());
        table.arranging = arranged.iter().filter(|&seat| table.skill(seat).is_none()).collect();
        table.clock = fields.object("clock")?.map(TimeControl::read).transpose()?.map(GameClock::new);
    }
    Ok(table)
}

fn seat_players(table: &mut Table, fields: Fields, host: &dyn LobbyHost) -> Result<()> {
    let (seats, teams) = (table.play.seats(), table.play.teams());
    let players = fields.objects("players", seats.len(), seats.len())?;
    let kinds = players.iter().map(|player| player.one_of("kind", PlayerKind::ALL));
    let kinds = kinds.collect::<Result<Vec<_>>>()?;
    // The seat whose player a seat has: its own, or for a partner the first of its team.
    let leader = |seat: Seat| match kinds[seat.index()] {
        PlayerKind::Partner => teams[seat.index()].iter().next().unwrap_or(seat),
        _ => seat,
    };
    let led_by = |first: Seat| seats.iter().filter(|&seat| leader(seat) == first).collect::<Seats>();
    table.people[0].seats = Seats::NONE;
    for seat in seats.iter() {
        let (index, first) = (seat.index(), leader(seat).index());
        let wanted = || phrase!("a colour's name or #rrggbb", "颜色名称或 #rrggbb");
        players[index].text("color", is_color, wanted)?.clone_into(&mut table.colors[index]);
        match kinds[first] {
            PlayerKind::Here => table.people[0].seats = table.people[0].seats.with(seat),
            PlayerKind::Engine => {
                table.skills[index] = Some(players[first].number("skill", 0, FULL_SKILL.into())? as u8);
            }
            PlayerKind::Link if first == index => {
                table.people.push(Person { seats: led_by(seat), joined: false, key: new_secret(host) });
            }
            PlayerKind::Link => {}
            PlayerKind::Partner => {
                let wanted = phrase!(
                    "here, link or engine for the first seat of a team",
                    "本机、朋友或引擎（一队的第一个座位）"
                );
                return Err(Refusal::bad_field("kind", &wanted));
            }
        }
    }
    if table.is_shared() && table.people[0].seats.is_empty() {
        return Err(refuse!(
            CONFLICT,
            "host-needs-seat",
            "take a seat yourself in a game that you share",
            "邀请朋友时，你自己也要坐一个座位"
        ));
    }
    Ok(())
}
