//! Calls that this replica has just issued, so that a prompt decision need not read them back.

use std::{sync::Arc, time::Duration};

use moka::sync::Cache;

use super::load::Loaded;
use crate::model::{CallId, OrgName};

const KEPT_FOR: Duration = Duration::from_secs(10);
const KEPT_BYTES: u64 = 2 << 20;
/// What a call takes beside its input and preview.
const CALL_BYTES: usize = 2 << 10;

/// What is here may be stale, so it serves only a vote, which the ledger checks as it commits.
pub(super) struct JustIssued(Cache<CallId, Arc<Entry>>);

struct Entry {
    org: OrgName,
    /// The org's version. An erasure raises it.
    version: u64,
    payload_bytes: usize,
    loaded: Loaded,
}

impl JustIssued {
    pub(super) fn new() -> Self {
        let weight = |_: &_, entry: &Arc<Entry>| {
            u32::try_from(CALL_BYTES + entry.payload_bytes).unwrap_or(u32::MAX)
        };
        let cache = Cache::builder().eviction_policy(moka::policy::EvictionPolicy::lru());
        Self(cache.max_capacity(KEPT_BYTES).weigher(weight).time_to_live(KEPT_FOR).build())
    }

    pub(super) fn put(&self, org: &OrgName, version: u64, payload_bytes: usize, loaded: Loaded) {
        let (id, org) = (loaded.call.id, org.clone());
        self.0.insert(id, Arc::new(Entry { org, version, payload_bytes, loaded }));
    }

    /// The call as it was issued. It is given once, since a vote changes it.
    pub(super) fn take(&self, org: &OrgName, version: u64, id: CallId) -> Option<Loaded> {
        let entry =
            self.0.remove(&id).filter(|entry| entry.org == *org && entry.version == version);
        Some(entry?.loaded.clone())
    }

    pub(super) fn tidy(&self) {
        self.0.run_pending_tasks();
    }
}
