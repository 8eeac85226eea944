//! What fails the boot.

use serde_json::{Value, json};

use super::{faults, workspace};
use crate::support::{SHOP, TestApp};

/// `SHOP` and a sound write called `name`, with `change`'s keys set, or removed where null.
fn with_tool(name: &str, change: &Value) -> String {
    let mut tool = json!({
        "description": "Pay.", "effect": "write", "upstream": "shop", "request": "POST /pay",
        "confirm": {"title": "Pay"},
    });
    let keys = tool.as_object_mut().unwrap();
    keys.extend(change.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    format!("{SHOP}  {name:?}: {tool}\n")
}

/// Asserts that the last line of `config` is its one fault, and that this holds `expected`.
async fn assert_refused(config: &str, expected: &str) {
    let faults = faults(&workspace(config)).await;
    let place = format!("countersign.yaml:{}: ", config.lines().count());
    let fits = |fault: &str| fault.contains(&place) && fault.contains(expected);
    assert!(matches!(&faults[..], [fault] if fits(fault)), "wanted {place}{expected}: {faults:#?}");
}

#[tokio::test]
async fn each_fault_of_a_tool_is_named_with_its_line() {
    workspace(with_tool("pay", &json!({}))).run(&["check"]).await.success();
    let confirm = |key: &str, value: Value| json!({"confirm": {"title": "Pay", key: value}});
    let lookup = |name: &str, lookup: Value| confirm("lookups", json!({name: lookup}));
    let schema = |schema: Value| json!({"input_schema": schema});
    for (change, expected) in [
        (json!({"description": null}), ".description: it is missing"),
        (json!({"description": " "}), ".description: it is missing"),
        (json!({"effect": null}), ".effect: it is missing"),
        (json!({"effect": "delete"}), ".effect: it must be `read` or `write`, not `delete`"),
        (json!({"upstream": null}), ".upstream: it is missing; the tool has no handler"),
        (json!({"upstream": "bank"}), ": the upstream `bank` is not declared"),
        (json!({"request": null}), ": "),
        (json!({"request": "POST /pay/{whom}"}), ": "),
        (json!({"timout": "1s"}), ".timout: unknown key; did you mean `timeout`?"),
        (json!({"timeout": 30}), ".timeout: `30` is not a span of time"),
        (json!({"timeout": "0s"}), ".timeout: it must be more than zero"),
        (json!({"max_result_bytes": -1}), ".max_result_bytes: it must be a whole number"),
        (json!({"orgs": []}), ".orgs: it is empty"),
        (json!({"orgs": ["a b"]}), ".orgs[0]: an org's name"),
        (json!({"bind": {"by": "alice"}}), ".bind.by: `alice` does not compile"),
        (schema(json!(true)), ".input_schema: it must be a JSON Schema"),
        (schema(json!({"type": "objekt"})), ".input_schema: it does not compile: at `#/type`"),
        (schema(json!({"type": "array"})), ".input_schema: its root must describe an object"),
        (schema(json!({"anyOf": [{"type": "string"}]})), ".input_schema: its root must"),
        (
            schema(json!({"$ref": "#/$defs/a", "$defs": {"a": {"type": "string"}}})),
            ".input_schema: its root must",
        ),
        (schema(json!({"$ref": "#/$defs/gone"})), ".input_schema: it does not compile"),
        (
            json!({"bind": {"by": "user"}, "input_schema": {"allOf": [{"properties": {"by": {}}}]}}),
            ".input_schema: it declares `by`, which `bind` fills in",
        ),
        (json!({"confirm": null}), ".confirm.title: it is missing"),
        (json!({"confirm": null, "requires_confirmation": false}), ".confirm.title: it is missing"),
        (
            json!({"confirm": null, "effect": "read", "requires_confirmation": true}),
            ".confirm.title: it is missing",
        ),
        (json!({"effect": "read"}), ".confirm: a read never asks"),
        (confirm("title", json!("{{ input.")), ".confirm.title: the template does not parse"),
        (confirm("summary", json!("{% if a %}")), ".confirm.summary: the template does not parse"),
        (
            confirm("ttl", json!("31d")),
            ".confirm.ttl: it must be more than zero and at most 30 days",
        ),
        (confirm("approvers", json!("nobody")), ".confirm.approvers: it must be one of `either`"),
        (confirm("quorum", json!(0)), ".confirm.quorum: it must be at least 1"),
        (
            json!({"confirm": {"title": "Pay", "approvers": "requester", "quorum": 2}}),
            ".confirm.quorum: only the requester may approve",
        ),
        (
            lookup("a", json!({"tool": "refund_order"})),
            ".confirm.lookups.a.tool: `refund_order` is a write",
        ),
        (lookup("a", json!({"tool": "gone"})), ".confirm.lookups.a.tool: `gone` is not a tool"),
        (lookup("input", json!({"tool": "get_order"})), ".confirm.lookups.input: name it"),
        (
            lookup("a", json!({"tool": "get_order", "input": {"id": "input."}})),
            ".confirm.lookups.a.input.id: `input.` does not compile",
        ),
    ] {
        assert_refused(&with_tool("pay", &change), &format!("tools.pay{expected}")).await;
    }
}

#[tokio::test]
async fn a_name_must_be_portable_and_used_once() {
    for name in ["", "9lives", "a.b", "pay now", "é", &"a".repeat(65)] {
        assert_refused(&with_tool(name, &json!({})), "a tool's name must match").await;
    }
    workspace(with_tool(&"a".repeat(64), &json!({}))).run(&["check"]).await.success();
    assert_refused(&with_tool("get_order", &json!({})), "`get_order`").await;
}

#[tokio::test]
async fn a_lookup_must_be_free_to_run_wherever_its_tool_is() {
    let pay = json!({"confirm": {"title": "Pay", "lookups": {"a": {"tool": "get_order"}}}});
    for (more, expected) in [
        ("requires_confirmation: true\n    confirm: { title: Look }", "needs confirmation"),
        ("orgs: [acme]", "does not exist for every org"),
    ] {
        let config =
            with_tool("pay", &pay).replace("effect: read", &format!("effect: read\n    {more}"));
        assert_refused(&config, expected).await;
    }
}

#[tokio::test]
async fn a_schema_that_refers_to_a_server_or_a_file_is_refused_and_nothing_is_fetched() {
    let server = crate::support::Upstream::start();
    let file = workspace("");
    let path = file.write("schema.json", r#"{"type": "string"}"#);
    for target in [format!("{}/schema.json", server.url()), format!("file://{}", path.display())] {
        let change = json!({"input_schema": {"properties": {"a": {"$ref": target}}}});
        assert_refused(&with_tool("pay", &change), "input_schema: it does not compile").await;
    }
    assert_eq!(server.count(""), 0);
}

#[tokio::test]
async fn each_fault_of_a_rule_is_named_with_its_line() {
    for (rule, expected) in [
        (
            "{ when: 'input.amount >', deny: No }",
            ".when: `input.amount >` does not compile: at 1:15",
        ),
        (
            "{ when: 'inputs.amount > 1', deny: No }",
            ".when: `inputs.amount > 1` does not compile: there is no variable",
        ),
        (
            "{ when: 'large(input)', deny: No }",
            ".when: `large(input)` does not compile: there is no function",
        ),
        ("{ tools: [refund_*, refnud_*], deny: No }", ".tools: `refnud_*` matches no tool"),
        ("{ tools: [], deny: No }", ".tools: it is empty"),
        ("{ tools: [get_*], quorum: 2 }", ": it raises approval, but none of its tools"),
        ("{ approvers: requester, quorum: 2 }", ": `refund_order` would need a quorum"),
        ("{ quorum: 0 }", ".quorum: it must be at least 1"),
        ("{ when: 'true' }", ": it does nothing"),
        ("{ deny: No, quorum: 2 }", ": it has `deny`"),
        ("{ deny: No, allow: true }", ".allow: unknown key"),
    ] {
        assert_refused(&format!("{SHOP}rules:\n  - {rule}\n"), &format!("rules[0]{expected}"))
            .await;
    }
}

#[tokio::test]
async fn no_rule_takes_a_tools_approval_away_from_its_requester() {
    let config =
        format!("{SHOP}      approvers: requester\nrules:\n  - {{ approvers: operator }}\n");
    assert_refused(&config, "rules[0]: `refund_order` would run without its requester's").await;
}

#[tokio::test]
async fn each_fault_of_a_setting_is_named_with_its_line() {
    for (setting, expected) in [
        ("rule: []", "rule: unknown key; did you mean `rules`?"),
        ("public_url: gate.example.com", "public_url: it must be a URL"),
        ("cors_origins: ['*']", "cors_origins[0]: it must be one origin"),
        ("cors_origins: https://a.example", "cors_origins: it must be a list"),
        ("limits: { json_depth: 0 }", "limits.json_depth is 0"),
        ("limits: { depth: 1 }", "limits.depth: unknown key; the keys here are body_bytes, "),
        ("limits: { json_dept: 1 }", "limits.json_dept: unknown key; did you mean `json_depth`?"),
        ("limits: { body_bytes: 4MiB }", "limits.body_bytes: it must be a whole number"),
        ("oidc:", "oidc: it has no value"),
        ("oidc: https://a.example", "oidc: it must be a mapping"),
        ("oidc: { audience: a }", "oidc: `issuer` is missing"),
        ("include: [3]", "include[0]: it must be text"),
        ("    idempotent: yes", "idempotent: it must be `true` or `false`"),
        ("    orgs: acme", "orgs: it must be a list"),
        ("include: [*.yaml]", "starts with `*` needs quotes"),
        ("oidc: { issuer: ${ISSUER} }", "`${NAME}` or `GET /a/{id}` needs quotes"),
        ("      summary: Total: 5", "quotes around a value that holds `: `"),
        ("limits:\n\tjson_depth: 5", "indent with spaces"),
        ("webhooks: [{ org: acme, url: 'https://a.example' }]", "webhooks[0]: `secret` is missing"),
        ("oidc: { issuer: 'https://a.example', audience: a }", "oidc: give exactly one of"),
        ("include: [gone.yaml]", "include[0]: there is no file"),
        ("    orgs:", "tools.refund_order.orgs: it has no value"),
        ("      summary: {{ input.id }}", "needs quotes"),
    ] {
        assert_refused(&format!("{SHOP}{setting}\n"), expected).await;
    }
}

#[tokio::test]
async fn a_fault_stops_the_service_from_starting() {
    let app = TestApp::start(SHOP).await;
    app.workspace.write("countersign.yaml", with_tool("pay", &json!({"confirm": null})));
    let refusal = app.run(&["serve", "--listen", "127.0.0.1:0"]).await.failure();
    assert!(refusal.contains("tools.pay.confirm.title: it is missing"), "{refusal}");
}
