//! Rewrites an OpenAPI schema as JSON Schema 2020-12, for a request.
//!
//! Only known keywords with well-formed values are kept: published documents hold much else.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{
    Obstacle,
    document::{Document, items, members, prose},
    unsupported,
};

pub(super) const LONGEST_DESCRIPTION: usize = 600;
/// Levels of schemas within one schema, not counting what it refers to.
const DEEPEST: usize = 24;
const TYPES: [&str; 7] = ["array", "boolean", "integer", "null", "number", "object", "string"];

/// Whether the keyword only describes, so that it can move from one schema to another.
pub(super) fn is_annotation(keyword: &str) -> bool {
    matches!(keyword, "description" | "default" | "examples" | "deprecated")
}

/// Calls `visit` for each schema directly within a converted one.
pub(super) fn each_subschema(schema: &mut Value, mut visit: impl FnMut(&mut Value)) {
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (Holds::of(keyword), value) {
            (Some(Holds::List), Value::Array(list)) => list.iter_mut().for_each(&mut visit),
            (Some(Holds::Map), Value::Object(map)) => map.values_mut().for_each(&mut visit),
            (Some(Holds::One), value) => visit(value),
            _ => {}
        }
    }
}

/// How a keyword holds other schemas.
enum Holds {
    One,
    List,
    Map,
}

impl Holds {
    fn of(keyword: &str) -> Option<Self> {
        match keyword {
            "items"
            | "additionalProperties"
            | "unevaluatedProperties"
            | "unevaluatedItems"
            | "propertyNames"
            | "contains"
            | "not"
            | "if"
            | "then"
            | "else" => Some(Self::One),
            "allOf" | "anyOf" | "oneOf" | "prefixItems" => Some(Self::List),
            "properties" | "patternProperties" | "dependentSchemas" => Some(Self::Map),
            _ => None,
        }
    }
}

impl Document {
    /// `schema` in JSON Schema. Its references still point into the document.
    pub fn convert(&self, schema: &Value) -> Result<Value, Obstacle> {
        self.convert_at(schema, 0, &IndexSet::new())
    }

    /// Whether only responses carry a property with this schema.
    pub fn is_read_only(&self, schema: &Value) -> bool {
        schema["readOnly"] == true || self.follow(schema).is_ok_and(|it| it["readOnly"] == true)
    }

    /// `withheld` names the read-only properties of the `allOf` that `schema` is part of.
    fn convert_at(
        &self,
        schema: &Value,
        depth: usize,
        withheld: &IndexSet<&str>,
    ) -> Result<Value, Obstacle> {
        if depth > DEEPEST {
            return unsupported(format!("a schema is nested deeper than {DEEPEST} levels"));
        }
        if schema.is_boolean() {
            return Ok(schema.clone());
        }
        let parts =
            items(&schema["allOf"]).filter_map(|part| self.follow(part).ok()).chain([schema]);
        let read_only: IndexSet<_> = (parts.flat_map(|part| members(&part["properties"])))
            .filter(|(_, property)| self.is_read_only(property))
            .map(|(name, _)| name.as_str())
            .collect();
        let is_sent = |name: &str| !read_only.contains(name) && !withheld.contains(name);
        let inner = |schema| self.convert_at(schema, depth + 1, &IndexSet::new());
        let only_refers = self.is_3_0 && schema["$ref"].is_string();

        let mut out = Map::new();
        for (keyword, value) in members(schema) {
            let keyword = match keyword.as_str() {
                other if only_refers && other != "$ref" && !is_annotation(other) => continue,
                "items" if value.is_array() => "prefixItems",
                // The discriminator tells the alternatives apart; their schemas often overlap.
                "oneOf" if schema["discriminator"].is_object() && schema["anyOf"].is_null() => {
                    "anyOf"
                }
                other => other,
            };
            let converted = match Holds::of(keyword) {
                Some(Holds::One) => Some(inner(value)?),
                Some(Holds::List) if value[0].is_null() => None,
                Some(Holds::List) if keyword == "allOf" => {
                    let part = |part| self.convert_at(part, depth + 1, &read_only);
                    Some(items(value).map(part).collect::<Result<_, _>>()?)
                }
                Some(Holds::List) => Some(items(value).map(inner).collect::<Result<_, _>>()?),
                Some(Holds::Map) => {
                    let kept = members(value).filter(|(name, _)| is_sent(name));
                    let kept = kept.map(|(name, it)| Ok((name.clone(), inner(it)?)));
                    Some(Value::Object(kept.collect::<Result<_, _>>()?))
                }
                None if keyword == "required" => {
                    distinct(items(value).filter_map(Value::as_str).filter(|name| is_sent(name)))
                }
                None => plain(keyword, value),
            };
            out.extend(converted.map(|value| (keyword.to_owned(), value)));
        }
        Ok(modernise(schema, out))
    }
}

