//! A replica whose picture of a run is out of date.

use serde_json::json;

use super::desk::{Desk, ending, succeeded};
use crate::support::{Answer, Hold};

const WITH_LOOKUPS: &str = "
  send_informed:
    description: Send.
    effect: write
    upstream: shop
    request: POST /send
    input_schema: *any
    confirm:
      lookups: { a: { tool: search, input: {} }, b: { tool: search, input: {} } }
      title: Send it
";

#[tokio::test]
async fn lookups_share_their_calls_own_run_while_replicas_take_turns() {
    let desk = Desk::with(WITH_LOOKUPS).await;
    let replica = desk.replica().await;
    for n in 0..4 {
        let bot = desk.bot.at(if n % 2 == 0 { &replica } else { &desk.server });
        let call = bot.dispatch("send_informed", json!({"n": n})).await.expect(202);
        assert_eq!(desk.kinds(&format!("run={}", call.id())).await.len(), 5);
    }
    desk.verify().await;
}

#[tokio::test]
async fn a_fenced_orchestrator_cannot_approve_by_token() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let old = desk.key(&["orchestrator", "approver"]).await;
    let call = desk.propose(json!({}), json!({"run": "r", "epoch": 1})).await;
    desk.bot.at(&replica).post_raw("/runs/r/takeover", "").await.expect(200);
    let fenced = json!({"run": "r", "epoch": 1, "confirmation": call.token()});
    assert_eq!(old.dispatch_with("send", json!({}), fenced).await.problem(409), "stale_epoch");
    assert_eq!(desk.sent(), 0);
}

#[tokio::test]
async fn a_read_whose_run_ends_meanwhile_is_recorded_and_returns_nothing() {
    let desk = Desk::open().await;
    desk.bot.post("/runs", json!({"run": "r", "user": "alice"})).await.expect(201);
    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("found")).held(&hold));
    let read = desk.bot.dispatch_with("search", json!({}), json!({"run": "r"})).spawn();
    let requests = desk.upstream.received(1).await;
    desk.bot.post("/runs/r/seal", json!({"outcome": "done"})).await.expect(200);
    hold.release();

    assert_eq!(read.await.unwrap().problem(409), "run_closed");
    let call = requests[0].header("countersign-call").unwrap();
    assert_eq!(desk.kinds(&format!("call={call}")).await, ["EffectStarted", "EffectDone"]);
    desk.verify().await;
}

#[tokio::test]
async fn a_write_in_doubt_is_reconciled_after_its_run_has_ended() {
    let desk = Desk::open().await;
    desk.upstream.on("", Answer::hang_up());
    let call = desk.propose(json!({}), json!({"run": "r"})).await;
    assert_eq!(ending(&desk.operator.approve(call.id()).await).0, "in_doubt");
    desk.bot.post("/runs/r/seal", json!({"outcome": "unknown"})).await.expect(200);
    let reconcile = format!("/calls/{}/reconcile", call.id());
    succeeded(desk.operator.post(&reconcile, json!({"disposition": "landed"})).await);
    desk.verify().await;
}

#[tokio::test]
async fn a_budgeted_read_that_a_crash_cut_short_does_not_run_for_ever() {
    let desk = Desk::open().await;
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 9}});
    desk.bot.post("/runs", admission).await.expect(201);
    desk.upstream.on("", Answer::json(json!("found")).held(&Hold::new()));
    let read = desk.bot.dispatch_with("search", json!({}), json!({"run": "r"}));
    tokio::spawn(read.try_send());
    let requests = desk.upstream.received(1).await;
    desk.restart().await;
    let call = || desk.bot.call(requests[0].header("countersign-call").unwrap());
    assert_eq!(call().await.expect(200)["status"], "running");
    desk.verify().await;

    // Ages the record, in place of waiting out the tool's timeout.
    let at = call().await.str("/createdAt").to_owned();
    desk.forge(&at, "2020-01-01T00:00:00.000000Z").await;
    assert_eq!(ending(&call().await), ("failed", "timeout"));
}
