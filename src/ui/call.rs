//! One call's page, and what a person does on it.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use minijinja::{Value, context, value::Serde};
use serde::Deserialize;

use super::{
    form::{Posted, typed},
    live::Live,
    render::{OrPage, Page},
    session::Visitor,
    votes,
};
use crate::{
    api::{App, extract::Path, problem},
    gate::{Ballot, Finding, Gate},
    journal::Disposition,
    model::{Call, CallId, Json, Result, Status, Verdict, may},
    service::Services,
};

type Id = OrPage<Path<CallId>>;

#[derive(Deserialize)]
pub(super) struct Vote {
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize)]
pub(super) struct Report {
    disposition: Disposition,
    #[serde(default)]
    detail: String,
}

pub(super) async fn show(State(app): App, live: Live, OrPage(Path(id)): Id) -> Page<Response> {
    live.answer(|| page(&app, &live.visitor, id, context! {})).await
}

pub(super) async fn approve(
    State(app): App,
    OrPage(Path(id)): Id,
    vote: Posted<Vote>,
) -> Page<Response> {
    decide(&app, id, Verdict::Approved, vote).await
}

pub(super) async fn deny(
    State(app): App,
    OrPage(Path(id)): Id,
    vote: Posted<Vote>,
) -> Page<Response> {
    decide(&app, id, Verdict::Denied, vote).await
}

pub(super) async fn reconcile(
    State(app): App,
    OrPage(Path(id)): Id,
    Posted(visitor, Report { disposition, detail }): Posted<Report>,
) -> Page<Response> {
    let finding = Finding { disposition, output: None, detail: typed(&detail) };
    let outcome = app.gate.reconcile(&visitor.may()?, id, finding).await;
    conclude(&app, &visitor, id, outcome, &detail).await
}

async fn decide(
    app: &Services,
    id: CallId,
    verdict: Verdict,
    Posted(visitor, Vote { reason }): Posted<Vote>,
) -> Page<Response> {
    let ballot = Ballot { reason: typed(&reason), ..Ballot::default() };
    let outcome = app.gate.decide(&visitor.may()?, id, verdict, ballot).await;
    conclude(app, &visitor, id, outcome, &reason).await
}

/// A refusal is shown above the call as it now stands, with what was `typed` still in the form.
async fn conclude(
    app: &Services,
    visitor: &Visitor,
    id: CallId,
    outcome: Result<Call>,
    typed: &str,
) -> Page<Response> {
    let Err(error) = outcome else {
        return Ok(Redirect::to(&format!("/ui/approvals/{id}")).into_response());
    };
    let html = page(app, visitor, id, context! { refusal => &*error.detail, typed }).await?;
    Ok((problem::status(error.code), html).into_response())
}

async fn page(app: &Services, visitor: &Visitor, id: CallId, more: Value) -> Page {
    let who = visitor.may()?;
    let (call, view) = (app.gate.approval(&who, id).await?, app.store.view(&who.org).await?);
    let tool = call.tool.parse().ok().zip(call.effect);
    let halts: Vec<_> = (view.halts.iter())
        .filter(|halt| tool.as_ref().is_some_and(|(name, effect)| halt.tool.covers(name, *effect)))
        .collect();
    let voted = votes::cast_by(app, &who, std::slice::from_ref(&call)).await?;
    let may = context! {
        decide => Gate::may_decide(&who, &call) && voted.is_empty(),
        reconcile => call.status == Status::InDoubt && visitor.may::<may::Operate>().is_ok(),
        trace => visitor.may::<may::SeeTimeline>().is_ok(),
    };
    // The result stays text, so that no digit of it changes.
    let result = call.data.as_ref().map(Json::as_str).filter(|result| *result != "null");
    visitor.render(
        "call.html",
        context! { call => Serde(&call), result, may, halts => Serde(halts), ..more },
    )
}
