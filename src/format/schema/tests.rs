use super::*;

/// The fitted schema, checked to be draft 2020-12 and to take an input that the original takes.
fn fitted(format: Format, original: Value, input: Value) -> Value {
    assert!(jsonschema::is_valid(&original, &input));
    let fitted = fit(format, &original);
    assert!(jsonschema::draft202012::meta::is_valid(&fitted), "{fitted}");
    assert!(jsonschema::draft202012::is_valid(&fitted, &input), "{fitted}");
    fitted
}

#[test]
fn a_plain_schema_is_unchanged_even_where_its_data_looks_like_keywords() {
    let plain = json!({
        "type": "object",
        "properties": { "id": { "default": { "$ref": "#", "type": "array" } }, "oneOf": {} },
        "required": ["id"],
    });
    assert_eq!(fitted(Format::Anthropic, plain.clone(), json!({ "id": 1 })), plain);
}

#[test]
fn a_root_choice_becomes_one_object_that_explains_its_forms() {
    let original = json!({
        "allOf": [{ "properties": { "id": { "type": "string" } }, "required": ["id"] }],
        "oneOf": [
            { "properties": { "kind": { "const": "card" }, "pan": {} }, "required": ["kind", "pan"] },
            { "properties": { "kind": { "const": "cash" }, "note": {} }, "required": ["kind"] },
        ],
    });
    assert_eq!(
        fitted(Format::Openai, original, json!({ "id": "1", "kind": "cash" })),
        json!({
            "type": "object",
            "description": r#"Use one of these forms: {kind = "card", pan}; or {kind = "cash", note (optional)}."#,
            "properties": {
                "id": { "type": "string" },
                "kind": { "anyOf": [{ "const": "card" }, { "const": "cash" }] },
                "pan": {},
                "note": {},
            },
            "required": ["id", "kind"],
        })
    );
}

#[test]
fn references_are_spelled_out_and_a_cycle_is_named() {
    let original = json!({
        "$ref": "#/$defs/Comment",
        "$defs": {
            "Comment": {
                "type": "object",
                "properties": {
                    "parent": { "$ref": "#/$defs/Comment" },
                    "tags": { "$ref": "#/$defs/Tag%20list", "description": "Labels." },
                },
            },
            "Tag list": { "type": "array" },
        },
    });
    assert_eq!(
        fitted(Format::Gemini, original, json!({ "parent": { "parent": { "tags": [1] } } })),
        json!({
            "type": "object",
            "title": "Comment",
            "properties": {
                "parent": { "type": "object", "description": "It has the same shape as Comment." },
                "tags": { "type": "array", "items": {}, "title": "Tag list", "description": "Labels." },
            },
        })
    );
}

#[test]
fn references_that_double_at_each_level_stay_small() {
    let level = |n: usize| {
        let next = json!({ "$ref": format!("#/$defs/{}", n + 1) });
        (n.to_string(), json!({ "type": "object", "properties": { "a": next, "b": next } }))
    };
    let original =
        json!({ "$ref": "#/$defs/0", "$defs": Schema::from_iter((0..5_000).map(level)) });
    assert!(fit(Format::Openai, &original).to_string().len() < 100_000);
}

#[test]
fn older_drafts_are_respelled() {
    let original = json!({
        "$schema": "http://json-schema.org/draft-04/schema#",
        "type": "object",
        "properties": {
            "point": { "type": "array", "items": [{ "type": "number" }], "additionalItems": false },
            "price": { "minimum": 0, "exclusiveMinimum": true },
        },
    });
    assert_eq!(
        fitted(Format::Anthropic, original, json!({ "point": [1], "price": 2 })),
        json!({
            "type": "object",
            "properties": {
                "point": { "type": "array", "prefixItems": [{ "type": "number" }], "items": {}, "maxItems": 1 },
                "price": { "exclusiveMinimum": 0 },
            },
        })
    );
}

#[test]
fn a_name_that_anthropic_refuses_keeps_its_spelling_and_its_type() {
    let original = json!({
        "type": "object",
        "properties": { "filter[x]": { "type": "string" } },
        "additionalProperties": false,
    });
    let input = json!({ "filter[x]": "a" });
    assert_eq!(fitted(Format::Openai, original.clone(), input.clone()), original);
    let fitted = fitted(Format::Anthropic, original, input);
    assert_eq!(fitted["properties"], json!({}));
    assert!(!jsonschema::is_valid(&fitted, &json!({ "filter[x]": 1 })));
}
