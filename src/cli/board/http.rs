//! hyper on a blocking socket. Each connection has a thread, so there is no async runtime.

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use hyper::body::{Body, Incoming};
use hyper::rt::ReadBufCursor;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};

const MOST_HEAD_BYTES: usize = 64 << 10;
/// How long a client may take over a head, a body, or reading an answer.
const PATIENCE: Duration = Duration::from_secs(30);

/// hyper reads ahead before it has sent an answer, so its reads must not block. [`Connection::serve`] waits instead.
pub struct Connection {
    stream: TcpStream,
    is_readable: Cell<bool>,
    /// When reading ends, however slowly the bytes come.
    deadline: Cell<Instant>,
}

/// Set when hyper has more to do without the client.
#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self { stream, is_readable: Cell::new(false), deadline: Cell::new(Instant::now() + PATIENCE) })
    }

    /// Answers requests until either side closes the connection, or the client is too slow.
    pub fn serve(&self, respond: impl AsyncFn(Request<Incoming>) -> Response<String>) -> io::Result<()> {
        let service = service_fn(|request| async { Ok::<_, Infallible>(respond(request).await) });
        let mut exchange = pin!(
            http1::Builder::new()
                .half_close(true)
                .title_case_headers(true)
                .max_buf_size(MOST_HEAD_BYTES)
                .serve_connection(self, service)
        );
        let woken = Arc::<Woken>::default();
        let waker = Waker::from(woken.clone());
        while exchange.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
            if !woken.0.swap(false, Ordering::Relaxed) {
                self.wait_until_readable()?;
            }
        }
        Ok(())
    }

    fn wait_until_readable(&self) -> io::Result<()> {
        let left = self.deadline.get().checked_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        match self.stream.peek(&mut [0]) {
            Ok(_) => self.is_readable.set(true),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn renew_deadline(&self) {
        self.deadline.set(Instant::now() + PATIENCE);
    }

    /// Hands each part of a body to `take`, and says whether all of it came.
    pub async fn read_body(&self, mut body: Incoming, take: &mut dyn FnMut(&[u8])) -> bool {
        self.renew_deadline();
        while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
            let Ok(frame) = frame else { return false };
            take(frame.data_ref().map_or(&[], |bytes| bytes));
        }
        true
    }
}

impl hyper::rt::Read for &Connection {
    fn poll_read(self: Pin<&mut Self>, _: &mut Context, mut buffer: ReadBufCursor) -> Poll<io::Result<()>> {
        if !self.is_readable.take() {
            return Poll::Pending;
        }
        let mut bytes = [0; 16 << 10];
        let most = buffer.remaining().min(bytes.len());
        Poll::Ready((&self.stream).read(&mut bytes[..most]).map(|length| buffer.put_slice(&bytes[..length])))
    }
}

impl hyper::rt::Write for &Connection {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = (&self.stream).write_all(bytes);
        self.renew_deadline();
        Poll::Ready(written.map(|()| bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(self.stream.shutdown(Shutdown::Write))
    }
}
