//! Votes that are relayed, partial, held up or cast together.

use futures_util::future::join_all;
use serde_json::json;

use super::desk::{Desk, column, succeeded};

const TWO_FOR_SEND: &str = "rules: [{ tools: [send], quorum: 2 }]";

#[tokio::test]
async fn an_operators_service_that_names_the_requester_gains_nothing_by_it() {
    let desk = Desk::open().await;
    for (tool, status) in [("send", 200), ("send_mine", 403), ("send_checked", 403)] {
        let call = desk.bot.dispatch(tool, json!({})).await.expect(202);
        desk.operator.approve(call.id()).json(&json!({"user": "alice"})).await.expect(status);
    }
    assert_eq!(desk.sent(), 1);
}

#[tokio::test]
async fn a_filter_that_says_what_a_list_already_implies_hides_nothing() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({})).await;
    let alice = desk.user_key("alice", &["approver"]).await;
    for filter in ["status=pending", "user=alice"] {
        let listed = alice.list(&format!("/approvals?{filter}"), "approvals").await;
        assert_eq!(column(&listed, "id"), [call.id()], "{filter}");
    }
    assert!(alice.list("/approvals?status=denied", "approvals").await.is_empty());
}

#[tokio::test]
async fn a_dispatch_whose_vote_falls_short_gets_its_token_again() {
    let desk = Desk::with(TWO_FOR_SEND).await;
    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    let call = desk.propose(json!({}), json!({})).await;
    let yes = json!({"confirmation": call.token()});
    let voted = alice.dispatch_with("send", json!({}), yes).await.expect(202);
    assert_eq!((voted.id(), voted.token()), (call.id(), call.token()));
    assert_eq!(voted.str("/confirmation/decisions/0/by"), "requester");
}

#[tokio::test]
async fn a_dispatch_that_approves_under_a_halt_is_told_of_the_halt() {
    let desk = Desk::open().await;
    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    let call = desk.propose(json!({}), json!({})).await;
    desk.operator.put("/halts/send", json!({})).await.expect(200);
    let yes = alice.dispatch_with("send", json!({}), json!({"confirmation": call.token()})).await;
    assert_eq!(yes.problem(409), "halted");
}

#[tokio::test]
async fn of_dispatches_that_bring_one_token_together_none_is_refused_and_one_sends() {
    let desk = Desk::open().await;
    let alice = desk.user_key("alice", &["orchestrator", "approver"]).await;
    for round in 1..=4 {
        let (input, key) = (json!({"round": round}), format!("k{round}"));
        let call = desk.propose(input.clone(), json!({"idempotencyKey": key})).await;
        let yes = json!({"idempotencyKey": key, "confirmation": call.token()});
        let dispatch = |_| alice.dispatch_with("send", input.clone(), yes.clone()).into_future();
        for answer in join_all((0..8).map(dispatch)).await {
            assert!(matches!(answer.status, 200 | 202) && answer.id() == call.id(), "{answer:?}");
        }
        assert_eq!(desk.sent(), round);
    }
}

#[tokio::test]
async fn the_vote_that_completes_a_quorum_shows_one_cast_at_the_same_moment() {
    let desk = Desk::with(TWO_FOR_SEND).await;
    let omar = desk.user_key("omar", &["operator"]).await;
    for round in 0..8 {
        let call = desk.propose(json!({"round": round}), json!({})).await;
        let votes = [&omar, &desk.operator].map(|voter| voter.approve(call.id()).into_future());
        let mut answers = join_all(votes).await;
        answers.retain(|answer| answer.status != 202);
        assert!(!answers.is_empty());
        for answer in answers.into_iter().map(succeeded) {
            assert_eq!(answer["confirmation"]["decisions"].as_array().unwrap().len(), 2);
        }
    }
    assert_eq!(desk.sent(), 8);
}
