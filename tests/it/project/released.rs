//! What each release stored keeps opening and verifying. `tests/released/README.md` lists the files.

use std::{collections::BTreeSet, fs, net::SocketAddr, path::Path};

use serde_json::{Map, Value, json};
use tokio::net::{TcpListener, TcpStream};

use super::root;
use crate::gate::desk::{ending, succeeded};
use crate::support::{
    Answer, Client, Database, Request, SHOP, Server, TestApp, Upstream, eventually,
};

/// An approval is bound to its upstream's address, so the stored one needs the same in every run.
const SHOP_ADDRESS: &str = "127.0.0.1:28417";

const MORE_CONFIG: &str = r#"      ttl: 30d
  list_orders:
    { description: List the orders., effect: read, upstream: shop, request: GET /all,
      input_schema: { type: object }, max_result_bytes: 100 }
  close_shop:
    { description: Close the shop., effect: write, upstream: shop, request: POST /close,
      input_schema: { type: object }, confirm: { title: Close the shop } }
public_url: https://gate.example.com
"#;

#[tokio::test]
async fn the_data_of_every_released_version_opens_and_verifies() {
    let shop = Upstream::start();
    shop.on("GET /all", Answer::json(json!(vec!["an order"; 20])));
    shop.on("GET /orders", Answer::json(json!({"customer": "Ana Silva", "total": 90})));
    let bind = async || TcpListener::bind(SHOP_ADDRESS).await.ok();
    tokio::spawn(forward(eventually("the shop's port is free", bind).await, shop.address));

    let released = root().join("tests/released");
    if std::env::var_os("UPDATE_RELEASED").is_some() {
        store(&released.join(env!("CARGO_PKG_VERSION"))).await;
    }
    let entries = fs::read_dir(released).unwrap().map(|entry| entry.unwrap().path());
    let versions: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!versions.is_empty());
    for version in versions {
        println!("checking {}", version.display());
        check(&version, &shop).await;
    }
}

async fn forward(listener: TcpListener, to: SocketAddr) {
    while let Ok((mut client, _)) = listener.accept().await {
        tokio::spawn(async move {
            tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(to).await?).await
        });
    }
}

/// Writes this version's data, and what the service answers about it.
async fn store(dir: &Path) {
    let config = SHOP.replace("${UPSTREAM}", &format!("http://{SHOP_ADDRESS}")) + MORE_CONFIG;
    let app = TestApp::start(&config).await;
    let all = app.key(&["editor", "orchestrator", "operator", "auditor", "admin"]).await;
    let mut paths = work(&all).await;
    let pending = propose(&all).await.expect(202);
    paths.push(format!("/calls/{}", pending.id()));
    // So that no check depends on the day that it runs.
    let postpone = "UPDATE calls SET deadline = '2999-01-01Z' WHERE status = 'pending';
                    UPDATE blobs SET expires_at = '2999-01-01Z'";
    app.journal_db.execute(postpone).await.unwrap();

    let opened = open_all(&all, &app.records().await).await;
    let mut answers = Map::new();
    for path in paths {
        answers.insert(path.clone(), all.get(&path).await.expect(200).json);
    }
    let expected =
        json!({"key": all.key, "token": pending.token(), "answers": answers, "opened": opened});
    fs::create_dir_all(dir).unwrap();
    let write = |name: &str, text: &str| fs::write(dir.join(name), text).unwrap();
    write("expected.json", &format!("{expected:#}\n"));
    write("countersign.yaml", config.trim_start());
    write("master.key", &app.master_key);
    write("verifier.key", &all.get("/journal/key").await.expect(200).text);
    write("checkpoint.txt", &all.get("/journal/checkpoint").await.expect(200).text);
    write("export.ndjson", &app.verify().await);
    app.kill();
    write("journal.sql", &portable_dump(&app.journal_db).await);
    write("keyring.sql", &portable_dump(&app.keyring_db).await);
}

