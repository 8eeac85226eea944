//! `/agents`.

use axum::{Json, extract::State, response::Response};
use http::{HeaderMap, StatusCode};
use utoipa_axum::routes;

use super::{
    App, Routes, etag,
    extract::{Body, Path, Query},
    reply::list,
};
use crate::{
    model::{AgentName, Allowed, Paging, Result, may},
    service::{Agent, Selection},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_agents)).routes(routes!(
        get_agent,
        publish_agent,
        withdraw_agent
    ))
}

list!(Agents { agents: Agent });

/// List the published agents.
#[utoipa::path(get, path = "/agents", tag = "Catalogue", params(Paging), responses((status = OK, description = "By name.", body = Agents)))]
async fn list_agents(
    State(app): App,
    who: Allowed<may::Browse>,
    Query(paging): Query<Paging>,
) -> Result<Json<Agents>> {
    app.agents(&who, &paging).await.map(Agents::of)
}

/// Get an agent.
#[utoipa::path(get, path = "/agents/{name}", tag = "Catalogue", params(("name" = AgentName, Path)), responses(
    (status = OK, description = "The agent, with an `ETag`.", body = Agent),
    (status = NOT_MODIFIED, description = "`If-None-Match` holds the present tag."),
))]
async fn get_agent(
    State(app): App,
    who: Allowed<may::Browse>,
    Path(name): Path<AgentName>,
    headers: HeaderMap,
) -> Result<Response> {
    let agent = app.agent(&who, name).await?;
    Ok(etag::unless_held(&headers, agent.digest(), Json(agent)))
}

/// Publish an agent, or replace its tools.
#[utoipa::path(put, path = "/agents/{name}", tag = "Catalogue", request_body = Selection,
    params(("name" = AgentName, Path), ("If-Match" = Option<String>, Header, nullable = false, description = "The `ETag` that was read.")),
    responses((status = OK, description = "Replaced.", body = Agent), (status = CREATED, description = "New.", body = Agent)))]
async fn publish_agent(
    State(app): App,
    who: Allowed<may::Publish>,
    Path(name): Path<String>,
    headers: HeaderMap,
    Body(selection, _held): Body<Selection>,
) -> Result<Response> {
    let (agent, existed) = app
        .edit_agent(&who, name.parse()?, Some(selection), move |present| {
            etag::allows(&headers, present)
        })
        .await?;
    Ok(etag::tagged(
        agent.digest(),
        (if existed { StatusCode::OK } else { StatusCode::CREATED }, Json(agent)),
    ))
}

/// Withdraw an agent.
#[utoipa::path(delete, path = "/agents/{name}", tag = "Catalogue",
    params(("name" = AgentName, Path), ("If-Match" = Option<String>, Header, nullable = false, description = "The `ETag` that was read.")),
    responses((status = NO_CONTENT, description = "Withdrawn.")))]
async fn withdraw_agent(
    State(app): App,
    who: Allowed<may::Publish>,
    Path(name): Path<AgentName>,
    headers: HeaderMap,
) -> Result<StatusCode> {
    app.edit_agent(&who, name, None, move |present| etag::allows(&headers, present)).await?;
    Ok(StatusCode::NO_CONTENT)
}
