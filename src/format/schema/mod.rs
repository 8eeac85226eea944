//! Fits a tool's schema to a model API, where one schema that it dislikes fails the whole request.
//!
//! A fitted schema only guides the model, so it may say less than the original. Dispatch enforces
//! the original.

mod inline;
mod root;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

use super::Format;

type Schema = Map<String, Value>;

pub(super) fn fit(format: Format, schema: &Value) -> Value {
    let mut fitted = root::flatten(inline::self_contained(schema));
    if format == Format::Anthropic {
        move_odd_names(&mut fitted);
    }
    fitted.into()
}

/// The schemas directly inside `schema`. Values under `const`, `default` and the like are data.
fn children(schema: &mut Schema) -> Vec<&mut Schema> {
    let mut found = Vec::new();
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            (
                "properties" | "patternProperties" | "dependentSchemas" | "dependencies",
                Value::Object(named),
            ) => found.extend(named.values_mut().filter_map(Value::as_object_mut)),
            ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(listed)) => {
                found.extend(listed.iter_mut().filter_map(Value::as_object_mut));
            }
            (
                "items"
                | "contains"
                | "unevaluatedItems"
                | "additionalProperties"
                | "unevaluatedProperties"
                | "propertyNames"
                | "not"
                | "if"
                | "then"
                | "else"
                | "contentSchema",
                Value::Object(one),
            ) => found.push(one),
            _ => {}
        }
    }
    found
}

/// Adds what `other` demands to `schema`. Where both speak, `schema` prevails.
fn absorb(schema: &mut Schema, other: Schema) {
    for (keyword, theirs) in other {
        match (keyword.as_str(), schema.get_mut(&keyword), theirs) {
            ("properties", Some(Value::Object(ours)), Value::Object(theirs)) => {
                for (name, theirs) in theirs {
                    if let (Value::Object(ours), Value::Object(theirs)) =
                        (ours.entry(name).or_insert(json!({})), theirs)
                    {
                        absorb(ours, theirs);
                    }
                }
            }
            ("required" | "allOf", Some(Value::Array(ours)), Value::Array(mut theirs)) => {
                theirs.retain(|item| !ours.contains(item));
                ours.append(&mut theirs);
            }
            (_, Some(_), _) => {}
            (_, None, theirs) => drop(schema.insert(keyword, theirs)),
        }
    }
}

/// Adds a sentence to the schema's description.
fn remark(schema: &mut Schema, sentence: &str) {
    let before = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let description = format!("{before} {sentence}").trim_start().to_owned();
    schema.insert("description".into(), description.into());
}

/// Anthropic refuses a property named like `filter[x]`, but takes a pattern that matches only it.
fn move_odd_names(schema: &mut Schema) {
    children(schema).into_iter().for_each(move_odd_names);
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    let (plain, odd): (Schema, Schema) =
        std::mem::take(properties).into_iter().partition(|(name, _)| is_portable(name));
    *properties = plain;
    if odd.is_empty() {
        return;
    }
    let names = Value::from_iter(odd.keys().cloned());
    remark(schema, &format!("It also has the fields {names}, described under patternProperties."));
    if let Value::Object(patterns) = schema.entry("patternProperties").or_insert(json!({})) {
        patterns.extend(odd.into_iter().map(|(name, property)| (exactly(&name), property)));
    }
}

/// The regular expression that matches `name` alone.
fn exactly(name: &str) -> String {
    let escaped = name
        .chars()
        .flat_map(|c| r"\^$.*+?()[]{}|".contains(c).then_some('\\').into_iter().chain([c]));
    format!("^{}$", String::from_iter(escaped))
}

/// Whether every model API takes a property of this name.
pub fn is_portable(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.-".contains(&b))
}
