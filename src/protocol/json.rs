//! Replies as JSON objects.

use std::fmt::Display;

use serde_json::Value;

use super::Reply;
use super::command::Verb;
use super::options::{OptionInfo, OptionKind};
use super::reply::{hex_color, rounded_chances, rounded_coordinate};
use crate::game::{Belief, Geometry, Language, Seat, SeatInfo, Site};
use crate::junqi::Layout;
use crate::record::json::{self, Object, object};
use crate::record::layout_file;
use crate::search::{Info, Score};
use crate::variants::Variant;

impl Reply {
    /// Whole lines, each an object whose first member is its `type`. Only `info` may have more than one.
    pub fn to_json(&self) -> String {
        let (kind, members) = match self {
            Self::Id => {
                ("id", object! { "name": Self::NAME, "version": Self::VERSION, "author": Self::AUTHOR })
            }
            Self::Option(option) => ("option", description(option, "default")),
            Self::HandshakeDone(handshake) => return typed(&format!("{handshake}ok"), object! {}),
            Self::ReadyOk => ("readyok", object! {}),
            Self::Setup(seat, layout) => {
                ("setup", object! { "seat": text(seat), "layout": text(layout), "jql": jql(layout) })
            }
            Self::Verdict(judged) => ("verdict", Object::of(judged)),
            Self::Correction(correction) => ("correction", Object::of(correction)),
            Self::Moves(moves) => ("moves", object! { "count": moves.len(), "moves": texts(moves) }),
            Self::Status(now) => ("status", Object::of(now)),
            Self::Key(key) => ("key", object! { "key": key }),
            Self::Fen(fen) => ("fen", object! { "fen": fen }),
            Self::Record(record) => ("record", object! { "record": text(record) }),
            Self::View(record) => ("load", object! { "record": text(record) }),
            Self::Beliefs(seat, all) => ("belief", beliefs(seat, all)),
            Self::Guesses(seat, all) => ("guess", beliefs(seat, all)),
            Self::Info(state) => {
                return (0..state.lines.len()).map(|place| typed("info", info(state, place))).collect();
            }
            Self::Remark(remark) => ("info", object! { "string": remark }),
            Self::Warning(warning) => ("info", object! { "string": format!("warning: {warning}") }),
            Self::BestMove { best, ponder } => {
                ("bestmove", object! { "move": best.map(text), "ponder": ponder.map(text) })
            }
            Self::Perft { counts, total } => {
                let counts: Object = counts.iter().map(|(mv, count)| (mv.to_string(), count)).collect();
                ("perft", object! { "moves": counts, "nodes": total })
            }
            Self::Progress { done, total } => ("progress", object! { "done": done, "total": total }),
            Self::Review(review, _) => ("review", Object::of(review)),
            Self::Page(html) => ("page", object! { "html": html }),
            Self::Puzzles { puzzles, complete } => {
                ("puzzles", object! { "puzzles": puzzles, "complete": complete })
            }
            Self::Response(answer) => ("response", object! { "response": answer }),
            Self::Diagram(diagram) => ("diagram", object! { "text": diagram }),
            Self::Board(variant, geometry) => ("board", board(*variant, geometry)),
            Self::Pieces(all) => ("pieces", object! { "pieces": all }),
            Self::Rules(all) => ("rules", object! { "rules": list(all, |rule| description(rule, "value")) }),
            Self::Variants => ("variants", object! { "variants": list(Variant::ALL, variant) }),
            Self::Eval(score) => ("eval", object! { "score": json::score(Score::Cp(*score)) }),
            Self::Bench(bench) => {
                let (nps, time) = (bench.nodes_per_second(), bench.time.as_millis() as u64);
                (
                    "bench",
                    object! { "nodes": bench.nodes, "nps": nps, "time": time, "signature": bench.signature },
                )
            }
            Self::Help => ("help", help(Language::English)),
            Self::HelpIn(language) => ("help", help(*language)),
            Self::Error(error) => ("error", Object::of(error)),
        };
        typed(kind, members)
    }
}

fn typed(kind: &str, members: Object) -> String {
    json::line(&object! { "type": kind }.and(members)) + "\n"
}

fn text(item: impl Display) -> String {
    item.to_string()
}

fn texts(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(text).collect()
}

fn list<T>(items: &[T], each: impl Fn(&T) -> Object) -> Vec<Object> {
    items.iter().map(each).collect()
}

/// The bytes of the layout's `.jql` file, in hex.
pub fn jql(layout: &Layout) -> String {
    layout_file::to_jql(layout).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// An option's value as JSON of the type that its kind has.
pub fn typed_value(option: &OptionInfo) -> Value {
    match option.kind {
        OptionKind::Check => (option.value == "true").into(),
        OptionKind::Spin { .. } => option.value.parse::<u64>().ok().into(),
        OptionKind::Combo(_) | OptionKind::Text => option.value.clone().into(),
    }
}

pub fn description(option: &OptionInfo, label: &str) -> Object {
    let head = object! { "name": option.name, "kind": option.kind.word() }.with(label, &typed_value(option));
    let valued = match &option.kind {
        OptionKind::Spin { min, max } => head.and(object! { "min": min, "max": max }),
        OptionKind::Combo(words) => head.with("values", words),
        OptionKind::Check | OptionKind::Text => head,
    };
    let described = valued.and(object! { "about": option.about, "title": option.title });
    if option.titles.is_empty() { described } else { described.with("titles", &option.titles) }
}

fn beliefs(seat: &Seat, all: &[Belief]) -> Object {
    object! { "seat": text(seat), "pieces": list(all, belief) }
}

fn belief(belief: &Belief) -> Object {
    let chances: Object = rounded_chances(belief).collect();
    object! { "point": text(belief.point), "chances": chances }
}

fn info(info: &Info, place: usize) -> Object {
    let line = &info.lines[place];
    object! {
        "depth": info.depth,
        "seldepth": info.seldepth,
        "multipv": place + 1,
        "score": json::score(line.score),
        "wdl": line.wdl,
        "nodes": info.nodes,
        "nps": info.nodes_per_second(),
        "hashfull": info.hashfull,
        "time": info.time.as_millis() as u64,
        "pv": texts(&line.pv),
    }
}

pub fn board(variant: Variant, geometry: &Geometry) -> Object {
    let seat = |seat: &SeatInfo| {
        object! {
            "seat": text(seat.seat),
            "color": seat.color,
            "rgb": hex_color(&seat.color),
            "rotation": seat.rotation,
            "team": texts(seat.team.iter()),
            "layout": texts(&seat.layout),
        }
    };
    let point = |site: &Site| {
        object! {
            "point": text(site.point),
            "kind": site.kind.word(),
            "x": rounded_coordinate(site.x),
            "y": rounded_coordinate(site.y),
            "home": site.home.map(text),
            "goal": site.goal.map(text),
        }
    };
    object! {
        "variant": variant.word(),
        "seats": list(&geometry.seats, seat),
        "kinds": geometry.kinds,
        "points": list(&geometry.sites, point),
        "links": geometry.links,
    }
}

pub fn variant(variant: &Variant) -> Object {
    object! {
        "name": variant.word(),
        "seats": variant.seats(),
        "layouts": variant.has_layouts(),
        "secrets": variant.has_secrets(),
    }
}

fn help(language: Language) -> Object {
    let command = |verb: &Verb| {
        let usage = verb.usage(language);
        object! { "name": verb.word(), "form": usage.form, "about": usage.about }
    };
    object! { "commands": list(Verb::ALL, command) }
}
