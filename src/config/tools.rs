//! The entries of `tools` and `rules`.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::Value;

use super::fault::{Faults, Place};
use super::section::Section;
use crate::model::duration;
use crate::tool::{ConfirmSpec, LookupSpec, RuleSpec, ToolSpec};
use crate::upstream::{SendSpec, Target};

/// A tool as a file declares it.
#[derive(Clone)]
pub(super) struct ToolEntry {
    pub place: Place,
    pub spec: ToolSpec,
    /// `None` if the keys that choose a handler have a fault.
    pub route: Option<Route>,
}

/// The keys that choose a tool's handler.
#[derive(Clone)]
pub(super) struct Route {
    pub upstream: String,
    request: Option<String>,
    send: Option<SendSpec>,
    remote: Option<String>,
    remote_digest: Option<String>,
}

/// Reads the `tools` of a file.
pub(super) fn read_tools(file: &mut Section) -> Vec<ToolEntry> {
    let entries = file.entries("tools").into_iter();
    entries
        .filter_map(|(name, entry)| Section::read(entry, file.faults, |tool| read_tool(name, tool)))
        .collect()
}

fn read_tool(name: String, tool: &mut Section) -> ToolEntry {
    let spec = ToolSpec {
        name,
        description: tool.optional("description").unwrap_or_default(),
        effect: tool.required("effect", "write `read` or `write`"),
        input_schema: tool.raw("input_schema").map(|(schema, _)| schema),
        bind: expressions(tool, "bind"),
        timeout: span(tool, "timeout"),
        max_result_bytes: tool.optional("max_result_bytes").unwrap_or_default(),
        idempotent: tool.optional("idempotent").unwrap_or_default(),
        requires_confirmation: tool.optional("requires_confirmation").unwrap_or_default(),
        confirm: tool.raw("confirm").and_then(|it| Section::read(it, tool.faults, read_confirm)),
        orgs: tool.optional("orgs"),
    };
    if spec.idempotent && tool.has("remote") {
        tool.fault("idempotent", "MCP has no idempotency key, so a write is never sent twice");
    }
    ToolEntry { place: tool.place.clone(), spec, route: read_route(tool) }
}

fn read_route(tool: &mut Section) -> Option<Route> {
    let named = tool.has("request") || tool.has("remote");
    let advice = "the tool has no handler without an `upstream` and its `request` or `remote`";
    let upstream = tool.required("upstream", advice);
    let (request, send) = (tool.optional("request"), tool.optional("send"));
    let (remote, remote_digest) = (tool.optional("remote"), tool.optional("remote_digest"));
    let unreadable = named && request.is_none() && remote.is_none();
    Some(Route {
        upstream: upstream.filter(|_| !unreadable)?,
        request,
        send,
        remote,
        remote_digest,
    })
}

fn read_confirm(confirm: &mut Section) -> ConfirmSpec {
    let lookups = confirm.entries("lookups").into_iter().filter_map(|(name, entry)| {
        let lookup = Section::read(entry, confirm.faults, |lookup| {
            let input = expressions(lookup, "input");
            Some(LookupSpec { tool: lookup.required("tool", "name a read tool")?, input })
        });
        Some((name, lookup??))
    });
    ConfirmSpec {
        lookups: lookups.collect(),
        title: confirm.optional("title"),
        summary: confirm.optional("summary"),
        ttl: span(confirm, "ttl"),
        approvers: confirm.optional("approvers"),
        quorum: confirm.optional("quorum"),
    }
}

/// Reads one entry of `rules`.
pub(super) fn read_rule(entry: (Value, Place), faults: &mut Faults) -> Option<(Place, RuleSpec)> {
    Section::read(entry, faults, |rule| {
        let spec = RuleSpec {
            tools: rule.optional("tools"),
            when: rule.raw("when").map(|(when, _)| expression(when)),
            deny: rule.optional("deny"),
            approvers: rule.optional("approvers"),
            quorum: rule.optional("quorum"),
        };
        (rule.place.clone(), spec)
    })
}

fn span(section: &mut Section, key: &'static str) -> Option<Duration> {
    // As text, a bare `30` is told that it lacks a unit.
    let span = duration(Value::String(expression(section.optional(key)?)));
    span.map_err(|why| section.fault(key, why.to_string())).ok()
}

fn expressions(section: &mut Section, key: &'static str) -> IndexMap<String, String> {
    section.entries(key).into_iter().map(|(name, (value, _))| (name, expression(value))).collect()
}

/// Anything but a string is a constant, which CEL spells as JSON does.
fn expression(value: Value) -> String {
    match value {
        Value::String(source) => source,
        constant => constant.to_string(),
    }
}

impl Route {
    /// Calls `then` with what the upstream needs to know of the tool.
    pub fn with_target<T>(&self, spec: &ToolSpec, then: impl FnOnce(&Target) -> T) -> T {
        let bound: Vec<_> = spec.bind.keys().map(String::as_str).collect();
        then(&Target {
            request: self.request.as_deref(),
            send: self.send.as_ref(),
            remote: self.remote.as_deref(),
            remote_digest: self.remote_digest.as_deref(),
            description: &spec.description,
            input_schema: spec.input_schema.as_ref().unwrap_or(&Value::Null),
            bound: &bound,
        })
    }
}
