//! Drafts a tools file from what an MCP server lists.

mod drift;

use serde_json::{Value, json};

use super::{Imported, Only, names, preview};
use crate::model::Effect;
use crate::tool::{Draft, Registry, ToolSpec};
use crate::upstream::mcp::{Listing, RemoteTool};
pub use drift::survey;

/// Every tool is a write, unless `trust_annotations` and its server calls it read-only.
pub fn import(upstream: &str, listing: &Listing, only: &Only, trust_annotations: bool) -> Imported {
    // Named before they are chosen, so that `--only` changes no name.
    let names = names::portable(&listing.keys().map(String::as_str).collect::<Vec<_>>());
    let mut imported = Imported::default();
    for (name, tool) in names.into_iter().zip(listing.values()) {
        if !only.admits(&[&name, &tool.name]) {
            continue;
        }
        let effect = if trust_annotations && tool.read_only { Effect::Read } else { Effect::Write };
        match schema_fault(&tool.input_schema) {
            None => _ = imported.tools.insert(name, entry(upstream, tool, effect)),
            Some(why) => imported.skipped.push((tool.name.clone(), format!("its schema: {why}"))),
        }
    }
    imported
}

fn entry(upstream: &str, tool: &RemoteTool, effect: Effect) -> Value {
    let mut action =
        [tool.title.clone().unwrap_or_default(), preview::sentence(&tool.name)].into_iter();
    let action =
        action.find(|it| it.contains(char::is_alphanumeric)).unwrap_or("Run a tool".into());
    let description = Some(&tool.description).filter(|it| !it.trim().is_empty()).unwrap_or(&action);
    let mut entry = json!({
        "description": description,
        "effect": effect,
        "upstream": upstream,
        "remote": tool.name,
        "remote_digest": tool.digest,
        "input_schema": tool.input_schema,
    });
    if effect == Effect::Write {
        entry["confirm"] = json!({ "title": preview::title(&action, &tool.input_schema) });
    }
    entry
}

/// Why registration would refuse a tool with this schema.
fn schema_fault(schema: &Value) -> Option<String> {
    let spec = ToolSpec { input_schema: Some(schema.clone()), ..ToolSpec::default() };
    let flaws = Registry::build(&[Draft::new(spec, None, None)], &[]).err()?;
    flaws.into_iter().find(|flaw| flaw.keys == ["input_schema"]).map(|flaw| flaw.message)
}
