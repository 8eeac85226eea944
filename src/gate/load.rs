//! Reads calls back from their records.

use std::sync::Arc;

use super::{Gate, view};
use crate::{
    journal::Body,
    keyring::DataKey,
    ledger::{CallRow, commands::Sweep},
    model::{Call, CallId, Digest, Error, OrgName, Result},
    store::StoredCall,
};

/// A stored call, opened.
pub(super) struct Loaded {
    pub call: Call,
    /// Only a call that needs confirmation has one.
    pub row: Option<CallRow>,
    /// `None` once it is erased.
    pub key: Option<Arc<DataKey>>,
    /// The blob that holds its result.
    pub withheld: Option<Digest>,
}

impl Gate {
    /// One call. If its time is up, that is recorded first, so no answer shows it open past its deadline.
    pub(super) async fn load(&self, org: &OrgName, id: CallId) -> Result<Loaded> {
        let mut stored = self.store.calls(org, &[id]).await?;
        if let Some(StoredCall { row: Some(row), now, .. }) = stored.first()
            && row.is_overdue(*now)
        {
            self.ledger.submit(org, Sweep { calls: vec![row.into()], expire_all: false }).await?;
            stored = self.store.calls(org, &[id]).await?;
        }
        self.open(org, stored).await?.pop().ok_or_else(|| Error::not_found("call"))
    }

    pub(super) async fn open(&self, org: &OrgName, stored: Vec<StoredCall>) -> Result<Vec<Loaded>> {
        let key_of = |call: &StoredCall| call.records.first()?.0.living_key();
        let version = self.store.view(org).await?.version;
        let ids: Vec<_> = stored.iter().filter_map(key_of).collect();
        let keys = self.keyring.data_keys(org, version, ids).await?;
        let fold = |call: StoredCall| {
            let key = key_of(&call).and_then(|id| keys.get(&id).cloned());
            self.fold(call, key)
        };
        stored.into_iter().map(fold).collect()
    }

    fn fold(&self, stored: StoredCall, key: Option<Arc<DataKey>>) -> Result<Loaded> {
        let (mut call, mut withheld) = (None, None);
        for (record, event) in stored.records {
            let (record, _) = record.parse()?.open(key.as_ref().map(|key| &key.key))?;
            if let Body::EffectDone { withheld: blob, .. } = record.body {
                withheld = blob;
            }
            let user = || key.as_ref().map(|key| key.user.clone());
            let call = call.get_or_insert_with(|| {
                view::blank(stored.id, record.run, record.case, user(), record.at)
            });
            self.absorb(call, record.at, &record.actor, record.body, event);
        }
        let call = call.ok_or_else(|| Error::not_found("call"))?;
        Ok(Loaded {
            call: if key.is_some() { call } else { view::erased(call) },
            row: stored.row,
            key,
            withheld,
        })
    }
}