/// Leaves one of each thing that is stored, and gives the paths that show them.
async fn work(all: &Client) -> Vec<String> {
    let admission = json!({"run": "done", "user": "alice", "case": "ticket-9", "input": "Refund."});
    all.post("/runs", admission).await.expect(201);
    let (order, in_run) = (json!({"id": "A-17"}), json!({"run": "done"}));
    let read = succeeded(all.dispatch_with("get_order", order.clone(), in_run.clone()).await);
    let write = all.dispatch_with("refund_order", json!({"id": "A-17", "amount": 40}), in_run);
    let write = succeeded(all.approve(write.await.id()).await);
    all.post("/runs/done/seal", json!({"outcome": "refunded"})).await.expect(200);
    let withheld = succeeded(all.dispatch("list_orders", json!({})).await);
    assert_eq!(withheld["truncated"], true);

    let erased = succeeded(all.acting_for("bob").dispatch("get_order", order).await);
    let receipt = all.post("/erasures", json!({"user": "bob", "reason": "He asked."})).await;
    for change in [
        all.post("/holds", json!({"user": "alice", "reason": "A court order."})),
        all.put("/agents/support", json!({"tools": ["get_order", "refund_order"]})),
        all.put("/halts/close_shop", json!({"reason": "Not today."})),
    ] {
        let answer = change.await;
        assert!(answer.status < 300, "{answer:?}");
    }
    let calls = [&read, &write, &withheld, &erased].map(|call| format!("/calls/{}", call.id()));
    let others =
        [format!("/calls/{}/result", withheld.id()), format!("/erasures/{}", receipt.id())];
    let lists = ["/runs", "/holds", "/agents", "/halts", "/keys"].map(String::from);
    [&calls[..], &others, &lists].concat()
}

fn propose(all: &Client) -> Request {
    all.dispatch("refund_order", json!({"id": "B-2", "amount": 7.5}))
}

/// A dump without the lines that only some versions of PostgreSQL understand.
async fn portable_dump(database: &Database) -> String {
    let recent = ["\\restrict ", "\\unrestrict ", "SET transaction_timeout "];
    let is_portable = |line: &&str| !recent.iter().any(|start| line.starts_with(start));
    database.dump().await.split_inclusive('\n').filter(is_portable).collect()
}

/// Opens the runs of `records`, and gives their records in order.
async fn open_all(admin: &Client, records: &[Value]) -> Vec<Value> {
    let runs: BTreeSet<_> = records.iter().map(|record| record["run"].as_str().unwrap()).collect();
    let mut opened = Vec::new();
    // Each opening adds a record to `_org`, which therefore comes last.
    for run in runs.into_iter().filter(|run| *run != "_org").chain(["_org"]) {
        let page = admin.post("/journal/open", json!({"run": run, "reason": "A check."})).await;
        opened.extend_from_slice(page.expect(200)["records"].as_array().unwrap());
    }
    opened.sort_by_key(|record| record["index"].as_u64());
    opened
}

async fn check(dir: &Path, shop: &Upstream) {
    let read = |name: &str| fs::read_to_string(dir.join(name)).unwrap();
    let expected: Value = serde_json::from_str(&read("expected.json")).unwrap();
    let app = TestApp::start(&read("countersign.yaml")).await;
    app.kill();
    app.journal_db.restore(&read("journal.sql")).await;
    app.keyring_db.restore(&read("keyring.sql")).await;
    let workspace = app.workspace.clone().env("COUNTERSIGN_MASTER_KEY", read("master.key"));
    let server = Server::start(&workspace, &[]).await;
    let all = server.client(expected["key"].as_str().unwrap());

    for (path, answer) in expected["answers"].as_object().unwrap() {
        assert_holds(&all.get(path).await.expect(200).json, answer, path);
    }
    let (records, old_export) = (expected["opened"].as_array().unwrap(), read("export.ndjson"));
    assert_eq!(records.len(), old_export.lines().count() - 1);
    let opened = open_all(&all, records).await;
    assert_holds(&json!(opened[..records.len()]), &expected["opened"], "opened");

    assert_eq!(propose(&all).await.expect(202).token(), expected["token"]);
    succeeded(all.post("/approvals/redeem", json!({"token": expected["token"]})).await);
    let sent = shop.requests().pop().unwrap();
    assert_eq!((&*sent.target, sent.json()), ("/orders/B-2/refunds", json!({"amount": 7.5})));
    let order = json!({"id": "A-17"});
    succeeded(all.dispatch_with("get_order", order.clone(), json!({"agent": "support"})).await);
    let late = all.dispatch_with("get_order", order, json!({"run": "done"})).await;
    assert_eq!(late.problem(409), "run_closed");
    assert_eq!(ending(&all.dispatch("close_shop", json!({})).await), ("failed", "unavailable"));
    let erasure = all.post("/erasures", json!({"user": "alice", "reason": "She asked."})).await;
    assert_eq!(erasure.problem(409), "legal_hold");

    workspace.write("since", read("checkpoint.txt"));
    let key = read("verifier.key");
    for export in [old_export, all.get("/journal/export").await.expect(200).text] {
        workspace.write("export", export);
        workspace.run(&["verify", "export", "--key", &key, "--since", "since"]).await.success();
    }
}

/// Equality, except that a later version may add fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, field) in fields {
                assert_holds(&now[name], field, &format!("{place}.{name}"));
            }
        }
        (Value::Array(items), Value::Array(kept)) if items.len() == kept.len() => {
            for (n, (item, kept)) in items.iter().zip(kept).enumerate() {
                assert_holds(item, kept, &format!("{place}[{n}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}
