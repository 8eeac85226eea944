//! A call as a task, under its own id: the extension of 2026-07-28, and its forerunner of 2025-11-25.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::exchange::Exchange;
use super::outcome::{self, ToolResult};
use super::revision::{Client, TASKS_EXTENSION};
use super::rpc::{self, Params, Refusal};
use crate::model::{Call, Code, Json, Status};

const POLL_INTERVAL_MS: u32 = 1_000;

/// How long `tasks/result` waits. Clients time out at 60 s.
const RESULT_WAIT: Duration = Duration::from_secs(55);

/// The answer to a `tools/call` that became a task.
pub(super) fn created(client: Client, call: &Call) -> Json {
    let mut task = describe(client, call);
    if !client.revision.is_stateless() {
        return Json::of(&json!({ "task": task }));
    }
    task["resultType"] = "task".into();
    Json::of(&task)
}

pub(super) async fn extension(
    exchange: &Exchange<'_>,
    method: &str,
    params: Params,
) -> Result<Json, Refusal> {
    #[derive(Serialize)]
    struct Detailed<'a> {
        #[serde(flatten)]
        task: Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<ToolResult<'a>>,
    }
    let client = exchange.client;
    if !client.takes_tasks {
        let why = "The request does not declare the tasks extension.";
        let required = json!({ "requiredCapabilities": { "extensions": { TASKS_EXTENSION: {} } } });
        return Err(Refusal::bad(rpc::MISSING_CAPABILITY, why).data(required));
    }
    let call = exchange.find(params.task_id.as_deref(), Duration::ZERO).await?;
    match method {
        "tasks/get" => {
            exchange.collect(&call).await?;
            let result = (status(client, &call) == "completed").then(|| exchange.result(&call));
            return Ok(Json::of(&Detailed {
                task: client.complete(describe(client, &call)),
                result,
            }));
        }
        "tasks/cancel" => _ = cancel(exchange, &call).await?,
        // No task asks for input, so an update has nothing to answer.
        _ => {}
    }
    Ok(Json::of(&client.complete(json!({}))))
}

pub(super) async fn experimental(
    exchange: &Exchange<'_>,
    method: &str,
    params: Params,
) -> Result<Json, Refusal> {
    let wait = if method == "tasks/result" { RESULT_WAIT } else { Duration::ZERO };
    let call = exchange.find(params.task_id.as_deref(), wait).await?;
    match method {
        "tasks/get" => Ok(Json::of(&describe(exchange.client, &call))),
        "tasks/cancel" => match cancel(exchange, &call).await? {
            Some(cancelled) => Ok(Json::of(&describe(exchange.client, &cancelled))),
            None => Err(Refusal::new(rpc::INVALID_PARAMS, "The call is no longer pending.")),
        },
        _ if call.status.is_open() => {
            Err(Refusal::new(rpc::INTERNAL_ERROR, "The task has no result yet. Ask again."))
        }
        _ => {
            exchange.collect(&call).await?;
            let mut result = exchange.result(&call);
            result.meta.task = Some(json!({ "taskId": call.id }));
            Ok(Json::of(&result))
        }
    }
}

/// The cancelled call, or `None` if it was too late.
async fn cancel(exchange: &Exchange<'_>, call: &Call) -> Result<Option<Call>, Refusal> {
    match exchange.services.gate.cancel(&exchange.allowed()?, call.id).await {
        Ok(cancelled) => {
            exchange.collect(&cancelled).await?;
            Ok(Some(cancelled))
        }
        Err(error) if error.code == Code::NotPending => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn describe(client: Client, call: &Call) -> Value {
    let decided = call.confirmation.as_ref().and_then(|it| it.decisions.last()).map(|it| it.at);
    let [ttl, poll_interval] = if client.revision.is_stateless() {
        ["ttlMs", "pollIntervalMs"]
    } else {
        ["ttl", "pollInterval"]
    };
    let mut task = json!({
        "taskId": call.id,
        "status": status(client, call),
        "createdAt": call.created_at,
        "lastUpdatedAt": decided.unwrap_or(call.created_at),
        ttl: null,
        poll_interval: POLL_INTERVAL_MS,
    });
    if call.status != Status::Succeeded {
        task["statusMessage"] = outcome::text(call).into();
    }
    task
}

fn status(client: Client, call: &Call) -> &'static str {
    match call.status {
        Status::Pending | Status::Running => "working",
        Status::Cancelled => "cancelled",
        Status::Succeeded => "completed",
        // The extension keeps `failed` for protocol errors.
        Status::Failed | Status::Denied | Status::Expired | Status::InDoubt => {
            if client.revision.is_stateless() { "completed" } else { "failed" }
        }
    }
}
