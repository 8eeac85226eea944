//! Each limit on one request, user or credential: at it, and just past it.

use futures_util::{future::join_all, stream};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{assert_may_retry, assert_refused, limited};
use crate::support::{Answer, SHOP, TestApp, until};

fn reads(count: usize) -> Value {
    let call = json!({"functionCall": {"name": "get_order", "args": {"id": "A"}}});
    json!({"format": "gemini", "user": "alice", "toolCalls": vec![call; count]})
}

#[tokio::test]
async fn the_default_limits_on_a_request_hold_exactly() {
    let anything = "  echo: { description: Echo., effect: read, upstream: shop, request: POST /echo, \
                    input_schema: { type: object, additionalProperties: true } }";
    let app = TestApp::start(&format!("{SHOP}{anything}")).await;
    let bot = app.key(&["orchestrator"]).await;

    let request = r#"{"tool": "echo", "user": "alice"}"#;
    let padded = request.to_owned() + &" ".repeat((4 << 20) - request.len());
    let taken = bot.post_raw("/dispatch", padded.clone()).await.expect(200);
    let refused = bot.post_raw("/dispatch", padded + " ").await;
    assert_refused(&refused, 413, "body_too_large", "body_bytes");
    assert_eq!((taken.header("connection"), refused.header("connection")), (None, Some("close")));

    let nested = |levels| (1..levels).fold(json!({}), |inner, _| json!({"a": inner}));
    assert_eq!(bot.dispatch("echo", nested(100)).await["status"], "succeeded");
    let deep = bot.dispatch("echo", nested(101)).await;
    assert!(deep.str("/error/message").contains("limits.json_depth"), "{deep:?}");
    let abyss = format!(
        r#"{{"tool":"echo","user":"a","input":{}{}}}"#,
        "[".repeat(500_000),
        "]".repeat(500_000)
    );
    assert_eq!(bot.post_raw("/dispatch", abyss).await.str("/error/code"), "invalid_input");

    for field in ["user", "run", "case", "idempotencyKey"] {
        let named = |name: String| bot.dispatch_with("echo", json!({}), json!({field: name}));
        named("é".repeat(128)).await.expect(200);
        assert_refused(&named("é".repeat(128) + "x").await, 422, "invalid_request", "name_bytes");
    }
    let key = app.admin.post("/keys", json!({"name": "x".repeat(257), "roles": ["editor"]})).await;
    assert_refused(&key, 422, "invalid_request", "name_bytes");

    let before = app.upstream.count("");
    assert_refused(
        &bot.post("/dispatch/batch", reads(129)).await,
        422,
        "invalid_request",
        "batch_calls",
    );
    bot.post("/dispatch/batch", reads(128)).await.expect(200);
    assert_eq!(app.upstream.count("") - before, 128);
}

#[tokio::test]
async fn a_body_of_unknown_length_is_held_to_the_limit_too() {
    let app = limited("body_bytes: 1000").await;
    let chunks = stream::iter([" ".repeat(600), " ".repeat(600)].map(std::io::Result::Ok));
    let request = app.key(&["orchestrator"]).await.post_raw("/dispatch", "");
    let answer = request.body(reqwest::Body::wrap_stream(chunks)).await;
    assert_refused(&answer, 413, "body_too_large", "body_bytes");
}

#[tokio::test]
async fn a_client_that_sends_all_before_it_reads_still_gets_the_refusal() {
    let app = limited("body_bytes: 1000").await;
    let (key, body) = (app.key(&["orchestrator"]).await.key, " ".repeat(16 << 20));
    let headers =
        format!("host: x\r\nauthorization: Bearer {key}\r\ncontent-length: {}", body.len());
    let request = format!("POST /dispatch HTTP/1.1\r\n{headers}\r\n\r\n{body}");
    let (mut socket, mut answer) =
        (TcpStream::connect(app.address()).await.unwrap(), String::new());
    socket.write_all(request.as_bytes()).await.unwrap();
    socket.read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("limits.body_bytes"), "{answer}");
}

#[tokio::test]
async fn an_upstreams_response_is_read_no_further_than_the_limit() {
    let app = limited("upstream_response_bytes: 1000").await;
    let bot = app.key(&["orchestrator"]).await;
    app.upstream.next("", [Answer::bytes("text/plain", "x".repeat(1000)), Answer::endless()]);
    assert_eq!(bot.dispatch("get_order", json!({"id": "A"})).await["status"], "succeeded");
    let endless = bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    assert!(endless.text.contains("limits.upstream_response_bytes"), "{endless:?}");
}

#[tokio::test]
async fn a_user_with_too_many_pending_calls_is_refused_until_one_is_decided() {
    let app = limited("pending_per_user: 2").await;
    let bot = app.key(&["orchestrator"]).await;
    let refund = |amount: u32| json!({"id": "A", "amount": amount});
    let first = bot.dispatch("refund_order", refund(1)).await.expect(202);
    bot.dispatch("refund_order", refund(2)).await.expect(202);
    let third = bot.dispatch("refund_order", refund(3)).await;
    assert_refused(&third, 429, "too_many_pending", "pending_per_user");

    assert_eq!(bot.dispatch("refund_order", refund(1)).await.id(), first.id());
    bot.acting_for("bob").dispatch("refund_order", refund(3)).await.expect(202);
    app.key(&["operator"]).await.deny(first.id()).await.expect(200);
    bot.dispatch("refund_order", refund(3)).await.expect(202);
}

#[tokio::test]
async fn a_credential_past_its_rate_is_refused_and_others_are_not() {
    let app = limited("dispatches_per_second: 2").await;
    let (eager, calm) = (app.key(&["orchestrator"]).await, app.key(&["orchestrator"]).await);
    let read = || eager.dispatch("get_order", json!({"id": "A"})).into_future();
    let answers = join_all((0..40).map(|_| read())).await;
    let refused: Vec<_> = answers.iter().filter(|answer| answer.status != 200).collect();
    assert_refused(refused[0], 429, "rate_limited", "dispatches_per_second");
    assert_may_retry(refused[0]);
    assert_eq!(app.upstream.count("") + refused.len(), 40);

    calm.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    let batch = calm.post("/dispatch/batch", reads(40)).await;
    assert_refused(&batch, 429, "rate_limited", "dispatches_per_second");
    until("the rate allows another", async || read().await.status == 200).await;
}

#[tokio::test]
async fn a_withheld_result_is_kept_only_for_its_time() {
    let app = limited("withheld_ttl: 2s").await;
    app.upstream.on("", Answer::json(json!("x".repeat(70_000))));
    let bot = app.key(&["orchestrator"]).await;
    let call = bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    assert_eq!(call["truncated"], true);
    let result = format!("/calls/{}/result", call.id());
    until("the result is gone", async || bot.get(&result).await.status != 200).await;
    assert_refused(&bot.get(&result).await, 410, "gone", "withheld_ttl");
}
