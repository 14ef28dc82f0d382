//! JavaScript as the source of time, entropy and files, and as the reader of GBK.

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use qiju::Host;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn get_random_values(buffer: &mut [u8]);

    type TextDecoder;
    #[wasm_bindgen(constructor, catch)]
    fn new(encoding: &str) -> Result<TextDecoder, JsValue>;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// The standard reads GBK as GB 18030, but Node.js does so only under that name. A build of it without ICU has neither.
#[wasm_bindgen(start)]
fn supply_gbk() {
    qiju::supply_gbk(|bytes| match TextDecoder::new("gb18030") {
        Ok(decoder) => decoder.decode(bytes),
        Err(_) => String::from_utf8_lossy(bytes).into_owned(),
    });
}

pub fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    get_random_values(&mut bytes);
    bytes
}

/// It has at most one file, which answers to any name.
#[derive(Default)]
pub struct JavaScript {
    pub file: Mutex<Option<Vec<u8>>>,
}

impl Host for JavaScript {
    fn now(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(now() / 1000.0).ok()
    }

    fn entropy(&self) -> Option<[u8; 32]> {
        Some(entropy())
    }

    fn read_file(&self, _path: &str, _max_bytes: usize) -> io::Result<Vec<u8>> {
        let file = self.file.lock().ok().and_then(|file| file.clone());
        file.ok_or_else(|| io::Error::new(io::ErrorKind::Unsupported, "no files can be read here"))
    }
}
