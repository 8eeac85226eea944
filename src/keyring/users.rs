//! Users' keys and data keys, and their caches.
//!
//! `version` is the org's cache version. An erasure raises it, which puts every older entry out of reach.

use std::{collections::HashMap, hash::Hash, sync::Arc, time::Duration};

use moka::{policy::EvictionPolicy, sync::Cache};
use sqlx::query;

use super::{DoesNotOpen, Envelope, Key, Keyring, missing_key};
use crate::model::{CaseName, Digest, KeyId, OrgName, Result, SubjectId, UserId};

const CACHED: u64 = 10_000;
/// Bounds how long an erased key lingers in memory.
const CACHED_FOR: Duration = Duration::from_secs(300);
pub(super) const NAME: &[&[u8]] = &[b"user"];

/// The key of one user and case, which seals payloads and binds calls.
pub struct DataKey {
    pub key: Key,
    pub user: UserId,
}

/// The keys that a request by one user, in one case, works with.
pub struct UserKeys {
    /// Digests idempotency keys, which outlive a case.
    pub user: Key,
    pub data: Arc<DataKey>,
}

impl UserKeys {
    pub fn subject(&self) -> SubjectId {
        SubjectId(self.user.id().0)
    }
}

pub(super) struct Caches {
    by_user: Cache<(OrgName, u64, UserId, Option<CaseName>), Arc<UserKeys>>,
    by_id: Cache<(KeyId, u64), Arc<DataKey>>,
}

impl Caches {
    pub(super) fn new() -> Self {
        Self { by_user: cache(), by_id: cache() }
    }
}

fn cache<K: Hash + Eq + Send + Sync + 'static, V: Clone + Send + Sync + 'static>() -> Cache<K, V> {
    let builder = Cache::builder().max_capacity(CACHED).time_to_live(CACHED_FOR);
    builder.eviction_policy(EvictionPolicy::lru()).build()
}

impl Keyring {
    /// The keys of `user` in `case`, made if they are new. They are committed before they are given out.
    pub async fn user_keys(
        &self,
        org: &OrgName,
        version: u64,
        user: &UserId,
        case: Option<&CaseName>,
    ) -> Result<Arc<UserKeys>> {
        let slot = (org.clone(), version, user.clone(), case.cloned());
        if let Some(keys) = self.caches.by_user.get(&slot) {
            return Ok(keys);
        }
        let keys =
            Arc::new(self.obtainer.obtain(org, self.lookup(org, user).await?, user, case).await?);
        self.caches.by_user.insert(slot, keys.clone());
        Ok(keys)
    }

    /// The subject that stands for `user`, if they are known.
    pub async fn find_subject(&self, org: &OrgName, user: &UserId) -> Result<Option<SubjectId>> {
        let select = query("SELECT id FROM keyring.keys WHERE lookup = $1")
            .bind(self.lookup(org, user).await?);
        Ok(self.db.optional::<(SubjectId,)>(select).await?.map(|row| row.0))
    }

    /// The users behind those of `subjects` that have not been erased.
    pub async fn users(
        &self,
        org: &OrgName,
        subjects: Vec<SubjectId>,
    ) -> Result<HashMap<SubjectId, UserId>> {
        if subjects.is_empty() {
            return Ok(HashMap::new());
        }
        let select = "SELECT id, wrapped, name FROM keyring.keys WHERE org = $1 AND id = ANY($2)";
        let rows = self
            .db
            .all::<(SubjectId, Envelope, Envelope)>(query(select).bind(org).bind(subjects))
            .await?;
        rows.into_iter()
            .map(|(id, wrapped, name)| Ok((id, self.user(org, id, &wrapped, &name)?)))
            .collect()
    }

    /// The data keys `ids`, of which the caller has found no erasure on record.
    pub async fn data_keys(
        &self,
        org: &OrgName,
        version: u64,
        ids: impl IntoIterator<Item = KeyId>,
    ) -> Result<HashMap<KeyId, Arc<DataKey>>> {
        let mut found: HashMap<_, _> =
            ids.into_iter().map(|id| (id, self.caches.by_id.get(&(id, version)))).collect();
        let absent: Vec<KeyId> =
            found.iter().filter(|(_, key)| key.is_none()).map(|(id, _)| *id).collect();
        if !absent.is_empty() {
            let select = "SELECT d.id, d.wrapped, u.id, u.wrapped, u.name FROM unnest($2) k,
                LATERAL (SELECT * FROM keyring.keys WHERE org = $1 AND id = k LIMIT 1) d,
                LATERAL (SELECT * FROM keyring.keys WHERE org = $1 AND id = d.subject LIMIT 1) u";
            for (id, wrapped, subject, user_key, name) in
                self.db.all(query(select).bind(org).bind(absent).persistent(false)).await?
            {
                let key = self.masters.unwrap(org, id, &wrapped)?;
                let key =
                    Arc::new(DataKey { key, user: self.user(org, subject, &user_key, &name)? });
                self.caches.by_id.insert((id, version), key.clone());
                found.insert(id, Some(key));
            }
        }
        found.into_iter().map(|(id, key)| Ok((id, key.ok_or_else(missing_key)?))).collect()
    }

    async fn lookup(&self, org: &OrgName, user: &UserId) -> Result<Digest> {
        Ok(self.org_key(org).await?.mac("user lookup", &[user.as_str().as_bytes()]))
    }

    fn user(
        &self,
        org: &OrgName,
        id: SubjectId,
        wrapped: &Envelope,
        name: &Envelope,
    ) -> Result<UserId> {
        let key = self.masters.unwrap(org, KeyId(id.0), wrapped)?;
        Ok(key.open_text(NAME, name)?.parse().map_err(|_| DoesNotOpen)?)
    }
}
