//! Serves the playground on loopback, for `lanestep serve` and `cargo xtask serve`.
//!
//! One thread does all the waiting on clients, so a slow one holds nothing but its own connection. A [`Service`] is
//! plain blocking code, which sees a request only once all of it has come.

mod reply;

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
pub use hyper::http::request::Parts as Head;
use hyper::server::conn::http1;
use hyper::service::service_fn;
pub use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::timeout;

pub use crate::reply::{Reply, json, not_found, refusal, site_file};

/// Drafts are kept by origin, so the same port is tried first every time.
const USUAL_PORT: u16 = 8080;
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 16 << 20;
const MAX_CONNECTIONS: usize = 64;
/// Each `POST` may start a compiler.
const POSTS_AT_ONCE: usize = 4;
const USUAL_PATIENCE: Duration = Duration::from_secs(10);
const LINGER: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub trait Service: Send + Sync + 'static {
    /// The reply to a request whose body is not worth reading.
    fn refuse(&self, _head: &Head) -> Option<Reply> {
        None
    }

    fn answer(&self, head: &Head, body: &[u8]) -> Reply;
}

pub struct Server {
    listener: TcpListener,
    pub port: u16,
    /// How long a client may take over a request's head, and again over its body.
    pub patience: Duration,
}

impl Server {
    /// With no port named, any free one will do if the usual one is taken.
    pub fn listen(port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        Ok(Server { port: listener.local_addr()?.port(), listener, patience: USUAL_PATIENCE })
    }

    /// Returns only if it cannot start.
    pub fn run(self, service: impl Service) -> io::Result<Infallible> {
        let posts = Arc::new(Semaphore::new(POSTS_AT_ONCE));
        let handler = Handler { service: Arc::new(service), posts, patience: self.patience };
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(accept(self.listener, handler))
    }
}

async fn accept(listener: TcpListener, handler: Handler) -> io::Result<Infallible> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut open: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        // What fails here passes: a client that has already gone, or a shortage of descriptors.
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        // To turn the newcomer away would let stalled clients shut everyone out.
        if open.len() == MAX_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
        }
        open.push_back(tokio::spawn(handler.clone().converse(stream)));
        tokio::task::yield_now().await;
    }
}

#[derive(Clone)]
struct Handler {
    service: Arc<dyn Service>,
    posts: Arc<Semaphore>,
    patience: Duration,
}

impl Handler {
    async fn converse(self, mut stream: TcpStream) {
        let respond = service_fn(|request| {
            let handler = self.clone();
            async move { Ok::<_, Infallible>(handler.respond(request).await.map(Full::new)) }
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(self.patience).half_close(true);
        http.max_header_size(MAX_HEAD_BYTES).max_headers(MAX_HEADERS);
        // An error is the client's own, and hyper has answered it where it can.
        let _ = http.serve_connection(TokioIo::new(&mut stream), respond).await;
        // Closing on unread bytes resets the connection, and a client that is still sending would lose its refusal.
        let _ = stream.shutdown().await;
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }

    async fn respond(self, request: hyper::Request<Incoming>) -> Reply {
        let (head, body) = request.into_parts();
        if let Some(refusal) = self.service.refuse(&head) {
            return refusal;
        }
        let body = match read(body, self.patience).await {
            Ok(body) => body,
            Err((status, why)) => return refusal(status, &why),
        };
        let turn = if head.method == Method::POST { self.posts.acquire_owned().await.ok() } else { None };
        let answer = tokio::task::spawn_blocking(move || {
            // The work goes on if its connection is closed, so the turn stays with the work.
            let _turn = turn;
            self.service.answer(&head, &body)
        });
        answer.await.unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the server failed on this request"))
    }
}

async fn read(body: Incoming, patience: Duration) -> Result<Bytes, (StatusCode, String)> {
    let too_large =
        || (StatusCode::PAYLOAD_TOO_LARGE, format!("the request is over the limit of {} MB", MAX_BODY_BYTES >> 20));
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(patience, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, format!("the request did not come within {patience:?}"))),
    }
}
