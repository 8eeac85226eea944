//! `/halts`.

use axum::{Json, extract::State};
use http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Path, Query, Urgent},
    reply::list,
};
use crate::{
    ledger::HaltRow,
    model::{Allowed, HaltTarget, Paging, Result, may},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_halts)).routes(routes!(halt, lift_halt))
}

list!(Halts { halts: HaltRow });

/// List the halts in force.
#[utoipa::path(get, path = "/halts", tag = "Approvals", params(Paging), responses((status = OK, description = "By tool.", body = Halts)))]
async fn list_halts(
    State(app): App,
    who: Allowed<may::Operate>,
    Query(paging): Query<Paging>,
) -> Result<Json<Halts>> {
    app.halts(&who, &paging).await.map(Halts::of)
}

/// Why a tool is halted.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HaltRequest {
    reason: Option<String>,
}

/// Stop one tool or, with `*`, all writes of the org.
#[utoipa::path(put, path = "/halts/{tool}", tag = "Approvals", params(("tool" = HaltTarget, Path)), request_body = Option<HaltRequest>,
    responses((status = OK, description = "The halt binds every replica.", body = HaltRow)))]
async fn halt(
    State(app): App,
    who: Allowed<may::Operate>,
    Path(tool): Path<HaltTarget>,
    Body(body, _held): Urgent<HaltRequest>,
) -> Result<Json<HaltRow>> {
    app.halt(&who, tool, body.reason).await.map(Json)
}

/// Lift a halt.
#[utoipa::path(delete, path = "/halts/{tool}", tag = "Approvals", params(("tool" = HaltTarget, Path)), responses((status = NO_CONTENT, description = "Lifted.")))]
async fn lift_halt(
    State(app): App,
    who: Allowed<may::Operate>,
    Path(tool): Path<HaltTarget>,
) -> Result<StatusCode> {
    app.lift_halt(&who, tool).await.map(|()| StatusCode::NO_CONTENT)
}
