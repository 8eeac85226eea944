//! `POST /dispatch/batch`.

use axum::{Json, extract::State};
use http::{HeaderMap, StatusCode};
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Wait},
};
use crate::{
    model::{Allowed, Result, may},
    service::batch::{Batch, BatchOutcome},
    telemetry::trace::traceparent,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(dispatch_batch))
}

/// Call the tools of a model's turn.
///
/// Each tool call's id is its idempotency key, so posting the turn again resumes it.
#[utoipa::path(post, path = "/dispatch/batch", tag = "Calls", request_body = Batch,
    responses((status = OK, description = "Every call has ended.", body = BatchOutcome), (status = ACCEPTED, description = "A call is pending or running.", body = BatchOutcome)))]
async fn dispatch_batch(
    State(app): App,
    who: Allowed<may::Orchestrate>,
    headers: HeaderMap,
    Body(batch, _held): Body<Batch>,
) -> Result<(StatusCode, Json<BatchOutcome>)> {
    let wait = Wait { wait: batch.wait }.duration();
    let outcome = app.dispatch_batch(&who, batch, wait, traceparent(&headers)).await?;
    let open = outcome.calls.iter().any(|call| call.status.is_open());
    Ok((if open { StatusCode::ACCEPTED } else { StatusCode::OK }, Json(outcome)))
}
