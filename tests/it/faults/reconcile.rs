//! An operator settles a call in doubt.

use serde_json::json;

use super::bank::Bank;
use crate::support::Answer;

#[tokio::test]
async fn a_report_settles_a_doubt_once() {
    let bank = Bank::open().await;
    bank.upstream.on("", Answer::hang_up());
    let (landed, lost) = (bank.pay("pay").await, bank.pay("pay").await);

    let unknown = json!({"disposition": "in_doubt", "detail": "The bank is looking."});
    assert_eq!(bank.reconcile(&landed, unknown).await.expect(200)["status"], "in_doubt");
    let found = json!({"disposition": "landed", "output": {"receipt": 7}});
    assert_eq!(bank.reconcile(&landed, found).await.expect(200)["status"], "succeeded");
    assert_eq!(bank.repeat(&landed).await["data"], json!({"receipt": 7}));

    let absent = json!({"disposition": "did_not_happen"});
    assert_eq!(bank.reconcile(&lost, absent.clone()).await.expect(200)["status"], "failed");
    assert_eq!(bank.reconcile(&landed, absent).await.problem(409), "not_in_doubt");

    assert_eq!(bank.history(&landed).await[3..], ["EffectReconciled", "EffectReconciled"]);
    assert!(bank.operator.list("/calls?status=in_doubt", "calls").await.is_empty());
    assert_eq!(bank.upstream.count(""), 2);
    bank.verify().await;
}

#[tokio::test]
async fn only_an_operator_of_the_org_reconciles_and_only_a_call_in_doubt() {
    let bank = Bank::open().await;
    bank.upstream.on("", Answer::hang_up());
    let (call, report) = (bank.pay("pay").await, json!({"disposition": "landed"}));
    let path = format!("/calls/{}/reconcile", call.id());

    let requester = bank.user_key("alice", &["orchestrator", "approver", "admin"]).await;
    requester.post(&path, report.clone()).await.expect(403);
    let stranger = bank.org("other").await.create_key(json!({"roles": ["operator"]})).await;
    stranger.post(&path, report.clone()).await.expect(404);
    bank.reconcile(&call, json!({"disposition": "maybe"})).await.expect(422);
    assert_eq!(bank.bot.call(call.id()).await["status"], "in_doubt");

    let pending = bank.propose("pay").await;
    assert_eq!(bank.reconcile(&pending, report).await.problem(409), "not_in_doubt");
}
