//! The limits on time, played on a paused clock over a connection in memory.

use std::sync::Arc;

use axum::{
    middleware::from_fn_with_state,
    routing::{get, post},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream},
    net::TcpStream,
    time::{Instant, sleep},
};

use super::*;
use crate::server::gate::{Gate, admit};

const GET: &str = "GET / HTTP/1.1\r\n\r\n";

fn router() -> Router {
    async fn bug() {
        panic!("on purpose")
    }
    Router::new()
        .route("/", get("hello"))
        .route("/long", get(|| sleep(Duration::from_secs(45))))
        .route("/large", get(|| async { "x".repeat(1 << 20) }))
        .route("/bug", get(bug))
        .route("/echo", post(|body: String| async { body }))
        .route_layer(from_fn_with_state(Arc::new(Gate::new(None, None)), admit))
}

fn connect(closing: &CancellationToken) -> DuplexStream {
    let (client, server) = tokio::io::duplex(4096);
    tokio::spawn(converse(server, router(), closing.clone()));
    client
}

/// What comes next, which is nothing once the server has hung up.
async fn reply(stream: &mut (impl AsyncRead + AsyncWrite + Unpin), request: &str) -> String {
    stream.write_all(request.as_bytes()).await.ok();
    let mut reply = Vec::with_capacity(4096);
    stream.read_buf(&mut reply).await.unwrap();
    String::from_utf8(reply).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_silent_new_connection_is_closed() {
    let (mut stream, started) = (connect(&CancellationToken::new()), Instant::now());
    assert_eq!(reply(&mut stream, "").await, "");
    assert_eq!(started.elapsed().as_secs(), 10);
}

#[tokio::test(start_paused = true)]
async fn an_idle_connection_outlasts_the_routers_ninety_seconds() {
    let mut stream = connect(&CancellationToken::new());
    for _ in 0..3 {
        assert!(reply(&mut stream, GET).await.ends_with("hello"));
        sleep(Duration::from_secs(100)).await;
    }
    let started = Instant::now();
    assert_eq!(reply(&mut stream, "").await, "");
    assert_eq!(started.elapsed().as_secs(), 20);
}

#[tokio::test(start_paused = true)]
async fn a_dripping_head_is_cut_off() {
    let mut stream = connect(&CancellationToken::new());
    reply(&mut stream, GET).await;
    let started = Instant::now();
    for piece in ["GET / HTTP/1.1\r\n", "a: 1\r\n", "b: 2\r\n"] {
        stream.write_all(piece.as_bytes()).await.unwrap();
        sleep(Duration::from_secs(3)).await;
    }
    assert_eq!(reply(&mut stream, "c: 3\r\n").await, "");
    assert_eq!(started.elapsed().as_secs(), 10);
}

#[tokio::test(start_paused = true)]
async fn a_slow_body_is_refused() {
    let (mut stream, started) = (connect(&CancellationToken::new()), Instant::now());
    let refusal = reply(&mut stream, "POST /echo HTTP/1.1\r\ncontent-length: 9\r\n\r\nhalf").await;
    assert!(
        refusal.starts_with("HTTP/1.1 408") && refusal.contains(&format!("{} seconds", started.elapsed().as_secs()))
    );
}

#[tokio::test(start_paused = true)]
async fn a_large_body_is_refused_whether_or_not_it_is_announced() {
    let chunked = format!("transfer-encoding: chunked\r\n\r\n40001\r\n{}\r\n", "x".repeat(0x40001));
    for rest in ["content-length: 262145\r\n\r\n", &chunked] {
        let refusal = reply(&mut connect(&CancellationToken::new()), &format!("POST /echo HTTP/1.1\r\n{rest}")).await;
        assert!(refusal.starts_with("HTTP/1.1 413") && refusal.contains("256 KB"), "{refusal}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_caller_who_takes_no_reply_is_dropped() {
    let mut stream = connect(&CancellationToken::new());
    stream.write_all(b"GET /large HTTP/1.1\r\n\r\n").await.unwrap();
    sleep(Duration::from_secs(31)).await;
    assert_eq!(stream.read_to_end(&mut Vec::new()).await.unwrap(), 4096);
}

#[tokio::test(start_paused = true)]
async fn closing_waits_for_a_long_answer_but_not_for_an_idle_connection() {
    let closing = CancellationToken::new();
    let (mut busy, mut idle) = (connect(&closing), connect(&closing));
    reply(&mut idle, GET).await;
    busy.write_all(b"GET /long HTTP/1.1\r\n\r\n").await.unwrap();
    sleep(Duration::from_secs(1)).await;
    closing.cancel();
    let started = Instant::now();
    assert_eq!((reply(&mut idle, "").await.as_str(), started.elapsed().as_secs()), ("", 0));
    assert!(reply(&mut busy, "").await.starts_with("HTTP/1.1 200"));
}

#[tokio::test(start_paused = true)]
async fn a_bug_costs_one_request() {
    let mut stream = connect(&CancellationToken::new());
    assert!(reply(&mut stream, "GET /bug HTTP/1.1\r\n\r\n").await.starts_with("HTTP/1.1 500"));
    assert!(reply(&mut stream, GET).await.ends_with("hello"));
}

#[tokio::test]
async fn a_connection_past_the_limit_is_refused_at_once() {
    let socket = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = socket.local_addr().unwrap();
    tokio::spawn(Listener::default().accept(socket, router(), 1));
    let mut first = TcpStream::connect(address).await.unwrap();
    let refusal = reply(&mut TcpStream::connect(address).await.unwrap(), "").await;
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.ends_with("Too many open connections.\n"));
    assert!(reply(&mut first, GET).await.ends_with("hello"));
}
