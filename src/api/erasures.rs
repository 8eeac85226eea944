//! `/erasures` and `/holds`.

use axum::{Json, extract::State};
use http::StatusCode;
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Path, Query},
    reply::list,
};
use crate::{
    model::{Allowed, ErasureId, Paging, Result, may},
    service::{ErasureRequest, Hold, HoldRequest, Receipt},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(erase)).routes(routes!(get_receipt)).routes(routes!(
        list_holds,
        place_hold,
        release_holds
    ))
}

/// Erase a user or a case.
#[utoipa::path(post, path = "/erasures", tag = "Erasure", request_body = ErasureRequest,
    responses((status = OK, description = "No replica gives the data out any more.", body = Receipt)))]
async fn erase(
    State(app): App,
    who: Allowed<may::Administer>,
    Body(request, _held): Body<ErasureRequest>,
) -> Result<Json<Receipt>> {
    app.erase(&who, request).await.map(Json)
}

/// Get an erasure's receipt.
#[utoipa::path(get, path = "/erasures/{id}", tag = "Erasure", params(("id" = ErasureId, Path)), responses((status = OK, description = "The receipt.", body = Receipt)))]
async fn get_receipt(
    State(app): App,
    who: Allowed<may::Administer>,
    Path(id): Path<ErasureId>,
) -> Result<Json<Receipt>> {
    app.receipt(&who, id).await.map(Json)
}

list!(Holds { holds: Hold });

/// List the legal holds.
#[utoipa::path(get, path = "/holds", tag = "Erasure", params(Paging), responses((status = OK, description = "Oldest first.", body = Holds)))]
async fn list_holds(
    State(app): App,
    who: Allowed<may::Administer>,
    Query(paging): Query<Paging>,
) -> Result<Json<Holds>> {
    app.holds(&who, &paging).await.map(Holds::of)
}

/// Place a legal hold on a user or a case.
#[utoipa::path(post, path = "/holds", tag = "Erasure", request_body = HoldRequest, responses((status = CREATED, description = "The hold.", body = Hold)))]
async fn place_hold(
    State(app): App,
    who: Allowed<may::Administer>,
    Body(request, _held): Body<HoldRequest>,
) -> Result<(StatusCode, Json<Hold>)> {
    Ok((StatusCode::CREATED, Json(app.place_hold(&who, request).await?)))
}

/// Release every hold on a user or a case.
#[utoipa::path(delete, path = "/holds", tag = "Erasure", request_body = HoldRequest, responses((status = NO_CONTENT, description = "Released.")))]
async fn release_holds(
    State(app): App,
    who: Allowed<may::Administer>,
    Body(request, _held): Body<HoldRequest>,
) -> Result<StatusCode> {
    app.release_holds(&who, request).await.map(|()| StatusCode::NO_CONTENT)
}
