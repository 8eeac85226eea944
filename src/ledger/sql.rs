//! Calls the ledger's database functions.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json, value::RawValue};
use sqlx::{postgres::PgBindIterExt, query, types::Json};
use uuid::Uuid;

use super::{
    batch::Line,
    rows::{Head, Run},
    state::{Fact, Need},
};
use crate::{
    db::Session,
    model::{OrgName, Result, RunName, Status, Timestamp},
};

/// The `need` of `ledger_load`: each kind of need, with its keys.
pub(super) struct Wanted(BTreeMap<String, Vec<Value>>);

impl Wanted {
    pub(super) fn new(needs: &HashSet<Need>) -> Self {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for mut need in needs.iter().map(|need| json!(need)) {
            let kind = need["kind"].as_str().unwrap_or_default().to_owned();
            by_kind.entry(kind).or_default().push(need["key"].take());
        }
        Self(by_kind)
    }
}

/// A batch, to be stored if its org's head still has the stamp `after`.
pub(super) struct Write {
    pub org: OrgName,
    pub after: Uuid,
    pub head: Head,
    /// The time that it was decided at, unless that was under the lock.
    pub assumed: Option<Timestamp>,
    pub changed: Option<Box<RawValue>>,
    pub lines: Vec<Line>,
}

impl Write {
    pub(super) fn bytes(&self) -> usize {
        let changed = self.changed.as_ref().map_or(0, |changed| changed.get().len());
        changed + self.lines.iter().map(|line| line.bytes.len()).sum::<usize>()
    }

    /// As [`write`], in a statement of its own.
    pub(super) async fn alone(self, session: &mut Session) -> Result<Option<Timestamp>> {
        Ok(write(session, &[self]).await?.pop().flatten())
    }
}

pub(super) async fn runs(
    session: &mut Session,
    all: &[(OrgName, RunName)],
) -> sqlx::Result<Vec<Option<Run>>> {
    let select = query("SELECT ledger_runs($1, $2)")
        .bind(all.iter().map(|(org, _)| org.as_str()).bind_iter())
        .bind(all.iter().map(|(_, run)| run.as_str()).bind_iter());
    let found = session.all::<(Option<Json<Run>>,)>(select).await?;
    Ok(found.into_iter().map(|(run,)| Some(run?.0)).collect())
}

/// For each org, its head and whatever is wanted.
pub(super) async fn load(
    session: &mut Session,
    all: &[(OrgName, Wanted)],
) -> sqlx::Result<Vec<Vec<Fact>>> {
    let select = "SELECT n, ledger_load(($1::text[])[n], ($2::jsonb[])[n]) FROM generate_subscripts($1, 1) n";
    let select = query(select)
        .bind(all.iter().map(|(org, _)| org.as_str()).bind_iter())
        .bind(all.iter().map(|(_, wanted)| Json(&wanted.0)).bind_iter());
    let mut facts: Vec<_> = all.iter().map(|_| Vec::new()).collect();
    for (n, Json(fact)) in session.all::<(i32, _)>(select).await? {
        facts[n as usize - 1].push(fact);
    }
    Ok(facts)
}

/// Locks the head, and loads it, whatever is `wanted`, and those of the runs `held` that have
/// moved since the head was `seen`.
pub(super) async fn lock(
    session: &mut Session,
    org: &OrgName,
    wanted: Wanted,
    seen: &Head,
    held: Vec<&RunName>,
) -> sqlx::Result<Vec<Fact>> {
    let select = query("SELECT ledger_lock($1, $2, $3, $4, $5)")
        .bind(org)
        .bind(Json(wanted.0))
        .bind(seen.size.cast_signed())
        .bind(seen.hash)
        .bind(held.into_iter().map(RunName::as_str).bind_iter());
    Ok(session.all::<(Json<Fact>,)>(select).await?.into_iter().map(|(fact,)| fact.0).collect())
}

/// Gives the database's time for each batch that was stored.
pub(super) async fn write(
    session: &mut Session,
    all: &[Write],
) -> sqlx::Result<Vec<Option<Timestamp>>> {
    let write = {
        let lines = || all.iter().flat_map(|batch| &batch.lines);
        let batches =
            all.iter().zip(1i32..).flat_map(|(batch, n)| batch.lines.iter().map(move |_| n));
        query(
            "SELECT ledger_write($1, $2, $3, $4, $5, $6, $7, $8, $9,
                $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)",
        )
        .bind(all.iter().map(|batch| batch.org.as_str()).bind_iter())
        .bind(all.iter().map(|batch| batch.after).bind_iter())
        .bind(all.iter().map(|batch| batch.head.stamp).bind_iter())
        .bind(all.iter().map(|batch| batch.assumed).bind_iter())
        .bind(all.iter().map(|batch| batch.head.at).bind_iter())
        .bind(all.iter().map(|batch| batch.head.size.cast_signed()).bind_iter())
        .bind(all.iter().map(|batch| batch.head.hash).bind_iter())
        .bind(all.iter().map(|batch| batch.head.version.cast_signed()).bind_iter())
        .bind(all.iter().map(|batch| batch.changed.as_deref().map(Json)).bind_iter())
        .bind(batches.bind_iter())
        .bind(lines().map(|line| line.index.cast_signed()).bind_iter())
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
    let times = session.all::<(Vec<Option<Timestamp>>,)>(write).await?.pop();
    Ok(times.ok_or(sqlx::Error::RowNotFound)?.0)
}
