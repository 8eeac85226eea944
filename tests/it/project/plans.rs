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
