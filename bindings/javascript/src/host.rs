//! JavaScript as the source of time, entropy and files.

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
