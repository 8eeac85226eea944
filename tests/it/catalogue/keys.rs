//! API keys, by route and by command.

use serde_json::json;

use crate::gate::desk::{Desk, column, find};
use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn a_key_is_shown_once_and_is_dead_everywhere_once_revoked() {
    let desk = Desk::open().await;
    let spec = json!({"name": "phone", "roles": ["orchestrator", "approver"], "user": "alice"});
    let made = desk.admin.post("/keys", spec).await.expect(201);
    let replica = desk.replica().await;
    let key = replica.client(made.str("/key"));
    let me = json!({"org": "acme", "id": made.id(), "name": "phone",
                    "roles": ["orchestrator", "approver"], "user": "alice"});
    assert_eq!(key.get("/me").await.expect(200).json, me);

    let keys = desk.admin.list("/keys?limit=2", "keys").await;
    assert_eq!(keys.len(), 5);
    assert_eq!((&keys[4]["id"], &keys[4]["user"]), (&me["id"], &me["user"]));
    let stored = [desk.journal_db.dump().await, desk.keyring_db.dump().await, desk.logs()];
    for text in stored.iter().chain([&json!(keys).to_string()]) {
        assert!(!text.contains(&key.key));
    }

    let call = desk.propose(json!({}), json!({})).await;
    desk.admin.delete(&format!("/keys/{}", made.id())).await.expect(204);
    for request in [key.get("/me"), key.approve(call.id()), key.dispatch("search", json!({}))] {
        assert_eq!(request.await.problem(401), "unauthenticated");
    }
    assert_eq!(desk.upstream.count(""), 0);
    let records = desk.journal("run=_org").await;
    assert_eq!(find(&records, "KeyRevoked")["key"], made["id"]);

    for bad in [
        json!({"name": "k", "roles": []}),
        json!({"name": "k", "roles": ["root"]}),
        json!({"name": "", "roles": ["editor"]}),
        json!({"name": "k".repeat(257), "roles": ["editor"]}),
        json!({"name": "k", "roles": ["editor"], "org": "other"}),
    ] {
        assert_eq!(desk.admin.post("/keys", bad).await.problem(422), "invalid_request");
    }
}

#[tokio::test]
async fn the_command_line_creates_lists_and_revokes_keys() {
    let app = TestApp::start(SHOP).await;
    let create =
        "keys create --org acme --name cli --role editor --role auditor --user bob --agent a";
    let stdout = app.run(&Vec::from_iter(create.split(' '))).await.success();
    let key = app.client(stdout.strip_suffix('\n').unwrap());
    let me = key.get("/me").await.expect(200);
    assert_eq!(me["roles"], json!(["editor", "auditor"]));
    assert_eq!([me.str("/user"), me.str("/agent")], ["bob", "a"]);
    assert_eq!(column(&app.admin.list("/keys", "keys").await, "name"), ["first", "cli"]);

    let list = app.run(&["keys", "list", "--org", "acme"]).await.success();
    assert!(list.contains(me.id()) && list.contains("cli") && !list.contains(&key.key), "{list}");
    app.run(&["keys", "revoke", "--org", "acme", me.id()]).await.success();
    key.get("/me").await.problem(401);

    let typo = app.run(&["keys", "list", "--org", "acne"]).await.failure();
    assert!(typo.contains("org"), "{typo}");
    let role = app.run(&["keys", "create", "--org", "o", "--name", "n", "--role", "root"]).await;
    assert!(role.failure().contains("orchestrator"));
}
