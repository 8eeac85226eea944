//! Upstreams that want an OAuth access token.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use super::{Gate, config, outcome};
use crate::support::{Answer, TestApp, Upstream};

/// A gate, and an issuer of `token-1`, `token-2` and so on.
async fn start(more_keys: &str, expires_in: u32) -> (Gate, Upstream) {
    let issuer = Upstream::start();
    let mut issued = 0;
    issuer.rule(move |_| {
        issued += 1;
        let token = json!({ "access_token": format!("token-{issued}"), "expires_in": expires_in });
        Some(Answer::json(token).delay(Duration::from_millis(50)))
    });
    let upstream = format!(
        "{{ url: '${{UPSTREAM}}', oauth: {{ token_url: '{}/token', client_id: gate, client_secret: 'hush:hush', {more_keys} }} }}",
        issuer.url()
    );
    (Gate::of(TestApp::builder(&config(&upstream))).await, issuer)
}

fn tokens(gate: &Gate) -> Vec<String> {
    let requests = gate.upstream().requests();
    requests.iter().map(|it| it.header("authorization").unwrap().replace("Bearer ", "")).collect()
}

#[tokio::test]
async fn calls_share_one_token_which_no_result_shows() {
    let (gate, issuer) = start("scopes: [read, write], audience: shop", 3600).await;
    assert_eq!(issuer.count(""), 0);
    gate.upstream().rule(|request| Some(Answer::json(json!(request.header("authorization")))));
    for call in join_all((0..8).map(|_| gate.run("get", json!({})))).await {
        assert_eq!(call["data"], "Bearer [redacted]");
    }
    gate.sent("post", json!({})).await;
    assert_eq!(tokens(&gate), ["token-1"; 9]);

    let [grant] = &issuer.requests()[..] else { panic!("not one request for a token") };
    assert_eq!(grant.text(), "grant_type=client_credentials&scope=read+write&audience=shop");
    assert_eq!(grant.header("authorization"), Some("Basic Z2F0ZTpodXNoJTNBaHVzaA=="));
}

#[tokio::test]
async fn an_expired_token_is_replaced() {
    let (gate, issuer) = start("client_auth: body", 0).await;
    gate.sent("get", json!({})).await;
    gate.sent("get", json!({})).await;
    assert_eq!(tokens(&gate), ["token-1", "token-2"]);
    let form = "grant_type=client_credentials&client_id=gate&client_secret=hush%3Ahush";
    assert_eq!(issuer.requests()[0].text(), form);
}

#[tokio::test]
async fn after_a_401_the_token_is_replaced_and_only_a_read_is_repeated() {
    let (gate, _issuer) = start("", 3600).await;
    gate.upstream().next("", [Answer::empty(401)]);
    assert_eq!(gate.run("get", json!({})).await["status"], "succeeded");
    gate.upstream().next("", [Answer::empty(401)]);
    assert_eq!(outcome(&gate.run("post", json!({})).await), ("failed", "forbidden"));
    gate.sent("post", json!({})).await;
    assert_eq!(tokens(&gate), ["token-1", "token-2", "token-2", "token-3"]);
}

#[tokio::test]
async fn without_a_token_a_write_is_not_sent_and_not_in_doubt() {
    let (gate, issuer) = start("", 3600).await;
    let refusal = Answer::json(json!({ "error": "invalid_client hush:hush" })).status(401);
    issuer.next("", [refusal, Answer::hang_up(), Answer::endless()]);
    for cause in ["invalid_client", "cannot be reached", "no token"] {
        let call = gate.run("post", json!({})).await;
        assert_eq!(outcome(&call), ("failed", "unavailable"));
        assert!(call.text.contains(cause) && !call.text.contains("hush"), "{call:?}");
    }
    assert_eq!(gate.upstream().count(""), 0);
    gate.sent("post", json!({})).await;
}
