//! One HTTP/1.1 connection. httparse reads the head of each request.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::lobby::{Refusal, refuse};

const MOST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// A client that is cut off in mid-send sees a reset in place of the refusal, so some excess is read first.
const MOST_DISCARDED_BYTES: u64 = 8 << 20;
/// How long a client may take over a head, a body, or reading an answer.
const PATIENCE: Duration = Duration::from_secs(30);
const HEADERS: &str = "Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'self'; form-action 'none'; frame-ancestors 'none'\r\n\
    Referrer-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub struct Head {
    pub method: String,
    pub target: String,
    /// Names and values, in lower case.
    headers: Vec<(String, String)>,
    /// Whether the client will send no other request.
    pub is_last: bool,
}

impl Head {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        request.parse(bytes).ok().filter(httparse::Status::is_complete)?;
        let lower = |header: &httparse::Header| {
            (
                header.name.to_ascii_lowercase(),
                String::from_utf8_lossy(header.value).trim().to_ascii_lowercase(),
            )
        };
        let (method, target) = (request.method?.to_owned(), request.path?.to_owned());
        let mut head =
            Self { method, target, headers: request.headers.iter().map(lower).collect(), is_last: false };
        head.is_last = request.version != Some(1) || head.all("connection").contains(&"close");
        Some(head)
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.headers.iter().filter(|(given, _)| given == name).map(|(_, value)| value.as_str()).collect()
    }

    pub fn content_length(&self) -> Result<u64, Refusal> {
        let length = match self.all("content-length")[..] {
            [] => Some(0),
            [digits] if !digits.starts_with('+') => digits.parse().ok(),
            _ => None,
        };
        length.filter(|_| self.all("transfer-encoding").is_empty()).ok_or_else(|| {
            refuse!(
                411,
                "bad-request",
                "a request must give its Content-Length",
                "请求必须给出 Content-Length"
            )
        })
    }
}

/// A stream whose reads end at a deadline, however slowly the bytes come.
struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

pub struct Connection(BufReader<Timed>);

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self(BufReader::new(Timed { stream, deadline: Instant::now() })))
    }

    fn next_bytes(&mut self, most: u64) -> io::Take<&mut BufReader<Timed>> {
        self.0.get_mut().deadline = Instant::now() + PATIENCE;
        (&mut self.0).take(most)
    }

    /// The head of the next request, or `None` if it is not HTTP. It is an error if the client has gone.
    pub fn read_head(&mut self) -> io::Result<Option<Head>> {
        let (mut bytes, mut input) = (Vec::new(), self.next_bytes(MOST_HEAD_BYTES as u64));
        while !(bytes.ends_with(b"\n\r\n") || bytes.ends_with(b"\n\n")) && bytes.len() < MOST_HEAD_BYTES {
            if input.read_until(b'\n', &mut bytes)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(Head::parse(&bytes))
    }

    pub fn read_body(&mut self, head: &Head, length: u64) -> io::Result<Vec<u8>> {
        if head.all("expect").contains(&"100-continue") {
            self.0.get_mut().stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = Vec::new();
        let is_whole = self.next_bytes(length).read_to_end(&mut body)? as u64 == length;
        if is_whole { Ok(body) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    pub fn discard_body(&mut self, length: u64) -> io::Result<()> {
        let wanted = if length <= MOST_DISCARDED_BYTES { length } else { 0 };
        io::copy(&mut self.next_bytes(wanted), &mut io::sink()).map(drop)
    }

    pub fn send(&mut self, status: u16, content_type: &str, body: &[u8], is_last: bool) -> io::Result<()> {
        let reason = if status == 200 { "OK" } else { "Refused" };
        let (length, closing) = (body.len(), if is_last { "Connection: close\r\n" } else { "" });
        let head = format!(
            "HTTP/1.1 {status} {reason}\r\n{HEADERS}{closing}\
             Content-Type: {content_type}; charset=utf-8\r\nContent-Length: {length}\r\n\r\n"
        );
        self.0.get_mut().stream.write_all(&[head.as_bytes(), body].concat())
    }
}
