//! The halt switch.

use axum::{
    extract::State,
    response::{Redirect, Response},
};
use minijinja::{Value, context, value::Serde};
use serde::Deserialize;

use super::{
    form::{Posted, typed},
    live::Live,
    render::Page,
};
use crate::{
    api::App,
    model::{HaltTarget, may},
};

#[derive(Deserialize)]
pub(super) struct Switch {
    tool: HaltTarget,
    #[serde(default)]
    reason: String,
}

pub(super) async fn show(State(app): App, live: Live) -> Page<Response> {
    let who = live.visitor.may::<may::Operate>()?;
    live.answer(|| async {
        let ((tools, _), view) = (app.tools(&who, None).await?, app.store.view(&who.org).await?);
        let tools: Value = tools.iter().map(|tool| tool.name().as_str()).collect();
        live.visitor.render("halts.html", context! { tools, halts => Serde(&view.halts) })
    })
    .await
}

pub(super) async fn set(
    State(app): App,
    Posted(visitor, switch): Posted<Switch>,
) -> Page<Redirect> {
    app.halt(&visitor.may()?, switch.tool, typed(&switch.reason)).await?;
    Ok(Redirect::to("/ui/halts"))
}

pub(super) async fn lift(
    State(app): App,
    Posted(visitor, switch): Posted<Switch>,
) -> Page<Redirect> {
    app.lift_halt(&visitor.may()?, switch.tool).await?;
    Ok(Redirect::to("/ui/halts"))
}
