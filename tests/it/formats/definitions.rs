use serde_json::json;

use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn each_format_defines_tools_in_its_own_shape() {
    let app = TestApp::start(SHOP).await;
    let editor = app.key(&["editor"]).await;
    let (name, description) = ("get_order", "Look up one order.");
    let schema = editor.get("/tools/get_order").await.expect(200)["inputSchema"].clone();
    let function = json!({"name": name, "description": description, "parameters": schema});
    let declared =
        json!({"name": name, "description": description, "parametersJsonSchema": schema});
    let mut etags = vec![];
    for (format, expected) in [
        ("openai", json!({"type": "function", "function": function})),
        (
            "openai-responses",
            json!({"type": "function", "name": name, "description": description, "parameters": schema, "strict": false}),
        ),
        ("anthropic", json!({"name": name, "description": description, "input_schema": schema})),
        ("gemini", json!({"functionDeclarations": [declared]})),
    ] {
        let listed = editor.get("/tools?effect=read").query("format", format).await.expect(200);
        assert_eq!(listed["tools"], json!([expected]));
        let etag = listed.header("etag").unwrap().to_owned();
        assert!(!etags.contains(&etag));
        etags.push(etag);
    }
    assert!(editor.get("/tools?format=claude").await.expect(422).text.contains("anthropic"));
}

const AWKWARD: &str = r##"
  pay:
    description: Pay by card or in cash.
    effect: read
    upstream: shop
    request: POST /pay
    input_schema:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: { tags: { type: array } }
      oneOf:
        - { properties: { card: { $ref: "#/definitions/Card" } }, required: [card] }
        - { properties: { cash: { type: number } }, required: [cash] }
      definitions:
        Card: { type: string, minLength: 4 }
"##;

#[tokio::test]
async fn an_awkward_schema_is_fitted_and_dispatch_enforces_the_original() {
    let app = TestApp::start(&format!("{SHOP}{AWKWARD}")).await;
    let bot = app.key(&["orchestrator"]).await;
    let both = json!({"card": "4242", "cash": 1});
    for (format, place) in [
        ("openai", "/tools/1/function/parameters"),
        ("openai-responses", "/tools/1/parameters"),
        ("anthropic", "/tools/1/input_schema"),
        ("gemini", "/tools/0/functionDeclarations/1/parametersJsonSchema"),
    ] {
        let listed = bot.get("/tools").query("format", format).await.expect(200);
        let fitted = listed.json.pointer(place).unwrap();
        for refused in ["oneOf", "anyOf", "$schema", "$ref", "definitions"] {
            assert!(!fitted.to_string().contains(refused), "{format}: {fitted}");
        }
        assert_eq!(fitted["properties"]["tags"], json!({"type": "array", "items": {}}));
        assert_eq!(fitted["properties"]["card"]["minLength"], 4);
        assert!(jsonschema::is_valid(fitted, &both));
    }
    assert!(bot.get("/tools/pay").await["inputSchema"]["oneOf"].is_array());
    assert_eq!(bot.dispatch("pay", both).await.str("/error/code"), "invalid_input");
    assert_eq!(bot.dispatch("pay", json!({"card": "4242"})).await["status"], "succeeded");
}
