//! The tools that a credential can see.

use std::sync::Arc;

use bytes::Bytes;
use indexmap::IndexSet;
use moka::sync::Cache;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::Services;
use crate::{
    format::Format,
    model::{
        AgentName, Allowed, Code, Digest, Effect, Error, OrgName, Principal, Result, ToolName, may,
    },
    tool::{Registry, Tool},
};

/// Models choose badly among more tools than this.
pub(super) const AGENT_TOOLS: usize = 20;
const CACHED_BYTES: u64 = 16 << 20;

/// A tool, as the catalogue shows it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Tool)]
pub struct ToolEntry {
    name: ToolName,
    description: String,
    effect: Effect,
    requires_confirmation: bool,
    /// The JSON Schema of its input, as registered.
    #[schema(value_type = HashMap<String, Value>)]
    input_schema: Value,
    max_result_bytes: usize,
}

impl From<&Arc<Tool>> for ToolEntry {
    fn from(tool: &Arc<Tool>) -> Self {
        Self {
            name: tool.name().clone(),
            description: tool.description().to_owned(),
            effect: tool.effect(),
            requires_confirmation: tool.needs_confirmation(),
            input_schema: tool.input_schema().clone(),
            max_result_bytes: tool.max_result_bytes(),
        }
    }
}

/// The catalogue. With a `format`, `tools` has that API's shape instead.
#[derive(Serialize, ToSchema)]
pub struct Tools {
    tools: Vec<ToolEntry>,
    /// With an agent: its tools that have since been withdrawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<Vec<ToolName>>,
}

/// Which tools to list, and in what shape.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ToolQuery {
    /// Only this agent's tools.
    pub agent: Option<AgentName>,
    pub effect: Option<Effect>,
    /// The model API that `tools` is to be passed to.
    pub format: Option<Format>,
}

/// Names, looked up.
#[derive(Serialize, ToSchema)]
pub struct Resolution {
    tools: Vec<ToolEntry>,
    unknown: Vec<String>,
}

/// A catalogue, ready to send.
#[derive(Clone)]
pub struct Listing {
    pub json: Bytes,
    pub digest: Digest,
    /// Kept alive so that its address, which is in the cache's key, is not reused.
    _registry: Arc<Registry>,
}

pub(super) type Listings = Cache<(usize, OrgName, u64, ToolQuery), Listing>;

pub(super) fn listings() -> Listings {
    let weight =
        |_: &_, listing: &Listing| u32::try_from(listing.json.len() + 256).unwrap_or(u32::MAX);
    let forgotten_after = std::time::Duration::from_secs(60);
    Cache::builder()
        .max_capacity(CACHED_BYTES)
        .weigher(weight)
        .time_to_idle(forgotten_after)
        .build()
}

impl Services {
    /// The tools of the org, or of the agent, by name. Also the agent's tools that no longer exist.
    pub async fn tools(
        &self,
        who: &Principal,
        agent: Option<AgentName>,
    ) -> Result<(Vec<Arc<Tool>>, Option<Vec<ToolName>>)> {
        self.tools_in(&self.gate.registry(), who, agent).await
    }

    async fn tools_in(
        &self,
        registry: &Registry,
        who: &Principal,
        agent: Option<AgentName>,
    ) -> Result<(Vec<Arc<Tool>>, Option<Vec<ToolName>>)> {
        let Some(agent) = who.agent_for(agent)? else {
            return Ok((registry.visible(&who.org).cloned().collect(), None));
        };
        let mut names = match self.store.view(&who.org).await?.agents.get(&agent) {
            Some(names) => names.clone(),
            // A key can be bound to an agent before that is published.
            None if who.agent.is_some() => Vec::new(),
            None => return Err(Error::not_found("agent")),
        };
        names.sort();
        let tools = names.iter().filter_map(|name| registry.get(&who.org, name)).cloned().collect();
        names.retain(|name| registry.get(&who.org, name).is_none());
        Ok((tools, Some(names)))
    }

    pub async fn listing(&self, who: &Allowed<may::Browse>, query: ToolQuery) -> Result<Listing> {
        let query = ToolQuery { agent: who.agent_for(query.agent)?, ..query };
        let (registry, version) = (self.gate.registry(), self.store.view(&who.org).await?.version);
        let slot = (Arc::as_ptr(&registry).addr(), who.org.clone(), version, query.clone());
        if let Some(listing) = self.listings.get(&slot) {
            return Ok(listing);
        }
        let (mut tools, missing) = self.tools_in(&registry, who, query.agent).await?;
        tools.retain(|tool| query.effect.is_none_or(|effect| tool.effect() == effect));
        let cacheable = missing.is_none() || !tools.is_empty();
        let mut listing =
            json!(Tools { tools: tools.iter().map(ToolEntry::from).collect(), missing });
        if let Some(format) = query.format {
            listing["tools"] = format.definitions(
                tools
                    .iter()
                    .map(|tool| (tool.name().as_str(), tool.description(), tool.input_schema())),
            );
        }
        let json = Bytes::from(listing.to_string());
        let listing = Listing { digest: Digest::of(&json), json, _registry: registry };
        // An agent that is not published is empty to its own key, and unknown to the others.
        if cacheable {
            self.listings.insert(slot, listing.clone());
        }
        Ok(listing)
    }

    pub async fn tool(&self, who: &Allowed<may::Browse>, name: String) -> Result<ToolEntry> {
        self.resolve(who, vec![name]).await?.tools.pop().ok_or_else(|| Error::not_found("tool"))
    }

    /// Looks up `names` in order, repeats dropped.
    pub async fn resolve(
        &self,
        who: &Allowed<may::Browse>,
        names: Vec<String>,
    ) -> Result<Resolution> {
        let (tools, unknown) = self.select(who, names).await?;
        Ok(Resolution { tools: tools.iter().map(ToolEntry::from).collect(), unknown })
    }

    pub(super) async fn select(
        &self,
        who: &Principal,
        names: Vec<String>,
    ) -> Result<(Vec<Arc<Tool>>, Vec<String>)> {
        let names: IndexSet<String> = names.into_iter().collect();
        if names.len() > AGENT_TOOLS {
            let detail = format!(
                "An agent has at most {AGENT_TOOLS} tools, and this names {}. Split the work among subagents.",
                names.len()
            );
            return Err(Error::new(Code::TooManyTools, detail));
        }
        let (registry, view) = (self.gate.registry(), self.store.view(&who.org).await?);
        let (mut tools, mut unknown) = (Vec::new(), Vec::new());
        for name in names {
            match registry.get(&who.org, &name).filter(|_| view.offers(who.agent.as_ref(), &name)) {
                Some(tool) => tools.push(tool.clone()),
                None => unknown.push(name),
            }
        }
        Ok((tools, unknown))
    }
}
