//! `/approvals`.

use axum::{Json, extract::State, response::Response};
use http::HeaderMap;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Path, Query, Urgent},
    reply::{list, posted},
};
use crate::{
    gate::{Ballot, CallQuery, Redemption},
    model::{Allowed, Call, CallId, Paging, Result, Verdict, may},
    telemetry::trace::traceparent,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_approvals))
        .routes(routes!(get_approval))
        .routes(routes!(approve))
        .routes(routes!(deny))
        .routes(routes!(redeem))
}

list!(Approvals { approvals: Call });

/// List the pending calls that this credential may decide.
#[utoipa::path(get, path = "/approvals", tag = "Approvals", params(CallQuery, Paging), responses((status = OK, description = "Oldest first.", body = Approvals)))]
async fn list_approvals(
    State(app): App,
    who: Allowed<may::Decide>,
    Query(query): Query<CallQuery>,
    Query(paging): Query<Paging>,
) -> Result<Json<Approvals>> {
    app.gate.approvals(&who, query, &paging).await.map(Approvals::of)
}

/// Get a call that needs, or needed, confirmation.
#[utoipa::path(get, path = "/approvals/{id}", tag = "Approvals", params(("id" = CallId, Path)), responses((status = OK, description = "The call.", body = Call)))]
async fn get_approval(
    State(app): App,
    who: Allowed<may::Decide>,
    Path(id): Path<CallId>,
) -> Result<Json<Call>> {
    app.gate.approval(&who, id).await.map(Json)
}

/// Approve a call. The last approval of its quorum runs it.
#[utoipa::path(post, path = "/approvals/{id}/approve", tag = "Approvals", params(("id" = CallId, Path)), request_body = Option<Ballot>, responses(
    (status = OK, description = "The call has run.", body = Call),
    (status = ACCEPTED, description = "It needs more approvals, or its outcome is not yet recorded.", body = Call),
))]
async fn approve(
    State(app): App,
    who: Allowed<may::Decide>,
    Path(id): Path<CallId>,
    headers: HeaderMap,
    Body(ballot, _held): Body<Ballot>,
) -> Result<Response> {
    let ballot = Ballot { traceparent: traceparent(&headers), ..ballot };
    Ok(posted(&app.gate.decide(&who, id, Verdict::Approved, ballot).await?))
}

/// Deny a call. One denial ends it.
#[utoipa::path(post, path = "/approvals/{id}/deny", tag = "Approvals", params(("id" = CallId, Path)), request_body = Option<Ballot>,
    responses((status = OK, description = "The call.", body = Call)))]
async fn deny(
    State(app): App,
    who: Allowed<may::Decide>,
    Path(id): Path<CallId>,
    Body(ballot, _held): Urgent<Ballot>,
) -> Result<Json<Call>> {
    app.gate.decide(&who, id, Verdict::Denied, ballot).await.map(Json)
}

/// Approve the call that has this token.
#[utoipa::path(post, path = "/approvals/redeem", tag = "Approvals", request_body = Redemption, responses(
    (status = OK, description = "The call has run.", body = Call),
    (status = ACCEPTED, description = "It needs more approvals, or its outcome is not yet recorded.", body = Call),
))]
async fn redeem(
    State(app): App,
    who: Allowed<may::Decide>,
    headers: HeaderMap,
    Body(redemption, _held): Body<Redemption>,
) -> Result<Response> {
    Ok(posted(
        &app.gate
            .redeem(&who, Redemption { traceparent: traceparent(&headers), ..redemption })
            .await?,
    ))
}
