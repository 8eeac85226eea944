//! `/journal` and `/journal/open`.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{
    App, Routes,
    extract::{Body, Query, Wait},
    reply::list,
};
use crate::{
    model::{self, Allowed, Paging, Result, may},
    service::{JournalQuery, OpenedRecord, Opening},
    store::PAGE_BYTES,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_records)).routes(routes!(open_records))
}

list!(Records {
    /// Each is the bytes that were hashed.
    #[schema(value_type = Vec<HashMap<String, Value>>)]
    records: model::Json
});

/// List sealed records. `after` is a record's index, and `wait` waits for a first one.
#[utoipa::path(get, path = "/journal", tag = "Journal", params(JournalQuery, Paging, Wait), responses((status = OK, description = "In order.", body = Records)))]
async fn list_records(
    State(app): App,
    who: Allowed<may::Audit>,
    Query(query): Query<JournalQuery>,
    Query(paging): Query<Paging>,
    Query(wait): Query<Wait>,
) -> Result<Json<Records>> {
    app.journal(&who, query, &paging, wait.duration()).await.map(Records::of)
}

list!(OpenedRecords {
    /// An erased field is `null`, and is named in its record's `erased` list.
    #[schema(value_type = Vec<HashMap<String, Value>>)]
    records: OpenedRecord
});

/// Open records' payloads. Each page is recorded as a `BreakGlass` first.
#[utoipa::path(post, path = "/journal/open", tag = "Journal", params(Paging), request_body = Opening,
    responses((status = OK, description = "In order.", body = OpenedRecords)))]
async fn open_records(
    State(app): App,
    who: Allowed<may::Administer>,
    Query(paging): Query<Paging>,
    Body(opening, _held): Body<Opening>,
) -> Result<Json<OpenedRecords>> {
    // The opening goes on record, so it is refused now or not at all.
    let _room = app.gate.capacity().reserve(&who.org, PAGE_BYTES)?;
    app.open_journal(&who, opening, &paging).await.map(OpenedRecords::of)
}
