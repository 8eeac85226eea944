//! What an upstream receives.

use serde_json::json;

use super::{Gate, PLAIN, config};
use crate::support::SHOP;

#[tokio::test]
async fn the_upstream_learns_whom_a_call_is_for_and_never_the_callers_key() {
    let gate = Gate::start(&config(r#"{ url: "${UPSTREAM}", headers: { X-Shop: north } }"#)).await;
    let zoe = gate.app.user_key("Zoë 100%\r\nX-Admin: 1", &["orchestrator", "approver"]).await;
    let trace = "0af7651916cd43dd8448eb211c80319c";
    let parent = format!("00-{trace}-b7ad6b7169203331-01");
    let read = zoe.dispatch("get", json!({})).header("traceparent", &parent).await.expect(200);
    let write = zoe.dispatch("post", json!({})).await.expect(202);
    zoe.approve(write.id()).await.expect(200);

    let requests = gate.upstream().requests();
    assert_eq!(requests.len(), 2);
    for (request, call) in requests.iter().zip([&read, &write]) {
        assert_eq!(request.header("countersign-org"), Some("acme"));
        assert_eq!(request.header("countersign-user"), Some("Zo%C3%AB%20100%25%0D%0AX-Admin:%201"));
        assert_eq!(request.header("countersign-call"), Some(call.id()));
        assert_eq!(request.header("x-shop"), Some("north"));
        assert_eq!(request.header("host"), Some(&*gate.upstream().address.to_string()));
        assert!(!format!("{request:?}").contains(&zoe.key));
    }
    assert!(requests[0].header("traceparent").unwrap().contains(trace));
    assert_eq!(requests[0].header("idempotency-key"), None);
    assert_eq!(requests[1].header("idempotency-key"), Some(write.id()));
}

#[tokio::test]
async fn a_path_argument_stays_one_segment_or_is_refused_before_anyone_is_asked() {
    let gate = Gate::start(SHOP).await;
    for (id, segment) in [
        ("a/b?x=1#y", "a%2Fb%3Fx%3D1%23y"),
        ("%2e%2e", "%252e%252e"),
        ("v1..2 é", "v1..2%20%C3%A9"),
    ] {
        let request = gate.sent("get_order", json!({ "id": id })).await;
        assert_eq!(request.target, format!("/orders/{segment}"));
    }
    for id in ["", ".", "..", "../admin", "a/../../b", "..\\admin", "..;/admin"] {
        assert!(gate.refused("get_order", json!({ "id": id })).await.contains("`id`"));
        gate.refused("refund_order", json!({ "id": id, "amount": 1 })).await;
    }
    assert!(
        gate.refused("get_order", json!({ "id": "x".repeat(70_000) })).await.contains("too long")
    );
}

#[tokio::test]
async fn other_fields_go_into_the_query_or_the_body_by_method() {
    let more = "  remove: { <<: *tool, effect: write, request: 'DELETE /things/{id}', confirm: { title: Remove } }";
    let gate = Gate::start(&(config(r#"{ url: "${UPSTREAM}/v2/?region=eu" }"#) + more)).await;

    let input = json!({ "q": "a&b=c +", "tag": ["x", 2], "near": { "km": 1.5 }, "none": null, "n": 9007199254740993_u64 });
    let read = gate.sent("get", input.clone()).await;
    let query = "q=a%26b%3Dc%20%2B&tag=x&tag=2&near=%7B%22km%22%3A1.5%7D&n=9007199254740993";
    assert_eq!(read.line(), format!("GET /v2/things?region=eu&{query}"));
    assert_eq!((read.text(), read.header("content-type")), ("", None));

    let write = gate.sent("post", input.clone()).await;
    assert_eq!(write.line(), "POST /v2/things?region=eu");
    assert_eq!(
        (write.text(), write.header("content-type")),
        (&*input.to_string(), Some("application/json"))
    );

    let removal = gate.sent("remove", json!({ "id": 7, "force": true })).await;
    assert_eq!(
        (&*removal.line(), removal.text()),
        ("DELETE /v2/things/7?region=eu&force=true", "")
    );
    gate.refused("get", json!({ "region": "us" })).await;
    gate.refused("remove", json!({ "force": true })).await;
}

#[tokio::test]
async fn a_bound_field_goes_anywhere_and_no_input_can_pass_for_it() {
    let more = "
  pay:
    <<: *tool
    effect: write
    request: POST /orgs/{tenant}/payments
    bind: { tenant: org, payer: user, acting: user }
    send: { fields: { acting: { in: header, name: X-Acting }, memo: { in: header, name: X-Memo } } }
    confirm: { title: Pay }
  find:
    <<: *tool
    bind: { owner: user }
    send: { fields: { filter: { style: form } } }
";
    let gate = Gate::start(&(config(PLAIN) + more)).await;
    let payment = gate.sent("pay", json!({ "sum": 5, "memo": "rent" })).await;
    assert_eq!(payment.target, "/orgs/acme/payments");
    assert_eq!(payment.json(), json!({ "sum": 5, "payer": "alice" }));
    assert_eq!(
        (payment.header("x-acting"), payment.header("x-memo")),
        (Some("alice"), Some("rent"))
    );
    gate.refused("pay", json!({ "memo": "rent\r\nX-Acting: bob" })).await;

    let search = gate.sent("find", json!({ "filter": { "colour": "red" } })).await;
    assert_eq!(search.target, "/things?colour=red&owner=alice");
    gate.refused("find", json!({ "filter": { "owner": "bob" } })).await;
    gate.refused("find", json!({ "filter": { "Owner": "bob" } })).await;
}

#[tokio::test]
async fn a_proxy_in_the_environment_is_not_used() {
    let proxy = crate::support::Upstream::start();
    let builder = crate::support::TestApp::builder(&config(PLAIN));
    let gate =
        Gate::of(builder.env("HTTP_PROXY", proxy.url()).env("http_proxy", proxy.url())).await;
    gate.sent("get", json!({})).await;
    assert_eq!(proxy.count(""), 0);
}
