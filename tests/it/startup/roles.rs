//! The least-privilege grants of `docs/deployment.md`, as written there.

use serde_json::json;
use sqlx::{Connection, PgConnection};

use crate::support::{Answer, SHOP, Server, TestApp};

const MANUAL: &str = include_str!("../../../docs/deployment.md");

#[tokio::test]
async fn the_documented_role_can_do_everything_but_change_the_journal() {
    let app = TestApp::start(SHOP).await;
    app.kill();
    let (role, password) = (format!("{}_service", app.journal_db.name), uuid::Uuid::new_v4());
    let create = format!("CREATE ROLE {role} LOGIN PASSWORD '{password}'");
    app.journal_db.execute(&create).await.unwrap();
    let mut blocks = MANUAL.split("```sql").skip(1).filter_map(|rest| rest.split("```").next());
    let mut urls = Vec::new();
    for database in [&app.journal_db, &app.keyring_db] {
        let grants = blocks.next().unwrap().replace("countersign_service", &role);
        database.execute(&grants).await.unwrap();
        let superuser = format!("postgres:{}", database.cluster.password());
        urls.push(database.url().replace(&superuser, &format!("{role}:{password}")));
    }
    let keys = format!("{},{}", app.run(&["keygen"]).await.success().trim(), app.master_key);
    let workspace = (app.workspace.clone())
        .env("DATABASE_URL", &urls[0])
        .env("COUNTERSIGN_KEYRING_URL", &urls[1])
        .env("COUNTERSIGN_MASTER_KEY", keys);
    let hook = r#"{ org: other, url: "${UPSTREAM}/hook", format: slack, events: [call.pending] }"#;
    workspace.write("countersign.yaml", format!("{SHOP}webhooks: [{hook}]"));

    let server = Server::start(&workspace, &[]).await;
    let admin = server.client(&workspace.admin_key("other", &[]).await);
    let roles = ["editor", "orchestrator", "operator", "auditor", "admin"];
    let all = admin.create_key(json!({"roles": roles})).await;
    app.upstream.on("GET", Answer::json(json!("withheld".repeat(10_000))));
    let read = all.dispatch_with("get_order", json!({"id": "A"}), json!({"run": "r"})).await;
    assert_eq!(read["truncated"], true);
    let call = all.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
    assert_eq!(all.approve(call.id()).await["status"], "succeeded");
    let alice = json!({"user": "alice", "reason": "A lawsuit."});
    for request in [
        all.post("/holds", alice.clone()),
        all.delete("/holds").json(&alice),
        all.put("/agents/support", json!({"tools": ["get_order"]})),
        all.put("/halts/*", json!({})),
        all.post("/runs/r/seal", json!({"outcome": "done"})),
        all.post("/erasures", alice.clone()),
        all.get("/journal/checkpoint"),
        admin.delete(&format!("/keys/{}", all.key_id)),
    ] {
        let answer = request.await;
        assert!(answer.status < 300, "{answer:?}");
    }
    workspace.run(&["rotate-master-key"]).await.success();
    workspace.run(&["after-restore"]).await.success();
    app.upstream.received(3).await;
    assert!(server.terminate().await.success());
    assert!(!server.logs().contains("permission denied"), "{}", server.logs());

    let mut connection = PgConnection::connect(&urls[0]).await.unwrap();
    for change in [
        "DELETE FROM journal",
        "UPDATE journal SET record = ''",
        "ALTER TABLE journal DISABLE TRIGGER append_only",
        "DROP TABLE journal CASCADE",
    ] {
        let error = sqlx::raw_sql(change).execute(&mut connection).await.unwrap_err();
        const INSUFFICIENT_PRIVILEGE: &str = "42501";
        assert_eq!(error.as_database_error().unwrap().code().unwrap(), INSUFFICIENT_PRIVILEGE);
    }
}
