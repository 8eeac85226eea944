//! `/mcp` as a server: who gets in, and how each revision is spoken.

use serde_json::json;

use super::client::Mcp;
use super::mock::{REVISIONS, alice};
use crate::support::{SHOP, TestApp};

const PING: &str = r#"{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}"#;

#[tokio::test]
async fn each_revision_is_served_by_any_replica_with_no_session() {
    let app = TestApp::start(SHOP).await;
    let alice = alice(&app).await;
    let found = Mcp::new(&alice, REVISIONS[0]).request("server/discover", json!({})).await;
    assert_eq!(found["result"]["supportedVersions"], json!(REVISIONS));

    let replica = app.replica().await;
    for (asked, agreed) in [(REVISIONS[1], 1), (REVISIONS[2], 2), ("2024-11-05", 1)] {
        let hello = json!({ "protocolVersion": asked, "capabilities": {} });
        let hello = Mcp::new(&alice, asked).request("initialize", hello).await.expect(200);
        assert_eq!(hello["result"]["protocolVersion"], REVISIONS[agreed]);
        assert_eq!(hello.header("mcp-session-id"), None);
        assert_eq!(Mcp::new(&alice.at(&replica), REVISIONS[agreed]).tools().await.len(), 2);
    }
    let initialized = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    assert_eq!(alice.post("/mcp", initialized).await.expect(202).text, "");
    alice.get("/mcp").await.expect(405);
}

#[tokio::test]
async fn it_needs_a_credential_a_known_origin_and_a_bounded_body() {
    let more = "public_url: https://gate.example.com\ncors_origins: [https://editor.example.com]";
    let app = TestApp::start(&format!("{SHOP}\n{more}\nlimits: {{ body_bytes: 2000 }}")).await;
    let alice = alice(&app).await;

    let anonymous = app.anonymous().post_raw("/mcp", PING).await;
    assert_eq!(anonymous.problem(401), "unauthenticated");
    assert!(anonymous.header("www-authenticate").unwrap().starts_with("Bearer"));
    let auditor = Mcp::new(&app.user_key("bob", &["auditor"]).await, REVISIONS[0]);
    assert_eq!(auditor.request("tools/list", json!({})).await.problem(403), "forbidden");
    assert_eq!(auditor.call("get_order", json!({ "id": "1" })).await.problem(403), "forbidden");

    for (origin, status) in [
        ("https://gate.example.com", 200),
        ("https://editor.example.com", 200),
        ("https://other.example.com", 403),
        ("http://localhost:3000", 403),
        ("null", 403),
    ] {
        alice.post_raw("/mcp", PING).header("origin", origin).await.expect(status);
    }
    assert_eq!(alice.post_raw("/mcp", " ".repeat(2001)).await.problem(413), "body_too_large");
    assert!(app.upstream.requests().is_empty());
}

#[tokio::test]
async fn a_malformed_message_gets_the_error_that_names_its_fault() {
    let app = TestApp::start(SHOP).await;
    let alice = alice(&app).await;
    let pong = alice.post_raw("/mcp", format!("\u{feff}{PING}\r\n")).await.expect(200);
    assert_eq!(pong.text, r#"{"jsonrpc":"2.0","id":9007199254740993,"result":{}}"#);

    let call =
        |params| format!(r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{params}}}"#);
    for (body, code) in [
        (PING[..20].to_owned(), -32700),
        (format!("[{PING}]"), -32600),
        (PING.replace("2.0", "1.0"), -32600),
        (PING.replace("9007199254740993", "{}"), -32600),
        (PING.replace("ping", "prompts/list"), -32601),
        (call("{}"), -32602),
        (call("[]"), -32602),
        (call(r#"{"name":"get_order","name":"refund_order"}"#), -32602),
    ] {
        assert_eq!(alice.post_raw("/mcp", body.clone()).await["error"]["code"], code, "{body}");
    }
}

#[tokio::test]
async fn a_stateless_request_whose_headers_and_body_differ_runs_nothing() {
    let app = TestApp::start(SHOP).await;
    let alice = alice(&app).await;
    let send = |[version, method, name]: [&str; 3]| {
        let meta = json!({
            "io.modelcontextprotocol/protocolVersion": REVISIONS[0],
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let params = json!({ "name": "get_order", "arguments": { "id": "1" }, "_meta": meta });
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        let request = alice.post("/mcp", body).header("mcp-protocol-version", version);
        request.header("mcp-method", method).header("mcp-name", name)
    };
    for headers in [
        [REVISIONS[1], "tools/call", "get_order"],
        [REVISIONS[0], "tools/list", "get_order"],
        [REVISIONS[0], "tools/call", "refund_order"],
    ] {
        assert_eq!(send(headers).await.expect(400)["error"]["code"], -32020);
    }
    assert!(app.upstream.requests().is_empty());
    let encoded = send([REVISIONS[0], "tools/call", "=?base64?Z2V0X29yZGVy?="]).await;
    assert_eq!(encoded["result"]["isError"], false);

    let unknown = Mcp::new(&alice, "2099-01-01").request("tools/list", json!({})).await.expect(400);
    assert_eq!(unknown["error"]["data"]["supported"], json!(REVISIONS));
}
