//! `/tools`.

use axum::{Json, extract::State, response::Response};
use http::{HeaderMap, header};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    App, Routes, etag,
    extract::{Body, Path, Query},
};
use crate::{
    model::{Allowed, Result, may},
    service::{Resolution, ToolEntry, ToolQuery, Tools},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tools))
        .routes(routes!(resolve_tools, get_tool_named_resolve))
        .routes(routes!(get_tool))
}

/// List the tools, whole and sorted by name.
#[utoipa::path(get, path = "/tools", tag = "Catalogue", params(ToolQuery), responses(
    (status = OK, description = "The catalogue, with an `ETag`.", body = Tools),
    (status = NOT_MODIFIED, description = "`If-None-Match` holds the present tag."),
))]
async fn list_tools(
    State(app): App,
    who: Allowed<may::Browse>,
    Query(query): Query<ToolQuery>,
    headers: HeaderMap,
) -> Result<Response> {
    let listing = app.listing(&who, query).await?;
    Ok(etag::unless_held(
        &headers,
        listing.digest,
        ([(header::CONTENT_TYPE, "application/json")], listing.json),
    ))
}

/// Get one tool.
#[utoipa::path(get, path = "/tools/{name}", tag = "Catalogue", params(("name" = String, Path)),
    responses((status = OK, description = "The tool.", body = ToolEntry)))]
async fn get_tool(
    State(app): App,
    who: Allowed<may::Browse>,
    Path(name): Path<String>,
) -> Result<Json<ToolEntry>> {
    app.tool(&who, name).await.map(Json)
}

/// Get the tool that is named `resolve`, if there is one.
#[utoipa::path(get, path = "/tools/resolve", tag = "Catalogue", responses((status = OK, description = "The tool.", body = ToolEntry)))]
async fn get_tool_named_resolve(app: App, who: Allowed<may::Browse>) -> Result<Json<ToolEntry>> {
    get_tool(app, who, Path("resolve".to_owned())).await
}

/// Tools to look up.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Names {
    /// At most 20 different names.
    names: Vec<String>,
}

/// Look up tools by name, in order, repeats dropped.
#[utoipa::path(post, path = "/tools/resolve", tag = "Catalogue", request_body = Names,
    responses((status = OK, description = "The tools, and the names that none has.", body = Resolution)))]
async fn resolve_tools(
    State(app): App,
    who: Allowed<may::Browse>,
    Body(body, _held): Body<Names>,
) -> Result<Json<Resolution>> {
    app.resolve(&who, body.names).await.map(Json)
}
