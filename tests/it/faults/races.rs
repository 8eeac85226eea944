//! Two replicas race.

use futures_util::future::join_all;
use serde_json::json;

use super::bank::Bank;

#[tokio::test]
async fn one_decision_wins_among_approvals_denials_and_redemptions_on_two_replicas() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let approver = bank.user_key("alice", &["approver"]).await;
    let approvers = [approver.at(&other), approver];

    for round in 0..9 {
        let call = bank.propose("pay").await;
        let answers = join_all((0..32).map(|n| {
            let approver = &approvers[n % 2];
            match (n + round) % 3 {
                0 => approver.approve(call.id()),
                1 => approver.post("/approvals/redeem", json!({"token": call.token()})),
                _ => approver.deny(call.id()),
            }
            .into_future()
        }))
        .await;

        let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 200);
        assert_eq!(won.len(), 1, "{answers:#?}");
        assert!(lost.iter().all(|answer| matches!(answer.status, 404 | 409)), "{lost:#?}");
        let requests = bank.upstream.requests();
        let sent =
            requests.iter().filter(|sent| sent.header("countersign-call") == Some(call.id()));
        let (requests, history): (_, &[_]) = match won[0].str("/status") {
            "succeeded" => (1, &["ConfirmationApproved", "EffectStarted", "EffectDone"]),
            "denied" => (0, &["ConfirmationDenied"]),
            other => panic!("the winner's call is {other}"),
        };
        assert_eq!(sent.count(), requests);
        assert_eq!(bank.history(&call).await, history);
    }
    bank.verify().await;
}

#[tokio::test]
async fn one_idempotency_key_on_two_replicas_makes_one_call() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let bots = [bank.bot.clone(), bank.bot.at(&other)];
    let fields = json!({"run": "r", "idempotencyKey": "k"});
    let dispatch = |n: usize| bots[n % 2].dispatch_with("pay", json!({}), fields.clone());
    let answers = join_all((0..32).map(|n| dispatch(n).into_future())).await;
    assert!(answers.iter().all(|answer| answer.id() == answers[0].id()), "{answers:#?}");
    assert_eq!(bank.operator.list("/approvals", "approvals").await.len(), 1);
}

#[tokio::test]
async fn many_writers_on_two_replicas_extend_a_new_log_without_fork_or_gap() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let bots = [bank.bot.clone(), bank.bot.at(&other)];
    join_all((0..64).map(async |writer: usize| {
        for _ in 0..4 {
            let run = json!({"run": format!("run-{}", writer / 8)});
            let read = bots[writer % 2].dispatch_with("balance", json!({}), run).await;
            assert_eq!(read.expect(200)["status"], "succeeded");
        }
    }))
    .await;

    let records = bank.records().await;
    assert!(records.iter().zip(0..).all(|(record, index)| record["index"] == index));
    assert_eq!(records.iter().filter(|record| record["kind"] == "EffectDone").count(), 256);
    bank.verify().await;
}
