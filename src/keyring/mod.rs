//! The key hierarchy and its store.
//!
//! The master key wraps random keys: one for the deployment, one per org, one per user, and one per
//! user and case. Outside this module a user is a [`SubjectId`](crate::model::SubjectId).

mod destroy;
mod envelope;
mod key;
mod master;
mod obtain;
mod orgs;
mod rotate;
mod users;

use std::{collections::HashMap, sync::Arc};

pub use envelope::{DoesNotOpen, Envelope};
pub use key::Key;
pub use master::MasterKeys;
use parking_lot::RwLock;
pub use users::{DataKey, UserKeys};

use crate::{
    db::Db,
    model::{Code, Error, OrgName},
};

/// The key store. It has its own pool, and shares no transaction with the journal.
pub struct Keyring {
    db: Db,
    /// A fence holds its connection for as long as an erasure takes, so fences have their own pool.
    fences: Db,
    masters: Arc<MasterKeys>,
    deployment: Key,
    orgs: RwLock<HashMap<OrgName, Arc<Key>>>,
    caches: users::Caches,
    obtainer: obtain::Obtainer,
}

impl Keyring {
    /// Opens the store, and fails unless `masters` holds every master key that it is wrapped under.
    pub async fn open(db: Db, masters: MasterKeys) -> anyhow::Result<Self> {
        let masters = Arc::new(masters);
        rotate::check_masters(&db, &masters).await?;
        Ok(Self {
            deployment: orgs::create(&db, &masters, "").await?,
            obtainer: obtain::Obtainer::start(db.clone(), masters.clone()),
            orgs: RwLock::default(),
            caches: users::Caches::new(),
            fences: db.sibling(),
            db,
            masters,
        })
    }

    /// The key that every replica shares, for what belongs to no org.
    pub fn deployment_key(&self) -> &Key {
        &self.deployment
    }

    pub fn db(&self) -> &Db {
        &self.db
    }
}

/// A key is gone, yet no erasure is on record. That is never reported as "erased".
pub fn missing_key() -> Error {
    tracing::error!("the key store lacks a key that the journal needs");
    Error::new(
        Code::KeyUnavailable,
        "The key store lacks a key, and no erasure accounts for it. Check that it belongs to this journal, and is as recent.",
    )
}
