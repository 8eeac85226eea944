//! Compares the configured MCP tools with what their servers list now.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures_util::future::join_all;
use serde_json::{Value, json};
use similar::TextDiff;

use crate::config::Config;
use crate::model::Effect;
use crate::tool::{Registry, escape};
use crate::upstream::mcp::{PATIENCE, RemoteTool};
use crate::upstream::{Target, Upstreams};

/// What asking the servers showed, in sentences for an operator.
#[derive(Default)]
pub struct Survey {
    /// The tools that are unavailable until they are imported again, each with its difference.
    pub drifted: Vec<String>,
    /// The servers that could not be asked.
    pub unreachable: Vec<String>,
}

/// Asks every MCP server that a tool uses for its tools.
pub async fn survey(config: &Config, registry: &Registry, upstreams: &Upstreams) -> Survey {
    let mut used = BTreeSet::new();
    config.each_target(|_, upstream, _| _ = used.insert(upstream.to_owned()));
    let servers = used.iter().filter_map(|name| Some((name.as_str(), upstreams.mcp(name).ok()?)));
    let asked = servers.map(async |(name, server)| (name, server.tools(PATIENCE).await));
    let listings = BTreeMap::from_iter(join_all(asked).await);

    let mut survey = Survey::default();
    for (name, why) in listings.iter().filter_map(|(name, it)| Some((name, it.as_ref().err()?))) {
        let why = escape(&why.to_string());
        survey.unreachable.push(format!("upstreams.{name}: its tools were not compared. {why}"));
    }
    let effects: HashMap<_, _> =
        registry.all().map(|it| (it.name().as_str(), it.effect())).collect();
    config.each_target(|tool, upstream, target| {
        let (Some(Ok(listing)), Some(remote)) = (listings.get(upstream), target.remote) else {
            return;
        };
        let pinned = target.remote_digest.map(str::to_ascii_lowercase);
        let finding = match listing.get(remote) {
            Some(listed) if pinned.is_none_or(|it| it == listed.digest.to_string()) => return,
            Some(listed) => format!(
                "it has changed at `{upstream}`, and is unavailable until it is imported again\n{}",
                difference(target, effects.get(tool) == Some(&Effect::Read), listed)
            ),
            None => format!("`{upstream}` does not offer `{}`", escape(remote)),
        };
        survey.drifted.push(format!("tools.{tool}: {finding}"));
    });
    survey
}

/// A unified diff. Invisible characters are escaped, since they are one way to hide a change.
fn difference(configured: &Target, is_read: bool, listed: &RemoteTool) -> String {
    let show = |description: &str, input_schema: &Value, read_only: bool| {
        let mut shown = json!({
            "description": description.trim_end(),
            "input_schema": input_schema,
            "read_only": read_only,
        });
        shown.sort_all_objects();
        format!("{shown:#}").lines().map(|line| escape(line) + "\n").collect::<String>()
    };
    let before = show(configured.description, configured.input_schema, is_read);
    let after = show(&listed.description, &listed.input_schema, listed.read_only);
    let diff = TextDiff::from_lines(&before, &after);
    diff.unified_diff().header("configured", "at the server").to_string().trim_end().to_owned()
}
