//! Writes through `/mcp`: pending text, repeats, URL elicitation and tasks.

use serde_json::{Value, json};

use super::client::{Mcp, standing, text};
use super::mock::{REVISIONS, alice};
use crate::support::{Answer, Client, SHOP, TestApp};

/// A service, a client of Alice's that may also approve, and an operator.
async fn start(revision: &'static str) -> (TestApp, Mcp, Client) {
    let app = TestApp::start(&format!("{SHOP}\npublic_url: https://gate.example.com")).await;
    let (mcp, operator) = (Mcp::new(&alice(&app).await, revision), app.key(&["operator"]).await);
    (app, mcp, operator)
}

fn refund() -> Value {
    json!({ "name": "refund_order", "arguments": { "id": "A-17", "amount": 40 } })
}

fn with(mut params: Value, more: Value) -> Value {
    params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    params
}

fn tasks() -> Value {
    json!({ "extensions": { "io.modelcontextprotocol/tasks": {} } })
}

#[tokio::test]
async fn a_write_is_pending_with_its_preview_and_link_and_never_its_token() {
    let (app, mcp, _) = start(REVISIONS[0]).await;
    let over_rest = mcp.http.dispatch("refund_order", refund()["arguments"].take()).await;
    for revision in REVISIONS {
        let pending = Mcp { revision, ..mcp.clone() }.request("tools/call", refund()).await;
        assert_eq!(standing(&pending), (over_rest.id(), "pending"));
        assert_eq!(pending["result"]["isError"], true);
        assert!(pending["result"].get("structuredContent").is_none());
        for part in ["Refund 40 EUR on order A-17", over_rest.str("/confirmation/url"), "same call"]
        {
            assert!(text(&pending).contains(part), "{pending:?}");
        }
        assert!(!pending.text.contains(over_rest.token()));
    }
    assert!(app.upstream.requests().is_empty());
}

