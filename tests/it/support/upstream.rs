//! An HTTP server that records what it receives and answers as a test tells it to.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::body::Body;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::HeaderMap;
use http_body_util::BodyExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::eventually;

type Rule = Box<dyn FnMut(&Received) -> Option<Answer> + Send>;

/// The mock. Its newest matching rule answers; with none, the answer is `200 {"ok":true}`.
#[derive(Clone)]
pub struct Upstream {
    pub address: SocketAddr,
    received: Arc<Mutex<Vec<Received>>>,
    rules: Arc<Mutex<Vec<Rule>>>,
}

impl Upstream {
    /// Listens until the test's runtime ends.
    pub fn start() -> Self {
        let listener = listen();
        let address = listener.local_addr().unwrap();
        let upstream = Self { address, received: Arc::default(), rules: Arc::default() };
        let mock = upstream.clone();
        tokio::spawn(async move {
            loop {
                let Ok((socket, _)) = listener.accept().await else { continue };
                socket.set_nodelay(true).ok();
                let mock = mock.clone();
                let service = service_fn(move |request| mock.clone().serve(request));
                // With half-close, a request still counts if its sender dies right after it.
                let mut http = http1::Builder::new();
                tokio::spawn(http.half_close(true).serve_connection(TokioIo::new(socket), service));
            }
        });
        upstream
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Answers the requests whose `METHOD /target` starts with `prefix`; `""` matches all.
    pub fn on(&self, prefix: &str, answer: Answer) {
        let prefix = prefix.to_owned();
        self.rule(move |request| request.line().starts_with(&prefix).then(|| answer.clone()));
    }

    /// Gives the next matching requests these answers, one each, in order.
    pub fn next(&self, prefix: &str, answers: impl IntoIterator<Item = Answer>) {
        let (prefix, mut answers) = (prefix.to_owned(), Vec::from_iter(answers).into_iter());
        self.rule(move |request| request.line().starts_with(&prefix).then(|| answers.next())?);
    }

    /// Adds a rule, which passes a request on to the older ones by giving `None`.
    pub fn rule(&self, rule: impl FnMut(&Received) -> Option<Answer> + Send + 'static) {
        self.rules.lock().push(Box::new(rule));
    }

    /// Every request so far, oldest first.
    pub fn requests(&self) -> Vec<Received> {
        self.received.lock().clone()
    }

    /// How many requests' `METHOD /target` started with `prefix`.
    pub fn count(&self, prefix: &str) -> usize {
        self.received.lock().iter().filter(|request| request.line().starts_with(prefix)).count()
    }

    /// Waits for at least `count` requests in all.
    pub async fn received(&self, count: usize) -> Vec<Received> {
        let enough = async || Some(self.requests()).filter(|requests| requests.len() >= count);
        eventually(&format!("the upstream has {count} requests"), enough).await
    }

    async fn serve(self, request: http::Request<Incoming>) -> io::Result<http::Response<Body>> {
        let (head, body) = request.into_parts();
        let body = body.collect().await.map_err(io::Error::other)?.to_bytes();
        let (method, target) = (head.method.to_string(), head.uri.to_string());
        let request = Received { method, target, headers: head.headers, body };
        let answer = self.rules.lock().iter_mut().rev().find_map(|rule| rule(&request));
        self.received.lock().push(request);
        answer.unwrap_or_else(|| Answer::json(json!({"ok": true}))).give().await
    }
}

/// A loopback listener with room for a burst of connections.
pub(super) fn listen() -> TcpListener {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    socket.listen(4096).unwrap()
}

/// A request as it arrived.
#[derive(Clone, Debug)]
pub struct Received {
    pub method: String,
    /// The path and query, not decoded.
    pub target: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Received {
    /// `METHOD /target`
    pub fn line(&self) -> String {
        format!("{} {}", self.method, self.target)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// What the mock does once it has read a request.
#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    payload: Payload,
    delay: Duration,
    hold: Option<Hold>,
}

#[derive(Clone)]
enum Payload {
    Whole(Bytes),
    CutOff(Bytes),
    Endless,
    HangUp,
}

impl Answer {
    fn new(payload: Payload) -> Self {
        Self { status: 200, headers: Vec::new(), payload, delay: Duration::ZERO, hold: None }
    }

    pub fn json(body: Value) -> Self {
        Self::bytes("application/json", body.to_string())
    }

    /// 200 with exactly these bytes.
    pub fn bytes(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::new(Payload::Whole(body.into().into())).header("content-type", content_type)
    }

    /// This status and no body.
    pub fn empty(status: u16) -> Self {
        Self::new(Payload::Whole(Bytes::new())).status(status)
    }

    /// Closes the connection without a word.
    pub fn hang_up() -> Self {
        Self::new(Payload::HangUp)
    }

    /// 200 and the start of a body, then closes the connection.
    pub fn cut_off(start: &str) -> Self {
        Self::new(Payload::CutOff(start.to_owned().into()))
    }

    /// 200 and a body that never ends.
    pub fn endless() -> Self {
        Self::new(Payload::Endless)
    }

    pub fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Waits until `hold` is released.
    pub fn held(self, hold: &Hold) -> Self {
        Self { hold: Some(hold.clone()), ..self }
    }

    async fn give(self) -> io::Result<http::Response<Body>> {
        if let Some(hold) = &self.hold {
            hold.released().await;
        }
        if !self.delay.is_zero() {
            tokio::time::sleep(self.delay).await;
        }
        let broken = || io::Error::from(io::ErrorKind::ConnectionAborted);
        let body = match self.payload {
            Payload::HangUp => return Err(broken()),
            Payload::Whole(bytes) => Body::from(bytes),
            Payload::CutOff(start) => {
                // Yielding lets the start be flushed before the connection breaks.
                let end = stream::once(tokio::task::yield_now()).map(move |()| Err(broken()));
                Body::from_stream(stream::iter([Ok(start)]).chain(end))
            }
            Payload::Endless => {
                let chunks = stream::repeat(Bytes::from(vec![b'x'; 1 << 16]));
                Body::from_stream(chunks.map(io::Result::Ok))
            }
        };
        let mut response = http::Response::builder().status(self.status);
        for (name, value) in self.headers {
            response = response.header(name, value);
        }
        Ok(response.body(body).unwrap())
    }
}

/// Keeps answers back until a test releases it.
#[derive(Clone, Default)]
pub struct Hold(CancellationToken);

impl Hold {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn release(&self) {
        self.0.cancel();
    }

    pub(super) async fn released(&self) {
        self.0.cancelled().await;
    }
}
