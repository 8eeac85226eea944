//! The check of an input against its schema, and the fields that the service fills in.

use serde_json::json;

use super::ended;
use crate::support::{SHOP, TestApp};

const OPEN: &str = r#"
  note:
    description: Leave a note.
    effect: write
    upstream: shop
    request: POST /users/{owner}/notes
    input_schema:
      type: object
      properties: { amount: { type: number }, owner: { type: string } }
      required: [owner]
      additionalProperties: true
    bind:
      owner: user
      trail: "{ 'org': org, 'agent': agent, 'run': run, 'case': case, 'call': call }"
      cents: input.amount * 100
      version: 2
      source: "'gate'"
    confirm: { title: Leave a note }
rules:
  - { tools: [refund_*], when: input.amount > 500, deny: Too much. }
"#;

#[tokio::test]
async fn an_input_that_could_slip_past_a_rule_is_refused_with_what_to_correct() {
    let app = TestApp::start(&format!("{SHOP}{OPEN}")).await;
    let bot = app.key(&["orchestrator"]).await;
    for (tool, input, advice) in [
        ("refund_order", r#"{"id": "A", "amount": "5000"}"#, r#"`amount` is not of type "number""#),
        ("refund_order", r#"{"id": "A", "amount": 0}"#, "`amount` is less than or equal to"),
        ("refund_order", r#"{"id": "A"}"#, r#""amount" is a required property"#),
        ("refund_order", r#"{"id": "A", "amount": 1, "Amount": 9999}"#, "did you mean `amount`"),
        ("refund_order", r#"{"id": "A", "amount": 1, "amount": 9999}"#, "`amount` is repeated"),
        (
            "refund_order",
            r#"{"id": "A", "amount": 1, "to": "me"}"#,
            "no field `to` (declared: `id`, `amount`)",
        ),
        ("note", r#"{"amount": 1, "Amount": 9999}"#, "did you mean `amount`"),
        ("note", r#"{"amount": 1, "owner": "bob"}"#, "no field `owner`"),
        ("note", r#"{"amount": 1, "OWNER": "bob"}"#, "no field `OWNER`"),
    ] {
        let body = format!(r#"{{"tool": "{tool}", "user": "alice", "input": {input}}}"#);
        let call = bot.post_raw("/dispatch", body).await;
        assert!(ended(&call, "failed", "invalid_input").contains(advice), "{input}: {call:?}");
    }
    let long =
        bot.dispatch("refund_order", json!({"id": "A", "amount": "9".repeat(1 << 20)})).await;
    assert!(ended(&long, "failed", "invalid_input").len() < 200);
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn bound_fields_reach_the_upstream_and_never_the_model() {
    let app = TestApp::start(&format!("{SHOP}{OPEN}")).await;
    let (bot, operator) =
        (app.key(&["orchestrator"]).await, app.user_key("olga", &["operator"]).await);
    assert!(!bot.get("/tools/note").await.expect(200).text.contains("owner"));

    let input = json!({"amount": 19.99, "text": "hello"});
    let call = bot
        .dispatch_with("note", input.clone(), json!({"run": "r-1", "case": "c-1"}))
        .await
        .expect(202);
    assert_eq!(call["input"], input);
    assert_eq!(operator.approve(call.id()).await["status"], "succeeded");
    let sent = &app.upstream.requests()[0];
    assert_eq!(sent.target, "/users/alice/notes");
    let trail =
        json!({"org": "acme", "agent": null, "run": "r-1", "case": "c-1", "call": call.id()});
    assert_eq!(
        sent.json(),
        json!({"amount": 19.99, "text": "hello", "trail": trail, "cents": 1999, "version": 2, "source": "gate"})
    );

    let incomplete = bot.dispatch("note", json!({})).await;
    assert!(ended(&incomplete, "failed", "failed").contains("amount"));
}

#[tokio::test]
async fn a_tool_with_orgs_exists_for_those_alone() {
    let app = TestApp::start(&SHOP.replace("effect: read", "effect: read\n    orgs: [acme]")).await;
    let ours = app.key(&["orchestrator"]).await;
    let theirs = app.org("other").await.create_key(json!({"roles": ["orchestrator"]})).await;
    assert_eq!(theirs.get("/tools").await["tools"].as_array().unwrap().len(), 1);
    ended(&theirs.dispatch("get_order", json!({"id": "A"})).await, "failed", "unavailable");
    assert_eq!(ours.dispatch("get_order", json!({"id": "A"})).await["status"], "succeeded");
}
