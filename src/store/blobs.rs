//! Withheld results. A blob is stored before the record that names its digest, and outlived by it.

use std::time::Duration;

use sqlx::query;

use super::Store;
use crate::{
    keyring::Envelope,
    model::{Digest, OrgName, Result},
};

impl Store {
    pub async fn put_blob(
        &self,
        org: &OrgName,
        digest: Digest,
        blob: &Envelope,
        ttl: Duration,
    ) -> Result<()> {
        let insert = "INSERT INTO blobs VALUES ($1, $2, now() + make_interval(secs => $3), $4) ON CONFLICT DO NOTHING";
        self.db
            .execute(query(insert).bind(org).bind(digest).bind(ttl.as_secs_f64()).bind(blob))
            .await
    }

    pub async fn blob(&self, org: &OrgName, digest: Digest) -> Result<Option<Envelope>> {
        let _turn = self.turns.take(org).await?;
        let select =
            "SELECT envelope FROM blobs WHERE org = $1 AND digest = $2 AND expires_at > now()";
        Ok(self
            .db
            .optional::<(Envelope,)>(query(select).bind(org).bind(digest))
            .await?
            .map(|row| row.0))
    }

    /// Deletes some expired blobs, and tells how many.
    pub async fn expire_blobs(&self) -> Result<usize> {
        let delete = "DELETE FROM blobs WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM blobs WHERE expires_at <= now() LIMIT 32 FOR UPDATE SKIP LOCKED)) RETURNING true";
        Ok(self.db.all::<(bool,)>(query(delete).persistent(false)).await?.len())
    }
}
