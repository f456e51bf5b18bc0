//! Each test starts a server of its own, on a free port of loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use lanestep_http::{Head, Reply, Server, Service};

/// No time-out can be why a test with this patience passes.
const FOR_EVER: Duration = Duration::from_secs(3600);
/// Only so that a failing test ends.
const GIVE_UP: Duration = Duration::from_secs(120);
const STALLED_UPLOAD: &str = "POST / HTTP/1.1\r\nContent-Length: 100000\r\n\r\n{";

struct BodyLength;

impl Service for BodyLength {
    fn answer(&self, _: &Head, body: &[u8]) -> Reply {
        lanestep_http::json(body.len().to_string())
    }
}

fn start(patience: Duration) -> u16 {
    let mut server = Server::listen(Some(0)).unwrap();
    server.patience = patience;
    let port = server.port;
    std::thread::spawn(|| server.run(BodyLength));
    port
}

fn send(port: u16, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.set_read_timeout(Some(GIVE_UP)).unwrap();
    // The server may hang up on a request that it has refused.
    let _ = stream.write_all(request.as_bytes());
    stream
}

/// All that the server says before it closes the connection.
fn reply(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    if let Err(error) = stream.read_to_string(&mut reply) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    reply
}

fn post(port: u16, headers: &str, body: &str) -> String {
    reply(send(port, &format!("POST / HTTP/1.1\r\nConnection: close\r\n{headers}\r\n{body}")))
}

#[track_caller]
fn is(reply: &str, status: u16, ending: &str) {
    assert!(reply.starts_with(&format!("HTTP/1.1 {status} ")) && reply.ends_with(ending), "{reply}");
}

#[test]
fn a_body_past_the_limit_is_refused_whether_or_not_it_is_declared() {
    let port = start(FOR_EVER);
    let most = "x".repeat(16 << 20);
    is(&post(port, "Content-Length: 5000000000\r\n", ""), 413, "limit of 16 MB");
    is(&post(port, "Content-Length: 16777217\r\n", &format!("{most}x")), 413, "limit of 16 MB");
    let chunks = format!("1000000\r\n{most}\r\n1\r\nx\r\n0\r\n\r\n");
    is(&post(port, "Transfer-Encoding: chunked\r\n", &chunks), 413, "limit of 16 MB");
    is(&post(port, "Content-Length: 16777216\r\n", &most), 200, "16777216");
}

#[test]
fn a_head_past_the_limit_is_refused() {
    let port = start(FOR_EVER);
    let cookie = |bytes| format!("Cookie: {}\r\n", "x".repeat(bytes));
    is(&post(port, &cookie(40 << 20), ""), 431, "");
    is(&post(port, &cookie(66 << 10), ""), 431, "");
    is(&post(port, &cookie(1).repeat(100), ""), 431, "");
    is(&post(port, &cookie(60 << 10), ""), 200, "0");
}

#[test]
fn stalled_uploads_shut_nobody_out() {
    let port = start(FOR_EVER);
    let mut stalled: Vec<_> = (0..80).map(|_| send(port, STALLED_UPLOAD)).collect();
    is(&post(port, "Content-Length: 2\r\n", "{}"), 200, "2");
    assert_eq!(reply(stalled.remove(0)), "", "the oldest connection has made room");
}

#[test]
fn a_client_that_stalls_is_dropped() {
    let port = start(Duration::from_secs(1));
    let [silent, in_head, in_body] = ["", "GET / HTTP/1.1\r\nHo", STALLED_UPLOAD].map(|sent| send(port, sent));
    assert_eq!(reply(silent) + &reply(in_head), "");
    is(&reply(in_body), 408, "within 1s");
}
