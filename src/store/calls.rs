//! Calls: their records, and the lists of those that need confirmation.

use sqlx::{Postgres, QueryBuilder, query, types::Json};

use super::{Store, StoredRecord, and, planned, turns::LARGE_BYTES};
use crate::{
    db::{Batcher, Db},
    ledger::{CallRow, commands::CallRef},
    model::{
        Approvers, CallId, CaseName, Digest, Error, KeyId, OrgName, Page, Paging, Result, RunName,
        Status, SubjectId, Timestamp, ToolName,
    },
};

/// All that is stored of one call.
pub struct StoredCall {
    pub id: CallId,
    /// Only a call that needs confirmation has one.
    pub row: Option<CallRow>,
    /// In order, each with the status that it gave a confirmed call. Never empty.
    pub records: Vec<(StoredRecord, Option<Status>)>,
    /// The database's clock.
    pub now: Timestamp,
}

#[derive(Default)]
pub struct CallFilter {
    pub status: Option<Status>,
    pub subject: Option<SubjectId>,
    pub run: Option<RunName>,
    pub case: Option<CaseName>,
    pub tool: Option<ToolName>,
    /// The tools of the credential's agent.
    pub among: Option<Vec<ToolName>>,
    pub decidable: Option<Decidable>,
}

impl CallFilter {
    /// Selects the ids of the calls that match in all but `decidable`.
    fn select(&self, sql: &mut QueryBuilder<Postgres>, org: &OrgName) {
        sql.push("SELECT id FROM calls WHERE org = ").push_bind(org);
        and(sql, "status = ", self.status.map(|status| status.to_string()));
        and(sql, "subject = ", self.subject);
        and(sql, "run = ", self.run.as_ref());
        and(sql, "case_name = ", self.case.as_ref());
        and(sql, "tool = ", self.tool.as_ref());
        if let Some(tools) = &self.among {
            let tools: Vec<_> = tools.iter().map(ToolName::as_str).collect();
            sql.push(" AND tool = ANY(").push_bind(tools).push(")");
        }
    }
}

/// The calls that a credential may decide.
pub struct Decidable {
    /// The person who decides, if they have ever made a call.
    pub person: Option<SubjectId>,
    /// The `approvers` under which it may decide that person's calls, and anyone else's.
    pub own: Vec<Approvers>,
    pub others: Vec<Approvers>,
}

#[derive(sqlx::FromRow)]
struct CallRecord {
    #[sqlx(flatten)]
    record: StoredRecord,
    n: i64,
    event: Option<String>,
    state: Option<Json<CallRow>>,
    now: Timestamp,
}

/// Calls that are asked for singly, as approvals and waiters do, share a statement.
pub(super) type Loader = Batcher<(OrgName, CallId), Option<StoredCall>>;

pub(super) fn loader(db: Db) -> Loader {
    Batcher::new(db, 2, 32, |db, wanted| async move { load(&db, &wanted, LARGE_BYTES).await })
}

/// A record with more than `longest` bytes comes empty.
async fn load(
    db: &Db,
    wanted: &[(OrgName, CallId)],
    longest: i64,
) -> Result<Vec<Option<StoredCall>>> {
    let (orgs, ids): (Vec<_>, Vec<_>) = wanted.iter().map(|(org, id)| (org.as_str(), *id)).unzip();
    let select = query("SELECT * FROM call_records($1, $2, $3)");
    let mut rows = db.all::<CallRecord>(select.bind(orgs).bind(&ids).bind(longest)).await?;
    rows.sort_by_key(|row| row.record.index);
    let mut calls: Vec<_> = ids.iter().map(|_| None).collect();
    for CallRecord { record, n, event, state, now } in rows {
        let event = event
            .map(|event| serde_json::from_value(event.into()))
            .transpose()
            .map_err(Error::internal)?;
        let (at, row) = (n as usize - 1, state.map(|state| state.0));
        let call = calls[at].get_or_insert_with(|| StoredCall {
            id: ids[at],
            row,
            records: Vec::new(),
            now,
        });
        call.records.push((record, event));
    }
    Ok(calls)
}

impl Store {
    pub async fn call(&self, org: &OrgName, id: CallId) -> Result<Option<StoredCall>> {
        let call = self.loader.ask((org.clone(), id)).await?;
        if call.iter().flat_map(|call| &call.records).all(|(stored, _)| !stored.record.is_empty()) {
            return Ok(call);
        }
        drop(call);
        let _turn = self.turns.take(org).await?;
        Ok(load(&self.db, &[(org.clone(), id)], i64::MAX).await?.pop().flatten())
    }

