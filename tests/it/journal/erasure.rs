//! Erasing users and cases, and what forbids it.

use serde_json::{Value, json};

use crate::gate::desk::{Desk, ending, find, succeeded};
use crate::support::{Answer, Hold, Request, Response, until};

/// How many of the ledger's statements wait for a lock.
const WAITING: &str = "SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%ledger_%'";

impl Desk {
    pub(super) fn erase(&self, mut whom: Value) -> Request {
        whom["reason"] = json!("They asked.");
        self.admin.post("/erasures", whom)
    }

    /// Whether the call is erased, on which the call and its records must agree.
    pub(super) async fn is_erased(&self, call: &Response) -> bool {
        let now = self.bot.call(call.id()).await.expect(200);
        let is_erased = now["erased"] == true;
        let opened = self.opened(json!({"call": call.id()})).await;
        assert_eq!([opened[0]["args"].is_null(), now["user"].is_null()], [is_erased; 2], "{now:?}");
        is_erased
    }
}

#[tokio::test]
async fn erasing_a_user_destroys_their_data_and_leaves_the_proof_whole() {
    let desk = Desk::open().await;
    let phone = desk.user_key("alice", &["orchestrator"]).await;
    let keyed = json!({"run": "r", "case": "c", "idempotencyKey": "k"});
    let done = desk.write(json!({"to": "Ana"}), keyed.clone()).await;
    let pending = desk.propose(json!({}), json!({})).await;
    let bobs = desk.propose(json!({}), json!({"user": "bob", "case": "c"})).await;
    let before = desk.verify().await;

    let dry = desk.erase(json!({"user": "alice", "dryRun": true})).await.expect(200);
    assert_eq!((dry.str("/state"), &dry["callsCancelled"]), ("dry_run", &json!(1)));
    let misplaced = desk.erase(json!({"user": "alice"})).query("dryRun", "true").await;
    assert_eq!(misplaced.problem(422), "invalid_request");
    assert_eq!(desk.verify().await, before);
    let receipt = desk.erase(json!({"user": "alice"})).await.expect(200);
    let expected = json!({"id": receipt.id(), "keysDestroyed": dry["keysDestroyed"],
                          "callsCancelled": 1, "state": "erased"});
    assert_eq!(receipt.json, expected);
    assert!(receipt["keysDestroyed"].as_u64().unwrap() >= 2);
    assert_eq!(desk.admin.get(&format!("/erasures/{}", receipt.id())).await.json, expected);

    let records = &before[..before.trim_end().rfind('\n').unwrap()];
    assert!(desk.verify().await.starts_with(records));
    let call = desk.bot.call(done.id()).await;
    let kept = json!({"id": done.id(), "tool": "send", "effect": "write", "status": "succeeded",
                      "run": "r", "case": "c", "createdAt": done["createdAt"], "erased": true});
    assert_eq!(call.json, kept);
    let opened = desk.opened(json!({"run": "r"})).await;
    let issued = find(&opened, "ConfirmationIssued");
    assert_eq!([&issued["args"], &issued["preview"]], [&Value::Null; 2]);
    assert_eq!(issued["erased"], json!(["args", "preview"]));
    assert_eq!(find(&desk.opened(json!({"run": "_org"})).await, "Erased")["reason"], "They asked.");

    assert_eq!(desk.status(&pending).await, "cancelled");
    desk.operator.approve(pending.id()).await.problem(409);
    phone.get("/me").await.problem(401);
    assert!(desk.bot.list("/calls?user=alice", "calls").await.is_empty());
    assert!(!desk.is_erased(&bobs).await);
    succeeded(desk.operator.approve(bobs.id()).await);
    for nobody in [json!({"user": "alice"}), json!({"user": "alcie"}), json!({"case": "d"})] {
        desk.erase(nobody).await.problem(404);
    }
    for unclear in [json!({}), json!({"user": "bob", "case": "c"})] {
        desk.erase(unclear).await.problem(422);
    }

    let back = desk.write(json!({"to": "Ana"}), keyed).await;
    assert_ne!(back.id(), done.id());
    assert_eq!((desk.is_erased(&back).await, desk.is_erased(&done).await), (false, true));
}

#[tokio::test]
async fn an_erasure_reaches_every_matching_key_and_no_namesake() {
    let desk = Desk::open().await;
    let owners = [("a:b", "c"), ("a", "b:c"), ("a", "c"), ("d", "c"), ("d", "a:b"), ("A:b", "C")];
    let mut calls = Vec::new();
    for (user, case) in owners {
        calls.push(desk.propose(json!({}), json!({"user": user, "case": case})).await);
    }
    let phone = desk.user_key("d", &["orchestrator"]).await;
    for (whom, cancelled, erased) in [
        (json!({"user": "a:b"}), 1, [true, false, false, false, false, false]),
        (json!({"case": "c"}), 2, [true, false, true, true, false, false]),
    ] {
        assert_eq!(desk.erase(whom).await.expect(200)["callsCancelled"], cancelled);
        for (call, erased) in calls.iter().zip(erased) {
            assert_eq!(desk.is_erased(call).await, erased, "{call:?}");
            assert_eq!(desk.status(call).await, if erased { "cancelled" } else { "pending" });
        }
    }
    assert_eq!(phone.call(calls[3].id()).await.expect(200)["erased"], true);
    phone.call(calls[2].id()).await.problem(404);
    let reopened = succeeded(phone.dispatch_with("search", json!({}), json!({"case": "c"})).await);
    assert!(!desk.is_erased(&reopened).await);
}

