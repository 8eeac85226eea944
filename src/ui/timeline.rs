//! A run's records as the journal holds them: the clear fields, and which others are sealed or erased.

use axum::extract::State;
use minijinja::{Value, context, value::Serde};
use serde::Deserialize;
use serde_json::json;

use super::{
    render::{OrPage, Page},
    session::Visitor,
};
use crate::{
    api::{App, extract::Query},
    journal::{Record, Sealed},
    model::{self, Paging, Result, RunName, may},
};

/// Digests and internal ids, which tell a reader nothing.
const UNSHOWN: [&str; 4] = ["kind", "definition", "withheld", "voter"];

#[derive(Deserialize)]
pub(super) struct Selection {
    run: Option<RunName>,
    after: Option<String>,
}

pub(super) async fn show(
    State(app): App,
    visitor: Visitor,
    OrPage(Query(Selection { run, after })): OrPage<Query<Selection>>,
) -> Page {
    let who = visitor.may()?;
    let page = match run.clone() {
        Some(run) => app.timeline(&who, run, &Paging { limit: None, after }).await?,
        None => model::Page::empty(),
    };
    let entries = page.items.into_iter().map(|(record, erased)| entry(record, erased));
    let variables = context! {
        entries => entries.collect::<Result<Value>>()?,
        next => page.next,
        run => run.as_deref(),
        auditor => visitor.may::<may::Audit>().is_ok(),
        decider => visitor.may::<may::Decide>().is_ok(),
    };
    visitor.render("timeline.html", variables)
}

fn entry(record: Record<Sealed>, erased: bool) -> Result<Value> {
    let mut fields = json!(record.body);
    fields["step"] = json!(record.step);
    fields["phase"] = json!(record.phase);
    // With no key nothing opens, and every payload is named.
    let (record, payloads) = record.open(None)?;
    let clear: Vec<_> = (fields.as_object().into_iter().flatten())
        .filter(|(name, _)| !UNSHOWN.contains(&name.as_str()) && !payloads.contains(&name.as_str()))
        .filter(|(_, value)| !value.is_null() && **value != false)
        .map(|(name, value)| {
            (name, value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        })
        .collect();
    Ok(context! {
        seq => record.seq,
        at => Serde(record.at),
        kind => record.body.kind(),
        actor => &*record.actor,
        call => Serde(record.effect_key),
        clear => Serde(clear),
        payloads => Serde(&payloads),
        erased,
    })
}
