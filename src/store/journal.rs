//! Pages of the journal.

use sqlx::{QueryBuilder, query};

use super::{Store, and, planned};
use crate::{
    journal::{Record, Sealed},
    model::{
        CallId, CaseName, Error, Json, KeyId, OrgName, Page, Paging, Result, RunName, SubjectId,
    },
};

/// A record's bytes, with what the store knows of it.
#[derive(sqlx::FromRow)]
pub struct StoredRecord {
    pub index: i64,
    pub subject: Option<SubjectId>,
    /// The data key that seals its payloads. Records about the org have none.
    pub key: Option<KeyId>,
    /// Whether an erasure of that key is on record.
    pub erased: bool,
    pub record: Vec<u8>,
}

impl StoredRecord {
    pub fn parse(&self) -> Result<Record<Sealed>> {
        serde_json::from_slice(&self.record).map_err(|_| self.unreadable())
    }

    /// The bytes, to pass on unchanged.
    pub fn json(&self) -> Result<Json> {
        serde_json::from_slice(&self.record).map_err(|_| self.unreadable())
    }

    /// The key to open it with, unless it has none or it was erased.
    pub fn living_key(&self) -> Option<KeyId> {
        self.key.filter(|_| !self.erased)
    }

    fn unreadable(&self) -> Error {
        Error::internal(format_args!("record {} is damaged, or of a newer format", self.index))
    }
}

#[derive(Default)]
pub struct RecordFilter {
    pub run: Option<RunName>,
    pub case: Option<CaseName>,
    pub call: Option<CallId>,
    pub kind: Option<&'static str>,
    pub subject: Option<SubjectId>,
}

impl Store {
    /// The records that match, in order. The cursor is a record's index.
    pub async fn records(
        &self,
        org: &OrgName,
        filter: &RecordFilter,
        paging: &Paging,
    ) -> Result<Page<StoredRecord>> {
        let (limit, after) = paging.read::<i64>()?;
        let mut sql = QueryBuilder::new(
            "SELECT index, octet_length(record)::bigint FROM journal WHERE org = ",
        );
        sql.push_bind(org);
        and(&mut sql, "run = ", filter.run.as_ref());
        and(&mut sql, "case_name = ", filter.case.as_ref());
        and(&mut sql, "call = ", filter.call);
        and(&mut sql, "kind = ", filter.kind);
        and(&mut sql, "subject = ", filter.subject);
        and(&mut sql, "index > ", after);
        if let (Some(run), Some(after)) = (&filter.run, after) {
            and(&mut sql, "seq > ", Some(self.records_up_to(org, run, after).await?));
        }
        // Within a run `seq` gives the same order, and is indexed.
        sql.push(if filter.run.is_some() { " ORDER BY seq" } else { " ORDER BY index" });
        sql.push(format_args!(" LIMIT {}", limit + 1));
        let found = self.db.all::<(i64, i64)>(planned(&mut sql)).await?;
        let (Page { items, next }, _turn) = self.page(org, found, limit).await?;

        let select = "SELECT index, subject, key, erased, record FROM records WHERE org = $1 AND index = ANY($2) ORDER BY index";
        Ok(Page {
            items: self.db.all(query(select).bind(org).bind(items).persistent(false)).await?,
            next,
        })
    }

    /// How many of a run's records have at most this `index`, which may be any record's. No database
    /// index orders a run by `index`, so this bisects its `seq`.
    async fn records_up_to(&self, org: &OrgName, run: &RunName, index: i64) -> Result<i64> {
        let select = "WITH RECURSIVE span(low, high) AS (
                SELECT 0::bigint, (SELECT seq FROM journal WHERE org = $1 AND run = $2 ORDER BY seq DESC LIMIT 1)
                UNION ALL
                SELECT CASE WHEN index <= $3 THEN seq ELSE low END, CASE WHEN index <= $3 THEN high ELSE seq - 1 END
                FROM span, LATERAL (SELECT seq, index FROM journal
                    WHERE org = $1 AND run = $2 AND seq = (low + high + 1) / 2 LIMIT 1) middle
                WHERE low < high)
            SELECT max(low) FROM span";
        let select = query(select).bind(org).bind(run).bind(index).persistent(false);
        Ok(self.db.one::<(i64,)>(select).await?.0)
    }
}
