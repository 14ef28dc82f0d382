//! The page's files by GET and the lobby by POST, with a thread for each connection and each job.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Request};

use super::engines::Engines;
use super::guards::Guards;
use super::http::Connection;
use super::page::Page;
use crate::game::Language;
use crate::lobby::{Job, JobFailure, Lobby, Next, Refusal, Response, refuse, too_long};

const MOST_CONNECTIONS: usize = 200;
/// A client that is cut off in mid-send sees a reset in place of the refusal, so some excess is read first.
const MOST_DISCARDED_BYTES: u64 = 8 << 20;
const JSON: &str = "application/json";
/// The one request that may hold a large file.
const READ: &str = "/api/read";

type HttpResponse = hyper::Response<String>;

fn text_response(status: u16, content_type: &str, text: String) -> HttpResponse {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; form-action 'none'; frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_TYPE, &format!("{content_type}; charset=utf-8")),
    ];
    let head = hyper::Response::builder().status(status);
    headers
        .into_iter()
        .fold(head, |head, (name, value)| head.header(name, value))
        .body(text)
        .unwrap_or_default()
}

fn json(Response { status, body }: Response) -> HttpResponse {
    text_response(status, JSON, body)
}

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
        let connection = Connection::new(stream)?;
        connection.serve(async |request| {
            self.respond(&connection, request).await.unwrap_or_else(|refusal| {
                let mut response = json(refusal.response(Language::English));
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
                response
            })
        })
    }

    /// A refusal here also ends the connection.
    #[allow(clippy::await_holding_lock, reason = "the thread serves no other connection meanwhile")]
    async fn respond(
        self: &Arc<Self>,
        connection: &Connection,
        request: Request<Incoming>,
    ) -> Result<HttpResponse, Refusal> {
        let (head, incoming) = request.into_parts();
        let length = incoming.size_hint().exact().ok_or_else(|| {
            refuse!(
                411,
                "bad-request",
                "a request must give its Content-Length",
                "请求必须给出 Content-Length"
            )
        })?;
        if let Err(refusal) = self.admit(&head, length) {
            if length <= MOST_DISCARDED_BYTES {
                connection.read_body(incoming, &mut |_| {}).await;
            }
            return Err(refusal);
        }
        let _turn = (length > Lobby::MAX_REQUEST_BYTES as u64).then(|| lock(&self.large_request));
        let mut body = Vec::new();
        if !connection.read_body(incoming, &mut |bytes| body.extend_from_slice(bytes)).await {
            return Err(refuse!(400, "bad-request", "the request is cut short", "请求不完整"));
        }
        Ok(self.route(&head, &body))
    }

    fn admit(&self, head: &Parts, length: u64) -> Result<(), Refusal> {
        let most =
            if head.uri.path() == READ { Lobby::MAX_FILE_REQUEST_BYTES } else { Lobby::MAX_REQUEST_BYTES };
        if length > most as u64 {
            return Err(too_long(most));
        }
        let values = |name| -> Vec<_> {
            head.headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default()).collect()
        };
        self.guards.check(&values(header::HOST), &values(header::ORIGIN))?;
        // A form on another site cannot send this type.
        let content_type = values(header::CONTENT_TYPE).first().and_then(|value| value.split(';').next());
        match head.method.as_str() {
            "GET" => Ok(()),
            "POST" if content_type.is_some_and(|given| given.trim().eq_ignore_ascii_case(JSON)) => Ok(()),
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

    fn route(self: &Arc<Self>, head: &Parts, body: &[u8]) -> HttpResponse {
        let path = head.uri.path();
        json(if head.method == Method::GET {
            match self.page.file(path) {
                Some((content_type, text)) => return text_response(200, content_type, text),
                None => refuse!(404, "bad-request", "there is no such file", "没有这个文件")
                    .response(Language::English),
            }
        } else if path == READ {
            Lobby::read(body)
        } else {
            self.answer(path.strip_prefix("/api/").unwrap_or_default(), body)
        })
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
            if started.is_err()
                && let Some(job) = lock(&job).take()
            {
                lobby.finish(job, Some(JobFailure::CannotStart));
            }
        }
    }

    fn run(self: &Arc<Self>, mut job: Job) -> Response {
        let due = Instant::now() + job.pause();
        let failure = self.engines.run(&mut job).err();
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let (bell, mut lobby) = (job.game().map(|game| self.bells.of(game)), lock(&self.lobby));
        let response = lobby.finish(job, failure);
        self.start_jobs(&mut lobby);
        bell.inspect(|bell| bell.notify_all());
        response
    }
}

/// The work is boxed, so that the program holds the code that starts a thread only once.
pub fn spawn(work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}
