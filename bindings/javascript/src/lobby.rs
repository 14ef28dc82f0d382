//! The lobby of the browser board, for the static site.

use std::io;
use std::time::Duration;

use qiju::{JobFailure, LobbyHost, LobbyOptions, Next, Response};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;

    /// Where the games are kept. Each method gives the cause if it fails.
    pub type Store;
    #[wasm_bindgen(method, js_name = save)]
    fn save_game(store: &Store, name: &str, text: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = remove)]
    fn remove_game(store: &Store, name: &str) -> Option<String>;
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn outcome(cause: Option<String>) -> io::Result<()> {
    cause.map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

impl LobbyHost for Store {
    fn now(&self) -> Duration {
        duration(now())
    }

    fn entropy(&self) -> [u8; 32] {
        crate::host::entropy()
    }

    fn save(&mut self, name: &str, text: &str) -> io::Result<()> {
        outcome(self.save_game(name, text))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        outcome(self.remove_game(name))
    }
}

#[wasm_bindgen]
pub struct Job(qiju::Job);

#[wasm_bindgen]
impl Job {
    pub fn commands(&self) -> Vec<String> {
        self.0.commands().to_vec()
    }

    pub fn kind(&self) -> String {
        format!("{:?}", self.0.kind())
    }

    pub fn game(&self) -> Option<String> {
        self.0.game().map(str::to_owned)
    }

    /// In milliseconds.
    pub fn pause(&self) -> u32 {
        self.0.pause().as_millis() as u32
    }

    /// Takes whole lines, and says whether the job should go on.
    pub fn hear(&mut self, lines: &str) -> bool {
        lines.lines().all(|line| self.0.hear(line)) && !self.0.is_abandoned()
    }
}

/// A response, or else a job, or else a wait in milliseconds.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Step {
    pub status: u16,
    pub body: Option<String>,
    job: Option<Job>,
    pub wait: u32,
}

#[wasm_bindgen]
impl Step {
    #[wasm_bindgen(js_name = takeJob)]
    pub fn take_job(&mut self) -> Option<Job> {
        self.job.take()
    }
}

impl From<Response> for Step {
    fn from(response: Response) -> Self {
        Self { status: response.status, body: Some(response.body), ..Self::default() }
    }
}

#[wasm_bindgen]
pub struct Lobby(qiju::Lobby);

#[wasm_bindgen]
impl Lobby {
    #[wasm_bindgen(constructor)]
    pub fn new(store: Store) -> Self {
        let mut options = LobbyOptions::default();
        options.has_friends = false;
        Self(qiju::Lobby::new(Box::new(store), options))
    }

    /// Gives the cause if the game is damaged.
    pub fn restore(&mut self, name: &str, text: &str) -> Option<String> {
        self.0.restore(name, text).err()
    }

    pub fn forget(&mut self, name: &str) {
        self.0.forget(name);
    }

    pub fn answer(&mut self, name: &str, body: &str, waited: f64) -> Step {
        match self.0.answer(name, body.as_bytes(), duration(waited)) {
            Next::Respond(response) => response.into(),
            Next::Think(job) => Step { job: Some(Job(*job)), ..Step::default() },
            Next::Wait { at_most, .. } => Step { wait: at_most.as_millis() as u32 + 1, ..Step::default() },
        }
    }

    #[wasm_bindgen(js_name = takeJobs)]
    pub fn take_jobs(&mut self) -> Vec<Job> {
        self.0.take_jobs().into_iter().map(Job).collect()
    }

    pub fn finish(&mut self, job: Job, has_failed: bool) -> Step {
        self.0.finish(job.0, has_failed.then_some(JobFailure::Stopped)).into()
    }
}
