//! From a record to its picture.

use crate::game::{Error, ErrorCode, Result, Seat, Verdict};
use crate::record::{Record, Tags, json};
use crate::render::{self, Diagram, Look, Page, words};
use crate::variants::Game;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PictureFormat {
    Text,
    Svg,
    Html,
}

/// What to draw of each game.
pub struct Artist {
    pub format: PictureFormat,
    pub ply: Option<usize>,
    pub seat: Option<Seat>,
    pub bottom: Option<Seat>,
    pub look: Look,
    pub json: bool,
}

impl Artist {
    pub fn draw(&self, record: &Record, line: u64) -> Result<String> {
        let (mut game, mut tags) = (self.replay(record)?, record.tags().clone());
        if let Some(seat) = self.seat {
            // From here on only what the seat knew is left.
            // The tags go too, since any may hold a seed or a layout.
            (game, tags) = (game.seen_by(seat)?, Tags::default());
        }
        self.bottom.iter().try_for_each(|&seat| game.config().check_seat(seat, ErrorCode::Syntax))?;
        if let Some(ply) = self.ply.filter(|&ply| ply > game.plies()) {
            return Err(Error::syntax(format!("--ply is {ply}, but the game ends at {}", game.plies())));
        }
        let picture = if self.format == PictureFormat::Html {
            self.page(&game, &tags)?
        } else {
            self.still(&mut game)?
        };
        if !self.json {
            return Ok(picture);
        }
        let (variant, ply) = (game.variant().word(), game.plies());
        let object = json::object! {
            "line": line, "variant": variant, "tags": tags, "ply": ply, "fen": game.fen(), "picture": picture,
        };
        Ok(json::line(&object) + "\n")
    }

    /// Replays the game only as far as it is needed, since a later move may be illegal.
    fn replay(&self, record: &Record) -> Result<Game> {
        let most = self.ply.filter(|_| self.format != PictureFormat::Html).unwrap_or(usize::MAX);
        let position = record.position()?;
        let mut game = position.start(record.config())?;
        position
            .replay(&mut game)
            .or_else(|refusal| if game.plies() < most { Err(refusal) } else { Ok(()) })?;
        let mut shown = game.restarted();
        game.moves().take(most).try_for_each(|written| shown.replay(&written)).map(|()| shown)
    }

    fn still(&self, game: &mut Game) -> Result<String> {
        // The last move is made again, since only `play` finds its path.
        let last = game.verdicts().last().map(Verdict::annotated);
        let last = last.map(|written| game.undo().and_then(|()| game.play(&written))).transpose()?;
        let (geometry, pieces) = (game.geometry(), game.pieces());
        let diagram =
            Diagram { geometry: &geometry, pieces: &pieces, last: last.as_ref(), bottom: self.bottom };
        let deed = last
            .as_ref()
            .map(|last| format!("{}. {}. ", game.plies(), words::describe_move(&geometry, last)));
        let caption = deed.unwrap_or_default() + &words::describe_status(game.status());
        Ok(match self.format {
            PictureFormat::Svg => render::picture(&diagram, self.look.names, &caption),
            _ => format!("{}{caption}\n", render::text_diagram(&diagram, self.look)),
        })
    }

    fn page(&self, game: &Game, tags: &Tags) -> Result<String> {
        let (geometry, mut again) = (game.geometry(), game.restarted());
        let mut page = Page::new(&geometry, &again.pieces(), again.status());
        for verdict in game.verdicts() {
            let with_path = again.play(&verdict.annotated())?;
            page.push(&with_path, &again.pieces());
        }
        let viewer = self.seat.map(|seat| format!(" as {seat} saw it")).unwrap_or_default();
        let mut facts: Vec<_> = game.config().rules().collect();
        facts.splice(..0, tags.iter());
        let title = format!("{}{viewer}", game.variant());
        Ok(page.html(&title, &facts, self.bottom, self.look.names, self.ply.unwrap_or(0)))
    }
}
