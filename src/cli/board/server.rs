//! The page's files by GET and the lobby by POST, with a thread for each connection and each job.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::engines::Engines;
use super::guards::Guards;
use super::http::{Connection, Head};
use super::page::Page;
use crate::game::Language;
use crate::lobby::{Job, Lobby, Next, Refusal, Response, refuse, too_long};

const MOST_CONNECTIONS: usize = 200;
const JSON: &str = "application/json";
/// The one request that may hold a large file.
const READ: &str = "/api/read";

/// What the requests for a game wait on. There are many, so that a move wakes few requests for other games.
#[derive(Clone)]
pub struct Bells(Arc<[Condvar; 256]>);

impl Bells {
    pub fn new() -> Self {
        Self(Arc::new([const { Condvar::new() }; 256]))
    }

    pub fn of(&self, game: &str) -> &Condvar {
        &self.0[crc32fast::hash(game.as_bytes()) as usize % self.0.len()]
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Server {
    lobby: Mutex<Lobby>,
    bells: Bells,
    engines: Engines,
    guards: Guards,
    page: Page,
    connections: AtomicUsize,
    /// Held while a large request is read, so that memory holds one at a time.
    large_request: Mutex<()>,
}

impl Server {
    pub fn new(lobby: Lobby, bells: Bells, engines: Engines, guards: Guards, page: Page) -> Arc<Self> {
        let (connections, large_request) = Default::default();
        Arc::new(Self { lobby: Mutex::new(lobby), bells, engines, guards, page, connections, large_request })
    }

    pub fn serve(self: Arc<Self>, listener: &TcpListener) -> ! {
        loop {
            let Ok((stream, _)) = listener.accept() else {
                // The system may be out of descriptors.
                thread::sleep(Duration::from_millis(50));
                continue;
            };
            let server = self.clone();
            let converse = move || {
                let _ = server.converse(stream);
                server.connections.fetch_sub(1, Ordering::Relaxed);
            };
            let has_room = self.connections.fetch_add(1, Ordering::Relaxed) < MOST_CONNECTIONS;
            if !has_room || spawn(Box::new(converse)).is_err() {
                self.connections.fetch_sub(1, Ordering::Relaxed);
            }
        }
    }

    fn converse(self: &Arc<Self>, stream: TcpStream) -> io::Result<()> {
        let mut connection = Connection::new(stream)?;
        let refusal = loop {
            let Some(head) = connection.read_head()? else {
                break refuse!(400, "bad-request", "the request is not HTTP", "请求不是 HTTP");
            };
            let length = match head.content_length() {
                Ok(length) => length,
                Err(refusal) => break refusal,
            };
            if let Err(refusal) = self.admit(&head, length) {
                connection.discard_body(length)?;
                break refusal;
            }
            let is_large = length > Lobby::MAX_REQUEST_BYTES as u64;
            let turn = is_large.then(|| lock(&self.large_request));
            let (status, content_type, body) = self.respond(&head, &connection.read_body(&head, length)?);
            drop(turn);
            connection.send(status, content_type, &body, head.is_last)?;
            if head.is_last {
                return Ok(());
            }
        };
        let Response { status, body } = refusal.response(Language::English);
        connection.send(status, JSON, body.as_bytes(), true)
    }

    fn admit(&self, head: &Head, length: u64) -> Result<(), Refusal> {
        let most = if head.target == READ { Lobby::MAX_FILE_REQUEST_BYTES } else { Lobby::MAX_REQUEST_BYTES };
        if length > most as u64 {
            return Err(too_long(most));
        }
        self.guards.check(&head.all("host"), &head.all("origin"))?;
        // A form on another site cannot send this type.
        let content_type = head.all("content-type").first().and_then(|value| value.split(';').next());
        match head.method.as_str() {
            "GET" => Ok(()),
            "POST" if content_type.map(str::trim) == Some(JSON) => Ok(()),
            "POST" => Err(refuse!(
                415,
                "bad-request",
                "the Content-Type must be {0}",
                "Content-Type 必须是 {0}",
                JSON
            )),
            _ => Err(refuse!(501, "bad-request", "the method must be GET or POST", "方法必须是 GET 或 POST")),
        }
    }

    fn respond(self: &Arc<Self>, head: &Head, body: &[u8]) -> (u16, &'static str, Vec<u8>) {
        let response = if head.method == "GET" {
            match self.page.file(&head.target) {
                Some((content_type, content)) => return (200, content_type, content),
                None => refuse!(404, "bad-request", "there is no such file", "没有这个文件")
                    .response(Language::English),
            }
        } else if head.target == READ {
            Lobby::read(body)
        } else {
            self.answer(head.target.strip_prefix("/api/").unwrap_or_default(), body)
        };
        (response.status, JSON, response.body.into_bytes())
    }

    fn answer(self: &Arc<Self>, name: &str, body: &[u8]) -> Response {
        let (began, mut lobby) = (Instant::now(), lock(&self.lobby));
        loop {
            let next = lobby.answer(name, body, began.elapsed());
            self.start_jobs(&mut lobby);
            match next {
                Next::Respond(response) => return response,
                Next::Think(job) => {
                    drop(lobby);
                    return self.run(*job);
                }
                Next::Wait { game, at_most } => {
                    let woken = self.bells.of(&game).wait_timeout(lobby, at_most);
                    lobby = woken.unwrap_or_else(PoisonError::into_inner).0;
                }
            }
        }
    }

    fn start_jobs(self: &Arc<Self>, lobby: &mut Lobby) {
        for job in lobby.take_jobs() {
            // The job is shared, so that it can still be finished if no thread starts.
            let job = Arc::new(Mutex::new(Some(job)));
            let (server, handed) = (self.clone(), job.clone());
            let started = spawn(Box::new(move || drop(lock(&handed).take().map(|job| server.run(job)))));
            if let Err(error) = started
                && let Some(job) = lock(&job).take()
            {
                lobby.finish(job, Some(&error.to_string()));
            }
        }
    }

    fn run(self: &Arc<Self>, mut job: Job) -> Response {
        let due = Instant::now() + job.pause();
        let failure = self.engines.run(&mut job).err();
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let (bell, mut lobby) = (job.game().map(|game| self.bells.of(game)), lock(&self.lobby));
        let response = lobby.finish(job, failure.as_deref());
        self.start_jobs(&mut lobby);
        bell.inspect(|bell| bell.notify_all());
        response
    }
}

/// The work is boxed, so that the program holds the code that starts a thread only once.
pub fn spawn(work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}
