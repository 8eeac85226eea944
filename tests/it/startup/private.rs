//! With no `DATABASE_URL`, the service runs its own PostgreSQL.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::Path,
};

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{ConnectOptions, postgres::PgConnectOptions};

use super::data_dir::DataDir;
use crate::support::{Client, Response, Workspace, until};

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

async fn propose(client: &Client, order: &str) -> Response {
    client.dispatch("refund_order", json!({"id": order, "amount": 40})).await.expect(202)
}

async fn assert_runs(client: &Client, call: &Response) {
    assert_eq!(client.approve(call.id()).await.expect(200)["status"], "succeeded");
}

#[tokio::test]
async fn an_ordinary_user_gets_a_durable_server_on_a_socket_that_stops_with_the_service() {
    let data = DataDir::at(Workspace::new().unprivileged(), "data");
    let server = data.serve().await;
    let client = data.client(&server).await;
    assert_runs(&client, &propose(&client, "A-1").await).await;

    let options = PgConnectOptions::new_without_pgpass().socket(data.cluster()).port(5432);
    let mut keyring = options.username("countersign").database("keyring").connect().await.unwrap();
    for (name, expected) in
        [("fsync", "on"), ("synchronous_commit", "on"), ("listen_addresses", "")]
    {
        let setting = sqlx::query_scalar::<_, String>("SELECT current_setting($1)").bind(name);
        assert_eq!(setting.fetch_one(&mut keyring).await.unwrap(), expected, "{name}");
    }
    assert_eq!(mode(&data.path.join("master.key")), 0o600);

    assert!(server.terminate().await.success());
    assert_eq!(data.postmaster(), None);
}

#[tokio::test]
async fn a_closed_directory_with_a_long_name_works_and_stays_closed() {
    let data = DataDir::at(Workspace::new(), &format!("{0}/{0}", "données d'été ".repeat(6)));
    fs::set_permissions(data.workspace.dir(), Permissions::from_mode(0o700)).unwrap();
    let server = data.serve().await;
    let client = data.client(&server).await;
    assert_runs(&client, &propose(&client, "A-1").await).await;

    // No other user can enter these, and the socket is below them.
    for dir in [data.workspace.dir(), &data.path, &data.path.join("postgres")] {
        assert_eq!(mode(dir), 0o700, "{dir:?}");
        assert_eq!(dir.metadata().unwrap().uid(), nix::unistd::geteuid().as_raw(), "{dir:?}");
    }
    assert!(data.cluster().join(".s.PGSQL.5432").exists());
    assert!(server.terminate().await.success());
    assert_eq!(data.postmaster(), None);
}

#[tokio::test]
async fn pending_calls_survive_kill_9_of_the_service_of_postgres_and_of_both() {
    let data = DataDir::new();
    let server = data.serve().await;
    let client = data.client(&server).await;

    let (call, postmaster) = (propose(&client, "A-1").await, data.postmaster());
    server.restart().await;
    assert_eq!(data.postmaster(), postmaster, "the running server is adopted");
    assert_runs(&client, &call).await;

    let call = propose(&client, "A-2").await;
    data.kill_postmaster();
    until("PostgreSQL is started again", async || data.postmaster() != postmaster).await;
    until("the call can be read", async || client.call(call.id()).await.status == 200).await;
    assert_runs(&client, &call).await;

    let call = propose(&client, "A-3").await;
    server.kill();
    data.kill_postmaster();
    server.restart().await;
    assert_runs(&client, &call).await;

    assert_eq!(data.upstream.count("POST"), 3);
    assert!(server.terminate().await.success());
    assert_eq!(data.postmaster(), None);
}

#[tokio::test]
async fn commands_share_one_server_and_the_last_to_leave_stops_it() {
    let data = DataDir::new();
    let args = data.args();
    let keys = join_all(["a", "b", "c"].map(|org| data.workspace.admin_key(org, &args))).await;
    assert_eq!(data.postmaster(), None);

    let first = data.serve().await;
    let (second, postmaster) = (data.serve().await, data.postmaster());
    assert!(first.terminate().await.success());
    assert_eq!(data.postmaster(), postmaster, "the one that started it leaves it running");
    for key in keys {
        second.client(&key).create_key(json!({"roles": ["editor"]})).await;
    }
    assert!(second.terminate().await.success());
    assert_eq!(data.postmaster(), None);
}

#[tokio::test]
async fn a_cluster_that_cannot_start_says_why() {
    let data = DataDir::new();
    data.workspace.admin_key("acme", &data.args()).await;
    let serve = [&["serve", "--listen", "127.0.0.1:0"], &data.args()[..]].concat();

    fs::write(data.cluster().join("postgresql.auto.conf"), "shared_buffers = plenty").unwrap();
    let error = data.workspace.run(&serve).await.failure();
    assert!(error.contains("shared_buffers"), "{error}");

    fs::write(data.cluster().join("PG_VERSION"), "99\n").unwrap();
    let error = data.workspace.run(&serve).await.failure();
    assert!(error.contains("written by PostgreSQL 99"), "{error}");
}