#[tokio::test]
async fn a_hold_on_the_user_or_the_case_forbids_erasing_either() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({"case": "c"})).await;
    for mut hold in [json!({"user": "alice"}), json!({"case": "c"})] {
        hold["reason"] = json!("A court order.");
        desk.admin.post("/holds", hold.clone()).await.expect(201);
        let [listed] = &desk.admin.list("/holds", "holds").await[..] else {
            panic!("not one hold")
        };
        assert!(hold.as_object().unwrap().iter().all(|(name, is)| listed[name] == *is), "{listed}");
        for dry_run in [true, false] {
            for mut whom in [json!({"user": "alice"}), json!({"case": "c"})] {
                whom["dryRun"] = json!(dry_run);
                assert_eq!(desk.erase(whom).await.problem(409), "legal_hold");
            }
        }
        desk.read(json!({}), json!({"user": "bob", "case": "d"})).await;
        desk.erase(json!({"user": "bob"})).await.expect(200);
        desk.admin.delete("/holds").json(&hold).await.expect(204);
        desk.admin.delete("/holds").json(&hold).await.problem(404);
    }
    assert_eq!(desk.status(&call).await, "pending");
    desk.erase(json!({"user": "alice"})).await.expect(200);
    assert_eq!(desk.kinds("kind=HoldReleased").await.len(), 2);
}

#[tokio::test]
async fn an_erasure_whose_caller_hangs_up_still_keeps_its_user_out_of_new_cases() {
    let desk = Desk::open().await;
    let earlier = desk.read(json!({}), json!({})).await;
    let mut holder = desk.journal_db.connect().await;
    sqlx::raw_sql("BEGIN; SELECT FROM orgs FOR UPDATE").execute(&mut holder).await.unwrap();
    let erasure = desk.erase(json!({"user": "alice"})).spawn();
    until("the erasure waits", async || desk.journal_db.count(WAITING).await > 0).await;
    erasure.abort();
    erasure.await.unwrap_err();

    for _ in 0..3 {
        let call = desk.bot.dispatch_with("search", json!({}), json!({"case": "new"})).await;
        assert_eq!(call.problem(503), "unavailable");
    }
    assert_eq!(desk.upstream.count("POST /search"), 1);
    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await.unwrap();
    until("it has erased", async || desk.bot.call(earlier.id()).await["erased"] == true).await;
    assert!(desk.is_erased(&earlier).await);
}

#[tokio::test]
async fn a_user_who_is_being_erased_loses_no_first_call_in_a_held_case() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({})).await;
    desk.admin
        .post("/holds", json!({"case": "held", "reason": "A court order."}))
        .await
        .expect(201);
    // The erasure has listed the user's keys by the time that it waits for the org's lock.
    let mut holder = desk.journal_db.connect().await;
    sqlx::raw_sql("BEGIN; SELECT FROM orgs FOR UPDATE").execute(&mut holder).await.unwrap();
    let erasure = desk.erase(json!({"user": "alice"})).spawn();
    until("the erasure waits", async || desk.journal_db.count(WAITING).await > 0).await;

    let first_call = || desk.bot.dispatch_with("search", json!({}), json!({"case": "held"}));
    assert_eq!(first_call().await.problem(503), "unavailable");
    assert_eq!(desk.upstream.count("POST /search"), 1);
    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await.unwrap();
    erasure.await.unwrap().expect(200);
    assert!(!desk.is_erased(&succeeded(first_call().await)).await);
    assert_eq!(desk.erase(json!({"user": "alice"})).await.problem(409), "legal_hold");
    desk.read(json!({}), json!({"case": "another"})).await;
}

#[tokio::test]
async fn a_write_that_is_running_or_in_doubt_forbids_erasure_until_it_is_settled() {
    let desk = Desk::open().await;
    let hold = Hold::new();
    desk.upstream.on("", Answer::hang_up().held(&hold));
    let call = desk.propose(json!({}), json!({"case": "c"})).await;
    let refused = async || {
        for whom in [json!({"user": "alice"}), json!({"case": "c"})] {
            assert_eq!(desk.erase(whom).await.problem(409), "calls_open");
        }
    };
    let approval = desk.operator.approve(call.id()).spawn();
    desk.upstream.received(1).await;
    refused().await;
    hold.release();
    assert_eq!(ending(&approval.await.unwrap()).0, "in_doubt");
    refused().await;
    let reconcile = format!("/calls/{}/reconcile", call.id());
    desk.operator.post(&reconcile, json!({"disposition": "did_not_happen"})).await.expect(200);
    desk.erase(json!({"case": "c"})).await.expect(200);
}

#[tokio::test]
async fn a_read_in_flight_during_an_erasure_is_recorded_without_its_data() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("her address")).held(&hold));
    let read = desk.bot.at(&replica).dispatch("search", json!({"q": "her name"})).spawn();
    desk.upstream.received(1).await;
    desk.erase(json!({"user": "alice"})).await.expect(200);
    hold.release();

    let read = read.await.unwrap().expect(200);
    assert!(read["erased"] == true && !read.text.contains("her "), "{read:?}");
    let records = desk.journal(&format!("run={}", read.id())).await;
    assert_eq!(find(&records, "EffectDone")["output"], Value::Null);
    assert!(!json!(records).to_string().contains("$sealed"), "{records:#?}");
    desk.verify().await;
}
