//! Listing and reading through `/mcp`.

use serde_json::json;

use super::client::{Mcp, standing, text};
use super::mock::{self, RESULT, REVISIONS, alice};
use crate::support::{Answer, SHOP, TestApp};

#[tokio::test]
async fn the_list_is_the_callers_catalogue_with_annotations_from_each_effect() {
    let marked = SHOP.replace("id: { type: string }", "id: { type: string, x-mcp-header: Id }");
    let app = TestApp::start(&marked).await;
    let mcp = Mcp::new(&alice(&app).await, REVISIONS[0]);
    let list = mcp.request("tools/list", json!({})).await.expect(200);
    assert_eq!(list["result"]["cacheScope"], "private");
    let [read, write] = &mcp.tools().await[..] else { panic!("{list:?}") };
    assert_eq!([&read["name"], &write["name"]], ["get_order", "refund_order"]);
    assert_eq!(read["inputSchema"]["properties"], json!({ "id": { "type": "string" } }));
    let hints = |tool: &serde_json::Value| {
        ["readOnlyHint", "destructiveHint"].map(|hint| tool["annotations"][hint].as_bool().unwrap())
    };
    assert_eq!([hints(read), hints(write)], [[true, false], [false, true]]);
}

#[tokio::test]
async fn a_field_whose_schema_is_a_boolean_is_listed_as_an_object() {
    let loose = SHOP.replace("id: { type: string }", "id: true, never: false");
    let app = TestApp::start(&loose).await;
    let tools = Mcp::new(&alice(&app).await, REVISIONS[1]).tools().await;
    assert_eq!(tools[0]["inputSchema"]["properties"], json!({ "id": {}, "never": { "not": {} } }));
}

#[tokio::test]
async fn an_agent_in_the_address_or_the_key_limits_what_is_listed_and_called() {
    let app = TestApp::start(SHOP).await;
    app.key(&["editor"]).await.put("/agents/reader", json!({ "tools": ["get_order"] })).await;
    let bound = json!({ "roles": ["orchestrator"], "user": "alice", "agent": "reader" });
    let by_key = Mcp::new(&app.key_with(bound).await, REVISIONS[1]);
    let by_address =
        Mcp { path: "/mcp?agent=reader", ..Mcp::new(&alice(&app).await, REVISIONS[0]) };
    for mcp in [&by_key, &by_address] {
        assert_eq!(mcp.tools().await.len(), 1);
        let refund = mcp.call("refund_order", json!({ "id": "1", "amount": 1 })).await;
        assert_eq!(standing(&refund).1, "failed");
        assert!(text(&refund).contains("unavailable"), "{refund:?}");
    }
    let other = Mcp { path: "/mcp?agent=other", ..by_key };
    assert_eq!(other.request("tools/list", json!({})).await.problem(403), "forbidden");
}

#[tokio::test]
async fn an_http_result_is_text_and_data_with_its_digits_and_is_never_taken_for_content() {
    let app = TestApp::start(SHOP).await;
    let alice = alice(&app).await;
    app.upstream.on("", Answer::bytes("application/json", RESULT));
    for revision in REVISIONS {
        let read = Mcp::new(&alice, revision).call("get_order", json!({ "id": "A-17" })).await;
        assert_eq!(text(&read), RESULT);
        assert!(read.text.contains(&format!(r#""structuredContent":{RESULT}"#)), "{read:?}");
        assert_eq!(read["result"]["resultType"].is_string(), revision == REVISIONS[0]);
        assert_eq!(alice.call(standing(&read).0).await["status"], "succeeded");
    }

    app.upstream.on("", Answer::json(json!({ "pad": "x".repeat(70_000) })));
    let withheld = Mcp::new(&alice, REVISIONS[0]).call("get_order", json!({ "id": "1" })).await;
    assert!(withheld.text.len() < 2000 && text(&withheld).contains("65536"), "{withheld:?}");
}

#[tokio::test]
async fn an_mcp_result_passes_through_as_its_server_wrote_it() {
    let app = mock::beside_script(&mock::config(mock::command(REVISIONS[2]))).start().await;
    let alice = alice(&app).await;
    for revision in REVISIONS {
        let read = Mcp::new(&alice, revision).call("look", json!({})).await.expect(200);
        assert!(read.text.contains(&RESULT[1..RESULT.len() - 1]), "{read:?}");
    }
}

#[tokio::test]
async fn arguments_are_read_as_strictly_as_in_a_dispatch() {
    let app = TestApp::start(SHOP).await;
    let alice = alice(&app).await;
    for arguments in [
        r#"{"id":"1","amount":1,"amount":9999}"#,
        r#"{"id":"1","amount":123456789012345678901234567890}"#,
        r#"{"id":"1","amount":"5"}"#,
        "[]",
    ] {
        let params = format!(r#"{{"name":"refund_order","arguments":{arguments}}}"#);
        let body = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{params}}}"#);
        let answer = alice.post_raw("/mcp", body).await.expect(200);
        assert_eq!(answer["result"]["isError"], true);
        assert!(text(&answer).contains("invalid_input"), "{answer:?}");
    }
}

#[tokio::test]
async fn a_service_names_its_user_and_a_persons_key_cannot_name_another() {
    let app = TestApp::start(SHOP).await;
    let service = Mcp::new(&app.key(&["orchestrator"]).await, REVISIONS[0]);
    let order = json!({ "id": "1" });
    let nameless = service.call("get_order", order.clone()).await;
    assert!(nameless.str("/error/message").contains("user"), "{nameless:?}");

    service
        .call("get_order", order.clone())
        .header("countersign-user", "Zo%C3%AB")
        .await
        .expect(200);
    let meta =
        json!({ "countersign/user": "bob", "countersign/run": "r-1", "countersign/case": "c-1" });
    let named = json!({ "name": "get_order", "arguments": order, "_meta": meta });
    let read = service.request("tools/call", named.clone()).await;
    let call = service.http.call(standing(&read).0).await;
    assert_eq!([&call["user"], &call["run"], &call["case"]], ["bob", "r-1", "c-1"]);

    Mcp::new(&alice(&app).await, REVISIONS[0]).request("tools/call", named).await.expect(403);
    let seen = app.upstream.requests();
    let users: Vec<_> = seen.iter().map(|it| it.header("countersign-user").unwrap()).collect();
    assert_eq!(users, ["Zo%C3%AB", "bob"]);
}
