//! Large reads take turns, so that they fill neither memory nor the pool.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::model::{Code, Error, OrgName, Result};

/// A read of more than this is large.
pub(super) const LARGE_BYTES: i64 = 256 << 10;
/// How many run at once. One org can have half.
const AT_ONCE: usize = 4;
/// Without it, each in line would wait out an outage's timeout for all before it.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Turns {
    all: Arc<Semaphore>,
    orgs: Mutex<HashMap<OrgName, Arc<Semaphore>>>,
}

/// Held while reading.
pub(super) type Turn = [OwnedSemaphorePermit; 2];

impl Turns {
    pub fn new() -> Self {
        Self { all: Semaphore::new(AT_ONCE).into(), orgs: Mutex::default() }
    }

    pub async fn take(&self, org: &OrgName) -> Result<Turn> {
        let half = || Semaphore::new(AT_ONCE / 2).into();
        let own = self.orgs.lock().entry(org.clone()).or_insert_with(half).clone();
        let turn = async {
            Some([own.acquire_owned().await.ok()?, self.all.clone().acquire_owned().await.ok()?])
        };
        tokio::time::timeout(PATIENCE, turn).await.ok().flatten().ok_or_else(|| {
            let detail = "Too many large reads are waiting for the database. Try again shortly.";
            Error::new(Code::Unavailable, detail)
        })
    }
}
