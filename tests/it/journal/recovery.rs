//! Keys under crashes, restores, races and rotation.

use futures_util::future::join_all;
use serde_json::json;
use sqlx::Executor;

use crate::gate::desk::{Desk, succeeded};
use crate::support::{Server, Workspace, until};

const MASTER_KEY: &str = "COUNTERSIGN_MASTER_KEY";

/// A new master key, and environments with both keys and with the new one alone.
async fn new_master_key(desk: &Desk) -> (String, Workspace, Workspace) {
    let new = desk.run(&["keygen"]).await.success().trim().to_owned();
    let both = desk.workspace.clone().env(MASTER_KEY, format!("{new},{}", desk.master_key));
    (new.clone(), both, desk.workspace.clone().env(MASTER_KEY, new))
}

#[tokio::test]
async fn an_erasure_that_a_crash_interrupts_is_finished() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({})).await;
    let mut key_store = desk.keyring_db.connect().await;
    key_store.execute("BEGIN; LOCK TABLE keyring.keys IN SHARE MODE").await.unwrap();
    let erasure = tokio::spawn(desk.erase(json!({"user": "alice"})).try_send());
    until("it has begun", async || desk.kinds("kind=ErasureRequested").await.len() == 1).await;
    desk.kill();
    erasure.await.unwrap().unwrap_err();
    let others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                  WHERE datname = current_database() AND pid <> pg_backend_pid(); ROLLBACK";
    key_store.execute(others).await.unwrap();

    desk.restart().await;
    assert!(desk.is_erased(&call).await);
    until("it is finished", async || desk.kinds("kind=Erased").await.len() == 1).await;
    let erased = desk.journal("kind=Erased").await.remove(0);
    let receipt = desk.admin.get(&format!("/erasures/{}", erased["erasure"].as_str().unwrap()));
    let receipt = receipt.await.expect(200);
    assert_eq!((receipt.str("/state"), &receipt["callsCancelled"]), ("erased", &json!(1)));
    desk.verify().await;
}

#[tokio::test]
async fn an_old_journal_beside_the_present_key_store_stays_unreadable() {
    let desk = Desk::open().await;
    let hers = desk.write(json!({"to": "Ana"}), json!({})).await;
    let his = desk.write(json!({}), json!({"user": "bob"})).await;
    let backup = desk.journal_db.dump().await;
    desk.erase(json!({"user": "alice"})).await.expect(200);
    desk.kill();
    desk.journal_db.restore(&backup).await;
    desk.restart().await;
    for request in [desk.bot.call(hers.id()), desk.open_records(json!({"call": hers.id()}))] {
        assert_eq!(request.await.problem(503), "key_unavailable");
    }
    assert!(!desk.is_erased(&his).await);
}

#[tokio::test]
async fn an_old_key_store_is_erased_again_and_is_useless_after_a_rotation() {
    let desk = Desk::open().await;
    let call = desk.write(json!({}), json!({})).await;
    let backup = desk.keyring_db.dump().await;
    let receipt = desk.erase(json!({"user": "alice"})).await.expect(200);
    let keys = || desk.keyring_db.count("SELECT count(*) FROM keyring.keys");
    let living = keys().await;
    desk.kill();
    desk.keyring_db.restore(&backup).await;
    assert!(keys().await > living);
    desk.restart().await;
    assert!(desk.is_erased(&call).await);
    until("the keys are destroyed again", async || keys().await == living).await;

    desk.kill();
    let (_, both, new) = new_master_key(&desk).await;
    both.run(&["rotate-master-key"]).await.success();
    let rotated = Server::start(&new, &[]).await;
    let receipt = desk.admin.at(&rotated).get(&format!("/erasures/{}", receipt.id())).await;
    assert_eq!(receipt["state"], "rotated");
    drop(rotated);
    desk.keyring_db.restore(&backup).await;
    let refusal = new.run(&["serve", "--listen", "127.0.0.1:0"]).await.failure();
    assert!(refusal.contains("master key"), "{refusal}");
}

#[tokio::test]
async fn first_calls_that_race_on_two_replicas_during_a_rotation_share_one_key() {
    let desk = Desk::open().await;
    let early = desk.propose(json!({}), json!({})).await;
    let verifier = desk.auditor.get("/journal/key").await.expect(200).text;
    let (key, both, new) = new_master_key(&desk).await;
    desk.kill();
    let file = desk.workspace.write("master.key", &desk.master_key);
    let from_file = (desk.workspace.clone().without_env(MASTER_KEY))
        .env("COUNTERSIGN_MASTER_KEY_FILE", file.to_str().unwrap());
    let replicas = join_all([&both, &from_file].map(|env| Server::start(env, &[]))).await;
    desk.workspace.write("master.key", format!("{key},{}\r\n", desk.master_key));
    let first_call = async |n: usize| {
        let bots = replicas.iter().map(|it| desk.bot.at(it).acting_for(&format!("user-{n}")));
        let calls = join_all(bots.map(|bot| bot.dispatch("send", json!({})).into_future())).await;
        assert_eq!((calls[0].status, calls[0].id()), (202, calls[1].id()), "{calls:#?}");
    };
    let mut users = 0;
    let mut rotation = Box::pin(both.run(&["rotate-master-key"]));
    while futures_util::poll!(&mut rotation).map(|output| output.success()).is_pending() {
        first_call(users).await;
        users += 1;
    }
    first_call(users).await;
    drop(replicas);

    let refusal = desk.run(&["serve", "--listen", "127.0.0.1:0"]).await.failure();
    assert!(refusal.contains("master key"), "{refusal}");
    let rotated = Server::start(&new, &[]).await;
    let operator = desk.operator.at(&rotated);
    let calls = operator.list("/approvals", "approvals").await;
    assert_eq!(calls.iter().filter(|call| call["user"].is_string()).count(), users + 2);
    succeeded(operator.approve(early.id()).await);
    assert_eq!(desk.auditor.at(&rotated).get("/journal/key").await.text, verifier);
}

#[tokio::test]
async fn a_repeated_erasure_is_not_called_done_while_the_keys_stand() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({})).await;
    let refuse = "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';
                  CREATE TRIGGER refuse BEFORE DELETE ON keyring.keys FOR EACH ROW EXECUTE FUNCTION refuse()";
    desk.keyring_db.execute(refuse).await.unwrap();
    for _ in 0..2 {
        let answer = desk.erase(json!({"user": "alice"})).await;
        assert!(answer.status >= 500, "{answer:?}");
    }
    desk.keyring_db.execute("DROP TRIGGER refuse ON keyring.keys").await.unwrap();
    until("both are finished", async || desk.kinds("kind=Erased").await.len() == 2).await;
    desk.erase(json!({"user": "alice"})).await.problem(404);
}

#[tokio::test]
async fn no_rotation_can_begin_while_another_is_storing_keys() {
    let desk = Desk::open().await;
    let (_, both, _) = new_master_key(&desk).await;
    desk.kill();
    let mut key_store = desk.keyring_db.connect().await;
    key_store.execute("BEGIN; LOCK keyring.keys IN SHARE MODE").await.unwrap();
    let rotation = tokio::spawn(async move { both.run(&["rotate-master-key"]).await });
    let waiting = "SELECT count(*) FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock'";
    until("it stores keys", async || desk.keyring_db.count(waiting).await == 1).await;
    let begin_another = "LOCK keyring.masters IN EXCLUSIVE MODE NOWAIT";
    let refusal = key_store.execute(begin_another).await.unwrap_err().to_string();
    assert!(refusal.contains("could not obtain lock"), "{refusal}");
    drop(key_store);
    rotation.await.unwrap().success();
}
