//! Makes a schema's root a plain object: the APIs refuse a choice or a combination there.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{Schema, absorb, remark};

pub(super) fn flatten(schema: Schema) -> Schema {
    let mut schema = merge_branches(schema);
    schema.retain(|keyword, _| !matches!(keyword.as_str(), "not" | "enum" | "const"));
    schema.insert("type".into(), "object".into());
    schema.entry("properties").or_insert(json!({}));
    schema
}

fn merge_branches(mut schema: Schema) -> Schema {
    let [all, any, one] = ["allOf", "anyOf", "oneOf"].map(|keyword| {
        let Some(Value::Array(branches)) = schema.shift_remove(keyword) else { return Vec::new() };
        let objects = branches.into_iter().filter_map(|branch| serde_json::from_value(branch).ok());
        objects.map(merge_branches).collect()
    });
    for branch in all {
        absorb(&mut schema, branch);
    }
    for choice in [any, one].iter().filter(|choice| !choice.is_empty()) {
        absorb(&mut schema, union(choice));
        let forms: Vec<String> = choice.iter().map(describe).collect();
        remark(&mut schema, &format!("Use one of these forms: {}.", forms.join("; or ")));
    }
    schema
}

fn properties(schema: &Schema) -> impl Iterator<Item = (&String, &Value)> {
    schema.get("properties").and_then(Value::as_object).into_iter().flatten()
}

fn required(schema: &Schema) -> IndexSet<&str> {
    let names = schema.get("required").and_then(Value::as_array);
    names.into_iter().flatten().filter_map(Value::as_str).collect()
}

/// Every field of any form, requiring only those that all forms require.
fn union(forms: &[Schema]) -> Schema {
    let mut fields: IndexMap<&String, IndexSet<&Value>> = IndexMap::new();
    for (name, field) in forms.iter().flat_map(properties) {
        fields.entry(name).or_default().insert(field);
    }
    let fields = fields.into_iter().map(|(name, shapes)| match shapes.len() {
        1 => (name.clone(), shapes[0].clone()),
        _ => (name.clone(), json!({ "anyOf": shapes })),
    });
    let mut union = Schema::from_iter([("properties".into(), Schema::from_iter(fields).into())]);
    let always = forms.iter().map(required).reduce(|all, next| &all & &next).unwrap_or_default();
    if !always.is_empty() {
        union.insert("required".into(), json!(always));
    }
    union
}

/// A form's fields in words, such as `{kind = "card", number, note (optional)}`.
fn describe(form: &Schema) -> String {
    let required = required(form);
    let mut names: IndexSet<&str> = properties(form).map(|(name, _)| name.as_str()).collect();
    names.extend(&required);
    let fields = names.into_iter().map(|name| {
        let fixed = form.get("properties").and_then(|fields| fields[name].get("const"));
        let fixed = fixed.map(|value| format!(" = {value}")).unwrap_or_default();
        format!("{name}{fixed}{}", if required.contains(name) { "" } else { " (optional)" })
    });
    format!("{{{}}}", Vec::from_iter(fields).join(", "))
}
