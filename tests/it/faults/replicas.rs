//! What one replica has answered binds the others.

use serde_json::json;

use super::bank::Bank;

#[tokio::test]
async fn a_revoked_key_is_dead_on_every_replica_once_the_revocation_has_answered() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    for by_command in [false, true] {
        let call = bank.propose("pay").await;
        let doomed = bank.key(&["orchestrator", "operator"]).await.at(&other);
        // Constant use keeps the other replica's view of the key as fresh as it can be.
        let busy = doomed.clone();
        let user = tokio::spawn(async move { while busy.get("/me").await.status == 200 {} });
        doomed.get("/tools").await.expect(200);

        if by_command {
            bank.run(&["keys", "revoke", "--org", "acme", &doomed.key_id]).await.success();
        } else {
            bank.admin.delete(&format!("/keys/{}", doomed.key_id)).await.expect(204);
        }
        doomed.get("/tools").await.expect(401);
        doomed.dispatch("balance", json!({})).await.expect(401);
        doomed.approve(call.id()).await.expect(401);
        user.await.unwrap();
    }
    assert_eq!(bank.upstream.count(""), 0);
}

#[tokio::test]
async fn a_replica_cut_off_from_the_database_does_not_honour_a_revoked_key() {
    let bank = Bank::open().await;
    let direct = bank.workspace.clone().env("DATABASE_URL", bank.journal_db.url());
    let direct = direct.env("COUNTERSIGN_KEYRING_URL", bank.keyring_db.url());
    let connected = crate::support::Server::start(&direct, &[]).await;
    bank.bot.get("/tools").await.expect(200);

    bank.proxy().refuse();
    bank.admin.at(&connected).delete(&format!("/keys/{}", bank.bot.key_id)).await.expect(204);
    assert_eq!(bank.bot.get("/tools").await.problem(503), "unavailable");
}

#[tokio::test]
async fn a_halt_binds_every_replica_once_it_has_answered() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let (call, operator) = (bank.propose("pay").await, bank.operator.at(&other));
    operator.get("/tools").await.expect(200);
    assert!(bank.operator.put("/halts/*", json!({})).await.status < 300);
    assert_eq!(operator.approve(call.id()).await.problem(409), "halted");
    assert_eq!(bank.upstream.count(""), 0);
}

#[tokio::test]
async fn a_waiter_hears_of_a_decision_on_another_replica() {
    let bank = Bank::open().await;
    let other = bank.replica().await;
    let (approved, denied) = (bank.propose("pay").await, bank.propose("pay").await);
    let wait = |id, seconds| bank.bot.at(&other).get(&format!("/calls/{id}?wait={seconds}"));
    let waiters = [wait(approved.id(), 60).spawn(), wait(denied.id(), 60).spawn()];
    assert_eq!(wait(approved.id(), 1).await["status"], "pending");

    bank.operator.approve(approved.id()).await.expect(200);
    bank.operator.deny(denied.id()).await.expect(200);
    for (waiter, status) in waiters.into_iter().zip(["succeeded", "denied"]) {
        let heard = tokio::time::timeout(std::time::Duration::from_secs(30), waiter).await;
        assert_eq!(heard.expect("the waiter heard nothing").unwrap()["status"], status);
    }
}
