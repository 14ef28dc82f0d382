//! The requests of the browser board, and its stored games.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::RngExt;
use serde_json::Value;

use crate::game::{Rng, Seed};
use crate::lobby::{JobFailure, Lobby, LobbyHost, LobbyOptions, Next};

/// A host whose time stands still until it is set, and which keeps one game in memory.
#[derive(Clone)]
pub struct Memory(Arc<Mutex<Contents>>);

struct Contents {
    now: Duration,
    rng: Rng,
    game: Option<String>,
}

impl Memory {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Contents { now: Duration::ZERO, rng: Seed::from(1).rng(0), game: None })))
    }

    pub fn lobby(&self) -> Lobby {
        Lobby::new(Box::new(self.clone()), LobbyOptions { max_games: 1, ..LobbyOptions::default() })
    }

    pub fn pass(&self, time: Duration) {
        self.0.lock().unwrap().now += time;
    }

    /// The one stored game.
    pub fn text(&self) -> Option<String> {
        self.0.lock().unwrap().game.clone()
    }

    /// That game's keys and invitations, the host's first.
    pub fn keys(&self) -> Vec<String> {
        let game: Value = serde_json::from_str(&self.text().unwrap_or_default()).unwrap_or_default();
        let people = game["people"].as_array().into_iter().flatten();
        people.map(|person| person["key"].as_str().unwrap().to_owned()).collect()
    }
}

impl LobbyHost for Memory {
    fn now(&self) -> Duration {
        self.0.lock().unwrap().now
    }

    fn entropy(&self) -> [u8; 32] {
        self.0.lock().unwrap().rng.random()
    }

    fn save(&mut self, _: &str, text: &str) -> io::Result<()> {
        self.0.lock().unwrap().game = Some(text.to_owned());
        Ok(())
    }

    fn remove(&mut self, _: &str) -> io::Result<()> {
        self.0.lock().unwrap().game = None;
        Ok(())
    }
}

/// Any text, in which a line is a request's name and body, or `restore` and a stored game. `KEY0` is the host's key.
pub fn lobby(input: &[u8]) {
    let host = Memory::new();
    let mut lobby = host.lobby();
    for (name, body) in String::from_utf8_lossy(input).lines().filter_map(|line| line.split_once(' ')) {
        if name == "restore" {
            let _ = lobby.restore("restored", body);
            continue;
        }
        let with_key =
            |body: String, (index, key): (usize, &String)| body.replace(&format!("KEY{index}"), key);
        let body = host.keys().iter().enumerate().fold(body.to_owned(), with_key);
        host.pass(Duration::from_secs(1));
        if let Next::Respond(response) = lobby.answer(name, body.as_bytes(), Duration::ZERO) {
            let answer: Value = serde_json::from_str(&response.body).unwrap();
            assert_eq!(response.status != 200, answer["texts"]["zh"].is_string());
        }
        for job in lobby.take_jobs() {
            assert!(job.commands().iter().all(|command| !command.contains(char::is_control)));
            lobby.finish(job, Some(JobFailure::CannotStart));
        }
        assert_eq!(host.text().map_or(Ok(()), |text| host.lobby().restore("again", &text)), Ok(()));
    }
}
