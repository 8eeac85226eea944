//! How far each webhook endpoint has been served, and the events that it has yet to hear.
//!
//! No write here waits for the disk: losing one only repeats a delivery.

use std::time::Duration;

use sqlx::{query, types::Json};
use uuid::Uuid;

use super::{Store, StoredRecord, fitting};
use crate::{
    db::Query,
    model::{OrgName, Result, Status, ToolName},
};

/// How long an endpoint stays with a replica that has gone silent.
pub const LEASE: Duration = Duration::from_secs(5);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);
const PAGE: usize = 256;

/// One replica's handle on one endpoint's place in the journal.
pub struct Cursor {
    pub org: OrgName,
    pub endpoint: String,
    pub holder: Uuid,
}

/// What is to be done under a lease.
#[derive(sqlx::FromRow)]
pub struct Claim {
    /// The first record that has not been dealt with.
    pub position: i64,
    pub checkpoint_due: bool,
}

/// A step of the lease's holder. Each but the last renews the lease.
#[derive(Clone, Copy)]
pub enum Progress {
    Working,
    /// Every record before this one has been dealt with.
    Reached(i64),
    /// The checkpoint of this size has been delivered.
    Checkpoint(u64),
    Finished,
}

/// A record that gave a confirmed call a new status.
#[derive(sqlx::FromRow)]
pub struct StoredEvent {
    #[sqlx(flatten)]
    pub record: StoredRecord,
    #[sqlx(json)]
    pub status: Status,
    pub tool: ToolName,
}

/// A page of events.
pub struct Backlog {
    pub events: Vec<StoredEvent>,
    /// Where the next page starts.
    pub end: i64,
    pub more: bool,
}

impl Cursor {
    fn query(&self, sql: &'static str) -> Query<'_> {
        query(sql).bind(&self.org).bind(&self.endpoint).bind(self.holder).bind(LEASE)
    }
}

impl Store {
    /// Puts an endpoint that is new at the end of the journal.
    pub async fn open_cursor(&self, cursor: &Cursor) -> Result<()> {
        let insert = "INSERT INTO webhook_cursors (org, endpoint, position)
            VALUES ($1, $2, coalesce((SELECT size FROM orgs WHERE org = $1), 0)) ON CONFLICT DO NOTHING";
        self.db.execute(query(insert).bind(&cursor.org).bind(&cursor.endpoint)).await
    }

    /// Takes the lease, if there is something to send and no other replica is sending it.
    pub async fn claim_cursor(&self, cursor: &Cursor, checkpoints: bool) -> Result<Option<Claim>> {
        let claim = "WITH work AS (
                SELECT lease_until AS seen, position <= (SELECT max(index) FROM journal WHERE org = $1 AND event IS NOT NULL) AS behind,
                    $5 AND coalesce(checkpoint_size, 0) < size AND coalesce(checkpoint_at + $6 < now(), true) AS checkpoint_due
                FROM webhook_cursors JOIN orgs USING (org) WHERE org = $1 AND endpoint = $2
                    AND (holder IS NULL OR holder = $3 OR lease_until < now()))
            UPDATE webhook_cursors SET holder = $3, lease_until = now() + $4
            FROM work WHERE org = $1 AND endpoint = $2 AND (behind OR checkpoint_due)
                AND lease_until IS NOT DISTINCT FROM seen
            RETURNING position, checkpoint_due, set_config('synchronous_commit', 'off', true)";
        let claim = cursor.query(claim).bind(checkpoints).bind(CHECKPOINT_EVERY);
        self.db.optional(claim.persistent(false)).await
    }

    /// Records `progress`, and tells whether the lease was still held.
    pub async fn move_cursor(&self, cursor: &Cursor, progress: Progress) -> Result<bool> {
        let (position, checkpoint) = match progress {
            Progress::Reached(position) => (Some(position), None),
            Progress::Checkpoint(size) => (None, Some(size.cast_signed())),
            Progress::Working | Progress::Finished => (None, None),
        };
        let update = "UPDATE webhook_cursors SET lease_until = now() + $4, position = coalesce($5, position),
                checkpoint_size = coalesce($6, checkpoint_size),
                checkpoint_at = CASE WHEN $6 IS NULL THEN checkpoint_at ELSE now() END,
                holder = CASE WHEN $7 THEN NULL ELSE holder END
            WHERE org = $1 AND endpoint = $2 AND holder = $3
            RETURNING set_config('synchronous_commit', 'off', true)";
        let finished = matches!(progress, Progress::Finished);
        let update = cursor.query(update).bind(position).bind(checkpoint).bind(finished);
        Ok(self.db.optional::<()>(update).await?.is_some())
    }

    /// The next events from `position` on, keeping those whose status is `wanted`.
    pub async fn backlog(
        &self,
        org: &OrgName,
        position: i64,
        wanted: impl Fn(Status) -> bool,
    ) -> Result<Backlog> {
        let find = "SELECT index, to_jsonb(event), octet_length(record)::bigint FROM journal
            WHERE org = $1 AND index >= $2 AND event IS NOT NULL ORDER BY index LIMIT $3";
        let find = query(find).bind(org).bind(position).bind(PAGE as i64 + 1).persistent(false);
        let found = self.db.all::<(i64, Json<Status>, i64)>(find).await?;
        let page = &found[..fitting(found.iter().map(|row| row.2), PAGE)];
        let kept: Vec<i64> = page.iter().filter(|row| wanted(*row.1)).map(|row| row.0).collect();

        let load = "SELECT index, subject, key, erased, record, to_jsonb(event) AS status,
                (SELECT tool FROM calls WHERE org = $1 AND id = call)
            FROM records WHERE org = $1 AND index = ANY($2) ORDER BY index";
        Ok(Backlog {
            events: self.db.all(query(load).bind(org).bind(kept).persistent(false)).await?,
            end: page.last().map_or(position, |row| row.0 + 1),
            more: page.len() < found.len(),
        })
    }
}
