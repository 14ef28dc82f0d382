//! The flags that say which games `find` and `explore` take.

use std::sync::Arc;

use anyhow::Context;

use super::flags::RuleFlags;
use super::language;
use super::pipe::{Console, Filter, InputItem, Pace};
use crate::collection::{Criteria, Criterion, Duplicates, Fingerprint};
use crate::game::{Error, Result};
use crate::record::Record;
use crate::variants::Game;

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("Only games of this variant, which is also that of games that name none")))]
pub struct Selection {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    criteria: CriteriaFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Criteria")]
struct CriteriaFlags {
    /// A position: the moves that lead to it, as in 'd1e5 n1m5', or a FEN, in which ? is anything
    #[arg(long, value_name = "MOVES|FEN", aliases = ["fen", "moves"])]
    position: Option<String>,
    /// A part of a position, as in 'a6=1M b12=flag c6=.' or 'e5=1'
    #[arg(long, value_name = "LIST")]
    pieces: Vec<String>,
    /// The pieces on the board in that position: counts such as '1M=0 X>=2 2<10', or a whole army such as 1MEF
    #[arg(long, value_name = "LIST")]
    material: Vec<String>,
    /// A fight between two pieces, as in M-X or 1engineer-mine, perhaps with the first one's outcome: M-G:wins
    #[arg(long, value_name = "PIECES")]
    fight: Vec<String>,
    /// A fight in which the first piece attacks
    #[arg(long, value_name = "PIECES")]
    attack: Vec<String>,
    /// A tag: KEY, KEY=VALUE, KEY!=VALUE, KEY~PART, or a comparison such as 'round>=10'
    #[arg(long, value_name = "TEST")]
    tag: Vec<String>,
    /// A name in the tags p1 to p6. Given several, any will do
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The seat that the player must have, or whose moves and layouts are explored. Given several, any will do
    #[arg(long, value_name = "SEAT", value_delimiter = ',')]
    seat: Vec<String>,
    /// A winner such as p1, or draw, or unfinished. Given several, any will do
    #[arg(long, value_name = "RESULT")]
    result: Vec<String>,
    /// Why the game ended, such as flag, goal or resign. Given several, any will do
    #[arg(long, value_name = "REASON", alias = "reason", value_delimiter = ',')]
    ending: Vec<String>,
    /// The game's length: 40, 20..60, ..60 or 100..
    #[arg(long, value_name = "RANGE", alias = "length")]
    plies: Option<String>,
    /// Take mirror images too, with left and right exchanged
    #[arg(long)]
    mirror: bool,
    /// Let any seat stand for p1, with the board turned to it
    #[arg(long)]
    any_seat: bool,
    /// Leave out a game that has the first position and the moves of an earlier one
    #[arg(short, long)]
    unique: bool,
}

impl Selection {
    /// The criteria that the flags give, and the games to hold against them.
    pub fn open(self) -> anyhow::Result<(Criteria, Games)> {
        let Self { mut filter, rules, criteria: flags } = self;
        let assumed = rules.assumed()?;
        let variant =
            assumed.config.as_ref().filter(|_| assumed.has_variant).map(|it| it.variant().to_string());
        let mut criteria = Criteria::default();
        for (criterion, texts) in [
            (Criterion::Variant, variant.as_slice()),
            (Criterion::Position, flags.position.as_slice()),
            (Criterion::Pieces, &flags.pieces),
            (Criterion::Material, &flags.material),
            (Criterion::Fight, &flags.fight),
            (Criterion::Attack, &flags.attack),
            (Criterion::Tag, &flags.tag),
            (Criterion::Player, &flags.player),
            (Criterion::Seat, &flags.seat),
            (Criterion::Result, &flags.result),
            (Criterion::Ending, &flags.ending),
            (Criterion::Plies, flags.plies.as_slice()),
        ] {
            texts
                .iter()
                .try_for_each(|text| criteria.add(criterion, text))
                .context(format!("--{criterion}"))?;
        }
        criteria.set_mirror(flags.mirror);
        criteria.set_any_seat(flags.any_seat);
        filter.inputs.assumed = assumed;
        Ok((criteria, Games { filter, is_unique: flags.unique }))
    }
}

/// The input of a command that has criteria.
pub struct Games {
    pub filter: Filter,
    is_unique: bool,
}

/// What a job makes of one game.
enum Judged<T> {
    Taken(T, Option<Fingerprint>),
    /// For the first game, with the reason why none like it can match.
    Passed(Option<Error>),
}

impl Games {
    /// Hands `sink` what `take` makes of each good game that it takes, unless that is a duplicate.
    pub fn each<T: Send + 'static>(
        &self,
        criteria: Arc<Criteria>,
        take: impl Fn(&Criteria, &InputItem, &Record, &Game) -> Option<T> + Send + Sync + 'static,
        mut sink: impl FnMut(T, &mut Console) -> anyhow::Result<()>,
    ) -> anyhow::Result<Console> {
        let is_unique = self.is_unique;
        let judge = move |entry: &InputItem| -> Result<Judged<T>> {
            let record = entry.record()?;
            let game = record.confirmed_game()?;
            entry.warn(record.deal_warning());
            Ok(match take(&criteria, entry, &record, &game) {
                Some(taken) => Judged::Taken(taken, is_unique.then(|| Fingerprint::of(&game, &criteria))),
                None if entry.number > 1 => Judged::Passed(None),
                None => Judged::Passed(criteria.obstacle(&game)),
            })
        };
        let (mut duplicates, mut obstacle) = (Duplicates::default(), None);
        let mut console = self.filter.each(Pace::Quick, judge, |judged, console| match judged {
            Judged::Taken(taken, fingerprint) => {
                obstacle = None;
                let is_new = fingerprint.map_or(Ok(true), |game| duplicates.note(game))?;
                if is_new { sink(taken, console) } else { Ok(()) }
            }
            Judged::Passed(cause) => {
                obstacle = cause.or(obstacle.take());
                Ok(())
            }
        })?;
        if let Some(cause) = obstacle {
            let none = language().pick(
                "warning: no game matches, and the first cannot: ",
                "警告：没有符合条件的对局。第一局不符合的原因是：",
            );
            console.remark(&format!("qiju: {none}{}", cause.in_language(language())))?;
        }
        Ok(console)
    }
}
