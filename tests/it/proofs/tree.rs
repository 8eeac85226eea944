//! Checkpoints and proofs, and the stored tree behind them.

use serde_json::Value;
use sha2::{Digest, Sha256};
use tlog_tiles::{Hash, check_record, check_tree, node_hash, record_hash};

use super::{split, write_notes};
use crate::support::{Client, SHOP, TestApp, until};

/// RFC 6962's definition, word for word.
pub fn root(records: &[impl AsRef<str>]) -> Hash {
    match records {
        [] => Hash(Sha256::digest([]).into()),
        [record] => record_hash(record.as_ref().as_bytes()),
        _ => {
            let (left, right) = records.split_at(records.len().next_power_of_two() / 2);
            node_hash(root(left), root(right))
        }
    }
}

async fn proof(auditor: &Client, path: &str) -> Vec<Hash> {
    let answer = auditor.get(&format!("/journal/proofs/{path}")).await.expect(200);
    serde_json::from_value(answer["hashes"].clone()).unwrap()
}

async fn checkpoint(auditor: &Client) -> String {
    auditor.get("/journal/checkpoint").await.expect(200).text
}

#[tokio::test]
async fn proofs_hold_at_every_edge_of_the_stored_levels() {
    let app = TestApp::start(SHOP).await;
    let auditor = app.key(&["auditor", "orchestrator"]).await;
    for count in [300, 500, 300] {
        write_notes(&auditor, "r", count, "a note").await;
        checkpoint(&auditor).await;
    }
    let export = auditor.get("/journal/export").await.expect(200).text;
    let records = split(&export).0;

    let sizes = [1, 2, 255, 256, 257, 512, 769, 1024, records.len()];
    let trees = sizes.map(|size| (size as u64, root(&records[..size])));
    for (at, &(size, root)) in trees.iter().enumerate() {
        for &(old, old_root) in &trees[..=at] {
            let hashes = proof(&auditor, &format!("consistency?from={old}&to={size}")).await;
            check_tree(&hashes, size, root, old, old_root).unwrap();
            let (index, leaf) = (old - 1, record_hash(records[old as usize - 1].as_bytes()));
            let hashes = proof(&auditor, &format!("inclusion?index={index}&size={size}")).await;
            check_record(&hashes, size, root, index, leaf).unwrap();
        }
    }
    let head = format!("countersign/acme\n{}\n{}\n\n", records.len(), root(&records));
    assert!(checkpoint(&auditor).await.starts_with(&head));
}

#[tokio::test]
async fn the_tree_grows_unasked_and_old_leaves_are_never_read_again() {
    let app = TestApp::start(SHOP).await;
    let auditor = app.key(&["auditor", "orchestrator"]).await;
    write_notes(&auditor, "r", 600, "a note").await;
    until("the tree has grown", async || {
        app.journal_db.count("SELECT count(*) FROM tree").await == 3
    })
    .await;
    let export = auditor.get("/journal/export").await.expect(200).text;

    // Nothing that follows can be right unless it comes from the stored nodes.
    app.journal_db
        .execute("ALTER TABLE journal DISABLE TRIGGER USER; DELETE FROM journal WHERE index < 512")
        .await
        .unwrap();
    write_notes(&auditor, "r", 500, "a note").await;
    let rest = auditor.list("/journal", "records").await;
    let added = rest.iter().map(Value::to_string);
    let records: Vec<_> =
        split(&export).0[..512].iter().map(ToString::to_string).chain(added).collect();

    let (size, root) = (records.len() as u64, root(&records));
    assert!(checkpoint(&auditor).await.contains(&format!("\n{size}\n{root}\n")));
    let hashes = proof(&auditor, &format!("inclusion?index=700&size={size}")).await;
    check_record(&hashes, size, root, 700, record_hash(records[700].as_bytes())).unwrap();
}

#[tokio::test]
async fn replicas_sign_the_same_checkpoint_and_each_org_has_its_own_key() {
    let app = TestApp::start(SHOP).await;
    let (replica, auditor) = (app.replica().await, app.key(&["auditor", "orchestrator"]).await);
    write_notes(&auditor, "r", 520, "a note").await;
    let elsewhere = auditor.at(&replica);
    let (here, there) = tokio::join!(checkpoint(&auditor), checkpoint(&elsewhere));
    assert_eq!(here, there);

    let other = app.org("other").await.create_key(serde_json::json!({"roles": ["auditor"]})).await;
    assert!(checkpoint(&other).await.starts_with("countersign/other\n2\n"));
    let public = async |client: &Client| {
        let key = client.get("/journal/key").await.expect(200).text;
        key.splitn(3, '+').last().unwrap().to_owned()
    };
    assert_eq!(public(&auditor).await, public(&elsewhere).await);
    assert_ne!(public(&auditor).await, public(&other).await);
}

#[tokio::test]
async fn only_an_auditor_gets_proofs_and_only_of_trees_that_exist() {
    let app = TestApp::start(SHOP).await;
    let (auditor, bot) =
        (app.key(&["auditor"]).await, app.key(&["orchestrator", "operator"]).await);
    for path in [
        "export",
        "checkpoint",
        "key",
        "proofs/inclusion?index=0&size=1",
        "proofs/consistency?from=1&to=2",
    ] {
        let path = format!("/journal/{path}");
        auditor.get(&path).await.expect(200);
        assert_eq!(bot.get(&path).await.problem(403), "forbidden");
        assert_eq!(app.anonymous().get(&path).await.problem(401), "unauthenticated");
    }
    for (query, status) in [
        ("inclusion?index=2&size=2", 422),
        ("inclusion?index=0&size=0", 422),
        ("inclusion?index=0&size=4", 422),
        ("inclusion?index=0&size=18446744073709551615", 422),
        ("consistency?from=3&to=2", 422),
        ("consistency?from=1&to=4", 422),
        ("inclusion?index=-1&size=2", 422),
        ("consistency?from=1", 422),
    ] {
        auditor.get(&format!("/journal/proofs/{query}")).await.problem(status);
    }
    assert!(proof(&auditor, "consistency?from=0&to=3").await.is_empty());
}
