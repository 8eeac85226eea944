//! Finds or makes users' keys, many to a commit, so that a stream of new users stays cheap.

use std::sync::Arc;

use parking_lot::Mutex;
use sqlx::query;

use super::{
    DataKey, Envelope, Key, MasterKeys, UserKeys, master::wrap, rotate::newest_master, users::NAME,
};
use crate::{
    db::{Batcher, Db},
    model::{CaseName, Code, Digest, Error, KeyId, OrgName, Result, UserId},
};

const BATCH: usize = 512;

struct Wanted {
    org: OrgName,
    lookup: Digest,
    user: UserId,
    case: Option<CaseName>,
}

/// A place in the batch, from 1; then the id and wrapped form of the user's key and of the data key.
type Obtained = (i64, KeyId, Envelope, KeyId, Envelope);

pub(super) struct Obtainer {
    batcher: Batcher<Wanted, Option<Obtained>>,
    masters: Arc<MasterKeys>,
}

impl Obtainer {
    pub(super) fn start(db: Db, masters: Arc<MasterKeys>) -> Self {
        let store =
            Arc::new(Offerer { db, newest: Mutex::new(masters.first()), masters: masters.clone() });
        Self { batcher: Batcher::new(store, 1, BATCH, Offerer::obtain), masters }
    }

    pub(super) async fn obtain(
        &self,
        org: &OrgName,
        lookup: Digest,
        user: &UserId,
        case: Option<&CaseName>,
    ) -> Result<UserKeys> {
        let wanted = Wanted { org: org.clone(), lookup, user: user.clone(), case: case.cloned() };
        let (_, subject, user_key, id, data_key) =
            self.batcher.ask(wanted).await?.ok_or_else(|| {
                Error::new(
                    Code::Unavailable,
                    "The user's keys changed during this request. Try again.",
                )
            })?;
        Ok(UserKeys {
            user: self.masters.unwrap(org, subject, &user_key)?,
            data: Arc::new(DataKey {
                key: self.masters.unwrap(org, id, &data_key)?,
                user: user.clone(),
            }),
        })
    }
}

struct Offerer {
    db: Db,
    masters: Arc<MasterKeys>,
    /// The master key that the store last took new keys under.
    newest: Mutex<Key>,
}

impl Offerer {
    async fn obtain(self: Arc<Self>, batch: Vec<Wanted>) -> Result<Vec<Option<Obtained>>> {
        let master = self.newest.lock().clone();
        let mut rows = offer(&self.db, &master, &batch).await?;
        // The store refuses keys under a master key that a rotation has replaced.
        if rows.is_empty() {
            let newest = newest_master(&mut self.db.session().await?).await?;
            let master = self.masters.get(newest)?;
            rows = offer(&self.db, &master, &batch).await?;
            *self.newest.lock() = master;
        }
        let mut answers = vec![None; batch.len()];
        for row in rows {
            let at = row.0 as usize - 1;
            answers[at] = Some(row);
        }
        Ok(answers)
    }
}

async fn offer(db: &Db, master: &Key, batch: &[Wanted]) -> Result<Vec<Obtained>> {
    let fresh = || batch.iter().map(|_| Key::generate()).collect::<Vec<_>>();
    let (user_keys, data_keys) = (fresh(), fresh());
    let ids = |keys: &[Key]| keys.iter().map(Key::id).collect::<Vec<_>>();
    let each = |keys: &[Key], seal: &dyn Fn(&Wanted, &Key) -> Envelope| {
        batch
            .iter()
            .zip(keys)
            .map(|(wanted, key)| seal(wanted, key).as_base64().to_owned())
            .collect::<Vec<_>>()
    };
    let obtain = query("SELECT * FROM keyring.obtain($1, $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(master.id())
        .bind(batch.iter().map(|wanted| wanted.org.as_str()).collect::<Vec<_>>())
        .bind(batch.iter().map(|wanted| wanted.lookup).collect::<Vec<_>>())
        .bind(batch.iter().map(|wanted| wanted.case.as_deref().unwrap_or("")).collect::<Vec<_>>())
        .bind(ids(&user_keys))
        .bind(each(&user_keys, &|wanted, key| wrap(master, &wanted.org, key)))
        .bind(each(&user_keys, &|wanted, key| key.seal(NAME, wanted.user.as_str().as_bytes())))
        .bind(ids(&data_keys))
        .bind(each(&data_keys, &|wanted, key| wrap(master, &wanted.org, key)));
    db.all(obtain).await
}
