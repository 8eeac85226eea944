//! A closed-loop load generator: each caller has one connection, and one request in flight.

use std::{
    cell::Cell,
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use futures_util::future::try_join_all;
use http::{Method, Request, request::Builder};
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

const USERS: u32 = 1_000;
const CALLS_PER_RUN: u32 = 10;

pub struct Caller {
    sender: SendRequest<Full<Bytes>>,
    /// Drawn with each run, to pick a user and an org by.
    pub draw: u32,
    run: u64,
}

impl Caller {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, draw: rand::random(), run: rand::random() })
    }

    /// The `user` and `run` fields of the next call: one of 1,000 users, and a new run about every 10 calls.
    pub fn seat(&mut self, users: u32) -> String {
        if rand::random_ratio(1, CALLS_PER_RUN) {
            (self.draw, self.run) = rand::random();
        }
        format!(r#""user":"user-{}","run":"{:016x}""#, self.draw % users.min(USERS), self.run)
    }

    /// The body of an answer, which must be a success that holds `expected`.
    pub async fn send(
        &mut self,
        request: Builder,
        body: impl Into<Bytes>,
        expected: &str,
    ) -> Result<Bytes> {
        self.sender.ready().await?;
        let response = self.sender.send_request(request.body(Full::new(body.into()))?).await?;
        let (status, body) = (response.status(), response.into_body().collect().await?.to_bytes());
        let fits = !status.is_client_error()
            && !status.is_server_error()
            && memchr::memmem::find(&body, expected.as_bytes()).is_some();
        ensure!(fits, "expected {expected}, got {status}: {:.400}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub async fn get(&mut self, path: &str, key: &str, expected: &str) -> Result<Bytes> {
        self.send(request(Method::GET, path, key), "", expected).await
    }

    pub async fn post(
        &mut self,
        path: &str,
        key: &str,
        body: impl Into<Bytes>,
        expected: &str,
    ) -> Result<Bytes> {
        self.send(request(Method::POST, path, key), body, expected).await
    }
}

pub fn request(method: Method, path: &str, key: &str) -> Builder {
    let request = Request::builder().method(method).uri(path).header("host", "127.0.0.1");
    request
        .header("authorization", format!("Bearer {key}"))
        .header("content-type", "application/json")
}

pub fn field(body: &[u8], pointer: &str) -> Result<String> {
    let value: Value = serde_json::from_slice(body)?;
    Ok(value
        .pointer(pointer)
        .and_then(Value::as_str)
        .with_context(|| format!("no {pointer} in {value}"))?
        .to_owned())
}

/// When a load ends.
#[derive(Clone, Copy)]
pub enum Until {
    Elapsed(Duration),
    Done(u64),
}

/// Latencies are in milliseconds.
#[derive(Clone, Copy, serde::Deserialize)]
pub struct Measured {
    pub rate: f64,
    pub p50: f64,
    pub p99: f64,
}

impl Measured {
    pub fn new(mut latencies: Vec<Duration>, elapsed: Duration) -> Result<Self> {
        ensure!(!latencies.is_empty(), "nothing was completed");
        latencies.sort_unstable();
        let at = |percent: usize| latencies[latencies.len() * percent / 100].as_secs_f64() * 1e3;
        Ok(Self { rate: latencies.len() as f64 / elapsed.as_secs_f64(), p50: at(50), p99: at(99) })
    }
}

/// Repeats `work` on `callers` connections, spread over `addresses`. Any failure ends the benchmark,
/// so only calls that succeeded are counted.
pub async fn drive(
    addresses: &[SocketAddr],
    callers: usize,
    until: Until,
    work: impl AsyncFn(&mut Caller) -> Result<()>,
) -> Result<Measured> {
    let callers =
        try_join_all((0..callers).map(|n| Caller::connect(addresses[n % addresses.len()]))).await?;
    let (began, begun) = (Instant::now(), Cell::new(0));
    let goes_on = |now: Instant| match until {
        Until::Elapsed(span) => now - began < span,
        Until::Done(count) => begun.replace(begun.get() + 1) < count,
    };
    let repeat = async |mut caller: Caller| {
        let (mut latencies, mut last) = (Vec::new(), Instant::now());
        while goes_on(last) {
            work(&mut caller).await?;
            let now = Instant::now();
            latencies.push(now - std::mem::replace(&mut last, now));
        }
        anyhow::Ok(latencies)
    };
    let latencies = try_join_all(callers.into_iter().map(repeat)).await?.concat();
    Measured::new(latencies, began.elapsed())
}
