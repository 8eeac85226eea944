//! A start that fails says what is wrong, where, and what to do.

use std::{fs, net::TcpListener};

use super::{data_dir::DataDir, database::workspace_on};
use crate::support::{Postgres, Workspace};

const SERVE: &[&str] = &["serve", "--listen", "127.0.0.1:0"];

#[track_caller]
fn assert_says_once(error: &str, parts: &[&str]) {
    for part in parts {
        assert_eq!(error.matches(part).count(), 1, "`{part}` in: {error}");
    }
}

#[tokio::test]
async fn a_database_that_cannot_be_used_is_named_with_the_remedy() {
    let database = Postgres::shared().await.database().await;
    let (url, password) = (database.url(), database.cluster.password());
    let refusal = async |url: String| {
        let error = workspace_on(url).await.run(SERVE).await.failure();
        assert!(error.contains("DATABASE_URL") && !error.contains(password), "{error}");
        error
    };
    let absent = refusal(url.replace(&database.name, "absent")).await;
    assert_says_once(&absent, &["127.0.0.1:", "does not exist", "CREATE DATABASE"]);
    let stranger = refusal(url.replace("//postgres:", "//stranger:"));
    assert_says_once(&stranger.await, &["check the URL's user and password"]);
    assert_says_once(&refusal(url.replace("=disable", "=off")).await, &["\"off\""]);
    let slash = refusal(url.replace(password, &format!("x/{password}"))).await;
    assert_says_once(&slash, &["percent-encoded"]);

    database.execute("CREATE TABLE orgs ()").await.unwrap();
    assert_says_once(&refusal(url.clone()).await, &["already exists", "a database of its own"]);
}

#[tokio::test]
async fn a_database_of_a_later_release_is_not_served() {
    let database = Postgres::shared().await.database().await;
    let workspace = workspace_on(database.url()).await;
    workspace.admin_key("acme", &[]).await;
    let later =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 VALUES (9999, 'later', true, '', 0)";
    database.execute(later).await.unwrap();
    assert_says_once(&workspace.run(SERVE).await.failure(), &["run that release or a later one"]);
}

#[tokio::test]
async fn a_command_on_existing_data_does_not_make_an_empty_database() {
    let workspace = Workspace::new();
    for command in [
        &["after-restore"][..],
        &["rotate-master-key"],
        &["export", "--org", "acme"],
        &["keys", "list"],
    ] {
        let error = workspace.run(&[command, &["--data-dir", "typo"]].concat()).await.failure();
        assert_says_once(&error, &["no database in typo", "--data-dir", "DATABASE_URL"]);
    }
    assert!(!workspace.path("typo").exists());
}

#[tokio::test]
async fn a_lost_master_key_is_not_replaced() {
    let data = DataDir::new();
    data.workspace.admin_key("acme", &data.args()).await;
    let (file, list) =
        (data.path.join("master.key"), [&["keys", "list"], &data.args()[..]].concat());
    let key = fs::read_to_string(&file).unwrap();
    fs::remove_file(&file).unwrap();

    let error = data.workspace.run(&list).await.failure();
    assert_says_once(&error, &["master.key is missing", "restore that file"]);
    assert!(!file.exists());
    let given = data.workspace.clone().env("COUNTERSIGN_MASTER_KEY", key);
    assert!(given.run(&list).await.success().contains("acme"));
}

#[tokio::test]
async fn a_taken_port_and_an_unwritable_directory_name_their_option() {
    let workspace = Workspace::new();
    let file = workspace.write("countersign.yaml", "tools: {}");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let error = workspace.run(&["serve", "--listen", &address]).await.failure();
    assert_says_once(&error, &[&address, "in use", "--listen"]);

    let dir = file.join("data");
    for demo in [&[][..], &["--demo"]] {
        let serve = [SERVE, demo, &["--data-dir", dir.to_str().unwrap()]].concat();
        assert_says_once(&workspace.run(&serve).await.failure(), &["cannot write", "--data-dir"]);
    }
}
