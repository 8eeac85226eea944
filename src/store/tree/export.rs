//! The journal's bytes, a bounded stretch at a time.

use std::ops::Range;

use sqlx::{Row, query};

use crate::model::{OrgName, Result, RunName};
use crate::store::Store;

/// A stretch ends after this many records, or with the one that brings it to this size.
const RECORDS: u64 = 2048;
const BYTES: i64 = 1 << 20;

/// `octet_length` reads no out-of-line record, so those past the size cost next to nothing.
macro_rules! stretch {
    ($filter:literal, $position:literal) => {
        concat!(
            "SELECT position, record FROM (SELECT record, ",
            $position,
            " AS position, sum(octet_length(record)) OVER (ORDER BY ",
            $position,
            " ROWS UNBOUNDED PRECEDING) - octet_length(record) AS before FROM journal WHERE ",
            $filter,
            " AND ",
            $position,
            " >= $2 AND ",
            $position,
            " < $3) stretch WHERE before < $4 ORDER BY position"
        )
    };
}

/// The place of a run's last record.
pub struct RunEnd {
    pub seq: u64,
    pub index: u64,
}

impl Store {
    pub async fn run_end(&self, org: &OrgName, run: &RunName) -> Result<Option<RunEnd>> {
        let select =
            "SELECT seq, index FROM journal WHERE org = $1 AND run = $2 ORDER BY seq DESC LIMIT 1";
        let end = self
            .db
            .optional::<(i64, i64)>(query(select).bind(org).bind(run).persistent(false))
            .await?;
        Ok(end
            .map(|(seq, index)| RunEnd { seq: seq.cast_unsigned(), index: index.cast_unsigned() }))
    }

    /// Takes the first records off `rest`, and gives them one a line. `rest` holds values of `seq`
    /// in `run`, or else of `index`.
    pub async fn lines(
        &self,
        org: &OrgName,
        run: Option<&RunName>,
        rest: &mut Range<u64>,
    ) -> Result<Vec<u8>> {
        let end = rest.end.min(rest.start + RECORDS);
        let select = if run.is_some() {
            stretch!("org = $1 AND run = $5", "seq")
        } else {
            stretch!("org = $1", "index")
        };
        let select = query(select)
            .bind(org)
            .bind(rest.start.cast_signed())
            .bind(end.cast_signed())
            .bind(BYTES);
        let select = run.into_iter().fold(select, |select, run| select.bind(run));
        let rows = self.db.session().await?.rows(select.persistent(false)).await?;
        // Records that were removed behind our back are passed over, for `verify` to name the place.
        rest.start = match rows.last() {
            Some(last) => last.try_get::<i64, _>(0)?.cast_unsigned() + 1,
            None => end,
        };
        let records =
            rows.iter().map(|row| row.try_get(1)).collect::<sqlx::Result<Vec<&[u8]>>>()?;
        Ok(records.into_iter().flat_map(|record| [record, b"\n"]).collect::<Vec<_>>().concat())
    }
}
