//! `/keys` and `/me`.

use axum::{Json, extract::State};
use http::StatusCode;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Authenticated, Body, Path, Query},
    reply::list,
};
use crate::{
    model::{Allowed, CredentialId, Paging, Principal, Result, may},
    service::{CreatedKey, KeyEntry, KeyRequest, Manager},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_keys, create_key))
        .routes(routes!(revoke_key))
        .routes(routes!(me))
}

list!(Keys { keys: KeyEntry });

/// List the org's API keys.
#[utoipa::path(get, path = "/keys", tag = "Credentials", params(Paging), responses((status = OK, description = "Oldest first.", body = Keys)))]
async fn list_keys(
    State(app): App,
    who: Allowed<may::Administer>,
    Query(paging): Query<Paging>,
) -> Result<Json<Keys>> {
    app.keys(Manager::Admin(&who), &paging).await.map(Keys::of)
}

/// Create an API key.
#[utoipa::path(post, path = "/keys", tag = "Credentials", request_body = KeyRequest,
    responses((status = CREATED, description = "The key, shown this once.", body = CreatedKey)))]
async fn create_key(
    State(app): App,
    who: Allowed<may::Administer>,
    Body(request, _held): Body<KeyRequest>,
) -> Result<(StatusCode, Json<CreatedKey>)> {
    Ok((StatusCode::CREATED, Json(app.create_key(Manager::Admin(&who), request).await?)))
}

/// Revoke an API key.
#[utoipa::path(delete, path = "/keys/{id}", tag = "Credentials", params(("id" = CredentialId, Path)),
    responses((status = NO_CONTENT, description = "The key is dead on every replica.")))]
async fn revoke_key(
    State(app): App,
    who: Allowed<may::Administer>,
    Path(id): Path<CredentialId>,
) -> Result<StatusCode> {
    app.revoke_key(Manager::Admin(&who), id).await.map(|()| StatusCode::NO_CONTENT)
}

/// Describe the credential that is sent.
#[utoipa::path(get, path = "/me", tag = "Credentials", responses((status = OK, description = "The credential.", body = Principal)))]
async fn me(Authenticated(who): Authenticated) -> Json<std::sync::Arc<Principal>> {
    Json(who)
}
