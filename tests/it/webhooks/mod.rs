//! Webhooks: what they say, and that none is lost.

mod content;
mod delivery;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::support::{Client, Response, SHOP, TestApp, Upstream, eventually};

const KEY: &[u8] = b"twenty-four bytes of key";

/// The shop with these `webhooks`, which reach the mock at `${HOOKS}` and sign with `${SECRET}`.
async fn start(webhooks: &str) -> (TestApp, Upstream) {
    let hooks = Upstream::start();
    let app = TestApp::builder(&format!("{SHOP}webhooks:\n{webhooks}"))
        .env("HOOKS", hooks.url())
        .env("SECRET", format!("whsec_{}", STANDARD.encode(KEY)));
    (app.start().await, hooks)
}

const EVERY_CALL: &str = r#"  - { org: acme, url: "${HOOKS}/calls", secret: "${SECRET}" }"#;

async fn propose(bot: &Client, amount: u32) -> Response {
    bot.dispatch("refund_order", json!({"id": "A-17", "amount": amount})).await.expect(202)
}

/// Waits for `count` different deliveries to `path`, and gives their bodies in order of arrival.
async fn events(hooks: &Upstream, path: &str, count: usize) -> Vec<Value> {
    eventually(&format!("{path} has {count} events"), async || {
        let mut requests = hooks.requests();
        requests.retain(|request| request.target == path);
        requests.dedup_by_key(|request| {
            request.header("webhook-id").unwrap_or(request.text()).to_owned()
        });
        (requests.len() >= count).then(|| requests.iter().map(|request| request.json()).collect())
    })
    .await
}

/// Each event's type and call.
fn summary(events: &[Value]) -> Vec<(&str, &str)> {
    fn text(value: &Value) -> &str {
        value.as_str().unwrap()
    }
    events.iter().map(|event| (text(&event["type"]), text(&event["data"]["id"]))).collect()
}
