//! With `DATABASE_URL`: master keys, TLS, and a pool of one.

use futures_util::future::join_all;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use serde_json::json;

use crate::support::{Postgres, SHOP, Server, TestApp, Workspace, free_port, until};

const SERVE: &[&str] = &["serve", "--listen", "127.0.0.1:0"];
const MASTER_KEY: &str = "COUNTERSIGN_MASTER_KEY";

#[tokio::test]
async fn only_the_right_master_key_boots() {
    let app = TestApp::start(SHOP).await;
    let other = app.run(&["keygen"]).await.success();
    let keyless = app.workspace.clone().without_env(MASTER_KEY);

    let error = keyless.run(SERVE).await.failure();
    assert!(error.contains(MASTER_KEY), "{error}");
    for wrong in [other.trim(), "hunter2"] {
        let error = keyless.clone().env(MASTER_KEY, wrong).run(SERVE).await.failure();
        assert!(error.to_lowercase().replace('_', " ").contains("master key"), "{error}");
        assert!(!error.contains(wrong), "{error}");
    }

    keyless.write("key", format!("\u{feff}{}\r\n", app.master_key));
    let from_file = Server::start(&keyless.env("COUNTERSIGN_MASTER_KEY_FILE", "key"), &[]).await;
    app.admin.at(&from_file).create_key(json!({"roles": ["editor"]})).await;
}

#[tokio::test]
async fn a_journal_does_not_boot_on_a_key_store_that_is_not_its_own() {
    const KEYRING_URL: &str = "COUNTERSIGN_KEYRING_URL";
    let app = TestApp::start(SHOP).await;
    let unused = Postgres::shared().await.database().await;
    let elsewhere = workspace_on(unused.url()).await.env(MASTER_KEY, &app.master_key);
    drop(Server::start(&elsewhere, &[]).await);

    let forgotten = app.workspace.clone().without_env(KEYRING_URL);
    for workspace in [forgotten.clone().env(KEYRING_URL, unused.url()), forgotten] {
        let error = workspace.run(SERVE).await.failure();
        assert!(error.contains(KEYRING_URL) && error.contains("has orgs"), "{error}");
    }
    let stray = "SELECT count(*) FROM pg_namespace WHERE nspname = 'keyring'";
    assert_eq!(app.journal_db.count(stray).await, 0);
    app.verify().await;
}

pub async fn workspace_on(url: String) -> Workspace {
    let workspace = Workspace::new().env("DATABASE_URL", url);
    workspace.write("countersign.yaml", "tools: {}");
    let key = workspace.run(&["keygen"]).await.success();
    workspace.env(MASTER_KEY, key.trim())
}

#[tokio::test]
async fn an_unreachable_database_stops_the_boot_without_showing_its_password() {
    let url = format!("postgres://app:hunter2@127.0.0.1:{}/journal", free_port());
    let error = workspace_on(url).await.run(SERVE).await.failure();
    assert!(error.contains("refused") && !error.contains("hunter2"), "{error}");
}

#[tokio::test]
async fn replicas_that_start_together_on_one_empty_database_agree() {
    let database = Postgres::shared().await.database().await;
    let workspace = workspace_on(database.url()).await;
    let replicas = join_all([(); 3].map(|()| Server::start(&workspace, &[]))).await;
    let key = workspace.admin_key("acme", &[]).await;
    for replica in &replicas {
        replica.client(&key).create_key(json!({"roles": ["editor"]})).await;
    }
}

fn authority() -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

#[tokio::test]
async fn a_database_that_demands_tls_is_reached_only_under_its_own_authority() {
    let (trusted, key) = (authority(), KeyPair::generate().unwrap());
    let names = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let postgres = Postgres::start().await;
    let database = postgres.database().await;
    postgres.crash().await;
    postgres.write("server.crt", &names.signed_by(&key, &trusted).unwrap().pem());
    postgres.write("server.key", &key.serialize_pem());
    postgres.write("pg_hba.conf", "hostssl all all 127.0.0.1/32 md5\n");
    postgres.configure("ssl = on");
    postgres.boot().await;
    let url = database.url().replace("sslmode=disable", "sslmode=verify-full&sslrootcert=ca.pem");
    let workspace = workspace_on(url).await;

    workspace.write("ca.pem", authority().pem());
    let error = workspace.run(SERVE).await.failure();
    assert!(error.contains("certificate"), "{error}");

    workspace.write("ca.pem", trusted.pem());
    let server = Server::start(&workspace, &[]).await;
    server.client(&workspace.admin_key("acme", &[]).await).get("/me").await.expect(200);
}

#[tokio::test]
async fn a_pool_of_one_connection_serves_concurrent_calls() {
    let app = TestApp::builder(SHOP).env("COUNTERSIGN_POOL_SIZE", "1").start().await;
    let client = app.key(&["orchestrator", "operator", "auditor"]).await;
    join_all((0..16).map(async |n| {
        let client = client.acting_for(&format!("user-{n}"));
        let call = client.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
        let waiter = client.get(&format!("/calls/{}?wait=60", call.id())).spawn();
        client.dispatch("get_order", json!({"id": "A"})).await.expect(200);
        client.get("/journal/export").await.expect(200);
        client.approve(call.id()).await.expect(200);
        assert_eq!(waiter.await.unwrap()["status"], "succeeded");
    }))
    .await;
    assert_eq!(app.upstream.count("POST"), 16);
}

#[tokio::test]
async fn a_request_that_hangs_up_mid_transaction_leaves_no_lock() {
    let app = TestApp::builder(SHOP).env("COUNTERSIGN_POOL_SIZE", "1").proxied().start().await;
    let client = app.key(&["orchestrator", "operator"]).await;
    // Another writer makes the first replica take the org's lock.
    let other = app.replica().await;
    client.at(&other).dispatch("get_order", json!({"id": "A"})).await.expect(200);

    let trap = app.proxy().hold_transaction("ConfirmationIssued");
    let refund = || client.dispatch("refund_order", json!({"id": "A", "amount": 1}));
    let request = refund().spawn();
    trap.sprung().await;
    request.abort();
    assert!(request.await.unwrap_err().is_cancelled());
    trap.release();

    let open = "SELECT count(*) FROM pg_stat_activity
                WHERE datname = current_database() AND state LIKE 'idle in transaction%'";
    until("no transaction is open", async || app.journal_db.count(open).await == 0).await;
    let call = refund().await.expect(202);
    assert_eq!(client.at(&other).approve(call.id()).await["status"], "succeeded");
    app.verify().await;
}

/// The compose file serves it so.
#[tokio::test]
async fn the_demo_runs_on_outside_databases_and_its_keys_work_after_a_restart() {
    let app = TestApp::builder("tools: {}").args(&["--demo"]).start().await;
    app.restart().await;
    let file = std::fs::read_to_string(app.workspace.path(".countersign/demo.env")).unwrap();
    let keys: Vec<_> = file.lines().filter_map(|line| line.split_once("_KEY=")).collect();
    assert_eq!(keys.len(), 6, "one for each role");
    for (_, key) in keys {
        app.client(key).get("/me").await.expect(200);
    }
}
