//! The line protocol, on the caller's thread.

use std::sync::Arc;

use qiju::{Format, Handled, Signals};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::game::Game;
use crate::host::JavaScript;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ write(text: string): void }")]
    pub type Sink;
    #[wasm_bindgen(method)]
    fn write(sink: &Sink, text: &str);
}

#[wasm_bindgen]
pub struct Session {
    session: qiju::Session,
    host: Arc<JavaScript>,
}

#[wasm_bindgen]
impl Session {
    /// A session that speaks qiju's own protocol, whatever its first line is.
    #[wasm_bindgen(constructor)]
    pub fn new(is_json: bool) -> Self {
        let host = Arc::<JavaScript>::default();
        let mut session = qiju::Session::with_host(host.clone());
        session.set_format(if is_json { Format::Json } else { Format::Text });
        session.send("isready", &Signals::default(), |_, _| {});
        Self { session, host }
    }

    /// Runs a line to its end, and says whether it was accepted. The sink gets each reply, and must not throw.
    pub fn send(&mut self, line: &str, sink: &Sink) -> bool {
        self.session.send(line, &Signals::default(), |_, text| sink.write(text)) != Handled::Refused
    }

    /// Gives the contents of the file that the next lines name.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&self, bytes: Option<Vec<u8>>) {
        let _ = self.host.file.lock().map(|mut file| *file = bytes);
    }

    #[wasm_bindgen(js_name = missingNetworks)]
    pub fn missing_networks(&self) -> Vec<String> {
        self.session.missing_networks().map(str::to_owned).collect()
    }

    pub fn game(&mut self) -> Result<Game> {
        Ok(Game(self.session.game()?.clone()))
    }
}
