//! `qiju analyze`.

mod report;

use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use self::report::ReviewedGame;
use super::flags::{LangFlag, NamesFlag, RuleFlags};
use super::pipe::{Content, Crew, Filter, InputItem, LimitFlags, Output, has_extension};
use crate::game::{Result, Seat};
use crate::render::chart;
use crate::review::{ReviewOptions, Reviewer, page};
use crate::search::Signals;
use crate::variants::{Engine, Options};

/// A limit is needed because a picture or a page is held in memory until it is complete.
const MAX_DRAWN_GAMES: usize = 100;
/// How much of what is left of a game's progress bar each round of searches fills.
const ROUND_SHARE: f64 = 0.5;

/// Review recorded games: what each move cost, and why
///
/// A move is judged on what its player knew, by the winning chance that it lost. Without a limit each search has
/// 50000 nodes, or 2000 in dark and team Junqi. Scores are for the mover, in hundredths of about one move in
/// Chinese Checkers or one small piece in Junqi.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many of the best moves to show for each position
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=Options::MAX_MULTI_PV as i64))]
    multipv: u16,
    /// The seats to judge, as in p1 or p1,p3 [default: those whose pieces are given]
    #[arg(long, value_delimiter = ',')]
    seat: Vec<Seat>,
    /// In games with hidden pieces, also judge each move on the true board
    #[arg(long)]
    hindsight: bool,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    /// Write a page with the board, the graph and the reasons. An output named like review.html implies it
    #[arg(long, conflicts_with = "json")]
    html: bool,
    /// Draw the score over each game as SVG. With a name, as in --svg score.svg, the table is printed too
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    lang: LangFlag,
    #[command(flatten)]
    names: NamesFlag,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Table,
    Json,
    Page,
    Picture,
}

impl Args {
    /// The file that `--svg` names, if it does.
    fn picture_file(&mut self) -> anyhow::Result<Option<Output>> {
        // The name is known by its extension.
        // As the flag's value, it would let `--svg games.txt` overwrite the games.
        let Some(path) = self.svg.then(|| self.filter.inputs.take_named("svg")).flatten() else {
            return Ok(None);
        };
        let inputs = self.filter.inputs.files()?;
        let file = Output::file(&path, &inputs, Content::Report)?;
        if file.path().is_some() {
            ensure!(
                self.filter.output.open(&inputs)?.path() != file.path(),
                "--svg and --output name the same file"
            );
        }
        Ok(Some(file))
    }

    fn form(&self, has_picture_file: bool) -> anyhow::Result<Form> {
        if self.svg && !has_picture_file {
            let other = if self.json { "--json" } else { "--html" };
            ensure!(!self.json && !self.html, "with {other} the picture needs a file, as in --svg score.svg");
            return Ok(Form::Picture);
        }
        let names_page =
            self.filter.output.path().is_some_and(|it| has_extension(it, "html") || has_extension(it, "htm"));
        Ok(match (self.json, self.html || names_page) {
            (true, _) => Form::Json,
            (_, true) => Form::Page,
            _ => Form::Table,
        })
    }
}

fn review(entry: &InputItem, crew: &Crew, options: &ReviewOptions) -> Result<ReviewedGame> {
    let record = entry.record()?;
    entry.warn(record.deal_warning());
    let game = record.game()?;
    let mut reviewer = Reviewer::of_game(game.clone(), options, &Engine::default())?;
    let review =
        reviewer.run_rounds(|tasks| crew.map(tasks, ROUND_SHARE, |task| task.run(&Signals::default())))?;
    Ok(ReviewedGame { place: entry.place.clone(), tags: record.tags().clone(), game, review })
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    args.filter.inputs.assumed = args.rules.assumed()?;
    let picture_file = args.picture_file()?;
    let (form, language) = (args.form(picture_file.is_some())?, args.lang.language());
    let (limits, seats) = (args.limits.given(), args.seat.iter().copied().collect());
    let options =
        ReviewOptions { limits, seats, multi_pv: args.multipv.into(), hindsight: args.hindsight, language };
    let (mut charts, mut sections, has_color) = (Vec::new(), Vec::new(), args.filter.output.has_color());
    let work = move |entry: &InputItem, crew: &Crew| review(entry, crew, &options);
    let mut console = args.filter.each_with_crew(work, |reviewed, console| {
        ensure!(
            charts.len().max(sections.len()) < MAX_DRAWN_GAMES,
            "a picture or a page holds at most {MAX_DRAWN_GAMES} games: pick some with head or grep"
        );
        charts.extend(args.svg.then(|| reviewed.chart()));
        match form {
            Form::Table => console.write(&reviewed.table(language, has_color))?,
            Form::Json => console.write_json(&reviewed.object())?,
            Form::Page => {
                let ReviewedGame { place, tags, game, review } = &reviewed;
                let mut section = page::section(review, game, tags, language, args.names.names)?;
                section.title = format!("{place}: {}", section.title);
                sections.push(section);
            }
            Form::Picture => {}
        }
        Ok(())
    })?;
    let is_empty = (args.svg || form == Form::Page) && charts.is_empty() && sections.is_empty();
    ensure!(!is_empty || console.bad_games() > 0, "the input holds no game");
    if !sections.is_empty() {
        console.write(&page::document(&sections, language))?;
    }
    match picture_file {
        _ if charts.is_empty() => {}
        Some(mut file) => file.write(chart::document(&charts)).and_then(|()| file.finish())?,
        None => console.write(&chart::document(&charts))?,
    }
    console.finish()
}
