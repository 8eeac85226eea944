//! Exports of a running service, over HTTP and from the command line.

use serde_json::{Value, json};

use super::{assert_says, split, write_notes};
use crate::support::{Answer, Client, Output, SHOP, TestApp};

async fn verify(app: &TestApp, auditor: &Client, export: &str, more: &[&str]) -> Output {
    let key = auditor.get("/journal/key").await.expect(200).text;
    app.workspace.write("export", export);
    app.run(&[&["verify", "export", "--key", &key], more].concat()).await
}

async fn keep_checkpoint(app: &TestApp, auditor: &Client) {
    app.workspace.write("kept", auditor.get("/journal/checkpoint").await.expect(200).text);
}

#[tokio::test]
async fn an_export_of_every_way_that_a_call_can_go_verifies() {
    let rules = r#"    idempotent: true
rules:
  - { tools: [refund_*], when: "input.amount > 10000", deny: Too much. }
  - { tools: [refund_*], when: "input.amount > 500", approvers: operator, quorum: 2 }
"#;
    let app = TestApp::start(&format!("{SHOP}{rules}")).await;
    let (bot, auditor) = (app.key(&["orchestrator"]).await, app.key(&["auditor"]).await);
    let (olga, omar) = (app.user_key("olga", &["operator"]).await, app.key(&["operator"]).await);
    let refund = |id: &str, amount: i32| {
        bot.dispatch_with("refund_order", json!({"id": id, "amount": amount}), json!({"run": "r"}))
    };
    bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    keep_checkpoint(&app, &auditor).await;

    assert_eq!(refund("A", -1).await["status"], "failed");
    assert_ne!(refund("A", 20_000).await["status"], "pending");
    assert_eq!(olga.deny(refund("A", 1).await.id()).await["status"], "denied");
    let large = refund("A", 600).await;
    assert_eq!(olga.approve(large.id()).await["status"], "pending");
    assert_eq!(omar.approve(large.id()).await["status"], "succeeded");
    app.upstream.next("POST /orders/B", [Answer::hang_up()]);
    assert_eq!(olga.approve(refund("B", 2).await.id()).await["status"], "succeeded");
    assert_eq!(app.upstream.count("POST /orders/B"), 2);
    refund("C", 3).await.expect(202);
    bot.post("/runs/r/cancel", json!({})).await.expect(200);

    let export = auditor.get("/journal/export").await.expect(200);
    assert_eq!(export.header("content-type"), Some("application/x-ndjson"));
    assert_eq!(export.text, app.run(&["export", "--org", "acme"]).await.success());
    let records: Vec<Value> =
        split(&export.text).0.iter().map(|line| line.parse().unwrap()).collect();
    assert_eq!(records, auditor.list("/journal", "records").await);
    let report = verify(&app, &auditor, &export.text, &["--since", "kept"]).await.success();
    assert_says(&report, "once per attempt (2 writes)");
}

#[tokio::test]
async fn one_run_verifies_alone_and_shows_nothing_of_the_others() {
    let app = TestApp::start(SHOP).await;
    let auditor = app.key(&["auditor", "orchestrator"]).await;
    for run in ["mine", "theirs", "mine", "theirs"] {
        write_notes(&auditor, run, 3, "a note").await;
    }
    keep_checkpoint(&app, &auditor).await;
    write_notes(&auditor, "theirs", 1, "a note").await;
    let export = auditor.get("/journal/export?run=mine").await.expect(200).text;
    assert_eq!(export, app.run(&["export", "--org", "acme", "--run", "mine"]).await.success());
    assert!(!export.contains("theirs"));
    let report = verify(&app, &auditor, &export, &[]).await.success();
    assert_says(&report, "Sound: the run `mine` of `acme`");
    assert_says(&report, "Not checked: that the run has no later records");
    assert_says(
        &verify(&app, &auditor, &export, &["--since", "kept"]).await.failure(),
        "whole org",
    );

    let lines: Vec<_> = export.split_inclusive('\n').collect();
    let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().concat();
    for (damaged, words) in [
        (without(0), "line 1. The run's chain breaks"),
        (without(2), "line 3. The run's chain breaks"),
        (without(lines.len() - 2), "tail was removed"),
        (export.replacen(r#""at":"2"#, r#""at":"1"#, 1), "line 2. The run's chain breaks"),
    ] {
        assert_says(&verify(&app, &auditor, &damaged, &[]).await.failure(), words);
    }
}

#[tokio::test]
async fn what_does_not_exist_for_this_org_is_not_exported() {
    let app = TestApp::start(SHOP).await;
    write_notes(&app.key(&["orchestrator"]).await, "r", 1, "a note").await;
    let other = app.org("other").await.create_key(json!({"roles": ["auditor"]})).await;
    assert_eq!(other.get("/journal/export?run=r").await.problem(404), "not_found");
    assert!(!other.get("/journal/export").await.expect(200).text.contains("acme"));
    assert_says(&app.run(&["export", "--org", "acne"]).await.failure(), "no such org");
    assert_says(
        &app.run(&["export", "--org", "acme", "--run", "s"]).await.failure(),
        "no such run",
    );
}

#[tokio::test]
async fn a_stalled_export_holds_no_connection_and_ends_at_its_own_checkpoint() {
    let app = TestApp::builder(SHOP).env("COUNTERSIGN_POOL_SIZE", "1").start().await;
    let auditor = app.key(&["auditor", "orchestrator"]).await;
    // More than the sockets can buffer, and each record longer than a page.
    for _ in 0..10 {
        write_notes(&auditor, "big", 1, &"x".repeat(1 << 20)).await;
    }
    let size = app.journal_db.count("SELECT count(*) FROM journal").await;
    let stalled = auditor.get("/journal/export").0.send().await.unwrap();

    write_notes(&auditor, "big", 5, "later").await;

    let export = stalled.text().await.unwrap();
    assert_eq!(split(&export).0.len() as i64, size);
    verify(&app, &auditor, &export, &[]).await.success();
}
