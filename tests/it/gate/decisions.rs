//! Approving, denying, cancelling and expiring.

use std::time::Duration;

use chrono::{DateTime, TimeDelta};
use futures_util::future::join_all;
use serde_json::json;
use uuid::Uuid;

use super::desk::{Desk, column, ending, succeeded};
use crate::support::{Answer, Hold, until};

#[tokio::test]
async fn a_write_waits_for_its_approval_and_then_runs_once() {
    let desk = Desk::with("public_url: https://gate.example.com").await;
    let input = json!({"id": "A-17", "amount": 40});
    let fields = json!({"run": "r-81", "case": "ticket-9"});
    let call = desk.bot.dispatch_with("refund_order", input.clone(), fields).await.expect(202);
    let id = call.id();
    let expected = json!({
        "id": id, "tool": "refund_order", "effect": "write", "status": "pending", "user": "alice",
        "run": "r-81", "case": "ticket-9", "createdAt": call["createdAt"], "input": input,
        "confirmation": {
            "token": call.token(), "title": "Refund 40 EUR on order A-17", "summary": "",
            "details": [{"label": "Id", "value": "A-17"}, {"label": "Amount", "value": "40"}],
            "warnings": [], "approvers": "either", "quorum": 1, "decisions": [],
            "expiresAt": call["confirmation"]["expiresAt"],
            "url": format!("https://gate.example.com/ui/approvals/{id}"),
        },
    });
    assert_eq!(call.json, expected);
    assert_eq!(Uuid::parse_str(id).unwrap().get_version_num(), 7);
    let time = |pointer| DateTime::parse_from_rfc3339(call.str(pointer)).unwrap();
    assert_eq!(time("/confirmation/expiresAt") - time("/createdAt"), TimeDelta::minutes(30));
    assert_eq!(desk.upstream.count(""), 0);

    let approve = desk.operator.post(&format!("/approvals/{id}/approve"), json!({"reason": "ok"}));
    let done = succeeded(approve.await);
    assert_eq!((&done["data"], &done["truncated"]), (&json!({"ok": true}), &json!(false)));
    assert_eq!(done["input"], input);
    let decisions = &done["confirmation"]["decisions"];
    let at = &decisions[0]["at"];
    assert_eq!(
        *decisions,
        json!([{"by": "olga", "at": at, "decision": "approved", "reason": "ok"}])
    );
    assert_eq!(desk.bot.call(id).await.json, done.json);

    for again in [desk.operator.approve(id).await, desk.operator.deny(id).await] {
        assert_eq!(again.problem(409), "not_pending");
        assert_eq!(again["call"], done.json);
    }
    let [request] = &desk.upstream.requests()[..] else { panic!("not one request") };
    assert_eq!(request.line(), "POST /orders/A-17/refunds");
    assert_eq!(request.header("idempotency-key"), Some(id));
    desk.verify().await;
}

#[tokio::test]
async fn a_read_runs_at_once_unless_it_asks_for_confirmation() {
    let desk = Desk::open().await;
    let read = desk.bot.dispatch("get_order", json!({"id": "A-17"})).await.expect(200);
    let expected = json!({
        "id": read.id(), "tool": "get_order", "effect": "read", "status": "succeeded",
        "user": "alice", "run": read.id(), "createdAt": read["createdAt"],
        "data": {"ok": true}, "truncated": false,
    });
    assert_eq!(read.json, expected);
    assert_eq!(desk.bot.call(read.id()).await.json, expected);
    assert_eq!(desk.operator.approve(read.id()).await.problem(404), "not_found");

    let asks = desk.bot.dispatch("get_secret", json!({})).await.expect(202);
    assert_eq!(desk.upstream.count("GET /secret"), 0);
    succeeded(desk.operator.approve(asks.id()).await);
    assert_eq!(desk.upstream.count("GET /secret"), 1);
}

