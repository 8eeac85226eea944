//! The MCP door: a stateless server over the same catalogue and gate. It decides nothing.
//!
//! It reads JSON-RPC itself. rmcp's server would parse a call's arguments before the gate does,
//! rounding their numbers and dropping repeated keys.

mod call;
mod exchange;
mod listing;
mod origin;
mod outcome;
mod revision;
mod rpc;
mod tasks;

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::post};
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, StatusCode};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::api::App;
use crate::api::extract::{Authenticated, Query, RawBody};
use crate::model::{AgentName, Json};
use crate::service::Services;
use exchange::Exchange;
use origin::KnownOrigin;
use revision::{Client, SESSION_HEADER};
use rpc::{Message, Refusal};

pub fn router() -> Router<Arc<Services>> {
    Router::new().route("/mcp", post(serve))
}

/// A misspelt `agent` must not mean every tool.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Selection {
    agent: Option<AgentName>,
}

async fn serve(
    State(services): App,
    _: KnownOrigin,
    Authenticated(who): Authenticated,
    Query(Selection { agent }): Query<Selection>,
    headers: HeaderMap,
    RawBody(body, _held): RawBody,
) -> Response {
    let message = match Message::parse(&body) {
        Ok(message) => message,
        Err(refusal) => return refuse(None, refusal),
    };
    let (id, method) = (message.id, &*message.method);
    if id.is_none() || method.is_empty() {
        // No notification changes anything: a pending call outlives the request that made it.
        return StatusCode::ACCEPTED.into_response();
    }
    let answered = async {
        let params = message.params()?;
        let client = Client::of(&headers, method, &params)?;
        let exchange = Exchange { services: &services, who, agent, headers, client };
        let mut response =
            reply(StatusCode::OK, id, "result", &exchange.answer(method, params).await?);
        if method == "initialize"
            && let Some(session) = client.session()
        {
            response.headers_mut().insert(SESSION_HEADER, session);
        }
        Ok(response)
    };
    answered.await.unwrap_or_else(|refusal| refuse(id, refusal))
}

fn refuse(id: Option<&RawValue>, refusal: Refusal) -> Response {
    match refusal {
        Refusal::Rpc { status, error } => reply(status, id, "error", &Json::of(&error)),
        Refusal::Http(error) => error.into_response(),
    }
}

fn reply(status: StatusCode, id: Option<&RawValue>, member: &str, value: &Json) -> Response {
    let json = [(CONTENT_TYPE, HeaderValue::from_static("application/json"))];
    (status, json, rpc::answer(id, member, value)).into_response()
}
