//! When two dispatches are one call.

use futures_util::future::join_all;
use serde_json::json;

use super::desk::{Desk, ending, succeeded};
use crate::support::Answer;

#[tokio::test]
async fn identical_writes_with_their_own_keys_need_their_own_approvals() {
    let desk = Desk::open().await;
    let propose = |n| desk.propose(json!({}), json!({"idempotencyKey": format!("k{n}")}));
    let calls = join_all((0..5).map(propose)).await;
    succeeded(desk.operator.approve(calls[1].id()).await);
    let statuses = join_all(calls.iter().map(|call| desk.status(call))).await;
    assert_eq!(statuses, ["pending", "succeeded", "pending", "pending", "pending"]);
    assert_eq!(desk.sent(), 1);
}

#[tokio::test]
async fn an_idempotency_key_gives_its_call_in_its_present_state() {
    let desk = Desk::open().await;
    for run in [json!({"run": "r"}), json!({})] {
        let (input, mut keyed) = (json!({"a": 1, "b": 2}), run.clone());
        keyed["idempotencyKey"] = json!("k");
        let racing = join_all((0..8).map(|_| desk.propose(input.clone(), keyed.clone()))).await;
        let call = &racing[0];
        assert!(racing.iter().all(|other| other.json == call.json), "{racing:#?}");
        let by_header = desk.bot.dispatch_with("send", json!({"b": 2, "a": 1}), run);
        assert_eq!(by_header.header("idempotency-key", "k").await.expect(202).json, call.json);

        for (tool, input) in [("send", json!({"a": 2})), ("send_mine", input.clone())] {
            let other = desk.bot.dispatch_with(tool, input, keyed.clone()).await;
            assert_eq!(other.problem(422), "idempotency_mismatch");
        }
        let done = succeeded(desk.operator.approve(call.id()).await);
        let again = succeeded(desk.bot.dispatch_with("send", input.clone(), keyed.clone()).await);
        assert_eq!((again.id(), &again["data"]), (call.id(), &done["data"]));

        for (field, value) in [("user", "bob"), ("run", "another")] {
            let mut elsewhere = keyed.clone();
            elsewhere[field] = json!(value);
            assert_ne!(desk.propose(input.clone(), elsewhere).await.id(), call.id());
        }
    }
    assert_eq!(desk.sent(), 2);

    let keyed = json!({"idempotencyKey": "denied"});
    let call = desk.propose(json!({}), keyed.clone()).await;
    desk.operator.deny(call.id()).await.expect(200);
    assert_eq!(ending(&desk.bot.dispatch_with("send", json!({}), keyed).await).0, "denied");
}

#[tokio::test]
async fn without_a_key_an_identical_unsettled_call_of_the_same_run_is_that_call() {
    let desk = Desk::open().await;
    let mut ids = Vec::new();
    for fields in [json!({}), json!({"run": "a"}), json!({"run": "b"}), json!({"user": "bob"})] {
        let racing = join_all((0..6).map(|_| desk.propose(json!({}), fields.clone()))).await;
        assert!(racing.iter().all(|call| call.json == racing[0].json), "{racing:#?}");
        assert!(!ids.contains(&racing[0].id().to_owned()));
        ids.push(racing[0].id().to_owned());
    }
    assert_eq!(desk.kinds("kind=ConfirmationIssued").await.len(), 4);

    desk.operator.deny(&ids[0]).await.expect(200);
    let after_denial = desk.propose(json!({}), json!({})).await;
    assert_ne!(after_denial.id(), ids[0]);
    assert_eq!(after_denial["confirmation"]["warnings"], json!([]));

    succeeded(desk.operator.approve(&ids[1]).await);
    let after_success = desk.propose(json!({}), json!({"run": "a"})).await;
    assert_ne!(after_success.id(), ids[1]);
    assert!(after_success.str("/confirmation/warnings/0").contains("identical"));
    let seen = desk.operator.call(after_success.id()).await;
    assert_eq!(seen["confirmation"]["warnings"], after_success["confirmation"]["warnings"]);

    desk.upstream.on("POST /send", Answer::hang_up());
    assert_eq!(ending(&desk.operator.approve(&ids[2]).await).0, "in_doubt");
    let in_doubt = desk.bot.dispatch_with("send", json!({}), json!({"run": "b"})).await;
    assert_eq!((in_doubt.id(), ending(&in_doubt).0), (ids[2].as_str(), "in_doubt"));
}

#[tokio::test]
async fn a_fitting_token_comes_before_the_key_and_reads_are_never_repeats() {
    let desk = Desk::open().await;
    let first = desk.propose(json!({}), json!({"idempotencyKey": "first"})).await;
    let second = desk.propose(json!({}), json!({"idempotencyKey": "second"})).await;
    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    let both = json!({"idempotencyKey": "first", "confirmation": second.token()});
    assert_eq!(succeeded(alice.dispatch_with("send", json!({}), both).await).id(), second.id());
    assert_eq!(desk.status(&first).await, "pending");

    let read = || desk.read(json!({}), json!({"idempotencyKey": "first"}));
    assert_ne!(read().await.id(), read().await.id());
    assert_eq!(desk.upstream.count("POST /search"), 2);
}
