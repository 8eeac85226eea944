//! Calls the ledger's database functions.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use sqlx::{postgres::PgBindIterExt, query, types::Json};
use uuid::Uuid;

use super::{
    batch::Batch,
    state::{Fact, Need, State},
};
use crate::{
    db::Session,
    model::{OrgName, Status, Timestamp},
};

/// The head and whatever `needs` name, from one snapshot. With `lock`, the head stays locked.
pub(super) async fn load(
    session: &mut Session,
    org: &OrgName,
    needs: &HashSet<Need>,
    lock: bool,
) -> sqlx::Result<Vec<Fact>> {
    let mut by_kind = Map::new();
    for mut need in needs.iter().map(|need| json!(need)) {
        let kind = need["kind"].as_str().unwrap_or_default().to_owned();
        if let Value::Array(keys) = by_kind.entry(kind).or_insert_with(|| json!([])) {
            keys.push(need["key"].take());
        }
    }
    let sql = if lock { "SELECT ledger_lock($1, $2)" } else { "SELECT ledger_load($1, $2)" };
    let facts = session.all::<(Json<Fact>,)>(query(sql).bind(org).bind(Json(by_kind))).await?;
    Ok(facts.into_iter().map(|(fact,)| fact.0).collect())
}

/// Stores `batch` if the head still has the stamp in `state`, and gives it `stamp`. Answers with the
/// database's time, or `None` if nothing was stored.
pub(super) async fn write(
    session: &mut Session,
    org: &OrgName,
    state: &State,
    batch: &Batch,
    stamp: Uuid,
    assumed: Option<Timestamp>,
) -> sqlx::Result<Option<Timestamp>> {
    let write = {
        let lines = || batch.lines.iter();
        query("SELECT ledger_write($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)")
            .bind(org)
            .bind(state.head.stamp)
            .bind(stamp)
            .bind(assumed)
            .bind(state.head.at)
            .bind(batch.outdates_caches)
            .bind(batch.changed(state).map(Json))
            .bind(lines().map(|line| line.seq.cast_signed()).bind_iter())
            .bind(lines().map(|line| line.call).bind_iter())
            .bind(lines().map(|line| line.owner.map(|owner| owner.0)).bind_iter())
            .bind(lines().map(|line| line.owner.map(|owner| owner.1)).bind_iter())
            .bind(lines().map(|line| line.calls.cast_signed()).bind_iter())
            .bind(lines().map(|line| line.starts.map(i16::from)).bind_iter())
            .bind(lines().map(|line| line.run.as_str()).bind_iter())
            .bind(lines().map(|line| line.case.as_deref()).bind_iter())
            .bind(lines().map(|line| line.kind).bind_iter())
            .bind(lines().map(|line| line.event.as_ref().map(Status::to_string)).bind_iter())
            .bind(lines().map(|line| line.hash).bind_iter())
            .bind(lines().map(|line| line.bytes.as_slice()).bind_iter())
    };
    Ok(session.all::<(Option<Timestamp>,)>(write).await?.pop().and_then(|row| row.0))
}
