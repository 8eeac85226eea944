//! Rewrites a schema of any draft as draft 2020-12 with no references.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{Schema, absorb, children, remark};

/// Past this many subschemas a definition is spelled out only once: copies of copies would explode.
const ROOMY: usize = 1_000;
/// No reference is followed below this depth.
const DEEPEST: usize = 40;

pub(super) fn self_contained(root: &Value) -> Schema {
    let mut schema = root.as_object().map(without_bookkeeping).unwrap_or_default();
    Inliner { root, open: vec![String::new()], seen: HashSet::new(), written: 0 }
        .rewrite(&mut schema, 0);
    schema
}

struct Inliner<'a> {
    root: &'a Value,
    /// The pointers being spelled out, outermost first.
    open: Vec<String>,
    seen: HashSet<String>,
    written: usize,
}

impl Inliner<'_> {
    fn rewrite(&mut self, schema: &mut Schema, depth: usize) {
        self.written += 1;
        let reference = schema.shift_remove("$ref");
        schema.retain(|keyword, _| !is_bookkeeping(keyword));
        modernise(schema);
        for child in children(schema) {
            self.rewrite(child, depth + 1);
        }
        if let Some(target) = reference.and_then(|to| self.follow(to.as_str()?, depth)) {
            absorb(schema, target);
        }
        let kind = schema.get("type").unwrap_or(&Value::Null);
        if kind == "array" || kind.as_array().is_some_and(|kinds| kinds.contains(&"array".into())) {
            schema.entry("items").or_insert(json!({}));
        }
    }

    /// What a reference stands for: its target, or a mention of it where a copy would never end.
    fn follow(&mut self, reference: &str, depth: usize) -> Option<Schema> {
        let pointer = percent_decode_str(reference.split_once('#')?.1).decode_utf8_lossy();
        let target = self.root.pointer(&pointer)?.as_object()?;
        let pointer = pointer.into_owned();
        let name = target.get("title").and_then(Value::as_str).or(pointer.rsplit('/').next());
        let name = name.filter(|name| !name.is_empty()).unwrap_or("the whole input").to_owned();
        let repeated = !self.seen.insert(pointer.clone());
        if self.open.contains(&pointer) || depth > DEEPEST || (repeated && self.written > ROOMY) {
            let kind = target.get_key_value("type").map(|(key, kind)| (key.clone(), kind.clone()));
            let mut mention = Schema::from_iter(kind);
            remark(&mut mention, &format!("It has the same shape as {name}."));
            return Some(mention);
        }
        let mut copy = without_bookkeeping(target);
        self.open.push(pointer);
        self.rewrite(&mut copy, depth + 1);
        self.open.pop();
        copy.insert("title".into(), name.into());
        Some(copy)
    }
}

fn is_bookkeeping(keyword: &str) -> bool {
    (keyword.starts_with('$') && keyword != "$ref")
        || keyword.starts_with("x-")
        || matches!(keyword, "definitions" | "components" | "discriminator" | "id")
}

fn without_bookkeeping(schema: &Schema) -> Schema {
    let kept = schema.iter().filter(|(keyword, _)| !is_bookkeeping(keyword));
    kept.map(|(keyword, value)| (keyword.clone(), value.clone())).collect()
}

/// Respells the keywords of older drafts, and those that the APIs take in one form only.
fn modernise(schema: &mut Schema) {
    let mut rename = |old: &str, new: &str, applies: fn(&Value) -> bool| {
        if schema.get(old).is_some_and(applies) && !schema.contains_key(new) {
            let value = schema.shift_remove(old);
            schema.extend(value.map(|value| (new.into(), value)));
        }
    };
    rename("items", "prefixItems", Value::is_array);
    rename("oneOf", "anyOf", Value::is_array);
    if let Some(rest) = schema.shift_remove("additionalItems")
        && schema.contains_key("prefixItems")
    {
        schema.entry("items").or_insert(rest);
    }
    if schema.get("items").is_some_and(Value::is_boolean)
        && schema.insert("items".into(), json!({})) == Some(false.into())
    {
        let listed = schema.get("prefixItems").and_then(Value::as_array).map_or(0, Vec::len);
        schema.entry("maxItems").or_insert(listed.into());
    }
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if schema.get(flag).is_some_and(Value::is_boolean)
            && schema.shift_remove(flag) == Some(true.into())
            && let Some(limit) = schema.shift_remove(bound)
        {
            schema.insert(flag.into(), limit);
        }
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|_, property| property != false);
        properties.values_mut().filter(|any| any.is_boolean()).for_each(|any| *any = json!({}));
    }
}
