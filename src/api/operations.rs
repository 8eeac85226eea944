//! `/healthz`, `/readyz` and `/metrics`. They need no credential.

use axum::{extract::State, response::IntoResponse};
use http::header;
use utoipa_axum::routes;

use super::{App, Routes};
use crate::model::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(healthz)).routes(routes!(readyz)).routes(routes!(metrics))
}

/// Tell whether the process is alive.
#[utoipa::path(get, path = "/healthz", tag = "Operations", security(()), responses((status = OK, description = "It is.", body = String)))]
async fn healthz() -> &'static str {
    "ok\n"
}

/// Tell whether this replica can take calls.
#[utoipa::path(get, path = "/readyz", tag = "Operations", security(()), responses((status = OK, description = "It can.", body = String)))]
async fn readyz(State(app): App) -> Result<&'static str> {
    app.ready().await.map(|()| "ready\n")
}

/// Get the metrics, in Prometheus's text format.
#[utoipa::path(get, path = "/metrics", tag = "Operations", security(()), responses((status = OK, description = "The metrics.", body = String)))]
async fn metrics(State(app): App) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], app.metrics().await)
}
