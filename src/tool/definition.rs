//! The digest that ties an approval to what a tool does. Changing it voids every pending approval.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::model::{Digest, Effect};

/// `handler` is [`super::Handler::identity`].
pub(super) fn digest(
    effect: Effect,
    schema: &Value,
    bind: &IndexMap<String, String>,
    handler: Value,
) -> Digest {
    let mut schema = schema.clone();
    remove_wording(&mut schema);
    let mut all = json!({"effect": effect, "schema": schema, "bind": bind, "handler": handler});
    all.sort_all_objects();
    Digest::of_parts(&[b"countersign/definition/1", all.to_string().as_bytes()])
}

/// Follows only keywords that hold schemas, since a field or a constant may be called `title` too.
fn remove_wording(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(remove_wording),
        Value::Object(keywords) => keywords.retain(|keyword, value| {
            match keyword.as_str() {
                "title" | "description" | "examples" | "example" | "$comment" => return false,
                "properties" | "patternProperties" | "$defs" | "definitions"
                | "dependentSchemas" | "dependencies" => {
                    let named = value.as_object_mut().into_iter().flatten();
                    named.for_each(|(_, schema)| remove_wording(schema));
                }
                "allOf"
                | "anyOf"
                | "oneOf"
                | "not"
                | "if"
                | "then"
                | "else"
                | "items"
                | "prefixItems"
                | "additionalItems"
                | "unevaluatedItems"
                | "contains"
                | "additionalProperties"
                | "unevaluatedProperties"
                | "propertyNames" => {
                    remove_wording(value);
                }
                _ => {}
            }
            true
        }),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(schema: Value) -> Digest {
        let bind = IndexMap::from([("requested_by".into(), "user".into())]);
        digest(Effect::Write, &schema, &bind, json!({"request": "POST /refunds"}))
    }

    #[test]
    fn the_digest_is_that_of_the_sorted_definition() {
        let schema = json!({"type": "object", "properties": {"id": {"type": "string"}}});
        assert_eq!(
            of(schema).to_string(),
            "2631b748e802ed04b9a77ae3986c8fc645704cc73d6aab7c77f1f8d8cbb779c9"
        );
    }

    #[test]
    fn wording_and_key_order_do_not_count() {
        let plain =
            json!({"type": "object", "properties": {"id": {"anyOf": [{"type": "string"}]}}});
        let worded = json!({
            "title": "Refund",
            "properties": {"id": {"description": "Which", "anyOf": [{"title": "", "type": "string"}]}},
            "type": "object",
        });
        assert_eq!(of(plain), of(worded));
    }

    #[test]
    fn a_field_or_constant_named_like_wording_counts() {
        assert_ne!(of(json!({"properties": {"title": {}}})), of(json!({"properties": {}})));
        assert_ne!(of(json!({"const": {"title": "a"}})), of(json!({"const": {"title": "b"}})));
    }
}
