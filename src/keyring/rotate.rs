//! Which master keys the store is wrapped under, and moving it to a new one.

use anyhow::ensure;
use sqlx::query;
use uuid::Uuid;

use super::{Envelope, Keyring, MasterKeys, master::wrap};
use crate::{
    db::{Db, Query, Session},
    model::KeyId,
};

pub(super) async fn check_masters(db: &Db, masters: &MasterKeys) -> anyhow::Result<()> {
    let select = || db.all::<(KeyId,)>(query("SELECT id FROM keyring.masters"));
    let mut in_use = select().await?;
    if in_use.is_empty() {
        let first = "INSERT INTO keyring.masters (id) SELECT $1 WHERE NOT EXISTS (SELECT FROM keyring.masters)";
        change_masters(db, query(first).bind(masters.first().id())).await?;
        in_use = select().await?;
    }
    let held = in_use.iter().filter(|(id,)| masters.find(*id).is_some()).count();
    ensure!(
        held > 0,
        "wrong master key: the key store is wrapped under another one; give the key that it was created with, or last rotated to"
    );
    ensure!(
        held == in_use.len(),
        "a rotation of the master key is unfinished: give both keys, the new one first, and run `countersign rotate-master-key`"
    );
    Ok(())
}

/// Within a transaction, this also holds off the start of a rotation, and makes the commit durable.
pub(super) async fn newest_master(session: &mut Session) -> sqlx::Result<KeyId> {
    let newest = session.all::<(KeyId,)>(query("SELECT keyring.newest_master()")).await?;
    Ok(newest.first().ok_or(sqlx::Error::RowNotFound)?.0)
}

/// Waits for every transaction that is storing keys under the present master key.
async fn change_masters(db: &Db, change: Query<'_>) -> sqlx::Result<()> {
    let mut session = db.session().await?;
    session.begin().await?;
    session.rows(query("LOCK keyring.masters IN EXCLUSIVE MODE")).await?;
    session.rows(change).await?;
    newest_master(&mut session).await?;
    session.commit().await
}

impl Keyring {
    /// Fails unless new keys can be stored, under a master key that this process holds.
    pub async fn check(&self) -> crate::model::Result<()> {
        self.db.check_writable().await?;
        let newest = newest_master(&mut self.db.session().await?).await?;
        self.masters.get(newest).map(drop)
    }

    /// Re-wraps every living key under the first master key, and retires the others. Replicas keep
    /// running, and an interrupted rotation can be run again. Gives the number of keys re-wrapped.
    pub async fn rotate(&self) -> anyhow::Result<usize> {
        let master = self.masters.first();
        let add = "INSERT INTO keyring.masters (id) VALUES ($1) ON CONFLICT DO NOTHING";
        change_masters(&self.db, query(add).bind(master.id())).await?;

        let (mut after, mut rewrapped) = ((String::new(), KeyId(Uuid::nil())), 0);
        loop {
            // No later rotation can begin during a page, so none has its work undone by this one.
            let mut session = self.db.session().await?;
            session.begin().await?;
            ensure!(
                newest_master(&mut session).await? == master.id(),
                "a rotation to another key has begun: list that key first, and finish it"
            );
            let select = "SELECT org, id, master, wrapped FROM keyring.keys WHERE (org, id) > ($1, $2) ORDER BY org, id LIMIT 2000";
            let page = session
                .all::<(String, KeyId, KeyId, Envelope)>(query(select).bind(&after.0).bind(after.1))
                .await?;
            let Some((org, id, ..)) = page.last() else {
                session.commit().await?;
                break;
            };
            after = (org.clone(), *id);
            let (mut orgs, mut ids, mut wraps) = (Vec::new(), Vec::new(), Vec::new());
            for (org, id, _, wrapped) in page.iter().filter(|row| row.2 != master.id()) {
                wraps.push(
                    wrap(&master, org, &self.masters.unwrap(org, *id, wrapped)?)
                        .as_base64()
                        .to_owned(),
                );
                orgs.push(org.as_str());
                ids.push(*id);
            }
            rewrapped += ids.len();
            let update = "UPDATE keyring.keys SET master = $1, wrapped = w FROM unnest($2, $3, $4) t(o, i, w) WHERE org = o AND id = i";
            session.rows(query(update).bind(master.id()).bind(orgs).bind(ids).bind(wraps)).await?;
            session.commit().await?;
        }
        // Only older ones: another rotation may have begun meanwhile.
        let retire = "DELETE FROM keyring.masters WHERE generation < (SELECT generation FROM keyring.masters WHERE id = $1)";
        change_masters(&self.db, query(retire).bind(master.id())).await?;
        Ok(rewrapped)
    }
}
