//! The plans that are cached while the tables are empty stay good as they fill.

use serde_json::json;

use crate::support::{SHOP, TestApp, until};

#[tokio::test]
async fn a_write_reads_a_few_rows_also_after_empty_tables_were_analysed() {
    const WRITES: i64 = 120;
    let app = TestApp::builder(SHOP).env("COUNTERSIGN_POOL_SIZE", "1").start().await;
    for statement in [
        "ALTER TABLE calls SET (autovacuum_enabled = off)",
        "ALTER TABLE runs SET (autovacuum_enabled = off)",
        "VACUUM ANALYZE",
    ] {
        app.journal_db.execute(statement).await.unwrap();
    }
    let bot = app.key(&["orchestrator", "operator"]).await;
    for n in 0..WRITES {
        let seat = json!({"user": format!("user-{n}"), "run": format!("run-{n}")});
        let call = bot
            .dispatch_with("refund_order", json!({"id": "A", "amount": 1}), seat)
            .await
            .expect(202);
        if n % 2 == 0 {
            bot.approve(call.id()).await.expect(200);
        }
    }
    // A connection reports its counts as it closes.
    app.terminate().await;
    let inserted = "SELECT n_tup_ins FROM pg_stat_user_tables WHERE relname = 'calls'";
    until("the counts are in", async || app.journal_db.count(inserted).await == WRITES).await;
    let read = "SELECT sum(idx_tup_read)::bigint FROM pg_stat_user_indexes WHERE relname IN ('calls', 'runs')";
    let read = app.journal_db.count(read).await;
    assert!(read < WRITES * 10, "{WRITES} writes read {read} index entries");
}

#[tokio::test]
async fn an_operators_queue_reads_none_of_the_calls_that_wait_for_their_requesters() {
    let rule = "rules: [{ when: input.amount < 100, approvers: requester }]";
    let app = TestApp::start(&format!("{SHOP}{rule}")).await;
    let bot = app.key(&["orchestrator"]).await;
    let propose = async |user, amount| {
        let input = json!({"id": "A", "amount": amount});
        let call = bot.dispatch_with("refund_order", input, json!({"user": user})).await;
        call.expect(202)["id"].clone()
    };
    propose("carol", 1).await;
    let multiply = "
        INSERT INTO calls SELECT copy.* FROM calls c, generate_series(1, 20000) n,
            jsonb_populate_record(c, jsonb_build_object(
                'id', lpad(to_hex(n), 32, '0'), 'subject', md5((n % 1000)::text))) copy;
        ANALYZE calls";
    app.journal_db.execute(multiply).await.unwrap();
    let mut decidable = Vec::new();
    for (user, amount) in [("alice", 500), ("olga", 1), ("bob", 500), ("olga", 500)] {
        decidable.push(propose(user, amount).await);
    }

    let olga = app.user_key("olga", &["operator"]).await;
    let queue = olga.list("/approvals?limit=3", "approvals").await;
    assert_eq!(queue.iter().map(|call| call["id"].clone()).collect::<Vec<_>>(), decidable);
    let rows = app.rows_read("calls").await;
    assert!((4..1_000).contains(&rows), "{rows} rows were read");
}
