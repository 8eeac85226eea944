//! A restore revives calls that were already spent.

use serde_json::json;

use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn after_restore_expires_the_revived_calls_of_every_org() {
    let app = TestApp::start(SHOP).await;
    let roles = json!({"roles": ["orchestrator", "operator"]});
    let mut calls = Vec::new();
    for admin in [app.admin.clone(), app.org("other").await] {
        let client = admin.create_key(roles.clone()).await;
        let call = client.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
        calls.push((client, call.expect(202)));
    }
    let backup = app.journal_db.dump().await;
    for (client, call) in &calls {
        client.approve(call.id()).await.expect(200);
    }

    app.kill();
    app.journal_db.restore(&backup).await;
    for count in [2, 0] {
        let said = app.run(&["after-restore"]).await.success();
        assert!(said.contains(&format!("Pending calls expired: {count}.")), "{said}");
    }
    app.restart().await;

    for (client, call) in &calls {
        let refused = client.approve(call.id()).await.expect(409);
        assert_eq!(refused["call"]["status"], "expired");
        let token = json!({"token": call.token(), "user": "alice"});
        client.post("/approvals/redeem", token).await.expect(404);
    }
    assert_eq!(app.upstream.count("POST"), 2);
    app.verify().await;
}
