//! Choosing the Junqi layouts before a game.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::all_consuming;

use super::prompt::{first_word, mistyped, path};
use super::screen::Screen;
use crate::cli::flags::name_and_value;
use crate::cli::language;
use crate::game::notation::{point, whole, word};
use crate::game::{Error, ErrorCode, Geometry, Point, Result, Rng, Seat, Seats, phrase, refusal, say};
use crate::junqi::Layout;
use crate::record::layout_file;
use crate::render::zone_diagram;
use crate::variants::{Config, Game, Variant};

/// The first random stream for layouts, well clear of those that the deal uses.
const FIRST_STREAM: u64 = 1 << 32;
const WORDS: [&str; 6] = ["ok", "best", "random", "swap", "file", "quit"];

#[derive(Clone, Copy)]
enum Choice {
    Best,
    Random,
    Ask,
    Given(Layout),
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, rest) = first_word(text);
        Ok(match (first.as_str(), rest) {
            ("best", "") => Self::Best,
            ("random", "") => Self::Random,
            ("ask", "") => Self::Ask,
            ("file", name) => Self::Given(layout_file::read(&path(name))?),
            _ => Self::Given(text.parse().or_else(|refusal| {
                let file = path(text);
                let is_file =
                    file.exists() || file.extension().is_some_and(|end| end == "jql" || end == "txt");
                if is_file { layout_file::read(&file) } else { Err(refusal) }
            })?),
        })
    }
}

impl Choice {
    fn layout(self, variant: Variant, rng: &mut Rng) -> Layout {
        match self {
            Self::Best | Self::Ask => variant.best_layout(rng).unwrap_or_else(|| Layout::random(rng)),
            Self::Random => Layout::random(rng),
            Self::Given(layout) => layout,
        }
    }
}

/// The value of `--layout`.
#[derive(Clone, Copy)]
pub struct SeatChoice(Seat, Choice);

impl SeatChoice {
    pub fn seat(&self) -> Seat {
        self.0
    }
}

impl FromStr for SeatChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (seat, choice) = name_and_value(text)
            .map_err(|_| Error::syntax("write a seat and its layout, as in p1=random"))?;
        Ok(Self(seat.parse()?, choice.parse()?))
    }
}

/// Sets up the seats, asking the `people` who have not chosen. False if one of them leaves instead.
///
/// In a game that `is_entered` one person gives all those layouts, and the other seats get none.
pub fn arrange(
    config: &mut Config,
    choices: &[SeatChoice],
    people: Seats,
    is_entered: bool,
    screen: &mut Screen,
) -> anyhow::Result<bool> {
    let variant = config.variant();
    choices.iter().try_for_each(|choice| config.check_seat(choice.0, ErrorCode::BadSetup))?;
    if !variant.has_layouts() {
        anyhow::ensure!(choices.is_empty(), refusal!(layouts::NO_LAYOUTS, variant));
        return Ok(true);
    }
    let geometry = Game::new(config)?.geometry();
    let is_secret = variant.has_secrets() && people.len() > 1 && !is_entered;
    for seat in Seats::first(variant.seats()).iter() {
        let is_asked = people.contains(seat) && (is_entered || screen.has_keyboard());
        let usual = if is_asked { Some(Choice::Ask) } else { (!is_entered).then_some(Choice::Best) };
        let chosen = choices.iter().rfind(|choice| choice.0 == seat).map(|choice| choice.1);
        let Some(choice) = chosen.or(usual) else { continue };
        let mut rng = config.seed().rng(FIRST_STREAM + seat.index() as u64);
        let layout = choice.layout(variant, &mut rng);
        let mut editor = LayoutEditor { variant, geometry: &geometry, seat, rng, layout };
        if matches!(choice, Choice::Ask) && !editor.ask(screen, is_secret)? {
            return Ok(false);
        }
        config.set_up(seat, editor.layout)?;
    }
    Ok(true)
}

/// A layout that a person is arranging.
struct LayoutEditor<'a> {
    variant: Variant,
    geometry: &'a Geometry,
    seat: Seat,
    rng: Rng,
    layout: Layout,
}

impl LayoutEditor<'_> {
    fn ask(&mut self, screen: &mut Screen, is_secret: bool) -> anyhow::Result<bool> {
        if !is_secret {
            return self.edit(screen);
        }
        screen.wipe()?;
        let stays = screen.hand_to(self.seat)? && self.edit(screen)?;
        screen.wipe().map(|()| stays)
    }

    fn edit(&mut self, screen: &mut Screen) -> anyhow::Result<bool> {
        let mut refusal = None;
        loop {
            let zone = zone_diagram(self.geometry, self.seat, &self.layout.to_string(), screen.look);
            let help = language().pick(
                "Enter or ok keeps this layout. To change it: swap POINT POINT, best, random,\n\
                 file PATH, or its 25 pieces, front row first.",
                "按回车或输入 ok 采用这个布阵。要修改，可以输入 swap 位置 位置、best、random、\n\
                 file 路径，或者从第一排起写出 25 枚棋子。",
            );
            screen.show(&format!("{zone}\n{}\n{help}\n", self.layout))?;
            screen.say(refusal.as_ref().map_or("", Error::text))?;
            let seat = self.seat;
            let prompt = say!(language(), "{seat} layout> ", "{seat} 布阵> ");
            let Some(line) = screen.read(&prompt, WORDS.map(str::to_owned).into())? else { return Ok(false) };
            let changed = match line.as_deref().map(|line| (first_word(line), line)) {
                Ok(((first, rest), line)) => match (first.as_str(), rest) {
                    ("" | "ok", "") => return Ok(true),
                    ("quit" | "exit", "") => return Ok(false),
                    ("help" | "?", "") => Ok(self.layout),
                    ("swap", points) => self.swapped(points),
                    _ => line.parse().map(|choice: Choice| choice.layout(self.variant, &mut self.rng)),
                },
                Err(unreadable) => Err(unreadable.clone()),
            };
            refusal = changed.map(|layout| self.layout = layout).err().map(|it| it.in_language(language()));
        }
    }

    fn swapped(&self, points: &str) -> Result<Layout> {
        let one = || word.and_then(all_consuming(point));
        let (a, b) = whole((one(), one()), points).ok_or_else(|| {
            mistyped(phrase!("swap needs two points, as in swap a2 b2", "swap 需要两个位置，例如 swap a2 b2"))
        })?;
        let place = |point: Point| {
            let mut own = self.geometry.seats[self.seat.index()].layout.iter();
            let place = own.position(|&held| held == point);
            place.ok_or_else(|| mistyped(phrase!("you have no piece on {0}", "{0} 上没有你的棋子", point)))
        };
        let mut kinds = self.layout.kinds();
        kinds.swap(place(a)?, place(b)?);
        Layout::new(kinds)
    }
}
