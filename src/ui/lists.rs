//! The queue, the calls in doubt, and the catalogue.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use minijinja::{Value, context, value::Serde};

use super::{
    live::Live,
    render::{OrPage, Page},
    session::{Visitor, home},
    votes,
};
use crate::{
    api::{App, extract::Query},
    gate::CallQuery,
    model::{Paging, Status, may},
};

const CALLS_PER_PAGE: Option<u32> = Some(25);

pub(super) async fn queue(
    State(app): App,
    live: Live,
    OrPage(Query(paging)): OrPage<Query<Paging>>,
) -> Page<Response> {
    let Ok(who) = live.visitor.may::<may::Decide>() else {
        return Ok(Redirect::to(home(&live.visitor.who)?).into_response());
    };
    let paging = Paging { limit: CALLS_PER_PAGE, ..paging };
    live.answer(|| async {
        let page = app.gate.approvals(&who, CallQuery::default(), &paging).await?;
        let voted = votes::cast_by(&app, &who, &page.items).await?;
        let view = app.store.view(&who.org).await?;
        let variables = context! {
            calls => Serde(&page.items), next => page.next, voted => Serde(voted), halts => Serde(&view.halts),
            later => paging.after.is_some(),
        };
        live.visitor.render("queue.html", variables)
    })
    .await
}

pub(super) async fn in_doubt(
    State(app): App,
    live: Live,
    OrPage(Query(paging)): OrPage<Query<Paging>>,
) -> Page<Response> {
    let who = live.visitor.may::<may::Operate>()?.also()?;
    let paging = Paging { limit: CALLS_PER_PAGE, ..paging };
    live.answer(|| async {
        let query = CallQuery { status: Some(Status::InDoubt), ..CallQuery::default() };
        let page = app.gate.calls(&who, query, &paging).await?;
        live.visitor
            .render("in_doubt.html", context! { calls => Serde(&page.items), next => page.next })
    })
    .await
}

pub(super) async fn tools(State(app): App, visitor: Visitor) -> Page {
    let who = visitor.may::<may::Browse>()?;
    let ((tools, _), view) = (app.tools(&who, None).await?, app.store.view(&who.org).await?);
    let tools = tools.iter().map(|tool| {
        context! {
            name => tool.name().as_str(),
            description => tool.description(),
            effect => Serde(tool.effect()),
            confirmed => tool.needs_confirmation(),
            halted => view.halts.iter().any(|halt| halt.tool.covers(tool.name(), tool.effect())),
            schema => format!("{:#}", tool.input_schema()),
        }
    });
    visitor.render("tools.html", context! { tools => tools.collect::<Value>() })
}
