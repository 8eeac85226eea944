//! One request: who sends it, and which method answers it.

use std::{sync::Arc, time::Duration};

use http::{HeaderMap, StatusCode};
use serde_json::json;

use super::outcome::ToolResult;
use super::revision::{Client, Revision};
use super::rpc::{self, Params, Refusal};
use super::{listing, tasks};
use crate::model::{AgentName, Allowed, Call, Error, Json, Permission, Principal, may};
use crate::service::Services;

pub(super) struct Exchange<'a> {
    pub services: &'a Services,
    pub who: Arc<Principal>,
    pub agent: Option<AgentName>,
    pub headers: HeaderMap,
    pub client: Client,
}

impl Exchange<'_> {
    pub async fn answer(self, method: &str, params: Params) -> Result<Json, Refusal> {
        use Revision::{July2026, June2025, November2025};
        // The rare methods are boxed, so that a read's future does not carry room for them.
        match (method, self.client.revision) {
            ("tools/call", _) => self.call(params).await,
            ("tools/list", _) => Box::pin(self.list()).await,
            ("server/discover", July2026) | ("initialize", November2025 | June2025) => {
                Ok(Json::of(&self.client.greeting()))
            }
            ("ping", November2025 | June2025) => Ok(Json::of(&json!({}))),
            ("tasks/get" | "tasks/update" | "tasks/cancel", July2026) => {
                Box::pin(tasks::extension(&self, method, params)).await
            }
            ("tasks/get" | "tasks/result" | "tasks/cancel", November2025) => {
                Box::pin(tasks::experimental(&self, method, params)).await
            }
            (_, revision) => {
                // To an older client, a 404 says that its session has ended.
                let status =
                    if revision.is_stateless() { StatusCode::NOT_FOUND } else { StatusCode::OK };
                Err(Refusal::new(rpc::METHOD_NOT_FOUND, "This method is not served.")
                    .status(status))
            }
        }
    }

    async fn list(&self) -> Result<Json, Refusal> {
        let who = self.allowed::<may::Browse>()?;
        let (tools, _) = self.services.tools(&who, self.agent.clone()).await?;
        let tools = tools.iter().map(|tool| listing::describe(tool, self.client.revision));
        Ok(Json::of(&self.client.cacheable(json!({ "tools": tools.collect::<Vec<_>>() }))))
    }

    pub fn allowed<P: Permission>(&self) -> Result<Allowed<P>, Error> {
        Allowed::check(self.who.clone())
    }

    /// The call that a task id or a request state names, once it has ended or `wait` has passed.
    /// The id is no secret: the gate shows a call only to a credential that may see it.
    pub async fn find(&self, id: Option<&str>, wait: Duration) -> Result<Call, Error> {
        let who = self.allowed::<may::Orchestrate>()?.also()?;
        let id = id.and_then(|id| id.parse().ok()).ok_or_else(|| Error::not_found("call"))?;
        self.services.gate.call(&who, id, wait).await
    }

    /// Notes that the client is being given the outcome of `call`, if it has one.
    pub async fn collect(&self, call: &Call) -> Result<(), Error> {
        self.services.gate.collect(&self.who, call).await
    }

    pub fn result<'c>(&self, call: &'c Call) -> ToolResult<'c> {
        let registry = self.services.gate.registry();
        let tool = registry.get(&self.who.org, &call.tool);
        ToolResult::of(call, tool.is_some_and(|it| it.returns_content()), self.client.revision)
    }
}
