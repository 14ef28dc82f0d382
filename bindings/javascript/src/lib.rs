//! The WebAssembly side of the npm package. Values cross as JSON, and lib/ gives them their JavaScript form.

mod game;
mod host;
#[cfg(feature = "board")]
mod lobby;
mod networks;
mod session;

use std::cell::Cell;

use qiju::Language;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./error.js")]
extern "C" {
    #[wasm_bindgen(js_name = errorFromJson)]
    fn error_from_json(refusal: &str) -> JsValue;
}

thread_local! {
    static LANGUAGE: Cell<Language> = Cell::default();
}

/// What is thrown: a `QijuError` for a refusal.
pub struct Thrown(JsValue);

type Result<T> = std::result::Result<T, Thrown>;

impl From<qiju::Error> for Thrown {
    fn from(refusal: qiju::Error) -> Self {
        Self(error_from_json(&json(&refusal.in_language(LANGUAGE.get()))))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key of a map is a string")
}

/// Chooses the language of refusals. A word that names none means English.
#[wasm_bindgen(js_name = setLanguage)]
pub fn set_language(word: &str) {
    LANGUAGE.set(Language::from_word(word).unwrap_or_default());
}
