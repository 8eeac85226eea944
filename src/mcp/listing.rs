//! The catalogue as `tools/list` gives it.

use serde_json::{Value, json};

use super::revision::Revision;
use crate::model::Effect;
use crate::tool::Tool;

pub(super) fn describe(tool: &Tool, revision: Revision) -> Value {
    let is_read = tool.effect() == Effect::Read;
    let mut schema = tool.input_schema().clone();
    schema["type"] = "object".into();
    drop_header_marks(&mut schema);
    spell_out_booleans(&mut schema);
    // No `outputSchema`: with one, clients refuse the answer that says a call is pending.
    let mut described = json!({
        "name": tool.name(),
        "description": tool.description(),
        "inputSchema": schema,
        "annotations": {
            "readOnlyHint": is_read,
            "destructiveHint": !is_read,
            "idempotentHint": is_read,
        },
    });
    if revision == Revision::November2025 && tool.needs_confirmation() {
        described["execution"] = json!({ "taskSupport": "optional" });
    }
    described
}

/// MCP wants an object for each field's schema, and clients refuse the whole list over one that is not.
fn spell_out_booleans(schema: &mut Value) {
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    for field in fields.values_mut() {
        if let Some(takes_any) = field.as_bool() {
            *field = if takes_any { json!({}) } else { json!({ "not": {} }) };
        }
    }
}

/// An upstream's `x-mcp-header` would make clients copy arguments into headers, which proxies log.
fn drop_header_marks(schema: &mut Value) {
    const MARK: &str = "x-mcp-header";
    match schema {
        Value::Object(members) => {
            if members.get(MARK).is_some_and(Value::is_string) {
                members.shift_remove(MARK);
            }
            members.values_mut().for_each(drop_header_marks);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_header_marks),
        _ => {}
    }
}
