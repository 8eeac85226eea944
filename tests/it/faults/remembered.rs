//! What a replica remembers, or shares among orgs, never stands in for the database.

use futures_util::future::join_all;
use serde_json::json;

use super::bank::Bank;
use crate::support::{Answer, Hold, PATIENCE};

#[tokio::test]
async fn a_call_that_ended_elsewhere_does_not_run_where_it_was_issued() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let call = bank.propose("pay").await;
    bank.operator.at(&other).deny(call.id()).await.expect(200);
    assert_eq!(bank.operator.approve(call.id()).await.expect(409)["call"]["status"], "denied");
    assert_eq!(bank.upstream.count(""), 0);
}

#[tokio::test]
async fn a_run_that_began_elsewhere_during_its_first_read_is_not_begun_again() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    let other = bank.replica().await;
    let read = |run: &str| bank.bot.dispatch_with("balance", json!({}), json!({"run": run}));
    read("earlier").await.expect(200);
    bank.upstream.next("", [Answer::json(json!({})).held(&hold)]);
    let first = read("r").spawn();
    bank.upstream.received(2).await;

    let there = bank.bot.at(&other);
    there.dispatch_with("balance", json!({}), json!({"run": "r"})).await.expect(200);
    // This replica meets the other's records before its own read ends.
    read("earlier").await.expect(200);
    hold.release();
    assert_eq!(first.await.unwrap()["status"], "succeeded");
    assert_eq!(bank.bot.get("/runs/r").await["records"], 4);
    bank.verify().await;
}

#[tokio::test]
async fn replicas_that_take_turns_see_each_others_changes_to_a_run() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let bots = [bank.bot.clone(), bank.bot.at(&other)];
    let run = json!({"run": "r"});
    for bot in bots.iter().cycle().take(6) {
        bot.dispatch_with("balance", json!({}), run.clone()).await.expect(200);
    }
    bots[1].post("/runs/r/seal", json!({"outcome": "done"})).await.expect(200);
    // A batch that does not need the run must not make its old state look current.
    bots[0].dispatch("balance", json!({})).await.expect(200);
    assert_eq!(bots[0].dispatch_with("pay", json!({}), run).await.problem(409), "run_closed");
    bank.verify().await;
}

#[tokio::test]
async fn a_replica_too_far_behind_to_be_told_what_moved_forgets_its_runs() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let (there, run) = (bank.bot.at(&other), json!({"run": "r"}));
    // Having met another writer, it takes the lock and asks what has moved.
    for bot in [&bank.bot, &there, &bank.bot] {
        bot.dispatch_with("balance", json!({}), run.clone()).await.expect(200);
    }
    there.post("/runs/r/seal", json!({"outcome": "done"})).await.expect(200);
    for _ in 0..10 {
        join_all((0..51).map(async |_| there.dispatch("balance", json!({})).await.expect(200)))
            .await;
    }
    bank.bot.dispatch("balance", json!({})).await.expect(200);
    assert_eq!(bank.bot.dispatch_with("pay", json!({}), run).await.problem(409), "run_closed");
    bank.verify().await;
}

#[tokio::test]
async fn orgs_that_share_commits_keep_their_own_chains_while_another_replica_disturbs_some() {
    const ORGS: usize = 6;
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let mut bots = Vec::new();
    for n in 0..ORGS {
        let admin = bank.org(&format!("org-{n}")).await;
        bots.push(admin.create_key(json!({"roles": ["orchestrator", "operator"]})).await);
    }
    let elsewhere = bots[..2].iter().map(|bot| bot.at(&other));
    let callers: Vec<_> = bots.iter().cloned().chain(elsewhere).collect();
    join_all(callers.iter().enumerate().map(async |(caller, bot)| {
        for n in 0..10 {
            let fields = json!({"run": "r", "idempotencyKey": format!("{caller}-{n}")});
            let call = bot.dispatch_with("pay", json!({}), fields).await.expect(202);
            assert_eq!(bot.approve(call.id()).await["status"], "succeeded");
        }
    }))
    .await;

    assert_eq!(bank.upstream.count(""), callers.len() * 10);
    for (n, bot) in bots.iter().enumerate() {
        assert_eq!(bot.get("/runs/r").await["records"], if n < 2 { 80 } else { 40 });
        bank.verify_org(&format!("org-{n}")).await;
    }
}

#[tokio::test]
async fn waiting_for_a_read_in_a_run_with_a_budget_ends_with_the_read() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 4}});
    bank.bot.post("/runs", admission).await.expect(201);
    bank.upstream.on("", Answer::json(json!({})).held(&hold));
    let _read = bank.bot.dispatch_with("balance", json!({}), json!({"run": "r"})).spawn();
    let sent = bank.upstream.received(1).await;
    let id = sent[0].header("countersign-call").unwrap();
    let waiter = bank.bot.get(&format!("/calls/{id}?wait=60")).spawn();
    assert_eq!(bank.bot.get(&format!("/calls/{id}?wait=1")).await["status"], "running");
    hold.release();
    let heard = tokio::time::timeout(PATIENCE / 2, waiter).await.expect("it waited to the end");
    assert_eq!(heard.unwrap()["status"], "succeeded");
}
