//! Replies as lines of words.

use std::fmt::{self, Display, Formatter};

use super::Reply;
use super::command::Verb;
use super::options::{EMPTY, OptionInfo, OptionKind};
use super::reply::{hex_color, rounded_chances, rounded_coordinate};
use crate::game::{Belief, Geometry, Language, Move, Piece, join};
use crate::search::Info;
use crate::variants::{Correction, Variant};

/// Whole lines, each with its newline.
impl Display for Reply {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id => writeln!(f, "id name {} {}\nid author {}", Self::NAME, Self::VERSION, Self::AUTHOR),
            Self::Option(option) => {
                write!(f, "option name {} ", option.name)?;
                kind_and_value(f, option, "default")?;
                writeln!(f)
            }
            Self::HandshakeDone(handshake) => writeln!(f, "{handshake}ok"),
            Self::ReadyOk => writeln!(f, "readyok"),
            Self::Setup(seat, layout) => writeln!(f, "setup {seat} {layout}"),
            Self::Verdict(verdict) => writeln!(f, "verdict {verdict}"),
            Self::Correction(Correction { kept, dropped, status, .. }) => {
                writeln!(f, "correction kept {kept} dropped {} {status}", dropped.len())
            }
            Self::Moves(moves) => writeln!(f, "moves {}{}", moves.len(), Spaced(moves)),
            Self::Status(status) => writeln!(f, "status {status}"),
            Self::Key(key) => writeln!(f, "key {key}"),
            Self::Fen(fen) => writeln!(f, "fen {fen}"),
            Self::Record(record) => writeln!(f, "record {record}"),
            Self::View(record) => writeln!(f, "load {record}"),
            Self::Beliefs(_, beliefs) => beliefs.iter().try_for_each(|each| belief(f, "belief", each)),
            Self::Guesses(_, guesses) => guesses.iter().try_for_each(|each| belief(f, "guess", each)),
            Self::Info(state) => (0..state.lines.len()).try_for_each(|place| info(f, state, place)),
            Self::Remark(remark) => writeln!(f, "info string {remark}"),
            Self::Warning(warning) => writeln!(f, "info string warning: {warning}"),
            Self::BestMove { best: None, .. } => writeln!(f, "bestmove 0000"),
            Self::BestMove { best: Some(best), ponder: None } => writeln!(f, "bestmove {best}"),
            Self::BestMove { best: Some(best), ponder: Some(ponder) } => {
                writeln!(f, "bestmove {best} ponder {ponder}")
            }
            Self::Perft { counts, total } => {
                counts.iter().try_for_each(|(mv, count)| writeln!(f, "{mv}: {count}"))?;
                writeln!(f, "Nodes searched: {total}")
            }
            Self::Progress { done, total } => writeln!(f, "progress done {done} total {total}"),
            Self::Review(review, language) => super::review::write_review(f, review, *language),
            Self::Page(html) => writeln!(f, "page {}", crate::record::json::line(html)),
            Self::Puzzles { puzzles, complete } => super::review::write_puzzles(f, puzzles, *complete),
            Self::Response(answer) => writeln!(f, "response {answer}"),
            Self::Diagram(diagram) => f.write_str(diagram),
            Self::Board(variant, geometry) => board(f, *variant, geometry),
            Self::Pieces(all) => pieces(f, all),
            Self::Rules(all) => rules(f, all),
            Self::Variants => variants(f),
            Self::Eval(score) => writeln!(f, "eval cp {score}"),
            Self::Bench(bench) => {
                let (nodes, nps, time) = (bench.nodes, bench.nodes_per_second(), bench.time.as_millis());
                writeln!(f, "bench nodes {nodes} nps {nps} time {time} signature {}", bench.signature)
            }
            Self::Help => help(f, Language::English),
            Self::HelpIn(language) => help(f, *language),
            Self::Error(error) => writeln!(f, "error {} {}", error.code(), error.in_full()),
        }
    }
}

/// Prints a space before each move.
struct Spaced<'a>(&'a [Move]);

impl Display for Spaced<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}

