//! Who may decide, and how many must.

use serde_json::json;

use crate::support::{Response, SHOP, TestApp};

/// A refund of Alice's that waits under `policy`.
async fn pending(policy: &str) -> (TestApp, Response) {
    let app = TestApp::start(&format!("{SHOP}      {policy}\n")).await;
    let bot = app.key(&["orchestrator"]).await;
    let call = bot.dispatch("refund_order", json!({"id": "A", "amount": 1})).await.expect(202);
    (app, call)
}

#[tokio::test]
async fn one_person_is_one_vote_however_often_and_with_whatever_key() {
    let (app, call) = pending("quorum: 2").await;
    let (olga, second_key) =
        (app.user_key("olga", &["operator"]).await, app.user_key("olga", &["operator"]).await);
    olga.approve(call.id()).await.expect(202);
    olga.approve(call.id()).await;
    second_key.approve(call.id()).await;
    second_key.post("/approvals/redeem", json!({"token": call.token()})).await;
    let waiting = olga.call(call.id()).await.expect(200);
    assert_eq!(waiting["status"], "pending");
    assert_eq!(waiting["confirmation"]["decisions"].as_array().unwrap().len(), 1);
    assert_eq!(app.upstream.count(""), 0);

    let done = app.user_key("omar", &["operator"]).await.approve(call.id()).await.expect(200);
    assert_eq!(done["status"], "succeeded");
    assert_eq!(done.str("/confirmation/decisions/1/by"), "omar");
    assert_eq!(app.upstream.count("POST"), 1);
    app.verify().await;
}

#[tokio::test]
async fn one_credential_is_one_vote_whomever_it_names() {
    let (app, call) = pending("quorum: 2").await;
    let service = app.key(&["operator", "approver"]).await;
    for user in ["olga", "omar", "alice"] {
        service.post(&format!("/approvals/{}/approve", call.id()), json!({"user": user})).await;
    }
    let waiting = service.call(call.id()).await.expect(200);
    assert_eq!(waiting["confirmation"]["decisions"].as_array().unwrap().len(), 1);
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn one_denial_ends_a_call_that_others_have_approved() {
    let (app, call) = pending("quorum: 2").await;
    app.user_key("alice", &["approver"]).await.approve(call.id()).await.expect(202);
    assert_eq!(app.user_key("olga", &["operator"]).await.deny(call.id()).await["status"], "denied");
    app.user_key("omar", &["operator"]).await.approve(call.id()).await.problem(409);
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn under_four_eyes_the_requester_cannot_approve_even_as_an_operator() {
    let (app, call) = pending("approvers: operator").await;
    let alice = app.user_key("alice", &["orchestrator", "approver", "operator"]).await;
    alice.approve(call.id()).await.problem(403);
    alice.post("/approvals/redeem", json!({"token": call.token()})).await;
    alice
        .dispatch_with("refund_order", call["input"].clone(), json!({"confirmation": call.token()}))
        .await;
    assert_eq!(alice.get("/approvals").await["approvals"], json!([]));
    assert_eq!(app.upstream.count(""), 0);
    assert_eq!(
        app.user_key("olga", &["operator"]).await.approve(call.id()).await["status"],
        "succeeded"
    );
}

#[tokio::test]
async fn what_is_asked_of_the_requester_no_operator_can_grant() {
    let (app, call) = pending("approvers: requester").await;
    app.user_key("olga", &["operator"]).await.approve(call.id()).await.problem(403);
    assert_eq!(
        app.user_key("alice", &["approver"]).await.approve(call.id()).await["status"],
        "succeeded"
    );
}