#[tokio::test]
async fn each_decision_settles_its_own_call_alone() {
    let desk = Desk::open().await;
    let calls = join_all((0..4).map(|n| desk.propose(json!({"n": n}), json!({"run": "r"})))).await;
    succeeded(desk.operator.approve(calls[2].id()).await);
    let deny = format!("/approvals/{}/deny", calls[0].id());
    desk.operator.post(&deny, json!({"reason": "Ask for a receipt."})).await.expect(200);
    let cancel = format!("/calls/{}/cancel", calls[3].id());
    assert_eq!(ending(&desk.bot.post_raw(&cancel, "").await), ("cancelled", "cancelled"));

    let statuses = join_all(calls.iter().map(|call| desk.status(call))).await;
    assert_eq!(statuses, ["denied", "pending", "succeeded", "cancelled"]);
    let denied = desk.bot.call(calls[0].id()).await;
    assert_eq!(ending(&denied), ("denied", "denied"));
    assert!(denied.str("/error/message").contains("Ask for a receipt."), "{denied:?}");
    assert_eq!(denied["error"]["retryable"], false);
    assert_eq!(denied["confirmation"]["decisions"][0]["decision"], "denied");

    for call in [&calls[0], &calls[2], &calls[3]] {
        assert_eq!(desk.operator.approve(call.id()).await.problem(409), "not_pending");
        let cancel = desk.bot.post_raw(&format!("/calls/{}/cancel", call.id()), "").await;
        assert_eq!(cancel.problem(409), "not_pending");
    }
    assert_eq!(desk.sent(), 1);
    assert_eq!(desk.upstream.requests()[0].json(), json!({"n": 2}));
}

#[tokio::test]
async fn the_tools_policy_says_who_may_decide() {
    let desk = Desk::open().await;
    let alice = desk.user_key("alice", &["approver"]).await;
    let bob = desk.user_key("bob", &["approver"]).await;
    let alice_operator = desk.user_key("alice", &["operator"]).await;
    let relay = desk.key(&["approver"]).await;
    let tools = ["send", "send_mine", "send_checked"];
    let cases = [
        ("the requester", &alice, json!({}), [200, 200, 403]),
        ("the requester, relayed", &relay, json!({"user": "alice"}), [200, 200, 403]),
        ("an operator", &desk.operator, json!({}), [200, 403, 200]),
        ("an operator who asked", &alice_operator, json!({}), [200, 200, 403]),
        ("another user", &bob, json!({}), [404, 404, 404]),
        ("another user, relayed", &relay, json!({"user": "bob"}), [404, 404, 404]),
        ("another user, claiming", &bob, json!({"user": "alice"}), [403, 403, 403]),
        ("a relay for nobody", &relay, json!({}), [422, 422, 422]),
        ("the orchestrator", &desk.bot, json!({"user": "alice"}), [403, 403, 403]),
    ];
    let mut approved = 0;
    for (who, client, body, statuses) in cases {
        for (tool, status) in tools.into_iter().zip(statuses) {
            for (verb, outcome) in [("approve", "succeeded"), ("deny", "denied")] {
                let call = desk.bot.dispatch(tool, json!({"who": who, "verb": verb})).await;
                let path = format!("/approvals/{}/{verb}", call.id());
                let answer = client.post(&path, body.clone()).await;
                assert_eq!(answer.status, status, "{who} on {tool}: {answer:?}");
                let expected = if status == 200 { outcome } else { "pending" };
                assert_eq!(desk.status(&call).await, expected, "{who} on {tool}");
                approved += usize::from(expected == "succeeded");
            }
        }
    }
    assert_eq!(desk.sent(), approved);
}

#[tokio::test]
async fn an_undecided_call_expires_and_can_be_asked_again() {
    let desk = Desk::open().await;
    let call = desk.bot.dispatch("send_soon", json!({})).await.expect(202);
    let waited = desk.bot.call(call.id()).query("wait", "30").await;
    assert_eq!(ending(&waited), ("expired", "expired"));
    let late = desk.operator.approve(call.id()).await;
    assert_eq!((late.problem(409), late.str("/call/status")), ("not_pending", "expired"));
    desk.operator.post("/approvals/redeem", json!({"token": call.token()})).await.expect(404);
    assert!(desk.operator.list("/approvals", "approvals").await.is_empty());
    let records = format!("call={}", call.id());
    until("it is swept", async || desk.kinds(&records).await == ["ConfirmationIssued", "Swept"])
        .await;

    let both = desk.user_key("alice", &["orchestrator", "approver"]).await;
    let again = both.dispatch_with("send_soon", json!({}), json!({"confirmation": call.token()}));
    assert_ne!(again.await.expect(202).id(), call.id());
    assert_eq!(desk.sent(), 0);
}

