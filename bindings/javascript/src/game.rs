//! Games and records.

use qiju::{Engine, Names, Picture, Seat, Seed, Tags};
use wasm_bindgen::prelude::*;

use crate::{Result, host, json};

#[wasm_bindgen]
pub struct Config(qiju::Config);

#[wasm_bindgen]
impl Config {
    #[wasm_bindgen(constructor)]
    pub fn new(variant: &str, seed: Option<u64>) -> Result<Self> {
        let mut config = qiju::Config::new(variant.parse()?);
        config.set_seed(seed.map_or_else(|| Seed::from_bytes(host::entropy()), Seed::from));
        Ok(Self(config))
    }

    #[wasm_bindgen(js_name = setKeyword)]
    pub fn set_keyword(&mut self, keyword: &str, value: &str) -> Result<()> {
        Ok(self.0.set_keyword(keyword, value)?)
    }

    #[wasm_bindgen(js_name = setUp)]
    pub fn set_up(&mut self, seat: &str, layout: &str) -> Result<()> {
        Ok(self.0.set_up_from_text(seat.parse()?, layout)?)
    }

    pub fn open(&self, fen: Option<String>) -> Result<Game> {
        let config = &self.0;
        Ok(Game(fen.map_or_else(|| qiju::Game::new(config), |fen| qiju::Game::from_fen(config, &fen))?))
    }
}

#[wasm_bindgen]
pub struct Game(pub(crate) qiju::Game);

#[wasm_bindgen]
impl Game {
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    pub fn rules(&self) -> String {
        json(&self.0.config().rules().collect::<Vec<_>>())
    }

    pub fn status(&self) -> String {
        json(&self.0.status())
    }

    pub fn playing(&self) -> String {
        json(&self.0.playing())
    }

    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    pub fn moves(&self) -> Vec<String> {
        self.0.moves().map(|written| written.to_string()).collect()
    }

    pub fn fen(&self, seat: Option<String>) -> Result<String> {
        Ok(match seat {
            Some(seat) => self.0.seat_view(seat.parse()?)?.fen,
            None => self.0.fen(),
        })
    }

    pub fn key(&self, seat: Option<String>) -> Result<String> {
        Ok(seat.map_or_else(|| Ok(self.0.key()), |seat| self.0.key_seen_by(seat.parse()?))?.to_string())
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self, from: Option<String>) -> Result<String> {
        let origin = from.map(|point| point.parse()).transpose()?;
        let mut moves = self.0.legal_moves();
        moves.retain(|mv| {
            origin.is_none() || matches!(mv, &qiju::Move::Play(from, _) if Some(from) == origin)
        });
        Ok(json(&moves))
    }

    pub fn play(&mut self, written: &str) -> Result<String> {
        Ok(json(&self.0.play(&written.trim().parse()?)?))
    }

    pub fn undo(&mut self) -> Result<()> {
        Ok(self.0.undo()?)
    }

    pub fn redo(&mut self) -> Result<String> {
        Ok(json(&self.0.redo()?))
    }

    pub fn redoable(&self) -> Vec<String> {
        self.0.redoable().map(ToString::to_string).collect()
    }

    pub fn correct(&mut self, ply: usize, written: &str) -> Result<String> {
        Ok(json(&self.0.correct(ply, &written.trim().parse()?)?.in_language(crate::LANGUAGE.get())))
    }

    #[wasm_bindgen(js_name = seenBy)]
    pub fn seen_by(&self, seat: &str) -> Result<Self> {
        Ok(Self(self.0.seen_by(seat.parse()?)?))
    }

    fn believer(&self, seat: Option<String>) -> qiju::Result<Seat> {
        seat.map_or_else(|| self.0.believer(), |seat| seat.parse())
    }

    pub fn belief(&self, seat: Option<String>) -> Result<String> {
        Ok(json(&self.0.beliefs(self.believer(seat)?)?))
    }

    pub fn guess(&self, seat: Option<String>) -> Result<String> {
        Ok(json(&Engine::default().guess(&self.0, self.believer(seat)?)?))
    }

    pub fn pieces(&self, seat: Option<String>) -> Result<String> {
        Ok(json(&match seat {
            Some(seat) => self.0.seat_view(seat.parse()?)?.pieces,
            None => self.0.pieces(),
        }))
    }

    pub fn geometry(&self) -> String {
        json(&self.0.geometry())
    }

    pub fn picture(&self, seat: Option<String>, is_chinese: bool, is_svg: bool) -> Result<String> {
        let seen_by = |seat: String| Picture::seen_by(&self.0, seat.parse()?);
        let picture = seat.map_or_else(|| Ok(Picture::of(&self.0)), seen_by)?;
        let draw = if is_svg { Picture::svg } else { Picture::text };
        Ok(draw(&picture, if is_chinese { Names::Chinese } else { Names::Letters }))
    }

    pub fn record(&self) -> Record {
        Record(qiju::Record::of(&self.0, Tags::default()))
    }
}

#[wasm_bindgen]
pub struct Record(qiju::Record);

#[wasm_bindgen]
impl Record {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self> {
        Ok(Self(qiju::Record::from_bytes(file)?))
    }

    /// A `Record` for each game in the file, or a `QijuError` for one that cannot be read.
    #[wasm_bindgen(js_name = allIn)]
    pub fn all_in(file: &[u8]) -> Vec<JsValue> {
        let refused = |refusal| crate::Thrown::from(refusal).into();
        qiju::Record::all_in(file)
            .map(|read| read.map_or_else(refused, |record| Self(record).into()))
            .collect()
    }

    pub fn variant(&self) -> String {
        self.0.config().variant().to_string()
    }

    pub fn tags(&self) -> String {
        json(&self.0.tags().iter().collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, key: &str, value: &str) -> Result<()> {
        Ok(self.0.set_tag(key, value)?)
    }

    pub fn comments(&self) -> String {
        json(&self.0.comments())
    }

    pub fn game(&self) -> Result<Game> {
        Ok(Game(self.0.game()?))
    }

    #[wasm_bindgen(js_name = withGame)]
    pub fn with_game(&self, game: &Game) -> Self {
        Self(self.0.with_game(&game.0))
    }

    pub fn line(&self) -> String {
        self.0.to_string()
    }
}
