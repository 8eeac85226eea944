//! Outcomes that are hard to record.

use std::time::Duration;

use nix::sys::signal::Signal;
use serde_json::json;

use super::bank::Bank;
use crate::support::{Answer, Hold};

#[tokio::test]
async fn a_lost_answer_to_a_reads_commit_records_it_once() {
    let bank = Bank::open().await;
    let trap = bank.proxy().lose_commit("EffectDone");
    bank.bot.dispatch_with("balance", json!({}), json!({"run": "r"})).await;
    trap.sprung().await;
    let records = bank.records().await;
    assert_eq!(records.iter().filter(|record| record["kind"] == "EffectDone").count(), 1);
}

#[tokio::test]
async fn a_write_approved_by_a_dispatch_is_running_while_the_database_is_away() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    let alice = bank.user_key("alice", &["orchestrator", "approver"]).await;
    bank.upstream.on("", Answer::json(json!("paid")).held(&hold));
    let call = bank.propose("pay").await;
    let yes = alice.dispatch_with("pay", json!({}), json!({"confirmation": call.token()})).spawn();
    bank.upstream.received(1).await;
    bank.proxy().refuse();
    hold.release();
    assert_eq!(yes.await.unwrap().expect(202)["status"], "running");

    bank.proxy().restore();
    assert_eq!(bank.ended(&call).await["data"], "paid");
}

#[tokio::test]
async fn a_write_whose_call_a_restore_took_away_does_not_hold_up_a_stop() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    let backup = bank.journal_db.dump().await;
    bank.upstream.on("", Answer::json(json!("paid")).held(&hold));
    let approval = bank.operator.approve(bank.propose("pay").await.id()).spawn();
    bank.upstream.received(1).await;
    bank.journal_db.restore(&backup).await;
    hold.release();

    approval.await.unwrap();
    assert!(bank.terminate().await.success());
    assert!(!bank.logs().contains("could not be recorded"), "{}", bank.logs());
}

#[tokio::test]
async fn a_stop_waits_for_a_write_when_no_caller_is_left() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    // Slow enough that a service which did not wait would be gone.
    bank.upstream.on("", Answer::json(json!("paid")).held(&hold).delay(Duration::from_secs(1)));
    let call = bank.propose("pay").await;
    let approval = bank.operator.approve(call.id()).spawn();
    bank.upstream.received(1).await;
    approval.abort();
    bank.signal(Signal::SIGTERM);
    hold.release();

    assert!(bank.exited().await.success());
    assert_eq!(bank.history(&call).await.last().unwrap(), "EffectDone");
}