#[tokio::test]
async fn of_an_expiry_and_an_approval_at_one_instant_exactly_one_happens() {
    let desk = Desk::open().await;
    let race = async |n: u64| {
        let call = desk.bot.dispatch("send_soon", json!({"n": n})).await.expect(202);
        tokio::time::sleep(Duration::from_millis(880 + 8 * n)).await;
        let approved = desk.operator.approve(call.id()).await.status == 200;
        let records = format!("call={}", call.id());
        let (status, kinds): (_, &[_]) = match approved {
            true => ("succeeded", &["ConfirmationApproved", "EffectStarted", "EffectDone"]),
            false => ("expired", &["Swept"]),
        };
        assert_eq!(desk.status(&call).await, status);
        until("it is recorded", async || desk.kinds(&records).await.len() > 1).await;
        assert_eq!(desk.kinds(&records).await[1..], *kinds);
        usize::from(approved)
    };
    let approved: usize = join_all((0..20).map(race)).await.into_iter().sum();
    assert_eq!(desk.sent(), approved);
    desk.verify().await;
}

#[tokio::test]
async fn a_waiter_is_answered_when_the_call_ends_or_its_time_is_up() {
    let desk = Desk::open().await;
    let hold = Hold::new();
    desk.upstream.on("POST /send", Answer::json(json!("sent")).held(&hold));
    let call = desk.propose(json!({}), json!({})).await;
    let waiter = desk.bot.call(call.id()).query("wait", "60").spawn();
    assert_eq!(desk.bot.call(call.id()).query("wait", "1").await.expect(200)["status"], "pending");

    let approval = desk.operator.approve(call.id()).spawn();
    desk.upstream.received(1).await;
    assert_eq!(desk.status(&call).await, "running");
    let cancel = desk.bot.post_raw(&format!("/calls/{}/cancel", call.id()), "").await;
    assert_eq!(cancel.problem(409), "not_pending");
    let repeat = desk.bot.dispatch("send", json!({})).await.expect(202);
    assert_eq!((repeat.id(), repeat.str("/status")), (call.id(), "running"));
    assert!(!waiter.is_finished());

    hold.release();
    assert_eq!(succeeded(waiter.await.unwrap())["data"], "sent");
    succeeded(approval.await.unwrap());
}

#[tokio::test]
async fn an_approval_outlives_its_key_and_the_journal_tells_which_calls_to_deny() {
    let desk = Desk::with("rules: [{ tools: [send], quorum: 2 }]").await;
    let omar = desk.user_key("omar", &["operator"]).await;
    let kept = desk.propose(json!({"n": 1}), json!({})).await;
    let suspect = desk.propose(json!({"n": 2}), json!({})).await;
    for call in [&kept, &suspect] {
        omar.approve(call.id()).await.expect(202);
    }
    desk.admin.delete(&format!("/keys/{}", omar.key_id)).await.expect(204);

    let votes = desk.journal("kind=ConfirmationApproved").await;
    let his = votes.iter().filter(|vote| vote["key"] == omar.key_id);
    assert_eq!(column(his, "effectKey"), [kept.id(), suspect.id()]);
    assert_eq!(desk.operator.deny(suspect.id()).await["status"], "denied");
    succeeded(desk.operator.approve(kept.id()).await);
    assert_eq!(desk.sent(), 1);
    desk.verify().await;
}

#[tokio::test]
async fn an_operator_cannot_pass_for_the_requester_by_name() {
    let desk = Desk::open().await;
    let operator = desk.key_with(json!({"name": "requester", "roles": ["operator"]})).await;
    let call = desk.propose(json!({}), json!({})).await;
    let approved = operator.approve(call.id()).await.expect(200);
    assert_eq!(approved.str("/confirmation/decisions/0/by"), "\"requester\"");
}
