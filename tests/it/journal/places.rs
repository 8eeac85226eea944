//! Which run a record lands in, who may put it there, and under which step.

use serde_json::json;

use crate::gate::desk::{Desk, column, succeeded};
use crate::support::{Answer, Client, Hold};

#[tokio::test]
async fn a_persons_run_is_open_to_them_to_services_and_to_operators_only() {
    let desk = Desk::open().await;
    let read = |client: &Client| client.dispatch_with("search", json!({}), json!({"run": "r"}));
    let alice = desk.user_key("alice", &["orchestrator"]).await;
    let omar = desk.user_key("omar", &["orchestrator", "operator"]).await;
    for client in [&alice, &alice, &desk.bot.acting_for("bob"), &omar] {
        succeeded(read(client).await);
    }
    read(&desk.user_key("bob", &["orchestrator"]).await).await.problem(404);
}

#[tokio::test]
async fn a_reads_records_carry_its_step_and_phase() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({"run": "r", "step": "look", "phase": "plan"})).await;
    let records = desk.journal("run=r").await;
    assert_eq!(column(&records, "step"), ["look"; 2]);
    assert_eq!(column(&records, "phase"), ["plan"; 2]);
}

#[tokio::test]
async fn a_read_that_is_fenced_in_a_later_epoch_is_recorded_too() {
    let desk = Desk::open().await;
    desk.bot.post("/runs", json!({"run": "r", "user": "alice"})).await.expect(201);
    desk.bot.post_raw("/runs/r/takeover", "").await.expect(200);
    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("found")).held(&hold));
    let read = desk.bot.dispatch_with("search", json!({}), json!({"run": "r", "epoch": 2})).spawn();
    desk.upstream.received(1).await;
    desk.bot.post_raw("/runs/r/takeover", "").await.expect(200);
    hold.release();

    assert_eq!(read.await.unwrap().problem(409), "stale_epoch");
    assert_eq!(desk.kinds("kind=EffectDone").await.len(), 1);
}