fn kind_and_value(f: &mut Formatter<'_>, option: &OptionInfo, label: &str) -> fmt::Result {
    let value = if option.value.is_empty() { EMPTY } else { &option.value };
    write!(f, "type {} {label} {value}", option.kind.word())?;
    match &option.kind {
        OptionKind::Spin { min, max } => write!(f, " min {min} max {max}"),
        OptionKind::Combo(words) => words.iter().try_for_each(|word| write!(f, " var {word}")),
        OptionKind::Check | OptionKind::Text => Ok(()),
    }
}

fn belief(f: &mut Formatter<'_>, word: &str, belief: &Belief) -> fmt::Result {
    write!(f, "{word} {}", belief.point)?;
    rounded_chances(belief).try_for_each(|(kind, chance)| write!(f, " {kind} {chance}"))?;
    writeln!(f)
}

fn info(f: &mut Formatter<'_>, info: &Info, place: usize) -> fmt::Result {
    let line = &info.lines[place];
    write!(
        f,
        "info depth {} seldepth {} multipv {} score {}",
        info.depth,
        info.seldepth,
        place + 1,
        line.score
    )?;
    line.wdl.iter().try_for_each(|[win, draw, loss]| write!(f, " wdl {win} {draw} {loss}"))?;
    write!(f, " nodes {} nps {} hashfull {}", info.nodes, info.nodes_per_second(), info.hashfull)?;
    writeln!(f, " time {} pv{}", info.time.as_millis(), Spaced(&line.pv))
}

fn board(f: &mut Formatter<'_>, variant: Variant, geometry: &Geometry) -> fmt::Result {
    writeln!(f, "board variant {variant}")?;
    for seat in &geometry.seats {
        write!(f, "board seat {} color {} rgb {}", seat.seat, seat.color, hex_color(&seat.color))?;
        write!(f, " rotation {} team {}", seat.rotation, seat.team)?;
        if !seat.layout.is_empty() {
            write!(f, " layout {}", join(&seat.layout, ","))?;
        }
        writeln!(f)?;
    }
    for kind in &geometry.kinds {
        let (letter, count) = (kind.letter, kind.count);
        writeln!(f, "board kind {letter} count {count} english {} chinese {}", kind.english, kind.chinese)?;
    }
    for site in &geometry.sites {
        let (x, y) = (rounded_coordinate(site.x), rounded_coordinate(site.y));
        write!(f, "board point {} kind {} x {x} y {y}", site.point, site.kind)?;
        site.home.iter().try_for_each(|seat| write!(f, " home {seat}"))?;
        site.goal.iter().try_for_each(|seat| write!(f, " goal {seat}"))?;
        writeln!(f)?;
    }
    for link in &geometry.links {
        writeln!(f, "board link {} {} kind {}", link.ends[0], link.ends[1], link.kind)?;
    }
    writeln!(f, "board end")
}

fn pieces(f: &mut Formatter<'_>, pieces: &[Piece]) -> fmt::Result {
    write!(f, "pieces {}", pieces.len())?;
    for piece in pieces {
        let owner = piece.owner.map_or("none".to_owned(), |seat| seat.to_string());
        let letter = piece.letter.map_or("peg".to_owned(), String::from);
        let face = if piece.face_down { "down" } else { "up" };
        write!(f, " {}:{owner}:{}:{letter}:{face}", piece.point, piece.army)?;
    }
    writeln!(f)
}

fn rules(f: &mut Formatter<'_>, rules: &[OptionInfo]) -> fmt::Result {
    for rule in rules {
        write!(f, "rules name {} ", rule.name)?;
        kind_and_value(f, rule, "value")?;
        writeln!(f, " about {}", rule.about)?;
    }
    writeln!(f, "rules end")
}

fn variants(f: &mut Formatter<'_>) -> fmt::Result {
    for variant in Variant::ALL {
        let (seats, layouts, secrets) = (variant.seats(), variant.has_layouts(), variant.has_secrets());
        writeln!(f, "variants name {variant} seats {seats} layouts {layouts} secrets {secrets}")?;
    }
    writeln!(f, "variants end")
}

fn help(f: &mut Formatter<'_>, language: Language) -> fmt::Result {
    let usages = || Verb::ALL.iter().map(|verb| verb.usage(language));
    let width = usages().map(|usage| usage.form.len()).max().unwrap_or(0);
    // The indent keeps a client from taking a line for the reply of the command that it describes.
    usages().try_for_each(|usage| writeln!(f, "  {:width$}  {}", usage.form, usage.about))
}
