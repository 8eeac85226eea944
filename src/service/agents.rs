//! Agents: published selections of tools.

use std::ops::Bound;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Services;
use crate::{
    ledger::commands::AgentEdit,
    model::{
        AgentName, Allowed, Code, Digest, Error, Json, Page, Paging, Principal, Result, ToolName,
        may,
    },
};

/// The tools that an agent is to have.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// At most 20 names. Repeats are dropped.
    pub tools: Vec<String>,
}

/// A published agent.
#[derive(Serialize, ToSchema)]
pub struct Agent {
    name: AgentName,
    /// As published, in order.
    tools: Vec<ToolName>,
    /// Those of `tools` that have since been withdrawn.
    missing: Vec<ToolName>,
}

impl Agent {
    /// Changes whenever what an editor would be shown does.
    pub fn digest(&self) -> Digest {
        Digest::of(Json::of(self).as_str().as_bytes())
    }
}

impl Services {
    pub async fn agent(&self, who: &Allowed<may::Browse>, name: AgentName) -> Result<Agent> {
        let view = self.store.view(&who.org).await?;
        let tools = view
            .agents
            .get(&name)
            .filter(|_| reaches(who, &name))
            .ok_or_else(|| Error::not_found("agent"))?;
        Ok(self.describer(who)(&name, tools))
    }

    pub async fn agents(&self, who: &Allowed<may::Browse>, paging: &Paging) -> Result<Page<Agent>> {
        let (limit, after) = paging.read::<AgentName>()?;
        let (view, describe) = (self.store.view(&who.org).await?, self.describer(who));
        let agents = view.agents.range::<AgentName, _>((
            after.map_or(Bound::Unbounded, Bound::Excluded),
            Bound::Unbounded,
        ));
        let agents = agents
            .filter(|(name, _)| reaches(who, name))
            .take(limit + 1)
            .map(|(name, tools)| describe(name, tools));
        Ok(Page::cut(agents.collect(), limit, |agent| agent.name.clone()))
    }

    /// Publishes an agent, or withdraws it, if `expected` accepts its present digest. Gives the agent
    /// as published, and whether there was one before.
    pub async fn edit_agent(
        &self,
        who: &Allowed<may::Publish>,
        name: AgentName,
        selection: Option<Selection>,
        expected: impl Fn(Option<Digest>) -> bool + Send + Sync + 'static,
    ) -> Result<(Agent, bool)> {
        if !reaches(who, &name) {
            return Err(Error::new(Code::Forbidden, "This credential is bound to another agent."));
        }
        let publishes = selection.is_some();
        let (tools, unknown) = self
            .select(who, selection.map(|selection| selection.tools).unwrap_or_default())
            .await?;
        if !unknown.is_empty() {
            return Err(Error::new(
                Code::UnknownTools,
                "The catalogue has no tools by the names under `unknown`.",
            )
            .with("unknown", &unknown));
        }
        let tools: Vec<ToolName> = tools.iter().map(|tool| tool.name().clone()).collect();
        let describe = self.describer(who);
        let agent = describe(&name, &tools);
        let edit = AgentEdit {
            actor: who.administrator(),
            name: name.clone(),
            tools: publishes.then_some(tools),
            precondition: Box::new(move |present| {
                expected(present.map(|tools| describe(&name, tools).digest()))
            }),
        };
        Ok((agent, self.ledger.submit_as(&who.org, who.key, edit).await?.value))
    }

    fn describer(&self, who: &Principal) -> impl Fn(&AgentName, &[ToolName]) -> Agent + use<> {
        let (registry, org) = (self.gate.registry(), who.org.clone());
        move |name, tools| Agent {
            name: name.clone(),
            tools: tools.to_vec(),
            missing: tools
                .iter()
                .filter(|tool| registry.get(&org, tool).is_none())
                .cloned()
                .collect(),
        }
    }
}

fn reaches(who: &Principal, agent: &AgentName) -> bool {
    who.agent.as_ref().is_none_or(|own| own == agent)
}
