//! The harness: the real binary, a real PostgreSQL, and a scripted upstream.
//!
//! ```ignore
//! let app = TestApp::start(SHOP).await;
//! let bot = app.key(&["orchestrator"]).await;
//! let call = bot.dispatch("refund_order", json!({"id": "A-17", "amount": 40})).await.expect(202);
//! let done = app.key(&["operator"]).await.approve(call.id()).await.expect(200);
//! assert_eq!(done["status"], "succeeded");
//! assert_eq!(app.upstream.requests()[0].target, "/orders/A-17/refunds");
//! ```

mod app;
mod client;
mod janitor;
mod postgres;
mod proxy;
mod server;
mod upstream;
mod workspace;

// The tests get PostgreSQL's programs exactly as the product does.
#[path = "../../../src/db/private/account.rs"]
mod account;
#[path = "../../../src/db/private/binaries.rs"]
mod binaries;
#[path = "../../../src/db/private/download.rs"]
mod download;

use std::time::{Duration, Instant};

pub use self::{
    app::{Builder, TestApp},
    client::{Client, Request, Response},
    janitor::Janitor,
    postgres::{Database, Postgres},
    proxy::Proxy,
    server::Server,
    upstream::{Answer, Hold, Received, Upstream},
    workspace::{Output, Workspace},
};

/// A read and a write on the mock upstream. Text appended to it can add tools or sections.
pub const SHOP: &str = r#"
upstreams:
  shop: { url: "${UPSTREAM}" }
tools:
  get_order:
    description: Look up one order.
    effect: read
    upstream: shop
    request: GET /orders/{id}
    input_schema: { type: object, properties: { id: { type: string } }, required: [id] }
  refund_order:
    description: Refund part or all of an order.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema:
      type: object
      properties: { id: { type: string }, amount: { type: number, exclusiveMinimum: 0 } }
      required: [id, amount]
    confirm:
      title: "Refund {{ input.amount }} EUR on order {{ input.id }}"
"#;

/// How long a test waits for what must happen. It is generous, for busy machines.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Repeats `probe` until it yields a value, and fails the test if it never does.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe().await {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        let pause = (start.elapsed() / 10).as_millis().clamp(5, 200);
        tokio::time::sleep(Duration::from_millis(pause as u64)).await;
    }
}

/// Waits for `condition` to hold, and fails the test if it never does.
pub async fn until(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    eventually(what, async || condition().await.then_some(())).await;
}

/// A loopback port that nothing listens on.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
