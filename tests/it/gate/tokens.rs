//! What a confirmation token does, and all that it does not.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::json;

use super::desk::{Desk, ending, succeeded};
use crate::support::until;

#[tokio::test]
async fn three_ways_to_say_yes_leave_the_same_records() {
    let desk = Desk::open().await;
    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    for way in 0..3 {
        let call = desk.propose(json!({"way": way, "to": "x"}), json!({})).await;
        assert_eq!(BASE64_URL_SAFE_NO_PAD.decode(call.token()).unwrap().len(), 24);
        let reordered = json!(format!(r#" {{ "to" : "x", "way" : {way} }} "#));
        let yes = match way {
            0 => alice.approve(call.id()),
            1 => alice.post("/approvals/redeem", json!({"token": call.token()})),
            _ => alice.dispatch_with("send", reordered, json!({"confirmation": call.token()})),
        };
        let done = succeeded(yes.await);
        assert_eq!(done.id(), call.id());
        assert_eq!(done["confirmation"]["decisions"][0]["by"], "requester");
        let kinds = ["ConfirmationIssued", "ConfirmationApproved", "EffectStarted", "EffectDone"];
        assert_eq!(desk.kinds(&format!("call={}", call.id())).await, kinds);
        assert_eq!(desk.upstream.requests()[way].text(), format!(r#"{{"way":{way},"to":"x"}}"#));
    }
    assert_eq!(desk.sent(), 3);
}

#[tokio::test]
async fn a_token_that_does_not_fit_a_dispatch_is_ignored_and_survives() {
    let desk = Desk::open().await;
    let relay = desk.key(&["orchestrator", "approver"]).await;
    let stranger = desk.org("other").await;
    let stranger = stranger.create_key(json!({"roles": ["orchestrator", "approver"]})).await;
    let (input, call) = (json!({"m": "a"}), desk.propose(json!({"m": "a"}), json!({})).await);
    let token = json!({"confirmation": call.token()});
    let misfits = [
        relay.dispatch_with("send", json!({"m": "b"}), token.clone()),
        relay.dispatch_with("send", json!({"m": "a", "n": null}), token.clone()),
        relay.dispatch_with("send_mine", input.clone(), token.clone()),
        relay.acting_for("bob").dispatch_with("send", input.clone(), token.clone()),
        relay.dispatch_with(
            "send",
            input.clone(),
            json!({"confirmation": call.token(), "case": "c"}),
        ),
        stranger.dispatch_with("send", input.clone(), token.clone()),
    ];
    for misfit in misfits {
        let other = misfit.await.expect(202);
        assert_ne!(other.id(), call.id());
        assert_ne!(other.token(), call.token());
    }
    for invented in ["", "yes", &"A".repeat(32), call.id()] {
        let again = relay.dispatch_with("send", input.clone(), json!({"confirmation": invented}));
        assert_eq!(again.await.expect(202).json, call.json);
    }
    assert_eq!(desk.sent(), 0);

    let done = succeeded(relay.dispatch_with("send", input.clone(), token.clone()).await);
    assert_eq!(done.id(), call.id());
    let spent = relay.dispatch_with("send", input, token).await.expect(202);
    assert_ne!(spent.id(), call.id());
    assert_eq!(desk.sent(), 1);
}

#[tokio::test]
async fn holding_a_token_approves_nothing() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({})).await;
    let own = desk.propose(json!({}), json!({"confirmation": call.token()})).await;
    assert_eq!(own.id(), call.id());
    assert!(own.str("/confirmation/warnings/0").contains("role"), "{own:?}");
    let redeem = json!({"token": call.token(), "user": "alice"});
    assert_eq!(desk.bot.post("/approvals/redeem", redeem).await.problem(403), "forbidden");
    let claimed = desk.bot.dispatch_with("send", json!({}), json!({"approved": true})).await;
    assert_eq!(claimed.problem(422), "invalid_request");
    desk.propose(json!({"approved": true}), json!({})).await;

    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    let checked = alice.dispatch("send_checked", json!({})).await.expect(202);
    let token = json!({"confirmation": checked.token()});
    let again = alice.dispatch_with("send_checked", json!({}), token).await.expect(202);
    assert_eq!(again.id(), checked.id());
    alice.post("/approvals/redeem", json!({"token": checked.token()})).await.problem(404);
    assert_eq!(desk.sent(), 0);

    let shown = [
        desk.bot.call(call.id()),
        desk.bot.get("/calls"),
        desk.operator.get("/approvals"),
        desk.operator.get(&format!("/approvals/{}", call.id())),
        desk.open_records(json!({"call": call.id()})),
        desk.operator.approve(call.id()),
    ];
    for request in shown {
        let answer = request.await.expect(200);
        assert!(
            answer.text.contains(call.id()) && !answer.text.contains(call.token()),
            "{answer:?}"
        );
    }
}

#[tokio::test]
async fn tokens_that_redeem_nothing_get_one_identical_answer() {
    let desk = Desk::open().await;
    let alice = desk.user_key("alice", &["approver"]).await;
    let expired = desk.bot.dispatch("send_soon", json!({})).await.expect(202);
    let spent = desk.propose(json!({"n": 1}), json!({})).await;
    succeeded(alice.approve(spent.id()).await);
    let denied = desk.propose(json!({"n": 2}), json!({})).await;
    alice.deny(denied.id()).await.expect(200);
    let bobs = desk.propose(json!({}), json!({"user": "bob"})).await;
    let stranger = desk.org("other").await.create_key(json!({"roles": ["orchestrator"]})).await;
    let foreign = stranger.dispatch("send", json!({})).await.expect(202);
    desk.bot.call(expired.id()).query("wait", "30").await.expect(200);

    let redeem = |token: &str| alice.post("/approvals/redeem", json!({"token": token}));
    let unknown = redeem("invented").await;
    assert_eq!(unknown.problem(404), "not_found");
    for call in [&expired, &spent, &denied, &bobs, &foreign] {
        assert_eq!(redeem(call.token()).await.expect(404).text, unknown.text);
    }
    assert_eq!((desk.sent(), desk.status(&bobs).await.as_str()), (1, "pending"));
}

#[tokio::test]
async fn a_changed_definition_voids_an_approval_and_changed_wording_does_not() {
    let desk = Desk::open().await;
    let changed = desk.bot.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
    let withdrawn = desk.bot.dispatch("send_mine", json!({})).await;
    let reworded = desk.propose(json!({}), json!({})).await;
    let config = Desk::config("")
        .replace("/refunds", "/payouts")
        .replace("send_mine", "send_ours")
        .replace("title: Send it ", "title: Post it ");
    desk.workspace.write("countersign.yaml", config);
    desk.reload();
    until("it reloads", async || desk.bot.get("/tools/send_ours").await.status == 200).await;

    let alice = desk.user_key("alice", &["approver"]).await;
    for call in [changed, withdrawn] {
        let redeem = || alice.post("/approvals/redeem", json!({"token": call.token()}));
        assert_eq!(ending(&redeem().await), ("failed", "unavailable"));
        redeem().await.expect(404);
    }
    assert_eq!(desk.upstream.count(""), 0);
    assert_eq!(succeeded(alice.approve(reworded.id()).await)["confirmation"]["title"], "Send it");
    desk.verify().await;
}
