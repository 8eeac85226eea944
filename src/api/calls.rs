//! `/dispatch` and `/calls`.

use axum::{Json, extract::State, response::Response};
use http::HeaderMap;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Path, Query, Wait},
    reply::{list, posted},
};
use crate::{
    gate::{CallQuery, Dispatch, Finding},
    model::{self, Allowed, Call, CallId, Code, Error, Paging, Result, may},
    telemetry::trace::traceparent,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(dispatch))
        .routes(routes!(list_calls))
        .routes(routes!(get_call))
        .routes(routes!(get_result))
        .routes(routes!(cancel_call))
        .routes(routes!(reconcile_call))
}

/// Call a tool.
///
/// A read runs at once. A write is stored and comes back `pending`. What the model got wrong is a
/// `failed` call, not an HTTP error.
#[utoipa::path(post, path = "/dispatch", tag = "Calls", request_body = Dispatch,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "The same as `idempotencyKey`.")),
    responses((status = OK, description = "The call has ended.", body = Call), (status = ACCEPTED, description = "It is pending or running.", body = Call)))]
async fn dispatch(
    State(app): App,
    who: Allowed<may::Orchestrate>,
    headers: HeaderMap,
    Body(mut dispatch, _held): Body<Dispatch>,
) -> Result<Response> {
    if let Some(header) = headers.get("idempotency-key") {
        let key = str::from_utf8(header.as_bytes())
            .map_err(|_| Error::new(Code::InvalidRequest, "`Idempotency-Key` is not UTF-8."))?;
        if dispatch.idempotency_key.get_or_insert_with(|| key.to_owned()) != key {
            return Err(Error::new(
                Code::InvalidRequest,
                "`Idempotency-Key` and `idempotencyKey` differ. Send one.",
            ));
        }
    }
    dispatch.traceparent = traceparent(&headers);
    Ok(posted(&app.gate.dispatch(&who, dispatch).await?))
}

list!(Calls { calls: Call });

/// List the calls that needed confirmation.
#[utoipa::path(get, path = "/calls", tag = "Calls", params(CallQuery, Paging), responses((status = OK, description = "Oldest first.", body = Calls)))]
async fn list_calls(
    State(app): App,
    who: Allowed<may::SeeCalls>,
    Query(query): Query<CallQuery>,
    Query(paging): Query<Paging>,
) -> Result<Json<Calls>> {
    app.gate.calls(&who, query, &paging).await.map(Calls::of)
}

/// Get a call, or wait for it to end.
#[utoipa::path(get, path = "/calls/{id}", tag = "Calls", params(("id" = CallId, Path), Wait), responses((status = OK, description = "The call.", body = Call)))]
async fn get_call(
    State(app): App,
    who: Allowed<may::SeeCalls>,
    Path(id): Path<CallId>,
    Query(wait): Query<Wait>,
) -> Result<Json<Call>> {
    app.gate.call(&who, id, wait.duration()).await.map(Json)
}

/// Get a call's whole result, also one that was withheld.
#[utoipa::path(get, path = "/calls/{id}/result", tag = "Calls", params(("id" = CallId, Path)),
    responses((status = OK, description = "The result, as the tool gave it.", body = model::Json)))]
async fn get_result(
    State(app): App,
    who: Allowed<may::SeeCalls>,
    Path(id): Path<CallId>,
) -> Result<Json<model::Json>> {
    app.gate.result(&who, id).await.map(Json)
}

/// Withdraw a pending call.
#[utoipa::path(post, path = "/calls/{id}/cancel", tag = "Calls", params(("id" = CallId, Path)), responses((status = OK, description = "The call.", body = Call)))]
async fn cancel_call(
    State(app): App,
    who: Allowed<may::Orchestrate>,
    Path(id): Path<CallId>,
) -> Result<Json<Call>> {
    app.gate.cancel(&who, id).await.map(Json)
}

/// Report what became of a write in doubt.
#[utoipa::path(post, path = "/calls/{id}/reconcile", tag = "Calls", params(("id" = CallId, Path)), request_body = Finding,
    responses((status = OK, description = "The call.", body = Call)))]
async fn reconcile_call(
    State(app): App,
    who: Allowed<may::Operate>,
    Path(id): Path<CallId>,
    Body(finding, _held): Body<Finding>,
) -> Result<Json<Call>> {
    app.gate.reconcile(&who, id, finding).await.map(Json)
}
