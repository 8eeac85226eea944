//! The shape of records, their chains, and reading them sealed.

use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json, value::RawValue};
use sha2::{Digest, Sha256};

use crate::gate::desk::{Desk, column, find};

#[tokio::test]
async fn both_chains_can_be_recomputed_from_the_bytes_that_are_served() {
    #[derive(serde::Deserialize)]
    struct Page {
        records: Vec<Box<RawValue>>,
    }
    let desk = Desk::open().await;
    let work = async |n: usize| {
        let fields = json!({"run": format!("r{}", n % 3), "user": format!("u{}", n % 3)});
        desk.read(json!({"n": n}), fields.clone()).await;
        desk.write(json!({"n": n}), fields).await;
    };
    join_all((0..12).map(work)).await;

    let page = desk.auditor.get("/journal?limit=1000").await.expect(200);
    let lines = serde_json::from_str::<Page>(&page.text).unwrap().records;
    assert!(lines.len() >= 12 * 6);
    let (mut prev, mut runs, mut time) = (None, HashMap::new(), String::new());
    for (index, line) in lines.iter().enumerate() {
        let record: Value = serde_json::from_str(line.get()).unwrap();
        assert_eq!((&record["v"], &record["index"]), (&json!(1), &json!(index)));
        assert_eq!(record.get("prev"), prev.as_ref());
        let (seq, run_prev) = runs.entry(record["run"].to_string()).or_insert((0, None));
        *seq += 1;
        assert_eq!((&record["seq"], record.get("runPrev")), (&json!(seq), run_prev.as_ref()));
        let hash = Sha256::new().chain_update([0]).chain_update(line.get()).finalize();
        prev = Some(json!(hex::encode(hash)));
        run_prev.clone_from(&prev);
        let before = std::mem::replace(&mut time, record["at"].as_str().unwrap().to_owned());
        assert!(before <= time, "time went back at {index}");
    }
    let export = desk.verify().await;
    assert!(export.lines().zip(&lines).all(|(exported, served)| exported == served.get()));
}

#[tokio::test]
async fn a_record_keeps_its_routing_fields_clear_and_its_payload_sealed() {
    let desk = Desk::open().await;
    let fields = json!({"run": "r-81", "case": "ticket-9", "step": "refund", "phase": "act"});
    let call = desk.write(json!({}), fields).await;
    let records = desk.journal("run=r-81").await;
    let start = find(&records, "EffectStarted");
    let expected = json!({
        "v": 1, "org": "acme", "index": start["index"], "prev": start["prev"], "id": start["id"],
        "at": start["at"], "run": "r-81", "seq": start["seq"], "runPrev": start["runPrev"],
        "case": "ticket-9", "epoch": 1, "effectKey": call.id(), "actor": desk.operator.key_id,
        "step": "refund", "phase": "act", "kind": "EffectStarted", "tool": "send",
        "effect": "write", "definition": find(&records, "ConfirmationIssued")["definition"],
        "attempt": 1, "args": {"$sealed": start["args"]["$sealed"].as_str().unwrap()},
    });
    assert_eq!(start.to_string(), expected.to_string());
    assert_ne!(start["args"], find(&records, "ConfirmationIssued")["args"]);
    assert_eq!(find(&records, "ConfirmationApproved")["actor"], "olga");
    assert_eq!(find(&records, "ConfirmationIssued")["actor"], desk.bot.key_id);
}

