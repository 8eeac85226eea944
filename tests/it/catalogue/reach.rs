//! What lies beyond a credential's org, user or agent does not exist for it.

use serde_json::{Value, json};

use crate::gate::desk::{Desk, column, ending, succeeded};
use crate::support::{Client, Request};

fn requests_about(client: &Client, call: &str, run: &str) -> Vec<Request> {
    let note = json!({"user": client.user, "records": [{"kind": "Note", "text": "x"}]});
    vec![
        client.call(call),
        client.get(&format!("/calls/{call}/result")),
        client.post_raw(&format!("/calls/{call}/cancel"), ""),
        client.get(&format!("/approvals/{call}")),
        client.approve(call),
        client.deny(call),
        client.get(&format!("/runs/{run}")),
        client.post(&format!("/runs/{run}/seal"), json!({"outcome": "done"})),
        client.post(&format!("/runs/{run}/cancel"), json!({})),
        client.post(&format!("/runs/{run}/takeover"), json!({})),
        client.post(&format!("/runs/{run}/budget"), json!({"calls": 1})),
        client.post(&format!("/runs/{run}/records"), note),
    ]
}

/// Asserts that each answer about a real call and run is that about ones which never were.
async fn assert_hidden(client: &Client, call: &str, run: &str) {
    let absent = requests_about(client, "01940000-0000-7000-8000-000000000000", "never");
    let mut real = requests_about(client, call, run);
    real.pop();
    for (real, absent) in real.into_iter().zip(absent) {
        assert_eq!(real.await.expect(404).text, absent.await.expect(404).text);
    }
}

#[tokio::test]
async fn nothing_crosses_orgs() {
    let desk = Desk::open().await;
    let call =
        desk.propose(json!({}), json!({"run": "r", "case": "c", "idempotencyKey": "k"})).await;
    let editor = desk.key(&["editor"]).await;
    editor.put("/agents/support", json!({"tools": ["send"]})).await.expect(201);
    desk.admin.post("/holds", json!({"case": "c", "reason": "court"})).await.expect(201);
    desk.read(json!({}), json!({"user": "bob"})).await;
    let receipt = desk.admin.post("/erasures", json!({"user": "bob", "reason": "asked"})).await;
    let before = desk.journal("").await;

    let roles = ["editor", "orchestrator", "approver", "operator", "auditor", "admin"];
    let other = desk.org("other").await.create_key(json!({"roles": roles})).await;
    assert_hidden(&other, call.id(), "r").await;
    for request in [
        other.get("/agents/support"),
        other.delete("/agents/support"),
        other.get("/tools?agent=support"),
        other.delete(&format!("/keys/{}", desk.bot.key_id)),
        other.get(&format!("/erasures/{}", receipt.id())),
        other.post(&format!("/calls/{}/reconcile", call.id()), json!({"disposition": "landed"})),
        other.post("/erasures", json!({"user": "alice", "reason": "x"})),
        other.post("/erasures", json!({"case": "c", "reason": "x"})),
        other.delete("/holds").json(&json!({"case": "c", "reason": "x"})),
    ] {
        assert_eq!(request.await.problem(404), "not_found");
    }
    for list in ["calls", "approvals", "runs", "agents", "holds"] {
        assert_eq!(other.list(&format!("/{list}"), list).await, [] as [Value; 0], "{list}");
    }
    assert_eq!(other.list("/keys", "keys").await.len(), 2);
    assert_eq!(column(&other.list("/journal", "records").await, "org"), ["other"; 2]);
    let opened = other.post("/journal/open", json!({"call": call.id(), "reason": "x"})).await;
    assert!(!opened.text.contains("ConfirmationIssued"), "{opened:?}");

    let namesake = json!({"run": "r", "case": "another", "idempotencyKey": "k"});
    assert_ne!(other.dispatch_with("send", json!({}), namesake).await.expect(202).id(), call.id());
    assert_eq!(desk.journal("").await, before);
}

#[tokio::test]
async fn a_users_key_acts_as_them_and_reaches_only_what_is_theirs() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({"run": "hers", "case": "c"})).await;
    let bob = desk.user_key("bob", &["orchestrator", "approver"]).await;
    let own = succeeded(bob.dispatch_with("search", json!({}), json!({"run": "his"})).await);
    assert_eq!(own["user"], "bob");
    assert_eq!(desk.upstream.requests()[0].header("countersign-user"), Some("bob"));
    succeeded(bob.acting_for("bob").dispatch("search", json!({})).await);
    bob.acting_for("alice").dispatch("search", json!({})).await.problem(403);
    bob.post("/runs", json!({"run": "new", "user": "alice"})).await.problem(403);

    assert_hidden(&bob, call.id(), "hers").await;
    requests_about(&bob, call.id(), "hers").pop().unwrap().await.problem(404);
    for tool in ["search", "send", "no_such_tool"] {
        bob.dispatch_with(tool, json!({}), json!({"run": "hers"})).await.problem(404);
    }
    assert_eq!(desk.upstream.count(""), 2);
    assert!(!column(&bob.list("/runs", "runs").await, "run").contains(&"hers".to_owned()));
    assert!(bob.list("/runs?case=c", "runs").await.is_empty());

    let operator = desk.user_key("bob", &["operator"]).await;
    operator.call(call.id()).await.expect(200);
    let read = desk.read(json!({}), json!({})).await;
    operator.call(read.id()).await.problem(404);
    operator.get(&format!("/calls/{}/result", read.id())).await.problem(404);
}

#[tokio::test]
async fn an_agents_key_sees_and_calls_only_that_agents_tools() {
    let desk = Desk::open().await;
    let editor = desk.key(&["editor"]).await;
    editor.put("/agents/support", json!({"tools": ["search", "send"]})).await.expect(201);
    editor.put("/agents/sales", json!({"tools": ["get_order"]})).await.expect(201);
    let agent = desk.key_with(json!({"roles": ["orchestrator"], "agent": "support"})).await;
    assert_eq!(column(&agent.list("/tools", "tools").await, "name"), ["search", "send"]);
    assert_eq!(column(&agent.list("/agents", "agents").await, "name"), ["support"]);
    agent.get("/tools/get_order").await.problem(404);
    agent.get("/tools?agent=sales").await.problem(403);
    let resolved = agent.post("/tools/resolve", json!({"names": ["get_order", "send"]})).await;
    assert_eq!(resolved["unknown"], json!(["get_order"]));

    succeeded(agent.dispatch("search", json!({})).await);
    let (order, named) = (json!({"id": "A"}), |agent| json!({"agent": agent}));
    agent.dispatch_with("get_order", order.clone(), named("sales")).await.problem(403);
    for outside in [
        agent.dispatch("get_order", order.clone()),
        desk.bot.dispatch_with("get_order", order.clone(), named("support")),
        desk.bot.dispatch_with("get_order", order.clone(), named("unpublished")),
    ] {
        assert_eq!(ending(&outside.await), ("failed", "unavailable"));
    }
    let foreign = succeeded(desk.bot.dispatch("get_order", order).await);
    agent.call(foreign.id()).await.problem(404);
    let keyed = |client: &Client| {
        client.dispatch_with("send_mine", json!({}), json!({"idempotencyKey": "k"}))
    };
    keyed(&desk.bot).await.expect(202);
    assert_eq!(ending(&keyed(&agent).await), ("failed", "unavailable"));

    editor.delete("/agents/support").await.expect(204);
    assert_eq!(ending(&agent.dispatch("search", json!({})).await), ("failed", "unavailable"));
    assert_eq!(desk.upstream.count(""), 2);
}
