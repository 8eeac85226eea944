//! Rules at dispatch.

use serde_json::json;

use super::ended;
use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn rules_deny_or_raise_by_the_exact_amount() {
    let rules = r#"rules:
  - { tools: [refund_*], when: "input.amount > 500", approvers: operator, quorum: 2 }
  - { when: "input.amount >= 100.5", approvers: requester }
  - { tools: [refund_*], when: "input.amount > 10000", deny: "Refunds over 10,000 go through finance." }
"#;
    let app = TestApp::start(&format!("{SHOP}{rules}")).await;
    let bot = app.key(&["orchestrator"]).await;
    for (amount, approvers, quorum) in [
        (json!(100), "either", 1),
        (json!(101), "requester", 1),
        (json!(500.0), "requester", 1),
        (json!(500.01), "operator", 2),
        (json!(10_000), "operator", 2),
    ] {
        let call =
            bot.dispatch("refund_order", json!({"id": "A", "amount": amount})).await.expect(202);
        assert_eq!(call["confirmation"]["approvers"], approvers, "{amount}");
        assert_eq!(call["confirmation"]["quorum"], quorum, "{amount}");
    }
    for amount in [json!(10_000.01), json!(u64::MAX), json!(1e300)] {
        let call = bot.dispatch("refund_order", json!({"id": "A", "amount": amount})).await;
        assert!(ended(&call, "denied", "forbidden").contains("go through finance"));
        assert_eq!(call["error"]["retryable"], false);
    }
    let denials = app.key(&["auditor"]).await.list("/journal?kind=PolicyDenied", "records").await;
    assert_eq!(denials.len(), 3);
    // The rule that names no tools only raises, so a read that has no `amount` is not its concern.
    assert_eq!(bot.dispatch("get_order", json!({"id": "A"})).await["status"], "succeeded");
}

#[tokio::test]
async fn a_rule_can_deny_a_read_by_who_asks() {
    let rule = r#"rules: [{ when: "effect == 'read' && org == 'acme' && user == 'bob'", deny: Not Bob. }]"#;
    let app = TestApp::start(&format!("{SHOP}{rule}")).await;
    let bot = app.key(&["orchestrator"]).await;
    ended(
        &bot.acting_for("bob").dispatch("get_order", json!({"id": "A"})).await,
        "denied",
        "forbidden",
    );
    assert_eq!(app.upstream.count(""), 0);
    assert_eq!(bot.dispatch("get_order", json!({"id": "A"})).await["status"], "succeeded");
}

#[tokio::test]
async fn a_rule_that_cannot_be_evaluated_or_met_denies() {
    let rules = r#"rules:
  - { when: "input.id == 'missing' && input.currency != 'EUR'", quorum: 2 }
  - { when: "input.id == 'mistyped' && input.id > 5", deny: Never said. }
  - { when: "input.id == 'unmet'", approvers: requester }
  - { when: "input.id == 'unmet'", quorum: 2 }
"#;
    let app = TestApp::start(&format!("{SHOP}{rules}")).await;
    let bot = app.key(&["orchestrator"]).await;
    for (id, why) in [
        ("missing", "rules[0] could not be evaluated"),
        ("mistyped", "rules[1] could not be evaluated"),
        ("unmet", "several approvals"),
    ] {
        let call = bot.dispatch("refund_order", json!({"id": id, "amount": 1})).await;
        assert!(ended(&call, "denied", "forbidden").contains(why), "{call:?}");
    }
}

#[tokio::test]
async fn a_rule_never_loosens_a_tool_s_own_policy() {
    let strict =
        "      approvers: operator\n      quorum: 3\nrules: [{ approvers: either, quorum: 1 }]";
    let app = TestApp::start(&format!("{SHOP}{strict}")).await;
    let bot = app.key(&["orchestrator"]).await;
    let call = bot.dispatch("refund_order", json!({"id": "A", "amount": 1})).await.expect(202);
    assert_eq!(call["confirmation"]["approvers"], "operator");
    assert_eq!(call["confirmation"]["quorum"], 3);
}
