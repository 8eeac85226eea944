//! A model's turn: its tool calls are dispatched side by side, and answered in its API's shape.

use std::{collections::HashMap, time::Duration};

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Services;
use crate::{
    format::{Format, ToolCall},
    gate::Dispatch,
    model::{
        AgentName, Allowed, Call, CaseName, Code, Error, Json, Label, Result, RunName, Status,
        UserId, may,
    },
};

/// The tool calls of one turn. The other fields are those of a dispatch, and apply to each call.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Batch {
    format: Format,
    /// The turn's blocks, as the API returned them. Those that are not tool calls are skipped.
    #[schema(value_type = Vec<Object>)]
    tool_calls: Json,
    user: Option<UserId>,
    agent: Option<AgentName>,
    run: Option<RunName>,
    case: Option<CaseName>,
    step: Option<Label>,
    phase: Option<Label>,
    epoch: Option<u32>,
    /// How many seconds to wait while a call is open. More than 60 means 60.
    pub wait: Option<u64>,
}

/// What became of a turn's tool calls, in their order.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BatchOutcome {
    pub calls: Vec<Call>,
    /// For the model, in its API's shape.
    #[schema(value_type = Vec<HashMap<String, Value>>)]
    tool_results: Vec<Json>,
}

impl Services {
    /// If one call is refused, so is the batch. Posting it again repeats no write.
    pub async fn dispatch_batch(
        &self,
        who: &Allowed<may::Orchestrate>,
        batch: Batch,
        wait: Duration,
        traceparent: Option<String>,
    ) -> Result<BatchOutcome> {
        let Batch { format, tool_calls, user, agent, run, case, step, phase, epoch, .. } = batch;
        let user = Some(who.acting_as(user)?);
        let asked = self.read_turn(format, &tool_calls)?;
        let shared = Dispatch {
            user,
            agent,
            run,
            case,
            step,
            phase,
            epoch,
            traceparent,
            ..Dispatch::default()
        };
        let dispatches = asked.iter().map(|call| {
            let (tool, input) = (call.name.clone(), call.input.clone());
            let idempotency_key = call.key().map(str::to_owned);
            self.gate.dispatch(who, Dispatch { tool, input, idempotency_key, ..shared.clone() })
        });
        let mut calls = join_all(dispatches).await.into_iter().collect::<Result<Vec<_>>>()?;
        if !wait.is_zero() {
            self.await_open(&who.also()?, &mut calls, wait).await;
        }
        let answered = asked.iter().zip(&calls);
        let tool_results = answered.map(|(asked, call)| format.tool_result(asked, call)).collect();
        Ok(BatchOutcome { calls, tool_results })
    }

    /// Checks the whole turn before any of it runs.
    fn read_turn(&self, format: Format, turn: &Json) -> Result<Vec<ToolCall>> {
        let limits = &self.settings.limits;
        let most = limits.batch_calls;
        let calls = format.tool_calls(turn)?.take(most + 1).collect::<Result<Vec<_>>>()?;
        if calls.len() > most {
            let detail = format!("The turn has more than {most} tool calls (limits.batch_calls).");
            return Err(Error::new(Code::InvalidRequest, detail));
        }
        let mut by_key = HashMap::new();
        for call in &calls {
            let Some(key) = call.key() else { continue };
            limits.check_name("id", Some(key))?;
            let asks = (&call.name, call.input.as_ref().map(Json::as_str));
            if *by_key.entry(key).or_insert(asks) != asks {
                let detail = format!("Two different tool calls have the same id, `{key}`.");
                return Err(Error::new(Code::InvalidRequest, detail));
            }
        }
        Ok(calls)
    }

    /// Updates the open calls as they end. Without room or a database, they stand as they were.
    async fn await_open(&self, who: &Allowed<may::SeeCalls>, calls: &mut [Call], wait: Duration) {
        let payloads = calls.iter().flat_map(|call| [&call.data, &call.input]).flatten();
        let bytes = payloads.map(|payload| payload.as_str().len()).sum();
        let Ok(_held) = self.gate.capacity().hold_bytes(&who.org, bytes) else { return };
        let open = calls.iter_mut().filter(|call| call.status.is_open());
        join_all(open.map(async |call| {
            let Ok(mut later) = self.gate.call(who, call.id, wait).await else { return };
            if let (Status::Pending, Some(now), Some(before)) =
                (later.status, &mut later.confirmation, &mut call.confirmation)
            {
                now.token = before.token.take();
            }
            *call = later;
        }))
        .await;
    }
}
