//! SIGTERM waits for approved writes, and for nothing else.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::support::{Answer, Hold, SHOP, TestApp, until};

#[tokio::test]
async fn sigterm_waits_for_approved_writes_even_if_their_callers_have_gone() {
    let app = TestApp::start(SHOP).await;
    let (client, hold) = (app.key(&["orchestrator", "operator"]).await, Hold::new());
    app.upstream.on("POST", Answer::json(json!({"refund": 7})).held(&hold));
    let refund = |id| client.dispatch("refund_order", json!({"id": id, "amount": 1}));
    let (kept, abandoned) = (refund("A").await, refund("B").await);
    let (waiting, gone) =
        (client.approve(kept.id()).spawn(), client.approve(abandoned.id()).spawn());
    app.upstream.received(2).await;
    gone.abort();

    app.signal(Signal::SIGTERM);
    let ready = async || app.anonymous().get("/readyz").try_send().await;
    until("it is not ready", async || !ready().await.is_ok_and(|answer| answer.status == 200))
        .await;
    assert_eq!(app.exit_status(), None);
    hold.release();

    assert_eq!(waiting.await.unwrap().expect(200)["data"], json!({"refund": 7}));
    assert!(app.exited().await.success());
    app.restart().await;
    assert_eq!(client.call(abandoned.id()).await["status"], "succeeded");
}

#[tokio::test]
async fn sigterm_answers_those_who_wait_for_a_decision() {
    let app = TestApp::start(SHOP).await;
    let client = app.key(&["orchestrator"]).await;
    let call = client.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
    let waiter = client.get(&format!("/calls/{}?wait=60", call.id())).spawn();
    // By the end of a shorter wait begun later, the long one has reached the service.
    client.get(&format!("/calls/{}?wait=1", call.id())).await.expect(200);

    app.signal(Signal::SIGTERM);
    let answer = tokio::time::timeout(std::time::Duration::from_secs(30), waiter).await;
    assert_eq!(answer.expect("the wait went on").unwrap().expect(200)["status"], "pending");
    assert!(app.exited().await.success());
}
