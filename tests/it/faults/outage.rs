//! Without the database nothing is sent, and nothing unrecorded is shown.

use serde_json::json;

use super::bank::Bank;
use crate::support::{Answer, Hold, Postgres, Response, eventually, until};

/// Repeats an approval for as long as it gets 503, as a caller should.
async fn approve_patiently(bank: &Bank, call: &Response) -> Response {
    let approve = async || Some(bank.operator.approve(call.id()).await).filter(|a| a.status != 503);
    eventually("the approval is dealt with", approve).await.expect(200)
}

#[tokio::test]
async fn without_the_database_calls_get_503_and_no_write_is_sent() {
    let bank = Bank::open().await;
    bank.upstream.on("GET", Answer::json(json!({"balance": "unrecorded"})));
    let call = bank.propose("pay").await;

    bank.proxy().refuse();
    let (read, write, approval) = tokio::join!(
        bank.bot.dispatch("balance", json!({})),
        bank.bot.dispatch("pay", json!({})),
        bank.operator.approve(call.id()),
    );
    for answer in [read, write, approval] {
        assert_eq!(answer.problem(503), "unavailable");
        assert!(!answer.text.contains("unrecorded"));
    }
    bank.anonymous().get("/healthz").await.expect(200);
    assert_eq!(bank.upstream.count("POST"), 0);

    bank.proxy().restore();
    assert_eq!(approve_patiently(&bank, &call).await["status"], "succeeded");
    assert_eq!(bank.upstream.count("POST"), 1);
}

#[tokio::test]
async fn a_write_that_outlives_the_database_is_running_until_that_returns() {
    let (postgres, hold) = (Postgres::start().await, Hold::new());
    let bank = Bank::open_with(|builder| builder.postgres(&postgres)).await;
    bank.upstream.on("POST", Answer::json(json!({"receipt": "unrecorded"})).held(&hold));
    let call = bank.propose("pay").await;
    let approval = bank.operator.approve(call.id()).spawn();
    bank.upstream.received(1).await;

    postgres.crash().await;
    hold.release();
    let answer = approval.await.unwrap().expect(202);
    assert_eq!(answer["status"], "running");
    assert!(!answer.text.contains("unrecorded"));

    postgres.boot().await;
    assert_eq!(bank.ended(&call).await["data"], json!({"receipt": "unrecorded"}));
    assert_eq!(bank.upstream.count("POST"), 1);
    bank.verify().await;
}

#[tokio::test]
async fn a_replica_that_stalls_with_the_orgs_lock_does_not_stop_the_others_for_good() {
    let bank = Bank::open().await;
    let stalled = bank.replica().await;
    let call = bank.propose("pay").await;
    let trap = bank.proxy().hold_transaction("EffectStarted");
    let stale_approval = bank.operator.at(&stalled).approve(call.id()).spawn();
    trap.sprung().await;
    stalled.pause();
    trap.release();

    assert_eq!(approve_patiently(&bank, &call).await["status"], "succeeded");
    stalled.resume();
    assert_ne!(stale_approval.await.unwrap().status, 200);
    assert_eq!(bank.upstream.count(""), 1);
    bank.verify().await;
}

#[tokio::test]
async fn an_approval_that_waits_long_for_the_orgs_lock_still_runs() {
    let bank = Bank::open().await;
    let call = bank.propose("pay").await;
    let mut holder = bank.journal_db.connect().await;
    sqlx::raw_sql("BEGIN; SELECT FROM orgs FOR UPDATE").execute(&mut holder).await.unwrap();
    let approval = bank.operator.approve(call.id()).spawn();
    // Longer than a permit lasts, and shorter than a writer waits.
    let waited = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
        AND wait_event_type = 'Lock' AND now() - query_start > '5.1s'";
    until("it has waited", async || bank.journal_db.count(waited).await > 0).await;
    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await.unwrap();

    assert_eq!(approval.await.unwrap().expect(200)["status"], "succeeded");
    assert_eq!(bank.upstream.count("POST"), 1);
}
