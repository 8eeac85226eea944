//! An org's key: it seals the org's own records, hides its users' ids and signs its checkpoints.

use std::sync::Arc;

use sqlx::query;

use super::{Envelope, Key, Keyring, MasterKeys, master::wrap, missing_key, rotate::newest_master};
use crate::{
    db::Db,
    model::{KeyId, OrgName, Result},
};

impl Keyring {
    /// Whether `db`, which need not be migrated, holds the key of one of `orgs`. It changes nothing.
    pub async fn knows_any(db: &Db, orgs: &[OrgName]) -> Result<bool> {
        let (migrated,) =
            db.one::<(bool,)>(query("SELECT to_regclass('keyring.keys') IS NOT NULL")).await?;
        let select = "SELECT EXISTS (SELECT FROM keyring.keys WHERE org = ANY($1) AND lookup IS NULL AND subject IS NULL)";
        let orgs: Vec<_> = orgs.iter().map(|org| org.as_str()).collect();
        Ok(migrated && db.one::<(bool,)>(query(select).bind(orgs)).await?.0)
    }

    /// Gives a new org its key. It is never called for an org that has a journal: a lost key must
    /// not be replaced in silence.
    pub async fn create_org(&self, org: &OrgName) -> Result<()> {
        create(&self.db, &self.masters, org).await.map(drop)
    }

    pub async fn org_key(&self, org: &OrgName) -> Result<Arc<Key>> {
        if let Some(key) = self.orgs.read().get(org) {
            return Ok(key.clone());
        }
        let key = Arc::new(find(&self.db, &self.masters, org).await?.ok_or_else(missing_key)?);
        self.orgs.write().insert(org.clone(), key.clone());
        Ok(key)
    }

    /// The seed of the Ed25519 key that signs the org's checkpoints. A rotation leaves it as it is.
    pub async fn signing_seed(&self, org: &OrgName) -> Result<[u8; 32]> {
        Ok(self.org_key(org).await?.mac("checkpoint signing", &[]).0)
    }
}

pub(super) async fn create(db: &Db, masters: &MasterKeys, org: &str) -> Result<Key> {
    if let Some(key) = find(db, masters, org).await? {
        return Ok(key);
    }
    {
        let mut session = db.session().await?;
        session.begin().await?;
        let master = masters.get(newest_master(&mut session).await?)?;
        let key = Key::generate();
        let insert = "INSERT INTO keyring.keys (org, id, master, wrapped) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        session
            .rows(
                query(insert)
                    .bind(org)
                    .bind(key.id())
                    .bind(master.id())
                    .bind(wrap(&master, org, &key)),
            )
            .await?;
        session.commit().await?;
    }
    find(db, masters, org).await?.ok_or_else(missing_key)
}

async fn find(db: &Db, masters: &MasterKeys, org: &str) -> Result<Option<Key>> {
    let select = "SELECT id, wrapped FROM keyring.keys WHERE org = $1 AND lookup IS NULL AND subject IS NULL";
    let row = db.optional::<(KeyId, Envelope)>(query(select).bind(org)).await?;
    row.map(|(id, wrapped)| masters.unwrap(org, id, &wrapped)).transpose()
}
