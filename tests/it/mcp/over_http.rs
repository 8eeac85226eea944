//! MCP servers that the service reaches over streamable HTTP.

use serde_json::{Value, json};

use super::mock::{self, HttpServer, RESULT, REVISIONS, alice, approved};
use crate::support::{Answer, Client, TestApp, free_port};

const TOKEN: &str = "t0ken-of-the-mock";

async fn start(revision: &'static str) -> (HttpServer, TestApp, Client) {
    let server = HttpServer::start(revision);
    let upstream = json!({
        "mcp": { "url": "${UPSTREAM}/mcp" },
        "headers": { "Authorization": "Bearer ${MOCK_TOKEN}" },
    });
    let app = TestApp::builder(&mock::config(upstream)).upstream(&server.upstream);
    let app = app.env("MOCK_TOKEN", TOKEN).start().await;
    let alice = alice(&app).await;
    (server, app, alice)
}

fn error(id: &Value, code: i32) -> Answer {
    let error = json!({ "code": code, "message": format!("Refused {TOKEN}") });
    Answer::json(json!({ "jsonrpc": "2.0", "id": id, "error": error }))
}

#[tokio::test]
async fn each_revision_passes_content_through_with_the_upstreams_own_credential() {
    let revisions = REVISIONS.map(async |revision| {
        let (server, _app, alice) = start(revision).await;
        let read = alice.dispatch("look", json!({})).await.expect(200);
        assert!(read.text.contains(RESULT), "{revision}: {read:?}");
        assert_eq!(approved(&alice, "save", "1").await["status"], "succeeded");

        let [_, write] = &server.calls()[..] else { panic!("two calls are sent") };
        assert_eq!(write.header("authorization"), Some(format!("Bearer {TOKEN}").as_str()));
        assert_eq!(write.header("mcp-protocol-version"), Some(revision));
        assert_eq!(write.header("mcp-name"), (revision == REVISIONS[0]).then_some("save"));
        assert_eq!(write.json()["params"]["_meta"]["countersign/user"], "alice");
    });
    futures_util::future::join_all(revisions).await;
}

#[tokio::test]
async fn a_server_that_restarts_twenty_times_is_rejoined_and_gets_each_write_once() {
    let (server, _app, alice) = start(REVISIONS[1]).await;
    for round in 0..20 {
        let pending = alice.dispatch("save", json!({ "id": round.to_string() })).await.expect(202);
        server.restart();
        assert_eq!(alice.approve(pending.id()).await["status"], "succeeded");
        server.restart();
        assert_eq!(alice.dispatch("look", json!({})).await["status"], "succeeded");
    }
    let writes = server.calls().into_iter().filter(|call| call.json()["params"]["name"] == "save");
    assert_eq!(writes.count(), 20);
}

#[tokio::test]
async fn a_write_is_sent_once_and_is_in_doubt_unless_it_was_refused() {
    type Script = fn(&Value) -> Answer;
    let cases: [(Script, &str); 14] = [
        (|_| Answer::empty(404), "failed"),
        (|_| Answer::json(json!({ "echo": TOKEN })).status(403), "failed"),
        (|_| Answer::empty(429), "failed"),
        (|id| error(id, -32602), "failed"),
        (|id| error(id, -32603), "in_doubt"),
        (|id| error(id, -32602).status(500), "in_doubt"),
        (|_| Answer::empty(307).header("location", "/mcp"), "in_doubt"),
        (|_| Answer::hang_up(), "in_doubt"),
        (|id| Answer::json(json!({ "jsonrpc": "2.0", "id": id, "result": "42" })), "in_doubt"),
        (|_| Answer::empty(202), "in_doubt"),
        (|_| Answer::cut_off("{"), "in_doubt"),
        (|_| Answer::cut_off("data: {").header("content-type", "text/event-stream"), "in_doubt"),
        (|_| Answer::bytes("text/event-stream", "id: 1\ndata:\n\n"), "in_doubt"),
        (
            |id| {
                let result = json!({ "resultType": "input_required", "requestState": "again" });
                Answer::json(json!({ "jsonrpc": "2.0", "id": id, "result": result }))
            },
            "in_doubt",
        ),
    ];
    let revisions = [REVISIONS[0], REVISIONS[1]].map(async |revision| {
        let (server, app, alice) = start(revision).await;
        for (case, (script, status)) in cases.into_iter().enumerate() {
            server.on_call(script);
            let write = approved(&alice, "save", &case.to_string()).await;
            assert_eq!(write["status"], status, "{revision}, case {case}: {write:?}");
            assert!(!write.text.contains(TOKEN), "{write:?}");
            assert_eq!(server.calls().len(), case + 1, "{revision}, case {case}");
        }
        assert!(!app.logs().contains(TOKEN));
    });
    futures_util::future::join_all(revisions).await;
}

#[tokio::test]
async fn an_endless_answer_is_cut_off_and_a_refused_credential_is_forbidden() {
    let (server, _app, alice) = start(REVISIONS[0]).await;
    for kind in ["application/json", "text/event-stream"] {
        server.on_call(|_| Answer::endless().header("content-type", kind));
        let read = alice.dispatch("look", json!({})).await;
        assert!(read.str("/error/message").contains("limits.upstream_response_bytes"), "{read:?}");
    }
    server.upstream.on("", Answer::empty(401));
    assert_eq!(approved(&alice, "save", "1").await.str("/error/code"), "forbidden");
}

#[tokio::test]
async fn a_write_for_a_server_that_is_down_fails_and_is_not_in_doubt() {
    let url = format!("http://127.0.0.1:{}/mcp", free_port());
    let app = TestApp::start(&mock::config(json!({ "mcp": { "url": url } }))).await;
    let write = approved(&alice(&app).await, "save", "1").await;
    assert_eq!([write.str("/status"), write.str("/error/code")], ["failed", "unavailable"]);
}