    /// A confirmed call's row. Its large records are not read.
    pub async fn call_row(&self, org: &OrgName, id: CallId) -> Result<Option<CallRow>> {
        Ok(self.loader.ask((org.clone(), id)).await?.and_then(|call| call.row))
    }

    /// The confirmed calls that match, oldest first. The cursor is a call's id.
    pub async fn find_calls(
        &self,
        org: &OrgName,
        filter: &CallFilter,
        paging: &Paging,
    ) -> Result<Page<StoredCall>> {
        let (limit, after) = paging.read::<CallId>()?;
        let first = format!(" ORDER BY id LIMIT {}", limit + 1);
        // An operator's own calls and others' each have an index, so neither is found by a scan.
        let groups =
            filter.decidable.as_ref().map_or(vec![None], |Decidable { person, own, others }| {
                let own = person.map(|_| ("=", person, own));
                let groups = own.into_iter().chain([("IS DISTINCT FROM", person, others)]);
                groups.filter(|(.., approvers)| !approvers.is_empty()).map(Some).collect()
            });
        if groups.is_empty() {
            return Ok(Page::empty());
        }
        let mut sql = QueryBuilder::new(
            "SELECT id, (SELECT sum(octet_length(record)) FROM journal WHERE call = id) FROM (",
        );
        for (n, group) in groups.into_iter().enumerate() {
            sql.push(if n == 0 { "(" } else { " UNION ALL (" });
            filter.select(&mut sql, org);
            and(&mut sql, "id > ", after);
            if let Some((is, person, approvers)) = group {
                // Written so that the planner does not prefer the sweeper's index.
                sql.push(format_args!(" AND deadline - now() > '0s' AND subject {is} "));
                sql.push_bind(person).push(" AND approvers = ANY(");
                sql.push_bind(approvers.iter().map(Approvers::to_string).collect::<Vec<_>>());
                sql.push(")");
            }
            sql.push(&first).push(")");
        }
        sql.push(") page").push(&first);
        let found = self.db.all::<(CallId, i64)>(planned(&mut sql)).await?;
        let (Page { items, next }, _turn) = self.page(org, found, limit).await?;
        let wanted: Vec<_> = items.into_iter().map(|id| (org.clone(), id)).collect();
        let calls = load(&self.db, &wanted, i64::MAX).await?;
        Ok(Page { items: calls.into_iter().flatten().collect(), next })
    }

    /// The pending call that has this token.
    pub async fn call_with_token(
        &self,
        org: &OrgName,
        token_hash: Digest,
    ) -> Result<Option<CallId>> {
        let select = "SELECT id, org = $2 FROM calls WHERE token_hash = $1 AND status = 'pending'";
        let select = query(select).bind(token_hash.to_string()).bind(org).persistent(false);
        Ok(self
            .db
            .optional::<(CallId, bool)>(select)
            .await?
            .and_then(|(id, ours)| ours.then_some(id)))
    }

    /// Some open calls of any org whose time is up or, with `all_pending`, some pending ones.
    pub async fn overdue_calls(&self, all_pending: bool) -> Result<Vec<(OrgName, CallRef)>> {
        let select = if all_pending {
            "SELECT org, id, run, subject, key FROM calls WHERE status = 'pending' LIMIT 500"
        } else {
            "SELECT org, id, run, subject, key FROM calls WHERE status IN ('pending', 'running') AND deadline <= now()
             ORDER BY deadline LIMIT 500"
        };
        let rows = self
            .db
            .all::<(OrgName, CallId, RunName, SubjectId, KeyId)>(query(select).persistent(false))
            .await?;
        Ok(rows
            .into_iter()
            .map(|(org, id, run, subject, key)| (org, CallRef { id, run, subject, key }))
            .collect())
    }

    /// How many calls of all orgs are pending, and how many are in doubt.
    pub async fn open_calls(&self) -> Result<(u64, u64)> {
        let select =
            "SELECT (SELECT count(*) FROM calls WHERE status = 'pending' AND org IS NOT NULL),
            (SELECT count(*) FROM calls WHERE status = 'in_doubt' AND org IS NOT NULL)";
        let (pending, in_doubt) =
            self.db.one::<(i64, i64)>(query(select).persistent(false)).await?;
        Ok((pending.cast_unsigned(), in_doubt.cast_unsigned()))
    }
}
