//! Pages of the journal.

use sqlx::{QueryBuilder, query};

use super::{Store, and, fitting, planned};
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
        match (&filter.run, after) {
            // Within a run `seq` gives the same order, and is indexed.
            (Some(run), Some(after)) => sql
                .push(" AND seq > coalesce((SELECT seq FROM journal WHERE org = $1 AND index = ")
                .push_bind(after)
                .push(" AND run = ")
                .push_bind(run)
                .push("), 0) ORDER BY seq"),
            (Some(_), None) => sql.push(" ORDER BY seq"),
            (None, _) => sql.push(" ORDER BY index"),
        };
        sql.push(format_args!(" LIMIT {}", limit + 1));
        let found = self.db.all::<(i64, i64)>(planned(&mut sql)).await?;
        let limit = fitting(found.iter().map(|row| row.1), limit);
        let Page { items, next } =
            Page::cut(found.into_iter().map(|row| row.0).collect(), limit, |index| *index);

        let select = "SELECT index, subject, key, erased, record FROM records WHERE org = $1 AND index = ANY($2) ORDER BY index";
        Ok(Page {
            items: self.db.all(query(select).bind(org).bind(items).persistent(false)).await?,
            next,
        })
    }
}
