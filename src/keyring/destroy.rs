//! The key store's part in an erasure.

use sqlx::query;

use super::{Keyring, rotate::newest_master};
use crate::{
    db::Session,
    model::{CaseName, ErasureId, KeyId, OrgName, Result, SubjectId, Target},
};

/// A key that an erasure would destroy.
#[derive(Clone, sqlx::FromRow)]
pub struct Doomed {
    pub id: KeyId,
    pub subject: SubjectId,
    pub case: Option<CaseName>,
}

/// While it stands, its user gets no key for a new case.
#[must_use]
pub struct Fence(Session);

impl Fence {
    pub async fn lift(mut self) {
        // If this fails the connection is closed, which lifts it too.
        self.0.commit().await.ok();
    }
}

impl Keyring {
    /// Fixes the cases that `subject` has keys for, once those being made are committed.
    pub async fn fence(&self, subject: SubjectId) -> Result<Fence> {
        let mut session = self.fences.session().await?;
        session.begin().await?;
        // It must outlast the ledger's wait for the org's lock.
        let lock = "SELECT set_config('idle_in_transaction_session_timeout', '60s', true),
            pg_advisory_xact_lock(uuid_hash_extended($1, 0))";
        session.rows(query(lock).bind(subject)).await?;
        Ok(Fence(session))
    }

    /// Every key of `target`. For a user that includes the user's own key, whose id is their subject.
    pub async fn keys_of(&self, org: &OrgName, target: &Target) -> Result<Vec<Doomed>> {
        let select = match target {
            Target::Subject(subject) => query(
                "SELECT id, $2 AS subject, nullif(case_name, '') AS case FROM keyring.keys
                 WHERE org = $1 AND (id = $2 OR subject = $2)",
            )
            .bind(org)
            .bind(subject),
            Target::Case(case) => query(
                "SELECT id, subject, case_name AS case FROM keyring.keys
                 WHERE org = $1 AND case_name = $2 AND case_name <> ''",
            )
            .bind(org)
            .bind(case),
        };
        self.db.all(select).await
    }

    /// Destroys the keys `ids`, and any other key of a user among them. It can be repeated.
    pub async fn destroy(&self, org: &OrgName, erasure: ErasureId, ids: &[KeyId]) -> Result<()> {
        let mut session = self.db.session().await?;
        session.begin().await?;
        newest_master(&mut session).await?;
        let destroy = "WITH gone AS (DELETE FROM keyring.keys WHERE org = $1 AND (id = ANY($3) OR subject = ANY($3)))
            INSERT INTO keyring.destructions SELECT $1, $2, max(generation) FROM keyring.masters ON CONFLICT DO NOTHING";
        session.rows(query(destroy).bind(org).bind(erasure).bind(ids).persistent(false)).await?;
        Ok(session.commit().await?)
    }

    /// A checksum of the ids of the erasures that this store has applied.
    pub async fn applied_checksum(&self) -> Result<Option<i64>> {
        let select = "SELECT bit_xor(uuid_hash_extended(erasure, 0)) FROM keyring.destructions";
        Ok(self.db.one::<(Option<i64>,)>(query(select)).await?.0)
    }

    /// Those of `erasures` that this store has not applied, as after a restore.
    pub async fn unapplied(
        &self,
        erasures: &[(OrgName, ErasureId)],
    ) -> Result<Vec<(OrgName, ErasureId)>> {
        let (orgs, ids): (Vec<_>, Vec<_>) =
            erasures.iter().map(|(org, id)| (org.as_str(), *id)).unzip();
        let select = "SELECT o, e FROM unnest($1, $2) t(o, e)
            WHERE NOT EXISTS (SELECT FROM keyring.destructions WHERE org = o AND erasure = e)";
        self.db.all(query(select).bind(orgs).bind(ids)).await
    }

    /// Whether every master key that ever wrapped the erased keys has been retired.
    pub async fn rotated_since(&self, org: &OrgName, erasure: ErasureId) -> Result<bool> {
        let select =
            "SELECT EXISTS (SELECT FROM keyring.destructions WHERE org = $1 AND erasure = $2
            AND generation < (SELECT min(generation) FROM keyring.masters))";
        Ok(self.db.one::<(bool,)>(query(select).bind(org).bind(erasure)).await?.0)
    }
}
