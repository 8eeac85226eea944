//! `/runs`.

use axum::{Json, extract::State};
use http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Path, Query},
    reply::list,
};
use crate::{
    model::{Allowed, Label, Paging, Result, RunName, UserId, may},
    service::{Admission, Notes, RunControl, RunEntry, RunQuery},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_runs, admit_run))
        .routes(routes!(get_run))
        .routes(routes!(append_records))
        .routes(routes!(seal_run))
        .routes(routes!(cancel_run))
        .routes(routes!(take_over_run))
        .routes(routes!(set_budget))
}

list!(Runs { runs: RunEntry });

/// List runs, by outcome or case.
#[utoipa::path(get, path = "/runs", tag = "Runs", params(RunQuery, Paging), responses((status = OK, description = "Oldest first.", body = Runs)))]
async fn list_runs(
    State(app): App,
    who: Allowed<may::SeeRuns>,
    Query(query): Query<RunQuery>,
    Query(paging): Query<Paging>,
) -> Result<Json<Runs>> {
    app.runs(&who, query, &paging).await.map(Runs::of)
}

/// Admit a run. This is optional: a run also begins with its first call.
#[utoipa::path(post, path = "/runs", tag = "Runs", request_body = Admission, responses((status = CREATED, description = "The run.", body = RunEntry)))]
async fn admit_run(
    State(app): App,
    who: Allowed<may::Orchestrate>,
    Body(admission, _held): Body<Admission>,
) -> Result<(StatusCode, Json<RunEntry>)> {
    Ok((StatusCode::CREATED, Json(app.admit(&who, admission).await?)))
}

/// Get a run.
#[utoipa::path(get, path = "/runs/{run}", tag = "Runs", params(("run" = RunName, Path)), responses((status = OK, description = "The run.", body = RunEntry)))]
async fn get_run(
    State(app): App,
    who: Allowed<may::SeeRuns>,
    Path(run): Path<RunName>,
) -> Result<Json<RunEntry>> {
    app.run(&who, run).await.map(Json)
}

/// Append the orchestrator's own records.
#[utoipa::path(post, path = "/runs/{run}/records", tag = "Runs", params(("run" = RunName, Path)), request_body = Notes,
    responses((status = OK, description = "The run.", body = RunEntry)))]
async fn append_records(
    State(app): App,
    who: Allowed<may::Orchestrate>,
    Path(run): Path<RunName>,
    Body(notes, _held): Body<Notes>,
) -> Result<Json<RunEntry>> {
    app.append(&who, run, notes).await.map(Json)
}

/// Declares a route that changes a run. Each body may also name a `user` and an `epoch`.
macro_rules! control {
    (#[doc = $summary:literal] $handler:ident $path:literal $body:ident { $($(#[$meta:meta])* $field:ident: $type:ty)? } => $control:expr) => {
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        struct $body {
            $($(#[$meta])* $field: $type,)?
            user: Option<UserId>,
            /// The epoch that the orchestrator believes the run to be in.
            epoch: Option<u32>,
        }

        #[doc = $summary]
        #[utoipa::path(post, path = $path, tag = "Runs", params(("run" = RunName, Path)), request_body = $body,
            responses((status = OK, description = "The run.", body = RunEntry)))]
        async fn $handler(State(app): App, who: Allowed<may::Orchestrate>, Path(run): Path<RunName>, Body(body, _held): Body<$body>) -> Result<Json<RunEntry>> {
            let $body { $($field,)? user, epoch } = body;
            app.control_run(&who, run, (user, epoch), $control).await.map(Json)
        }
    };
}

control! {
    /// Seal a run that has no open call. It takes no more requests.
    seal_run "/runs/{run}/seal" Sealing { outcome: Label } => RunControl::Seal(outcome)
}
control! {
    /// Cancel a run and its pending calls. It takes no more requests.
    cancel_run "/runs/{run}/cancel" Cancelling { reason: Option<String> } => RunControl::Cancel(reason)
}
control! {
    /// Raise a run's epoch, which fences off requests that name an older one.
    take_over_run "/runs/{run}/takeover" Takeover {} => RunControl::TakeOver
}
control! {
    /// Set how many calls a run may make in all.
    set_budget "/runs/{run}/budget" Readmission { calls: u32 } => RunControl::Budget(calls)
}