/// The value to keep for a keyword that holds no schema.
fn plain(keyword: &str, value: &Value) -> Option<Value> {
    let is_sound = match keyword {
        "description" => return prose(value, LONGEST_DESCRIPTION).map(Value::from),
        "type" if value.is_array() => {
            return distinct(items(value).map(|it| it.as_str().unwrap_or("null")).filter(is_type));
        }
        "type" => value.as_str().is_some_and(|name| is_type(&name)),
        "$ref" | "format" | "contentEncoding" | "contentMediaType" => value.is_string(),
        "pattern" => jsonschema::validator_for(&json!({ "pattern": value })).is_ok(),
        "const" => true,
        "default" => !value.is_null(),
        "enum" => value.get(0).is_some(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => return number(value),
        "multipleOf" => return number(value).filter(|step| step.as_f64() > Some(0.0)),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties"
        | "minContains" | "maxContains" => return count(value),
        "uniqueItems" | "deprecated" => value == true,
        "dependentRequired" => value.is_object(),
        _ => false,
    };
    is_sound.then(|| value.clone())
}

/// Some generators quote a bound. Dropping it would let through what the document forbids.
fn number(value: &Value) -> Option<Value> {
    value.as_number().cloned().or_else(|| value.as_str()?.parse().ok()).map(Value::Number)
}

/// A whole number, which JSON Schema also lets a document write as `3.0`.
fn count(value: &Value) -> Option<Value> {
    let digits = number(value)?.to_string();
    digits.strip_suffix(".0").unwrap_or(&digits).parse::<u64>().ok().map(Value::from)
}

fn is_type(name: &&str) -> bool {
    TYPES.contains(name)
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Option<Value> {
    let names: IndexSet<_> = names.collect();
    (!names.is_empty()).then(|| names.into_iter().collect())
}

/// Says in JSON Schema's words what `original` says in those of OpenAPI 3.0.
fn modernise(original: &Value, mut out: Map<String, Value>) -> Value {
    for (bound, exclusive) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
        if original[exclusive] == true
            && let Some(limit) = out.shift_remove(bound)
        {
            out.insert(exclusive.into(), limit);
        }
    }
    let example =
        original.get("example").or(original["examples"].get(0)).and_then(|it| prose(it, 80));
    if let Some(example) = example.filter(|example| !example.ends_with('…')) {
        out.insert("examples".into(), json!([example]));
    }
    // An `allOf` of one is how 3.0 describes a reference.
    if let Some([Value::Object(only)]) =
        out.get("allOf").and_then(Value::as_array).map(Vec::as_slice)
        && out.keys().all(|keyword| keyword == "allOf" || is_annotation(keyword))
    {
        let mut merged = only.clone();
        merged.extend(out.into_iter().filter(|(keyword, _)| keyword != "allOf"));
        out = merged;
    }
    if original["nullable"] == true { or_null(out) } else { out.into() }
}

fn or_null(mut out: Map<String, Value>) -> Value {
    if ["$ref", "allOf", "anyOf", "oneOf", "const"].iter().any(|keyword| out.contains_key(*keyword))
    {
        let (mut outer, inner): (Map<_, _>, Map<_, _>) =
            out.into_iter().partition(|(keyword, _)| is_annotation(keyword));
        outer.insert("anyOf".into(), json!([inner, { "type": "null" }]));
        return outer.into();
    }
    for (keyword, choice) in [("type", json!("null")), ("enum", Value::Null)] {
        match out.get_mut(keyword) {
            Some(Value::Array(choices)) if !choices.contains(&choice) => choices.push(choice),
            Some(one @ Value::String(_)) if *one != choice => *one = json!([one.take(), choice]),
            _ => {}
        }
    }
    out.into()
}
