//! Replicas that take turns: each acts on what the other has just written.

use serde_json::json;

use super::desk::{Desk, column, ending, find, succeeded};
use crate::support::{Answer, Hold, SHOP, TestApp};

#[tokio::test]
async fn a_run_keeps_its_case_and_agent_on_a_replica_that_has_never_seen_it() {
    let desk = Desk::open().await;
    let editor = desk.key(&["editor"]).await;
    editor.put("/agents/support", json!({"tools": ["search"]})).await.expect(201);
    let admission = json!({"run": "r", "user": "alice", "case": "c", "agent": "support"});
    desk.bot.post("/runs", admission).await.expect(201);

    let replica = desk.replica().await;
    let there = desk.bot.at(&replica);
    let dispatch = |tool| there.dispatch_with(tool, json!({}), json!({"run": "r"}));
    assert_eq!(succeeded(dispatch("search").await)["case"], "c");
    assert_eq!(ending(&dispatch("send").await), ("failed", "unavailable"));
}

#[tokio::test]
async fn a_budget_raised_or_an_epoch_begun_elsewhere_holds_at_once() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let there = desk.bot.at(&replica);
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 1}});
    desk.bot.post("/runs", admission).await.expect(201);
    desk.read(json!({}), json!({"run": "r"})).await;

    there.post("/runs/r/budget", json!({"calls": 9})).await.expect(200);
    desk.read(json!({}), json!({"run": "r"})).await;
    there.post_raw("/runs/r/takeover", "").await.expect(200);
    desk.read(json!({}), json!({"run": "r", "epoch": 2})).await;
}

#[tokio::test]
async fn a_run_is_admitted_once_and_grows_in_order_whichever_replica_writes() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let (here, there) = (&desk.bot, &desk.bot.at(&replica));
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 9}});
    let note = json!({"user": "alice", "records": [{"kind": "Released"}]});
    here.post("/runs", admission.clone()).await.expect(201);
    for bot in [there, here, there] {
        bot.post("/runs/r/records", note.clone()).await.expect(200);
        assert_eq!(bot.post("/runs", admission.clone()).await.problem(409), "run_exists");
    }

    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("found")).held(&hold));
    let read = here.dispatch_with("search", json!({}), json!({"run": "r"})).spawn();
    desk.upstream.received(1).await;
    there.post("/runs/r/records", note).await.expect(200);
    hold.release();
    succeeded(read.await.unwrap());
    let kinds = desk.kinds("run=r").await;
    assert_eq!(kinds[kinds.len() - 4..], ["Released", "EffectStarted", "Released", "EffectDone"]);
    desk.verify().await;
}

#[tokio::test]
async fn a_hold_and_a_key_made_on_a_new_replica_bear_the_time_of_their_records() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({})).await;
    let replica = desk.replica().await;
    let admin = desk.admin.at(&replica);
    admin.post("/holds", json!({"user": "alice", "reason": "A court order."})).await.expect(201);
    admin.create_key(json!({"roles": ["editor"]})).await;

    let records = desk.journal("run=_org").await;
    let holds = desk.admin.list("/holds", "holds").await;
    assert_eq!(holds[0]["createdAt"], find(&records, "HoldPlaced")["at"]);
    let made = records.iter().filter(|record| record["kind"] == "KeyCreated");
    assert_eq!(column(&desk.admin.list("/keys", "keys").await, "createdAt"), column(made, "at"));
    desk.verify().await;
}

#[tokio::test]
async fn votes_cast_on_either_replica_add_up() {
    let app = TestApp::start(&format!("{SHOP}      quorum: 2\n")).await;
    let replica = app.replica().await;
    let bot = app.key(&["orchestrator"]).await;
    let olga = app.user_key("olga", &["operator"]).await.at(&replica);
    let omar = app.user_key("omar", &["operator"]).await;
    // After the first round each replica knows of the other, and takes the lock.
    for amount in 1..=3 {
        let call = bot.dispatch("refund_order", json!({"id": "A", "amount": amount})).await;
        for _ in 0..2 {
            assert_eq!(olga.approve(call.id()).await.expect(202)["status"], "pending");
        }
        assert_eq!(omar.approve(call.id()).await["status"], "succeeded");
    }
    assert_eq!(app.upstream.count("POST"), 3);
    app.verify().await;
}