#[tokio::test]
async fn the_journal_is_filtered_paged_and_followed() {
    let desk = Desk::open().await;
    let call = desk.write(json!({}), json!({"run": "a", "case": "c"})).await;
    desk.read(json!({}), json!({"run": "b"})).await;
    desk.read(json!({}), json!({"run": "d", "case": "c"})).await;
    desk.read(json!({}), json!({"run": "a"})).await;
    let all = desk.journal("").await;
    let filters: [&[(&str, &str)]; _] = [
        &[("run", "a")],
        &[("run", "_org")],
        &[("case", "c")],
        &[("call", call.id())],
        &[("kind", "EffectDone")],
        &[("case", "c"), ("kind", "EffectStarted")],
        &[("run", "a"), ("case", "c"), ("call", call.id())],
    ];
    for filter in filters {
        let field = |name| if name == "call" { "effectKey" } else { name };
        let fits = |record: &&Value| filter.iter().all(|(name, is)| record[field(*name)] == *is);
        let expected: Vec<_> = all.iter().filter(fits).cloned().collect();
        let query: String = filter.iter().map(|(name, is)| format!("&{name}={is}")).collect();
        assert!(expected.len() > 2, "{query}");
        assert_eq!(desk.journal(&format!("limit=2{query}")).await, expected, "{query}");
    }
    assert!(desk.journal("run=never").await.is_empty());
    desk.auditor.get("/journal?kind=EffectStrated").await.problem(422);

    let tail = format!("/journal?run=b&after={}", all.len() - 1);
    let follower = desk.auditor.get(&tail).query("wait", "60").spawn();
    desk.read(json!({}), json!({"run": "a"})).await;
    assert_eq!(desk.auditor.get(&tail).query("wait", "1").await["records"], json!([]));
    let next = desk.read(json!({}), json!({"run": "b"})).await;
    let news = follower.await.unwrap().expect(200);
    assert_eq!(column(news["records"].as_array().unwrap(), "effectKey"), [next.id(); 2]);
}

#[tokio::test]
async fn the_database_refuses_to_change_the_journal_or_start_a_write_twice() {
    let desk = Desk::open().await;
    desk.write(json!({}), json!({})).await;
    let before = desk.verify().await;
    let start_again = "
        CREATE TEMPORARY TABLE copy AS SELECT * FROM journal WHERE kind = 'EffectStarted';
        UPDATE copy SET index = index + 100, seq = seq + 100;
        INSERT INTO journal SELECT * FROM copy";
    for (statement, why) in [
        ("UPDATE journal SET kind = kind", "append-only"),
        ("DELETE FROM journal", "append-only"),
        ("TRUNCATE journal", "append-only"),
        ("SET session_replication_role = replica; DELETE FROM journal", "append-only"),
        (start_again, "duplicate key"),
    ] {
        let error = desk.journal_db.execute(statement).await.unwrap_err().to_string();
        assert!(error.contains(why), "{statement}: {error}");
    }
    assert_eq!(desk.verify().await, before);
}

#[tokio::test]
async fn a_page_of_a_long_run_reads_one_page_of_rows() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({"run": "long", "case": "c"})).await;
    let lengthen = "
        INSERT INTO journal (org, index, seq, calls, run, case_name, kind, hash, record)
            SELECT org, index + 2 * n, seq + n, calls, run, case_name, kind, hash, '{}'
            FROM journal, generate_series(1, 30000) n WHERE kind = 'EffectDone';
        ANALYZE journal";
    desk.journal_db.execute(lengthen).await.unwrap();
    // The run has every other index, so one of the two cursors is no record of its own.
    let in_run = ["run=long", "run=long&after=20000", "run=long&after=20001"];
    for filter in in_run.into_iter().chain(["case=c&after=20000", "kind=EffectDone"]) {
        let page = desk.auditor.get(&format!("/journal?{filter}")).await.expect(200);
        assert_eq!(page["records"].as_array().unwrap().len(), 100);
    }
    assert_eq!(desk.auditor.get("/runs/long").await["records"], 30_002);

    let rows = desk.rows_read("journal").await;
    assert!((400..2_000).contains(&rows), "{rows} rows were read");
}

#[tokio::test]
async fn a_run_is_listed_from_any_index() {
    let desk = Desk::open().await;
    for run in ["a", "r", "r", "a", "r", "a"] {
        desk.read(json!({}), json!({"run": run})).await;
    }
    let run = desk.journal("run=r").await;
    for after in -1..=desk.journal("").await.len() as i64 {
        let later = run.iter().filter(|record| record["index"].as_i64() > Some(after));
        let page = desk.auditor.get(&format!("/journal?run=r&after={after}")).await.expect(200);
        assert_eq!(page["records"], json!(Vec::from_iter(later)), "after {after}");
    }
    assert!(desk.journal("run=none&after=3").await.is_empty());
}
