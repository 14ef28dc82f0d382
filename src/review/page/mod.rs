//! A review as one HTML page, which needs no other file and no network.

mod graph;
mod steps;

use self::steps::Steps;
use super::report::{Review, SeatReview};
use super::seats::known_seats;
use super::words;
use crate::game::{Geometry, Language, Result, Seats, say};
use crate::record::json::object;
use crate::record::{Record, Tags};
use crate::render::chart::Mark;
use crate::render::{Names, Paint, Stage, escape, html_document, script_json};
use crate::variants::Game;

impl Review {
    /// The page for the record that was reviewed: the board, the graph, the best moves and the reasons.
    ///
    /// Without hindsight it shows only the pieces that a judged seat could see. It refuses another game's record.
    ///
    /// ```
    /// use qiju::{Language, Limits, Names, Record, ReviewOptions, Reviewer, Signals};
    ///
    /// let record: Record = "cc2 startpos moves d1e5 n1m5".parse()?;
    /// let mut options = ReviewOptions::default();
    /// options.limits = Limits::nodes(100);
    /// let review = Reviewer::new(&record, &options)?.run(&Signals::default(), |_, _| {})?;
    /// assert!(review.html(&record, Language::Chinese, Names::Chinese)?.contains("准确率"));
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn html(&self, record: &Record, language: Language, names: Names) -> Result<String> {
        Ok(document(&[section(self, &record.game()?, record.tags(), language, names)?], language))
    }
}

/// One game's part of a page.
pub struct Section {
    /// What the menu of games calls it.
    pub title: String,
    html: String,
}

pub fn section(
    review: &Review,
    game: &Game,
    tags: &Tags,
    language: Language,
    names: Names,
) -> Result<Section> {
    let (geometry, seats) = (game.geometry(), review.summary.iter().map(|it| it.seat).collect::<Seats>());
    let has_hindsight = review.analysis.iter().any(|judged| judged.hindsight.is_some());
    let mut stage = Stage::new(&geometry);
    let steps = Steps::new(&mut stage, review, (!has_hindsight).then_some(seats), language).of(game)?;
    // A tag may hold a seed or a layout.
    let shows_tags = !game.variant().has_secrets() || has_hindsight || seats == known_seats(game);
    let fact = |(name, value): (&str, &str)| format!("<dt>{}</dt><dd>{}</dd>", escape(name), escape(value));
    let tags = tags.iter().filter(|_| shows_tags).map(fact);
    let facts: String = tags.chain(game.config().rules().map(fact)).collect();
    let title = format!("{} · {}", game.variant(), words::status(game.status(), language));
    let bottom = seats.iter().next().filter(|_| seats.len() < game.variant().seats());
    let (board, places) = stage.svg(&title, bottom, names);
    let data = object! { "places": places, "steps": steps };
    let pick = |english, chinese| language.pick(english, chinese);
    let html = format!(
        include_str!("section.html"),
        board = board,
        title = escape(&title),
        graph = graph::figure(review, game, &geometry, language),
        seats = seat_table(review, &geometry, language),
        turning_points = turning_points(review, language),
        facts = facts,
        data = script_json(&data),
        veil_is_hidden =
            if game.variant().has_layouts() && game.variant().has_secrets() { "" } else { " hidden" },
        veil = pick("Show only what the mover saw", "只显示走棋方看得见的棋子"),
        first = pick("First", "开局"),
        back = pick("Back", "上一步"),
        next = pick("Next", "下一步"),
        last = pick("Last", "终局"),
        slip = pick("Next mistake", "下一处失误"),
        moves = pick("Moves", "着法"),
        details = pick("Tags and rules", "标签与规则"),
        details_are_hidden = if facts.is_empty() { " hidden" } else { "" },
    );
    Ok(Section { title, html })
}

/// A whole page, with a menu of the games if there are several.
pub fn document(sections: &[Section], language: Language) -> String {
    let heading = language.pick("Review", "复盘");
    let title = if let [only] = sections { format!("{heading}: {}", only.title) } else { heading.to_owned() };
    let mut body = format!(
        include_str!("body.html"),
        menu = language.pick("Game", "对局"),
        menu_is_hidden = if sections.len() > 1 { "" } else { " hidden" },
        options =
            sections.iter().map(|it| format!("<option>{}</option>", escape(&it.title))).collect::<String>(),
        no_script = language.pick("This page needs JavaScript.", "本页需要 JavaScript。"),
    );
    body.extend(sections.iter().flat_map(|it| ["<template>\n", &it.html, "</template>\n"]));
    html_document(language, &title, include_str!("page.css"), &body, include_str!("page.js"))
}

fn seat_table(review: &Review, geometry: &Geometry, language: Language) -> String {
    let has_attacks = review.summary.iter().any(|it| it.attacks > 0);
    let mut head = say!(language, "<th></th><th>Accuracy</th>", "<th></th><th>准确率</th>");
    for &mark in Mark::ALL {
        let (name, sign) = (words::mark_name(mark, language), mark.sign());
        head += &format!(r#"<th><abbr class="sign {mark}" title="{name}">{sign}</abbr></th>"#);
    }
    if has_attacks {
        head += language.pick("<th>Points from attacks</th>", "<th>进攻得分</th>");
    }
    let row = |it: &SeatReview| {
        let SeatReview { seat, inaccuracies, mistakes, blunders, attacks, attack_points, .. } = it;
        let (paint, expected) = (Paint::of_seat(geometry, *seat), it.expected_attack_points);
        let accuracy = it.accuracy.map_or("–".to_owned(), |accuracy| format!("{accuracy:.0}%"));
        let luck = say!(
            language,
            "<td>{attack_points} of {attacks}, expected {expected:.1}</td>",
            "<td>{attacks} 次得 {attack_points}，预期 {expected:.1}</td>",
        );
        format!(
            r#"<tr><th><i style="background:{paint}"></i>{seat}</th><td>{accuracy}</td><td>{inaccuracies}</td><td>{mistakes}</td><td>{blunders}</td>{}</tr>"#,
            if has_attacks { &luck } else { "" }
        )
    };
    format!("<tr>{head}</tr>{}", review.summary.iter().map(row).collect::<String>())
}

fn turning_points(review: &Review, language: Language) -> String {
    let label = language.pick("Turning point: ", "转折点：");
    let item = |point: &super::TurningPoint| {
        let text = escape(&words::turning_point(point, language));
        format!(r#"<li><button data-ply="{}">{label}{text}</button></li>"#, point.ply)
    };
    review.turning_points.iter().map(item).collect()
}
