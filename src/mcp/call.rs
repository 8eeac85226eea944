//! `tools/call`: a dispatch, answered in the way that its client can best wait for a person.

use std::time::Duration;

use http::HeaderValue;
use percent_encoding::percent_decode;
use serde_json::{Value, json};

use super::exchange::Exchange;
use super::rpc::{self, Meta, Params, Refusal};
use super::{outcome, tasks};
use crate::gate::Dispatch;
use crate::model::{Call, Confirmation, Json, Status, UserId};
use crate::telemetry::trace::traceparent;

/// How long the retry after an elicitation waits for the decision. Clients time out at 60 s.
const DECISION_WAIT: Duration = Duration::from_secs(25);

/// The key of the one elicitation.
const APPROVAL: &str = "approval";

impl Exchange<'_> {
    pub async fn call(mut self, mut params: Params) -> Result<Json, Refusal> {
        let tool = params.name.take().ok_or_else(|| invalid("`params.name` must name a tool."))?;
        if self.client.revision.is_stateless() && params.request_state.is_some() {
            return Box::pin(self.resume(&tool, params)).await;
        }
        let Meta { user, run, case, traceparent: in_meta, .. } = params.meta;
        if let Some(value) = in_meta.and_then(|it| HeaderValue::try_from(it).ok()) {
            self.headers.insert("traceparent", value);
        }
        let dispatch = Dispatch {
            tool,
            input: params.arguments,
            user: self.user(user)?,
            agent: self.agent.take(),
            run,
            case,
            traceparent: traceparent(&self.headers),
            collecting: true,
            ..Dispatch::default()
        };
        let call = self.services.gate.dispatch(&self.allowed()?, dispatch).await?;

        let client = self.client;
        let link = call.confirmation.as_ref().filter(|_| call.status == Status::Pending);
        match (link.filter(|_| client.opens_urls), client.revision.is_stateless()) {
            (_, false) if client.takes_tasks => Ok(tasks::created(client, &call)),
            (Some(confirmation), false) => Err(elicitation_required(&call, confirmation)),
            (Some(confirmation), true) => Ok(input_required(&call, confirmation)),
            (None, _) => Ok(self.task_or_result(&call)),
        }
    }

    /// The retry after an elicitation. Its answer says only whether to wait: anyone could send it.
    async fn resume(&self, tool: &str, params: Params) -> Result<Json, Refusal> {
        let opened = params.input_responses.get(APPROVAL).is_some_and(|it| it.action == "accept");
        let wait = if opened && !self.client.takes_tasks { DECISION_WAIT } else { Duration::ZERO };
        let call = self.find(params.request_state.as_deref(), wait).await?;
        if call.tool != tool {
            return Err(invalid("`requestState` is from a call of another tool."));
        }
        self.collect(&call).await?;
        Ok(self.task_or_result(&call))
    }

    fn task_or_result(&self, call: &Call) -> Json {
        if call.status.is_open() && self.client.takes_tasks {
            tasks::created(self.client, call)
        } else {
            Json::of(&self.result(call))
        }
    }

    /// The user that a request names, in `_meta` or in the one place most clients can set: a header.
    fn user(&self, in_meta: Option<UserId>) -> Result<Option<UserId>, Refusal> {
        let Some(header) = self.headers.get("countersign-user") else { return Ok(in_meta) };
        let decoded = percent_decode(header.as_bytes()).decode_utf8().ok();
        let user = decoded.and_then(|user| user.parse().ok());
        let user = user.ok_or_else(|| invalid("`Countersign-User` is not a user's id."))?;
        if in_meta.is_some_and(|in_meta| in_meta != user) {
            return Err(invalid("`Countersign-User` and `_meta` name different users."));
        }
        Ok(Some(user))
    }
}

fn elicitation(confirmation: &Confirmation) -> Value {
    let message = format!("This waits for approval: {}", confirmation.preview.title);
    json!({ "mode": "url", "url": confirmation.url, "message": message })
}

fn input_required(call: &Call, confirmation: &Confirmation) -> Json {
    let request = json!({ "method": "elicitation/create", "params": elicitation(confirmation) });
    Json::of(&json!({
        "resultType": "input_required",
        "inputRequests": { APPROVAL: request },
        "requestState": call.id,
    }))
}

fn elicitation_required(call: &Call, confirmation: &Confirmation) -> Refusal {
    let mut elicitation = elicitation(confirmation);
    elicitation["elicitationId"] = json!(call.id);
    Refusal::new(rpc::URL_ELICITATION_REQUIRED, outcome::text(call))
        .data(json!({ "elicitations": [elicitation] }))
}

fn invalid(why: &str) -> Refusal {
    Refusal::new(rpc::INVALID_PARAMS, why)
}
