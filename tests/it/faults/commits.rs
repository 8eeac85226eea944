//! Commits whose answers are lost or late, and replicas that stall or die around them.

use serde_json::json;

use super::bank::{Bank, ended};
use crate::support::{Answer, Hold, Response, until};

#[tokio::test]
async fn a_lost_answer_to_the_approving_commit_sends_nothing_on_either_replica() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let call = bank.propose("pay").await;

    // Each replica may put a start to the database, and the first to try may be the one that loses.
    let [trap, _] = [(); 2].map(|()| bank.proxy().lose_commit("EffectStarted"));
    let (here, there) = (&bank.operator, bank.operator.at(&other));
    let answers = tokio::join!(here.approve(call.id()), there.approve(call.id()));
    trap.sprung().await;
    assert!(answers.0.status != 200 && answers.1.status != 200, "{answers:?}");

    there.approve(call.id()).await.expect(409);
    assert_eq!(bank.upstream.count(""), 0);
    assert_eq!(bank.history(&call).await[..2], ["ConfirmationApproved", "EffectStarted"]);
    bank.verify().await;
}

#[tokio::test]
async fn an_approval_that_never_reached_the_database_can_be_given_again() {
    let bank = Bank::open().await;
    let call = bank.propose("pay").await;
    let trap = bank.proxy().lose_statement("EffectStarted");
    bank.operator.approve(call.id()).await;
    trap.sprung().await;

    bank.operator.approve(call.id()).await;
    assert_eq!(bank.ended(&call).await["status"], "succeeded");
    assert_eq!(bank.upstream.count(""), 1);
    assert_eq!(bank.history(&call).await, ["ConfirmationApproved", "EffectStarted", "EffectDone"]);
}

#[tokio::test]
async fn a_lost_answer_to_the_outcomes_commit_records_it_once() {
    let bank = Bank::open().await;
    let call = bank.propose("pay").await;
    let trap = bank.proxy().lose_commit("EffectDone");
    let answer = bank.operator.approve(call.id()).await;
    assert!(matches!(answer.status, 200 | 202), "{answer:?}");
    trap.sprung().await;

    // Stopping waits for the retries of the outcome.
    assert!(bank.terminate().await.success());
    assert_eq!(bank.history(&call).await, ["ConfirmationApproved", "EffectStarted", "EffectDone"]);
    assert_eq!(bank.upstream.count(""), 1);
}

#[tokio::test]
async fn a_lost_answer_to_a_dispatchs_commit_leaves_one_call() {
    let bank = Bank::open().await;
    let trap = bank.proxy().lose_commit("ConfirmationIssued");
    let dispatch = || bank.bot.dispatch_with("pay", json!({}), json!({"idempotencyKey": "k"}));
    dispatch().await;
    trap.sprung().await;
    let call = dispatch().await.expect(202);
    let pending = bank.operator.list("/approvals", "approvals").await;
    assert_eq!(pending.iter().map(|call| &call["id"]).collect::<Vec<_>>(), [call.id()]);
}

/// Each of the three waits for the sweeper, so they wait together.
#[tokio::test]
async fn the_calls_of_dead_and_paused_replicas_are_swept_and_never_sent_again() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    let (dead, early, late) = tokio::join!(bank.replica(), bank.replica(), bank.replica());
    bank.upstream.on("", Answer::json(json!({"paid": true})).held(&hold));

    // This replica dies while the upstream works.
    let orphan = bank.propose("pay_quickly").await;
    let _unanswered = tokio::spawn(bank.operator.at(&dead).approve(orphan.id()).try_send());
    bank.upstream.received(1).await;
    dead.kill();

    // This one is paused between its commit and the sending.
    let unsent = bank.propose("pay_quickly").await;
    let trap = bank.proxy().hold_commit("EffectStarted");
    let stale_approval = bank.operator.at(&early).approve(unsent.id()).spawn();
    trap.sprung().await;
    early.pause();
    trap.release();

    // This one has its outcome, and cannot record it.
    hold.release();
    let unrecorded = bank.propose("pay_quickly").await;
    let trap = bank.proxy().lose_statement("EffectDone");
    let late_approval = bank.operator.at(&late).approve(unrecorded.id()).spawn();
    trap.sprung().await;
    late.pause();

    for call in [&orphan, &unsent, &unrecorded] {
        assert_eq!(bank.ended(call).await["status"], "in_doubt");
        assert_eq!(bank.history(call).await, ["ConfirmationApproved", "EffectStarted", "Swept"]);
    }
    assert!(seconds_from_start_to_sweep(&bank, &orphan).await <= 1 + 15);

    bank.reconcile(&unsent, json!({"disposition": "did_not_happen"})).await.expect(200);
    early.resume();
    stale_approval.await.unwrap();
    assert_eq!(ended(&bank.bot.at(&early), &unsent).await["status"], "failed");
    assert!(early.terminate().await.success());

    late.resume();
    late_approval.await.unwrap();
    let paid = async || bank.bot.call(unrecorded.id()).await["data"] == json!({"paid": true});
    until("the late outcome is recorded", paid).await;

    let requests = bank.upstream.requests();
    let sent: Vec<_> = requests.iter().filter_map(|sent| sent.header("countersign-call")).collect();
    assert_eq!(sent, [orphan.id(), unrecorded.id()]);
    bank.verify().await;
}

async fn seconds_from_start_to_sweep(bank: &Bank, call: &Response) -> u64 {
    let records = bank.records_of(call).await;
    let at = |index: usize| humantime::parse_rfc3339(records[index]["at"].as_str().unwrap());
    at(3).unwrap().duration_since(at(2).unwrap()).unwrap().as_secs()
}
