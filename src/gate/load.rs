//! Reads calls back from their records.

use std::{sync::Arc, time::Duration};

use tokio::task::coop::consume_budget;

use super::{Gate, view};
use crate::{
    journal::Body,
    keyring::DataKey,
    ledger::{CallRow, commands::Sweep},
    model::{Call, CallId, Digest, Error, OrgName, Result, Status, SubjectId},
    store::StoredCall,
};

/// How long after its tool's timeout a read that has only its start on record is given up.
const ABANDONED_AFTER: Duration = Duration::from_secs(15);

/// A stored call, opened.
pub(super) struct Loaded {
    pub call: Call,
    /// Only a call that needs confirmation has one.
    pub row: Option<CallRow>,
    /// Its user, also once its case is erased.
    pub subject: Option<SubjectId>,
    /// `None` once it is erased.
    pub key: Option<Arc<DataKey>>,
    /// The blob that holds its result.
    pub withheld: Option<Digest>,
}

impl Gate {
    /// One call. If its time is up, that is recorded first, so no answer shows it open past its deadline.
    pub(super) async fn load(&self, org: &OrgName, id: CallId) -> Result<Loaded> {
        let mut stored = self.store.call(org, id).await?;
        if let Some(StoredCall { row: Some(row), now, .. }) = &stored
            && row.is_overdue(*now)
        {
            self.ledger.submit(org, Sweep { calls: vec![row.into()], expire_all: false }).await?;
            stored = self.store.call(org, id).await?;
        }
        self.open(org, Vec::from_iter(stored)).await?.pop().ok_or_else(|| Error::not_found("call"))
    }

    pub(super) async fn open(&self, org: &OrgName, stored: Vec<StoredCall>) -> Result<Vec<Loaded>> {
        let key_of = |call: &StoredCall| call.records.first()?.0.living_key();
        let version = self.store.view(org).await?.version;
        let ids: Vec<_> = stored.iter().filter_map(key_of).collect();
        let keys = self.keyring.data_keys(org, version, ids).await?;
        let mut opened = Vec::with_capacity(stored.len());
        for call in stored {
            let key = key_of(&call).and_then(|id| keys.get(&id).cloned());
            opened.push(self.fold(org, call, key)?);
            consume_budget().await;
        }
        Ok(opened)
    }

    fn fold(&self, org: &OrgName, stored: StoredCall, key: Option<Arc<DataKey>>) -> Result<Loaded> {
        let (mut call, mut withheld) = (None, None);
        let subject = stored.records.first().and_then(|(record, _)| record.subject);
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
        let mut call = call.ok_or_else(|| Error::not_found("call"))?;
        if stored.row.is_none() && call.status == Status::Running {
            let timeout = self.registry().get(org, &call.tool).map(|tool| tool.timeout());
            if stored.now.since(call.created_at) > timeout.unwrap_or_default() + ABANDONED_AFTER {
                view::conclude(&mut call, Status::Failed, Body::Swept { outcome: Status::Failed });
            }
        }
        // A reload may have tightened the rules.
        if let (Some(row), Some(key), Some(args), Some(shown), Status::Pending) =
            (&stored.row, &key, &call.input, &mut call.confirmation, call.status)
        {
            let policy = self.prospect(org, row, &key.user, args)?.policy;
            (shown.approvers, shown.quorum) = (policy.approvers, policy.quorum);
        }
        Ok(Loaded {
            call: if key.is_some() { call } else { view::erased(call) },
            row: stored.row,
            subject,
            key,
            withheld,
        })
    }
}
