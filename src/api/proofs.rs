//! Checkpoints, proofs and exports.

use axum::{Json, body::Body, extract::State, response::IntoResponse};
use http::header::CONTENT_TYPE;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{App, Routes, extract::Query};
use crate::{
    journal::proof::Proof,
    model::{Allowed, Result, RunName, may},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(export_journal))
        .routes(routes!(get_checkpoint))
        .routes(routes!(get_verifier_key))
        .routes(routes!(prove_inclusion))
        .routes(routes!(prove_consistency))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Scope {
    /// Only this run. The last line then adds its last record's inclusion `proof`.
    run: Option<RunName>,
}

/// Export the journal, for `countersign verify`.
#[utoipa::path(get, path = "/journal/export", tag = "Journal", params(Scope), responses((status = OK,
    description = "Each record's bytes on a line, then `{\"checkpoint\": \"<signed note>\"}`.",
    content_type = "application/x-ndjson")))]
async fn export_journal(
    State(app): App,
    who: Allowed<may::Audit>,
    Query(Scope { run }): Query<Scope>,
) -> Result<impl IntoResponse> {
    let lines = app.evidence(&who).export(run).await?;
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// Get a signed checkpoint of the journal as it is now.
#[utoipa::path(get, path = "/journal/checkpoint", tag = "Journal",
    responses((status = OK, description = "A C2SP checkpoint, signed with Ed25519.", body = String)))]
async fn get_checkpoint(State(app): App, who: Allowed<may::Audit>) -> Result<String> {
    Ok(app.evidence(&who).checkpoint().await?.note)
}

/// Get the key that verifies the org's checkpoints. A rotation of the master key leaves it as it is.
#[utoipa::path(get, path = "/journal/key", tag = "Journal",
    responses((status = OK, description = "A C2SP verifier key.", body = String)))]
async fn get_verifier_key(State(app): App, who: Allowed<may::Audit>) -> Result<String> {
    app.evidence(&who).verifier_key().await
}

/// An RFC 6962 proof.
#[derive(Serialize, ToSchema)]
struct Hashes {
    /// In base64, from the leaves upwards.
    #[schema(value_type = Vec<String>)]
    hashes: Proof,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Inclusion {
    /// The record's index.
    index: u64,
    /// The size of a checkpoint that covers it.
    size: u64,
}

/// Prove that a record is in the journal.
#[utoipa::path(get, path = "/journal/proofs/inclusion", tag = "Journal", params(Inclusion),
    responses((status = OK, description = "The record's audit path.", body = Hashes)))]
async fn prove_inclusion(
    State(app): App,
    who: Allowed<may::Audit>,
    Query(Inclusion { index, size }): Query<Inclusion>,
) -> Result<Json<Hashes>> {
    Ok(Json(Hashes { hashes: app.evidence(&who).inclusion(index, size).await? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Consistency {
    /// The size of the earlier checkpoint.
    from: u64,
    /// The size of the later one.
    to: u64,
}

/// Prove that the journal has only grown between two checkpoints.
#[utoipa::path(get, path = "/journal/proofs/consistency", tag = "Journal", params(Consistency),
    responses((status = OK, description = "Empty if `from` is 0 or equals `to`.", body = Hashes)))]
async fn prove_consistency(
    State(app): App,
    who: Allowed<may::Audit>,
    Query(Consistency { from, to }): Query<Consistency>,
) -> Result<Json<Hashes>> {
    Ok(Json(Hashes { hashes: app.evidence(&who).consistency(from, to).await? }))
}