#[tokio::test]
async fn an_identical_call_is_the_same_call_until_its_outcome_is_collected() {
    let (app, mcp, operator) = start(REVISIONS[1]).await;
    let first = mcp.request("tools/call", refund()).await;
    let id = standing(&first).0;
    let reordered = mcp.call("refund_order", json!({ "amount": 40, "id": "A-17" })).await;
    assert_eq!(standing(&reordered), (id, "pending"));
    let bob = Mcp::new(&app.user_key("bob", &["orchestrator"]).await, REVISIONS[1]);
    assert_ne!(standing(&bob.request("tools/call", refund()).await).0, id);

    operator.approve(id).await.expect(200);
    let elsewhere = app.replica().await;
    let outcome =
        Mcp::new(&mcp.http.at(&elsewhere), REVISIONS[0]).request("tools/call", refund()).await;
    assert_eq!((standing(&outcome), text(&outcome)), ((id, "succeeded"), r#"{"ok":true}"#));

    let second = mcp.request("tools/call", refund()).await;
    assert!(standing(&second).0 != id && standing(&second).1 == "pending", "{second:?}");
    let deny = format!("/approvals/{}/deny", standing(&second).0);
    operator.post(&deny, json!({ "reason": "Once is enough" })).await.expect(200);
    let denied = mcp.request("tools/call", refund()).await;
    assert!(
        standing(&denied).1 == "denied" && text(&denied).contains("Once is enough"),
        "{denied:?}"
    );
    assert_eq!(app.upstream.requests().len(), 1);
}

#[tokio::test]
async fn a_call_in_doubt_stays_that_call_however_often_it_is_made() {
    let (app, mcp, operator) = start(REVISIONS[0]).await;
    app.upstream.on("", Answer::hang_up());
    let pending = mcp.request("tools/call", refund()).await;
    let id = standing(&pending).0;
    operator.approve(id).await.expect(200);
    for _ in 0..3 {
        assert_eq!(standing(&mcp.request("tools/call", refund()).await), (id, "in_doubt"));
    }
}

#[tokio::test]
async fn an_elicitation_offers_the_link_and_its_answer_approves_nothing() {
    let (app, mcp, operator) = start(REVISIONS[0]).await;
    let forms = mcp.clone().declaring(json!({ "elicitation": { "form": {} } }));
    let plain = forms.request("tools/call", refund()).await;
    let id = standing(&plain).0;

    let mcp = mcp.declaring(json!({ "elicitation": { "url": {} } }));
    let asked = mcp.request("tools/call", refund()).await;
    assert_eq!(asked["result"]["resultType"], "input_required");
    let link = &asked["result"]["inputRequests"]["approval"]["params"];
    assert_eq!(link["url"], operator.call(id).await["confirmation"]["url"]);
    let retry = |action| {
        let responses =
            json!({ "approval": { "action": action, "content": { "approved": true } } });
        with(
            refund(),
            json!({ "requestState": asked["result"]["requestState"], "inputResponses": responses }),
        )
    };
    assert_eq!(standing(&mcp.request("tools/call", retry("decline")).await), (id, "pending"));

    let both = mcp.clone().declaring(with(tasks(), mcp.capabilities.clone()));
    let task = both.request("tools/call", retry("accept")).await;
    assert_eq!([task.str("/result/taskId"), task.str("/result/status")], [id, "working"]);
    assert_eq!(operator.call(id).await["confirmation"]["decisions"], json!([]));
    assert!(app.upstream.requests().is_empty());

    let waiting = mcp.request("tools/call", retry("accept")).spawn();
    operator.approve(id).await.expect(200);
    assert_eq!(standing(&waiting.await.unwrap()), (id, "succeeded"));
    assert_eq!(standing(&forms.request("tools/call", refund()).await).1, "pending");

    let bob = Mcp { http: app.user_key("bob", &["orchestrator"]).await, ..mcp.clone() };
    assert_eq!(bob.request("tools/call", retry("accept")).await["error"]["code"], -32602);
    let other_tool = with(retry("accept"), json!({ "name": "get_order" }));
    assert_eq!(mcp.request("tools/call", other_tool).await["error"]["code"], -32602);
}

#[tokio::test]
async fn an_older_client_that_opens_urls_is_told_to_on_any_replica() {
    let (app, mcp, operator) = start(REVISIONS[1]).await;
    let capabilities = json!({ "elicitation": { "url": {} } });
    let hello = json!({ "protocolVersion": REVISIONS[1], "capabilities": capabilities });
    let hello = mcp.request("initialize", hello).await;
    let session = hello.header("mcp-session-id").unwrap();

    let elsewhere = app.replica().await;
    let mcp = Mcp::new(&mcp.http.at(&elsewhere), REVISIONS[1]);
    let call = || mcp.request("tools/call", refund()).header("mcp-session-id", session);
    let asked = call().await.expect(200);
    assert_eq!(asked["error"]["code"], -32042);
    let id = asked.str("/error/data/elicitations/0/elicitationId");
    let approved = operator.approve(id).await.expect(200);
    assert_eq!(asked["error"]["data"]["elicitations"][0]["url"], approved["confirmation"]["url"]);
    assert_eq!(standing(&call().await), (id, "succeeded"));
}

#[tokio::test]
async fn a_task_follows_its_call_and_only_its_user_can_see_or_cancel_it() {
    let (app, plain, operator) = start(REVISIONS[0]).await;
    let mcp = plain.clone().declaring(tasks());
    let read = mcp.call("get_order", json!({ "id": "1" })).await;
    assert_eq!(read["result"]["resultType"], "complete");

    let created = mcp.request("tools/call", refund()).await;
    assert_eq!(created["result"]["resultType"], "task");
    assert!(created.str("/result/statusMessage").contains("/ui/approvals/"), "{created:?}");
    let task = json!({ "taskId": created.str("/result/taskId") });
    let answer = json!({ "inputResponses": { "approval": { "action": "accept" } } });
    mcp.request("tasks/update", with(task.clone(), answer)).await.expect(200);
    let bob = Mcp { http: app.user_key("bob", &["orchestrator"]).await, ..mcp.clone() };
    for method in ["tasks/get", "tasks/update", "tasks/cancel"] {
        assert_eq!(bob.request(method, task.clone()).await["error"]["code"], -32602);
        assert_eq!(plain.request(method, task.clone()).await["error"]["code"], -32021);
    }
    assert_eq!(mcp.request("tasks/get", task.clone()).await["result"]["status"], "working");

    operator.approve(created.str("/result/taskId")).await.expect(200);
    let done = mcp.request("tasks/get", task.clone()).await;
    assert_eq!(done["result"]["status"], "completed");
    assert_eq!(done["result"]["result"]["structuredContent"], json!({ "ok": true }));

    let next = json!({ "taskId": mcp.request("tools/call", refund()).await.str("/result/taskId") });
    assert_ne!(next, task, "getting the outcome collected it");
    for _ in 0..2 {
        assert_eq!(
            mcp.request("tasks/cancel", next.clone()).await["result"]["resultType"],
            "complete"
        );
    }
    assert_eq!(mcp.request("tasks/get", next).await["result"]["status"], "cancelled");
    assert_eq!(app.upstream.count("POST"), 1);
}

#[tokio::test]
async fn an_older_client_gets_a_task_when_it_asks_for_one() {
    let (_app, mcp, operator) = start(REVISIONS[1]).await;
    assert_eq!(mcp.tools().await[1]["execution"]["taskSupport"], "optional");
    let as_task = with(refund(), json!({ "task": { "ttl": 60000 } }));
    let created = mcp.request("tools/call", as_task.clone()).await;
    let id = created.str("/result/task/taskId");
    let task = json!({ "taskId": id });
    assert_eq!(mcp.request("tasks/get", task.clone()).await["result"]["status"], "working");

    let waiting = mcp.request("tasks/result", task.clone()).spawn();
    operator.approve(id).await.expect(200);
    let result = waiting.await.unwrap();
    assert_eq!(standing(&result), (id, "succeeded"));
    assert_eq!(result["result"]["_meta"]["io.modelcontextprotocol/related-task"], task);
    assert_eq!(mcp.request("tasks/cancel", task).await["error"]["code"], -32602);

    let next =
        json!({ "taskId": mcp.request("tools/call", as_task).await.str("/result/task/taskId") });
    assert_eq!(mcp.request("tasks/cancel", next).await["result"]["status"], "cancelled");
}
